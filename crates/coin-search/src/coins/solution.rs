//! The result of a search over coin positions.

use coin_core::{Error, Instance, Plan, Transfer};

use crate::Statistics;

/// A cheapest sequence of moves, the plan that it adds up to, and the work that it took to find.
#[derive(Clone, Debug)]
pub struct Solution<'a> {
    plan: Plan<'a>,
    moves: Vec<Transfer>,
    statistics: Statistics,
}

impl<'a> Solution<'a> {
    pub(super) fn new(
        instance: &'a Instance<'a>,
        moves: Vec<Transfer>,
        statistics: Statistics,
    ) -> Result<Self, Error> {
        Ok(Self { plan: Plan::from_transfers(instance, moves.iter().copied())?, moves, statistics })
    }

    /// The moves gathered into bulk transfers, with their cost. It has no prices.
    pub fn plan(&self) -> &Plan<'a> {
        &self.plan
    }

    /// The same as [`plan`](Self::plan), by value.
    pub fn into_plan(self) -> Plan<'a> {
        self.plan
    }

    /// The path that was found, as transfers of one coin each.
    pub fn moves(&self) -> &[Transfer] {
        &self.moves
    }

    /// The holdings at the start, and after each of the [`moves`](Self::moves).
    pub fn positions(&self) -> impl Iterator<Item = Vec<i64>> + '_ {
        let mut moves = self.moves.iter();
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
