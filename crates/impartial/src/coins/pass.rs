//! Passing single coins between neighbours, a game that loops.
//!
//! Where every seat can pass, only the level position has no move. So retrograde analysis can start
//! there, and take moves back, without listing the game first. It then meets only the decided
//! positions and their neighbours, which are few; all the rest are draws.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use ahash::AHashMap;
use coin_core::{Budget, Error};

use super::{Board, owned_bytes, visit_transfers};
use crate::engine::{Verdict, all_moves};
use crate::meter::{Meter, map_bytes};
use crate::{Convention, Ruleset};

/// On a ring, pass one coin to either neighbour; a level ring has no move.
///
/// Play can go on for ever, so there are no Grundy values: use [`Retrograde`](crate::Retrograde),
/// or [`Solver`](crate::Solver), which has a much faster method for this game. Holdings may not be
/// negative, and their total must divide by the number of seats.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pass;

impl Ruleset for Pass {
    type Position = Vec<i64>;

    fn moves(&self, holdings: &Vec<i64>, visit: impl FnMut(&[Vec<i64>])) {
        all_moves(self, holdings, visit);
    }

    fn moves_until(
        &self,
        holdings: &Vec<i64>,
        visit: impl FnMut(&[Vec<i64>]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        visit_transfers(holdings, Board::Ring.transfers(holdings), visit)
    }

    fn owned_bytes(&self, holdings: &Vec<i64>) -> usize {
        owned_bytes(holdings)
    }

    fn admit(&self, holdings: &Vec<i64>, _budget: &Budget) -> Result<(), Error> {
        Board::Ring.check(holdings).map(drop)
    }
}

impl Ruleset for Board {
    type Position = Vec<i64>;

    fn moves(&self, holdings: &Vec<i64>, visit: impl FnMut(&[Vec<i64>])) {
        all_moves(self, holdings, visit);
    }

    fn moves_until(
        &self,
        holdings: &Vec<i64>,
        visit: impl FnMut(&[Vec<i64>]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        visit_transfers(holdings, self.transfers(holdings), visit)
    }

    fn owned_bytes(&self, holdings: &Vec<i64>) -> usize {
        owned_bytes(holdings)
    }

    fn admit(&self, holdings: &Vec<i64>, _budget: &Budget) -> Result<(), Error> {
        self.check(holdings).map(drop)
    }
}

/// Every decided position with a given number of seats and coins.
#[derive(Debug)]
pub(crate) struct Endings {
    level: Vec<i64>,
    /// With each position's count of moves that are not yet known to lose.
    met: AHashMap<Vec<i64>, (Verdict, u32)>,
}

impl Endings {
    pub(crate) fn find(
        board: &Board,
        holdings: &[i64],
        convention: Convention,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let level = vec![board.check(holdings)?; holdings.len()];
        let (end, weight) = (Verdict::at_the_end(convention), owned_bytes(holdings));
        let mut met = AHashMap::from([(level.clone(), (end, 0))]);
        let mut decided = VecDeque::from([(level.clone(), end)]);
        let mut meter = Meter::new(budget, "positions");
        while let Some((after, verdict)) = decided.pop_front() {
            for (from, to, amount) in board.transfers_back(&after) {
                let bytes = || map_bytes(&met) + (met.len() + 2 * decided.len()) * weight;
                meter.step(weight, met.len(), bytes)?;
                let before = super::transferred(&after, from, to, amount);
                let unknown = || (Verdict::DRAW, board.move_count(&before));
                let (known, open_moves) = met.entry(before.clone()).or_insert_with(unknown);
                if known.learn(verdict, open_moves) {
                    decided.push_back((before, *known));
                }
            }
        }
        Ok(Self { level, met })
    }

    /// Whether `holdings` has the seats and coins for which this was found.
    pub(crate) fn covers(&self, board: &Board, holdings: &[i64]) -> bool {
        holdings.len() == self.level.len() && board.check(holdings).ok() == Some(self.level[0])
    }

    pub(crate) fn decided(&self) -> usize {
        self.met.values().filter(|(verdict, _)| *verdict != Verdict::DRAW).count()
    }

    pub(crate) fn verdict(&self, holdings: &[i64]) -> Verdict {
        self.met.get(holdings).map_or(Verdict::DRAW, |&(verdict, _)| verdict)
    }
}
