//! The rows of shipments and of seats, which every format shows alike.

use std::fmt::Display;

use coin_core::{Balance, Decimal, Instance, Transfer};

/// What follows a seat's name.
pub(super) const SEAT_COLUMNS: [&str; 6] = ["before", "after", "sent", "received", "short", "over"];

/// Lends a seat's numbers, in the order of [`SEAT_COLUMNS`].
pub(super) fn with_seat_cells<T>(seat: Balance, row: impl FnOnce([&dyn Display; 6]) -> T) -> T {
    row([
        &seat.before(),
        &seat.after(),
        &seat.sent(),
        &seat.received(),
        &seat.short(),
        &seat.over(),
    ])
}

/// What one coin of a plan's transfer costs, and what all of it does.
pub fn costs(instance: &Instance<'_>, transfer: Transfer) -> [Decimal; 2] {
    let each = u128::from(instance.unit_cost(transfer).unwrap_or(0));
    [each, each * u128::from(transfer.amount())].map(|cost| instance.topology().decimal_cost(cost))
}
