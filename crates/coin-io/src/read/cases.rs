//! The cases of an input, built one at a time.

use std::sync::Arc;

use coin_core::{Instance, Message, Names, Topology};

use super::case::{Case, Origin};
use super::error::{ReadError, Result, quoted};
use super::holdings::Holdings;
use super::options::Layout;
use super::recipe::Recipe;
use super::remarks::Remarks;
use super::seats::Details;

/// The cases of an input, whose files have been read and checked in full.
///
/// Each is built when it is asked for, in time linear in its seats. Links and matrices are shared.
/// An item is an error if the options do not fit that case, or its holdings are too large.
#[derive(Debug)]
pub struct Cases {
    recipe: Recipe,
    numbers: Vec<i64>,
    /// The last case takes these, and so copies nothing.
    details: Details,
    sizes: Vec<usize>,
    /// The cases handed out, and the numbers that they took.
    done: usize,
    used: usize,
    pub(super) origin: Arc<Origin>,
    plain_notes: Vec<String>,
    notes: Vec<Message>,
    warnings: Vec<Message>,
}

impl Cases {
    pub(super) fn new(
        recipe: Recipe,
        holdings: Holdings,
        mut origin: Origin,
        remarks: Remarks,
    ) -> Self {
        let Holdings { sizes, seats, .. } = holdings;
        origin.groups = seats.groups;
        let [notes, warnings] = [remarks.notes, remarks.warnings]
            .map(|lines| Vec::from_iter(lines.into_iter().map(Message::from)));
        Self {
            recipe,
            numbers: seats.holdings,
            details: seats.details,
            sizes,
            done: 0,
            used: 0,
            origin: Arc::new(origin),
            plain_notes: notes.iter().map(Message::to_string).collect(),
            notes,
            warnings,
        }
    }

    /// What the user should know but need not act on, a line each: unused columns, skipped lines,
    /// a list that looks counted.
    pub fn notes(&self) -> &[String] {
        &self.plain_notes
    }

    /// The [`notes`](Self::notes), with the options that they mention as data.
    pub fn note_messages(&self) -> &[Message] {
        &self.notes
    }

    /// Readings that are allowed, but may well not be what was meant. Each names the option that
    /// settles it, where there is one. [`Case::warnings`] has those that only a plan shows.
    pub fn warnings(&self) -> &[Message] {
        &self.warnings
    }

    /// The header of the column whose values are the cases, if the option `by` names one.
    pub fn by(&self) -> Option<&str> {
        self.origin.groups.as_ref().map(|groups| &*groups.header)
    }

    /// Whether the cases are the rotations of one row, which [`read_rows`](crate::read_rows) may give.
    pub fn are_rotations(&self) -> bool {
        self.origin.rotates
    }

    /// The only case, which has seats.
    ///
    /// # Errors
    /// If there are several or none, or as the iterator fails.
    pub fn single(mut self) -> std::result::Result<Case, ReadError> {
        let cause = match (self.len(), self.next().transpose()?) {
            (1, Some(case)) if !case.is_empty() => return Ok(case),
            (0 | 1, _) => "there are no seats".to_owned(),
            (cases, _) => format!("there are {cases} cases"),
        };
        Err(ReadError::new(cause, "give exactly one case, with at least one seat")
            .in_file(&self.origin.file))
    }

    /// The names of the seats, and how many seats the largest case has.
    pub fn seats(&self) -> (Option<&Names>, usize) {
        (self.details.names.as_ref(), self.sizes.iter().copied().max().unwrap_or(0))
    }

    /// The holdings of the next case, and what else the input says of its seats.
    fn take_seats(&mut self, seats: usize) -> (Vec<i64>, Details) {
        if let Some(groups) = &self.origin.groups {
            let rows = groups.rows_of(self.done);
            let holdings = rows.iter().map(|row| row.map_or(0, |row| self.numbers[row])).collect();
            return (holdings, self.details.select(&rows));
        }
        let mut details =
            if self.len() == 1 { std::mem::take(&mut self.details) } else { self.details.clone() };
        let length = seats * self.origin.layout.numbers_per_seat().unwrap_or(1);
        let mut holdings = if self.origin.cases == 1 {
            std::mem::take(&mut self.numbers)
        } else {
            self.numbers[self.used..][..length].to_vec()
        };
        if self.origin.layout == Layout::CountedRows {
            details.target = Some(holdings.split_off(seats));
        } else if self.origin.layout == Layout::CountedPairs {
            details.target = Some(holdings.iter().skip(1).step_by(2).copied().collect());
            holdings = holdings.into_iter().step_by(2).collect();
        }
        if self.origin.rotates {
            holdings.rotate_left(self.done);
        } else {
            self.used += length;
        }
        (holdings, details)
    }

    fn build(&mut self, seats: usize) -> Result<Case> {
        let ((holdings, details), index) = (self.take_seats(seats), self.done);
        self.done += 1;
        let instance = match seats {
            0 => Instance::new(Topology::ring(1)?, vec![0]).map(Box::new),
            _ => self.recipe.build(index, holdings, details)?,
        };
        Ok(Case { instance, seats, index, origin: Arc::clone(&self.origin) })
    }
}

impl Iterator for Cases {
    type Item = std::result::Result<Case, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let index = Some(self.done).filter(|&done| done < self.origin.cases)?;
        let seats = self.sizes[if self.origin.rotates { 0 } else { index }];
        Some(self.build(seats).map_err(|error| match self.origin.value(index) {
            Some(value) => error.in_case(quoted(value)),
            None if self.origin.cases == 1 => error,
            None => error.in_case(index + 1),
        }))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.origin.cases - self.done;
        (left, Some(left))
    }
}

impl ExactSizeIterator for Cases {}
