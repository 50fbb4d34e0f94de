//! Positions numbered in order of discovery, each stored once with a note beside it.
//!
//! The index holds only 32 bits of each hash and a number, so it grows without touching a position.
//! Searches mostly ask for what they met lately, so a small cache stands in front of it.

use ahash::RandomState;
use coin_core::Error;
use hashbrown::HashTable;

use super::Ruleset;
use crate::fault;
use crate::meter::{list_bytes, refused, table_bytes};

/// The number of a position.
pub(super) type Id = u32;

/// Beyond this, 32 bits of hash would tell too few positions apart.
const MOST_POSITIONS: usize = 1 << 30;
const MOST_RECENT: usize = 1 << 17;

pub(super) struct Store<P, Note> {
    entries: Vec<(P, Note)>,
    index: HashTable<Key>,
    /// The last key met for each value of the hash's low bits; the length is a power of two.
    recent: Vec<Key>,
    hasher: RandomState,
    owned_bytes: usize,
}

#[derive(Clone, Copy, Default)]
struct Key {
    hash: u32,
    id: Id,
}

impl<P: Clone + Eq + std::hash::Hash, Note: Default> Store<P, Note> {
    pub(super) fn new() -> Self {
        Self {
            entries: Vec::new(),
            index: HashTable::new(),
            recent: vec![Key::default(); 16],
            hasher: RandomState::new(),
            owned_bytes: 0,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    /// Counts the growth that may come before the next check.
    pub(super) fn bytes(&self) -> usize {
        let index = table_bytes::<Key>(self.index.len(), self.index.capacity());
        index + size_of_val(&self.recent[..]) + list_bytes(&self.entries) + self.owned_bytes
    }

    pub(super) fn position(&self, id: Id) -> &P {
        &self.entries[id as usize].0
    }

    pub(super) fn note(&self, id: Id) -> &Note {
        &self.entries[id as usize].1
    }

    pub(super) fn note_mut(&mut self, id: Id) -> &mut Note {
        &mut self.entries[id as usize].1
    }

    pub(super) fn find(&self, position: &P) -> Option<Id> {
        self.probe(self.hash(position), position)
    }

    /// The number of a position, which is added with the default note if it is new.
    #[inline(always)]
    pub(super) fn number<R>(&mut self, rules: &R, position: &P) -> Result<Id, Error>
    where
        R: Ruleset<Position = P>,
    {
        let hash = self.hash(position);
        let cached = hash as usize & (self.recent.len() - 1);
        if self.holds(self.recent[cached], hash, position) {
            return Ok(self.recent[cached].id);
        }
        let id = match self.probe(hash, position) {
            Some(id) => id,
            None => self.add(hash, position, rules.owned_bytes(position))?,
        };
        self.recent[cached] = Key { hash, id };
        Ok(id)
    }

    /// Forgets the positions from this number on.
    pub(super) fn truncate(&mut self, rules: &impl Ruleset<Position = P>, length: usize) {
        self.entries.truncate(length);
        self.owned_bytes = self.entries.iter().map(|(kept, _)| rules.owned_bytes(kept)).sum();
        self.index.retain(|key| (key.id as usize) < length);
    }

    #[inline(always)]
    fn hash(&self, position: &P) -> u32 {
        self.hasher.hash_one(position) as u32
    }

    /// Compares the position itself, so a blank or outdated key does no harm.
    #[inline(always)]
    fn holds(&self, key: Key, hash: u32, position: &P) -> bool {
        key.hash == hash
            && self.entries.get(key.id as usize).is_some_and(|(held, _)| held == position)
    }

    #[inline(always)]
    fn probe(&self, hash: u32, position: &P) -> Option<Id> {
        self.index.find(spread(hash), |&key| self.holds(key, hash, position)).map(|key| key.id)
    }

    fn add(&mut self, hash: u32, position: &P, owned: usize) -> Result<Id, Error> {
        if self.len() == MOST_POSITIONS {
            return Err(fault::overflow("the game has more than 2^30 positions"));
        }
        let id = self.len() as Id;
        self.index.try_reserve(1, |key| spread(key.hash)).map_err(|_| refused(id as usize))?;
        self.entries.try_reserve(1).map_err(|_| refused(id as usize))?;
        self.index.insert_unique(spread(hash), Key { hash, id }, |key| spread(key.hash));
        self.entries.push((position.clone(), Note::default()));
        self.owned_bytes += owned;
        if self.recent.len() < MOST_RECENT.min(self.len()) {
            self.recent.resize(2 * self.recent.len(), Key::default());
        }
        Ok(id)
    }
}

/// The table takes its place from the low bits of a hash, and its tag from the top ones.
fn spread(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
