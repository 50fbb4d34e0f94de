//! Plans as the command would write them.

use std::io::Write;

use coin_io::{Caption, Format, PlanOptions, Report, ReportFormat, Steps};
use coin_io::{write_no_seats, write_sensitivity};
use coin_solve::{Budget, Objective, Sensitivity};

use super::{Plans, Words};
use crate::failure::{Failure, worded};
use crate::worker::Interrupt;

impl Plans {
    pub(super) fn write(
        &self,
        out: &mut dyn Write,
        form: &str,
        words: &Words,
        interrupt: &Interrupt,
    ) -> Result<(), Failure> {
        let out = &mut interrupt.guarding(out);
        let caption = words.0.iter().fold(Caption::default(), |it, unit| it.with_unit(unit));
        let caption = words.1.iter().fold(caption, |it, title| it.with_title(title));
        let plan = words.0.iter().fold(coin_core::Words::default(), |it, unit| it.with_unit(unit));
        let plan = PlanOptions::default().with_words(plan);
        let plan = plan.with_objective(self.objective);
        match (form, &self.outcomes[..], self.solutions().next()) {
            ("html", ..) => Ok(self.report(caption)?.write(out, ReportFormat::Html)?),
            ("embedded", ..) => Ok(self.report(caption)?.write(out, ReportFormat::Embedded)?),
            ("xlsx", ..) => Ok(self.report(caption)?.write(out, ReportFormat::Workbook)?),
            ("json", ..) if self.objective == Objective::Squares => {
                self.write_cases(out, plan.with_format(Format::Json).with_steps(Steps::Routes))
            }
            ("json", ..) => self.write_cases(out, plan.with_format(Format::Json)),
            ("csv", ..) => self.write_cases(out, plan.with_format(Format::Csv)),
            ("svg", [only], Some((_, solution))) => Ok(coin_io::write_captioned_svg(
                out,
                &solution.plan(),
                only.case.coordinates(),
                &caption,
            )?),
            ("explanation", [_], Some((_, solution))) => {
                coin_io::write_explanation(out, solution, &plan)?;
                let sensitivity = Sensitivity::of(solution, &interrupt.cancels(Budget::default()))?;
                Ok(write_sensitivity(out, solution.instance(), &sensitivity, &plan)?)
            }
            _ => {
                Err(Failure::Usage("this needs a plan of one case; take one from its cases".into()))
            }
        }
    }

    fn write_cases(&self, out: &mut dyn Write, options: PlanOptions) -> Result<(), Failure> {
        self.check_length()?;
        for (outcome, number) in self.outcomes.iter().zip(1..) {
            let mut options = options.clone();
            if let Some((header, value)) = self.by.as_deref().zip(outcome.case.title()) {
                options =
                    options.with_by(&[header.into()]).with_key(&[value.into()]).with_case(number);
            } else if self.outcomes.len() > 1 {
                options = options.with_case(number);
            }
            match &outcome.result {
                Err(error) => coin_io::write_no_solution(out, &worded(error.message()), &options)?,
                Ok(_) if outcome.case.is_empty() => write_no_seats(out, &options)?,
                Ok(solution) => {
                    coin_io::write_plan(out, &solution.plan(), &options.for_solution(solution))?
                }
            }
        }
        Ok(())
    }

    fn report(&self, caption: Caption) -> Result<Report, Failure> {
        let mut report = self.by.iter().fold(Report::new(caption), |it, by| it.with_by(by));
        for outcome in &self.outcomes {
            let (name, coordinates) = (outcome.case.title(), outcome.case.coordinates());
            let name = name.as_deref();
            match &outcome.result {
                Ok(solution) => report.add(name, solution.clone(), coordinates)?,
                Err(error) => report.add_no_solution(name, &worded(error.message())),
            }
        }
        Ok(report)
    }
}
