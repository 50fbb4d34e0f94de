//! More columns for the seats, from other tables.

mod columns;
mod gaps;
mod merge;

use coin_table::error::Result;
use coin_table::{Document, Input, Source, Table};

use self::columns::{Matching, seat_key};
use crate::context::Context;
use crate::doubts::{self, KEYS};
use crate::reading::{Reading, position};
use crate::role::{MIN, NAME, RATE, SEATS, SHARE, TARGET};

/// The tables as one, with the columns of the first in their places.
pub(super) struct Joined {
    pub(super) document: Document,
    /// The column of seats that they were matched on.
    pub(super) key: Option<usize>,
    pub(super) is_key_inferred: bool,
    /// The columns from tables that do not tell the cases apart.
    pub(super) shared_columns: Vec<usize>,
}

fn open<'a>(document: &'a Document, file: &str, context: &Context) -> Result<Table<'a>> {
    Table::without_roles(document, &SEATS, &context.spec.columns, None)
        .map_err(|error| error.in_file(file))
}

/// Whether a table says what seats should end with, so that a row of it must not be lost.
fn has_targets(table: &Table, context: &Context) -> bool {
    let roles = [TARGET, SHARE, MIN].into_iter().chain(context.spec.cover.map(|_| RATE));
    roles
        .filter_map(|role| context.spec.columns.header(role))
        .any(|header| position(table, header).is_some())
}

pub(super) fn all(
    document: Document,
    file: &str,
    joins: Vec<Source>,
    context: &mut Context,
) -> Result<Joined> {
    let mut others = Vec::new();
    for source in joins {
        others.push((source.name().to_owned(), source.document(Ok)?));
    }
    let tables = others.iter().map(|(file, document)| open(document, file, context));
    let tables = tables.collect::<Result<Vec<_>>>()?;
    let key = seat_key(&Reading::open(&document, &SEATS, None, false, context)?, &tables, context);
    let mut reading = Reading::open(&document, &SEATS, key, false, context)?;
    doubts::apply(KEYS, &mut reading, context)?;
    let (key, is_key_inferred) = (key.or(reading.table.column(NAME)), reading.is_inferred(NAME));
    // Targets come first, since they may add rows that the other tables then describe.
    let is_late: Vec<bool> = tables.iter().map(|table| !has_targets(table, context)).collect();
    let mut others: Vec<_> = is_late.into_iter().zip(others).collect();
    others.sort_by_key(|&(is_late, _)| is_late);

    let mut joined = Joined { document, key, is_key_inferred, shared_columns: Vec::new() };
    for (is_late, (other_file, other)) in others {
        let (left, right) =
            (open(&joined.document, file, context)?, open(&other, &other_file, context)?);
        let files = [file, &*other_file];
        let matching = Matching::of([&left, &right], key, files, context)?;
        if matching.cases.is_empty() {
            joined
                .shared_columns
                .extend(left.width()..left.width() + matching.added(&right).count());
        }
        let separators = [&left, &right].map(|table| table.records().side(0).1);
        let merged = merge::merge([left, right], &matching, !is_late, files, context)?;
        joined.document = merged.finish([
            Input { file: file.to_owned(), document: joined.document, separator: separators[0] },
            Input { file: other_file, document: other, separator: separators[1] },
        ]);
    }
    Ok(joined)
}
