//! What a search gives back.

/// How much work a search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    pub(crate) states: u64,
    pub(crate) depth: u64,
    pub(crate) bytes: u64,
}

impl Statistics {
    /// The distinct states reached. A bidirectional search adds up its two sides.
    pub fn state_count(&self) -> u64 {
        self.states
    }

    /// The greatest distance searched. A bidirectional search adds up its two sides.
    pub fn depth(&self) -> u64 {
        self.depth
    }

    /// The size of the search's tables at its end, as counted against the memory bound.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// The work of two waves together.
    pub(crate) fn plus(self, other: Self) -> Self {
        Self {
            states: self.states + other.states,
            depth: self.depth + other.depth,
            bytes: self.bytes + other.bytes,
        }
    }

    pub(crate) fn with_more_bytes(self, bytes: usize) -> Self {
        Self { bytes: self.bytes.saturating_add(bytes as u64), ..self }
    }
}

/// A shortest or cheapest path, and the work that it took to find.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path<S> {
    pub(crate) states: Vec<S>,
    pub(crate) cost: u64,
    pub(crate) statistics: Statistics,
}

impl<S> Path<S> {
    /// A path whose every move costs 1.
    pub(crate) fn of_steps(states: Vec<S>, statistics: Statistics) -> Self {
        Self { cost: states.len() as u64 - 1, states, statistics }
    }

    /// Every state on the way, the start and the goal included. Never empty.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// The number of moves: 0 if the start is a goal.
    pub fn length(&self) -> usize {
        self.states.len() - 1
    }

    /// The sum of the costs of the moves. Where moves have no costs, it is the length.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// The work done.
    pub fn statistics(&self) -> Statistics {
        self.statistics
    }
}

/// Everything that can be reached from a start, counted by distance.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layers {
    pub(crate) sizes: Vec<u64>,
    pub(crate) statistics: Statistics,
}

impl Layers {
    /// The number of states at each distance from the start. The first is 1 and none is 0.
    pub fn sizes(&self) -> &[u64] {
        &self.sizes
    }

    /// The work done. Its `states` is the sum of the sizes, and its `depth` the greatest distance.
    pub fn statistics(&self) -> Statistics {
        self.statistics
    }
}
