//! A first tree of shortest paths, for graphs in which the limits change little of it.
//!
//! One such graph has a few depots that serve many nodes. Another is a wide grid or a picture
//! between two hubs. That is many small problems side by side: the simplex solves each where it lies,
//! while cost scaling would raise all the prices together, step by step.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::graph::{Graph, Incidence, Lane, State};
use crate::simplex::Scale;

pub(crate) const MOST_DEPOTS: u64 = 16;
/// Between two hubs, the most edges from a node to the demand.
const DEEPEST: u32 = 64;

/// The forest of shortest paths to a few demands, or from a few supplies.
pub(crate) fn start(graph: &dyn Graph, scale: Scale) -> Option<Vec<State>> {
    let sinks = scale.terminals - scale.sources;
    let has_depots = scale.sources.min(sinks) <= MOST_DEPOTS && scale.terminals > scale.nodes / 4;
    let has_hubs = scale.terminals <= MOST_DEPOTS;
    if !(has_depots || has_hubs) || scale.has_negative_costs || scale.dearest >= 1 << 25 {
        return None;
    }
    // Paths from the supplies are paths to them with every lane turned round.
    let is_turned = has_depots && scale.sources < sinks;
    let mut lanes = Vec::with_capacity(scale.lanes as usize);
    for (edge, span) in (0..).zip(graph.spans()) {
        let (from, to) = if is_turned { (span.to, span.from) } else { (span.from, span.to) };
        let open =
            |from, to, lane: Lane| lane.is_open().then_some((from, to, lane.cost as u32, edge));
        lanes.extend(open(from, to, span.along));
        lanes.extend(open(to, from, span.back));
    }
    let nodes = graph.node_count();
    let arriving = Incidence::new(nodes, || lanes.iter().map(|&(_, to, ..)| to).zip(0..));
    // Each node's distance, its edge towards the root, and its depth.
    let (mut marks, mut heap) = (vec![(u32::MAX, 0_u32, 0); nodes], BinaryHeap::new());
    for (node, supply) in (0..nodes).map(|node| (node, graph.supply(node))) {
        let is_root = if is_turned { supply > 0 } else { supply < 0 };
        // A hub's supply would overfill any one path, so it stays outside.
        if is_root || (supply != 0 && !has_depots) {
            marks[node].0 = 0;
        }
        heap.extend(is_root.then_some(Reverse(node as u64)));
    }
    let mut states = vec![State::Empty; graph.edge_count()];
    while let Some(Reverse(key)) = heap.pop() {
        let (distance, edge, depth) = marks[key as u32 as usize];
        if u64::from(distance) != key >> 32 {
            continue;
        }
        match depth {
            0 => {}
            DEEPEST if !has_depots => return None,
            _ => states[edge as usize] = State::TreeAlong,
        }
        for &lane in arriving.at(key as u32 as usize) {
            let (from, _, cost, edge) = lanes[lane as usize];
            let mark = &mut marks[from as usize];
            if let Some(further) = distance.checked_add(cost).filter(|&further| further < mark.0) {
                *mark = (further, edge, depth + 1);
                heap.push(Reverse(u64::from(further) << 32 | u64::from(from)));
            }
        }
    }
    Some(states)
}
