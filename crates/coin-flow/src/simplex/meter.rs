//! Keeping to a budget.

use coin_core::{Budget, Error, Progress};

const PIVOTS_PER_CHECK: u64 = 256;

/// Hears the work so far, and may stop it.
type Pace<'a> = dyn Fn(u64, &Meter<'_>) -> Result<(), Error> + Sync + 'a;

/// Counts pivots, relabellings and other steps against a budget, over all the runs for one problem.
pub(crate) struct Meter<'a> {
    budget: &'a Budget,
    steps: u64,
    work: u64,
    pace: Option<&'a Pace<'a>>,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(budget: &'a Budget) -> Self {
        Self { budget, steps: 0, work: 0, pace: None }
    }

    /// A meter for the leader of a race, whose work starts at 0.
    pub(crate) fn paced<'b>(&self, pace: &'b Pace<'b>) -> Meter<'b>
    where
        'a: 'b,
    {
        Meter { budget: self.budget, steps: self.steps, work: 0, pace: Some(pace) }
    }

    pub(crate) fn take_steps(&mut self, paced: Meter<'_>) {
        self.steps = paced.steps;
    }

    pub(crate) fn budget(&self) -> &'a Budget {
        self.budget
    }

    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    /// Counts work, and fails if that loses a race. For every engine a unit takes about as long as
    /// pricing three edges, or a few nanoseconds.
    pub(crate) fn spend(&mut self, work: u64) -> Result<(), Error> {
        self.work += work;
        self.pace.map_or(Ok(()), |pace| pace(self.work, self))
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
