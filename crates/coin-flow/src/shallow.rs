//! A start for sparse graphs in which all paths are short, such as a wide grid between two hubs.
//!
//! Such a graph is many small problems side by side. The simplex solves each where it lies, while
//! cost scaling would raise all the prices together, step by step.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::graph::{Graph, Incidence, Lane, State};
use crate::simplex::Scale;

/// The most edges between a node and the nearest demand.
const DEEPEST: u8 = 64;

/// The forest of shortest paths to the demands, if there are few terminals and it is shallow.
pub(crate) fn start(graph: &dyn Graph, scale: Scale) -> Option<Vec<State>> {
    let (nodes, is_sparse) = (graph.node_count(), scale.lanes <= 3 * scale.nodes);
    if !is_sparse || scale.terminals > 16 || scale.has_negative_costs || scale.dearest >= 1 << 25 {
        return None;
    }
    let mut lanes = Vec::with_capacity(scale.lanes as usize);
    for (edge, span) in (0..).zip(graph.spans()) {
        let open =
            |from, to, lane: Lane| lane.is_open().then_some((from, to, lane.cost as u32, edge));
        lanes.extend(open(span.from, span.to, span.along));
        lanes.extend(open(span.to, span.from, span.back));
    }
    let arriving = Incidence::new(nodes, || lanes.iter().map(|&(_, to, ..)| to).zip(0..));
    // Each node's distance, its edge towards the demand, and its depth. A supply stays outside.
    let (mut marks, mut heap) = (vec![(u32::MAX, 0_u32, 0); nodes], BinaryHeap::new());
    for node in (0..nodes).filter(|&node| graph.supply(node) != 0) {
        marks[node].0 = 0;
        heap.extend((graph.supply(node) < 0).then_some(Reverse(node as u64)));
    }
    let mut states = vec![State::Empty; graph.edge_count()];
    while let Some(Reverse(key)) = heap.pop() {
        let (distance, edge, depth) = marks[key as u32 as usize];
        if u64::from(distance) != key >> 32 {
            continue;
        }
        match depth {
            0 => {}
            DEEPEST => return None,
            _ => states[edge as usize] = State::TreeAlong,
        }
        for &lane in arriving.at(key as u32 as usize) {
            let (from, _, cost, edge) = lanes[lane as usize];
            if distance + cost < marks[from as usize].0 {
                marks[from as usize] = (distance + cost, edge, depth + 1);
                heap.push(Reverse(u64::from(distance + cost) << 32 | u64::from(from)));
            }
        }
    }
    Some(states)
}
