//! Savings found by solving again, where one more coin may change which seats send and receive.

use coin_core::internal::widest_window;
use coin_core::{Budget, Error, ErrorKind, Instance, Plan};

use super::{MOST_WORK, Saving};
use crate::{Options, solve};

/// The steps that solving is taken to need for each link or pair.
const STEPS_PER_LINK: u64 = 10;

/// Replaces the savings that a shortest path cannot give. It is false if that is too much work.
pub(super) fn correct(
    savings: &mut [Option<Saving>],
    plan: &Plan<'_>,
    budget: &Budget,
) -> Result<bool, Error> {
    let (instance, topology) = (plan.instance(), plan.instance().topology());
    let seats = doubtful_seats(instance);
    let links = match topology.has_numbered_links() {
        true => (topology.link_count() + topology.seat_count()) as u64,
        false => (topology.seat_count() as u64).pow(2),
    };
    if seats.len() as u64 > MOST_WORK / STEPS_PER_LINK / links {
        return Ok(false);
    }
    let options = Options::default().with_budget(budget.clone());
    for seat in seats {
        savings[seat] =
            match instance.clone().with_one_more(seat).and_then(|it| solve(it, &options)) {
                Err(error) if error.kind() == ErrorKind::NoSolution => None,
                richer => {
                    let richer = richer?;
                    let (cost, missing) = (richer.plan().cost(), richer.plan().missing());
                    let amount = instance.price(plan.cost().wrapping_sub(cost) as i128);
                    let fills_shortage = instance.is_best_effort() && missing < plan.missing();
                    if !richer.proof().is_optimal() {
                        return Ok(false);
                    }
                    Some(Saving { amount, is_exact: true, fills_shortage })
                }
            };
    }
    Ok(true)
}

/// All seats of a widened instance, and else those at which one more coin could widen it: it is
/// needed more elsewhere, or it would be in excess, and cheaper to keep elsewhere. At a seat that is
/// short but full, it would have to leave.
fn doubtful_seats(instance: &Instance<'_>) -> Vec<usize> {
    let seats = 0..instance.seat_count();
    if instance.allows_relays() || !instance.has_penalties() {
        return Vec::new();
    }
    let receiving = |seat| widest_window(instance, instance.receiving_node(seat));
    let needs = seats.clone().map(receiving).filter(|own| own.start < own.low);
    let dearest =
        needs.map(|own| if own.start < own.least { u64::MAX } else { own.shortage }).max();
    let is_needed = |seat: usize| {
        let may_be_short = instance.is_best_effort() || instance.shortage_price(seat).is_some();
        may_be_short && Some(receiving(seat).shortage) < dearest
    };
    let cheapest = seats.clone().filter_map(|seat| instance.excess_price(seat)).min();
    let is_unwanted = |seat: usize| {
        let is_at = |limit: Option<i64>| limit.is_some_and(|it| instance.holdings()[seat] >= it);
        let price = instance.excess_price(seat).filter(|_| !is_at(instance.capacity(seat)));
        let is_full_yet_short =
            is_at(instance.capacity(seat)) && !is_at(Some(instance.lowest(seat)));
        is_full_yet_short
            || is_at(instance.highest(seat))
                && cheapest.is_some_and(|it| it < price.unwrap_or(u64::MAX))
    };
    seats.filter(|&seat| instance.is_widened() || is_needed(seat) || is_unwanted(seat)).collect()
}
