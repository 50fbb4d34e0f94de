//! The rule against relays.
//!
//! A seat keeps the rule if it only sends, only receives, or does both within its range: it sends
//! what it starts with above its lowest holding, and receives what it starts below its highest.
//!
//! Solvers see a seat as two nodes, so that no coin passes through it: node `seat` only sends, and
//! node `n + seat` only receives. Both start on the seat's holding. These nodes price every legal
//! plan rightly, so prices that prove a legal plan among them prove it outright. They also admit
//! plans that break the rule, but only where a window is widened beyond the seat's range.

use super::Instance;
use super::window::Window;

/// The price of a need that must be met.
const HARD: u64 = u64::MAX;

/// A seat sends below its range only if its price of shortage is under `shortage`, the dearest that
/// any seat starts with. Otherwise one coin less from it costs no more. The same goes for excess.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Widening {
    shortage: u64,
    excess: u64,
}

impl Widening {
    const ALL: Self = Self { shortage: HARD, excess: HARD };

    /// `None` if no window is widened. O(n) with prices and without relays, and else O(1).
    pub(super) fn of(instance: &Instance<'_>) -> Option<Self> {
        if instance.relays || !instance.has_penalties() {
            return None;
        }
        let mut widening = Self::default();
        for own in (0..instance.seat_count()).map(|seat| instance.seat_window(seat)) {
            let is_above = |limit: Option<i64>| limit.is_some_and(|limit| own.start > limit);
            if own.start < own.low {
                let price = if own.start < own.least { HARD } else { own.shortage };
                widening.shortage = widening.shortage.max(price);
            } else if is_above(own.high) {
                let price = if is_above(own.most) { HARD } else { own.excess };
                widening.excess = widening.excess.max(price);
            }
        }
        let is_widened = |node| widening.half(instance, node) != strict_window(instance, node);
        (0..instance.price_count()).any(is_widened).then_some(widening)
    }

    /// The window of a sending or a receiving node.
    #[inline(always)]
    pub(super) fn half(self, instance: &Instance<'_>, node: usize) -> Window {
        match node.checked_sub(instance.seat_count()) {
            None => {
                let whole = instance.seat_window(node);
                let floor = if whole.shortage < self.shortage { whole.least } else { whole.low };
                whole.within(whole.start.min(floor), Some(whole.start))
            }
            Some(seat) => {
                let whole = instance.seat_window(seat);
                let ceiling = if whole.excess < self.excess { whole.most } else { whole.high };
                let ceiling = if instance.is_closed(seat) { Some(i64::MIN) } else { ceiling };
                whole.within(whole.start, ceiling.map(|ceiling| ceiling.max(whole.start)))
            }
        }
    }
}

/// Without relays, the window of a node whose seat stays within its range.
pub fn strict_window(instance: &Instance<'_>, node: usize) -> Window {
    Widening::default().half(instance, node)
}

/// Without relays, the window of a node whose seat only sends, or only receives.
pub fn widest_window(instance: &Instance<'_>, node: usize) -> Window {
    Widening::ALL.half(instance, node)
}

impl Instance<'_> {
    /// Whether relays are barred, and prices may make it pay for a seat to send below its lowest
    /// holding or to receive above its highest. A cheapest flow may then break the rule. O(1).
    pub fn is_widened(&self) -> bool {
        self.widening.is_some()
    }

    /// Whether a seat that sends and receives so much in all breaks the rule against relays.
    pub(crate) fn is_relay(&self, seat: usize, sent: u128, received: u128) -> bool {
        sent > 0 && received > 0 && {
            let start = i128::from(self.holdings[seat]);
            let highest = self.highest(seat).map_or(i128::MAX, i128::from);
            start - (sent as i128) < self.lowest(seat).into() || start + received as i128 > highest
        }
    }

    /// The node at which coins reach `seat`.
    #[doc(hidden)]
    #[inline]
    pub fn receiving_node(&self, seat: usize) -> usize {
        if self.relays { seat } else { self.seat_count() + seat }
    }
}
