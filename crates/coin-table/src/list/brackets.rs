//! Brackets around a list, and around the rows of a grid.

use super::label::Label;
use super::sink::Style;
use crate::error::{ReadError, Result, setting};
use crate::place::Place;

pub(super) struct Brackets {
    style: Style,
    label: Label,
    /// The closing bracket that each open one awaits, and where it stands.
    open: Vec<(char, Place)>,
    were_used: bool,
    /// Whether no number has come since the latest opening bracket.
    is_empty: bool,
    /// The depth of the first number, which all must share.
    number_depth: Option<usize>,
}

impl Brackets {
    pub(super) fn new(style: Style, label: Label) -> Self {
        Self {
            style,
            label,
            open: Vec::new(),
            were_used: false,
            is_empty: false,
            number_depth: None,
        }
    }

    pub(super) fn depth(&self) -> usize {
        self.open.len()
    }

    /// Whether brackets have been opened, and all closed again.
    pub(super) fn is_closed(&self) -> bool {
        self.were_used && self.open.is_empty()
    }

    pub(super) fn open(&mut self, bracket: char, place: Place) -> Result<()> {
        let one_list = matches!(self.style, Style::List | Style::Option);
        if one_list && self.were_used {
            let fix = if self.style == Style::List {
                &format!(
                    "give one flat list, or use {} if these are rows",
                    setting("shape", "grid")
                )
            } else {
                "give one flat list"
            };
            return Err(ReadError::new("this bracket opens a second list", fix));
        }
        if self.depth() == 2 {
            let fix = "use one pair around each row, and one around all the rows";
            return Err(ReadError::new("brackets are nested more than two deep", fix));
        }
        let closing = match bracket {
            '(' => ')',
            '[' => ']',
            '{' => '}',
            _ => '>',
        };
        self.open.push((closing, place));
        (self.were_used, self.is_empty) = (true, true);
        Ok(())
    }

    pub(super) fn close(&mut self, bracket: char) -> Result<()> {
        let cause = match self.open.pop() {
            Some(_) if self.is_empty => {
                return Err(ReadError::new("these brackets hold no numbers", "fill them in"));
            }
            Some((closing, _)) if closing == bracket => return Ok(()),
            Some((_, place)) => format!("\"{bracket}\" does not match the bracket at {place}"),
            None if self.label.wrappers > 0 => {
                self.label.wrappers -= 1;
                return Ok(());
            }
            None => format!("\"{bracket}\" closes no bracket"),
        };
        Err(ReadError::new(cause, "check that the whole list was copied"))
    }

    pub(super) fn number(&mut self) -> Result<()> {
        self.is_empty = false;
        let depth = self.depth();
        if *self.number_depth.get_or_insert(depth) == depth || self.style == Style::Counted {
            return Ok(());
        }
        Err(ReadError::new(
            "this number is not within the same brackets as the first",
            "put all the numbers in one list, and write a debt as -5, not (5)",
        ))
    }

    pub(super) fn semicolon(&self) -> Result<()> {
        if self.label.is_code && self.depth() > 0 && self.style != Style::Rows {
            let cause = "in code, a semicolon within brackets may repeat a value";
            return Err(ReadError::new(cause, "write out the numbers, with commas between them"));
        }
        Ok(())
    }

    pub(super) fn finish(&self) -> Result<()> {
        self.open.last().map_or(Ok(()), |&(_, place)| {
            let fix = "check that the whole list was copied";
            Err(ReadError::new("this bracket is never closed", fix).at(place))
        })
    }
}
