//! Small pieces of English for messages, and users' text made harmless.

use std::borrow::Cow;
use std::fmt::Display;

const MOST_LISTED: usize = 5;
const MOST_QUOTED: usize = 60;

/// "1 coin", "2 coins".
pub fn count(number: impl Display, noun: &str) -> String {
    let number = number.to_string();
    let ending = if number == "1" { "" } else { "s" };
    format!("{number} {noun}{ending}")
}

/// "seat A", "seats A and B", "seats A, B, C, D, E and 9 more".
pub fn listed(noun: &str, items: &[usize], name: impl Fn(usize) -> String) -> String {
    let mut names: Vec<String> = items.iter().take(MOST_LISTED).map(|&item| name(item)).collect();
    if items.len() > MOST_LISTED {
        names.push(format!("{} more", items.len() - MOST_LISTED));
    }
    match names.split_last() {
        None => format!("no {noun}"),
        Some((only, [])) => format!("{noun} {only}"),
        Some((last, rest)) => format!("{noun}s {} and {last}", rest.join(", ")),
    }
}

/// A piece of the input as a message shows it: in quotes, short, and harmless to a terminal.
pub fn quoted(text: &str) -> String {
    let end = text.char_indices().nth(MOST_QUOTED).map_or(text.len(), |(index, _)| index);
    let shown = visible(&text[..end]).replace('"', "\\\"");
    format!("\"{shown}{}\"", if end < text.len() { "..." } else { "" })
}

/// The text with control codes and direction overrides spelled out, as in `\u{1b}`.
pub fn printable(text: &str) -> Cow<'_, str> {
    spelled_out(text, is_unsafe)
}

/// Spells out the characters that a terminal would obey or hide.
pub fn visible(text: &str) -> String {
    spelled_out(text, |c| is_unsafe(c) || is_invisible(c)).into_owned()
}

/// The text with each character that `needs_it` written as its code.
pub fn spelled_out(text: &str, needs_it: impl Fn(char) -> bool) -> Cow<'_, str> {
    if !text.contains(&needs_it) {
        return text.into();
    }
    let mut safe = String::new();
    for c in text.chars() {
        if needs_it(c) { safe.extend(c.escape_unicode()) } else { safe.push(c) }
    }
    safe.into()
}

/// Whether a terminal would act on `c`, or reorder the line for it.
#[inline]
pub fn is_unsafe(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        || crate::message::is_mark(c)
}

/// Whether `c` has no width.
#[inline]
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}
