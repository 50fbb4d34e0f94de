//! Places the seats of a graph so that distances on the page follow distances in links.
//!
//! This is stress minimisation by stochastic gradient descent: pair after pair is moved towards
//! its right distance, by steps that shrink, and shrink sooner for pairs that are far apart.

use super::spread::GOLDEN_ANGLE;
use super::tree::by_distance;
use crate::picture::geometry::{Point, Rect};

const ROUNDS: u32 = 40;
const LAST_STEP: f64 = 0.05;
/// A prime above any number of pairs: striding by it visits them all, in a scrambled order.
const STRIDE: u64 = 2_654_435_761;

/// A link is about 1 long.
pub(super) fn positions(neighbours: &[Vec<usize>]) -> Vec<Point> {
    let pairs = pairs_with_distances(neighbours);
    let mut places = disc(neighbours.len());
    let first_step = pairs.iter().map(|&(_, _, distance)| distance * distance).fold(1.0, f64::max);
    for round in 0..ROUNDS {
        let step =
            first_step * (LAST_STEP / first_step).powf(f64::from(round) / f64::from(ROUNDS - 1));
        for turn in 0..pairs.len() as u64 {
            let (a, b, distance) =
                pairs[((turn * STRIDE + u64::from(round)) % pairs.len() as u64) as usize];
            let offset = places[a] - places[b];
            let weight = (step / (distance * distance)).min(1.0);
            let pull = offset.unit() * (weight * (offset.length() - distance) / 2.0);
            places[a] -= pull;
            places[b] += pull;
        }
    }
    squared_up(&places).collect()
}

/// Evenly spread, as the seeds of a sunflower are.
pub(super) fn disc(seats: usize) -> Vec<Point> {
    (0..seats)
        .map(|seat| Point::towards(seat as f64 * GOLDEN_ANGLE) * (seat as f64).sqrt())
        .collect()
}

/// Seats with no path between them count as a little further apart than any with one.
fn pairs_with_distances(neighbours: &[Vec<usize>]) -> Vec<(usize, usize, f64)> {
    let reached: Vec<_> = (0..neighbours.len()).map(|seat| by_distance(neighbours, seat)).collect();
    let widest = reached.iter().flatten().map(|&(_, distance)| distance).max().unwrap_or(0);
    // Capping the long distances makes a long, thin graph curl up instead of leaving the page.
    let cap = 4.0 + 1.5 * (neighbours.len() as f64).sqrt();
    let mut pairs = Vec::new();
    for (a, reached) in reached.iter().enumerate() {
        let mut distances = vec![widest + 1; neighbours.len()];
        reached.iter().for_each(|&(b, distance)| distances[b] = distance);
        pairs.extend((0..a).map(|b| (a, b, (distances[b] as f64).min(cap))));
    }
    pairs
}

/// Turned so as to take the least room.
fn squared_up(places: &[Point]) -> impl Iterator<Item = Point> {
    let turned = |degrees: u32| {
        let axis = Point::towards(f64::from(degrees).to_radians());
        places.iter().map(move |&place| axis * place.x + axis.quarter_turn() * place.y)
    };
    let area = |&degrees: &u32| {
        let size = Rect::around(turned(degrees)).size;
        // Cards are wide, so the page is better used by a drawing that is tall in pitches.
        (1000.0 * (size.x + 0.5) * (size.y + 1.0)) as u64
    };
    turned((0..180).min_by_key(area).unwrap_or(0))
}
