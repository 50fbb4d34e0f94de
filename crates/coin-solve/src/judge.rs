//! Is a plan from elsewhere legal and cheapest?

use coin_core::{Error, ErrorKind, Instance, Objective, Problem, ProblemPlan, Transfer, verify};
use coin_lanes::Rank;

use crate::Options;
use crate::choice::{alone, find};
use crate::judgement::{Judgement, better_than_optimum};
use crate::problem::solve_problem;

/// Replays `transfers`. If they are legal but `prices` do not prove them cheapest, it solves the
/// instance and compares. With a proof it takes about linear time. Under another
/// [objective](Options::with_objective), prices prove nothing and it always solves.
///
/// ```
/// use coin_solve::{Instance, Options, Topology, Transfer, judge};
///
/// let instance = Instance::new(Topology::ring(3)?, vec![2, 0, 1])?;
/// let detour = [Transfer::new(0, 2, 1), Transfer::new(2, 1, 1)];
/// assert_eq!(judge(&instance, detour, None, &Options::default())?.status(), "suboptimal");
/// # Ok::<(), coin_solve::Error>(())
/// ```
///
/// # Errors
/// As [`solve`](crate::solve). An illegal plan is a judgement, not an error.
pub fn judge(
    instance: &Instance<'_>,
    transfers: impl IntoIterator<Item = Transfer>,
    prices: Option<&[i128]>,
    options: &Options,
) -> Result<Judgement, Error> {
    let judgement = match options.objective {
        Objective::Cost => judge_cost(instance, transfers, prices, options),
        _ => crate::objectives::judge(instance, transfers.into_iter().collect(), options),
    };
    judgement.or_else(Judgement::illegal)
}

/// An illegal plan is an error here.
fn judge_cost(
    instance: &Instance<'_>,
    transfers: impl IntoIterator<Item = Transfer>,
    prices: Option<&[i128]>,
    options: &Options,
) -> Result<Judgement, Error> {
    if instance.is_fair() {
        return judge_problem(&alone(instance)?, transfers.into_iter().map(|it| (0, it)), options);
    }
    let verdict = verify(instance, transfers, prices)?;
    let cost = instance.total_cost(verdict.cost());
    if verdict.is_proved() {
        return Ok(Judgement::Optimal { cost, is_self_proved: true, score: None });
    }
    let best = find(instance, options)?;
    best.check()?;
    let counted = |missing: u128| if instance.is_best_effort() { missing } else { 0 };
    let own = (counted(verdict.missing()), verdict.cost());
    let least = (counted(best.plan.missing()), best.plan.cost());
    let (costs, avoidable) = ([cost, instance.total_cost(least.1)], own.0.saturating_sub(least.0));
    Judgement::beside(
        own.cmp(&least),
        costs,
        best.proof,
        (avoidable, false),
        instance.is_best_effort(),
    )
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
    let own = match ProblemPlan::replay(problem, transfers) {
        Ok(plan) => plan,
        Err(error) => return Judgement::illegal(error),
    };
    let best = match solve_problem(problem, options) {
        Err(error) if matches!(error.kind(), ErrorKind::SizeLimit | ErrorKind::TimeLimit) => {
            return Ok(Judgement::Feasible { cost: own.cost(), bound: own.bound() });
        }
        Err(error) if error.kind() == ErrorKind::NoSolution => return Err(better_than_optimum()),
        found => found?,
    };
    let (rank, least) = (Rank::of(&own)?, Rank::of(&best)?);
    let avoidable = rank.missing().saturating_sub(least.missing());
    let shortcomings = (avoidable, avoidable == 0 && rank.is_less_fair(&least));
    let costs = [own.cost(), best.cost()];
    Judgement::beside(rank.cmp(&least), costs, best.proof(), shortcomings, problem.is_best_effort())
}
