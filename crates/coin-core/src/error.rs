//! The one error type.

use std::fmt;

use crate::{Message, Progress};

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input breaks a stated rule.
    InvalidInput,
    /// The instance is well formed, but no plan reaches its goal.
    NoSolution,
    /// The exact answer does not fit the integers used.
    Overflow,
    /// This method cannot take this instance; another may.
    Unsupported,
    /// The memory bound of a [`Budget`](crate::Budget) was reached.
    MemoryLimit,
    /// The time bound of a [`Budget`](crate::Budget) was reached.
    TimeLimit,
    /// The cancellation callback of a [`Budget`](crate::Budget) asked to stop.
    Cancelled,
    /// A plan breaks a rule, or stops short of the goal.
    IllegalPlan,
    /// A solver's result failed its own check. This is a bug.
    Internal,
    /// The question is sound, but larger than any method here can answer, whatever the budget.
    SizeLimit,
}

/// A failure, with a message for people and the facts behind it for programs.
#[derive(Clone, thiserror::Error)]
#[error("{}", .0.message)]
pub struct Error(Box<Facts>);

#[derive(Clone)]
struct Facts {
    kind: ErrorKind,
    message: Message,
    seats: Vec<usize>,
    links: Vec<usize>,
    shortfall: Option<u128>,
    remainder: Option<u128>,
    step: Option<u64>,
    progress: Option<Progress>,
}

impl Error {
    /// An error whose message names the cause, the place and the fix.
    #[cold]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Facts {
            kind,
            message: message.into().into(),
            seats: Vec::new(),
            links: Vec::new(),
            shortfall: None,
            remainder: None,
            step: None,
            progress: None,
        }))
    }

    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The message, with the options that it mentions as data.
    pub fn message(&self) -> &Message {
        &self.0.message
    }

    /// The same facts under a longer message, made from the marked text of this one.
    #[doc(hidden)]
    #[must_use]
    pub fn reworded(mut self, reword: impl FnOnce(&str) -> String) -> Self {
        self.0.message = reword(self.0.message.marked()).into();
        self
    }

    /// The seats at fault, such as those that cannot be served. Empty if the fault is everyone's.
    pub fn seats(&self) -> &[usize] {
        &self.0.seats
    }

    /// The links at fault, such as those that block [`seats`](Self::seats).
    pub fn links(&self) -> &[usize] {
        &self.0.links
    }

    /// By how many coins the goal is missed, when there is no solution.
    pub fn shortfall(&self) -> Option<u128> {
        self.0.shortfall
    }

    /// How many coins are left over, when a total does not divide.
    pub fn remainder(&self) -> Option<u128> {
        self.0.remainder
    }

    /// How many transfers were carried out before the one that was refused, which is its index.
    /// `None` for a plan that stops short.
    pub fn step(&self) -> Option<u64> {
        self.0.step
    }

    /// How far the work had got, when a budget stopped it.
    pub fn progress(&self) -> Option<Progress> {
        self.0.progress
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidInput, message)
    }

    pub(crate) fn illegal(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::IllegalPlan, message)
    }

    pub(crate) fn no_solution(shortfall: i128, message: impl Into<String>) -> Self {
        let mut error = Self::new(ErrorKind::NoSolution, message);
        error.0.shortfall = Some(shortfall.unsigned_abs());
        error
    }

    pub(crate) fn indivisible(remainder: i128, message: String) -> Self {
        let mut error = Self::new(ErrorKind::NoSolution, message);
        error.0.remainder = Some(remainder.unsigned_abs());
        error
    }

    pub(crate) fn at_seats(mut self, seats: Vec<usize>) -> Self {
        self.0.seats = seats;
        self
    }

    pub(crate) fn at_links(mut self, links: Vec<usize>) -> Self {
        self.0.links = links;
        self
    }

    pub(crate) fn at_step(mut self, step: u64) -> Self {
        self.0.step = Some(step);
        self
    }

    pub(crate) fn after(mut self, progress: Progress) -> Self {
        self.0.progress = Some(progress);
        self
    }
}

/// It leads with the message, since this is what `?` in `main` prints.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} ({:?})", self.kind())
    }
}

/// The error for a total that leaves 128 bits.
#[cold]
pub fn cost_overflow() -> Error {
    Error::new(ErrorKind::Overflow, "the cost does not fit in 128 bits; use larger units")
}
