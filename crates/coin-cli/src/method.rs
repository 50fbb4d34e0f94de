//! The options that choose an objective and a method.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use coin_core::Decimal;
use coin_io::spec::Parse;
use coin_job::{Job, Minimize, Per};
use coin_solve::Method;

use crate::budget::BudgetArgs;
use crate::instance::{choice, overlay};

#[derive(clap::Args)]
pub(crate) struct MethodArgs {
    /// What to make least [default: cost]
    #[arg(long, value_name = "WHAT", help_heading = "Method", hide_short_help = true)]
    #[arg(value_parser = choice::<Minimize>())]
    minimize: Option<Minimize>,

    /// With --minimize rounds: what handles at most one coin in a round [default: link]
    #[arg(long, value_name = "WHAT", value_parser = choice::<Per>(), help_heading = "Method")]
    #[arg(hide_short_help = true)]
    per: Option<Per>,

    /// How to find the plan [default: auto]
    #[arg(long, value_parser = method_parser(), help_heading = "Method")]
    #[arg(hide_short_help = true)]
    method: Option<Method>,

    /// In a search, treat positions that are rotations or reflections of each other as one
    #[arg(long, help_heading = "Method", hide_short_help = true)]
    fold: bool,

    /// Multiply the work of the search over lanes [default: 1]
    #[arg(long, value_name = "X", value_parser = Decimal::parse)]
    #[arg(help_heading = "Method", hide_short_help = true)]
    effort: Option<Decimal>,

    #[command(flatten)]
    budget: BudgetArgs,
}

impl MethodArgs {
    pub(crate) fn fill(&self, job: &mut Job) {
        if self.minimize.is_some() {
            job.per = None;
        }
        self.budget.fill(job);
        overlay!(self => job; minimize, per, method, fold, effort);
    }
}

fn method_parser() -> impl TypedValueParser<Value = Method> {
    let values =
        Method::ALL.iter().map(|&method| PossibleValue::new(method.name()).help(about(method)));
    PossibleValuesParser::new(values).try_map(|name| name.parse::<Method>())
}

fn about(method: Method) -> &'static str {
    match method {
        Method::Auto => "The fastest that fits",
        Method::Median => "Rings: the median of the prefix sums",
        Method::Cut => "Rings: try every place to cut, in quadratic time",
        Method::Tree => "Lines and trees",
        Method::Slope => "Ranges, shortage and excess on rings and lines",
        Method::Direct => "The complete shape",
        Method::Flow => "Anything: minimum-cost flow",
        Method::Bfs => "Breadth-first search over positions",
        Method::Bidirectional => "Breadth-first search from both ends",
        Method::AStar => "Search guided by a lower bound",
        Method::Dijkstra => "Search in the order of cost",
        _ => "Search over positions",
    }
}
