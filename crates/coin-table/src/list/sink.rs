//! Who takes the numbers of a list.

use crate::error::Result;
use crate::number::Mark;
use crate::place::Place;

/// What a list is for, which decides what it may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// One flat list.
    List,
    /// A row to a line, or to an inner pair of brackets.
    Rows,
    /// Counts say where cases end, so brackets and lines mean nothing.
    Counted,
    /// The value of an option, where a comma always separates.
    Option,
}

/// What a sink knows of the decimal mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkChoice {
    /// It has no use for one, or no option that could name it.
    Unused,
    /// The user has not named it.
    Unknown,
    /// The user has named it.
    Named(Mark),
}

/// Takes the numbers of a list in order.
pub trait Sink: Send {
    /// Takes one word, or refuses it.
    fn word(&mut self, word: &str, place: Place) -> Result<()>;

    /// Takes a stretch of numbers from the fast path. Finding the place of one is slow.
    fn numbers(&mut self, values: &[i64], place_of: &dyn Fn(usize) -> Place) -> Result<()> {
        let mut digits = itoa::Buffer::new();
        values.iter().enumerate().try_for_each(|(index, &value)| {
            self.word(digits.format(value), Place::START).map_err(|error| error.at(place_of(index)))
        })
    }

    /// What it knows of the decimal mark, which decides whether a comma may be one.
    fn decimals(&self) -> MarkChoice {
        MarkChoice::Unused
    }

    /// Is told that the list is JSON, in which a point is always a decimal one.
    fn expect_points(&mut self) {}

    /// Is told that a row has ended, where the style has rows.
    fn end_row(&mut self) -> Result<()> {
        Ok(())
    }

    /// Whether the rest of the input is to be ignored.
    fn is_done(&self) -> bool {
        false
    }
}
