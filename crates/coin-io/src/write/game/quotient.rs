//! A misère quotient.

use std::io::{self, Write};

use impartial::{Presentation, Quotient};
use serde::Serialize;

use super::paragraph;
use super::values::{PeriodJson, grid};
use crate::write::Format;
use crate::write::json::{self, Stream};
use crate::write::text::joined;

#[derive(Serialize)]
struct QuotientJson<'a> {
    order: usize,
    #[serde(flatten)]
    period: PeriodJson,
    generators: Vec<Generator<'a>>,
    relations: Vec<(&'a str, &'a str)>,
    losing: Vec<&'a str>,
    first_heap: u64,
    last_heap: u64,
    elements: Stream<'a, &'a str>,
}

#[derive(Serialize)]
struct Generator<'a> {
    name: &'a str,
    heap: u64,
}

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
        let json = QuotientJson {
            order: quotient.order(),
            period: PeriodJson::new(period),
            generators: shown.generators().map(|(name, heap)| Generator { name, heap }).collect(),
            relations: shown.relations().collect(),
            losing: losing.collect(),
            first_heap,
            last_heap: last,
            elements: Stream::new((first_heap..=last).map(of_heap)),
        };
        return json::line(out, &json);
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
