//! The search for a split with a given value.

use std::ops::Range;

use fearless_simd::{mask16x16, prelude::*, u16x16};

const VECTOR_LENGTH: usize = 16;
const RUN: usize = 4 * VECTOR_LENGTH;

/// The first heap in `smaller` that, with the rest of `coins`, has the nim-sum `target`.
#[inline(always)]
pub(super) fn first_split<S: Simd>(
    simd: S,
    values: &[u16],
    coins: usize,
    smaller: Range<usize>,
    target: u16,
) -> Option<usize> {
    if smaller.is_empty() {
        return None;
    }
    let (runs, _) = values[smaller.clone()].as_chunks::<RUN>();
    let (_, partner_runs) = values[..=coins - smaller.start].as_rchunks::<RUN>();
    let mut start = smaller.start;
    for (run, partners) in runs.iter().zip(partner_runs.iter().rev()) {
        let mut hits = [mask16x16::splat(simd, false); RUN / VECTOR_LENGTH];
        let pairs = run.chunks_exact(VECTOR_LENGTH).zip(partners.rchunks_exact(VECTOR_LENGTH));
        for (hits, (a, b)) in hits.iter_mut().zip(pairs) {
            let sums = u16x16::from_slice(simd, a) ^ u16x16::from_slice(simd, b).reverse();
            *hits = sums.simd_eq(target);
        }
        if (hits[0] | hits[1] | hits[2] | hits[3]).any_true() {
            let mut bits = 0;
            for hits in hits.into_iter().rev() {
                bits = bits << VECTOR_LENGTH | hits.to_bitmask();
            }
            return Some(start + bits.trailing_zeros() as usize);
        }
        start += RUN;
    }
    (start..smaller.end).find(|&heap| values[heap] ^ values[coins - heap] == target)
}
