//! Where seats lie, for distances and pictures.

use coin_core::{Coordinates, Distance};

use super::chars::{fold, trim};
use super::error::{ReadError, Result, quoted, setting};
use super::number::{Decimal, Flaw, Mark};
use super::options::ReadOptions;
use super::roles::Role;
use super::table::{Cell, CellKind, Marks, Row, Table};

/// Collects coordinates row by row. Unless distances come from them, a fault is only noted.
pub(super) struct Points<'a> {
    /// The same twice, if one cell holds both.
    columns: [usize; 2],
    is_one_cell: bool,
    points: Vec<[f64; 2]>,
    is_geographic: bool,
    marks: Marks<'a>,
    /// The first fault, as an error and as a note.
    fault: Option<(ReadError, String)>,
}

impl<'a> Points<'a> {
    /// Chooses the columns, and takes the roles away from any others.
    pub(super) fn of(table: &mut Table, options: &ReadOptions) -> Result<Option<Self>> {
        let mut pairs = [[Role::Lon, Role::Lat], [Role::LatLon; 2], [Role::X, Role::Y]];
        pairs.sort_by_key(|pair| !pair.iter().any(|&role| options.columns.is_mapped(role)));
        let suits = |pair: [Role; 2]| {
            options
                .distance
                .is_none_or(|distance| (distance == Distance::Geo) == (pair[0] != Role::X))
        };
        let mut chosen = None;
        for pair in pairs {
            if let (None, true, [Some(x), Some(y)]) =
                (&chosen, suits(pair), pair.map(|role| table.column(role)))
            {
                chosen = Some(Self {
                    columns: [x, y],
                    is_one_cell: pair[0] == Role::LatLon,
                    points: Vec::new(),
                    is_geographic: pair[0] != Role::X,
                    marks: Marks::new(table, x),
                    fault: None,
                });
            } else if chosen.is_none() && suits(pair) && options.distance.is_some() {
                continue;
            } else {
                pair.into_iter().for_each(|role| table.release(role));
            }
        }
        match options.distance {
            Some(distance) if chosen.is_none() => Err(no_columns(table, distance, options)),
            _ => Ok(chosen),
        }
    }

    pub(super) fn push(&mut self, table: &Table, row: &Row<'a>) {
        let cells = self.columns.map(|column| &row[column]);
        let point = match self.is_one_cell {
            true => split(&cells[0].text).map_or([Err(Flaw::NotANumber); 2], |point| point.map(Ok)),
            false => [0, 1].map(|axis| self.read(cells[axis], axis)),
        };
        let limits = if self.is_geographic { [360.0, 90.0] } else { [1e150; 2] };
        let is_possible = |axis: usize| point[axis].is_ok_and(|value| value.abs() <= limits[axis]);
        if let Some(axis) = (0..2).find(|&axis| !is_possible(axis)) {
            let would_do_swapped =
                matches!(point, [Ok(x), Ok(y)] if x.abs() <= 90.0 && y.abs() <= 180.0);
            self.refuse(table, cells[axis], axis, point[axis].err(), would_do_swapped);
        }
        let [x, y] = point.map(|value| value.unwrap_or(0.0));
        // Longitudes 359 and 1 are neighbours.
        let turn = if self.is_geographic && x.abs() > 180.0 { 360_f64.copysign(x) } else { 0.0 };
        self.points.push([x - turn, y]);
    }

    #[inline]
    fn read(&mut self, cell: &Cell<'a>, axis: usize) -> std::result::Result<f64, Flaw> {
        let fraction = cell.text.bytes().rev().position(|byte| byte == b'.');
        // No degrees run into the thousands.
        let is_clear = fraction != Some(3) || self.is_geographic || cell.kind == CellKind::Number;
        match cell.text.parse::<f64>() {
            Ok(value) if !value.is_finite() => Err(Flaw::NotANumber),
            Ok(value) if is_clear => {
                if fraction.is_some() && cell.kind != CellKind::Number {
                    self.marks.show(Mark::Point);
                }
                Ok(value)
            }
            _ if self.is_geographic => {
                let comma = Decimal::parse(&cell.text, Mark::Comma)
                    .ok()
                    .filter(|_| !cell.text.contains('.'));
                comma
                    .filter(|number| number.places() > 0)
                    .inspect(|_| self.marks.show(Mark::Comma));
                degrees(&cell.text).ok_or(Flaw::NotANumber)
            }
            _ => {
                let number = self.marks.read(cell, 2 * self.points.len() + axis);
                number.map_or(Ok(0.0), |number| number.map(Decimal::to_float))
            }
        }
    }

    #[cold]
    fn refuse(
        &mut self,
        table: &Table,
        cell: &Cell,
        axis: usize,
        flaw: Option<Flaw>,
        would_do_swapped: bool,
    ) {
        if self.fault.is_some() {
            return;
        }
        let names = if self.is_geographic { ["longitude", "latitude"] } else { ["x", "y"] };
        let name = if self.is_one_cell && flaw.is_some() { "position" } else { names[axis] };
        let (text, place) = (quoted(&cell.text), table.place(cell.offset));
        let note = format!("{text} at {place} is no coordinate, so a picture will use none");
        let subject = format!("the {name} {text}");
        let error = match flaw {
            _ if cell.text.is_empty() => ReadError::new(
                format!("the {name} of this row is empty"),
                "fill it in, or remove the row",
            ),
            Some(_) if self.is_one_cell => ReadError::new(
                format!("{subject} is not two numbers"),
                "write the latitude, then the longitude, as in 48.86,2.27",
            ),
            Some(flaw) => flaw.error(&subject),
            None if would_do_swapped => ReadError::new(
                format!("{subject} is impossible"),
                "check whether lat and lon are swapped",
            ),
            None => ReadError::new(
                format!("{subject} is impossible"),
                "correct it; lat and lon are in degrees",
            ),
        };
        self.fault = Some((error.at(place), note));
    }

    /// Lets the other columns know of a decimal mark, if they have shown none.
    pub(super) fn offer_marks(&self, table: &Table) {
        self.marks.offer(table);
    }

    /// The coordinates, or else an error and a note that say why there are none.
    pub(super) fn finish(
        mut self,
        table: &Table,
        are_needed: bool,
    ) -> std::result::Result<Coordinates, (ReadError, String)> {
        let values = || self.points.iter().flatten();
        let has_hundreds =
            || are_needed && values().any(|value| (100.0..1000.0).contains(&value.abs()));
        for (index, cell, number) in self.marks.settle(table, false, &has_hundreds) {
            match number {
                Ok(number) => self.points[index / 2][index % 2] = number.to_float(),
                Err(flaw) => self.refuse(table, &cell, index % 2, Some(flaw), false),
            }
        }
        let kind = if self.is_geographic { Coordinates::geographic } else { Coordinates::planar };
        self.fault.map_or(Ok(kind(self.points)), Err)
    }
}

fn no_columns(table: &Table, distance: Distance, options: &ReadOptions) -> ReadError {
    let [x, y] =
        if distance == Distance::Geo { [Role::Lon, Role::Lat] } else { [Role::X, Role::Y] };
    let mapping = |role: Role| setting("column", format!("{role}=HEADER"));
    let cause =
        format!("{} needs the columns {x} and {y}", setting("distance", options.distance_name()));
    let mut mend = format!("say which they are, with {} {}", mapping(x), mapping(y));
    if distance == Distance::Geo {
        mend += &format!(", or {} for one that holds both", mapping(Role::LatLon));
    } else if table.unused_called(&["lat", "latitude"]).is_some() {
        mend += &format!(", or use {} for degrees", setting("distance", "geo"));
    }
    table.error(table.heading(0), cause, mend)
}

/// A point or a comma in degrees can only be the decimal mark.
fn degrees(text: &str) -> Option<f64> {
    let text: String = trim(text).trim_end_matches('°').chars().map(fold).collect();
    text.replacen(',', ".", 1).parse().ok().filter(|value: &f64| value.is_finite())
}

/// `48.86,2.27`, `(48.86, 2.27)` or `48,86; 2,27`, as longitude and latitude.
fn split(cell: &str) -> Option<[f64; 2]> {
    let inner = cell.trim_matches(['(', ')', '[', ']']).trim();
    let (lat, lon) = [";", ", ", " ", ",", "，"].iter().find_map(|mark| inner.split_once(mark))?;
    // In `48,86,2` either comma could part the two.
    let is_clear = inner.contains([';', ' ']) || !lon.contains(',');
    Some([degrees(lon).filter(|_| is_clear)?, degrees(lat)?])
}
