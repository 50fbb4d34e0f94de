//! Two ways to keep the prices of a tree whose subtrees move and shift.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use crate::simplex::{Paths, Tour, Word};

/// How many prices a scan reads at once, and how many partners a node keeps.
pub(super) const WIDTH: usize = 8;

/// A subtree that is to hang elsewhere. Every list of nodes runs upwards, and ends just below the
/// top of the pivot's cycle.
pub(super) struct Graft<'a> {
    /// From the subtree's new root to its old one.
    pub(super) stem: &'a [u32],
    /// The nodes that lose it.
    pub(super) old_ancestors: &'a [u32],
    /// The nodes that gain it.
    pub(super) new_ancestors: &'a [u32],
    pub(super) parent: u32,
}

/// The prices of a tree whose root is its last node.
pub(super) trait Prices<W: Word> {
    /// From the nodes in preorder, and the parent and the price of each.
    fn new(preorder: &[u32], parents: &[u32], prices: Vec<W>) -> Self;

    fn get(&self, node: u32) -> W;

    /// The prices of `nodes`, and then any numbers up to a multiple of [`WIDTH`].
    fn padded(&mut self, nodes: Range<usize>) -> &[W];

    /// Finds the cycle that an edge would close.
    fn trace(&self, paths: &mut Paths, from: u32, to: u32) {
        paths.trace(from, to);
    }

    /// Moves a subtree, and adds `shift` to its prices.
    fn regraft(&mut self, graft: &Graft<'_>, shift: W);
}

/// The nodes in a [`Block`].
pub(super) const BLOCK_NODES: usize = 256;

/// A bit for each node.
type Block = [u64; 4];

/// For small trees: plain prices, and each node's subtree as a set of bits. A pivot then has no
/// list to search or to move, and few branches to mispredict. `TINY` promises one block.
pub(super) struct Masks<W, const TINY: bool> {
    prices: Vec<W>,
    /// So many blocks for each node.
    subtrees: Vec<Block>,
    blocks: usize,
    level: Level,
}

impl<W, const TINY: bool> Masks<W, TINY> {
    #[inline(always)]
    fn blocks(&self) -> usize {
        if TINY { 1 } else { self.blocks }
    }
}

/// Adds `shift` to the prices that have a bit, with no branch on any.
#[inline(always)]
fn shift_all<W: Word>(prices: &mut [W], moved: Block, shift: W) {
    for (index, prices) in prices.as_chunks_mut::<32>().0.iter_mut().take(8).enumerate() {
        let bits = (moved[index / 2] >> (index % 2 * 32)) as u32;
        for (bit, price) in prices.iter_mut().enumerate() {
            *price += if bits & 1 << bit != 0 { shift } else { W::ZERO };
        }
    }
}

fn toggled(a: Block, b: Block) -> Block {
    std::array::from_fn(|word| a[word] ^ b[word])
}

impl<W: Word, const TINY: bool> Prices<W> for Masks<W, TINY> {
    fn new(preorder: &[u32], parents: &[u32], mut prices: Vec<W>) -> Self {
        let blocks = preorder.len().div_ceil(BLOCK_NODES);
        let mut subtrees = vec![Block::default(); preorder.len() * blocks];
        for (node, parent) in
            preorder.iter().rev().map(|&n| (n as usize, parents[n as usize] as usize))
        {
            subtrees[node * blocks..].as_flattened_mut()[node / 64] |= 1 << (node % 64);
            for block in (0..blocks).filter(|_| parent != node) {
                let above = parent * blocks + block;
                subtrees[above] = toggled(subtrees[above], subtrees[node * blocks + block]);
            }
        }
        prices.resize(prices.len().next_multiple_of(32) + WIDTH, W::ZERO);
        Self { prices, subtrees, blocks, level: Level::new() }
    }

    #[inline(always)]
    fn get(&self, node: u32) -> W {
        self.prices[node as usize]
    }

    #[inline(always)]
    fn padded(&mut self, nodes: Range<usize>) -> &[W] {
        &self.prices[nodes.start..][..nodes.len().next_multiple_of(WIDTH)]
    }

    #[inline(always)]
    fn trace(&self, paths: &mut Paths, mut from: u32, mut to: u32) {
        let words = &self.subtrees.as_flattened()[to as usize / 64..];
        paths.falling.clear();
        while words[from as usize * 4 * self.blocks()] >> (to % 64) & 1 == 0 {
            paths.falling.push(from);
            from = paths.parents[from as usize];
        }
        paths.rising.clear();
        while to != from {
            paths.rising.push(to);
            to = paths.parents[to as usize];
        }
    }

    #[inline(always)]
    fn regraft(&mut self, graft: &Graft<'_>, shift: W) {
        let blocks = self.blocks();
        for block in 0..blocks {
            let at = |node: u32| node as usize * blocks + block;
            let moved = self.subtrees[at(graft.stem[graft.stem.len() - 1])];
            if moved == Block::default() {
                continue;
            }
            for ancestors in [graft.old_ancestors, graft.new_ancestors] {
                for &node in ancestors {
                    self.subtrees[at(node)] = toggled(self.subtrees[at(node)], moved);
                }
            }
            let mut below = Block::default();
            for &node in graft.stem {
                below = std::mem::replace(&mut self.subtrees[at(node)], toggled(moved, below));
            }
            if TINY {
                return dispatch!(self.level, _simd => shift_all(&mut self.prices, moved, shift));
            }
            for (first, mut bits) in (BLOCK_NODES * block..).step_by(64).zip(moved) {
                while bits != 0 {
                    self.prices[first + bits.trailing_zeros() as usize] += shift;
                    bits &= bits - 1;
                }
            }
        }
    }
}

/// For large trees: the Euler tour of the general simplex, which shifts whole chunks at once.
pub(super) struct Chunked<W> {
    tour: Tour<W>,
    /// For each node, the token that leads into its subtree. The one that leads out is its
    /// neighbour in a pair that starts after the nodes' own tokens.
    entries: Vec<u32>,
    copies: Vec<W>,
}

impl<W: Word> Prices<W> for Chunked<W> {
    fn new(preorder: &[u32], parents: &[u32], prices: Vec<W>) -> Self {
        let (root, count) = (preorder[0], preorder.len() as u32);
        let mut tokens = Vec::with_capacity(3 * preorder.len());
        tokens.push(root);
        for (place, &node) in preorder.iter().enumerate().skip(1) {
            tokens.extend([count + 2 * node, node]);
            let next_parent = preorder.get(place + 1).map_or(root, |&next| parents[next as usize]);
            let ancestors = std::iter::successors(Some(node), |&node| Some(parents[node as usize]));
            tokens.extend(
                ancestors.take_while(|&node| node != next_parent).map(|node| count + 2 * node + 1),
            );
        }
        let entries = (0..count).map(|node| 2 * node).collect();
        Self { tour: Tour::new(&tokens, &prices), entries, copies: Vec::new() }
    }

    #[inline(always)]
    fn get(&self, node: u32) -> W {
        self.tour.price(node)
    }

    fn padded(&mut self, nodes: Range<usize>) -> &[W] {
        self.copies.clear();
        self.copies.extend(nodes.map(|node| self.tour.price(node as u32)));
        self.copies.resize(self.copies.len().next_multiple_of(WIDTH), W::ZERO);
        &self.copies
    }

    fn regraft(&mut self, &Graft { stem, parent, .. }: &Graft<'_>, shift: W) {
        let entry = self.entries[stem[stem.len() - 1] as usize];
        let mut handed = entry;
        for &node in stem {
            handed = std::mem::replace(&mut self.entries[node as usize], handed) ^ 1;
        }
        let tokens = [entry, entry ^ 1].map(|token| self.entries.len() as u32 + token);
        self.tour.regraft(tokens, stem[0], parent, shift);
    }
}
