//! Seats and cases that may be a summary of the others, though their names could be real ones.

use crate::read::directory::all;
use crate::read::error::quoted;
use crate::read::groups::RowCases;
use crate::read::table::Table;
use crate::read::table::extras::is_one_of;
use crate::read::totals::names_a_total;

const SUMS: [&str; 7] = ["total", "totals", "subtotal", "sum", "all", "overall", "combined"];
const MEANS: [&str; 5] = ["average", "avg", "mean", "mittelwert", "平均"];
/// What may follow such a word in a case, where `All Bran` is a product.
const GOODS: [&str; 7] = ["", "stock", "products", "items", "skus", "articles", "units"];

#[derive(Clone, Copy)]
enum Summary {
    Sum,
    Mean,
}

impl Summary {
    #[inline]
    fn called(word: &str) -> Option<Self> {
        let word = word.trim_end_matches([':', '.']);
        let sum = is_one_of(word, &SUMS).then_some(Self::Sum);
        sum.or_else(|| is_one_of(word, &MEANS).then_some(Self::Mean))
    }
}

/// The rows whose label starts or ends with such a word.
#[derive(Default)]
pub(super) struct Summaries(Vec<(usize, Summary)>);

impl Summaries {
    #[inline]
    pub(super) fn push(&mut self, label: &str, row: usize) {
        let mut words = label.split([' ', '_']);
        let ends = [words.next(), words.next_back()];
        self.0.extend(ends.into_iter().flatten().find_map(Summary::called).map(|kind| (row, kind)));
    }

    /// `starts` has the offset of a cell in each row.
    pub(super) fn warn(
        &self,
        table: &Table,
        starts: &[usize],
        holdings: &[i64],
        cases: Option<RowCases>,
    ) {
        if let Some((row, kind)) = self.first_that_agrees(holdings, cases) {
            table.warn(format!(
                "{} holds the {} of the other rows and is called so, but was read as a seat; \
                 remove it, or rename it if it is one",
                table.row_name(starts[row]),
                if matches!(kind, Summary::Sum) { "sum" } else { "average" },
            ));
        }
        let is_summary = |value: &&str| {
            let (first, rest) = value.split_once(' ').unwrap_or((value, ""));
            names_a_total(value) || Summary::called(first).is_some() && is_one_of(rest, &GOODS)
        };
        if let Some(value) = cases.and_then(|cases| all(&cases.values.names).find(is_summary)) {
            table.warn(format!(
                "{} looks like a summary, but was read as a case of its own; remove its rows, or \
                 rename it if it is one",
                quoted(value)
            ));
        }
    }

    fn first_that_agrees(
        &self,
        holdings: &[i64],
        cases: Option<RowCases>,
    ) -> Option<(usize, Summary)> {
        if self.0.is_empty() {
            return None;
        }
        let case = |row: usize| cases.map_or(0, |cases| cases.of_row[row] as usize);
        // The sum and the count of these rows, in each case.
        let tally = |rows: &mut dyn Iterator<Item = usize>| {
            let mut tallies = vec![[0_i128; 2]; cases.map_or(1, |cases| cases.values.names.len())];
            for row in rows {
                let [sum, count] = &mut tallies[case(row)];
                (*sum, *count) = (*sum + i128::from(holdings[row]), *count + 1);
            }
            tallies
        };
        let every = tally(&mut (0..holdings.len()));
        let suspects = tally(&mut self.0.iter().map(|&(row, _)| row));
        self.0.iter().copied().find(|&(row, kind)| {
            let (own, [sum, count]) = (i128::from(holdings[row]), every[case(row)]);
            // The other suspects may be seats, or summaries too.
            let mut others = [[own, 1], suspects[case(row)]]
                .map(|out| [sum - out[0], count - out[1]])
                .into_iter();
            own != 0
                && others.any(|[sum, count]| match kind {
                    _ if count < 2 => false,
                    Summary::Sum => own == sum,
                    Summary::Mean => (own * count - sum).abs() < count,
                })
        })
    }
}
