//! What a plan is to make least.

use std::fmt;

use crate::error::cost_overflow;
use crate::message::setting;
use crate::{Decimal, Error, ErrorKind, Instance};

/// What a plan is to make least. All but the cost need exact targets, and no capacities or limits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Objective {
    /// The total cost.
    #[default]
    Cost,
    /// The number of transfers, and then the cost. For rings, lines, trees and the complete shape.
    Transfers,
    /// The number of rounds. In a round each link carries at most one coin, which its sender held
    /// when the round began. For rings and lines, with no debts and no target of 0.
    Rounds,
    /// The same, but in a round each seat sends at most one coin.
    RoundsPerSeat,
    /// The sum of d² over the coins, where d is the number of links that one travels. For rings and
    /// lines, with no debts.
    Squares,
}

impl Objective {
    /// `cost`, `transfers`, `rounds` or `squares`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cost => "cost",
            Self::Transfers => "transfers",
            Self::Rounds | Self::RoundsPerSeat => "rounds",
            Self::Squares => "squares",
        }
    }

    /// What stands before the least value, such as "Fewest rounds".
    pub fn headline(self) -> &'static str {
        match self {
            Self::Cost => "Least cost",
            Self::Transfers => "Fewest transfers",
            Self::Rounds | Self::RoundsPerSeat => "Fewest rounds",
            Self::Squares => "Least sum of squares",
        }
    }

    /// A value of this objective in the user's terms. Squares are summed over whole coins, as costs
    /// are, so they depend on the [`step`](Instance::step). It fails beyond 128 bits.
    pub fn shown(self, value: u128, step: Decimal) -> Result<Decimal, Error> {
        let factor = if self == Self::Squares { step } else { 1.into() };
        Decimal::unsigned(value, 0).checked_mul(factor).ok_or_else(cost_overflow)
    }

    /// Whether each transfer belongs to a [round](crate::Transfer::round).
    pub fn has_rounds(self) -> bool {
        matches!(self, Self::Rounds | Self::RoundsPerSeat)
    }

    /// The refusal of an instance, which `fault` describes.
    #[doc(hidden)]
    pub fn refusal(self, fault: impl fmt::Display) -> Error {
        self.with_fix(Error::new(ErrorKind::Unsupported, format!("{} {fault}", self.option())))
    }

    /// Adds to a refusal that the cost can be made least on any instance.
    #[doc(hidden)]
    pub fn with_fix(self, refusal: Error) -> Error {
        match self {
            Self::Cost => refusal,
            _ => {
                refusal.reworded(|why| format!("{why}; {} takes any instance", Self::Cost.option()))
            }
        }
    }

    /// The option that asks for it, as a message holds it.
    #[doc(hidden)]
    pub fn option(self) -> String {
        setting("minimize", self.name())
    }

    /// Fails if a seat starts or may end below 0.
    #[doc(hidden)]
    pub fn refuse_debts(self, instance: &Instance<'_>) -> Result<(), Error> {
        let owes = |&seat: &usize| instance.holdings()[seat].min(instance.lowest(seat)) < 0;
        (0..instance.seat_count()).find(owes).map_or(Ok(()), |seat| {
            let name = instance.named(seat);
            Err(self
                .refusal(format_args!("cannot take debts, and seat {name} starts or ends in one")))
        })
    }
}
