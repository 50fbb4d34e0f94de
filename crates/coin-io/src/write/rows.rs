//! The rows of shipments and of seats, which every format shows alike.

use std::fmt::Display;

use coin_core::Balance;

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
