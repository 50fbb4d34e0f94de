//! Exit statuses, and the messages that go with them.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{PoisonError, RwLock};

use anstyle::{AnsiColor, Style};
use coin_core::{ErrorKind, Message, Words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Answered = 0,
    /// No solution, or a rejected plan.
    Negative = 1,
    BadInput = 2,
    BoundReached = 3,
    Failed = 4,
}

/// Why a command stopped early.
#[derive(Debug)]
pub(crate) struct Failure {
    status: Status,
    message: String,
}

impl Failure {
    pub(crate) fn new(status: Status, message: impl Display) -> Self {
        Self { status, message: message.to_string() }
    }

    /// Bad input or usage. The message gives the cause, the place and a fix.
    pub(crate) fn usage(message: impl Display) -> Self {
        Self::new(Status::BadInput, message)
    }

    pub(crate) fn internal(message: impl Display) -> Self {
        let message = format!("an internal check failed: {message}; please report this input");
        Self::new(Status::Failed, message)
    }

    pub(crate) fn status(&self) -> Status {
        self.status
    }

    /// Says which of several cases failed.
    pub(crate) fn in_case(self, case: Option<impl Display>) -> Self {
        match case {
            Some(case) => Self::new(self.status, format!("case {case}: {}", self.message)),
            None => self,
        }
    }

    /// Prints the message and gives the exit status.
    pub(crate) fn report(self) -> Status {
        match self.status {
            Status::Answered => {}
            Status::Negative => tell("no solution", AnsiColor::Yellow, self.message),
            _ => tell("error", AnsiColor::Red, self.message),
        }
        self.status
    }
}

impl From<coin_core::Error> for Failure {
    fn from(error: coin_core::Error) -> Self {
        let text = reason(&error);
        let bound = |fix| Self::new(Status::BoundReached, format!("{text}; {fix}"));
        match error.kind() {
            ErrorKind::NoSolution => Self::new(Status::Negative, text),
            ErrorKind::MemoryLimit => bound("--max-memory raises the bound"),
            ErrorKind::TimeLimit => bound("--timeout raises the bound"),
            ErrorKind::SizeLimit => Self::new(Status::BoundReached, text),
            ErrorKind::InvalidInput | ErrorKind::Overflow | ErrorKind::Unsupported => {
                Self::usage(text)
            }
            _ => Self::internal(text),
        }
    }
}

impl From<coin_io::ReadError> for Failure {
    fn from(error: coin_io::ReadError) -> Self {
        let is_bound = matches!(
            error.kind(),
            ErrorKind::MemoryLimit | ErrorKind::TimeLimit | ErrorKind::SizeLimit
        );
        Self::new(
            if is_bound { Status::BoundReached } else { Status::BadInput },
            worded(&error.message()),
        )
    }
}

/// Only writing raises a bare `io::Error`; readers wrap theirs with the file's name.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::new(Status::Answered, ""),
            _ => Self::new(Status::Failed, format!("cannot write the output: {error}")),
        }
    }
}

/// Lets a refusal keep its status when nobody reads it, so that no script takes it for approval.
pub(crate) fn unless_closed_pipe(written: Result<(), Failure>) -> Result<(), Failure> {
    written
        .or_else(|failure| if failure.status == Status::Answered { Ok(()) } else { Err(failure) })
}

/// The message of an error, in the command's terms.
pub(crate) fn reason(error: &coin_core::Error) -> String {
    worded(error.message())
}

/// The user's words for this run.
static WORDS: RwLock<Option<Words>> = RwLock::new(None);

/// Lets every later message call coins and seats so.
pub(crate) fn speak_in(words: Words) {
    *WORDS.write().unwrap_or_else(PoisonError::into_inner) = Some(words);
}

/// A library's message, in the user's words and with its options as flags.
pub(crate) fn worded(message: &Message) -> String {
    let words = WORDS.read().unwrap_or_else(PoisonError::into_inner);
    with_flags(words.as_ref().map(|words| message.in_words(words)).as_ref().unwrap_or(message))
}

/// A library's message, with its options as flags.
pub(crate) fn with_flags(message: &Message) -> String {
    message.worded(|setting| match (setting.name(), setting.value()) {
        ("columns", None) => "[columns]".to_owned(),
        ("input", None) => "-i".to_owned(),
        (name, None) => format!("--{name}"),
        (name, Some(value)) => format!("--{name} {value}"),
    })
}

/// Tells the user something that is not part of the result.
pub(crate) fn note(message: impl Display) {
    tell("note", AnsiColor::Cyan, message);
}

/// Tells the user that the input may not have been read as it was meant.
pub(crate) fn warning(message: impl Display) {
    tell("warning", AnsiColor::Yellow, message);
}

fn tell(label: &str, colour: AnsiColor, message: impl Display) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    let line = format!("{style}{label}:{style:#} {}\n", coin_io::printable(&message.to_string()));
    // With standard error gone, there is nobody left to tell.
    let _ = anstream::stderr().write_all(line.as_bytes());
}
