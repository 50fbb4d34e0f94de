//! Rounding costs as they are read.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::error::{Result, count, flag};
use super::limits::DECIMALS;
use super::number::{Decimal, Flaw, Scaled};

/// One attempt to read costs at a number of decimal places.
pub(super) struct Rounding {
    places: u32,
    /// Whether a cost had more places than are ever kept.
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
        if cost.places() > DECIMALS && !self.is_too_fine.load(Relaxed) {
            self.is_too_fine.store(true, Relaxed);
        }
        costs
            .convert(cost.rounded(self.places))
            .inspect_err(|_| self.is_crowded.store(true, Relaxed))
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
