//! Messages that mention options without knowing how a front end spells them.

use std::fmt;

use crate::Words;
use crate::wording::spelled_out;

// Unicode keeps these for a program's own use, so no real text holds them.
const OPEN: char = '\u{fdd0}';
const VALUE: char = '\u{fdd1}';
const CLOSE: char = '\u{fdd2}';
/// Stands before and after a user's own text.
const VERBATIM: char = '\u{fdd3}';

/// An option that a [`Message`] mentions, perhaps with a value for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setting<'a> {
    name: &'a str,
    value: Option<&'a str>,
}

impl<'a> Setting<'a> {
    /// The option's name, in lower case with hyphens, such as `goal` or `one-way`.
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// The value that the message suggests or speaks of, such as `near`.
    pub fn value(&self) -> Option<&'a str> {
        self.value
    }
}

impl fmt::Display for Setting<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.name.replace('-', "_");
        match self.value {
            Some(value) => write!(f, "`{name}: {value}`"),
            None => write!(f, "`{name}`"),
        }
    }
}

/// A sentence for people, in which each option is kept as data.
///
/// It displays options neutrally. A front end words them in its own terms:
///
/// ```
/// use coin_core::{Instance, Topology};
///
/// let error = Instance::new(Topology::ring(2)?, vec![3, 0]).unwrap_err();
/// let menu = error.message().worded(|option| format!("the {} menu", option.name()));
/// assert!(menu.ends_with("the goal menu lets each seat round up or down"));
/// # Ok::<(), coin_core::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Message(String);

impl Message {
    /// The options that it mentions, in order.
    pub fn settings(&self) -> impl Iterator<Item = Setting<'_>> {
        self.pieces().filter_map(|(_, setting)| setting)
    }

    /// The text, with each option as `word` spells it.
    pub fn worded(&self, word: impl Fn(Setting<'_>) -> String) -> String {
        let mut text = String::new();
        for (plain, setting) in self.pieces() {
            text += plain;
            text.extend(setting.map(&word));
        }
        text.replace(VERBATIM, "")
    }

    /// The message with the user's words for "coin" and "seat". Names, quotations and options stay.
    ///
    /// ```
    /// use coin_core::{Instance, Topology, Words};
    ///
    /// let error = Instance::new(Topology::ring(2)?, vec![5, 0]).unwrap_err();
    /// let message = error.message().in_words(&Words::default().with_unit("bikes"));
    /// assert!(message.to_string().starts_with("5 bikes do not divide"));
    /// # Ok::<(), coin_core::Error>(())
    /// ```
    #[must_use]
    pub fn in_words(&self, words: &Words) -> Self {
        let (mut text, mut rest) = (String::new(), self.0.as_str());
        while let Some(start) = rest.find([OPEN, VERBATIM, '"']) {
            let (prose, kept) = rest.split_at(start);
            let (kept, after) = kept.split_at(kept_length(kept));
            text += &(words.reword(prose) + kept);
            rest = after;
        }
        Self(text + &words.reword(rest))
    }

    /// The text with its options still marked, to build a longer message from.
    #[doc(hidden)]
    pub fn marked(&self) -> &str {
        &self.0
    }

    /// Each stretch of plain text, and the option that follows it.
    fn pieces(&self) -> impl Iterator<Item = (&str, Option<Setting<'_>>)> {
        self.0.split(CLOSE).map(|piece| match piece.rsplit_once(OPEN) {
            None => (piece, None),
            Some((plain, inner)) => {
                let name = inner.split(VALUE).next().unwrap_or(inner);
                let value = inner.split_once(VALUE).map(|(_, value)| value);
                (plain, Some(Setting { name, value }))
            }
        })
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self(text)
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(|setting| setting.to_string()))
    }
}

impl fmt::Debug for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.to_string(), f)
    }
}

/// Marks the mention of an option, for the text of a [`Message`].
pub fn flag(name: &str) -> String {
    format!("{OPEN}{name}{CLOSE}")
}

/// Marks the mention of an option with a value, for the text of a [`Message`].
pub fn setting(name: &str, value: impl fmt::Display) -> String {
    format!("{OPEN}{name}{VALUE}{value}{CLOSE}")
}

/// Marks a user's own text, such as a name or a path, that a [`Message`] shows without quotes, so
/// that [`Message::in_words`] leaves it alone.
pub fn verbatim(text: impl fmt::Display) -> String {
    format!("{VERBATIM}{}{VERBATIM}", spelled_out(&text.to_string(), is_mark))
}

/// The length of the option, the verbatim text or the quotation with which `text` starts.
fn kept_length(text: &str) -> usize {
    let mut rest = text.char_indices();
    let closer = match rest.next() {
        Some((_, OPEN)) => CLOSE,
        Some((_, VERBATIM)) => VERBATIM,
        _ => '"',
    };
    let is_inner = |end: usize| text[..end].ends_with("\\\"");
    let ends = rest.filter(|&(_, c)| c == closer).map(|(index, c)| index + c.len_utf8());
    ends.into_iter().find(|&end| !is_inner(end)).unwrap_or(text.len())
}

/// Whether a user's text must not hold `c` unescaped, because it would pass for a mark.
pub(crate) fn is_mark(c: char) -> bool {
    matches!(c, OPEN | VALUE | CLOSE | VERBATIM)
}
