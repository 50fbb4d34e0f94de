//! The generalised minimal residual method (Saad and Schultz), for a system that is not symmetric.

use coin_core::{Budget, Error, Progress};
use ndarray::Array1;

const MOST_STEPS: usize = 250;
const SHRINKAGE: f64 = 1e-7;

/// An x for which `apply(x)` is near `right`; the caller checks how near. It holds `bytes` itself.
pub(super) fn solve(
    apply: impl Fn(&[f64]) -> Vec<f64>,
    right: Vec<f64>,
    bytes: u64,
    budget: &Budget,
) -> Result<Vec<f64>, Error> {
    let (size, mut next) = (right.len(), Array1::from(right));
    let mut length = next.dot(&next).sqrt();
    let goal = length * SHRINKAGE;
    // The least-squares problem is kept triangular by rotations; its last target is the residual.
    let (mut basis, mut columns, mut rotations) = (Vec::new(), Vec::new(), Vec::new());
    let mut targets = vec![length];
    while basis.len() < MOST_STEPS && targets[basis.len()].abs() > goal {
        let step = basis.len();
        let progress = Progress::new("sweeps", step as u64);
        budget.check(progress)?;
        budget.check_memory(bytes + ((step + 1) * size * 8) as u64, progress)?;
        let direction = next / length;
        next = apply(&direction.to_vec()).into();
        basis.push(direction);
        let mut column = Vec::with_capacity(step + 1);
        for earlier in &basis {
            let along = next.dot(earlier);
            next.scaled_add(-along, earlier);
            column.push(along);
        }
        length = next.dot(&next).sqrt();
        for (row, &(cosine, sine)) in rotations.iter().enumerate() {
            let (a, b): (f64, f64) = (column[row], column[row + 1]);
            (column[row], column[row + 1]) = (cosine * a + sine * b, cosine * b - sine * a);
        }
        let diagonal = column[step].hypot(length);
        let (cosine, sine) = (column[step] / diagonal, length / diagonal);
        column[step] = diagonal;
        targets.push(-sine * targets[step]);
        targets[step] *= cosine;
        rotations.push((cosine, sine));
        columns.push(column);
    }
    let mut solution = Array1::zeros(size);
    for (step, (column, direction)) in columns.iter().zip(&basis).enumerate().rev() {
        let weight = targets[step] / column[step];
        targets.iter_mut().zip(column).for_each(|(target, entry)| *target -= weight * entry);
        solution.scaled_add(weight, direction);
    }
    Ok(solution.to_vec())
}
