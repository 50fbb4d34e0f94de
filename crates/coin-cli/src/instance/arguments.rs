//! Lists among the arguments that the parser would misread.

use std::ffi::{OsStr, OsString};

/// Puts a space before a list that starts with a negative number, such as `-4,1,3`, which would otherwise be
/// taken for an option. No option starts with a digit.
pub(crate) fn keep_negative_list_a_value(argument: OsString) -> OsString {
    match argument.as_encoded_bytes() {
        [b'-', b'0'..=b'9', rest @ ..] if rest.iter().any(|byte| b",; )]}".contains(byte)) => {
            [OsStr::new(" "), &argument].join(OsStr::new(""))
        }
        _ => argument,
    }
}

/// The option whose list seems to have been written with spaces, as in `4 0 --cost 1 2`: the rest of
/// that list would be taken for more holdings.
pub(crate) fn spaced_list(arguments: &[OsString]) -> Option<&str> {
    let words: Vec<&str> = arguments.iter().map(|word| word.to_str().unwrap_or_default()).collect();
    let is_number = |word: &str| word.parse::<f64>().is_ok();
    let is_holding = |at: usize| is_number(words[at]) && !words[at - 1].starts_with("--");
    let first_holding = (1..words.len()).find(|&at| is_holding(at))?;
    words[first_holding..].windows(3).find_map(|three| match *three {
        [option @ ("--cost" | "--cost-back" | "--target"), value, next]
            if is_number(value) && is_number(next) =>
        {
            Some(option)
        }
        _ => None,
    })
}
