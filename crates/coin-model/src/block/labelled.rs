//! A matrix whose rows and columns are different things, such as workers and tasks.

use coin_table::error::{ReadError, Result, quoted};
use coin_table::grid::{Top, is_word};
use coin_table::names::Register;
use coin_table::row_names::counts_up;
use coin_table::totals::names_a_total;
use coin_table::{Cell, Content, Role, Rounding, Row, Table, filled};

use super::cells::{Block, Rows};
use crate::spec::Spec;

pub(crate) struct Labelled {
    pub(crate) block: Block,
    /// Those of the rows and of the columns, where the matrix has them.
    pub(crate) labels: [Option<Register>; 2],
    pub(crate) notes: Vec<String>,
}

impl Labelled {
    /// `role` says which costs are allowed. `is_label` knows numbers that label a row, or a column.
    pub(crate) fn read(
        content: Content,
        part: Option<&str>,
        role: Role,
        spec: &Spec,
        is_label: impl Fn(&str, usize) -> bool,
    ) -> Result<Self> {
        let (mut matrix, rounded) = match content {
            Content::Array(array) => Rounding::read(spec.round, |rounding| {
                Ok(Self {
                    block: Block::of_array(&array, role, rounding)?,
                    labels: [None, None],
                    notes: Vec::new(),
                })
            })?,
            content => {
                let document = content.into_document(part)?;
                let top = Top::find(&document)?;
                let layout = layout(&top, &is_label);
                Rounding::read(spec.round, |rounding| {
                    read_cells(&top, layout, role, spec, rounding, &is_label)
                })?
            }
        };
        matrix.notes.extend(rounded);
        Ok(matrix)
    }
}

/// Where the labels of the columns start in the first line, and whether the rows have any.
fn layout(top: &Top, is_label: impl Fn(&str, usize) -> bool) -> (Option<usize>, bool) {
    let (first, widest) = (
        &top.first[..filled(&top.first)],
        top.below.iter().map(|row| filled(row)).max().unwrap_or(0),
    );
    let (corner, others) = (&first[0], &first[1..]);
    let are_labels = |cells: Vec<&Cell>, side| {
        cells.len() > 1
            && (counts_up(cells.iter().map(|it| &*it.text))
                || cells.iter().all(|it| is_label(&it.text, side)))
    };
    let stem = |cell: &Cell| cell.text.trim_end_matches(char::is_numeric).to_owned();
    // In `who,1,2` the first cell heads the labels, and in `W1,1,2` it is one of them.
    let is_corner = |like: Option<&Cell>| {
        corner.text.is_empty()
            || is_word(corner) && like.is_none_or(|like| stem(like) != stem(corner))
    };
    let has_words = top.below.iter().any(|row| is_word(&row[0]));
    let has_header = top.whole.records.is_regular()
        || others.iter().any(is_word)
        || corner.text.is_empty() && has_words
        || is_corner(top.below.first().map(|row| &row[0]))
            && are_labels(others.iter().collect(), 1);
    if !has_header {
        return (None, has_words || is_word(corner));
    }
    let has_labels = has_words
        || first.len() < widest
        || corner.text.is_empty()
        || is_corner(others.first())
            && are_labels(top.below.iter().map(|row| &row[0]).collect(), 0);
    (Some(usize::from(has_labels && first.len() >= widest)), has_labels)
}

fn read_cells<'a>(
    top: &Top<'a>,
    (header, has_labels): (Option<usize>, bool),
    role: Role,
    spec: &Spec,
    rounding: &'a Rounding,
    is_label: impl Fn(&str, usize) -> bool,
) -> Result<Labelled> {
    let (table, skip) = (Table::headless(top.whole.records, spec.decimal), usize::from(has_labels));
    let header = header.map(|start| &top.first[start..filled(&top.first)]);
    let widest =
        || top.below.iter().chain([&top.first]).map(|row| filled(row)).max().unwrap_or(0) - skip;
    let width = header.map_or_else(widest, <[_]>::len);
    let mut lines = if header.is_some() { top.body } else { top.whole };
    let (mut costs, mut labels, mut row) =
        (Rows::new(&table, role, width, rounding), Vec::new(), Vec::new());
    while width > 0 && lines.next(&mut row)? {
        if table.records().separator.is_blanks() && row.len() < skip + width {
            return Err(table.error(
                &row[0],
                "this row is shorter than the others",
                "give each column a cell, with - for no link",
            ));
        }
        costs.push(&table, &row[0], &row[skip..])?;
        labels.extend(row[..skip].iter().cloned());
    }
    let mut block = costs.finish(&table)?;
    if block.entries.is_empty() {
        return Err(ReadError::new(
            "the matrix has no costs",
            "give a row of costs for each sender",
        ));
    }
    let (mut labels, mut notes) =
        ([has_labels.then_some(labels), header.map(<[_]>::to_vec)], Vec::new());
    for (side, labels) in labels.iter_mut().enumerate() {
        let Some(labels) = labels else { continue };
        let is_total = |cell: &Cell| names_a_total(&cell.text) && !is_label(&cell.text, side);
        if let Some(place) = labels.iter().position(is_total) {
            let label = labels.remove(place);
            let name = quoted(&label.text);
            let rest = match side {
                0 => block.without_sum(place),
                _ => block.transposed().without_sum(place).map(Block::transposed),
            };
            let cause = format!("{name} is named like a total, but the others do not add up to it");
            block = rest.ok_or_else(|| table.error(&label, cause, "remove it or rename it"))?;
            notes.push(format!("{name} holds the sums of the others, and was skipped"));
        }
    }
    let labels = labels.map(|side| side.map(|side| register(&table, &side)).transpose());
    let [rows, columns] = labels;
    let title = top.has_title.then(|| {
        format!(
            "the matrix starts on {}, and all above it was skipped",
            table.row_name(top.first[0].offset)
        )
    });
    notes.extend(title);
    Ok(Labelled { block, labels: [rows?, columns?], notes })
}

/// The labels of one side, which must all be there and differ.
pub(crate) fn register(table: &Table, labels: &Row) -> Result<Register> {
    if let Some(cell) = labels.iter().find(|cell| cell.text.is_empty()) {
        return Err(table.error(cell, "this seat has no name", "name it"));
    }
    Register::of(labels.iter().map(|cell| &*cell.text)).map_err(|[_, second]| {
        let cause = format!("{} is here twice", quoted(&labels[second].text));
        table.error(&labels[second], cause, "give the rows different names, and the columns too")
    })
}
