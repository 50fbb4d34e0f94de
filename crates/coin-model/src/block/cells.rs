//! A rectangle of costs.

use coin_table::error::{ReadError, Result, count};
use coin_table::limits::CELLS;
use coin_table::{Cell, NumberColumn, Numbers, Role, Rounding, Row, Scaled, Table, filled};

/// An empty cell, and one that says in so many words that there is no link.
pub(crate) const EMPTY: i64 = i64::MIN + 1;
pub(super) const CLOSED: i64 = i64::MIN;

/// Row by row, in units of 10^-`places`.
pub(crate) struct Block {
    pub(crate) entries: Vec<i64>,
    pub(crate) width: usize,
    pub(crate) places: u32,
}

impl Block {
    pub(crate) fn of(column: NumberColumn, width: usize) -> Self {
        let Scaled { units: mut entries, places } = column.values;
        column.empty.into_iter().for_each(|index| entries[index] = EMPTY);
        column.closed.into_iter().for_each(|index| entries[index] = CLOSED);
        Self { entries, width, places }
    }

    pub(crate) fn rows(&self) -> usize {
        self.entries.len() / self.width
    }

    /// The other rows, if there are any, and each cell that `row` fills is their sum.
    pub(crate) fn without_sum(mut self, row: usize) -> Option<Self> {
        let totals: Vec<i64> =
            self.entries.drain(row * self.width..(row + 1) * self.width).collect();
        let adds_up = |(column, &total): (usize, &i64)| {
            let cells = self.entries.iter().skip(column).step_by(self.width);
            let sum: i128 = cells.filter(|&&it| it > EMPTY).map(|&it| i128::from(it)).sum();
            // Each cell may have been rounded by half a unit.
            total <= EMPTY || sum.abs_diff(total.into()) <= self.rows() as u128 / 2
        };
        (self.rows() > 0 && totals.iter().enumerate().all(adds_up)).then_some(self)
    }

    pub(crate) fn transposed(self) -> Self {
        let (rows, width) = (self.rows(), self.width);
        let entries =
            (0..rows * width).map(|at| self.entries[at % rows * width + at / rows]).collect();
        Self { entries, width: rows, places: self.places }
    }

    /// The entries, where none is negative.
    pub(crate) fn into_costs(self) -> impl Iterator<Item = Option<u64>> {
        self.entries.into_iter().map(|entry| u64::try_from(entry).ok())
    }
}

/// Collects a block row by row.
pub(crate) struct Rows<'a> {
    numbers: Numbers<'a>,
    width: usize,
    cells: usize,
}

impl<'a> Rows<'a> {
    pub(crate) fn new(table: &Table, role: Role, width: usize, rounding: &'a Rounding) -> Self {
        Self { numbers: Numbers::new(table, role, 0).rounded(rounding), width, cells: 0 }
    }

    /// Expects a row for each column.
    pub(crate) fn expect_square(&mut self) {
        self.numbers.expect(self.width.saturating_pow(2).min(CELLS));
    }

    /// Takes the costs of a row, of which `start` is the first cell. Missing ones are empty.
    pub(crate) fn push(&mut self, table: &Table, start: &Cell, costs: &Row<'a>) -> Result<()> {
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

    pub(crate) fn finish(self, table: &Table) -> Result<Block> {
        Ok(Block::of(self.numbers.finish(table)?, self.width))
    }
}

fn too_large() -> ReadError {
    let cause = format!("a matrix has at most {CELLS} pairs of seats");
    ReadError::new(cause, "give coordinates, or a table of the links that matter")
}
