//! `coin flow`.

use std::path::PathBuf;

use coin_io::Format;

use crate::budget::BudgetArgs;
use crate::failure::{Failure, Status};
use crate::instance::open;
use crate::output::OutputArgs;

/// Solve a minimum-cost flow problem in the DIMACS format
///
/// Lower bounds, negative and decimal costs, parallel arcs and loops are allowed. A negative upper
/// bound over a lower bound of 0 or more means no limit.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  coin flow network.min
  coin flow network.min --format json --timeout 60")]
pub(crate) struct FlowArgs {
    /// The problem, in lines `p min`, `n` and `a`; - is standard input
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
    /// The cost, or `impossible` or `unbounded`
    Cost,
}

impl FlowArgs {
    pub(crate) fn run(self) -> Result<Status, Failure> {
        let mut source = open(&self.file)?;
        if let Some(name) = &self.encoding {
            source = source.with_encoding(name)?;
        }
        let (network, places) = coin_io::cli::read_decimal_dimacs(source)?;
        let outcome = self.budget.run(|budget| network.solve(budget))?;
        let format = match self.format {
            FormatArg::Text => Format::Text,
            FormatArg::Json => Format::Json,
            FormatArg::Cost => Format::Cost,
        };
        let obstacle = coin_io::cli::flow_obstacle(&outcome, places);
        if obstacle.is_none() || format != Format::Text {
            self.output.write(|out| {
                coin_io::cli::write_decimal_flow(out, &network, &outcome, places, format)
            })?;
        }
        obstacle.map_or(Ok(Status::Answered), |reason| Err(Failure::new(Status::Negative, reason)))
    }
}
