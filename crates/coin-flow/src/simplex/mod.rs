//! The primal network simplex.
//!
//! A basic solution is a spanning tree, with every other edge empty or full. Prices are set so that
//! each tree edge just pays. A pivot takes an edge whose price difference makes it worth changing,
//! sends flow round the cycle that it closes until an edge blocks, and swaps the two.
//!
//! An extra node is the root. Artificial edges to it, dearer than any path, make up for what the
//! first tree cannot carry; if any is still in use at the end, there is no solution. The tree stays
//! strongly feasible (every node can send more to the root), which rules out cycling.

mod end;
mod meter;
mod paths;
mod pivot;
mod pricing;
mod scale;
mod start;
mod tour;
mod word;

use coin_core::Error;

pub(crate) use self::end::{Basis, End};
pub(crate) use self::meter::Meter;
pub(crate) use self::paths::Paths;
use self::pricing::{PricedEdge, Pricing};
pub(crate) use self::scale::Scale;
pub(crate) use self::tour::Tour;
pub(crate) use self::word::Word;
use crate::graph::{Graph, Span, State};

/// Stands for an edge to the root.
const ARTIFICIAL: u32 = u32::MAX;

/// Pivots to the end from `states`, whose tree edges need not span, nor be able to carry the flow.
pub(crate) fn run(
    graph: &dyn Graph,
    scale: Scale,
    states: Vec<State>,
    meter: &mut Meter<'_>,
) -> Result<End, Error> {
    if scale.fits::<i32>() {
        Simplex::<i32>::new(graph, scale, states).run(meter)
    } else if scale.fits::<i64>() {
        Simplex::<i64>::new(graph, scale, states).run(meter)
    } else {
        Simplex::<i128>::new(graph, scale, states).run(meter)
    }
}

/// The room on the edge from a node to its parent.
#[derive(Clone, Copy)]
struct Node<W> {
    /// How much more the edge can carry towards the root before its cost changes.
    up: W,
    /// The same, away from the root.
    down: W,
}

/// Nodes and edges are numbered afresh here, so that neighbours in the tree are close in memory.
struct Simplex<'a, W> {
    graph: &'a dyn Graph,
    /// By the graph's numbers.
    states: Vec<State>,
    /// The number here of each of the graph's nodes.
    labels: Vec<u32>,
    /// The graph's number for each edge here.
    originals: Vec<u32>,
    edges: Vec<PricedEdge<W>>,
    pricing: Pricing<W>,
    nodes: Vec<Node<W>>,
    /// For each node, the token at which the Euler tour enters its subtree. The exit is the same
    /// number with the last bit flipped.
    entries: Vec<u32>,
    /// The edge behind each pair of entry and exit.
    tree_edges: Vec<u32>,
    tour: Tour<W>,
    paths: Paths,
}

impl<W: Word> Simplex<'_, W> {
    fn run(mut self, meter: &mut Meter<'_>) -> Result<End, Error> {
        meter.check()?;
        while let Some(edge) = self.pricing.choose(&self.edges, &self.tour) {
            if let Some(cycle) = self.pivot(edge) {
                return Ok(End::Endless(cycle));
            }
            meter.count_pivot()?;
        }
        Ok(self.into_end())
    }

    fn root(&self) -> u32 {
        self.entries.len() as u32
    }

    fn span(&self, edge: usize) -> Span {
        let PricedEdge { from, to, .. } = self.edges[edge];
        Span { from, to, ..self.graph.span(self.originals[edge] as usize) }
    }

    fn state(&self, edge: usize) -> State {
        self.states[self.originals[edge] as usize]
    }

    fn set_state(&mut self, edge: usize, span: Span, state: State) {
        self.states[self.originals[edge] as usize] = state;
        self.edges[edge] = PricedEdge::new(span, state);
    }

    fn edge_above(&self, node: u32) -> u32 {
        self.tree_edges[self.entries[node as usize] as usize / 2]
    }

    /// The flow on the real edge above `node`.
    fn flow_above(&self, node: u32) -> W {
        let edge = self.edge_above(node) as usize;
        let Node { up, down, .. } = self.nodes[node as usize];
        let (along, back) = if self.edges[edge].from == node { (up, down) } else { (down, up) };
        if self.state(edge) == State::TreeAlong { back } else { -along }
    }
}
