//! The moves of the heap games.

use std::ops::ControlFlow;

use coin_core::{Budget, Error};

use super::factor::divisors;
use super::{HeapGame, Interval, Rules};
use crate::Ruleset;
use crate::engine::all_moves;
use crate::meter::table_length;

impl HeapGame {
    /// Visits the moves, leaving out splits whose smaller heap exceeds `smaller_limit`.
    pub(crate) fn try_moves<B>(
        &self,
        heap: u64,
        smaller_limit: u64,
        mut visit: impl FnMut(&[u64]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        match &self.0 {
            Rules::Nim => (0..heap).rev().try_for_each(|left| visit(&[left])),
            Rules::Ranges(ranges) => (ranges.iter())
                .flat_map(|range| range.least..=range.most)
                .map_while(|take| heap.checked_sub(take))
                .try_for_each(|left| visit(&[left])),
            Rules::Series(series) => series.up_to(heap).try_for_each(|take| visit(&[heap - take])),
            Rules::Divisor | Rules::InnerDivisor => divisors(heap)
                .into_iter()
                .skip((self.0 == Rules::InnerDivisor).into())
                .filter(|&step| step < heap)
                .try_for_each(|step| visit(&[heap - step])),
            Rules::Subtraction(rules) | Rules::Octal(rules) | Rules::Split(rules) => {
                rules.try_moves(heap, smaller_limit, visit)
            }
        }
    }

    /// What some legal move leaves, if there is one.
    pub(crate) fn any_move(&self, heap: u64) -> Option<Vec<u64>> {
        // These spare the factoring of a 64-bit heap.
        match self.0 {
            Rules::Divisor => return (heap > 1).then(|| vec![heap - 1]),
            Rules::InnerDivisor if heap > 2 && heap.is_multiple_of(2) => {
                return Some(vec![heap - 2]);
            }
            _ => {}
        }
        self.try_moves(heap, 1, |left| ControlFlow::Break(left.to_vec())).break_value()
    }

    /// Whether one move can turn `heap` into the non-empty heaps `left`.
    pub(crate) fn allows(&self, heap: u64, left: &[u64]) -> bool {
        match (&self.0, left) {
            (Rules::Subtraction(rules) | Rules::Octal(rules) | Rules::Split(rules), _) => {
                rules.allows(heap, left)
            }
            (Rules::Nim | Rules::Ranges(_) | Rules::Series(_), []) => self.allows(heap, &[0]),
            (Rules::Ranges(ranges), &[left]) => {
                let has = |range: &Interval| (range.least..=range.most).contains(&(heap - left));
                left < heap && ranges.iter().any(has)
            }
            (Rules::Series(series), &[left]) => left < heap && series.contains(heap - left),
            (Rules::Nim, &[left]) => left < heap,
            (Rules::Divisor, &[left]) => left < heap && heap.is_multiple_of(heap - left),
            (Rules::InnerDivisor, &[left]) => left < heap - 1 && heap.is_multiple_of(heap - left),
            _ => false,
        }
    }
}

impl Ruleset for HeapGame {
    type Position = u64;

    fn moves(&self, heap: &u64, visit: impl FnMut(&[u64])) {
        all_moves(self, heap, visit);
    }

    #[inline]
    fn moves_until(
        &self,
        &heap: &u64,
        visit: impl FnMut(&[u64]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.try_moves(heap, u64::MAX, visit)
    }

    fn admit(&self, &heap: &u64, budget: &Budget) -> Result<(), Error> {
        self.check(heap)?;
        match &self.0 {
            Rules::Subtraction(rules) | Rules::Octal(rules) if rules.to_two_heaps.is_empty() => {
                Ok(())
            }
            // A search meets a good share of the smaller heaps, each of which takes many bytes.
            _ => table_length::<u32>(heap, budget).map(drop),
        }
    }
}
