//! What every fuzz target expects of a reader, besides that it neither panics nor hangs.

use coin_io::{Cases, ReadError, ReadOptions};

/// Keeps the parser on this thread, so that runs repeat and hand-overs cost no time.
pub fn use_one_thread() {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
}

/// The value, after checking that an error would be fit to show.
pub fn accepted<T>(outcome: Result<T, ReadError>) -> Option<T> {
    outcome.inspect_err(|error| check_message(&error.to_string())).ok()
}

pub fn check_message(message: &str) {
    assert!(!message.is_empty() && !message.contains(char::is_control), "{message:?}");
}

/// Options written as `by=sku sum columns.holding=b`, with the keys of a job file.
pub fn options(words: &str) -> ReadOptions {
    let mut job = serde_json::json!({});
    for word in words.split_whitespace() {
        let (key, value) =
            word.split_once('=').map_or((word, true.into()), |(key, value)| (key, value.into()));
        *key.split('.').fold(&mut job, |table, key| &mut table[key]) = value;
    }
    serde_json::from_value(job).unwrap()
}

/// One of the `choices`, by the length of the input, so that a mutation can try another.
pub fn options_for(data: &[u8], choices: &[&str]) -> ReadOptions {
    options(choices[data.len() % choices.len()])
}

/// The two files that a line `~` parts, if there is one.
pub fn two_files(data: &[u8]) -> (&[u8], Option<&[u8]>) {
    let cut = data.windows(2).position(|pair| pair == b"~\n");
    cut.map_or((data, None), |at| (&data[..at], Some(&data[at + 2..])))
}

/// Builds every case, and returns the holdings of those that may have a solution.
pub fn build_all(cases: Result<Cases, ReadError>) -> Option<Vec<i64>> {
    let cases = accepted(cases)?;
    cases.notes().iter().for_each(|note| check_message(&note.to_string()));
    let mut holdings = Vec::new();
    for case in cases {
        let case = accepted(case)?;
        check_message(&case.description());
        if let Ok(instance) = case.instance() {
            holdings.extend(instance.holdings());
            let points = case.coordinates().map(|coordinates| coordinates.points());
            assert!(points.is_none_or(|points| points.len() == instance.seat_count()));
            assert!(points.into_iter().flatten().flatten().all(|value| value.is_finite()));
        }
    }
    Some(holdings)
}
