//! Whether a matrix has labels, and which seats they name.

use ahash::HashSet;
use coin_table::chars::same_header;
use coin_table::error::{ReadError, Result, flag, quoted, some_of};
use coin_table::grid::{Top, is_word};
use coin_table::row_names::counts_up;
use coin_table::{Cell, Row, Table, filled};

use crate::directory::Directory;

/// The seat of each row and of each column; `None` is one that the seats lack.
type Axes = [Vec<Option<usize>>; 2];

#[derive(Clone, Copy)]
pub(super) struct Labelling {
    /// Where the labels of the columns start in the first line, if it has them.
    pub(super) header: Option<usize>,
    pub(super) has_row_labels: bool,
}

impl Labelling {
    const BARE: Self = Self { header: None, has_row_labels: false };
    const BOTH: Self = Self { header: Some(1), has_row_labels: true };

    /// Labels may be numbers, so where the words do not tell, the size does.
    pub(super) fn of(top: &Top, seats: &Directory) -> Result<Self> {
        let first = &top.first[..filled(&top.first)];
        let has = |header: &str| {
            first
                .iter()
                .any(|cell| same_header(&cell.text, header) && seats.get(&cell.text).is_none())
        };
        if has("from") && has("to") || has("source") && has("target") {
            let fix = format!("read it with {}, not {}", flag("links"), flag("matrix"));
            return Err(ReadError::new("this is a table of links, not a matrix", fix));
        }
        let is_seat = |cell: &Cell| seats.get(&cell.text).is_some();
        let (corner, others) = (&first[0], &first[1..]);
        let is_numbered = seats.takes_numbers() && counts_up(first.iter().map(|cell| &*cell.text));
        let is_all_labels = is_numbered || first.iter().all(is_seat) && are_distinct(first);
        if is_all_labels && top.body.count()? == first.len() {
            // R leaves out the corner, and pandas may leave out the labels of the rows.
            let is_labelled = |row: &Vec<Cell>| is_word(&row[0]) || filled(row) > first.len();
            return Ok(Self { header: Some(0), has_row_labels: top.below.iter().any(is_labelled) });
        }
        if is_all_labels && is_word(corner) && top.below.iter().any(|row| filled(row) > first.len())
        {
            return Ok(Self { header: Some(0), has_row_labels: true });
        }
        Ok(
            if top.whole.records.is_regular()
                || others.iter().any(is_word)
                    && !is_seat(corner)
                    && (corner.text.is_empty() || is_word(corner))
            {
                Self::BOTH
            } else if is_word(corner) {
                Self { header: (!is_seat(corner)).then_some(1), has_row_labels: true }
            } else if corner.text.is_empty()
                && (first.len() > seats.len()
                    || top.whole.count()? != seats.len()
                    || top.below.iter().any(|row| is_word(&row[0])))
            {
                Self::BOTH
            } else {
                Self::BARE
            },
        )
        .and_then(|labelling: Self| match labelling.header {
            Some(1) if others.is_empty() => {
                Err(ReadError::new("the matrix has no columns", "give a column for each receiver"))
            }
            _ => Ok(labelling),
        })
    }
}

fn are_distinct(cells: &Row) -> bool {
    let mut seen = HashSet::default();
    cells.iter().all(|cell| seen.insert(&*cell.text))
}

/// The seat of each row and of each column, and a note on those that are no seats.
///
/// A matrix may cover more places than there are seats. A label that is on one side only is refused
/// all the same while any seat is missing there, since it may be that seat misspelled.
pub(super) fn place(
    table: &Table,
    labels: [&Row; 2],
    seats: &Directory,
) -> Result<(Axes, Option<String>)> {
    let texts = labels.map(|side| side.iter().map(|cell| &*cell.text).collect::<HashSet<_>>());
    let (mut axes, mut is_listed) = ([Vec::new(), Vec::new()], vec![[false; 2]; seats.len()]);
    let mut strangers = Vec::new();
    for (side, noun) in ["row", "column"].into_iter().enumerate() {
        for cell in labels[side] {
            let seat = seats.get(&cell.text);
            match seat {
                Some(seat) if std::mem::replace(&mut is_listed[seat][side], true) => {
                    let cause = format!("the seat {} has a {noun} already", quoted(&cell.text));
                    return Err(table.error(cell, cause, "keep one of them"));
                }
                Some(_) => {}
                None => strangers.push((side, cell)),
            }
            axes[side].push(seat);
        }
    }
    let is_full = [0, 1].map(|side| is_listed.iter().all(|listed| listed[side]));
    let unlisted = is_listed.iter().position(|&listed| listed == [false; 2]);
    let is_doubtful = |&&(side, cell): &&(usize, &Cell)| {
        !seats.has_names()
            || unlisted.is_some()
            || !is_full[side] && !texts[1 - side].contains(&*cell.text)
    };
    if let Some((_, cell)) = strangers.iter().find(is_doubtful) {
        seats.find(&cell.text).map_err(|error| error.at(table.place(cell.offset)))?;
    }
    if let Some(seat) = unlisted {
        let cause = format!("the seat {} has no row and no column", quoted(&seats.name(seat)));
        return Err(ReadError::new(cause, "add it to the matrix, or remove it from the seats"));
    }
    let mut seen = HashSet::default();
    let names = strangers.iter().map(|(_, cell)| &*cell.text).filter(|text| seen.insert(*text));
    let note = format!("labels that are no seats were skipped: {}", some_of(names.map(quoted)));
    Ok((axes, (!strangers.is_empty()).then_some(note)))
}
