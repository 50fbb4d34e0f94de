//! A rectangle of costs, from cells or from an array.

use rayon::prelude::*;

use crate::read::document::Array;
use crate::read::error::{ReadError, Result, count, quoted};
use crate::read::limits::CELLS;
use crate::read::number::{Decimal, Flaw, Mark, Scaled};
use crate::read::place::{Location, Place};
use crate::read::roles::Role;
use crate::read::rounding::Rounding;
use crate::read::table::{Cell, Column, Numbers, Row, Table, extras, filled};

/// An empty cell, and one that says in so many words that there is no link.
pub(super) const EMPTY: i64 = -1;
const CLOSED: i64 = -2;

/// Row by row, in units of 10^-`places`. A negative entry is no link.
pub(super) struct Block {
    pub(super) entries: Vec<i64>,
    pub(super) width: usize,
    pub(super) places: u32,
}

impl Block {
    fn of(column: Column, width: usize) -> Self {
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

    /// Reads the rows in parallel, and then brings them to one unit.
    pub(super) fn of_array(array: &Array, rounding: &Rounding) -> Result<Self> {
        const STRETCH: usize = 1 << 14;
        let read = |start: usize| {
            let mut column = Column::default();
            for index in start..array.cells.len().min(start + STRETCH) {
                array.cells.with_cell(index, |text, _| {
                    push(&mut column, text, rounding).map_err(|flaw| {
                        flaw.error(&format!("the cost {}", quoted(text)))
                            .at(position(index, array.width))
                    })
                })?;
            }
            Ok(column)
        };
        let starts: Vec<usize> = (0..array.cells.len()).step_by(STRETCH).collect();
        let parts: Vec<Result<Column>> = starts.into_par_iter().map(read).collect();
        let mut parts = parts.into_iter().collect::<Result<Vec<_>>>()?;
        let places = rounding.align(parts.iter_mut().map(|part| &mut part.values))?;
        let mut entries = Vec::with_capacity(array.cells.len());
        parts.into_iter().for_each(|part| entries.extend(Self::of(part, 1).entries));
        Ok(Self { entries, width: array.width, places })
    }
}

#[inline]
fn push(column: &mut Column, text: &str, rounding: &Rounding) -> std::result::Result<(), Flaw> {
    let (index, mut units) = (column.values.units.len(), 0);
    match Decimal::parse(text, Mark::Point) {
        Ok(cost) if cost.is_negative() => return Err(Flaw::Negative),
        Ok(cost) => units = rounding.convert(cost, &mut column.values)?,
        Err(_) if text.is_empty() => column.empty.push(index),
        Err(_) if extras::is_infinite(text) || extras::is_dash(text) => column.closed.push(index),
        Err(flaw) => return Err(flaw),
    }
    column.values.units.push(units);
    Ok(())
}

/// Positions in arrays count from 0.
fn position(index: usize, width: usize) -> Location {
    let (row, column) = (index / width, index % width);
    let place = Place { line: row as u64 + 1, column: column as u64 + 1 };
    Location { place, label: Some(format!("row {row}, column {column}")), file: None }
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
