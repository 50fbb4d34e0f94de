//! The numbers that a table gives for each of its rows, by role.

use coin_core::Decimal;
use coin_table::error::Result;
use coin_table::{Flaw, NumberColumn, Role};

use crate::role::{EXCESS, HANDLING, SHORTAGE};
use crate::step::{Round, Step};

/// A number or none for each row, in units of 10^−`places`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Values {
    pub(crate) cells: Vec<Option<i64>>,
    pub(crate) places: u32,
}

impl From<NumberColumn> for Values {
    fn from(column: NumberColumn) -> Self {
        Self { places: column.values.places, cells: column.optional() }
    }
}

impl Values {
    pub(crate) fn full(units: impl IntoIterator<Item = i64>, places: u32) -> Self {
        Self { cells: units.into_iter().map(Some).collect(), places }
    }

    pub(crate) fn get(&self, row: usize) -> Option<Decimal> {
        self.cells[row].map(|units| Decimal::new(units.into(), self.places))
    }

    pub(crate) fn decimals(&self) -> Vec<Option<Decimal>> {
        (0..self.cells.len()).map(|row| self.get(row)).collect()
    }

    pub(crate) fn steps(&self, step: Step, round: Round, role: Role) -> Result<Vec<Option<i64>>> {
        let count = |units: i64| step.count(units.into(), self.places, round, role);
        self.cells.iter().map(|cell| cell.map(count).transpose()).collect()
    }

    /// Changes to a unit with at least this many places.
    fn refine(&mut self, places: u32, role: Role) -> Result<()> {
        let factor = 10_i64.pow(places.saturating_sub(self.places));
        for units in self.cells.iter_mut().flatten() {
            *units = units
                .checked_mul(factor)
                .ok_or_else(|| Flaw::TooLarge.error(&format!("a {role}")))?;
        }
        self.places = self.places.max(places);
        Ok(())
    }
}

/// The columns of numbers of one table.
#[derive(Clone, Debug, Default)]
pub(crate) struct Details(Vec<(Role, Values)>);

impl Details {
    pub(crate) fn set(&mut self, role: Role, values: Values) {
        self.0.push((role, values));
    }

    pub(crate) fn get(&self, role: Role) -> Option<&Values> {
        self.0.iter().find(|(other, _)| *other == role).map(|(_, values)| values)
    }

    pub(crate) fn has(&self, role: Role) -> bool {
        self.get(role).is_some()
    }

    pub(crate) fn has_prices(&self) -> bool {
        [HANDLING, SHORTAGE, EXCESS].into_iter().any(|role| self.has(role))
    }

    pub(crate) fn rename(&mut self, old: Role, new: Role) {
        self.0.iter_mut().filter(|(role, _)| *role == old).for_each(|(role, _)| *role = new);
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = (Role, &mut Values)> {
        self.0.iter_mut().map(|(role, values)| (*role, values))
    }

    /// The numbers of these rows, in this order; `None` is a row of empty cells.
    pub(crate) fn select(&self, rows: impl Iterator<Item = Option<usize>> + Clone) -> Self {
        let pick = |(role, values): &(Role, Values)| {
            let cells = rows.clone().map(|row| values.cells[row?]).collect();
            (*role, Values { cells, places: values.places })
        };
        Self(self.0.iter().map(pick).collect())
    }

    /// Puts the rows of `other` below these. `rows` are the lengths of the two.
    pub(crate) fn append(&mut self, other: Self, rows: [usize; 2]) -> Result<()> {
        for (role, mut below) in other.0 {
            if !self.has(role) {
                self.set(role, Values { cells: vec![None; rows[0]], places: 0 });
            }
            for (_, above) in self.iter_mut().filter(|(other, _)| *other == role) {
                above.refine(below.places, role)?;
                below.refine(above.places, role)?;
                above.cells.append(&mut below.cells);
            }
        }
        self.iter_mut().for_each(|(_, values)| values.cells.resize(rows[0] + rows[1], None));
        Ok(())
    }
}
