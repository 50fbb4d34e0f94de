//! The rows and cells of a table, without copying.
//!
//! The `csv` crate splits as fast, but would leave all of this code in place beside it. It takes no
//! columns aligned with spaces, full-width comma or space before a quote, and it does not report an
//! empty line, a quote that is never closed, or where a cell is and whether it was quoted.

use std::borrow::Cow;

use crate::cell::{Cell, CellKind, Separator, filled};
use crate::chars::trim;
use crate::document::{Cursor, Document, Origin, Places, Sheet};
use crate::error::{ReadError, Result};
use crate::limits::{CELL_BYTES, COLUMNS};
use crate::number::plain_prefix;
use crate::place::{Location, Place};

/// A cursor over the rows of a text or of a stored sheet.
#[derive(Clone, Copy, Debug)]
pub struct Records<'a> {
    /// Empty for a sheet.
    text: &'a str,
    sheet: Option<(&'a Sheet, Cursor)>,
    /// A sheet's says as little about its numbers as a tab does.
    pub separator: Separator,
    /// Where the next row of the text starts.
    at: usize,
}

impl<'a> Records<'a> {
    /// Stands at the first row. Only text needs the separator.
    pub(crate) fn new(document: &'a Document, separator: Separator) -> Self {
        match document {
            Document::Text(text) => Self { text, sheet: None, separator, at: 0 },
            Document::Sheet(sheet) => Self {
                text: "",
                sheet: Some((sheet, Cursor::default())),
                separator: Separator::Byte(b'\t'),
                at: 0,
            },
        }
    }

    pub(super) fn sheet(&self) -> Option<&'a Sheet> {
        self.sheet.map(|(sheet, _)| sheet)
    }

    fn is_text(&self) -> bool {
        self.sheet.is_none()
    }

    /// Whether the first row is the header, and every other row is data.
    pub fn is_regular(&self) -> bool {
        self.sheet.is_some_and(|(sheet, _)| sheet.is_regular())
    }

    /// Whether it is a list of lists in JSON, where an empty cell was written as `null`.
    pub fn is_json_lists(&self) -> bool {
        self.sheet.is_some_and(|(sheet, _)| matches!(sheet.origin, Origin::Lists))
    }

    /// Whether a program made it in memory, where positions count from 0.
    pub fn is_frame(&self) -> bool {
        self.sheet.is_some_and(|(sheet, _)| matches!(sheet.origin, Origin::Frame))
    }

    /// Which input of a derived table a column came from, and the separator there.
    #[inline]
    pub fn side(&self, column: usize) -> (usize, Separator) {
        self.sheet.and_then(|(sheet, _)| sheet.side(column)).unwrap_or((0, self.separator))
    }

    /// The row that was just read as it was written, to tell comments and rules by.
    pub(crate) fn raw<'r>(&self, row: &'r [Cell<'a>]) -> &'r str {
        match self.sheet {
            None => &self.text[row[0].offset..self.at],
            Some(_) if !self.is_regular() && filled(row) == 1 => &row[0].text,
            Some(_) => "",
        }
    }

    /// An empty cell for the end of the row that was just read.
    pub(crate) fn padding(&self, row: &[Cell]) -> Cell<'a> {
        let offset = match self.sheet {
            None => self.text[..self.at].trim_end_matches(['\r', '\n']).len(),
            Some(_) => row[0].offset,
        };
        Cell { offset, ..Cell::default() }
    }

    /// Whether blanks stand before a cell at the start of its line.
    pub(crate) fn is_indented(&self, first: &Cell) -> bool {
        self.is_text() && self.text[..first.offset].ends_with([' ', '\t'])
    }

    pub(super) fn locate(&self, offset: usize) -> Location {
        self.sheet.map_or_else(|| self.text.locate(offset), |(sheet, _)| sheet.locate(offset))
    }

    pub(super) fn row_name(&self, offset: usize) -> String {
        self.sheet.map_or_else(|| self.text.row_name(offset), |(sheet, _)| sheet.row_name(offset))
    }

    /// The same for two cells of a column exactly if a join made both from one.
    pub fn identity(&self, cell: &Cell) -> usize {
        self.sheet.map_or(cell.offset, |(sheet, _)| sheet.identity(cell.offset))
    }

    /// All the text in the row of a cell.
    pub fn row_text(&self, offset: usize) -> Cow<'a, str> {
        if let Some((sheet, _)) = self.sheet {
            return sheet.row_text(offset).into();
        }
        let start = self.text[..offset].rfind(['\n', '\r']).map_or(0, |end| end + 1);
        self.text[start..].split(['\n', '\r']).next().unwrap_or_default().into()
    }

    /// Replaces `cells` with the next row, which has at least one. False at the end.
    #[inline]
    pub fn next(&mut self, cells: &mut Vec<Cell<'a>>) -> Result<bool> {
        cells.clear();
        if let Some((sheet, cursor)) = &mut self.sheet {
            return Ok(sheet.next_row(cursor, cells));
        }
        if self.at >= self.text.len() {
            return Ok(false);
        }
        let bytes = self.text.as_bytes();
        loop {
            let is_padding = |&byte: &u8| {
                byte == b' ' || byte == b'\t' && self.separator != Separator::Byte(byte)
            };
            while bytes.get(self.at).is_some_and(is_padding) {
                self.at += 1;
            }
            let offset = self.at;
            let quoted = if bytes.get(offset) == Some(&b'"') { self.quoted()? } else { None };
            let kind = if quoted.is_some() { CellKind::Quoted } else { CellKind::Bare };
            let text = quoted.unwrap_or_else(|| {
                self.at = self.cell_end(offset);
                trim(&self.text[offset..self.at]).into()
            });
            if text.len() > CELL_BYTES || cells.len() == COLUMNS {
                return Err(self.too_large(offset));
            }
            cells.push(Cell { text, offset, kind });
            match bytes[self.at..] {
                [] => return Ok(true),
                [b'\r', b'\n', ..] => break self.at += 2,
                [b'\r' | b'\n', ..] => break self.at += 1,
                _ => self.at += self.separator.length_at(&bytes[self.at..]).unwrap_or(1),
            }
        }
        Ok(true)
    }

    /// Hands on rows of nothing but `width` runs of digits, for as long as `take` accepts them.
    /// Says whether there were any.
    pub fn take_plain(&mut self, width: usize, mut take: impl FnMut(&[i64]) -> bool) -> bool {
        let (Separator::Byte(mark), None) = (self.separator, self.sheet) else { return false };
        let (bytes, start, mut row) = (self.text.as_bytes(), self.at, vec![0; width]);
        while let Some(rest) = plain_row(&bytes[self.at..], mark, &mut row)
            && take(&row)
        {
            self.at = bytes.len() - rest.len();
        }
        self.at > start
    }

    /// The first separator or line end from `start` on.
    #[inline(always)]
    fn cell_end(&self, start: usize) -> usize {
        let rest = &self.text.as_bytes()[start..];
        let is_line_end = |byte: u8| byte == b'\n' || byte == b'\r';
        let length = match self.separator {
            Separator::Byte(mark) => first_of(rest, [mark, b'\n', b'\r']),
            other => (0..rest.len())
                .find(|&at| is_line_end(rest[at]) || other.length_at(&rest[at..]).is_some()),
        };
        start + length.unwrap_or(rest.len())
    }

    /// Reads a cell in quotes. `None` if text follows them, as in `"Big" Joe`: they are then text too.
    fn quoted(&mut self) -> Result<Option<Cow<'a, str>>> {
        let (bytes, start) = (self.text.as_bytes(), self.at + 1);
        let (mut close, mut has_quotes) = (start, false);
        loop {
            close += memchr::memchr(b'"', &bytes[close..]).ok_or_else(|| {
                let fix = "close it, or put the cell in quotes and double the quote inside";
                ReadError::new("this quote is never closed", fix).at(Place::of(self.text, self.at))
            })?;
            if bytes.get(close + 1) != Some(&b'"') {
                break;
            }
            (close, has_quotes) = (close + 2, true);
        }
        let end = self.cell_end(close + 1);
        if !trim(&self.text[close + 1..end]).is_empty() {
            return Ok(None);
        }
        self.at = end;
        let inner = trim(&self.text[start..close]);
        Ok(Some(if has_quotes { inner.replace("\"\"", "\"").into() } else { inner.into() }))
    }

    #[cold]
    fn too_large(&self, offset: usize) -> ReadError {
        let cause = format!("a row has at most {COLUMNS} cells of at most {CELL_BYTES} bytes each");
        ReadError::new(cause, "check the separators and quotes").at(Place::of(self.text, offset))
    }
}

/// Fills `row` with the numbers of one line, and gives the text after it.
#[inline]
fn plain_row<'a>(mut text: &'a [u8], mark: u8, row: &mut [i64]) -> Option<&'a [u8]> {
    for (column, number) in row.iter_mut().enumerate() {
        if column > 0 {
            text = text.strip_prefix(&[mark])?;
        }
        (*number, text) = plain_prefix(text).filter(|_| !text.starts_with(b"-"))?;
    }
    text.strip_prefix(b"\n").or_else(|| text.strip_prefix(b"\r\n"))
}

/// Searches eight bytes at a time. Cells are too short to repay a call to `memchr`.
#[inline(always)]
fn first_of(text: &[u8], marks: [u8; 3]) -> Option<usize> {
    const ONES: u64 = u64::MAX / 255;
    let (words, tail) = text.as_chunks::<8>();
    for (index, word) in words.iter().enumerate() {
        // The lowest set bit marks the first byte that equals the mark.
        let [a, b, c] = marks.map(|mark| {
            let difference = u64::from_le_bytes(*word) ^ (ONES * u64::from(mark));
            difference.wrapping_sub(ONES) & !difference & ONES << 7
        });
        if a | b | c != 0 {
            return Some(8 * index + (a | b | c).trailing_zeros() as usize / 8);
        }
    }
    tail.iter().position(|byte| marks.contains(byte)).map(|at| 8 * words.len() + at)
}
