//! Matrices of which only half is filled in.

use super::Placed;
use super::block::EMPTY;
use crate::read::error::{ReadError, Result, count, flag};
use crate::read::options::ReadOptions;
use crate::read::table::Table;

/// Mirrors a square matrix into its empty triangle, and warns of one that is only zeros or dashes.
pub(super) fn complete(placed: &mut Placed, options: &ReadOptions) {
    let (size, [rows, columns]) = (placed.block.width, &placed.seats);
    if options.one_way || rows.len() != size {
        return;
    }
    // The columns may be in another order than the rows. Those of no seat must not be.
    let mut row_of_seat = vec![None; rows.iter().flatten().max().map_or(0, |last| last + 1)];
    rows.iter()
        .enumerate()
        .for_each(|(row, seat)| seat.iter().for_each(|&seat| row_of_seat[seat] = Some(row)));
    let mut column_of = vec![0; size];
    for (column, seat) in columns.iter().enumerate() {
        let row =
            seat.map_or(rows[column].is_none().then_some(column), |seat| *row_of_seat.get(seat)?);
        let Some(row) = row else { return };
        column_of[row] = column;
    }
    let at = |row: usize, other: usize| row * size + column_of[other];
    let triangle = |is_lower: bool| {
        let pairs =
            (0..size).flat_map(|row| (0..row).map(move |other| [at(row, other), at(other, row)]));
        pairs.map(move |[lower, upper]| if is_lower { [lower, upper] } else { [upper, lower] })
    };
    let entries = &mut placed.block.entries;
    let is_all =
        |is_lower, test: fn(i64) -> bool| triangle(is_lower).all(|[own, _]| test(entries[own]));
    let only =
        |test| [true, false].into_iter().find(|&side| is_all(side, test) && !is_all(!side, test));
    let blank = match (only(|entry| entry == EMPTY), only(|entry| entry <= 0)) {
        (Some(side), _) => side,
        (None, Some(side)) if options.two_way => side,
        (None, Some(_)) if size > 2 => {
            return placed.remarks.warnings.push(format!(
                "one triangle of the matrix holds only zeros or closed links; add {} to mirror \
                 the other, or {} if it is meant",
                flag("two-way"),
                flag("one-way"),
            ));
        }
        _ => return,
    };
    triangle(blank).for_each(|[own, other]| entries[own] = entries[other]);
    if !options.two_way {
        placed
            .remarks
            .notes
            .push("one triangle is empty, so each cost serves both directions".into());
    }
}

/// Between blanks no cell can be empty, so only a lower triangle may have short rows.
///
/// `lengths` has the cells and the offset of each row.
pub(super) fn check_lengths(table: &Table, lengths: &[(usize, usize)], width: usize) -> Result<()> {
    let is_lower = |diagonal: usize| {
        lengths.iter().enumerate().all(|(row, &(length, _))| length == row + diagonal)
    };
    let is_upper =
        width > 1 && lengths.iter().enumerate().all(|(row, &(length, _))| length + row == width);
    let is_doubtful = is_upper && lengths.len() > 1
        || table.records().separator.is_blanks() && !is_lower(0) && !is_lower(1);
    match lengths.iter().find(|&&(length, _)| length < width && is_doubtful) {
        None => Ok(()),
        Some(&(length, offset)) => {
            let cause =
                format!("this row has {} for {}", count(length, "cell"), count(width, "column"));
            Err(ReadError::new(cause, "give each column a cell, with - for no link")
                .at(table.place(offset)))
        }
    }
}
