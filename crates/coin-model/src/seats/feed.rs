//! Bike feeds in the General Bikeshare Feed Specification, versions 1 to 3.

use coin_table::chars::is_one_of;
use coin_table::error::{Result, count};
use coin_table::number::whole;
use coin_table::{Cell, CellKind, Derived, Document, Input, Table};

use crate::context::Context;
use crate::reading::{Reading, position};
use crate::role::{CAPACITY, HOLDING, NAME, SEATS};

pub(super) const STATION: &str = "station_id";
/// In versions 1 and 2, and in 3.
const AVAILABLE: [&str; 2] = ["num_bikes_available", "num_vehicles_available"];
const FREE_DOCKS: &str = "num_docks_available";
const IN_SERVICE: [&str; 3] = ["is_installed", "is_renting", "is_returning"];

fn available(table: &Table) -> Option<usize> {
    position(table, STATION).and(AVAILABLE.into_iter().find_map(|header| position(table, header)))
}

/// Whether the table says how many bikes each station has.
pub(super) fn is_status(table: &Table) -> bool {
    available(table).is_some()
}

/// Keeps the stations that are in service, and gives each the docks that work as its capacity. Any
/// other table stays as it is.
pub(super) fn working_stations(
    document: Document,
    file: &str,
    context: &mut Context,
) -> Result<Document> {
    let mut table = Table::without_roles(&document, &SEATS, &context.spec.columns, None)?;
    let Some(bikes) = available(&table) else { return Ok(document) };
    let flags: Vec<usize> =
        IN_SERVICE.into_iter().filter_map(|header| position(&table, header)).collect();
    let (free, mut header) = (position(&table, FREE_DOCKS), table.header().to_vec());
    let capacity = position(&table, CAPACITY.name()).unwrap_or(header.len());
    let has_new_column = free.is_some() && capacity == header.len();
    let added = |like: &Cell, text: &str| Cell {
        text: text.to_owned().into(),
        offset: like.offset,
        kind: CellKind::Number,
    };
    header.extend(has_new_column.then(|| added(table.heading(bikes), CAPACITY.name())));
    let mut working = Derived::new(vec![0; header.len()]);
    working.push(&header)?;
    let (mut row, mut closed) = (Vec::new(), 0);
    while table.next(&mut row)? {
        if flags.iter().any(|&flag| is_one_of(&row[flag].text, &["0", "false"])) {
            closed += 1;
            continue;
        }
        row.extend(has_new_column.then(|| added(&row[bikes], "")));
        let number = |column: usize| whole::<i64>(&row[column].text).ok().map(i128::from);
        if let Some((bikes, free)) = number(bikes).zip(free.and_then(number)) {
            row[capacity] = added(&row[capacity], &(bikes + free).to_string());
        }
        working.push(&row)?;
    }
    let closed = (closed > 0).then(|| {
        format!("left out {} not installed, renting and returning", count(closed, "station"))
    });
    context.note(file, table.notes().into_iter().chain(closed));
    context.is_feed = true;
    let separator = table.records().side(0).1;
    Ok(working.finish([Input { file: file.to_owned(), document, separator }]))
}

pub(super) fn assign_roles(reading: &mut Reading, context: &Context) {
    let columns = [(NAME, position(&reading.table, STATION)), (HOLDING, available(&reading.table))];
    for (role, column) in columns.into_iter().filter(|_| context.is_feed) {
        if let Some(column) = column.filter(|_| context.spec.columns.is_unset(role)) {
            reading.table.release(role);
            reading.table.assign(role, column);
        }
    }
}
