//! The error that every reader returns: a cause, a place and a way to fix it.

use std::{fmt, io};

pub use coin_core::internal::{count, flag, quoted, setting, visible};
use coin_core::{ErrorKind, Message};

use crate::place::Location;

/// Input that cannot be read, or options that contradict one another.
///
/// It displays as one line, `FILE, line L, column C: CAUSE; FIX`, leaving out the parts that it
/// lacks. Text quoted from the input is shortened and free of control codes. Options are worded
/// neutrally; [`message`](Self::message) lets a front end word them in its own terms.
pub struct ReadError(Box<Details>);

struct Details {
    kind: ErrorKind,
    /// Whether the file may be sound, but of another kind than was expected.
    is_about_layout: bool,
    file: Option<Part>,
    location: Option<Location>,
    cause: Part,
    fix: Option<Part>,
}

/// A piece of the message, with its options marked and with them worded neutrally.
struct Part {
    marked: String,
    plain: String,
}

impl Part {
    fn new(marked: impl Into<String>) -> Self {
        let marked = marked.into();
        Self { plain: Message::from(marked.clone()).to_string(), marked }
    }
}

/// What every reader returns.
pub type Result<T> = std::result::Result<T, ReadError>;

impl ReadError {
    /// What is wrong, and what to change. Both may mention options.
    #[cold]
    pub fn new(cause: impl Into<String>, fix: impl Into<String>) -> Self {
        let (cause, fix) = (Part::new(cause), Some(Part::new(fix)));
        Self(Box::new(Details {
            kind: ErrorKind::InvalidInput,
            is_about_layout: false,
            file: None,
            location: None,
            cause,
            fix,
        }))
    }

    #[cold]
    pub(crate) fn out_of_memory() -> Self {
        let mut error =
            Self::new("the input does not fit in memory", "split it, or use a larger machine");
        error.0.kind = ErrorKind::MemoryLimit;
        error
    }

    /// Sets the place, unless a more exact one is known already.
    pub fn at(mut self, location: impl Into<Location>) -> Self {
        match self.0.location.get_or_insert(location.into()).file.clone() {
            Some(file) => self.in_file(&file),
            None => self,
        }
    }

    /// Names the source, unless another one is to blame already.
    pub fn in_file(mut self, name: &str) -> Self {
        self.0.file.get_or_insert_with(|| Part::new(name));
        self
    }

    /// Says that the file may be sound, but of another kind than was expected.
    pub fn about_layout(mut self) -> Self {
        self.0.is_about_layout = true;
        self
    }

    /// See [`about_layout`](Self::about_layout).
    pub fn is_about_layout(&self) -> bool {
        self.0.is_about_layout
    }

    /// Replaces what it says to change.
    pub fn with_fix(mut self, fix: String) -> Self {
        self.0.fix = Some(Part::new(fix));
        self
    }

    /// Adds one more way out.
    pub fn or_fix(self, other: &str) -> Self {
        let first = self.0.fix.as_ref().map(|fix| format!("{}, or ", fix.marked));
        self.with_fix(first.unwrap_or_default() + other)
    }

    /// Says which of several cases is at fault.
    pub fn in_case(mut self, case: impl fmt::Display) -> Self {
        self.0.cause = Part::new(format!("in case {case}, {}", self.0.cause.marked));
        self
    }

    /// Drops the line and column, which mean nothing in text that came from arguments.
    pub(crate) fn without_place(mut self) -> Self {
        self.0.location = None;
        self
    }

    /// [`MemoryLimit`](ErrorKind::MemoryLimit) if the input does not fit in memory. Any other kind
    /// is a fault of the input.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The name of the [`Source`](crate::Source), or of the option, that holds the fault.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_ref().map(|file| &*file.plain)
    }

    /// The line of the fault, or its row in a table that is not text, from 1.
    pub fn line(&self) -> Option<u64> {
        self.0.location.as_ref().map(|location| location.place.line)
    }

    /// The column of the fault, from 1: in characters, or in cells in a table that is not text.
    pub fn column(&self) -> Option<u64> {
        self.0.location.as_ref().map(|location| location.place.column)
    }

    /// What is wrong, without the place.
    pub fn reason(&self) -> &str {
        &self.0.cause.plain
    }

    /// What to change, unless the [`reason`](Self::reason) says so itself.
    pub fn fix(&self) -> Option<&str> {
        self.0.fix.as_ref().map(|fix| &*fix.plain)
    }

    /// The whole line, with the options that it mentions as data.
    pub fn message(&self) -> Message {
        let Details { file, location, cause, fix, .. } = &*self.0;
        let mut text = match (file, location) {
            (Some(file), Some(location)) => format!("{}, {location}: ", file.marked),
            (Some(file), None) => format!("{}: ", file.marked),
            (None, Some(location)) => format!("{location}: "),
            (None, None) => String::new(),
        };
        text += &cause.marked;
        text.extend(fix.iter().flat_map(|fix| ["; ", &fix.marked]));
        text.into()
    }
}

impl From<coin_core::Error> for ReadError {
    fn from(error: coin_core::Error) -> Self {
        let cause = Part::new(error.message().marked());
        Self(Box::new(Details {
            kind: error.kind(),
            is_about_layout: false,
            file: None,
            location: None,
            cause,
            fix: None,
        }))
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

/// It is the message, since this is what `?` in `main` prints.
impl fmt::Debug for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for ReadError {}

/// The first few of many things, for a message.
pub fn some_of(items: impl IntoIterator<Item = String>) -> String {
    const SHOWN: usize = 12;
    let mut items = items.into_iter();
    let shown = items.by_ref().take(SHOWN).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

pub(crate) fn unreadable(error: &io::Error) -> ReadError {
    match error.kind() {
        io::ErrorKind::NotFound => {
            ReadError::new("there is no such file", "check its name and the current folder")
        }
        io::ErrorKind::OutOfMemory => ReadError::out_of_memory(),
        _ => ReadError::new(format!("it cannot be read: {error}"), "check the file and its rights"),
    }
}

/// Text as the value of an option: bare if it is one word, and else in quotes that a shell takes.
pub fn as_typed(text: &str) -> String {
    let text = visible(&text[..text.floor_char_boundary(200)]);
    if text.chars().all(|c| c.is_alphanumeric() || "_-./".contains(c)) {
        text
    } else if text.contains(['"', '$', '`', '!', '\\']) {
        format!("'{}'", text.replace('\'', r"'\''"))
    } else {
        format!("\"{text}\"")
    }
}
