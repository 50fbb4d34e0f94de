//! One link between two seats.

/// A link: two seats, a cost per coin in each direction that it allows, and perhaps a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    pub(crate) from: usize,
    pub(crate) to: usize,
    pub(crate) cost: Option<u64>,
    pub(crate) cost_back: Option<u64>,
    pub(crate) limit: Option<u64>,
}

impl Link {
    /// An unlimited link that costs `cost` per coin either way.
    #[inline]
    pub fn new(from: usize, to: usize, cost: u64) -> Self {
        Self { from, to, cost: Some(cost), cost_back: Some(cost), limit: None }
    }

    /// Sets the cost from `to` back to `from`.
    #[inline]
    #[must_use]
    pub fn with_cost_back(self, cost_back: u64) -> Self {
        Self { cost_back: Some(cost_back), ..self }
    }

    /// Bounds the coins that the link carries in each direction.
    #[inline]
    #[must_use]
    pub fn with_limit(self, limit: u64) -> Self {
        Self { limit: Some(limit), ..self }
    }

    /// Lets coins travel only from `from` to `to`.
    #[inline]
    #[must_use]
    pub fn one_way(self) -> Self {
        Self { cost_back: None, ..self }
    }

    /// Lets coins travel only from `to` back to `from`, if they may go that way.
    #[inline]
    #[must_use]
    pub fn back_only(self) -> Self {
        Self { cost: None, ..self }
    }

    /// The seat that a positive flow leaves.
    #[inline]
    pub fn from(&self) -> usize {
        self.from
    }

    /// The seat that a positive flow reaches.
    #[inline]
    pub fn to(&self) -> usize {
        self.to
    }

    /// The cost per coin from `from` to `to`, or `None` if coins may not go that way.
    #[inline]
    pub fn cost(&self) -> Option<u64> {
        self.cost
    }

    /// The cost per coin from `to` to `from`, or `None` if coins may not go that way.
    #[inline]
    pub fn cost_back(&self) -> Option<u64> {
        self.cost_back
    }

    /// The most coins that the link carries in each direction, if it has a limit.
    #[inline]
    pub fn limit(&self) -> Option<u64> {
        self.limit
    }

    /// The same link seen from its other end, if `back`.
    #[inline]
    pub(crate) fn turned(self, back: bool) -> Self {
        if !back {
            return self;
        }
        Self { from: self.to, to: self.from, cost: self.cost_back, cost_back: self.cost, ..self }
    }

    #[inline]
    pub(crate) fn has_room(&self, coins: u128) -> bool {
        self.limit.is_none_or(|limit| coins <= limit.into())
    }
}
