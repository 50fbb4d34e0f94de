//! The primal network simplex.
//!
//! A basic solution is a spanning tree, with every other edge empty or full. Prices are set so that
//! each tree edge just pays. A pivot takes an edge whose price difference makes it worth changing,
//! sends flow round the cycle that it closes until an edge blocks, and swaps the two.
//!
//! An extra node is the root. Artificial edges to it, dearer than any path, make up for what the
//! first tree cannot carry; if any is still in use at the end, there is no solution. The tree stays
//! strongly feasible (every node can send more to the root), which rules out cycling.

mod attempt;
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

pub(crate) use self::attempt::Attempt;
use self::attempt::{Pivots, Stop};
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
/// What a pivot costs apart from its pricing, its cycle and its move in the tour.
const PIVOT_WORK: u64 = 150;

/// The room on the edge from a node to its parent.
#[derive(Clone, Copy)]
struct Node<W> {
    /// How much more the edge can carry towards the root before its cost changes.
    up: W,
    /// The same, away from the root.
    down: W,
}

/// The edge from a node to its parent.
#[derive(Clone, Copy)]
struct Above {
    edge: u32,
    /// The token at which the Euler tour enters the node's subtree. The exit is the same number with
    /// the last bit flipped.
    entry: u32,
}

/// What a pivot needs of an edge, and pricing does not: along, and back.
#[derive(Clone, Copy)]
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

    /// An unlimited lane's room is `F::ENDLESS` here.
    #[inline(always)]
    fn span(self, PricedEdge { from, to, .. }: PricedEdge<P>) -> Span {
        let lane = |side: usize| Lane {
            cost: self.costs[side].into() as i64,
            room: self.rooms[side].into(),
        };
        Span { from, to, along: lane(0), back: lane(1) }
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
    /// By the graph's numbers. Those that `lanes` has are out of date until the end.
    states: Vec<State>,
    /// The number here of each of the graph's nodes.
    labels: Vec<u32>,
    /// The graph's number for each edge here.
    originals: Vec<u32>,
    edges: Vec<PricedEdge<P>>,
    /// `None` from a coarser graph, where pivots are few and local enough to read the graph itself.
    lanes: Option<Vec<Lanes<P, F>>>,
    pricing: Pricing<P>,
    nodes: Vec<Node<F>>,
    above: Vec<Above>,
    tour: Tour<P>,
    paths: Paths,
    /// The edges that are outside the tree though neither empty nor full, by the graph's numbers,
    /// with their flows. Their states are those of tree edges. A flow of 0 marks one that has gone.
    loose: Vec<(u32, i128)>,
    sifting: Option<Sifting<P>>,
    /// All but that of pricing and of the tour.
    work: u64,
    pivots: u64,
    /// How many more nodes the cycles may visit before the run gives up. Each pivot adds
    /// `mean_cycle`.
    patience: i64,
    mean_cycle: i64,
}

impl<P: Word, F: Word> Pivots for Simplex<'_, P, F> {
    fn advance(&mut self, until: u64) -> Option<Stop> {
        while self.work() < until {
            match self.pricing.choose(&self.edges, &self.tour) {
                Some(edge) => {
                    if let Some(cycle) = self.pivot(edge) {
                        return Some(Stop::Endless(cycle));
                    }
                    let cycle = self.paths.falling.len() + self.paths.rising.len();
                    self.pivots += 1;
                    self.work += PIVOT_WORK + 3 * cycle as u64 / 2;
                    self.patience = self.patience.saturating_add(self.mean_cycle - cycle as i64);
                    if self.patience < 0 {
                        return Some(Stop::GaveUp);
                    }
                }
                None if self.admit_near() => {}
                None => return Some(Stop::Optimal),
            }
        }
        None
    }

    fn work(&self) -> u64 {
        self.work + self.pricing.work / 3 + self.tour.work
    }

    fn steps(&self) -> u64 {
        self.pivots
    }

    fn end(self: Box<Self>) -> End {
        self.into_end()
    }
}

impl<P: Word, F: Word> Simplex<'_, P, F> {
    fn loose_place(&self, original: u32) -> Option<usize> {
        self.loose.binary_search_by_key(&original, |&(edge, _)| edge).ok()
    }

    fn root(&self) -> u32 {
        self.above.len() as u32
    }

    #[inline(always)]
    fn lanes(&self, edge: usize) -> Lanes<P, F> {
        match &self.lanes {
            Some(lanes) => lanes[edge],
            None => {
                let original = self.originals[edge] as usize;
                Lanes::new(self.graph.span(original), self.states[original])
            }
        }
    }

    #[inline(always)]
    fn state(&self, edge: usize) -> State {
        match &self.lanes {
            Some(lanes) => lanes[edge].state,
            None => self.states[self.originals[edge] as usize],
        }
    }

    #[inline(always)]
    fn set_state(&mut self, edge: usize, span: Span, state: State) {
        match &mut self.lanes {
            Some(lanes) => lanes[edge].state = state,
            None => self.states[self.originals[edge] as usize] = state,
        }
        self.edges[edge] = PricedEdge::new(span, state);
    }

    fn edge_above(&self, node: u32) -> u32 {
        self.above[node as usize].edge
    }

    /// The flow on the real edge above `node`.
    fn flow_above(&self, node: u32) -> F {
        let edge = self.edge_above(node) as usize;
        self.nodes[node as usize].flow(self.edges[edge].from == node, self.state(edge))
    }
}
