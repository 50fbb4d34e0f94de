//! Misère play on heaps, by a search and by tables in turns.
//!
//! The search is quick on a few small heaps and hopeless on many; the quotient costs the same for
//! any sum, but may grow for ever. Nothing tells in advance which will finish, so each gets turns of
//! doubling length and keeps what it has found. Turns are counted in steps, not by the clock, so the
//! answer is always the same.

use coin_core::{Budget, Error, ErrorKind};

use super::heaps::played;
use super::{Analysis, Method, Options, OutcomeTable, Reason};
use crate::heap::{Finds, LoneHeaps};
use crate::meter::{Meter, table_length};
use crate::{HeapGame, Misere, Move, Outcome, Quotient};

/// A few milliseconds.
const FIRST_TURN: u64 = 1 << 15;

#[derive(Debug)]
pub(super) struct MisereMethods {
    search: Option<Misere<HeapGame>>,
    tables: Option<Tables>,
}

#[derive(Debug)]
struct Tables {
    lone: LoneHeaps,
    quotient: Quotient,
}

/// Whether the mover wins, by which moves, and why.
type Found = (bool, Vec<Move<u64>>, Reason);

enum Finished<'a, T> {
    Search(T),
    Tables(&'a Tables),
}

impl MisereMethods {
    pub(super) fn new(game: &HeapGame, method: Method) -> Self {
        let tables =
            || Tables { lone: LoneHeaps::default(), quotient: Quotient::new(game.clone()) };
        Self {
            search: (method == Method::Memo).then(|| Misere::new(game.clone())),
            tables: (method == Method::Dp).then(tables),
        }
    }

    pub(super) fn add_search(&mut self, game: &HeapGame) {
        self.search = Some(Misere::new(game.clone()));
    }

    pub(super) fn analyse(
        &mut self,
        game: &HeapGame,
        heaps: &[u64],
        options: &Options,
        budget: &Budget,
    ) -> Result<Analysis, Error> {
        let is_lone = !game.splits() && heaps.iter().filter(|&&heap| heap > 0).count() == 1;
        let last = heaps.iter().copied().max().unwrap_or(0);
        let search = |search: &mut Misere<HeapGame>, meter: &mut Meter| {
            let (wins, moves) = search.solve(heaps, options.all_moves, meter)?;
            Ok((wins, moves, Reason::Search { positions: search.position_count() }))
        };
        let (method, (wins, moves, reason)) =
            match self.take_turns(game, last, is_lone, budget, search)? {
                Finished::Search(found) => (Method::Memo, found),
                Finished::Tables(tables) => {
                    let mut meter = Meter::new(budget, "winning moves");
                    let finds = Finds::new(heaps.len(), options.all_moves, &mut meter);
                    (Method::Dp, tables.look_up(game, heaps, is_lone, finds)?)
                }
            };
        let moves = played(moves, heaps, options, budget)?;
        Ok(Analysis { method, ..Analysis::of_outcome(Outcome::won(wins), moves, reason) })
    }

    pub(super) fn outcomes(
        &mut self,
        game: &HeapGame,
        last: u64,
        budget: &Budget,
    ) -> Result<OutcomeTable, Error> {
        table_length::<bool>(last, budget)?;
        let (mut wins, is_lone) = (vec![true; game.first_heap() as usize], !game.splits());
        let search = |search: &mut Misere<HeapGame>, meter: &mut Meter| {
            for heap in wins.len() as u64..=last {
                wins.push(search.mover_wins(&[heap], meter)?);
            }
            Ok(())
        };
        let finished = self.take_turns(game, last, is_lone, budget, search)?;
        OutcomeTable::new(game, last, budget, |heap| match finished {
            Finished::Search(()) => wins[heap as usize],
            Finished::Tables(tables) if is_lone => tables.lone.wins(heap),
            Finished::Tables(tables) => tables.quotient.outcome(&[heap]) == Some(Outcome::Win),
        })
    }

    /// Goes on until `try_search` succeeds or the tables cover `last`. A method that runs out of
    /// memory drops out, and the other goes on alone.
    fn take_turns<T>(
        &mut self,
        game: &HeapGame,
        last: u64,
        is_lone: bool,
        budget: &Budget,
        mut try_search: impl FnMut(&mut Misere<HeapGame>, &mut Meter) -> Result<T, Error>,
    ) -> Result<Finished<'_, T>, Error> {
        let is_covered = |tables: &Tables| tables.covers(last, is_lone);
        let mut may_search = self.search.is_some() && !self.tables.as_ref().is_some_and(is_covered);
        let mut may_tabulate = self.tables.is_some();
        let mut steps = FIRST_TURN;
        loop {
            let turn = |is_shared| if is_shared { steps } else { u64::MAX };
            if let Some(search) = self.search.as_mut().filter(|_| may_search) {
                let others = self.tables.as_ref().map_or(0, Tables::bytes);
                let mut meter =
                    Meter::new(budget, "positions").for_turn(turn(may_tabulate), others);
                match try_search(search, &mut meter) {
                    Ok(found) => return Ok(Finished::Search(found)),
                    Err(_) if meter.turn_is_over() => {}
                    Err(error) if may_tabulate && is_full(&error) => {
                        (*search, may_search) = (Misere::new(game.clone()), false);
                    }
                    Err(error) => return Err(error),
                }
            }
            if let Some(mut tables) = self.tables.take_if(|_| may_tabulate) {
                let others = self.search.as_ref().map_or(0, Misere::bytes);
                let mut meter = Meter::new(budget, "heaps").for_turn(turn(may_search), others);
                match tables.cover(game, last, is_lone, &mut meter) {
                    Ok(()) => return Ok(Finished::Tables(self.tables.insert(tables))),
                    Err(error) => {
                        self.tables = Some(tables);
                        may_tabulate = meter.turn_is_over();
                        if !(may_tabulate || may_search && is_full(&error)) {
                            return Err(error);
                        }
                    }
                }
            }
            steps = steps.saturating_mul(2);
        }
    }
}

fn is_full(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::MemoryLimit | ErrorKind::Overflow)
}

impl Tables {
    fn bytes(&self) -> usize {
        self.lone.bytes() + self.quotient.bytes()
    }

    fn covers(&self, last: u64, is_lone: bool) -> bool {
        if is_lone { self.lone.covers(last) } else { self.quotient.covers(last) }
    }

    fn cover(
        &mut self,
        game: &HeapGame,
        last: u64,
        is_lone: bool,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        // No period is proved before the largest take, and none is known for Grundy's game.
        let earliest_period = game.largest_take().filter(|_| !game.splits_unequally());
        table_length::<u8>(last.min(earliest_period.unwrap_or(u64::MAX)), meter.budget())?;
        if is_lone { self.lone.cover(game, last, meter) } else { self.quotient.cover(last, meter) }
    }

    fn look_up(
        &self,
        game: &HeapGame,
        heaps: &[u64],
        is_lone: bool,
        mut finds: Finds,
    ) -> Result<Found, Error> {
        let Self { lone, quotient } = self;
        if let Some(part) = heaps.iter().position(|&heap| heap > 0).filter(|_| is_lone) {
            let is_lost = |left: &[u64]| left.iter().any(|&heap| !lone.wins(heap));
            finds.among(game, part, heaps[part], None, is_lost)?;
            let reason = Reason::LoneHeap { period: lone.period() };
            return Ok((lone.wins(heaps[part]), finds.into_moves(), reason));
        }
        quotient.find_moves(heaps, &mut finds)?;
        let reason = Reason::Quotient { working: Box::new(quotient.working(heaps)) };
        Ok((quotient.outcome(heaps) == Some(Outcome::Win), finds.into_moves(), reason))
    }
}
