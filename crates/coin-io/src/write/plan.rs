//! The result of solving one case, in any format.

use std::io::{self, Write};

use coin_core::internal::setting;
use coin_core::{Message, Objective, Plan, Transfer};
use rayon::iter::Either::{Left, Right};

use super::json::Object;
use super::text::printable;
use super::{Format, plan_csv, plan_json, plan_text};

/// A plan with more steps than this, of which it needed few, is worth a warning.
const MANY_STEPS: u128 = 10_000_000;

/// How finely a plan is spelled out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Steps {
    /// Bulk moves over single links, in an order that can be carried out.
    #[default]
    Transfers,
    /// One coin at a time; text also gives the holdings after each.
    Moves,
    /// From origin to destination, with the path.
    Routes,
    /// The transfers, each with what a coin of it costs and what all of it does.
    Shipments,
    /// For each seat, what it holds, sends and receives, and how far it ends short or over.
    Seats,
}

/// How to write a plan. The default is every transfer, as text.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct PlanOptions {
    pub(super) format: Format,
    pub(super) steps: Steps,
    pub(super) objective: Objective,
    pub(super) method: Option<&'static str>,
    pub(super) states: Option<u64>,
    pub(super) case: Option<u64>,
    /// The header and the value of the column that tells the cases apart.
    pub(super) label: Option<(String, String)>,
    pub(super) unit: Option<String>,
    pub(super) max_rows: Option<usize>,
}

impl PlanOptions {
    /// Sets the format.
    pub fn with_format(self, format: Format) -> Self {
        Self { format, ..self }
    }

    /// Sets how finely the plan is spelled out.
    pub fn with_steps(self, steps: Steps) -> Self {
        Self { steps, ..self }
    }

    /// Says what the plans make least, which the header of CSV needs even for a case with no plan.
    pub fn with_objective(self, objective: Objective) -> Self {
        Self { objective, ..self }
    }

    /// Names the method that found the plan.
    pub fn with_method(self, method: &'static str) -> Self {
        Self { method: Some(method), ..self }
    }

    /// Adds the number of positions that a search visited.
    pub fn with_states(self, states: u64) -> Self {
        Self { states: Some(states), ..self }
    }

    /// Adds what a solution knows of how its plan was found.
    pub fn for_solution(self, solution: &coin_solve::Solution) -> Self {
        Self { method: Some(solution.method().name()), states: solution.states(), ..self }
    }

    /// Marks the result as one of several, counted from 1. CSV then has a `case` column, and a
    /// header before the first case only.
    pub fn with_case(self, case: u64) -> Self {
        Self { case: Some(case), ..self }
    }

    /// Says that the case is the one with this `value` in the column `header`. CSV then has that
    /// column in place of the case's number, and JSON has the value as `case`.
    pub fn with_label(self, header: &str, value: &str) -> Self {
        Self { label: Some((header.to_owned(), value.to_owned())), ..self }
    }

    /// Sets what text calls the coins, in the plural, such as `bikes`.
    pub fn with_unit(self, unit: &str) -> Self {
        Self { unit: Some(printable(unit).into_owned()), ..self }
    }

    /// Shortens each table and list in text to this many entries. Other formats stay whole.
    pub fn with_max_rows(self, max_rows: usize) -> Self {
        Self { max_rows: Some(max_rows), ..self }
    }

    pub(super) fn unit(&self) -> &str {
        self.unit.as_deref().unwrap_or("coins")
    }

    /// The unit as it starts a line or heads a column.
    pub(super) fn capital_unit(&self) -> String {
        let mut letters = self.unit().chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }

    /// What a sentence calls a single one, whose singular is known only for coins.
    pub(super) fn one(&self) -> &str {
        if self.unit.is_some() { "unit" } else { "coin" }
    }

    /// Starts the JSON object of a result.
    pub(super) fn object<'w>(&self, out: &'w mut dyn Write) -> io::Result<Object<'w>> {
        let mut object = Object::start(out)?;
        self.label.as_ref().map(|(_, value)| object.string("case", value)).transpose()?;
        Ok(object)
    }

    pub(super) fn transfers<'p>(
        &self,
        plan: &'p Plan<'_>,
    ) -> impl Iterator<Item = Transfer> + use<'p> {
        match self.steps {
            Steps::Moves => Left(plan.moves()),
            _ => Right(plan.transfers()),
        }
    }
}

/// Writes a plan as it is produced, in small pieces: give it a buffered output.
///
/// The plan is presented as cheapest, so the caller vouches for that; [`Plan::verify`] checks it.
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
        Format::Cost if let Some(value) = plan.objective_value() => writeln!(out, "{value}"),
        Format::Text => plan_text::write(out, plan, options),
        Format::Json => plan_json::write(out, plan, options),
        Format::Csv => plan_csv::write(out, plan, options),
        Format::Cost => writeln!(out, "{}", plan.instance().topology().decimal_cost(plan.cost())),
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
            let mut object = options.object(out)?;
            object.string("status", "infeasible")?;
            object.string("reason", reason)?;
            object.end_line()
        }
    }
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
        let mend = format!("{} gives the number of rounds alone", setting("format", "cost"));
        return (moves > MANY_STEPS)
            .then(|| format!("the rounds have {moves} moves; {mend}").into());
    }
    if !(is_whole && lists_transfers && plan.instance().has_capacities()) {
        return None;
    }
    let steps = plan.transfer_count_bound();
    let is_long = steps > MANY_STEPS && steps > 10 * plan.net_transfers().count() as u128;
    is_long.then(|| {
        let (routes, cost) = (setting("plan", "routes"), setting("format", "cost"));
        let mend = format!("{routes} as text or CSV is short, and {cost} gives the cost alone");
        format!("capacities split the plan into at least {steps} transfers; {mend}").into()
    })
}
