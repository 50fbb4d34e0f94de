//! Transport between points, from a few clusters down to the points themselves.
//!
//! Each level has twice the clusters of the one before and starts from its plan, so it needs only
//! a pivot or two for each node.
//!
//! The first shortlists come from the coarser level's prices, since the new tree's own add up small
//! errors along its paths. Searches alternate between rows and columns, so that one sender can
//! quickly gain thousands of receivers.

mod bound;
mod frame;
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
use super::curve::Curve;
use super::optimum::{Optimum, renamed};
use crate::simplex::{Meter, Word};

/// Up to this many pairs, filling in a table of distances is quicker than clustering the points.
pub(super) const FEW_PAIRS: usize = 1 << 17;
/// A level with fewer clusters than this, counting those above it, starts from nothing.
const COARSEST: usize = 64;
/// A bound on the words that a node takes, with its clusters, list and place in the tree.
const WORDS_PER_NODE: u64 = 112;

/// Each node has a seat among the `points`, and a curve. A unit of distance costs `rate`.
pub(super) fn solve<W: Word>(
    rows: usize,
    seats: &[u32],
    curves: &[Curve<W>],
    points: &Points,
    rate: u64,
    meter: &mut Meter<'_>,
) -> Result<Optimum<W>, Error> {
    meter.check_memory(seats.len() as u64 * WORDS_PER_NODE * size_of::<W>() as u64)?;
    let metric = Metric::new(points, rate);
    // If distance costs nothing, all points are as good as one.
    let place = |&seat: &u32| points.positions()[if rate > 0 { seat as usize } else { 0 }];
    let mut places: Vec<Place> = seats.iter().map(place).collect();
    let weights = frame::align(&mut places, rows, metric.kind);
    let hierarchy = Hierarchy::new(metric, rows, places, weights, curves, meter)?;
    let seats: Vec<u32> = hierarchy.order.iter().map(|&node| seats[node as usize]).collect();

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
