//! The form in which every problem reaches the solver.
//!
//! An edge has a signed flow, with a lane for each direction. Its cost is convex, with one corner
//! at 0, so a two-way link is one variable and a lower bound is moved into the supplies.

use std::ops::Range;

/// The room of a lane without a limit: above any sum of 2^32 real bounds.
pub(crate) const UNLIMITED: i128 = 1 << 120;

/// How many edges a pass over the graph gives to a thread at a time.
pub(crate) const EDGES_PER_TASK: usize = 1 << 14;

/// So many spans stay in the nearest cache.
const BATCH: usize = 64;

/// The edges in a [`sample`].
const SAMPLE: u32 = 2048;

/// One direction of an edge.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lane {
    pub(crate) cost: i64,
    pub(crate) room: i128,
}

impl Lane {
    pub(crate) const CLOSED: Self = Self { cost: 0, room: 0 };

    pub(crate) fn is_open(self) -> bool {
        self.room > 0
    }
}

/// An edge as the solver sees it. Where both lanes are open, their costs add up to 0 or more.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    pub(crate) from: u32,
    pub(crate) to: u32,
    pub(crate) along: Lane,
    pub(crate) back: Lane,
}

impl Span {
    pub(crate) fn is_two_way(self) -> bool {
        self.from != self.to && self.along.is_open() && self.back.is_open()
    }

    /// The greatest size of cost in an open lane.
    pub(crate) fn dearest(self) -> u64 {
        let size = |lane: Lane| if lane.is_open() { lane.cost.unsigned_abs() } else { 0 };
        size(self.along).max(size(self.back))
    }

    /// The same edge seen from its other end, if `turn`.
    pub(crate) fn turned(self, turn: bool) -> Self {
        match turn {
            true => Self { from: self.to, to: self.from, along: self.back, back: self.along },
            false => self,
        }
    }
}

/// An arc of the residual graph: an edge and a direction over it.
#[derive(Clone, Copy)]
pub(crate) struct ResidualArc(u32);

impl ResidualArc {
    pub(crate) fn new(edge: usize, back: bool) -> Self {
        Self((edge as u32) << 1 | u32::from(back))
    }

    pub(crate) fn edge(self) -> usize {
        (self.0 >> 1) as usize
    }

    pub(crate) fn is_back(self) -> bool {
        self.0 & 1 == 1
    }
}

/// A problem whose supplies add up to 0. The solver reads edges from here when it pivots, and so
/// keeps no copy of them.
pub(crate) trait Graph: Sync {
    fn node_count(&self) -> usize;
    fn edge_count(&self) -> usize;
    fn supply(&self, node: usize) -> i128;
    fn span(&self, edge: usize) -> Span;

    /// The spans from `first` on. Here `span` is inlined, which no caller of a `dyn Graph` can do.
    fn fill(&self, first: usize, spans: &mut [Span]) {
        spans.iter_mut().zip(first..).for_each(|(span, edge)| *span = self.span(edge));
    }
}

impl dyn Graph + '_ {
    /// Visits a range of edges in order, with one call to the graph for each batch.
    #[inline(always)]
    pub(crate) fn visit(&self, edges: Range<usize>, mut visit: impl FnMut(usize, &Span)) {
        let mut batch = [Span { from: 0, to: 0, along: Lane::CLOSED, back: Lane::CLOSED }; BATCH];
        for first in edges.clone().step_by(BATCH) {
            let spans = &mut batch[..BATCH.min(edges.end - first)];
            self.fill(first, spans);
            for (edge, span) in (first..).zip(&*spans) {
                visit(edge, span);
            }
        }
    }

    pub(crate) fn spans(&self) -> impl Iterator<Item = Span> {
        (0..self.edge_count()).map(|edge| self.span(edge))
    }
}

/// Some edges from all over a graph that has any. Steps of the golden ratio fall in with no period
/// of the input.
pub(crate) fn sample(graph: &dyn Graph) -> impl Iterator<Item = usize> {
    let edges = graph.edge_count() as u64;
    (0..SAMPLE)
        .map(move |step| ((u64::from(step.wrapping_mul(0x9E37_79B9)) * edges) >> 32) as usize)
}

/// Where an edge's flow stands in a basic solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum State {
    Empty,
    FullAlong,
    FullBack,
    /// In the spanning tree, using the lane along the edge.
    TreeAlong,
    /// In the spanning tree, using the lane back.
    TreeBack,
}

impl State {
    /// The state of an edge outside the tree whose flow has this sign.
    pub(crate) fn at_rest(flow: i128) -> Self {
        match flow {
            ..0 => Self::FullBack,
            0 => Self::Empty,
            1.. => Self::FullAlong,
        }
    }

    pub(crate) fn is_in_tree(self) -> bool {
        matches!(self, Self::TreeAlong | Self::TreeBack)
    }

    /// The flow of an edge outside the tree.
    pub(crate) fn flow(self, span: Span) -> i128 {
        match self {
            Self::FullAlong => span.along.room,
            Self::FullBack => -span.back.room,
            _ => 0,
        }
    }
}

/// The edges at each node, in one array.
pub(crate) struct Incidence {
    starts: Vec<u32>,
    edges: Vec<u32>,
}

impl Incidence {
    /// Indexes the `(node, edge)` pairs, which it reads twice. There are fewer than 2^32.
    pub(crate) fn new<I: Iterator<Item = (u32, u32)>>(nodes: usize, pairs: impl Fn() -> I) -> Self {
        let mut starts = vec![0; nodes + 2];
        pairs().for_each(|(node, _)| starts[node as usize + 2] += 1);
        (2..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        let mut edges = vec![0; starts[nodes + 1] as usize];
        pairs().for_each(|(node, edge)| {
            let next = &mut starts[node as usize + 1];
            edges[*next as usize] = edge;
            *next += 1;
        });
        Self { starts, edges }
    }

    pub(crate) fn at(&self, node: usize) -> &[u32] {
        &self.edges[self.starts[node] as usize..self.starts[node + 1] as usize]
    }

    /// All the edges, node by node.
    pub(crate) fn into_edges(self) -> Vec<u32> {
        self.edges
    }
}

/// Disjoint sets of nodes: union-find, with path halving.
pub(crate) struct Partition(Vec<u32>);

impl Partition {
    pub(crate) fn new(nodes: usize) -> Self {
        Self((0..nodes as u32).collect())
    }

    /// Merges the sets of two nodes, and says whether they were apart.
    pub(crate) fn join(&mut self, a: u32, b: u32) -> bool {
        let (a, b) = (self.leader(a), self.leader(b));
        self.0[a.max(b) as usize] = a.min(b);
        a != b
    }

    fn leader(&mut self, mut node: u32) -> u32 {
        while self.0[node as usize] != node {
            self.0[node as usize] = self.0[self.0[node as usize] as usize];
            node = self.0[node as usize];
        }
        node
    }
}
