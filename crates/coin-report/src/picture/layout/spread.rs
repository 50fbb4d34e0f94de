//! Pushes cards apart until there is room for an arrow between any two.
//!
//! The cards start as points and swell slowly, so that neighbours stay neighbours.

use crate::picture::geometry::{Point, point};
use crate::picture::scene::Scene;

const SWELLING_ROUNDS: u32 = 300;
/// Turning by this again and again never repeats a direction.
pub(super) const GOLDEN_ANGLE: f64 = 2.399_963;

/// An offset in pitches. The fourth-power norm is a square with rounded corners, as a card and
/// its margin are.
fn separation(scene: &Scene, offset: Point) -> f64 {
    let Point { x, y } = offset.times(point(1.0 / scene.pitch.x, 1.0 / scene.pitch.y));
    (x.powi(4) + y.powi(4)).sqrt().sqrt()
}

/// The least separation of any two centres.
pub(super) fn closest(scene: &Scene, centres: &[Point]) -> f64 {
    let pairs = centres
        .iter()
        .enumerate()
        .flat_map(|(index, &a)| centres[..index].iter().map(move |&b| a - b));
    pairs.map(|offset| separation(scene, offset)).fold(f64::INFINITY, f64::min)
}

pub(super) fn apart(scene: &Scene, mut centres: Vec<Point>) -> Vec<Point> {
    // Seats at one place need a direction to part in.
    for (seat, centre) in centres.iter_mut().enumerate() {
        *centre += Point::towards(seat as f64 * GOLDEN_ANGLE) * (0.01 * (seat as f64).sqrt());
    }
    for round in 1..=2 * SWELLING_ROUNDS {
        let wanted = (f64::from(round) / f64::from(SWELLING_ROUNDS)).min(1.0);
        for a in 0..centres.len() {
            for b in 0..a {
                let offset = centres[a] - centres[b];
                if offset.x.abs() > scene.pitch.x || offset.y.abs() > scene.pitch.y {
                    continue;
                }
                let push =
                    offset * (0.5 * (wanted / separation(scene, offset).max(1e-9) - 1.0).max(0.0));
                centres[a] += push;
                centres[b] -= push;
            }
        }
    }
    // Enlarging the whole removes what little overlap is left.
    let scale = 1.0 / closest(scene, &centres).clamp(0.1, 1.0);
    centres.into_iter().map(|centre| centre * scale).collect()
}
