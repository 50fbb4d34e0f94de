//! What a node pays for its volume: the coins that it sends, or those that it receives.

use crate::simplex::Word;

/// A convex cost in five pieces. The outer two lie beyond what the node may do, and their slope is
/// dearer than any plan, so every flow is feasible and the simplex can start anywhere.
#[derive(Clone, Copy)]
pub(super) struct Curve<W> {
    /// The volumes at which the slope changes, in rising order; [`Word::ENDLESS`] for never.
    pub(super) corners: [W; 4],
    /// The cost of one more coin before each corner, and after the last.
    pub(super) slopes: [W; 5],
}

/// A stretch of a curve with one slope.
#[derive(Clone, Copy)]
pub(super) struct Piece<W> {
    pub(super) low: W,
    pub(super) high: W,
    pub(super) slope: W,
}

impl<W: Word> Curve<W> {
    /// Roughly how much the node moves: its last corner that can be reached.
    pub(super) fn mass(&self) -> W {
        self.corners.into_iter().rfind(|&corner| corner < W::ENDLESS).unwrap_or(W::ZERO)
    }

    /// The piece that a volume enters as it rises.
    pub(super) fn above(&self, volume: W) -> Piece<W> {
        self.piece(self.corners.iter().filter(|&&corner| corner <= volume).count())
    }

    /// The piece that a volume enters as it falls.
    pub(super) fn below(&self, volume: W) -> Piece<W> {
        let before = |&&corner: &&W| corner < volume || corner == W::ZERO;
        self.piece(self.corners.iter().filter(before).count())
    }

    /// The least and the greatest price at which a node is content with `volume`.
    pub(super) fn prices_at(&self, volume: W, is_row: bool) -> [W; 2] {
        let (below, above) = (self.below(volume).slope, self.above(volume).slope);
        if is_row { [below, above] } else { [-above, -below] }
    }

    /// No pair carries less than nothing, so the first piece needs no lower end. Without one, an
    /// idle node hangs from the root and takes no part in other nodes' pivots.
    fn piece(&self, index: usize) -> Piece<W> {
        let low = index.checked_sub(1).map(|index| self.corners[index]);
        Piece {
            low: low.filter(|&low| low > W::ZERO).unwrap_or(-W::ENDLESS),
            high: self.corners.get(index).copied().unwrap_or(W::ENDLESS),
            slope: self.slopes[index],
        }
    }
}
