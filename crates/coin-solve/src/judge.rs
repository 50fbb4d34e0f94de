//! Is a plan from elsewhere legal and cheapest?

use std::cmp::Ordering;

use coin_core::{
    Decimal, Error, ErrorKind, Instance, Objective, Problem, ProblemPlan, Proof, Route, Transfer,
    verify,
};
use coin_lanes::Rank;

use crate::Options;
use crate::method::{alone, find};
use crate::problem::solve_problem;

/// What [`judge`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Judgement {
    /// The plan is legal, and none is better.
    #[non_exhaustive]
    Optimal {
        /// What it costs.
        cost: Decimal,
        /// Whether its own prices proved that, so that no solver ran.
        is_self_proved: bool,
        /// How it does by an objective other than the cost.
        score: Option<Score>,
    },
    /// The plan is legal. No better one was found, but one may exist.
    #[non_exhaustive]
    Feasible {
        /// What it costs.
        cost: Decimal,
        /// No plan that meets the goal as well costs less.
        bound: Decimal,
    },
    /// The plan is legal, but another is better.
    #[non_exhaustive]
    Suboptimal {
        /// What it costs.
        cost: Decimal,
        /// What a best plan costs. Under another objective, that may be no less than `cost`.
        optimum: Decimal,
        /// Under best effort, how many more coins it leaves missing than it must; else 0. A plan
        /// that leaves more missing may cost less than the optimum.
        avoidable_shortage: u128,
        /// Under a fair goal, whether it shares the shortage less evenly than it could. It too may
        /// then cost less than the optimum.
        is_unfair: bool,
        /// What is known of `optimum`. With a bound, that is only the cost of a better plan.
        proof: Proof,
        /// How it does by an objective other than the cost.
        score: Option<Score>,
    },
    /// A transfer breaks a rule, or the plan stops short of the goal. The error's
    /// [`step`](Error::step) tells which.
    Illegal(Error),
}

/// A legal plan's value by an objective other than the cost, beside the least possible.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    pub(crate) objective: Objective,
    pub(crate) value: u128,
    pub(crate) least: u128,
}

impl Score {
    /// What is counted.
    pub fn objective(&self) -> Objective {
        self.objective
    }

    /// The plan's transfers, rounds or sum of squares.
    pub fn value(&self) -> u128 {
        self.value
    }

    /// That of a best plan.
    pub fn least(&self) -> u128 {
        self.least
    }
}

impl Judgement {
    /// The judgement of a legal plan that stands in this `order` to the best one found, of which
    /// `proof` is known. Under best effort, a cost that meets the bound proves nothing.
    fn beside(
        order: Ordering,
        [cost, optimum]: [Decimal; 2],
        proof: Proof,
        (avoidable_shortage, is_unfair): (u128, bool),
        is_best_effort: bool,
    ) -> Result<Self, Error> {
        let (optimal, score) = (Self::Optimal { cost, is_self_proved: false, score: None }, None);
        match (order, proof) {
            (Ordering::Greater, _) => {
                Ok(Self::Suboptimal { cost, optimum, avoidable_shortage, is_unfair, proof, score })
            }
            (_, Proof::Bound(bound)) if cost == bound && !is_best_effort => Ok(optimal),
            (_, Proof::Bound(bound)) if cost >= bound => Ok(Self::Feasible { cost, bound }),
            (Ordering::Equal, Proof::Prices | Proof::Argument) => Ok(optimal),
            _ => Err(better_than_optimum()),
        }
    }

    /// Whether the plan is legal, and none is better.
    pub fn is_optimal(&self) -> bool {
        matches!(self, Self::Optimal { .. })
    }

    /// `optimal`, `feasible`, `suboptimal` or `illegal`.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Optimal { .. } => "optimal",
            Self::Feasible { .. } => "feasible",
            Self::Suboptimal { .. } => "suboptimal",
            Self::Illegal(_) => "illegal",
        }
    }
}

/// Replays `transfers`. If they are legal but `prices` do not prove them cheapest, it solves the
/// instance and compares. With a proof it takes about linear time. Under another
/// [objective](Options::with_objective), prices prove nothing and it always solves.
///
/// `routes` say which coin goes where, and matter only to [`Objective::Squares`]. Without them, each
/// seat is taken to send the coins that have travelled least. With them, both they and the
/// transfers must be legal and best.
///
/// ```
/// use coin_solve::{Instance, Options, Topology, Transfer, judge};
///
/// let instance = Instance::new(Topology::ring(3)?, vec![2, 0, 1])?;
/// let detour = [Transfer::new(0, 2, 1), Transfer::new(2, 1, 1)];
/// assert_eq!(judge(&instance, detour, None, &[], &Options::default())?.status(), "suboptimal");
/// # Ok::<(), coin_solve::Error>(())
/// ```
///
/// # Errors
/// As [`solve`](crate::solve). An illegal plan is a judgement, not an error.
pub fn judge(
    instance: &Instance<'_>,
    transfers: impl IntoIterator<Item = Transfer>,
    prices: Option<&[i128]>,
    routes: &[Route],
    options: &Options,
) -> Result<Judgement, Error> {
    let judgement = match options.objective {
        Objective::Cost => judge_cost(instance, transfers, prices, options),
        _ => crate::objectives::judge(instance, transfers.into_iter().collect(), routes, options),
    };
    judgement.or_else(|error| match error.kind() {
        ErrorKind::IllegalPlan => Ok(Judgement::Illegal(error)),
        _ => Err(error),
    })
}

pub(crate) fn better_than_optimum() -> Error {
    Error::new(ErrorKind::Internal, "a legal plan is better than the optimum")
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
        Err(error) if error.kind() == ErrorKind::IllegalPlan => {
            return Ok(Judgement::Illegal(error));
        }
        replayed => replayed?,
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
