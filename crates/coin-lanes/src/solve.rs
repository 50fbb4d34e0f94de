//! From a problem to a verified plan with a bound.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use coin_core::internal::flag;
use coin_core::{Budget, Error, ErrorKind, Problem, ProblemPlan, Progress, Proof, Transfer};
use rayon::prelude::*;

use crate::flows::{self, Answer};
use crate::model::{Lanes, Model, Rule};
use crate::obstacle::{explain, undecided};
use crate::pace::Pace;
use crate::run::{Run, Standing};

/// Finds a cheap plan that has passed the verifier, and a bound on what any plan costs.
///
/// `effort` multiplies the counted work, and is 1 for a search of some seconds. The same effort
/// gives the same plan on any machine and any number of threads. If the budget has a timeout, the
/// search hurries so as to end by then, and returns the best plan that it has.
///
/// # Errors
/// [`NoSolution`](ErrorKind::NoSolution) says which rule is in the way.
/// [`SizeLimit`](ErrorKind::SizeLimit) or [`TimeLimit`](ErrorKind::TimeLimit) mean that the search
/// ended with neither a plan nor a proof that there is none. [`Overflow`](ErrorKind::Overflow) is
/// for a cost per pack times the seats, or a total of amounts or weights, near 2^56 or more.
pub fn solve(problem: &Problem, effort: f64, budget: &Budget) -> Result<ProblemPlan, Error> {
    if !(effort > 0.0 && effort.is_finite()) {
        let message = format!("{} must be a number above 0; the default is 1", flag("effort"));
        return Err(Error::new(ErrorKind::InvalidInput, message));
    }
    let flow_bound = match flows::solve(problem, effort, budget)? {
        Answer::Plan(plan) => return Ok(plan),
        Answer::Impossible => return Err(explain(problem, budget)),
        Answer::Open(bound) => bound,
    };
    let products = problem.products().len();
    let ties = [Rule::MaxMoved, Rule::MaxLanes, Rule::Vehicles, Rule::Limits];
    let ties = &ties[..if problem.shares_lanes() { 4 } else { 2 }];
    let groups: Vec<Range<usize>> = match ties.iter().any(|rule| rule.is_in(problem)) {
        true => std::iter::once(0..products).collect(),
        false => (0..products).map(|product| product..product + 1).collect(),
    };
    let left = AtomicUsize::new(groups.len());
    let search = |products: &Range<usize>| {
        let waiting = left.fetch_sub(1, Ordering::Relaxed);
        let share = (rayon::current_num_threads() as f64 / waiting as f64).min(1.0);
        let so_far = Progress::new("products", (groups.len() - waiting) as u64);
        let group = Group {
            problem,
            products: products.clone(),
            effort: effort * (2.0 / groups.len() as f64).min(1.0),
            // The rest of the time is for checking the plan.
            pace: Pace::new(1.0, budget.time_left().map(|time| time.mul_f64(0.97 * share))),
            progress: (groups.len() > 1).then_some(so_far.with_total(groups.len() as u64)),
        };
        group.search(budget)
    };
    let results: Vec<Result<Option<Found>, Error>> = groups.par_iter().map(search).collect();
    if results.iter().any(|result| matches!(result, Ok(None))) {
        return Err(explain(problem, budget));
    }
    let (mut shipments, mut bound, mut is_proved) = (Vec::new(), 0, true);
    for found in results.into_iter().filter_map(Result::transpose) {
        let found = found?;
        shipments.extend(found.shipments);
        (bound, is_proved) = (bound + found.bound, is_proved && found.is_proved);
    }
    let plan =
        ProblemPlan::from_shipments(problem, shipments).map_err(|error| match error.kind() {
            ErrorKind::IllegalPlan => wrong(&error.to_string()),
            _ => error,
        })?;
    let bound = bound.max(flow_bound);
    if bound > plan.cost_units() || is_proved && bound < plan.cost_units() {
        return Err(wrong("its cost does not fit its bound"));
    }
    let is_proved = is_proved || bound == plan.cost_units() && !problem.is_best_effort();
    Ok(plan.with_proof(if is_proved {
        Proof::Argument
    } else {
        Proof::Bound(problem.decimal_cost(bound))
    }))
}

fn wrong(fault: &str) -> Error {
    Error::new(ErrorKind::Internal, format!("the search gave a wrong plan: {fault}"))
}

/// Products that are tied to each other, and to no others.
struct Group<'a> {
    problem: &'a Problem,
    products: Range<usize>,
    effort: f64,
    pace: Pace,
    /// What to report, if this is one group of many.
    progress: Option<Progress>,
}

struct Found {
    shipments: Vec<Vec<Transfer>>,
    /// In the unit of the problem.
    bound: u128,
    is_proved: bool,
}

impl Group<'_> {
    /// `None` if there is no plan.
    fn search(self, budget: &Budget) -> Result<Option<Found>, Error> {
        let Self { problem, products, effort, pace, progress } = self;
        let lanes = Lanes::chosen(problem, products.clone(), budget)?;
        let model = Model::new(problem, products, &lanes, &[], budget)?;
        let check = |standing: &Standing| {
            let own = Progress::new("percent", (100.0 * standing.fraction) as u64).with_total(100);
            if standing.best.cost == i128::MAX || progress.is_some() {
                return budget.check(progress.unwrap_or(own));
            }
            let [cost, bound] = [standing.best.cost, standing.bound]
                .map(|it| model.in_problem_units(it, standing.best.missing));
            let bound = problem.decimal_cost(lanes.partial_bound.unwrap_or(bound));
            budget.check(own.with_best(problem.decimal_cost(cost), Proof::Bound(bound)))
        };
        let is_partial = lanes.partial_bound.is_some();
        let pace = pace.part(1.0, if is_partial { 0.8 } else { 1.0 });
        let mut run = Run::new(&model, effort, pace, budget.max_memory(), &check);
        let end = run.search();
        let Standing { best, bound, root, .. } = run.standing;
        match end {
            Err(error) if error.kind() != ErrorKind::TimeLimit || best.cost == i128::MAX => {
                return Err(error);
            }
            _ if bound == i128::MAX && !is_partial => return Ok(None),
            _ if best.cost == i128::MAX => return Err(undecided()),
            _ => {}
        }
        let is_proved = bound == best.cost && !is_partial && model.units.is_faithful;
        let bound = match root.filter(|_| lanes.are_common()) {
            _ if !is_partial => bound,
            None => 0,
            Some((bound, prices)) => {
                match model.omitted_gain(problem, &lanes, &prices.nodes, prices.lanes, budget) {
                    Ok(gain) => bound - gain,
                    Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
                    Err(_) => 0,
                }
            }
        };
        let bound =
            model.in_problem_units(bound, best.missing).max(lanes.partial_bound.unwrap_or(0));
        Ok(Some(Found { shipments: model.shipments(&best.flows), bound, is_proved }))
    }
}
