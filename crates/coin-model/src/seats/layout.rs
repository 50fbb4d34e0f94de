//! Tells a table from a list.

use coin_table::chars::{fold, same_header, trim};
use coin_table::extras::is_missing;
use coin_table::json;
use coin_table::limits::TITLE_LINES;
use coin_table::list::label::{Label, content};
use coin_table::number::{all_digits, is_number};
use coin_table::row_names::{counts_up, is_unnamed_header};

use super::tableau::mentions_supply;

/// Whether the start of a text is that of a table, and not of a list.
pub fn shows_table(head: &str) -> bool {
    json::has_objects(head) || has_header(head) || has_supply_column(head)
}

/// The columns of a tableau may be called 1, 2, 3, which makes its header look like a list.
fn has_supply_column(head: &str) -> bool {
    content(head).take(10).map(|(_, line)| line.trim_end()).any(|line| {
        let end = &line[line.floor_char_boundary(line.len().saturating_sub(10))..];
        mentions_supply(end) && line.contains(char::is_numeric)
    })
}

/// Whether the start of a text has a header, possibly below titles.
fn has_header(head: &str) -> bool {
    // A header is short, and a line of a million numbers need not be searched.
    let start = |(_, line)| first_chars(line, 1000);
    let is_index =
        |line: &str| ["Unnamed: ", "#,", "#;"].iter().any(|index| line.starts_with(index));
    if is_index(head)
        || is_unnamed_frame(head)
        || is_wide_header(head)
        || content(head).take(TITLE_LINES).map(start).any(names_a_role)
    {
        return true;
    }
    let rest = content(&head[Label::find(head).end..]).take(TITLE_LINES);
    let lines: Vec<Vec<&str>> = rest.map(|line| words(start(line)).collect()).collect();
    let is_word = |word: &&str| word.starts_with(char::is_alphabetic);
    let numbers = |words: &[&str]| words.iter().filter(|word| is_number(word)).count();
    lines.windows(2).enumerate().any(|(index, pair)| match &pair[0][..] {
        [only] if is_missing(only) => false,
        // `x2 4 0` is a list with a slip in it.
        [first, others @ ..] if index == 0 => {
            is_word(first) && (others.len() < 2 || numbers(others) < others.len())
        }
        words => words.len() > 1 && words.iter().all(is_word) && numbers(&pair[1]) > 0,
    })
}

/// What pandas writes for a series or a frame without names: `,0`, and then labelled rows.
fn is_unnamed_frame(head: &str) -> bool {
    let Some(separator @ (',' | ';' | '\t')) = head.chars().next() else { return false };
    let mut lines = content(head).take(20).map(|(_, line)| line.split(separator).map(trim));
    let Some(header) = lines.next().filter(|header| is_unnamed_header(header.clone())) else {
        return false;
    };
    let (width, rows) = (header.count(), lines.collect::<Vec<_>>());
    !rows.is_empty()
        && rows.iter().all(|row| row.clone().count() == width && row.clone().next() != Some(""))
        && (width == 2 || counts_up(rows.into_iter().filter_map(|mut row| row.next())))
}

/// Whether a line of words is so long that no row below it may be in sight.
fn is_wide_header(head: &str) -> bool {
    let mut long = content(head).take(TITLE_LINES).filter(|(_, line)| line.len() > 1000);
    long.next().is_some_and(|(_, line)| {
        let words: Vec<&str> = words(first_chars(line, 1000)).collect();
        words.len() > 2 && words.iter().all(|word| word.starts_with(char::is_alphabetic))
    })
}

/// Whether the line has a cell called `name` or `holding`, and is not a label.
fn names_a_role(line: &str) -> bool {
    !line.contains(|c| matches!(fold(c), '=' | ':' | '[' | '{' | '(' | '<'))
        && words(line).next().is_some_and(|word| !is_number(word))
        && words(line).any(|word| same_header(word, "holding") || same_header(word, "name"))
}

fn first_chars(line: &str, bytes: usize) -> &str {
    &line[..line.floor_char_boundary(bytes)]
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_separator = |c: char| c.is_whitespace() || ",;|\"'()[]".contains(fold(c));
    line.split(is_separator).map(trim).filter(|word| !word.is_empty())
}

/// Where a column of numbers seems to have a space between thousands, as in `1 200`: every line
/// could be one number, and most are, or only the last group of one has decimals.
pub(super) fn spaced_thousands(head: &str) -> Option<usize> {
    let (mut alone, mut grouped, mut first, mut has_decimals) = (0, 0, None, false);
    for (offset, line) in content(head).take(TITLE_LINES) {
        let line = first_chars(line, 100).trim();
        let decimals = line.rsplit_once(['.', ',']).filter(|(_, places)| all_digits(places));
        let mut groups = decimals.map_or(line, |(whole, _)| whole).split(' ');
        let lead = groups.next()?.trim_start_matches('-');
        let is_group = |group: &str| group.len() == 3 && all_digits(group);
        if groups.clone().next().is_none() {
            alone += 1;
        } else if lead.len() <= 3 && all_digits(lead) && groups.all(is_group) {
            grouped += 1;
            has_decimals |= decimals.is_some();
            first.get_or_insert(offset);
        } else {
            return None;
        }
    }
    first.filter(|_| alone > 1 && alone > grouped || has_decimals && alone + grouped > 1)
}
