//! What a run leaves behind, in the graph's own numbering.

use super::word::Word;
use super::{ARTIFICIAL, Node, Simplex};
use crate::graph::{Graph, Incidence, ResidualArc, State};

/// How a run ended.
pub(crate) enum End {
    Optimal(Basis),
    /// For each node, whether it is on the side of a full cut that is left with an excess.
    Blocked(Vec<bool>),
    /// An unlimited cycle of negative cost, in order. There may be no flow at all.
    Endless(Vec<ResidualArc>),
}

/// An optimal basic solution.
pub(crate) struct Basis {
    pub(crate) states: Vec<State>,
    /// The flows of the tree's edges, in edge order.
    tree_flows: Vec<i128>,
    pub(crate) prices: Vec<i128>,
}

impl Basis {
    pub(crate) fn flows(&self, graph: &dyn Graph) -> impl Iterator<Item = i128> {
        let mut tree_flows = self.tree_flows.iter().copied();
        self.states.iter().enumerate().map(move |(edge, &state)| match state {
            State::Empty => 0,
            State::FullAlong | State::FullBack => state.flow(graph.span(edge)),
            State::TreeAlong | State::TreeBack => tree_flows.next().unwrap_or(0),
        })
    }
}

impl<W: Word> Simplex<'_, W> {
    /// The result once no pivot gains anything. Tables are freed as the wider ones are built.
    pub(super) fn into_end(self) -> End {
        let stranded = (0..).zip(&self.labels).filter(|&(_, &node)| self.is_stranded(node));
        let stranded: Vec<u32> = stranded.map(|(node, _)| node).collect();
        let real = (0..self.root()).filter(|&node| self.edge_above(node) != ARTIFICIAL);
        let flow = |node| (self.originals[self.edge_above(node) as usize], self.flow_above(node));
        let mut flows: Vec<(u32, W)> = real.map(flow).collect();
        flows.sort_unstable_by_key(|&(edge, _)| edge);
        drop((self.edges, self.originals, self.nodes, self.entries, self.tree_edges));

        let price = |node: u32| self.tour.price(node).wrapping_sub(self.tour.price(self.labels[0]));
        let prices = self.labels.iter().map(|&node| price(node).into()).collect();
        drop(self.tour);
        let tree_flows = flows.into_iter().map(|(_, flow)| flow.into()).collect();
        let basis = Basis { states: self.states, tree_flows, prices };
        match stranded.is_empty() {
            true => End::Optimal(basis),
            false => End::Blocked(reachable(self.graph, &basis, stranded)),
        }
    }

    /// Whether the node sends to the root what it cannot send elsewhere.
    fn is_stranded(&self, node: u32) -> bool {
        let Node { up, down, .. } = self.nodes[node as usize];
        self.edge_above(node) == ARTIFICIAL && up >= W::FLOW_BOUND && down > W::ZERO
    }
}

/// The nodes that `sources` could still send to.
fn reachable(graph: &dyn Graph, basis: &Basis, mut sources: Vec<u32>) -> Vec<bool> {
    let open = Incidence::new(graph.node_count(), || {
        (0..).zip(graph.spans().zip(basis.flows(graph))).flat_map(|(edge, (span, flow))| {
            let along = (flow < span.along.room).then_some((span.from, edge));
            along.into_iter().chain((-flow < span.back.room).then_some((span.to, edge)))
        })
    });
    let mut seen = vec![false; graph.node_count()];
    sources.iter().for_each(|&node| seen[node as usize] = true);
    while let Some(node) = sources.pop() {
        for &edge in open.at(node as usize) {
            let span = graph.span(edge as usize);
            let other = span.from ^ span.to ^ node;
            if !std::mem::replace(&mut seen[other as usize], true) {
                sources.push(other);
            }
        }
    }
    seen
}
