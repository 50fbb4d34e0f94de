//! Whether passing spreads through a population.

use std::cmp::Ordering;
use std::io::{self, Write};

use coin_repeated::Evolution;

use crate::write::Format;
use crate::write::json::Object;

/// Writes the critical ratio, what it means for the donation, and the chance that one passer takes
/// over, as text or JSON.
pub fn write_evolution(
    out: &mut dyn Write,
    evolution: &Evolution,
    format: Format,
) -> io::Result<()> {
    match format {
        Format::Json => write_json(out, evolution),
        _ => write_text(out, evolution),
    }
}

fn write_json(out: &mut dyn Write, evolution: &Evolution) -> io::Result<()> {
    let mut object = Object::start(out)?;
    object.literal("seats", evolution.seat_count())?;
    object.optional("critical_ratio", evolution.critical_ratio())?;
    if let Some(advantage) = evolution.advantage() {
        let favoured = match advantage {
            Ordering::Greater => "passers",
            Ordering::Less => "keepers",
            Ordering::Equal => "neither",
        };
        object.string("weak_selection_favours", favoured)?;
    }
    if let Some(fixation) = evolution.fixation() {
        object.literal("fixation", fixation)?;
        object.literal("fixation_log10", fixation.log10())?;
    }
    object.end_line()
}

fn write_text(out: &mut dyn Write, evolution: &Evolution) -> io::Result<()> {
    let seats = evolution.seat_count();
    let (ratio, meaning) = match evolution.critical_ratio() {
        None => {
            ("none".into(), "no benefit, however large, makes up for the cost of passing".into())
        }
        Some(ratio @ 0.0..) => {
            let ratio = digits(ratio, 10);
            let meaning = format!("passing spreads if its benefit is over {ratio} times its cost");
            (ratio, meaning)
        }
        Some(ratio) => {
            let harm = digits(-ratio, 10);
            let meaning =
                format!("helping never spreads; a harm of over {harm} times its cost does");
            (digits(ratio, 10), meaning)
        }
    };
    writeln!(out, "Critical ratio on these {seats} seats: {ratio}.")?;
    writeln!(out, "Under weak selection, {meaning}.")?;
    let Some((donation, advantage)) = evolution.donation().zip(evolution.advantage()) else {
        return Ok(());
    };
    let (favoured, how_often) = match advantage {
        Ordering::Greater => ("passers", "more often than"),
        Ordering::Less => ("keepers", "less often than"),
        Ordering::Equal => ("neither side", "about as often as"),
    };
    let (benefit, cost) = (donation.benefit(), donation.cost());
    writeln!(out, "\nWith benefit {benefit} and cost {cost}, weak selection favours {favoured}:")?;
    writeln!(out, "one passer takes over {how_often} by luck alone, which is 1 time in {seats}.")?;
    let Some((selection, fixation)) = donation.selection().zip(evolution.fixation()) else {
        return Ok(());
    };
    write!(out, "At selection {selection} its chance is ")?;
    match fixation.log10() {
        -300.0.. => {
            let times = digits(fixation.chance() * seats as f64, 6);
            writeln!(out, "{fixation:.9}, or {times} times that.")
        }
        log => writeln!(out, "about 10^{log:.0}."),
    }
}

/// At most so many significant digits.
fn digits(value: f64, count: usize) -> String {
    let rounded: f64 = format!("{value:.0$e}", count - 1).parse().unwrap_or(value);
    if (1e-5..1e10).contains(&rounded.abs()) { rounded.to_string() } else { format!("{rounded:e}") }
}
