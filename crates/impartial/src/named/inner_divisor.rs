//! One heap of the inner-divisor game, at any size.
//!
//! The lost heaps are the odd ones and the odd powers of 2. A move from an odd heap, or any move but
//! halving from a power of 2, leaves an even heap with an odd divisor above 1. That heap is won, by
//! taking the divisor. So a power of 2 can only be halved with profit, and 2 has no move.

use coin_core::internal::setting;
use coin_core::{Budget, Error};

use super::heaps::played;
use super::{Analysis, Method, Options, Reason};
use crate::heap::Finds;
use crate::meter::Meter;
use crate::{HeapGame, Nimber, Outcome, fault};

const LARGEST_SIEVED: u64 = 10_000_000;

/// Whether the default method takes the sieve for a lone heap, which adds its Grundy value.
pub(super) fn is_sieved(heap: u64, budget: &Budget) -> bool {
    heap <= LARGEST_SIEVED.min(budget.max_memory() / 4)
}

pub(super) fn wins(heap: u64) -> bool {
    let twos = heap.trailing_zeros();
    twos > 0 && (!heap.is_power_of_two() || twos.is_multiple_of(2))
}

pub(super) fn analyse(
    heaps: &[u64],
    options: &Options,
    budget: &Budget,
) -> Result<Analysis, Error> {
    let &[heap] = heaps else {
        let dp = setting("method", "dp");
        let message = format!("the formula for inner-divisor takes one heap: use {dp} for a sum");
        return Err(fault::unsupported(message));
    };
    let mut meter = Meter::new(budget, "winning moves");
    let mut finds = Finds::new(1, options.all_moves, &mut meter);
    finds.among(&HeapGame::inner_divisor(), 0, heap, None, |left| !wins(left[0]))?;
    let moves = played(finds.into_moves(), heaps, options, budget)?;
    Ok(Analysis {
        grundy: (!wins(heap)).then_some(Nimber::ZERO),
        method: Method::Formula,
        ..Analysis::of_outcome(Outcome::won(wins(heap)), moves, Reason::OddDivisor)
    })
}
