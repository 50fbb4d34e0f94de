//! Signs of currency, before or after a number.

use std::borrow::Cow;

use crate::cell::UNCOMPUTED;
use crate::number::is_number;

/// Each stands before any that it ends with.
const SIGNS: [&str; 22] = [
    "US$", "R$", "A$", "C$", "$", "€", "£", "¥", "￥", "₹", "₩", "₽", "₺", "USD", "EUR", "GBP",
    "CHF", "RMB", "kr", "zł", "Kč", "元",
];

/// Whether a cell is a number, with or without a sign, or a formula that may give one.
pub(crate) fn is_amount(text: &str) -> bool {
    is_number(strip(text).1) || text == UNCOMPUTED
}

/// The sign of a cell, if it has one, and the rest.
#[inline]
pub(crate) fn strip(text: &str) -> (Option<&'static str>, &str) {
    if matches!(text.as_bytes(), [b'0'..=b'9', .., b'0'..=b'9'] | [b'0'..=b'9'] | []) {
        return (None, text);
    }
    let unsigned = text.strip_prefix(['-', '−', '+']).unwrap_or(text);
    let found = SIGNS.iter().find_map(|&sign| {
        unsigned.strip_prefix(sign).or_else(|| text.strip_suffix(sign)).map(|rest| (sign, rest))
    });
    found.map_or((None, text), |(sign, rest)| (Some(sign), rest.trim()))
}

/// As [`strip`], but a minus before the sign stays with the number.
pub(crate) fn signed(text: &str) -> (Option<&'static str>, Cow<'_, str>) {
    let (sign, rest) = strip(text);
    let has_lost_minus =
        text.starts_with(['-', '−']) && sign.is_some_and(|sign| !text.ends_with(sign));
    (sign, if has_lost_minus { format!("-{rest}").into() } else { rest.into() })
}
