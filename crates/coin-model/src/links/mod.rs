//! The table of links.

mod costs;
mod graph;
mod pairs;
mod table;

pub(crate) use costs::LinkCosts;
pub(crate) use graph::Links;
pub use pairs::read_pairs;
pub(crate) use table::{has_load, read};
