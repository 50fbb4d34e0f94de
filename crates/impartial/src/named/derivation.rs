//! The working behind an answer: where each move leads, and what that is worth.

use std::ops::ControlFlow;

use coin_core::{Budget, Error};

use super::game::{CoinGame, Kind, heaps, pair, widen};
use super::{Answer, Game, Method, Reason, Solver};
use crate::wythoff::Wythoff;
use crate::{Level, Nimber, Outcome, Ruleset, Staircase};

/// So many rows show a table filling, and so many of a position's heaps get a row.
const MOST_FILLED: usize = 25;
const MOST_HEAPS: usize = 10;
/// The value of a heap's option is looked up. Any other may need a search, so few are listed.
const MOST_HEAP_OPTIONS: usize = 10_000;
const MOST_OPTIONS: usize = 32;
const MOST_PIECES: usize = 32;

/// What a position is worth to the player about to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Worth {
    /// Who wins.
    pub outcome: Outcome,
    /// As [`Analysis::grundy`](crate::Analysis::grundy).
    pub grundy: Option<Nimber>,
    /// As [`Analysis::remoteness`](crate::Analysis::remoteness).
    pub remoteness: Option<u64>,
}

/// A position, and the options from which its worth follows.
#[derive(Clone, Debug)]
pub struct Deduction {
    /// The position.
    pub position: Vec<i128>,
    /// Its worth.
    pub worth: Worth,
    /// The position after each move, with its worth to the other player.
    pub options: Vec<(Vec<i128>, Worth)>,
    /// Whether there are further moves.
    pub has_more: bool,
}

/// As much of the working as a reader can take in.
#[derive(Clone, Debug, Default)]
pub struct Derivation {
    /// The first entries of the table, in the order in which it fills.
    pub filling: Vec<Deduction>,
    /// Whether the table goes on beyond them.
    pub is_longer: bool,
    /// The position's heaps that `filling` lacks, if each has a Grundy value.
    pub heaps: Vec<Deduction>,
    /// Otherwise the position as a whole, unless it or its list of options is too long to show.
    pub whole: Option<Deduction>,
}

impl Solver {
    /// The working behind an answer of this solver. It values further positions, so it fails as
    /// [`Solver::analyse`] does.
    #[doc(hidden)]
    pub fn derive(&mut self, answer: &Answer, budget: &Budget) -> Result<Derivation, Error> {
        let (position, analysis) = match answer {
            Answer::Position(position, analysis) => (position, analysis),
            Answer::Values(table) => return self.fill_heaps(table.last_heap(), budget),
            Answer::Outcomes(table) => return self.fill_heaps(table.last_heap(), budget),
            _ => return Ok(Derivation::default()),
        };
        let mut derivation = Derivation::default();
        match analysis.reason() {
            Reason::Parity { .. } | Reason::NimSum { .. } => {
                if analysis.method() == Method::Dp {
                    let largest = position.iter().max().map_or(0, |&heap| heap as u64);
                    derivation = self.fill_heaps(largest, budget)?;
                }
                for &heap in position {
                    let mut shown = derivation.filling.iter().chain(&derivation.heaps);
                    if derivation.heaps.len() < MOST_HEAPS && shown.all(|it| it.position != [heap])
                    {
                        derivation.heaps.push(self.deduce(&[heap], MOST_HEAP_OPTIONS, budget)?);
                    }
                }
                return Ok(derivation);
            }
            Reason::Tokens { has_cycle: false, .. } => {
                derivation.filling = self.fill_vertices(position, budget)?;
            }
            _ => {}
        }
        if derivation.filling.is_empty()
            && position.len() <= MOST_PIECES
            && self.game().options(position, MOST_OPTIONS + 1)?.len() <= MOST_OPTIONS
        {
            derivation.whole = Some(self.deduce(position, MOST_OPTIONS, budget)?);
        }
        Ok(derivation)
    }

    fn fill_heaps(&mut self, last: u64, budget: &Budget) -> Result<Derivation, Error> {
        let mut heaps = self.game().heap_game_for("a table")?.first_heap()..=last;
        let rows = heaps.by_ref().take(MOST_FILLED);
        let filling = rows.map(|heap| self.deduce(&[heap.into()], MOST_HEAP_OPTIONS, budget));
        let filling = filling.collect::<Result<_, _>>()?;
        Ok(Derivation { filling, is_longer: !heaps.is_empty(), ..Derivation::default() })
    }

    /// The vertices that the tokens can reach, each after its options; none if they are many.
    fn fill_vertices(&mut self, tokens: &[i128], budget: &Budget) -> Result<Vec<Deduction>, Error> {
        let (mut open, mut filled) = (Vec::<Deduction>::new(), Vec::<Deduction>::new());
        let mut wanted = tokens.to_vec();
        while let Some(vertex) = wanted.pop() {
            if open.iter().all(|known| known.position != [vertex]) {
                let deduction = self.deduce(&[vertex], MOST_FILLED, budget)?;
                if open.len() == MOST_FILLED || deduction.has_more {
                    return Ok(Vec::new());
                }
                wanted.extend(deduction.options.iter().map(|(after, _)| after[0]));
                open.push(deduction);
            }
        }
        let is_ready = |vertex: &Deduction, filled: &[Deduction]| {
            vertex.options.iter().all(|(after, _)| filled.iter().any(|it| it.position == *after))
        };
        while let Some(next) = open.iter().position(|vertex| is_ready(vertex, &filled)) {
            filled.push(open.remove(next));
        }
        Ok(filled)
    }

    fn deduce(
        &mut self,
        position: &[i128],
        most: usize,
        budget: &Budget,
    ) -> Result<Deduction, Error> {
        let mut afters = self.game().options(position, most + 1)?;
        let has_more = afters.len() > most;
        afters.truncate(most);
        let mut options = Vec::new();
        for after in afters {
            let worth = self.worth(&after, budget)?;
            options.push((after, worth));
        }
        let worth = self.worth(position, budget)?;
        Ok(Deduction { position: position.to_vec(), worth, options, has_more })
    }
}

impl Game {
    /// The positions after the first `most` moves. Equal heaps or tokens give their moves once.
    fn options(&self, position: &[i128], most: usize) -> Result<Vec<Vec<i128>>, Error> {
        let distinct = (0..position.len()).filter(|&at| !position[..at].contains(&position[at]));
        Ok(match &self.kind {
            Kind::Heaps(game) => {
                let heaps = heaps(game, position)?;
                let of_part = |part: usize| {
                    first_moves(game, &heaps[part], most, |left| {
                        super::heaps::after(&crate::Move::new(part, left.to_vec()), &heaps)
                    })
                };
                distinct.flat_map(of_part).take(most).collect()
            }
            Kind::Graph(graph) => {
                let tokens = graph.tokens(position)?;
                let of_token = |token: usize| {
                    let heads = graph.arcs().of(tokens[token]).iter();
                    heads.map(move |&head| super::tokens::moved(position, token, head))
                };
                distinct.flat_map(of_token).take(most).collect()
            }
            Kind::Wythoff => {
                first_moves(&Wythoff, &pair(position)?.to_vec(), most, |it| widen(it.concat()))
            }
            Kind::Coins(game) => {
                let holdings = &game.holdings(position)?;
                let whole = |after: &[Vec<i64>]| widen(after.concat());
                match game {
                    CoinGame::Level => first_moves(&Level, holdings, most, whole),
                    CoinGame::Pass(board) => first_moves(board, holdings, most, whole),
                    CoinGame::Staircase => first_moves(&Staircase, holdings, most, whole),
                }
            }
        })
    }
}

fn first_moves<R: Ruleset>(
    rules: &R,
    position: &R::Position,
    most: usize,
    whole: impl Fn(&[R::Position]) -> Vec<i128>,
) -> Vec<Vec<i128>> {
    let mut afters = Vec::new();
    let _ = rules.moves_until(position, |parts| {
        afters.push(whole(parts));
        if afters.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    afters
}
