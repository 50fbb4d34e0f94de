//! Text that is safe to show: on a terminal, and in a spreadsheet.

use std::borrow::Cow;
use std::fmt::Display;

use coin_core::internal::spelled_out;
pub(crate) use coin_core::internal::{count, is_unsafe};

/// The text with control codes and direction overrides spelled out, as in `\u{1b}`.
///
/// ```
/// assert_eq!(coin_io::printable("\x1b[31mred"), r"\u{1b}[31mred");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    spelled_out(text, is_unsafe)
}

/// The items with `separator` between them.
pub(crate) fn joined(items: impl IntoIterator<Item: Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}
