//! Errors, and the pieces of their messages.

use std::fmt::{Debug, Display};

use coin_core::{Error, ErrorKind};

/// The most items that a message lists.
const LISTED: usize = 12;

pub(crate) fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidInput, message)
}

pub(crate) fn unsupported(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Unsupported, message)
}

pub(crate) fn overflow(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Overflow, message)
}

/// Shows positions that lead each to the next, and the last back to the first.
pub(crate) fn cycle(mut positions: impl Iterator<Item = impl Debug>) -> Error {
    let mut shown: Vec<String> =
        positions.by_ref().take(LISTED).map(|position| format!("{position:?}")).collect();
    let more = positions.count();
    shown.extend((more > 0).then(|| format!("({more} more)")));
    shown.extend(shown.first().cloned());
    unsupported(format!(
        "play can go round the cycle {} for ever: fix the rules, or use retrograde analysis",
        shown.join(" -> ")
    ))
}

/// Such as `1, 3 or 4`.
pub(crate) fn alternatives(items: &[impl Display]) -> String {
    let Some((last, others)) = items.split_last() else { return String::new() };
    let mut shown: Vec<String> = others.iter().take(LISTED).map(ToString::to_string).collect();
    shown.extend((others.len() > LISTED).then(|| "...".into()));
    if shown.is_empty() { last.to_string() } else { format!("{} or {last}", shown.join(", ")) }
}
