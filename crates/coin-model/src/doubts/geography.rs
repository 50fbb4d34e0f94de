//! Coordinates: which columns hold them, and positions that are possible but unlikely.

use std::ops::Range;

use coin_core::Distance;
use coin_table::error::{ReadError, Result, quoted, setting};
use coin_table::{Role, filled};

use super::refusal::two_readings;
use super::rows::SeatRows;
use crate::context::{Context, Purpose};
use crate::positions::split_position;
use crate::reading::{Reading, switching_off};
use crate::role::{LAT, LATLON, LON, LONLAT, NAME, X, Y, Z};
use crate::spec::Choice;
use crate::survey::Kind::{Numbers, Quantities, Text};
use crate::vocabulary::{EASTINGS, LATITUDES, LONGITUDES, NORTHINGS};

/// Longitudes and latitudes without towns, where a swap puts those of the Americas, of South Asia
/// and of western Europe.
const EMPTY_REGIONS: [[Range<f64>; 2]; 4] = [
    [-180.0..181.0, -91.0..-60.0],
    [-180.0..181.0, 72.0..91.0],
    [48.0..70.0, -3.5..4.0],
    [52.0..70.0, 4.0..12.0],
];

/// The ways to give a position, in order of preference.
const WAYS: [&[Role]; 4] = [&[LON, LAT], &[LONLAT], &[LATLON], &[X, Y]];

/// `Latitude`, `lng` and `place.lat` are degrees, `easting` is `x`, and `POINT (2.27 48.86)` has the
/// longitude first.
pub(super) fn coordinates_by_other_names(
    reading: &mut Reading,
    context: &mut Context,
) -> Result<()> {
    let columns = &context.spec.columns;
    for pair in [[(LON, LONGITUDES), (LAT, LATITUDES)], [(X, EASTINGS), (Y, NORTHINGS)]] {
        let found = pair.map(|(role, words)| {
            let is_open = !reading.has(role) && columns.is_unset(role);
            let called =
                reading.spare_of(&[Numbers, Quantities, Text], |it| is_open && words.is_in(it));
            (role, called.first().copied().filter(|_| called.len() == 1))
        });
        if found.iter().all(|&(role, column)| column.is_some() || reading.has(role))
            && found[0].1 != found[1].1
        {
            for (role, column) in found {
                column.into_iter().for_each(|column| reading.infer(role, column));
            }
        }
    }
    let is_point = |cell: &str| {
        let in_degrees = |[lon, lat]: [f64; 2]| lon.abs() <= 180.0 && lat.abs() <= 90.0;
        cell.starts_with("POINT") && split_position(cell).is_some_and(in_degrees)
    };
    let is_open = WAYS.iter().all(|way| !reading.has(way[0])) && columns.is_unset(LONLAT);
    let mut points = reading.spare_of(&[Text], |_| is_open);
    points.retain(|&column| reading.survey.sample(column).all(is_point));
    if let [column] = points[..] {
        reading.infer(LONLAT, column);
    }
    Ok(())
}

/// Whether each cell of a column is two numbers with decimals, as in `48.86, 2.27`.
pub(super) fn holds_positions(reading: &Reading, column: usize) -> bool {
    let is_position = |cell: &str| cell.contains('.') && split_position(cell).is_some();
    reading.survey.kind(column) == Text && reading.survey.sample(column).all(is_position)
}

/// Keeps one way to give positions, and takes distances from it if nothing else joins the seats.
pub(super) fn coordinates_as_distances(reading: &mut Reading, context: &mut Context) -> Result<()> {
    let spec = &context.spec;
    let suits = |way: &&[Role]| {
        way.iter().all(|&role| reading.has(role))
            && spec.distance.is_none_or(|distance| (distance == Distance::Geo) == (way[0] != X))
    };
    let is_unmapped = |way: &&[Role]| !way.iter().any(|&role| spec.columns.is_mapped(role));
    let chosen = WAYS.into_iter().filter(suits).min_by_key(is_unmapped);
    let is_open = !context.is_joined() && context.purpose != Purpose::Game;
    let both = reading.spare().find(|&column| holds_positions(reading, column));
    match (chosen, both, spec.distance) {
        (None, Some(column), _) if is_open || spec.distance == Some(Distance::Geo) => {
            let mut readings = vec![
                (reading.mapping(LATLON, column), "if the latitude comes first"),
                (reading.mapping(LONLAT, column), "if the longitude does"),
            ];
            readings.extend(is_open.then(|| {
                (setting("shape", "ring"), "to join the seats in the order of their rows")
            }));
            let cause =
                format!("the column {} seems to hold positions", quoted(reading.heading(column)));
            return Err(reading.at(column, two_readings(cause, readings)));
        }
        (None, _, Some(distance)) => return Err(no_columns(reading, distance)),
        // Half a pair is a column like any other, and R calls a lone one `x`.
        (None, ..) => [X, Y, Z].into_iter().for_each(|role| reading.table.release(role)),
        (Some(way), ..) => {
            let is_kept = |role: &Role| way.contains(role) || *role == Z && way[0] == X;
            let others =
                WAYS.into_iter().flatten().copied().chain([Z]).filter(|role| !is_kept(role));
            others.for_each(|role| reading.set_aside(role));
            if is_open {
                let distance = if way[0] == X { Distance::Euclid } else { Distance::Geo };
                (context.spec.distance, context.is_distance_inferred) = (Some(distance), true);
                let option = setting("distance", distance.word());
                reading.notes.push(format!(
                    "the seats have coordinates, so the costs are those of {option}"
                ));
            }
        }
    }
    Ok(())
}

fn no_columns(reading: &Reading, distance: Distance) -> ReadError {
    let [x, y] = if distance == Distance::Geo { [LON, LAT] } else { [X, Y] };
    let mapping = |role: Role| setting("column", format!("{role}=HEADER"));
    let cause = format!("{} needs the columns {x} and {y}", setting("distance", distance.word()));
    let error =
        ReadError::new(cause, format!("say which they are, with {} {}", mapping(x), mapping(y)));
    reading.at(
        0,
        match distance {
            Distance::Geo => error.or_fix(&format!("{} for one that holds both", mapping(LATLON))),
            _ if reading.has(LAT) => {
                error.or_fix(&format!("use {} for degrees", setting("distance", "geo")))
            }
            _ => error,
        },
    )
}

fn placed<'a>(rows: &'a SeatRows) -> impl Iterator<Item = &'a [f64; 3]> + Clone {
    rows.points.iter().filter(|&&point| point != [0.0; 3])
}

pub(super) fn swapped_degrees(rows: &mut SeatRows, context: &mut Context) -> Result<()> {
    let is_remote = |[x, y, _]: &[f64; 3]| {
        x.abs() <= 90.0 && EMPTY_REGIONS.iter().any(|[lon, lat]| lon.contains(x) && lat.contains(y))
    };
    if context.spec.distance != Some(Distance::Geo)
        || placed(rows).next().is_none()
        || !placed(rows).all(is_remote)
    {
        return Ok(());
    }
    let (reading, columns) = (rows.reading, &context.spec.columns);
    let (column, swap, keep) = match [LON, LAT, LATLON].map(|role| reading.table.column(role)) {
        [Some(lon), Some(lat), _] if !columns.is_mapped(LAT) => {
            let swap = format!("{} {}", reading.mapping(LAT, lon), reading.mapping(LON, lat));
            (lat, swap, reading.mapping(LAT, lat))
        }
        [_, _, Some(both)] if columns.is_unset(LONLAT) => {
            (both, reading.mapping(LONLAT, both), switching_off(LONLAT))
        }
        _ => return Ok(()),
    };
    let cause = "lat and lon look swapped, since all the seats lie at sea or near a pole";
    Err(reading
        .at(column, two_readings(cause, [(swap, "to swap them"), (keep, "if they are right")])))
}

/// Programs write 0, 0 for a position that they do not have.
pub(super) fn unplaced_seat(rows: &mut SeatRows, context: &mut Context) -> Result<()> {
    let Some(row) = rows.points.iter().position(|&point| point == [0.0; 3]) else { return Ok(()) };
    let size = |[x, y, z]: [f64; 3]| x.abs().max(y.abs()).max(z.abs());
    let Some(&first) = placed(rows).next() else { return Ok(()) };
    let spread = placed(rows)
        .map(|point| size([0, 1, 2].map(|axis| point[axis] - first[axis])))
        .fold(0.0, f64::max);
    let is_far = match context.spec.distance {
        Some(Distance::Geo) => placed(rows).all(|&point| size(point) > 3.0),
        _ => context.is_distance_inferred && size(first) > 50.0 * spread,
    };
    if !is_far || spread == 0.0 {
        return Ok(());
    }
    let (reading, cells) = (rows.reading, rows.cells(row));
    let key =
        [NAME, LAT, LATLON, LONLAT, X].into_iter().find_map(|role| reading.table.column(role));
    let key = key
        .filter(|&key| key < filled(&cells))
        .map(|key| (reading.leaving_out(key, &cells[key].text), "to leave it out"));
    let keep = reading.has(X).then(|| (setting("distance", "euclid"), "if it is really there"));
    let error = two_readings(
        "this seat stands at 0, 0, far from all the others",
        key.into_iter().chain(keep),
    );
    Err(rows.at(row, error.or_fix("fill in its position")))
}
