//! Lines and columns, with any kind of line end.

use std::fmt;

/// A line and a column, both from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// From 1.
    pub line: u64,
    /// From 1.
    pub column: u64,
}

impl Place {
    /// Of the first character.
    pub const START: Self = Self { line: 1, column: 1 };

    /// The place of the byte at `offset`. Readers keep offsets, and pay for this on failure only.
    pub fn of(text: &str, offset: usize) -> Self {
        Self::START.after(&text.as_bytes()[..offset])
    }

    /// The place of `part`, which is a slice of `text`.
    pub fn of_part(text: &str, part: &str) -> Self {
        Self::of(text, part.as_ptr().addr() - text.as_ptr().addr())
    }

    /// The place that follows `bytes`, if they start here.
    pub fn after(self, bytes: &[u8]) -> Self {
        let ends = memchr::memchr2_iter(b'\n', b'\r', bytes);
        let lines = ends.filter(|&at| !bytes[at..].starts_with(b"\r\n")).count();
        self.after_lines(bytes, lines as u64)
    }

    /// As [`after`](Self::after), for a caller that has counted the line ends.
    pub(crate) fn after_lines(self, bytes: &[u8], lines: u64) -> Self {
        let (column, last_line) = match memchr::memrchr2(b'\n', b'\r', bytes) {
            Some(end) => (1, &bytes[end + 1..]),
            None => (self.column, bytes),
        };
        let width = if last_line.is_ascii() {
            last_line.len()
        } else {
            last_line.iter().filter(|&&byte| starts_char(byte)).count()
        };
        Self { line: self.line + lines, column: column + width as u64 }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// Where a cell is, in the terms of its source: a line and column, `Stock!B7`, or a record's field.
#[derive(Clone, Debug)]
pub struct Location {
    /// The line and column, or the row and cell.
    pub place: Place,
    /// What to say in place of the line and column.
    pub label: Option<String>,
    /// Its file, where a table is made from others.
    pub file: Option<String>,
}

impl From<Place> for Location {
    fn from(place: Place) -> Self {
        Self { place, label: None, file: None }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.label {
            Some(label) => f.write_str(label),
            None => self.place.fmt(f),
        }
    }
}

/// Whether a byte of UTF-8 is the first of its character.
pub(crate) fn starts_char(byte: u8) -> bool {
    byte & 0xC0 != 0x80
}

/// The lines of a text, each with the offset of its first byte.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let start = next;
        let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
        let length = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        next += length + if rest[length..].starts_with("\r\n") { 2 } else { 1 };
        Some((start, &rest[..length]))
    })
}
