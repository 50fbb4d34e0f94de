//! Coordinates that are possible, but unlikely.

use std::ops::Range;

use coin_core::Distance;

use crate::read::error::setting;
use crate::read::options::ReadOptions;
use crate::read::roles::Role;
use crate::read::table::Table;
use coin_core::Coordinates;

/// Longitudes and latitudes without towns, where a swap puts those of the Americas, of South Asia
/// and of western Europe.
const EMPTY_REGIONS: [[Range<f64>; 2]; 4] = [
    [-180.0..181.0, -91.0..-60.0],
    [-180.0..181.0, 72.0..91.0],
    [48.0..70.0, -3.5..4.0],
    [52.0..70.0, 4.0..12.0],
];

/// `starts` has the offset of a cell in each row.
pub(super) fn warn(
    table: &Table,
    coordinates: &Coordinates,
    starts: &[usize],
    options: &ReadOptions,
) {
    if options.distance != Some(Distance::Geo) {
        return;
    }
    let points = coordinates.points();
    let placed = || points.iter().filter(|&&point| point != [0.0; 2]);
    if placed().next().is_none() {
        return;
    }
    let is_remote = |&[x, y]: &[f64; 2]| {
        x.abs() <= 90.0
            && EMPTY_REGIONS.iter().any(|[lon, lat]| lon.contains(&x) && lat.contains(&y))
    };
    if let (Some(_), Some(lat)) = (table.column(Role::Lon), table.column(Role::Lat))
        && !options.columns.is_mapped(Role::Lat)
        && placed().all(is_remote)
    {
        table.warn(format!(
            "lat and lon look swapped, since all the seats lie at sea or near a pole; if so, swap \
             their headers or name each with {}, and else add {}",
            setting("column", "ROLE=HEADER"),
            table.mapping(Role::Lat, lat),
        ));
    } else if table.column(Role::LatLon).is_some() && placed().all(is_remote) {
        let cause = "the positions look swapped, since all the seats lie at sea or near a pole";
        let option = setting("column", "lat=HEADER");
        table.warn(format!(
            "{cause}; put the latitude first, or in a column of its own for {option}"
        ));
    }
    if let Some(row) = points.iter().position(|&point| point == [0.0; 2])
        && placed().count() > 1
        && placed().all(|&[x, y]| x.abs().max(y.abs()) > 3.0)
    {
        table.warn(format!(
            "the seat on {} stands at 0, 0, far from all the others; fill in its position, or \
             remove it",
            table.row_name(starts[row])
        ));
    }
}
