//! `coin solve`, for cases that rules on lanes make one problem.

use std::io::Write;

use coin_core::{Error, ErrorKind, ProblemPlan};
use coin_io::{Case, Cases, Format, PlanOptions};
use coin_solve::{export_mps, solve_problem};

use super::SolveArgs;
use super::answers::{explain, note_gap};
use super::report_files::ReportFiles;
use crate::failure::{Failure, Status, reason, unless_closed_pipe};
use crate::instance::Setup;
use crate::output::write_file;

impl SolveArgs {
    pub(super) fn run_problem(
        &self,
        setup: &Setup<'_>,
        cases: Cases,
        mut reports: ReportFiles<'_>,
    ) -> Result<Status, Failure> {
        let options = self.plan_options(&setup.job, &cases);
        let (cases, problem) = cases.into_problem()?;
        if let (Some(path), Ok(problem)) = (&setup.job.export, &problem) {
            let model = export_mps(problem, &setup.options)?;
            write_file(path, |out| write!(out, "{model}"))?;
        }
        let solved = problem.and_then(|it| setup.solve(|options| solve_problem(&it, &options)));
        let plan = solved.map_err(|error| self.refusal(error, &options))?;
        reports.add_problem(&cases, &plan)?;
        self.output.write(|out| self.write_problem(out, &cases, &plan, &options))?;
        Ok(Status::Answered)
    }

    /// JSON and the bare cost also report that there is no solution as their result.
    fn refusal(&self, error: Error, options: &PlanOptions) -> Failure {
        let is_result = matches!(options.format(), Format::Json | Format::Cost);
        if error.kind() == ErrorKind::NoSolution && is_result {
            let write =
                |out: &mut dyn Write| coin_io::write_no_solution(out, &reason(&error), options);
            if let Err(failure) = unless_closed_pipe(self.output.write(write)) {
                return failure;
            }
        }
        error.into()
    }

    fn write_problem(
        &self,
        out: &mut dyn Write,
        cases: &[Case],
        plan: &ProblemPlan,
        options: &PlanOptions,
    ) -> Result<(), Failure> {
        if let (Some(first), Format::Text) = (cases.first(), options.format()) {
            let products = (cases.len() > 1).then(|| format!(", for {} cases", cases.len()));
            let read = coin_job::reworded(&first.input_description(), options.words());
            writeln!(out, "Read {}{}.", coin_io::printable(&read), products.unwrap_or_default())?;
        }
        let keys: Vec<_> = cases.iter().map(|case| case.key().to_vec()).collect();
        coin_io::write_problem_plan(out, plan, &keys, options)?;
        note_gap(plan.cost(), plan.proof(), options);
        if self.explain {
            explain(out, options, |out| coin_io::write_bound(out, plan.proof(), options))?;
        }
        Ok(())
    }
}
