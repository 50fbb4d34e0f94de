//! Successive shortest paths, for a supply that a few paths can carry.
//!
//! Each round is one search by Dijkstra's method, from a node with an excess to the nearest
//! deficit. However long the paths are, that takes near-linear time, where both other engines
//! would crawl along them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use coin_core::Error;

use super::residual::{Residual, TWIN_IS_OPEN, sample};
use crate::graph::Graph;
use crate::simplex::{Basis, End, Meter, Scale};

/// The attempt is given up once it is set to search the whole graph more often than this.
const MOST_SWEEPS: u64 = 64;
const NODES_PER_CHECK: usize = 1 << 14;

/// Whether the costs and the supply fit, and there will probably be few paths.
fn is_promising(graph: &dyn Graph, scale: Scale) -> bool {
    if scale.has_negative_costs || scale.ceiling().max(scale.dearest.into()) > i32::MAX.into() {
        return false;
    }
    let lanes = sample(graph, scale.ceiling());
    let room: i64 = lanes.iter().map(|lane| lane.capacity).sum();
    // The narrowest lane of a path is far below the mean.
    let paths = scale.terminals + 8 * scale.supply as u64 * lanes.len() as u64 / room.max(1) as u64;
    // Among many terminals most paths are short. In a dense graph every search covers most of it.
    let most = if scale.lanes <= 5 * scale.nodes { 256.max(2 * scale.terminals) } else { 12 };
    paths.min(scale.supply as u64) <= most.min(256.max(scale.nodes / 4))
}

/// Solves the graph, unless there are too many paths.
pub(crate) fn shortest_paths(
    graph: &dyn Graph,
    scale: Scale,
    meter: &mut Meter<'_>,
) -> Result<Option<End>, Error> {
    if !is_promising(graph, scale) {
        return Ok(None);
    }
    let mut residual = Residual::<i32>::new(graph, scale.ceiling());
    residual.load(graph, 0, |lane| Some((lane.cost as i32, 0)));
    meter.spend(12 * scale.lanes)?;
    let mut search = Search::new(graph.node_count());
    let (mut sent, mut settled) = (0, 0);
    // Taking the sources in turn keeps their searches small for longest.
    let mut sources: Vec<u32> = (0..graph.node_count() as u32).collect();
    loop {
        sources.retain(|&node| residual.nodes[node as usize].excess > 0);
        if sources.is_empty() {
            break;
        }
        for &source in &sources {
            let Some(sink) = search.run(&residual, source, meter)? else {
                return Ok(Some(End::Blocked(search.reached())));
            };
            settled += search.settled.len() as u64;
            meter.spend(8 * search.settled.len() as u64 + 30 * search.heaped)?;
            sent += search.augment(&mut residual, source, sink);
            // Early paths may be narrow by chance, so a few sweeps are free.
            let earned = (MOST_SWEEPS as i128 * i128::from(sent) / scale.supply) as u64;
            if settled > (earned + MOST_SWEEPS / 8) * scale.nodes {
                return Ok(None);
            }
        }
    }
    residual.unload();
    let prices = search.marks.iter().map(|mark| i128::from(mark.price - search.marks[0].price));
    Ok(Some(End::Optimal(Basis::of_flows(&residual.flows, prices.collect()))))
}

#[derive(Clone, Copy)]
struct Mark {
    price: i64,
    /// From the source, in reduced costs.
    distance: i64,
}

struct Search {
    marks: Vec<Mark>,
    /// For each node, the arc by which it was reached.
    arrivals: Vec<u32>,
    settled: Vec<u32>,
    heap: BinaryHeap<Reverse<u128>>,
    /// How many nodes the last search took from the heap, which is most of its work.
    heaped: u64,
    /// Nodes as near as the last one settled. Most are, and they skip the heap.
    level: Vec<u32>,
}

impl Search {
    fn new(nodes: usize) -> Self {
        let marks = vec![Mark { price: 0, distance: i64::MAX }; nodes];
        let (settled, level) = (Vec::new(), Vec::new());
        Self { marks, arrivals: vec![0; nodes], settled, heap: BinaryHeap::new(), heaped: 0, level }
    }

    /// Finds the nearest deficit, and changes the prices so that the path to it costs nothing.
    fn run(
        &mut self,
        graph: &Residual<i32>,
        source: u32,
        meter: &mut Meter<'_>,
    ) -> Result<Option<u32>, Error> {
        let Self { marks, arrivals, settled, heap, heaped, level } = self;
        settled.clear();
        *heaped = 0;
        level.push(source);
        marks[source as usize].distance = 0;
        let mut radius = 0;
        let sink = loop {
            let tail = match level.pop() {
                Some(node) => node,
                None => {
                    let Some(Reverse(key)) = heap.pop() else { return Ok(None) };
                    (radius, *heaped) = ((key >> 32) as i64, *heaped + 1);
                    if marks[key as u32 as usize].distance != radius {
                        continue;
                    }
                    key as u32
                }
            };
            settled.push(tail);
            let node = graph.nodes[tail as usize];
            if node.excess < 0 {
                break tail;
            }
            if settled.len().is_multiple_of(NODES_PER_CHECK) {
                meter.check()?;
            }
            let base = radius + marks[tail as usize].price;
            for (index, arc) in (node.first..).zip(&graph.arcs[node.arcs()]) {
                let mark = &mut marks[arc.head as usize];
                let distance = base + i64::from(arc.length) - mark.price;
                if (arc.room > 0) & (distance < mark.distance) {
                    (mark.distance, arrivals[arc.head as usize]) = (distance, index);
                    match distance == radius {
                        true => level.push(arc.head),
                        false => {
                            heap.push(Reverse((distance as u128) << 32 | u128::from(arc.head)))
                        }
                    }
                }
            }
        };
        for &node in settled.iter() {
            let mark = &mut marks[node as usize];
            mark.price -= radius - std::mem::replace(&mut mark.distance, i64::MAX);
        }
        for node in heap.drain().map(|Reverse(key)| key as u32).chain(level.drain(..)) {
            marks[node as usize].distance = i64::MAX;
        }
        meter.count_steps(1)?;
        Ok(Some(sink))
    }

    /// After a search that found no deficit, whether it reached each node.
    fn reached(&self) -> Vec<bool> {
        self.marks.iter().map(|mark| mark.distance != i64::MAX).collect()
    }

    /// Sends all that the path can take, and returns how much.
    fn augment(&mut self, graph: &mut Residual<i32>, source: u32, sink: u32) -> i64 {
        let mut amount =
            graph.nodes[source as usize].excess.min(-graph.nodes[sink as usize].excess);
        let (path, mut node) = (&mut self.level, sink);
        while node != source {
            let index = self.arrivals[node as usize];
            let arc = graph.arcs[index as usize];
            path.push(index);
            amount = amount.min(arc.room.into());
            node = graph.arcs[(arc.twin & !TWIN_IS_OPEN) as usize].head;
        }
        path.drain(..).for_each(|arc| graph.send(arc, amount as i32));
        graph.nodes[source as usize].excess -= amount;
        graph.nodes[sink as usize].excess += amount;
        amount
    }
}
