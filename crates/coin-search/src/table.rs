//! A hash table that numbers its states in the order of their arrival.
//!
//! A slot is one 32-bit word: a state's number in its low bits, and more of the hash above them.
//! So a look-up reads one cache line, which can be fetched ahead of time, and seldom a wrong state.

use std::hash::Hash;

use ahash::RandomState;

const EMPTY: u32 = 0;
const FEWEST_SLOTS: usize = 256;
/// A table with fewer slots grows fourfold, since its memory matters less than its time.
const SMALL: usize = 1 << 12;

/// States, each with a note of type `N`. Aligned so that threads which fill neighbouring tables
/// share no cache line.
#[repr(align(128))]
pub(crate) struct StateTable<S, N> {
    /// A power of two of them, probed in turn. Each holds a state's number plus one.
    slots: Vec<u32>,
    pub(crate) states: Vec<S>,
    pub(crate) notes: Vec<N>,
}

impl<S: Eq + Hash, N> StateTable<S, N> {
    /// A table that has just grown has four slots a state. The gaps that growing vectors leave in
    /// the heap add about a quarter to the rest.
    pub(crate) const BYTES_PER_STATE: usize = (size_of::<S>() + size_of::<N>()) * 5 / 4 + 16;

    pub(crate) fn new() -> Self {
        Self { slots: Vec::new(), states: Vec::new(), notes: Vec::new() }
    }

    /// Reads the slots of these hashes. With no branch between the reads, their cache misses overlap.
    #[inline]
    pub(crate) fn warm(&self, hashes: impl Iterator<Item = u64>) {
        let slot = |hash| self.slots.get(hash as usize & self.mask()).copied().unwrap_or(EMPTY);
        std::hint::black_box(hashes.map(slot).fold(0, |all, slot| all | slot));
    }

    #[inline]
    pub(crate) fn find(&self, hash: u64, state: &S) -> Option<u32> {
        if self.slots.is_empty() { None } else { self.probe(hash, state).ok() }
    }

    /// Numbers `state`, and says whether it is new. Only a new state takes `note`.
    #[inline(always)]
    pub(crate) fn insert(
        &mut self,
        hash: u64,
        state: S,
        note: N,
        hasher: &RandomState,
    ) -> (u32, bool) {
        if self.states.len() * 2 >= self.slots.len() {
            self.grow(hasher);
        }
        match self.probe(hash, &state) {
            Ok(number) => (number, false),
            Err(place) => {
                self.states.push(state);
                self.notes.push(note);
                self.slots[place] = self.tag(hash) | self.states.len() as u32;
                (self.states.len() as u32 - 1, true)
            }
        }
    }

    /// The number of `state`, or else the empty slot where it belongs.
    #[inline(always)]
    fn probe(&self, hash: u64, state: &S) -> Result<u32, usize> {
        let (mask, tag) = (self.mask(), self.tag(hash));
        let mut place = hash as usize & mask;
        loop {
            let slot = self.slots[place];
            if slot == EMPTY {
                return Err(place);
            }
            let number = (slot ^ tag).wrapping_sub(1);
            if self.states.get(number as usize) == Some(state) {
                return Ok(number);
            }
            place = (place + 1) & mask;
        }
    }

    #[inline]
    fn mask(&self) -> usize {
        self.slots.len().wrapping_sub(1)
    }

    #[inline]
    fn tag(&self, hash: u64) -> u32 {
        (hash >> 32) as u32 & !(self.mask() as u32)
    }

    /// Builds the slots afresh, which reads the states in order and never holds two tables.
    #[cold]
    fn grow(&mut self, hasher: &RandomState) {
        const AT_ONCE: usize = 64;
        let factor = if self.slots.len() < SMALL { 4 } else { 2 };
        let size = (factor * self.slots.len()).max(FEWEST_SLOTS);
        self.slots.clear();
        self.slots.resize(size, EMPTY);
        self.states.reserve(size / 2 - self.states.len());
        self.notes.reserve(size / 2 - self.notes.len());
        let (mut hashes, mut stored) = ([0; AT_ONCE], 0);
        for states in self.states.chunks(AT_ONCE) {
            let hashes = &mut hashes[..states.len()];
            hashes.iter_mut().zip(states).for_each(|(hash, state)| *hash = hasher.hash_one(state));
            self.warm(hashes.iter().copied());
            for &hash in &*hashes {
                let mut place = hash as usize & (size - 1);
                while self.slots[place] != EMPTY {
                    place = (place + 1) & (size - 1);
                }
                stored += 1;
                self.slots[place] = self.tag(hash) | stored;
            }
        }
    }
}
