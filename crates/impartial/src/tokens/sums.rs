//! The outcome of several tokens, from their generalised Grundy values.
//!
//! If all are finite, the nim-sum decides. With one infinite value, the mover wins if that token can
//! reach the nim-sum of the others, and else draws. With more, the game is drawn.

use coin_core::Error;

use super::{Adjacency, Labels};
use crate::Outcome;
use crate::meter::Meter;

/// A position in as much detail as its outcome needs.
pub(crate) struct Tally<'a> {
    labels: &'a Labels,
    arcs: &'a Adjacency,
    /// The nim-sum of the finite values.
    finite: u32,
    /// The vertices of the first three tokens without one, each with the values that it reaches.
    infinite: Vec<(u32, Vec<u32>)>,
}

impl Labels {
    /// The finite values that a move from `vertex` reaches, in ascending order.
    pub(crate) fn reached(&self, arcs: &Adjacency, vertex: u32) -> Vec<u32> {
        let mut values: Vec<u32> =
            arcs.of(vertex).iter().filter_map(|&to| self.value(to)).collect();
        values.sort_unstable();
        values.dedup();
        values
    }

    pub(crate) fn tally<'a>(&'a self, arcs: &'a Adjacency, tokens: &[u32]) -> Tally<'a> {
        let finite = tokens.iter().filter_map(|&token| self.value(token)).fold(0, |a, b| a ^ b);
        let infinite = tokens.iter().filter(|&&token| self.value(token).is_none()).take(3);
        let infinite = infinite.map(|&token| (token, self.reached(arcs, token))).collect();
        Tally { labels: self, arcs, finite, infinite }
    }
}

impl Tally<'_> {
    pub(crate) fn finite_sum(&self) -> u32 {
        self.finite
    }

    /// The value of the position, if it is finite.
    pub(crate) fn value(&self) -> Option<u32> {
        self.infinite.is_empty().then_some(self.finite)
    }

    pub(crate) fn outcome(&self) -> Outcome {
        match &self.infinite[..] {
            [] => Outcome::won(self.finite != 0),
            [(_, reached)] if reached.binary_search(&self.finite).is_ok() => Outcome::Win,
            _ => Outcome::Draw,
        }
    }

    /// Whether moving a token from `tail` to `head` leaves a lost position.
    pub(crate) fn wins_by(&self, tail: u32, head: u32) -> bool {
        let moved = self.labels.value(tail);
        self.infinite.len() == usize::from(moved.is_none())
            && self.labels.value(head) == Some(self.finite ^ moved.unwrap_or(0))
    }

    /// Whether that move leaves a drawn position.
    pub(crate) fn draws_by(&self, tail: u32, head: u32, meter: &mut Meter) -> Result<bool, Error> {
        let [moved, placed] = [tail, head].map(|vertex| self.labels.value(vertex));
        let finite = self.finite ^ moved.unwrap_or(0) ^ placed.unwrap_or(0);
        Ok(match (self.infinite.len() - usize::from(moved.is_none()), placed) {
            (0, Some(_)) => false,
            (0, None) => {
                meter.work(self.arcs.of(head).len())?;
                self.arcs.of(head).iter().all(|&to| self.labels.value(to) != Some(finite))
            }
            (1, Some(_)) => {
                let stays = usize::from(self.infinite[0].0 == tail);
                self.infinite[stays].1.binary_search(&finite).is_err()
            }
            _ => true,
        })
    }

    /// Of the winning moves, the one with the least of these brings the end nearer.
    pub(crate) fn delay(&self, tail: u32, head: u32) -> i64 {
        self.labels.rank(head) - self.labels.rank(tail)
    }
}
