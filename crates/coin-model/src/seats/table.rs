//! A table with a row for each seat, or for each seat and case.

use coin_core::Names;
use coin_table::error::{ReadError, Result, quoted};
use coin_table::names::Register;
use coin_table::totals::{is_total, names_a_total};
use coin_table::{
    Cell, CellKind, Document, Numbers, Role, Row, Scaled, Schema, Source, Table, extras,
};

use super::data::Seats;
use super::gather::{Lots, gather};
use super::{feed, join};
use crate::context::Context;
use crate::details::Details;
use crate::doubts::{self, KEYS, SEAT_COLUMNS, SEAT_ROWS, SeatRows};
use crate::keys::{Keys, key_of};
use crate::positions::PositionReader;
use crate::reading::Reading;
use crate::role::{self, BY, DATE, LABEL, MAX, MIN, NAME, RATE, SEATS, SHARE, TARGET};
use crate::spec::Layout;

pub(super) fn is_feed(document: &Document, context: &Context) -> bool {
    Table::without_roles(document, &SEATS, &context.spec.columns, None)
        .is_ok_and(|table| feed::is_status(&table))
}

/// Reads a table that stands alone.
pub(super) fn read(
    document: &Document,
    schema: &'static Schema,
    file: &str,
    context: &mut Context,
) -> Result<Seats> {
    let reading = Reading::open(document, schema, None, !context.files.demand, context)?;
    read_rows(reading, &[], file, context)
}

/// Reads a table together with those that are joined to it, or a bike feed.
pub(super) fn read_joined(
    document: Document,
    file: &str,
    joins: Vec<Source>,
    context: &mut Context,
) -> Result<Seats> {
    let joined = join::all(document, file, joins, context)?;
    let document = feed::working_stations(joined.document, file, context)?;
    let mut reading = Reading::open(&document, &SEATS, joined.key, true, context)?;
    feed::assign_roles(&mut reading, context);
    let seats = read_rows(reading, &joined.shared_columns, file, context)?;
    Ok(Seats { are_names_inferred: joined.is_key_inferred, ..seats })
}

/// The rows of a table, cell by cell.
#[derive(Default)]
struct Body<'a> {
    starts: Vec<usize>,
    totals: Vec<Vec<Cell<'a>>>,
    labels: Names,
    lots: Lots,
}

fn read_rows(
    mut reading: Reading,
    shared_columns: &[usize],
    file: &str,
    context: &mut Context,
) -> Result<Seats> {
    if context.files.demand {
        context.headers.extend(reading.table.header().iter().map(|cell| cell.text.to_string()));
    }
    doubts::apply(KEYS, &mut reading, context)?;
    doubts::apply(SEAT_COLUMNS, &mut reading, context)?;
    let (spec, amount) = (&context.spec, reading.schema.required[0]);
    let mut keys = Keys::new(&reading, spec.sum, spec.columns.header(NAME).is_none())?;
    let mut table = reading.table.clone();
    let roles = table.roles().iter().filter(|&&(role, _)| role::holds_numbers(role));
    let mut numbers: Vec<_> =
        roles.map(|&(role, column)| (column, Numbers::new(&table, role, column))).collect();
    let mut positions = PositionReader::of(&table);
    let mut body = Body { lots: Lots::new(&table, spec.sum, amount), ..Body::default() };
    let (name, label) = (table.column(NAME), table.column(LABEL));
    let (name_in_case, amounts) = (table.column(BY).and(name), table.require(amount)?);
    let (mut row, mut dates) = (Vec::new(), (table.column(DATE), Register::default()));
    while table.next(&mut row)? {
        if is_total(&row) || name_in_case.is_some_and(|column| names_a_total(&row[column].text)) {
            table.skip("a row of totals", &row);
            body.totals.push(row.clone());
            continue;
        }
        check_row(&table, &row, body.starts.is_empty().then_some(amounts))?;
        keys.push(&reading, &row)?;
        body.starts.push(row[name.unwrap_or(0)].offset);
        for (column, numbers) in &mut numbers {
            push(numbers, &table, &row[*column], amount)?;
        }
        body.lots.push(&table, &row, dates.0.map(|column| dates.1.enter(&row[column].text, 0)));
        label.into_iter().for_each(|column| body.labels.push(&row[column].text));
        positions.iter_mut().for_each(|positions| positions.push(&reading, &row));
    }
    if body.starts.is_empty()
        && body.totals.iter().all(|row| extras::is_formula(&row[amounts].text))
    {
        let (cause, fix) = match spec.conditions.first() {
            Some(_) => ("no row meets every condition", "spell each value as its cells do"),
            None => ("no row follows the header", "add a row for each seat"),
        };
        return Err(table.error(table.heading(0), cause, fix));
    }

    positions.iter().for_each(|positions| positions.offer_marks(&table));
    let (mut holdings, mut details) = (Scaled::default(), Details::default());
    for (_, numbers) in numbers {
        match (numbers.role(), numbers.finish(&table)?) {
            (role, column) if role == amount => holdings = column.values,
            (role, column) => details.set(role, column.into()),
        }
    }
    if !context.has_dropped_rows && !table.has_hidden_rows() && spec.conditions.is_empty() {
        check_totals(&reading, &body.totals, &holdings, &keys)?;
    }
    check_ranges(&details, |row| table.place(body.starts[row]))?;
    let mut notes = Vec::new();
    let positions =
        match positions.map(|positions| positions.finish(&table, spec.distance.is_some())) {
            Some(Err(error)) if spec.distance.is_none() => {
                notes.push(format!("{}, so a picture will use no coordinates", error.reason()));
                None
            }
            positions => positions.transpose()?,
        };
    if spec.sum || !spec.by.is_empty() {
        doubts::merge_twins(&mut keys.cases, &mut keys.case_of_row, "cases", context)?;
        doubts::merge_twins(&mut keys.seats, &mut keys.seat_of_row, "seats", context)?;
    }
    let points = positions.as_ref().map_or(&[][..], |positions| &positions.points);
    let Body { starts, labels, lots, .. } = &body;
    let (holdings, details) = (&holdings, &mut details);
    let mut rows = SeatRows {
        reading: &reading,
        starts,
        holdings,
        details,
        keys: &keys,
        points,
        shared_columns,
        notes,
    };
    SEAT_ROWS.iter().try_for_each(|rule| rule(&mut rows, context))?;
    let mut seats = gather(&mut rows, lots, labels, context)?;
    seats
        .positions
        .iter_mut()
        .for_each(|own| own.is_geographic = positions.as_ref().is_some_and(|it| it.is_geographic));
    if reading.is_negated {
        let too_large =
            || ReadError::new("a holding is too large for 64 bits", "use a larger unit");
        for units in &mut seats.holdings.units {
            *units = units.checked_neg().ok_or_else(too_large)?;
        }
    }
    let notes = rows.notes;
    (seats.roles, seats.are_names_inferred) = (reading.describe(), reading.is_inferred(NAME));
    seats.names.extend(name.map(|_| keys.seats));
    reading.table = table;
    let lists_unused = !context.is_feed && context.spec.layout != Some(Layout::Debts);
    context.note(file, reading.into_notes(lists_unused).into_iter().chain(notes));
    Ok(seats)
}

/// In a row that a join added, what is held or wanted is 0.
#[inline]
fn push<'a>(numbers: &mut Numbers<'a>, table: &Table, cell: &Cell<'a>, amount: Role) -> Result<()> {
    let role = numbers.role();
    if cell.kind == CellKind::Added
        && (role == amount || cell.text.is_empty() && [TARGET, RATE, SHARE].contains(&role))
    {
        return numbers.push_cell(table, &Cell { text: "0".into(), ..*cell });
    }
    numbers.push_cell(table, cell)
}

/// `amounts` is given for the first row, which shows whether a title has been taken for the header.
#[inline]
fn check_row(table: &Table, row: &Row, amounts: Option<usize>) -> Result<()> {
    if row[0].text.starts_with("# ") && row[0].kind == CellKind::Bare {
        let cause = "this line could be a comment or a seat";
        return Err(table.error(&row[0], cause, "remove it, or put its first cell in quotes"));
    }
    let Some(cell) = amounts
        .map(|column| &row[column])
        .filter(|_| row.len() == 1 && !table.records().is_regular())
    else {
        return Ok(());
    };
    let is_words = cell.text.contains(char::is_alphabetic) && !cell.text.contains(char::is_numeric);
    // Under a title, `100 200 300` is a list, and not one seat with a hundred million coins.
    let is_list = cell.kind == CellKind::Bare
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

/// A row called `Total` is left out only if it is one: of its case, or else of all the rows.
fn check_totals(
    reading: &Reading,
    totals: &[Vec<Cell>],
    holdings: &Scaled,
    keys: &Keys,
) -> Result<()> {
    let (table, role, by) = (&reading.table, reading.schema.required[0], reading.columns(BY));
    let (column, mut sums) = (table.require(role)?, vec![0_i128; keys.case_count()]);
    for (&case, &units) in
        keys.case_of_row.iter().zip(&holdings.units).filter(|_| !totals.is_empty())
    {
        sums[case as usize] += i128::from(units);
    }
    for row in totals.iter().filter(|row| !extras::is_formula(&row[column].text)) {
        let case = keys.cases.get(key_of(row, &by, &mut String::new()));
        let sum = coin_core::Decimal::new(
            case.map_or_else(|| sums.iter().sum(), |case| sums[case]),
            holdings.places,
        );
        let mut total = Numbers::new(table, role, column);
        let total = total.push(table, row).and_then(|()| total.finish(table));
        let cause = match total
            .is_ok_and(|total| total.values.decimal(total.values.units[0]) == sum)
        {
            true if holdings.units.len() > 1 => continue,
            true => "this row could be a total or a seat".to_owned(),
            false => format!("this row is called a total, but the other holdings add up to {sum}"),
        };
        return Err(table.error(&row[0], cause, "remove it, or rename it if it is a seat"));
    }
    Ok(())
}

fn check_ranges(
    details: &Details,
    place: impl Fn(usize) -> coin_table::place::Location,
) -> Result<()> {
    let Some(highest) = details.get(MAX) else { return Ok(()) };
    for row in 0..highest.cells.len() {
        let min = details.get(MIN).and_then(|lowest| lowest.get(row)).unwrap_or_default();
        if let Some(max) = highest.get(row).filter(|&max| min > max) {
            let cause = format!("the min {min} is above the max {max}");
            return Err(
                ReadError::new(cause, "swap or correct them; a missing min is 0").at(place(row))
            );
        }
    }
    Ok(())
}
