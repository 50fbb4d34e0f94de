//! The check of prices over every pair of seats, on a shape that numbers no links.

use super::is_exhausted;
use crate::instance::window;
use crate::{Instance, Link, Shape};

/// Whether no coin sent straight from one seat to another would gain more than it costs.
pub(super) fn hold(instance: &Instance<'_>, prices: &[i128]) -> bool {
    let topology = instance.topology();
    if topology.has_numbered_links() {
        return true;
    }
    let takes_part = |node: usize| instance.allows_relays() || !window(instance, node).is_idle();
    let seats = || 0..instance.seat_count();
    let senders = seats().filter(|&seat| takes_part(seat)).map(|seat| (seat, prices[seat]));
    let receivers = seats()
        .filter(|&seat| !instance.is_closed(seat) && takes_part(instance.receiving_node(seat)))
        .map(|seat| (seat, prices[instance.receiving_node(seat)]));
    let holds = |cost, from, to| is_exhausted(Link::new(0, 0, cost), 0, from, to);
    if topology.shape() == Shape::Complete {
        // Only the cheapest sender and the dearest receiver need a look.
        let (from, to) = (senders.map(|(_, p)| p).min(), receivers.map(|(_, p)| p).max());
        let cost = topology.uniform_cost().unwrap_or(0);
        return from.zip(to).is_none_or(|(from, to)| holds(cost, from, to));
    }
    let receivers: Vec<(usize, i128)> = receivers.collect();
    senders.into_iter().all(|(sender, from)| {
        receivers.iter().all(|&(receiver, to)| {
            topology.pair_cost(sender, receiver).is_none_or(|cost| holds(cost, from, to))
        })
    })
}
