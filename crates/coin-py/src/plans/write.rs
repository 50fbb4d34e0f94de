//! Plans as the command would write them.

use std::io::Write;

use coin_io::{Format, PlanOptions, Report, ReportFormat, Steps};
use coin_job::{report_case, report_problem, start_report};
use coin_solve::{Objective, Sensitivity};

use super::{Plans, Solved};
use crate::failure::{Failure, worded};
use crate::worker::Interrupt;

impl Plans {
    pub(super) fn write(
        &self,
        out: &mut dyn Write,
        form: &str,
        interrupt: &Interrupt,
    ) -> Result<(), Failure> {
        let (out, call) = (&mut interrupt.guarding(out), &self.call);
        let options = PlanOptions::default().with_words(call.words.clone()).with_spelling(worded);
        let options = options.with_objective(call.objective).with_by(self.by());
        let only = self.outcomes.first().filter(|_| self.outcomes.len() == 1);
        let usage = |message: &str| Err(Failure::Usage(message.into()));
        match (form, only.map(|only| &only.result)) {
            (_, Some(Solved::Together(_))) if self.is_part => {
                usage("this case shares its lanes with others; take the whole plan")
            }
            ("html", _) => Ok(self.report(interrupt)?.write(out, ReportFormat::Html)?),
            ("embedded", _) => Ok(self.report(interrupt)?.write(out, ReportFormat::Embedded)?),
            ("xlsx", _) => Ok(self.report(interrupt)?.write(out, ReportFormat::Workbook)?),
            ("json", _) => {
                let is_squares = call.objective == Objective::Squares;
                let steps = if is_squares { Steps::Routes } else { Steps::Transfers };
                let options = options.with_format(Format::Json).with_steps(steps);
                self.with_all_seats(interrupt)?.write_cases(out, options)
            }
            ("csv", _) => self.write_cases(out, options.with_format(Format::Csv)),
            ("svg", _) if only.is_some() || !self.by().is_empty() => {
                Ok(self.report(interrupt)?.write(out, ReportFormat::Svg)?)
            }
            ("explanation", _) if let Some(plan) = self.problem() => {
                Ok(coin_io::write_bound(out, plan.proof(), &options)?)
            }
            ("explanation", Some(Solved::Alone(solution))) => {
                coin_io::write_explanation(out, solution, &options)?;
                let sensitivity =
                    Sensitivity::of(solution, &interrupt.cancels(call.bounds.start()))?;
                Ok(coin_io::write_sensitivity(out, solution.instance(), &sensitivity, &options)?)
            }
            _ => usage("this needs a plan of one case; take one from its cases"),
        }
    }

    fn write_cases(&self, out: &mut dyn Write, options: PlanOptions) -> Result<(), Failure> {
        self.check_length()?;
        if let Some(plan) = self.problem() {
            let keys: Vec<_> = self.outcomes.iter().map(|it| it.case.key().to_vec()).collect();
            return Ok(coin_io::write_problem_plan(out, plan, &keys, &options)?);
        }
        for (outcome, number) in self.outcomes.iter().zip(1..) {
            let mut options = options.clone();
            if !self.by().is_empty() || self.outcomes.len() > 1 {
                options = options.with_key(outcome.case.key()).with_case(number);
            }
            match &outcome.result {
                Solved::Not(error) => {
                    coin_io::write_no_solution(out, &options.spell(error.message()), &options)?;
                }
                Solved::Alone(solution) if !outcome.case.is_empty() => {
                    coin_io::write_plan(out, &solution.plan(), &options.for_solution(solution))?;
                }
                _ => coin_io::write_no_seats(out, &options)?,
            }
        }
        Ok(())
    }

    fn report(&self, interrupt: &Interrupt) -> Result<Report, Failure> {
        let call = &self.call;
        let bounds = call.bounds.options().with_budget(interrupt.cancels(call.bounds.start()));
        let mut report = start_report(call.title.as_deref(), call.words.clone(), self.by(), bounds);
        if let Some(plan) = self.problem() {
            report_problem(&mut report, self.outcomes.iter().map(|it| &it.case), plan)?;
        }
        for outcome in &self.outcomes {
            let result = match &outcome.result {
                Solved::Alone(solution) => Ok(&**solution),
                Solved::Not(error) => Err(worded(&error.message().in_words(&call.words))),
                Solved::Together(_) => continue,
            };
            report_case(&mut report, &outcome.case, result)?;
        }
        Ok(report)
    }
}
