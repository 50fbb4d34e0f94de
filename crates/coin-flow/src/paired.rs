//! A network as the solver sees it.
//!
//! Every edge's lower bound is sent beforehand, by way of the supplies. Opposite edges whose costs
//! are not negative never both need more than that, so they share one variable. That halves a road
//! map, and lets it be coarsened.

use coin_core::Error;

use crate::certificate::narrow_flow;
use crate::graph::{Graph, Incidence, Lane, ResidualArc, Span, UNLIMITED};
use crate::simplex::Basis;
use crate::{Edge, Network};

const NONE: u32 = u32::MAX;
/// About how many edges are looked at to see whether there are pairs.
const SAMPLE: usize = 2048;

pub(crate) struct Paired<'a> {
    network: &'a Network,
    supplies: Vec<i128>,
    /// The network's edges behind each lane, along and back.
    /// `None` if every edge is on its own.
    pairs: Option<Vec<[u32; 2]>>,
    has_costs: bool,
}

impl<'a> Paired<'a> {
    pub(crate) fn bytes(network: &Network) -> u64 {
        28 * network.node_count() as u64 + 12 * network.edge_count() as u64
    }

    pub(crate) fn new(network: &'a Network) -> Self {
        let nodes = 0..network.node_count();
        let mut supplies: Vec<i128> = nodes.map(|node| network.supply(node).into()).collect();
        for edge in network.edges().filter(|edge| edge.lower() != 0) {
            supplies[edge.from()] -= i128::from(edge.lower());
            supplies[edge.to()] += i128::from(edge.lower());
        }
        Self {
            network,
            supplies,
            pairs: is_mostly_two_way(network).then(|| pairs(network)),
            has_costs: true,
        }
    }

    pub(crate) fn without_costs(self) -> Self {
        Self { has_costs: false, ..self }
    }

    /// The network's edge behind a lane.
    pub(crate) fn original(&self, way: ResidualArc) -> usize {
        self.pair(way.edge())[usize::from(way.is_back())] as usize
    }

    /// The flow on each of the network's edges.
    pub(crate) fn flows(&self, basis: &Basis) -> Result<Vec<i64>, Error> {
        let mut flows: Vec<i64> = self.network.edges().map(|edge| edge.lower()).collect();
        for (pair, flow) in basis.flows(self).enumerate().filter(|&(_, flow)| flow != 0) {
            let total = &mut flows[self.original(ResidualArc::new(pair, flow < 0))];
            *total = narrow_flow(i128::from(*total) + flow.abs())?;
        }
        Ok(flows)
    }

    #[inline]
    fn pair(&self, edge: usize) -> [u32; 2] {
        self.pairs.as_ref().map_or([edge as u32, NONE], |pairs| pairs[edge])
    }

    #[inline(always)]
    fn lane(&self, edge: Edge) -> Lane {
        let width = |upper: i64| i128::from(upper) - i128::from(edge.lower());
        let cost = if self.has_costs { edge.cost() } else { 0 };
        Lane { cost, room: edge.upper().map_or(UNLIMITED, width) }
    }
}

/// Whether pairing is worth its time, judged by the edges between a sample of the pairs of nodes.
fn is_mostly_two_way(network: &Network) -> bool {
    let bar = u64::MAX / (network.edge_count() / SAMPLE).max(1) as u64;
    let mut sample = Vec::new();
    for edge in network.edges() {
        let ends = (edge.from().min(edge.to()) as u64) << 32 | edge.from().max(edge.to()) as u64;
        if ends.wrapping_mul(0x9E37_79B9_7F4A_7C15) <= bar {
            sample.push((ends, edge.from() < edge.to()));
        }
    }
    sample.sort_unstable();
    let parallel = sample.chunk_by(|a, b| a.0 == b.0);
    let two_way = parallel.filter(|edges| edges[0] != edges[edges.len() - 1]);
    5 * two_way.map(<[_]>::len).sum::<usize>() >= 3 * sample.len()
}

/// Matches edges that run up the node numbers with edges that run down between the same two nodes.
fn pairs(network: &Network) -> Vec<[u32; 2]> {
    let leaving = Incidence::new(network.node_count(), || {
        let edges = (0..).zip(network.edges()).filter(|(_, edge)| edge.cost() >= 0);
        edges.map(|(index, edge)| (edge.from().min(edge.to()) as u32, index))
    });
    let mut pairs: Vec<[u32; 2]> = (0..network.edge_count() as u32).map(|i| [i, NONE]).collect();
    // For each far node, an edge to it that is still single. Entries from earlier nodes are stale.
    let mut single = vec![(NONE, NONE); network.node_count()];
    for node in 0..network.node_count() {
        let edges = || leaving.at(node).iter().map(|&index| (index, network.edge(index as usize)));
        for (index, edge) in edges().filter(|(_, edge)| edge.to() != node) {
            single[edge.to()] = (node as u32, index);
        }
        for (index, edge) in edges().filter(|(_, edge)| edge.from() != node) {
            let (near, opposite) = std::mem::replace(&mut single[edge.from()], (NONE, NONE));
            if near == node as u32 {
                pairs[opposite as usize][1] = index;
                pairs[index as usize][0] = NONE;
            }
        }
    }
    pairs.retain(|&[along, _]| along != NONE);
    pairs.shrink_to_fit();
    pairs
}

impl Graph for Paired<'_> {
    fn node_count(&self) -> usize {
        self.supplies.len()
    }

    fn edge_count(&self) -> usize {
        self.pairs.as_ref().map_or(self.network.edge_count(), Vec::len)
    }

    fn supply(&self, node: usize) -> i128 {
        self.supplies[node]
    }

    #[inline(always)]
    fn span(&self, edge: usize) -> Span {
        let [along, back] = self.pair(edge);
        let edge = self.network.edge(along as usize);
        let back =
            if back == NONE { Lane::CLOSED } else { self.lane(self.network.edge(back as usize)) };
        Span { from: edge.from() as u32, to: edge.to() as u32, along: self.lane(edge), back }
    }
}
