//! A record of how a search went, for explaining it.

use coin_core::Transfer;

/// Sample positions are kept for this many layers, and this many from each.
const SAMPLED_LAYERS: usize = 40;
const SAMPLES: usize = 5;
/// A longer position would not fit a line of text.
const MOST_SAMPLED_SEATS: usize = 16;

/// The layers that a breadth-first search grew from one end. Layer d holds the positions that it
/// first met after d moves. The search may have stopped part of the way through the last.
#[derive(Clone, Debug, Default)]
pub struct Side {
    pub(super) sizes: Vec<u64>,
    samples: Vec<Vec<Vec<u64>>>,
}

impl Side {
    /// Adds a layer of `size` positions on `seats` seats, and samples it from `positions`.
    pub(super) fn push(
        &mut self,
        size: u64,
        seats: usize,
        positions: impl Iterator<Item = Vec<u64>>,
    ) {
        if self.sizes.len() < SAMPLED_LAYERS && seats <= MOST_SAMPLED_SEATS {
            self.samples.push(positions.take(SAMPLES).collect());
        }
        self.sizes.push(size);
    }

    /// The number of positions in each layer.
    pub fn sizes(&self) -> &[u64] {
        &self.sizes
    }

    /// Up to five positions of a layer. There are none beyond layer 39, or with over 16 seats.
    pub fn samples(&self, layer: usize) -> &[Vec<u64>] {
        self.samples.get(layer).map_or(&[], Vec::as_slice)
    }
}

/// What a search met, and the path that it found.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    pub(super) sides: [Side; 2],
    pub(super) moves: Vec<Transfer>,
}

impl Trace {
    /// The layers round the start. Dijkstra's method and A* have none.
    pub fn forward(&self) -> &Side {
        &self.sides[0]
    }

    /// The layers round the goals. Only a bidirectional search has any, and its path passes from
    /// the last forward layer to the last of these.
    pub fn backward(&self) -> &Side {
        &self.sides[1]
    }

    /// The path, as transfers of one coin each.
    pub fn moves(&self) -> &[Transfer] {
        &self.moves
    }
}
