//! The values of a sheet as the text of cells.

use calamine::Data;

use crate::cell::CellKind;
use crate::document::frame::float_text;
use crate::document::sheet::Sheet;
use crate::error::Result;

/// Dates, truth values and errors become text that is no number.
pub(super) fn push(
    sheet: &mut Sheet,
    at: [usize; 2],
    value: &Data,
    is_percentage: bool,
) -> Result<()> {
    let mut buffer = zmij::Buffer::new();
    let mut percentage =
        |number: f64| format!("{}%", float_text(as_shown(number * 100.0), &mut buffer));
    let text = match value {
        Data::Empty => return Ok(()),
        Data::String(text) if text.trim().is_empty() => return Ok(()),
        Data::String(text) => return sheet.push(at, text, CellKind::Quoted),
        &Data::Int(value) if is_percentage => {
            return sheet.push(at, &percentage(value as f64), CellKind::Number);
        }
        &Data::Float(value) if is_percentage => {
            return sheet.push(at, &percentage(value), CellKind::Number);
        }
        &Data::Int(value) => {
            return sheet.push(at, itoa::Buffer::new().format(value), CellKind::Number);
        }
        &Data::Float(value) => {
            return sheet.push(at, float_text(as_shown(value), &mut buffer), CellKind::Number);
        }
        Data::DateTime(time) if time.is_duration() => format!("{} days", time.as_f64()),
        Data::DateTime(time) => match time.to_ymd_hms_milli() {
            (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, second, _) => {
                format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}")
            }
        },
        other => other.to_string(),
    };
    sheet.push(at, &text, CellKind::Quoted)
}

/// Rounded to the 15 significant digits that a spreadsheet shows.
fn as_shown(value: f64) -> f64 {
    if zmij::Buffer::new().format(value).len() <= 16 {
        return value;
    }
    format!("{value:.14e}").parse().unwrap_or(value)
}
