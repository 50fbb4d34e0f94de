//! The loop over cases that `verify`, `compare` and `explore` share.

use std::io::Write;

use coin_core::{ErrorKind, Instance};
use coin_io::{Case, Cases, Format, PlanOptions};

use crate::failure::{Failure, Status, reason};
use crate::output::ReportArgs;

/// What messages call a case: its value, or else its number if it is one of many.
pub(super) fn label(case: &Case, number: Option<u64>) -> Option<String> {
    case.title().or(number.map(|number| number.to_string()))
}

/// Writes a report on each case. `write` gives back any fault that its finished report shows; the
/// run goes on past it, as it does past a case with no solution, and ends with the gravest status.
pub(super) fn report(
    cases: Cases,
    report: &ReportArgs,
    mut write: impl FnMut(
        &mut dyn Write,
        &Case,
        &Instance<'_>,
        &PlanOptions,
    ) -> Result<Option<Failure>, Failure>,
) -> Result<Status, Failure> {
    let (has_many, format) = (cases.len() > 1, report.format());
    report.output.write(|out| {
        let mut status = Status::Answered;
        for (case, number) in cases.zip(1..) {
            let case = case?;
            let label = label(&case, has_many.then_some(number));
            if let (Some(label), Format::Text) = (&label, format) {
                let gap = if number > 1 { "\n" } else { "" };
                writeln!(out, "{gap}Case {}", coin_io::printable(label))?;
            }
            let options = report.options().with_key(case.key());
            let fault = match case.instance() {
                Ok(instance) => write(out, &case, instance, &options),
                Err(error) if error.kind() == ErrorKind::NoSolution && format == Format::Json => {
                    coin_io::write_no_solution(out, &reason(&error), &options)?;
                    Ok(Some(error.into()))
                }
                Err(error) if !has_many => Err(error.into()),
                Err(error) => Ok(Some(error.into())),
            };
            if let Some(fault) = fault.map_err(|failure| failure.in_case(label.as_ref()))? {
                out.flush()?;
                let reported = fault.in_case(label).report();
                status = std::cmp::max_by_key(status, reported, |&status| status as u8);
            }
        }
        Ok::<_, Failure>(status)
    })
}
