//! The rows below a table's header, without the extra lines among them.

use super::Table;
use crate::cell::{Cell, CellKind, Row, Separator, filled};
use crate::document::{Places, Sheet, hidden_error};
use crate::error::{Result, count};
use crate::limits::COLUMNS;
use crate::number::{all_digits, is_number};
use crate::role::{Role, Values};
use crate::table::extras;

impl<'a> Table<'a> {
    /// Replaces `row` with the next row of data, exactly as wide as the header. False at the end.
    #[inline]
    pub fn next(&mut self, row: &mut Vec<Cell<'a>>) -> Result<bool> {
        let (mut follows_blank, mut blank) = (false, 0);
        while self.records.next(row)? {
            // In a lone column, `""` is how a data frame writes a missing value.
            if filled(row) == 0 && !(self.width() == 1 && row[0].kind == CellKind::Quoted) {
                (follows_blank, blank) = (true, row[0].offset);
                continue;
            }
            if follows_blank && self.is_started && self.width() == 1 {
                self.skip_at("an empty row", blank);
            }
            let is_ordinary = row[0]
                .text
                .bytes()
                .next()
                .is_some_and(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii())
                && self.is_started
                && !follows_blank
                && !row[0].text.eq_ignore_ascii_case(&self.header.cells[0].text);
            if !is_ordinary && !self.records.is_regular() && self.is_extra(row, follows_blank) {
                continue;
            }
            if row.len() != self.header.cells.len() {
                self.fit(row)?;
            }
            self.is_started = true;
            if self.has_doubtful_cells() {
                self.check_cells(row)?;
            }
            if self.filters.iter().all(|filter| filter.keeps(row)) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline]
    pub(in crate::table) fn has_doubtful_cells(&self) -> bool {
        self.records.sheet().is_some_and(Sheet::has_doubtful_cells)
    }

    /// Refuses a role in a hidden column, and a formula without a value where text is due.
    fn check_cells(&self, row: &Row) -> Result<()> {
        self.roles
            .iter()
            .try_for_each(|&(role, column)| self.check_visible(role, self.heading(column)))?;
        let is_kept = self.filters.iter().all(|filter| filter.keeps(row));
        let texts = self.roles.iter().filter(|(role, _)| is_kept && role.values == Values::Text);
        let columns =
            texts.map(|&(_, column)| column).chain(self.filters.iter().map(|filter| filter.column));
        let cell =
            columns.map(|column| &row[column]).find(|cell| cell.kind == CellKind::Uncomputed);
        cell.map_or(Ok(()), |cell| Err(self.error(cell, "", "")))
    }

    pub(in crate::table) fn check_visible(&self, role: Role, cell: &Cell) -> Result<()> {
        let is_hidden =
            |cell: &Cell| self.records.sheet().is_some_and(|it| it.is_hidden(cell.offset));
        // A column of a derived table may draw on many, of which only some are hidden.
        let is_stated = |&column: &usize| {
            let heading = self.heading(column);
            heading.offset % COLUMNS == cell.offset % COLUMNS && is_hidden(heading)
        };
        if is_hidden(cell) && !self.stated.iter().any(is_stated) {
            let cause = format!("this column is hidden, but would have the role \"{role}\"");
            return Err(hidden_error(cause).at(self.place(cell.offset)));
        }
        Ok(())
    }

    /// Hands on the next rows, several times faster than [`next`](Self::next), for as long as they
    /// are plain whole numbers and `take` accepts them.
    pub fn take_plain(&mut self, take: impl FnMut(&[i64]) -> bool) {
        self.is_started |= self.records.take_plain(self.width(), take);
    }

    fn is_extra(&mut self, row: &Row<'a>, follows_blank: bool) -> bool {
        let raw = self.records.raw(row);
        let repeats_header = row.len() == self.width()
            && row.iter().zip(&self.header.cells).all(|(cell, heading)| cell.text == heading.text);
        if repeats_header
            || extras::is_decoration(raw)
            || extras::is_comment(row, raw, self.width())
        {
            return true;
        }
        let starts_with_name = self.column(self.schema.roles[0]) == Some(0);
        // A header of two rows has some of its cells merged across both.
        let is_merged_with = |(cell, heading): (&Cell, &Cell)| {
            cell.kind == CellKind::Merged && cell.text == heading.text
        };
        let continues_header = || {
            row.iter().zip(&self.header.cells).any(is_merged_with)
                && !row.iter().any(|cell| Self::is_amount(&cell.text))
        };
        if !self.is_started && (extras::is_units(row, starts_with_name) || continues_header()) {
            self.skip("a row of units", row);
        } else if follows_blank && self.width() > 1 && extras::is_footnote(row) {
            self.skip("a footnote", row);
        } else {
            return false;
        }
        true
    }

    /// Empty cells at the end of a row may be left out or added, but no others.
    fn fit(&self, row: &mut Vec<Cell<'a>>) -> Result<()> {
        let (width, cells) = (self.width(), filled(row));
        let is_aligned = self.records.separator.is_blanks();
        // In `A,1,200,` the thousands may have pushed an empty last cell over the edge.
        let is_group = |pair: &[Cell]| {
            is_number(&pair[0].text) && pair[1].text.len() == 3 && all_digits(&pair[1].text)
        };
        let is_pushed = self.records.separator == Separator::Byte(b',')
            && row.len() > width.max(self.header.shortest_row)
            && row.windows(2).any(is_group);
        if is_pushed || cells > width || is_aligned && cells != filled(&self.header.cells) {
            let cells = count(if is_pushed { row.len() } else { cells }, "cell");
            let cause = format!("this row has {cells}, but the header has {width}");
            let fix = match width {
                1 => "give each row its own line, or put # before the header if it is a title",
                _ => {
                    "give each column one cell, and put quotes around a cell that holds the separator"
                }
            };
            return Err(self.error(&row[0], cause, fix));
        }
        row.resize(width, self.records.padding(row));
        Ok(())
    }
}
