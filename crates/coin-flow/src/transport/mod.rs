//! The transportation problem: instances whose costs come from a matrix or from points.
//!
//! Senders and receivers are the rows and columns of a table with far more pairs than a plan uses.
//! A network simplex pivots over a short list of partners for each node, and searches of all pairs
//! renew the lists until none gains. `docs/methods/transport.md` has the reasoning.

mod basis;
mod curve;
mod dense;
mod points;
mod prices;
mod problem;
mod shortlist;

use coin_core::internal::{Measure, Pairs, cost_overflow};
use coin_core::{Budget, Error, Instance, Plan};

use self::basis::Shipment;
use self::prices::{BLOCK_NODES, Chunked, Masks};
use self::problem::Problem;
use crate::simplex::{Meter, Word};

/// Up to this many pairs, filling in a table of distances is quicker than clustering the points.
const FEW_PAIRS: usize = 1 << 17;
/// Up to this many nodes, shifting every price of a subtree is quicker than keeping chunks.
const FEW_NODES: usize = 1 << 11;

/// A cheapest flow under the nodes' curves, and a price for each node.
struct Optimum<W> {
    shipments: Vec<Shipment<W>>,
    prices: Vec<W>,
}

/// A cheapest plan for an instance whose costs are these `pairs`. It is not yet verified.
pub(crate) fn solve<'a>(
    instance: &'a Instance<'a>,
    pairs: &'a Pairs,
    budget: &Budget,
) -> Result<Plan<'a>, Error> {
    let meter = &mut Meter::new(budget);
    meter.check()?;
    let problem = Problem::new(instance, pairs, meter)?;
    if problem.fits::<i32>() && problem.rows().len() + problem.columns().len() < BLOCK_NODES {
        problem.plan(dense::solve::<i32, Masks<i32, true>>(&problem, meter)?)
    } else if problem.fits::<i64>() {
        problem.plan(optimum::<i64>(&problem, meter)?)
    } else if problem.fits::<i128>() {
        problem.plan(optimum::<i128>(&problem, meter)?)
    } else {
        Err(cost_overflow())
    }
}

fn optimum<W: Word>(problem: &Problem<'_>, meter: &mut Meter<'_>) -> Result<Optimum<W>, Error> {
    let (rows, columns) = (problem.rows().len(), problem.columns().len());
    match problem.measure() {
        Measure::Points(points) if rows.saturating_mul(columns) > FEW_PAIRS => {
            points::solve(problem, points, meter)
        }
        _ if rows + columns <= FEW_NODES => dense::solve::<W, Masks<W, false>>(problem, meter),
        _ => dense::solve::<W, Chunked<W>>(problem, meter),
    }
}
