//! Distances in floating point, in units of the rounding. They guide and bound; no cost of the
//! answer comes from here.

use coin_core::Distance;
use coin_core::internal::Points;

use crate::simplex::Word;

/// Well above the relative error of the few dozen operations in a bound.
const FLOAT_ERROR: f64 = 1.0 / (1_u64 << 44) as f64;

/// On the unit sphere, or in space.
pub(super) type Place = [f64; 3];

#[derive(Clone, Copy)]
pub(super) struct Metric {
    pub(super) kind: Distance,
    /// The units of rounding in a distance of one.
    pub(super) scale: f64,
    /// No rounded distance is greater.
    pub(super) longest: f64,
    /// No distance or bound is out by more.
    doubt: f64,
    /// What a unit of distance costs, and its reciprocal.
    rate: (u64, f64),
}

impl Metric {
    pub(super) fn new(points: &Points, rate: u64) -> Self {
        let (kind, scale) = (points.distance(), points.scale());
        let longest = if rate > 0 { points.longest() as f64 } else { 0.0 };
        // A place may be off the sphere by a rounding, however small the region.
        let off_sphere = if kind == Distance::Geo { 32.0 * f64::EPSILON * scale } else { 0.0 };
        let (doubt, rate) = (longest * FLOAT_ERROR + off_sphere, rate.max(1));
        Self { kind, scale, longest, doubt, rate: (rate, 1.0 / rate as f64) }
    }

    /// The cost between two clusters.
    #[inline]
    pub(super) fn rough_cost<W: Word>(self, a: Place, b: Place) -> W {
        let distance = lesser(self.between(a, b) + 0.5, self.longest) as i64;
        W::narrow(i128::from(distance) * i128::from(self.rate.0))
    }

    /// No pair costs more.
    pub(super) fn dearest<W: Word>(self) -> W {
        W::narrow(self.longest as i128 * i128::from(self.rate.0))
    }

    #[inline(always)]
    pub(super) fn in_distance<W: Word>(self, cost: W) -> f64 {
        float(cost) * self.rate.1
    }

    /// A limit on distance less height, raised by all that floats may get wrong.
    #[inline(always)]
    pub(super) fn loosened(self, limit: f64) -> f64 {
        limit + limit.abs() * FLOAT_ERROR + self.doubt
    }

    /// At most the exact rounding of a distance, and nearly always equal to it.
    #[inline(always)]
    pub(super) fn rounded_low(self, distance: f64) -> f64 {
        (distance + 0.5 - self.doubt) as i64 as f64
    }

    #[inline(always)]
    pub(super) fn between(self, a: Place, b: Place) -> f64 {
        let step = minus(a, b);
        self.scale
            * match self.kind {
                Distance::Squared => dot(step, step),
                Distance::Euclid => dot(step, step).sqrt(),
                Distance::Manhattan => step[0].abs() + step[1].abs() + step[2].abs(),
                _ => arc(dot(step, step).sqrt()),
            }
    }

    /// The place that stands for a group with this mean.
    pub(super) fn settle(self, mean: Place) -> Place {
        match (self.kind, dot(mean, mean).sqrt()) {
            (Distance::Geo, length @ 1e-9..) => mean.map(|axis| axis / length),
            (Distance::Geo, _) => [1.0, 0.0, 0.0],
            _ => mean,
        }
    }
}

/// The angle under a chord of the unit circle.
#[inline(always)]
pub(super) fn arc(chord: f64) -> f64 {
    /// The first terms of its series, which are enough to 1,600 km on the Earth.
    const SERIES: [f64; 7] = [
        1.0,
        1.0 / 24.0,
        3.0 / 640.0,
        5.0 / 7168.0,
        35.0 / 294_912.0,
        63.0 / 2_883_584.0,
        231.0 / 54_525_952.0,
    ];
    let [a, b, c, d, e, f, g] = SERIES;
    let (x, xx) = (chord * chord, (chord * chord) * (chord * chord));
    match chord < 0.25 {
        true => chord * ((a + b * x) + xx * (c + d * x) + xx * xx * (e + f * x + g * xx)),
        false => 2.0 * libm::asin((chord / 2.0).min(1.0)),
    }
}

#[inline(always)]
pub(super) fn minus(a: Place, b: Place) -> Place {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

#[inline(always)]
pub(super) fn dot(a: Place, b: Place) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// The least and the greatest of each coordinate.
pub(super) fn bounds(places: impl Iterator<Item = Place>) -> [Place; 2] {
    let (mut low, mut high) = ([f64::INFINITY; 3], [f64::NEG_INFINITY; 3]);
    for place in places {
        for axis in 0..3 {
            (low[axis], high[axis]) =
                (lesser(low[axis], place[axis]), greater(high[axis], place[axis]));
        }
    }
    [low, high]
}

/// One instruction, which `f64::min` is not, because it minds NaN.
#[inline(always)]
pub(super) fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline(always)]
pub(super) fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[inline(always)]
pub(super) fn float<W: Word>(value: W) -> f64 {
    let wide: i128 = value.into();
    i64::try_from(wide).map_or_else(|_| wide as f64, |narrow| narrow as f64)
}
