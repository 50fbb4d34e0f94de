//! Brings together the rows of each seat: one for each case, or several lots to add up.

use coin_core::Names;
use coin_table::error::{ReadError, Result, quoted};
use coin_table::{Role, Row, Scaled, Table};

use super::data::{Partition, Seats};
use crate::context::Context;
use crate::doubts::{self, SeatRows};
use crate::groups::{Buckets, Groups};
use crate::positions::Positions;
use crate::role::{BY, DATE, LABEL, RATE, TARGET};
use crate::spec::Layout;

/// What decides whether two rows for a seat are added up. It is empty unless rows are.
#[derive(Default)]
pub(super) struct Lots {
    /// For each role that may be added up, its column and the identity of each of its cells.
    origins: Vec<(Role, usize, Vec<usize>)>,
    dates: Vec<u32>,
}

impl Lots {
    pub(super) fn new(table: &Table, sums: bool, amount: Role) -> Self {
        let Some(holdings) = table.column(amount).filter(|_| sums) else { return Self::default() };
        let input = |column| table.records().side(column).0;
        let is_added =
            |&(role, column): &(Role, usize)| role == amount || input(column) != input(holdings);
        let columns =
            [amount, TARGET, RATE].into_iter().filter_map(|role| Some((role, table.column(role)?)));
        let origins = columns.filter(is_added).map(|(role, column)| (role, column, Vec::new()));
        Self { origins: origins.collect(), dates: Vec::new() }
    }

    #[inline]
    pub(super) fn push(&mut self, table: &Table, row: &Row, date: Option<u32>) {
        for (_, column, origins) in &mut self.origins {
            origins.push(table.records().identity(&row[*column]));
        }
        self.dates.extend(date);
    }

    /// Whether a later row brings an amount of its own. A join repeats the cells of a seat's first row.
    fn adds(&self, role: Role, [first, row]: [usize; 2]) -> Option<bool> {
        self.origins
            .iter()
            .find(|(other, ..)| *other == role)
            .map(|(.., origins)| origins[first] != origins[row])
    }
}

/// Leaves one row for each seat and case. `labels` has one for each row, if the table has any.
pub(super) fn gather(
    rows: &mut SeatRows,
    lots: &Lots,
    labels: &Names,
    context: &Context,
) -> Result<Seats> {
    let (keys, count) = (rows.keys, rows.starts.len());
    let cases = Buckets::new(&keys.case_of_row, keys.case_count());
    let in_order = || {
        (0..keys.case_count())
            .flat_map(|case| cases.get(case).enumerate().map(move |it| (case, it)))
    };
    let mut seat_of_row = keys.seat_of_row.clone();
    if seat_of_row.is_empty() {
        seat_of_row.resize(count, 0);
        in_order().for_each(|(_, (seat, row))| seat_of_row[row] = seat as u32);
    }
    let seat_count = seat_of_row.iter().max().map_or(0, |&last| last as usize + 1);
    let mut holdings = rows.holdings.clone();
    // The latest case in which each seat had a row, and that row.
    let (mut seen, mut is_kept) = (vec![(usize::MAX, 0); seat_count], vec![true; count]);
    for (case, (_, row)) in in_order() {
        let seen = &mut seen[seat_of_row[row] as usize];
        if seen.0 != case {
            *seen = (case, row);
        } else if context.spec.sum {
            add(rows, lots, &mut holdings, [seen.1, row])?;
            is_kept[row] = false;
        } else {
            return Err(doubts::repeated_seat(rows, [seen.1, row]));
        }
    }
    let kept = || (0..count).filter(|&row| is_kept[row]);
    let details = match is_kept.contains(&false) {
        true => rows.details.select(kept().map(Some)),
        false => std::mem::take(rows.details),
    };
    holdings.units = kept().map(|row| holdings.units[row]).collect();
    let mut seats = Seats { details, count: seat_count, ..Seats::new(Layout::Table, holdings) };
    let own_row = |row: usize| seen[seat_of_row[row] as usize].1;
    match (0..rows.points.len()).find(|&row| rows.points[row] != rows.points[own_row(row)]) {
        _ if rows.points.is_empty() => {}
        None => {
            seats.positions = Some(Positions {
                points: seen.iter().map(|it| rows.points[it.1]).collect(),
                ..Positions::default()
            })
        }
        Some(row) if context.spec.distance.is_some() => {
            return Err(differs(rows, "position", [own_row(row), row]));
        }
        Some(row) => {
            let row = rows.reading.table.row_name(rows.starts[row]);
            rows.notes
                .push(format!("the seat on {row} has two positions, so a picture will use none"));
        }
    }
    if rows.reading.has(LABEL) {
        seats.labels = Some(seen.iter().map(|it| labels.get(it.1).unwrap_or_default()).collect());
    }
    if rows.reading.has(BY) {
        seats.partition = Partition::Groups(Groups {
            headers: rows
                .reading
                .columns(BY)
                .into_iter()
                .map(|it| rows.reading.heading(it).to_owned())
                .collect(),
            keys: keys.cases.clone(),
            seat_of_row: kept().map(|row| seat_of_row[row]).collect(),
            case_of_row: kept().map(|row| keys.case_of_row[row]).collect(),
        });
    }
    Ok(seats)
}

/// Adds the second row to the first, with which it must agree in all that is not added.
fn add(rows: &mut SeatRows, lots: &Lots, holdings: &mut Scaled, both: [usize; 2]) -> Result<()> {
    let ([first, row], keys, table) = (both, rows.keys, &rows.reading.table);
    let start = rows.starts[row];
    let sum = |one: i64, other: i64| {
        one.checked_add(other).ok_or_else(|| {
            let cause = format!(
                "the amounts of {} add up to more than 64 bits hold",
                quoted(keys.name_of(row).unwrap_or_default())
            );
            ReadError::new(cause, "count in a larger unit").at(table.place(start))
        })
    };
    if lots.adds(rows.reading.schema.required[0], both) == Some(true) {
        if let Some(column) = table.column(DATE).filter(|_| lots.dates[first] != lots.dates[row]) {
            return Err(doubts::different_dates(rows, column, both));
        }
        holdings.units[first] = sum(holdings.units[first], holdings.units[row])?;
    }
    let mut differing = None;
    for (role, values) in rows.details.iter_mut() {
        match (lots.adds(role, both), values.cells[first], values.cells[row]) {
            (Some(true), Some(one), Some(other)) => values.cells[first] = Some(sum(one, other)?),
            (None, one, other) if one != other => differing = Some(role),
            _ => {}
        }
    }
    differing.map_or(Ok(()), |role| Err(differs(rows, role.name(), both)))
}

fn differs(rows: &SeatRows, what: &str, [first, row]: [usize; 2]) -> ReadError {
    let table = &rows.reading.table;
    let cause = format!("this seat has another {what} on {}", table.row_name(rows.starts[first]));
    let fix = "make them the same; only holdings are added up, and the targets and rates of a joined table";
    ReadError::new(cause, fix).at(table.place(rows.starts[row]))
}
