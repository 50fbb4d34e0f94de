//! Distances between points, rounded to the same whole numbers on every machine.
//!
//! Off the sphere the coordinates are decimals, kept as whole numbers of one unit. Floating point gives
//! nearly every rounded distance, and integers settle those that fall too close to a half. On the
//! sphere only the basic operations and `libm` are used, whose results do not vary.

use super::lattice::{ExactPoints, from_corner, line_end};
use super::places::Rounding;
use crate::message::flag;
use crate::{Error, ErrorKind};

/// The mean radius of the Earth, in metres.
const EARTH_RADIUS: f64 = 6_371_008.8;
/// The greatest power of ten that divides a distance on the lattice, which keeps it in 128 bits.
const MAX_POWER: i32 = 36;
/// Points that are within this many units of cost of a line may be put on it.
const SNAP: f64 = 0.125;
/// Far above the relative error of the few operations in a distance.
const FLOAT_ERROR: f64 = 1.0 / (1_u64 << 48) as f64;

/// How far apart two points are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Distance {
    /// Metres along a great circle, between `[longitude, latitude]` in degrees, on a sphere of
    /// radius 6,371,008.8 m.
    Geo,
    /// The straight line.
    Euclid,
    /// The sum of the differences along the axes.
    Manhattan,
    /// The square of the straight line.
    Squared,
}

impl Distance {
    /// The distance grows with this power of the coordinates.
    pub(super) fn power(self) -> i32 {
        if self == Self::Squared { 2 } else { 1 }
    }
}

/// A point for each seat.
#[derive(Debug)]
pub struct Points {
    distance: Distance,
    rounding: Rounding,
    /// Unit vectors on the sphere; elsewhere, the lattice less its corner.
    positions: Vec<[f64; 3]>,
    /// The exact coordinates; none on the sphere.
    lattice: Vec<[i64; 3]>,
    /// Each seat's place along a line, if distances are just the differences of these.
    line: Option<Vec<u64>>,
    /// A distance on the lattice is divided by this power of ten.
    divisor: u128,
    /// Turns a distance between positions into units of cost.
    scale: f64,
    /// A float that is nearer than this to a half may be on the wrong side of it.
    doubt: f64,
    longest: u64,
}

impl Points {
    pub(super) fn new(
        points: Vec<[f64; 3]>,
        distance: Distance,
        places: Option<u32>,
    ) -> Result<Self, Error> {
        let bounds = if distance == Distance::Geo { [360.0, 90.0, 0.0] } else { [f64::MAX; 3] };
        let is_possible = |point: &[f64; 3]| (0..3).all(|axis| point[axis].abs() <= bounds[axis]);
        if let Some(seat) = points.iter().position(|point| !is_possible(point)) {
            let message = format!(
                "{:?} is no possible point; coordinates are finite, longitudes lie within 360 \
                 of 0, and latitudes within 90",
                &points[seat][..if points[seat][2] == 0.0 { 2 } else { 3 }]
            );
            return Err(Error::invalid(message).at_seats(vec![seat]));
        }
        let mut rounding = Rounding::given(places.unwrap_or(0));
        let (positions, lattice, divisor, scale) = if distance == Distance::Geo {
            let scale = EARTH_RADIUS * 10_u128.pow(rounding.places) as f64;
            (points.into_iter().map(on_sphere).collect(), Vec::new(), 1, scale)
        } else {
            let decimals = ExactPoints::of(&points);
            if places.is_none() {
                rounding = Rounding::by_default(&decimals, distance);
            }
            let (power, places) = (distance.power(), rounding.places as i32);
            let (fewest, most) = ((places + power - 1) / power, (places + MAX_POWER) / power);
            if decimals.most < fewest {
                return Err(too_far());
            }
            let lattice_places = decimals.needed.clamp(fewest, decimals.most.min(most));
            let lattice = decimals.lattice(lattice_places);
            let divisor = 10_u128.pow((lattice_places * power - places) as u32);
            (from_corner(&lattice), lattice, divisor, 1.0 / divisor as f64)
        };
        let line = None;
        let mut points = Self {
            distance,
            rounding,
            positions,
            lattice,
            line,
            divisor,
            scale,
            doubt: 0.0,
            longest: 0,
        };
        let longest = points.span() * (1.0 + FLOAT_ERROR) + 1.0;
        if longest >= i64::MAX as f64 {
            return Err(too_far());
        }
        (points.longest, points.doubt) = (longest as u64, longest * FLOAT_ERROR);
        if matches!(distance, Distance::Euclid | Distance::Manhattan) {
            points.line = points.along_line();
        }
        Ok(points)
    }

    /// Distances add up along a line if rounding changes none of them. Where the places are ours to
    /// choose, they are made to add up: each point's place is rounded instead.
    fn along_line(&self) -> Option<Vec<u64>> {
        let slack = if self.rounding.may_snap { SNAP / self.scale } else { 0.0 };
        let end = line_end(&self.lattice, slack)?;
        let is_exact = |point: &[i64; 3]| {
            let steps = [0, 1, 2].map(|axis| point[axis].abs_diff(self.lattice[end][axis]));
            let sum: u128 = steps.into_iter().map(u128::from).sum();
            let is_straight = steps.iter().filter(|&&step| step > 0).count() <= 1;
            sum.is_multiple_of(self.divisor)
                && (is_straight || self.distance == Distance::Manhattan)
        };
        let places = (0..self.lattice.len()).map(|seat| self.between(end, seat));
        (self.rounding.may_snap || self.lattice.iter().all(is_exact)).then(|| places.collect())
    }

    /// Each seat's place in units of cost, if the distances are the differences of such places.
    pub fn line(&self) -> Option<&[u64]> {
        self.line.as_deref()
    }

    /// The kind of distance.
    pub fn distance(&self) -> Distance {
        self.distance
    }

    /// The decimal places of a distance.
    pub fn places(&self) -> u32 {
        self.rounding.places
    }

    /// Fails if default rounding may have made a plan dearer by a relative 1e-5. The plan costs
    /// `cost` units of distance, and no cheapest plan needs to move more than `coins`.
    pub fn check_rounding(&self, cost: u128, coins: u128) -> Result<(), Error> {
        self.rounding.check(cost, coins)
    }

    /// Whether [`check_rounding`](Self::check_rounding) can fail.
    pub fn is_rounding_in_doubt(&self) -> bool {
        self.rounding.is_in_doubt
    }

    /// Where the seats lie, in a space in which the distance grows with each axis's gap.
    pub fn positions(&self) -> &[[f64; 3]] {
        &self.positions
    }

    /// The units of cost in a distance of one between positions.
    pub fn scale(&self) -> f64 {
        self.scale
    }

    /// No two seats are further apart.
    pub fn longest(&self) -> u64 {
        self.longest
    }

    /// The distance between two seats in units of cost, halves rounded up.
    #[inline]
    pub fn between(&self, from: usize, to: usize) -> u64 {
        if let Some(line) = &self.line {
            return line[from].abs_diff(line[to]);
        }
        let (a, b) = (self.positions[from], self.positions[to]);
        let raised = self.across([0, 1, 2].map(|axis| a[axis] - b[axis])) + 0.5;
        let rounded = raised as i64;
        let is_clear = (raised - rounded as f64 - 0.5).abs() < 0.5 - self.doubt;
        if is_clear || self.distance == Distance::Geo {
            rounded as u64
        } else {
            self.exact(from, to)
        }
    }

    /// The distance, not yet rounded, between two positions that differ by `gap`.
    #[inline]
    pub fn across(&self, [x, y, z]: [f64; 3]) -> f64 {
        self.scale
            * match self.distance {
                Distance::Geo => 2.0 * libm::asin(((x * x + y * y + z * z).sqrt() / 2.0).min(1.0)),
                Distance::Euclid => (x * x + y * y + z * z).sqrt(),
                Distance::Manhattan => x.abs() + y.abs() + z.abs(),
                Distance::Squared => x * x + y * y + z * z,
            }
    }

    fn exact(&self, from: usize, to: usize) -> u64 {
        let (a, b) = (self.lattice[from], self.lattice[to]);
        let [x, y, z] = [0, 1, 2].map(|axis| u128::from(a[axis].abs_diff(b[axis])));
        let twice = match self.distance {
            Distance::Manhattan => 2 * (x + y + z),
            Distance::Squared => 2 * (x * x + y * y + z * z),
            _ => (4 * (x * x + y * y + z * z)).isqrt(),
        };
        ((twice + self.divisor) / (2 * self.divisor)) as u64
    }

    /// The distance across the box that holds every position.
    fn span(&self) -> f64 {
        self.across([0, 1, 2].map(|axis| {
            let along = || self.positions.iter().map(|position| position[axis]);
            along().fold(f64::MIN, f64::max) - along().fold(f64::MAX, f64::min)
        }))
    }
}

fn on_sphere([longitude, latitude, _]: [f64; 3]) -> [f64; 3] {
    let [longitude, latitude] =
        [longitude, latitude].map(|degrees| libm::sincos(degrees.to_radians()));
    [latitude.1 * longitude.1, latitude.1 * longitude.0, latitude.0]
}

fn too_far() -> Error {
    let message = format!(
        "the distances do not fit in 64 bits; keep fewer decimal places with {}, or give the \
         coordinates in a larger unit",
        flag("round")
    );
    Error::new(ErrorKind::Overflow, message)
}
