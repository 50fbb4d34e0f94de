//! The options that choose a method.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use coin_solve::{Method, Options};

use crate::budget::BudgetArgs;

#[derive(clap::Args)]
pub(crate) struct MethodArgs {
    /// How to find the plan
    #[arg(long, default_value_t, value_parser = method_parser(), help_heading = "Method")]
    #[arg(hide_short_help = true)]
    method: Method,

    /// In a search, treat positions that are rotations or reflections of each other as one
    #[arg(long, help_heading = "Method", hide_short_help = true)]
    fold: bool,

    #[command(flatten)]
    budget: BudgetArgs,
}

impl MethodArgs {
    pub(crate) fn is_search(&self) -> bool {
        self.method.is_search()
    }

    /// The options, for runs that show no progress.
    pub(crate) fn options(&self) -> Options {
        self.budget.options().with_method(self.method).with_folding(self.fold)
    }

    /// Lends the options to `work`, with a progress bar that is gone when this returns.
    pub(crate) fn run<T>(&self, work: impl FnOnce(Options) -> T) -> T {
        self.budget.run(|budget| work(self.options().with_budget(budget.clone())))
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
        _ => "Search over positions",
    }
}
