//! Bounds on every number that a run meets, which choose its integer widths.

use rayon::prelude::*;

use super::crossover::Start;
use super::word::Word;
use crate::graph::{EDGES_PER_TASK, Graph, UNLIMITED};

#[derive(Clone, Copy, Default)]
pub(crate) struct Scale {
    pub(crate) nodes: u64,
    pub(crate) edges: u64,
    /// The open lanes of the edges that are not loops.
    pub(crate) lanes: u64,
    /// The nodes whose supply is not 0.
    pub(crate) terminals: u64,
    /// Those whose supply is above 0.
    pub(crate) sources: u64,
    /// The sum of the supplies that are above 0.
    pub(crate) supply: i128,
    /// The greatest size of a cost.
    pub(crate) dearest: u64,
    pub(crate) has_negative_costs: bool,
    two_way_edges: u64,
    /// No basic solution has a greater flow on any edge.
    flow: i128,
    /// No simple path or cycle costs more, or saves more.
    path: i128,
}

impl Scale {
    pub(crate) fn of(graph: &dyn Graph) -> Self {
        let (nodes, edges) = (graph.node_count(), graph.edge_count());
        let tasks = (0..edges.div_ceil(EDGES_PER_TASK)).into_par_iter().map(|task| {
            Self::of_edges(graph, task * EDGES_PER_TASK..edges.min((task + 1) * EDGES_PER_TASK))
        });
        let mut scale = Self { nodes: nodes as u64, edges: edges as u64, ..Self::default() };
        for part in tasks.collect::<Vec<_>>() {
            scale.lanes += part.lanes;
            scale.two_way_edges += part.two_way_edges;
            scale.flow += part.flow;
            scale.path += part.path;
            scale.dearest = scale.dearest.max(part.dearest);
            scale.has_negative_costs |= part.has_negative_costs;
        }
        for supply in (0..nodes).map(|node| graph.supply(node)) {
            scale.terminals += u64::from(supply != 0);
            scale.sources += u64::from(supply > 0);
            scale.supply += supply.max(0);
            scale.flow += supply.abs();
        }
        scale.path = scale.path.min(i128::from(scale.dearest) * nodes as i128);
        scale
    }

    fn of_edges(graph: &dyn Graph, edges: std::ops::Range<usize>) -> Self {
        let mut part = Self::default();
        graph.visit(edges, |_, span| {
            let limited = |room: i128| if room == UNLIMITED { 0 } else { room };
            let lanes = u64::from(span.along.is_open()) + u64::from(span.back.is_open());
            part.lanes += if span.from == span.to { 0 } else { lanes };
            part.two_way_edges += u64::from(span.is_two_way());
            part.flow += 2 * limited(span.along.room).max(limited(span.back.room));
            part.path += i128::from(span.dearest());
            part.dearest = part.dearest.max(span.dearest());
            part.has_negative_costs |= span.along.cost.min(span.back.cost) < 0;
        });
        part
    }

    /// The bounds for a run from `start`, whose flow need not be basic, nor its prices tight.
    pub(super) fn widened_for(mut self, start: &Start) -> Self {
        self.flow += 2 * start.loose.iter().map(|(_, flow)| flow.abs()).sum::<i128>();
        self.path -= start.guide.iter().flat_map(|guide| &guide.prices).min().unwrap_or(&0);
        self
    }

    /// If there is a cheapest flow, there is one in which every lane carries less than this.
    pub(crate) fn ceiling(self) -> i128 {
        1 + if self.has_negative_costs { self.flow } else { self.supply }
    }

    /// The cost of an artificial edge. Two of them cost more than any path.
    pub(super) fn penalty(self) -> i128 {
        self.path / 2 + 1
    }

    pub(super) fn flows_fit<F: Word>(self) -> bool {
        self.flow < F::FLOW_BOUND.into()
    }

    /// The greatest gain is round a cycle of two artificial edges and a path.
    pub(super) fn prices_fit<P: Word>(self) -> bool {
        2 * self.penalty() + self.path < P::MAX.into()
    }

    pub(super) fn fits<W: Word>(self) -> bool {
        self.flows_fit::<W>() && self.prices_fit::<W>()
    }

    /// Clusters need two-way edges, bundles stay convex only without negative costs, and both
    /// count in 64 bits.
    pub(crate) fn can_coarsen(self) -> bool {
        4 * self.two_way_edges >= self.nodes && !self.has_negative_costs && self.fits::<i64>()
    }

    /// About the most memory that a run from a forest takes, or the coarsening before it.
    pub(crate) fn bytes(self) -> u64 {
        let (per_node, per_edge) = match (self.fits::<i32>(), self.fits::<i64>()) {
            (true, _) => (90, 41),
            (_, true) => (130, 69),
            _ => (220, 133),
        };
        // At worst hardly any edges merge, and each takes a whole bundle.
        let coarsening = if self.can_coarsen() { self.nodes * 40 + self.edges * 56 } else { 0 };
        coarsening.max(self.nodes * per_node + self.edges * per_edge)
    }

    /// The same for a run from a flow, at worst.
    pub(crate) fn bytes_from_a_flow(self) -> u64 {
        Self { two_way_edges: 0, ..self }.bytes() + self.nodes * 40 + self.edges
    }
}
