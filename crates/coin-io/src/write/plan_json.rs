//! A plan as one line of JSON.

use std::fmt::Display;
use std::io::{self, Write};

use coin_core::{Instance, Plan};

use super::decimal::Decimal;
use super::json::{self, Object};
use super::{PlanOptions, Steps};
use crate::plan_format::PLAN_VERSION;

pub(super) fn write(out: &mut dyn Write, plan: &Plan<'_>, options: &PlanOptions) -> io::Result<()> {
    let instance = plan.instance();
    let mut object = start(out, Decimal::cost(plan.cost(), instance), options)?;
    object.literals("final", plan.final_holdings())?;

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
        out.write_all(b"}")
    })?;
    if options.steps == Steps::Routes {
        object.objects("routes", plan.routes(), |entry, route| {
            seat(entry.key("from")?, instance, route.from())?;
            seat(entry.key("to")?, instance, route.to())?;
            entry.literal("amount", route.amount())?;
            json::list(entry.key("path")?, route.path(), |out, &stop| seat(out, instance, stop))
        })?;
    }
    if let Some(prices) = plan.prices() {
        object.literals("prices", prices.map(|price| Decimal::price(price, instance)))?;
    }
    object.end_line()
}

pub(super) fn write_empty(out: &mut dyn Write, options: &PlanOptions) -> io::Result<()> {
    let mut object = start(out, 0, options)?;
    let routes = (options.steps == Steps::Routes).then_some("routes");
    for key in ["final", "transfers"].into_iter().chain(routes).chain(["prices"]) {
        object.literal(key, "[]")?;
    }
    object.end_line()
}

fn start<'w>(
    out: &'w mut dyn Write,
    cost: impl Display,
    options: &PlanOptions,
) -> io::Result<Object<'w>> {
    let mut object = Object::start(out)?;
    object.literal("version", PLAN_VERSION)?;
    object.string("status", "optimal")?;
    object.literal("cost", cost)?;
    options.method.map(|method| object.string("method", method)).transpose()?;
    options.states.map(|states| object.literal("states", states)).transpose()?;
    Ok(object)
}

fn seat(out: &mut dyn Write, instance: &Instance<'_>, seat: usize) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    let name = instance.names().and_then(|names| names.get(seat));
    json::string(out, name.unwrap_or_else(|| digits.format(seat + 1)))
}
