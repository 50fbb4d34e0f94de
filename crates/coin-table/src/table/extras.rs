//! The lines that spreadsheets, databases and data frames put around their rows.

use crate::cell::{Row, filled};
use crate::chars::{is_failed_formula, is_fence, is_one_of, trim};
use crate::number::is_number;

/// A comment, a rule, or the line that tells Excel the separator.
pub(crate) fn is_above_header(row: &Row, raw: &str) -> bool {
    // A header may call its column of row numbers `#`.
    let is_heading = row[0].text == "#" && row.len() > 1 && !raw.starts_with("# ");
    let raw = trim(raw).trim_start_matches('"');
    raw.starts_with('#') && !is_heading && !is_failed_formula(raw)
        || raw.starts_with("sep=")
        || is_decoration(raw)
}

/// A rule such as `|---|---|`, a fence of Markdown, or a count of the rows.
pub(crate) fn is_decoration(raw: &str) -> bool {
    let raw = trim(raw);
    let is_rule = (raw.contains("--") || raw.contains("==="))
        && raw.bytes().all(|byte| b"-=+:|,; \t".contains(&byte));
    is_rule || is_fence(raw) || counts_rows(raw)
}

/// `(4 rows)`, `[4 rows x 2 columns]`.
pub(crate) fn counts_rows(raw: &str) -> bool {
    let inner = trim(raw).strip_prefix(['(', '[']).and_then(|rest| rest.strip_suffix([')', ']']));
    let parts = inner.and_then(|inner| inner.split_once(' '));
    parts.is_some_and(|(count, rest)| is_number(count) && rest.starts_with("row"))
}

/// A line that starts with `#`, and has no number that would make it a row.
pub fn is_comment(row: &Row, raw: &str, width: usize) -> bool {
    let is_row = row.len() >= width && row[1..].iter().any(|cell| is_number(&cell.text));
    let is_name = width > 1 && row.len() == width && !raw.starts_with("# ");
    raw.starts_with('#') && !is_failed_formula(raw) && !is_row && !is_name
}

/// `Source: the depot`, alone on its line.
pub(crate) fn is_footnote(row: &Row) -> bool {
    let first = &row[0].text;
    filled(row) == 1 && (first.contains([':', '：']) || first.starts_with('*'))
}

/// A row that says `(coins)` or `-` under each heading, or that has no name and no digits.
pub(crate) fn is_units(row: &Row, starts_with_name: bool) -> bool {
    let is_marked =
        |text: &str| text.is_empty() || text == "-" || text.starts_with(['(', '[', '（']);
    row.len() > 1
        && is_marked(&row[0].text)
        && !row.iter().any(|cell| cell.text.contains(char::is_numeric) || is_missing(&cell.text))
        && (row[0].text.is_empty() && starts_with_name
            || row.iter().all(|cell| is_marked(&cell.text)))
}

/// What programs write for a value that they do not have.
pub fn is_missing(text: &str) -> bool {
    is_one_of(text, &["nan", "na", "n/a", "<na>", "null", "none", "nil"]) || is_failed_formula(text)
}

/// Whether the text is `inf` or its like.
pub fn is_infinite(text: &str) -> bool {
    is_one_of(text, &["inf", "+inf", "infinity", "∞"])
}

/// What people put in a matrix where there is no link.
pub fn is_dash(text: &str) -> bool {
    matches!(text, "-" | "--" | "–" | "—" | "−")
}

/// A formula, where its value should be.
pub fn is_formula(text: &str) -> bool {
    text.len() > 1 && text.starts_with('=')
}
