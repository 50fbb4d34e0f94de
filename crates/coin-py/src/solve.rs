//! `coin.solve` and `coin.verify`.

use std::io::{BufWriter, Write};
use std::path::Path;
use std::sync::Arc;

use coin_core::ErrorKind;
use coin_io::{Cases, PlanOptions, Purpose, Review, read_plans};
use coin_job::{Draft, in_case, review_plans, solve_cases};
use coin_solve::{Options, export_mps, solve_problem};
use pyo3::prelude::*;

use crate::failure::{Failure, worded};
use crate::job::{Job, JsonAndText, Remarks, json_and_text};
use crate::plans::{Call, Outcome, Plans, Solved};

#[pyfunction]
pub(crate) fn solve(job: &Bound<'_, PyAny>) -> PyResult<(Plans, Remarks)> {
    Job::run(job, |job| {
        // A plan is checked when it is first looked at, so that a bare cost stays quick.
        let options = job.solving()?.with_deferred_check(true);
        let coin_job::Job { export, title, threads, bounds, .. } = job.options()?;
        export.iter().try_for_each(|path| job.spare_inputs(path))?;
        let cases = job.cases(Purpose::Rebalance)?;
        let (by, objective, words) = (cases.by().to_vec(), job.objective, job.words.clone());
        let (outcomes, compact) = if cases.is_one_problem() || export.is_some() {
            (solve_together(cases, &options, export.as_deref())?, None)
        } else {
            let mut cases = cases.compact();
            let outcomes = solve_apart(&mut cases, &options, job)?;
            let is_compact = outcomes.iter().any(|it| it.case.kept_seats().is_some());
            (outcomes, is_compact.then_some(cases))
        };
        Ok(Plans::new(Call { by, objective, words, title, threads, bounds, compact }, outcomes))
    })
}

fn solve_apart(cases: &mut Cases, options: &Options, job: &Job) -> Result<Vec<Outcome>, Failure> {
    let (has_many, mut outcomes) = (cases.len() != 1, Vec::new());
    let is_wanted = || !job.interrupt.is_set();
    solve_cases(cases, options, is_wanted, |case, result| {
        let result = match result {
            Ok(solution) => Solved::Alone(Box::new(solution)),
            Err(error) if error.kind() == ErrorKind::NoSolution && has_many => Solved::Not(error),
            Err(error) => return Err(Failure::from(in_case(error, &case, has_many))),
        };
        outcomes.push(Outcome { case, result });
        Ok(())
    })?;
    Ok(outcomes)
}

fn solve_together(
    cases: Cases,
    options: &Options,
    export: Option<&Path>,
) -> Result<Vec<Outcome>, Failure> {
    let (cases, problem) = cases.into_problem()?;
    let problem = problem?;
    if let Some(path) = export {
        let (model, mut out) =
            (export_mps(&problem, options)?, BufWriter::new(Draft::create(path)?));
        write!(out, "{model}")?;
        out.into_inner().map_err(|error| error.into_error())?.commit()?;
    }
    let plan = Arc::new(solve_problem(&problem, options)?);
    let outcome = |case| Outcome { case, result: Solved::Together(Arc::clone(&plan)) };
    Ok(cases.into_iter().map(outcome).collect())
}

/// The key of a case, and the review of its plan.
type Reviewed = (Vec<String>, JsonAndText);

#[pyfunction]
pub(crate) fn verify(job: &Bound<'_, PyAny>) -> PyResult<(Vec<Reviewed>, Remarks)> {
    Job::run(job, |job| {
        let (options, plan) = (job.solving()?, job.required("plan")?);
        let cases = job.cases(Purpose::Rebalance)?;
        let (plans, has_many) = (read_plans(plan, &cases)?, cases.len() != 1);
        let writing = PlanOptions::default().with_words(job.words.clone()).with_spelling(worded);
        let mut reviews = Vec::new();
        review_plans(
            &job.options()?,
            cases,
            &plans,
            |work| work(&options),
            |case, review| {
                if let Review::Infeasible(error) = &review
                    && !(has_many && case.is_some())
                {
                    return Err(Failure::from(error.clone()));
                }
                let printed = json_and_text(|out, format| {
                    coin_io::write_review(out, &review, &writing.clone().with_format(format))
                });
                reviews.push((case.map_or(Vec::new(), |case| case.key().to_vec()), printed?));
                Ok(())
            },
        )?;
        Ok(reviews)
    })
}
