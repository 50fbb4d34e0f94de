//! Tables of the divisor games by a segmented sieve.
//!
//! Each x visits only its own multiples n, and notes there the value of n − x: about N ln N steps
//! in all. The notes of a heap are one word of bits, kept for one segment at a time, so the table
//! itself (a byte a heap) is all that grows.
//!
//! A step of x may be noted up to x heaps ahead, as n − x is known by then. So steps of a whole
//! segment or more are noted when the segment starts, and those in 2^k..2^(k+1) every 2^k heaps.

use coin_core::{Budget, Error};

use crate::fault;
use crate::meter::{Meter, filled, table_length};

#[derive(Clone, Copy)]
pub(crate) struct Sieve {
    least_step: usize,
    /// Values are cut off here; at 1 they tell only win from loss.
    ceiling: u32,
}

impl Sieve {
    pub(crate) fn grundy(least_step: usize) -> Self {
        Self { least_step, ceiling: u64::BITS }
    }

    pub(crate) fn outcomes(least_step: usize) -> Self {
        Self { least_step, ceiling: 1 }
    }

    /// The values of heaps 0 to `last`.
    pub(crate) fn run(self, last: u64, budget: &Budget) -> Result<Vec<u8>, Error> {
        let mut meter = Meter::new(budget, "heaps");
        let length = table_length::<u8>(last, budget)?;
        let segment = length.isqrt().next_power_of_two();
        let mut values = filled(length, 0)?;
        // One spare word takes the notes that belong to no heap.
        let mut seen = vec![0; segment + 1];
        let mut multiples: Vec<usize> = (0..segment).map(|step| 2 * step).collect();
        for start in (0..length).step_by(segment) {
            meter.check(start, length + 16 * segment)?;
            let end = length.min(start + segment);
            seen.fill(0);
            self.note_long_steps(&values, start..end, &mut seen);
            for heap in start..end {
                let mut block = self.least_step;
                while block < segment && heap & (block - 1) == 0 {
                    let limit = end.min(heap + block);
                    for (step, multiple) in (block..).zip(&mut multiples[block..2 * block]) {
                        // Without a branch, which no predictor could learn.
                        let due = *multiple < limit;
                        let slot = std::hint::select_unpredictable(due, *multiple - start, segment);
                        seen[slot] |= 1 << values[(*multiple - step).min(heap)];
                        *multiple += step * usize::from(due);
                    }
                    block *= 2;
                }
                let value = seen[heap - start].trailing_ones().min(self.ceiling);
                if value == u64::BITS {
                    return Err(fault::overflow(format!(
                        "heap {heap} has a Grundy value above 63, too large for the sieve"
                    )));
                }
                values[heap] = value as u8;
            }
        }
        Ok(values)
    }

    /// Goes by the cofactor n / x, of which there are fewer than there are long steps.
    fn note_long_steps(self, values: &[u8], heaps: std::ops::Range<usize>, seen: &mut [u64]) {
        let least = self.least_step.max(seen.len() - 1);
        for cofactor in 2..=(heaps.end - 1) / least {
            let mut step = least.max(heaps.start.div_ceil(cofactor));
            let mut heap = step * cofactor;
            while heap < heaps.end {
                seen[heap - heaps.start] |= 1 << values[heap - step];
                step += 1;
                heap += cofactor;
            }
        }
    }
}
