//! Where each position lies in a bitmap.
//!
//! The first seats are *outer* and the rest *inner*. Positions that agree on the outer seats form a
//! block, which starts on a word and lists the sharings of its inner coins in dictionary order.
//! Blocks with equally many inner coins look alike, so they share one set of masks.

use std::ops::Range;

use super::bits;
use super::ranking::Ranking;
use crate::coins::sharings::{Sharings, ways};

/// The work of passing over one block in every layer, against that of one bit of a mask.
const BLOCK_WEIGHT: u128 = 50;

/// A task is a run of blocks with at least this many words.
const WORDS_PER_TASK: usize = 1024;

const NO_BLOCK: u32 = u32::MAX;

/// The sizes of a layout, known before it is built.
#[derive(Clone, Copy)]
pub(super) struct Outline {
    outer: usize,
    inner: usize,
    coins: usize,
    pub(super) positions: u64,
    blocks: u64,
    mask_bits: u64,
}

impl Outline {
    /// Splits the seats so that there are neither many blocks nor long masks.
    pub(super) fn new(seats: usize, coins: u64) -> Option<Self> {
        let positions = ways(seats, coins).filter(|&positions| positions < 1 << 48)?;
        let split = |outer: usize| {
            let inner = seats - outer;
            let blocks = ways(outer + 1, coins).filter(|&blocks| blocks < NO_BLOCK.into())?;
            let mask_bits = (ways(inner + 1, coins)? + 64 * coins) * inner as u64;
            Some(Self { outer, inner, coins: coins.try_into().ok()?, positions, blocks, mask_bits })
        };
        (1..seats).filter_map(split).min_by_key(|outline| {
            u128::from(outline.blocks) * seats as u128 * BLOCK_WEIGHT
                + u128::from(outline.mask_bits)
        })
    }

    /// The size of one bitmap over every position, with a flag for each block.
    pub(super) fn bitmap_bytes(&self) -> u64 {
        self.positions / 8 + 9 * self.blocks
    }

    /// The size of the layout itself, and of the masks of a goal.
    pub(super) fn table_bytes(&self) -> u64 {
        let per_coin = 32 * (self.outer + self.inner) as u64;
        self.blocks * (32 + 8 * self.outer as u64)
            + self.mask_bits / 4
            + self.coins as u64 * per_coin
    }

    /// The most that one thread needs to work on a block.
    pub(super) fn scratch_bytes(&self) -> u64 {
        (ways(self.inner, self.coins as u64).unwrap_or(0) / 8 + 24) * (self.inner as u64 + 1)
    }
}

/// A position: its block, and its rank there.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Place {
    pub(super) block: usize,
    pub(super) rank: usize,
}

pub(super) struct Layout {
    pub(super) outer: usize,
    pub(super) inner: usize,
    pub(super) coins: usize,
    pub(super) ranking: Ranking,
    /// The first word of each block, and one past the last.
    starts: Vec<usize>,
    inner_coins: Vec<u32>,
    /// By block and outer seat: the block with a coin more on that seat, and one with a coin less.
    fuller: Vec<u32>,
    emptier: Vec<u32>,
    /// By inner coins, then inner seat: the positions of a block where that seat is not empty.
    occupied: Vec<Vec<u64>>,
    pub(super) tasks: Vec<Range<usize>>,
}

impl Layout {
    pub(super) fn new(outline: Outline) -> Self {
        let Outline { outer, inner, coins, .. } = outline;
        let blocks = outline.blocks as usize;
        let mut layout = Self {
            outer,
            inner,
            coins,
            ranking: Ranking::new(outer + inner, coins),
            starts: vec![0],
            inner_coins: Vec::with_capacity(blocks),
            fuller: vec![NO_BLOCK; blocks * outer],
            emptier: vec![NO_BLOCK; blocks * outer],
            occupied: Vec::new(),
            tasks: Vec::new(),
        };
        layout.lay_blocks();
        layout.occupied = (0..=coins).map(|coins| layout.occupied_masks(coins)).collect();
        let mut first = 0;
        for end in 1..=blocks {
            if end == blocks || layout.starts[end] - layout.starts[first] >= WORDS_PER_TASK {
                layout.tasks.push(first..end);
                first = end;
            }
        }
        layout
    }

    /// Adding a coin keeps dictionary order, so the nth block with an inner coin to spare pairs
    /// with the nth in which a given outer seat is occupied.
    fn lay_blocks(&mut self) {
        let total = self.coins as u64;
        let mut sharings = Sharings::new(vec![(0, total); self.outer + 1], total);
        let mut with_spare = Vec::new();
        let mut paired = vec![0; self.outer];
        while let Some(holdings) = sharings.advance() {
            let block = self.blocks();
            let coins = holdings[self.outer] as usize;
            self.inner_coins.push(coins as u32);
            self.starts.push(self.starts[block] + self.words_for(coins));
            if coins > 0 {
                with_spare.push(block);
            }
            for seat in (0..self.outer).filter(|&seat| holdings[seat] > 0) {
                let emptier = with_spare[paired[seat]];
                paired[seat] += 1;
                self.emptier[block * self.outer + seat] = emptier as u32;
                self.fuller[emptier * self.outer + seat] = block as u32;
            }
        }
    }

    fn occupied_masks(&self, coins: usize) -> Vec<u64> {
        let words = self.words_for(coins);
        let mut masks = vec![0; words * self.inner];
        self.mark_occupied(&mut masks, words, self.inner, coins, 0);
        masks
    }

    /// Marks the sharings of `coins` among the last `seats` seats, which begin at rank `first`.
    fn mark_occupied(
        &self,
        masks: &mut [u64],
        words: usize,
        seats: usize,
        coins: usize,
        mut first: usize,
    ) {
        if coins == 0 {
            return;
        }
        let (mask, later_masks) = masks.split_at_mut(words);
        let empty = self.ranking.ways(seats - 1, coins);
        (first + empty..first + self.ranking.ways(seats, coins)).for_each(|at| bits::set(mask, at));
        if seats > 1 {
            for rest in (1..=coins).rev() {
                self.mark_occupied(later_masks, words, seats - 1, rest, first);
                first += self.ranking.ways(seats - 1, rest);
            }
        }
    }

    pub(super) fn blocks(&self) -> usize {
        self.inner_coins.len()
    }

    /// The words of a run of blocks.
    pub(super) fn span(&self, blocks: &Range<usize>) -> Range<usize> {
        self.starts[blocks.start]..self.starts[blocks.end]
    }

    pub(super) fn words(&self, block: usize) -> Range<usize> {
        self.starts[block]..self.starts[block + 1]
    }

    /// The length of a block with this many inner coins.
    pub(super) fn words_for(&self, coins: usize) -> usize {
        self.ranking.ways(self.inner, coins).div_ceil(64)
    }

    pub(super) fn inner_coins(&self, block: usize) -> usize {
        self.inner_coins[block] as usize
    }

    pub(super) fn fuller(&self, block: usize, seat: usize) -> Option<usize> {
        let block = self.fuller[block * self.outer + seat];
        (block != NO_BLOCK).then_some(block as usize)
    }

    pub(super) fn emptier(&self, block: usize, seat: usize) -> Option<usize> {
        let block = self.emptier[block * self.outer + seat];
        (block != NO_BLOCK).then_some(block as usize)
    }

    /// The positions of a block with `coins` inner coins in which the inner `seat` has some.
    pub(super) fn occupied(&self, coins: usize, seat: usize) -> &[u64] {
        let words = self.words_for(coins);
        &self.occupied[coins][(seat - self.outer) * words..][..words]
    }

    pub(super) fn place(&self, holdings: &[u64]) -> Place {
        let (outer, inner) = holdings.split_at(self.outer);
        let block = self.ranking.rank(outer, self.coins);
        Place { block, rank: self.ranking.rank(&inner[..self.inner - 1], self.inner_coins(block)) }
    }

    pub(super) fn holdings(&self, place: Place) -> Vec<u64> {
        let mut holdings = vec![0; self.outer + self.inner - 1];
        let (outer, inner) = holdings.split_at_mut(self.outer);
        let coins = self.ranking.unrank(place.block, self.coins, outer);
        let last = self.ranking.unrank(place.rank, coins, inner);
        holdings.push(last as u64);
        holdings
    }

    /// Cuts a bitmap into the words of each task.
    pub(super) fn share_out<'a>(&self, mut bitmap: &'a mut [u64]) -> Vec<&'a mut [u64]> {
        let cut = |task| bitmap.split_off_mut(..self.span(task).len());
        self.tasks.iter().filter_map(cut).collect()
    }
}
