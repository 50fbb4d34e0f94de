//! Distances between points, rounded to the same whole numbers on every machine.
//!
//! On a plane the coordinates are decimals, kept as whole numbers of one unit. Floating point gives
//! nearly every rounded distance, and integers settle those that fall too close to a half. On the
//! sphere only the basic operations and `libm` are used, whose results do not vary.

use crate::message::flag;
use crate::{Error, ErrorKind};

/// The mean radius of the Earth, in metres.
const EARTH_RADIUS: f64 = 6_371_008.8;
/// A planar coordinate counts to this many digits, so that squared distances fit in 128 bits.
const DIGITS: i32 = 18;
/// Far above the relative error of the few operations in a distance.
const FLOAT_ERROR: f64 = 1.0 / (1_u64 << 48) as f64;

/// How far apart two points are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Distance {
    /// Metres along a great circle, between `[longitude, latitude]` in degrees, on a sphere of
    /// radius 6,371,008.8 m.
    Geo,
    /// The straight line on a plane.
    Euclid,
    /// The sum of the differences along the axes.
    Manhattan,
    /// The square of the straight line.
    Squared,
}

/// A point for each seat.
#[derive(Debug)]
pub struct Points {
    distance: Distance,
    /// Unit vectors on the sphere; on a plane, the lattice less its corner, and 0.
    positions: Vec<[f64; 3]>,
    /// The exact planar coordinates.
    lattice: Vec<[i64; 2]>,
    /// A distance on the lattice is divided by this power of ten.
    divisor: u128,
    /// Turns a distance between positions into units of cost.
    scale: f64,
    /// A float that is nearer than this to a half may be on the wrong side of it.
    doubt: f64,
    longest: u64,
}

impl Points {
    pub(super) fn new(points: &[[f64; 2]], distance: Distance, places: u32) -> Result<Self, Error> {
        let bounds = if distance == Distance::Geo { [360.0, 90.0] } else { [f64::MAX; 2] };
        let is_possible = |point: &[f64; 2]| (0..2).all(|axis| point[axis].abs() <= bounds[axis]);
        if let Some(seat) = points.iter().position(|point| !is_possible(point)) {
            let message = format!(
                "{:?} is no possible point; coordinates are finite, longitudes lie within 360 \
                 of 0, and latitudes within 90",
                points[seat]
            );
            return Err(Error::invalid(message).at_seats(vec![seat]));
        }
        let (positions, lattice, divisor, scale) = if distance == Distance::Geo {
            let scale = EARTH_RADIUS * 10_u64.pow(places) as f64;
            (points.iter().map(|&point| on_sphere(point)).collect(), Vec::new(), 1, scale)
        } else {
            let power = if distance == Distance::Squared { 2 } else { 1 };
            let (lattice, lattice_places) = lattice(points, places.div_ceil(power))?;
            let divisor = 10_u128.pow(lattice_places * power - places);
            (on_plane(&lattice), lattice, divisor, 1.0 / divisor as f64)
        };
        let mut points =
            Self { distance, positions, lattice, divisor, scale, doubt: 0.0, longest: 0 };
        let longest = points.span() * (1.0 + FLOAT_ERROR) + 1.0;
        if longest >= i64::MAX as f64 {
            return Err(too_far());
        }
        (points.longest, points.doubt) = (longest as u64, longest * FLOAT_ERROR);
        Ok(points)
    }

    /// The kind of distance.
    pub fn distance(&self) -> Distance {
        self.distance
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
                Distance::Euclid => (x * x + y * y).sqrt(),
                Distance::Manhattan => x.abs() + y.abs(),
                Distance::Squared => x * x + y * y,
            }
    }

    fn exact(&self, from: usize, to: usize) -> u64 {
        let (a, b) = (self.lattice[from], self.lattice[to]);
        let [x, y] = [0, 1].map(|axis| u128::from(a[axis].abs_diff(b[axis])));
        let twice = match self.distance {
            Distance::Manhattan => 2 * (x + y),
            Distance::Squared => 2 * (x * x + y * y),
            _ => (4 * (x * x + y * y)).isqrt(),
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

fn on_sphere(point: [f64; 2]) -> [f64; 3] {
    let [longitude, latitude] = point.map(|degrees| libm::sincos(degrees.to_radians()));
    [latitude.1 * longitude.1, latitude.1 * longitude.0, latitude.0]
}

/// Measuring from the corner keeps a float's error small beside the distances.
fn on_plane(lattice: &[[i64; 2]]) -> Vec<[f64; 3]> {
    let corner = [0, 1].map(|axis| lattice.iter().map(|point| point[axis]).min().unwrap_or(0));
    lattice.iter().map(|[x, y]| [(x - corner[0]) as f64, (y - corner[1]) as f64, 0.0]).collect()
}

/// The coordinates as whole numbers of one unit, and its decimal places: at least `fewest`.
fn lattice(points: &[[f64; 2]], fewest: u32) -> Result<(Vec<[i64; 2]>, u32), Error> {
    let decimals: Vec<[(i64, i32); 2]> = points.iter().map(|point| point.map(shortest)).collect();
    let present = || decimals.iter().flatten().filter(|&&(digits, _)| digits != 0);
    let needed = present().map(|&(_, exponent)| -exponent).max().unwrap_or(0);
    let whole_digits =
        |&(digits, exponent): &(i64, i32)| digits.abs().ilog10() as i32 + 1 + exponent;
    let most = DIGITS - present().map(whole_digits).fold(0, i32::max);
    if most < fewest as i32 {
        return Err(too_far());
    }
    let places = needed.clamp(fewest as i32, most);
    let scaled = |(digits, exponent): (i64, i32)| match exponent + places {
        _ if digits == 0 => 0,
        power @ 0.. => digits * 10_i64.pow(power as u32),
        power => 10_i64
            .checked_pow(power.unsigned_abs())
            .map_or(0, |unit| (digits + unit / 2).div_euclid(unit)),
    };
    Ok((decimals.into_iter().map(|point| point.map(scaled)).collect(), places as u32))
}

/// The shortest decimal that reads back as `value`: its digits, and its power of ten.
fn shortest(value: f64) -> (i64, i32) {
    if value.abs() < 1e15 && value == (value as i64) as f64 {
        return (value as i64, 0);
    }
    let text = format!("{value:e}");
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    let digits = || mantissa.bytes().filter(u8::is_ascii_digit);
    let size = digits().fold(0, |size, digit| size * 10 + i64::from(digit - b'0'));
    let exponent = exponent.parse().unwrap_or(0) + 1 - digits().count() as i32;
    (if value < 0.0 { -size } else { size }, exponent)
}

fn too_far() -> Error {
    let message = format!(
        "the distances do not fit in 64 bits; keep fewer decimal places with {}, or give the \
         coordinates in a larger unit",
        flag("round")
    );
    Error::new(ErrorKind::Overflow, message)
}
