//! What a sheet shows differently from how it stores it: hidden lines, merged cells and percentages.

use std::ops::Range;

use super::allowance::Allowance;
use crate::cell::CellKind;
use crate::document::sheet::{Hidden, Sheet, hidden_error};
use crate::error::{Result, count};
use crate::limits::COLUMNS;

/// Rows and columns count from 0.
#[derive(Default)]
pub(super) struct Display {
    pub(super) hidden_rows: Vec<Range<usize>>,
    pub(super) hidden_columns: Vec<Range<usize>>,
    /// The rows and the columns of each merged cell.
    pub(super) merges: Vec<[Range<usize>; 2]>,
    pub(super) percentages: Vec<[usize; 2]>,
}

/// Whether a number format multiplies by 100. A `%` that is quoted, escaped or only pads does not.
pub(super) fn is_percentage(format: &str) -> bool {
    let mut chars = format.chars();
    while let Some(c) = chars.next() {
        match c {
            '%' => return true,
            '"' => drop(chars.find(|&c| c == '"')),
            '[' => drop(chars.find(|&c| c == ']')),
            '\\' | '_' | '*' => drop(chars.next()),
            _ => {}
        }
    }
    false
}

impl Display {
    /// Merges come first, so that a name whose first row is filtered out stands in the others.
    pub(super) fn apply(
        self,
        sheet: &mut Sheet,
        hidden: Option<Hidden>,
        allowance: Allowance,
    ) -> Result<()> {
        if !self.merges.is_empty() {
            spread(sheet, self.merges, allowance)?;
        }
        let [rows, columns] = sheet.extent();
        let (rows, columns) = (mask(self.hidden_rows, rows), mask(self.hidden_columns, columns));
        let mut filled: Vec<_> = sheet.places().filter(|at| rows[at[0]]).collect();
        filled.dedup_by_key(|at| at[0]);
        sheet.has_hidden_rows = !filled.is_empty();
        match (hidden, filled.first()) {
            (Some(Hidden::Use), _) => {}
            (None, Some(&first)) => {
                let (rows, verb) = (count(filled.len(), "row"), is_or_are(filled.len()));
                let error =
                    hidden_error(format!("{rows} from here on {verb} hidden or filtered out"));
                return Err(error.at(sheet.place_of(first)));
            }
            (None, None) => sheet.hidden_columns = columns,
            (Some(Hidden::Skip), _) => {
                let mut used = vec![false; columns.len()];
                sheet.places().for_each(|[_, column]| used[column] = columns[column]);
                let used = used.iter().filter(|&&is_used| is_used).count();
                for (lines, noun) in [(filled.len(), "hidden row"), (used, "hidden column")] {
                    let note = || format!("{} {} left out", count(lines, noun), is_or_are(lines));
                    sheet.notes.extend((lines > 0).then(note));
                }
                sheet.leave_out(rows, columns);
            }
        }
        Ok(())
    }
}

fn is_or_are(number: usize) -> &'static str {
    if number == 1 { "is" } else { "are" }
}

/// Whether each of the first `length` lines lies in a range. Overlaps cost no time.
fn mask(mut ranges: Vec<Range<usize>>, length: usize) -> Vec<bool> {
    ranges.sort_unstable_by_key(|range| range.start);
    let (mut mask, mut done) = (vec![false; length], 0);
    for range in ranges {
        (range.start.max(done)..range.end.min(length)).for_each(|line| mask[line] = true);
        done = done.max(range.end);
    }
    mask
}

/// Puts the value of each merged cell in the cells that it covers, and takes out merged titles.
fn spread(sheet: &mut Sheet, merges: Vec<[Range<usize>; 2]>, allowance: Allowance) -> Result<()> {
    let [height, width] = sheet.extent();
    let (mut first_row, mut row_length) = (vec![None; COLUMNS], vec![0; height]);
    for [row, column] in sheet.places() {
        first_row[column].get_or_insert(row);
        row_length[row] += 1;
    }
    let (mut covered, mut copies, mut titles) = (0, Vec::new(), Vec::new());
    for [rows, columns] in merges {
        let corner = [rows.start, columns.start];
        let (rows, columns) =
            (rows.start..rows.end.min(height), columns.start..columns.end.min(width));
        let Some((cell, kind)) = sheet.find(corner) else { continue };
        covered += (rows.len() * columns.len()) as u64;
        allowance.check_cells(covered)?;
        // A column that has no cell of its own only widens its neighbour.
        let columns: Vec<_> = columns.filter(|&column| first_row[column].is_some()).collect();
        let is_words = kind == CellKind::Quoted;
        let is_alone = rows.clone().map(|row| row_length[row]).sum::<usize>() == 1;
        if is_words && is_alone && columns.len() > 1 {
            titles.push(corner);
            continue;
        }
        // A heading above several columns is not the name of each.
        let is_below_a_header = |column: usize| first_row[column] < Some(rows.start);
        for column in columns {
            if column == corner[1] || !is_words || is_below_a_header(column) {
                let places = rows.clone().map(|row| [row, column]);
                copies.extend(places.filter(|&at| at != corner).map(|at| (cell, at)));
            }
        }
    }
    sheet.copy(copies);
    titles.sort_unstable();
    if let Some(first) = titles.first() {
        let (row, others) = (first[0] + 1, titles.len() - 1);
        let others =
            if others > 0 { format!(", like {}", count(others, "other")) } else { String::new() };
        sheet.notes.push(format!("row {row} was skipped as a title{others}"));
        sheet.retain(|at| titles.binary_search(&at).is_err());
    }
    Ok(())
}
