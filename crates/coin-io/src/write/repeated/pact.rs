//! What each seat has at stake in a pact.

use std::borrow::Cow;
use std::io::{self, Write};

use coin_core::Names;
use coin_repeated::{Assessment, Stake};
use serde::Serialize;

use super::rounded;
use crate::write::Format;
use crate::write::json::{self, Stream};
use crate::write::table::Align::{Left, Right};
use crate::write::table::TextTable;
use crate::write::text::{count, joined, printable};

/// A longer row is named by its number alone.
const LONGEST_ROW_SHOWN: usize = 24;

/// Writes each seat's temptation, gain and critical discount factor, and the weakest seat, as text
/// or JSON. Seats without `names` go by their numbers.
pub fn write_pact(
    out: &mut dyn Write,
    assessment: &Assessment,
    names: Option<&Names>,
    format: Format,
) -> io::Result<()> {
    let report = Report { assessment, names };
    match format {
        Format::Json => report.write_json(out),
        _ => report.write_text(out),
    }
}

#[derive(Serialize)]
struct PactJson<'a> {
    critical_discount: Option<f64>,
    weakest: Option<Cow<'a, str>>,
    rows: usize,
    seats: Stream<'a, StakeJson<'a>>,
}

#[derive(Serialize)]
struct StakeJson<'a> {
    name: Cow<'a, str>,
    critical_discount: Option<f64>,
    temptation: f64,
    gain: f64,
    tempting_row: Option<usize>,
}

struct Report<'a> {
    assessment: &'a Assessment,
    names: Option<&'a Names>,
}

impl Report<'_> {
    fn name(&self, seat: usize) -> Cow<'_, str> {
        self.names
            .and_then(|names| names.get(seat))
            .map_or_else(|| (seat + 1).to_string().into(), Cow::from)
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let assessment = self.assessment;
        let seats = assessment.stakes().iter().enumerate().map(|(seat, stake)| StakeJson {
            name: self.name(seat),
            critical_discount: stake.critical_discount(),
            temptation: stake.temptation(),
            gain: stake.gain(),
            tempting_row: row_number(stake),
        });
        let json = PactJson {
            critical_discount: assessment.critical_discount(),
            weakest: assessment.weakest_seat().map(|seat| self.name(seat)),
            rows: assessment.row_count(),
            seats: Stream::new(seats),
        };
        json::line(out, &json)
    }

    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_verdict(out)?;
        let (rows, exponent) =
            (count(self.assessment.row_count(), "row"), self.assessment.exponent());
        writeln!(out, "\nOver {rows} of holdings, with x coins worth x^({exponent}):")?;
        let seat = ("Seat", if self.names.is_some() { Left } else { Right });
        let header = [
            seat,
            ("Temptation", Right),
            ("In row", Right),
            ("Gain", Right),
            ("Critical discount", Right),
        ];
        let mut table = TextTable::start(out, &header)?;
        for (seat, stake) in self.assessment.stakes().iter().enumerate() {
            let row = row_number(stake).map_or("-".into(), |row| row.to_string());
            let critical = stake.critical_discount().map_or("never".into(), discount);
            table.row(&[
                &self.name(seat),
                &rounded(stake.temptation()),
                &row,
                &rounded(stake.gain()),
                &critical,
            ])?;
        }
        table.end()
    }

    fn write_verdict(&self, out: &mut dyn Write) -> io::Result<()> {
        let assessment = self.assessment;
        let Some(seat) = assessment.weakest_seat() else {
            return writeln!(
                out,
                "The pact holds at every discount factor: no seat is ever tempted."
            );
        };
        match assessment.critical_discount() {
            Some(critical) => {
                writeln!(out, "The pact holds from a discount factor of {}.", discount(critical))?
            }
            None => {
                writeln!(out, "The pact never holds: a seat is tempted and gains nothing from it.")?
            }
        }
        let row = row_number(&assessment.stakes()[seat]).unwrap_or_default();
        let holdings =
            assessment.tempting_holdings().filter(|holdings| holdings.len() <= LONGEST_ROW_SHOWN);
        let holdings =
            holdings.map_or(String::new(), |holdings| format!(" ({})", joined(holdings, " ")));
        writeln!(
            out,
            "The weakest seat is {}, tempted most by row {row}{holdings}.",
            printable(&self.name(seat))
        )
    }
}

fn row_number(stake: &Stake) -> Option<usize> {
    stake.tempting_row().map(|row| row + 1)
}

/// Never rounded to 0 or 1, which would mean always or never.
fn discount(critical: f64) -> String {
    match critical {
        0.0 => "0".into(),
        ..0.000_001 => format!("{critical:.3e}"),
        ..=0.999_999 => format!("{critical:.6}"),
        _ => "over 0.999999".into(),
    }
}
