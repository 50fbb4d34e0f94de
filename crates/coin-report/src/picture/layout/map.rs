//! Cards at their seats' coordinates, to scale.

use super::{routing, spread};
use crate::picture::diagram::Diagram;
use crate::picture::geometry::{Point, Rect};
use crate::picture::scene::Scene;

/// The longer side of the largest map of cards, in pixels.
const LARGEST: f64 = 1100.0;
/// How much larger than it must be a map is drawn.
const ELBOW_ROOM: f64 = 1.35;

/// The diagram and its pixels to a unit of `places`; `None` if the cards would crowd, or the arrows
/// be hard to follow.
pub(in crate::picture) fn to_scale(scene: &Scene, places: &[Point]) -> Option<(Diagram, f64)> {
    let bounds = Rect::around(places.iter().copied());
    let shrink = 1.0 / bounds.size.x.max(bounds.size.y);
    let places: Vec<Point> =
        places.iter().map(|&place| (place - bounds.top_left()) * shrink).collect();
    let tightest = 1.0 / spread::closest(scene, &places);
    let scale = LARGEST.min(tightest * ELBOW_ROOM);
    let centres: Vec<Point> = places.iter().map(|&place| place * scale).collect();
    if tightest > LARGEST || routing::is_tangled(&centres, scene.flows.keys()) {
        return None;
    }
    Some((routing::connect(scene, &centres)?, scale * shrink))
}
