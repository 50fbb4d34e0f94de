//! Errors as Python's exceptions, with options worded as keyword arguments.

use std::io;

use coin_core::{Error, ErrorKind, Message, Setting, Words};
use coin_io::ReadError;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

const SWITCHES: [&str; 13] = [
    "all-moves",
    "case-count",
    "fold",
    "maximize",
    "misere",
    "no-relay",
    "one-way",
    "period",
    "quotient",
    "strict",
    "sum",
    "two-way",
    "until-zero",
];

/// Why work that runs without the interpreter stopped.
pub(crate) enum Failure {
    Solving(Error),
    Usage(String),
    Writing(io::Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Solving(error)
    }
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        Self::Solving(Error::new(error.kind(), error.message().marked()))
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::InvalidInput => Self::Usage(error.to_string()),
            _ => Self::Writing(error),
        }
    }
}

impl Failure {
    pub(crate) fn in_words(self, words: &Words) -> Self {
        let Self::Solving(error) = self else { return self };
        let message = error.message().in_words(words);
        Self::Solving(error.reworded(|_| message.marked().to_owned()))
    }

    pub(crate) fn raised(self, py: Python<'_>) -> PyErr {
        match self {
            Self::Usage(message) => PyValueError::new_err(message),
            Self::Writing(error) => error.into(),
            Self::Solving(error) => exception(py, &error).unwrap_or_else(|other| other),
        }
    }
}

fn exception(py: Python<'_>, error: &Error) -> PyResult<PyErr> {
    let (text, ours) = (worded(error.message()), py.import("coin._errors")?);
    let bound = |text: String| ours.call_method1("BoundReached", (text,));
    Ok(PyErr::from_value(match error.kind() {
        ErrorKind::NoSolution => {
            ours.call_method1("NoSolution", (text, error.seats().to_vec(), error.shortfall()))?
        }
        ErrorKind::MemoryLimit => bound(format!("{text}; max_memory= raises the bound"))?,
        ErrorKind::TimeLimit => bound(format!("{text}; timeout= raises the bound"))?,
        ErrorKind::SizeLimit => bound(text)?,
        ErrorKind::InvalidInput | ErrorKind::Overflow | ErrorKind::Unsupported => {
            return Ok(PyValueError::new_err(text));
        }
        _ => return Ok(internal(&text)),
    }))
}

pub(crate) fn internal(cause: &str) -> PyErr {
    PyRuntimeError::new_err(format!("an internal check failed: {cause}; please report this input"))
}

/// A library's message, with its options spelled as keyword arguments.
pub(crate) fn worded(message: &Message) -> String {
    let text = message.worded(keyword);
    // Several options of one kind are one argument.
    let mut text = text.replace("} columns={", ", ");
    while let Some(at) = text.find("\"] by=[") {
        text.replace_range(at + 1..at + 7, ", ");
    }
    text
}

fn keyword(setting: Setting<'_>) -> String {
    let name = setting.name().replace('-', "_");
    let is_placeholder =
        |value: &str| value.starts_with(char::is_uppercase) && !value.contains(char::is_lowercase);
    let literal = |value: &str| match value {
        _ if is_placeholder(value) => "...".to_owned(),
        "" => "None".to_owned(),
        _ if value.parse::<f64>().is_ok() => value.to_owned(),
        _ => string(value),
    };

    match (&*name, setting.value()) {
        ("input", _) => "the first argument".to_owned(),
        ("column", value) => match value.and_then(|value| value.split_once('=')) {
            Some((role, header)) => format!(
                "columns={{{}: {}}}",
                literal(role),
                if header.is_empty() || header == "HEADER" {
                    literal(header)
                } else {
                    string(header)
                }
            ),
            None => "columns=".to_owned(),
        },
        ("by", Some(header)) if header != "HEADER" => format!("by=[{}]", string(header)),
        ("where", Some(test)) => format!("where={}", string(test)),
        (_, Some(value)) => format!("{name}={}", literal(value)),
        (_, None) if SWITCHES.contains(&setting.name()) => format!("{name}=True"),
        (_, None) => format!("{name}="),
    }
}

/// A Python string for a value that is quoted as a shell takes it.
fn string(value: &str) -> String {
    let mut open = None;
    let is_text = |&c: &char| match (open, c) {
        (None, '"' | '\'') => open.replace(c).is_some(),
        (Some(quote), _) if quote == c => open.take().is_none(),
        _ => true,
    };
    format!("{:?}", value.chars().filter(is_text).collect::<String>())
}
