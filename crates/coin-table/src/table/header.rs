//! Finds a table's separator and its header, below any titles.
//!
//! Each separator is tried on the first rows. The one wins under which the rows are as wide as the
//! header, and the header names the most roles.

use super::records::Records;
use super::{extras, row_names};
use crate::cell::{Cell, Row, Separator, filled};
use crate::chars::same_header;
use crate::currency::is_amount;
use crate::document::Document;
use crate::error::Result;
use crate::limits::TITLE_LINES;
use crate::role::{Mapping, Role, Schema};

/// Rows below the header that are examined.
const SAMPLE: usize = 20;

#[derive(Clone, Debug)]
pub(super) struct Header<'a> {
    pub(super) cells: Vec<Cell<'a>>,
    /// Stands at the first row below it.
    pub(super) body: Records<'a>,
    pub(super) has_title: bool,
    /// Whether the first cell was added, for a column of labels that had none.
    pub(super) has_row_names: bool,
    /// Whether every row has one empty cell more than the header, and the first column counts up.
    pub(super) may_have_row_names: bool,
    /// The cells of the shortest of the first rows, the empty ones included.
    pub(super) shortest_row: usize,
}

struct Line<'a> {
    cells: Vec<Cell<'a>>,
    /// Stands at the next row.
    rest: Records<'a>,
    follows_blank: bool,
}

impl<'a> Header<'a> {
    pub(super) fn plain(cells: Vec<Cell<'a>>, body: Records<'a>) -> Self {
        let (has_title, has_row_names, may_have_row_names, shortest_row) = Default::default();
        Self { cells, body, has_title, has_row_names, may_have_row_names, shortest_row }
    }
}

pub(super) fn find<'a>(
    document: &'a Document,
    schema: &Schema,
    mapping: &Mapping,
) -> Result<Option<Header<'a>>> {
    let (mut best, mut failure) = (None, None);
    for &separator in document.separators() {
        let mut records = Records::new(document, separator);
        if records.is_regular() {
            let mut cells = Vec::new();
            return Ok(records.next(&mut cells)?.then(|| Header::plain(cells, records)));
        }
        let mut lines = Vec::new();
        if let Err(error) = sample(&mut records, &mut lines) {
            failure.get_or_insert(error);
        }
        let named = |line: &Line| Named::in_row(&line.cells, schema, mapping);
        let complete = lines.iter().take(TITLE_LINES).position(|line| named(line).is_complete);
        let guessed = || guess(&lines, schema.roles[0], |line| named(line).roles);
        let index = match complete {
            // This may be a row whose name is that of a role.
            Some(index) if has_numbers(&lines[index]) && mapping.first_mapped(schema).is_none() => {
                guessed().filter(|&other| other < index).or(complete)
            }
            None if lines.first().is_some_and(is_unnamed) => Some(0),
            _ => complete.or_else(guessed),
        };
        let Some(index) = index else { continue };
        let (header, body) = (&lines[index], &lines[index + 1..]);
        let body = &body[..body.len().min(SAMPLE)];
        let mut cells = header.cells.clone();
        let rows: Vec<&Row> = body.iter().map(|line| &*line.cells).collect();
        let is_indented = records.is_indented(&cells[0]);
        let has_row_names = row_names::are_unheaded(&cells, &rows, schema, separator, is_indented);
        let may_have_row_names = rows.len() > 1
            && rows.iter().all(|row| row.len() == cells.len() + 1 && filled(row) <= cells.len())
            && rows[0][0].text == "1"
            && row_names::counts_up(rows.iter().map(|row| &*row[0].text));
        if has_row_names {
            cells.insert(0, Cell { offset: cells[0].offset, ..Cell::default() });
        }
        let fitting = body.iter().filter(|line| fits(&line.cells, &cells, separator)).count();
        let is_even = 2 * fitting >= body.len();
        let is_split = cells.len() > 1 && !separator.is_blanks();
        let score =
            (is_even && is_split, is_even, complete.is_some(), named(header).roles, has_row_names);
        if best.as_ref().is_none_or(|(best, _)| score > *best) {
            let has_title = index > 0;
            let shortest_row = body.iter().map(|line| line.cells.len()).min().unwrap_or(0);
            let body = header.rest;
            let header =
                Header { cells, body, has_title, has_row_names, may_have_row_names, shortest_row };
            best = Some((score, header));
            if is_even && is_split && complete.is_some() {
                break;
            }
        }
    }
    match (best, failure) {
        (None, Some(error)) => Err(error),
        (best, _) => Ok(best.map(|(_, header)| header)),
    }
}

/// The first rows that are not blank, comments or rules.
fn sample<'a>(records: &mut Records<'a>, lines: &mut Vec<Line<'a>>) -> Result<()> {
    let (mut cells, mut follows_blank) = (Vec::new(), false);
    while lines.len() < TITLE_LINES + SAMPLE && records.next(&mut cells)? {
        if cells.iter().all(|cell| cell.text.is_empty()) {
            follows_blank = true;
        } else if !extras::is_above_header(&cells, records.raw(&cells)) {
            lines.push(Line { cells: cells.clone(), rest: *records, follows_blank });
            follows_blank = false;
        }
    }
    Ok(())
}

/// The roles that a row would give to its columns, if it were the header.
struct Named {
    roles: usize,
    is_complete: bool,
}

impl Named {
    fn in_row(cells: &Row, schema: &Schema, mapping: &Mapping) -> Self {
        let is_here = |role: &&Role| {
            let aliases = schema.aliases.iter().filter(|(other, _)| other == *role);
            let mut headers =
                mapping.header(**role).into_iter().chain(aliases.map(|&(_, alias)| alias));
            headers.any(|header| cells.iter().any(|cell| same_header(&cell.text, header)))
        };
        let is_complete = schema.required.iter().all(|role| is_here(&role));
        Self { roles: schema.roles.iter().filter(is_here).count(), is_complete }
    }
}

/// The header of a table that does not name its columns by their roles: the fullest line of words
/// above the numbers. Of two alike the first is taken, so that no row of data is lost as a title.
fn guess(lines: &[Line], key: Role, roles: impl Fn(&Line) -> usize) -> Option<usize> {
    let mut best: Option<((usize, usize), usize)> = None;
    let mut widest_numbers = 0;
    for (index, line) in lines.iter().enumerate().take(TITLE_LINES) {
        let width = line.cells.iter().filter(|cell| !cell.text.is_empty()).count();

        if line.follows_blank {
            widest_numbers = 0;
        }
        if has_numbers(line) && !line.cells.iter().any(|cell| same_header(&cell.text, key.name())) {
            if best.is_some_and(|((_, header_width), _)| line.cells.len() >= header_width) {
                return best.map(|(_, index)| index);
            }
            widest_numbers = widest_numbers.max(width);
        } else if width > widest_numbers
            && !line.cells.iter().any(|cell| extras::is_missing(&cell.text))
        {
            let score = (roles(line), width);
            if best.is_none_or(|(best, _)| score > best || score == best && line.follows_blank) {
                best = Some((score, index));
            }
        }
    }
    // Without numbers below it, only its roles can show that a line is a header.
    best.filter(|&((roles, _), _)| roles > 0).map(|(_, index)| index)
}

fn is_unnamed(line: &Line) -> bool {
    row_names::is_unnamed_header(line.cells.iter().map(|cell| &*cell.text))
}

fn has_numbers(line: &Line) -> bool {
    line.cells.iter().any(|cell| is_amount(&cell.text))
}

fn fits(row: &Row, header: &Row, separator: Separator) -> bool {
    if separator.is_blanks() {
        return filled(row) == filled(header);
    }
    filled(row) <= header.len() && (row.len() > 1 || header.len() == 1)
}
