//! Equal masses, which make the problem an assignment.

use coin_assign::{Computed, Outcome};
use coin_core::{Budget, Error, ErrorKind};

use super::optimum::{Optimum, Shipment};
use super::problem::Problem;

/// Amounts are in coins. `None` if the problem is no assignment, has no plan, or has huge costs.
pub(super) fn solve(
    problem: &Problem<'_>,
    budget: &Budget,
) -> Result<Option<Optimum<i128>>, Error> {
    let (rows, nodes) = (problem.rows().len(), problem.seats().len());
    let Some(mass) = (rows < nodes).then(|| problem.terms(0).corners[3]) else { return Ok(None) };
    let (is_square, sides) = (2 * rows == nodes, [0..rows, rows..nodes]);
    let all_have = |side: usize, corners: [u64; 4]| {
        sides[side].clone().all(|node| problem.terms(node).corners == corners)
    };
    let is_full = [0, 1].map(|side| all_have(side, [mass; 4]));
    let may_keep = |side: usize| all_have(side, [0, 0, mass, mass]);
    if !(is_full[1] && (may_keep(0) || (is_square && is_full[0]))
        || is_square && is_full[0] && may_keep(1))
    {
        return Ok(None);
    }
    // Handling decides which rows take part, unless all do.
    let handling = |row: usize| if is_square { 0.0 } else { problem.terms(row).slopes[1] as f64 };
    let handling: Vec<f64> = (0..rows).map(handling).collect();

    // The choosing side has no more nodes, and reads a matrix along its rows if it can.
    let choosers = if is_square && problem.rows_send() { 0 } else { 1 };
    let (own, others) = (sides[choosers].clone(), sides[1 - choosers].clone());
    let fill = |chooser: usize, costs: &mut [f64]| {
        problem.fill(own.start + chooser, costs, f64::INFINITY, |cost| cost as i64 as f64);
        costs.iter_mut().zip(&handling).for_each(|(cost, handling)| *cost += handling);
    };
    let best = match Computed::new(own.len(), others.len(), &fill)?.whole().assign(budget) {
        Ok(Outcome::Assigned(best)) => best,
        Err(error) if error.kind() != ErrorKind::Overflow => return Err(error),
        _ => return Ok(None),
    };
    let shipment = |&(chooser, other): &(usize, usize)| {
        let ends = [own.start + chooser, others.start + other].map(|node| node as u32);
        Shipment { row: ends[choosers], column: ends[1 - choosers], amount: mass.into() }
    };
    let duals = [best.row_prices(), best.column_prices()];
    let of_rows = duals[choosers].iter().zip(&handling).map(|(dual, handling)| handling - dual);
    let prices = of_rows.chain(duals[1 - choosers].iter().copied()).map(|price| price as i128);
    Ok(Some(Optimum {
        shipments: best.pairs().iter().map(shipment).collect(),
        prices: prices.collect(),
    }))
}
