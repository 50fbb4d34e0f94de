//! The positions at each distance from the start, with a bar chart.

use std::io::{self, Write};

use coin_search::{Count, Layers};
use serde::Serialize;
use serde_json::value::RawValue;

use super::Format;
use super::json::{self, Key};
use super::table::{Align, TextTable};
use super::text::count;

/// With more layers than this, each row of the chart takes several.
const MOST_ROWS: usize = 80;
const BAR_WIDTH: u128 = 48;
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

/// Writes the result of a sweep, and the number of shortest sequences if they were counted.
///
/// JSON lists every layer. The chart in text groups them to stay within 80 rows.
pub fn write_layers(
    out: &mut dyn Write,
    layers: &Layers,
    shortest_sequences: Option<&Count>,
    key: &[String],
    format: Format,
) -> io::Result<()> {
    let (states, depth) = (layers.statistics().state_count(), layers.statistics().depth());
    if format == Format::Json {
        let shortest_sequences = shortest_sequences.map(|it| RawValue::from_string(it.to_string()));
        let (case, shortest_sequences) = (Key(key), shortest_sequences.transpose()?);
        let line = LayersLine { case, states, layers: layers.sizes(), shortest_sequences };
        return json::line(out, &line);
    }
    let (states, depth) = (count(states, "position"), count(depth, "move"));
    writeln!(out, "{states} can be reached, the farthest in {depth}.")?;
    match shortest_sequences {
        Some(none) if none.to_u128() == Some(0) => writeln!(out, "None of them meets the goal.")?,
        Some(some) => {
            writeln!(out, "The goal is reached by {}.", count(some, "shortest sequence"))?
        }
        None => {}
    }
    writeln!(out)?;
    write_chart(out, layers.sizes())
}

#[derive(Serialize)]
struct LayersLine<'a> {
    #[serde(skip_serializing_if = "Key::is_empty")]
    case: Key<'a>,
    states: u64,
    layers: &'a [u64],
    #[serde(skip_serializing_if = "Option::is_none")]
    shortest_sequences: Option<Box<RawValue>>,
}

fn write_chart(out: &mut dyn Write, sizes: &[u64]) -> io::Result<()> {
    let per_row = sizes.len().div_ceil(MOST_ROWS);
    // A bar shows its row's mean, so that a short last row is not drawn too small.
    let height =
        |row: &[u64]| u128::from(row.iter().sum::<u64>()) * per_row as u128 / row.len() as u128;
    let tallest = sizes.chunks(per_row).map(height).fold(1, u128::max);
    let header = [("moves", Align::Right), ("positions", Align::Right), ("", Align::Left)];
    let mut table = TextTable::start(out, &header)?;
    for (first, row) in (0..).step_by(per_row).zip(sizes.chunks(per_row)) {
        let moves = match row.len() {
            1 => first.to_string(),
            layers => format!("{first}-{}", first + layers - 1),
        };
        let eighths = (height(row) * BAR_WIDTH * 8).div_ceil(tallest) as usize;
        let bar = "█".repeat(eighths / 8) + EIGHTHS[eighths % 8];
        table.row(&[&moves, &row.iter().sum::<u64>(), &bar])?;
    }
    table.end()
}
