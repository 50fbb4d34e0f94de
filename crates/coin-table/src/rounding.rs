//! Rounding costs as they are read.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use coin_core::internal::{count, flag, setting};

use crate::error::{ReadError, Result};
use crate::limits::DECIMALS;
use crate::number::{Flaw, Mark, Number, Scaled};

/// With six digits a cost is off by less than 5e-6 of itself, so a plan that is cheapest after
/// rounding is within a relative 1e-5 of the cheapest before.
pub(crate) const KEPT_DIGITS: u32 = 6;

/// One attempt to read costs at a number of decimal places.
#[derive(Debug)]
pub struct Rounding {
    places: u32,
    is_stated: bool,
    /// The places at which every cost that was rounded would keep its digits; 0 if none was.
    needed: AtomicU32,
    /// Whether a cost did not fit in the common unit.
    is_crowded: AtomicBool,
}

impl Rounding {
    /// Runs `read` at the places that were `stated`. Otherwise it takes nine, or as many more or
    /// fewer as let every cost keep six digits and fit in 64 bits, and a note says if any was rounded.
    ///
    /// Each attempt reads afresh, so that nothing is rounded twice.
    ///
    /// # Errors
    /// As `read`, and if the costs lie too far apart for any number of places.
    pub fn read<T>(
        stated: Option<u32>,
        mut read: impl FnMut(&Self) -> Result<T>,
    ) -> Result<(T, Option<String>)> {
        let (mut places, mut least, mut most) = (stated.unwrap_or(DECIMALS), 0, MOST_PLACES);
        loop {
            let (needed, is_crowded) = Default::default();
            let rounding = Self { places, is_stated: stated.is_some(), needed, is_crowded };
            match (read(&rounding), rounding.needed.into_inner()) {
                (Ok(value), 0) => return Ok((value, None)),
                (Ok(value), needed) if needed <= places + 1 => {
                    let note = format!("costs were rounded to {}", count(places, "decimal place"));
                    return Ok((value, Some(note)));
                }
                (Ok(_), needed) => (places, least) = (needed - 1, needed - 1),
                (Err(_), _)
                    if stated.is_none() && places > 0 && rounding.is_crowded.into_inner() =>
                {
                    (places, most) = (places - 1, places - 1)
                }
                (Err(error), _) => return Err(error),
            }
            if least > most {
                return Err(too_far_apart(most.min(DECIMALS)));
            }
        }
    }

    /// Rounds a cost, halves away from 0, and gives it in the unit of `costs`.
    #[inline]
    pub fn convert(&self, cost: Number, costs: &mut Scaled) -> std::result::Result<i64, Flaw> {
        self.record(cost);
        let units = costs.convert(cost.rounded(self.places));
        units.inspect_err(|_| self.is_crowded.store(true, Relaxed))
    }

    /// The places of this attempt.
    pub fn places(&self) -> u32 {
        self.places
    }

    /// A float's shortest decimal form, rounded, in units of the last place. `None` if it is
    /// negative or does not fit.
    #[inline]
    pub fn units_of(&self, cost: f64) -> Option<i64> {
        // Decimals of up to 15 digits are different floats, so one that gives this float is its form.
        let scale = 10_i64.checked_pow(self.places)? as f64;
        let scaled = cost * scale;
        if (0.0..1e15).contains(&scaled) {
            let units = (scaled + 0.5) as i64;
            let is_far_from_half = (scaled - units as f64).abs() < 0.5 - scaled * 1e-15 - 1e-9;
            let tells_nothing_new =
                || self.is_stated || scaled >= 1e6 && self.needed.load(Relaxed) > 0;
            if units as f64 / scale == cost || is_far_from_half && tells_nothing_new() {
                return Some(units);
            }
        }
        let cost = Number::parse(zmij::Buffer::new().format(cost), Mark::Point).ok()?;
        self.record(cost);
        cost.rounded(self.places).scaled(self.places).ok().filter(|_| !cost.is_negative())
    }

    /// `needed` is stored as one more than the places, so that 0 can mean that nothing was rounded.
    #[inline]
    fn record(&self, cost: Number) {
        if cost.places() > self.places && !self.is_stated {
            let needed = cost.places_for(KEPT_DIGITS) + 1;
            if needed > self.needed.load(Relaxed) {
                self.needed.fetch_max(needed, Relaxed);
            }
        }
    }

    /// Brings lists of costs to one unit, and gives its places.
    ///
    /// # Errors
    /// If a cost does not fit in that unit.
    pub fn align<'s>(&self, lists: impl IntoIterator<Item = &'s mut Scaled>) -> Result<u32> {
        let mut lists: Vec<_> = lists.into_iter().collect();
        let places = lists.iter().map(|list| list.places).max().unwrap_or(0);
        lists.iter_mut().try_for_each(|list| list.refine(places)).map_err(|flaw| {
            self.is_crowded.store(true, Relaxed);
            flaw.error(&format!("with {places} decimal places, a cost"))
        })?;
        Ok(places)
    }

    /// The costs of an option's list.
    ///
    /// # Errors
    /// If one does not fit in the common unit.
    pub fn list(&self, option: &str, costs: impl IntoIterator<Item = Number>) -> Result<Scaled> {
        let mut scaled = Scaled::default();
        for cost in costs {
            let units = self.convert(cost, &mut scaled);
            scaled.units.push(units.map_err(|flaw| flaw.error("a cost").in_file(&flag(option)))?);
        }
        Ok(scaled)
    }
}

const MOST_PLACES: u32 = 18;

fn too_far_apart(places: u32) -> ReadError {
    let cause = "the smallest costs would be rounded away, since all share one unit of 64 bits";
    let option = setting("round", places);
    ReadError::new(
        cause,
        format!("write inf in place of a huge cost that bars a link, or add {option} to round"),
    )
}
