//! Lists in rows, as a grid has them.

use super::amounts::Amounts;
use super::sink::{MarkChoice, Sink};
use crate::error::{ReadError, Result, count};
use crate::place::Place;

/// Rows of equal length.
#[derive(Debug, Default)]
pub struct Rows {
    /// All the rows, one after another.
    pub values: Amounts,
    rows: usize,
    /// The length of each.
    pub columns: usize,
    row_place: Option<Place>,
}

impl Rows {
    /// Collects rows into `values`.
    pub fn new(values: Amounts) -> Self {
        Self { values, ..Self::default() }
    }
}

impl Sink for Rows {
    fn word(&mut self, word: &str, place: Place) -> Result<()> {
        self.row_place.get_or_insert(place);
        self.values.word(word, place)
    }

    fn decimals(&self) -> MarkChoice {
        self.values.decimals()
    }

    fn expect_points(&mut self) {
        self.values.expect_points();
    }

    fn end_row(&mut self) -> Result<()> {
        let length = self.values.len() - self.rows * self.columns;
        let place = self.row_place.take().unwrap_or(Place::START);
        self.rows += 1;
        if self.rows == 1 {
            self.columns = length;
        } else if length != self.columns {
            let (row, has) = (self.rows, count(length, "number"));
            let cause = format!("row {row} has {has}, but row 1 has {}", self.columns);
            return Err(ReadError::new(cause, "give every row the same length").at(place));
        }
        Ok(())
    }
}
