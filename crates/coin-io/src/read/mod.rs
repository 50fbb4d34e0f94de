//! Reading: lists, tables, plans and DIMACS files, as people type, paste and save them.
//!
//! Untidy input gives the same result as clean input or, where it has two readings, an error that
//! names the place. Nothing is guessed in silence.

#[cfg(feature = "repeated")]
mod automaton;
mod cases;
mod chars;
mod coordinates;
mod dimacs;
mod directory;
mod error;
mod holdings;
mod huge_pages;
mod identifiers;
mod layout;
mod limits;
mod links;
mod list;
#[cfg(feature = "repeated")]
mod network;
mod number;
mod options;
mod place;
mod plan;
mod recipe;
mod roles;
mod seats;
mod source;
mod table;
mod text;
mod totals;

#[cfg(feature = "repeated")]
pub use automaton::read_automaton;
pub use cases::{Case, Cases, read_cases, read_rows};
pub use coordinates::Coordinates;
pub use dimacs::read_dimacs;
pub use error::ReadError;
pub use list::{read_integers, read_naturals};
#[cfg(feature = "repeated")]
pub use network::{Network, read_network};
pub use options::{GoalKind, Layout, ReadOptions};
pub use plan::{StoredPlan, read_plan};
pub use source::Source;
