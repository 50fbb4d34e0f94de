//! From the plan of one level to a start for the next.
//!
//! A cluster's shipments are lined up by how much they favour its first half, which takes them in
//! turn until it is full. At most one is split, so the shipments stay a forest and the start is
//! a basic solution.

use coin_core::Error;

use super::hierarchy::{Cluster, Hierarchy};
use super::metric::{Metric, float};
use crate::simplex::{Meter, Word};
use crate::transport::optimum::Shipment;

/// A plan between clusters.
pub(super) struct Sketch<W> {
    pub(super) shipments: Vec<Shipment<W>>,
    /// By cluster. A half's price is what its whole's partners offer it. Unlike the prices of the
    /// finer tree, these do not add up small errors along its paths.
    pub(super) prices: Vec<W>,
}

impl<W: Word> Sketch<W> {
    /// Nothing is shipped between all rows and all columns.
    pub(super) fn empty() -> Self {
        Self { shipments: Vec::new(), prices: vec![W::ZERO; 2] }
    }

    /// Splits clusters until all are of the level with `count`.
    pub(super) fn refine(
        &mut self,
        hierarchy: &Hierarchy<W>,
        count: usize,
        metric: Metric,
        meter: &Meter<'_>,
    ) -> Result<(), Error> {
        let clusters = &hierarchy.clusters;
        let is_coarse = |id: u32| (clusters[id as usize].halves as usize) < count;
        // Idle clusters ship nothing, and their halves keep the price.
        let known = self.prices.len();
        self.prices.resize(count, W::ZERO);
        for (id, cluster) in clusters[..count].iter().enumerate() {
            let halves = cluster.halves as usize;
            if (known..count).contains(&halves) {
                (self.prices[halves], self.prices[halves + 1]) = (self.prices[id], self.prices[id]);
            }
        }
        let mut pending = std::mem::take(&mut self.shipments);
        let (mut next, mut line) = (Vec::new(), Vec::new());
        let mut is_row = true;
        while !pending.is_empty() {
            let ends = |s: &Shipment<W>| if is_row { (s.row, s.column) } else { (s.column, s.row) };
            pending.sort_unstable_by_key(|shipment| ends(shipment).0);
            for group in pending.chunk_by(|a, b| ends(a).0 == ends(b).0) {
                let whole = ends(&group[0]).0;
                if !is_coarse(whole) {
                    next.extend_from_slice(group);
                    continue;
                }
                let first = clusters[whole as usize].halves;
                let halves = [first, first + 1].map(|half| &clusters[half as usize]);
                let (mut volume, mut leaning, mut offers) = (W::ZERO, 0.0, [W::MAX; 2]);
                line.clear();
                for shipment in group {
                    let partner = ends(shipment).1;
                    let costs = halves.map(|half| {
                        metric.rough_cost::<W>(half.place, clusters[partner as usize].place)
                    });
                    let price = self.prices[partner as usize];
                    for (offer, cost) in offers.iter_mut().zip(costs) {
                        *offer = (*offer).min(if is_row { cost - price } else { cost + price });
                    }
                    volume += shipment.amount;
                    leaning += float(costs[0] - costs[1]) * float(shipment.amount);
                    line.push((costs[0] - costs[1], partner, shipment.amount));
                }
                for half in 0..2 {
                    let offer = offers[half].min(-halves[half].curve.above(W::ZERO).slope);
                    self.prices[first as usize + half] = if is_row { -offer } else { offer };
                }
                line.sort_unstable();
                let mut room = first_share(halves, volume, leaning / float(volume));
                for &(_, partner, amount) in &line {
                    let taken = amount.min(room);
                    room -= taken;
                    for (half, amount) in [(first, taken), (first + 1, amount - taken)] {
                        let (row, column) = if is_row { (half, partner) } else { (partner, half) };
                        next.extend((amount > W::ZERO).then_some(Shipment { row, column, amount }));
                    }
                }
            }
            pending.clear();
            for shipment in next.drain(..) {
                let is_done = !is_coarse(shipment.row) && !is_coarse(shipment.column);
                (if is_done { &mut self.shipments } else { &mut pending }).push(shipment);
            }
            is_row = !is_row;
            meter.check()?;
        }
        Ok(())
    }
}

/// The first half's part of `volume`, which leaves at most one half away from a corner. A coin
/// costs `dearer` more to ship from the first half than from the second.
fn first_share<W: Word>([a, b]: [&Cluster<W>; 2], volume: W, dearer: f64) -> W {
    let (a, b) = (&a.curve, &b.curve);
    let piece = (0..4).filter(|&index| a.corners[index] < volume - b.corners[index]).count();
    let low = |corners: &[W; 4]| piece.checked_sub(1).map_or(W::ZERO, |index| corners[index]);
    let high = |corners: &[W; 4]| corners.get(piece).copied().unwrap_or(W::ENDLESS);
    match dearer + float(a.slopes[piece] - b.slopes[piece]) <= 0.0 {
        true => high(&a.corners).min(volume - low(&b.corners)),
        false => low(&a.corners).max(volume - high(&b.corners)),
    }
}
