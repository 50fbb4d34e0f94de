//! The options that choose an objective and a method.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use coin_job::TRANSFERS_TIMEOUT;
use coin_solve::{Error, Method, Objective, Options};

use crate::budget::BudgetArgs;

#[derive(clap::Args)]
pub(crate) struct MethodArgs {
    /// What to make least [default: cost]
    #[arg(long, value_name = "WHAT", help_heading = "Method", hide_short_help = true)]
    #[arg(value_parser = [
        PossibleValue::new("cost").help("The total cost"),
        PossibleValue::new("transfers").help("The transfers, then the cost: rings, lines, trees and the complete shape"),
        PossibleValue::new("rounds").help("The rounds, in each of which a link carries one coin: rings and lines"),
        PossibleValue::new("squares").help("The sum of d² over the coins, for d links travelled: rings and lines"),
    ])]
    minimize: Option<String>,

    /// With --minimize rounds: what handles at most one coin in a round [default: link]
    #[arg(long, value_name = "WHAT", value_parser = ["link", "seat"], help_heading = "Method")]
    #[arg(hide_short_help = true)]
    per: Option<String>,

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
    /// Refuses options that conflict, before any work, and sets the defaults that depend on others.
    pub(crate) fn settle(&mut self) -> Result<(), Error> {
        if self.objective()? == Objective::Transfers {
            self.budget.set_default_timeout(TRANSFERS_TIMEOUT);
        }
        Ok(())
    }

    pub(crate) fn objective(&self) -> Result<Objective, Error> {
        Objective::named(self.minimize.as_deref().unwrap_or("cost"), self.per.as_deref())
    }

    /// The options that a plan made for `objective` needs, if a default stands in their place.
    pub(crate) fn left_out_for(&self, objective: Objective) -> Option<String> {
        let per = if objective == Objective::RoundsPerSeat { " --per seat" } else { "" };
        let is_left_out = match self.minimize.as_deref() {
            None => objective != Objective::Cost,
            Some(chosen) => chosen == "rounds" && self.per.is_none() && !per.is_empty(),
        };
        is_left_out.then(|| format!("--minimize {}{per}", objective.name()))
    }

    pub(crate) fn budget(&self) -> &BudgetArgs {
        &self.budget
    }

    pub(crate) fn is_search(&self) -> bool {
        self.method.is_search()
    }

    /// The options, for runs that show no progress.
    pub(crate) fn options(&self) -> Options {
        let options = self.budget.options().with_method(self.method).with_folding(self.fold);
        self.objective().into_iter().fold(options, Options::with_objective)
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
        Method::Dijkstra => "Search in the order of cost",
        _ => "Search over positions",
    }
}
