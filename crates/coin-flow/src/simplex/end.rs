//! What a run leaves behind, in the graph's own numbering.

use std::cmp::Ordering;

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

/// An optimal solution. It is basic if the simplex found it from a forest.
pub(crate) struct Basis {
    pub(crate) states: Vec<State>,
    /// The flows of the tree's edges, in edge order.
    tree_flows: Vec<i128>,
    pub(crate) prices: Vec<i128>,
}

impl Basis {
    /// Holds any flow. The edges that carry some count as the tree, though they need not make one.
    pub(crate) fn of_flows<F: Word>(flows: &[F], prices: Vec<i128>) -> Self {
        let state = |flow: &F| match flow.cmp(&F::ZERO) {
            Ordering::Less => State::TreeBack,
            Ordering::Equal => State::Empty,
            Ordering::Greater => State::TreeAlong,
        };
        let used = flows.iter().filter(|&&flow| flow != F::ZERO);
        let tree_flows = used.map(|&flow| flow.into()).collect();
        Self { states: flows.iter().map(state).collect(), tree_flows, prices }
    }

    pub(crate) fn flows(&self, graph: &dyn Graph) -> impl Iterator<Item = i128> {
        let mut tree_flows = self.tree_flows.iter().copied();
        self.states.iter().enumerate().map(move |(edge, &state)| match state {
            State::Empty => 0,
            State::FullAlong | State::FullBack => state.flow(graph.span(edge)),
            State::TreeAlong | State::TreeBack => tree_flows.next().unwrap_or(0),
        })
    }
}

impl<P: Word, F: Word> Simplex<'_, P, F> {
    /// The result once no pivot gains anything. Tables are freed as the wider ones are built.
    pub(super) fn into_end(mut self) -> End {
        for (&original, lanes) in self.originals.iter().zip(self.lanes.iter().flatten()) {
            self.states[original as usize] = lanes.state;
        }
        let stranded = (0..).zip(&self.labels).filter(|&(_, &node)| self.is_stranded(node));
        let stranded: Vec<u32> = stranded.map(|(node, _)| node).collect();
        let real = (0..self.root()).filter(|&node| self.edge_above(node) != ARTIFICIAL);
        let flow = |node| (self.originals[self.edge_above(node) as usize], self.flow_above(node));
        let mut flows: Vec<(u32, F)> = real.map(flow).collect();
        let loose = self.loose.iter().filter(|&&(_, flow)| flow != 0);
        flows.extend(loose.map(|&(edge, flow)| (edge, F::narrow(flow))));
        flows.sort_unstable_by_key(|&(edge, _)| edge);
        drop((self.edges, self.lanes, self.originals, self.nodes, self.above));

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
        self.edge_above(node) == ARTIFICIAL && up >= F::FLOW_BOUND && down > F::ZERO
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
