//! Graphs that are a forest but for one node, the apex, in O(m log² m) time.
//!
//! Lines, trees and rings are such graphs, with any parallel edges. So is a tree with a range at
//! each seat, where the apex is the reserve. Their long paths and large hubs make the general
//! engines quadratic.
//!
//! The apex has the price 0. What a subtree would send to its parent rises with the price at its
//! top, as a staircase. Those are added up from the leaves, and the prices are read off from the
//! roots. The flows then follow from the prices.

mod flows;
mod shape;
mod staircase;

use coin_core::Error;

use self::shape::{Forest, NONE};
use self::staircase::{Staircase, Steps};
use crate::graph::Graph;
use crate::simplex::{Basis, End, Meter, Scale};

/// A graph with more edges than this for each node is not even looked at.
const MOST_EDGES_PER_NODE: u64 = 6;
const NODES_PER_CHECK: usize = 1 << 12;

/// Solves the graph if it has this shape. Any sum of capacities must fit in 62 bits.
pub(crate) fn solve(
    graph: &dyn Graph,
    scale: Scale,
    meter: &mut Meter<'_>,
) -> Result<Option<End>, Error> {
    let fits = u128::from(scale.dearest) * u128::from(scale.nodes) < 1 << 60;
    let is_possible =
        fits && !scale.has_negative_costs && scale.edges <= MOST_EDGES_PER_NODE * scale.nodes;
    let Some(forest) = is_possible.then(|| Forest::of(graph, scale.ceiling())).flatten() else {
        return Ok(None);
    };
    if let Some(side) = flows::cut(&forest) {
        return Ok(Some(End::Blocked(side)));
    }
    let prices = prices(&forest, meter)?;
    let flows = flows::at_prices(&forest, &prices, graph.edge_count());
    let prices = prices.iter().map(|&price| i128::from(price - prices[0])).collect();
    Ok(Some(End::Optimal(Basis::of_flows(&flows, prices))))
}

/// Optimal prices, for a forest that has a flow.
fn prices(forest: &Forest, meter: &mut Meter<'_>) -> Result<Vec<i64>, Error> {
    let mut steps = Steps::new();
    let mut offers: Vec<Staircase> =
        forest.supplies.iter().map(|&supply| Staircase::flat(supply)).collect();
    // At first, the price below which a node's lanes to its parent could take in no more.
    let mut prices = vec![0; offers.len()];
    // For each such lane, the node's price at which the flow moves on to the next.
    let mut limits = vec![0; forest.lanes.len()];
    for nodes in forest.order.chunks(NODES_PER_CHECK) {
        for &node in nodes {
            let mut offer = offers[node as usize];
            for lane in &forest.lanes[forest.lanes_to_apex(node)] {
                let step = steps.single(-lane.bounds()[1], -lane.slope, lane.capacity);
                offer = steps.sum(offer, step);
            }
            let lanes = forest.lanes_to_parent(node);
            let mut flow: i64 =
                forest.lanes[lanes.clone()].iter().map(|lane| lane.bounds()[0]).sum();
            prices[node as usize] = steps.price_at(offer, flow);
            if forest.parents[node as usize] == NONE {
                continue;
            }
            // Each lane carries a stretch of the staircase, and adds its cost to those prices.
            let (_, mut rest) = steps.split(offer, flow);
            let mut carried = Staircase::flat(rest.foot());
            for (lane, limit) in forest.lanes[lanes.clone()].iter().zip(&mut limits[lanes]) {
                flow += lane.capacity;
                *limit = steps.price_at(rest, flow);
                let stretch;
                (stretch, rest) = steps.split(rest, flow);
                carried = steps.append(carried, stretch, lane.slope);
            }
            let parent = &mut offers[forest.parents[node as usize] as usize];
            *parent = steps.sum(*parent, carried);
        }
        meter.count_steps(nodes.len() as u64)?;
    }
    for &node in forest.order.iter().rev() {
        for lane in forest.lanes_to_parent(node) {
            let paid = prices[forest.parents[node as usize] as usize] - forest.lanes[lane].slope;
            prices[node as usize] = prices[node as usize].max(paid.min(limits[lane]));
        }
    }
    Ok(prices)
}
