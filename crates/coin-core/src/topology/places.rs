//! How many decimal places a distance keeps by default.
//!
//! Rounding errs by half a unit on each coin, both in the plan that is found and in the one that
//! is truly cheapest. It is therefore harmless if the two closest points are 10^5 units apart.

use super::MAX_DECIMALS;
use super::lattice::ExactPoints;
use super::points::Distance;
use crate::message::setting;
use crate::{Error, ErrorKind};

const USUAL_PLACES: i32 = 6;
/// Rounding may make a plan dearer by one part in this many.
const PARTS: f64 = 1e5;
/// Snapping to a line makes a distance err by up to four times as much.
const SNAPPED_PARTS: f64 = 4.0 * PARTS;
/// Distances of up to this many units are quick to round, and leave room for rates and prices.
const QUICK_UNITS: f64 = (1_u64 << 42) as f64;
/// The solver stays in 64 bits while the longest distance times the seats is below this.
const QUICK_PATH: f64 = (1_u64 << 58) as f64;
const MOST_UNITS: f64 = (1_u64 << 62) as f64;
/// The search for the closest pair gives up after this many pairs for each point.
const PAIRS_PER_POINT: usize = 256;
/// The points whose nearest neighbours show the typical gap.
const SAMPLES: usize = 31;

#[derive(Clone, Copy, Debug)]
pub(super) struct Rounding {
    pub(super) places: u32,
    /// Whether some plan may be too cheap for these places, so that each must be checked.
    pub(super) is_in_doubt: bool,
    /// Whether points on a line may have their places rounded, rather than their distances.
    pub(super) may_snap: bool,
}

impl Rounding {
    pub(super) fn given(places: u32) -> Self {
        Self { places, is_in_doubt: false, may_snap: false }
    }

    /// Enough places for the closest pair. If those would be slow, enough for the typical gap.
    pub(super) fn by_default(decimals: &ExactPoints, distance: Distance) -> Self {
        let lattice_places = decimals.needed.min(decimals.most);
        let mut points = decimals.lattice(lattice_places);
        // The places at which a length on the lattice is a distance of so many units.
        let places_for = |length: f64, units: f64| {
            let power = f64::from(distance.power());
            libm::log10(units) + power * (f64::from(lattice_places) - libm::log10(length)) - 1e-9
        };
        let span: f64 = (0..3).map(|axis| side(&points, axis)).sum();
        let fitting = |units: f64| places_for(span, units).floor() as i32;
        let enough = |gap: f64| {
            let plain = places_for(gap, PARTS).ceil() as i32;
            let may_snap = plain > USUAL_PLACES && distance != Distance::Squared;
            if may_snap { places_for(gap, SNAPPED_PARTS).ceil() as i32 } else { plain }
        };

        let is_rational = distance != Distance::Euclid
            || (0..3).filter(|&axis| side(&points, axis) > 0.0).count() <= 1;
        let exact = if is_rational { lattice_places * distance.power() } else { i32::MAX };
        let safe = match exact {
            ..=USUAL_PLACES => exact,
            _ => exact.min(enough(closest(&mut points))),
        };
        let quick = fitting(QUICK_UNITS.min(QUICK_PATH / points.len() as f64)).max(USUAL_PLACES);
        let wanted =
            if safe <= quick { safe } else { enough(typical_gap(&points)).clamp(quick, safe) };
        let most = fitting(MOST_UNITS).min(decimals.most * distance.power());
        let places = wanted.max(USUAL_PLACES).min(most).clamp(0, MAX_DECIMALS as i32);
        Self { places: places as u32, is_in_doubt: places < safe, may_snap: places > USUAL_PLACES }
    }

    pub(super) fn check(self, cost: u128, coins: u128) -> Result<(), Error> {
        if !self.is_in_doubt || cost as f64 >= SNAPPED_PARTS * coins as f64 {
            return Ok(());
        }
        let message = format!(
            "the plan moves coins between points that are too close, beside the others, for \
             distances of {} decimal places to show that it is cheapest; leave out the far seats, \
             or accept the rounding with {}",
            self.places,
            setting("round", self.places)
        );
        Err(Error::new(ErrorKind::InvalidInput, message))
    }
}

fn side(points: &[[i64; 3]], axis: usize) -> f64 {
    let along = || points.iter().map(|point| point[axis]);
    (along().max().unwrap_or(0) - along().min().unwrap_or(0)) as f64
}

/// The straight line, which no other distance undercuts.
fn gap(a: [i64; 3], b: [i64; 3]) -> f64 {
    (0..3).map(|axis| (a[axis] - b[axis]) as f64).map(|step| step * step).sum::<f64>().sqrt()
}

/// A lower bound, nearly always met, on the gap between different points. It drops repeated ones.
fn closest(points: &mut Vec<[i64; 3]>) -> f64 {
    /// The sweep runs askew, so that the rows of a grid do not pile up in it.
    const DIRECTION: [i64; 3] = [60_493, 48_271, 39_119];
    let length = gap(DIRECTION, [0; 3]);
    let along = |point: [i64; 3]| -> i128 {
        (0..3).map(|axis| i128::from(point[axis]) * i128::from(DIRECTION[axis])).sum()
    };
    points.sort_unstable_by_key(|&point| (along(point), point));
    points.dedup();
    let mut least = points.windows(2).map(|two| gap(two[0], two[1])).fold(f64::MAX, f64::min);
    let mut allowed = PAIRS_PER_POINT * points.len();
    for (index, &point) in points.iter().enumerate() {
        let limit = along(point).saturating_add((least * length) as i128);
        for &other in points[index + 1..].iter().take_while(|&&other| along(other) <= limit) {
            (least, allowed) = (least.min(gap(point, other)), allowed - 1);
            if allowed == 0 {
                return 1.0;
            }
        }
    }
    least
}

/// The lower quartile of the gaps from some points to their nearest neighbours.
fn typical_gap(points: &[[i64; 3]]) -> f64 {
    let nearest = |&point: &[i64; 3]| {
        let others = points.iter().filter(|&&other| other != point);
        others.map(|&other| gap(point, other)).fold(f64::MAX, f64::min)
    };
    let mut gaps: Vec<f64> =
        points.iter().step_by(points.len().div_ceil(SAMPLES)).map(nearest).collect();
    gaps.sort_by(f64::total_cmp);
    gaps[gaps.len() / 4]
}
