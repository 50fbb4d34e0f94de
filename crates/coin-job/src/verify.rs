//! Holding a plan file to its input, and to its own claims.

use coin_core::internal::setting;
use coin_core::{Decimal, Error, ErrorKind, Objective, Problem, ProblemPlan};
use coin_io::{Case, Cases, ReadError, Review, StoredPlan, StoredPlans};
use coin_solve::{Judgement, Options, judge, judge_problem};

use crate::job::Job;
use crate::run::in_case;

/// Work that may have to solve.
pub type Judging<'a> = &'a dyn Fn(&Options) -> Result<Judgement, Error>;

/// Reviews the plan of each case, or the one plan of a problem, which comes without a case.
///
/// `run` lends the options to each piece of work, and may show its progress. A case that has no
/// solution gets a review too.
///
/// # Errors
/// If the objective is in doubt, a case cannot be read or solved, or `receive` fails.
pub fn review_plans<E: From<ReadError> + From<Error>>(
    job: &Job,
    cases: Cases,
    plans: &StoredPlans,
    run: impl Fn(Judging<'_>) -> Result<Judgement, Error>,
    mut receive: impl FnMut(Option<&Case>, Review) -> Result<(), E>,
) -> Result<(), E> {
    check_objective(job, plans)?;
    if cases.is_one_problem() {
        let problem = cases.into_problem()?.1;
        let review = problem.and_then(|problem| review_problem(&problem, plans, &run));
        return receive(None, review.or_else(infeasible)?);
    }
    let (count, mut total) = (cases.len(), Some(Decimal::default()));
    let mut cases = cases.compact();
    while let Some(case) = cases.next().transpose()? {
        let stored = plans.of(case.index());
        let narrowed = case.kept_seats().and_then(|seats| stored.within(seats));
        let case = if narrowed.is_some() { case } else { cases.whole(&case)?.unwrap_or(case) };
        let mut review = review_case(&case, narrowed.as_ref().unwrap_or(stored), &run)
            .or_else(infeasible)
            .map_err(|error| in_case(error, &case, count > 1))?;
        let cost =
            if let Review::Judged { judgement, .. } = &review { passed(judgement) } else { None };
        total = total.zip(cost).and_then(|(total, cost)| total.checked_add(cost));
        if let (Some(cost), Some(total), true) = (cost, total, case.index() + 1 == count)
            && let Some(reason) = plans.misstated_total(total)
        {
            review = Review::Misstated { cost, reason };
        }
        receive(Some(&case), review)?;
    }
    Ok(())
}

/// Refuses plans that were made for an objective on which the job says nothing.
fn check_objective(job: &Job, plans: &StoredPlans) -> Result<(), Error> {
    let (made, asked) = (plans.objective(), job.objective()?);
    let (own, other) = match made {
        _ if made == asked || made == Objective::Cost => return Ok(()),
        Objective::RoundsPerSeat if job.minimize.is_none() => {
            (format!("{} {}", made.option(), setting("per", "seat")), asked.option())
        }
        _ if job.minimize.is_none() => (made.option(), asked.option()),
        Objective::RoundsPerSeat if asked.has_rounds() && job.per.is_none() => {
            (setting("per", "seat"), setting("per", "link"))
        }
        _ => return Ok(()),
    };
    let message =
        format!("the plan was made with {own}; add that to judge it likewise, or {other}");
    Err(Error::new(ErrorKind::InvalidInput, message))
}

fn review_case(
    case: &Case,
    plan: &StoredPlan,
    run: impl Fn(Judging<'_>) -> Result<Judgement, Error>,
) -> Result<Review, Error> {
    let instance = case.instance()?;
    let (transfers, prices) = (plan.transfers().iter().copied(), plan.prices(instance));
    let judgement = run(&|options| {
        judge(instance, transfers.clone(), prices.as_deref(), options)?
            .with_routes(instance, plan.routes())
    })?;
    let misstated = passed(&judgement).and_then(|cost| {
        Some(Review::Misstated { cost, reason: plan.misstatement(instance, cost)? })
    });
    Ok(misstated.unwrap_or_else(|| Review::of(judgement, instance)))
}

fn review_problem(
    problem: &Problem,
    plans: &StoredPlans,
    run: impl Fn(Judging<'_>) -> Result<Judgement, Error>,
) -> Result<Review, Error> {
    let judgement = run(&|options| judge_problem(problem, plans.transfers(), options))?;
    if let Some(cost) = passed(&judgement)
        && let Some(reason) = plans.misstatement(&ProblemPlan::replay(problem, plans.transfers())?)
    {
        return Ok(Review::Misstated { cost, reason });
    }
    Ok(Review::of(judgement, problem.instance(0)))
}

/// The cost of a plan whose transfers pass.
fn passed(judgement: &Judgement) -> Option<Decimal> {
    match *judgement {
        Judgement::Optimal { cost, .. } | Judgement::Feasible { cost, .. } => Some(cost),
        _ => None,
    }
}

fn infeasible(error: Error) -> Result<Review, Error> {
    if error.kind() == ErrorKind::NoSolution { Ok(Review::Infeasible(error)) } else { Err(error) }
}
