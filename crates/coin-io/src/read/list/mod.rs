//! Lists of numbers, as people type and paste them.
//!
//! The [`lexer`] defines what a list means. [`plain`] reads the same numbers faster where the text
//! is simple enough, and [`stream`] shares the text out between the two.

mod brackets;
mod counted;
mod gap;
pub(super) mod label;
mod level_order;
mod lexer;
mod plain;
mod stream;
mod values;

pub(super) use counted::Counted;
pub(super) use level_order::LevelOrder;
use values::Values;

use super::error::{ReadError, Result, count, flag, quoted};
use super::number::{self, Decimal, Flaw, Mark};
use super::place::Place;
use super::source::Source;
use super::text::Text;

/// What a list is for, which decides what it may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    /// One flat list.
    List,
    /// A row to a line, or to an inner pair of brackets.
    Rows,
    /// Counts say where cases end, so brackets and lines mean nothing.
    Counted,
    /// The value of an option, where a comma always separates.
    Option,
}

/// Takes the numbers of a list in order.
pub(super) trait Sink: Send {
    /// Takes one word, or refuses it.
    fn word(&mut self, word: &str, place: Place) -> Result<()>;

    /// Takes a stretch of numbers from the fast path. Finding the place of one is slow.
    fn numbers(&mut self, values: &[i64], place_of: &dyn Fn(usize) -> Place) -> Result<()> {
        let mut digits = itoa::Buffer::new();
        values.iter().enumerate().try_for_each(|(index, &value)| {
            self.word(digits.format(value), Place::START).map_err(|error| error.at(place_of(index)))
        })
    }

    fn end_row(&mut self) -> Result<()> {
        Ok(())
    }

    /// Whether the rest of the input is to be ignored.
    fn is_done(&self) -> bool {
        false
    }
}

pub(super) fn read<S: Sink>(text: Text, style: Style, mut sink: S) -> Result<S> {
    stream::run(text, style, &mut sink, stream::Sizes::TUNED)?;
    Ok(sink)
}

/// Reads a list of whole numbers from 0 to 2^64 − 1, such as the heaps of a game.
///
/// It takes all that a list of holdings may hold: brackets, a label, comments, full-width digits.
///
/// ```
/// use coin_io::{Source, read_naturals};
///
/// let heaps = read_naturals(Source::bytes("heaps", "piles = [3, 18446744073709551615]"))?;
/// assert_eq!(heaps, [3, u64::MAX]);
/// # Ok::<(), coin_io::ReadError>(())
/// ```
///
/// # Errors
/// If a word is no such number, or the separators are doubtful. An empty list is no error.
pub fn read_naturals(source: Source<'_>) -> std::result::Result<Vec<u64>, ReadError> {
    source.read(|text| read(text, Style::List, Vec::new()))
}

/// Reads a list of whole numbers that may be negative, as [`read_naturals`] does.
///
/// # Errors
/// If a word is no whole number of 64 bits, or the separators are doubtful.
pub fn read_integers(source: Source<'_>) -> std::result::Result<Vec<i64>, ReadError> {
    source.read(integers)
}

pub(super) fn integers(text: Text) -> Result<Vec<i64>> {
    Ok(read(text, Style::List, Values::default())?.0)
}

/// The LIST of an option.
fn option<S: Sink>(name: &str, list: &str, sink: S) -> Result<S> {
    let outcome = Text::of(list.to_owned()).and_then(|text| read(text, Style::Option, sink));
    outcome.map_err(|error| error.without_place().in_file(&flag(name)))
}

pub(super) fn option_integers(name: &str, list: &str) -> Result<Vec<i64>> {
    Ok(option(name, list, Values::default())?.0)
}

pub(super) fn option_costs(name: &str, list: &str) -> Result<Vec<Decimal>> {
    option(name, list, Vec::new())
}

impl Sink for Values {
    fn word(&mut self, word: &str, _: Place) -> Result<()> {
        self.extend(&[number::whole(word)?])
    }

    fn numbers(&mut self, values: &[i64], _: &dyn Fn(usize) -> Place) -> Result<()> {
        self.extend(values)
    }
}

impl Sink for Vec<u64> {
    fn word(&mut self, word: &str, _: Place) -> Result<()> {
        values::check_count(self.len() + 1)?;
        self.push(number::whole(word)?);
        Ok(())
    }
}

impl Sink for Vec<Decimal> {
    fn word(&mut self, word: &str, _: Place) -> Result<()> {
        let cost = Decimal::parse(word, Mark::Point).and_then(|cost| match cost.is_negative() {
            true => Err(Flaw::Negative),
            false => cost.rounded(0).scaled::<i64>(0).map(|_| cost),
        });
        self.push(cost.map_err(|flaw| flaw.error(&format!("the cost {}", quoted(word))))?);
        Ok(())
    }
}

/// Rows of equal length.
#[derive(Debug, Default)]
pub(super) struct Rows {
    pub(super) values: Values,
    pub(super) rows: usize,
    pub(super) columns: usize,
    row_place: Option<Place>,
}

impl Sink for Rows {
    fn word(&mut self, word: &str, place: Place) -> Result<()> {
        self.row_place.get_or_insert(place);
        self.values.word(word, place)
    }

    fn end_row(&mut self) -> Result<()> {
        let length = self.values.0.len() - self.rows * self.columns;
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

#[cfg(test)]
mod tests;
