//! The set of states seen, split by hash into shards so that threads can fill it without locks.
//! It starts as one table, which is quicker for one thread.

use std::hash::Hash;

use ahash::RandomState;

use crate::table::StateTable;

const SHARD_BITS: u32 = 6;
pub(crate) const SHARDS: usize = 1 << SHARD_BITS;

/// Fewer than fill one table of 2^32 slots, or the shards that an [`Id`] can name.
pub(crate) const MOST_STATES: u64 = 2 << 30;

/// A search of fewer states stays on one thread: sharing it out would cost more than it saves.
pub(crate) const MOST_STATES_ALONE: usize = 1 << 18;

/// A stored state: its place in a shard, then the shard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Id(u32);

impl Id {
    pub(crate) const NONE: Self = Self(u32::MAX);

    #[inline]
    pub(crate) fn new(shard: usize, place: u32) -> Self {
        Self(place << SHARD_BITS | shard as u32)
    }

    /// The name after [`Visited::shard`] of a state that had this one before.
    pub(crate) fn renamed(self, order: &[Id]) -> Self {
        if self == Self::NONE { self } else { order[self.split().1] }
    }

    #[inline]
    fn split(self) -> (usize, usize) {
        (self.0 as usize % SHARDS, self.0 as usize / SHARDS)
    }
}

/// The tables take their slot from a hash's lowest bits and their tag from its highest.
#[inline]
pub(crate) fn shard_of(hash: u64) -> usize {
    (hash >> 26) as usize % SHARDS
}

/// States, each with its parent.
pub(crate) struct Visited<S> {
    pub(crate) hasher: RandomState,
    pub(crate) shards: Vec<StateTable<S, Id>>,
}

impl<S: Eq + Hash> Visited<S> {
    pub(crate) const BYTES_PER_STATE: usize = StateTable::<S, Id>::BYTES_PER_STATE;

    pub(crate) fn new() -> Self {
        Self { hasher: RandomState::new(), shards: vec![StateTable::new()] }
    }

    pub(crate) fn is_sharded(&self) -> bool {
        self.shards.len() > 1
    }

    /// Splits the one table, whose states `order` lists, and gives them their new names there.
    #[cold]
    pub(crate) fn shard(&mut self, order: &mut [Id]) {
        let shards = (0..SHARDS).map(|_| StateTable::new()).collect();
        let tables = std::mem::replace(&mut self.shards, shards).into_iter();
        let entries = tables.flat_map(|table| table.states.into_iter().zip(table.notes));
        for (place, (state, parent)) in entries.enumerate() {
            let (hash, parent) = (self.hasher.hash_one(&state), parent.renamed(order));
            order[place] = self.insert(hash, state, parent).0;
        }
    }

    /// Names `state`, and says whether it is new. Only a new state takes `parent`.
    #[inline(always)]
    pub(crate) fn insert(&mut self, hash: u64, state: S, parent: Id) -> (Id, bool) {
        let shard = shard_of(hash) & (self.shards.len() - 1);
        let (place, is_new) = self.shards[shard].insert(hash, state, parent, &self.hasher);
        (Id::new(shard, place), is_new)
    }

    #[inline]
    pub(crate) fn find(&self, state: &S) -> Option<Id> {
        let hash = self.hasher.hash_one(state);
        let shard = shard_of(hash) & (self.shards.len() - 1);
        Some(Id::new(shard, self.shards[shard].find(hash, state)?))
    }

    #[inline]
    pub(crate) fn state(&self, id: Id) -> &S {
        let (shard, place) = id.split();
        &self.shards[shard].states[place]
    }

    /// The states from `id` back to the one whose parent is [`Id::NONE`].
    pub(crate) fn trace(&self, id: Id) -> Vec<S>
    where
        S: Clone,
    {
        let parent = |id: &Id| {
            let (shard, place) = id.split();
            Some(self.shards[shard].notes[place]).filter(|&parent| parent != Id::NONE)
        };
        std::iter::successors(Some(id), parent).map(|id| self.state(id).clone()).collect()
    }
}
