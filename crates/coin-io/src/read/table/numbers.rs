//! A column of exact numbers.

use super::{Cell, CellKind, Marks, Row, Table, extras};
use crate::read::error::{ReadError, Result, quoted};
use crate::read::huge_pages::prefer_huge_pages;
use crate::read::number::{Decimal, Flaw, Scaled, plain, plain_prefix};
use crate::read::roles::Role;
use crate::read::rounding::Rounding;

pub(in crate::read) struct Numbers<'a> {
    role: Role,
    column: usize,
    finished: Column,
    marks: Marks<'a>,
    rounding: Option<&'a Rounding>,
}

/// A finished column. Cells without a number hold 0 in `values`.
#[derive(Default)]
pub(in crate::read) struct Column {
    pub(in crate::read) values: Scaled,
    /// The rows whose cell is empty, or is a bound without limit.
    pub(in crate::read) empty: Vec<usize>,
    /// The rows whose cost is infinite.
    pub(in crate::read) closed: Vec<usize>,
}

impl Column {
    pub(in crate::read) fn optional(self) -> Vec<Option<i64>> {
        let mut values: Vec<_> = self.values.units.into_iter().map(Some).collect();
        self.empty.into_iter().chain(self.closed).for_each(|row| values[row] = None);
        values
    }

    pub(in crate::read) fn prices(self) -> Vec<Option<coin_core::Decimal>> {
        let places = self.values.places;
        let price = |units: i64| coin_core::Decimal::new(units.into(), places);
        self.optional().into_iter().map(|units| units.map(price)).collect()
    }
}

impl<'a> Numbers<'a> {
    pub(in crate::read) fn new(table: &Table, role: Role, column: usize) -> Self {
        let marks = Marks::new(table, column);
        Self { role, column, finished: Column::default(), marks, rounding: None }
    }

    /// For the column that has this role, if one does.
    pub(in crate::read) fn of(table: &Table, role: Role) -> Option<Self> {
        table.column(role).map(|column| Self::new(table, role, column))
    }

    pub(in crate::read) fn rounded(self, rounding: &'a Rounding) -> Self {
        Self { rounding: Some(rounding), ..self }
    }

    pub(in crate::read) fn role(&self) -> Role {
        self.role
    }

    #[inline]
    pub(in crate::read) fn push(&mut self, table: &Table, row: &Row<'a>) -> Result<()> {
        self.push_cell(table, &row[self.column])
    }

    #[inline]
    pub(in crate::read) fn push_cell(&mut self, table: &Table, cell: &Cell<'a>) -> Result<()> {
        let value = match self.read_simple(cell) {
            Some(value) => value,
            None => {
                let value = self.read(cell).map_err(|flaw| self.refuse(table, cell, flaw))?;
                self.marks.share(table);
                value
            }
        };
        self.finished.values.units.push(value);
        Ok(())
    }

    /// For a row from [`Table::take_plain`], while no row of another kind has come.
    #[inline]
    pub(in crate::read) fn push_plain(&mut self, row: &[i64]) {
        self.finished.values.units.push(row[self.column]);
    }

    /// The common case, quickly: digits that need no finer unit, and show nothing new of the mark.
    #[inline]
    fn read_simple(&self, cell: &Cell) -> Option<i64> {
        let places = self.finished.values.places;
        let (whole, rest) =
            plain_prefix(cell.text.as_bytes()).filter(|_| !cell.text.starts_with('-'))?;
        let (fraction, digits) = match rest {
            [] if places == 0 => return Some(whole),
            [] => (0, 0),
            [b'.', digits @ ..]
                if self.marks.takes_a_point(cell, digits.len())
                    && digits.first() != Some(&b'-') =>
            {
                (plain(digits)?, digits.len() as u32)
            }
            _ => return None,
        };
        let unit = 10_i64.pow(places.checked_sub(digits)?);
        whole.checked_mul(10_i64.pow(places))?.checked_add(fraction * unit)
    }

    /// Expects this many cells, which spares a large matrix most of its page faults.
    pub(in crate::read) fn expect(&mut self, cells: usize) {
        let units = &mut self.finished.values.units;
        if cells > 1 << 19 && units.try_reserve_exact(cells).is_ok() {
            prefer_huge_pages(units);
        }
    }

    fn read(&mut self, cell: &Cell<'a>) -> std::result::Result<i64, Flaw> {
        let (text, row) = (&*cell.text, self.finished.values.units.len());
        if !text.starts_with(|c: char| c.is_ascii_digit()) {
            let is_bound = matches!(self.role, Role::Max | Role::Capacity | Role::Limit);
            if is_empty(cell) && self.role.may_be_empty()
                || is_bound
                    && (extras::is_infinite(text)
                        || extras::is_one_of(text, &["unlimited", "none"]))
            {
                self.finished.empty.push(row);
                return Ok(0);
            }
            if self.role.may_be_infinite() && extras::is_infinite(text)
                || self.role == Role::Entry && extras::is_dash(text)
            {
                self.finished.closed.push(row);
                return Ok(0);
            }
        }
        self.marks.read(cell, row).map_or(Ok(0), |number| self.convert(number?))
    }

    #[inline]
    fn convert(&mut self, number: Decimal) -> std::result::Result<i64, Flaw> {
        if number.is_negative() && !self.role.may_be_negative() {
            return Err(Flaw::Negative);
        }
        match self.rounding {
            _ if self.role.is_whole() => number.scaled(0),
            Some(rounding) => rounding.convert(number, &mut self.finished.values),
            None => self.finished.values.convert(number),
        }
    }

    pub(in crate::read) fn finish(mut self, table: &Table) -> Result<Column> {
        let Scaled { units, places } = &self.finished.values;
        let one = 10_i64.pow(*places);
        let has_hundreds =
            || units.iter().any(|value| (100..1000).contains(&(value / one).unsigned_abs()));
        for (row, cell, number) in self.marks.settle(table, self.role.is_whole(), &has_hundreds) {
            let value = number.and_then(|number| self.convert(number));
            self.finished.values.units[row] =
                value.map_err(|flaw| self.refuse(table, &cell, flaw))?;
        }
        Ok(self.finished)
    }

    #[cold]
    fn refuse(&self, table: &Table, cell: &Cell, flaw: Flaw) -> ReadError {
        let role = self.role;
        if is_empty(cell) {
            let cause = format!("the {role} of this row is empty");
            return table.error(
                cell,
                cause,
                "fill it in, with 0 if there is none, or remove the row",
            );
        }
        if extras::is_formula(&cell.text) {
            let cause = format!("the {role} is a formula with no stored value");
            return table.error(cell, cause, "open the file in a spreadsheet, and save it again");
        }
        let error =
            flaw.error(&format!("the {role} {}", quoted(&cell.text))).at(table.place(cell.offset));
        // Textbooks bar a route with a big M or a cross.
        match role {
            _ if cell.text.contains(char::is_numeric) => error,
            Role::Entry => error.with_mend("write a number, or - or inf for no link".into()),
            Role::Cost | Role::CostBack => {
                error.with_mend("write a number, or inf for no link".into())
            }
            _ => error,
        }
    }
}

/// R writes `NA` for a missing number.
fn is_empty(cell: &Cell) -> bool {
    cell.text.is_empty() || cell.text == "NA" && cell.kind != CellKind::Number
}
