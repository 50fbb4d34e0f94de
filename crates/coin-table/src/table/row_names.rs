//! The first column that R and pandas write for the rows, with no header of its own.

use crate::cell::{CellKind, Row, Separator, filled};
use crate::chars::same_header;
use crate::number::{all_digits, is_number, plain};
use crate::role::Schema;

/// Whether each row starts with a name that the header has no cell for.
///
/// A header that has merely lost a word looks the same, so each kind of writer must show itself:
/// a printed data frame indents its header, and R quotes the names or numbers them from 1.
pub(super) fn are_unheaded(
    header: &Row,
    body: &[&Row],
    schema: &Schema,
    separator: Separator,
    is_indented: bool,
) -> bool {
    let width = filled(header);
    let is_full = |row: &&Row| filled(row) == width + 1;
    let fits = |row: &&Row| is_full(row) || row.len() == width + 1 && !separator.is_blanks();
    if !body.iter().all(fits) || !body.iter().any(is_full) {
        return false;
    }
    let labels = || body.iter().map(|row| &row[0]);
    let are_counted = counts_up(labels().map(|label| &*label.text));
    if labels().all(|label| label.kind == CellKind::Quoted) {
        let has_names = header.iter().any(|cell| same_header(&cell.text, schema.roles[0].name()));
        let is_from_r = header[0].kind == CellKind::Quoted
            && body.iter().all(|row| row.iter().any(|cell| cell.kind == CellKind::Bare))
            && (!has_names || labels().all(|label| all_digits(&label.text)));
        return are_counted || is_from_r;
    }
    // `1,200` and `1 200` may be one number, and `1,2,5` a link whose cost has no header.
    let may_be_split = separator != Separator::Byte(b'\t')
        && body.iter().all(|row| is_number(&row[1].text))
        && (body.iter().any(|row| row[1].text.len() == 3)
            || !header.iter().any(|cell| same_header(&cell.text, schema.required[0].name()))
            || width == 1 && !separator.is_blanks());
    let may_be_a_key = schema.required.contains(&schema.roles[0]) && is_number(&body[0][1].text);
    are_counted
        && (is_indented
            || body.len() > 1 && body[0][0].text == "1" && !may_be_split && !may_be_a_key)
}

/// Whether a line is the header `,0,1` that pandas writes for columns without names.
pub fn is_unnamed_header<'a>(mut cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    cells.next() == Some("") && cells.clone().next() == Some("0") && counts_up(cells)
}

/// Whether the cells are 0, 1, 2, … or 1, 2, 3, ….
pub fn counts_up<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let mut numbers = cells.map(|cell| plain(cell.as_bytes()));
    let Some(Some(first @ (0 | 1))) = numbers.next() else { return false };
    numbers.zip(first + 1..).all(|(number, expected)| number == Some(expected))
}
