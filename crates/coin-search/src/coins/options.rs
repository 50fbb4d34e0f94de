//! How to search.

/// A way to search. All find a cheapest sequence, but the first two only where every link costs the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Reaches every position that is nearer than the goal, in parallel. It uses no formula.
    Bfs,
    /// Searches from both ends in parallel, and reaches fewer positions. It uses no formula.
    #[default]
    Bidirectional,
    /// Follows a lower bound on the cost left, on one thread. With exact targets on a ring, line,
    /// tree or complete graph the bound is exact, and only the path and its neighbours are reached.
    AStar,
    /// Reaches every position that is cheaper than the goal, on one thread. It uses no formula.
    Dijkstra,
}

impl Method {
    /// Whether it adds up costs, where the others count moves.
    pub(super) fn weighs_moves(self) -> bool {
        matches!(self, Self::AStar | Self::Dijkstra)
    }
}

/// The choices for [`solve`](super::solve). The default is bidirectional search, without folding.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(super) method: Method,
    pub(super) folding: bool,
}

impl Options {
    /// Sets the method.
    #[must_use]
    pub fn with_method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Treats positions as one if a rotation or reflection that keeps the costs, the goal and the
    /// capacities turns one into the other. The path still comes back in the original seats.
    ///
    /// A ring of n seats can shrink by up to 2n times, but a folded search hashes its positions.
    /// It pays where the bitmaps would not fit.
    #[must_use]
    pub fn with_folding(self, folding: bool) -> Self {
        Self { folding, ..self }
    }
}
