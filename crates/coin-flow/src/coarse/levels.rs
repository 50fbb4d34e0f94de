//! Solving coarser and coarser graphs, each as the start of the one below it.

use coin_core::Error;

use super::Coarse;
use crate::graph::{Graph, Span, State, sample};
use crate::simplex::{Attempt, End, Meter, Scale, Start};

/// Below this the simplex is as fast from nothing as from a coarser graph.
const FEWEST_NODES: usize = 16;
/// The work of coarsening, for each node and each edge.
const WORK: u64 = 100;

/// Whether most two-way edges can carry less than twice what a node supplies or demands on average.
/// Clusters hide such limits, and the coarse flow then cannot get through them.
pub(crate) fn is_tight(graph: &dyn Graph, scale: Scale) -> bool {
    let ample = 4 * scale.supply / i128::from(scale.nodes);
    let two_way = sample(graph).map(|edge| graph.span(edge)).filter(|span| span.is_two_way());
    let vote = |span: Span| if span.along.room.min(span.back.room) < ample { 1 } else { -1 };
    two_way.map(vote).sum::<i32>() > 0
}

/// A first tree from the solution of a coarser graph; `None` if there is none, or it would mislead.
pub(crate) fn start(
    graph: &dyn Graph,
    scale: Scale,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<State>>, Error> {
    let states = lifted(graph, scale, meter)?;
    Ok(states.filter(|states| states.iter().any(|state| state.is_in_tree())))
}

/// Runs the simplex from `states`, unless it stalls.
pub(crate) fn finish(
    graph: &dyn Graph,
    scale: Scale,
    states: Vec<State>,
    meter: &mut Meter<'_>,
) -> Result<Option<End>, Error> {
    let attempt = Attempt::new(graph, scale, || Start::warm(states));
    attempt.finish_within(16 * usual_work(scale), meter)
}

/// About what the simplex takes on a grid without limits, from a coarser one.
fn usual_work(scale: Scale) -> u64 {
    (scale.nodes + scale.edges + 1000) * (scale.nodes.isqrt() + 100)
}

/// Each level has at most three quarters of the nodes of the last, which bounds the depth.
fn lifted(
    graph: &dyn Graph,
    scale: Scale,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<State>>, Error> {
    meter.check()?;
    let mut states = vec![State::Empty; graph.edge_count()];
    if graph.node_count() < FEWEST_NODES || !scale.can_coarsen() {
        return Ok(Some(states));
    }
    meter.spend(WORK * (scale.nodes + scale.edges))?;
    let Some(coarse) = Coarse::of(graph, &mut states) else { return Ok(Some(states)) };
    if is_tangled(graph, &coarse) {
        return Ok(None);
    }
    let scale = Scale::of(&coarse);
    let Some(start) = lifted(&coarse, scale, meter)? else { return Ok(None) };
    let before = meter.work();
    let Some(End::Optimal(basis)) = finish(&coarse, scale, start, meter)? else { return Ok(None) };
    // Where limits have slowed this level, they slow each finer one more.
    let full =
        basis.states.iter().filter(|state| matches!(state, State::FullAlong | State::FullBack));
    if meter.work() - before > 3 * usual_work(scale) && full.count() as u64 > scale.nodes / 20 {
        return Ok(None);
    }
    coarse.lift(&basis, graph, &mut states);
    Ok(Some(states))
}

/// In a graph with no geometry, such as a random one, clusters rarely share more than one edge, so
/// the coarse graph just grows dense. Cheap routes there do not pass through the centres.
fn is_tangled(fine: &dyn Graph, coarse: &Coarse) -> bool {
    coarse.edge_count() > (10 * coarse.node_count()).max(fine.edge_count() / 2)
}
