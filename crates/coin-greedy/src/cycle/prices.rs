//! Prices for a cheapest flow round a cycle.
//!
//! A price may rise along a link by at most the cost of pushing one more coin that way, so prices
//! are shortest distances at those costs. A shortest path never turns back: two laps each way
//! find them all.

use super::Cycle;
use crate::passage::UNLIMITED;

/// Prices that prove `flows` cheapest, given that they are.
pub(super) fn prices(cycle: &Cycle<'_>, flows: &[i64]) -> Vec<i128> {
    let forward = |link: usize| cycle.passage(link).next_forward(flows[link].into());
    let back = |link: usize| cycle.passage(link).next_back(flows[link].into());
    let given = |place: usize| {
        let entering = flows[place.checked_sub(1).unwrap_or(flows.len() - 1)];
        i128::from(flows[place]) - i128::from(entering)
    };
    // First the lowest prices that the seats with room allow: negated, they are distances against
    // the links. Raising the negative ones towards 0 then keeps the numbers small.
    let start = |place: usize| cycle.terms(place).next_kept(given(place)).unwrap_or(UNLIMITED);
    let mut prices: Vec<i128> = (0..cycle.len()).map(start).collect();
    relax(&mut prices, back, forward);
    for (place, price) in prices.iter_mut().enumerate() {
        let highest = cycle.terms(place).next_given(given(place));
        *price = (-*price).max(0).min(highest.unwrap_or(UNLIMITED));
    }
    relax(&mut prices, forward, back);
    prices
}

/// Lowers each distance to the least that a path from another seat gives it.
fn relax(
    distances: &mut [i128],
    forward: impl Fn(usize) -> Option<i128>,
    back: impl Fn(usize) -> Option<i128>,
) {
    let seats = distances.len();
    let next = |link: usize| if link + 1 == seats { 0 } else { link + 1 };
    let mut lower = |from: usize, to: usize, cost: Option<i128>| {
        let reached = cost.map(|cost| distances[from] + cost).filter(|&new| new < distances[to]);
        reached.map(|new| distances[to] = new).is_some()
    };
    for lap in 0..2 {
        for link in 0..seats {
            if !lower(link, next(link), forward(link)) && lap == 1 {
                break;
            }
        }
    }
    // Both directions begin next to the last link, so each first lap ends by crossing it.
    for lap in 0..2 {
        for link in (0..seats - 1).rev().chain([seats - 1]) {
            if !lower(next(link), link, back(link)) && lap == 1 {
                break;
            }
        }
    }
}
