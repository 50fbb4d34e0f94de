//! A problem in the form that the search, the bound and the export share.
//!
//! Each product counts whole packs, which makes it a flow problem with a convex cost at each
//! [`Node`]. An [`Arc`] is one product on one lane, and a [`PricedLane`] is a lane with its terms.

mod build;
mod lanes;
mod node;
mod omitted;
mod reach;
mod rule;
mod seats;
mod units;

use std::ops::Range;

use coin_core::{Lane, Transfer};

pub(crate) use self::lanes::Lanes;
pub(crate) use self::node::{Curve, FAR, Hinge, Node};
pub(crate) use self::rule::Rule;
pub(crate) use self::units::supply;
pub(crate) use self::units::{Units, too_large};

/// One product on one lane.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arc {
    pub(crate) tail: u32,
    pub(crate) head: u32,
    pub(crate) route: u32,
    pub(crate) good: u32,
    /// For each pack.
    pub(crate) cost: i64,
    /// Some cheapest plan keeps within this on every arc.
    pub(crate) upper: i64,
}

/// A lane that some product has a use for. Its bounds are cut down to the cargo that could use it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PricedLane {
    pub(crate) lane: Lane,
    pub(crate) fixed: i64,
    pub(crate) load: i64,
    pub(crate) vehicles: i64,
    /// In coins; [`FAR`] if it cannot bind.
    pub(crate) limit: i64,
    /// Whether its products can get in each other's way.
    pub(crate) is_tight: bool,
}

impl PricedLane {
    /// The vehicles that a cargo needs.
    #[inline]
    pub(crate) fn vehicles_for(&self, coins: i64, weight: i64) -> i64 {
        if weight <= self.load { i64::from(coins > 0) } else { (weight - 1) / self.load + 1 }
    }
}

/// A product, by the pack.
#[derive(Clone, Debug)]
pub(crate) struct PackedProduct {
    pub(crate) product: usize,
    pub(crate) pack: i64,
    pub(crate) weight: i64,
    /// An arc carries 0 or at least this, which is at least 1.
    pub(crate) least: i64,
    pub(crate) nodes: Range<usize>,
    pub(crate) arcs: Range<usize>,
}

/// A list of arcs for each node or route, stored end to end.
#[derive(Debug, Default)]
pub(crate) struct Lists {
    starts: Vec<u32>,
    arcs: Vec<u32>,
}

impl Lists {
    /// Files each arc under each of its `keys`.
    fn new<const N: usize>(count: usize, arcs: &[Arc], keys: impl Fn(&Arc) -> [u32; N]) -> Self {
        let mut starts = vec![0; count + 1];
        arcs.iter().flat_map(&keys).for_each(|key| starts[key as usize] += 1);
        (0..count).for_each(|key| starts[key + 1] += starts[key]);
        let mut filed = vec![0; N * arcs.len()];
        for (index, arc) in arcs.iter().enumerate().rev() {
            for key in keys(arc) {
                starts[key as usize] -= 1;
                filed[starts[key as usize] as usize] = index as u32;
            }
        }
        Self { starts, arcs: filed }
    }

    #[inline]
    pub(crate) fn span(&self, key: usize) -> Range<usize> {
        self.starts[key] as usize..self.starts[key + 1] as usize
    }

    #[inline]
    pub(crate) fn of(&self, key: usize) -> &[u32] {
        &self.arcs[self.span(key)]
    }
}

#[derive(Debug)]
pub(crate) struct Model {
    pub(crate) goods: Vec<PackedProduct>,
    /// Node 0 is idle, and belongs to no good.
    pub(crate) nodes: Vec<Node>,
    pub(crate) arcs: Vec<Arc>,
    pub(crate) routes: Vec<PricedLane>,
    pub(crate) at_node: Lists,
    pub(crate) on_route: Lists,
    /// [`FAR`] if it cannot bind, as is the next.
    pub(crate) max_lanes: i64,
    pub(crate) max_moved: i64,
    /// What moving nothing costs.
    pub(crate) base: i128,
    missing_at_first: i128,
    /// No plan within the arcs' bounds costs more.
    pub(crate) ceiling: i128,
    /// Every plan costs the base plus a multiple of this.
    pub(crate) grain: i128,
    pub(crate) units: Units,
}

impl Model {
    #[inline]
    pub(crate) fn good_of(&self, arc: usize) -> &PackedProduct {
        &self.goods[self.arcs[arc].good as usize]
    }

    /// Whether nothing is lost by giving a route all its vehicles.
    #[inline]
    pub(crate) fn is_free(&self, route: usize) -> bool {
        self.routes[route].fixed == 0 && self.max_lanes == FAR
    }

    /// The least cost that a plan can have, given that none costs less than `bound`.
    pub(crate) fn rounded_up(&self, bound: i128) -> i128 {
        (bound + (self.base - bound).rem_euclid(self.grain)).max(0)
    }

    /// A cost or a bound in the unit of the problem, rounded up, and without the price of the
    /// coins that are `missing` under best effort.
    pub(crate) fn in_problem_units(&self, cost: i128, missing: i128) -> u128 {
        let cost = (cost - missing * i128::from(self.units.missing)).max(0);
        cost.unsigned_abs().div_ceil(self.units.scale as u128)
    }

    /// The coins missing under best effort, when the nodes have these nets; else 0.
    pub(crate) fn missing(&self, nets: &[i64]) -> i128 {
        if self.units.missing == 0 {
            return 0;
        }
        let change = |(node, &net): (&Node, &i64)| node.shortage.cost(net) - node.shortage.cost(0);
        self.missing_at_first
            + self.nodes.iter().zip(nets).map(change).sum::<i128>() / i128::from(self.units.missing)
    }

    /// What each good sends over each lane, in coins.
    pub(crate) fn shipments(&self, flows: &[i64]) -> Vec<Vec<Transfer>> {
        let of_good = |good: &PackedProduct| {
            let lane = |arc: usize| self.routes[self.arcs[arc].route as usize].lane;
            let used = good.arcs.clone().filter(|&arc| flows[arc] > 0);
            used.map(|arc| lane(arc).transfer((flows[arc] * good.pack) as u64)).collect()
        };
        self.goods.iter().map(of_good).collect()
    }
}

/// The plans that are still in question: a range for each arc, node and route's vehicles.
#[derive(Clone, Debug)]
pub(crate) struct Domain {
    pub(crate) arcs: Vec<[i64; 2]>,
    pub(crate) nodes: Vec<[i64; 2]>,
    pub(crate) vehicles: Vec<[i64; 2]>,
}

impl Domain {
    pub(crate) fn whole(model: &Model) -> Self {
        let vehicles = model.routes.iter().enumerate().map(|(index, route)| {
            [if model.is_free(index) { route.vehicles } else { 0 }, route.vehicles]
        });
        Self {
            arcs: model.arcs.iter().map(|arc| [0, arc.upper]).collect(),
            nodes: model.nodes.iter().map(|node| node.range).collect(),
            vehicles: vehicles.collect(),
        }
    }
}
