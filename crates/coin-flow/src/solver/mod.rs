//! Chooses among the engines, by the graph and by counted work alone.
//!
//! 1. A forest with one more node has a direct method.
//! 2. A supply that a few paths can carry goes along shortest paths.
//! 3. A graph with a geometry or with short paths gives the simplex a good start, and a small one
//!    needs none.
//! 4. Cost scaling takes the rest, and whatever those give up.

#[cfg(test)]
mod tests;

use coin_core::{Error, ErrorKind};

use crate::coarse::Coarse;
use crate::graph::{Graph, State};
use crate::simplex::{self, End, Meter, Scale, Start};
use crate::{forest, scaling, shallow};

/// The tour has three tokens a node, numbered in 32 bits.
pub(crate) const MAX_NODES: usize = 1 << 30;
/// An edge's number leaves one bit for its direction.
pub(crate) const MAX_EDGES: usize = (1 << 31) - 1;
/// Below this the simplex is as fast from nothing as from a coarser graph.
const FEWEST_TO_COARSEN: usize = 16;
/// Below this it is as fast from nothing as cost scaling.
const FEWEST_TO_SCALE: u64 = 1000;

pub(crate) fn solve(graph: &dyn Graph, meter: &mut Meter<'_>) -> Result<End, Error> {
    if graph.node_count() > MAX_NODES || graph.edge_count() > MAX_EDGES {
        let message = format!("flow takes at most {MAX_NODES} seats and {MAX_EDGES} links");
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    let scale = Scale::of(graph);
    meter.check_memory(scale.bytes())?;
    let can_scale = scaling::can_solve(scale) && meter.check_memory(scaling::bytes(scale)).is_ok();
    let is_large = can_scale && scale.nodes >= FEWEST_TO_SCALE;
    if is_large && let Some(end) = forest::solve(graph, scale, meter)? {
        return Ok(end);
    }
    if is_large && let Some(end) = scaling::shortest_paths(graph, scale, meter)? {
        return Ok(end);
    }
    let is_warm = |states: &Vec<State>| states.iter().any(|state| state.is_in_tree());
    let (states, quota) = match coarse_start(graph, scale, meter)?.filter(is_warm) {
        None if is_large => match shallow::start(graph, scale) {
            Some(states) => (states, quota(scale) / 32),
            None => return scaling::solve(graph, scale, meter),
        },
        states => {
            (states.unwrap_or_else(|| cold(graph)), if can_scale { quota(scale) } else { u64::MAX })
        }
    };
    match simplex::run(graph, scale, Start::forest(states), quota, meter)? {
        Some(end) => Ok(end),
        None => scaling::solve(graph, scale, meter),
    }
}

/// The work after which the simplex has stalled. A grid takes about a thirtieth of this.
fn quota(scale: Scale) -> u64 {
    32 * (scale.nodes + scale.edges + 100) * (scale.nodes.isqrt() + 100)
}

fn cold(graph: &dyn Graph) -> Vec<State> {
    vec![State::Empty; graph.edge_count()]
}

/// A start from the solution of a coarser graph, which is solved likewise; `None` if coarser graphs
/// would only mislead.
///
/// Each level has at most three quarters of the nodes of the last, which bounds the depth.
fn coarse_start(
    graph: &dyn Graph,
    scale: Scale,
    meter: &mut Meter,
) -> Result<Option<Vec<State>>, Error> {
    meter.check()?;
    let mut states = cold(graph);
    let worthwhile = graph.node_count() >= FEWEST_TO_COARSEN && scale.can_coarsen();
    let Some(coarse) = worthwhile.then(|| Coarse::of(graph, &mut states)).flatten() else {
        return Ok(Some(states));
    };
    if is_tangled(graph, &coarse) {
        return Ok(None);
    }
    let scale = Scale::of(&coarse);
    let Some(start) = coarse_start(&coarse, scale, meter)? else { return Ok(None) };
    let end = simplex::run(&coarse, scale, Start::forest(start), quota(scale), meter)?;
    let Some(End::Optimal(basis)) = end else { return Ok(None) };
    coarse.lift(&basis, graph, &mut states);
    Ok(Some(states))
}

/// In a graph with no geometry, such as a random one, clusters rarely share more than one edge, so
/// the coarse graph just grows dense. Cheap routes there do not pass through the centres.
fn is_tangled(fine: &dyn Graph, coarse: &Coarse) -> bool {
    coarse.edge_count() > (10 * coarse.node_count()).max(fine.edge_count() / 2)
}
