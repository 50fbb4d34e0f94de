//! Rectangles of costs, from cells or from an array in memory.

mod array;
mod cells;
mod labelled;

pub use array::read_costs;
pub(crate) use cells::{Block, EMPTY, Rows};
pub(crate) use labelled::{Labelled, register};
