//! Tables of Grundy values and of outcomes, and periods.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use impartial::{GrundyTable, Nimber, Outcome, OutcomeTable, Period};
use serde::Serialize;

use super::paragraph;
use crate::write::Format;
use crate::write::json::{self, Stream};

const VALUES_A_LINE: usize = 10;

#[derive(Serialize)]
struct ValuesJson<'a> {
    first_heap: u64,
    values: Stream<'a, u64>,
}

#[derive(Serialize)]
struct OutcomesJson<'a> {
    first_heap: u64,
    outcomes: Stream<'a, &'static str>,
}

#[derive(Serialize)]
pub(super) struct PeriodJson {
    period: Option<u64>,
    preperiod: Option<u64>,
    proof_length: Option<u64>,
}

impl PeriodJson {
    pub(super) fn new(proved: Option<Period>) -> Self {
        Self {
            period: proved.map(|proved| proved.period()),
            preperiod: proved.map(|proved| proved.preperiod()),
            proof_length: proved.map(|proved| proved.proof_length()),
        }
    }
}

/// Writes a table of Grundy values, as text (ten to a line) or JSON.
pub(super) fn write_grundy_table(
    out: &mut dyn Write,
    table: &GrundyTable,
    format: Format,
) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    if format == Format::Json {
        let values = Stream::new(table.values().map(Nimber::get));
        return json::line(out, &ValuesJson { first_heap: table.first_heap(), values });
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
        let outcomes = Stream::new(table.outcomes().map(word));
        return json::line(out, &OutcomesJson { first_heap: table.first_heap(), outcomes });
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
        return json::line(out, &PeriodJson::new(Some(*period)));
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
