//! Keeping to a budget.

use coin_core::{Budget, Error, Progress};

const PIVOTS_PER_CHECK: u64 = 256;

/// Counts pivots, relabellings and other steps against a budget, over all the runs for one problem.
pub(crate) struct Meter<'a> {
    budget: &'a Budget,
    steps: u64,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(budget: &'a Budget) -> Self {
        Self { budget, steps: 0 }
    }

    fn progress(&self) -> Progress {
        Progress::new("steps", self.steps)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        self.budget.check(self.progress())
    }

    pub(crate) fn check_memory(&self, bytes: u64) -> Result<(), Error> {
        self.budget.check_memory(bytes, self.progress())
    }

    /// Counts a batch of steps, and asks the budget.
    pub(crate) fn count_steps(&mut self, steps: u64) -> Result<(), Error> {
        self.steps += steps;
        self.check()
    }

    pub(crate) fn count_pivot(&mut self) -> Result<(), Error> {
        self.steps += 1;
        if self.steps.is_multiple_of(PIVOTS_PER_CHECK) { self.check() } else { Ok(()) }
    }
}
