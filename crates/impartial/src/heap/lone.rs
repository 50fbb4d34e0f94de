//! Misère outcomes of single heaps, in games where a heap never splits.
//!
//! A heap is won if it has no move, or a move to a lost heap. No sum arises, so this needs no
//! quotient, and the outcomes repeat for the same reason as Grundy values do.

use std::ops::ControlFlow;

use coin_core::Error;

use super::takes::Interval;
use super::{HeapGame, Period, Rules, prove};
use crate::meter::{Meter, reserve};

/// A sequence of outcomes that grows on demand, until its period is proved.
#[derive(Debug, Default)]
pub(crate) struct LoneHeaps {
    wins: Vec<bool>,
    period: Option<Period>,
    /// For each long range, the largest lost heap that its least take has reached.
    latest_lost: Vec<Option<u64>>,
    next_proof: usize,
}

impl LoneHeaps {
    pub(crate) fn period(&self) -> Option<Period> {
        self.period
    }

    pub(crate) fn bytes(&self) -> usize {
        self.wins.capacity()
    }

    pub(crate) fn covers(&self, heap: u64) -> bool {
        self.period.is_some() || heap < self.wins.len() as u64
    }

    /// Whether the mover wins a heap that has been covered.
    pub(crate) fn wins(&self, heap: u64) -> bool {
        self.wins[self.period.map_or(heap, |period| period.reduce(heap)) as usize]
    }

    pub(crate) fn cover(
        &mut self,
        game: &HeapGame,
        heap: u64,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        while !self.covers(heap) {
            let known = self.wins.len();
            if known == self.next_proof {
                let more = 64 + known / 8;
                meter.check(known, known + more)?;
                reserve(&mut self.wins, more)?;
                self.period = prove(game, &self.wins);
                self.next_proof += more;
            }
            let (wins, work) = match game.rules() {
                Rules::Ranges(ranges) => (self.next_in_ranges(ranges), ranges.len()),
                _ => self.next(game),
            };
            self.wins.push(wins);
            meter.step(work, known, || self.bytes())?;
        }
        Ok(())
    }

    /// With the number of moves that were tried.
    fn next(&self, game: &HeapGame) -> (bool, usize) {
        let mut tried = 0;
        let found = game.try_moves(self.wins.len() as u64, 0, |left| {
            tried += 1;
            match *left {
                [left] if !self.wins[left as usize] => ControlFlow::Break(()),
                _ => ControlFlow::Continue(()),
            }
        });
        (found.is_break() || tried == 0, tried)
    }

    fn next_in_ranges(&mut self, ranges: &[Interval]) -> bool {
        let heap = self.wins.len() as u64;
        self.latest_lost.resize(ranges.len(), None);
        let mut wins = heap < ranges[0].least;
        for (range, latest) in ranges.iter().zip(&mut self.latest_lost) {
            let Some(left) = heap.checked_sub(range.least) else { break };
            *latest = if self.wins[left as usize] { *latest } else { Some(left) };
            wins |= latest.is_some_and(|lost| heap - lost <= range.most);
        }
        wins
    }
}
