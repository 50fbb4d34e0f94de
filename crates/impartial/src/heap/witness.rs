//! Showing, for a block of heaps at once, that rare values are within reach.
//!
//! A *witness* for the value w is a small heap a: splitting it off reaches w whenever the other
//! heap has the value G(a) + w. Each frequent value has a *plane*, with a bit for each recent heap
//! that has it, so one read of a plane tries a witness on the whole block.
//!
//! Witnesses are learnt from the heaps that the earlier ones miss, which fits them to whatever
//! rhythm the game has. They only save time: a value that they miss is sought by a full scan.

use fearless_simd::{prelude::*, u8x32};

use super::rarity::{Rarity, histogram};
use super::scan::first_split;

/// The heaps served at once: as many bits as 32 bytes hold from any start within the first.
/// No witness is smaller, so all partners precede the block.
pub(super) const BLOCK: usize = 248;
/// Every witness is smaller than this, so the planes need to reach no further back.
const REACH: usize = 8192;
const PLANE_BITS: usize = 2 * REACH + 512;
const MOST_PLANES: usize = 256;
const MOST_WITNESSES: usize = 1024;
const CANDIDATES: usize = 3;
/// With so few misses, scanning for them is cheaper than finding another witness.
const TOLERATED_MISSES: u32 = 2;
/// No more witnesses are sought for a value once its failed searches exceed an eighth of its
/// witnesses by this many.
const PATIENCE: usize = 4;

#[derive(Debug, Default)]
pub(super) struct Witnesses {
    targets: Vec<Target>,
    planes: Planes,
}

/// A rare value below that of many heaps, each of which needs a split that reaches it.
#[derive(Debug, Default)]
struct Target {
    value: u16,
    /// Each is stored as the bit of its partner when `Planes::origin` coins are split. They are
    /// grouped by their place in a byte, so that a whole group needs only one shift.
    witnesses: [Vec<u32>; 8],
    count: usize,
    failures: usize,
}

#[derive(Debug, Default)]
struct Planes {
    of_value: Vec<Option<u8>>,
    /// Heap h is bit `h + REACH - origin` of its value's plane.
    bytes: Vec<u8>,
    origin: usize,
    /// The first heap that is not yet in the planes.
    entered: usize,
}

impl Witnesses {
    /// Chooses targets and planes for the heaps after `values`, which are all below `width`.
    pub(super) fn choose(values: &[u16], width: usize, rarity: &Rarity) -> Self {
        let entered = values.len().saturating_sub(REACH);
        let counts = histogram(&values[entered..], width);
        let mut frequent: Vec<usize> = (0..width).filter(|&value| counts[value] > 0).collect();
        frequent.sort_by_key(|&value| -counts[value]);
        frequent.truncate(MOST_PLANES);
        let mut of_value = vec![None; width];
        for (plane, &value) in frequent.iter().enumerate() {
            of_value[value] = Some(plane as u8);
        }
        let bytes = vec![0; frequent.len() * PLANE_BITS / 8];

        let sample = (values.len() - entered) as i64;
        let mut above = sample;
        let often_passed = (0..width).take_while(|&value| {
            above -= counts[value];
            above > sample / 32
        });
        let targets = often_passed
            .filter(|&value| rarity.is_rare(value as u16))
            .map(|value| Target { value: value as u16, ..Target::default() })
            .collect();
        Self { targets, planes: Planes { of_value, bytes, origin: values.len(), entered } }
    }

    pub(super) fn targets(&self) -> impl Iterator<Item = u16> {
        self.targets.iter().map(|target| target.value)
    }

    /// Whether values have outgrown the `width` for which these were chosen.
    pub(super) fn is_stale(&self, width: usize) -> bool {
        self.planes.of_value.len() != width
    }

    pub(super) fn bytes(&self) -> usize {
        self.targets.len() * MOST_WITNESSES * size_of::<u32>() + self.planes.bytes.len()
    }

    /// Lists the targets that no witness reaches, for splits of `values.len()` coins and of each
    /// of the next sizes in the block.
    #[inline(always)]
    pub(super) fn call<S: Simd>(
        &mut self,
        simd: S,
        values: &[u16],
        missed: &mut [Vec<u16>; BLOCK],
    ) {
        if self.targets.is_empty() {
            return;
        }
        self.planes.enter(values);
        let (planes, advance) = (&self.planes, values.len() - self.planes.origin);
        for target in &mut self.targets {
            let mut misses = [u64::MAX, u64::MAX, u64::MAX, u64::MAX >> (256 - BLOCK)];
            for group in &target.witnesses {
                planes.strike(simd, group, advance, &mut misses);
            }
            while target.can_learn() && count(misses) > TOLERATED_MISSES {
                let offset = set_bits(misses).next().unwrap_or(0);
                let Some(witness) = planes.find_witness(simd, values, offset, target.value) else {
                    target.failures += 1;
                    break;
                };
                target.witnesses[witness as usize % 8].push(witness);
                target.count += 1;
                planes.strike(simd, &[witness], advance, &mut misses);
            }
            set_bits(misses).for_each(|offset| missed[offset].push(target.value));
        }
    }
}

impl Target {
    fn can_learn(&self) -> bool {
        self.failures < PATIENCE + self.count / 8 && self.count < MOST_WITNESSES
    }
}

impl Planes {
    /// Brings the planes up to date, starting them afresh when they are full.
    fn enter(&mut self, values: &[u16]) {
        if values.len() - self.origin > REACH {
            self.bytes.fill(0);
            (self.origin, self.entered) = (values.len(), values.len() - REACH);
        }
        for (heap, &value) in values.iter().enumerate().skip(self.entered) {
            if let Some(first_bit) = self.first_bit(value) {
                let bit = first_bit + heap + REACH - self.origin;
                self.bytes[bit / 8] |= 1 << (bit % 8);
            }
        }
        self.entered = values.len();
    }

    fn first_bit(&self, value: u16) -> Option<usize> {
        Some(usize::from((*self.of_value.get(usize::from(value))?)?) * PLANE_BITS)
    }

    /// Clears the bit of each heap of the block that a witness of this group serves.
    #[inline(always)]
    fn strike<S: Simd>(&self, simd: S, group: &[u32], advance: usize, misses: &mut [u64; 4]) {
        let Some(&first) = group.first() else { return };
        let shift = first as usize % 8 + advance % 8;
        let bytes = &self.bytes[advance / 8 + shift / 8..];
        let mut hits = u8x32::splat(simd, 0);
        let (runs, others) = group.as_chunks::<8>();
        // Runs keep the reads independent of one another.
        for run in runs {
            hits |= read(simd, bytes, run);
        }
        let hits = (hits | read(simd, bytes, others)).to_array();
        let mut above = 0;
        for (misses, &word) in misses.iter_mut().zip(hits.as_chunks::<8>().0).rev() {
            let word = u64::from_le_bytes(word);
            *misses &= !(((u128::from(above) << 64 | u128::from(word)) >> (shift % 8)) as u64);
            above = word;
        }
    }

    /// A witness that reaches `target` when `values.len() + offset` coins are split. Of the first
    /// few, the one with the most frequent partner is likely to serve the most heaps.
    #[inline(always)]
    fn find_witness<S: Simd>(
        &self,
        simd: S,
        values: &[u16],
        offset: usize,
        target: u16,
    ) -> Option<u32> {
        let (coins, end) = (values.len() + offset, REACH.min(values.len() / 2));
        let (mut start, mut best) = (BLOCK, None);
        for _ in 0..CANDIDATES {
            let Some(heap) = first_split(simd, values, coins, start..end, target) else { break };
            let bit = self.first_bit(values[coins - heap]).map(|first| first + REACH - heap);
            best = best.into_iter().chain(bit).min();
            start = heap + 1;
        }
        best.map(|bit| bit as u32)
    }
}

/// The union of the 32 bytes in which each of `bits` comes first.
#[inline(always)]
fn read<S: Simd>(simd: S, bytes: &[u8], bits: &[u32]) -> u8x32<S> {
    let mut union = u8x32::splat(simd, 0);
    for &bit in bits {
        let start = bit as usize / 8;
        union |= u8x32::from_slice(simd, &bytes[start..start + 32]);
    }
    union
}

#[inline(always)]
fn count(words: [u64; 4]) -> u32 {
    words.iter().map(|word| word.count_ones()).sum()
}

/// The places of the bits that are set.
#[inline(always)]
fn set_bits(words: [u64; 4]) -> impl Iterator<Item = usize> {
    (0..).step_by(64).zip(words).flat_map(|(first, mut word)| {
        std::iter::from_fn(move || {
            let offset = (word != 0).then(|| first + word.trailing_zeros() as usize);
            word &= word.wrapping_sub(1);
            offset
        })
    })
}
