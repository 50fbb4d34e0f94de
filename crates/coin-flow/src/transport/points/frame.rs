//! Senders that lie far from all receivers.
//!
//! Every coin then travels in nearly the same direction, and how far along it a point lies hardly
//! matters to the plan. Clusters should be long in that direction, and thin across it.

use coin_core::Distance;

use super::metric::{Place, bounds, dot, minus};

/// The sides are far apart if their widths add up to less than this share of the way between them.
const FAR: f64 = 1.0;

/// Turns the places so that the way between the sides is the first axis. Gives how much a length
/// along each axis counts.
pub(super) fn align(places: &mut [Place], rows: usize, distance: Distance) -> Place {
    let [[low, high], [other_low, other_high]] =
        [&places[..rows], &places[rows..]].map(|side| bounds(side.iter().copied()));
    let length = |vector: Place| dot(vector, vector).sqrt();
    if distance == Distance::Manhattan {
        // An axis on which the sides do not overlap adds the same to every plan.
        let is_apart = |axis: usize| high[axis] <= other_low[axis] || other_high[axis] <= low[axis];
        return [0, 1, 2].map(|axis| if is_apart(axis) { 1e-9 } else { 1.0 });
    }
    let way =
        [0, 1, 2].map(|axis| (other_low[axis] + other_high[axis] - low[axis] - high[axis]) / 2.0);
    let angle = (length(minus(high, low)) + length(minus(other_high, other_low))) / length(way);
    if distance == Distance::Squared || !(f64::MIN_POSITIVE..FAR).contains(&angle) {
        return [1.0; 3];
    }
    // A reflection in this plane keeps all distances, and the sphere too.
    let normal = [way[0] + length(way).copysign(way[0]), way[1], way[2]];
    for place in places {
        let share = 2.0 * dot(*place, normal) / dot(normal, normal);
        *place = minus(*place, normal.map(|axis| axis * share));
    }
    // The power was found by trial: coins fan out far less than the sides would allow.
    [angle * angle * angle * angle / 4.0, 1.0, 1.0]
}
