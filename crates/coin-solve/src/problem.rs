//! Solving and exporting a problem of products that share lanes.

use std::fmt::Display;

use coin_core::internal::flag;
use coin_core::{Error, ErrorKind, Problem, ProblemPlan};

use crate::method::Method;
use crate::objectives::require_cost;
use crate::options::Options;

/// Finds a cheap plan and a bound, with the [effort](Options::with_effort) of `options`. The plan
/// has passed the verifier, and its [`proof`](ProblemPlan::proof) says whether it is the cheapest.
/// When time is up, it returns the best plan so far.
///
/// # Errors
/// [`NoSolution`](ErrorKind::NoSolution) if the rules are proved to leave no plan.
/// [`SizeLimit`](ErrorKind::SizeLimit) or [`TimeLimit`](ErrorKind::TimeLimit) if the search ends
/// with neither a plan nor that proof.
pub fn solve_problem(problem: &Problem, options: &Options) -> Result<ProblemPlan, Error> {
    require_cost(options, "a problem with rules on lanes")?;
    if !matches!(options.method, Method::Auto | Method::Flow) || options.folds {
        let choice = flag(if options.folds { "fold" } else { "method" });
        let message = format!("rules on lanes have a method of their own; leave out {choice}");
        return Err(Error::new(ErrorKind::InvalidInput, message));
    }
    coin_lanes::solve(problem, options.effort.unwrap_or(1.0), &options.start())
}

/// The problem as a mixed-integer program, which prints in free MPS format.
///
/// # Errors
/// If the goal is fair, or the program does not fit into the budget.
pub fn export_mps(problem: &Problem, options: &Options) -> Result<impl Display + use<>, Error> {
    require_cost(options, "an export")?;
    coin_lanes::export(problem, &options.start())
}
