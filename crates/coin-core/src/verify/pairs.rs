//! The check of prices over every pair of seats, on a shape that numbers no links.

use super::{is_exhausted, sieve};
use crate::instance::window;
use crate::topology::{Matrix, Measure, Pairs, Points};
use crate::{Instance, Link};

/// With no more senders than this, or receivers, looking at every pair is quickest.
const FEW: usize = 16;

/// A seat and its price.
pub(super) type Priced = (usize, i128);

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
    let Some(pairs) = topology.pairs() else {
        // On a complete shape, only the cheapest sender and the dearest receiver need a look.
        let (from, to) = (senders.map(|(_, p)| p).min(), receivers.map(|(_, p)| p).max());
        let link = Link::new(0, 0, topology.uniform_cost().unwrap_or(0));
        return from.zip(to).is_none_or(|(from, to)| is_exhausted(link, 0, from, to));
    };
    all_hold(pairs, &senders.collect::<Vec<_>>(), &receivers.collect::<Vec<_>>())
}

/// The same for these seats of a matrix or of points.
pub(super) fn all_hold(pairs: &Pairs, senders: &[Priced], receivers: &[Priced]) -> bool {
    match pairs.measure() {
        Measure::Matrix(matrix) => matrix_holds(pairs, matrix, senders, receivers),
        Measure::Points(points) if senders.len().min(receivers.len()) > FEW => {
            points_hold(pairs, points, senders, receivers)
        }
        Measure::Points(_) => each_holds(pairs, senders, receivers),
    }
}

/// Goes through each row in 64 bits, and leaves any doubt to the plain check.
fn matrix_holds(pairs: &Pairs, matrix: &Matrix, senders: &[Priced], receivers: &[Priced]) -> bool {
    let narrow =
        |price: i128| i64::try_from(price).ok().filter(|price| price.unsigned_abs() < 1 << 62);
    let Some(offers) =
        receivers.iter().map(|&(_, price)| narrow(price)).collect::<Option<Vec<_>>>()
    else {
        return each_holds(pairs, senders, receivers);
    };
    let rate = pairs.rate();
    senders.iter().filter(|&&(sender, _)| matrix.has_row(sender)).all(|&(sender, price)| {
        let is_clear =
            narrow(price.saturating_add(pairs.handling(sender).into())).is_some_and(|asked| {
                let entries = matrix.costs_from(sender, receivers.iter().map(|&(seat, _)| seat));
                let covers = |(entry, offer): (Option<u64>, &i64)| {
                    entry.is_none_or(|entry| offer - asked <= (entry * rate) as i64)
                };
                entries.zip(&offers).all(covers)
            });
        is_clear || each_holds(pairs, &[(sender, price)], receivers)
    })
}

fn points_hold(pairs: &Pairs, points: &Points, senders: &[Priced], receivers: &[Priced]) -> bool {
    // Once the keenest sender's pairs hold, no other seat's price is far above its own. What is
    // left then fits in 64 bits, whatever the prices were.
    let asked = |&(seat, price): &Priced| price.saturating_add(pairs.handling(seat).into());
    let Some(&keenest) = senders.iter().min_by_key(|sender| asked(sender)) else { return true };
    let (own, others): (Vec<Priced>, _) =
        receivers.iter().partition(|(seat, _)| *seat == keenest.0);
    if !each_holds(pairs, &[keenest], &others) || !each_holds(pairs, senders, &own) {
        return false;
    }
    // A receiver below this range gains from no sender, and no receiver gains from a sender above it.
    let (floor, range) = (asked(&keenest), 0..=pairs.dearest() as i128);
    let within = |seat: usize, price: i128| {
        let rise = price.checked_sub(floor)?;
        range.contains(&rise).then_some((seat, rise as u64))
    };
    let senders = senders.iter().filter_map(|sender| within(sender.0, asked(sender)));
    let receivers = others.iter().filter_map(|&(seat, price)| within(seat, price));
    if let Some(line) = points.line() {
        let placed = |(seat, price): (usize, u64)| (line[seat] * pairs.rate(), price, seat);
        return line_holds(senders.map(placed).collect(), receivers.map(placed).collect());
    }
    sieve::hold(points, pairs.rate(), senders.collect(), receivers.collect())
}

/// Each seat comes with its place and its price. One sweep each way finds a receiver's best sender.
fn line_holds(mut senders: Vec<(u64, u64, usize)>, mut receivers: Vec<(u64, u64, usize)>) -> bool {
    senders.sort_unstable();
    receivers.sort_unstable();
    [1, -1].into_iter().all(|sign: i128| {
        let along = |place: u64| sign * i128::from(place);
        let mut behind = senders.iter().peekable();
        // The second best serves the seat that is itself the best.
        let mut best = [(i128::MAX, usize::MAX); 3];
        let holds = receivers.iter().all(|&(place, price, seat)| {
            while let Some(sender) = behind.next_if(|sender| along(sender.0) <= along(place)) {
                best[2] = (i128::from(sender.1) - along(sender.0), sender.2);
                best.sort_unstable();
            }
            i128::from(price) - along(place) <= best[usize::from(best[0].1 == seat)].0
        });
        senders.reverse();
        receivers.reverse();
        holds
    })
}

/// The plain check, pair by pair.
fn each_holds(pairs: &Pairs, senders: &[Priced], receivers: &[Priced]) -> bool {
    senders.iter().all(|&(sender, from)| {
        receivers.iter().all(|&(receiver, to)| {
            let covers = |cost: u64| to <= from.saturating_add(cost.into());
            pairs.cost(sender, receiver).is_none_or(covers) || sender == receiver
        })
    })
}
