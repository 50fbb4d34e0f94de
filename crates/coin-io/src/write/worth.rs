//! What one more coin, or one more unit of room, would save.

use std::io::{self, Write};

use coin_core::{Decimal, Instance};
use coin_solve::{Saving, Sensitivity};

use super::PlanOptions;
use super::plan_text::{seat_align, write_rows};
use super::table::Align::{Left, Right};

/// Writes the savings as text; nothing if there are none to tell.
pub fn write_sensitivity(
    out: &mut dyn Write,
    instance: &Instance<'_>,
    sensitivity: &Sensitivity,
    options: &PlanOptions,
) -> io::Result<()> {
    let (one, seat) = (options.one(), seat_align(instance));
    if sensitivity.seats().iter().any(Option::is_some) {
        writeln!(
            out,
            "\nWhat one more {one} at a seat would be worth, if every goal stayed as it is:\n"
        )?;
        let (header, seats) = ([("Seat", seat), ("Effect", Left)], sensitivity.seats().iter());
        write_rows(out, &header, seats.enumerate(), options, |table, (seat, saving)| {
            let effect = saving.map_or("leaves no solution".to_owned(), in_words);
            table.row(&[&instance.seat_name(seat), &effect])
        })?;
    }
    if !sensitivity.full_links().is_empty() {
        writeln!(out, "\nWhat room for one more {one} on a full link would be worth:\n")?;
        let header = [("Link", Right), ("From", seat), ("To", seat), ("Effect", Left)];
        write_rows(out, &header, sensitivity.full_links().iter(), options, |table, full| {
            let [from, to] = [full.from(), full.to()].map(|seat| instance.seat_name(seat));
            table.row(&[&(full.link() + 1), &from, &to, &in_words(full.saving())])
        })?;
    }
    Ok(())
}

pub(crate) fn in_words(saving: Saving) -> String {
    let amount = saving.amount().to_string();
    let effect = match (amount.strip_prefix('-'), saving.is_exact()) {
        _ if saving.amount() == Decimal::default() => "saves nothing".to_owned(),
        (None, true) => format!("saves {amount}"),
        (None, false) => format!("saves at most {amount}"),
        (Some(cost), true) => format!("costs {cost} more"),
        (Some(cost), false) => format!("costs at least {cost} more"),
    };
    match (saving.fills_shortage(), saving.is_exact()) {
        (false, _) => effect,
        (true, true) => format!("one fewer is missing, and it {effect}"),
        (true, false) => "at best, one fewer is missing".to_owned(),
    }
}
