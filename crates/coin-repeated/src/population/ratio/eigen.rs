//! Eigenvalues and eigenvectors of a symmetric matrix: Householder's reflections to a tridiagonal
//! matrix, then the QL method with implicit shifts.
//!
//! It is written here so that the budget can stop it. Reflections and rotations are recorded first,
//! and then replayed on a few seats' coordinates at a time, which stay in the cache.

use coin_core::{Budget, Error, Progress};
use ndarray::{Array1, Array2, s};

use super::dense::{by_bands, cells};

const BLOCK_COLUMNS: usize = 16;
/// An eigenvalue takes two or three sweeps. The caller checks what comes of the result.
const MOST_SWEEPS: usize = 60;

/// The cosine and sine of a rotation of one coordinate and the next.
struct Rotation(usize, f64, f64);

/// The eigenvalues, and a matrix with the eigenvector of each as a column. The matrix given has a
/// norm of about 1.
pub(super) fn decompose(
    mut matrix: Array2<f64>,
    budget: &Budget,
) -> Result<(Vec<f64>, Array2<f64>), Error> {
    let size = matrix.nrows();
    let mut beside = tridiagonalize(&mut matrix, budget)?;
    let mut values = matrix.diag().to_vec();
    let rotations = diagonalize(&mut values, &mut beside, budget)?;
    let (reflections, mut vectors) = (&*cells(&mut matrix), Array2::zeros((size, size)));
    by_bands(cells(&mut vectors), size, BLOCK_COLUMNS, budget, |first, band| {
        let mut block = vec![[0.0; BLOCK_COLUMNS]; size];
        block[first..].iter_mut().zip(0..BLOCK_COLUMNS).for_each(|(row, column)| row[column] = 1.0);
        for step in 1..size {
            reflect(&mut block[step..], &reflections[(step - 1) * size + step..step * size]);
        }
        for &Rotation(index, cosine, sine) in &rotations {
            let (a, b) = (block[index], block[index + 1]);
            block[index] = std::array::from_fn(|column| cosine * a[column] - sine * b[column]);
            block[index + 1] = std::array::from_fn(|column| sine * a[column] + cosine * b[column]);
        }
        for (column, row) in band.chunks_mut(size).enumerate() {
            row.iter_mut().zip(&block).for_each(|(cell, cells)| *cell = cells[column]);
        }
    })?;
    Ok((values, vectors))
}

/// Applies I − vvᵀ to each column.
fn reflect(block: &mut [[f64; BLOCK_COLUMNS]], normal: &[f64]) {
    let mut along = [0.0; BLOCK_COLUMNS];
    for (row, part) in block.iter().zip(normal) {
        along.iter_mut().zip(row).for_each(|(sum, cell)| *sum += part * cell);
    }
    for (row, part) in block.iter_mut().zip(normal) {
        row.iter_mut().zip(&along).for_each(|(cell, sum)| *cell -= part * sum);
    }
}

/// Works on the upper triangle. Leaves the diagonal in place and each reflection's v to the right
/// of it, and gives the entries beside the diagonal.
fn tridiagonalize(matrix: &mut Array2<f64>, budget: &Budget) -> Result<Vec<f64>, Error> {
    let size = matrix.nrows();
    let mut beside = vec![0.0; size];
    for step in 1..size {
        budget.check(Progress::new("reflections", step as u64).with_total(size as u64))?;
        let mut normal = matrix.slice(s![step - 1, step..]).to_owned();
        let length = normal.dot(&normal).sqrt().copysign(normal[0]);
        if length.abs() < f64::EPSILON * f64::EPSILON {
            matrix.slice_mut(s![step - 1, step..]).fill(0.0);
            continue;
        }
        beside[step - 1] = -length;
        normal[0] += length;
        normal /= (length * normal[0]).sqrt();
        matrix.slice_mut(s![step - 1, step..]).assign(&normal);
        let mut rest = matrix.slice_mut(s![step.., step..]);
        let mut image = Array1::zeros(normal.len());
        for (i, row) in rest.rows().into_iter().enumerate() {
            image[i] += row.slice(s![i..]).dot(&normal.slice(s![i..]));
            image.slice_mut(s![i + 1..]).scaled_add(normal[i], &row.slice(s![i + 1..]));
        }
        let along = normal.dot(&image);
        image.scaled_add(-0.5 * along, &normal);
        for (i, mut row) in rest.rows_mut().into_iter().enumerate() {
            row.slice_mut(s![i..]).scaled_add(-normal[i], &image.slice(s![i..]));
            row.slice_mut(s![i..]).scaled_add(-image[i], &normal.slice(s![i..]));
        }
    }
    Ok(beside)
}

/// Leaves the eigenvalues in `values`, and gives the rotations that it took.
fn diagonalize(
    values: &mut [f64],
    beside: &mut [f64],
    budget: &Budget,
) -> Result<Vec<Rotation>, Error> {
    let (size, mut rotations) = (values.len(), Vec::new());
    for top in 0..size {
        budget.check(Progress::new("eigenvalues", top as u64).with_total(size as u64))?;
        for _ in 0..MOST_SWEEPS {
            let split = (top..size).find(|&index| beside[index].abs() <= f64::EPSILON);
            let Some(bottom) = split.filter(|&bottom| bottom > top) else { break };
            // Wilkinson's shift: the eigenvalue of the top 2 × 2 block that is nearer its corner.
            let half_gap = (values[top + 1] - values[top]) / (2.0 * beside[top]);
            let shift =
                values[top] - beside[top] / (half_gap + half_gap.hypot(1.0).copysign(half_gap));
            let (mut pivot, mut cosine, mut sine, mut moved) =
                (values[bottom] - shift, 1.0, 1.0, 0.0);
            for index in (top..bottom).rev() {
                let (bulge, coupling) = (sine * beside[index], cosine * beside[index]);
                let length = f64::hypot(bulge, pivot);
                beside[index + 1] = length;
                (cosine, sine) =
                    if length > 0.0 { (pivot / length, bulge / length) } else { (1.0, 0.0) };
                let lower = values[index + 1] - moved;
                let mixed = (values[index] - lower) * sine + 2.0 * cosine * coupling;
                moved = sine * mixed;
                values[index + 1] = lower + moved;
                pivot = cosine * mixed - coupling;
                rotations.push(Rotation(index, cosine, sine));
            }
            values[top] -= moved;
            (beside[top], beside[bottom]) = (pivot, 0.0);
        }
    }
    Ok(rotations)
}
