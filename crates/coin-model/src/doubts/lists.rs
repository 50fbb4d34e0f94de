//! Lists of numbers that may be laid out in another way.

use coin_table::error::{ReadError, Result, flag, setting};
use coin_table::list::label::content;
use coin_table::{Scaled, row_names};

use super::refusal::two_readings;
use crate::context::Context;
use crate::spec::{Choice, Layout};

/// The numbers of a file, and the start of its text.
pub(crate) struct List<'a> {
    pub(crate) head: &'a str,
    pub(crate) numbers: &'a Scaled,
    pub(crate) is_sheet: bool,
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let words = line
        .split(['#', '＃'])
        .take(1)
        .flat_map(|line| line.split(|c: char| c.is_whitespace() || ",;|".contains(c)));
    words.filter(|word| word.contains(char::is_numeric))
}

/// How many numbers each of the first lines has.
fn widths(head: &str) -> Vec<usize> {
    content(head).take(20).map(|(_, line)| words(line).count()).filter(|&width| width > 0).collect()
}

pub(super) fn leading_count(list: &List, _: &Context) -> Result<()> {
    let layouts = [Layout::Counted, Layout::CountedPairs, Layout::CountedRows];
    refuse_count(list.head, &list.numbers.units, list.numbers.places, &layouts)
}

/// Refuses a file whose first line is one number, if that counts what follows in one of `layouts`.
/// `head` is the start of its text, and `numbers` are all of its, in units of 10^−`places`.
///
/// # Errors
/// The error names the option for each reading.
pub fn refuse_count(head: &str, numbers: &[i64], places: u32, layouts: &[Layout]) -> Result<()> {
    let widths = widths(head);
    let starts_bare = content(head).next().is_some_and(|(_, line)| !line.contains(['[', '(', '{']));
    if !matches!(widths[..], [1, _, ..]) || !starts_bare {
        return Ok(());
    }
    let one = 10_i64.pow(places);
    let count_at = |at: usize| {
        let units = numbers.get(at).filter(|&&units| units % one == 0)?;
        usize::try_from(units / one).ok().filter(|&count| count < numbers.len())
    };
    // A column of small numbers falls into several cases by chance.
    let may_be_several = widths.iter().any(|&width| width > 1)
        || numbers.iter().take(10_000).any(|&units| units / one >= numbers.len() as i64);
    let cases_from = |mut next: usize, per_seat: usize| {
        let mut cases = 0;
        while next < numbers.len() && (cases == 0 || may_be_several) {
            (next, cases) = (next + 1 + count_at(next)? * per_seat, cases + 1);
        }
        (next == numbers.len()).then_some(cases)
    };
    let mut readings = Vec::new();
    for (layout, per_seat) in layouts.iter().filter_map(|it| Some((it, it.numbers_per_seat()?))) {
        let option = setting("layout", layout.word());
        let when = match layout {
            Layout::CountedPairs => "if pairs of holding and target follow",
            Layout::CountedRows => "if the holdings and then the targets follow",
            _ => "if it is a count",
        };
        if cases_from(0, per_seat).is_some() {
            readings.push((option, when));
        } else if widths.iter().any(|&width| width > 1)
            && cases_from(1, per_seat).is_some_and(|cases| Some(cases) == count_at(0))
        {
            readings.push((format!("{option} {}", flag("case-count")), "if it counts the cases"));
        }
    }
    if layouts.contains(&Layout::Each) && count_at(0) == Some(numbers.len() - 1) {
        let option = format!("{} {}", setting("layout", "each"), flag("case-count"));
        readings.push((option, "if it counts cases of one heap"));
    }
    if readings.is_empty() {
        return Ok(());
    }
    readings.push((setting("layout", "list"), "if it is one of the numbers"));
    let cause = format!("the first line, {}, could be a count of what follows", numbers[0] / one);
    Err(two_readings(cause, readings))
}

pub(super) fn block_of_numbers(list: &List, context: &Context) -> Result<()> {
    let (widths, count) = (widths(list.head), list.numbers.units.len());
    let ([first, width, ..], true) = (&widths[..], context.purpose.infers_links()) else {
        return Ok(());
    };
    // The start of a text may end within a line.
    let is_even = widths[1..widths.len().max(3) - 1].iter().all(|other| other == width);
    let first_line = content(list.head).next().map_or("", |(_, line)| line);
    let has_labels =
        *first >= 3 && first.abs_diff(*width) <= 1 && row_names::counts_up(words(first_line));
    let is_square = *first >= 3 && first * first == count && (is_even || widths.len() < 3)
        || has_labels
            && is_even
            && (count - first) / width + 1 >= *width
            && (count - first) / width <= *width;
    if context.spec.shape.is_some() || !(is_square || list.is_sheet && *first.max(width) > 1) {
        return Ok(());
    }
    let readings = [
        (setting("layout", "list"), "if they are one list"),
        (setting("shape", "grid"), "if they are a grid of holdings"),
        (setting("layout", "assignment"), "if they are the costs of pairing rows with columns"),
    ];
    let error: ReadError = two_readings("these numbers stand in rows and columns", readings);
    Err(error.or_fix(&format!("give them as {} beside the holdings", flag("matrix"))))
}
