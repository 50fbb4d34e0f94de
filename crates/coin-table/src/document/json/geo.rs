//! GeoJSON (RFC 7946): a point is a row of its properties, with `lon` and `lat`.

use serde_json::value::RawValue;

use super::values::Fields;
use crate::chars::same_header;
use crate::error::{ReadError, Result, quoted};

const REPROJECT: &str = "export it in longitude and latitude (WGS 84, EPSG:4326)";

/// The codes of the usual systems in degrees. They differ by less than a plan would notice.
const IN_DEGREES: [&str; 10] =
    ["CRS84", "CRS83", "4326", "4979", "4258", "4269", "4283", "4490", "4674", "7844"];

/// Refuses a collection that names a projected system, as GeoJSON before the RFC could.
pub(super) fn check_system(document: &Fields) -> Result<()> {
    let system = document.inner("crs").and_then(|crs| crs.inner("properties"));
    let name = system.and_then(|system| system.text("name").or(system.text("code")));
    match name.filter(|_| document.text("type").is_some_and(|kind| kind == "FeatureCollection")) {
        Some(name) if !IN_DEGREES.contains(&name.rsplit([':', '/']).next().unwrap_or_default()) => {
            Err(ReadError::new(
                format!("its points are in the system {}", quoted(&name)),
                REPROJECT,
            ))
        }
        _ => Ok(()),
    }
}

/// The columns of the feature in this row. Any other object stays as it is.
pub(super) fn flatten(object: Fields<'_>, row: usize) -> Result<Fields<'_>> {
    let is_feature = object.text("type").is_some_and(|kind| same_header(&kind, "Feature"));
    if object.get("geometry").is_none() || !is_feature && object.get("properties").is_none() {
        return Ok(object);
    }
    let mut columns = object.inner("properties").map_or(Vec::new(), |properties| properties.0);
    if let Some(id) =
        object.get("id").filter(|_| !columns.iter().any(|(key, _)| same_header(key, "id")))
    {
        columns.insert(0, ("id".into(), id));
    }
    if let Some(geometry) = object.inner("geometry") {
        // Exports often keep the columns that the points were made from.
        columns.retain(|(key, _)| !same_header(key, "lon") && !same_header(key, "lat"));
        columns.extend(["lon".into(), "lat".into()].into_iter().zip(point(&geometry, row)?));
    }
    Ok(Fields(columns))
}

fn point<'a>(geometry: &Fields<'a>, row: usize) -> Result<Vec<&'a RawValue>> {
    let items = |list: &'a RawValue| serde_json::from_str::<Vec<&RawValue>>(list.get()).ok();
    let kind = geometry.text("type").unwrap_or_default();
    let position = match (&*kind.to_lowercase(), geometry.get("coordinates").and_then(items)) {
        ("point", Some(position)) => position,
        ("multipoint", Some(points)) if points.len() == 1 => items(points[0]).unwrap_or_default(),
        _ => {
            let cause =
                format!("feature {row} is a {}, and only points can be read", quoted(&kind));
            return Err(ReadError::new(
                cause,
                "export a point for each, such as its centroid, or the properties alone as CSV",
            ));
        }
    };
    let is_beyond = |(number, most): (&&RawValue, f64)| {
        number.get().parse().is_ok_and(|degrees: f64| degrees.abs() > most)
    };
    if position.iter().zip([360.0, 90.0]).any(is_beyond) {
        let cause = format!("the point of feature {row} is not a longitude and then a latitude");
        return Err(ReadError::new(cause, REPROJECT));
    }
    Ok(position)
}
