//! Tells a table from a list, and notices a list that looks counted.

use super::chars::{fold, trim};
use super::error::setting;
use super::limits::TITLE_LINES;
use super::list::label::{Label, content};
use super::number::{all_digits, is_number};
use super::roles::same_header;
use super::table::extras::is_missing;
use super::table::row_names::{counts_up, is_unnamed_header};

/// Whether the start of a text has a header, possibly below titles.
pub(super) fn has_header(head: &str) -> bool {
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

/// Whether the first line has a single word, as a count does, and the text goes on.
pub(super) fn starts_with_lone_number(head: &str) -> bool {
    let mut lines = content(head).map(|(_, line)| words(first_chars(line, 100)).count());
    lines.next() == Some(1) && lines.next().is_some()
}

/// A hint, if the numbers are exactly the cases of a counted layout.
///
/// Small numbers fall into several cases by chance, so several count only if the first has a line
/// to itself, and some numbers are too large to be counts.
pub(super) fn counted_hint(numbers: &[i64], first_is_alone: bool) -> Option<String> {
    let has_large = numbers.iter().take(10_000).any(|&number| number >= numbers.len() as i64);
    let fits = |per_seat: usize| {
        let (mut next, mut cases) = (0, 0);
        while let Some(&seats) = numbers.get(next) {
            let seats = usize::try_from(seats).ok().filter(|&seats| seats < numbers.len())?;
            (next, cases) = (next + 1 + seats * per_seat, cases + 1);
            if cases > 1 && !(first_is_alone && has_large) {
                return None;
            }
        }
        // One seat would be no puzzle.
        (next == numbers.len() && (cases > 1 || numbers[0] > 1)).then_some(())
    };
    let first = numbers.first()?;
    let both = || format!("{} or counted-pairs", setting("layout", "counted-rows"));
    let layouts =
        fits(1).map(|()| setting("layout", "counted")).or_else(|| fits(2).map(|()| both()))?;
    Some(format!(
        "the first number, {first}, was read as a holding; if it is a count, add {layouts}"
    ))
}

/// Where a column of numbers seems to have a space between thousands, as in `1 200`: most lines
/// hold one number, and every other line could be one.
pub(super) fn spaced_thousands(head: &str) -> Option<usize> {
    let (mut alone, mut grouped, mut first) = (0, 0, None);
    for (offset, line) in content(head).take(TITLE_LINES) {
        let mut groups = first_chars(line, 100).trim().split(' ');
        let lead = groups.next()?.trim_start_matches('-');
        let is_group = |group: &str| group.len() == 3 && all_digits(group);
        if groups.clone().next().is_none() {
            alone += 1;
        } else if lead.len() <= 3 && all_digits(lead) && groups.all(is_group) {
            grouped += 1;
            first.get_or_insert(offset);
        } else {
            return None;
        }
    }
    first.filter(|_| alone > 1 && alone > grouped)
}
