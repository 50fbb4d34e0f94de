//! Rings and lines whose seats may end anywhere in a range.
//!
//! The cost of the first i seats is convex and piecewise linear in the flow that leaves them, and
//! one sweep along a line keeps that function up to date. A ring is a line once the flow on one
//! link is fixed, and its cost is convex in that flow, so a few sweeps find the best.

mod circuit;
mod feasible;
mod minimum;
mod prefix_cost;
mod problem;
mod staircase;
mod sweep;

use coin_core::{Error, ErrorKind, Feature, Instance, Plan};

use self::problem::Problem;
use crate::cycle::Cycle;
use crate::errors::wrong_shape;

/// Below this many seats, a second thread costs more than it saves.
const PARALLEL: usize = 4096;

/// A cheapest plan for a ring or line and any goal, with or without prices on shortage and excess.
///
/// A line takes one sweep of O(n log n) time. A ring usually takes two, and at most a number
/// logarithmic in the coins moved. The memory is about 60 bytes a seat, and twice that with
/// prices on shortage or excess.
///
/// Fails with [`Unsupported`](ErrorKind::Unsupported) on any other shape or without relays, with
/// [`NoSolution`](ErrorKind::NoSolution) if links block the way, and with
/// [`Overflow`](ErrorKind::Overflow) if the cost outgrows 128 bits. Costs and ranges near 2^63
/// together may also be `Unsupported`.
///
/// ```
/// use coin_core::{Goal, Instance, Targets, Topology};
///
/// let instance = Instance::builder(Topology::ring(4)?, vec![3, 0, 2, 1])
///     .with_goal(Goal::near(Targets::equal()))
///     .build()?;
/// let plan = coin_greedy::slope(&instance)?;
/// assert_eq!((plan.cost(), plan.final_holdings().collect()), (1, vec![2, 1, 2, 1]));
/// # Ok::<(), coin_core::Error>(())
/// ```
pub fn slope<'a>(instance: &'a Instance<'a>) -> Result<Plan<'a>, Error> {
    let known = [Feature::Ranges, Feature::Penalties, Feature::Capacities, Feature::Limits];
    instance.require_features("the slope method", &known)?;
    let cycle = Cycle::ring_or_line(instance)
        .map_err(|fault| wrong_shape("slope", "a ring or line", &fault))?;
    let flows = cheapest_flows(&cycle)?;
    cycle.plan(flows)
}

fn cheapest_flows(cycle: &Cycle<'_>) -> Result<Vec<i64>, Error> {
    let problem = Problem::new(cycle);
    if let Some(stretch) = feasible::blocked_stretch(&problem) {
        return Err(cycle.blockage(stretch));
    }
    let too_large = || {
        let message = "the costs and holdings are too large for the slope method";
        Error::new(ErrorKind::Unsupported, message)
    };
    let flows = match problem.extent().ok_or_else(too_large)? {
        extent if extent <= i32::MAX.into() => circuit::cheapest_flows::<i32>(problem),
        extent if extent <= i64::MAX.into() => circuit::cheapest_flows::<i64>(problem),
        _ => circuit::cheapest_flows::<i128>(problem),
    };
    if flows.iter().any(|flow| flow.abs() > i64::MAX.into()) {
        return Err(too_large());
    }
    Ok(flows.iter().map(|&flow| flow as i64).collect())
}

/// Runs two passes over a cycle of so many `seats`, side by side if that pays.
fn both<A: Send, B: Send>(
    seats: usize,
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    if seats < PARALLEL { (first(), second()) } else { rayon::join(first, second) }
}
