//! Networks that are assignment problems, which `coin-assign` solves far sooner.
//!
//! Each *row* sends one unit to a *column*, which takes one. Either every row has a supply of 1, or
//! all get their unit from one source, over an edge with room for 1. The same goes for the columns
//! and one sink. All of the rows or all of the columns must be used.

use coin_assign::{Outcome, Sense, Sparse};
use coin_core::Error;

use crate::graph::{Graph, Incidence, Span};
use crate::simplex::{Basis, End, Meter, Scale};

const NONE: u32 = u32::MAX;

/// The rows, or the columns.
struct Side {
    nodes: Vec<u32>,
    /// The source or the sink, if there is one.
    hub: Option<u32>,
    /// The edge between the hub and each of the nodes.
    spokes: Vec<u32>,
    /// For each node of the graph, its place in `nodes`.
    places: Vec<u32>,
}

impl Side {
    /// The side whose supplies have this `sign`.
    fn of(graph: &dyn Graph, sign: i128) -> Option<Self> {
        let supply = |node: u32| sign * graph.supply(node as usize);
        let nodes: Vec<u32> = (0..graph.node_count() as u32).filter(|&n| supply(n) > 0).collect();
        let places = vec![NONE; graph.node_count()];
        let mut side = Self { nodes, hub: None, spokes: Vec::new(), places };
        if side.nodes.iter().any(|&node| supply(node) > 1) {
            let [hub] = std::mem::take(&mut side.nodes)[..] else { return None };
            side.hub = Some(hub);
            for (edge, span) in open_edges(graph) {
                let [near, far] =
                    if sign > 0 { [span.from, span.to] } else { [span.to, span.from] };
                if near == hub {
                    (span.along.room == 1 && supply(far) == 0).then_some(())?;
                    side.nodes.push(far);
                    side.spokes.push(edge);
                }
            }
        }
        for (place, &node) in (0..).zip(&side.nodes) {
            (std::mem::replace(&mut side.places[node as usize], place) == NONE).then_some(())?;
        }
        Some(side)
    }

    fn has(&self, node: u32) -> bool {
        self.places[node as usize] != NONE
    }

    /// What it costs to use the node at this place.
    fn toll(&self, graph: &dyn Graph, place: usize) -> i64 {
        self.spokes.get(place).map_or(0, |&edge| graph.span(edge as usize).along.cost)
    }

    /// Sets the prices from those of the assignment, which count outward from the pairs by `sign`.
    fn set_prices(&self, graph: &dyn Graph, own: &[i128], sign: i128, prices: &mut [i128]) {
        for (place, (&node, &price)) in self.nodes.iter().zip(own).enumerate() {
            prices[node as usize] = sign * (price - i128::from(self.toll(graph, place)));
        }
        // Unused nodes have the greatest price. At that, the hub pays for every spoke in use.
        if let Some((hub, greatest)) = self.hub.zip(own.iter().max()) {
            prices[hub as usize] = sign * greatest;
        }
    }
}

fn open_edges(graph: &dyn Graph) -> impl Iterator<Item = (u32, Span)> {
    (0..).zip(graph.spans()).filter(|(_, span)| span.along.is_open() || span.back.is_open())
}

/// Solves the graph if it is an assignment problem that has a solution.
pub(crate) fn solve(
    graph: &dyn Graph,
    scale: Scale,
    meter: &mut Meter<'_>,
) -> Result<Option<End>, Error> {
    let Some([rows, columns]) = sides(graph, scale) else { return Ok(None) };
    let by_row = Incidence::new(rows.nodes.len(), || {
        let pairs = open_edges(graph).filter(|(_, span)| rows.has(span.from));
        pairs.map(|(edge, span)| (rows.places[span.from as usize], edge))
    });
    let tolls: Vec<i64> = (0..columns.nodes.len()).map(|at| columns.toll(graph, at)).collect();
    let (mut starts, mut partners, mut costs) = (vec![0], Vec::new(), Vec::new());
    for row in 0..rows.nodes.len() {
        let toll = rows.toll(graph, row);
        for span in by_row.at(row).iter().map(|&edge| graph.span(edge as usize)) {
            let column = columns.places[span.to as usize];
            partners.push(column);
            costs.push(toll + span.along.cost + tolls[column as usize]);
        }
        starts.push(costs.len());
    }
    let problem = Sparse::new(columns.nodes.len(), &starts, &partners, &costs)?;
    let Outcome::Assigned(best) = problem.assign(Sense::Minimize, meter.budget())? else {
        return Ok(None);
    };

    let (mut flows, mut prices) = (vec![0_i32; graph.edge_count()], vec![0; graph.node_count()]);
    for &(row, column) in best.pairs() {
        let parallel = (starts[row]..starts[row + 1]).filter(|&at| partners[at] == column as u32);
        let pair = parallel.min_by_key(|&at| costs[at]).map(|at| &by_row.at(row)[at - starts[row]]);
        let edges = [rows.spokes.get(row), pair, columns.spokes.get(column)];
        edges.into_iter().flatten().for_each(|&edge| flows[edge as usize] = 1);
    }
    rows.set_prices(graph, best.row_prices(), -1, &mut prices);
    columns.set_prices(graph, best.column_prices(), 1, &mut prices);
    let origin = prices[0];
    prices.iter_mut().for_each(|price| *price -= origin);
    Ok(Some(End::Optimal(Basis::of_flows(&flows, prices))))
}

fn sides(graph: &dyn Graph, scale: Scale) -> Option<[Side; 2]> {
    // Three costs are added up for a pair.
    if !(1..=i128::from(scale.nodes / 2)).contains(&scale.supply) || scale.dearest >= 1 << 61 {
        return None;
    }
    let (rows, columns) = (Side::of(graph, 1)?, Side::of(graph, -1)?);
    let fits = |span: Span| {
        let is_spoke = Some(span.from) == rows.hub || Some(span.to) == columns.hub;
        !span.back.is_open() && (is_spoke || (rows.has(span.from) && columns.has(span.to)))
    };
    let is_matching = rows.nodes.len().min(columns.nodes.len()) as i128 == scale.supply
        && !rows.nodes.iter().any(|&node| columns.has(node))
        && open_edges(graph).all(|(_, span)| fits(span));
    is_matching.then_some([rows, columns])
}
