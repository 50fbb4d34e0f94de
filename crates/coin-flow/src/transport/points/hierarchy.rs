//! Nested clusters of the rows, and of the columns.

use std::collections::BinaryHeap;

use coin_core::Error;

use super::metric::{Metric, Place, bounds, float, minus};
use crate::simplex::{Meter, Word};
use crate::transport::curve::Curve;

/// Below this depth a cluster is halved by count, which bounds the depth for any points.
const MOST_CUTS_BY_LENGTH: u8 = 40;

/// A range of [`Hierarchy::order`], which stands for its nodes on a coarse level.
#[derive(Clone, Copy)]
pub(super) struct Cluster<W> {
    pub(super) start: u32,
    pub(super) end: u32,
    /// The first of its two halves, or `u32::MAX` for a single node.
    pub(super) halves: u32,
    pub(super) place: Place,
    pub(super) curve: Curve<W>,
}

/// Clusters are numbered as they are made, from 0 for all rows and 1 for all columns, and the
/// one that blurs the most is always split next. So any even number of them is a level.
pub(super) struct Hierarchy<W> {
    pub(super) clusters: Vec<Cluster<W>>,
    /// The nodes, with neighbours close together. Rows still come first.
    pub(super) order: Vec<u32>,
}

impl<W: Word> Hierarchy<W> {
    /// A length along each axis counts by its weight.
    pub(super) fn new(
        metric: Metric,
        rows: usize,
        places: Vec<Place>,
        weights: Place,
        curves: &[Curve<W>],
        meter: &Meter<'_>,
    ) -> Result<Self, Error> {
        let mut nodes: Vec<(Place, u32)> = places.into_iter().zip(0..).collect();
        let mut clusters: Vec<Cluster<W>> = Vec::with_capacity(2 * nodes.len());
        let mut queue = BinaryHeap::new();
        let (mut ranges, mut depth) = ([0..rows, rows..nodes.len()], 0);
        loop {
            for range in ranges {
                let (start, end) = (range.start as u32, range.end as u32);
                let (place, node) = nodes[range.start];
                if range.len() > 1 {
                    let (length, middle) = halve(&mut nodes[range.clone()], weights, depth);
                    let blur = (length * range.len() as f64).to_bits();
                    queue.push((blur, end - start, clusters.len() as u32, middle as u32, depth));
                }
                let curve = curves[node as usize];
                clusters.push(Cluster { start, end, halves: u32::MAX, place, curve });
            }
            if clusters.len() < 256 || clusters.len().is_multiple_of(256) {
                meter.check()?;
            }
            let Some((_, _, id, middle, above)) = queue.pop() else { break };
            clusters[id as usize].halves = clusters.len() as u32;
            let Cluster { start, end, .. } = clusters[id as usize];
            let [start, middle, end] = [start, start + middle, end].map(|index| index as usize);
            (ranges, depth) = ([start..middle, middle..end], above + 1);
        }
        for id in (0..clusters.len()).rev() {
            if let Some([a, b, ..]) = clusters.get(clusters[id].halves as usize..) {
                (clusters[id].place, clusters[id].curve) = merge(metric, a, b);
            }
        }
        Ok(Self { clusters, order: nodes.iter().map(|node| node.1).collect() })
    }

    /// The clusters among the first `count` whose halves are not, in the order of their nodes.
    pub(super) fn level(&self, count: usize) -> Vec<u32> {
        let (mut level, mut stack) = (Vec::with_capacity(count / 2 + 1), vec![1, 0]);
        while let Some(id) = stack.pop() {
            match self.clusters[id as usize].halves {
                halves if (halves as usize) < count => stack.extend([halves + 1, halves]),
                _ => level.push(id),
            }
        }
        level
    }
}

/// Cuts across the longest side of the nodes' box. Returns its length, and the first part's count.
fn halve(nodes: &mut [(Place, u32)], weights: Place, depth: u8) -> (f64, usize) {
    let [low, high] = bounds(nodes.iter().map(|node| node.0));
    let sides = minus(high, low);
    let length = |axis: usize| sides[axis] * weights[axis];
    let axis = (1..3).fold(0, |best, axis| if length(axis) > length(best) { axis } else { best });
    let (cut, mut count) = (low[axis] + sides[axis] / 2.0, 0);
    for index in 0..nodes.len() {
        let is_low = nodes[index].0[axis] < cut;
        nodes.swap(count, index);
        count += usize::from(is_low);
    }
    if count == 0 || count == nodes.len() || depth >= MOST_CUTS_BY_LENGTH {
        count = nodes.len() / 2;
        nodes.select_nth_unstable_by(count, |a, b| a.0[axis].total_cmp(&b.0[axis]));
    }
    (length(axis), count)
}

/// Corners add up, so that a volume at a corner splits into two such. Places and slopes are means.
fn merge<W: Word>(metric: Metric, a: &Cluster<W>, b: &Cluster<W>) -> (Place, Curve<W>) {
    let mut curve = a.curve;
    for index in 0..4 {
        curve.corners[index] += b.curve.corners[index].min(W::ENDLESS - a.curve.corners[index]);
    }
    let share = |a: W, b: W| (float(b) + 1.0) / (float(a) + float(b) + 2.0);
    for index in 1..4 {
        let width = |curve: &Curve<W>| curve.corners[index] - curve.corners[index - 1];
        let step = b.curve.slopes[index] - a.curve.slopes[index];
        let slope = curve.slopes[index]
            + W::narrow(((float(step) * share(width(&a.curve), width(&b.curve))) as i64).into());
        curve.slopes[index] = slope.clamp(curve.slopes[index - 1], curve.slopes[4]);
    }
    let share = share(a.curve.mass(), b.curve.mass());
    let mean = std::array::from_fn(|axis| a.place[axis] + (b.place[axis] - a.place[axis]) * share);
    (metric.settle(mean), curve)
}
