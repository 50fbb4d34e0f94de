//! The first pass: what each block's prefix sums add up to, and what range they lie in.
//!
//! Deal a block's surpluses out to a few columns in turn. A prefix sum of the block is then a sum of
//! one prefix sum from each column, so it lies between the sum of the columns' lowest values and the
//! sum of their highest. The columns never meet, which lets the pass run at the speed of memory.

use fearless_simd::{Level, Simd, dispatch, i64x4, prelude::*};
use rayon::prelude::*;

use super::BLOCKS_PER_TASK;
use super::surplus::{BLOCK, Surplus, scatter};

const COLUMNS: usize = 4;

/// Surpluses below 2^this in size cannot overflow a column, even summed twice over.
const COLUMN_BITS: u32 = 43;

/// One block, with its prefix sums counted from the block's own start.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Summary {
    /// The last prefix sum.
    pub(super) total: i128,
    /// The sum of all the prefix sums.
    pub(super) area: i128,
    /// No prefix sum is lower, nor is 0.
    pub(super) low: i128,
    /// No prefix sum is higher, nor is 0.
    pub(super) high: i128,
    /// The prefix sum over the first [`sample_length`] seats, modulo 2^64.
    pub(super) sample: i64,
}

/// How many seats of a block of `len` its sampled prefix sum covers.
pub(super) fn sample_length(block: usize, len: usize) -> usize {
    1 + scatter(block, len)
}

/// Summarises every block, in parallel.
pub(super) fn summarise(surplus: Surplus<'_>) -> Vec<Summary> {
    let level = Level::new();
    let mut summaries = vec![Summary::default(); surplus.block_count()];
    summaries.par_chunks_mut(BLOCKS_PER_TASK).enumerate().for_each(|(task, summaries)| {
        dispatch!(level, simd => summarise_run(simd, surplus, task * BLOCKS_PER_TASK, summaries));
    });
    summaries
}

#[inline(always)]
fn summarise_run<S: Simd>(simd: S, surplus: Surplus<'_>, first: usize, summaries: &mut [Summary]) {
    let mut buffer = [0; BLOCK];
    for (block, summary) in (first..).zip(summaries) {
        let (values, base) = surplus.read(surplus.block_seats(block), &mut buffer);
        *summary = match by_columns(simd, values, base) {
            Some(summary) => summary,
            None => one_by_one(values, base),
        };
        for value in &values[..sample_length(block, values.len())] {
            summary.sample = summary.sample.wrapping_add(value.wrapping_sub(base));
        }
    }
}

/// Gives nothing for a short block, or if a surplus is too large for the columns.
#[inline(always)]
fn by_columns<S: Simd>(simd: S, values: &[i64], base: i64) -> Option<Summary> {
    // The base is far from the ends of `i64`, so a surplus that wraps still fails the size test below.
    if values.len() != BLOCK || base.unsigned_abs() >> 62 != 0 {
        return None;
    }
    let zero = i64x4::splat(simd, 0);
    let (mut total, mut area, mut low, mut high, mut bits) = (zero, zero, zero, zero, zero);
    for row in values.as_chunks::<COLUMNS>().0 {
        let surplus = i64x4::from_slice(simd, row) - base;
        bits |= surplus + (1 << COLUMN_BITS);
        total += surplus;
        area += total;
        low = low.min(total);
        high = high.max(total);
    }
    let mut summary = Summary::default();
    for column in 0..COLUMNS {
        if bits[column] >> (COLUMN_BITS + 1) != 0 {
            return None;
        }
        summary.total += i128::from(total[column]);
        // A surplus is in the prefix sums of its own row and all later rows, except the columns before it.
        summary.area += COLUMNS as i128 * i128::from(area[column]);
        summary.area -= column as i128 * i128::from(total[column]);
        summary.low += i128::from(low[column]);
        summary.high += i128::from(high[column]);
    }
    Some(summary)
}

fn one_by_one(values: &[i64], base: i64) -> Summary {
    let mut summary = Summary::default();
    for &value in values {
        summary.total += i128::from(value) - i128::from(base);
        summary.area += summary.total;
        summary.low = summary.low.min(summary.total);
        summary.high = summary.high.max(summary.total);
    }
    summary
}
