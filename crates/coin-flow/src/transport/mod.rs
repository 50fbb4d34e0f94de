//! The transportation problem: instances whose costs come from a matrix or from points.
//!
//! Senders and receivers are the rows and columns of a table with far more pairs than a plan uses.
//! A network simplex pivots over a short list of partners for each node, and searches of all pairs
//! renew the lists until none gains. Equal masses, and points on a line, have quicker ways.
//! `docs/methods/transport.md` has the reasoning.

mod basis;
mod curve;
mod dense;
mod equal;
mod grains;
mod network;
mod optimum;
mod points;
mod prices;
mod problem;
pub(crate) mod real;
mod shortlist;

use coin_core::internal::{Measure, Pairs, cost_overflow};
use coin_core::{Budget, Error, Instance, Plan};

use self::dense::DenseCosts;
use self::optimum::Optimum;
use self::points::FEW_PAIRS;
use self::prices::{BLOCK_NODES, Chunked, Masks};
use self::problem::Problem;
use crate::Edge;
use crate::simplex::{Meter, Word};

/// A table with this many rows for each column is thin. Each pivot then moves a column's price past
/// just one row, so the scans that it takes grow with the rows, unless the supply is ample.
const THIN: usize = 1 << 12;
/// After so many, the general engines take over.
const THIN_SCANS: usize = 12;
/// What they need for a pair.
const BYTES_PER_PAIR: u64 = 200;

/// A cheapest plan for an instance whose costs are these `pairs`. It is not yet verified.
pub(crate) fn solve<'a>(
    instance: &'a Instance<'a>,
    pairs: &'a Pairs,
    budget: &Budget,
) -> Result<Plan<'a>, Error> {
    let meter = &mut Meter::new(budget);
    meter.check()?;
    let problem = Problem::new(instance, pairs, meter)?;
    let grains = problem.grains();
    if let Some(optimum) = in_coins(&problem, meter)? {
        problem.plan(optimum, |coins| coins as u64)
    } else if grains.fit::<i32>() && problem.seats().len() < BLOCK_NODES {
        let table = table::<i32>(&problem, meter)?;
        let optimum = dense::solve_with::<_, Masks<_, true>>(&table, &problem.curves(), meter)?;
        problem.plan(optimum, |amount| grains.in_coins(amount.into()))
    } else if grains.fit::<i64>() {
        problem.plan(in_grains::<i64>(&problem, meter)?, |amount| grains.in_coins(amount.into()))
    } else if grains.fit::<i128>() {
        problem.plan(in_grains::<i128>(&problem, meter)?, |amount| grains.in_coins(amount))
    } else {
        Err(cost_overflow())
    }
}

/// The answer of an engine for a special case, if one applies.
fn in_coins(problem: &Problem<'_>, meter: &mut Meter<'_>) -> Result<Option<Optimum<i128>>, Error> {
    let (rows, columns, grains) = (problem.rows().len(), problem.columns().len(), problem.grains());
    let terms = || (0..rows + columns).map(|node| problem.terms(node)).collect::<Vec<_>>();
    if let Measure::Points(points) = problem.measure()
        && problem.pair_count() > FEW_PAIRS
    {
        let Some(along) = points.line() else { return Ok(None) };
        let position = |&seat: &u32| along[seat as usize] * problem.rate();
        let positions: Vec<u64> = problem.seats().iter().map(position).collect();
        return network::on_line(rows, &positions, &terms(), meter.budget());
    }
    let assignment = equal::solve(problem, meter.budget())?;
    let is_thin = (1..=rows / THIN).contains(&columns)
        && grains.fit::<i64>()
        && meter.check_memory(BYTES_PER_PAIR * problem.pair_count() as u64).is_ok();
    if assignment.is_some() || !is_thin {
        return Ok(assignment);
    }
    let (table, curves) = (table::<i64>(problem, meter)?, problem.curves());
    if let Some(optimum) = dense::within::<_, Chunked<_>>(THIN_SCANS, &table, &curves, meter)? {
        return Ok(Some(optimum.map_amounts(|amount| grains.in_coins(amount.into()).into())));
    }
    let pairs = table.pairs().map(|(row, column, cost)| Edge::new(row, rows + column, cost));
    network::thin(rows, pairs, &terms(), meter.budget())
}

fn in_grains<W: Word>(problem: &Problem<'_>, meter: &mut Meter<'_>) -> Result<Optimum<W>, Error> {
    match problem.measure() {
        Measure::Points(points) if problem.pair_count() > FEW_PAIRS => {
            let (rows, seats) = (problem.rows().len(), problem.seats());
            points::solve(rows, seats, &problem.curves(), points, problem.rate(), meter)
        }
        _ => dense::solve(&table(problem, meter)?, &problem.curves(), meter),
    }
}

fn table<'t, W: Word>(
    problem: &Problem<'_>,
    meter: &Meter<'_>,
) -> Result<DenseCosts<'t, W>, Error> {
    let fill = |row: usize, costs: &mut [W]| {
        problem.fill(row, costs, W::ENDLESS, |cost| W::narrow(cost.into()));
    };
    DenseCosts::stored([problem.rows().len(), problem.columns().len()], fill, meter)
}
