//! The one form in which every table reaches the readers, whatever it came from.
//!
//! Text is cut into cells as it is read. A workbook, JSON, a data frame or a table made from others is stored as a
//! [`Sheet`] first. Either way the readers see rows of typed cells that know their places.

mod content;
mod derived;
mod frame;
pub mod json;
mod sheet;
#[cfg(feature = "workbooks")]
pub(crate) mod workbook;

pub(crate) use content::no_parts;
pub use content::{Content, Document};
pub use derived::{Derived, Input};
pub use frame::{Array, Column, Value};
pub(crate) use sheet::{Cursor, Origin, Places, hidden_error};
pub use sheet::{Hidden, Sheet};
