//! Several rows for what may be one seat or one case.

use coin_table::error::{ReadError, Result, as_typed, flag, quoted, setting};
use coin_table::names::{Register, likeness};

use super::refusal::two_readings;
use super::rows::SeatRows;
use crate::context::Context;
use crate::groups::title;
use crate::reading::switching_off;
use crate::role::{DATE, MAX, MIN, NAME, SHARE, TARGET};
use crate::spec::Alike;
use crate::survey::Kind;
use crate::vocabulary::{LOTS, PLACES};

/// A slip in one row would split a product or a shop in two. `of_row` has each row's position in
/// `register`, and `what` is the plural of what that holds.
pub(crate) fn merge_twins(
    register: &mut Register,
    of_row: &mut [u32],
    what: &str,
    context: &Context,
) -> Result<()> {
    if context.spec.alike == Some(Alike::Different) {
        return Ok(());
    }
    let (mut likenesses, mut merged) = (Register::default(), Register::default());
    let mut positions = Vec::with_capacity(register.len());
    for name in register.iter() {
        let position = likenesses.enter(&likeness(name), 0);
        if position as usize == merged.len() {
            merged.enter(name, 0);
        } else if context.spec.alike.is_none() {
            let [one, other] =
                [merged.name(position as usize), name].map(|name| quoted(&title(name)));
            let when = format!("if they are two {what}");
            let readings = [
                (setting("alike", "same"), "if they are one"),
                (setting("alike", "different"), &*when),
            ];
            return Err(two_readings(format!("{one} and {other} look alike"), readings));
        }
        positions.push(position);
    }
    if merged.len() < register.len() {
        of_row.iter_mut().for_each(|position| *position = positions[*position as usize]);
        *register = merged;
    }
    Ok(())
}

/// The error for two rows of one seat. An unused column in which they differ may be a missing key.
pub(crate) fn repeated_seat(rows: &SeatRows, [first, second]: [usize; 2]) -> ReadError {
    let (reading, [one, other]) = (rows.reading, [first, second].map(|row| rows.cells(row)));
    let differing = reading.spare().filter(|&column| one[column].text != other[column].text);
    let is_date = |column| reading.survey.kind(column) == Kind::Dates;
    // Lots of one thing are added up, not kept apart.
    let key = differing
        .filter(|&column| !LOTS.is_in(reading.heading(column)))
        .min_by_key(|&column| (!is_date(column), reading.survey.kind(column) == Kind::Numbers));
    let mut readings = Vec::new();
    match key.filter(|&column| !reading.heading(column).is_empty()) {
        Some(column) if is_date(column) => {
            let test =
                format!("{}={}", as_typed(reading.heading(column)), as_typed(&other[column].text));
            readings.push((setting("where", test), "to keep one date"));
        }
        Some(column) if PLACES.names(reading.heading(column)) => {
            readings.push((reading.mapping(NAME, column), "if that column names the seats"));
        }
        Some(column) => readings.push((reading.by_also(&[column]), "to keep such rows apart")),
        None => {}
    }
    let goals = [TARGET, SHARE, MIN, MAX].into_iter().filter_map(|role| reading.table.column(role));
    let can_add = readings.is_empty() || goals.into_iter().all(|it| one[it].text == other[it].text);
    if can_add && !key.is_some_and(is_date) {
        readings.push((
            format!("{} {}", reading.by_also(&[]), flag("sum")),
            "to add up their holdings",
        ));
    }
    if reading.is_inferred(NAME) && reading.columns(crate::role::BY).is_empty() {
        readings.push((switching_off(NAME), "if each row is a seat"));
    }
    let name = quoted(rows.keys.name_of(first).unwrap_or_default());
    let cause =
        format!("the seat {name} is on {} already", reading.table.row_name(rows.starts[first]));
    rows.at(second, two_readings(cause, readings))
}

/// The error for adding up two counts of the same stock.
pub(crate) fn different_dates(rows: &SeatRows, column: usize, both: [usize; 2]) -> ReadError {
    let [one, other] = both.map(|row| rows.cells(row).swap_remove(column).text);
    let test = format!("{}={}", as_typed(rows.reading.heading(column)), as_typed(&other));
    let readings =
        [(setting("where", test), "to keep one date"), (switching_off(DATE), "if these are lots")];
    let cause = format!(
        "{} would add the holdings of {} to those of {}",
        flag("sum"),
        quoted(&other),
        quoted(&one)
    );
    rows.at(both[1], two_readings(cause, readings))
}
