//! How to solve.

use std::time::Duration;

use coin_core::{Budget, Objective};

use crate::Method;

/// How to solve. The default takes the fastest method that fits, within 2 GiB and any time.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    pub(crate) method: Method,
    pub(crate) objective: Objective,
    pub(crate) folds: bool,
    pub(crate) defers_check: bool,
    pub(crate) effort: Option<f64>,
    budget: Budget,
    timeout: Option<Duration>,
}

impl Options {
    /// Sets the method. One that does not fit an instance gives
    /// [`Unsupported`](crate::ErrorKind::Unsupported).
    pub fn with_method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Sets what [`solve`](crate::solve) makes least, and what [`judge`](crate::judge) goes by. Any
    /// objective but the cost chooses its own method.
    ///
    /// ```
    /// use coin_solve::{Instance, Objective, Options, Topology, solve};
    ///
    /// let instance = Instance::new(Topology::complete(6)?, vec![7, 5, 3, -3, -5, -7])?;
    /// let solution = solve(instance, &Options::default().with_objective(Objective::Transfers))?;
    /// assert_eq!(solution.plan().objective_value(), Some(3));
    /// # Ok::<(), coin_solve::Error>(())
    /// ```
    pub fn with_objective(self, objective: Objective) -> Self {
        Self { objective, ..self }
    }

    /// Multiplies the counted work of the search for a [`Problem`](crate::Problem); the default is 1.
    /// The same effort gives the same plan on any machine. It must be above 0.
    pub fn with_effort(self, effort: f64) -> Self {
        Self { effort: Some(effort), ..self }
    }

    /// Lets a search treat positions that are rotations or reflections of each other as one.
    pub fn with_folding(self, folds: bool) -> Self {
        Self { folds, ..self }
    }

    /// Sets the memory bound of each run of a method, and the callbacks for progress and
    /// cancellation.
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Gives each run of a method this long, on a clock of its own, in place of the budget's.
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Leaves the check of a plan made from prefix sums to [`Solution::check`](crate::Solution::check).
    ///
    /// On a ring or line with exact targets, the check takes far longer than finding the cost. Every
    /// other plan is checked at once all the same.
    pub fn with_deferred_check(self, defers_check: bool) -> Self {
        Self { defers_check, ..self }
    }

    /// Whether one run may take all the memory allowed, however small its instance.
    pub(crate) fn may_fill_memory(&self) -> bool {
        self.method.is_search() || self.objective == Objective::Transfers
    }

    /// The budget for a run that starts now.
    pub fn start(&self) -> Budget {
        self.timeout.into_iter().fold(self.budget.clone(), Budget::with_timeout)
    }
}
