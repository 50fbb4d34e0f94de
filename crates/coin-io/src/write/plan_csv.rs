//! A plan as CSV, with names that a spreadsheet shows and never runs.

use std::fmt::{Display, Write as _};
use std::io::{self, Write};

use coin_core::Plan;

use super::rows::{SEAT_COLUMNS, seat_cells};
use super::text::joined;
use super::{PlanOptions, Steps};
use crate::plan_format::guarded;

/// Only the first of many cases has one.
pub(super) fn write_header(out: &mut dyn Write, options: &PlanOptions) -> io::Result<()> {
    if options.case.is_some_and(|case| case != 1) {
        return Ok(());
    }
    let mut case: Vec<_> = options.by.iter().map(|header| guarded(header)).collect();
    case.extend(options.case.filter(|_| options.by.is_empty()).map(|_| "case".into()));
    let (first, rest): (&[&str], &[&str]) = match options.steps {
        Steps::Seats => (&["name"], &SEAT_COLUMNS),
        Steps::Routes => (&["from", "to", "amount"], &["path"]),
        Steps::Shipments => (&["from", "to", "amount"], &["unit_cost", "cost"]),
        Steps::Transfers | Steps::Moves => (&["from", "to", "amount"], &["link"]),
    };
    let is_in_rounds =
        options.objective.has_rounds() && !matches!(options.steps, Steps::Seats | Steps::Routes);
    let rest = rest.iter().chain(is_in_rounds.then_some(&"round"));
    let mut writer = csv::Writer::from_writer(out);
    let case = case.iter().map(|header| &**header);
    writer.write_record(case.chain(first.iter().chain(rest).copied())).map_err(io_error)?;
    writer.flush()
}

pub(super) fn write(out: &mut dyn Write, plan: &Plan<'_>, options: &PlanOptions) -> io::Result<()> {
    write_header(out, options)?;
    let instance = plan.instance();
    let mut case: Vec<_> = options.key.iter().map(|value| guarded(value)).collect();
    case.extend(options.case.filter(|_| options.by.is_empty()).map(|it| it.to_string().into()));
    let (mut writer, mut text) = (csv::Writer::from_writer(Unflushed(out)), String::new());
    let mut row = |seats: &[usize], cells: &[&dyn Display]| -> csv::Result<()> {
        case.iter().try_for_each(|case| writer.write_field(&**case))?;
        for &seat in seats {
            match instance.names().and_then(|names| names.get(seat)) {
                Some(name) => writer.write_field(&*guarded(name))?,
                None => writer.write_field(itoa::Buffer::new().format(seat + 1))?,
            }
        }
        for cell in cells {
            text.clear();
            write!(text, "{cell}").map_err(io::Error::other)?;
            writer.write_field(&text)?;
        }
        writer.write_record(None::<&str>)
    };
    let rounds = usize::from(options.objective.has_rounds());
    let written = match options.steps {
        Steps::Seats => plan.balances().enumerate().try_for_each(|(seat, balance)| {
            row(&[seat], &seat_cells(instance, balance).each_ref().map(|it| it as &dyn Display))
        }),
        Steps::Routes => plan.routes().try_for_each(|route| {
            let path = joined(route.path().iter().map(|&seat| instance.seat_name(seat)), " > ");
            row(&[route.from(), route.to()], &[&instance.amount(route.amount()), &guarded(&path)])
        }),
        Steps::Shipments => plan.transfers().try_for_each(|step| {
            let [each, all] = instance.transfer_costs(step);
            let cells: [&dyn Display; 4] =
                [&instance.amount(step.amount()), &each, &all, &step.round().unwrap_or(0)];
            row(&[step.from(), step.to()], &cells[..3 + rounds])
        }),
        Steps::Transfers | Steps::Moves => options.transfers(plan).try_for_each(|step| {
            let link = step.link().map(|link| link + 1);
            let link = link.as_ref().map_or(&"" as &dyn Display, |link| link);
            let cells: [&dyn Display; 3] =
                [&instance.amount(step.amount()), link, &step.round().unwrap_or(0)];
            row(&[step.from(), step.to()], &cells[..2 + rounds])
        }),
    };
    written.map_err(io_error)?;
    writer.flush()
}

/// Spares a run of many small cases a system call for each: the caller flushes at the end.
struct Unflushed<'w>(&'w mut dyn Write);

impl Write for Unflushed<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Keeps the kind of the error, by which callers tell a closed pipe.
fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}
