//! Cost scaling, after Goldberg and Tarjan.
//!
//! A flow is ε-optimal if no arc with room has a reduced cost below −ε. Each phase divides ε, fills
//! or empties the lanes whose reduced cost is not 0, and moves the excess that this leaves by push and
//! relabel. A phase works only on the lanes whose reduced cost is near 0.
//!
//! The first phases find nearly the whole answer, and the later ones cost as much for less and less.
//! So the flow and prices go to the simplex as soon as it can finish from them in the time of a few
//! phases.

mod paths;
mod phase;
mod prices;
mod refine;
mod residual;
mod update;

use coin_core::Error;

pub(crate) use self::paths::shortest_paths;
use self::phase::Outcome;
use self::prices::Prices;
use self::refine::{EPSILON_BITS, Refine};
use self::residual::Residual;
use self::update::GlobalUpdate;
use crate::graph::Graph;
use crate::simplex::{self, End, Meter, Scale, Start, Word};

/// About how many lanes a phase loads, if the graph has more.
const FIRST_LANES_PER_NODE: u64 = 12;
const LATER_LANES_PER_NODE: u64 = 3;
/// Each phase divides ε by 2 to this power.
const SHRINK_BITS: u32 = 3;
/// The simplex may take this many times the work of the phase before it.
const PATIENCE: u64 = 6;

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

pub(crate) fn solve(graph: &dyn Graph, scale: Scale, meter: &mut Meter<'_>) -> Result<End, Error> {
    solve_with(graph, scale, PATIENCE, meter)
}

/// The simplex may take `patience` times the work of the phase before it.
pub(crate) fn solve_with(
    graph: &dyn Graph,
    scale: Scale,
    patience: u64,
    meter: &mut Meter<'_>,
) -> Result<End, Error> {
    match is_narrow(scale) {
        true => Scaling::<i32>::new(graph, scale).run(patience, meter),
        false => Scaling::<i64>::new(graph, scale).run(patience, meter),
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
}

impl<'a, F: Word> Scaling<'a, F> {
    fn new(graph: &'a dyn Graph, scale: Scale) -> Self {
        let nodes = graph.node_count();
        let (prices, residual) = (Prices::new(scale, nodes), Residual::new(graph, scale.ceiling()));
        let (refine, update) = (Refine::new(nodes), GlobalUpdate::new(nodes));
        // A supply has to get out, however dear its lanes.
        let are_few = scale.terminals < scale.nodes / 16;
        let favoured = residual.nodes.iter().map(|node| are_few && node.excess != 0).collect();
        Self { graph, scale, prices, residual, refine, update, loaded: 0, favoured }
    }

    fn run(mut self, patience: u64, meter: &mut Meter<'_>) -> Result<End, Error> {
        let mut wanted = FIRST_LANES_PER_NODE * self.scale.nodes;
        let (mut coarsest, mut phases) = (self.choose_first_epsilon(wanted), 0);
        loop {
            let before = self.refine.work;
            if let Outcome::Blocked(side) = self.phase(wanted, coarsest, meter)? {
                return Ok(End::Blocked(side));
            }

            let work = self.refine.work - before + self.scale.lanes;
            let quota = match self.prices.epsilon_bits {
                EPSILON_BITS => Some(u64::MAX),
                _ if self.first_crossover_work() >> phases > 2 * work => None,
                _ => Some(patience * work),
            };
            if let Some(quota) = quota {
                let reach = 4 * self.prices.unscaled(self.prices.epsilon());
                let start =
                    Start::near(self.graph, &self.residual.flows, self.prices.rounded(), reach);
                if let Some(end) = simplex::run(self.graph, self.scale, start, quota, meter)? {
                    return Ok(end);
                }
            }
            self.prices.epsilon_bits = (self.prices.epsilon_bits - SHRINK_BITS).max(EPSILON_BITS);
            self.favoured.fill(false);
            (wanted, coarsest, phases) = (LATER_LANES_PER_NODE * self.scale.nodes, 0, phases + 1);
        }
    }

    /// About what the simplex would take after one phase: a pivot for each tree edge that carries
    /// flow, round a cycle that grows as √n. Each further phase about halves that, and in a huge
    /// graph is the cheaper step.
    fn first_crossover_work(&self) -> u64 {
        let used = self.residual.flows.iter().filter(|&&flow| flow != F::ZERO).count() as u64;
        4 * used.min(self.scale.nodes) * self.scale.nodes.isqrt()
    }

    /// Sets ε by the mean cost of the lanes that will be loaded, and says how large it may grow.
    ///
    /// Where nodes have many arcs, paths are short and use the cheapest, so ε must be well below the
    /// mean to tell them apart. Along long paths the errors cancel.
    fn choose_first_epsilon(&mut self, wanted: u64) -> u32 {
        let costs = self.prices.nearest(self.graph, wanted, self.scale.lanes);
        let total: i128 = costs.iter().copied().map(i128::from).sum();
        let mean = (total / costs.len().max(1) as i128) as i64;
        let bits = |size: i64| size.max(1).ilog2().max(EPSILON_BITS);
        // Any cost must fit in a length.
        let finest = bits(self.prices.scaled(self.scale.dearest.min(i64::MAX as u64) as i64) >> 20);
        let finest = finest.max(bits(self.prices.scaled(1) / 8));
        let is_sparse = self.scale.lanes <= 3 * self.scale.nodes;
        self.prices.epsilon_bits = bits(if is_sparse { mean } else { mean / 16 }).max(finest);
        bits(mean + mean / 4)
    }
}
