//! What it takes to show a workbook's sheet as a spreadsheet does. A place is a row and a column.

use super::{Places, Sheet, Stored, hidden_error};
use crate::cell::CellKind;
use crate::error::Result;
use crate::limits::COLUMNS;
use crate::place::Location;

impl Sheet {
    pub(in crate::document) fn text_bytes(&self) -> usize {
        self.text.len()
    }

    /// Past the last row, and past the last column.
    pub(in crate::document) fn extent(&self) -> [usize; 2] {
        [self.rows, self.columns[1]]
    }

    /// Those of the filled cells, in order.
    pub(in crate::document) fn places(&self) -> impl ExactSizeIterator<Item = [usize; 2]> {
        self.cells.iter().map(Stored::place)
    }

    pub(in crate::document) fn place_of(&self, [row, column]: [usize; 2]) -> Location {
        self.locate(row * COLUMNS + column)
    }

    /// The index and the kind of a filled cell.
    pub(in crate::document) fn find(&self, at: [usize; 2]) -> Option<(usize, CellKind)> {
        let index = self.cells.binary_search_by_key(&at, Stored::place).ok()?;
        Some((index, self.cells[index].kind))
    }

    /// Gives the text of the cell at each index to a place that it is merged with.
    pub(in crate::document) fn copy(&mut self, copies: Vec<(usize, [usize; 2])>) {
        let mut cells: Vec<_> = copies
            .into_iter()
            .map(|(index, [row, column])| {
                let Stored { kind, text, .. } = self.cells[index];
                let kind = if kind == CellKind::Uncomputed { kind } else { CellKind::Merged };
                Stored { row: row as u32, column: column as u16, kind, text }
            })
            .collect();
        // A copy comes first, and so replaces any value that lies unseen below it.
        cells.append(&mut self.cells);
        cells.sort_by_key(Stored::place);
        cells.dedup_by_key(|cell| cell.place());
        self.cells = cells;
    }

    pub(in crate::document) fn retain(&mut self, keeps: impl Fn([usize; 2]) -> bool) {
        self.cells.retain(|cell| keeps(cell.place()));
    }

    /// Takes, for each row and each column, whether to leave it out.
    pub(in crate::document) fn leave_out(&mut self, rows: Vec<bool>, columns: Vec<bool>) {
        self.retain(|[row, column]| !rows[row] && !columns[column]);
        self.left_out = [rows, columns];
    }

    /// A sheet without words has no roles by which to tell the cells that matter, so all of them do.
    pub(in crate::document) fn check_bare_numbers(&self) -> Result<()> {
        if self.cells.iter().any(|cell| cell.kind == CellKind::Quoted) {
            return Ok(());
        }
        self.cells.iter().try_for_each(|cell| {
            let is_hidden = self.is_hidden(cell.column.into());
            let error =
                is_hidden.then(|| hidden_error("this column is hidden")).or(cell.kind.refusal());
            error.map_or(Ok(()), |error| Err(error.at(self.place_of(cell.place()))))
        })
    }
}
