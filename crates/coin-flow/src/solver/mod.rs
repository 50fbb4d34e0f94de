//! Chooses among the engines, by the graph and by counted work alone.
//!
//! A small graph goes to the simplex, and a forest or a matching to its own method. Any other gets
//! shortest paths, the simplex from a coarser graph, and cost scaling, in that order. Each of the
//! first two hands over if the graph does not suit it, or if it makes poor progress. Meanwhile the
//! simplex from nothing may race against them.

#[cfg(test)]
mod tests;

use coin_core::{Error, ErrorKind};

use crate::graph::{Graph, State, sample};
use crate::race::{Winner, race};
use crate::scaling::Phases;
use crate::simplex::{Attempt, End, Meter, Scale, Start};
use crate::{coarse, forest, matching, scaling, shallow};

/// The tour has three tokens a node, numbered in 32 bits.
pub(crate) const MAX_NODES: usize = 1 << 30;
/// An edge's number leaves one bit for its direction.
pub(crate) const MAX_EDGES: usize = (1 << 31) - 1;
/// Below this many nodes and edges, no other engine saves the simplex much time.
const FEW_NODES: u64 = 1000;
const FEW_EDGES: u64 = 20_000;
/// On such a graph, the simplex has stalled if it takes this much work.
const STALL: u64 = 1 << 26;
/// About what the first phase of scaling takes for each lane, when it goes well.
const USUAL_WORK: u64 = 100;
/// The simplex from nothing wins only if its cycles are about this short.
const SHORT_CYCLE: u64 = 32;

pub(crate) fn solve(graph: &dyn Graph, meter: &mut Meter<'_>) -> Result<End, Error> {
    if graph.node_count() > MAX_NODES || graph.edge_count() > MAX_EDGES {
        let message = format!("flow takes at most {MAX_NODES} seats and {MAX_EDGES} links");
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    let scale = Scale::of(graph);
    meter.check_memory(scale.bytes())?;
    let is_small = scale.nodes < FEW_NODES && scale.edges < FEW_EDGES;
    let can_scale = scaling::can_solve(scale) && meter.check_memory(scaling::bytes(scale)).is_ok();
    if is_small || !can_scale {
        let states = coarse::start(graph, scale, meter)?.unwrap_or_else(|| cold(graph));
        let simplex = Attempt::new(graph, scale, || Start::warm(states));
        if let Some(end) = simplex.finish_within(if can_scale { STALL } else { u64::MAX }, meter)? {
            return Ok(end);
        }
    }
    if let Some(end) = forest::solve(graph, scale, meter)? {
        return Ok(end);
    }
    if let Some(end) = matching::solve(graph, scale, meter)? {
        return Ok(end);
    }
    let has_room = meter.check_memory(scaling::bytes(scale) + scale.bytes()).is_ok();
    // The leader usually wins, and should not have to wait for the rival to catch up.
    let allowance = |work: u64| (work / 3).max(work.saturating_sub(USUAL_WORK * scale.lanes));
    let winner = match has_room && may_suit_the_simplex(graph, scale) {
        true => race(rival(graph, scale), allowance, meter, |meter| lead(graph, scale, meter))?,
        false => Winner::Leader(lead(graph, scale, meter)?),
    };
    match winner {
        Winner::Rival(end) | Winner::Leader(Lead::Ended(end)) => Ok(end),
        Winner::Leader(Lead::Scaling(mut phases)) => phases.rest(meter),
    }
}

enum Lead<'a> {
    Ended(End),
    /// The first phase is done. From here a simplex that starts from its flow is the better rival.
    Scaling(Box<dyn Phases + 'a>),
}

fn lead<'a>(graph: &'a dyn Graph, scale: Scale, meter: &mut Meter<'_>) -> Result<Lead<'a>, Error> {
    if let Some(end) = scaling::shortest_paths(graph, scale, meter)? {
        return Ok(Lead::Ended(end));
    }
    if !coarse::is_tight(graph, scale)
        && let Some(states) = coarse::start(graph, scale, meter)?
        && let Some(end) = coarse::finish(graph, scale, states, meter)?
    {
        return Ok(Lead::Ended(end));
    }
    let mut phases = scaling::phases(graph, scale);
    Ok(phases.first(meter)?.map_or(Lead::Scaling(phases), Lead::Ended))
}

fn rival(graph: &dyn Graph, scale: Scale) -> Attempt<'_> {
    Attempt::new(graph, scale, move || {
        let states = shallow::start(graph, scale).unwrap_or_else(|| cold(graph));
        // In a dense graph, pricing outweighs longer cycles too.
        Start::forest(states).while_cycles_are_short(SHORT_CYCLE.max(scale.edges / scale.nodes))
    })
}

/// Whether the tree may stay shallow: a handful of nodes have a supply, or a demand, or the graph is
/// dense, or it has a hub. Elsewhere a race would only double the memory, and take the leader's
/// second thread.
fn may_suit_the_simplex(graph: &dyn Graph, scale: Scale) -> bool {
    let mut ends: Vec<u32> =
        sample(graph).map(|edge| graph.span(edge)).flat_map(|span| [span.from, span.to]).collect();
    ends.sort_unstable();
    let has_hub = ends.chunk_by(u32::eq).any(|same| same.len() >= ends.len() / 200);
    let fewer = scale.sources.min(scale.terminals - scale.sources);
    has_hub || fewer <= shallow::MOST_DEPOTS || scale.edges >= 16 * scale.nodes
}

fn cold(graph: &dyn Graph) -> Vec<State> {
    vec![State::Empty; graph.edge_count()]
}
