//! Grundy sequences of take-and-break games by the sparse-space method.
//!
//! Only splits with a rare heap (see `rarity`) can reach a common value, so after trying those the
//! least common value not seen is the answer, unless some smaller rare value is out of reach too.
//! Each such value needs just one split to dismiss it, which is sought in two ways:
//!
//! 1. for a block of heaps at once, among the splits most likely to fit (see `witness`);
//! 2. for what is left, by a scan of all the splits, which stops at the first that fits.
//!
//! A scan that finds nothing has proved a new rare value. Nothing is ever assumed.

use std::ops::Range;

use coin_core::{Budget, Error};
use fearless_simd::{Level, dispatch, prelude::*, u8x32};

use super::HeapGame;
use super::breaking::Breaking;
use super::marks::{BATCH, Seen, mark_batch, mark_one};
use super::period::{Period, prove};
use super::rarity::Rarity;
use super::scan::first_split;
use super::witness::{BLOCK, Witnesses};
use crate::fault;
use crate::meter::{Meter, list_bytes, reserve};

const FIRST_REVIEW: usize = 64;
/// Below this many heaps a scan is too short for witnesses to pay.
const WITNESSES_FROM: usize = 8192;
const WITNESSES_SETTLE: usize = 32_768;
/// About how many values are compared between two looks at the budget.
const STRIDE: usize = 1 << 22;

/// A Grundy sequence that grows on demand, until its period is proved.
#[derive(Debug)]
pub(crate) struct Sequence {
    rules: Breaking,
    values: Vec<u16>,
    period: Option<Period>,
    /// A power of two above every value, and so above every nim-sum of values.
    width: usize,
    rarity: Rarity,
    witnesses: Witnesses,
    scratch: Option<Box<[Seen; BATCH]>>,
    next_review: usize,
    next_proof: usize,
}

impl Sequence {
    pub(super) fn new(rules: Breaking) -> Self {
        Self {
            rules,
            values: Vec::new(),
            period: None,
            width: 32,
            rarity: Rarity::default(),
            witnesses: Witnesses::default(),
            scratch: None,
            next_review: FIRST_REVIEW,
            next_proof: FIRST_REVIEW,
        }
    }

    pub(super) fn period(&self) -> Option<Period> {
        self.period
    }

    /// The value of a heap that [`Sequence::cover`] has been asked for.
    pub(super) fn get(&self, heap: u64) -> u16 {
        let known = heap < self.values.len() as u64;
        let heap = self.period.filter(|_| !known).map_or(heap, |period| period.reduce(heap));
        self.values[heap as usize]
    }

    /// Computes values until that of `heap` is among them, or the period is proved.
    pub(super) fn cover(
        &mut self,
        game: &HeapGame,
        heap: u64,
        budget: &Budget,
    ) -> Result<(), Error> {
        let mut meter = Meter::new(budget, "heaps");
        let wanted = usize::try_from(heap).unwrap_or(usize::MAX).saturating_add(1);
        while self.period.is_none() && self.values.len() < wanted {
            let known = self.values.len();
            let steps = self.rules.to_one_heap.len() + self.rules.to_two_heaps.len() * self.cost();
            let stride = STRIDE / (steps + 1) + 1;
            let stride = if stride > BLOCK { stride - stride % BLOCK } else { stride };
            let end = wanted.min(known + stride).min(self.next_review).min(self.next_proof);
            if end > u32::MAX as usize {
                return Err(fault::overflow(format!("no period shows in the first {known} heaps")));
            }
            meter.check(known, self.bytes(self.next_proof.min(wanted)))?;
            reserve(&mut self.values, self.next_proof.min(wanted) - known)?;
            let mut seen = self.scratch.take().unwrap_or_else(blank_rows);
            dispatch!(Level::new(), simd => self.extend(simd, end, &mut seen))?;
            self.scratch = Some(seen);
            if end == self.next_review {
                self.review();
            }
            if end == self.next_proof {
                self.period = prove(game, &self.values);
                self.next_proof += end / 8;
            }
        }
        Ok(())
    }

    /// The splits tried for one heap and one take.
    fn cost(&self) -> usize {
        self.rarity.heaps.len() + self.width
    }

    fn bytes(&self, heaps: usize) -> usize {
        let rarity = list_bytes(&self.rarity.heaps) + list_bytes(&self.rarity.values);
        size_of::<u16>() * heaps + rarity + self.witnesses.bytes()
    }

    /// Chooses the mask of rare values, and the witnesses, from the values so far.
    fn review(&mut self) {
        let known = self.values.len();
        self.next_review = known.saturating_mul(2);
        let Some(&take) = self.rules.to_two_heaps.first() else { return };
        let mask = self.rarity.mask();
        self.rarity = Rarity::choose(&self.values, self.width);
        let rest = known.saturating_sub(take as usize);
        // Finding witnesses is slow, so they are kept while the values so far still suit them.
        let settled = known > WITNESSES_SETTLE
            && mask == self.rarity.mask()
            && !self.witnesses.is_stale(self.width);
        if rest >= WITNESSES_FROM && !settled {
            self.witnesses = Witnesses::choose(&self.values[..rest], self.width, &self.rarity);
        }
    }

    #[inline(always)]
    fn extend<S: Simd>(
        &mut self,
        simd: S,
        end: usize,
        seen: &mut [Seen; BATCH],
    ) -> Result<(), Error> {
        let mut witnessed = vec![0; self.width];
        for target in self.witnesses.targets() {
            witnessed[usize::from(target)] = 1;
        }
        let mut missed: [Vec<u16>; BLOCK] = std::array::from_fn(|_| Vec::new());
        while self.values.len() < end {
            if let Some(&take) = self.rules.to_two_heaps.first() {
                let rest = self.values.len().saturating_sub(take as usize);
                self.witnesses.call(simd, &self.values[..rest], &mut missed);
            }
            for missed in missed.chunks_exact_mut(BATCH) {
                let count = BATCH.min(end - self.values.len());
                if count == 0 {
                    break;
                }
                witnessed.resize(self.width, 0);
                for (seen, missed) in seen.iter_mut().zip(missed) {
                    seen[..self.width].copy_from_slice(&witnessed);
                    missed.drain(..).for_each(|value| seen[usize::from(value)] = 0);
                }
                let batched = self.mark_for_batch(seen);
                for seen in &mut seen[..count] {
                    self.mark_for_heap(batched.clone(), seen);
                    self.push(self.least_unreachable(simd, self.values.len(), seen))?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn push(&mut self, value: usize) -> Result<(), Error> {
        let heap = self.values.len();
        let Ok(value) = u16::try_from(value) else {
            return Err(fault::overflow(format!("heap {heap} has a Grundy value above 65535")));
        };
        // No row has ever been marked past the old width, so the new half is blank.
        if usize::from(value) == self.width {
            self.width *= 2;
        }
        self.values.push(value);
        if !self.rules.to_two_heaps.is_empty() {
            self.rarity.note(heap, value);
        }
        Ok(())
    }

    /// Marks, for the next `BATCH` heaps, the splits by those rare heaps that suit them all.
    /// Gives their places in the list of rare heaps.
    #[inline(always)]
    fn mark_for_batch(&self, seen: &mut [Seen; BATCH]) -> Range<usize> {
        let (takes, rarity) = (&self.rules.to_two_heaps, &self.rarity);
        let Some(&most) = takes.last() else { return 0..0 };
        let end = rarity.count_below(self.values.len().saturating_sub(most as usize));
        let start = rarity.heaps[..end].iter().take_while(|&&heap| (heap as usize) < BATCH).count();
        for &take in takes.iter().filter(|_| start < end) {
            let values = &self.values[..self.values.len() - take as usize];
            mark_batch(values, &rarity.heaps[start..end], &rarity.values[start..end], seen);
        }
        start..end
    }

    /// Marks the next heap's moves that leave one heap or none, and its other rare splits.
    #[inline(always)]
    fn mark_for_heap(&self, batched: Range<usize>, seen: &mut Seen) {
        let Self { rules, values, rarity, .. } = self;
        let heap = values.len();
        for rest in rules.to_two_heaps.iter().map_while(|&take| heap.checked_sub(take as usize)) {
            for places in [0..batched.start, batched.end..rarity.count_below(rest)] {
                mark_one(
                    &values[..rest],
                    &rarity.heaps[places.clone()],
                    &rarity.values[places],
                    seen,
                );
            }
        }
        if rules.unequal {
            // Two equal heaps may have marked 0, so leave that value to the scan.
            seen[0] = 0;
        }
        if rules.to_nothing.binary_search(&(heap as u64)).is_ok() {
            seen[0] = 1;
        }
        for &take in rules.to_one_heap.iter().take_while(|&&take| take < heap as u64) {
            seen[usize::from(values[heap - take as usize])] = 1;
        }
    }

    #[inline(always)]
    fn least_unreachable<S: Simd>(&self, simd: S, heap: usize, seen: &Seen) -> usize {
        for (first, marks) in (0..).step_by(32).zip(seen[..self.width].chunks_exact(32)) {
            let mut unseen = u8x32::from_slice(simd, marks).simd_eq(0).to_bitmask();
            while unseen != 0 {
                let value = first + unseen.trailing_zeros() as usize;
                if !self.rarity.is_rare(value as u16) || !self.scan(simd, heap, value as u16) {
                    return value;
                }
                unseen &= unseen - 1;
            }
        }
        self.width
    }

    /// Whether any split of `heap` has the value `target`.
    #[inline(always)]
    fn scan<S: Simd>(&self, simd: S, heap: usize, target: u16) -> bool {
        for rest in
            self.rules.to_two_heaps.iter().map_while(|&take| heap.checked_sub(take as usize))
        {
            let smaller = 1..self.rules.largest_smaller_heap(rest as u64) as usize + 1;
            if first_split(simd, &self.values, rest, smaller, target).is_some() {
                return true;
            }
        }
        false
    }
}

/// Built on the heap, as the rows are too large for a small stack.
fn blank_rows() -> Box<[Seen; BATCH]> {
    let rows: Box<[Seen]> = vec![[0; _]; BATCH].into();
    rows.try_into().expect("there are BATCH rows")
}
