//! A misère quotient.

use std::io::{self, Write};

use impartial::{Presentation, Quotient};

use super::paragraph;
use super::values::grid;
use crate::write::Format;
use crate::write::json::{self, Object};
use crate::write::text::joined;

pub(super) fn write_quotient(
    out: &mut dyn Write,
    quotient: &Quotient,
    shown: &Presentation,
    first_heap: u64,
    format: Format,
) -> io::Result<()> {
    let name = |element| shown.name(element).unwrap_or_default();
    let losing = (0..quotient.order()).filter(|&element| quotient.is_losing(element)).map(name);
    let period = quotient.period();
    let last =
        period.map_or(quotient.last_heap(), |proved| proved.preperiod() + proved.period() - 1);
    let of_heap = |heap| quotient.element(heap).map_or("", name);
    if format == Format::Json {
        let mut object = Object::start(out)?;
        object.literal("order", quotient.order())?;
        object.optional("period", period.map(|proved| proved.period()))?;
        object.optional("preperiod", period.map(|proved| proved.preperiod()))?;
        object.optional("proof_length", period.map(|proved| proved.proof_length()))?;
        object.objects("generators", shown.generators(), |object, (name, heap)| {
            object.string("name", name)?;
            object.literal("heap", heap)
        })?;
        json::list(object.key("relations")?, shown.relations(), |out, (left, right)| {
            json::list(out, [left, right], json::string)
        })?;
        json::list(object.key("losing")?, losing, json::string)?;
        object.literal("first_heap", first_heap)?;
        object.literal("last_heap", last)?;
        json::list(object.key("elements")?, (first_heap..=last).map(of_heap), json::string)?;
        return object.end_line();
    }

    match period {
        Some(proved) => {
            writeln!(out, "Order: {}", quotient.order())?;
            writeln!(out, "Period: {}\nPreperiod: {}", proved.period(), proved.preperiod())?;
        }
        None => writeln!(out, "Order: {}, for the heaps up to {last} only", quotient.order())?,
    }
    let mut list = |title: &str, items: String| {
        paragraph(out, format!("{title}: {}", if items.is_empty() { "none" } else { &items }))
    };
    list("Generators", joined(shown.generators().map(|(name, _)| name), ", "))?;
    list("Relations", joined(shown.relations().map(|(a, b)| format!("{a}={b}")), ", "))?;
    list("Losing elements", joined(losing, ", "))?;
    writeln!(out)?;
    let width = (first_heap..=last).map(|heap| of_heap(heap).len()).max().unwrap_or(0);
    grid(out, first_heap..=last, width, |heap, cell| cell.push_str(of_heap(heap)))?;
    writeln!(out)?;
    let rule = "The mover loses a sum exactly when the product of its heaps' elements is losing.";
    match period {
        Some(proved) => {
            let (last, period, from) =
                (proved.proof_length() - 1, proved.period(), proved.preperiod());
            paragraph(
                out,
                format!(
                    "{rule} The elements of heaps 0 to {last} prove that heap n + {period} has that of heap n, for all n >= {from}."
                ),
            )
        }
        None => paragraph(out, rule),
    }
}
