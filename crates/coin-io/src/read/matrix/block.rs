//! A rectangle of costs.

use crate::read::error::{ReadError, Result, count};
use crate::read::limits::CELLS;
use crate::read::number::Scaled;
use crate::read::roles::Role;
use crate::read::rounding::Rounding;
use crate::read::table::{Cell, Column, Numbers, Row, Table, filled};

/// An empty cell, and one that says in so many words that there is no link.
pub(super) const EMPTY: i64 = -1;
pub(super) const CLOSED: i64 = -2;

/// Row by row, in units of 10^-`places`. A negative entry is no link.
pub(super) struct Block {
    pub(super) entries: Vec<i64>,
    pub(super) width: usize,
    pub(super) places: u32,
}

impl Block {
    pub(super) fn of(column: Column, width: usize) -> Self {
        let Scaled { units: mut entries, places } = column.values;
        column.empty.into_iter().for_each(|index| entries[index] = EMPTY);
        column.closed.into_iter().for_each(|index| entries[index] = CLOSED);
        Self { entries, width, places }
    }

    pub(super) fn rows(&self) -> usize {
        self.entries.len() / self.width
    }

    pub(super) fn into_costs(self) -> impl Iterator<Item = Option<u64>> {
        self.entries.into_iter().map(|entry| u64::try_from(entry).ok())
    }
}

/// Collects a block row by row.
pub(super) struct Rows<'a> {
    numbers: Numbers<'a>,
    width: usize,
    cells: usize,
}

impl<'a> Rows<'a> {
    pub(super) fn new(table: &Table, width: usize, rounding: &'a Rounding) -> Self {
        Self { numbers: Numbers::new(table, Role::Entry, 0).rounded(rounding), width, cells: 0 }
    }

    /// Expects a row for each column, if the seats bear that out.
    pub(super) fn expect_square(&mut self, seats: usize) {
        self.numbers.expect(self.width.min(seats).pow(2));
    }

    /// Takes the costs of a row, of which `start` is the first cell. Missing ones are empty.
    pub(super) fn push(&mut self, table: &Table, start: &Cell, costs: &Row<'a>) -> Result<()> {
        if filled(costs) > self.width {
            let (cells, width) = (count(filled(costs), "cost"), self.width);
            let cause = format!("this row has {cells}, but there is room for {width}");
            return Err(table.error(start, cause, "give each receiver one column"));
        }
        self.cells += self.width;
        if self.cells > CELLS {
            return Err(too_large());
        }
        let missing = Cell { offset: start.offset, ..Cell::default() };
        let cells = costs.iter().chain(std::iter::repeat(&missing)).take(self.width);
        cells.into_iter().try_for_each(|cell| self.numbers.push_cell(table, cell))
    }

    pub(super) fn finish(self, table: &Table) -> Result<Block> {
        Ok(Block::of(self.numbers.finish(table)?, self.width))
    }
}

pub(super) fn too_large() -> ReadError {
    let cause = format!("a matrix has at most {CELLS} pairs of seats");
    ReadError::new(cause, "give coordinates, or a table of the links that matter")
}
