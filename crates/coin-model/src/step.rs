//! The one unit in which solvers count amounts.

use coin_core::Decimal;
use coin_table::error::{ReadError, Result, flag, setting};
use coin_table::{Role, Scaled};

use crate::role::HOLDING;

/// What becomes of an amount that lies between two multiples of the step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Round {
    Refuse,
    Down,
    Up,
}

/// `units` × 10^−`places`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    units: i128,
    places: u32,
}

impl Step {
    /// The step that was stated, or else the last place that any holding needs; and the holdings in it.
    pub(crate) fn of(stated: Option<Decimal>, holdings: Scaled) -> Result<(Self, Vec<i64>)> {
        let Scaled { mut units, places } = holdings;
        let step = match stated {
            Some(step) => {
                Self { units: step.units(step.places()).unwrap_or(1), places: step.places() }
            }
            None => {
                let is_enough = |fewer: &u32| {
                    let unit = 10_i64.pow(places - fewer);
                    units.iter().all(|value| value % unit == 0)
                };
                Self { units: 1, places: (0..places).find(is_enough).unwrap_or(places) }
            }
        };
        if !step.is_unit_of(places) {
            for value in &mut units {
                *value = step.count((*value).into(), places, Round::Refuse, HOLDING)?;
            }
        }
        Ok((step, units))
    }

    pub(crate) fn size(self) -> Decimal {
        Decimal::new(self.units, self.places)
    }

    fn is_unit_of(self, places: u32) -> bool {
        (self.units, self.places) == (1, places)
    }

    /// The steps in `units` × 10^−`places`, which messages call by their role.
    #[inline]
    pub(crate) fn count(self, units: i128, places: u32, round: Round, role: Role) -> Result<i64> {
        match i64::try_from(units) {
            Ok(steps) if self.is_unit_of(places) => Ok(steps),
            _ => self.divide(units, places, round, role),
        }
    }

    /// As [`count`](Self::count), for the value of an option.
    pub(crate) fn count_decimal(self, amount: Decimal, round: Round, role: Role) -> Result<i64> {
        let units = amount.units(amount.places()).ok_or_else(|| self.too_large(amount, role))?;
        self.count(units, amount.places(), round, role)
    }

    fn divide(self, units: i128, places: u32, round: Round, role: Role) -> Result<i64> {
        let (amount, common) = (Decimal::new(units, places), places.max(self.places));
        let both = amount.units(common).zip(self.size().units(common));
        let (above, below) = both.ok_or_else(|| self.too_large(amount, role))?;
        let steps = match (above.div_euclid(below), above.rem_euclid(below), round) {
            (steps, 0, _) | (steps, _, Round::Down) => steps,
            (steps, _, Round::Up) => steps + 1,
            (_, _, Round::Refuse) => {
                let cause =
                    format!("the {role} {amount} is no multiple of the step, {}", self.size());
                let finer = Decimal::new(1, amount.places().max(self.places));
                return Err(ReadError::new(cause, format!("add {}", setting("step", finer))));
            }
        };
        steps.try_into().map_err(|_| self.too_large(amount, role))
    }

    fn too_large(self, amount: Decimal, role: Role) -> ReadError {
        let cause =
            format!("the {role} {amount} is too large for 64 bits, in steps of {}", self.size());
        ReadError::new(cause, format!("use a larger unit or {}", flag("step")))
    }
}
