//! The table of seats.

mod columns;
mod details;
mod geography;
mod summaries;

pub(super) use columns::{STATION, is_feed, warn_of_products};
pub(super) use details::Details;
use summaries::Summaries;

use super::Coordinates;
use super::coordinates::Points;
use super::directory::{Directory, Index, Register};
use super::document::Document;
use super::error::{ReadError, Result, quoted};
use super::groups::{Groups, Keys};
use super::identifiers::Identifiers;
use super::options::ReadOptions;
use super::remarks::Remarks;
use super::roles::Role;
use super::table::{CellKind, Numbers, Row, Table, extras};
use super::totals::{self, Labels};

#[derive(Debug, Default)]
pub(super) struct Seats {
    /// With `groups`, these two have an entry for each row, though the names are the seats'.
    pub(super) holdings: Vec<i64>,
    pub(super) details: Details,
    pub(super) index: Index,
    pub(super) groups: Option<Groups>,
    pub(super) coordinates: Option<Coordinates>,
    pub(super) roles: String,
    pub(super) remarks: Remarks,
    /// Set if a link that gives a seat as a number would have two readings.
    pub(super) doubt_on_numbers: Option<ReadError>,
}

impl Seats {
    pub(super) fn directory(&self, seats: usize) -> Directory<'_> {
        Directory::new(seats, self.details.names.as_ref().map(|names| (names, &self.index)))
    }
}

const NUMBERS: [Role; 9] = [
    Role::Holding,
    Role::Target,
    Role::Share,
    Role::Min,
    Role::Max,
    Role::Capacity,
    Role::Handling,
    Role::Shortage,
    Role::Excess,
];

/// `key` is the header that a join matched on, and `is_joined` whether an option gives the links.
pub(super) fn read(
    document: &Document,
    options: &ReadOptions,
    key: Option<&str>,
    is_joined: bool,
) -> Result<Seats> {
    let mut table = columns::open(document, options, key)?;
    let (holding, guess) = columns::holding(&mut table, &options.columns)?;
    let mut points = Points::of(&mut table, options)?;
    columns::warn(&table, options, points.is_some(), is_joined);
    let mut numbers: Vec<_> =
        NUMBERS.iter().filter_map(|&role| Numbers::of(&table, role)).collect();
    let name = table.column(Role::Name);
    let mut keys = Keys::of(&table, options)?;
    let (mut names, mut starts, mut row) = (coin_core::Names::default(), Vec::new(), Vec::new());
    let (mut totals, mut labels) = (Vec::new(), Labels::default());
    let may_lack_names = name.is_none() && options.columns.header(Role::Name).is_some();
    let mut identifiers = Identifiers::of(&table).filter(|_| may_lack_names);
    let (mut summaries, name_in_case) = (Summaries::default(), table.column(Role::By).and(name));
    while table.next(&mut row)? {
        if extras::is_total(&row)
            || name_in_case.is_some_and(|column| totals::names_a_total(&row[column].text))
        {
            table.skip("a row of totals", &row);
            totals.push(row.clone());
            continue;
        }
        check_row(&table, &row, name)?;
        if starts.is_empty() && !table.records().is_regular() {
            check_first_row(&table, &row, holding)?;
        }
        labels.push(&row, starts.len());
        summaries.push(&row[name.or(labels.column).unwrap_or(0)].text, starts.len());
        identifiers.iter_mut().for_each(|identifiers| identifiers.push(&row));
        starts.push(row[name.unwrap_or(0)].offset);
        numbers.iter_mut().try_for_each(|column| column.push(&table, &row))?;
        match (&mut keys, name) {
            (Some(keys), _) => keys.push(&table, &row)?,
            (None, Some(column)) => names.push(&row[column].text),
            (None, None) => {}
        }
        points.iter_mut().for_each(|points| points.push(&table, &row));
    }
    if starts.is_empty() && totals.iter().all(|row| extras::is_formula(&row[holding].text)) {
        return Err(table.error(
            table.heading(0),
            "no row follows the header",
            "add a row for each seat",
        ));
    }

    let mut seats = Seats { roles: table.describe_roles(), ..Seats::default() };
    points.iter().for_each(|points| points.offer_marks(&table));
    for numbers in numbers {
        match (numbers.role(), numbers.finish(&table)?) {
            (Role::Holding, column) => seats.holdings = column.values.units,
            (role, column) => seats.details.set(role, column),
        }
    }
    let mut notes = Vec::from_iter(totals::check_seats(&table, &starts, &seats.holdings)?);
    let cases = keys.as_ref().and_then(Keys::cases);
    totals::check_skipped(&table, &totals, holding, &seats.holdings, cases)?;
    summaries.warn(&table, &starts, &seats.holdings, cases);
    if labels.end_in_a_total(&seats.holdings) {
        let cause = "this row has no label, and holds the total of the others";
        let place = table.place(starts[starts.len() - 1]);
        return Err(ReadError::new(cause, "remove it, or label it if it is a seat").at(place));
    }
    seats.doubt_on_numbers = identifiers.and_then(|identifiers| identifiers.doubt(&table));
    seats.details.check_ranges(|row| table.place(starts[row]))?;
    match points.map(|points| points.finish(&table, options.distance.is_some())) {
        Some(Ok(coordinates)) => {
            geography::warn(&table, &coordinates, &starts, options);
            seats.coordinates = Some(coordinates);
        }
        Some(Err((error, _))) if options.distance.is_some() => return Err(error),
        Some(Err((_, note))) => notes.push(note),
        None => {}
    }
    if let Some(keys) = keys {
        notes.extend(keys.gather(&mut seats, &table, &starts, options)?);
    } else if name.is_some() {
        let Register { names, index } = Register::of(names)
            .map_err(|(name, rows)| repeated_seat(&table, &name, rows.map(|row| starts[row])))?;
        (seats.details.names, seats.index) = (Some(names), index);
    }
    seats.remarks = table.remarks();
    seats
        .remarks
        .notes
        .extend(guess.into_iter().chain(notes).chain(columns::unmapped_prices(&table, options)));
    Ok(seats)
}

/// The error for a seat that two rows name, at these offsets.
pub(super) fn repeated_seat(table: &Table, name: &str, [first, second]: [usize; 2]) -> ReadError {
    let cause = format!("the seat {} is on {} already", quoted(name), table.row_name(first));
    ReadError::new(cause, columns::mend_for_repeats(table)).at(table.place(second))
}

#[inline]
fn check_row(table: &Table, row: &Row, name: Option<usize>) -> Result<()> {
    let first = &row[0];
    if let Some(name) = name.map(|column| &row[column]).filter(|name| name.text.is_empty()) {
        return Err(table.error(name, "this seat has no name", "name it, or remove the row"));
    }
    if first.text.starts_with("# ") && first.kind == CellKind::Bare {
        let cause = "this line could be a comment or a seat";
        return Err(table.error(first, cause, "remove it, or put its first cell in quotes"));
    }
    Ok(())
}

/// The first row shows whether a title has been taken for the header.
fn check_first_row(table: &Table, row: &Row, column: usize) -> Result<()> {
    let cell = &row[column];
    let is_words = cell.text.contains(char::is_alphabetic) && !cell.text.contains(char::is_numeric);
    // Under a title, `100 200 300` is a list, and not one seat with a hundred million coins.
    let is_list = row.len() == 1
        && cell.kind == CellKind::Bare
        && (cell.text.contains(' ') || cell.text.matches(',').count() > 1);
    if is_list || is_words && !extras::is_missing(&cell.text) {
        let cause = format!(
            "{} is not one number, but the line above it was read as a header",
            quoted(&cell.text)
        );
        return Err(table.error(
            cell,
            cause,
            "correct it, or put # before that line if it is a title",
        ));
    }
    Ok(())
}
