//! Prices, kept so that a whole subtree's can shift in about √n steps.
//!
//! The tree is stored as its Euler tour: a circle of tokens, one for each node and two for each
//! edge. A subtree is the stretch between its edge's tokens, and choosing another root for it only
//! rotates that stretch. The circle is cut into chunks, and a price is a node's own base plus its
//! chunk's offset, so moving a subtree splits a few chunks and touches one offset for each of the
//! rest. Bases and offsets may wrap; their sums are right.

use std::hint::select_unpredictable;

use super::thread::Thread;
use super::word::Word;

/// The successor of a chunk that is not in use.
const SPARE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Slot<W> {
    base: W,
    chunk: u32,
}

pub(crate) struct Tour<W> {
    /// By token. A node's token is its number.
    slots: Vec<Slot<W>>,
    /// By chunk, like the next three.
    offsets: Vec<W>,
    next: Vec<u32>,
    previous: Vec<u32>,
    tokens: Vec<Vec<u32>>,
    spare: Vec<u32>,
    /// Neighbouring chunks merge when they have no more than this many tokens between them.
    chunk_size: usize,
    /// Scratch space.
    moving: Vec<u32>,
    /// Stands in for the chunks at first.
    thread: Option<Thread>,
    /// What the moves have cost, in the units of a [`Meter`](super::Meter).
    pub(super) work: u64,
}

impl<W: Word> Tour<W> {
    /// The tour that visits the tokens in `order`; `prices` are those of the first tokens.
    pub(crate) fn new(order: &[u32], prices: &[W]) -> Self {
        let chunk_size = (order.len().isqrt() / 3).max(8);
        let tokens: Vec<Vec<u32>> = order.chunks(chunk_size * 3 / 4).map(<[u32]>::to_vec).collect();
        let count = tokens.len() as u32;
        let mut slots = vec![Slot { base: W::ZERO, chunk: 0 }; order.len()];
        slots.iter_mut().zip(prices).for_each(|(slot, &price)| slot.base = price);
        for (chunk, tokens) in (0..).zip(&tokens) {
            tokens.iter().for_each(|&token| slots[token as usize].chunk = chunk);
        }
        Self {
            slots,
            offsets: vec![W::ZERO; tokens.len()],
            next: (1..count).chain([0]).collect(),
            previous: [count - 1].into_iter().chain(0..count - 1).collect(),
            tokens,
            spare: Vec::new(),
            chunk_size,
            moving: Vec::new(),
            thread: None,
            work: 0,
        }
    }

    /// As [`new`](Self::new), but without chunks until large subtrees move.
    pub(super) fn threaded(order: &[u32], prices: &[W]) -> Self {
        let slots = prices.iter().map(|&base| Slot { base, chunk: 0 }).collect();
        Self { slots, thread: Some(Thread::new(order)), ..Self::new(&[0], &[]) }
    }

    #[inline]
    pub(crate) fn price(&self, node: u32) -> W {
        let slot = self.slots[node as usize];
        slot.base.wrapping_add(self.offsets[slot.chunk as usize])
    }

    /// Takes the subtree between the tokens `entry` and `exit`, makes `top` its root, hangs it below
    /// `parent` between the same two tokens, and adds `shift` to its prices.
    pub(crate) fn regraft(&mut self, [entry, exit]: [u32; 2], top: u32, parent: u32, shift: W) {
        if let Some(thread) = &mut self.thread {
            // Without a branch, the tokens of edges add 0 to the last price.
            let last = self.slots.len() - 1;
            self.work += thread.regraft([entry, exit], top, parent, |token| {
                let base = &mut self.slots[last.min(token as usize)].base;
                *base =
                    base.wrapping_add(select_unpredictable(token as usize <= last, shift, W::ZERO));
            });
            if thread.is_slow() {
                self.change_to_chunks();
            }
            return;
        }
        self.work += 50 + self.chunk_size as u64;
        if self.chunk_of(entry) == self.chunk_of(exit) {
            let ((chunk, start), (_, end)) = (self.find(entry), self.find(exit));
            if start < end {
                return self.regraft_within(chunk, [start, end], top, parent, shift);
            }
        }
        self.work += 150 + 2 * self.chunk_size as u64;
        for (token, after) in [(entry, 1), (top, 0), (exit, 0), (parent, 1)] {
            let (chunk, index) = self.find(token);
            self.split(chunk, index + after);
        }
        let [before, head, after, host] = [entry, top, exit, parent].map(|t| self.chunk_of(t));
        let (first, last) = (self.next[before] as usize, self.previous[after] as usize);
        let mut chunk = first;
        while chunk != after {
            self.offsets[chunk] = self.offsets[chunk].wrapping_add(shift);
            chunk = self.next[chunk] as usize;
            self.work += 1;
        }

        self.link(before, after);
        self.link(last, first);
        let (tail, rest) = (self.previous[head] as usize, self.next[host] as usize);
        self.link(host, head);
        self.link(tail, rest);
        self.tokens[before].pop();
        self.tokens[after].remove(0);
        for (token, chunk) in [(entry, host), (exit, tail)] {
            self.tokens[chunk].push(token);
            self.slots[token as usize].chunk = chunk as u32;
        }
        for chunk in [before, after, last, first, host, head, tail, rest] {
            self.resize(chunk);
        }
    }

    /// The list is freed before the chunks are made, or this would be the peak of memory.
    #[cold]
    fn change_to_chunks(&mut self) {
        let Some(order) = self.thread.take().map(|thread| thread.order()) else { return };
        let prices: Vec<W> = std::mem::take(&mut self.slots).iter().map(|slot| slot.base).collect();
        *self = Self { work: self.work, ..Self::new(&order, &prices) };
    }

    /// [`regraft`](Self::regraft) for a subtree that lies within one chunk, as most do.
    fn regraft_within(&mut self, chunk: usize, ends: [usize; 2], top: u32, parent: u32, shift: W) {
        let mut moving = std::mem::take(&mut self.moving);
        moving.extend_from_slice(self.tokens[chunk].drain(ends[0]..=ends[1]).as_slice());
        let inner = &mut moving[1..ends[1] - ends[0]];
        inner.rotate_left(position(inner, top));
        let (host, index) = self.find(parent);
        let shift = shift.wrapping_add(self.offsets[chunk]).wrapping_sub(self.offsets[host]);
        rehome(&mut self.slots, &moving, host, shift);
        insert(&mut self.tokens[host], index + 1, &mut moving);
        self.moving = moving;
        self.resize(chunk);
        self.resize(host);
    }

    fn chunk_of(&self, token: u32) -> usize {
        self.slots[token as usize].chunk as usize
    }

    /// The token's chunk, and its index there.
    fn find(&self, token: u32) -> (usize, usize) {
        let chunk = self.chunk_of(token);
        (chunk, position(&self.tokens[chunk], token))
    }

    fn link(&mut self, left: usize, right: usize) {
        self.next[left] = right as u32;
        self.previous[right] = left as u32;
    }

    /// Makes a chunk begin at `index`. The shorter part moves to a new chunk.
    fn split(&mut self, chunk: usize, index: usize) {
        let length = self.tokens[chunk].len();
        if index == 0 || index == length {
            return;
        }
        let new = self.spare_chunk();
        let (part, left) = match 2 * index < length {
            true => (0..index, self.previous[chunk] as usize),
            false => (index..length, chunk),
        };
        self.link(new, self.next[left] as usize);
        self.link(left, new);
        self.offsets[new] = self.offsets[chunk];
        let mut tokens = std::mem::take(&mut self.tokens[new]);
        tokens.extend_from_slice(self.tokens[chunk].drain(part).as_slice());
        tokens.iter().for_each(|&token| self.slots[token as usize].chunk = new as u32);
        self.tokens[new] = tokens;
    }

    fn spare_chunk(&mut self) -> usize {
        self.spare.pop().map(|chunk| chunk as usize).unwrap_or_else(|| {
            self.offsets.push(W::ZERO);
            self.next.push(SPARE);
            self.previous.push(SPARE);
            self.tokens.push(Vec::new());
            self.tokens.len() - 1
        })
    }

    /// Splits a chunk that has grown long, or merges one that has grown short.
    fn resize(&mut self, chunk: usize) {
        let length = self.tokens[chunk].len();
        if length > self.chunk_size * 3 / 2 {
            self.split(chunk, length / 2);
        } else if self.next[chunk] != SPARE {
            let chunk = self.merge(chunk, self.next[chunk] as usize).unwrap_or(chunk);
            self.merge(self.previous[chunk] as usize, chunk);
        }
    }

    /// Merges two neighbours if they fit in one chunk, and returns it.
    fn merge(&mut self, left: usize, right: usize) -> Option<usize> {
        let (a, b) = (self.tokens[left].len(), self.tokens[right].len());
        if left == right || (a + b > self.chunk_size && a.min(b) > 0) {
            return None;
        }
        let (gone, kept, index) = if a < b { (left, right, 0) } else { (right, left, a) };
        let mut tokens = std::mem::take(&mut self.tokens[gone]);
        rehome(&mut self.slots, &tokens, kept, self.offsets[gone].wrapping_sub(self.offsets[kept]));
        insert(&mut self.tokens[kept], index, &mut tokens);
        self.tokens[gone] = tokens;
        self.link(self.previous[gone] as usize, self.next[gone] as usize);
        self.next[gone] = SPARE;
        self.spare.push(gone as u32);
        Some(kept)
    }
}

fn rehome<W: Word>(slots: &mut [Slot<W>], tokens: &[u32], chunk: usize, shift: W) {
    for &token in tokens {
        let slot = &mut slots[token as usize];
        *slot = Slot { base: slot.base.wrapping_add(shift), chunk: chunk as u32 };
    }
}

/// Moves all of `guests` into `tokens` at `index`, by block copies, which `Vec::splice` is not.
fn insert(tokens: &mut Vec<u32>, index: usize, guests: &mut Vec<u32>) {
    guests.extend_from_slice(&tokens[index..]);
    tokens.truncate(index);
    tokens.append(guests);
}

/// The index of the first such token, or else the length. Whole groups are tested first, which vectorises.
pub(crate) fn position(tokens: &[u32], token: u32) -> usize {
    let (groups, _) = tokens.as_chunks::<16>();
    let lacks = |group: &&[u32; 16]| group.iter().fold(true, |all, &other| all & (other != token));
    let start = 16 * groups.iter().take_while(lacks).count();
    start + tokens[start..].iter().take_while(|&&other| other != token).count()
}
