//! `coin flow`.

use std::path::PathBuf;

use coin_io::Format;

use crate::budget::BudgetArgs;
use crate::failure::{Failure, Status};
use crate::instance::open;
use crate::output::OutputArgs;

/// Solve a flow problem in a DIMACS format: the cheapest flow, the greatest, or an assignment
///
/// Lower bounds, negative and decimal costs, parallel arcs and loops are allowed. An upper bound of
/// `inf` means no limit.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  coin flow network.min
  coin flow network.min --format json --timeout 60")]
pub(crate) struct FlowArgs {
    /// The problem, which starts with `p min`, `p max` or `p asn`; - is standard input
    file: PathBuf,

    /// The encoding of the file; rarely needed, as comments may be in any
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,

    /// The format of the result
    #[arg(long, value_enum, default_value_t, help_heading = "Output")]
    format: FormatArg,

    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum FormatArg {
    /// A DIMACS solution: `s` and the cost, then `f` for each arc
    #[default]
    #[value(alias = "dimacs")]
    Text,
    /// The flows and prices, or the cut or cycle that rules them out
    Json,
    /// The cost (for `p max`, the value), or `impossible` or `unbounded`
    Cost,
}

impl FlowArgs {
    pub(crate) fn run(self) -> Result<Status, Failure> {
        let mut source = open(&self.file)?;
        if let Some(name) = &self.encoding {
            source = source.with_encoding(name)?;
        }
        let problem = coin_io::read_dimacs(source)?;
        let outcome = self.budget.run(|budget| problem.network().solve(budget))?;
        let format = match self.format {
            FormatArg::Text => Format::Text,
            FormatArg::Json => Format::Json,
            FormatArg::Cost => Format::Cost,
        };
        let obstacle = problem.obstacle(&outcome);
        if obstacle.is_none() || format != Format::Text {
            self.output.write(|out| coin_io::write_flow(out, &problem, &outcome, format))?;
        }
        obstacle.map_or(Ok(Status::Answered), |reason| Err(Failure::new(Status::Negative, reason)))
    }
}
