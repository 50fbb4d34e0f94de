//! Meeting times by conjugate gradients, without forming the matrix.
//!
//! The system is symmetric and positive definite when the pair i, j has the weight wᵢwⱼ. One step
//! takes O(N × links), and there are few if walks mix quickly.

use coin_core::{Budget, Error};
use ndarray::{Array1, Array2};

use super::dense::{by_bands, cells};
use crate::population::graph::Graph;

/// The residual's length shrinks by this. Two such solves usually settle a ratio.
const SHRINKAGE: f64 = 1e-7;
/// So many rows are transposed together, to use whole cache lines.
const TILE: usize = 16;

/// `None` if `most_steps` are not enough.
pub(super) fn solve(
    graph: &Graph,
    right: &Array2<f64>,
    most_steps: usize,
    budget: &Budget,
) -> Result<Option<Array2<f64>>, Error> {
    let seats = graph.seat_count();
    let weights: Array1<f64> = graph.degrees.iter().map(|&degree| degree as f64).collect();
    let inner = |a: &Array2<f64>, b: &Array2<f64>| {
        let mut rows = vec![0.0; seats];
        by_bands(&mut rows, 1, TILE, budget, |first, sums| {
            for (i, sum) in (first..).zip(sums) {
                *sum = weights[i] * (&a.row(i) * &b.row(i)).dot(&weights);
            }
        })?;
        Ok::<f64, Error>(rows.iter().sum())
    };
    // Sets `own` to `keep` times itself plus `add` times `other`.
    let blend = |own: &mut Array2<f64>, keep: f64, add: f64, other: &mut Array2<f64>| {
        let other = &*cells(other);
        by_bands(cells(own), seats, TILE, budget, |first, band| {
            let pairs = band.iter_mut().zip(&other[first * seats..]);
            pairs.for_each(|(own, other)| *own = keep * *own + add * other);
        })
    };
    let (mut residual, mut direction) = (right.clone(), right.clone());
    let [mut solution, mut stepped, mut image] = [(); 3].map(|()| Array2::zeros(right.dim()));
    let mut square = inner(&residual, &residual)?;
    let goal = square * SHRINKAGE * SHRINKAGE;
    for _ in 0..most_steps {
        apply(graph, cells(&mut direction), cells(&mut stepped), cells(&mut image), budget)?;
        let stride = square / inner(&direction, &image)?;
        blend(&mut solution, 1.0, stride, &mut direction)?;
        blend(&mut residual, 1.0, -stride, &mut image)?;
        let before = std::mem::replace(&mut square, inner(&residual, &residual)?);
        if square <= goal || square.is_nan() {
            return Ok(Some(solution));
        }
        blend(&mut direction, square / before, 1.0, &mut residual)?;
    }
    Ok(None)
}

/// Sets `image` to the left side of the system at `times`, by way of `stepped` = Pτ / 2.
fn apply(
    graph: &Graph,
    times: &[f64],
    stepped: &mut [f64],
    image: &mut [f64],
    budget: &Budget,
) -> Result<(), Error> {
    let seats = graph.seat_count();
    by_bands(stepped, seats, TILE, budget, |first, band| {
        band.fill(0.0);
        for (seat, row) in (first..).zip(band.chunks_mut(seats)) {
            for to in graph.neighbours(seat) {
                let chance = 0.5 * to.weight as f64 / graph.degrees[seat] as f64;
                let pairs = row.iter_mut().zip(&times[to.seat() * seats..]);
                pairs.for_each(|(sum, time)| *sum += chance * time);
            }
        }
    })?;
    by_bands(image, seats, TILE, budget, |first, band| {
        let (height, start) = (band.len() / seats, first * seats);
        for j in 0..seats {
            for (row, across) in stepped[j * seats + first..][..height].iter().enumerate() {
                let cell = row * seats + j;
                band[cell] = times[start + cell] - (stepped[start + cell] + across);
            }
        }
        (0..height).for_each(|row| band[row * seats + first + row] = 0.0);
    })
}
