//! Lists of numbers, as people type and paste them.
//!
//! The module `lexer` defines what a list means. `plain` reads the same numbers faster where the text
//! is simple enough, and `stream` shares the text out between the two.

mod amounts;
mod brackets;
mod commas;
mod counted;
mod gap;
pub mod label;
mod lexer;
mod plain;
mod rows;
mod sink;
mod stream;

pub use amounts::Amounts;
pub use counted::Counted;
pub use rows::Rows;
pub use sink::{MarkChoice, Sink, Style};

use crate::error::{Result, quoted};
use crate::number::{self, Mark, Number};
use crate::place::Place;
use crate::text::Text;

/// Streams a list into `sink`, in linear time, parsing on the ambient rayon pool.
///
/// # Errors
/// If the sink refuses a word, or the separators are doubtful. An empty list is no error.
pub fn read<S: Sink>(text: Text, style: Style, mut sink: S) -> Result<S> {
    stream::run(text, style, &mut sink, stream::Sizes::TUNED)?;
    Ok(sink)
}

/// Reads whole numbers of 64 bits, and fails as [`read`] does.
pub fn integers(text: Text) -> Result<Vec<i64>> {
    Ok(read(text, Style::List, Amounts::whole())?.finish()?.units)
}

/// Reads the value of an option, in which a comma always separates and a point is a decimal one.
///
/// # Errors
/// As [`read`].
pub fn option(list: &str) -> Result<Vec<coin_core::Decimal>> {
    let numbers = Text::of(list.to_owned()).and_then(|text| read(text, Style::Option, Vec::new()));
    numbers.map_err(|error| error.without_place())
}

impl Sink for Vec<u64> {
    fn word(&mut self, word: &str, _: Place) -> Result<()> {
        amounts::check_count(self.len() + 1)?;
        self.push(number::whole(word)?);
        Ok(())
    }
}

impl Sink for Vec<coin_core::Decimal> {
    fn word(&mut self, word: &str, _: Place) -> Result<()> {
        let number = Number::parse(word, Mark::Point).and_then(Number::to_decimal);
        self.push(number.map_err(|flaw| flaw.error(&quoted(word)))?);
        Ok(())
    }
}

#[cfg(test)]
mod tests;
