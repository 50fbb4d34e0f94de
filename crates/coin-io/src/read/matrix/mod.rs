//! A matrix of costs, with a row for each sender and a column for each receiver.

mod array;
mod block;
mod doubts;
mod labels;
pub(super) mod lines;
pub(super) mod tableau;
mod triangles;

pub use array::read_costs;
use block::{Block, EMPTY, Rows};
use coin_core::Topology;
use labels::Labelling;
use lines::Top;

use super::directory::Directory;
use super::document::Content;
use super::error::{ReadError, Result, count, flag};
use super::limits::CELLS;
use super::options::ReadOptions;
use super::remarks::Remarks;
use super::rounding::Rounding;
use super::table::{Table, filled};

pub(super) struct Matrix {
    pub(super) topology: Topology,
    pub(super) remarks: Remarks,
    pub(super) has_labels: bool,
}

/// The seat of each row and of each column; `None` is one that the seats lack.
type Axes = [Vec<Option<usize>>; 2];

/// Costs, and whose they are.
struct Placed {
    block: Block,
    seats: Axes,
    remarks: Remarks,
    has_labels: bool,
}

pub(super) fn read(
    content: Content,
    part: Option<&str>,
    seats: &Directory,
    options: &ReadOptions,
) -> Result<Matrix> {
    if seats.len().saturating_mul(seats.len()) > CELLS {
        return Err(block::too_large());
    }
    let mut corner = None;
    let (mut placed, rounded) = match content {
        Content::Array(array) => Rounding::read(options.round, |rounding| {
            in_order(Block::of_array(&array, rounding)?, seats.len(), Remarks::default())
        })?,
        content => {
            let document = content.into_document(part)?;
            if seats.get("Supply").is_none() && tableau::is_tableau(&document) {
                let mend = format!("give it as the seats, with {} alone", flag("input"));
                return Err(ReadError::new("this is a tableau, which has its own seats", mend));
            }
            let top = Top::find(&document)?;
            let labelling = Labelling::of(&top, seats)?;
            corner = (labelling.header == Some(1)).then(|| top.first[0].text.to_string());
            Rounding::read(options.round, |rounding| {
                read_cells(&top, labelling, seats, options, rounding)
            })?
        }
    };
    placed.remarks.warnings.extend(rounded);
    placed.remarks.warnings.extend(doubts::about_diagonal(&placed.block, &placed.seats));
    triangles::complete(&mut placed, options);
    let Placed { block, seats: axes, mut remarks, has_labels } = placed;
    let (size, places) = (seats.len(), block.places);
    let block = if axes.iter().all(|axis| axis.iter().copied().eq((0..size).map(Some))) {
        block
    } else {
        let mut entries = vec![EMPTY; size * size];
        for (from, row) in axes[0].iter().zip(block.entries.chunks(block.width)) {
            for (from, to, &entry) in
                axes[1].iter().zip(row).filter_map(|(to, entry)| Some(((*from)?, (*to)?, entry)))
            {
                entries[from * size + to] = entry;
            }
        }
        Block { entries, width: size, places }
    };
    remarks.warnings.extend(corner.and_then(|corner| doubts::about_corner(&corner, &block)));
    let topology = Topology::matrix(size, block.into_costs())?.with_cost_decimals(places)?;
    Ok(Matrix { topology, remarks, has_labels })
}

/// Bare numbers, whose rows and columns are the seats in order.
fn in_order(block: Block, seats: usize, remarks: Remarks) -> Result<Placed> {
    if [block.rows(), block.width] != [seats; 2] {
        return Err(wrong_size(block.rows(), block.width, seats));
    }
    let order = || (0..seats).map(Some).collect();
    Ok(Placed { block, seats: [order(), order()], remarks, has_labels: false })
}

fn wrong_size(rows: usize, columns: usize, seats: usize) -> ReadError {
    let (rows, columns, seats) =
        (count(rows, "row"), count(columns, "column"), count(seats, "seat"));
    let mend = "give each seat a row and a column; labels need an empty corner, or a word there";
    ReadError::new(format!("the matrix has {rows} and {columns} for {seats}"), mend)
}

fn read_cells<'a>(
    top: &Top<'a>,
    labelling: Labelling,
    seats: &Directory,
    options: &ReadOptions,
    rounding: &'a Rounding,
) -> Result<Placed> {
    let table = Table::headless(top.whole.records, options);
    let header = labelling.header.map(|start| &top.first[start..filled(&top.first).max(start + 1)]);
    let skip = usize::from(labelling.has_row_labels);
    let mut lines = if header.is_some() { top.body } else { top.whole };
    let width = header.map_or(seats.len(), <[_]>::len);
    let (mut rows, mut labels, mut row) =
        (Rows::new(&table, width, rounding), Vec::new(), Vec::new());
    rows.expect_square(seats.len());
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
    triangles::check_lengths(&table, &lengths, width)?;
    let mut remarks = table.remarks_on_rows();
    if top.has_title {
        let row = table.row_name(top.first[0].offset);
        remarks.notes.push(format!("the matrix starts on {row}, and all above it was skipped"));
    }
    let labels = match (header, labelling.has_row_labels) {
        (None, false) => return in_order(block, seats.len(), remarks),
        (Some(header), false) if block.rows() != width => {
            return Err(wrong_size(block.rows(), header.len(), seats.len()));
        }
        (Some(header), false) => [header, header],
        (header, true) => [&*labels, header.unwrap_or(&labels)],
    };
    let (axes, skipped) = seats.numbered_either_way(top.whole.records.is_frame(), || {
        labels::place(&table, labels, seats)
    })?;
    remarks
        .notes
        .extend(skipped.into_iter().chain(seats.note_on_numbering(top.whole.records.is_frame())));
    remarks.warnings.extend(seats.warning_on_numbering(top.whole.records.is_frame()));
    Ok(Placed { block, seats: axes, remarks, has_labels: true })
}
