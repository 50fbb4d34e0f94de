//! The two ends of each row, in any table that has them.

use coin_table::error::Result;
use coin_table::totals::is_total;
use coin_table::{Row, Table};

use crate::role::{FROM, TO};

/// Reads the columns `from` and `to` of the rows that are left, and hands on each row.
///
/// `find` takes a name and which end of the pair it is, 0 or 1.
///
/// # Errors
/// If the table lacks those columns, or a row is refused.
pub fn read_pairs<'a>(
    table: &mut Table<'a>,
    mut find: impl FnMut(&str, usize) -> Result<usize>,
    mut read_rest: impl FnMut(&Table<'a>, &Row<'a>) -> Result<()>,
) -> Result<Vec<[u32; 2]>> {
    let ends = [table.require(FROM)?, table.require(TO)?];
    let (mut pairs, mut row) = (Vec::new(), Vec::new());
    while table.next(&mut row)? {
        if ends.iter().any(|&end| row[end].text.is_empty()) && is_total(&row) {
            table.skip("a row of totals", &row);
            continue;
        }
        let mut seat = |end: usize| match find(&row[ends[end]].text, end) {
            Ok(seat) => Ok(seat as u32),
            Err(error) => Err(error.at(table.place(row[ends[end]].offset))),
        };
        pairs.push([seat(0)?, seat(1)?]);
        read_rest(table, &row)?;
    }
    Ok(pairs)
}
