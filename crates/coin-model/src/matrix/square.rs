//! A matrix of costs between the seats of one table.

use coin_core::Topology;
use coin_table::error::{ReadError, Result, count, flag};
use coin_table::grid::Top;
use coin_table::{Content, Rounding, Table, filled};

use super::labels::{self, Labelling};
use crate::block::{Block, Rows};
use crate::context::Context;
use crate::directory::Directory;
use crate::doubts::{MATRICES, Square, corner_says_to};
use crate::role::ENTRY;
use crate::seats::is_tableau;
use crate::spec::Spec;

pub(crate) fn read(
    content: Content,
    part: Option<&str>,
    file: &str,
    seats: &Directory,
    context: &mut Context,
) -> Result<Topology> {
    let (spec, mut corner) = (&context.spec, String::new());
    let (mut matrix, rounded) = match content {
        Content::Array(array) => Rounding::read(spec.round, |rounding| {
            in_order(Block::of_array(&array, ENTRY, rounding)?, seats.len())
        })?,
        content => {
            let document = content.into_document(part)?;
            if seats.get("Supply").is_none() && is_tableau(&document) {
                let fix = format!("give it as the seats, with {} alone", flag("input"));
                return Err(ReadError::new("this is a tableau, which has its own seats", fix));
            }
            let top = Top::find(&document)?;
            let labelling = Labelling::of(&top, seats)?;
            corner.extend((labelling.header == Some(1)).then_some(&*top.first[0].text));
            Rounding::read(spec.round, |rounding| {
                read_cells(&top, labelling, seats, spec, rounding)
            })?
        }
    };
    MATRICES.iter().try_for_each(|rule| rule(&mut matrix, context))?;
    if corner_says_to(&corner, &mut matrix, context)? {
        matrix.block = matrix.block.transposed();
        matrix.axes.reverse();
    }
    let Square { block, axes, notes, .. } = matrix;
    context.note(file, notes.into_iter().chain(rounded));
    let [rows, columns] =
        axes.each_ref().map(|axis| axis.iter().flatten().copied().collect::<Vec<_>>());
    let (places, mut is_seat) = (
        block.places,
        axes[0].iter().flat_map(|row| axes[1].iter().map(move |it| row.and(*it).is_some())),
    );
    let topology = match rows.len() * columns.len() == block.entries.len() {
        true => Topology::partial_matrix(seats.len(), &rows, &columns, block.into_costs()),
        false => Topology::partial_matrix(
            seats.len(),
            &rows,
            &columns,
            block.into_costs().filter(|_| is_seat.next() == Some(true)),
        ),
    };
    Ok(topology?.with_cost_decimals(places)?)
}

/// Bare numbers, whose rows and columns are the seats in order.
fn in_order(block: Block, seats: usize) -> Result<Square> {
    if [block.rows(), block.width] != [seats; 2] {
        return Err(wrong_size(block.rows(), block.width, seats));
    }
    let order = || (0..seats).map(Some).collect();
    Ok(Square { block, axes: [order(), order()], means_its_gaps: false, notes: Vec::new() })
}

fn wrong_size(rows: usize, columns: usize, seats: usize) -> ReadError {
    let (rows, columns, seats) =
        (count(rows, "row"), count(columns, "column"), count(seats, "seat"));
    let fix = "give each seat a row and a column; labels need an empty corner, or a word there";
    ReadError::new(format!("the matrix has {rows} and {columns} for {seats}"), fix)
}

fn read_cells<'a>(
    top: &Top<'a>,
    labelling: Labelling,
    seats: &Directory,
    spec: &Spec,
    rounding: &'a Rounding,
) -> Result<Square> {
    let (records, table) = (top.whole.records, Table::headless(top.whole.records, spec.decimal));
    let header = labelling.header.map(|start| &top.first[start..filled(&top.first).max(start + 1)]);
    let skip = usize::from(labelling.has_row_labels);
    let mut lines = if header.is_some() { top.body } else { top.whole };
    let width = header.map_or(seats.len(), <[_]>::len);
    let (mut rows, mut labels, mut row) =
        (Rows::new(&table, ENTRY, width, rounding), Vec::new(), Vec::new());
    if width == seats.len() && top.first.len() >= width {
        rows.expect_square();
    }
    let mut lengths = Vec::new();
    while lines.next(&mut row)? {
        if header.is_none() && filled(&row) - skip > width {
            return Err(wrong_size(top.whole.count()?, filled(&row) - skip, width)
                .at(table.place(row[0].offset)));
        }
        lengths.push((row.len().saturating_sub(skip).min(width), row[0].offset));
        labels.extend(row[..skip].iter().cloned());
        rows.push(&table, &row[0], &row[skip..])?;
    }
    let block = rows.finish(&table)?;
    if block.rows() == 0 || header.is_none() && block.rows() != width {
        let widest = lengths.iter().map(|&(length, _)| length).max().unwrap_or(0);
        return Err(wrong_size(block.rows(), widest, seats.len()));
    }
    check_lengths(&table, &lengths, width)?;
    let title = top.has_title.then(|| {
        format!(
            "the matrix starts on {}, and all above it was skipped",
            table.row_name(top.first[0].offset)
        )
    });
    let (mut notes, means_its_gaps) = (Vec::from_iter(title), records.is_json_lists());
    let labels = match (header, labelling.has_row_labels) {
        (None, false) => {
            return Ok(Square { notes, means_its_gaps, ..in_order(block, seats.len())? });
        }
        (Some(header), false) if block.rows() != width => {
            return Err(wrong_size(block.rows(), header.len(), seats.len()));
        }
        (Some(header), false) => [header, header],
        (header, true) => [&*labels, header.unwrap_or(&labels)],
    };
    let (axes, skipped) =
        seats.numbered_either_way(records.is_frame(), || labels::place(&table, labels, seats))?;
    notes.extend(skipped.into_iter().chain(seats.note_on_numbering(records.is_frame())));
    Ok(Square { block, axes, means_its_gaps, notes })
}

/// Between blanks no cell can be empty, so only a lower triangle may have short rows.
///
/// `lengths` has the cells and the offset of each row.
fn check_lengths(table: &Table, lengths: &[(usize, usize)], width: usize) -> Result<()> {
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
