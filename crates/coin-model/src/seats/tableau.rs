//! The textbook table: costs, a last column of supplies and a last row of demands.

use coin_core::Topology;
use coin_table::chars::is_one_of;
use coin_table::error::{ReadError, Result, count, quoted};
use coin_table::grid::{Top, is_entry, is_word};
use coin_table::names::Register;
use coin_table::totals::is_total;
use coin_table::{
    Array, Cell, Column, Document, Numbers, Role, Rounding, Scaled, Table, filled, number,
};

use super::data::{OwnLinks, Seats, numbered};
use crate::block::{Block, Rows, register};
use crate::context::Context;
use crate::details::Values;
use crate::role::{self, ENTRY};
use crate::spec::{Layout, Spec};

/// Whether a label starts with this word, as `Supply (t)` does.
pub(super) fn is_called(cell: &Cell, words: &[&str]) -> bool {
    is_one_of(cell.text.split([' ', '(', ':']).next().unwrap_or_default(), words)
}

pub(super) const SUPPLY: [&str; 2] = ["supply", "supplies"];
pub(super) const DEMAND: [&str; 2] = ["demand", "demands"];

/// Whether a table has a last column `Supply` and a row `Demand`.
pub(crate) fn is_tableau(document: &Document) -> bool {
    if matches!(document, Document::Text(text) if !mentions_supply(&text[..text.floor_char_boundary(1 << 20)]))
    {
        return false;
    }
    let Ok(top) = top(document) else { return false };
    let header = &top.first[..filled(&top.first)];
    let has_holdings = header.iter().any(|cell| is_called(cell, &["holding"]));
    if has_holdings
        || top.below.iter().all(|row| filled(row) < 3)
        || !is_called(&header[header.len() - 1], &SUPPLY)
    {
        return false;
    }
    let (mut lines, mut row) = (top.body, Vec::new());
    while lines.next(&mut row).unwrap_or(false) {
        if is_called(&row[0], &DEMAND) {
            return true;
        }
    }
    false
}

pub(super) fn mentions_supply(text: &str) -> bool {
    ["upply", "upplies", "UPPL"].iter().any(|part| text.contains(part))
}

/// The start of a tableau, without any columns of notes after the supplies.
fn top(document: &Document) -> Result<Top<'_>> {
    let mut top = Top::find(document)?;
    let supplies =
        top.first.iter().rposition(|cell| is_called(cell, &SUPPLY)).filter(|&column| column > 1);
    let are_notes = |row: &Vec<Cell>, width| row.iter().skip(width).all(|cell| !is_entry(cell));
    if let Some(width) =
        supplies.map(|column| column + 1).filter(|&width| width < filled(&top.first))
        && top.below.iter().all(|row| are_notes(row, width))
    {
        (top.whole.width, top.body.width) = (width, width);
        top.below.iter_mut().chain([&mut top.first]).for_each(|row| row.truncate(width));
    }
    Ok(top)
}

/// The parts of a tableau, before they become seats.
struct Parts {
    block: Block,
    /// The supplies and the demands, and the names of the rows and of the columns.
    amounts: [Scaled; 2],
    names: [Register; 2],
    notes: Vec<String>,
}

pub(super) fn read(document: &Document, file: &str, context: &mut Context) -> Result<Seats> {
    let (top, spec) = (top(document)?, &context.spec);
    assemble(
        Rounding::read(spec.round, |rounding| read_cells(&top, spec, rounding))?,
        file,
        context,
    )
}

pub(super) fn of_array(mut array: Array, file: &str, context: &mut Context) -> Result<Seats> {
    let amounts = |cells: Column, role: Role| {
        let amounts = Array { cells, width: 1, margins: None }.into_amounts(role.name())?;
        let negative = amounts.units.iter().position(|&units| units < 0);
        negative.map_or(Ok(amounts), |at| {
            Err(ReadError::new(format!("{role} {at} is negative"), "use 0 or more"))
        })
    };
    let [supplies, demands] =
        array.margins.take().unwrap_or([const { Column::Values(Vec::new()) }; 2]);
    let amounts = [amounts(supplies, role::SUPPLY)?, amounts(demands, role::DEMAND)?];
    let (block, rounded) =
        Rounding::read(context.spec.round, |rounding| Block::of_array(&array, ENTRY, rounding))?;
    let names = amounts.each_ref().map(|amounts| numbered(amounts.units.len()));
    assemble((Parts { block, amounts, names, notes: Vec::new() }, rounded), file, context)
}

fn assemble(
    (parts, rounded): (Parts, Option<String>),
    file: &str,
    context: &mut Context,
) -> Result<Seats> {
    let Parts { block, amounts: [mut holdings, demands], names, notes } = parts;
    let (rows, columns, places) = (holdings.units.len(), demands.units.len(), block.places);
    let topology =
        Topology::tableau(rows, columns, block.into_costs())?.with_cost_decimals(places)?;
    holdings.units.resize(rows + columns, 0);
    let mut seats = Seats::new(Layout::Tableau, holdings);
    seats.details.set(
        role::DEMAND,
        Values::full(std::iter::repeat_n(0, rows).chain(demands.units), demands.places),
    );
    context.note(file, notes.into_iter().chain(rounded));
    Ok(Seats { names: names.into(), own_links: OwnLinks::Matrix(topology, None), ..seats })
}

fn read_cells<'a>(top: &Top<'a>, spec: &Spec, rounding: &'a Rounding) -> Result<Parts> {
    let table = Table::headless(top.whole.records, spec.decimal);
    let first = &top.first[..filled(&top.first)];
    // Labels may be numbers, but then the header has no cell for the corner or for the supplies.
    let widest = top.below.iter().map(|row| filled(row)).max().unwrap_or(0);
    let has_header =
        top.whole.records.is_regular() || first[1..].iter().any(is_word) || first.len() < widest;
    let skip = usize::from(
        top.below.iter().any(|row| is_word(&row[0]))
            || has_header && first[0].text.is_empty()
            || !has_header && is_word(&first[0]),
    );
    let width = if has_header { widest } else { first.len() }.saturating_sub(skip + 1);
    let malformed = |cell: &Cell, cause: String| {
        table.error(
            cell,
            cause,
            "give a row of costs and a supply for each sender, and then a row of demands",
        )
    };
    if width == 0 || top.below.len() <= usize::from(has_header) {
        return Err(malformed(&first[0], "this is too small for a tableau".into()));
    }

    let mut costs = Rows::new(&table, ENTRY, width, rounding);
    let mut amounts = [role::SUPPLY, role::DEMAND].map(|role| Numbers::new(&table, role, 0));
    let (mut lines, mut labels) = (if has_header { top.body } else { top.whole }, Vec::new());
    let (mut row, mut next, mut rows) = (Vec::new(), Vec::new(), 0);
    lines.next(&mut row)?;
    while lines.next(&mut next)? {
        if skip == 1 && is_called(&row[0], &DEMAND) {
            if is_total(&next) && !lines.next(&mut next)? {
                break;
            }
            return Err(malformed(&next[0], "this row stands below the demands".into()));
        }
        if filled(&row) != skip + width + 1 {
            let cause = format!(
                "this row has {}, where {} and a supply are needed",
                count(filled(&row) - skip, "cell"),
                count(width, "cost")
            );
            return Err(malformed(&row[0], cause));
        }
        costs.push(&table, &row[0], &row[skip..][..width])?;
        amounts[0].push_cell(&table, &row[skip + width])?;
        labels.extend(row[..skip].iter().cloned());
        rows += 1;
        std::mem::swap(&mut row, &mut next);
    }
    if rows == 0 || !(width..=width + 1).contains(&(filled(&row) - skip)) {
        let cause = format!(
            "the last row has {} for {}",
            count(filled(&row) - skip, "demand"),
            count(width, "column")
        );
        return Err(malformed(&row[0], cause));
    }
    row[skip..][..width].iter().try_for_each(|cell| amounts[1].push_cell(&table, cell))?;
    let block = costs.finish(&table)?;
    let [supplies, demands] =
        amounts.map(|numbers| numbers.finish(&table).map(|column| column.values));
    let amounts = [supplies?, demands?];
    let start =
        if first.len() > width + 1 || first.len() > width && !is_called(&first[width], &SUPPLY) {
            skip
        } else {
            0
        };
    let margin = first.get(start + width).filter(|_| has_header);
    let has_supply_row = skip == 1
        && is_called(&row[0], &SUPPLY)
        && !labels.iter().any(|label| is_called(label, &SUPPLY));
    if has_supply_row || margin.is_some_and(|cell| is_called(cell, &DEMAND)) {
        return Err(transposed().at(table.place(row[0].offset)));
    }
    // A data frame may fill the empty corner with 0.
    let is_filler = |corner: &Cell| {
        number::whole(&corner.text).is_ok_and(|value: i64| value == 0)
            && is_called(&row[0], &DEMAND)
            && margin.is_some_and(|cell| is_called(cell, &SUPPLY))
    };
    if let Some(corner) = row.get(skip + width).filter(|corner| !is_filler(corner)) {
        check_corner(&table, corner, &amounts)?;
    }
    let names = [
        if skip == 1 { register(&table, &labels)? } else { numbered(rows) },
        match first.get(start..start + width) {
            _ if !has_header => numbered(width),
            Some(header) => register(&table, header)?,
            None => return Err(malformed(&first[0], "the header has too few labels".into())),
        },
    ];
    let title = top.has_title.then(|| {
        format!(
            "the tableau starts on {}, and all above it was skipped",
            table.row_name(first[0].offset)
        )
    });
    Ok(Parts { block, amounts, names, notes: title.into_iter().collect() })
}

pub(super) fn transposed() -> ReadError {
    let fix = "transpose it, so that the supplies are the last column and the demands the last row";
    ReadError::new("this tableau has a column for each sender", fix)
}

/// A number in the corner that is no total shows that the supplies or the demands are missing.
fn check_corner(table: &Table, corner: &Cell, amounts: &[Scaled; 2]) -> Result<()> {
    // Which mark is which does not matter to a total's digits.
    let significant = |text: &str| {
        let digits: String = text.chars().filter(char::is_ascii_digit).collect();
        digits.trim_matches('0').to_owned()
    };
    let total =
        |amounts: &Scaled| amounts.units.iter().map(|&units| i128::from(units)).sum::<i128>();
    let whole = number::whole::<i64>(&corner.text).ok();
    let is_total = amounts.iter().any(|amounts| match whole.filter(|_| amounts.places == 0) {
        Some(whole) => total(amounts) == whole.into(),
        None => significant(&total(amounts).to_string()) == significant(&corner.text),
    });
    if is_total || !is_entry(corner) || !corner.text.contains(char::is_numeric) {
        return Ok(());
    }
    let cause = format!("the last row ends in {}, which is neither total", quoted(&corner.text));
    Err(table.error(
        corner,
        cause,
        "give a last column of supplies and a last row of demands, and leave their corner empty",
    ))
}
