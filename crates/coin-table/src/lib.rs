//! Bytes, sheets, JSON and frames as typed cells that know their places.
//!
//! Untidy input gives the same result as clean input or, where it has two readings, an error that
//! names the place. A [`Source`] holds a [`list`] of numbers or a [`Document`]. A [`Table`] finds a
//! document's header and hands out its rows, and [`Numbers`] reads one of its columns exactly.
//!
//! ```
//! use coin_table::{Mapping, Numbers, Role, Schema, Source, Table};
//!
//! const CITY: Role = Role::text("city");
//! const PEOPLE: Role = Role::amount("people");
//! const CITIES: Schema = Schema::new(&[CITY, PEOPLE], &[PEOPLE], "city,people");
//!
//! let source = Source::bytes("cities.csv", "Census\n\nCity;People\nUlm;126 000\n");
//! let people = source.document(|document| {
//!     let mut table = Table::open(&document, &CITIES, &Mapping::default(), None)?;
//!     let (mut people, mut row) = (Numbers::new(&table, PEOPLE, table.require(PEOPLE)?), Vec::new());
//!     while table.next(&mut row)? {
//!         people.push(&table, &row)?;
//!     }
//!     people.finish(&table)
//! })?;
//! assert_eq!(people.values.units, [126_000]);
//! # Ok::<(), coin_table::ReadError>(())
//! ```

mod cell;
pub mod chars;
mod currency;
mod document;
pub mod error;
pub mod huge_pages;
pub mod limits;
pub mod list;
pub mod names;
pub mod number;
pub mod place;
mod role;
mod rounding;
mod source;
mod table;
mod text;
pub mod totals;

pub use cell::{Cell, CellKind, Row, Separator, filled};
pub use document::{Array, Column, Content, Derived, Document, Hidden, Input, Sheet, Value, json};
pub use error::ReadError;
pub use number::{Flaw, Mark, Number, Scaled};
pub use role::{Mapping, Role, Schema};
pub use rounding::Rounding;
pub use source::Source;
pub use table::{Filter, Marks, NumberColumn, Numbers, Records, Table, extras, grid, row_names};
pub use text::{Text, undecodable};
