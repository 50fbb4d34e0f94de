//! Whether passing spreads through a population.

use std::cmp::Ordering;
use std::io::{self, Write};

use coin_repeated::Evolution;
use serde::Serialize;
use serde_json::value::RawValue;

use crate::write::Format;
use crate::write::json;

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

#[derive(Serialize)]
struct EvolutionJson {
    seats: usize,
    critical_ratio: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    weak_selection_favours: Option<&'static str>,
    /// It may be too small for a float.
    #[serde(skip_serializing_if = "Option::is_none")]
    fixation: Option<Box<RawValue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fixation_log10: Option<f64>,
}

fn write_json(out: &mut dyn Write, evolution: &Evolution) -> io::Result<()> {
    let fixation = evolution.fixation();
    let json = EvolutionJson {
        seats: evolution.seat_count(),
        critical_ratio: evolution.critical_ratio(),
        weak_selection_favours: evolution.advantage().map(|advantage| match advantage {
            Ordering::Greater => "passers",
            Ordering::Less => "keepers",
            Ordering::Equal => "neither",
        }),
        fixation: fixation.map(|chance| RawValue::from_string(chance.to_string())).transpose()?,
        fixation_log10: fixation.map(|chance| chance.log10()),
    };
    json::line(out, &json)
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
