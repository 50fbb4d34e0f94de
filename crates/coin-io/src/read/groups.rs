//! Tables in which a seat has many rows: one for each case, or several lots to add up.

use ahash::HashMap;

use super::directory::{Register, all, standard_spelling};
use super::error::{ReadError, Result, flag, quoted, setting};
use super::options::ReadOptions;
use super::roles::Role;
use super::seats::{Seats, repeated_seat};
use super::table::{Row, Table};

/// Items sorted into numbered buckets, in their order within each.
#[derive(Debug, Default)]
pub(super) struct Buckets {
    items: Vec<u32>,
    ends: Vec<usize>,
}

impl Buckets {
    /// `keys` has the bucket of each item.
    pub(super) fn new(keys: &[u32], buckets: usize) -> Self {
        let mut ends = vec![0; buckets];
        keys.iter().for_each(|&key| ends[key as usize] += 1);
        let mut start = 0;
        ends.iter_mut().for_each(|end| start += std::mem::replace(end, start));
        let mut items = vec![0; keys.len()];
        for (item, &key) in keys.iter().enumerate() {
            items[ends[key as usize]] = item as u32;
            ends[key as usize] += 1;
        }
        Self { items, ends }
    }

    pub(super) fn get(&self, bucket: usize) -> impl Iterator<Item = usize> {
        let start = bucket.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        self.items[start..self.ends[bucket]].iter().map(|&item| item as usize)
    }
}

/// The rows of each case. It takes 8 bytes a row, however many seats a case leaves out.
#[derive(Debug)]
pub(super) struct Groups {
    pub(super) header: String,
    pub(super) values: Register,
    pub(super) seats: usize,
    rows: Buckets,
    seat_of_row: Vec<u32>,
}

impl Groups {
    /// The first row that each seat has in a case, which holds the sum of its lots.
    pub(super) fn rows_of(&self, case: usize) -> Vec<Option<usize>> {
        let mut rows = vec![None; self.seats];
        for row in self.rows.get(case) {
            rows[self.seat_of_row[row] as usize].get_or_insert(row);
        }
        rows
    }
}

/// The case of each row, and the column that gives it.
#[derive(Clone, Copy)]
pub(super) struct RowCases<'a> {
    pub(super) column: usize,
    pub(super) values: &'a Register,
    pub(super) of_row: &'a [u32],
}

/// Collects the seat and the case of each row.
pub(super) struct Keys {
    /// Of the names, and of the cases.
    columns: [Option<usize>; 2],
    registers: [Register; 2],
    keys: [Vec<u32>; 2],
}

impl Keys {
    pub(super) fn of(table: &Table, options: &ReadOptions) -> Result<Option<Self>> {
        if options.by.is_none() && !options.sum {
            return Ok(None);
        }
        let columns = [Role::Name, Role::By].map(|role| table.column(role));
        // Rows can stand for seats by their order only where nothing else could name them.
        let is_by_order =
            table.unused().next().is_none() || options.columns.header(Role::Name).is_none();
        if columns[0].is_none() && (options.sum || !is_by_order) {
            let cause = format!(
                "{} needs a column that names the seats",
                flag(if options.sum { "sum" } else { "by" })
            );
            let mend = format!("say which one does, with {}", setting("column", "name=HEADER"));
            return Err(table.error(table.heading(0), cause, mend));
        }
        Ok(Some(Self { columns, registers: Default::default(), keys: Default::default() }))
    }

    #[inline]
    pub(super) fn push(&mut self, table: &Table, row: &Row) -> Result<()> {
        for side in 0..2 {
            let Some(cell) = self.columns[side].map(|column| &row[column]) else {
                self.keys[side].push(0);
                continue;
            };
            if cell.text.is_empty() {
                return Err(table.error(
                    cell,
                    "this row belongs to no case",
                    "fill in this cell, on every row",
                ));
            }
            let latest = self.keys[side].last().copied().unwrap_or(0);
            self.keys[side].push(self.registers[side].enter(&cell.text, latest));
        }
        Ok(())
    }

    pub(super) fn cases(&self) -> Option<RowCases<'_>> {
        let (values, of_row) = (&self.registers[1], &*self.keys[1]);
        self.columns[1].map(|column| RowCases { column, values, of_row })
    }

    /// Sorts the rows of `seats` into cases, and adds up their lots. It may give a note.
    pub(super) fn gather(
        self,
        seats: &mut Seats,
        table: &Table,
        starts: &[usize],
        options: &ReadOptions,
    ) -> Result<Option<String>> {
        let Self { columns, registers: [names, values], keys: [mut seat_of_row, case_of_row] } =
            self;
        warn_of_twins(table, &values, "cases");
        warn_of_twins(table, &names, "seats");
        let cases = values.names.len().max(1);
        let rows = Buckets::new(&case_of_row, cases);
        let mut count = names.names.len();
        if columns[0].is_none() {
            for (seat, row) in (0..cases).flat_map(|case| rows.get(case).enumerate()) {
                (seat_of_row[row], count) = (seat as u32, count.max(seat + 1));
            }
        }
        let name = |row: usize| names.names.get(seat_of_row[row] as usize).unwrap_or_default();
        let differs = |what: &str, [first, row]: [usize; 2]| {
            let cause =
                format!("this seat has another {what} on {}", table.row_name(starts[first]));
            ReadError::new(cause, "make them the same; only holdings are added up")
                .at(table.place(starts[row]))
        };

        // The latest case in which each seat had a row, and that row.
        let mut seen = vec![(usize::MAX, 0); count];
        for (case, row) in (0..cases).flat_map(|case| rows.get(case).map(move |row| (case, row))) {
            let seen = &mut seen[seat_of_row[row] as usize];
            if seen.0 != case {
                *seen = (case, row);
            } else if !options.sum {
                return Err(repeated_seat(table, name(row), [starts[seen.1], starts[row]]));
            } else if let Some(role) = seats.details.difference([seen.1, row]) {
                return Err(differs(role.name(), [seen.1, row]));
            } else {
                seats.holdings[seen.1] =
                    seats.holdings[seen.1].checked_add(seats.holdings[row]).ok_or_else(|| {
                        let cause = format!(
                            "the holdings of {} add up to more than 64 bits hold",
                            quoted(name(row))
                        );
                        ReadError::new(cause, "count in a larger unit").at(table.place(starts[row]))
                    })?;
            }
        }

        let mut note = None;
        if let Some(coordinates) = &mut seats.coordinates {
            let (points, own) =
                (coordinates.points(), |row: usize| seen[seat_of_row[row] as usize].1);
            match (0..points.len()).find(|&row| points[row] != points[own(row)]) {
                None => {
                    let kind = if coordinates.is_geographic() {
                        super::Coordinates::geographic
                    } else {
                        super::Coordinates::planar
                    };
                    *coordinates = kind(seen.iter().map(|&(_, row)| points[row]).collect())
                }
                Some(row) if options.distance.is_some() => {
                    return Err(differs("position", [own(row), row]));
                }
                Some(row) => {
                    let row = table.row_name(starts[row]);
                    note = Some(format!(
                        "the seat on {row} has two positions, so a picture will use none"
                    ));
                    seats.coordinates = None;
                }
            }
        }
        (seats.details.names, seats.index) = (columns[0].map(|_| names.names), names.index);
        let header = columns[1].map(|column| table.heading(column).text.to_string());
        let groups =
            Groups { header: header.unwrap_or_default(), values, seats: count, rows, seat_of_row };
        if columns[1].is_some() {
            seats.groups = Some(groups);
        } else {
            let rows = groups.rows_of(0);
            seats.holdings = rows.iter().flatten().map(|&row| seats.holdings[row]).collect();
            seats.details = seats.details.select(&rows);
        }
        Ok(note)
    }
}

/// A slip in one row would split a product or a shop in two, and nothing else would show it.
fn warn_of_twins(table: &Table, register: &Register, what: &str) {
    let mut seen = HashMap::default();
    let twins =
        all(&register.names).find_map(|name| Some([seen.insert(likeness(name), name)?, name]));
    if let Some([one, other]) = twins.map(|twins| twins.map(quoted)) {
        table.warn(format!("{one} and {other} look alike, but were read as two {what}; spell them the same if they are one"));
    }
}

/// What names that differ only by a slip have in common.
pub(super) fn likeness(name: &str) -> String {
    let lower = if name.is_ascii() {
        name.to_ascii_lowercase()
    } else {
        standard_spelling(name).to_lowercase()
    };
    lower.trim_end_matches('.').replace("  ", " ")
}
