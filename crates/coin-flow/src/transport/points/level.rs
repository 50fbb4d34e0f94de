//! The transport problem between the clusters of one level.

use std::ops::Range;

use coin_core::Error;
use rayon::prelude::*;

use super::hierarchy::Hierarchy;
use super::metric::{Metric, Place};
use super::refine::Sketch;
use super::search::Index;
use crate::simplex::{Meter, Word};
use crate::transport::basis::Basis;
use crate::transport::optimum::{Optimum, Shipment, renamed};
use crate::transport::prices::{Chunked, WIDTH};
use crate::transport::shortlist::{self, Shortlist};

/// The nodes that compete for each pivot.
const BLOCK: usize = 12;
/// The lists are renewed once a sweep makes this many times fewer pivots than there were gains.
const DWINDLING: usize = 100;
/// A coarse level is good enough when only one node in this many could gain.
const NODES_PER_FAULT: usize = 1000;
/// When fewer than one node in this many could gain, the lists need only the gaining partners.
const NODES_PER_GAIN: usize = 20;
/// The nodes that one thread searches for between two looks at the budget.
const BATCH: usize = 128;

/// The nodes of a level are its clusters, in the order of their points.
pub(super) struct Level<'a, W> {
    hierarchy: &'a Hierarchy<W>,
    metric: Metric,
    ids: Vec<u32>,
    places: Vec<Place>,
    /// The rows, and the columns.
    sides: [Range<usize>; 2],
}

/// Which partners a search lets onto a list.
#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    /// The best, gaining or not, since they may gain after the next pivots.
    Best,
    /// Only those that gain, which is quicker.
    Gaining,
}

impl<'a, W: Word> Level<'a, W> {
    pub(super) fn new(hierarchy: &'a Hierarchy<W>, count: usize, metric: Metric) -> Self {
        let (ids, clusters) = (hierarchy.level(count), &hierarchy.clusters);
        let rows = ids.partition_point(|&id| clusters[id as usize].start < clusters[0].end);
        let places = ids.iter().map(|&id| clusters[id as usize].place).collect();
        Self { hierarchy, metric, sides: [0..rows, rows..ids.len()], ids, places }
    }

    /// The cluster of each node.
    pub(super) fn ids(&self) -> &[u32] {
        &self.ids
    }

    pub(super) fn place(&self, node: u32) -> Place {
        self.places[node as usize]
    }

    /// Improves on `sketch` until no pair gains or, unless it is to be `exact`, hardly any.
    pub(super) fn solve(
        &self,
        sketch: &Sketch<W>,
        cost: impl Fn(u32, u32) -> W + Sync,
        exact: bool,
        meter: &mut Meter<'_>,
    ) -> Result<Optimum<W>, Error> {
        let (clusters, count) = (&self.hierarchy.clusters, self.ids.len());
        let curves: Vec<_> = self.ids.iter().map(|&id| clusters[id as usize].curve).collect();
        let mut nodes = vec![0; sketch.prices.len()];
        (0..).zip(&self.ids).for_each(|(node, &id)| nodes[id as usize] = node);
        let mut shipments = renamed(sketch.shipments.clone(), &nodes);
        let mut basis =
            Basis::<W, Chunked<W>>::new(self.sides[0].len(), &curves, &shipments, &cost);
        let mut indices = [0, 1].map(|side| {
            Index::new(
                self.metric,
                &self.places,
                clusters,
                &self.ids,
                side,
                self.sides[side].clone(),
            )
        });
        let mut lists = vec![Shortlist::EMPTY; count];
        let mut search = |side: usize,
                          known: (&[Shipment<W>], &[W]),
                          lists: &mut [_],
                          wanted,
                          meter: &Meter<'_>| {
            Search::new(self, side, &mut indices[1 - side], known, wanted, &cost).run(lists, meter)
        };

        let mut prices: Vec<W> = self.ids.iter().map(|&id| sketch.prices[id as usize]).collect();
        search(0, (&shipments, &prices), &mut lists, Wanted::Best, meter)?;
        search(1, (&shipments, &prices), &mut lists, Wanted::Best, meter)?;
        let (mut side, mut gaining) = (0, count);
        while gaining > if exact { 0 } else { count / NODES_PER_FAULT } {
            shortlist::sweep(&mut basis, &lists, BLOCK, gaining / DWINDLING, meter)?;
            (shipments, prices) = (basis.shipments().collect(), basis.all_prices());
            let wanted =
                if gaining >= count / NODES_PER_GAIN { Wanted::Best } else { Wanted::Gaining };
            gaining = search(side, (&shipments, &prices), &mut lists, wanted, meter)?;
            gaining += (0..basis.root()).filter(|&node| basis.discontent(node) > W::ZERO).count();
            side = 1 - side;
        }
        Ok(Optimum { shipments, prices })
    }
}

/// One renewal of the lists of one side.
struct Search<'a, W, C> {
    level: &'a Level<'a, W>,
    side: usize,
    index: &'a Index<'a>,
    /// Prices, with the sign that makes a high one attract this side.
    worths: Vec<W>,
    /// The greatest worth on the other side. Floats count from it, which keeps them precise.
    origin: W,
    /// The worths as floats, in units of distance.
    heights: Vec<f64>,
    /// A partner must gain more than this.
    floor: W,
    cost: &'a C,
}

impl<'a, W: Word, C: Fn(u32, u32) -> W + Sync> Search<'a, W, C> {
    fn new<'b: 'a>(
        level: &'a Level<'a, W>,
        side: usize,
        index: &'a mut Index<'b>,
        (shipments, prices): (&[Shipment<W>], &[W]),
        wanted: Wanted,
        cost: &'a C,
    ) -> Self {
        let worths: Vec<W> =
            prices.iter().map(|&price| if side == 0 { price } else { -price }).collect();
        let origin = worths[level.sides[1 - side].clone()].iter().copied().max().unwrap_or(W::ZERO);
        let heights: Vec<f64> =
            worths.iter().map(|&worth| level.metric.in_distance(worth - origin)).collect();
        let mut is_busy = vec![false; prices.len()];
        shipments
            .iter()
            .flat_map(|s| [s.row, s.column])
            .for_each(|node| is_busy[node as usize] = true);
        index.fit(&heights, &is_busy);
        let floor = if wanted == Wanted::Best { -level.metric.dearest::<W>() } else { W::ZERO };
        Self { level, side, index, worths, origin, heights, floor, cost }
    }

    /// Returns the number of nodes that have a gaining partner.
    fn run(&self, lists: &mut [Shortlist<W>], meter: &Meter<'_>) -> Result<usize, Error> {
        let nodes = self.level.sides[self.side].clone();
        let batches = lists[nodes.clone()].par_chunks_mut(BATCH).enumerate();
        batches
            .map(|(batch, lists)| {
                let (mut stack, first) = (Vec::new(), nodes.start + batch * BATCH);
                let renew = |(node, list)| usize::from(self.renew(node, list, &mut stack));
                meter.check().map(|()| (first..).zip(lists).map(renew).sum::<usize>())
            })
            .sum()
    }

    /// Lets better partners push out the worst, and tells whether any gains.
    fn renew(&self, node: usize, list: &mut Shortlist<W>, stack: &mut Vec<(u32, f64)>) -> bool {
        let (metric, own) = (self.level.metric, self.worths[node]);
        let gain =
            |partner: u32, cost: W| (self.worths[partner as usize] - own - cost).max(self.floor);
        let mut gains: [W; WIDTH] =
            std::array::from_fn(|place| gain(list.partners[place], list.costs[place]));
        let worst = |gains: &[W; WIDTH]| (0..WIDTH).min_by_key(|&place| gains[place]).unwrap_or(0);
        // To gain more, a partner's rounded distance less its height must be at most this.
        let limit_for =
            |gain: W| metric.loosened(metric.in_distance(self.origin - own - gain - W::narrow(1)));
        let mut place = worst(&gains);
        let mut limit = limit_for(gains[place]);
        self.index.search(
            self.level.places[node],
            &self.heights,
            limit + 0.5,
            stack,
            |partner, distance| {
                let is_listed = |place: usize| {
                    (list.partners[place] == partner) & (list.costs[place] < W::ENDLESS)
                };
                if metric.rounded_low(distance) - self.heights[partner as usize] <= limit
                    && !(0..WIDTH).fold(false, |any, place| any | is_listed(place))
                {
                    let cost = (self.cost)(partner.min(node as u32), partner.max(node as u32));
                    if gain(partner, cost) > gains[place] {
                        (list.partners[place], list.costs[place]) = (partner, cost);
                        gains[place] = gain(partner, cost);
                        place = worst(&gains);
                        limit = limit_for(gains[place]);
                    }
                }
                limit + 0.5
            },
        );
        gains.iter().any(|&gain| gain > W::ZERO)
    }
}
