//! Cost scaling, after Goldberg and Tarjan.
//!
//! A flow is ε-optimal if no arc with room has a reduced cost below −ε. Each phase divides ε, fills
//! or empties the lanes whose reduced cost is not 0, and moves the excess that this leaves by push and
//! relabel. A phase works only on the lanes whose reduced cost is near 0.
//!
//! Often the first phase finds nearly the whole answer, and the simplex can finish from its flow and
//! prices sooner than further phases would. Sometimes it takes far longer. So the later phases race
//! against the simplex, which starts afresh from their flow whenever it has lost.

mod paths;
mod phase;
mod prices;
mod refine;
mod residual;
mod update;

use coin_core::Error;

pub(crate) use self::paths::shortest_paths;
use self::prices::Prices;
use self::refine::{EPSILON_BITS, Refine};
use self::residual::Residual;
use self::update::GlobalUpdate;
use crate::graph::Graph;
use crate::race::{Winner, race};
use crate::simplex::{Attempt, End, Meter, Scale, Start, Word};

/// About how many lanes a phase loads, if the graph has more.
const FIRST_LANES_PER_NODE: u64 = 12;
const LATER_LANES_PER_NODE: u64 = 3;
/// Each phase divides ε by 2 to this power.
const SHRINK_BITS: u32 = 3;
/// The simplex wins whenever it takes less than this many times the work of the phase before it,
const HEAD_START: u64 = 3;
/// and less than this for each lane, which is about what three later phases take.
const HEAD_START_PER_LANE: u64 = 160;

/// Whether arcs can be numbered in 31 bits, and any excess counted in 64.
pub(crate) fn can_solve(scale: Scale) -> bool {
    (1..1 << 30).contains(&scale.lanes) && scale.ceiling() * i128::from(scale.lanes + 1) < 1 << 62
}

/// About the most memory that a run takes, the simplex's part included.
pub(crate) fn bytes(scale: Scale) -> u64 {
    let per_lane = if is_narrow(scale) { 60 } else { 88 };
    scale.lanes * per_lane + scale.nodes * 60 + scale.bytes_from_a_flow()
}

fn is_narrow(scale: Scale) -> bool {
    scale.ceiling() < i32::MAX.into()
}

/// A run that is ready for its first phase, in either width of flow.
pub(crate) trait Phases: Send {
    /// The first phase. It ends the run only if there is no flow.
    fn first(&mut self, meter: &mut Meter<'_>) -> Result<Option<End>, Error>;
    /// Runs further phases, until the meter shows about `work`.
    fn later(&mut self, work: u64, meter: &mut Meter<'_>) -> Result<Option<End>, Error>;
    /// Goes on to the end, from any phase.
    fn rest(&mut self, meter: &mut Meter<'_>) -> Result<End, Error>;
}

pub(crate) fn phases<'a>(graph: &'a dyn Graph, scale: Scale) -> Box<dyn Phases + 'a> {
    match is_narrow(scale) {
        true => Box::new(Scaling::<i32>::new(graph, scale)),
        false => Box::new(Scaling::<i64>::new(graph, scale)),
    }
}

struct Scaling<'a, F> {
    graph: &'a dyn Graph,
    scale: Scale,
    prices: Prices,
    residual: Residual<F>,
    refine: Refine,
    update: GlobalUpdate,
    /// How many lanes are loaded.
    loaded: u64,
    /// The nodes all of whose lanes are loaded.
    favoured: Vec<bool>,
    /// The part of the work that the meter has been told of.
    reported: u64,
    /// What the last phase took, as the meter counts.
    phase_work: u64,
}

impl<F: Word> Phases for Scaling<'_, F> {
    fn first(&mut self, meter: &mut Meter<'_>) -> Result<Option<End>, Error> {
        let wanted = FIRST_LANES_PER_NODE * self.scale.nodes;
        let coarsest = self.choose_first_epsilon(wanted);
        self.phase(wanted, coarsest, meter)
    }

    fn later(&mut self, work: u64, meter: &mut Meter<'_>) -> Result<Option<End>, Error> {
        loop {
            self.prices.epsilon_bits = (self.prices.epsilon_bits - SHRINK_BITS).max(EPSILON_BITS);
            self.favoured.fill(false);
            let end = self.phase(LATER_LANES_PER_NODE * self.scale.nodes, 0, meter)?;
            let is_last = self.prices.epsilon_bits == EPSILON_BITS;
            if end.is_some() || is_last || meter.work() + self.phase_work / 2 >= work {
                return Ok(end);
            }
        }
    }

    fn rest(&mut self, meter: &mut Meter<'_>) -> Result<End, Error> {
        while self.prices.epsilon_bits > EPSILON_BITS {
            let head_start =
                (HEAD_START * self.phase_work).min(HEAD_START_PER_LANE * self.scale.lanes);
            let (mut rival, allowance) = (self.crossover(), |work: u64| work.max(head_start));
            // Most wins come early, and sooner with both threads and the cache to itself.
            rival.run(head_start / 3, meter)?;
            if rival.has_ended() {
                return rival.finish(meter);
            }
            match race(rival, allowance, meter, |meter| self.later(head_start, meter))? {
                Winner::Rival(end) | Winner::Leader(Some(end)) => return Ok(end),
                Winner::Leader(None) => {}
            }
        }
        self.crossover().finish(meter)
    }
}

impl<'a, F: Word> Scaling<'a, F> {
    fn new(graph: &'a dyn Graph, scale: Scale) -> Self {
        let nodes = graph.node_count();
        let (prices, residual) = (Prices::new(scale, nodes), Residual::new(graph, scale.ceiling()));
        let (refine, update) = (Refine::new(nodes), GlobalUpdate::new(nodes));
        // A supply has to get out, however dear its lanes.
        let are_few = scale.terminals < scale.nodes / 16;
        let favoured = residual.nodes.iter().map(|node| are_few && node.excess != 0).collect();
        Self {
            graph,
            scale,
            prices,
            residual,
            refine,
            update,
            loaded: 0,
            favoured,
            reported: 0,
            phase_work: 0,
        }
    }

    /// The simplex, from the flow and prices as they are now.
    fn crossover(&self) -> Attempt<'a> {
        let (graph, flows, prices) = (self.graph, self.residual.flows.clone(), self.prices.clone());
        let reach = 4 * prices.unscaled(prices.epsilon());
        Attempt::new(graph, self.scale, move || Start::near(graph, &flows, prices.rounded(), reach))
    }

    /// Sets ε by the mean cost of the lanes that will be loaded, and says how large it may grow.
    ///
    /// Where nodes have many arcs, paths are short and use the cheapest, so ε must be well below the
    /// mean to tell them apart. Along long paths the errors cancel.
    fn choose_first_epsilon(&mut self, wanted: u64) -> u32 {
        let costs = self.prices.sampled_sizes(self.graph);
        let mean_of = |wanted: u64| {
            let count = wanted.min(self.scale.lanes) * costs.len() as u64 / self.scale.lanes + 1;
            let total: i128 = costs.iter().take(count as usize).copied().map(i128::from).sum();
            (total / i128::from(count)) as i64
        };
        let (mean, mean_of_all) = (mean_of(wanted), mean_of(self.scale.lanes));
        let bits = |size: i64| size.max(1).ilog2().max(EPSILON_BITS);
        // Any cost must fit in a length.
        let finest = bits(self.prices.scaled(self.scale.dearest.min(i64::MAX as u64) as i64) >> 20);
        let finest = finest.max(bits(self.prices.scaled(1) / 8));
        let is_sparse = self.scale.lanes <= 3 * self.scale.nodes;
        self.prices.epsilon_bits = bits(if is_sparse { mean } else { mean / 16 }).max(finest);
        bits(mean_of_all + mean_of_all / 4)
    }
}
