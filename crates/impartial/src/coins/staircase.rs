//! Staircase Nim.
//!
//! Every move changes exactly one of the seats 2, 4, 6, …, and can lower any one of them to any
//! size. A move that raises one can be undone by passing the same coins on. So the game is Nim on
//! those seats, and its Grundy value is their nim-sum.

use std::ops::ControlFlow;

use coin_core::{Budget, Error};

use super::{check_real_coins, owned_bytes, transferred, visit_transfers};
use crate::engine::all_moves;
use crate::meter::table_length;
use crate::nimber::part_to_lower;
use crate::{Nimber, Ruleset};

/// On a line, pass one or more coins from a seat to the previous seat; the first seat cannot pass.
///
/// ```
/// use impartial::Staircase;
///
/// assert_eq!(Staircase::grundy(&[9, 3, 9, 5])?.get(), 3 ^ 5);
/// assert_eq!(Staircase::winning_move(&[9, 3, 9, 5])?, Some(vec![9, 3, 11, 3]));
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Staircase;

impl Staircase {
    /// The Grundy value, in linear time.
    ///
    /// # Errors
    /// No seats; a negative holding; a total of 2^63 or more.
    pub fn grundy(holdings: &[i64]) -> Result<Nimber, Error> {
        Ok(Self::nim_heaps(holdings)?.into_iter().sum())
    }

    /// The holdings after a winning move, or `None` if the mover loses, in linear time.
    /// Fails as [`Staircase::grundy`] does.
    pub fn winning_move(holdings: &[i64]) -> Result<Option<Vec<i64>>, Error> {
        Ok(part_to_lower(&Self::nim_heaps(holdings)?).map(|(heap, target)| {
            let seat = 2 * heap + 1;
            transferred(holdings, seat, seat - 1, holdings[seat] - target.get() as i64)
        }))
    }

    /// Every winning transfer `(from, to, amount)`: a seat that counts is lowered, or raised.
    pub(crate) fn winning_transfers(
        holdings: &[i64],
        total: Nimber,
    ) -> impl Iterator<Item = (usize, usize, i64)> {
        (1..holdings.len()).step_by(2).filter_map(move |seat| {
            let change = (holdings[seat] ^ total.get() as i64) - holdings[seat];
            let (from, amount) = if change < 0 { (seat, -change) } else { (seat + 1, change) };
            (1..=*holdings.get(from)?).contains(&amount).then_some((from, from - 1, amount))
        })
    }

    pub(crate) fn nim_heaps(holdings: &[i64]) -> Result<Vec<Nimber>, Error> {
        check_real_coins(holdings)?;
        Ok(holdings.iter().skip(1).step_by(2).map(|&holding| Nimber::new(holding as u64)).collect())
    }

    /// The legal transfers `(from, to, amount)`.
    pub(crate) fn transfers(holdings: &[i64]) -> impl Iterator<Item = (usize, usize, i64)> {
        (1..holdings.len())
            .flat_map(|from| (1..=holdings[from]).map(move |amount| (from, from - 1, amount)))
    }
}

impl Ruleset for Staircase {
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

    fn admit(&self, holdings: &Vec<i64>, budget: &Budget) -> Result<(), Error> {
        check_real_coins(holdings)?;
        // Each coin that can be passed gives a different move.
        let moves: i64 = holdings[1..].iter().sum();
        table_length::<Vec<i64>>(moves as u64, budget).map(drop)
    }
}
