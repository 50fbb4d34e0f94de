//! A basic solution: a spanning tree over the rows, the columns and a root.
//!
//! Coins flow from the root to rows, over pairs to columns, and back to the root. A pair has no
//! limit, so one outside the tree is empty, and one inside costs its difference in price. The tree
//! therefore keeps no list of pairs, and any pair may be offered at any time.
//!
//! A pivot shifts the prices of a subtree. Large trees use the general simplex's chunked Euler tour.
//! Up to 2,048 nodes, each subtree is a set of bits, which is quicker and cheap to set up.

mod pivot;
mod start;

use super::curve::{Curve, Piece};
use super::optimum::Shipment;
use super::prices::Prices;
use crate::simplex::{Paths, Word};

/// How much more the edge above a node can carry each way before its cost changes.
#[derive(Clone, Copy)]
struct Room<W> {
    up: W,
    down: W,
}

impl<W: Word> Room<W> {
    /// The room between the root and a node whose volume lies in `piece`.
    fn to_root(is_row: bool, volume: W, piece: Piece<W>) -> Self {
        let room = Self { up: piece.high - volume, down: volume - piece.low };
        if is_row { room.turned() } else { room }
    }

    fn turned(self) -> Self {
        Self { up: self.down, down: self.up }
    }

    fn after(self, upward: W) -> Self {
        Self { up: self.up - upward, down: self.down + upward }
    }
}

/// The nodes are the rows, then the columns, then the root.
pub(super) struct Basis<'a, W, P> {
    rows: u32,
    curves: &'a [Curve<W>],
    /// A node's volume; for a child of the root, the top of the piece that its volume lies in.
    volumes: Vec<W>,
    /// The least and the greatest price at which each node is content with its volume.
    content: Vec<[W; 2]>,
    pub(super) prices: P,
    paths: Paths,
    rooms: Vec<Room<W>>,
}

impl<W: Word, P: Prices<W>> Basis<'_, W, P> {
    pub(super) fn rows(&self) -> usize {
        self.rows as usize
    }

    /// The root's number, which is how many other nodes there are.
    pub(super) fn root(&self) -> u32 {
        self.curves.len() as u32
    }

    /// The price of each row and column.
    pub(super) fn all_prices(&self) -> Vec<W> {
        (0..self.root()).map(|node| self.prices.get(node)).collect()
    }

    pub(super) fn shipments(&self) -> impl Iterator<Item = Shipment<W>> {
        let edges = (0..).zip(&self.paths.parents).zip(&self.rooms);
        edges.filter(|((_, parent), _)| **parent != self.root()).map(|((node, &parent), room)| {
            let amount = room.up.min(room.down);
            Shipment { row: parent.min(node), column: parent.max(node), amount }
        })
    }

    /// What one coin more or less at `node` would save; zero if it is content.
    #[inline]
    pub(super) fn discontent(&self, node: u32) -> W {
        let (price, [least, most]) = (self.prices.get(node), self.content[node as usize]);
        price.max(least) - price.min(most)
    }

    /// Pivots on a pair whose `gain`, the column's price less the row's and the cost, is positive.
    pub(super) fn enter_pair(&mut self, row: u32, column: u32, gain: W) {
        self.pivot(row, column, Room { up: W::ENDLESS, down: W::ZERO }, gain);
    }

    /// Pivots on the edge between the root and a discontented node.
    pub(super) fn enter_node(&mut self, node: u32) {
        let index = node as usize;
        let (gain, volume) = (self.discontent(node), self.volumes[index]);
        let from_root = self.prices.get(node) > self.content[index][1];
        let piece = match from_root == (node < self.rows) {
            true => self.curves[index].above(volume),
            false => self.curves[index].below(volume),
        };
        let room = Room::to_root(node < self.rows, volume, piece);
        let entered = match from_root {
            true => self.pivot(self.root(), node, room.turned(), gain),
            false => self.pivot(node, self.root(), room, gain),
        };
        if entered {
            (self.volumes[index], self.content[index]) = (piece.high, [W::MIN, W::MAX]);
        } else {
            self.rest(index, if piece.low == volume { piece.high } else { piece.low });
        }
    }

    /// Leaves a node at a corner of its curve.
    fn rest(&mut self, node: usize, volume: W) {
        self.volumes[node] = volume;
        self.content[node] = self.curves[node].prices_at(volume, node < self.rows());
    }
}
