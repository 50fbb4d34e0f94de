//! What the columns of a table hold, whatever they are called.

use std::borrow::Cow;
use std::hash::{BuildHasher, Hash, Hasher};

use ahash::{HashSet, RandomState};
use coin_table::chars::is_one_of;
use coin_table::number::all_digits;
use coin_table::totals::is_total;
use coin_table::{Table, extras, row_names};

use crate::vocabulary::{self, DATES};

/// The filled cells of each column that are examined.
const SAMPLE: usize = 200;

/// What most cells of a column are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Empty,
    Numbers,
    /// Numbers that cannot be read as they are, such as `6 pcs` and `1:30`.
    Quantities,
    /// Numbers that label something.
    Identifiers,
    Dates,
    Text,
}

/// The first filled cells of each column.
#[derive(Debug)]
pub(crate) struct Survey<'a> {
    samples: Vec<Vec<Cow<'a, str>>>,
    kinds: Vec<Kind>,
}

impl<'a> Survey<'a> {
    /// A faulty row ends it, and is refused when the table is read.
    pub(crate) fn of(table: &Table<'a>) -> Self {
        let (mut ahead, mut row) = (table.clone(), Vec::new());
        let mut samples = vec![Vec::new(); table.width()];
        let mut silent: Vec<usize> =
            table.unused().filter(|&column| !table.heading(column).text.is_empty()).collect();
        // A column with few entries may have none among the first rows.
        for rows in 0.. {
            if rows >= SAMPLE && silent.is_empty() || !ahead.next(&mut row).unwrap_or(false) {
                break;
            }
            if is_total(&row) {
                continue;
            }
            for (sample, cell) in samples.iter_mut().zip(&row) {
                if sample.len() < SAMPLE && !cell.text.is_empty() && !extras::is_missing(&cell.text)
                {
                    sample.push(cell.text.clone());
                }
            }
            silent.retain(|&column| samples[column].is_empty());
        }
        let kinds =
            (0..table.width()).map(|column| kind(table, column, &samples[column])).collect();
        Self { samples, kinds }
    }

    pub(crate) fn kind(&self, column: usize) -> Kind {
        self.kinds[column]
    }

    pub(crate) fn sample(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.samples[column].iter().map(|cell| &**cell)
    }
}

fn kind(table: &Table, column: usize, sample: &[Cow<str>]) -> Kind {
    let (heading, cells) = (&*table.heading(column).text, || sample.iter().map(|cell| &**cell));
    let are_most =
        |test: fn(&str) -> bool| 2 * cells().filter(|cell| test(cell)).count() >= sample.len();
    if sample.is_empty() {
        Kind::Empty
    } else if are_most(|cell| {
        Table::is_amount(cell) || extras::is_formula(cell) || extras::is_infinite(cell)
    }) {
        let is_index = heading.starts_with("Unnamed: ") || is_one_of(heading, &["", "#"]);
        let is_padded = |cell: &str| cell.len() > 2 && cell.starts_with('0') && all_digits(cell);
        let is_label = column == 0 && table.has_row_names()
            || is_index && (heading.len() > 1 || row_names::counts_up(cells()) || column == 0)
            || vocabulary::is_identifier(heading)
            || cells().any(is_padded);
        match table.width() {
            1 => Kind::Numbers,
            _ if DATES.names(heading) => Kind::Dates,
            _ if is_label => Kind::Identifiers,
            _ => Kind::Numbers,
        }
    } else if DATES.names(heading) || are_most(is_date) {
        Kind::Dates
    } else if are_most(|cell| has_unit(cell) || is_time(cell))
        && !vocabulary::is_identifier(heading)
    {
        Kind::Quantities
    } else {
        Kind::Text
    }
}

/// `2026-05-01`, `1.5.2026` or `5/1/26`, perhaps with a time.
fn is_date(text: &str) -> bool {
    let day = text.split([' ', 'T']).next().unwrap_or_default();
    let parts: Vec<&str> = day.split(['-', '/', '.']).collect();
    parts.len() == 3 && parts.iter().all(|part| (1..=4).contains(&part.len()) && all_digits(part))
}

/// `1:30` or `01:30:00`.
fn is_time(text: &str) -> bool {
    text.contains(':') && text.split(':').all(|part| !part.is_empty() && Table::is_amount(part))
}

/// Whether this is a number with one word after it, or a fraction. `12B` and `3rd` are labels.
fn has_unit(text: &str) -> bool {
    let number = text.trim_end_matches(|c: char| !c.is_numeric());
    let unit = &text[number.len()..];
    let is_label =
        matches!(unit.as_bytes(), [b'A'..=b'Z']) || is_one_of(unit, &["st", "nd", "rd", "th"]);
    number.splitn(2, '/').all(|part| Table::is_amount(part.trim()))
        && !is_label
        && unit.split_whitespace().count() <= 1
}

/// The rows of a table other than totals, and how many different values they have in each set of
/// columns. A row with an empty cell in a set does not count for it. It reads the whole table.
pub(crate) fn count_distinct(table: &Table, sets: &[Vec<usize>]) -> (usize, Vec<usize>) {
    let (mut ahead, mut row, mut rows) = (table.clone(), Vec::new(), 0);
    let (mut seen, state) =
        (vec![HashSet::default(); sets.len()], RandomState::with_seeds(1, 2, 3, 4));
    while ahead.next(&mut row).unwrap_or(false) {
        if is_total(&row) {
            continue;
        }
        rows += 1;
        for (columns, seen) in sets.iter().zip(&mut seen) {
            if columns.iter().all(|&column| !row[column].text.is_empty()) {
                let mut hasher = state.build_hasher();
                columns.iter().for_each(|&column| row[column].text.hash(&mut hasher));
                seen.insert(hasher.finish());
            }
        }
    }
    (rows, seen.iter().map(|seen| seen.len()).collect())
}
