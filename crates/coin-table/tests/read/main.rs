//! Reading through the public interface, as the model does.

mod encodings;
mod json;
mod lists;
mod numbers;
#[cfg(feature = "workbooks")]
mod workbooks;

use std::fmt::Debug;

use coin_table::{Document, Mapping, Numbers, ReadError, Role, Scaled, Schema, Source, Table};

const NAME: Role = Role::text("name");
const COUNT: Role = Role::amount("count").signed();
const SHARE: Role = Role::share("share");
const SCHEMA: Schema = Schema::new(&[NAME, COUNT, SHARE], &[COUNT], "name,count");

fn open(document: &Document) -> Result<Table<'_>, ReadError> {
    Table::open(document, &SCHEMA, &Mapping::default(), None)
}

fn shown(values: &Scaled) -> String {
    let numbers = values.units.iter().map(|&units| values.decimal(units).to_string());
    numbers.collect::<Vec<_>>().join(" ")
}

/// The header and the rows, with commas between cells and slashes between rows.
fn cells(source: Source) -> Result<String, ReadError> {
    source.document(|document| {
        let (mut table, mut lines) = (open(&document)?, Vec::new());
        let mut row = table.header().to_vec();
        loop {
            lines.push(row.iter().map(|cell| &*cell.text).collect::<Vec<_>>().join(","));
            if !table.next(&mut row)? {
                return Ok(lines.join(" / "));
            }
        }
    })
}

fn numbers_of(mut table: Table, role: Role) -> Result<String, ReadError> {
    let (mut numbers, mut row) = (Numbers::new(&table, role, table.require(role)?), Vec::new());
    while table.next(&mut row)? {
        numbers.push(&table, &row)?;
    }
    Ok(shown(&numbers.finish(&table)?.values))
}

fn column(source: Source, role: Role) -> Result<String, ReadError> {
    source.document(|document| numbers_of(open(&document)?, role))
}

#[track_caller]
fn refused(outcome: Result<impl Debug, ReadError>, naming: &str) {
    let message = outcome.expect_err(naming).to_string();
    assert!(message.contains(naming), "{message:?} does not name {naming:?}");
}
