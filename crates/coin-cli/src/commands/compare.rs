//! `coin compare`.

use std::time::Duration;

use coin_io::Purpose;

use super::each_case;
use crate::budget::BudgetArgs;
use crate::failure::{Failure, Status};
use crate::instance::InstanceArgs;
use crate::output::ReportArgs;

/// On most real instances a search, or trying every cut, would otherwise run for hours.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(3);

/// Run every method that fits, side by side, and fail if they disagree
///
/// Each method has the bounds to itself, and 3 seconds unless --timeout says otherwise. One that
/// reaches a bound shows no cost.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  coin compare 10 0 0 0 0 0 0 0 0 0
  coin compare 8 0 0 0 0 0 0 0 --fold
  coin compare -i holdings.txt --timeout 30 --format json")]
pub(crate) struct CompareArgs {
    #[command(flatten)]
    pub(super) instance: InstanceArgs,

    /// Also run each search with rotations and reflections folded, to show what that saves
    #[arg(long, help_heading = "Method")]
    fold: bool,

    #[command(flatten)]
    report: ReportArgs,

    #[command(flatten)]
    budget: BudgetArgs,
}

impl CompareArgs {
    pub(crate) fn run(self) -> Result<Status, Failure> {
        let setup = self.instance.setup(|job| {
            self.budget.fill(job);
            job.bounds.timeout.get_or_insert(DEFAULT_TIMEOUT);
        })?;
        let options = setup.job.bounds.options().with_folding(self.fold || setup.job.fold);
        each_case::report(
            setup.cases(Purpose::Rebalance)?,
            &self.report,
            |out, _, instance, writing| {
                let compare =
                    |budget| coin_solve::compare(instance, &options.clone().with_budget(budget));
                let comparison = setup.run(|budget| compare(budget.clone()));
                coin_io::write_comparison(out, &comparison, writing)?;
                Ok(comparison.cost().err().map(Failure::from))
            },
        )
    }
}
