//! The Grundy values of a heap game, from whichever source was chosen, and moves to a given value.

use coin_core::{Budget, Error};

use super::series::{Series, value_under_powers};
use super::sparse::Sequence;
use super::wide::Wide;
use super::{Finds, HeapGame, Interval, Period, Rules, Sieve};
use crate::Nimber;
use crate::meter::table_length;

#[derive(Debug)]
pub(crate) enum Values {
    /// By the formula for one range of takes, as in Nim.
    Interval(Interval),
    /// The exponent of 2, as in the divisor game.
    Exponent,
    /// By the formula for taking the powers of this base.
    Powers(u64),
    Sieved {
        least_step: usize,
        values: Vec<u8>,
    },
    Sequence(Box<Sequence>),
    Wide(Box<Wide>),
}

impl Values {
    pub(crate) fn formula(game: &HeapGame) -> Option<Self> {
        match game.rules() {
            Rules::Divisor => Some(Self::Exponent),
            &Rules::Series(Series::Powers(base)) => Some(Self::Powers(base)),
            _ => game.interval().map(Self::Interval),
        }
    }

    pub(crate) fn dp(game: &HeapGame) -> Option<Self> {
        (*game.rules() != Rules::Nim).then(|| Self::tabulated(game))
    }

    /// Values that are worked out heap by heap, except in Nim, where there is nothing to work out.
    pub(super) fn tabulated(game: &HeapGame) -> Self {
        match game.rules() {
            Rules::Nim => Self::Interval(Interval::NIM),
            Rules::Ranges(_) | Rules::Series(_) => Self::Wide(Box::default()),
            Rules::Divisor => Self::Sieved { least_step: 1, values: Vec::new() },
            Rules::InnerDivisor => Self::Sieved { least_step: 2, values: Vec::new() },
            Rules::Subtraction(rules) | Rules::Octal(rules) | Rules::Split(rules) => {
                Self::Sequence(Box::new(Sequence::new(rules.clone())))
            }
        }
    }

    /// Makes the values of all heaps up to `last` available.
    pub(crate) fn cover(
        &mut self,
        game: &HeapGame,
        last: u64,
        budget: &Budget,
    ) -> Result<(), Error> {
        // Grundy's game has no known period that could cut the work short.
        if game.splits_unequally() {
            table_length::<u16>(last, budget)?;
        }
        self.extend(game, last, budget)
    }

    /// The same, without first refusing a table that would not fit.
    pub(super) fn extend(
        &mut self,
        game: &HeapGame,
        last: u64,
        budget: &Budget,
    ) -> Result<(), Error> {
        match self {
            Self::Sieved { least_step, values } if values.len() as u64 <= last => {
                // The sieve starts afresh, so without doubling, a run of rising heaps would take O(N²).
                let doubled = last.max(2 * values.len() as u64);
                let last = if doubled < budget.max_memory() / 2 { doubled } else { last };
                *values = Vec::new();
                *values = Sieve::grundy(*least_step).run(last, budget)?;
            }
            Self::Sequence(sequence) => sequence.cover(game, last, budget)?,
            Self::Wide(wide) => wide.cover(game, last, budget)?,
            _ => {}
        }
        Ok(())
    }

    /// The value of a heap that has been covered.
    #[inline]
    pub(crate) fn get(&self, heap: u64) -> Nimber {
        Nimber::new(match self {
            Self::Interval(takes) => takes.value(heap),
            Self::Exponent => heap.trailing_zeros().into(),
            &Self::Powers(base) => value_under_powers(base, heap),
            Self::Sieved { values, .. } => values[heap as usize].into(),
            Self::Sequence(sequence) => sequence.get(heap).into(),
            Self::Wide(wide) => wide.get(heap).into(),
        })
    }

    pub(crate) fn period(&self) -> Option<Period> {
        match self {
            Self::Sequence(sequence) => sequence.period(),
            Self::Wide(wide) => wide.period(),
            &Self::Interval(takes) => Period::of_interval(takes),
            _ => None,
        }
    }

    /// Looks for winning moves among covered heaps, which have these values.
    pub(crate) fn find_moves(
        &self,
        game: &HeapGame,
        heaps: &[u64],
        values: &[Nimber],
        finds: &mut Finds,
    ) -> Result<(), Error> {
        finds.cancelling(heaps, values, |finds, part, target| match self {
            Self::Interval(takes) => {
                finds.add(part, takes.leaving(heaps[part], target.get()).map(|left| vec![left]))
            }
            Self::Exponent if !finds.wants_all() => {
                finds.add(part, std::iter::once(vec![heaps[part] - (1 << target.get())]))
            }
            _ => finds.among(game, part, heaps[part], self.period(), |left| {
                left.iter().map(|&heap| self.get(heap)).sum::<Nimber>() == target
            }),
        })
    }
}
