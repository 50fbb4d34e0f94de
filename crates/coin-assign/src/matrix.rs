//! Costs for every pair, stored or computed.

use std::fmt;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use coin_core::{Budget, Error, ErrorKind};
use fearless_simd::{Level, dispatch};

use crate::cost::{Cost, Sense};
use crate::matching::{Matching, Stop};
use crate::number::Number;
use crate::outcome::Outcome;
use crate::precision::{self, Care, Problem, Reading, check_size};
use crate::shortlists::{Rows, Shortlists};
use crate::{small, strategy};

/// Up to this many costs, an assignment takes no threads and at most a few milliseconds.
const SMALL: usize = 1 << 16;

/// A cost for each row and column, read where it lies.
#[derive(Clone, Copy, Debug)]
pub struct Matrix<'a, C> {
    /// As stored.
    shape: [usize; 2],
    costs: &'a [C],
    is_transposed: bool,
}

impl<'a, C: Cost> Matrix<'a, C> {
    /// `costs` has the rows one after another.
    pub fn new(rows: usize, columns: usize, costs: &'a [C]) -> Result<Self, Error> {
        if rows.checked_mul(columns) != Some(costs.len()) {
            let message = format!("a matrix of {rows} by {columns} needs one cost for each pair");
            return Err(Error::new(ErrorKind::InvalidInput, message));
        }
        Ok(Self { shape: [rows, columns], costs, is_transposed: false })
    }

    /// The same costs with rows for columns, in O(1).
    #[must_use]
    pub fn transposed(self) -> Self {
        Self { is_transposed: !self.is_transposed, ..self }
    }

    /// Whether [`assign`](Self::assign) uses no other thread, and takes at most a few milliseconds.
    pub fn is_small(&self) -> bool {
        self.costs.len() <= SMALL
    }

    /// A best assignment. Fails on NaN, or when the budget runs out.
    ///
    /// For n ≤ m it takes O(n² m log m) time at worst, and a few passes over the costs on most
    /// inputs. Memory is O(n + m), and up to a copy if more rows than columns are stored.
    pub fn assign(&self, sense: Sense, budget: &Budget) -> Result<Outcome<C::Total>, Error> {
        let [rows, columns] = self.shape;
        let is_tall = rows > columns;
        check_size(self.shape, if is_tall { size_of_val(self.costs) as u64 } else { 0 }, budget)?;
        let kept = if is_tall && !self.is_small() { columns } else { 0 };
        let copies = std::iter::repeat_with(Default::default).take(kept).collect();
        let outcome =
            precision::solve(&Stored { matrix: *self, copies, budget }, sense, C::IS_WHOLE)?;
        Ok(if self.is_transposed == is_tall { outcome } else { outcome.transposed() })
    }
}

/// The engines' rows are the matrix's stored rows, or its columns if those are fewer.
struct Stored<'a, C> {
    matrix: Matrix<'a, C>,
    /// Columns are quick to gather in order, as the first pass does. One that is asked for again
    /// is kept.
    copies: Vec<(AtomicBool, OnceLock<Vec<C>>)>,
    budget: &'a Budget,
}

impl<C: Cost> Stored<'_, C> {
    fn shape(&self) -> [usize; 2] {
        let [rows, columns] = self.matrix.shape;
        [rows.min(columns), rows.max(columns)]
    }

    fn column(&self, column: usize) -> impl Iterator<Item = C> {
        self.matrix.costs.chunks_exact(self.matrix.shape[1]).map(move |row| row[column])
    }

    /// The costs of an engine's row, if they lie side by side.
    fn in_a_run(&self, row: usize) -> Option<&[C]> {
        let [rows, columns] = self.matrix.shape;
        if rows <= columns {
            return Some(&self.matrix.costs[row * columns..][..columns]);
        }
        let (is_seen, copy) = self.copies.get(row)?;
        is_seen.swap(true, Relaxed).then(|| &copy.get_or_init(|| self.column(row).collect())[..])
    }
}

#[inline(always)]
fn fill<N>(buffer: &mut [N], numbers: impl Iterator<Item = N>) {
    buffer.iter_mut().zip(numbers).for_each(|(place, number)| *place = number);
}

impl<C: Cost> Rows<f64> for (&Stored<'_, C>, Reading) {
    fn row<'a>(&'a self, row: usize, buffer: &'a mut [f64]) -> &'a [f64] {
        let &(stored, reading) = self;
        match stored.in_a_run(row) {
            None => fill(buffer, stored.column(row).map(|cost| reading.of(cost))),
            Some(costs) => match C::as_floats(costs) {
                Some(floats) if reading.factor == 1.0 => return floats,
                _ => dispatch!(Level::new(), _simd => {
                    fill(buffer, costs.iter().map(|&cost| reading.of(cost)));
                }),
            },
        }
        buffer
    }
}

impl<C: Cost> Rows<i128> for (&Stored<'_, C>, i128) {
    fn row<'a>(&'a self, row: usize, buffer: &'a mut [i128]) -> &'a [i128] {
        let &(stored, sign) = self;
        match stored.in_a_run(row) {
            None => fill(buffer, stored.column(row).map(|cost| cost.whole() * sign)),
            Some(costs) => fill(buffer, costs.iter().map(|cost| cost.whole() * sign)),
        }
        buffer
    }
}

impl<C: Cost> Problem<C> for Stored<'_, C> {
    fn in_floats(&self, reading: Reading, floor: f64, care: Care) -> Result<Matching<f64>, Stop> {
        in_floats(&(self, reading), self.shape(), floor, care, self.budget)
    }

    fn in_integers(&self, sign: i128, care: Care) -> Result<Matching<i128>, Stop> {
        by_lists(&(self, sign), self.shape(), -i128::INFINITY, care, self.budget)
    }

    fn position(&self, test: &dyn Fn(f64) -> bool) -> Option<[usize; 2]> {
        let Matrix { shape: [_, width], costs, is_transposed } = self.matrix;
        let index = costs.iter().position(|cost| test(cost.float()))?;
        let [row, column] = [index / width, index % width];
        Some(if is_transposed { [column, row] } else { [row, column] })
    }
}

fn in_floats(
    source: &dyn Rows<f64>,
    shape @ [rows, columns]: [usize; 2],
    floor: f64,
    care: Care,
    budget: &Budget,
) -> Result<Matching<f64>, Stop> {
    match rows * columns {
        0 => Ok(Matching::new(0, vec![0.0; columns])),
        size if size <= SMALL => small::solve(source, shape, floor, care),
        _ => by_lists(source, shape, floor, care, budget),
    }
}

fn by_lists<N: Number>(
    source: &dyn Rows<N>,
    shape @ [rows, columns]: [usize; 2],
    floor: N,
    care: Care,
    budget: &Budget,
) -> Result<Matching<N>, Stop> {
    let is_reduced = care.may_bid && rows == columns;
    let (mut lists, prices) = Shortlists::new(source, shape, floor, is_reduced, budget)?;
    strategy::solve(rows, prices, &mut lists, care, budget)
}

/// Costs that are worked out a row at a time and never stored. Most rows are asked for a few times.
///
/// ```
/// use coin_assign::{Budget, Computed, Outcome};
///
/// let (here, there) = ([0.0, 10.0], [9.0, 2.5, 30.0]);
/// let fill = |row: usize, costs: &mut [f64]| {
///     costs.iter_mut().zip(there).for_each(|(cost, x)| *cost = f64::abs(here[row] - x));
/// };
/// let outcome = Computed::new(2, 3, &fill)?.assign(&Budget::default())?;
/// assert!(matches!(outcome, Outcome::Assigned(best) if best.cost() == 3.5));
/// # Ok::<(), coin_assign::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Computed<'a> {
    shape: [usize; 2],
    fill: &'a (dyn Fn(usize, &mut [f64]) + Sync),
    is_whole: bool,
}

impl<'a> Computed<'a> {
    /// `fill` writes the costs of a row, the same each time. Fails if rows outnumber columns.
    pub fn new(
        rows: usize,
        columns: usize,
        fill: &'a (dyn Fn(usize, &mut [f64]) + Sync),
    ) -> Result<Self, Error> {
        if rows > columns {
            let message = "computed costs may have no more rows than columns; swap the two";
            return Err(Error::new(ErrorKind::InvalidInput, message));
        }
        Ok(Self { shape: [rows, columns], fill, is_whole: false })
    }

    /// Promises that each cost is whole or infinite. The prices are then whole and exact, or else
    /// solving fails with [`ErrorKind::Overflow`], which it does not while rows × costs < 2^45.
    #[must_use]
    pub fn whole(self) -> Self {
        Self { is_whole: true, ..self }
    }

    /// An assignment of the least total, as by [`Matrix::assign`], in O(n + m) memory.
    pub fn assign(&self, budget: &Budget) -> Result<Outcome<f64>, Error> {
        check_size(self.shape, 0, budget)?;
        precision::solve::<f64>(&(*self, budget), Sense::Minimize, self.is_whole)
    }
}

impl fmt::Debug for Computed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Computed").field("shape", &self.shape).finish_non_exhaustive()
    }
}

impl Rows<f64> for (Computed<'_>, Reading) {
    fn row<'a>(&'a self, row: usize, buffer: &'a mut [f64]) -> &'a [f64] {
        (self.0.fill)(row, buffer);
        if self.1.factor != 1.0 {
            buffer.iter_mut().for_each(|cost| *cost = self.1.of(*cost));
        }
        buffer
    }
}

impl Problem<f64> for (Computed<'_>, &Budget) {
    fn in_floats(&self, reading: Reading, floor: f64, care: Care) -> Result<Matching<f64>, Stop> {
        in_floats(&(self.0, reading), self.0.shape, floor, care, self.1)
    }

    fn position(&self, test: &dyn Fn(f64) -> bool) -> Option<[usize; 2]> {
        let mut costs = vec![0.0; self.0.shape[1]];
        (0..self.0.shape[0]).find_map(|row| {
            (self.0.fill)(row, &mut costs);
            Some([row, costs.iter().position(|&cost| test(cost))?])
        })
    }
}
