//! The textbook table: costs, a last column of supplies and a last row of demands.

use coin_core::{GoalKind, Names, Topology};

use super::block::{Block, Rows};
use super::lines::{Top, is_entry, is_word};
use crate::read::directory::{Register, all};
use crate::read::document::{Array, Column, Document};
use crate::read::error::{ReadError, Result, count, flag, quoted, setting};
use crate::read::number;
use crate::read::options::ReadOptions;
use crate::read::remarks::Remarks;
use crate::read::roles::Role;
use crate::read::rounding::Rounding;
use crate::read::seats::{Details, Seats};
use crate::read::table::{Cell, Numbers, Row, Table, extras, filled};

/// Whether a label starts with this word, as `Supply (t)` does.
pub(in crate::read) fn is_called(cell: &Cell, words: &[&str]) -> bool {
    extras::is_one_of(cell.text.split([' ', '(', ':']).next().unwrap_or_default(), words)
}

pub(in crate::read) const SUPPLY: [&str; 2] = ["supply", "supplies"];
pub(in crate::read) const DEMAND: [&str; 2] = ["demand", "demands"];

/// Whether a table has a last column `Supply` and a row `Demand`.
pub(in crate::read) fn is_tableau(document: &Document) -> bool {
    if matches!(document, Document::Text(text) if !mentions_supply(&text[..text.floor_char_boundary(1 << 20)]))
    {
        return false;
    }
    let Ok(top) = Top::find(document) else { return false };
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

pub(in crate::read) fn mentions_supply(text: &str) -> bool {
    ["upply", "upplies", "UPPL"]
        .iter()
        .any(|part| memchr::memmem::find(text.as_bytes(), part.as_bytes()).is_some())
}

/// The parts of a tableau, before they become seats.
struct Parts {
    block: Block,
    /// The supplies and the demands, and the names of the rows and of the columns.
    amounts: [Vec<i64>; 2],
    names: [Names; 2],
    remarks: Remarks,
}

pub(in crate::read) fn read(
    document: &Document,
    options: &ReadOptions,
) -> Result<(Seats, Topology)> {
    let top = Top::find(document)?;
    assemble(
        Rounding::read(options.round, |rounding| read_cells(&top, options, rounding))?,
        options,
    )
}

pub(in crate::read) fn of_array(
    array: &Array,
    margins: &[Column; 2],
    options: &ReadOptions,
) -> Result<(Seats, Topology)> {
    let amounts = |column: &Column, what: &str| {
        let amount = |index| {
            column.with_cell(index, |text, _| number::amount(text, &format!("{what} {index}")))
        };
        (0..column.len()).map(amount).collect::<Result<Vec<i64>>>()
    };
    let read = |rounding: &Rounding| {
        let amounts = [amounts(&margins[0], "supply")?, amounts(&margins[1], "demand")?];
        let names = amounts.each_ref().map(|amounts| numbered(amounts.len()));
        Ok(Parts {
            block: Block::of_array(array, rounding)?,
            amounts,
            names,
            remarks: Remarks::default(),
        })
    };
    assemble(Rounding::read(options.round, read)?, options)
}

fn numbered(count: usize) -> Names {
    (1..=count).map(|number| number.to_string()).collect()
}

/// Each column gets its demand, and the rows may keep the rest.
fn assemble(
    (parts, rounded): (Parts, Option<String>),
    options: &ReadOptions,
) -> Result<(Seats, Topology)> {
    if options.target.is_some() {
        let mend = format!("leave out {}", flag("target"));
        return Err(ReadError::new("the demands of a tableau are its targets", mend));
    }
    let Parts { block, amounts: [supplies, demands], names, mut remarks } = parts;
    let (rows, columns, places) = (supplies.len(), demands.len(), block.places);
    let topology =
        Topology::tableau(rows, columns, block.into_costs())?.with_cost_decimals(places)?;
    let lowest = std::iter::repeat_n(0, rows).chain(demands.iter().copied()).collect();
    let mut details =
        Details { names: Some(names.iter().flat_map(all).collect()), ..Details::default() };
    if options.goal.is_some() {
        details.target = Some(lowest);
    } else {
        (details.min, details.max) =
            (Some(lowest), Some(supplies.iter().chain(&demands).copied().map(Some).collect()));
    }
    let holdings = supplies.into_iter().chain(std::iter::repeat_n(0, columns)).collect();
    remarks.warnings.extend(rounded);
    if options.excess.is_some() && options.goal != Some(GoalKind::Exact) {
        remarks.warnings.push(format!(
            "{} has no effect, since the rows of a tableau keep what is left for free; add {} to \
             charge for it",
            flag("excess"),
            setting("goal", "exact"),
        ));
    }
    Ok((Seats { holdings, details, remarks, ..Seats::default() }, topology))
}

fn read_cells<'a>(top: &Top<'a>, options: &ReadOptions, rounding: &'a Rounding) -> Result<Parts> {
    let table = Table::headless(top.whole.records, options);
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

    let mut costs = Rows::new(&table, width, rounding);
    let mut amounts = [Role::Supply, Role::Demand].map(|role| Numbers::new(&table, role, 0));
    let (mut lines, mut labels) = (if has_header { top.body } else { top.whole }, Vec::new());
    let (mut row, mut next, mut rows) = (Vec::new(), Vec::new(), 0);
    lines.next(&mut row)?;
    while lines.next(&mut next)? {
        if skip == 1 && is_called(&row[0], &DEMAND) {
            if extras::is_total(&next) && !lines.next(&mut next)? {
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
        amounts.map(|numbers| numbers.finish(&table).map(|column| column.values.units));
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
        if skip == 1 { names(&table, &labels)? } else { numbered(rows) },
        match first.get(start..start + width) {
            _ if !has_header => numbered(width),
            Some(header) => names(&table, header)?,
            None => return Err(malformed(&first[0], "the header has too few labels".into())),
        },
    ];
    let mut remarks = table.remarks_on_rows();
    if top.has_title {
        let row = table.row_name(first[0].offset);
        remarks.notes.push(format!("the tableau starts on {row}, and all above it was skipped"));
    }
    Ok(Parts { block, amounts, names, remarks })
}

pub(in crate::read) fn transposed() -> ReadError {
    let mend =
        "transpose it, so that the supplies are the last column and the demands the last row";
    ReadError::new("this tableau has a column for each sender", mend)
}

/// A number in the corner that is no total shows that the supplies or the demands are missing.
fn check_corner(table: &Table, corner: &Cell, amounts: &[Vec<i64>; 2]) -> Result<()> {
    let total = |amounts: &Vec<i64>| amounts.iter().map(|&amount| i128::from(amount)).sum::<i128>();
    let digits: String = corner.text.chars().filter(char::is_ascii_digit).collect();
    let mut readings = digits.parse::<i64>().into_iter().chain(number::whole::<i64>(&corner.text));
    let is_total =
        readings.any(|value| amounts.iter().any(|amounts| total(amounts) == value.into()));
    if is_total || !is_entry(corner) || digits.is_empty() {
        return Ok(());
    }
    let cause = format!("the last row ends in {}, which is neither total", quoted(&corner.text));
    Err(table.error(
        corner,
        cause,
        "give a last column of supplies and a last row of demands, and leave their corner empty",
    ))
}

fn names(table: &Table, labels: &Row) -> Result<Names> {
    if let Some(cell) = labels.iter().find(|cell| cell.text.is_empty()) {
        return Err(table.error(cell, "this seat has no name", "name it"));
    }
    let register = Register::of(labels.iter().map(|cell| &*cell.text).collect());
    register.map(|register| register.names).map_err(|(name, [_, second])| {
        let mend = "give the rows different names, and the columns too";
        table.error(&labels[second], format!("{} is here twice", quoted(&name)), mend)
    })
}
