//! Costs for some pairs only.

use coin_core::{Budget, Error, ErrorKind};

use crate::cost::{Cost, Sense};
use crate::matching::{Matching, Partners, Stop};
use crate::number::Number;
use crate::outcome::Outcome;
use crate::precision::{self, Care, Problem, Reading, check_size};
use crate::strategy;

/// The allowed pairs, in compressed rows. Of a pair that is given twice, the better cost counts.
///
/// ```
/// use coin_assign::{Budget, Outcome, Sense, Sparse};
///
/// // Row 0 may take column 0 for 1 or column 1 for 5; row 1 may take column 0 for 2.
/// let costs = Sparse::new(2, &[0, 2, 3], &[0, 1, 0], &[1_i64, 5, 2])?;
/// let outcome = costs.assign(Sense::Minimize, &Budget::default())?;
/// assert!(matches!(outcome, Outcome::Assigned(best) if best.cost() == 7));
/// # Ok::<(), coin_assign::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Sparse<'a, C> {
    width: usize,
    starts: &'a [usize],
    columns: &'a [u32],
    costs: &'a [C],
    is_transposed: bool,
}

impl<'a, C: Cost> Sparse<'a, C> {
    /// A matrix of `width` columns, in which row `i` has the `columns` and `costs` from `starts[i]`
    /// up to `starts[i + 1]`.
    pub fn new(
        width: usize,
        starts: &'a [usize],
        columns: &'a [u32],
        costs: &'a [C],
    ) -> Result<Self, Error> {
        let spans_all = (starts.first(), starts.last()) == (Some(&0), Some(&costs.len()));
        let fits = columns.len() == costs.len() && columns.iter().all(|&it| (it as usize) < width);
        if !(spans_all && starts.is_sorted() && fits) {
            let message = "in a sparse matrix the rows' starts must rise from 0 to the number of \
                           costs, and each cost needs a column within the width";
            return Err(Error::new(ErrorKind::InvalidInput, message));
        }
        Ok(Self { width, starts, columns, costs, is_transposed: false })
    }

    /// A best assignment. Fails on NaN, or when the budget runs out.
    ///
    /// With k pairs it takes O(n k log k) time at worst, and some dozens of passes over them on most
    /// inputs. Memory is O(n + m + k).
    pub fn assign(&self, sense: Sense, budget: &Budget) -> Result<Outcome<C::Total>, Error> {
        check_size([self.rows(), self.width], 28 * self.costs.len() as u64, budget)?;
        if self.rows() <= self.width {
            return precision::solve(&(*self, budget), sense, C::IS_WHOLE);
        }
        let mut starts = vec![0; self.width + 2];
        self.columns.iter().for_each(|&column| starts[column as usize + 2] += 1);
        (2..starts.len()).for_each(|index| starts[index] += starts[index - 1]);
        let (mut rows, mut costs) = (self.columns.to_vec(), self.costs.to_vec());
        for row in 0..self.rows() {
            for index in self.starts[row]..self.starts[row + 1] {
                let next = &mut starts[self.columns[index] as usize + 1];
                (rows[*next], costs[*next]) = (row as u32, self.costs[index]);
                *next += 1;
            }
        }
        let (starts, columns, costs) = (&starts[..=self.width], &rows[..], &costs[..]);
        let turned = Sparse { width: self.rows(), starts, columns, costs, is_transposed: true };
        Ok(turned.assign(sense, budget)?.transposed())
    }

    fn rows(&self) -> usize {
        self.starts.len() - 1
    }

    fn solve<N: Number>(
        &self,
        costs: Vec<N>,
        care: Care,
        budget: &Budget,
    ) -> Result<Matching<N>, Stop> {
        let mut lists = Lists { starts: self.starts, columns: self.columns, costs };
        let mut prices = vec![N::ZERO; self.width];
        if care.may_bid && self.rows() == self.width {
            let mut least = vec![N::INFINITY; self.width];
            for (columns, costs) in (0..self.rows()).map(|row| lists.listed(row)) {
                let shift = costs.iter().fold(N::INFINITY, |a, &b| a.lesser(b));
                for (&column, &cost) in columns.iter().zip(costs).filter(|_| shift < N::INFINITY) {
                    least[column as usize] = least[column as usize].lesser(cost - shift);
                }
            }
            for (price, least) in prices.iter_mut().zip(least) {
                *price = if least < N::INFINITY { -least } else { N::ZERO };
            }
        }
        strategy::solve(self.rows(), prices, &mut lists, care, budget)
    }
}

impl<C: Cost> Problem<C> for (Sparse<'_, C>, &Budget) {
    fn in_floats(&self, reading: Reading, floor: f64, care: Care) -> Result<Matching<f64>, Stop> {
        let costs: Vec<f64> = self.0.costs.iter().map(|&cost| reading.of(cost)).collect();
        if !costs.iter().all(|&cost| cost > floor) {
            return Err(Stop::Unfit);
        }
        self.0.solve(costs, care, self.1)
    }

    fn in_integers(&self, sign: i128, care: Care) -> Result<Matching<i128>, Stop> {
        self.0.solve(self.0.costs.iter().map(|cost| cost.whole() * sign).collect(), care, self.1)
    }

    fn position(&self, test: &dyn Fn(f64) -> bool) -> Option<[usize; 2]> {
        let index = self.0.costs.iter().position(|cost| test(cost.float()))?;
        let row = self.0.starts.partition_point(|&start| start <= index) - 1;
        let column = self.0.columns[index] as usize;
        Some(if self.0.is_transposed { [column, row] } else { [row, column] })
    }
}

struct Lists<'a, N> {
    starts: &'a [usize],
    columns: &'a [u32],
    costs: Vec<N>,
}

impl<N: Number> Partners<N> for Lists<'_, N> {
    #[inline(always)]
    fn listed(&self, row: usize) -> (&[u32], &[N]) {
        let range = self.starts[row]..self.starts[row + 1];
        (&self.columns[range.clone()], &self.costs[range])
    }
}
