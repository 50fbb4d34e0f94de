//! Columns aligned by display width, for rows that may never end.

use std::fmt::{Display, Write as _};
use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::text::printable;

/// Rows are held back, to learn the widths, until they fill this many bytes.
const LOOK_AHEAD: usize = 1 << 15;
/// A wider cell sticks out, so that it does not widen every row.
const WIDEST: usize = 60;
const SPACES: [u8; WIDEST + 2] = [b' '; WIDEST + 2];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Align {
    Left,
    Right,
}

/// A table with a header. Cells are made printable. Call [`end`](Self::end) after the last row.
pub(crate) struct TextTable<'w> {
    out: &'w mut dyn Write,
    columns: Vec<(Align, usize)>,
    /// Unwritten rows; cells hold no control codes, so tabs and line ends can part them.
    held: String,
    cell: String,
}

impl<'w> TextTable<'w> {
    pub(crate) fn start(out: &'w mut dyn Write, header: &[(&str, Align)]) -> io::Result<Self> {
        let columns = header.iter().map(|&(_, align)| (align, 0)).collect();
        let mut table = Self { out, columns, held: String::new(), cell: String::new() };
        table.row(&header.iter().map(|(title, _)| title as &dyn Display).collect::<Vec<_>>())?;
        Ok(table)
    }

    /// Cells past the last column are dropped.
    pub(crate) fn row(&mut self, cells: &[&dyn Display]) -> io::Result<()> {
        for (cell, (_, width)) in cells.iter().zip(&mut self.columns) {
            self.cell.clear();
            write!(self.cell, "{cell}").map_err(io::Error::other)?;
            let text = printable(&self.cell);
            *width = (*width).max(display_width(&text).min(WIDEST));
            self.held.push_str(&text);
            self.held.push('\t');
        }
        self.held.push('\n');
        if self.held.len() > LOOK_AHEAD { self.write_held() } else { Ok(()) }
    }

    pub(crate) fn end(mut self) -> io::Result<()> {
        self.write_held()
    }

    fn write_held(&mut self) -> io::Result<()> {
        let mut line = Vec::new();
        for row in self.held.lines() {
            line.clear();
            for (cell, &(align, width)) in row.split('\t').zip(&self.columns) {
                let padding = width.saturating_sub(display_width(cell));
                let before = if align == Align::Right { padding } else { 0 };
                line.extend_from_slice(&SPACES[..before]);
                line.extend_from_slice(cell.as_bytes());
                line.extend_from_slice(&SPACES[..padding - before + 2]);
            }
            line.truncate(line.trim_ascii_end().len());
            line.push(b'\n');
            self.out.write_all(&line)?;
        }
        self.held.clear();
        Ok(())
    }
}

fn display_width(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.width() }
}
