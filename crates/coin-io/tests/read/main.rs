//! Input as people type, paste and save it: the right value, or a refusal that names the place.

mod api;
mod api_writers;
mod cases;
mod dimacs;
mod lists;
mod plans;
mod tables;

use coin_core::Instance;
use coin_io::{Cases, ReadError, ReadOptions, Source, read_cases};

/// A message as the command words it.
fn worded(message: &coin_core::Message) -> String {
    message.worded(|option| {
        format!("--{} {}", option.name(), option.value().unwrap_or_default()).trim_end().to_owned()
    })
}

fn cases(
    seats: impl AsRef<[u8]>,
    links: Option<&str>,
    options: &ReadOptions,
) -> Result<Cases, ReadError> {
    let links = links.map(|links| Source::bytes("links", links));
    read_cases(Source::bytes("seats", seats.as_ref()), links, options)
}

fn instance(
    seats: impl AsRef<[u8]>,
    links: Option<&str>,
    options: &ReadOptions,
) -> Result<Instance<'static>, String> {
    let case = cases(seats, links, options)
        .and_then(Cases::single)
        .map_err(|error| worded(&error.message()))?;
    case.into_instance().map_err(|error| format!("no solution: {error}"))
}

/// The holdings, whether or not they divide.
fn holdings(text: impl AsRef<[u8]>) -> Result<Vec<i64>, String> {
    instance(text, None, &ReadOptions::default().without_goal())
        .map(|instance| instance.holdings().to_vec())
}

/// Checks that each text gives `expected`, and reports all that do not.
#[track_caller]
fn all_give<T: PartialEq + std::fmt::Debug>(
    texts: &[&str],
    expected: T,
    read: impl Fn(&str) -> Result<T, String>,
) {
    let outcomes = texts.iter().map(|text| (text, read(text)));
    let wrong: Vec<_> = outcomes
        .filter(|(_, got)| got.as_ref() != Ok(&expected))
        .map(|pair| format!("{pair:?}"))
        .collect();
    assert!(wrong.is_empty(), "expected {expected:?}:\n{}", wrong.join("\n"));
}

/// Checks that each text is refused with a message that holds the words given with it.
#[track_caller]
fn all_refused<T: std::fmt::Debug>(
    cases: &[(&str, &str)],
    read: impl Fn(&str) -> Result<T, String>,
) {
    let outcomes = cases.iter().map(|(text, words)| (text, words, read(text)));
    let wrong = outcomes
        .filter(|(_, words, got)| !got.as_ref().is_err_and(|message| message.contains(**words)));
    let wrong: Vec<_> = wrong.map(|case| format!("{case:?}")).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
