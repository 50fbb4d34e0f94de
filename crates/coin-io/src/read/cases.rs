//! The seats and their links, in one call.

use coin_model::{Cases, Input, ReadError, Source, Spec};

/// Reads the holdings of one case or of many, and the links if there are any. [`Input`] takes a
/// matrix or more tables as well.
///
/// ```
/// use coin_io::{ReadOptions, Source, read_cases};
///
/// let seats = Source::bytes("seats.csv", "name;bikes\nMill;4\nDock;0\n");
/// let links = Source::bytes("roads.csv", "from,to,cost\nMill,Dock,0.5\n");
/// let case = read_cases(seats, Some(links), &ReadOptions::default())?.single()?;
/// let instance = case.into_instance()?;
/// assert_eq!(instance.holdings(), [4, 0]);
/// assert_eq!((instance.link(0).cost(), instance.topology().cost_decimals()), (Some(5), 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the text is malformed or has two readings, or the options contradict it or each other.
pub fn read_cases(
    seats: Source<'_>,
    links: Option<Source<'_>>,
    spec: &Spec,
) -> Result<Cases, ReadError> {
    let input = links.into_iter().fold(Input::new(seats), Input::with_links);
    #[cfg(feature = "plans")]
    let input = input.with_solver(least_cost(coin_solve::Options::default()));
    input.cases(spec)
}

/// A solver for [`Input::with_solver`], within the bounds of `options`.
#[cfg(feature = "plans")]
pub fn least_cost(options: coin_solve::Options) -> Box<coin_model::Solver<'static>> {
    Box::new(move |instance| {
        let solution = coin_solve::solve(instance, &options)?;
        let plan = solution.plan();
        let missing = if solution.instance().is_best_effort() { plan.missing() } else { 0 };
        let runs_backwards = plan.flows().any(|flow| flow < 0);
        Ok(coin_model::LeastCost { rank: (missing, plan.cost()), runs_backwards })
    })
}
