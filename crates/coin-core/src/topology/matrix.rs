//! Costs that are given pair by pair.

use super::ABSENT;
use crate::Error;
use crate::wording::count;

/// Stands for the row, or the column, of a seat that has none.
const NONE: u32 = u32::MAX;

/// Given costs, row by row, for the seats that have a row and those that have a column.
#[derive(Debug)]
pub struct Matrix {
    /// By seat.
    row_of: Vec<u32>,
    column_of: Vec<u32>,
    width: usize,
    entries: Vec<u64>,
    pub(super) longest: u64,
    pub(super) tableau_rows: Option<usize>,
}

impl Matrix {
    pub(super) fn new(
        seats: usize,
        with_rows: impl ExactSizeIterator<Item = usize>,
        with_columns: impl ExactSizeIterator<Item = usize>,
        costs: impl IntoIterator<Item = Option<u64>>,
    ) -> Result<Self, Error> {
        let (rows, columns) = (with_rows.len(), with_columns.len());
        let (size, mut longest) = (rows.saturating_mul(columns), 0);
        let costs = costs.into_iter().take(size.saturating_add(1));
        let costs = costs.inspect(|cost| longest = longest.max(cost.unwrap_or(0)));
        let entries: Vec<u64> = costs.map(|cost| cost.unwrap_or(ABSENT)).collect();
        if entries.len() != size || size == 0 {
            let (rows, columns) = (count(rows, "row"), count(columns, "column"));
            let message = format!("a matrix of {rows} and {columns} needs one cost for each pair");
            return Err(Error::invalid(message));
        }
        let (row_of, column_of) = (places_in(with_rows, seats)?, places_in(with_columns, seats)?);
        Ok(Self { row_of, column_of, width: columns, entries, longest, tableau_rows: None })
    }

    /// Whether a seat may send.
    #[inline]
    pub fn has_row(&self, seat: usize) -> bool {
        self.row_of[seat] != NONE
    }

    /// Whether a seat may receive.
    #[inline]
    pub fn has_column(&self, seat: usize) -> bool {
        self.column_of[seat] != NONE
    }

    /// The entry for two seats, if there is one.
    #[inline]
    pub fn between(&self, from: usize, to: usize) -> Option<u64> {
        present(self.row(from).get(self.column_of[to] as usize))
    }

    /// The entries from one seat to several, which is quicker than asking for each.
    #[inline]
    pub fn costs_from(
        &self,
        from: usize,
        to: impl Iterator<Item = usize>,
    ) -> impl Iterator<Item = Option<u64>> {
        let (row, column_of) = (self.row(from), &self.column_of[..]);
        to.map(move |to| present(row.get(column_of[to] as usize)))
    }

    /// Empty for a seat that has none.
    #[inline]
    fn row(&self, seat: usize) -> &[u64] {
        match self.row_of[seat] {
            NONE => &[],
            row => &self.entries[row as usize * self.width..][..self.width],
        }
    }
}

#[inline]
fn present(entry: Option<&u64>) -> Option<u64> {
    entry.copied().filter(|&entry| entry != ABSENT)
}

/// The place of each seat in a list of some of them.
fn places_in(listed: impl Iterator<Item = usize>, seats: usize) -> Result<Vec<u32>, Error> {
    let mut places = vec![NONE; seats];
    for (place, seat) in (0..).zip(listed) {
        let Some(own @ &mut NONE) = places.get_mut(seat) else {
            return Err(Error::invalid("each row, and each column, needs a seat of its own"));
        };
        *own = place;
    }
    Ok(places)
}
