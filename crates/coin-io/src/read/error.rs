//! The error that every reader returns: a cause, a place and a way to mend it.

use std::fmt;

pub(super) use coin_core::internal::{count, quoted, visible};

use super::place::Place;

/// Input that cannot be read, or options that contradict one another.
///
/// It displays as one line, `FILE, line L, column C: CAUSE; MEND`, leaving out the parts that it
/// lacks. Text quoted from the input is shortened and free of control codes.
#[derive(Debug)]
pub struct ReadError(Box<Details>);

#[derive(Debug)]
struct Details {
    file: Option<String>,
    place: Option<Place>,
    cause: String,
    mend: Option<String>,
}

pub(super) type Result<T> = std::result::Result<T, ReadError>;

impl ReadError {
    pub(super) fn new(cause: impl Into<String>, mend: impl Into<String>) -> Self {
        let mend = Some(mend.into());
        Self(Box::new(Details { file: None, place: None, cause: cause.into(), mend }))
    }

    /// Sets the place, unless a more exact one is known already.
    pub(super) fn at(mut self, place: Place) -> Self {
        self.0.place.get_or_insert(place);
        self
    }

    /// Names the source, unless another one is to blame already.
    pub(super) fn in_file(mut self, name: &str) -> Self {
        self.0.file.get_or_insert_with(|| name.to_owned());
        self
    }

    pub(super) fn in_case(mut self, number: usize) -> Self {
        self.0.cause = format!("in case {number}, {}", self.0.cause);
        self
    }

    /// Drops the line and column, which mean nothing in text that came from arguments.
    pub(super) fn without_place(mut self) -> Self {
        self.0.place = None;
        self
    }

    /// The name of the [`Source`](super::Source), or of the option, that holds the fault.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The line of the fault, from 1.
    pub fn line(&self) -> Option<u64> {
        self.0.place.map(|place| place.line)
    }

    /// The column of the fault, in characters from 1.
    pub fn column(&self) -> Option<u64> {
        self.0.place.map(|place| place.column)
    }

    /// What is wrong, without the place.
    pub fn reason(&self) -> &str {
        &self.0.cause
    }

    /// What to change, unless the [`reason`](Self::reason) says so itself.
    pub fn mend(&self) -> Option<&str> {
        self.0.mend.as_deref()
    }
}

impl From<coin_core::Error> for ReadError {
    fn from(error: coin_core::Error) -> Self {
        let cause = error.to_string();
        Self(Box::new(Details { file: None, place: None, cause, mend: None }))
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file(), self.0.place) {
            (Some(file), Some(place)) => write!(f, "{file}, {place}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(place)) => write!(f, "{place}: ")?,
            (None, None) => {}
        }
        f.write_str(self.reason())?;
        self.mend().map_or(Ok(()), |mend| write!(f, "; {mend}"))
    }
}

impl std::error::Error for ReadError {}

/// The first few of many things, for a message.
pub(super) fn some_of(items: impl IntoIterator<Item = String>) -> String {
    const SHOWN: usize = 12;
    let mut items = items.into_iter();
    let shown = items.by_ref().take(SHOWN).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
