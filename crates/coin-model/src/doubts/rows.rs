//! Rows that may not be seats, and amounts that may not mean what their roles say.

use coin_core::{Decimal, GoalKind};
use coin_table::error::{ReadError, Result, count, flag, quoted, setting};
use coin_table::number::plain;
use coin_table::totals::{Summary, is_total, names_a_total, suggested_summary};
use coin_table::{Cell, Role, Scaled, Table};

use super::refusal::two_readings;
use crate::context::{Context, Purpose};
use crate::details::{Details, Values};
use crate::groups::{BETWEEN_KEYS, Buckets};
use crate::keys::Keys;
use crate::reading::{Reading, switching_off};
use crate::role::{BY, CAPACITY, EXCESS, MAX, MIN, NAME, RATE, ROOM, SHARE, SHORTAGE, TARGET};
use crate::survey::Kind;
use crate::vocabulary::GOODS;

/// A table of seats that has been read, before the rows for one seat are gathered.
pub(crate) struct SeatRows<'r, 'a> {
    /// Its table still stands at the first row.
    pub(crate) reading: &'r Reading<'a>,
    /// The offset of a cell in each row.
    pub(crate) starts: &'r [usize],
    pub(crate) holdings: &'r Scaled,
    pub(crate) details: &'r mut Details,
    pub(crate) keys: &'r Keys,
    /// Empty without coordinates.
    pub(crate) points: &'r [[f64; 3]],
    /// The columns from a joined table that does not tell the cases apart.
    pub(crate) shared_columns: &'r [usize],
    pub(crate) notes: Vec<String>,
}

impl<'a> SeatRows<'_, 'a> {
    /// The cells of a row. It reads the table again.
    pub(super) fn cells(&self, row: usize) -> Vec<Cell<'a>> {
        let (mut ahead, mut cells) = (self.reading.table.clone(), Vec::new());
        let is_it = |cells: &[Cell]| cells.iter().any(|cell| cell.offset == self.starts[row]);
        while ahead.next(&mut cells).unwrap_or(false) && !is_it(&cells) {}
        cells
    }

    pub(super) fn at(&self, row: usize, error: ReadError) -> ReadError {
        error.at(self.reading.table.place(self.starts[row]))
    }
}

/// A row that holds the sum or the mean of those above or below it, and is named like that.
pub(super) fn summaries_as_seats(rows: &mut SeatRows, _: &mut Context) -> Result<()> {
    let cases = Buckets::new(&rows.keys.case_of_row, rows.keys.case_count());
    let label = |row: usize| match rows.keys.name_of(row) {
        Some(name) => name.into(),
        None => rows.reading.table.row_text(rows.starts[row]),
    };
    let first_summary = |order: &mut dyn ExactSizeIterator<Item = usize>, least: i128| {
        let (length, mut sum) = (order.len() as i128, 0_i128);
        order.zip(0_i128..).find_map(|(row, before)| {
            let (own, others) = (i128::from(rows.holdings.units[row]), sum);
            sum += own;
            // Many seats hold about the mean, so only the last few are suspected of being it.
            let is_mean =
                before >= 2 && before + 3 >= length && (own * before - others).abs() < before;
            let is_sum = before >= least && own == others;
            let summary =
                (own != 0 && (is_sum || is_mean)).then(|| suggested_summary(&label(row)))??;
            (if summary == Summary::Sum { is_sum } else { is_mean }).then_some((row, summary))
        })
    };
    let found = (0..rows.keys.case_count()).find_map(|case| {
        first_summary(&mut cases.get(case), 1)
            .or_else(|| first_summary(&mut cases.get(case).rev(), 2))
    });
    let Some((row, summary)) = found else { return Ok(()) };
    let what = if summary == Summary::Sum { "sum" } else { "average" };
    let cause = format!("this row holds the {what} of others, and may be a total");
    let (cells, table) = (rows.cells(row), &rows.reading.table);
    let key = table
        .column(NAME)
        .or_else(|| cells.iter().position(|cell| suggested_summary(&cell.text).is_some()));
    let leave = key.map(|key| (rows.reading.leaving_out(key, &cells[key].text), "to leave it out"));
    Err(rows.at(row, two_readings(cause, leave).or_fix("rename it if it is a seat")))
}

pub(super) fn summaries_as_cases(rows: &mut SeatRows, _: &mut Context) -> Result<()> {
    let is_summary = |value: &str| {
        let (first, rest) = value.split_once(' ').unwrap_or((value, ""));
        let is_word = |word: &str| {
            word.chars().all(char::is_alphabetic)
                && word.len() < 10
                && suggested_summary(word).is_some()
        };
        names_a_total(value)
            || (rest.is_empty() || GOODS.has(&rest.to_lowercase())) && is_word(first)
    };
    let columns = rows.reading.columns(BY);
    let mut values =
        rows.keys.cases.iter().flat_map(|key| columns.iter().zip(key.split(BETWEEN_KEYS)));
    let Some((&column, value)) = values.find(|(_, value)| is_summary(value)) else { return Ok(()) };
    let leave = [(rows.reading.leaving_out(column, value), "to leave it out")];
    let error =
        two_readings(format!("{} looks like a summary of the other cases", quoted(value)), leave);
    Err(rows.reading.at(column, error.or_fix("rename it if it is a case")))
}

pub(super) fn unlabelled_total(rows: &mut SeatRows, _: &mut Context) -> Result<()> {
    let [others @ .., last] = &rows.holdings.units[..] else { return Ok(()) };
    let sum = || others.iter().map(|&units| i128::from(units)).sum::<i128>();
    if rows.reading.has(NAME) || others.len() < 2 || sum() != i128::from(*last) {
        return Ok(());
    }
    let is_label = |cell: &Cell| !cell.text.is_empty() && !Table::is_amount(&cell.text);
    let (first, own) = (rows.cells(0), rows.cells(others.len()));
    let Some(column) =
        first.iter().position(is_label).filter(|&column| own[column].text.is_empty())
    else {
        return Ok(());
    };
    let leave = [(rows.reading.leaving_out(column, ""), "to leave it out")];
    let error = two_readings("this row has no label, and holds the total of the others", leave);
    Err(rows.at(others.len(), error.or_fix("label it if it is a seat")))
}

/// Links could name unnamed seats by a column such as `id`, or by the numbers of their rows.
pub(super) fn identifiers_or_row_numbers(rows: &mut SeatRows, context: &mut Context) -> Result<()> {
    let (reading, files) = (rows.reading, context.files);
    let is_unnamed = !reading.has(NAME) || reading.is_inferred(NAME);
    if !(files.links || files.matrix) || !is_unnamed || !context.spec.columns.is_unset(NAME) {
        return Ok(());
    }
    let columns = reading.spare_of(&[Kind::Identifiers], |header| {
        !header.is_empty() && !header.starts_with("Unnamed")
    });
    let Some(&column) = columns.first() else { return Ok(()) };
    let (mut ahead, mut cells, mut ids) = (reading.table.clone(), Vec::new(), Vec::new());
    while ahead.next(&mut cells)? {
        match plain(cells[column].text.as_bytes()).and_then(|id| usize::try_from(id).ok()) {
            _ if is_total(&cells) => {}
            Some(id) if id <= rows.starts.len() => ids.push(id),
            _ => return Ok(()),
        }
    }
    if ids.iter().zip(ids[0].min(1)..).all(|(&id, expected)| id == expected) {
        return Ok(());
    }
    let cause = format!(
        "the links could name seats by the column {}, or by their rows",
        quoted(reading.heading(column))
    );
    let readings =
        [(reading.mapping(NAME, column), "for the column"), (switching_off(NAME), "for the rows")];
    Err(reading.at(column, two_readings(cause, readings)))
}

/// Sheets often work out `shortage` and `excess` from the stock and the goal. They are then no prices.
pub(super) fn gaps_as_prices(rows: &mut SeatRows, context: &mut Context) -> Result<()> {
    let (reading, details) = (rows.reading, &*rows.details);
    let has_goal = context.spec.target.is_some()
        || context.spec.goal.is_some()
        || [TARGET, SHARE, MIN, MAX, RATE].into_iter().any(|role| reading.has(role));
    let is_gap = |&(role, bound, sign): &(Role, Role, i64)| {
        let Some(cells) = details.get(role).filter(|_| !context.spec.columns.is_mapped(role))
        else {
            return false;
        };
        let all = || 0..rows.starts.len();
        let gap = |goal: &Values, row: usize| {
            let held = rows.holdings.decimal(rows.holdings.units[row]);
            let gap = goal
                .get(row)?
                .checked_add(held.checked_mul((-1).into())?)?
                .checked_mul(sign.into())?;
            Some(gap.max(Decimal::default()))
        };
        let zeros = all().filter(|&row| cells.get(row) == Some(Decimal::default())).count();
        let mut goals = [TARGET, bound].into_iter().filter_map(|role| details.get(role));
        (1..all().len()).contains(&zeros)
            && (!has_goal
                || goals.any(|goal| {
                    all().all(|row| cells.get(row).is_some_and(|it| Some(it) == gap(goal, row)))
                }))
    };
    let gaps = [(SHORTAGE, MIN, 1), (EXCESS, MAX, -1)].into_iter().filter(is_gap);
    let gaps: Vec<(Role, usize)> =
        gaps.filter_map(|(role, ..)| Some((role, reading.table.column(role)?))).collect();
    let Some(&(_, first)) = gaps.first() else { return Ok(()) };
    let each = |option: &dyn Fn(&(Role, usize)) -> String| {
        gaps.iter().map(option).collect::<Vec<_>>().join(" ")
    };
    let readings = [
        (each(&|&(role, _)| switching_off(role)), "if it is an amount"),
        (each(&|&(role, column)| reading.mapping(role, column)), "if it is a price for each coin"),
    ];
    let heading = quoted(reading.heading(first));
    let cause = format!("{heading} looks like the gap between each seat's holding and its goal");
    Err(reading.at(first, two_readings(cause, readings)))
}

/// A shop's room is for all its products together, which no solver here can share out.
pub(super) fn shared_capacity(rows: &mut SeatRows, _: &mut Context) -> Result<()> {
    let columns = [CAPACITY, ROOM].into_iter().filter_map(|role| rows.reading.table.column(role));
    let shared = columns.into_iter().find(|column| rows.shared_columns.contains(column));
    let Some(column) = shared.filter(|_| rows.keys.case_count() > 1) else { return Ok(()) };
    let cause = format!(
        "the column {} is a seat's room for all cases together, which cannot be shared out",
        quoted(rows.reading.heading(column))
    );
    let error = two_readings(cause, [(switching_off(CAPACITY), "to plan without it")]);
    Err(rows.reading.at(column, error.or_fix("give each case its own capacity")))
}

/// Under a goal that lets seats fill up, `docks` is the capacity. A tighter goal is held against it
/// case by case.
pub(super) fn room_as_capacity(rows: &mut SeatRows, context: &mut Context) -> Result<()> {
    let (spec, reading) = (&context.spec, rows.reading);
    let is_loose = !matches!(spec.goal, None | Some(GoalKind::Exact | GoalKind::Near))
        || spec.excess.is_some()
        || [EXCESS, MIN, MAX].into_iter().any(|role| reading.has(role));
    let Some((column, room)) = reading.table.column(ROOM).zip(rows.details.get(ROOM)) else {
        return Ok(());
    };
    let readings = [
        (reading.mapping(CAPACITY, column), "if no seat may end above it"),
        (switching_off(CAPACITY), "if it may"),
    ];
    let doubt = two_readings(
        format!("a seat could end above its {}", quoted(reading.heading(column))),
        readings,
    );
    let is_over = |row: usize| {
        room.get(row).is_some_and(|room| rows.holdings.decimal(rows.holdings.units[row]) > room)
    };
    if !is_loose {
        context.room_doubt = Some(doubt.message());
    } else if let Some(row) = (0..rows.starts.len()).find(|&row| is_over(row)) {
        return Err(rows.at(row, doubt));
    } else {
        rows.details.rename(ROOM, CAPACITY);
        rows.notes.push(format!("read {} as {CAPACITY}", quoted(reading.heading(column))));
    }
    Ok(())
}

/// Up to three seats are all neighbours on a ring. More would be joined by the order of their rows.
pub(crate) fn unjoined_seats(named_seats: usize, context: &Context) -> Result<()> {
    if named_seats < 4 || context.is_joined() || context.purpose == Purpose::Game {
        return Ok(());
    }
    let cause = format!("nothing says how these {} are joined", count(named_seats, "seat"));
    let positions = if context.is_feed { "station_information.json" } else { "FILE" };
    let mut readings = vec![
        (setting("shape", "complete"), "if every move costs the same"),
        (setting("shape", "ring"), "for a ring in the order of the rows"),
        (format!("{} or {}", flag("links"), flag("matrix")), "with the costs"),
    ];
    readings.insert(
        if context.is_feed { 0 } else { 3 },
        (setting("join", positions), "with the positions"),
    );
    Err(two_readings(cause, readings))
}
