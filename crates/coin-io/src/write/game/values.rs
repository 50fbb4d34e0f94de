//! Tables of Grundy values and of outcomes, and periods.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use impartial::{GrundyTable, Outcome, OutcomeTable, Period};

use super::paragraph;
use crate::write::Format;
use crate::write::json::{self, Object};

const VALUES_A_LINE: usize = 10;

/// Writes a table of Grundy values, as text (ten to a line) or JSON.
pub(super) fn write_grundy_table(
    out: &mut dyn Write,
    table: &GrundyTable,
    format: Format,
) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    if format == Format::Json {
        let mut object = Object::start(out)?;
        object.literal("first_heap", table.first_heap())?;
        json::list(object.key("values")?, table.values(), |out, value| {
            out.write_all(digits.format(value.get()).as_bytes())
        })?;
        return object.end_line();
    }

    let largest = table.values().max().unwrap_or_default();
    let width = digits.format(largest.get()).len();
    grid(out, table.first_heap()..=table.last_heap(), width, |heap, cell| {
        cell.push_str(digits.format(table.get(heap).unwrap_or_default().get()));
    })
}

pub(super) fn write_outcomes(
    out: &mut dyn Write,
    table: &OutcomeTable,
    format: Format,
) -> io::Result<()> {
    let word = |outcome| if outcome == Outcome::Win { "win" } else { "loss" };
    if format == Format::Json {
        let mut object = Object::start(out)?;
        object.literal("first_heap", table.first_heap())?;
        json::list(object.key("outcomes")?, table.outcomes().map(word), json::string)?;
        return object.end_line();
    }
    grid(out, table.first_heap()..=table.last_heap(), "loss".len(), |heap, cell| {
        cell.extend(table.get(heap).map(word));
    })
}

/// Writes a cell of up to `width` bytes for each heap, ten to a line.
pub(super) fn grid(
    out: &mut dyn Write,
    heaps: RangeInclusive<u64>,
    width: usize,
    mut fill: impl FnMut(u64, &mut String),
) -> io::Result<()> {
    let (mut digits, width, last) = (itoa::Buffer::new(), width.max(2) + 1, *heaps.end());
    let label = digits.format(last).len().max("heap".len());
    write!(out, "{:>label$} ", "heap")?;
    (0..VALUES_A_LINE).try_for_each(|offset| write!(out, "{:>width$}", format!("+{offset}")))?;
    writeln!(out)?;
    let (mut line, mut cell) = (String::new(), String::new());
    for first in (0..=last).step_by(VALUES_A_LINE) {
        line.clear();
        push_right(&mut line, digits.format(first), label);
        line.push(':');
        for heap in (first..=last).take(VALUES_A_LINE) {
            cell.clear();
            if heaps.contains(&heap) {
                fill(heap, &mut cell)
            } else {
                cell.push('-')
            }
            push_right(&mut line, &cell, width);
        }
        line.push('\n');
        out.write_all(line.as_bytes())?;
    }
    Ok(())
}

fn push_right(line: &mut String, cell: &str, width: usize) {
    line.extend(std::iter::repeat_n(' ', width.saturating_sub(cell.len())));
    line.push_str(cell);
}

/// Writes a proved period, as text or JSON.
pub(super) fn write_period(out: &mut dyn Write, period: &Period, format: Format) -> io::Result<()> {
    if format == Format::Json {
        let mut object = Object::start(out)?;
        object.literal("period", period.period())?;
        object.literal("preperiod", period.preperiod())?;
        object.literal("proof_length", period.proof_length())?;
        return object.end_line();
    }
    writeln!(out, "Period: {}\nPreperiod: {}", period.period(), period.preperiod())?;
    paragraph(out, proof(period))
}

pub(super) fn proof(period: &Period) -> String {
    format!(
        "The values of heaps 0 to {} prove that G(n + {}) = G(n) for all n >= {}.",
        period.proof_length() - 1,
        period.period(),
        period.preperiod()
    )
}
