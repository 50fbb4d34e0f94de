//! A grid of numbers, such as a matrix, whose labels may be numbers too.

use super::extras;
use super::records::Records;
use crate::cell::{Cell, Row, filled};
use crate::currency::is_amount;
use crate::document::Document;
use crate::error::{ReadError, Result};
use crate::limits::TITLE_LINES;

/// Rows with numbers that are examined.
const SAMPLE: usize = 8;

/// The rows that are not blank, comments, rules, units or footnotes.
#[derive(Clone, Copy, Debug)]
pub struct Lines<'a> {
    /// All the rows, from here on.
    pub records: Records<'a>,
    /// Empty columns at the left, as under a title that stands further out.
    margin: usize,
    /// The cells of a row that count, from the margin on.
    pub width: usize,
}

impl<'a> Lines<'a> {
    /// Replaces `row` with the next one. False at the end.
    pub fn next(&mut self, row: &mut Vec<Cell<'a>>) -> Result<bool> {
        let mut follows_blank = false;
        while self.records.next(row)? {
            if filled(row) == 0 {
                follows_blank = true;
            } else if !(follows_blank && extras::is_footnote(row) || self.is_decoration(row)) {
                if row.iter().take(self.margin).all(|cell| cell.text.is_empty()) {
                    row.drain(..self.margin);
                }
                row.truncate(self.width);
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn is_decoration(&self, row: &Row<'a>) -> bool {
        let raw = self.records.raw(row);
        let has_entries = || row[1..].iter().any(|cell| is_entry(cell) && cell.text != "--");
        let is_unit = |cell: &Cell| cell.text.starts_with(['(', '[', '（']);
        !raw.starts_with(|c: char| c.is_ascii_digit())
            && extras::is_above_header(row, raw)
            && (raw.starts_with("# ") || !has_entries())
            || row.get(1).is_some_and(is_unit) && extras::is_units(row, false)
    }

    /// How many rows are left.
    pub fn count(mut self) -> Result<usize> {
        let (mut rows, mut row) = (0, Vec::new());
        while self.next(&mut row)? {
            rows += 1;
        }
        Ok(rows)
    }
}

/// Whether a cell is a cost, or says that there is none.
pub fn is_entry(cell: &Cell) -> bool {
    is_amount(&cell.text) || extras::is_infinite(&cell.text) || extras::is_dash(&cell.text)
}

/// Whether a cell holds something else than a number, or a sign that there is none.
pub fn is_word(cell: &Cell) -> bool {
    !cell.text.is_empty() && cell.text != "NA" && !is_entry(cell)
}

/// The start of a matrix.
#[derive(Debug)]
pub struct Top<'a> {
    /// The first line, which may be a header.
    pub first: Vec<Cell<'a>>,
    /// A few lines below it.
    pub below: Vec<Vec<Cell<'a>>>,
    /// Stands at the first line.
    pub whole: Lines<'a>,
    /// Stands after it.
    pub body: Lines<'a>,
    /// Whether lines above the first were skipped.
    pub has_title: bool,
}

impl<'a> Top<'a> {
    /// Takes the first separator under which the rows are split into costs, and equally wide.
    pub fn find(document: &'a Document) -> Result<Self> {
        let (mut best, mut failure) = (None, None);
        for &separator in document.separators() {
            match Self::under(Lines {
                records: Records::new(document, separator),
                margin: 0,
                width: usize::MAX,
            }) {
                Ok(Some(top)) => {
                    let score = top.score();
                    if best.as_ref().is_none_or(|(best, _)| score > *best) {
                        best = Some((score, top));
                    }
                    if score == [true; 4] {
                        break;
                    }
                }
                Ok(None) => {}
                Err(error) => failure = failure.or(Some(error)),
            }
        }
        let empty = || ReadError::new("it is empty", "give a row of costs for each sender");
        best.map(|(_, top)| top).ok_or_else(|| failure.unwrap_or_else(empty))
    }

    fn score(&self) -> [bool; 4] {
        let rows = || self.below.iter().chain(self.below.is_empty().then_some(&self.first));
        let cells = || rows().flat_map(|row| &row[1..]);
        let words = cells().filter(|cell| is_word(cell)).count();
        let width = rows().map(Vec::len).max();
        let is_even =
            rows().all(|row| Some(row.len()) == width) || !self.whole.records.separator.is_blanks();
        [width > Some(1), 4 * words <= cells().count(), words == 0, is_even]
    }

    fn under(mut lines: Lines<'a>) -> Result<Option<Self>> {
        let (mut sample, mut row, mut with_entries) = (Vec::new(), Vec::new(), 0);
        let mut before = lines;
        while with_entries < SAMPLE
            && sample.len() < TITLE_LINES + SAMPLE
            && lines.next(&mut row)?
        {
            with_entries += usize::from(row.iter().any(is_entry));
            sample.push((std::mem::replace(&mut before, lines), row.clone()));
        }
        let Some(width) = sample.iter().map(|(_, row)| filled(row)).max() else { return Ok(None) };
        // The header is the last line of words that reaches across the numbers.
        let numbers = sample.iter().position(|(_, row)| row.iter().any(is_entry));
        let spans = |row: &Row| {
            filled(row) + 1 >= width && row[1..].iter().any(|cell| !cell.text.is_empty())
        };
        let is_header = |row: &Row| {
            filled(row) == width && row[1..].iter().any(is_entry) && row[0].text.is_empty()
        };
        let words = &sample[..numbers.unwrap_or(sample.len())];
        let header = words.iter().rposition(|(_, row)| spans(row));
        let header = header.filter(|&at| {
            filled(&sample[at].1) == width || !numbers.is_some_and(|at| is_header(&sample[at].1))
        });
        let first = if lines.records.is_regular() { 0 } else { header.or(numbers).unwrap_or(0) };

        let mut whole = sample[first].0;
        let mut rows: Vec<_> = sample.drain(first..).map(|(_, row)| row).collect();
        let indent = |row: &Vec<Cell>| row.iter().take_while(|cell| cell.text.is_empty()).count();
        if rows.len() > 1
            && rows.iter().all(|row| indent(row) > 0)
            && (indent(&rows[0]) > 1 || rows[0].iter().any(is_word) && row_has_label(&rows[1]))
        {
            whole.margin = rows.iter().map(indent).min().unwrap_or(0);
            rows.iter_mut().for_each(|row| drop(row.drain(..whole.margin)));
        }
        let mut body = whole;
        body.next(&mut row)?;
        Ok(Some(Self { first: rows.remove(0), below: rows, whole, body, has_title: first > 0 }))
    }
}

fn row_has_label(row: &Row) -> bool {
    row.iter().find(|cell| !cell.text.is_empty()).is_some_and(is_word)
}
