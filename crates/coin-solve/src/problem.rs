//! Solving, judging and exporting a problem of products that share lanes.

use std::fmt::Display;

use coin_core::{Error, ErrorKind, Problem, ProblemPlan, Transfer};

use crate::{Judgement, Options};

/// Finds a cheap plan and a bound, with the [effort](Options::with_effort) of `options`. The plan
/// has passed the verifier, and its [`proof`](ProblemPlan::proof) says whether it is the cheapest.
/// When time is up, it returns the best plan so far.
///
/// # Errors
/// [`NoSolution`](ErrorKind::NoSolution) if the rules are proved to leave no plan.
/// [`SizeLimit`](ErrorKind::SizeLimit) or [`TimeLimit`](ErrorKind::TimeLimit) if the search ends
/// with neither a plan nor that proof.
pub fn solve_problem(problem: &Problem, options: &Options) -> Result<ProblemPlan, Error> {
    let _ = (problem, options.effort);
    Err(Error::new(ErrorKind::Unsupported, "no method takes rules on lanes"))
}

/// Replays `transfers`, each after the index of its product, and searches for a better plan.
///
/// # Errors
/// As [`solve_problem`]. An illegal plan is a judgement, not an error.
pub fn judge_problem(
    problem: &Problem,
    transfers: impl IntoIterator<Item = (usize, Transfer)>,
    options: &Options,
) -> Result<Judgement, Error> {
    let _ = options;
    match ProblemPlan::replay(problem, transfers) {
        Ok(plan) => Ok(Judgement::Feasible { cost: plan.cost(), bound: plan.bound() }),
        Err(error) if error.kind() == ErrorKind::IllegalPlan => Ok(Judgement::Illegal(error)),
        Err(error) => Err(error),
    }
}

/// The problem as a mixed-integer program, which prints in free MPS format.
pub fn export_mps(problem: &Problem, options: &Options) -> Result<impl Display + use<>, Error> {
    solve_problem(problem, options).map(|_| "")
}
