//! A column of exact numbers.

use super::extras;
use super::marks::Marks;
use super::rows::Table;
use super::shares::Denominators;
use crate::cell::{Cell, CellKind, HOW_TO_COMPUTE, Row};
use crate::chars::is_one_of;
use crate::currency;
use crate::error::{ReadError, Result, as_typed, quoted, setting};
use crate::huge_pages::prefer_huge_pages;
use crate::limits::DECIMALS;
use crate::number::{Flaw, Number, Scaled, plain, plain_prefix};
use crate::role::{Infinity, Role, Values};
use crate::rounding::{KEPT_DIGITS, Rounding};

/// Reads one column as exact numbers, in the way that its role asks for.
#[derive(Debug)]
pub struct Numbers<'a> {
    role: Role,
    column: usize,
    finished: NumberColumn,
    marks: Marks<'a>,
    rounding: Option<&'a Rounding>,
    currency: Option<&'static str>,
    denominators: Denominators,
    has_doubtful_cells: bool,
}

/// A finished column. Cells without a number hold 0 in `values`.
#[derive(Clone, Debug, Default)]
pub struct NumberColumn {
    /// The number of each row.
    pub values: Scaled,
    /// The rows whose cell is empty, or is a bound without limit.
    pub empty: Vec<usize>,
    /// The rows whose cost is infinite.
    pub closed: Vec<usize>,
}

impl NumberColumn {
    /// The numbers, with `None` where a cell has none.
    pub fn optional(self) -> Vec<Option<i64>> {
        let mut values: Vec<_> = self.values.units.into_iter().map(Some).collect();
        self.empty.into_iter().chain(self.closed).for_each(|row| values[row] = None);
        values
    }
}

impl<'a> Numbers<'a> {
    /// For this column, whatever role it has in the table.
    pub fn new(table: &Table, role: Role, column: usize) -> Self {
        let marks = Marks::new(table, column);
        let (finished, rounding, currency, denominators) = Default::default();
        let has_doubtful_cells = table.has_doubtful_cells();
        Self { role, column, finished, marks, rounding, currency, denominators, has_doubtful_cells }
    }

    /// For the column that has this role, if one does.
    pub fn of(table: &Table, role: Role) -> Option<Self> {
        table.column(role).map(|column| Self::new(table, role, column))
    }

    /// Rounds prices as `rounding` says, in place of to nine places.
    pub fn rounded(self, rounding: &'a Rounding) -> Self {
        Self { rounding: Some(rounding), ..self }
    }

    /// Its role.
    pub fn role(&self) -> Role {
        self.role
    }

    /// Reads its cell of the next row, or refuses it.
    #[inline]
    pub fn push(&mut self, table: &Table, row: &Row<'a>) -> Result<()> {
        self.push_cell(table, &row[self.column])
    }

    /// As [`push`](Self::push), for a cell from anywhere in the table.
    #[inline]
    pub fn push_cell(&mut self, table: &Table, cell: &Cell<'a>) -> Result<()> {
        if self.has_doubtful_cells {
            self.check(table, cell)?;
        }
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

    /// Refuses a cell of a workbook that is hidden or merged, or has not been computed.
    fn check(&self, table: &Table, cell: &Cell) -> Result<()> {
        table.check_visible(self.role, cell)?;
        let is_harmless =
            cell.kind == CellKind::Merged && !Table::is_amount(cell.text.trim_end_matches('%'));
        let refusal = cell.kind.refusal().filter(|_| !is_harmless);
        refusal.map_or(Ok(()), |error| Err(error.at(table.place(cell.offset))))
    }

    /// For a row from [`Table::take_plain`], while no row of another kind has come.
    #[inline]
    pub fn push_plain(&mut self, row: &[i64]) {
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
    pub fn expect(&mut self, cells: usize) {
        let units = &mut self.finished.values.units;
        if cells > 1 << 19 && units.try_reserve_exact(cells).is_ok() {
            prefer_huge_pages(units);
        }
    }

    fn read(&mut self, cell: &Cell<'a>) -> std::result::Result<i64, Flaw> {
        let (text, row, role) = (&*cell.text, self.finished.values.units.len(), self.role);
        if !text.starts_with(|c: char| c.is_ascii_digit()) {
            let is_infinite = extras::is_infinite(text);
            let list = match role.infinity {
                _ if is_empty(cell) && role.may_be_empty => Some(&mut self.finished.empty),
                Infinity::NoLimit if is_infinite || is_one_of(text, &["unlimited", "none"]) => {
                    Some(&mut self.finished.empty)
                }
                Infinity::Closed if is_infinite => Some(&mut self.finished.closed),
                Infinity::ClosedOrDash if is_infinite || extras::is_dash(text) => {
                    Some(&mut self.finished.closed)
                }
                _ => None,
            };
            if let Some(list) = list {
                list.push(row);
                return Ok(0);
            }
        }
        let (sign, number) = match role.values {
            Values::Share => (None, self.denominators.split(text, row).into()),
            _ if text.ends_with(['%', '％']) => return Err(Flaw::Percentage),
            _ => currency::signed(text),
        };
        if sign.is_some_and(|sign| *self.currency.get_or_insert(sign) != sign) {
            return Err(Flaw::NotANumber);
        }
        let reading = match number.len() == text.len() {
            true => self.marks.read(cell, row),
            false => self.marks.read(&Cell { text: number.into_owned().into(), ..*cell }, row),
        };
        reading.map_or(Ok(0), |number| self.convert(number?, row))
    }

    #[inline]
    fn convert(&mut self, number: Number, row: usize) -> std::result::Result<i64, Flaw> {
        if number.is_negative() && !self.role.may_be_negative {
            return Err(Flaw::Negative);
        }
        let values = &mut self.finished.values;
        match (self.role.values, self.rounding) {
            (Values::Whole, _) => number.scaled(0),
            (Values::Price, Some(rounding)) => rounding.convert(number, values),
            (Values::Price, _) if number.places_for(KEPT_DIGITS) > DECIMALS => Err(Flaw::TooFine),
            (Values::Share, _) if number.places() > DECIMALS => {
                self.denominators.rounded.push((row, number.to_float()));
                values.convert(number.rounded(DECIMALS))
            }
            (Values::Price | Values::Estimate | Values::Share, _) => {
                values.convert(number.rounded(DECIMALS))
            }
            (Values::Amount | Values::Text, _) => values.convert(number.exact()?),
        }
    }

    /// The column, once every row has been pushed.
    ///
    /// # Errors
    /// If a cell such as `2.400` has two readings.
    pub fn finish(mut self, table: &Table) -> Result<NumberColumn> {
        let Scaled { units, places } = &self.finished.values;
        let one = 10_i64.pow(*places);
        let has_hundreds = || {
            units.iter().any(|value| {
                value % one == 0 && (100..1000).contains(&(value / one).unsigned_abs())
            })
        };
        let is_amount = !matches!(self.role.values, Values::Price | Values::Share);
        for (row, cell, number) in self.marks.settle(table, is_amount, &has_hundreds) {
            let value = number.and_then(|number| self.convert(number, row));
            self.finished.values.units[row] =
                value.map_err(|flaw| self.refuse(table, &cell, flaw))?;
        }
        let Scaled { units, places } = &mut self.finished.values;
        if self.denominators.are_mixed(units, 10_i64.pow(*places)) {
            let cause = "some shares are percentages, and some are bare numbers above 1";
            return Err(table.error(table.heading(self.column), cause, "write them all alike"));
        }
        if self.role.values == Values::Share {
            let cancelled = self.denominators.cancel(units, *places);
            cancelled.map_err(|error| error.at(table.place(table.heading(self.column).offset)))?;
        }
        Ok(self.finished)
    }

    #[cold]
    fn refuse(&self, table: &Table, cell: &Cell, flaw: Flaw) -> ReadError {
        let (role, text) = (self.role, &*cell.text);
        let subject = format!("the {role} {}", quoted(text));
        let error = match (currency::strip(text).0, self.currency) {
            _ if is_empty(cell) => ReadError::new(
                format!("the {role} of this row is empty"),
                "fill it in, with 0 if there is none",
            ),
            _ if extras::is_formula(text) => {
                let cause = format!("the {role} is a formula that has not been computed");
                return table.error(cell, cause, HOW_TO_COMPUTE);
            }
            (Some(own), Some(first)) if own != first => {
                ReadError::new(format!("{subject} is not in {first}"), "give one currency")
            }
            // Textbooks bar a route with a big M or a cross.
            _ if flaw == Flaw::NotANumber && !text.contains(char::is_numeric) => {
                match role.infinity {
                    Infinity::ClosedOrDash => flaw
                        .error(&subject)
                        .with_fix("write a number, or - or inf for no link".into()),
                    Infinity::Closed => {
                        flaw.error(&subject).with_fix("write a number, or inf to forbid it".into())
                    }
                    _ => flaw.error(&subject),
                }
            }
            _ => flaw.error(&subject),
        };
        let is_about_row = !matches!(flaw, Flaw::TwoMarks | Flaw::TooFarApart | Flaw::Percentage);
        let error = error.at(table.place(cell.offset));
        if !(table.schema.is_filterable && is_about_row) {
            return error;
        }
        let test = format!("{}!={}", as_typed(&table.heading(self.column).text), as_typed(text));
        error.or_fix(&format!("leave such rows out with {}", setting("where", test)))
    }
}

/// R writes `NA` for a missing number.
fn is_empty(cell: &Cell) -> bool {
    cell.text.is_empty() || cell.text == "NA" && cell.kind != CellKind::Number
}
