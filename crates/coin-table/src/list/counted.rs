//! Counted layouts: n, then the numbers of n seats, again and again.
//!
//! Nothing is allocated from a count, so a wrong one costs nothing but its message.

use super::amounts::{Amounts, check_count};
use super::sink::{MarkChoice, Sink};
use crate::error::{ReadError, Result, count, flag};
use crate::number;
use crate::place::Place;

/// Collects the cases of a counted layout.
#[derive(Debug)]
pub struct Counted {
    /// The numbers of all the cases, without their counts.
    pub values: Amounts,
    /// The seats of each case.
    pub sizes: Vec<usize>,
    per_seat: usize,
    until_zero: bool,
    is_done: bool,
    /// Numbers that the latest case still lacks.
    missing: usize,
    count_place: Place,
    /// Whether the first number, which counts the cases, is still to come; and then that number.
    awaits_case_count: bool,
    cases: Option<usize>,
}

impl Counted {
    /// Expects `per_seat` numbers for each unit of a count. With `until_zero`, a count of 0 ends the input.
    pub fn new(values: Amounts, per_seat: usize, until_zero: bool) -> Self {
        let (sizes, count_place) = (Vec::new(), Place::START);
        Self {
            values,
            sizes,
            per_seat,
            until_zero,
            is_done: false,
            missing: 0,
            count_place,
            awaits_case_count: false,
            cases: None,
        }
    }

    /// Takes the first number for the count of the cases.
    pub fn with_case_count(self, awaits_case_count: bool) -> Self {
        Self { awaits_case_count, ..self }
    }

    /// Checks that the last case is whole.
    pub fn finish(&self) -> Result<()> {
        let Some(&seats) = self.sizes.last().filter(|_| self.missing > 0) else {
            return self.cases.filter(|&cases| cases > self.sizes.len()).map_or(Ok(()), |cases| {
                let (cases, found) = (count(cases, "case"), self.sizes.len());
                let cause = format!("the first number promises {cases}, but the input has {found}");
                Err(ReadError::new(cause, check_the_counts()))
            });
        };
        let needed = seats * self.per_seat;
        let cause = format!(
            "case {} has the count {seats}, which needs {}, but the input ends after {}",
            self.sizes.len(),
            count(needed, "number"),
            needed - self.missing,
        );
        Err(ReadError::new(cause, check_the_counts()).at(self.count_place))
    }

    /// Whether a count of 0 ended the input, or said that it has no cases.
    pub fn was_stopped(&self) -> bool {
        self.is_done || self.cases == Some(0)
    }

    fn start_case(&mut self, seats: i64) -> Result<()> {
        if std::mem::take(&mut self.awaits_case_count) {
            let cases = usize::try_from(seats).map_err(|_| {
                ReadError::new(format!("{seats} is no number of cases"), check_the_counts())
            })?;
            self.cases = Some(cases);
            return Ok(());
        }
        if self.cases == Some(self.sizes.len()) {
            let cases = count(self.sizes.len(), "case");
            let cause = format!("the first number promises {cases}, but more numbers follow");
            return Err(ReadError::new(cause, check_the_counts()));
        }
        if seats == 0 && self.until_zero {
            self.is_done = true;
            return Ok(());
        }
        let case = self.sizes.len() + 1;
        check_count(case)?;
        let size = usize::try_from(seats).ok().filter(|size| size.checked_mul(2).is_some());
        let size = size.ok_or_else(|| {
            let cause = format!("case {case} has the count {seats}, which is no number of seats");
            ReadError::new(cause, check_the_counts())
        })?;
        self.sizes.push(size);
        self.missing = size * self.per_seat;
        Ok(())
    }
}

fn check_the_counts() -> String {
    format!("check this count, those before it, and {}", flag("layout"))
}

impl Sink for Counted {
    fn word(&mut self, word: &str, place: Place) -> Result<()> {
        if self.missing == 0 {
            return self.numbers(&[number::whole(word)?], &|_| place);
        }
        self.missing -= 1;
        self.values.word(word, place)
    }

    fn numbers(&mut self, values: &[i64], place_of: &dyn Fn(usize) -> Place) -> Result<()> {
        let (mut next, mut last_count) = (0, None);
        while next < values.len() && !self.is_done {
            if self.missing == 0 {
                self.start_case(values[next]).map_err(|error| error.at(place_of(next)))?;
                (last_count, next) = (Some(next), next + 1);
            }
            let taken = self.missing.min(values.len() - next);
            self.values.extend(&values[next..][..taken])?;
            (next, self.missing) = (next + taken, self.missing - taken);
        }
        if let Some(index) = last_count.filter(|_| self.missing > 0) {
            self.count_place = place_of(index);
        }
        Ok(())
    }

    fn decimals(&self) -> MarkChoice {
        self.values.decimals()
    }

    fn expect_points(&mut self) {
        self.values.expect_points();
    }

    fn is_done(&self) -> bool {
        self.is_done
    }
}
