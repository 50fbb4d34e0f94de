//! A lower bound on distance less height over a box of nodes.
//!
//! The box has a plane that lies above its nodes' heights, so the bound is right to second order.
//! The greatest height alone would be out by the slope times the width, and the slope is steep
//! wherever coins travel far.
//!
//! For `squared` the least of distance less plane is exact, axis by axis. `euclid` and `geo` take the
//! distance's tangent plane at the centre, and `manhattan` a plane for each of its eight slopes.

use coin_core::Distance;

use super::metric::{Metric, Place, arc, bounds, dot, greater, lesser, minus};

/// A plane's slope is taken from about this many nodes.
const SAMPLES: usize = 32;

/// One of the eight slopes that Manhattan distance has.
#[inline(always)]
fn octant(index: usize, scale: f64) -> Place {
    [1, 2, 4].map(|bit| if index & bit == 0 { scale } else { -scale })
}

#[derive(Clone, Copy, Default)]
pub(super) struct Cell {
    centre: Place,
    /// The least and the greatest offsets from the centre.
    low: Place,
    high: Place,
    /// No height is above `height + slope · offset`, nor above `top`.
    slope: Place,
    height: f64,
    top: f64,
    /// For Manhattan distance, the same as `height` under each of its slopes.
    octants: [f64; 8],
}

impl Cell {
    pub(super) fn around(metric: Metric, places: &[Place]) -> Self {
        let [low, high] = bounds(places.iter().copied());
        let centre = metric.settle(std::array::from_fn(|axis| low[axis].midpoint(high[axis])));
        Self { centre, low: minus(low, centre), high: minus(high, centre), ..Self::default() }
    }

    /// Lays the plane. Idle nodes may lie far below the rest, so they have no say in its slope.
    pub(super) fn fit(
        &mut self,
        metric: Metric,
        places: &[Place],
        heights: &[f64],
        is_busy: &[bool],
    ) {
        self.top = heights.iter().copied().fold(f64::NEG_INFINITY, greater);
        let (centre, nodes) = (self.centre, || places.iter().zip(heights));
        let lift = |slope: Place| {
            let lifts = nodes().map(|(&place, height)| height - dot(slope, minus(place, centre)));
            lifts.fold(f64::NEG_INFINITY, greater)
        };
        if metric.kind == Distance::Manhattan {
            let is_flat = self.low[2] == self.high[2];
            for index in 0..8 {
                self.octants[index] = match index {
                    4.. if is_flat => self.octants[index - 4],
                    _ => lift(octant(index, metric.scale)),
                };
            }
            return;
        }
        let sampled = (0..places.len()).step_by(places.len() / SAMPLES + 1);
        self.slope = regress(
            sampled.filter(|&node| is_busy[node]).map(|node| (places[node], heights[node])),
        );
        if metric.kind == Distance::Geo {
            self.slope = along_sphere(self.slope, self.centre);
        }
        // A steeper plane would spoil the bound's precision.
        if !(0.0..=4.0 * metric.longest).contains(&dot(self.slope.map(f64::abs), self.reach())) {
            self.slope = [0.0; 3];
        }
        self.height = lift(self.slope);
    }

    #[inline(always)]
    fn reach(&self) -> Place {
        std::array::from_fn(|axis| greater(-self.low[axis], self.high[axis]))
    }

    /// No node in the cell has a lower distance from `from` less height.
    #[inline(always)]
    pub(super) fn bound(&self, metric: Metric, from: Place) -> f64 {
        let (scale, from) = (metric.scale, minus(from, self.centre));
        let clamp =
            |axis: usize, offset: f64| lesser(greater(offset, self.low[axis]), self.high[axis]);
        let gap: Place = std::array::from_fn(|axis| from[axis] - clamp(axis, from[axis]));
        // A convex distance lies above its tangent plane at the centre.
        let tangent = |distance: f64, gradient: Place| {
            let tilt = minus(gradient, self.slope);
            let least =
                |axis: usize| lesser(tilt[axis] * self.low[axis], tilt[axis] * self.high[axis]);
            distance + least(0) + least(1) + least(2) - self.height
        };
        match metric.kind {
            Distance::Squared => {
                let least = |axis: usize| {
                    let offset = clamp(axis, from[axis] + self.slope[axis] * (0.5 / scale));
                    scale * (offset - from[axis]) * (offset - from[axis])
                        - self.slope[axis] * offset
                };
                least(0) + least(1) + least(2) - self.height
            }
            Distance::Manhattan => {
                let plain = scale * (gap[0].abs() + gap[1].abs() + gap[2].abs()) - self.top;
                let under = |index: usize| -dot(octant(index, scale), from) - self.octants[index];
                (0..8).map(under).fold(plain, greater)
            }
            Distance::Euclid => {
                let length = dot(from, from).sqrt();
                let pull = -scale / greater(length, 1e-150);
                let plain = scale * dot(gap, gap).sqrt() - self.top;
                greater(tangent(scale * length, from.map(|axis| axis * pull)), plain)
            }
            _ => {
                let plain = scale * arc(dot(gap, gap).sqrt() * (1.0 - 1e-14)) - self.top;
                let square = dot(from, from);
                if !(1e-200..3.9).contains(&square) {
                    return plain;
                }
                let pull = -scale / (square * (1.0 - square / 4.0)).sqrt();
                let gradient = from.map(|axis| axis * pull);
                // Places sink below the centre's tangent plane by half their offset's square.
                let reach = self.reach();
                let sinking = dot(gradient, self.centre).abs() * dot(reach, reach) / 2.0;
                let distance = scale * arc(square.sqrt()) - sinking;
                greater(tangent(distance, along_sphere(gradient, self.centre)), plain)
            }
        }
    }
}

/// The part of `vector` that is tangent to the unit sphere at `place`.
#[inline(always)]
fn along_sphere(vector: Place, place: Place) -> Place {
    let outward = dot(vector, place);
    minus(vector, place.map(|axis| axis * outward))
}

/// The slope of the least-squares plane, with none in directions in which the places hardly differ.
fn regress(mut samples: impl Iterator<Item = (Place, f64)>) -> Place {
    let Some((first, base)) = samples.next() else { return [0.0; 3] };
    let (mut count, mut sums, mut products) = (1.0, [0.0; 4], [[0.0; 4]; 3]);
    for (place, height) in samples {
        let [x, y, z] = minus(place, first);
        let values = [x, y, z, height - base];
        count += 1.0;
        for column in 0..4 {
            sums[column] += values[column];
            (0..3).for_each(|row| products[row][column] += values[row] * values[column]);
        }
    }
    let mut system: [[f64; 4]; 3] = std::array::from_fn(|row| {
        std::array::from_fn(|column| products[row][column] - sums[row] * sums[column] / count)
    });
    let damping = 1e-9 * (system[0][0] + system[1][1] + system[2][2]) + f64::MIN_POSITIVE;
    (0..3).for_each(|row| system[row][row] += damping);
    for pivot in 0..3 {
        let line = system[pivot].map(|value| value / system[pivot][pivot]);
        system =
            system.map(|row| std::array::from_fn(|column| row[column] - row[pivot] * line[column]));
        system[pivot] = line;
    }
    system.map(|row| row[3])
}
