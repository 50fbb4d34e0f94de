//! Expands part of a layer in parallel, with the result of doing it one state at a time.
//!
//! 1. Each chunk of the parents numbers its successors and sorts them into a bucket per shard.
//! 2. Each shard takes in its buckets in chunk order, so the earliest copy of a state wins.
//! 3. Each chunk puts its winners back in the order of their numbers.
//!
//! No step shares anything that it writes, and the final order depends on neither the hash nor
//! the threads.

use rayon::prelude::*;

use crate::Space;
use crate::meter::Allowance;
use crate::visited::{Id, MOST_STATES_ALONE, SHARDS, Visited, shard_of};

/// About how much one chunk collects. A batch of fewer than `FEWEST_CHUNKS` stays on one thread.
const CHUNK_BYTES: usize = 1 << 20;
const FEWEST_CHUNKS: usize = 4;

struct Candidate<S> {
    state: S,
    hash: u64,
    parent: Id,
    number: u32,
}

struct Bucket<S> {
    candidates: Vec<Candidate<S>>,
    winners: Vec<(u32, Id)>,
}

#[repr(align(128))]
struct Chunk<S> {
    buckets: Vec<Bucket<S>>,
    candidates: usize,
    winners: Vec<Id>,
}

/// Buffers that are kept from one batch to the next.
pub(crate) struct Batch<S> {
    chunks: Vec<Chunk<S>>,
    chunks_in_use: usize,
    /// The successors of a batch that is too small to share out.
    few: Vec<(u64, S, Id)>,
}

impl<S: Clone + Eq + std::hash::Hash + Send + Sync> Batch<S> {
    /// A successor's place in buffers that may be half empty, and in the table if it is new.
    const BYTES_PER_CANDIDATE: usize =
        2 * (size_of::<Candidate<S>>() + 12) + Visited::<S>::BYTES_PER_STATE;

    pub(crate) fn new() -> Self {
        Self { chunks: Vec::new(), chunks_in_use: 0, few: Vec::new() }
    }

    /// Collects the successors of `parents`, or only some if `allowance` runs out.
    /// `bytes_per_parent` is a forecast, which decides how the work is divided.
    pub(crate) fn generate(
        &mut self,
        space: &impl Space<State = S>,
        visited: &Visited<S>,
        parents: &[Id],
        bytes_per_parent: usize,
        allowance: &Allowance<'_>,
    ) {
        let chunk_size = CHUNK_BYTES.div_ceil(bytes_per_parent);
        if !visited.is_sharded() || parents.len() < FEWEST_CHUNKS * chunk_size {
            self.chunks_in_use = 0;
            let keep =
                |state, parent| self.few.push((visited.hasher.hash_one(&state), state, parent));
            return Self::each_successor(space, visited, parents, allowance, keep);
        }
        self.chunks_in_use = parents.len().div_ceil(chunk_size);
        self.chunks.resize_with(self.chunks_in_use.max(self.chunks.len()), Chunk::new);
        self.chunks.par_iter_mut().zip(parents.par_chunks(chunk_size)).with_max_len(1).for_each(
            |(chunk, parents)| {
                let mut number = 0;
                Self::each_successor(space, visited, parents, allowance, |state, parent| {
                    let hash = visited.hasher.hash_one(&state);
                    let candidate = Candidate { state, hash, parent, number };
                    chunk.buckets[shard_of(hash)].candidates.push(candidate);
                    number += 1;
                });
                chunk.candidates = number as usize;
            },
        );
    }

    #[inline]
    fn each_successor(
        space: &impl Space<State = S>,
        visited: &Visited<S>,
        parents: &[Id],
        allowance: &Allowance<'_>,
        mut keep: impl FnMut(S, Id),
    ) {
        let mut share = allowance.share();
        for &parent in parents {
            space.successors(visited.state(parent), |state| {
                if share.charge(Self::BYTES_PER_CANDIDATE + space.owned_bytes(&state)) {
                    keep(state, parent);
                }
            });
            if share.must_stop() {
                break;
            }
        }
    }

    /// Stores the collected states that are new, and appends them to `order`.
    pub(crate) fn store(&mut self, visited: &mut Visited<S>, order: &mut Vec<Id>) {
        if self.chunks_in_use == 0 {
            if !visited.is_sharded() && order.len() + self.few.len() > MOST_STATES_ALONE {
                visited.shard(order);
                self.few.iter_mut().for_each(|(_, _, parent)| *parent = parent.renamed(order));
            }
            if let [only] = &visited.shards[..] {
                only.warm(self.few.iter().map(|&(hash, ..)| hash));
            }
            for (hash, state, parent) in self.few.drain(..) {
                if let (id, true) = visited.insert(hash, state, parent) {
                    order.push(id);
                }
            }
            return;
        }
        let chunks = &mut self.chunks[..self.chunks_in_use];
        let mut by_shard: Vec<Vec<&mut Bucket<S>>> =
            (0..SHARDS).map(|_| Vec::with_capacity(chunks.len())).collect();
        for chunk in chunks.iter_mut() {
            by_shard.iter_mut().zip(&mut chunk.buckets).for_each(|(all, bucket)| all.push(bucket));
        }
        let hasher = &visited.hasher;
        visited.shards.par_iter_mut().zip(by_shard).enumerate().with_max_len(1).for_each(
            |(index, (shard, buckets))| {
                for bucket in buckets {
                    shard.warm(bucket.candidates.iter().map(|candidate| candidate.hash));
                    for Candidate { state, hash, parent, number } in bucket.candidates.drain(..) {
                        if let (place, true) = shard.insert(hash, state, parent, hasher) {
                            bucket.winners.push((number, Id::new(index, place)));
                        }
                    }
                }
            },
        );
        chunks.par_iter_mut().for_each(Chunk::gather_winners);
        chunks.iter().for_each(|chunk| order.extend_from_slice(&chunk.winners));
    }
}

impl<S> Chunk<S> {
    fn new() -> Self {
        let empty = |_| Bucket { candidates: Vec::new(), winners: Vec::new() };
        Self { buckets: (0..SHARDS).map(empty).collect(), candidates: 0, winners: Vec::new() }
    }

    fn gather_winners(&mut self) {
        self.winners.clear();
        self.winners.resize(self.candidates, Id::NONE);
        for (number, id) in self.buckets.iter_mut().flat_map(|bucket| bucket.winners.drain(..)) {
            self.winners[number as usize] = id;
        }
        // Which candidates won is unpredictable, so this closes the gaps without a branch.
        let mut kept = 0;
        for number in 0..self.candidates {
            let id = self.winners[number];
            self.winners[kept] = id;
            kept += usize::from(id != Id::NONE);
        }
        self.winners.truncate(kept);
    }
}
