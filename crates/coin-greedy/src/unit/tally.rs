//! The second pass: how the prefix sums fall about a bracket that should hold the median.

use fearless_simd::{Level, Simd, dispatch, i64x4, i64x8, prelude::*};
use rayon::prelude::*;

use super::blocks::Block;
use super::surplus::{BLOCK, Surplus};
use super::{BLOCKS_PER_TASK, Median};

/// Two values, `low < high`, thought to lie either side of the median.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bracket {
    pub(super) low: i64,
    pub(super) high: i64,
}

/// The prefix sums on one side of the bracket, its end included. Counting those on the end apart
/// means that a ring with a million equal prefix sums stores none of them.
#[derive(Clone, Copy, Debug, Default)]
struct Side {
    count: usize,
    on_end: usize,
    sum: i128,
}

impl Side {
    fn add(&mut self, count: usize, on_end: usize, sum: i128) {
        self.count += count;
        self.on_end += on_end;
        self.sum += sum;
    }
}

#[derive(Debug, Default)]
struct Tally {
    below: Side,
    above: Side,
    inside: Vec<i64>,
}

/// Finds the median, if the bracket holds it.
pub(super) fn median_within(
    surplus: Surplus<'_>,
    blocks: &[Block],
    bracket: Bracket,
) -> Option<Median> {
    tally(surplus, blocks, bracket).median((surplus.seats() - 1) / 2, bracket)
}

pub(super) fn distance_from_zero(surplus: Surplus<'_>, blocks: &[Block]) -> u128 {
    let Tally { below, above, .. } = tally(surplus, blocks, Bracket { low: 0, high: 1 });
    (above.sum - below.sum).unsigned_abs()
}

/// Only the blocks that reach the bracket are read.
fn tally(surplus: Surplus<'_>, blocks: &[Block], bracket: Bracket) -> Tally {
    let mut tally = Tally::default();
    let mut unsettled = Vec::new();
    for (index, block) in blocks.iter().enumerate() {
        let len = surplus.block_seats(index).len();
        if block.high < bracket.low {
            tally.below.add(len, 0, block.area);
        } else if block.low > bracket.high {
            tally.above.add(len, 0, block.area);
        } else if block.low == bracket.low && block.high == bracket.low {
            tally.below.add(len, len, block.area);
        } else {
            unsettled.push(index);
        }
    }
    let level = Level::new();
    let parts: Vec<Tally> = unsettled
        .par_chunks(BLOCKS_PER_TASK)
        .map(|indices| dispatch!(level, simd => read(simd, surplus, blocks, indices, bracket)))
        .collect();
    tally.inside.reserve_exact(parts.iter().map(|part| part.inside.len()).sum());
    for Tally { below, above, inside } in parts {
        tally.below.add(below.count, below.on_end, below.sum);
        tally.above.add(above.count, above.on_end, above.sum);
        tally.inside.extend(inside);
    }
    tally
}

#[inline(always)]
fn read<S: Simd>(
    simd: S,
    surplus: Surplus<'_>,
    blocks: &[Block],
    indices: &[usize],
    bracket: Bracket,
) -> Tally {
    let mut tally = Tally::default();
    let (mut buffer, mut sums) = ([0; BLOCK], [0; BLOCK]);
    for &index in indices {
        let (block, seats) = (&blocks[index], surplus.block_seats(index));
        if seats.len() == BLOCK && block.high.abs_diff(block.low) < i64::MAX as u64 / BLOCK as u64 {
            let surpluses = surplus.read(seats, &mut buffer);
            tally.add_by_columns(simd, surpluses, block.start, bracket, &mut sums);
        } else {
            let sums = &mut sums[..seats.len()];
            surplus.prefix_sums(seats.start, sums);
            tally.add_one_by_one(sums, block.start, bracket);
        }
    }
    tally
}

impl Tally {
    /// Adds a whole block whose prefix sums, counted from `start`, add up within 64 bits.
    #[inline(always)]
    fn add_by_columns<S: Simd>(
        &mut self,
        simd: S,
        (values, base): (&[i64], i64),
        start: i64,
        bracket: Bracket,
        sums: &mut [i64; BLOCK],
    ) {
        // An end that saturates is beyond every sum either way.
        let (low, high) = (bracket.low.saturating_sub(start), bracket.high.saturating_sub(start));
        let zero = i64x4::splat(simd, 0);
        let [mut past_low, mut on_low, mut before_high, mut on_high] = [zero; 4];
        let [mut sum, mut earlier, mut earlier_pairs, mut below, mut above] = [zero; 5];
        for (row, slots) in values.as_chunks::<4>().0.iter().zip(sums.as_chunks_mut::<4>().0) {
            // Each prefix sum is the one four seats back plus the last four surpluses.
            let surplus = i64x4::from_slice(simd, row) - base;
            let pairs = surplus + earlier.slide::<3>(surplus);
            sum += pairs + earlier_pairs.slide::<2>(pairs);
            (earlier, earlier_pairs) = (surplus, pairs);
            sum.store_slice(slots);

            // A mask is −1 where it holds.
            let (is_past, is_before) =
                (sum.simd_gt(low).to_vector(), sum.simd_lt(high).to_vector());
            past_low -= is_past;
            before_high -= is_before;
            on_low -= sum.simd_eq(low).to_vector();
            on_high -= sum.simd_eq(high).to_vector();
            below += sum & !is_past;
            above += sum & !is_before;
        }
        let mut outside = 0;
        for (side, others, on_end, sum) in [
            (&mut self.below, past_low, on_low, below),
            (&mut self.above, before_high, on_high, above),
        ] {
            let count = BLOCK - others.reduce_sum() as usize;
            let sum = count as i128 * i128::from(start) + i128::from(sum.reduce_sum());
            side.add(count, on_end.reduce_sum() as usize, sum);
            outside += count;
        }
        if outside < BLOCK {
            for group in sums.as_chunks::<8>().0 {
                let vector = i64x8::from_slice(simd, group);
                let mut inside = (vector.simd_gt(low) & vector.simd_lt(high)).to_bitmask();
                while inside != 0 {
                    self.inside.push(start + group[inside.trailing_zeros() as usize]);
                    inside &= inside - 1;
                }
            }
        }
    }

    fn add_one_by_one(&mut self, sums: &[i64], start: i64, bracket: Bracket) {
        for sum in sums.iter().map(|sum| sum.wrapping_add(start)) {
            if sum <= bracket.low {
                self.below.add(1, usize::from(sum == bracket.low), sum.into());
            } else if sum >= bracket.high {
                self.above.add(1, usize::from(sum == bracket.high), sum.into());
            } else {
                self.inside.push(sum);
            }
        }
    }

    /// The prefix sum that has `rank` others before it, unless it is outside the bracket.
    fn median(self, rank: usize, bracket: Bracket) -> Option<Median> {
        let Self { below, above, mut inside } = self;
        let first_above = below.count + inside.len();
        let value = if rank < below.count - below.on_end || rank >= first_above + above.on_end {
            return None;
        } else if rank < below.count {
            bracket.low
        } else if rank < first_above {
            *inside.select_nth_unstable(rank - below.count).1
        } else {
            bracket.high
        };
        let balance = below.count as i128 - above.count as i128;
        let outside = above.sum - below.sum + balance * i128::from(value);
        let distance = outside.unsigned_abs() + Median::at(value, &inside).distance;
        Some(Median { value, distance })
    }
}
