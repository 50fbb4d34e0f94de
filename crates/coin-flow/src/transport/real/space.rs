//! Many points in up to three dimensions, or on the Earth, for the engine that clusters them.

use coin_core::internal::{Measure, Pairs, Points};
use coin_core::{Budget, Distance, Error, Topology};

use super::costs::{between, bounds, length};
use super::coupling::Coupling;
use super::masses::{Masses, TOLERANCE};
use super::rounding::Coins;
use crate::simplex::Meter;
use crate::transport::points;

/// The points are scaled until their box is this long, and distances get 12 places or more.
const LONGEST: f64 = 8.0;
const PLACES: [u32; 2] = [12, 17];
/// With more nodes the arithmetic is wide anyway, and neighbours are close enough to need a place more.
const MANY_NODES: usize = 100_000;
/// Floats place a point on the Earth no better than this many places of a metre.
const GEO_PLACES: u32 = 8;

/// `None` if the distances in use are too short, beside the longest, to be rounded.
pub(super) fn solve(
    masses: &Masses<'_>,
    points: [&[f64]; 2],
    axes: usize,
    distance: Distance,
    budget: &Budget,
) -> Result<Option<Coupling>, Error> {
    let (coins, meter) = (Coins::new(masses), &mut Meter::new(budget));
    let all = || {
        [coins.row_side, 1 - coins.row_side]
            .into_iter()
            .flat_map(|side| points[side].chunks_exact(axes))
    };
    if distance == Distance::Geo {
        let degrees: Vec<[f64; 2]> = all().map(|point| [point[0], point[1]]).collect();
        let metres = points_of(&Topology::points(&degrees, distance, 0)?).longest();
        let places = 12_u32.saturating_sub(metres.ilog10()).min(GEO_PLACES);
        let (topology, unit) =
            (Topology::points(&degrees, distance, places)?, 0.1_f64.powi(places as i32));
        let sphere = points_of(&topology);
        let first = |side: usize| if side == coins.row_side { 0 } else { coins.rows };
        let cost = |source: usize, sink: usize| {
            let [a, b] = [first(0) + source, first(1) + sink].map(|node| sphere.positions()[node]);
            sphere.across([0, 1, 2].map(|axis| a[axis] - b[axis])) * unit
        };
        return rounded(&coins, sphere, unit, cost, meter).map(Some);
    }

    let bounds = bounds(points, axes);
    let longest = length(bounds.iter().map(|[low, high]| high - low), distance).max(1e-290);
    let stretch =
        if distance == Distance::Squared { (LONGEST / longest).sqrt() } else { LONGEST / longest };
    let scaled = |point: &[f64]| {
        [0, 1, 2]
            .map(|axis| point.get(axis).map_or(0.0, |value| (value - bounds[axis][0]) * stretch))
    };
    let scaled: Vec<[f64; 3]> = all().map(scaled).collect();
    let is_whole = masses.is_whole
        && distance != Distance::Euclid
        && all().flatten().all(|&value| value == value as i64 as f64);
    let extra = u32::from(scaled.len() > MANY_NODES && distance == Distance::Squared);
    for places in [PLACES[0] + extra, PLACES[1]] {
        let topology = Topology::points(&scaled, distance, places)?;
        let unit = longest / LONGEST / 10_u64.pow(places) as f64;
        let cost = |source: usize, sink: usize| between(points, axes, [source, sink], distance);
        let coupling = rounded(&coins, points_of(&topology), unit, cost, meter)?;
        // Whole costs are exact while rounding adds up to less than 1 round any cycle.
        let is_exact = !is_whole || unit * scaled.len() as f64 <= 1.0;
        if coupling.dearest == 0.0 || (unit <= TOLERANCE * coupling.dearest && is_exact) {
            return Ok(Some(coupling));
        }
    }
    Ok(None)
}

fn points_of(topology: &Topology) -> &Points {
    match topology.pairs().map(Pairs::measure) {
        Some(Measure::Points(points)) => points,
        _ => unreachable!("the topology was made from points"),
    }
}

fn rounded(
    coins: &Coins<'_>,
    points: &Points,
    unit: f64,
    cost: impl Fn(usize, usize) -> f64,
    meter: &mut Meter<'_>,
) -> Result<Coupling, Error> {
    let (grains, rows) = (coins.grains(points.longest().into()), coins.rows);
    let seats: Vec<u32> = (0..points.positions().len() as u32).collect();
    let optimum = match grains.fit::<i64>() {
        true => points::solve::<i64>(
            rows,
            &seats,
            &grains.curves(rows, coins.terms()),
            points,
            1,
            meter,
        )?
        .widened(),
        false => {
            points::solve(rows, &seats, &grains.curves(rows, coins.terms()), points, 1, meter)?
        }
    };
    coins.coupling(&optimum, unit, cost)
}
