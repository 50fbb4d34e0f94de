//! Rows that add up other rows. Taken for seats, they would double the coins without a word.

use super::error::{ReadError, Result};
use super::groups::RowCases;
use super::number::is_number;
use super::roles::Role;
use super::table::{Cell, Numbers, Row, Table, extras};

/// What spreadsheets call totals and subtotals, in lower case, and where each word counts.
const WORDS: [(&str, Use); 28] = [
    ("total", Use::Both),
    ("totaal", Use::Both),
    ("summe", Use::Both),
    ("gesamt", Use::Both),
    ("всего", Use::Both),
    ("合计", Use::Both),
    ("总计", Use::Both),
    ("小计", Use::Both),
    ("合計", Use::Both),
    ("總計", Use::Both),
    ("합계", Use::Both),
    ("totals", Use::Label),
    ("grand total", Use::Label),
    ("subtotal", Use::Label),
    ("sum", Use::Label),
    ("gesamtergebnis", Use::Label),
    ("totale", Use::Label),
    ("итого", Use::Label),
    ("总和", Use::Label),
    ("ergebnis", Use::Part),
    ("итог", Use::Part),
    ("汇总", Use::Part),
    ("総計", Use::Part),
    ("小計", Use::Part),
    ("totaux", Use::Part),
    ("razem", Use::Part),
    ("all", Use::Word),
    ("sum", Use::Word),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    /// As a whole label, it makes a row a total.
    Label,
    /// Anywhere in a row that holds a sum, it casts doubt on the row.
    Part,
    Both,
    /// As a `Part`, but only as a word of its own.
    Word,
}

/// Whether a whole label calls its row a total.
#[inline]
pub(super) fn names_a_total(label: &str) -> bool {
    let is_it = |word: &str| {
        word.len() == label.len()
            && (word.eq_ignore_ascii_case(label)
                || !word.is_ascii() && label.chars().flat_map(char::to_lowercase).eq(word.chars()))
    };
    // Most labels are ruled out by their first letter.
    label.starts_with(|c: char| !c.is_ascii() || matches!(c.to_ascii_lowercase(), 't' | 's' | 'g'))
        && WORDS.iter().any(|&(word, usage)| matches!(usage, Use::Label | Use::Both) && is_it(word))
}

/// Refuses the first seat that holds the sum of those above it and whose row speaks of a total.
/// A last seat that holds such a sum under any other label gets a note.
///
/// `starts` gives the offset of a cell in each seat's row.
pub(super) fn check_seats(
    table: &Table,
    starts: &[usize],
    holdings: &[i64],
) -> Result<Option<String>> {
    let mut above = 0_i128;
    for (seat, &holding) in holdings.iter().enumerate() {
        if holding != 0 && above == holding.into() {
            if speaks_of_a_total(&table.row_text(starts[seat])) {
                let cause = "this row holds the sum of those above it, and may be a total";
                let mend = "remove the totals and subtotals, or rename it if it is a seat";
                return Err(ReadError::new(cause, mend).at(table.place(starts[seat])));
            }
            if seat > 2 && seat + 1 == holdings.len() {
                let row = table.row_name(starts[seat]);
                return Ok(Some(format!(
                    "{row} holds the sum of the others, and was read as a seat"
                )));
            }
        }
        above += i128::from(holding);
    }
    Ok(None)
}

fn speaks_of_a_total(line: &str) -> bool {
    let line = line.to_lowercase();
    let packed: String = line.split_whitespace().collect();
    WORDS.iter().any(|&(word, usage)| match usage {
        Use::Part | Use::Both => packed.contains(word),
        Use::Word => line.split(|c: char| !c.is_alphabetic()).any(|other| other == word),
        Use::Label => false,
    })
}

/// A row called `Total` is left out only if it is one: of its case, or else of all the rows.
pub(super) fn check_skipped(
    table: &Table,
    totals: &[Vec<Cell>],
    column: usize,
    holdings: &[i64],
    cases: Option<RowCases>,
) -> Result<()> {
    if totals.is_empty() {
        return Ok(());
    }
    let (whole, mut sums) =
        (sum(holdings), vec![0; cases.map_or(0, |cases| cases.values.names.len())]);
    for (&case, &holding) in cases.iter().flat_map(|cases| cases.of_row).zip(holdings) {
        sums[case as usize] += i128::from(holding);
    }
    totals.iter().filter(|row| !extras::is_formula(&row[column].text)).try_for_each(|row| {
        let case = cases.and_then(|cases| cases.values.get(&row[cases.column].text));
        let sum = case.map_or(whole, |case| sums[case]);
        let mut total = Numbers::new(table, Role::Holding, column);
        let total = total.push(table, row).and_then(|()| total.finish(table));
        let cause = match total.is_ok_and(|total| i128::from(total.values.units[0]) == sum) {
            true if holdings.len() > 1 => return Ok(()),
            true => "this row could be a total or a seat".to_owned(),
            false => format!("this row is called a total, but the other holdings add up to {sum}"),
        };
        Err(table.error(&row[0], cause, "remove it, or rename it if it is a seat"))
    })
}

/// Watches the first column of words, in case it is not the one called `name`.
#[derive(Default)]
pub(super) struct Labels {
    pub(super) column: Option<usize>,
    first_without: Option<usize>,
}

impl Labels {
    pub(super) fn push(&mut self, row: &Row, seat: usize) {
        if seat == 0 {
            self.column =
                row.iter().position(|cell| !cell.text.is_empty() && !is_number(&cell.text));
        } else if self.column.is_some_and(|column| row[column].text.is_empty()) {
            self.first_without.get_or_insert(seat);
        }
    }

    pub(super) fn end_in_a_total(&self, holdings: &[i64]) -> bool {
        let [others @ .., last] = holdings else { return false };
        self.first_without == Some(others.len())
            && others.len() > 1
            && sum(others) == i128::from(*last)
    }
}

fn sum(holdings: &[i64]) -> i128 {
    holdings.iter().map(|&holding| i128::from(holding)).sum()
}
