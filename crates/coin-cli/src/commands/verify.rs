//! `coin verify`.

use std::io::Write;
use std::path::PathBuf;

use coin_io::{Case, Format, PlanOptions, Purpose, Review};
use coin_job::{Judging, review_plans};

use super::each_case::label;
use crate::failure::{Failure, Status, unless_closed_pipe};
use crate::instance::InstanceArgs;
use crate::method::MethodArgs;
use crate::output::ReportArgs;

/// Replay a plan from any source, and tell whether it is legal and cheapest
///
/// If the plan's prices prove it optimal, no solver runs; otherwise it is compared with the
/// best that can be found. The status is 0 only if it is legal, claims nothing false, and is not beaten.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  coin solve 4 0 2 2 --format json -o plan.json
  coin verify plan.json 4 0 2 2
  coin verify plan.csv -i stations.csv --links roads.csv --goal near")]
pub(crate) struct VerifyArgs {
    /// The plan: JSON with `transfers`, a table with from, to and amount, or bare lines of those
    plan: PathBuf,
    #[command(flatten)]
    pub(super) instance: InstanceArgs,
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    method: MethodArgs,
}

impl VerifyArgs {
    /// The status is 0 only if every case was judged and passed, even when the pipe closes early.
    pub(crate) fn run(self) -> Result<Status, Failure> {
        let setup = &self.instance.setup(|job| self.method.fill(job))?;
        let source = setup.open(&self.plan)?;
        let cases = setup.cases(Purpose::Rebalance)?;
        let plans = coin_io::read_plans(source, &cases)?;
        let options = self.report.options().with_words(setup.job.words(cases.words()));
        let has_many = cases.len() > 1;
        let mut unpassed = if cases.is_one_problem() { 1 } else { cases.len() };
        if unpassed == 0 {
            return Err(Failure::usage(
                "the input has no cases; give the one that the plan is for",
            ));
        }
        let run = |work: Judging<'_>| setup.solve(|options| work(&options));
        unless_closed_pipe(self.report.output.write(|out| {
            review_plans(&setup.job, cases, &plans, run, |case, review| {
                unpassed -= usize::from(review.is_passed());
                write(out, case, has_many, review, &options)
            })
        }))?;
        Ok(if unpassed == 0 { Status::Answered } else { Status::Negative })
    }
}

fn write(
    out: &mut dyn Write,
    case: Option<&Case>,
    has_many: bool,
    review: Review,
    options: &PlanOptions,
) -> Result<(), Failure> {
    let label = case.and_then(|case| label(case, has_many.then_some(case.index() as u64 + 1)));
    let is_text = options.format() == Format::Text;
    if let (Some(label), true) = (&label, is_text) {
        let gap = if case.is_some_and(|case| case.index() > 0) { "\n" } else { "" };
        writeln!(out, "{gap}Case {}", coin_io::printable(label))?;
    }
    let options = options.clone().with_key(case.map_or(&[], Case::key));
    match review {
        Review::Infeasible(ref error) if !is_text => {
            Failure::from(error.clone()).in_case(label).report();
        }
        // Alone, the message says it all.
        Review::Infeasible(error) if label.is_none() => return Err(error.into()),
        _ => {}
    }
    Ok(coin_io::write_review(out, &review, &options)?)
}
