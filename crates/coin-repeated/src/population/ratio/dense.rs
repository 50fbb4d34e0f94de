//! Dense matrices, worked on in bands of rows. The bands do not depend on the number of threads,
//! so neither does any rounding.

use coin_core::{Budget, Error, Progress};
use ndarray::linalg::general_mat_mul;
use ndarray::{Array1, Array2, ArrayView2, ArrayViewMut2, s};
use rayon::prelude::*;

/// Enough rows for a matrix product to run near its best speed.
pub(super) const BAND: usize = 128;

/// Hands each band of `height` rows to `work`, with the index of its first row.
pub(super) fn by_bands<T: Send>(
    cells: &mut [T],
    width: usize,
    height: usize,
    budget: &Budget,
    work: impl Fn(usize, &mut [T]) + Sync,
) -> Result<(), Error> {
    cells.par_chunks_mut(width * height).enumerate().try_for_each(|(band, cells)| {
        budget.check(Progress::new("rows of meeting times", (band * height) as u64))?;
        work(band * height, cells);
        Ok(())
    })
}

/// The cells of a matrix that was made row by row.
pub(super) fn cells(matrix: &mut Array2<f64>) -> &mut [f64] {
    matrix.as_slice_mut().expect("the matrix is stored row by row")
}

/// The product of two square matrices.
pub(super) fn product(
    left: ArrayView2<'_, f64>,
    right: ArrayView2<'_, f64>,
    budget: &Budget,
) -> Result<Array2<f64>, Error> {
    let (size, mut result) = (left.nrows(), Array2::zeros(left.dim()));
    by_bands(cells(&mut result), size, BAND, budget, |first, band| {
        let height = band.len() / size;
        let mut band = ArrayViewMut2::from_shape((height, size), band).expect("rows are whole");
        general_mat_mul(1.0, &left.slice(s![first..first + height, ..]), &right, 0.0, &mut band);
    })?;
    Ok(result)
}

/// Cholesky's factor of a positive definite matrix.
pub(super) struct Cholesky(Array2<f64>);

impl Cholesky {
    /// Reads only the lower triangle.
    pub(super) fn new(mut matrix: Array2<f64>, budget: &Budget) -> Result<Self, Error> {
        for i in 0..matrix.nrows() {
            budget.check(Progress::new("pivots", i as u64))?;
            for j in 0..=i {
                let rest = matrix[[i, j]] - matrix.slice(s![i, ..j]).dot(&matrix.slice(s![j, ..j]));
                matrix[[i, j]] = if j < i { rest / matrix[[j, j]] } else { rest.abs().sqrt() };
            }
        }
        Ok(Self(matrix))
    }

    pub(super) fn solve(&self, mut vector: Array1<f64>) -> Array1<f64> {
        let factor = &self.0;
        for i in 0..vector.len() {
            let known = factor.slice(s![i, ..i]).dot(&vector.slice(s![..i]));
            vector[i] = (vector[i] - known) / factor[[i, i]];
        }
        for i in (0..vector.len()).rev() {
            vector[i] /= factor[[i, i]];
            let solved = vector[i];
            vector.slice_mut(s![..i]).scaled_add(-solved, &factor.slice(s![i, ..i]));
        }
        vector
    }
}
