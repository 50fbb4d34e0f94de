//! Handing the cases of an input to the solvers.

use coin_core::internal::verbatim;
use coin_core::{Error, Words};
use coin_solve::{Options, Solution, solve_each};

use coin_io::{Case, Cases, ReadError};

/// Solves the cases as [`solve_each`] does, up to one that cannot be read. `is_wanted` is asked
/// before each.
pub fn solve_cases<E: From<ReadError>>(
    cases: &mut Cases,
    options: &Options,
    is_wanted: impl Fn() -> bool,
    receive: impl FnMut(Case, Result<Solution, Error>) -> Result<(), E>,
) -> Result<(), E> {
    let mut misread = None;
    let cases = readable(cases, &mut misread).take_while(|_| is_wanted()).map(|mut case| {
        let instance = case.take_instance();
        (case, instance)
    });
    solve_each(cases, options, receive)?;
    misread.map_or(Ok(()), |error| Err(error.into()))
}

/// Says which case an error is about, if it has a key or is one of many.
pub fn in_case(error: Error, case: &Case, has_many: bool) -> Error {
    match case.title().or(has_many.then(|| (case.index() + 1).to_string())) {
        Some(label) => error.reworded(|cause| format!("case {}: {cause}", verbatim(label))),
        None => error,
    }
}

/// A [description](Case::description) in the user's words. It starts by counting the seats, and the
/// rest may hold the user's own headers.
pub fn reworded(description: &str, words: &Words) -> String {
    let end = description.match_indices(' ').nth(1).map_or(description.len(), |(end, _)| end);
    words.reword(&description[..end]) + &description[end..]
}

pub(crate) fn readable(
    cases: impl Iterator<Item = Result<Case, ReadError>>,
    misread: &mut Option<ReadError>,
) -> impl Iterator<Item = Case> {
    cases.map_while(|case| case.map_err(|error| *misread = Some(error)).ok())
}
