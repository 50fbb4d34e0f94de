//! Starts for graphs that are little more than a tree, or have parallel edges.
//!
//! What a tree edge must carry follows from the supplies. If that is more than it has room for, the
//! simplex makes up the rest with an artificial edge, and takes a pivot round a long cycle to be rid
//! of it. So the flow is first shared out among the edges beside it, the cheapest first.

use crate::graph::{Graph, Incidence, Partition, Span, State};

const NONE: u32 = u32::MAX;

/// A start from any spanning forest, if that can carry the flow and leaves few other edges.
pub(crate) fn spanning_start(graph: &dyn Graph) -> Option<Vec<State>> {
    let mut parts = Partition::new(graph.node_count());
    let is_open = |span: &Span| span.along.is_open() || span.back.is_open();
    let spans = graph.spans().map(|span| is_open(&span) && parts.join(span.from, span.to));
    let mut states: Vec<State> =
        spans.map(|joins| if joins { State::TreeAlong } else { State::Empty }).collect();
    let forest = Forest::of(graph, &states);
    let is_thin = graph.edge_count() - forest.bundled.len() <= graph.node_count() / 8;
    (is_thin && forest.share_out(graph, &mut states)).then_some(states)
}

/// Shares out the flow between each tree edge and its parallel edges.
pub(crate) fn share_out(graph: &dyn Graph, states: &mut [State]) {
    let forest = Forest::of(graph, states);
    if forest.bundled.iter().any(|&(_, edge)| !states[edge as usize].is_in_tree()) {
        forest.share_out(graph, states);
    }
}

struct Forest {
    /// Every node, before its parent.
    order: Vec<u32>,
    parents: Vec<u32>,
    /// Each edge between a node and its parent, after that node.
    bundled: Vec<(u32, u32)>,
}

impl Forest {
    fn of(graph: &dyn Graph, states: &[State]) -> Self {
        let nodes = graph.node_count();
        // The exclusive or of a node's neighbours is its parent once only that is left.
        let (mut degrees, mut parents) = (vec![0_u32; nodes], vec![0; nodes]);
        for edge in (0..states.len()).filter(|&edge| states[edge].is_in_tree()) {
            let span = graph.span(edge);
            for (node, other) in [(span.from, span.to), (span.to, span.from)] {
                degrees[node as usize] += 1;
                parents[node as usize] ^= other;
            }
        }
        let mut order: Vec<u32> = (0..nodes as u32).filter(|&n| degrees[n as usize] <= 1).collect();
        for place in 0..nodes {
            let node = order[place];
            if degrees[node as usize] == 0 {
                parents[node as usize] = NONE;
                continue;
            }
            let parent = parents[node as usize];
            parents[parent as usize] ^= node;
            degrees[parent as usize] -= 1;
            order.extend((degrees[parent as usize] == 1).then_some(parent));
        }
        let bundled = (0..).zip(graph.spans()).filter_map(|(edge, span)| {
            let is_child = |node: u32, other| (parents[node as usize] == other).then_some(node);
            Some((is_child(span.from, span.to).or(is_child(span.to, span.from))?, edge))
        });
        Self { order, bundled: bundled.collect(), parents }
    }

    /// Says whether all of the flow found room.
    fn share_out(&self, graph: &dyn Graph, states: &mut [State]) -> bool {
        self.bundled.iter().for_each(|&(_, edge)| states[edge as usize] = State::Empty);
        let mut excesses: Vec<i128> =
            (0..self.order.len()).map(|node| graph.supply(node)).collect();
        for (edge, &state) in states.iter().enumerate().filter(|(_, state)| **state != State::Empty)
        {
            let span = graph.span(edge);
            excesses[span.from as usize] -= state.flow(span);
            excesses[span.to as usize] += state.flow(span);
        }
        let bundles = Incidence::new(self.order.len(), || self.bundled.iter().copied());
        let mut lanes = Vec::new();
        for &node in self.order.iter().filter(|&&node| self.parents[node as usize] != NONE) {
            let excess = excesses[node as usize];
            lanes.clear();
            lanes.extend(bundles.at(node as usize).iter().map(|&edge| {
                let span = graph.span(edge as usize);
                let is_back = (span.from == node) == (excess < 0);
                (if is_back { span.back } else { span.along }, edge as usize, is_back)
            }));
            lanes.retain(|(lane, ..)| lane.is_open());
            lanes.sort_by_key(|(lane, ..)| lane.cost);
            let mut left = excess.abs();
            for &(lane, edge, is_back) in &lanes {
                // A tree edge must keep room towards the root.
                if left < lane.room + i128::from(excess < 0) {
                    (states[edge], left) = (State::TreeAlong, 0);
                    break;
                }
                states[edge] = if is_back { State::FullBack } else { State::FullAlong };
                left -= lane.room;
            }
            excesses[node as usize] = excess.signum() * left;
            excesses[self.parents[node as usize] as usize] += excess - excess.signum() * left;
        }
        excesses.iter().all(|&excess| excess == 0)
    }
}
