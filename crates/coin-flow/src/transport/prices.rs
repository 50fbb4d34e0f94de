//! Two ways to keep the prices of a tree whose subtrees move and shift.

use std::ops::Range;

use super::shortlist::WIDTH;
use crate::simplex::{Tour, Word, position};

/// The prices of a tree whose root is its last node.
pub(super) trait Prices<W: Word> {
    /// From the nodes in preorder, and the parent and the price of each.
    fn new(preorder: Vec<u32>, parents: &[u32], prices: Vec<W>) -> Self;

    fn get(&self, node: u32) -> W;

    /// The prices of `nodes`, and then any numbers up to a multiple of [`WIDTH`].
    fn padded(&mut self, nodes: Range<usize>) -> &[W];

    /// Takes the subtree of the last node of `stem`, makes the first its root, hangs it below
    /// `parent`, and adds `shift` to its prices. The subtrees' `sizes` are still the old ones.
    fn regraft(&mut self, stem: &[u32], sizes: &[u32], parent: u32, shift: W);
}

/// For small trees: plain prices, and the nodes in preorder, which makes a subtree one slice.
pub(super) struct Preorder<W> {
    prices: Vec<W>,
    nodes: Vec<u32>,
    moving: Vec<u32>,
}

impl<W: Word> Prices<W> for Preorder<W> {
    fn new(nodes: Vec<u32>, _: &[u32], mut prices: Vec<W>) -> Self {
        prices.extend([W::ZERO; WIDTH]);
        Self { prices, moving: Vec::with_capacity(nodes.len()), nodes }
    }

    #[inline(always)]
    fn get(&self, node: u32) -> W {
        self.prices[node as usize]
    }

    #[inline(always)]
    fn padded(&mut self, nodes: Range<usize>) -> &[W] {
        &self.prices[nodes.start..][..nodes.len().next_multiple_of(WIDTH)]
    }

    fn regraft(&mut self, stem: &[u32], sizes: &[u32], parent: u32, shift: W) {
        let Self { prices, nodes, moving } = self;
        let mut start = position(nodes, stem[0]);
        let mut end = start + sizes[stem[0] as usize] as usize;
        moving.clear();
        moving.extend_from_slice(&nodes[start..end]);
        for &node in &stem[1..] {
            let head = nodes[..start].iter().rposition(|&other| other == node).unwrap_or(0);
            let tail = head + sizes[node as usize] as usize;
            moving.extend_from_slice(&nodes[head..start]);
            moving.extend_from_slice(&nodes[end..tail]);
            (start, end) = (head, tail);
        }
        let mut place = position(nodes, parent) + 1;
        if place <= start {
            nodes.copy_within(place..start, place + moving.len());
        } else {
            nodes.copy_within(end..place, start);
            place -= moving.len();
        }
        for (slot, &node) in nodes[place..].iter_mut().zip(moving.iter()) {
            *slot = node;
            prices[node as usize] += shift;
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
    fn new(preorder: Vec<u32>, parents: &[u32], prices: Vec<W>) -> Self {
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

    fn regraft(&mut self, stem: &[u32], _: &[u32], parent: u32, shift: W) {
        let entry = self.entries[stem[stem.len() - 1] as usize];
        let mut handed = entry;
        for &node in stem {
            handed = std::mem::replace(&mut self.entries[node as usize], handed) ^ 1;
        }
        let tokens = [entry, entry ^ 1].map(|token| self.entries.len() as u32 + token);
        self.tour.regraft(tokens, stem[0], parent, shift);
    }
}
