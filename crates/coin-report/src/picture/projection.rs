//! From the coordinates in a table to the page, with north at the top.

use super::geometry::{Point, Rect, point};
use coin_core::Coordinates;

/// Beyond these a difference of two coordinates, its square or its inverse could overflow.
const LARGEST: f64 = 1e150;
const SMALLEST: f64 = 1e-150;
const METRES_IN_A_DEGREE: f64 = 111_195.08;
/// Over more degrees of latitude than this, the scale visibly differs from place to place.
const FLAT_ENOUGH: f64 = 3.0;

/// What the distances between places count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unit {
    Metres,
    /// That of the user's `x` and `y`.
    Given,
    /// The places are made up, from how the seats are linked.
    Links,
}

/// Where the seats lie.
pub(crate) struct Ground {
    pub(super) places: Vec<Point>,
    pub(super) unit: Unit,
    /// The one latitude at which the scale holds, if the map is large enough for that to matter.
    pub(super) true_latitude: Option<f64>,
}

impl Ground {
    /// `None` unless the coordinates give a place for each of the seats, and two places differ.
    pub(crate) fn of(coordinates: &Coordinates, seats: usize) -> Option<Self> {
        let (points, is_geographic) = (coordinates.points(), coordinates.is_geographic());
        if points.len() != seats || !points.iter().flatten().all(|value| value.abs() <= LARGEST) {
            return None;
        }
        let places: Vec<Point> = points.iter().map(|&[x, y]| point(x, -y)).collect();
        let bounds = Rect::around(places.iter().copied());
        let places = if is_geographic { flattened(places, bounds) } else { places };
        let true_latitude =
            (is_geographic && bounds.size.y > FLAT_ENOUGH).then_some(-bounds.centre.y);
        let size = Rect::around(places.iter().copied()).size;
        let unit = if is_geographic { Unit::Metres } else { Unit::Given };
        (size.x.max(size.y) >= SMALLEST).then_some(Self { places, unit, true_latitude })
    }
}

/// The equirectangular projection about the middle latitude.
fn flattened(mut places: Vec<Point>, bounds: Rect) -> Vec<Point> {
    // Seats on both sides of the date line belong together, as do those at 359° and 1°.
    for west in [0.0, -180.0] {
        let turned = |place: &Point| point((place.x - west).rem_euclid(360.0) + west, place.y);
        let span = Rect::around(places.iter().copied()).size.x;
        if Rect::around(places.iter().map(turned)).size.x < span - 1.0 {
            places = places.iter().map(turned).collect();
        }
    }
    let scale = point(bounds.centre.y.to_radians().cos(), 1.0) * METRES_IN_A_DEGREE;
    places.into_iter().map(|place| place.times(scale)).collect()
}
