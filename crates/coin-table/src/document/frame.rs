//! Tables and matrices that a program holds in memory.

use std::borrow::Cow;

use super::sheet::{Origin, Sheet};
use crate::cell::CellKind;
use crate::error::{ReadError, Result, count, quoted};
use crate::huge_pages::copy_to_huge_pages;
use crate::list::Amounts;
use crate::number::{Mark, Number, Scaled, with_clear_point};
use crate::place::{Location, Place};

/// One cell of a [`Column`] of mixed types.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value<'a> {
    /// A missing value.
    Empty,
    /// A whole number.
    Integer(i64),
    /// Counts as its shortest decimal form. NaN is a missing value.
    Float(f64),
    /// An exact number, written with a decimal point if it has a fraction.
    Decimal(Cow<'a, str>),
    /// Read as a cell of a text file is, so it may be a number too.
    Text(Cow<'a, str>),
}

/// Typed cells in memory, for [`Source::columns`](crate::Source::columns) and its kin.
///
/// A float counts as its shortest decimal form, so 0.1 is exactly a tenth. NaN is an empty cell,
/// and infinity is `inf`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Column<'a> {
    /// Whole numbers.
    Integers(Cow<'a, [i64]>),
    /// Floats of 64 bits.
    Floats(Cow<'a, [f64]>),
    /// Floats of 32 bits, whose shortest forms are shorter.
    Singles(Cow<'a, [f32]>),
    /// Text, or values of mixed types.
    Values(Vec<Value<'a>>),
}

impl Column<'_> {
    /// Whether it has no cell.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The number of cells.
    pub fn len(&self) -> usize {
        match self {
            Self::Integers(values) => values.len(),
            Self::Floats(values) => values.len(),
            Self::Singles(values) => values.len(),
            Self::Values(values) => values.len(),
        }
    }

    /// Hands `take` the text and the kind of a cell.
    #[inline]
    pub fn with_cell<T>(&self, index: usize, take: impl FnOnce(&str, CellKind) -> T) -> T {
        let number = CellKind::Number;
        let float = match self {
            Self::Integers(values) => {
                return take(itoa::Buffer::new().format(values[index]), number);
            }
            Self::Floats(values) => values[index],
            Self::Singles(values) if values[index].is_finite() => {
                return take(without_point(zmij::Buffer::new().format(values[index])), number);
            }
            Self::Singles(values) => values[index].into(),
            Self::Values(values) => match &values[index] {
                Value::Empty => f64::NAN,
                Value::Integer(value) => return take(itoa::Buffer::new().format(*value), number),
                Value::Float(value) => *value,
                Value::Decimal(text) => return take(text, number),
                Value::Text(text) => return take(text, CellKind::Quoted),
            },
        };
        take(float_text(float, &mut zmij::Buffer::new()), number)
    }
}

/// The shortest decimal form. A whole float has no point, so that it can name a seat.
#[inline]
pub(crate) fn float_text(value: f64, buffer: &mut zmij::Buffer) -> &str {
    if value.is_nan() { "" } else { without_point(buffer.format(value)) }
}

fn without_point(text: &str) -> &str {
    text.strip_suffix(".0").unwrap_or(text)
}

impl Sheet {
    pub(crate) fn of_columns(columns: &[(String, Column)]) -> Result<Self> {
        let rows = columns.first().map_or(0, |(_, column)| column.len());
        let mut sheet = Self::new(Origin::Frame);
        for (index, (header, column)) in columns.iter().enumerate() {
            if column.len() != rows {
                let (header, values) = (quoted(header), count(column.len(), "value"));
                let cause = format!("the column {header} has {values}, but the first has {rows}");
                return Err(ReadError::new(cause, "give every column the same length"));
            }
            sheet.push([0, index], header, CellKind::Quoted)?;
        }
        for row in 0..rows {
            for (index, (_, column)) in columns.iter().enumerate() {
                column.with_cell(row, |text, kind| sheet.push([row + 1, index], text, kind))?;
            }
        }
        Ok(sheet.finish())
    }
}

/// Bare numbers, row by row.
#[derive(Debug)]
pub struct Array<'a> {
    /// All the rows, one after another.
    pub cells: Column<'a>,
    /// The cells in a row.
    pub width: usize,
    /// The supplies and demands of a tableau.
    pub margins: Option<[Column<'a>; 2]>,
}

impl Array<'_> {
    /// Positions in arrays count from 0.
    pub fn locate(&self, index: usize) -> Location {
        let (row, column) = (index / self.width, index % self.width);
        let place = Place { line: row as u64 + 1, column: column as u64 + 1 };
        let label = if self.width == 1 {
            format!("position {row}")
        } else {
            format!("row {row}, column {column}")
        };
        Location { place, label: Some(label), file: None }
    }

    /// The cells as exact amounts, which messages call `what`. Whole numbers that it owns are not copied.
    ///
    /// # Errors
    /// If a cell is no number, or they do not fit in one unit of 64 bits.
    pub fn into_amounts(self, what: &str) -> Result<Scaled> {
        let is_whole = |value: &f64| value.abs() < 1e15 && *value == (*value as i64) as f64;
        let units = match self.cells {
            Column::Integers(Cow::Owned(values)) => values,
            Column::Integers(values) => copy_to_huge_pages(&values),
            Column::Floats(values) if values.iter().all(is_whole) => {
                values.iter().map(|&value| value as i64).collect()
            }
            _ => return self.read_amounts(what),
        };
        Ok(Scaled { units, places: 0 })
    }

    fn read_amounts(&self, what: &str) -> Result<Scaled> {
        let mut amounts = Amounts::default();
        for index in 0..self.cells.len() {
            let pushed = self.cells.with_cell(index, |text, _| {
                let text = if text.is_empty() { "NaN" } else { text };
                let number =
                    Number::parse(text, Mark::Point).and_then(|number| amounts.convert(number));
                amounts.push(
                    number.map_err(|flaw| flaw.error(&format!("the {what} {}", quoted(text))))?,
                )
            });
            pushed.map_err(|error| error.at(self.locate(index)))?;
        }
        amounts.finish()
    }

    /// The array as lines of text, in which a missing value is no number.
    pub fn as_list(&self) -> String {
        let mut text = String::new();
        for index in 0..self.cells.len() {
            self.cells.with_cell(index, |cell, _| {
                text += &with_clear_point(if cell.is_empty() { "NaN" } else { cell })
            });
            text.push(if (index + 1) % self.width == 0 { '\n' } else { '\t' });
        }
        text
    }
}
