//! Whether the commas of a list could be decimal marks.
//!
//! Numbers with nothing but a comma between them form a run. In `25,50; -10,25; 3` every run reads
//! as one number with a decimal comma. One run that does not, such as `9,8,17`, shows that commas
//! separate.

use super::gap::{Gap, Joint};
use crate::currency;
use crate::error::{ReadError, Result, quoted, setting};
use crate::number::{Mark, Number};
use crate::place::Place;

#[derive(Debug, Default)]
pub(super) struct Commas {
    /// The latest run, while it could be one number.
    run: String,
    run_place: Option<Place>,
    /// Whether it follows a comma that surely separates, as in `9, 8,17` or in a wrapped line of code.
    follows_separator: bool,
    has_several_runs: bool,
    /// The first run of two numbers.
    pair: Option<(String, Place)>,
    pub(super) do_separate: bool,
}

impl Commas {
    /// Takes a number, and the gap before it.
    #[inline]
    pub(super) fn number(&mut self, word: &str, gap: &Gap, place: Place) {
        if self.do_separate {
            return;
        }
        if gap.joint() == Joint::Comma {
            self.run.extend([",", word]);
            let number = Number::parse(&currency::signed(&self.run).1, Mark::Comma);
            self.do_separate = number.is_err() || self.follows_separator;
            self.pair.get_or_insert_with(|| (self.run.clone(), self.run_place.unwrap_or(place)));
        } else {
            self.follows_separator = gap.has_comma && (gap.has_line_end || !self.run.contains(','));
            self.has_several_runs |= self.run_place.replace(place).is_some();
            word.clone_into(&mut self.run);
        }
    }

    /// Passes over numbers from the fast path, which one more of the same kind follows.
    pub(super) fn skip_plain(&mut self, has_bare_commas: bool) {
        self.do_separate |= has_bare_commas;
        self.run.clear();
    }

    /// Whether commas stand within some runs, and something else between the runs.
    pub(super) fn look_decimal(&self) -> bool {
        self.pair.is_some() && self.has_several_runs && !self.do_separate
    }

    pub(super) fn check(&self) -> Result<()> {
        let Some((pair, place)) = self.pair.as_ref().filter(|_| self.look_decimal()) else {
            return Ok(());
        };
        let [one, two] = ["comma", "point"].map(|mark| setting("decimal", mark));
        let cause =
            format!("{} may be one number with a decimal comma, or two numbers", quoted(pair));
        Err(ReadError::new(cause, format!("add {one} for one, or {two} for two")).at(*place))
    }
}
