//! `coin explore`.

use coin_core::{Budget, Error, ErrorKind, Instance};
use coin_io::Purpose;
use coin_search::{Count, Layers, coins};

use super::each_case;
use crate::budget::BudgetArgs;
use crate::failure::{Failure, Status, reason};
use crate::instance::InstanceArgs;
use crate::output::ReportArgs;

/// Visit every position that can be reached, and chart how many lie at each distance
///
/// A move passes one coin over one link. Without --count the goal plays no part, so the total need
/// not divide.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  coin explore 7 0 0 0
  coin explore 90 0 0 --count --format json
  coin explore 6 0 0 --one-way --count")]
pub(crate) struct ExploreArgs {
    #[command(flatten)]
    pub(super) instance: InstanceArgs,

    /// Also count the shortest sequences of positions to the goal, exactly
    #[arg(long, help_heading = "Output")]
    count: bool,

    #[command(flatten)]
    report: ReportArgs,

    #[command(flatten)]
    budget: BudgetArgs,
}

impl ExploreArgs {
    pub(crate) fn run(self) -> Result<Status, Failure> {
        let setup = self.instance.setup(|job| self.budget.fill(job))?;
        let cases = setup.cases(if self.count { Purpose::Rebalance } else { Purpose::Explore })?;
        each_case::report(cases, &self.report, |out, case, instance, _| {
            let explored = setup.run(|budget| self.explore(instance, budget));
            let (layers, count) = explored.map_err(|error| match error.kind() {
                ErrorKind::Unsupported => Failure::usage(format!(
                    "{}; explore it without that, or solve it with coin solve",
                    reason(&error)
                )),
                _ => error.into(),
            })?;
            coin_io::write_layers(out, &layers, count.as_ref(), case.key(), self.report.format())?;
            Ok(None)
        })
    }

    fn explore(
        &self,
        instance: &Instance<'_>,
        budget: &Budget,
    ) -> Result<(Layers, Option<Count>), Error> {
        let layers = coins::sweep(instance, budget)?;
        Ok((layers, self.count.then(|| coins::count_shortest(instance, budget)).transpose()?))
    }
}
