//! Finds the apex and the forest, and gives each lane to the node at its lower end.

use std::ops::Range;

use crate::graph::{Graph, Partition, ResidualArc, Span};

pub(super) const NONE: u32 = u32::MAX;

/// An open lane between a node and its parent or the apex.
#[derive(Clone, Copy)]
pub(super) struct OwnLane {
    pub(super) arc: ResidualArc,
    /// Whether it leads away from the node.
    pub(super) is_outward: bool,
    /// What it costs to send one unit more away from the node, or to take one less in.
    pub(super) slope: i64,
    pub(super) capacity: i64,
}

impl OwnLane {
    /// The least and the most that it takes away from the node.
    pub(super) fn bounds(&self) -> [i64; 2] {
        if self.is_outward { [0, self.capacity] } else { [-self.capacity, 0] }
    }
}

pub(super) struct Forest {
    /// Every node but the apex, each before its parent.
    pub(super) order: Vec<u32>,
    pub(super) parents: Vec<u32>,
    pub(super) supplies: Vec<i64>,
    /// For each node, those to its parent and then those to the apex, both by rising slope.
    pub(super) lanes: Vec<OwnLane>,
    starts: Vec<u32>,
}

impl Forest {
    /// The apex is the node with the most edges. No lane gets more capacity than `ceiling`.
    pub(super) fn of(graph: &dyn Graph, ceiling: i128) -> Option<Self> {
        let nodes = graph.node_count();
        let spans = || (0..).zip(graph.spans()).filter(|(_, span)| joins_two_nodes(span));
        let mut degrees = vec![0_u32; nodes];
        for (_, span) in spans() {
            degrees[span.from as usize] += 1;
            degrees[span.to as usize] += 1;
        }
        let apex = (0..nodes as u32).max_by_key(|&node| degrees[node as usize])?;
        let (order, parents) = rooted(nodes, apex, spans().map(|(_, span)| [span.from, span.to]));

        // A node has two lists, and an edge that fits in none closes a cycle.
        let list = |node: u32, other: u32| match other {
            _ if other == apex => Some(2 * node as usize + 1),
            _ => (parents[node as usize] == other).then_some(2 * node as usize),
        };
        let mut starts = vec![0; 2 * nodes + 2];
        for (_, span) in spans() {
            let list = list(span.from, span.to).or(list(span.to, span.from))?;
            starts[list + 2] += u32::from(span.along.is_open()) + u32::from(span.back.is_open());
        }
        (2..starts.len()).for_each(|list| starts[list] += starts[list - 1]);
        let unset =
            OwnLane { arc: ResidualArc::new(0, false), is_outward: false, slope: 0, capacity: 0 };
        let mut lanes = vec![unset; starts[2 * nodes + 1] as usize];
        for (edge, span) in spans() {
            let from_list = list(span.from, span.to);
            let next = &mut starts[from_list.or(list(span.to, span.from))? + 1];
            for (lane, is_back) in [(span.along, false), (span.back, true)] {
                if lane.is_open() {
                    let (arc, is_outward) =
                        (ResidualArc::new(edge, is_back), from_list.is_some() != is_back);
                    let slope = if is_outward { lane.cost } else { -lane.cost };
                    let capacity = lane.room.min(ceiling) as i64;
                    lanes[*next as usize] = OwnLane { arc, is_outward, slope, capacity };
                    *next += 1;
                }
            }
        }
        for &[start, end] in starts.array_windows() {
            lanes[start as usize..end as usize].sort_by_key(|lane| lane.slope);
        }
        let supplies = (0..nodes).map(|node| graph.supply(node) as i64).collect();
        Some(Self { order, parents, supplies, lanes, starts })
    }

    pub(super) fn lanes_to_parent(&self, node: u32) -> Range<usize> {
        self.list(2 * node as usize)
    }

    pub(super) fn lanes_to_apex(&self, node: u32) -> Range<usize> {
        self.list(2 * node as usize + 1)
    }

    fn list(&self, list: usize) -> Range<usize> {
        self.starts[list] as usize..self.starts[list + 1] as usize
    }
}

fn joins_two_nodes(span: &Span) -> bool {
    span.from != span.to && (span.along.is_open() || span.back.is_open())
}

/// The order and the parents in a spanning forest of all but the apex, found by peeling off leaves.
fn rooted(nodes: usize, apex: u32, edges: impl Iterator<Item = [u32; 2]>) -> (Vec<u32>, Vec<u32>) {
    // The exclusive or of a node's neighbours is its parent, once only that one is left.
    let (mut degrees, mut parents) = (vec![0_u32; nodes], vec![0; nodes]);
    let mut parts = Partition::new(nodes);
    for [from, to] in edges.filter(|&[from, to]| from != apex && to != apex && parts.join(from, to))
    {
        for (node, other) in [(from, to), (to, from)] {
            degrees[node as usize] += 1;
            parents[node as usize] ^= other;
        }
    }
    parents[apex as usize] = NONE;
    let is_leaf = |&node: &u32| node != apex && degrees[node as usize] <= 1;
    let mut order: Vec<u32> = (0..nodes as u32).filter(is_leaf).collect();
    for place in 0..nodes - 1 {
        let (node, parent) = (order[place], parents[order[place] as usize]);
        if degrees[node as usize] == 0 {
            parents[node as usize] = NONE;
            continue;
        }
        parents[parent as usize] ^= node;
        degrees[parent as usize] -= 1;
        order.extend((degrees[parent as usize] == 1).then_some(parent));
    }
    (order, parents)
}
