//! The input that a plan is read for, and the cells that every form of plan has.

use coin_core::{Decimal, Transfer};
use coin_table::error::{ReadError, Result, flag, quoted};
use coin_table::number::{self, Mark, Number};

use super::keys::Keys;
use super::names::Sides;

/// What gives a plan's names and amounts their meaning.
pub(super) struct Subject {
    pub(super) seats: Sides,
    pub(super) keys: Keys,
    pub(super) step: Decimal,
}

impl Subject {
    /// The steps in an amount that stands alone.
    pub(super) fn read_amount(&self, text: &str) -> Result<u64> {
        if self.step == 1.into() {
            return number::whole(text);
        }
        let amount = Number::parse(text, Mark::Point).and_then(Number::exact);
        self.steps(amount.and_then(Number::to_decimal).map_err(|flaw| flaw.error(&quoted(text)))?)
    }

    pub(super) fn steps(&self, amount: Decimal) -> Result<u64> {
        let (step, places) = (self.step, self.step.places());
        let units = amount.units(places).zip(step.units(places));
        let Some((units, each)) = units.filter(|(units, each)| units % each == 0) else {
            let cause = format!("the amount {amount} is no multiple of the step, {step}");
            return Err(ReadError::new(
                cause,
                format!("round it, or give a finer {}", flag("step")),
            ));
        };
        (units / each).try_into().map_err(|_| {
            ReadError::new(format!("the amount {amount} is negative or too large"), "correct it")
        })
    }
}

/// Files count links from 1.
pub(super) fn transfer(
    [from, to]: [usize; 2],
    amount: u64,
    link: Option<usize>,
) -> Result<Transfer> {
    let transfer = Transfer::new(from, to, amount);
    match link {
        None => Ok(transfer),
        Some(0) => Err(ReadError::new("there is no link 0", "number the links from 1")),
        Some(link) => Ok(transfer.with_link(link - 1)),
    }
}

/// Only some objectives need rounds, so one that cannot be read is left out, as 0.
pub(super) fn round(text: &str) -> u64 {
    number::whole(text).unwrap_or(0)
}
