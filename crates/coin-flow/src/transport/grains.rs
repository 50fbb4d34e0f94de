//! Counting coins in grains, which rules out ties, and choosing the width of the arithmetic.
//!
//! A coin has more than twice as many grains as there are nodes. Each row has one grain more than
//! its coins, and each column one fewer. No set of nodes then balances, so every pivot moves
//! something and the simplex cannot cycle. Rounding takes the grains away again.
//!
//! Costs are divided by their greatest common divisor. 64 bits serve if the dearest cost times the
//! number of columns is below about 2^58, and the grains below 2^60; else 128. A table of under 256
//! nodes works in 32 bits if those two are below about 2^26 and 2^28.

use super::curve::Curve;
use crate::simplex::Word;

/// A corner that is never reached.
pub(super) const NEVER: u64 = u64::MAX;

/// What a node may move, in coins.
#[derive(Clone, Copy)]
pub(super) struct Terms {
    /// It must move the first, pays for each coin short of the second and past the third, and may
    /// not pass the fourth.
    pub(super) corners: [u64; 4],
    /// The cost of one more coin between each two corners.
    pub(super) slopes: [i128; 3],
}

#[derive(Clone, Copy)]
pub(super) struct Grains {
    /// The base-2 logarithm of the grains in a coin.
    pub(super) bits: u32,
    /// No path of pairs, with a node's slope at its end, changes a price by more.
    pub(super) reach: i128,
    /// No basic solution moves more coins.
    pub(super) coins: i128,
}

impl Grains {
    pub(super) fn bits_for(nodes: usize) -> u32 {
        (nodes + 1).ilog2() + 2
    }

    /// Whether every flow and price fits in `W`.
    pub(super) fn fit<W: Word>(self) -> bool {
        let endless: i128 = W::ENDLESS.into();
        self.reach < endless / 10 && self.coins < (endless / 4) >> self.bits
    }

    #[inline]
    pub(super) fn of_corner(self, coins: u64, is_row: bool) -> i128 {
        (i128::from(coins) << self.bits) + if is_row { 1 } else { -1 }
    }

    #[inline]
    pub(super) fn in_coins(self, grains: i128) -> u64 {
        (((grains >> (self.bits - 1)) + 1) / 2) as u64
    }

    /// The curves of so many `rows`, and then of the columns.
    pub(super) fn curves<W: Word>(
        self,
        rows: usize,
        terms: impl Iterator<Item = Terms>,
    ) -> Vec<Curve<W>> {
        let forbidden = W::narrow(3 * self.reach);
        let curve = |(node, terms): (usize, Terms)| {
            let corners = terms.corners.map(|corner| match corner {
                0 => W::ZERO,
                NEVER => W::ENDLESS,
                _ => W::narrow(self.of_corner(corner, node < rows)),
            });
            let [first, second, third] = terms.slopes.map(W::narrow);
            Curve { corners, slopes: [-forbidden, first, second, third, forbidden] }
        };
        terms.enumerate().map(curve).collect()
    }
}
