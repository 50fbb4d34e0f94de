//! Two kinds of table that the general engines solve sooner, as a network with a hub for whatever
//! the nodes may choose. Amounts are in coins. Both give `None` if there is no plan, or if 64 bits
//! do not hold the problem.

use coin_core::{Budget, Error};

use super::grains::{NEVER, Terms};
use super::optimum::{Optimum, Shipment};
use crate::{Edge, Network, Outcome, Solution};

/// Points on a line, each with its position in units of cost.
///
/// A coin that goes from node to node pays the same as one that goes straight. So the pairs give
/// way to a chain, which the engine for forests solves.
pub(super) fn on_line(
    rows: usize,
    positions: &[u64],
    terms: &[Terms],
    budget: &Budget,
) -> Result<Option<Optimum<i128>>, Error> {
    let mut sorted: Vec<(u64, u32)> = positions.iter().copied().zip(0..).collect();
    sorted.sort_unstable();
    let order: Vec<u32> = sorted.iter().map(|&(_, node)| node).collect();
    let chain = sorted.windows(2).enumerate().flat_map(|(place, two)| {
        let gap = (two[1].0 - two[0].0) as i64;
        [Edge::new(place, place + 1, gap), Edge::new(place + 1, place, gap)]
    });
    let Some(Solved { mut volumes, prices, .. }) = solve(rows, &order, terms, chain, budget)?
    else {
        return Ok(None);
    };

    // Pairing the coins in order takes each stretch of the chain just as often as the flow does.
    let mut columns = order.iter().filter(|&&node| node as usize >= rows).peekable();
    let mut shipments = Vec::with_capacity(order.len());
    for &row in order.iter().filter(|&&node| (node as usize) < rows) {
        while let Some(&&column) = columns.peek().filter(|_| volumes[row as usize] > 0) {
            let amount = volumes[row as usize].min(volumes[column as usize]);
            shipments.extend((amount > 0).then_some(Shipment {
                row,
                column,
                amount: amount.into(),
            }));
            volumes[row as usize] -= amount;
            volumes[column as usize] -= amount;
            columns.next_if(|_| volumes[column as usize] == 0);
        }
    }
    Ok(Some(Optimum { shipments, prices }))
}

/// A table with few columns, as an edge for each of its `pairs`.
pub(super) fn thin(
    rows: usize,
    pairs: impl Iterator<Item = Edge> + Clone,
    terms: &[Terms],
    budget: &Budget,
) -> Result<Option<Optimum<i128>>, Error> {
    let order: Vec<u32> = (0..terms.len() as u32).collect();
    let Some(Solved { best, prices, .. }) = solve(rows, &order, terms, pairs.clone(), budget)?
    else {
        return Ok(None);
    };
    let used = pairs.zip(best.flows()).filter(|&(_, &flow)| flow > 0);
    let shipment = |(pair, &flow): (Edge, &i64)| Shipment {
        row: pair.from() as u32,
        column: pair.to() as u32,
        amount: flow.into(),
    };
    Ok(Some(Optimum { shipments: used.map(shipment).collect(), prices }))
}

struct Solved {
    best: Solution,
    /// By node, like the next.
    volumes: Vec<i64>,
    prices: Vec<i128>,
}

/// The network numbers the nodes in this `order`, and has these `edges` first.
fn solve(
    rows: usize,
    order: &[u32],
    terms: &[Terms],
    edges: impl Iterator<Item = Edge>,
    budget: &Budget,
) -> Result<Option<Solved>, Error> {
    let mut network = Network::new(order.len() + 1)?;
    for edge in edges {
        network.add_edge(edge)?;
    }
    let (first_choice, mut volumes) = (network.edge_count(), vec![0; order.len()]);
    let Some(choices) = add_hub(&mut network, rows, order, terms, &mut volumes) else {
        return Ok(None);
    };
    let Outcome::Optimal(best) = network.solve(budget)? else { return Ok(None) };
    for (&(node, sign), &flow) in choices.iter().zip(&best.flows()[first_choice..]) {
        volumes[node as usize] += sign * flow;
    }
    let mut prices = vec![0; order.len()];
    for (node, price) in order.iter().map(|&node| node as usize).zip(best.prices()) {
        // A node that chooses to be idle gets the price of its first coin, as in the simplex.
        let Terms { corners, slopes } = terms[node];
        let first = slopes.get(corners[1..].partition_point(|&corner| corner == 0));
        prices[node] = match first.filter(|_| volumes[node] == 0) {
            Some(&first) if node < rows => first,
            Some(&first) => -first,
            None => price - best.prices()[order.len()],
        };
    }
    Ok(Some(Solved { best, volumes, prices }))
}

/// Gives each node its cheapest volume, and an edge for each way to depart from it. For each such
/// edge this returns the node, and whether it adds to the volume or takes from it.
fn add_hub(
    network: &mut Network,
    rows: usize,
    order: &[u32],
    terms: &[Terms],
    volumes: &mut [i64],
) -> Option<Vec<(u32, i64)>> {
    let (hub, mut choices, mut total) = (order.len(), Vec::new(), 0_i64);
    for (place, &node) in order.iter().enumerate() {
        let (Terms { corners, slopes }, is_row) = (terms[node as usize], (node as usize) < rows);
        let volume = i64::try_from(corners[slopes.partition_point(|&slope| slope < 0)]).ok()?;
        for (ends, slope) in corners.windows(2).zip(slopes).filter(|(ends, _)| ends[0] < ends[1]) {
            let (from, to) = if is_row == (slope < 0) { (place, hub) } else { (hub, place) };
            let mut edge = Edge::new(from, to, i64::try_from(slope.abs()).ok()?);
            if ends[1] < NEVER {
                edge = edge.with_upper(i64::try_from(ends[1] - ends[0]).ok()?);
            }
            network.add_edge(edge).ok()?;
            choices.push((node, if slope < 0 { -1 } else { 1 }));
        }
        let supply = if is_row { volume } else { -volume };
        network.set_supply(place, supply).ok()?;
        (volumes[node as usize], total) = (volume, total.checked_add(supply)?);
    }
    network.set_supply(hub, total.checked_neg()?).ok()?;
    Some(choices)
}
