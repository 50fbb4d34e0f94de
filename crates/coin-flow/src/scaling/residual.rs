//! The residual graph of some lanes, laid out node by node.

use rayon::prelude::*;

use crate::graph::{self, EDGES_PER_TASK, Graph, ResidualArc, Span};
use crate::simplex::Word;

/// The top bit of [`Arc::twin`]: the arc that runs the other way has room.
pub(super) const TWIN_IS_OPEN: u32 = 1 << 31;

/// All that a scan reads, in 16 bytes if flows fit in 32 bits.
#[derive(Clone, Copy)]
pub(super) struct Arc<F> {
    pub(super) head: u32,
    /// The index of the opposite arc, and [`TWIN_IS_OPEN`], which saves searches a cache miss.
    pub(super) twin: u32,
    pub(super) length: i32,
    pub(super) room: F,
}

/// A node's range of arcs, and what it has yet to send.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) first: u32,
    pub(super) end: u32,
    pub(super) excess: i64,
}

impl Node {
    #[inline]
    pub(super) fn arcs(self) -> std::ops::Range<usize> {
        self.first as usize..self.end as usize
    }
}

/// An open lane of the graph, from its tail to its head.
#[derive(Clone, Copy)]
pub(super) struct OpenLane {
    pub(super) ends: [u32; 2],
    pub(super) cost: i64,
    pub(super) capacity: i64,
    pub(super) flow: i64,
}

/// A lane that is loaded.
struct Loaded<F> {
    lane: ResidualArc,
    /// Its tail and head, and then the indices of its two arcs.
    places: [u32; 2],
    length: i32,
    capacity: F,
    flow: F,
}

pub(super) struct Residual<F> {
    pub(super) nodes: Vec<Node>,
    pub(super) arcs: Vec<Arc<F>>,
    /// The signed flow on each edge of the graph, as it was before the lanes were loaded.
    pub(super) flows: Vec<F>,
    /// The loaded lanes, in edge order.
    loaded: Vec<Vec<Loaded<F>>>,
    /// No lane needs to carry this much.
    ceiling: i128,
}

impl<F: Word> Residual<F> {
    /// No flow, and no lanes.
    pub(super) fn new(graph: &dyn Graph, ceiling: i128) -> Self {
        let node = |node| Node { first: 0, end: 0, excess: graph.supply(node) as i64 };
        let nodes = (0..graph.node_count()).map(node).collect();
        let flows = vec![F::ZERO; graph.edge_count()];
        Self { nodes, arcs: Vec::new(), flows, loaded: Vec::new(), ceiling }
    }

    /// Loads the lanes to which `choose` gives a length and a flow, and says how many there are.
    /// The lengths of a lane's two arcs add up to `round_trip`.
    pub(super) fn load(
        &mut self,
        graph: &dyn Graph,
        round_trip: i32,
        choose: impl Fn(OpenLane) -> Option<(i32, i64)> + Sync,
    ) -> u64 {
        let tasks = self.flows.par_chunks(EDGES_PER_TASK).enumerate().map(|(task, flows)| {
            let mut loaded = Vec::with_capacity(flows.len());
            let first = task * EDGES_PER_TASK;
            graph.visit(first..first + flows.len(), |edge, span| {
                let flow = flows[edge - first].into() as i64;
                for is_back in [false, true] {
                    if let Some(open) = open_lane(span, is_back, flow, self.ceiling)
                        && let Some((length, flow)) = choose(open)
                    {
                        let lane = ResidualArc::new(edge, is_back);
                        let (capacity, flow) =
                            (F::narrow(open.capacity.into()), F::narrow(flow.into()));
                        loaded.push(Loaded { lane, places: open.ends, length, capacity, flow });
                    }
                }
            });
            loaded.shrink_to_fit();
            loaded
        });
        self.loaded = tasks.collect();

        let mut cursors = vec![0; self.nodes.len()];
        for loaded in self.loaded.iter().flatten() {
            loaded.places.iter().for_each(|&node| cursors[node as usize] += 1);
            let change = loaded.flow - lane_flow(self.flows[loaded.lane.edge()], loaded.lane);
            if change != F::ZERO {
                self.nodes[loaded.places[0] as usize].excess -= change.into() as i64;
                self.nodes[loaded.places[1] as usize].excess += change.into() as i64;
            }
        }
        let mut count = 0;
        for (node, cursor) in self.nodes.iter_mut().zip(&mut cursors) {
            (node.first, node.end) = (count, count + *cursor);
            (*cursor, count) = (node.first, node.end);
        }
        let unset = Arc { head: 0, twin: 0, length: 0, room: F::ZERO };
        self.arcs
            .par_extend(rayon::iter::repeat_n(unset, count as usize).with_min_len(EDGES_PER_TASK));
        for loaded in self.loaded.iter_mut().flatten() {
            let Loaded { places: [tail, head], length, capacity, flow, .. } = *loaded;
            let [along, back] = [tail, head].map(|node| {
                cursors[node as usize] += 1;
                cursors[node as usize] - 1
            });
            let arc = |head, twin: u32, length, room| {
                let twin = twin | if room < capacity { TWIN_IS_OPEN } else { 0 };
                Arc { head, twin, length, room }
            };
            self.arcs[along as usize] = arc(head, back, length, capacity - flow);
            self.arcs[back as usize] = arc(tail, along, round_trip - length, flow);
            loaded.places = [along, back];
        }
        u64::from(count / 2)
    }

    /// Moves the loaded lanes' flows to [`Self::flows`].
    pub(super) fn unload(&mut self) {
        let tasks = self.flows.par_chunks_mut(EDGES_PER_TASK).zip(std::mem::take(&mut self.loaded));
        tasks.for_each(|(flows, loaded)| {
            for lanes in loaded.chunk_by(|a, b| a.lane.edge() == b.lane.edge()) {
                let flow = &mut flows[lanes[0].lane.edge() % EDGES_PER_TASK];
                let before = *flow;
                for &Loaded { lane, places: [along, _], capacity, .. } in lanes {
                    let change =
                        capacity - self.arcs[along as usize].room - lane_flow(before, lane);
                    *flow += if lane.is_back() { -change } else { change };
                }
            }
        });
        self.arcs = Vec::new();
    }

    /// Sends `amount`, which is more than 0, over an arc. The caller sees to the excesses.
    #[inline(always)]
    pub(super) fn send(&mut self, index: u32, amount: F) {
        let arc = &mut self.arcs[index as usize];
        let twin = arc.twin & !TWIN_IS_OPEN;
        arc.room -= amount;
        arc.twin |= TWIN_IS_OPEN;
        let is_open = arc.room > F::ZERO;
        let twin = &mut self.arcs[twin as usize];
        twin.room += amount;
        twin.twin = index | if is_open { TWIN_IS_OPEN } else { 0 };
    }
}

/// The open lanes of some edges from all over the graph.
pub(super) fn sample(graph: &dyn Graph, ceiling: i128) -> Vec<OpenLane> {
    let lanes = |span| [false, true].map(|is_back| open_lane(&span, is_back, 0, ceiling));
    graph::sample(graph).flat_map(|edge| lanes(graph.span(edge))).flatten().collect()
}

/// One lane of an edge whose signed flow is `flow`, if it is open. Those of a loop are not.
#[inline(always)]
fn open_lane(span: &Span, is_back: bool, flow: i64, ceiling: i128) -> Option<OpenLane> {
    let (ends, lane, flow) = match is_back {
        false => ([span.from, span.to], &span.along, flow),
        true => ([span.to, span.from], &span.back, -flow),
    };
    (lane.is_open() && span.from != span.to).then(|| OpenLane {
        ends,
        cost: lane.cost,
        capacity: lane.room.min(ceiling) as i64,
        flow: flow.max(0),
    })
}

/// The part of an edge's signed flow that uses this lane.
#[inline]
fn lane_flow<F: Word>(flow: F, lane: ResidualArc) -> F {
    (if lane.is_back() { -flow } else { flow }).max(F::ZERO)
}
