//! Rows that the table of stock lacks. Exports often leave out what a shop has none of, and its target
//! must not be lost for that.

use ahash::{HashMap, HashSet};
use coin_table::error::Result;
use coin_table::totals::is_total;
use coin_table::{Cell, CellKind, Filter, Row, Table};

use super::columns::Matching;
use crate::keys::key_of;
use crate::spec::Unmatched;

/// What the first table says of each seat and each case.
pub(super) struct Gaps<'m, 'a> {
    matching: &'m Matching,
    /// The first row of each seat.
    seats: HashMap<String, Vec<Cell<'a>>>,
    /// The first row of each case, under the part of its key that the second table has.
    cases: HashMap<String, Vec<Vec<Cell<'a>>>>,
    /// The seats with a row that a condition left out.
    filtered: HashSet<String>,
    /// For each column, whether its cells are alike within every seat, within every case, and in all.
    is_alike: Vec<[bool; 3]>,
}

impl<'m, 'a> Gaps<'m, 'a> {
    pub(super) fn new(
        mut table: Table<'a>,
        matching: &'m Matching,
        by: &[usize],
        filters: &[Filter],
    ) -> Result<Self> {
        let (seats, cases, filtered) = Default::default();
        let mut gaps =
            Self { matching, seats, cases, filtered, is_alike: vec![[true; 3]; table.width()] };
        let (mut row, mut text, mut first, mut of_case) =
            (Vec::new(), String::new(), None, HashMap::default());
        while table.next(&mut row)? {
            matching.text(&matching.seat, 0, &row, &mut text);
            if is_total(&row) || !filters.iter().all(|filter| filter.keeps(&row)) {
                gaps.filtered.insert(text.clone());
                continue;
            }
            let of_seat = gaps.seats.entry(text.clone()).or_insert_with(|| row.clone());
            let of_case =
                of_case.entry(key_of(&row, by, &mut text).to_owned()).or_insert_with(|| {
                    matching.text(&matching.cases, 0, &row, &mut text);
                    gaps.cases.entry(text.clone()).or_default().push(row.clone());
                    row.clone()
                });
            let models = [&*of_seat, &*of_case, &*first.get_or_insert_with(|| row.clone())];
            for (column, is_alike) in gaps.is_alike.iter_mut().enumerate() {
                *is_alike =
                    [0, 1, 2].map(|at| is_alike[at] && models[at][column].text == row[column].text);
            }
        }
        by.iter().for_each(|&column| gaps.is_alike[column] = [false, true, false]);
        Ok(gaps)
    }

    /// The rows to add for an unmatched row of the second table; none if it is to be left out. `None`
    /// if its seat is unknown, and nothing says what to do then.
    pub(super) fn fill(
        &self,
        other: &Row<'a>,
        choice: Option<Unmatched>,
    ) -> Option<Vec<Vec<Cell<'a>>>> {
        let ([own, name], mut text) = (self.matching.seat?, String::new());
        self.matching.text(&self.matching.cases, 1, other, &mut text);
        // A product that no seat holds has nothing to move.
        let cases = self.cases.get(&text).map_or(&[][..], Vec::as_slice);
        self.matching.text(&self.matching.seat, 1, other, &mut text);
        let seat = self.seats.get(&text);
        let is_filtered = seat.is_none() && self.filtered.contains(&text);
        if cases.is_empty()
            || is_filtered
            || other[name].text.is_empty()
            || choice == Some(Unmatched::Skip)
        {
            return Some(Vec::new());
        }
        let row = |case: &Vec<Cell<'a>>| {
            let cell = |column: usize| {
                let text = match self.is_alike[column] {
                    _ if column == own => seat.map_or(&other[name], |seat| &seat[own]).text.clone(),
                    [true, _, false] => seat.map_or("".into(), |seat| seat[column].text.clone()),
                    [_, true, _] => case[column].text.clone(),
                    _ => "".into(),
                };
                Cell { text, offset: case[column].offset, kind: CellKind::Added }
            };
            (0..case.len()).map(cell).collect()
        };
        (seat.is_some() || choice.is_some()).then(|| cases.iter().map(row).collect())
    }
}
