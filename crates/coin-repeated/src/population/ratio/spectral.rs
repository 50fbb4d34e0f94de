//! Meeting times in O(N³), however slowly walks mix.
//!
//! Scaled by √(wᵢwⱼ), the system is Lyapunov's equation (LX + XL) / 2 = R + diag(z) for the
//! normalised Laplacian L = Φ diag(μ) Φᵀ, with z chosen so that X has a diagonal of 0. In the basis
//! Φ the equation is solved entry by entry, with the factor 2 / (μₖ + μₗ). That leaves N equations
//! Hz = b. The factors form a Cauchy matrix, which is a sum of a few dozen outer products ggᵀ, so H
//! is a sum of as many matrices Φ diag(g) Φᵀ with their entries squared.
//!
//! One eigenvalue is 0. Its entry of X is one more unknown, and its entry of the right side must
//! vanish.

use coin_core::{Budget, Error};
use ndarray::{Array1, Array2, Axis, s};

use super::dense::{BAND, Cholesky, by_bands, cells, product};
use super::eigen::decompose;
use crate::population::graph::Graph;

/// The square root of the relative error left in each factor.
const TOLERANCE: f64 = 1e-6;

pub(super) struct Spectral {
    roots: Array1<f64>,
    values: Vec<f64>,
    vectors: Array2<f64>,
    /// The index of the eigenvalue 0.
    steady: usize,
    diagonal_system: Cholesky,
}

impl Spectral {
    pub(super) fn new(graph: &Graph, budget: &Budget) -> Result<Self, Error> {
        let seats = graph.seat_count();
        let roots: Array1<f64> =
            graph.degrees.iter().map(|&degree| (degree as f64).sqrt()).collect();
        let mut laplacian = Array2::eye(seats);
        for seat in 0..seats {
            for to in graph.neighbours(seat) {
                laplacian[[seat, to.seat()]] = -(to.weight as f64) / roots[seat] / roots[to.seat()];
            }
        }
        let (mut values, vectors) = decompose(laplacian, budget)?;
        let steady = (0..seats).min_by(|&a, &b| values[a].total_cmp(&values[b])).unwrap_or(0);
        values.iter_mut().for_each(|value| *value = value.max(f64::EPSILON));
        values[steady] = 0.0;
        let diagonal_system = diagonal_system(&values, &vectors, steady, budget)?;
        Ok(Self { roots, values, vectors, steady, diagonal_system })
    }

    /// An approximate solution for a symmetric right side. Its diagonal means nothing.
    pub(super) fn solve(&self, right: &Array2<f64>, budget: &Budget) -> Result<Array2<f64>, Error> {
        let (vectors, steady) = (self.vectors.view(), self.steady);
        let (across, down) = (&self.roots, self.roots.view().insert_axis(Axis(1)));
        let mut right = right * across * down;
        let modes = self.modes(&right, budget)?;
        let diagonal = (product(vectors, modes.view(), budget)? * vectors).sum_axis(Axis(1));
        let shares = vectors.column(steady).mapv(|part| part * part);
        let from_diagonal = self.diagonal_system.solve(-diagonal);
        let from_steady = self.diagonal_system.solve(shares.clone());
        let free =
            (shares.dot(&from_diagonal) + modes[[steady, steady]]) / shares.dot(&from_steady);
        drop(modes);
        right.diag_mut().assign(&(from_diagonal - from_steady * free));
        let mut modes = self.modes(&right, budget)?;
        modes[[steady, steady]] += free;
        Ok(product(product(vectors, modes.view(), budget)?.view(), vectors.t(), budget)?
            / across
            / down)
    }

    /// The solution of Lyapunov's equation in the basis Φ, with the factor 1 for the steady entry.
    fn modes(&self, right: &Array2<f64>, budget: &Budget) -> Result<Array2<f64>, Error> {
        let half = product(right.view(), self.vectors.view(), budget)?;
        let mut modes = product(self.vectors.t(), half.view(), budget)?;
        for ((k, l), mode) in modes.indexed_iter_mut() {
            let sum = self.values[k] + self.values[l];
            *mode *= if sum > 0.0 { 2.0 / sum } else { 1.0 };
        }
        Ok(modes)
    }
}

/// H: how each zⱼ moves each diagonal entry of X.
fn diagonal_system(
    values: &[f64],
    vectors: &Array2<f64>,
    steady: usize,
    budget: &Budget,
) -> Result<Cholesky, Error> {
    let seats = values.len();
    let mut system = Array2::zeros((seats, seats));
    // Adds a function of each entry of Φ diag(g) Φᵀ to the lower triangle.
    let mut add = |weights: &Array1<f64>, term: &(dyn Fn(usize, usize, f64) -> f64 + Sync)| {
        by_bands(cells(&mut system), seats, BAND, budget, |first, band| {
            let end = first + band.len() / seats;
            let weighted = &vectors.slice(s![first..end, ..]) * weights;
            for ((i, j), &entry) in weighted.dot(&vectors.slice(s![..end, ..]).t()).indexed_iter() {
                band[i * seats + j] += term(first + i, j, entry);
            }
        })
    };
    let inverses = values.iter().map(|&value| if value > 0.0 { 4.0 / value } else { 1.0 });
    add(&inverses.collect(), &|i, j, entry| vectors[[i, steady]] * vectors[[j, steady]] * entry)?;
    // Cholesky's method on a Cauchy matrix has a closed form. After the pivots s, what remains of
    // the entry k, l is its share rₖrₗ, where rₖ = Π (μₖ − s) / (μₖ + s).
    let mut rests: Vec<f64> =
        values.iter().map(|&value| f64::from(u8::from(value > 0.0))).collect();
    while let Some(pivot) = (0..seats)
        .max_by(|&a, &b| rests[a].abs().total_cmp(&rests[b].abs()))
        .filter(|&index| rests[index].abs() > TOLERANCE)
        .map(|index| values[index])
    {
        let column = rests.iter_mut().zip(values).map(|(rest, value)| {
            let entry = 2.0 * pivot.sqrt() * *rest / (value + pivot);
            *rest *= (value - pivot) / (value + pivot);
            entry
        });
        add(&column.collect(), &|_, _, entry| entry * entry)?;
    }
    Cholesky::new(system, budget)
}
