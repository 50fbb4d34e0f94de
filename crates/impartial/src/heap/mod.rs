//! Games played on heaps of coins.

mod breaking;
mod factor;
mod finds;
mod game;
mod lone;
mod marks;
mod moves;
mod period;
mod rarity;
mod scan;
mod series;
mod sieve;
mod sparse;
mod table;
mod takes;
mod values;
mod wide;
mod witness;
mod wording;

pub(crate) use finds::Finds;
pub use game::HeapGame;
pub(crate) use game::{Rules, check_positive};
pub(crate) use lone::LoneHeaps;
pub use period::Period;
pub(crate) use period::prove;
pub(crate) use sieve::Sieve;
pub use table::GrundyTable;
pub(crate) use takes::Interval;
pub(crate) use values::Values;
