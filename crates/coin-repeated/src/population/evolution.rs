//! All that is known about a population, for a report.

use std::cmp::Ordering;

use coin_core::{Budget, Error};
use num_traits::Zero;

use super::{Donation, Fixation, Population};

/// Twice the relative error of a critical ratio.
const TOO_CLOSE: f64 = 2e-10;

/// The results of [`Population::evolve`].
#[derive(Clone, Debug, PartialEq)]
pub struct Evolution {
    seats: usize,
    critical_ratio: Option<f64>,
    donation: Option<Donation>,
    advantage: Option<Ordering>,
    fixation: Option<Fixation>,
}

impl Evolution {
    /// The number of seats.
    pub fn seat_count(&self) -> usize {
        self.seats
    }

    /// See [`Population::critical_ratio`].
    pub fn critical_ratio(&self) -> Option<f64> {
        self.critical_ratio
    }

    /// The donation, if one was given.
    pub fn donation(&self) -> Option<&Donation> {
        self.donation.as_ref()
    }

    /// With a donation: whether, under weak positive selection, a passer takes over more often than
    /// 1/N or less. `Equal` means that benefit over cost is the critical ratio to nine digits, or
    /// that neither matters to first order.
    pub fn advantage(&self) -> Option<Ordering> {
        self.advantage
    }

    /// With a selection: see [`Population::fixation`].
    pub fn fixation(&self) -> Option<Fixation> {
        self.fixation
    }
}

impl Population {
    /// The critical ratio, what it means for a donation, and the fixation if that has a selection.
    ///
    /// # Errors
    /// Those of [`critical_ratio`](Self::critical_ratio) and [`fixation`](Self::fixation).
    pub fn evolve(&self, donation: Option<&Donation>, budget: &Budget) -> Result<Evolution, Error> {
        // This comes first, since it may be refused at once.
        let selected = donation.filter(|donation| donation.selection().is_some());
        let fixation = selected.map(|donation| self.fixation(donation, budget)).transpose()?;
        let critical_ratio = self.critical_ratio(budget)?;
        let advantage = donation.map(|donation| {
            // To first order, the chance exceeds 1/N by a positive multiple of B / ratio − C.
            let gain = critical_ratio.map_or(0.0, |ratio| donation.benefit().to_f64() / ratio);
            let lead = gain - donation.cost().to_f64();
            let is_even = self.seats == 2 || lead.is_zero() || lead.abs() < TOO_CLOSE * gain.abs();
            if is_even { Ordering::Equal } else { lead.total_cmp(&0.0) }
        });
        let donation = donation.cloned();
        Ok(Evolution { seats: self.seats, critical_ratio, donation, advantage, fixation })
    }
}
