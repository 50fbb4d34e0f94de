//! Handing a run's cases to a report.

use coin_core::{Error, Instance, ProblemPlan, Words};
use coin_io::{Caption, Case, Report};
use coin_solve::{Options, Solution};

/// A report for cases with the key columns `by`. Its own work keeps within `bounds`.
pub fn start_report(title: Option<&str>, words: Words, by: &[String], bounds: Options) -> Report {
    let caption = title.into_iter().fold(Caption::default().with_words(words), Caption::with_title);
    by.iter().fold(Report::new(caption).with_bounds(bounds), |report, by| report.with_by(by))
}

/// Adds a case with its solution, or with the reason why it has none.
///
/// # Errors
/// As [`Report::add`].
pub fn report_case(
    report: &mut Report,
    case: &Case,
    outcome: Result<&Solution, String>,
) -> Result<(), Error> {
    match outcome {
        Ok(solution) => {
            add_labels(report, case, solution.instance());
            report.add(key(case), solution.clone(), case.coordinates())
        }
        Err(reason) => {
            report.add_no_solution(key(case), &reason);
            Ok(())
        }
    }
}

/// Adds a problem's plan, whose products are the `cases`.
///
/// # Errors
/// As [`Report::add_problem`].
pub fn report_problem<'a>(
    report: &mut Report,
    cases: impl IntoIterator<Item = &'a Case>,
    plan: &ProblemPlan,
) -> Result<(), Error> {
    let cases = Vec::from_iter(cases);
    for (case, product) in cases.iter().zip(plan.problem().products()) {
        add_labels(report, case, product.instance());
    }
    let coordinates = cases.first().and_then(|case| case.coordinates());
    report.add_problem(cases.iter().map(|case| key(case)), plan, coordinates)
}

fn key(case: &Case) -> impl Iterator<Item = &str> {
    case.key().iter().map(String::as_str)
}

fn add_labels(report: &mut Report, case: &Case, instance: &Instance<'_>) {
    if let Some(labels) = case.labels() {
        report.add_labels(instance, labels);
    }
}
