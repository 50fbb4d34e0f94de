//! What a table says of its seats, besides their holdings.

use coin_core::{Decimal, Names};

use crate::read::error::{ReadError, Result};
use crate::read::place::Location;
use crate::read::roles::Role;
use crate::read::table::Column;

#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::read) struct Details {
    pub(in crate::read) names: Option<Names>,
    pub(in crate::read) target: Option<Vec<i64>>,
    pub(in crate::read) share: Option<Vec<u64>>,
    pub(in crate::read) min: Option<Vec<i64>>,
    pub(in crate::read) max: Option<Vec<Option<i64>>>,
    pub(in crate::read) capacity: Option<Vec<Option<i64>>>,
    pub(in crate::read) handling: Option<Vec<Option<Decimal>>>,
    pub(in crate::read) shortage: Option<Vec<Option<Decimal>>>,
    pub(in crate::read) excess: Option<Vec<Option<Decimal>>>,
    /// The seats that have no row in this case.
    pub(in crate::read) absent: Vec<usize>,
}

impl Details {
    pub(super) fn set(&mut self, role: Role, column: Column) {
        match role {
            Role::Target => self.target = Some(column.values.units),
            Role::Share => self.share = Some(column.values.unsigned()),
            Role::Min => self.min = Some(column.values.units),
            Role::Max => self.max = Some(column.optional()),
            Role::Handling => self.handling = Some(column.prices()),
            Role::Shortage => self.shortage = Some(column.prices()),
            Role::Excess => self.excess = Some(column.prices()),
            _ => self.capacity = Some(column.optional()),
        }
    }

    pub(super) fn check_ranges(&self, place: impl Fn(usize) -> Location) -> Result<()> {
        for (row, max) in self.max.iter().flatten().enumerate() {
            let min = self.min.as_ref().map_or(0, |min| min[row]);
            if let Some(max) = max.filter(|&max| min > max) {
                let cause = format!("the min {min} is above the max {max}");
                return Err(
                    ReadError::new(cause, "swap or mend them; a missing min is 0").at(place(row))
                );
            }
        }
        Ok(())
    }

    /// The first role in which two rows differ.
    pub(in crate::read) fn difference(&self, rows: [usize; 2]) -> Option<Role> {
        fn differ<T: PartialEq>(column: &Option<Vec<T>>, [one, other]: [usize; 2]) -> bool {
            column.as_ref().is_some_and(|column| column[one] != column[other])
        }
        let roles = [
            (Role::Target, differ(&self.target, rows)),
            (Role::Share, differ(&self.share, rows)),
            (Role::Min, differ(&self.min, rows)),
            (Role::Max, differ(&self.max, rows)),
            (Role::Capacity, differ(&self.capacity, rows)),
            (Role::Handling, differ(&self.handling, rows)),
            (Role::Shortage, differ(&self.shortage, rows)),
            (Role::Excess, differ(&self.excess, rows)),
        ];
        roles.into_iter().find_map(|(role, differs)| differs.then_some(role))
    }

    /// The details of one case, from the row that each seat has in it.
    pub(in crate::read) fn select(&self, rows: &[Option<usize>]) -> Self {
        fn pick<T: Copy + Default>(
            column: &Option<Vec<T>>,
            rows: &[Option<usize>],
        ) -> Option<Vec<T>> {
            let column = column.as_ref()?;
            Some(rows.iter().map(|row| row.map_or_else(T::default, |row| column[row])).collect())
        }
        Self {
            names: self.names.clone(),
            target: pick(&self.target, rows),
            share: pick(&self.share, rows),
            min: pick(&self.min, rows),
            max: pick(&self.max, rows),
            capacity: pick(&self.capacity, rows),
            handling: pick(&self.handling, rows),
            shortage: pick(&self.shortage, rows),
            excess: pick(&self.excess, rows),
            absent: (0..rows.len()).filter(|&seat| rows[seat].is_none()).collect(),
        }
    }
}
