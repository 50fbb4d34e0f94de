//! Puts the rows of two tables side by side.

use coin_table::error::{ReadError, Result, as_typed, count, flag, quoted, setting, some_of};
use coin_table::names::Register;
use coin_table::totals::{is_total, names_a_total};
use coin_table::{Cell, CellKind, Derived, Filter, Row, Table};

use super::columns::Matching;
use super::gaps::Gaps;
use crate::context::Context;
use crate::doubts::two_readings;
use crate::groups::{Buckets, title};
use crate::reading::{filters, position};
use crate::seats::feed;
use crate::spec::Unmatched;

/// The second table, in memory.
struct Lookup<'a> {
    table: Table<'a>,
    keys: Register,
    /// The rows of each key that meet the conditions.
    rows: Buckets,
    cells: Vec<Cell<'a>>,
    is_used: Vec<bool>,
}

impl<'a> Lookup<'a> {
    fn new(mut table: Table<'a>, matching: &Matching, filters: &[Filter]) -> Result<Self> {
        let (mut keys, mut key_of_row, mut cells) = (Register::default(), Vec::new(), Vec::new());
        let (mut row, mut key, mut latest) = (Vec::new(), String::new(), 0);
        while table.next(&mut row)? {
            matching.text(matching.keys(), 1, &row, &mut key);
            latest = keys.enter(&key, latest);
            if filters.iter().all(|filter| filter.keeps(&row)) {
                key_of_row.push(latest);
                cells.append(&mut row);
            }
        }
        Ok(Self {
            table,
            rows: Buckets::new(&key_of_row, keys.len()),
            is_used: vec![false; keys.len()],
            keys,
            cells,
        })
    }

    fn row(&self, row: usize) -> &Row<'a> {
        &self.cells[row * self.table.width()..][..self.table.width()]
    }

    /// The error for a key with two rows.
    fn repeated(&self, key: usize, has_targets: bool) -> ReadError {
        let mut rows = self.rows.get(key).map(|row| self.row(row));
        let (first, second) = (rows.next().unwrap_or_default(), rows.next().unwrap_or_default());
        let differing = (0..first.len()).find(|&column| first[column].text != second[column].text);
        let pick = differing.map(|column| {
            let test = format!(
                "{}={}",
                as_typed(&self.table.heading(column).text),
                as_typed(&first[column].text)
            );
            (setting("where", test), "to keep one of its rows")
        });
        let sum = (has_targets || pick.is_none())
            .then(|| (flag("sum"), "to add up its targets or rates"));
        let cause = format!(
            "{} is on {} already",
            quoted(&title(self.keys.name(key))),
            self.table.row_name(first[0].offset)
        );
        two_readings(cause, sum.into_iter().chain(pick)).at(self.table.place(second[0].offset))
    }
}

/// `has_targets` says that a row of the second table must not be lost without a word.
pub(super) fn merge(
    [mut left, right]: [Table; 2],
    matching: &Matching,
    has_targets: bool,
    files: [&str; 2],
    context: &mut Context,
) -> Result<Derived> {
    let spec = &context.spec;
    let is_feed = feed::is_status(&left) || feed::is_status(&right);
    // A condition is on the first table that has its column, and on both if that is a key.
    let mut own = filters(&right, &spec.conditions);
    own.retain(|it| {
        matching.keys().any(|pair| pair[1] == it.column)
            || position(&left, &right.heading(it.column).text).is_none()
    });
    let added: Vec<usize> = matching.added(&right).collect();
    let blank: Vec<Cell> = right
        .header()
        .iter()
        .map(|it| Cell { text: "".into(), offset: it.offset, kind: CellKind::Added })
        .collect();
    let mut merged = Derived::new([vec![0; left.width()], vec![1; added.len()]].concat());
    let mut push = |left: &Row, right: &Row| {
        merged.push(left.iter().chain(added.iter().map(|&column| &right[column])))
    };
    push(left.header(), right.header())?;
    let mut right = Lookup::new(right, matching, &own).map_err(|error| error.in_file(files[1]))?;

    let (top, own) = (left.clone(), filters(&left, &spec.conditions));
    let by: Vec<usize> = spec.by.iter().filter_map(|header| position(&left, header)).collect();
    let (mut row, mut key, mut latest) = (Vec::new(), String::new(), 0);
    let (mut expanded, mut lone, mut has_dropped_rows) = (Register::default(), Vec::new(), false);
    while left.next(&mut row)? {
        matching.text(matching.keys(), 0, &row, &mut key);
        let found = right.keys.get_after(&key, latest);
        found.into_iter().for_each(|found| (right.is_used[found], latest) = (true, found));
        let name = matching.keys().map(|pair| &row[pair[0]]).next().unwrap_or(&row[0]);
        match found.map(|found| right.rows.get(found)) {
            _ if !own.iter().all(|filter| filter.keeps(&row)) => {}
            Some(rows) if rows.len() < 2 => {
                rows.into_iter().try_for_each(|it| push(&row, right.row(it)))?
            }
            Some(rows) if spec.sum => {
                // Only a seat's first lot is repeated for each match, so that rows add and not multiply.
                by.iter().for_each(|&column| key.extend(["\0", &row[column].text]));
                let known = expanded.len();
                let is_first = expanded.enter(&key, 0) as usize == known;
                rows.take(if is_first { usize::MAX } else { 1 })
                    .try_for_each(|it| push(&row, right.row(it)))?;
            }
            Some(_) => return Err(right.repeated(latest, has_targets).in_file(files[1])),
            // The reader of seats judges rows without a name, and totals.
            None if name.text.is_empty() || is_total(&row) || names_a_total(&name.text) => {
                push(&row, &blank)?
            }
            None if spec.unmatched == Some(Unmatched::Zero) => push(&row, &blank)?,
            None if spec.unmatched == Some(Unmatched::Skip) || is_feed => {
                lone.push(quoted(&title(&key)));
                has_dropped_rows = true;
            }
            None => return Err(unmatched(&key, files[1], has_targets).at(left.place(name.offset))),
        }
    }
    let unused = (0..right.keys.len()).filter(|&key| !right.is_used[key]);
    let unused: Vec<usize> = unused
        .filter(|&key| right.rows.get(key).next().is_some_and(|it| !is_total(right.row(it))))
        .collect();
    let mut notes = [left.notes(), right.table.notes()];
    notes[0].extend(left_out(lone));
    if is_feed {
        notes[1].extend(left_out(unused.iter().map(|&key| quoted(right.keys.name(key))).collect()));
    } else if has_targets && matching.seat.is_some() && !unused.is_empty() {
        let gaps = Gaps::new(top, matching, &by, &own)?;
        let (mut filled, mut lone) = (0, Vec::new());
        for key in unused {
            let (text, first) =
                (right.keys.name(key), right.row(right.rows.get(key).next().unwrap_or(0)));
            match gaps.fill(first, spec.unmatched) {
                Some(rows) if rows.is_empty() => lone.push(quoted(&title(text))),
                Some(_) if right.rows.get(key).len() > 1 && !spec.sum => {
                    return Err(right.repeated(key, true).in_file(files[1]));
                }
                Some(rows) => {
                    filled += 1;
                    for row in rows {
                        right.rows.get(key).try_for_each(|it| push(&row, right.row(it)))?;
                    }
                }
                None => {
                    return Err(unmatched(text, files[0], true)
                        .at(right.table.place(first[0].offset))
                        .in_file(files[1]));
                }
            }
        }
        notes[1].extend(left_out(lone));
        notes[1].extend((filled > 0).then(|| {
            format!(
                "where {} has no row, as for {} here, the holding is 0",
                files[0],
                count(filled, "key")
            )
        }));
    }
    context.has_dropped_rows |= has_dropped_rows;
    files.into_iter().zip(notes).for_each(|(file, notes)| context.note(file, notes));
    Ok(merged)
}

fn left_out(keys: Vec<String>) -> Option<String> {
    (!keys.is_empty()).then(|| format!("left out what only this file has: {}", some_of(keys)))
}

fn unmatched(key: &str, other_file: &str, may_be_zero: bool) -> ReadError {
    let zero =
        may_be_zero.then(|| (setting("unmatched", "zero"), "if a missing holding or target is 0"));
    let readings =
        zero.into_iter().chain([(setting("unmatched", "skip"), "to leave such rows out")]);
    two_readings(format!("{} has no row in {other_file}", quoted(&title(key))), readings)
        .or_fix("spell it the same in both")
}
