//! The seat and the case of each row of a table.

use coin_table::error::{Result, flag, setting};
use coin_table::names::Register;
use coin_table::{ReadError, Row};

use crate::groups::BETWEEN_KEYS;
use crate::reading::Reading;
use crate::role::{BY, NAME};

#[derive(Debug, Default)]
pub(crate) struct Keys {
    name: Option<usize>,
    by: Vec<usize>,
    pub(crate) seats: Register,
    pub(crate) cases: Register,
    /// Empty if no column names the seats.
    pub(crate) seat_of_row: Vec<u32>,
    pub(crate) case_of_row: Vec<u32>,
    key: String,
}

impl Keys {
    /// Rows can stand for seats by their order only where nothing else could name them.
    pub(crate) fn new(reading: &Reading, sums: bool, is_name_off: bool) -> Result<Self> {
        let (name, by) = (reading.table.column(NAME), reading.columns(BY));
        let is_by_order = is_name_off || reading.spare().next().is_none();
        if name.is_none() && (sums || !by.is_empty() && !is_by_order) {
            let cause = format!(
                "{} needs a column that names the seats",
                flag(if sums { "sum" } else { "by" })
            );
            let fix = format!("say which one does, with {}", setting("column", "name=HEADER"));
            return Err(reading.at(0, ReadError::new(cause, fix)));
        }
        Ok(Self { name, by, ..Self::default() })
    }

    #[inline]
    pub(crate) fn push(&mut self, reading: &Reading, row: &Row) -> Result<()> {
        if let Some(&column) =
            self.name.iter().chain(&self.by).find(|&&column| row[column].text.is_empty())
        {
            let cause = if self.name == Some(column) {
                "this seat has no name"
            } else {
                "this row belongs to no case"
            };
            let fix = format!(
                "fill in this cell, or leave such rows out with {}",
                reading.leaving_out(column, "")
            );
            return Err(reading.table.error(&row[column], cause, fix));
        }
        let latest = |of_row: &[u32]| of_row.last().copied().unwrap_or(0);
        if let Some(name) = self.name {
            self.seat_of_row.push(self.seats.enter(&row[name].text, latest(&self.seat_of_row)));
        }
        let case = match self.by[..] {
            [] => 0,
            _ => self.cases.enter(key_of(row, &self.by, &mut self.key), latest(&self.case_of_row)),
        };
        self.case_of_row.push(case);
        Ok(())
    }

    pub(crate) fn case_count(&self) -> usize {
        self.cases.len().max(1)
    }

    pub(crate) fn name_of(&self, row: usize) -> Option<&str> {
        self.seat_of_row.get(row).map(|&seat| self.seats.name(seat as usize))
    }
}

/// The cells of these columns as one text, which may be kept in `buffer`.
#[inline]
pub(crate) fn key_of<'k>(row: &'k Row, columns: &[usize], buffer: &'k mut String) -> &'k str {
    if let [only] = columns {
        return &row[*only].text;
    }
    buffer.clear();
    for (at, &column) in columns.iter().enumerate() {
        buffer.extend([if at > 0 { BETWEEN_KEYS } else { "" }, &row[column].text]);
    }
    buffer
}
