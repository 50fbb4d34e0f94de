//! Where seats lie, for distances and pictures.

use coin_core::{Coordinates, Distance, Topology};
use coin_table::chars::{fold, trim};
use coin_table::error::{ReadError, Result, quoted};
use coin_table::{Cell, CellKind, Flaw, Mark, Marks, Number, Row, Table};

use crate::reading::Reading;
use crate::role::{LAT, LATLON, LON, LONLAT, NAME, X, Y, Z};

/// A point for each seat. Without a third coordinate it is 0.
#[derive(Clone, Debug, Default)]
pub(crate) struct Positions {
    pub(crate) points: Vec<[f64; 3]>,
    pub(crate) is_geographic: bool,
}

impl Positions {
    pub(crate) fn flat(&self) -> Coordinates {
        let points = self.points.iter().map(|&[x, y, _]| [x, y]).collect();
        if self.is_geographic {
            Coordinates::geographic(points)
        } else {
            Coordinates::planar(points)
        }
    }

    pub(crate) fn topology(&self, distance: Distance, places: Option<u32>) -> Result<Topology> {
        Ok(match self.points.iter().any(|point| point[2] != 0.0) {
            true => Topology::points(&self.points, distance, places),
            false => Topology::points(self.flat().points(), distance, places),
        }?)
    }
}

/// Collects positions row by row, and keeps the first fault.
pub(crate) struct PositionReader<'a> {
    /// One, if it holds both degrees.
    columns: Vec<usize>,
    is_latitude_first: bool,
    positions: Positions,
    marks: Marks<'a>,
    fault: Option<ReadError>,
}

impl<'a> PositionReader<'a> {
    pub(crate) fn of(table: &Table) -> Option<Self> {
        let columns =
            |roles: &[_]| roles.iter().map(|&role| table.column(role)).collect::<Option<Vec<_>>>();
        let ways = [&[LON, LAT][..], &[LATLON], &[LONLAT], &[X, Y, Z], &[X, Y]];
        let (first, columns) = ways.into_iter().find_map(|way| Some((way[0], columns(way)?)))?;
        let positions = Positions { points: Vec::new(), is_geographic: first != X };
        let marks = Marks::new(table, columns[0]);
        Some(Self { columns, is_latitude_first: first == LATLON, positions, marks, fault: None })
    }

    pub(crate) fn push(&mut self, reading: &Reading, row: &Row<'a>) {
        let point = match self.columns[..] {
            [both] => match split_position(&row[both].text) {
                Some([lat, lon]) if self.is_latitude_first => [lon, lat, 0.0].map(Ok),
                Some([lon, lat]) => [lon, lat, 0.0].map(Ok),
                None => [Err(Flaw::NotANumber); 3],
            },
            _ => [0, 1, 2].map(|axis| {
                self.columns
                    .get(axis)
                    .copied()
                    .map_or(Ok(0.0), |column| self.read(&row[column], axis))
            }),
        };
        let limits = if self.positions.is_geographic { [360.0, 90.0, 0.0] } else { [1e150; 3] };
        let is_possible = |axis: usize| point[axis].is_ok_and(|value| value.abs() <= limits[axis]);
        if let Some(axis) = (0..3).find(|&axis| !is_possible(axis)).filter(|_| self.fault.is_none())
        {
            let column = self.columns[axis.min(self.columns.len() - 1)];
            let mut error = self.refusal(&row[column], axis, point[axis].err());
            if matches!(point, [Ok(x), Ok(y), _] if x.abs() <= 90.0 && y.abs() <= 180.0) {
                error = error.with_fix("check whether lat and lon are swapped".into());
            }
            let key = reading
                .table
                .column(NAME)
                .filter(|_| !row[column].text.is_empty())
                .unwrap_or(column);
            let leave = format!("leave it out with {}", reading.leaving_out(key, &row[key].text));
            self.fault = Some(error.or_fix(&leave).at(reading.table.place(row[column].offset)));
        }
        let [x, y, z] = point.map(|value| value.unwrap_or(0.0));
        // Longitudes 359 and 1 are neighbours.
        let turn =
            if self.positions.is_geographic && x.abs() > 180.0 { 360_f64.copysign(x) } else { 0.0 };
        self.positions.points.push([x - turn, y, z]);
    }

    #[inline]
    fn read(&mut self, cell: &Cell<'a>, axis: usize) -> std::result::Result<f64, Flaw> {
        let is_geographic = self.positions.is_geographic;
        let fraction = cell.text.bytes().rev().position(|byte| byte == b'.');
        // No degrees run into the thousands.
        let is_clear = fraction != Some(3) || is_geographic || cell.kind == CellKind::Number;
        match cell.text.parse::<f64>() {
            Ok(value) if !value.is_finite() => Err(Flaw::NotANumber),
            Ok(value) if is_clear => {
                if fraction.is_some() && cell.kind != CellKind::Number {
                    self.marks.show(Mark::Point);
                }
                Ok(value)
            }
            _ if is_geographic => {
                let has_comma =
                    Number::parse(&cell.text, Mark::Comma).is_ok_and(|it| it.places() > 0);
                if has_comma && !cell.text.contains('.') {
                    self.marks.show(Mark::Comma);
                }
                degrees(&cell.text).ok_or(Flaw::NotANumber)
            }
            _ => {
                let number = self.marks.read(cell, 3 * self.positions.points.len() + axis);
                number.map_or(Ok(0.0), |number| number.map(Number::to_float))
            }
        }
    }

    #[cold]
    fn refusal(&self, cell: &Cell, axis: usize, flaw: Option<Flaw>) -> ReadError {
        let names = if self.positions.is_geographic {
            ["longitude", "latitude", ""]
        } else {
            ["x", "y", "z"]
        };
        let is_one_cell = self.columns.len() == 1;
        let name = if is_one_cell && flaw.is_some() { "position" } else { names[axis] };
        let subject = format!("the {name} {}", quoted(&cell.text));
        match flaw {
            _ if cell.text.is_empty() => {
                ReadError::new(format!("the {name} of this row is empty"), "fill it in")
            }
            Some(_) if is_one_cell => ReadError::new(
                format!("{subject} is not two numbers"),
                "write them as in 48.86,2.27",
            ),
            Some(flaw) => flaw.error(&subject),
            None => {
                ReadError::new(format!("{subject} is impossible"), "give lat and lon in degrees")
            }
        }
    }

    /// Lets the other columns know of a decimal mark, if they have shown none.
    pub(crate) fn offer_marks(&self, table: &Table) {
        self.marks.offer(table);
    }

    /// `are_costs` says that distances come from them, so that a doubtful mark matters.
    pub(crate) fn finish(mut self, table: &Table, are_costs: bool) -> Result<Positions> {
        let is_in_hundreds =
            |value: &f64| value.fract() == 0.0 && (100.0..1000.0).contains(&value.abs());
        let has_hundreds =
            || are_costs && self.positions.points.iter().flatten().any(is_in_hundreds);
        for (index, cell, number) in self.marks.settle(table, false, &has_hundreds) {
            let refuse =
                |flaw| self.refusal(&cell, index % 3, Some(flaw)).at(table.place(cell.offset));
            self.positions.points[index / 3][index % 3] = number.map_err(refuse)?.to_float();
        }
        self.fault.map_or(Ok(self.positions), Err)
    }
}

/// A point or a comma in degrees can only be the decimal mark.
fn degrees(text: &str) -> Option<f64> {
    let text: String = trim(text).trim_end_matches('°').chars().map(fold).collect();
    text.replacen(',', ".", 1).parse().ok().filter(|value: &f64| value.is_finite())
}

/// The two numbers of `48.86,2.27`, `(48.86, 2.27)`, `48,86; 2,27` or `POINT (2.27 48.86)`.
pub(crate) fn split_position(cell: &str) -> Option<[f64; 2]> {
    let inner = cell.trim_start_matches("POINT").trim().trim_matches(['(', ')', '[', ']']).trim();
    let (one, other) =
        [";", ", ", " ", ",", "，"].iter().find_map(|mark| inner.split_once(mark))?;
    // In `48,86,2` either comma could part the two.
    let is_clear = inner.contains([';', ' ']) || !other.contains(',');
    Some([degrees(one)?, degrees(other).filter(|_| is_clear)?])
}
