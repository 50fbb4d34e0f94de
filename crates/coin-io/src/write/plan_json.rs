//! A plan as one line of JSON.

use std::fmt::Display;
use std::io::{self, Write};

use coin_core::{Instance, Objective, Plan};

use super::json::{self, Object};
use super::rows::{SEAT_COLUMNS, with_seat_cells};
use super::{PlanOptions, Steps};
use crate::plan_format::PLAN_VERSION;

pub(super) fn write(out: &mut dyn Write, plan: &Plan<'_>, options: &PlanOptions) -> io::Result<()> {
    let (instance, topology) = (plan.instance(), plan.instance().topology());
    let mut object =
        start(out, topology.decimal_cost(plan.cost()), plan.objective_value(), options)?;
    object.literals("final", plan.final_holdings())?;
    if instance.has_penalties() {
        object.literal("penalty", topology.decimal_cost(plan.penalty()))?;
        object.literals("short", plan.balances().map(|seat| seat.short()))?;
        object.literals("over", plan.balances().map(|seat| seat.over()))?;
    }

    // These keys are written out whole because this loop is most of a large run.
    let mut digits = itoa::Buffer::new();
    json::list(object.key("transfers")?, options.transfers(plan), |out, transfer| {
        out.write_all(b"{\"from\":")?;
        seat(out, instance, transfer.from())?;
        out.write_all(b",\"to\":")?;
        seat(out, instance, transfer.to())?;
        out.write_all(b",\"amount\":")?;
        out.write_all(digits.format(transfer.amount()).as_bytes())?;
        out.write_all(b",\"link\":")?;
        out.write_all(transfer.link().map_or("null", |link| digits.format(link + 1)).as_bytes())?;
        if let Some(round) = transfer.round() {
            out.write_all(b",\"round\":")?;
            out.write_all(digits.format(round).as_bytes())?;
        }
        out.write_all(b"}")
    })?;
    write_view(&mut object, plan, options.steps)?;
    if let Some(prices) = plan.prices() {
        let mut prices = prices.map(|price| topology.decimal_price(price));
        let keys: &[&str] = match instance.allows_relays() {
            true => &["prices"],
            false => &["sending_prices", "receiving_prices"],
        };
        for key in keys {
            object.literals(key, prices.by_ref().take(instance.seat_count()))?;
        }
    }
    object.end_line()
}

/// The key of the list that stands beside the transfers, if there is one.
fn view_key(steps: Steps) -> Option<&'static str> {
    match steps {
        Steps::Transfers | Steps::Moves => None,
        Steps::Routes => Some("routes"),
        Steps::Shipments => Some("shipments"),
        Steps::Seats => Some("seats"),
    }
}

fn write_view(object: &mut Object<'_>, plan: &Plan<'_>, steps: Steps) -> io::Result<()> {
    let (Some(key), instance) = (view_key(steps), plan.instance()) else { return Ok(()) };
    let start = |entry: &mut Object<'_>, from: usize, to: usize, amount: u64| {
        seat(entry.key("from")?, instance, from)?;
        seat(entry.key("to")?, instance, to)?;
        entry.literal("amount", amount)
    };
    match steps {
        Steps::Routes => object.objects(key, plan.routes(), |entry, route| {
            start(entry, route.from(), route.to(), route.amount())?;
            json::list(entry.key("path")?, route.path(), |out, &stop| seat(out, instance, stop))
        }),
        Steps::Shipments => object.objects(key, plan.transfers(), |entry, step| {
            let [each, all] = instance.transfer_costs(step);
            start(entry, step.from(), step.to(), step.amount())?;
            entry.literal("unit_cost", each)?;
            entry.literal("cost", all)
        }),
        _ => object.objects(key, plan.balances().enumerate(), |entry, (index, balance)| {
            seat(entry.key("name")?, instance, index)?;
            with_seat_cells(balance, |cells| {
                SEAT_COLUMNS.iter().zip(cells).try_for_each(|(key, cell)| entry.literal(key, cell))
            })
        }),
    }
}

pub(super) fn write_empty(out: &mut dyn Write, options: &PlanOptions) -> io::Result<()> {
    let mut object = start(out, 0, (options.objective != Objective::Cost).then_some(0), options)?;
    for key in ["final", "transfers"].into_iter().chain(view_key(options.steps)).chain(["prices"]) {
        object.literal(key, "[]")?;
    }
    object.end_line()
}

fn start<'w>(
    out: &'w mut dyn Write,
    cost: impl Display,
    objective: Option<u128>,
    options: &PlanOptions,
) -> io::Result<Object<'w>> {
    let mut object = options.object(out)?;
    object.literal("version", PLAN_VERSION)?;
    object.string("status", "optimal")?;
    object.literal("cost", cost)?;
    if let Some(value) = objective {
        object.literal("objective", value)?;
        object.string("minimize", options.objective.name())?;
    }
    if options.objective.has_rounds() {
        object
            .string("per", if options.objective == Objective::Rounds { "link" } else { "seat" })?;
    }
    options.method.map(|method| object.string("method", method)).transpose()?;
    options.states.map(|states| object.literal("states", states)).transpose()?;
    Ok(object)
}

fn seat(out: &mut dyn Write, instance: &Instance<'_>, seat: usize) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    let name = instance.names().and_then(|names| names.get(seat));
    json::string(out, name.unwrap_or_else(|| digits.format(seat + 1)))
}
