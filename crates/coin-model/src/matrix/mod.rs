//! A matrix of costs, with a row for each sender and a column for each receiver.

mod labels;
mod sides;
mod square;

pub(crate) use sides::read as read_for_sides;
pub(crate) use square::read;
