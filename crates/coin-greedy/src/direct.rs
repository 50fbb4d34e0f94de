//! Seats that all reach each other at one cost.
//!
//! Seats above their range must give G coins in all, and seats below it must get R. One move lowers
//! each figure by at most one, so max(G, R) moves are needed. That many suffice: match givers with
//! getters, and let seats with room in their range make up the difference.

use coin_core::{Error, ErrorKind, Feature, Instance, Plan, Shape};

use crate::errors::wrong_shape;
use crate::supply::Supply;

/// A cheapest plan for a [`Topology::complete`](coin_core::Topology::complete) and any goal, in
/// O(n) time.
///
/// Fails with [`Unsupported`](coin_core::ErrorKind::Unsupported) on any other shape, on prices for
/// shortage or excess and without relays, and with
/// [`NoSolution`](coin_core::ErrorKind::NoSolution) if closed seats leave too little room.
///
/// ```
/// use coin_core::{Instance, Topology};
///
/// let instance = Instance::new(Topology::complete(4)?, vec![2, 10, 7, 1])?;
/// assert_eq!(coin_greedy::direct(&instance)?.cost(), 7);
/// # Ok::<(), coin_core::Error>(())
/// ```
pub fn direct<'a>(instance: &'a Instance<'a>) -> Result<Plan<'a>, Error> {
    instance.require_features("the direct method", &[Feature::Ranges, Feature::Capacities])?;
    let topology = instance.topology();
    let Some(cost) = topology.uniform_cost().filter(|_| topology.shape() == Shape::Complete) else {
        return Err(wrong_shape("direct", "the complete shape", "this instance has links"));
    };
    let seats = 0..instance.seat_count();
    let is_closed = |seat: usize| instance.capacity(seat) == Some(0);
    let supplies = seats.clone().map(|seat| {
        let supply = Supply::of(instance, seat);
        if is_closed(seat) { Supply { least: supply.must_give(), ..supply } } else { supply }
    });

    // What must be given beyond what must be got. The side that has more sets the prices.
    let excess: i128 = supplies.clone().map(|supply| supply.must_give() - supply.must_get()).sum();
    let price = |supply: Supply| match excess {
        0.. if supply.must_give() > 0 => -i128::from(cost),
        ..0 if supply.must_get() > 0 => i128::from(cost),
        _ => 0,
    };
    let mut unplaced = excess;
    let settle = |(supply, &holding): (Supply, &i64)| {
        let forced = supply.must_give() - supply.must_get();
        let given = (forced - unplaced).clamp(supply.least, supply.most);
        unplaced += given - forced;
        i64::try_from(i128::from(holding) - given)
    };
    let finals: Result<Vec<i64>, _> =
        supplies.clone().zip(instance.holdings()).map(settle).collect();
    let finals = finals.map_err(|_| {
        Error::new(
            ErrorKind::Overflow,
            "a seat would end with 2^63 coins or more; count in larger units",
        )
    })?;
    if unplaced != 0 {
        // The totals fit, so the only room left is in closed seats.
        let has_room = |seat: usize| Supply::of(instance, seat).least < 0;
        let barred: Vec<usize> = seats.filter(|&seat| is_closed(seat) && has_room(seat)).collect();
        return Err(instance.blockage(&barred));
    }
    Plan::from_final_holdings(instance, finals, supplies.map(price).collect())
}
