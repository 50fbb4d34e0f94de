//! The forms that costs may take.

use coin_core::{Distance, Error, ErrorKind};

/// Coordinates beyond this, or that all differ by less than its reciprocal, cannot be squared.
const FURTHEST: f64 = 1e140;

/// The cost of a unit from each source to each sink. One that is not finite forbids the pair.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Costs<'a> {
    /// A row for each source, one after another.
    Matrix(&'a [f64]),
    /// Source `i` may ship only to the sinks from `starts[i]` up to `starts[i + 1]`.
    Sparse {
        /// One more than there are sources.
        starts: &'a [usize],
        /// The sink of each pair.
        sinks: &'a [u32],
        /// The cost of each pair.
        costs: &'a [f64],
    },
    /// The distance between points, which is not rounded.
    Points {
        /// The coordinates of one source after another.
        sources: &'a [f64],
        /// The same for the sinks.
        sinks: &'a [f64],
        /// The coordinates of a point: one or more, and two for [`Distance::Geo`].
        axes: usize,
        /// How they are measured.
        distance: Distance,
    },
}

impl Costs<'_> {
    pub(super) fn check(&self, [sources, sinks]: [usize; 2]) -> Result<(), Error> {
        let fits = match *self {
            Self::Matrix(costs) => sources.checked_mul(sinks) == Some(costs.len()),
            Self::Sparse { starts, sinks: ends, costs } => {
                coin_assign::Sparse::new(sinks, starts, ends, costs)?;
                starts.len() == sources + 1
            }
            Self::Points { sources: from, sinks: to, axes, distance } => {
                let lengths = [sources, sinks].map(|count| count.checked_mul(axes));
                let has_axes = axes > 0 && (distance != Distance::Geo || axes == 2);
                let fits = has_axes && lengths == [Some(from.len()), Some(to.len())];
                fits && check_points([from, to], axes).map(|()| true)?
            }
        };
        let message = format!("the costs are not those of {sources} sources and {sinks} sinks");
        if fits { Ok(()) } else { Err(invalid(message)) }
    }
}

fn check_points(points: [&[f64]; 2], axes: usize) -> Result<(), Error> {
    for (side, name) in points.into_iter().zip(["source", "sink"]) {
        if let Some(index) = side.iter().position(|it| it.is_nan() || it.abs() > FURTHEST) {
            let (point, value) = (index / axes, side[index]);
            return Err(invalid(format!(
                "{name} {point} has the coordinate {value:e}; keep each within 1e140 of 0"
            )));
        }
    }
    let coordinates = || points.iter().flat_map(|side| side.iter());
    if coordinates().all(|it| it.abs() * FURTHEST < 1.0) && coordinates().any(|&it| it != 0.0) {
        return Err(invalid("the coordinates are all below 1e-140; use a smaller unit"));
    }
    Ok(())
}

/// The least and the greatest coordinate on each axis.
pub(super) fn bounds(points: [&[f64]; 2], axes: usize) -> Vec<[f64; 2]> {
    let mut bounds = vec![[f64::INFINITY, f64::NEG_INFINITY]; axes];
    for point in points.iter().flat_map(|side| side.chunks_exact(axes)) {
        for ([low, high], &value) in bounds.iter_mut().zip(point) {
            (*low, *high) = (low.min(value), high.max(value));
        }
    }
    bounds
}

/// The distance between two points that differ by these `steps`, other than on the Earth.
#[inline]
pub(super) fn length(steps: impl Iterator<Item = f64>, distance: Distance) -> f64 {
    match distance {
        Distance::Manhattan => steps.map(f64::abs).sum(),
        Distance::Squared => steps.map(|step| step * step).sum(),
        _ => steps.map(|step| step * step).sum::<f64>().sqrt(),
    }
}

#[inline]
pub(super) fn between(
    points: [&[f64]; 2],
    axes: usize,
    ends: [usize; 2],
    distance: Distance,
) -> f64 {
    let [from, to] = [0, 1].map(|side| &points[side][ends[side] * axes..][..axes]);
    length(from.iter().zip(to).map(|(a, b)| a - b), distance)
}

pub(super) fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidInput, message)
}
