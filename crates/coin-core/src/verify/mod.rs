//! The one verifier: is a plan legal, and do its prices prove that nothing is cheaper?
//!
//! Prices are the dual of the flow problem. They prove a legal plan cheapest when
//!
//! - for each allowed direction u → v of cost c, price(v) − price(u) ≤ c unless it is full, and
//!   price(v) − price(u) ≥ c if it carries coins;
//! - a seat that could end with one more coin has a price of at least what that coin would save:
//!   the price of shortage below its lowest holding, 0 within its range, and minus the price of
//!   excess above it. One that could end with one fewer has a price of at most what that would cost.
//!
//! Without relays a seat has two prices, as a sender and as a receiver, and the second rule holds
//! for each half apart. A half that may move nothing takes no part.

mod pairs;
pub(crate) mod rounds;
mod sieve;
pub(crate) mod squares;
#[cfg(test)]
mod tests;

use crate::instance::{takes_part, window};
use crate::{Error, Instance, Link, Position, Transfer};

/// What [`verify`] found out about a legal plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub(crate) cost: u128,
    pub(crate) missing: u128,
    pub(crate) proved: bool,
}

impl Verdict {
    /// What the plan costs, with any prices on shortage and excess.
    pub fn cost(&self) -> u128 {
        self.cost
    }

    /// How many coins the seats end short, in all.
    pub fn missing(&self) -> u128 {
        self.missing
    }

    /// Whether its prices prove that nothing is cheaper. If not, it may still be cheapest.
    pub fn is_proved(&self) -> bool {
        self.proved
    }
}

/// Replays `transfers` in order, and checks `prices` if there are
/// [as many as are needed](Instance::price_count).
///
/// Fails with [`ErrorKind::IllegalPlan`](crate::ErrorKind::IllegalPlan) at the first illegal
/// transfer, or if the goal is not reached. Takes time linear in the seats, links and transfers,
/// plus one sort of the links if a transfer names none. A matrix has a link for each entry, and
/// points usually take O(n log n). The crate's front page has an example.
pub fn verify(
    instance: &Instance<'_>,
    transfers: impl IntoIterator<Item = Transfer>,
    prices: Option<&[i128]>,
) -> Result<Verdict, Error> {
    let mut prices = prices.filter(|prices| prices.len() == instance.price_count());
    // Prices say nothing of how fairly a shortage is shared.
    prices = prices.filter(|_| !instance.is_fair());
    let mut position = Position::start(instance);
    for transfer in transfers {
        let link = position.apply_on_way(transfer)?.link;
        prices = prices.filter(|p| transfer.amount() == 0 || is_paid(instance, link, p));
    }
    let finals = position.holdings();
    (0..finals.len()).try_for_each(|seat| check_final(instance, seat, finals[seat].into()))?;
    let proved = prices.is_some_and(|prices| {
        let carried = |index, back| position.carried(index, back);
        leaves_no_gain(instance, prices, |node| position.held_at(node), carried)
    });
    let (penalty, missing) = instance.penalty_and_missing(finals)?;
    let cost = instance.checked_cost(position.cost().checked_add(penalty))?;
    Ok(Verdict { cost, missing, proved })
}

/// Whether `prices` cover the cost of sending along `way`.
#[inline]
pub(crate) fn is_paid(instance: &Instance<'_>, way: Link, prices: &[i128]) -> bool {
    pays(way, prices[way.from], prices[instance.receiving_node(way.to)])
}

/// Whether the rise in price covers the cost of sending along `way`.
#[inline]
pub(crate) fn pays(way: Link, from: i128, to: i128) -> bool {
    way.cost.zip(to.checked_sub(from)).is_some_and(|(cost, gain)| gain >= cost.into())
}

/// Whether one more coin along `way` is barred, or would cost at least the rise in price.
#[inline]
pub(crate) fn is_exhausted(way: Link, carried: u128, from: i128, to: i128) -> bool {
    let Some(cost) = way.cost else { return true };
    !way.has_room(carried + 1) || to.checked_sub(from).is_some_and(|gain| gain <= cost.into())
}

/// Every condition on prices except that used links pay.
pub(crate) fn leaves_no_gain(
    instance: &Instance<'_>,
    prices: &[i128],
    held_at: impl Fn(usize) -> i128,
    carried: impl Fn(usize, bool) -> u128,
) -> bool {
    let links_hold = instance.links().enumerate().all(|(index, link)| {
        [false, true].into_iter().all(|back| {
            let way = link.turned(back);
            let (from, to) = (way.from, instance.receiving_node(way.to));
            is_exhausted(way, carried(index, back), prices[from], prices[to])
                || way.from == way.to
                || !takes_part(instance, from)
                || !takes_part(instance, to)
        })
    });
    let seats_hold = prices.iter().enumerate().all(|(node, &price)| {
        let (own, held) = (window(instance, node), held_at(node));
        own.allows(held)
            && own.worth_of_next(held).is_none_or(|worth| price >= worth)
            && own.worth_of_last(held).is_none_or(|worth| price <= worth)
    });
    links_hold && seats_hold && pairs::hold(instance, prices)
}

#[inline]
pub(crate) fn check_final(instance: &Instance<'_>, seat: usize, held: i128) -> Result<(), Error> {
    if instance.allows(seat, held) {
        return Ok(());
    }
    let own = instance.seat_window(seat);
    let wanted = match (instance.amount(own.least), own.most.map(|most| instance.amount(most))) {
        (low, None) => format!("at least {low}"),
        (low, Some(high)) if low == high => low.to_string(),
        (low, Some(high)) => format!("from {low} to {high}"),
    };
    let (name, held) = (instance.named(seat), instance.coins(held));
    let message = format!("seat {name} ends with {held}, but must end with {wanted}");
    Err(Error::illegal(message).at_seats(vec![seat]))
}

/// The cost of a net flow over link `index`, if the link allows it.
#[inline]
pub(crate) fn flow_cost(index: usize, link: Link, flow: i128) -> Result<u128, Error> {
    let (way, coins) = (link.turned(flow < 0), flow.unsigned_abs());
    match way.cost {
        _ if coins == 0 => Ok(0),
        Some(cost) if way.has_room(coins) => Ok(u128::from(cost) * coins),
        _ => {
            let message = format!("link {} cannot carry a net flow of {flow}", index + 1);
            Err(Error::illegal(message).at_links(vec![index]))
        }
    }
}
