//! `coin verify`.

use std::path::PathBuf;

use crate::failure::{Failure, Status, reason, unless_closed_pipe};
use crate::instance::InstanceArgs;
use crate::method::MethodArgs;
use crate::output::ReportArgs;

/// Replay a plan from any source, and tell whether it is legal and cheapest
///
/// If the plan's prices prove it optimal, no solver runs; otherwise it is compared with the
/// optimum. The status is 0 only for a legal, optimal plan.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  coin solve 4 0 2 2 --format json -o plan.json
  coin verify plan.json 4 0 2 2
  coin verify plan.csv -i stations.csv --links roads.csv --goal near")]
pub(crate) struct VerifyArgs {
    /// The plan: JSON with `transfers`, or CSV with from, to, amount and optionally link
    plan: PathBuf,
    #[command(flatten)]
    instance: InstanceArgs,
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    method: MethodArgs,
}

impl VerifyArgs {
    pub(crate) fn run(self) -> Result<Status, Failure> {
        let source = self.instance.open(&self.plan)?;
        let format = self.report.format();
        let case = self.instance.cases()?.single()?;
        let instance =
            case.into_instance().map_err(|error| self.report.no_solution(&reason(&error)))?;
        let plan = coin_io::read_plan(source, &instance)?;
        let transfers = plan.transfers().iter().copied();
        let judgement = self
            .method
            .run(|options| coin_solve::judge(&instance, transfers, plan.prices(), &options))?;
        unless_closed_pipe(
            self.report.output.write(|out| coin_io::cli::write_judgement(out, &judgement, format)),
        )?;
        Ok(if judgement.is_optimal() { Status::Answered } else { Status::Negative })
    }
}
