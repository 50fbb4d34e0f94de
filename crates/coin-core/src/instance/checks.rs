//! The checks on a new instance, which solvers then rely on.

use rayon::prelude::*;

use super::Instance;
use super::window::window;
use crate::wording::count;
use crate::{Error, ErrorKind};

/// Small enough that 32-bit halves add up within 64 bits, large enough to repay a task.
const BLOCK: usize = 1 << 16;

pub(super) fn check_length(length: usize, what: &str, seats: usize) -> Result<(), Error> {
    if length == seats {
        return Ok(());
    }
    let (given, seats) = (count(length, what), count(seats, "seat"));
    Err(Error::invalid(format!("{given} for {seats}; give one for each seat")))
}

pub(super) fn checked_total(holdings: &[i64]) -> Result<i64, Error> {
    let (total, size) = if holdings.len() <= BLOCK {
        block_sums(holdings)
    } else {
        let add = |a: (i64, u128), b: (i64, u128)| (a.0.wrapping_add(b.0), a.1 + b.1);
        holdings.par_chunks(BLOCK).map(block_sums).reduce(|| (0, 0), add)
    };
    if size > i64::MAX as u128 {
        let message = format!(
            "the holdings add up to {size} in absolute value, and the limit is 2^63 - 1; \
             count in larger units"
        );
        return Err(Error::new(ErrorKind::Overflow, message));
    }
    Ok(total)
}

/// The wrapped sum, and the exact sum of absolute values, in a loop that vectorises.
fn block_sums(block: &[i64]) -> (i64, u128) {
    let (mut total, mut low, mut high) = (0_i64, 0_u64, 0_u64);
    for &holding in block {
        total = total.wrapping_add(holding);
        low += holding.unsigned_abs() & 0xffff_ffff;
        high += holding.unsigned_abs() >> 32;
    }
    (total, u128::from(low) + (u128::from(high) << 32))
}

pub(super) fn check_capacities(instance: &Instance<'_>) -> Result<(), Error> {
    let seats = instance.seat_count();
    let name = |seat| instance.named(seat);
    if let Some(seat) = (0..seats).find(|&seat| instance.capacity(seat).is_some_and(|c| c < 0)) {
        let message = format!("seat {} has a negative capacity; use 0 to close it", name(seat));
        return Err(Error::invalid(message).at_seats(vec![seat]));
    }
    let need = |seat| {
        let own = instance.seat_window(seat);
        i128::from(own.least) - i128::from(own.start)
    };
    let may_be_short = |seat| instance.is_best_effort() || instance.shortage_price(seat).is_some();
    for seat in (0..seats).filter(|&seat| !may_be_short(seat)) {
        let least = instance.lowest(seat);
        let Some(capacity) = instance.capacity(seat).filter(|&most| most < least) else { continue };
        let message = format!(
            "seat {} must end with at least {}, but its capacity is {}{}",
            name(seat),
            instance.coins(least),
            instance.amount(capacity),
            instance.cure_for_too_few(),
        );
        return Err(Error::no_solution((least - capacity).into(), message).at_seats(vec![seat]));
    }
    match (0..seats).find(|&seat| instance.is_closed(seat) && need(seat) > 0) {
        None => Ok(()),
        Some(seat) => {
            let need = need(seat);
            let message = format!(
                "seat {} needs {}, but capacity 0 closes it to incoming coins",
                name(seat),
                instance.coins(need),
            );
            Err(Error::no_solution(need, message).at_seats(vec![seat]))
        }
    }
}

pub(super) fn check_totals(instance: &Instance<'_>) -> Result<(), Error> {
    let (seats, total) = (instance.seat_count(), i128::from(instance.total));
    let (low, high) = match instance.is_exact() {
        true => (instance.ranges.low_sum(seats), None),
        false => bounds_on_total(instance),
    };
    let (bound, demand) = match high {
        _ if instance.is_exact() && total != low => (low, "the targets add up to"),
        _ if total < low => (low, "must end with at least"),
        Some(high) if total > high => (high, "may end with at most"),
        _ => return Ok(()),
    };
    let (amount, cure) = match total < bound {
        true => ("few", instance.cure_for_too_few()),
        false => ("many", instance.cure_for_too_many(0..seats)),
    };
    let message = format!(
        "the seats hold {} in all, but {demand} {} ({} too {amount}){cure}",
        instance.coins(total),
        instance.amount(bound),
        instance.amount((total - bound).abs()),
    );
    Err(Error::no_solution(total - bound, message))
}

/// The least and the most that the seats together may end with.
fn bounds_on_total(instance: &Instance<'_>) -> (i128, Option<i128>) {
    let total = i128::from(instance.total);
    let windows = (0..instance.price_count()).map(|node| window(instance, node));
    windows.fold((total, Some(total)), |(low, high), node| {
        let change = |end: i64| i128::from(end) - i128::from(node.start);
        (low + change(node.least), high.zip(node.most).map(|(high, most)| high + change(most)))
    })
}

/// Some cheapest plan moves only coins that a seat can spare, and moves each of them either out
/// of a seat above its range or into one below it.
pub(super) fn check_coins_moved(instance: &Instance<'_>) -> Result<(), Error> {
    // A level target has the sign of the total, so the coins or the debts bound what moves.
    if instance.uniform_target().is_some() {
        return Ok(());
    }
    let (mut spare, mut forced) = (0_i128, 0_i128);
    for (seat, &held) in instance.holdings.iter().enumerate() {
        let above = instance.highest(seat).map_or(0, |high| i128::from(held) - i128::from(high));
        spare += (i128::from(held) - i128::from(instance.seat_window(seat).least)).max(0);
        forced += (-instance.surplus(seat)).max(0) + above.max(0);
    }
    if spare.min(forced) > i64::MAX.into() {
        let message = "the goal may move 2^63 coins or more; count in larger units";
        return Err(Error::new(ErrorKind::Overflow, message));
    }
    Ok(())
}
