//! Games in which coins pass between seats. A position lists every seat's holding.

mod board;
mod level;
mod pass;
mod staircase;

use std::ops::ControlFlow;

pub(crate) use board::Board;
use coin_core::Error;
pub use level::Level;
pub(crate) use pass::Endings;
pub use pass::Pass;
pub use staircase::Staircase;

use crate::fault;
use crate::meter::ALLOCATION;

fn owned_bytes(holdings: &[i64]) -> usize {
    size_of_val(holdings) + ALLOCATION
}

/// The holdings after `amount` coins go from one seat to another.
pub(crate) fn transferred(holdings: &[i64], from: usize, to: usize, amount: i64) -> Vec<i64> {
    let mut after = holdings.to_vec();
    after[from] -= amount;
    after[to] += amount;
    after
}

/// Visits the position after each transfer `(from, to, amount)`, reusing one buffer.
fn visit_transfers(
    holdings: &[i64],
    transfers: impl Iterator<Item = (usize, usize, i64)>,
    mut visit: impl FnMut(&[Vec<i64>]) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let mut after = [holdings.to_vec()];
    for (from, to, amount) in transfers {
        // Only a position that the rules refuse can leave 64 bits.
        let moved = holdings[from].checked_sub(amount).zip(holdings[to].checked_add(amount));
        let Some(moved) = moved else { break };
        (after[0][from], after[0][to]) = moved;
        visit(&after)?;
        after[0][from] = holdings[from];
        after[0][to] = holdings[to];
    }
    ControlFlow::Continue(())
}

fn total(holdings: &[i64]) -> Result<i128, Error> {
    if holdings.is_empty() {
        return Err(fault::invalid("there are no seats: give a holding for each, as in 4 0 2 2"));
    }
    Ok(holdings.iter().map(|&holding| i128::from(holding)).sum())
}

/// The average holding, which must be whole for a ring ever to be level.
fn average(holdings: &[i64]) -> Result<i64, Error> {
    let (total, seats) = (total(holdings)?, holdings.len() as i128);
    let over = total.rem_euclid(seats);
    if over != 0 {
        return Err(fault::invalid(format!(
            "a total of {total} does not divide among {seats} seats, so the game could never \
             end: remove {over} or add {}",
            seats - over
        )));
    }
    Ok((total / seats) as i64)
}

/// Checks that no seat is in debt, and that one seat could hold every coin.
fn check_real_coins(holdings: &[i64]) -> Result<(), Error> {
    if let Some(seat) = holdings.iter().position(|&holding| holding < 0) {
        return Err(fault::invalid(format!(
            "seat {} holds {}, but this game has no debts: give holdings of 0 or more",
            seat + 1,
            holdings[seat]
        )));
    }
    if total(holdings)? > i64::MAX.into() {
        return Err(fault::overflow("the holdings must add up to less than 2^63"));
    }
    Ok(())
}
