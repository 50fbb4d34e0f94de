//! The plan of products that share their lanes.

use std::fmt::Display;
use std::io::{self, Write};

use coin_core::{Decimal, Plan, ProblemPlan};
use coin_solve::Totals;

use super::json::Key;
use super::listing::{seat_align, write_rows};
use super::plan_text::{headline, write_steps};
use super::table::Align::{Left, Right};
use super::text::{count, joined, printable};
use super::{Format, PlanOptions, Steps, plan_csv, plan_json, totals};

/// Writes the plan of a problem. JSON is one object, and CSV has the rows of each product in turn.
///
/// `keys` has each product's values in the [columns that tell them apart](PlanOptions::with_by).
/// It may be empty if there is one product. The plan is called cheapest only if it is proved so.
pub fn write_problem_plan(
    out: &mut dyn Write,
    plan: &ProblemPlan,
    keys: &[Vec<String>],
    options: &PlanOptions,
) -> io::Result<()> {
    let products = 0..plan.problem().products().len();
    let plans: Vec<Plan<'_>> = products.map(|product| plan.product(product)).collect();
    let key = |product: usize| Key(keys.get(product).map_or(&[], Vec::as_slice));
    let parts: Vec<_> = plans.iter().enumerate().map(|(index, plan)| (key(index), plan)).collect();
    match options.format {
        Format::Text => write_text(out, plan, &parts, options),
        Format::Json => plan_json::write_problem(out, plan, &parts, options),
        Format::Cost => writeln!(out, "{}", plan.cost()),
        Format::Csv => parts.iter().zip(1..).try_for_each(|(&(key, plan), number)| {
            let options = options.clone().with_key(key.0);
            let options = if key.is_empty() { options } else { options.with_case(number) };
            plan_csv::write(out, plan, &options)
        }),
    }
}

fn write_text(
    out: &mut dyn Write,
    plan: &ProblemPlan,
    parts: &[(Key<'_>, &Plan<'_>)],
    options: &PlanOptions,
) -> io::Result<()> {
    let instance = plan.problem().instance(0);
    writeln!(out, "{}", headline(instance, plan.cost(), plan.proof(), options))?;
    if plan.lanes().is_empty() && options.steps != Steps::Seats {
        writeln!(out, "Nothing needs to move.")?;
    } else {
        writeln!(out)?;
        write_lanes(out, plan, parts, options)?;
        write_products(out, parts, options)?;
    }
    let mut each = parts.iter().map(|(_, plan)| Totals::of(plan));
    let sum = each.try_fold(Totals::default(), Totals::plus).map_err(io::Error::other)?;
    if !plan.lanes().is_empty() {
        let vehicles: u128 = plan.lanes().iter().map(|lane| lane.vehicles()).sum();
        let on =
            plan.problem().has_vehicles().then(|| format!(" on {}", count(vehicles, "vehicle")));
        writeln!(
            out,
            "{} moved: {}, in {}{} over {}.",
            options.capital_unit(),
            sum.amount(sum.moved()),
            count(sum.shipments(), "shipment"),
            on.unwrap_or_default(),
            count(plan.lanes().len(), "lane"),
        )?;
    }
    match parts {
        [(_, only)] => totals::write_gaps_of_plan(out, only, &sum, options)?,
        _ => totals::write_gaps(out, &sum, options)?,
    }
    totals::write_split(out, [plan.vehicle_cost(), plan.moving_cost(), plan.penalty()], options)
}

/// A lane that carries one product on no vehicle says nothing that its transfer does not.
fn write_lanes(
    out: &mut dyn Write,
    plan: &ProblemPlan,
    parts: &[(Key<'_>, &Plan<'_>)],
    options: &PlanOptions,
) -> io::Result<()> {
    let (problem, instance) = (plan.problem(), plan.problem().instance(0));
    if plan.lanes().is_empty() || parts.len() == 1 && !problem.has_vehicles() {
        return Ok(());
    }
    let has_weights = problem.products().iter().any(|it| it.weight() != Decimal::from(1));
    let (seat, coins, by) = (seat_align(instance), options.capital_unit(), options.by.join(", "));
    let columns = [
        (!problem.shares_lanes(), (&*by, Left)),
        (true, ("From", seat)),
        (true, ("To", seat)),
        (problem.has_vehicles(), ("Vehicles", Right)),
        (true, (&*coins, Right)),
        (has_weights, ("Weight", Right)),
        (true, ("Cost", Right)),
    ];
    let header: Vec<_> = columns.iter().filter(|column| column.0).map(|column| column.1).collect();
    write_rows(out, &header, plan.lanes().iter(), options, |table, used| {
        let (lane, coins) = (used.lane(), instance.amount(used.coins() as i128));
        let owner = lane.product().map_or(String::new(), |product| parts[product].0.0.join(", "));
        let [from, to] = [lane.from(), lane.to()].map(|seat| instance.seat_name(seat));
        let cells: [&dyn Display; 7] =
            [&owner, &from, &to, &used.vehicles(), &coins, &used.weight(), &used.cost()];
        let shown = cells.into_iter().zip(&columns).filter(|(_, column)| column.0);
        table.row(&shown.map(|(cell, _)| cell).collect::<Vec<_>>())
    })?;
    writeln!(out)
}

fn write_products(
    out: &mut dyn Write,
    parts: &[(Key<'_>, &Plan<'_>)],
    options: &PlanOptions,
) -> io::Result<()> {
    match (parts, options.steps) {
        ([(key, only)], _) if key.is_empty() => write_steps(out, only, options),
        (_, Steps::Transfers | Steps::Shipments) => write_transfers(out, parts, options),
        _ => parts.iter().try_for_each(|(key, plan)| {
            if options.steps != Steps::Seats && plan.net_transfers().next().is_none() {
                return Ok(());
            }
            let values = options.by.iter().zip(key.0).map(|(by, value)| format!("{by} {value}"));
            writeln!(out, "{}:", printable(&joined(values, ", ")))?;
            write_steps(out, plan, options)
        }),
    }
}

/// One table for all products.
fn write_transfers(
    out: &mut dyn Write,
    parts: &[(Key<'_>, &Plan<'_>)],
    options: &PlanOptions,
) -> io::Result<()> {
    let seat = parts.first().map_or(Left, |(_, plan)| seat_align(plan.instance()));
    let coins = options.capital_unit();
    let mut header: Vec<_> = options.by.iter().map(|by| (&**by, Left)).collect();
    header.extend([("From", seat), ("To", seat), (&coins, Right)]);
    if options.steps == Steps::Shipments {
        header.extend([("Unit cost", Right), ("Cost", Right)]);
    }
    let rows = parts.iter().flat_map(|part| part.1.transfers().map(move |step| (part, step)));
    write_rows(out, &header, rows, options, |table, (&(key, plan), step)| {
        let instance = plan.instance();
        let [from, to] = [step.from(), step.to()].map(|seat| instance.seat_name(seat));
        let (amount, [each, all]) = (instance.amount(step.amount()), instance.transfer_costs(step));
        let rest: [&dyn Display; 5] = [&from, &to, &amount, &each, &all];
        table.row(&key.0.iter().map(|it| it as &dyn Display).chain(rest).collect::<Vec<_>>())
    })?;
    writeln!(out)
}
