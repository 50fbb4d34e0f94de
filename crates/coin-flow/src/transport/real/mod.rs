//! Transport of masses that are floats.
//!
//! Masses and costs are rounded to integers that are fine enough, and the exact engines find which
//! pairs to use. The amounts and the cost are then worked out from the floats.

mod buckets;
mod cloud;
mod costs;
mod coupling;
mod masses;
mod rounding;
mod sorted;
mod space;
mod sparse;
mod table;

use coin_core::{Budget, Distance, Error};

use self::cloud::Cloud;
pub use self::costs::Costs;
pub use self::coupling::Coupling;
use self::masses::Masses;
use super::points::FEW_PAIRS;

/// Meets each demand from the supplies at the least cost. Supplies may keep the rest.
///
/// Totals that agree to nine digits count as equal. The cost is off the least by at most 1e-9 of
/// the total mass times the largest cost used. If masses and costs are whole numbers, with totals and
/// costs below 2^53, the amounts are whole and exactly cheapest. Memory is O(n + m) beside the
/// costs, unless the budget has room for a table that saves time.
///
/// Fails with [`NoSolution`](crate::ErrorKind::NoSolution) if the demands cannot be met.
///
/// ```
/// use coin_flow::{Budget, Costs, couple};
///
/// let costs = Costs::Matrix(&[0.0, 1.0, 1.0, 0.0]);
/// let best = couple(&[0.5, 0.5], &[0.25, 0.75], costs, &Budget::default())?;
/// assert_eq!((best.cost(), best.shipments().len()), (0.25, 3));
/// # Ok::<(), coin_flow::Error>(())
/// ```
pub fn couple(
    supply: &[f64],
    demand: &[f64],
    costs: Costs<'_>,
    budget: &Budget,
) -> Result<Coupling, Error> {
    let masses = Masses::new(supply, demand, budget)?;
    let shape = masses.shape();
    costs.check(shape)?;
    let coupling = match costs {
        Costs::Matrix(costs) => table::solve(&masses, &table::Given::new(costs, shape), budget)?,
        Costs::Sparse { starts, sinks, costs } => {
            sparse::solve(&masses, starts, sinks, costs, budget)?
        }
        Costs::Points { sources, sinks, axes, distance } => {
            let points = [sources, sinks];
            let is_many = shape[0].saturating_mul(shape[1]) > FEW_PAIRS;
            let mut coupling = None;
            if distance != Distance::Geo {
                coupling = sorted::solve(&masses, points, axes, distance, budget)?;
            }
            if coupling.is_none() && (distance == Distance::Geo || (axes <= 3 && is_many)) {
                coupling = space::solve(&masses, points, axes, distance, budget)?;
            }
            match coupling {
                Some(coupling) => coupling.with_no_prices_if_free(),
                None => {
                    table::solve(&masses, &Cloud::new(points, axes, distance, budget)?, budget)?
                }
            }
        }
    };
    coupling.scaled(masses.scale())
}

/// The cost that [`couple`] would give, if it is quicker to find alone: where the totals are equal and
/// the points lie on a line, a sort is all that it takes.
pub fn cost_on_line(
    supply: &[f64],
    demand: &[f64],
    costs: Costs<'_>,
    budget: &Budget,
) -> Result<Option<f64>, Error> {
    let masses = Masses::new(supply, demand, budget)?;
    costs.check(masses.shape())?;
    let Costs::Points { sources, sinks, axes, distance } = costs else { return Ok(None) };
    let cost = (distance != Distance::Geo)
        .then(|| sorted::cost(&masses, [sources, sinks], axes, distance));
    Ok(cost.flatten().map(|cost| cost * masses.scale()).filter(|cost| cost.is_finite()))
}
