//! A plan as CSV, with names that a spreadsheet shows and never runs.

use std::io::{self, Write};

use coin_core::Plan;

use super::text::joined;
use super::{PlanOptions, Steps};
use crate::plan_format::guarded;

pub(super) fn write_header(out: &mut dyn Write, options: &PlanOptions) -> io::Result<()> {
    let last = if options.steps == Steps::Routes { "path" } else { "link" };
    match options.case {
        None => writeln!(out, "from,to,amount,{last}"),
        Some(1) => writeln!(out, "case,from,to,amount,{last}"),
        Some(_) => Ok(()),
    }
}

pub(super) fn write(out: &mut dyn Write, plan: &Plan<'_>, options: &PlanOptions) -> io::Result<()> {
    write_header(out, options)?;
    let name = |seat: usize| plan.instance().seat_name(seat);
    let case = options.case.map(|case| case.to_string());
    let mut writer = csv::Writer::from_writer(out);
    let mut row = |from: usize, to: usize, amount: u64, last: &str| {
        let (from, to, mut digits) = (name(from), name(to), itoa::Buffer::new());
        let cells = [&*guarded(&from), &*guarded(&to), digits.format(amount), last];
        writer.write_record(case.as_deref().into_iter().chain(cells)).map_err(io_error)
    };
    if options.steps == Steps::Routes {
        for route in plan.routes() {
            let path = joined(route.path().iter().map(|&seat| name(seat)), " > ");
            row(route.from(), route.to(), route.amount(), &guarded(&path))?;
        }
    } else {
        let mut digits = itoa::Buffer::new();
        for transfer in options.transfers(plan) {
            let link = transfer.link().map_or("", |link| digits.format(link + 1));
            row(transfer.from(), transfer.to(), transfer.amount(), link)?;
        }
    }
    writer.flush()
}

/// Keeps the kind of the error, by which callers tell a closed pipe.
fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}
