//! Text that is safe to show: on a terminal, and in a spreadsheet.

use std::fmt::Display;

pub use coin_core::internal::printable;
pub(crate) use coin_core::internal::{count, is_unsafe};

/// The items with `separator` between them.
pub(crate) fn joined(items: impl IntoIterator<Item: Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}
