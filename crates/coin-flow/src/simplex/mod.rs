//! The primal network simplex.
//!
//! A basic solution is a spanning tree, with every other edge empty or full. Prices are set so that
//! each tree edge just pays. A pivot takes an edge whose price difference makes it worth changing,
//! sends flow round the cycle that it closes until an edge blocks, and swaps the two.
//!
//! An extra node is the root. Artificial edges to it, dearer than any path, make up for what the
//! first tree cannot carry; if any is still in use at the end, there is no solution. The tree stays
//! strongly feasible (every node can send more to the root), which rules out cycling.

mod crossover;
mod end;
mod meter;
mod paths;
mod pivot;
mod pricing;
mod scale;
mod sifting;
mod start;
mod thread;
mod tour;
mod word;

use coin_core::Error;

pub(crate) use self::crossover::Start;
pub(crate) use self::end::{Basis, End};
pub(crate) use self::meter::Meter;
pub(crate) use self::paths::Paths;
use self::pricing::{PricedEdge, Pricing};
pub(crate) use self::scale::Scale;
use self::sifting::Sifting;
pub(crate) use self::tour::Tour;
pub(crate) use self::word::Word;
use crate::graph::{Graph, Lane, Span, State, UNLIMITED};

/// Stands for an edge to the root.
const ARTIFICIAL: u32 = u32::MAX;

/// Pivots to the end, unless that takes more work than `quota`. A unit is about one edge priced.
pub(crate) fn run(
    graph: &dyn Graph,
    scale: Scale,
    start: Start,
    quota: u64,
    meter: &mut Meter<'_>,
) -> Result<Option<End>, Error> {
    let scale = scale.widened_for(&start);
    if scale.fits::<i32>() {
        Simplex::<i32, i32>::new(graph, scale, start).run(quota, meter)
    } else if !scale.fits::<i64>() {
        Simplex::<i128, i128>::new(graph, scale, start).run(quota, meter)
    } else if scale.prices_fit::<i32>() {
        Simplex::<i32, i64>::new(graph, scale, start).run(quota, meter)
    } else {
        Simplex::<i64, i64>::new(graph, scale, start).run(quota, meter)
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

/// What a pivot needs of an edge, and pricing does not: along, and back.
struct Lanes<P, F> {
    costs: [P; 2],
    rooms: [F; 2],
    state: State,
}

impl<P: Word, F: Word> Lanes<P, F> {
    #[inline]
    fn new(span: Span, state: State) -> Self {
        let costs = [P::narrow(span.along.cost.into()), P::narrow(span.back.cost.into())];
        Self { costs, rooms: [narrow_room(span.along.room), narrow_room(span.back.room)], state }
    }
}

#[inline]
fn narrow_room<F: Word>(room: i128) -> F {
    if room == UNLIMITED { F::ENDLESS } else { F::narrow(room) }
}

/// Prices have the type `P`, and flows `F`.
///
/// Nodes and edges are numbered afresh here, so that neighbours in the tree are close in memory.
struct Simplex<'a, P, F> {
    graph: &'a dyn Graph,
    /// By the graph's numbers. Those of the admitted edges are out of date until the end.
    states: Vec<State>,
    /// The number here of each of the graph's nodes.
    labels: Vec<u32>,
    /// The graph's number for each edge here.
    originals: Vec<u32>,
    edges: Vec<PricedEdge<P>>,
    lanes: Vec<Lanes<P, F>>,
    pricing: Pricing<P>,
    nodes: Vec<Node<F>>,
    /// For each node, the token at which the Euler tour enters its subtree. The exit is the same
    /// number with the last bit flipped.
    entries: Vec<u32>,
    /// The edge behind each pair of entry and exit.
    tree_edges: Vec<u32>,
    tour: Tour<P>,
    paths: Paths,
    /// The edges that are outside the tree though neither empty nor full, by the graph's numbers,
    /// with their flows. Their states are those of tree edges. A flow of 0 marks one that has gone.
    loose: Vec<(u32, i128)>,
    sifting: Option<Sifting<P>>,
    /// Nodes visited by pivots, and edges by sifting.
    work: u64,
    /// What a pivot costs apart from its cycle.
    pivot_work: u64,
}

impl<P: Word, F: Word> Simplex<'_, P, F> {
    fn run(mut self, quota: u64, meter: &mut Meter<'_>) -> Result<Option<End>, Error> {
        loop {
            meter.check()?;
            while let Some(edge) = self.pricing.choose(&self.edges, &self.tour) {
                if let Some(cycle) = self.pivot(edge) {
                    return Ok(Some(End::Endless(cycle)));
                }
                meter.count_pivot()?;
                if self.work + self.pricing.work > quota {
                    return Ok(None);
                }
            }
            if !self.admit_near() {
                return Ok(Some(self.into_end()));
            }
        }
    }

    fn loose_place(&self, original: u32) -> Option<usize> {
        self.loose.binary_search_by_key(&original, |&(edge, _)| edge).ok()
    }

    fn root(&self) -> u32 {
        self.entries.len() as u32
    }

    /// An unlimited lane's room is `F::ENDLESS` here.
    #[inline(always)]
    fn span(&self, edge: usize) -> Span {
        let (PricedEdge { from, to, .. }, lanes) = (self.edges[edge], &self.lanes[edge]);
        let lane = |side: usize| Lane {
            cost: lanes.costs[side].into() as i64,
            room: lanes.rooms[side].into(),
        };
        Span { from, to, along: lane(0), back: lane(1) }
    }

    fn state(&self, edge: usize) -> State {
        self.lanes[edge].state
    }

    #[inline(always)]
    fn set_state(&mut self, edge: usize, span: Span, state: State) {
        self.lanes[edge].state = state;
        self.edges[edge] = PricedEdge::new(span, state);
    }

    fn edge_above(&self, node: u32) -> u32 {
        self.tree_edges[self.entries[node as usize] as usize / 2]
    }

    /// The flow on the real edge above `node`.
    fn flow_above(&self, node: u32) -> F {
        let edge = self.edge_above(node) as usize;
        let Node { up, down, .. } = self.nodes[node as usize];
        let (along, back) = if self.edges[edge].from == node { (up, down) } else { (down, up) };
        if self.state(edge) == State::TreeAlong { back } else { -along }
    }
}
