//! The form that every refusal of a doubt takes.

use coin_table::ReadError;

/// Refuses input with several readings. Each of `readings` has an option to paste, and when it is the right one.
pub fn two_readings<'a>(
    cause: impl Into<String>,
    readings: impl IntoIterator<Item = (String, &'a str)>,
) -> ReadError {
    let readings =
        readings.into_iter().map(|(option, when)| format!("{option} {when}").trim().to_owned());
    let mut readings: Vec<String> = readings.collect();
    if let [_, .., last] = &mut readings[..] {
        last.insert_str(0, "or ");
    }
    ReadError::new(cause, format!("add {}", readings.join(", ")))
}
