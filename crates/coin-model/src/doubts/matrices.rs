//! Matrices whose costs may not stand where they were read.

use coin_table::error::{Result, flag, quoted, setting};

use super::refusal::two_readings;
use crate::block::{Block, EMPTY};
use crate::context::Context;
use crate::spec::MatrixRows;
use crate::vocabulary::{self, RECEIVING, SENDING};

/// Costs, and whose they are.
pub(crate) struct Square {
    pub(crate) block: Block,
    /// The seat of each row and of each column; `None` is one that the seats lack.
    pub(crate) axes: [Vec<Option<usize>>; 2],
    /// Whether an empty cell says that there is no link, as `null` does.
    pub(crate) means_its_gaps: bool,
    pub(crate) notes: Vec<String>,
}

/// Rows that leave out their own seat's cell end one short, and put a cost on the diagonal.
pub(super) fn missing_diagonal(matrix: &mut Square, context: &Context) -> Result<()> {
    let (lines, [rows, columns]) =
        (|| matrix.block.entries.chunks(matrix.block.width), &matrix.axes);
    let has_own_cost = |(line, seat): (&[i64], &Option<usize>)| {
        seat.is_some() && line.iter().zip(columns).any(|(&cost, to)| to == seat && cost > 0)
    };
    let is_settled = context.spec.one_way || matrix.means_its_gaps;
    if is_settled
        || !lines().all(|line| line.last() == Some(&EMPTY))
        || !lines().zip(rows).any(has_own_cost)
    {
        return Ok(());
    }
    let cause =
        "the last column is empty and the diagonal is not 0, as if each row left out its own seat";
    let error = two_readings(cause, [(flag("one-way"), "to read it as it stands")]);
    Err(error.or_fix("give each column a cell, with - on the diagonal"))
}

/// An empty triangle mirrors the other. One of zeros or dashes may, or may be meant.
pub(super) fn blank_triangle(matrix: &mut Square, context: &Context) -> Result<()> {
    let (spec, size) = (&context.spec, matrix.block.width);
    let Some(column_of) = columns_of_rows(matrix).filter(|_| !spec.one_way) else { return Ok(()) };
    let at = |row: usize, other: usize| row * size + column_of[other];
    let triangle = |is_lower: bool| {
        let pairs =
            (0..size).flat_map(|row| (0..row).map(move |other| [at(row, other), at(other, row)]));
        pairs.map(move |[lower, upper]| if is_lower { [lower, upper] } else { [upper, lower] })
    };
    let entries = &mut matrix.block.entries;
    let is_all =
        |is_lower, test: fn(i64) -> bool| triangle(is_lower).all(|[own, _]| test(entries[own]));
    let only =
        |test| [true, false].into_iter().find(|&side| is_all(side, test) && !is_all(!side, test));
    let blank = match (only(|entry| entry == EMPTY), only(|entry| entry <= 0)) {
        (Some(side), _) | (None, Some(side)) if spec.two_way => side,
        (Some(side), _) if !matrix.means_its_gaps => {
            matrix.notes.push("one triangle is empty, so each cost serves both directions".into());
            side
        }
        (None, Some(_)) if size > 2 => {
            let readings =
                [(flag("two-way"), "to mirror the other"), (flag("one-way"), "if it is meant")];
            return Err(two_readings(
                "one triangle of the matrix holds only zeros or closed links",
                readings,
            ));
        }
        _ => return Ok(()),
    };
    triangle(blank).for_each(|[own, other]| entries[own] = entries[other]);
    Ok(())
}

/// For each row, the column of the same seat, if the rows and the columns are the same seats.
fn columns_of_rows(matrix: &Square) -> Option<Vec<usize>> {
    let [rows, columns] = &matrix.axes;
    let mut row_of_seat = vec![None; rows.iter().flatten().max().map_or(0, |last| last + 1)];
    for (row, seat) in rows.iter().enumerate() {
        seat.iter().for_each(|&seat| row_of_seat[seat] = Some(row));
    }
    let mut column_of = Some(vec![0; rows.len()]).filter(|_| rows.len() == columns.len())?;
    for (column, seat) in columns.iter().enumerate() {
        // Labels that are no seats must be in the same order on both sides.
        let row =
            seat.map_or(rows[column].is_none().then_some(column), |seat| *row_of_seat.get(seat)?);
        column_of[row?] = column;
    }
    Some(column_of)
}

/// Whether the rows receive. A corner `to\from` says so; `to` alone could head the columns too.
pub(crate) fn corner_says_to(corner: &str, matrix: &mut Square, context: &Context) -> Result<bool> {
    if let Some(rows) = context.spec.matrix_rows {
        return Ok(rows == MatrixRows::Receive);
    }
    let Block { entries, width, .. } = &matrix.block;
    let is_symmetric = || {
        columns_of_rows(matrix).is_some_and(|columns| {
            let cost = |row: usize, other: usize| entries[row * width + columns[other]].max(EMPTY);
            (0..*width).all(|row| (0..row).all(|other| cost(row, other) == cost(other, row)))
        })
    };
    match &vocabulary::words(corner)[..] {
        [first, ..] if !RECEIVING.has(first) || is_symmetric() => Ok(false),
        [_, second] if SENDING.has(second) && corner.contains('\\') => {
            matrix.notes.push(format!("the corner says {}, so each row receives", quoted(corner)));
            Ok(true)
        }
        [] => Ok(false),
        _ => {
            let [send, receive] = ["send", "receive"].map(|word| setting("matrix-rows", word));
            let readings = [(receive, "if a row has the costs to its seat"), (send, "if from it")];
            Err(two_readings(format!("the corner says {}", quoted(corner)), readings))
        }
    }
}
