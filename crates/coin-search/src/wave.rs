//! A breadth-first wave over hashed states, which the searches without costs are built from.

use std::hash::Hash;
use std::ops::Range;

use coin_core::Error;
use rayon::prelude::*;

use crate::batch::Batch;
use crate::meter::Meter;
use crate::visited::{Id, MOST_STATES_ALONE, Visited};
use crate::{Space, Statistics};

/// Large enough to keep threads busy, and small enough to stay in the cache.
const BATCH_BYTES: usize = 32 << 20;

/// On one thread, a batch is best kept in the nearest cache.
const BATCH_BYTES_ALONE: usize = 48 << 10;

/// Fewer states than this are not worth handing to another thread.
const STATES_PER_TASK: usize = 2048;

pub(crate) struct Wave<S> {
    /// Each state, with its parent.
    visited: Visited<S>,
    /// The states, as a search with a plain queue would have met them.
    order: Vec<Id>,
    /// Where each layer begins in `order`.
    layer_starts: Vec<usize>,
    owned_bytes: usize,
    batch: Batch<S>,
    batch_size: usize,
    /// What a parent's successors took in the last batch.
    bytes_per_parent: usize,
    /// The most that a batch has taken; its buffers stay that large.
    batch_bytes: usize,
}

impl<S: Clone + Eq + Hash + Send + Sync> Wave<S> {
    /// A wave whose layer 0 is `starts`. `beside` is the work of any other wave on the same meter.
    pub(crate) fn new(
        space: &impl Space<State = S>,
        starts: impl IntoIterator<Item = S>,
        beside: Statistics,
        meter: &Meter<'_>,
    ) -> Result<Self, Error> {
        let mut wave = Self {
            visited: Visited::new(),
            order: Vec::new(),
            layer_starts: vec![0],
            owned_bytes: 0,
            batch: Batch::new(),
            batch_size: 1,
            bytes_per_parent: 1,
            batch_bytes: 0,
        };
        for start in starts {
            let owned_bytes = space.owned_bytes(&start);
            let hash = wave.visited.hasher.hash_one(&start);
            if let (id, true) = wave.visited.insert(hash, start, Id::NONE) {
                wave.order.push(id);
                wave.owned_bytes += owned_bytes;
            }
            if wave.order.len() > MOST_STATES_ALONE && !wave.visited.is_sharded() {
                wave.visited.shard(&mut wave.order);
            }
            meter.check(wave.statistics().plus(beside))?;
        }
        Ok(wave)
    }

    /// Adds the next layer, which is empty once everything has been seen. Stops early, and for
    /// good, at the first new state that is `wanted`.
    pub(crate) fn advance(
        &mut self,
        space: &impl Space<State = S>,
        wanted: impl Fn(&S) -> bool + Sync,
        beside: Statistics,
        meter: &Meter<'_>,
    ) -> Result<Option<Id>, Error> {
        let mut parents = self.layer_range(self.depth());
        self.layer_starts.push(self.order.len());
        while !parents.is_empty() {
            let batch = parents.start..parents.end.min(parents.start + self.batch_size);
            parents.start = batch.end;
            let known = self.order.len();
            self.expand(space, batch, beside, meter)?;
            if let Some(place) = self.first_wanted(known, &wanted) {
                // The states after it were met only because of where the batch ended.
                self.order.truncate(place + 1);
                return Ok(Some(self.order[place]));
            }
        }
        Ok(None)
    }

    fn expand(
        &mut self,
        space: &impl Space<State = S>,
        parents: Range<usize>,
        beside: Statistics,
        meter: &Meter<'_>,
    ) -> Result<(), Error> {
        let allowance = meter.allowance(self.statistics().plus(beside));
        let ids = &self.order[parents.clone()];
        self.batch.generate(space, &self.visited, ids, self.bytes_per_parent, &allowance);
        let bytes = allowance.settle()?;
        self.batch_bytes = self.batch_bytes.max(bytes);
        self.bytes_per_parent = bytes / parents.len() + 1;
        let wanted = if self.visited.is_sharded() { BATCH_BYTES } else { BATCH_BYTES_ALONE };
        let fitting = wanted.min(meter.memory() / 16) / self.bytes_per_parent;
        self.batch_size = fitting.clamp(1, self.batch_size.max(4 * parents.len()));

        let known = self.order.len();
        self.batch.store(&mut self.visited, &mut self.order);
        if std::mem::needs_drop::<S>() {
            let new = self.order[known..].iter();
            self.owned_bytes += new.map(|&id| space.owned_bytes(self.state(id))).sum::<usize>();
        }
        Ok(())
    }

    fn first_wanted(&self, from: usize, wanted: &(impl Fn(&S) -> bool + Sync)) -> Option<usize> {
        let first_in = |ids: &[Id]| ids.iter().position(|&id| wanted(self.state(id)));
        let ids = &self.order[from..];
        let place = if ids.len() <= STATES_PER_TASK {
            first_in(ids)
        } else {
            let tasks = ids.par_chunks(STATES_PER_TASK).enumerate();
            tasks.find_map_first(|(task, ids)| Some(task * STATES_PER_TASK + first_in(ids)?))
        };
        Some(from + place?)
    }

    /// The distance of the last layer.
    pub(crate) fn depth(&self) -> usize {
        self.layer_starts.len() - 1
    }

    pub(crate) fn layer(&self, depth: usize) -> &[Id] {
        &self.order[self.layer_range(depth)]
    }

    pub(crate) fn frontier(&self) -> &[Id] {
        self.layer(self.depth())
    }

    fn layer_range(&self, depth: usize) -> Range<usize> {
        let end = self.layer_starts.get(depth + 1).copied();
        self.layer_starts[depth]..end.unwrap_or(self.order.len())
    }

    pub(crate) fn state(&self, id: Id) -> &S {
        self.visited.state(id)
    }

    pub(crate) fn find(&self, state: &S) -> Option<Id> {
        self.visited.find(state)
    }

    /// The states from `id` back to layer 0.
    pub(crate) fn trace(&self, id: Id) -> Vec<S> {
        self.visited.trace(id)
    }

    pub(crate) fn statistics(&self) -> Statistics {
        let per_state = Visited::<S>::BYTES_PER_STATE + size_of::<Id>();
        // A layer also takes a place in the result: a state of the path, or a size.
        let per_layer = 2 * size_of::<usize>() + size_of::<S>();
        let bytes = self.order.len() * per_state + self.layer_starts.len() * per_layer;
        Statistics {
            states: self.order.len() as u64,
            depth: self.depth().saturating_sub(usize::from(self.frontier().is_empty())) as u64,
            bytes: (bytes + self.owned_bytes + self.batch_bytes) as u64,
        }
    }
}
