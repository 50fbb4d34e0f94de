//! The result of a search over coin positions.

use coin_core::{Error, Instance, Plan, Transfer};

use super::model::Step;
use super::trace::{Side, Trace};
use crate::Statistics;

/// A path as either kind of table finds it.
pub(super) struct Found {
    pub(super) steps: Vec<Step>,
    pub(super) sides: [Side; 2],
    pub(super) statistics: Statistics,
}

/// A cheapest sequence of moves, the plan that it adds up to, and the work that it took to find.
#[derive(Clone, Debug)]
pub struct Solution<'a> {
    plan: Plan<'a>,
    trace: Trace,
    statistics: Statistics,
}

impl<'a> Solution<'a> {
    pub(super) fn new(
        instance: &'a Instance<'a>,
        trace: Trace,
        statistics: Statistics,
    ) -> Result<Self, Error> {
        let plan = Plan::from_transfers(instance, trace.moves.iter().copied())?;
        Ok(Self { plan, trace, statistics })
    }

    /// The moves gathered into bulk transfers, with their cost. It has no prices.
    pub fn plan(&self) -> &Plan<'a> {
        &self.plan
    }

    /// The plan, and the record of how the search went.
    pub fn into_parts(self) -> (Plan<'a>, Trace) {
        (self.plan, self.trace)
    }

    /// The path that was found, as transfers of one coin each.
    pub fn moves(&self) -> &[Transfer] {
        &self.trace.moves
    }

    /// The holdings at the start, and after each of the [`moves`](Self::moves).
    pub fn positions(&self) -> impl Iterator<Item = Vec<i64>> + '_ {
        let mut moves = self.moves().iter();
        std::iter::successors(Some(self.plan.instance().holdings().to_vec()), move |before| {
            let (step, mut after) = (moves.next()?, before.clone());
            after[step.from()] -= 1;
            after[step.to()] += 1;
            Some(after)
        })
    }

    /// The work done. Compare the states of two searches to see what A* or folding saves.
    pub fn statistics(&self) -> Statistics {
        self.statistics
    }
}
