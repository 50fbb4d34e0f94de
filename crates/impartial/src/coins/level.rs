//! Levelling a ring, a game whose length does not depend on the moves.
//!
//! Let P be the prefix sums of the differences from the average, and call max P − P\[i\] the height
//! of seat i. A move lowers by one a height that stands above a neighbour's, so the lowest stays 0,
//! and there is a move until all are 0. Every game thus lasts Σ heights moves, and the Grundy value
//! is the parity of that sum.

use std::ops::ControlFlow;

use coin_core::{Budget, Error};

use super::{average, owned_bytes, visit_transfers};
use crate::engine::all_moves;
use crate::{Nimber, Ruleset, fault};

/// On a ring, a seat above the average passes one coin to the previous seat, or a seat below it
/// takes one from the next seat, which may go into debt.
///
/// Only the differences from the average matter, so a position may list either those or the
/// holdings. Their total must divide by the number of seats.
///
/// ```
/// use impartial::Level;
///
/// assert_eq!(Level::length(&[4, 0, 2, 2])?, 6);
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Level;

impl Level {
    /// The number of moves that every game from this position lasts, in linear time.
    ///
    /// # Errors
    /// No seats; a total that does not divide; a ring on which play could take a holding out of
    /// 64 bits.
    pub fn length(holdings: &[i64]) -> Result<u128, Error> {
        Ok(Self::heights(holdings)?.into_iter().map(u128::from).sum())
    }

    /// The Grundy value: the parity of [`Level::length`], and with its errors.
    pub fn grundy(holdings: &[i64]) -> Result<Nimber, Error> {
        Ok(Nimber::new((Self::length(holdings)? % 2) as u64))
    }

    pub(crate) fn heights(holdings: &[i64]) -> Result<Vec<u64>, Error> {
        let average = i128::from(average(holdings)?);
        let sums = holdings.iter().scan(0, |sum, &holding| {
            *sum += i128::from(holding) - average;
            Some(*sum)
        });
        let (low, high) =
            sums.clone().fold((0, 0), |(low, high), sum| (sum.min(low), sum.max(high)));
        // A difference from the average is a difference of two heights, and heights only fall.
        if i64::try_from(average + (high - low)).and(i64::try_from(average - (high - low))).is_err()
        {
            return Err(fault::overflow(
                "play could take a holding out of 64 bits: use holdings nearer to each other",
            ));
        }
        Ok(sums.map(|sum| (high - sum) as u64).collect())
    }

    /// The legal transfers `(from, to, amount)`.
    pub(crate) fn transfers(holdings: &[i64]) -> impl Iterator<Item = (usize, usize, i64)> {
        let seats = holdings.len();
        let level = average(holdings).ok();
        (0..seats).filter_map(move |from| {
            let (to, average) = (from.checked_sub(1).unwrap_or(seats - 1), level?);
            (holdings[from] > average || holdings[to] < average).then_some((from, to, 1))
        })
    }
}

impl Ruleset for Level {
    type Position = Vec<i64>;

    fn moves(&self, holdings: &Vec<i64>, visit: impl FnMut(&[Vec<i64>])) {
        all_moves(self, holdings, visit);
    }

    fn moves_until(
        &self,
        holdings: &Vec<i64>,
        visit: impl FnMut(&[Vec<i64>]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        visit_transfers(holdings, Self::transfers(holdings), visit)
    }

    fn owned_bytes(&self, holdings: &Vec<i64>) -> usize {
        owned_bytes(holdings)
    }

    fn admit(&self, holdings: &Vec<i64>, _budget: &Budget) -> Result<(), Error> {
        Self::heights(holdings).map(drop)
    }
}
