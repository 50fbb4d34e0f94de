//! A candidate's monoid, multiplied by counters for the heaps of a failure.

use coin_core::Error;

use super::candidate::Candidate;
use super::monoid::Monoid;
use super::reduction::too_large;
use super::{Element, Sum};
use crate::meter::{Meter, filled};

/// In place of a heap, for the counter that the heaps outside the failure share.
pub(super) const OTHERS: u32 = u32::MAX;

/// How much more the counters tell apart than the least that fixes the failure.
#[derive(Clone, Copy)]
pub(super) struct Detail {
    /// Further copies of each heap that are counted exactly.
    copies: u32,
    /// How many heaps from outside the failure are counted.
    others: u32,
}

pub(super) const COARSE: Detail = Detail { copies: 0, others: 0 };
pub(super) const FINE: Detail = Detail { copies: 1, others: 2 };

/// Counts the copies of a heap: exactly below `index`, and from there on modulo `period`.
struct Counter {
    heap: u32,
    index: u32,
    period: u32,
}

impl Counter {
    fn new(heap: u32, copies: usize, more: u32) -> Self {
        // Nearly all periods are 2. A failure with many copies hints at a longer one.
        let period = match copies {
            0..6 => 2,
            6..24 => 12,
            _ => 60,
        };
        Self { heap, index: copies as u32 + more, period }
    }

    fn states(&self) -> u32 {
        self.index + self.period
    }

    #[inline]
    fn add(&self, a: u32, b: u32) -> u32 {
        let sum = a + b;
        if sum < self.states() { sum } else { self.index + (sum - self.index) % self.period }
    }
}

/// An element of the old monoid, and the state of all the counters.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pair(pub(super) Element, pub(super) u32);

pub(super) struct Product<'a> {
    monoid: &'a Monoid,
    counters: Vec<Counter>,
    /// For each state, what each counter reads.
    readings: Vec<u32>,
    states: usize,
}

impl<'a> Product<'a> {
    pub(super) fn new(
        candidate: &'a Candidate,
        failure: &Sum,
        detail: Detail,
        meter: &mut Meter,
    ) -> Result<Self, Error> {
        let monoid = &candidate.monoid;
        let counter = |run: &[u32]| {
            let is_settled =
                run[0] < failure[0] && monoid.cancels(candidate.elements[run[0] as usize]);
            Counter::new(run[0], run.len(), if is_settled { 0 } else { detail.copies })
        };
        let mut counters: Vec<Counter> = failure.chunk_by(|a, b| a == b).map(counter).collect();
        counters.extend((detail.others > 0).then_some(Counter {
            heap: OTHERS,
            index: detail.others,
            period: 1,
        }));
        let states = counters.iter().map(|counter| counter.states() as usize);
        let states = states.fold(1, usize::saturating_mul);
        let pairs = states.saturating_mul(monoid.order());
        meter
            .hold(pairs.saturating_add(states.saturating_mul(counters.len())).saturating_mul(4))?;
        if pairs >= u32::MAX as usize {
            return Err(too_large());
        }
        let mut readings = filled(states * counters.len(), 0)?;
        for (mut state, readings) in (0..).zip(readings.chunks_mut(counters.len())) {
            for (reading, counter) in readings.iter_mut().zip(&counters).rev() {
                (*reading, state) = (state % counter.states(), state / counter.states());
            }
        }
        Ok(Self { monoid, counters, readings, states })
    }

    /// The state after one copy of `heap`, if it is counted.
    pub(super) fn one(&self, heap: u32) -> Option<u32> {
        let place = self.counters.iter().position(|counter| counter.heap == heap)?;
        Some(self.counters[place + 1..].iter().map(Counter::states).product())
    }

    #[inline]
    pub(super) fn times(&self, a: Pair, b: Pair) -> Pair {
        let element = self.monoid.product(a.0, b.0);
        if a.1 == 0 || b.1 == 0 {
            return Pair(element, a.1 + b.1);
        }
        let width = self.counters.len();
        let [a, b] = [a, b].map(|pair| &self.readings[pair.1 as usize * width..][..width]);
        let counted = self.counters.iter().zip(a.iter().zip(b));
        Pair(
            element,
            counted
                .fold(0, |state, (counter, (&a, &b))| state * counter.states() + counter.add(a, b)),
        )
    }

    #[inline]
    pub(super) fn slot_count(&self) -> usize {
        self.states * self.monoid.order()
    }

    #[inline]
    pub(super) fn slot(&self, pair: Pair) -> usize {
        pair.1 as usize * self.monoid.order() + usize::from(pair.0)
    }
}
