//! The rows of a plan, which every format shows alike.

use coin_core::{Balance, Decimal, Instance};

/// What follows a seat's name.
pub(super) const SEAT_COLUMNS: [&str; 6] = ["before", "after", "sent", "received", "short", "over"];

/// A seat's amounts, in the order of [`SEAT_COLUMNS`].
pub(super) fn seat_cells(instance: &Instance<'_>, seat: Balance) -> [Decimal; 6] {
    let (sent, received) = (seat.sent() as i128, seat.received() as i128);
    let (short, over) = (seat.short().into(), seat.over().into());
    [seat.before().into(), seat.after().into(), sent, received, short, over]
        .map(|steps| instance.amount(steps))
}
