//! What one more coin, or one more unit of room, would save.

use std::io::{self, Write};

use coin_core::Instance;
use coin_solve::Sensitivity;

use super::PlanOptions;
use super::listing::{seat_align, write_rows};
use super::table::Align::{Left, Right};

/// Writes the savings as text; nothing if there are none to tell.
pub fn write_sensitivity(
    out: &mut dyn Write,
    instance: &Instance<'_>,
    sensitivity: &Sensitivity,
    options: &PlanOptions,
) -> io::Result<()> {
    let (seat, place) = (seat_align(instance), options.capital_place());
    // A saving is for a whole coin, and holds for one step.
    let (one, worth) = match instance.step() {
        step if step == 1.into() => ("one more coin".to_owned(), "worth"),
        step => (format!("{step} more"), "worth for each whole coin"),
    };
    if sensitivity.seats().iter().any(Option::is_some) {
        let heading =
            format!("What {one} at a seat would be {worth}, if every goal stayed as it is");
        writeln!(out, "\n{}:\n", options.say(heading))?;
        let (header, seats) = ([(&*place, seat), ("Effect", Left)], sensitivity.seats().iter());
        write_rows(out, &header, seats.enumerate(), options, |table, (seat, saving)| {
            let effect = saving.map_or("leaves no solution".to_owned(), |it| it.to_string());
            table.row(&[&instance.seat_name(seat), &effect])
        })?;
    }
    if !sensitivity.full_links().is_empty() {
        let heading = format!("What room for {one} on a full link would be {worth}");
        writeln!(out, "\n{}:\n", options.say(heading))?;
        let header = [("Link", Right), ("From", seat), ("To", seat), ("Effect", Left)];
        write_rows(out, &header, sensitivity.full_links().iter(), options, |table, full| {
            let [from, to] = [full.from(), full.to()].map(|seat| instance.seat_name(seat));
            table.row(&[&(full.link() + 1), &from, &to, &full.saving()])
        })?;
    }
    Ok(())
}
