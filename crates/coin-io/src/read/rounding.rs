//! Rounding costs as they are read.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::error::{Result, count, flag};
use super::limits::DECIMALS;
use super::number::{Decimal, Flaw, Mark, Scaled};

/// One attempt to read costs at a number of decimal places.
pub(super) struct Rounding {
    places: u32,
    /// Whether a cost had more places than are ever kept, or rounding was asked for.
    is_too_fine: AtomicBool,
    /// Whether a cost did not fit in the common unit.
    is_crowded: AtomicBool,
}

impl Rounding {
    fn new(places: u32) -> Self {
        Self { places, is_too_fine: false.into(), is_crowded: false.into() }
    }

    /// Runs `read` at the places that were asked for. Otherwise costs are exact, unless one has too
    /// many places: then all are rounded as little as they can be, and a warning comes back too.
    ///
    /// Each attempt reads afresh, so that nothing is rounded twice.
    pub(super) fn read<T>(
        asked: Option<u32>,
        mut read: impl FnMut(&Self) -> Result<T>,
    ) -> Result<(T, Option<String>)> {
        let mut rounding = Self::new(asked.unwrap_or(DECIMALS));
        rounding.is_too_fine = asked.is_some().into();
        let mut refusal = None;
        loop {
            match read(&rounding) {
                Ok(value) if asked.is_none() && rounding.is_too_fine.load(Relaxed) => {
                    let warning = format!(
                        "a cost has more than nine decimal places, so all were rounded to {}; \
                         choose the places with {}",
                        count(rounding.places, "place"),
                        flag("round")
                    );
                    return Ok((value, Some(warning)));
                }
                Ok(value) => return refusal.map_or(Ok((value, None)), Err),
                Err(error)
                    if asked.is_none()
                        && rounding.is_crowded.load(Relaxed)
                        && rounding.places > 0 =>
                {
                    refusal.get_or_insert(error);
                    rounding = Self::new(rounding.places - 1);
                }
                Err(error) => return Err(error),
            }
        }
    }

    /// Rounds a cost, halves up, and gives it in the unit of `costs`.
    #[inline]
    pub(super) fn convert(
        &self,
        cost: Decimal,
        costs: &mut Scaled,
    ) -> std::result::Result<i64, Flaw> {
        self.note_places(cost);
        costs
            .convert(cost.rounded(self.places))
            .inspect_err(|_| self.is_crowded.store(true, Relaxed))
    }

    pub(super) fn places(&self) -> u32 {
        self.places
    }

    /// A float's shortest decimal form, rounded, in units of the last place. `None` if it is
    /// negative or does not fit.
    #[inline]
    pub(super) fn units_of(&self, cost: f64) -> Option<i64> {
        // Decimals of up to 15 digits are different floats, so one that gives this float is its form.
        let scale = 10_i64.pow(self.places) as f64;
        let scaled = cost * scale;
        if (0.0..1e15).contains(&scaled) {
            let units = (scaled + 0.5) as i64;
            let is_far_from_half = (scaled - units as f64).abs() < 0.5 - scaled * 1e-15 - 1e-9;
            if units as f64 / scale == cost || is_far_from_half && self.is_known_to_round() {
                return Some(units);
            }
        }
        let cost = Decimal::parse(zmij::Buffer::new().format(cost), Mark::Point).ok()?;
        let mut unit = Scaled { units: Vec::new(), places: self.places };
        self.note_places(cost);
        unit.convert(cost.rounded(self.places)).ok().filter(|_| !cost.is_negative())
    }

    /// Whether it no longer matters how many places a cost had.
    fn is_known_to_round(&self) -> bool {
        self.is_too_fine.load(Relaxed)
    }

    #[inline]
    fn note_places(&self, cost: Decimal) {
        if cost.places() > DECIMALS && !self.is_known_to_round() {
            self.is_too_fine.store(true, Relaxed);
        }
    }

    /// Brings lists of costs to one unit, and gives its places.
    pub(super) fn align<'s>(&self, lists: impl IntoIterator<Item = &'s mut Scaled>) -> Result<u32> {
        let mut lists: Vec<_> = lists.into_iter().collect();
        let places = lists.iter().map(|list| list.places).max().unwrap_or(0);
        lists.iter_mut().try_for_each(|list| list.refine(places)).map_err(|flaw| {
            self.is_crowded.store(true, Relaxed);
            flaw.error(&format!("with {places} decimal places, a cost"))
        })?;
        Ok(places)
    }

    /// The costs of an option's list.
    pub(super) fn list(&self, option: &str, costs: &[Decimal]) -> Result<Scaled> {
        let mut scaled = Scaled::default();
        for &cost in costs {
            let units = self.convert(cost, &mut scaled);
            scaled.units.push(units.map_err(|flaw| flaw.error("a cost").in_file(&flag(option)))?);
        }
        Ok(scaled)
    }
}
