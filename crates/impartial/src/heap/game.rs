//! The built-in heap games.

use std::ops::RangeInclusive;

use coin_core::{Budget, Error};

use super::breaking::{Breaking, MOST_TAKES};
use super::series::Series;
use super::takes::{self, Interval};
use super::{GrundyTable, Period, Values};
use crate::{Nimber, fault};

/// A game in which a move changes one heap of coins.
///
/// Its methods use formulas, sieves and periods. It is also a [`Ruleset`](crate::Ruleset) on heap sizes, for the
/// general solvers. It displays as its name on the command line, such as `octal:0.137`.
///
/// ```
/// use impartial::{Budget, HeapGame};
///
/// let table = HeapGame::subtraction(&[1, 3, 4])?.table(7, &Budget::default())?;
/// assert!(table.values().map(|value| value.get()).eq([0, 1, 0, 1, 2, 3, 2, 0]));
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeapGame(pub(super) Rules);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Rules {
    Nim,
    Divisor,
    InnerDivisor,
    Subtraction(Breaking),
    /// A subtraction set that is too large to list.
    Ranges(Vec<Interval>),
    Series(Series),
    Octal(Breaking),
    Split(Breaking),
}

impl HeapGame {
    /// Take any number of coins.
    pub fn nim() -> Self {
        Self(Rules::Nim)
    }

    /// Replace n by n − x, where x divides n and 0 < x < n. See also [`divisor`](crate::divisor).
    pub fn divisor() -> Self {
        Self(Rules::Divisor)
    }

    /// Replace n by n − x, where x divides n and 1 < x < n.
    pub fn inner_divisor() -> Self {
        Self(Rules::InnerDivisor)
    }

    /// Take one of the listed numbers of coins. Fails for an empty list, a 0, or more than 10,000
    /// numbers.
    pub fn subtraction(takes: &[u64]) -> Result<Self, Error> {
        Breaking::subtraction(takes).map(|rules| Self(Rules::Subtraction(rules)))
    }

    /// Take a number of coins from one of these ranges, which may be of any length. Fails for an
    /// empty list or range, a 0, or more than 10,000 separate ranges.
    pub fn subtraction_ranges(ranges: &[RangeInclusive<u64>]) -> Result<Self, Error> {
        ranges.iter().try_for_each(takes::check)?;
        let ranges = takes::merged(ranges.iter().cloned());
        let numbers = ranges.iter().flat_map(|range| range.least..=range.most);
        let listed: Vec<u64> = numbers.take(MOST_TAKES + 1).collect();
        if listed.len() <= MOST_TAKES || ranges.len() > MOST_TAKES {
            return Self::subtraction(&listed);
        }
        Ok(Self(Rules::Ranges(ranges)))
    }

    /// Take a square number of coins. A table of N heaps takes O(N√N) time.
    pub fn squares() -> Self {
        Self(Rules::Series(Series::Squares))
    }

    /// Take a prime number of coins. A table of N heaps takes O(N² / log N) time.
    pub fn primes() -> Self {
        Self(Rules::Series(Series::Primes))
    }

    /// Take a Fibonacci number of coins: 1, 2, 3, 5 and so on. A table of N heaps takes
    /// O(N log N) time.
    pub fn fibonacci() -> Self {
        Self(Rules::Series(Series::Fibonacci))
    }

    /// Take 1, `base`, `base`² or any higher power. A formula gives the value of any heap.
    /// Fails for a base below 2.
    pub fn powers(base: u64) -> Result<Self, Error> {
        if base < 2 {
            return Err(fault::invalid("powers need a base of 2 or more, as in subtract:powers:3"));
        }
        Ok(Self(Rules::Series(Series::Powers(base))))
    }

    /// The take-and-break game with a code such as `0.137` or `4.12`, of up to 10,000 digits.
    ///
    /// The digit at place k says what taking k coins may leave: it is the sum of 1 for nothing,
    /// 2 for one heap and 4 for two heaps. Fails for anything but such a code.
    pub fn octal(code: &str) -> Result<Self, Error> {
        Breaking::octal(code).map(|rules| Self(Rules::Octal(rules)))
    }

    /// Grundy's game: split a heap into two unequal heaps.
    pub fn split() -> Self {
        Self(Rules::Split(Breaking::grundys_game()))
    }

    /// The Grundy value of one heap: by formula if there is one, else from a table that stops as
    /// soon as a period is proved.
    ///
    /// # Errors
    /// A heap of 0 in a divisor game; otherwise as for [`HeapGame::table`].
    pub fn grundy(&self, heap: u64, budget: &Budget) -> Result<Nimber, Error> {
        self.check(heap)?;
        let mut values = Values::formula(self).unwrap_or_else(|| Values::tabulated(self));
        values.cover(self, heap, budget)?;
        Ok(values.get(heap))
    }

    /// The Grundy values of all heaps up to and including `last`, by dynamic programming.
    ///
    /// The divisor games take O(N log N) time and a byte a heap. The others take two bytes a heap,
    /// and stop at a proved period. Splitting costs O(N²) time at worst, but about N times the
    /// number of heaps with rare values, which in many games is a few thousand or less.
    ///
    /// # Errors
    /// An exhausted budget; a value above 65,535 or a 2^32nd heap in a take-and-break game.
    pub fn table(&self, last: u64, budget: &Budget) -> Result<GrundyTable, Error> {
        GrundyTable::from_values(self, Values::tabulated(self), last, budget)
    }

    /// Computes values until they prove a period. For many octal games nobody knows one, so give
    /// the budget a time bound.
    ///
    /// # Errors
    /// Nim and the divisor games are unsupported; otherwise as for [`HeapGame::table`].
    pub fn period(&self, budget: &Budget) -> Result<Period, Error> {
        if self.largest_take().is_none() {
            let why = match self.0 {
                Rules::Nim | Rules::Divisor => "its values grow without bound",
                _ => "its moves grow with the heap, so no table can prove one",
            };
            return Err(fault::unsupported(format!(
                "{self} has no period to prove: {why}; finite subtraction sets and octal games can have one"
            )));
        }
        if let Some(takes) = self.interval() {
            let too_long = || {
                fault::overflow(format!(
                    "the proof of the period of {self} needs 2^64 heaps or more"
                ))
            };
            return Period::of_interval(takes).ok_or_else(too_long);
        }
        let mut values = Values::tabulated(self);
        // Only a period ends this.
        values.extend(self, u64::MAX, budget)?;
        values.period().ok_or_else(|| fault::overflow("no period shows in the first 2^32 heaps"))
    }

    /// The most coins that a move takes, if there is a limit.
    pub(crate) fn largest_take(&self) -> Option<u64> {
        match &self.0 {
            Rules::Subtraction(rules) | Rules::Octal(rules) | Rules::Split(rules) => {
                Some(rules.largest_take())
            }
            Rules::Ranges(ranges) => ranges.last().map(|range| range.most),
            _ => None,
        }
    }

    /// The takes, if they are a single range.
    pub(crate) fn interval(&self) -> Option<Interval> {
        match &self.0 {
            Rules::Nim => Some(Interval::NIM),
            _ => self.subtraction_set().try_into().ok().map(|[only]: [Interval; 1]| only),
        }
    }

    /// Empty unless this is a subtraction game with a finite set.
    pub(super) fn subtraction_set(&self) -> Vec<Interval> {
        match &self.0 {
            Rules::Subtraction(rules) => takes::merged(rules.to_one_heap.iter().map(|&n| n..=n)),
            Rules::Ranges(ranges) => ranges.clone(),
            _ => Vec::new(),
        }
    }

    /// Whether a move can leave two heaps.
    pub(crate) fn splits(&self) -> bool {
        matches!(&self.0, Rules::Octal(rules) | Rules::Split(rules) if !rules.to_two_heaps.is_empty())
    }

    pub(crate) fn splits_unequally(&self) -> bool {
        matches!(self.0, Rules::Split(_))
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.0
    }

    pub(crate) fn first_heap(&self) -> u64 {
        matches!(self.0, Rules::Divisor | Rules::InnerDivisor).into()
    }

    pub(crate) fn check(&self, heap: u64) -> Result<(), Error> {
        if self.first_heap() == 0 { Ok(()) } else { check_positive(heap) }
    }
}

pub(crate) fn check_positive(heap: u64) -> Result<(), Error> {
    if heap == 0 {
        return Err(fault::invalid("a divisor game has no heap of 0: give heaps of 1 or more"));
    }
    Ok(())
}
