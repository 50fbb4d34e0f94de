//! Where a seat may end and at what price, in the one form that solvers and the verifier use.
//!
//! With relays a seat is one node, and without them [two](super::relays).

use super::Instance;

/// The final holdings that a node may have: `least <= low <= high <= most`, where `None` is no limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    /// What it holds at first.
    pub start: i64,
    /// It may not end below this.
    pub least: i64,
    /// Each coin that it ends below this costs `shortage`.
    pub low: i64,
    /// Each coin that it ends above this costs `excess`.
    pub high: Option<i64>,
    /// It may not end above this.
    pub most: Option<i64>,
    /// The price of a missing coin.
    pub shortage: u64,
    /// The price of an extra coin.
    pub excess: u64,
}

impl Window {
    /// Whether the node may end with `held`.
    #[inline]
    pub fn allows(&self, held: i128) -> bool {
        held >= self.least.into() && self.most.is_none_or(|most| held <= most.into())
    }

    /// Whether the node must end as it starts.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.least == self.start && self.most == Some(self.start)
    }

    /// What ending with one more than `held` would save, if it is allowed.
    #[inline]
    pub fn worth_of_next(&self, held: i128) -> Option<i128> {
        self.allows(held + 1).then(|| self.worth_of(held + 1))
    }

    /// What ending with one fewer than `held` would cost, if it is allowed.
    #[inline]
    pub fn worth_of_last(&self, held: i128) -> Option<i128> {
        self.allows(held - 1).then(|| self.worth_of(held))
    }

    /// What the coin that brings the holding up to `held` saves.
    #[inline]
    fn worth_of(&self, held: i128) -> i128 {
        match self.high {
            _ if held <= self.low.into() => self.shortage.into(),
            Some(high) if held > high.into() => -i128::from(self.excess),
            _ => 0,
        }
    }

    /// The same prices, for holdings that are confined to `floor..=ceiling`.
    #[inline]
    pub(super) fn within(self, floor: i64, ceiling: Option<i64>) -> Self {
        let clamp = |held: i64| ceiling.map_or(held, |ceiling| held.min(ceiling)).max(floor);
        let clamp_limit = |held: Option<i64>| held.map(clamp).or(ceiling);
        let (high, most) = (clamp_limit(self.high), clamp_limit(self.most));
        Self { least: clamp(self.least), low: clamp(self.low), high, most, ..self }
    }
}

/// The window of a node, which is less than [`Instance::price_count`].
#[inline(always)]
pub fn window(instance: &Instance<'_>, node: usize) -> Window {
    if instance.relays {
        return instance.seat_window(node);
    }
    instance.widening.unwrap_or_default().half(instance, node)
}

/// Whether a node's price is part of a proof. Without relays, one that may move nothing has none.
#[inline]
pub fn takes_part(instance: &Instance<'_>, node: usize) -> bool {
    instance.relays || !window(instance, node).is_idle()
}

impl Instance<'_> {
    /// The window of a seat as a whole.
    #[inline(always)]
    pub(crate) fn seat_window(&self, seat: usize) -> Window {
        let (start, low, high) = (self.holdings[seat], self.lowest(seat), self.highest(seat));
        let plain = Window { start, least: low, low, high, most: high, shortage: 0, excess: 0 };
        let Some(penalties) = &self.penalties else { return plain };
        let (shortage, excess) = (penalties.shortage.get(seat), penalties.excess.get(seat));
        // What a capacity keeps a seat short of costs every plan the same.
        let low = high.map_or(low, |high| high.min(low));
        Window {
            least: if shortage.is_some() { low.min(0) } else { low },
            low,
            most: if excess.is_some() { self.capacity(seat) } else { high },
            shortage: shortage.unwrap_or(0),
            excess: excess.unwrap_or(0),
            ..plain
        }
    }
}
