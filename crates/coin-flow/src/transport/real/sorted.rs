//! Points on a line. With equal totals, the masses pair off in order.

use coin_core::{Budget, Distance, Error};

use super::buckets::in_order;
use super::costs::{between, bounds, length};
use super::coupling::Coupling;
use super::masses::{Masses, TOLERANCE, power_above};
use crate::transport::grains::Terms;
use crate::transport::network;

/// A coordinate may be off the line by this share of its size, which is what floats leave.
const NOISE: f64 = 1.0 / (1_u64 << 49) as f64;

/// `None` if the points are on no line, or need the general engine.
pub(super) fn solve(
    masses: &Masses<'_>,
    points: [&[f64]; 2],
    axes: usize,
    distance: Distance,
    budget: &Budget,
) -> Result<Option<Coupling>, Error> {
    let Some((main, stretch)) = direction(points, axes, distance) else { return Ok(None) };
    let along = |side: usize| points[side].chunks_exact(axes).map(move |point| point[main]);
    if masses.is_balanced {
        let sides =
            both_in_order(|side| along(side).enumerate().map(|(index, at)| (at, index as u32)));
        return Ok(Some(pair_off(masses, &sides, |step| stretch * power(step, distance))));
    }
    if distance == Distance::Squared {
        return Ok(None);
    }

    let [low, high] = bounds(points, axes)[main];
    let ([sources, _], (coins, mass_unit)) = (masses.shape(), masses.in_coins(false));
    let terms = |(node, &coins): (usize, &u64)| {
        let least = if node < sources { 0 } else { coins };
        Terms { corners: [least, least, coins, coins], slopes: [0; 3] }
    };
    let terms: Vec<Terms> = coins.iter().enumerate().map(terms).collect();
    // The quick engine needs the longest gap times the nodes to fit 60 bits.
    let mut sorted: Vec<f64> = along(0).chain(along(1)).collect();
    sorted.sort_unstable_by(f64::total_cmp);
    let gap = sorted.windows(2).map(|two| two[1] - two[0]).fold(0.0, f64::max);
    let finest = power_above((high - low) / (1_u64 << 61) as f64);
    for unit in
        [power_above(gap * (coins.len() + 1) as f64 / (1_u64 << 59) as f64).max(finest), finest]
    {
        let positions: Vec<u64> =
            along(0).chain(along(1)).map(|at| ((at - low) / unit).round() as u64).collect();
        let Some(optimum) = network::on_line(sources, &positions, &terms, budget)? else { break };
        let shipments = optimum
            .shipments
            .iter()
            .map(|it| (it.row, it.column - sources as u32, it.amount as f64 * mass_unit));
        let price = |price: &i128| *price as f64 * unit * stretch;
        let (of_sources, of_sinks) = optimum.prices.split_at(sources);
        let prices = [
            of_sources.iter().map(|it| (-price(it)).min(0.0)).collect(),
            of_sinks.iter().map(price).collect(),
        ];
        let cost = |source: usize, sink: usize| between(points, axes, [source, sink], distance);
        let coupling = Coupling::new(shipments.collect(), prices, cost);
        if coupling.dearest == 0.0 || 2.0 * unit * stretch <= TOLERANCE * coupling.dearest {
            return Ok(Some(coupling));
        }
    }
    Ok(None)
}

/// The axis along which the line runs furthest, and the distance for a step of 1 along that axis.
fn direction(points: [&[f64]; 2], axes: usize, distance: Distance) -> Option<(usize, f64)> {
    if axes == 1 {
        return Some((0, 1.0));
    }
    let bounds = bounds(points, axes);
    let side = |axis: usize| bounds[axis][1] - bounds[axis][0];
    let main = (0..axes).max_by(|&a, &b| side(a).total_cmp(&side(b)))?;
    let all = || points.iter().flat_map(|side| side.chunks_exact(axes));
    let [first, last] = bounds[main].map(|end| all().find(|point| point[main] == end));
    let (first, last) = (first?, last?);
    let slopes: Vec<f64> =
        (0..axes).map(|axis| (last[axis] - first[axis]) / side(main).max(1e-300)).collect();
    let is_on_line = |point: &[f64]| {
        (0..axes).all(|axis| {
            let expected = (point[main] - first[main]) * slopes[axis];
            (point[axis] - first[axis] - expected).abs() <= NOISE * side(axis)
        })
    };
    all().all(is_on_line).then(|| (main, length(slopes.iter().copied(), distance)))
}

/// The least cost alone, if the totals are equal and the points lie on a line.
pub(super) fn cost(
    masses: &Masses<'_>,
    points: [&[f64]; 2],
    axes: usize,
    distance: Distance,
) -> Option<f64> {
    let (main, stretch) = direction(points, axes, distance).filter(|_| masses.is_balanced)?;
    let along = |side: usize| points[side].chunks_exact(axes).map(move |point| point[main]);
    let mut total = 0.0;
    let mut add = |step: f64, amount: f64| total += amount * power(step, distance);
    if masses.is_even() {
        let sides = both_in_order(|side| along(side).map(|at| (at, ())));
        staircase(
            &sides,
            |side, ()| masses.of(side, 0),
            |_, [from, to], amount| add(from.0 - to.0, amount),
        );
    } else {
        let sides = both_in_order(|side| {
            along(side).enumerate().map(move |(index, at)| (at, masses.of(side, index)))
        });
        staircase(&sides, |_, mass| mass, |_, [from, to], amount| add(from.0 - to.0, amount));
    }
    Some(total * stretch)
}

#[inline(always)]
fn power(step: f64, distance: Distance) -> f64 {
    if distance == Distance::Squared { step * step } else { step.abs() }
}

fn both_in_order<T: Copy + Default + Send, I: ExactSizeIterator<Item = (f64, T)> + Clone>(
    side: impl Fn(usize) -> I + Sync,
) -> [Vec<(f64, T)>; 2] {
    rayon::join(|| in_order(side(0)), || in_order(side(1))).into()
}

/// The north-west corner rule, which is cheapest for any convex cost of the step. It visits pairs,
/// each with the side whose node is new and with its amount, which may be 0.
#[inline(always)]
fn staircase<T: Copy>(
    sides: &[Vec<(f64, T)>; 2],
    mass: impl Fn(usize, T) -> f64,
    mut visit: impl FnMut(usize, [(f64, T); 2], f64),
) {
    let (mut source, mut sink, mut side) = (0, 0, 1);
    let (mut supply, mut demand) = (mass(0, sides[0][0].1), mass(1, sides[1][0].1));
    loop {
        let amount = if supply < demand { supply } else { demand };
        visit(side, [sides[0][source], sides[1][sink]], amount);
        (supply, demand) = (supply - amount, demand - amount);
        let (has_source, has_sink) = (source + 1 < sides[0].len(), sink + 1 < sides[1].len());
        if has_source && (supply == 0.0 || !has_sink) {
            (source, side) = (source + 1, 0);
            supply = mass(0, sides[0][source].1);
        } else if has_sink {
            (sink, side) = (sink + 1, 1);
            demand = mass(1, sides[1][sink].1);
        } else {
            return;
        }
    }
}

/// The prices follow from the same staircase as the shipments.
fn pair_off(
    masses: &Masses<'_>,
    sides: &[Vec<(f64, u32)>; 2],
    cost: impl Fn(f64) -> f64,
) -> Coupling {
    let (shape, mut prices) = (masses.shape(), [0.0; 2]);
    let mut coupling = Coupling::new(Vec::new(), shape.map(|count| vec![0.0; count]), |_, _| 0.0);
    coupling.shipments.reserve(shape[0] + shape[1]);
    staircase(
        sides,
        |side, index| masses.of(side, index as usize),
        |side, ends @ [from, to], amount| {
            let unit_cost = cost(from.0 - to.0);
            prices[side] = unit_cost - prices[1 - side];
            coupling.prices[side][ends[side].1 as usize] = prices[side];
            if amount > 0.0 {
                coupling.shipments.push((from.1, to.1, amount));
                coupling.cost += amount * unit_cost;
            }
        },
    );
    coupling.with_highest_at_zero()
}
