//! Reading: lists, tables, plans and DIMACS files, as people type, paste and save them.
//!
//! Untidy input gives the same result as clean input or, where it has two readings, an error that
//! names the place. Nothing is guessed in silence.

#[cfg(feature = "repeated")]
mod automaton;
mod case;
mod cases;
mod chars;
mod coordinates;
#[cfg(feature = "flow")]
mod dimacs;
mod directory;
mod document;
mod encoding;
mod error;
#[cfg(feature = "games")]
mod game;
mod groups;
mod hints;
mod holdings;
mod huge_pages;
mod identifiers;
mod input;
mod join;
mod layout;
mod limits;
mod links;
mod list;
mod matrix;
#[cfg(feature = "repeated")]
mod network;
mod number;
mod options;
mod place;
mod plan;
mod recipe;
mod remarks;
mod roles;
mod rounding;
mod seats;
mod source;
mod table;
mod text;
mod totals;

#[cfg(feature = "repeated")]
pub use automaton::read_automaton;
pub use case::Case;
pub use cases::Cases;
pub use coin_core::Coordinates;
pub use coin_core::GoalKind;
#[cfg(feature = "flow")]
pub use dimacs::{read_decimal_dimacs, read_dimacs};
pub use document::{Column, Value};
pub use error::ReadError;
#[cfg(feature = "games")]
pub use game::{GameCases, GameInput, PositionInput, read_game, read_typed_position};
pub use huge_pages::copy_to_huge_pages;
pub use input::{Input, read_cases, read_rows};
pub use list::{read_integers, read_naturals};
pub use matrix::read_costs;
#[cfg(feature = "repeated")]
pub use network::{LinkTable, read_links};
pub use options::{Layout, ReadOptions};
pub use plan::{StoredPlan, StoredPlans, read_plan, read_plans};
pub use source::Source;
