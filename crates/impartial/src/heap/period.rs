//! Proofs that the values of heaps repeat.
//!
//! Let N values be known, with G(n + p) = G(n) from n = e on as far as they go, and let t be the
//! most coins that a move takes. The sequence then repeats for ever if
//!
//! - no move splits a heap and N ≥ max(e, 1) + p + t, since a value depends only on the t before
//!   it (and in a subtraction game, where heap 0 is like any other, N ≥ e + p + t is enough);
//! - N ≥ 2·max(e, 1) + 2p + t (Guy and Smith), since the larger heap of every later split can be
//!   made p smaller without changing its value, and without becoming empty;
//! - the heaps of a split must differ and N > 2·max(e, 1) + 3p, since where that would make the
//!   two equal, the smaller one can shrink instead.
//!
//! Each argument shows that the moves of two heaps reach the same values. So it holds as well for
//! the elements of a misère quotient (Plambeck and Siegel), and for the outcomes of lone heaps.

use super::takes::Interval;
use super::{HeapGame, Rules};

/// A proved repetition: G(n + period) = G(n) for all n ≥ preperiod, both being the least possible.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    preperiod: u64,
    period: u64,
    proof_length: u64,
}

impl Period {
    /// That of a single range of takes, unless it is too long for 64 bits.
    pub(super) fn of_interval(takes: Interval) -> Option<Self> {
        let period = takes.cycle()?;
        Some(Self { preperiod: 0, period, proof_length: period.checked_add(takes.most)? })
    }

    /// The first heap from which the values repeat.
    pub fn preperiod(&self) -> u64 {
        self.preperiod
    }

    /// The length of the part that repeats.
    pub fn period(&self) -> u64 {
        self.period
    }

    /// How many values, from heap 0 on, the proof needs.
    pub fn proof_length(&self) -> u64 {
        self.proof_length
    }

    /// The smallest heap that has the value of `heap` because of this period.
    #[inline]
    pub(crate) fn reduce(&self, heap: u64) -> u64 {
        heap.checked_sub(self.preperiod).map_or(heap, |past| self.preperiod + past % self.period)
    }
}

/// The period that `values` prove, if any, in linear time.
pub(crate) fn prove<T: Copy + Eq + Into<u64>>(game: &HeapGame, values: &[T]) -> Option<Period> {
    let known = values.len() as u64;
    let reach = game.largest_take()?;
    let spare = known.checked_sub(reach)?;
    // Whatever the period, a proof needs the values from here on to have occurred before.
    let tail = if game.splits() { spare / 2 } else { spare };
    let period = last_earlier_occurrence(values, tail as usize)?;
    let differs = |&heap: &usize| values[heap] != values[heap + period];
    let preperiod = (0..values.len() - period).rfind(differs).map_or(0, |heap| heap as u64 + 1);

    let (period, start) = (period as u64, preperiod.max(1));
    let proof_length = match (game.rules(), game.splits()) {
        (Rules::Split(_), _) => 2 * start + 3 * period + 1,
        (_, true) => 2 * start + 2 * period + reach,
        (Rules::Octal(rules), _) if rules.to_nothing != rules.to_one_heap => start + period + reach,
        _ => preperiod + period + reach,
    };
    (known >= proof_length).then_some(Period { preperiod, period, proof_length })
}

/// The least shift p ≥ 1 at which `values[tail..]` also occurs, found by a rolling hash. A match
/// is always compared in full.
fn last_earlier_occurrence<T: Copy + Eq + Into<u64>>(values: &[T], tail: usize) -> Option<usize> {
    const BASE: u64 = 0x9e37_79b9_7f4a_7c15;
    let needle = &values[tail..];
    let push = |hash: u64, value: T| hash.wrapping_mul(BASE).wrapping_add(value.into());
    let (wanted, weight) = needle.iter().rfold((0, 1), |(hash, weight): (u64, u64), &value| {
        (push(hash, value), weight.wrapping_mul(BASE))
    });
    let mut hash = wanted;
    let start = (0..tail).rfind(|&start| {
        let end = start + needle.len();
        hash = push(hash, values[start]).wrapping_sub(weight.wrapping_mul(values[end].into()));
        hash == wanted && values[start..end] == *needle
    })?;
    Some(tail - start)
}
