//! `coin.solve` and `coin.verify`.

use coin_core::{Error, ErrorKind, Objective};
use coin_io::{Case, Purpose, read_plans};
use coin_job::{misstated_cost, solve_cases};
use coin_solve::judge;
use pyo3::prelude::*;

use crate::failure::Failure;
use crate::job::{Job, Remarks, Told, told};
use crate::plans::{Outcome, Plans};

#[pyfunction]
pub(crate) fn solve(job: &Bound<'_, PyAny>) -> PyResult<(Plans, Remarks)> {
    Job::run(job, |job| {
        // A plan is checked when it is first looked at, so that a bare cost stays quick.
        let options = job.solving()?.with_deferred_check(true);
        let cases = job.cases(Purpose::Rebalance)?;
        let (by, has_many) =
            (Some(cases.by().join(", ")).filter(|by| !by.is_empty()), cases.len() != 1);
        let mut outcomes = Vec::new();
        solve_cases(
            cases,
            &options,
            || !job.interrupt.is_set(),
            |case, result| {
                match &result {
                    Ok(_) => {}
                    Err(error) if error.kind() == ErrorKind::NoSolution && has_many => {}
                    Err(error) => {
                        return Err(in_case(error.clone(), &case, has_many, outcomes.len()).into());
                    }
                }
                outcomes.push(Outcome { case, result });
                Ok::<_, Failure>(())
            },
        )?;
        Ok(Plans::new(by, job.objective, outcomes))
    })
}

/// The value of a case, and the judgement on its plan.
type Judged = (Option<String>, Told);

#[pyfunction]
pub(crate) fn verify(job: &Bound<'_, PyAny>) -> PyResult<(Vec<Judged>, Remarks)> {
    Job::run(job, |job| {
        let (options, plan) = (job.solving()?, job.required("plan")?);
        let cases = job.cases(Purpose::Rebalance)?;
        let (plans, has_many) = (read_plans(plan, &cases)?, cases.len() != 1);
        let mut misstated = None;
        let judged = cases.enumerate().map(|(index, case)| {
            let case = case?;
            let plan = plans.of(&case);
            if index == 0 && job.objective == Objective::Cost && plan.objective() != Objective::Cost
            {
                let made = plan.objective().option();
                job.remark(
                    &[],
                    &[format!("the plan was made with {made}; add that to judge it likewise")
                        .into()],
                )?;
            }
            let judgement = case.instance().and_then(|it| {
                judge(it, plan.transfers().iter().copied(), plan.prices(), plan.routes(), &options)
            });
            let verdict = match judgement {
                Err(error) if error.kind() == ErrorKind::NoSolution && has_many => {
                    let reason = crate::failure::worded(error.message());
                    let options = |format| coin_io::PlanOptions::default().with_format(format);
                    told(|out, format| coin_io::write_no_solution(out, &reason, &options(format)))
                }
                Err(error) => Err(in_case(error, &case, has_many, index).into()),
                Ok(judgement) => {
                    misstated = misstated.take().or_else(|| misstated_cost(&plan, &judgement));
                    let review = coin_io::Review::of(judgement, case.instance()?);
                    told(|out, format| {
                        coin_io::write_review(
                            out,
                            &review,
                            &coin_io::PlanOptions::default().with_format(format),
                        )
                    })
                }
            };
            Ok((case.title(), verdict?))
        });
        let judged = judged.collect::<Result<_, Failure>>()?;
        job.remark(&[], misstated.as_slice())?;
        Ok(judged)
    })
}

fn in_case(error: Error, case: &Case, has_many: bool, index: usize) -> Error {
    let label = case.title().or(has_many.then(|| (index + 1).to_string()));
    label
        .into_iter()
        .fold(error, |error, label| error.reworded(|why| format!("case {label}: {why}")))
}
