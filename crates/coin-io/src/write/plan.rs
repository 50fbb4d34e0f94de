//! The result of solving one case, in any format.

use std::io::{self, Write};

use coin_core::internal::setting;
use coin_core::{Message, Plan};
use serde::Serialize;

use super::json::{self, Key};
use super::text::printable;
use super::{Format, PlanOptions, Steps, objective, plan_csv, plan_json, plan_text};

/// A plan with more steps than this, of which it needed few, is worth a warning.
const MANY_STEPS: u128 = 10_000_000;

/// Writes a plan as it is produced, in small pieces: give it a buffered output.
///
/// The plan is presented as cheapest, unless [`PlanOptions::for_solution`] says otherwise.
///
/// ```
/// use coin_core::{Instance, Plan, Topology};
/// use coin_io::{Format, PlanOptions, write_plan};
///
/// let instance = Instance::new(Topology::line(2)?, vec![4, 0])?;
/// let plan = Plan::from_flows(&instance, vec![2], vec![0, 1])?;
/// let mut csv = Vec::new();
/// write_plan(&mut csv, &plan, &PlanOptions::default().with_format(Format::Csv))?;
/// assert_eq!(csv, b"from,to,amount,link\n1,2,2,1\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_plan(out: &mut dyn Write, plan: &Plan<'_>, options: &PlanOptions) -> io::Result<()> {
    if options.objective != plan.objective() {
        return write_plan(out, plan, &options.clone().with_objective(plan.objective()));
    }
    match options.format {
        Format::Cost if let Some(value) = objective::value(plan)? => writeln!(out, "{value}"),
        Format::Text => plan_text::write(out, plan, options),
        Format::Json => plan_json::write(out, plan, options),
        Format::Csv => plan_csv::write(out, plan, options),
        Format::Cost => writeln!(out, "{}", plan.instance().total_cost(plan.cost())),
    }
}

/// Writes what stands in for the plan of a case that has no solution. In CSV that is no row.
pub fn write_no_solution(
    out: &mut dyn Write,
    reason: &str,
    options: &PlanOptions,
) -> io::Result<()> {
    match options.format {
        Format::Text => writeln!(out, "No solution: {}", printable(reason)),
        Format::Cost => writeln!(out, "impossible"),
        Format::Csv => plan_csv::write_header(out, options),
        Format::Json => {
            json::line(out, &NoSolution { case: Key(&options.key), status: "infeasible", reason })
        }
    }
}

#[derive(Serialize)]
struct NoSolution<'a> {
    #[serde(skip_serializing_if = "Key::is_empty")]
    case: Key<'a>,
    status: &'static str,
    reason: &'a str,
}

/// Writes the result of a case with no seats, which costs 0 and has no [`Plan`].
pub fn write_no_seats(out: &mut dyn Write, options: &PlanOptions) -> io::Result<()> {
    match options.format {
        Format::Text => writeln!(out, "{}: 0", options.objective.headline()),
        Format::Cost => writeln!(out, "0"),
        Format::Csv => plan_csv::write_header(out, options),
        Format::Json => plan_json::write_empty(out, options),
    }
}

/// A warning, if capacities or rounds split a plan that is about to be written into very many transfers.
pub fn length_warning(plan: &Plan<'_>, options: &PlanOptions) -> Option<Message> {
    let is_whole = options.format != Format::Text || options.max_rows.is_none();
    let lists_transfers = options.format == Format::Json
        || options.format != Format::Cost && !matches!(options.steps, Steps::Routes | Steps::Seats);
    if is_whole && lists_transfers && plan.objective().has_rounds() {
        let moves: u128 = plan.flows().map(i128::unsigned_abs).sum();
        let fix = format!("{} gives the number of rounds alone", setting("format", "cost"));
        return (moves > MANY_STEPS)
            .then(|| format!("the rounds have {moves} moves; {fix}").into());
    }
    if !(is_whole && lists_transfers && plan.instance().has_capacities()) {
        return None;
    }
    let steps = plan.transfer_count_bound();
    let is_long = steps > MANY_STEPS && steps > 10 * plan.net_transfers().count() as u128;
    is_long.then(|| {
        let (routes, cost) = (setting("plan", "routes"), setting("format", "cost"));
        let fix = format!("{routes} as text or CSV is short, and {cost} gives the cost alone");
        format!("capacities split the plan into at least {steps} transfers; {fix}").into()
    })
}
