//! Says which option reads a file that was given as something else.

use coin_table::error::{ReadError, flag, setting};
use coin_table::grid::{Top, is_entry, is_word};
use coin_table::{Cell, Document, Schema, filled, json};

use super::tableau::{DEMAND, SUPPLY, is_called, transposed};
use crate::role::{self, FROM};

/// The error of reading a table of this kind, unless the table looks like a matrix or a tableau.
pub(crate) fn or_other_layout(error: ReadError, document: &Document, schema: &Schema) -> ReadError {
    let top = error.is_about_layout().then(|| Top::find(document).ok());
    let Some(top) = top.flatten() else { return error };
    let first = &top.first[..filled(&top.first)];
    let is_role =
        |cell: &Cell| role::named(&cell.text).is_some_and(|role| schema.required.contains(&role));
    let is_costs = |row: &Vec<Cell>| row.len() > 1 && !row[1..].iter().any(is_word);
    if first.len() < 3
        || first[1..].iter().any(is_role)
        || top.below.len() < 2
        || !top.below.iter().all(is_costs)
    {
        return error;
    }
    let (mut lines, mut rows, mut row) = (top.body, 0, Vec::new());
    let (mut are_all_columns, mut has_demand, mut has_supply) = (true, false, false);
    while lines.next(&mut row).unwrap_or(false) {
        are_all_columns = are_all_columns && first.iter().any(|cell| cell.text == row[0].text);
        has_demand = is_called(&row[0], &DEMAND)
            || is_called(&row[0], &["requirement", "requirements", "required", "needed"]);
        has_supply = is_called(&row[0], &SUPPLY);
        rows += 1;
    }
    if is_called(&first[first.len() - 1], &DEMAND) && has_supply {
        return transposed();
    }
    let is_bare = first.iter().all(is_entry) && rows + 1 == first.len();
    let is_cornered =
        first[0].text.is_empty() && schema.required.contains(&FROM) && is_word(&top.below[0][0]);
    let (what, fix) = if has_demand {
        ("a tableau", format!("give it as the seats, with {}", setting("layout", "tableau")))
    } else if are_all_columns || is_bare || is_cornered {
        (
            "a matrix of costs",
            format!(
                "read it with {} beside the holdings, or add {}",
                flag("matrix"),
                setting("layout", "assignment")
            ),
        )
    } else {
        return error;
    };
    ReadError::new(format!("this looks like {what}"), fix)
}

/// What to say if this text fails as a list, and is an object with several fields.
pub(super) fn for_json_by_columns(head: &str) -> Option<ReadError> {
    let object = head[json::find(head)?].trim_start().strip_prefix('{')?;
    object.matches("\":").nth(1)?;
    Some(ReadError::new(
        "this JSON is neither one list of numbers nor a list of objects",
        json::BY_ROWS,
    ))
}
