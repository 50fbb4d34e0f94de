//! What stands between two numbers of a list, and when that is doubtful.
//!
//! A comma separates. But `1,000,200` and `1,200 3,400` were more likely written with thousands
//! separators, and `9,8,,6` has lost a number. Reading on would give a wrong answer in silence.

use super::sink::Style;
use crate::chars::is_tight_space;
use crate::error::{ReadError, Result};
use crate::number::{all_digits, plain};
use crate::place::Place;

/// How a number is joined to the one before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Joint {
    /// It starts the list, or a row.
    #[default]
    First,
    /// Nothing has come since the number before.
    Nothing,
    /// A comma alone.
    Comma,
    /// A no-break or thin space alone.
    TightSpace,
    /// An ordinary space alone.
    Space,
    Other,
}

/// The characters since the latest number.
#[derive(Debug, Default)]
pub(super) struct Gap {
    joint: Joint,
    has_separator: bool,
    pub(super) has_comma: bool,
    pub(super) has_line_end: bool,
    ends_in_tab: bool,
    two_tabs: Option<Place>,
}

impl Gap {
    pub(super) fn joint(&self) -> Joint {
        self.joint
    }

    pub(super) fn follow_number(&mut self) {
        self.joint = Joint::Nothing;
    }

    pub(super) fn new_row(&mut self) {
        self.joint = Joint::First;
    }

    fn add(&mut self, joint: Joint) {
        self.ends_in_tab = false;
        self.joint = match self.joint {
            Joint::First => Joint::First,
            Joint::Nothing => joint,
            _ => Joint::Other,
        };
    }

    /// A bracket or a quote.
    pub(super) fn other(&mut self) {
        self.add(Joint::Other);
    }

    pub(super) fn line_end(&mut self) {
        self.add(Joint::Other);
        self.has_line_end = true;
    }

    pub(super) fn blank(&mut self, c: char, place: Place) {
        if c == '\t' && self.ends_in_tab {
            self.two_tabs.get_or_insert(place);
        }
        self.add(match c {
            ' ' => Joint::Space,
            _ if is_tight_space(c) => Joint::TightSpace,
            _ => Joint::Other,
        });
        self.ends_in_tab = c == '\t';
    }

    /// A comma or its like. Only inside brackets may it start a line.
    pub(super) fn separator(&mut self, mark: char, in_brackets: bool) -> Result<()> {
        if self.has_separator || self.joint == Joint::First || self.has_line_end && !in_brackets {
            return Err(empty_cell(&format!("\"{mark}\"")));
        }
        (self.has_separator, self.has_comma) = (true, mark == ',');
        self.add(if mark == ',' { Joint::Comma } else { Joint::Other });
        Ok(())
    }

    /// Checks the whole gap, now that a number follows it.
    pub(super) fn check(&self, style: Style) -> Result<()> {
        // In a counted layout, the count would show that a number is missing.
        let harmless = self.has_line_end || self.has_separator || style == Style::Counted;
        match self.two_tabs {
            Some(place) if !harmless && self.joint != Joint::First => {
                Err(empty_cell("tab").at(place))
            }
            _ => Ok(()),
        }
    }
}

fn empty_cell(mark: &str) -> ReadError {
    ReadError::new(
        format!("there is no number before this {mark}"),
        format!("write 0 for an empty cell, or remove the {mark}"),
    )
}

/// The first number of a run, and its place.
type Lead = (i64, Place);

/// Watches for numbers that may be the groups of one larger number.
#[derive(Debug, Default)]
pub(super) struct Grouping {
    /// The start of the latest run of numbers that could be thousands, and the mark within it.
    run: Option<(Lead, Option<Joint>)>,
    /// The first such run that came to its end.
    suspect: Option<(Lead, Joint)>,
    /// Whether the latest number could be the first group of a larger one.
    could_lead: bool,
    first_joint: Option<Joint>,
    is_mixed: bool,
}

impl Grouping {
    pub(super) fn number(&mut self, word: &str, joint: Joint, place: Place) -> Result<()> {
        let is_tight = matches!(joint, Joint::Comma | Joint::TightSpace);
        let padded = word.len() > 1 && word.starts_with('0') && word.as_bytes()[1].is_ascii_digit();
        let digits =
            if word.len() > 3 { word.split(['.', ',']).next().unwrap_or(word) } else { word };
        let is_group = digits.len() == 3 && all_digits(digits);
        let spaced = matches!(joint, Joint::Space | Joint::TightSpace);
        if padded && (joint == Joint::Comma || spaced && is_group && self.could_lead) {
            return Err(ReadError::new(
                format!("\"{word}\" has a leading zero, so it may be part of the number before it"),
                "leave out thousands separators, or the leading zeros",
            ));
        }
        let unsigned = word.strip_prefix(['-', '+']).unwrap_or(word);
        let is_short = unsigned.len() <= 3 && all_digits(unsigned);
        self.could_lead = is_short && !unsigned.starts_with('0');
        if joint != Joint::First {
            self.is_mixed |= *self.first_joint.get_or_insert(joint) != joint;
        }
        match self.run {
            Some((start, mark)) if is_tight && mark.is_none_or(|mark| mark == joint) => {
                self.run = is_group.then_some((start, Some(joint)));
            }
            // The run is not thousands, and goes on.
            None if joint == Joint::Comma || is_tight && !self.is_mixed => {}
            _ => {
                self.end_run();
                self.run =
                    is_short.then(|| ((plain(unsigned.as_bytes()).unwrap_or(0), place), None));
            }
        }
        self.check()
    }

    /// Passes over numbers from the fast path, which have no leading zeros and one kind of joint.
    pub(super) fn skip_plain(&mut self, values: &[i64], has_bare_commas: bool) -> Result<()> {
        let joint = if has_bare_commas { Joint::Comma } else { Joint::Other };
        let is_group = |value: &i64| has_bare_commas && (100..1000).contains(value);
        // One number of the same kind has the same effect as all of them.
        self.number(if values.iter().all(is_group) { "100" } else { "1000" }, joint, Place::START)
    }

    pub(super) fn finish(&mut self) -> Result<()> {
        self.end_run();
        self.check()
    }

    fn end_run(&mut self) {
        if let Some((start, Some(mark))) = self.run.take() {
            self.suspect.get_or_insert((start, mark));
        }
    }

    fn check(&self) -> Result<()> {
        let Some(((lead, place), mark)) = self.suspect.filter(|_| self.is_mixed) else {
            return Ok(());
        };
        let mark = if mark == Joint::Comma { "comma" } else { "no-break space" };
        let cause = format!("the {mark} after {lead} may separate thousands, or two numbers");
        let fix = "leave out thousands separators, or put the same separator between all numbers";
        Err(ReadError::new(cause, fix).at(place))
    }
}
