//! The seats and their holdings, in whichever layout they come.

mod assignment;
mod data;
mod debts;
mod feed;
mod gather;
mod hints;
mod join;
mod layout;
mod level_order;
mod lists;
mod open;
mod sides;
mod table;
mod tableau;
mod wide;

pub(crate) use data::{OwnLinks, Partition, Seats};
pub(crate) use hints::or_other_layout;
pub use layout::shows_table;
pub(crate) use open::read;
pub use open::{Holdings, read_holdings};
pub(crate) use sides::read as read_sides;
pub(crate) use tableau::is_tableau;
