//! `coin repeat pact`.

use coin_core::ErrorKind;
use coin_io::Purpose;
use coin_repeated::Exponent;

use crate::budget::BudgetArgs;
use crate::failure::{Failure, Status, reason};
use crate::instance::InstanceArgs;
use crate::output::ReportArgs;

const AFTER_HELP: &str = "\
Each round draws one row of holdings: a line of the input, or a rotation of its only row. Under the
pact the cheapest plan is carried out. A seat may instead keep what it holds and all that reaches
it, which ends the pact for good.

Examples:
  coin repeat pact 6 0 0
  coin repeat pact 9 1 0 0 --goal near --exponent 1/3
  coin repeat pact -i harvests.txt --shape line --format json";

/// The whole ring: how patient each seat must be to keep evening out fortunes
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
#[command(mut_arg("holdings", |holdings| holdings.help(
    "One row of holdings, without debts [default: read rows from -i FILE or standard input]"
)))]
pub(crate) struct PactArgs {
    /// Holding x coins is worth x^A; above 0 and at most 1
    #[arg(long, value_name = "A", allow_hyphen_values = true, default_value_t)]
    exponent: Exponent,

    #[command(flatten)]
    instance: InstanceArgs,

    #[command(flatten)]
    report: ReportArgs,

    #[command(flatten)]
    budget: BudgetArgs,
}

impl PactArgs {
    pub(crate) fn run(self) -> Result<Status, Failure> {
        let setup = self.instance.setup(|job| self.budget.fill(job))?;
        let rows = setup.cases(Purpose::Pact)?;
        let assessed = setup.run(|budget| coin_job::assess_pact(rows, &self.exponent, budget))?;
        let (assessment, names) = assessed.map_err(|error| match error.kind() {
            ErrorKind::NoSolution => self.report.no_solution(&reason(&error)),
            _ => error.into(),
        })?;
        let format = self.report.format();
        self.report
            .output
            .write(|out| coin_io::write_pact(out, &assessment, names.as_ref(), format))?;
        Ok(Status::Answered)
    }
}
