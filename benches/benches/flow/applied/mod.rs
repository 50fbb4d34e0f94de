//! Seeded networks of kinds that applications make, each in any size, density and tightness.

mod grids;
mod markets;
mod timetables;

use std::ops::RangeInclusive;

use coin_flow::{Edge, Network};
use fastrand::Rng;

/// Fills in a draft.
pub(crate) type Kind = fn(&mut Draft);

pub(crate) const KINDS: [(&str, Kind); 16] = [
    ("cylinder", grids::cylinder),
    ("segmentation", grids::segmentation),
    ("unwrapping", grids::unwrapping),
    ("evacuation", grids::evacuation),
    ("streets", grids::streets),
    ("matching", markets::matching),
    ("deliveries", markets::deliveries),
    ("courses", markets::courses),
    ("supply-chain", markets::supply_chain),
    ("nearly-full", markets::nearly_full),
    ("inventory", timetables::inventory),
    ("tracking", timetables::tracking),
    ("vehicles", timetables::vehicles),
    ("jobs", timetables::jobs),
    ("caching", timetables::caching),
    ("ranking", timetables::ranking),
];

/// How a network differs from the usual one of its kind. The first three are percentages.
#[derive(Clone, Copy)]
pub(crate) struct Variant {
    pub(crate) size: usize,
    pub(crate) density: usize,
    pub(crate) limits: i64,
    pub(crate) seed: u64,
}

pub(crate) const USUAL: Variant = Variant { size: 100, density: 100, limits: 100, seed: 1 };

/// A network in the making.
pub(crate) struct Draft {
    variant: Variant,
    rng: Rng,
    supplies: Vec<i64>,
    edges: Vec<Edge>,
}

pub(crate) fn generate(kind: Kind, variant: Variant) -> Network {
    let rng = Rng::with_seed(variant.seed);
    let mut draft = Draft { variant, rng, supplies: Vec::new(), edges: Vec::new() };
    kind(&mut draft);
    crate::standard::network(&draft.supplies, draft.edges)
}

impl Draft {
    fn size(&self, usual: usize) -> usize {
        (usual * self.variant.size / 100).max(16)
    }

    fn degree(&self, usual: usize) -> usize {
        (usual * self.variant.density / 100).max(1)
    }

    fn limit(&mut self, usual: RangeInclusive<i64>) -> i64 {
        (self.rng.i64(usual) * self.variant.limits / 100).max(1)
    }

    /// Adds so many nodes, and gives the number of the first.
    fn nodes(&mut self, count: usize) -> usize {
        self.supplies.resize(self.supplies.len() + count, 0);
        self.supplies.len() - count
    }

    fn ship(&mut self, from: usize, to: usize, amount: i64) {
        self.supplies[from] += amount;
        self.supplies[to] -= amount;
    }

    /// An edge with this limit, and a cost from the range.
    fn edge(&mut self, from: usize, to: usize, upper: i64, costs: RangeInclusive<i64>) {
        self.edges.push(Edge::new(from, to, self.rng.i64(costs)).with_upper(upper));
    }

    /// An edge with a limit from the usual range.
    fn limited(
        &mut self,
        [from, to]: [usize; 2],
        limits: RangeInclusive<i64>,
        costs: RangeInclusive<i64>,
    ) -> i64 {
        let upper = self.limit(limits);
        self.edge(from, to, upper, costs);
        upper
    }

    /// Supplies `amount`, with a direct edge at `cost` for what the others do not carry.
    fn offer(&mut self, source: usize, sink: usize, amount: i64, cost: i64) {
        self.ship(source, sink, amount);
        self.edge(source, sink, amount, cost..=cost);
    }
}
