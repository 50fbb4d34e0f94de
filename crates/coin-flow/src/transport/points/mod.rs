//! Transport between points, from a few clusters down to the points themselves.
//!
//! Each level has twice the clusters of the one before and starts from its plan, so it needs only
//! a pivot or two for each node.

mod bound;
mod hierarchy;
mod level;
mod metric;
mod refine;
mod search;

use coin_core::Error;
use coin_core::internal::Points;

use self::hierarchy::Hierarchy;
use self::level::Level;
use self::metric::{Metric, Place};
use self::refine::Sketch;
use super::Optimum;
use super::basis::Shipment;
use super::problem::Problem;
use crate::simplex::{Meter, Word};

/// A level with fewer clusters than this, counting those above it, starts from nothing.
const COARSEST: usize = 64;
/// A bound on the words that a node takes, with its clusters, list and place in the tree.
const WORDS_PER_NODE: u64 = 112;

pub(super) fn solve<W: Word>(
    problem: &Problem<'_>,
    points: &Points,
    meter: &mut Meter<'_>,
) -> Result<Optimum<W>, Error> {
    let mut seats = [problem.rows(), problem.columns()].concat();
    meter.check_memory(seats.len() as u64 * WORDS_PER_NODE * size_of::<W>() as u64)?;
    let metric = Metric::new(points, problem.rate());
    // If distance costs nothing, all points are as good as one.
    let place =
        |&seat: &u32| points.positions()[if problem.rate() > 0 { seat as usize } else { 0 }];
    let hierarchy = Hierarchy::new(
        metric,
        problem.rows().len(),
        seats.iter().map(place),
        &problem.curves(),
        meter,
    )?;
    seats = hierarchy.order.iter().map(|&node| seats[node as usize]).collect();

    let finest = hierarchy.clusters.len();
    let coarser = |&count: &usize| (count >= COARSEST).then_some(count / 4 * 2);
    let counts: Vec<usize> = std::iter::successors(coarser(&finest), coarser).collect();
    let rough = |a: Place, b: Place| metric.rough_cost::<W>(a, b);
    let mut sketch = Sketch::empty();
    for &count in counts.iter().rev() {
        sketch.refine(&hierarchy, count, metric, meter)?;
        let level = Level::new(&hierarchy, count, metric);
        let cost = |row: u32, column: u32| rough(level.place(row), level.place(column));
        let optimum = level.solve(&sketch, cost, false, meter)?;
        sketch.shipments = renamed(optimum.shipments, level.ids());
        level
            .ids()
            .iter()
            .zip(optimum.prices)
            .for_each(|(&id, price)| sketch.prices[id as usize] = price);
    }

    sketch.refine(&hierarchy, finest, metric, meter)?;
    let rate = problem.rate();
    let cost = |row: u32, column: u32| {
        let [from, to] = [row, column].map(|node| seats[node as usize] as usize);
        W::narrow((points.between(from, to) * rate).into())
    };
    let optimum = Level::new(&hierarchy, finest, metric).solve(&sketch, cost, true, meter)?;
    let mut prices = optimum.prices.clone();
    hierarchy
        .order
        .iter()
        .zip(optimum.prices)
        .for_each(|(&node, price)| prices[node as usize] = price);
    Ok(Optimum { shipments: renamed(optimum.shipments, &hierarchy.order), prices })
}

fn renamed<W>(mut shipments: Vec<Shipment<W>>, names: &[u32]) -> Vec<Shipment<W>> {
    for Shipment { row, column, .. } in &mut shipments {
        (*row, *column) = (names[*row as usize], names[*column as usize]);
    }
    shipments
}
