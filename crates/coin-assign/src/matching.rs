//! A partial assignment with prices, and the costs as the engines see them.
//!
//! Inside the engines there are no more rows than columns, and a row wants the column whose *value*,
//! its cost plus its price, is least. Prices only ever rise.

use coin_core::{Budget, Error, Progress};

use crate::number::Number;
use crate::outcome::Stuck;

/// Stands for no row or no column.
pub(crate) const FREE: u32 = u32::MAX;
/// The work between two looks at the budget.
const WORK_PER_CHECK: u64 = 1 << 13;

/// Each row's likely columns, and a way to the others. A sparse matrix has no others.
pub(crate) trait Partners<N: Number> {
    /// The likely columns, and their costs.
    fn listed(&self, row: usize) -> (&[u32], &[N]);

    /// No other column has a lower value. It stays true, as prices only rise.
    fn bound(&self, _row: usize) -> N {
        N::INFINITY
    }

    /// Lists the columns that are best at these prices.
    fn renew(&mut self, _row: usize, _prices: &[N]) {}

    /// The costs of all columns.
    fn whole_row(&mut self, _row: usize) -> &[N] {
        &[]
    }
}

/// Why an engine gave no assignment.
pub(crate) enum Stop {
    Stuck(Stuck),
    /// A cost is NaN, or too large for the arithmetic.
    Unfit,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// Counts work, in which reading one row's list is 1.
pub(crate) struct Meter<'a> {
    budget: &'a Budget,
    pub(crate) work: u64,
    next_check: u64,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(budget: &'a Budget) -> Self {
        Self { budget, work: 0, next_check: 0 }
    }

    #[inline(always)]
    pub(crate) fn count(&mut self, work: u64) -> Result<(), Error> {
        self.work += work;
        if self.work < self.next_check {
            return Ok(());
        }
        self.next_check = self.work + WORK_PER_CHECK;
        self.budget.check(Progress::new("steps", self.work))
    }

    /// Counts a pass over a whole row.
    pub(crate) fn count_row(&mut self, columns: usize) -> Result<(), Error> {
        self.count(2 + columns as u64 / 128)
    }
}

pub(crate) struct Matching<N> {
    /// The rows that the matrix has. Any further ones are *fillers*, which take any column for
    /// nothing and make the problem square.
    pub(crate) rows: usize,
    /// By row.
    pub(crate) column_of: Vec<u32>,
    pub(crate) paid: Vec<N>,
    /// By column.
    pub(crate) row_of: Vec<u32>,
    pub(crate) prices: Vec<N>,
}

impl<N: Number> Matching<N> {
    pub(crate) fn new(rows: usize, prices: Vec<N>) -> Self {
        let (column_of, paid) = (vec![FREE; rows], vec![N::ZERO; rows]);
        Self { rows, column_of, paid, row_of: vec![FREE; prices.len()], prices }
    }

    /// Gives `column` to `row`, and returns the row that had it.
    #[inline(always)]
    pub(crate) fn take(&mut self, row: usize, column: usize, cost: N) -> u32 {
        (self.column_of[row], self.paid[row]) = (column as u32, cost);
        std::mem::replace(&mut self.row_of[column], row as u32)
    }

    pub(crate) fn free_rows(&self) -> impl Iterator<Item = u32> {
        (0..).zip(&self.column_of).filter(|&(_, &column)| column == FREE).map(|(row, _)| row)
    }

    pub(crate) fn add_fillers(&mut self) {
        self.column_of.resize(self.prices.len(), FREE);
        self.paid.resize(self.prices.len(), N::ZERO);
    }

    /// Raises all prices to the highest that a filler pays, so that none has a better choice.
    pub(crate) fn level_fillers(&mut self) -> Option<N> {
        let held = self.column_of[self.rows..].iter().filter(|&&column| column != FREE);
        let level = held.map(|&column| self.prices[column as usize]).reduce(N::greater)?;
        self.prices.iter_mut().for_each(|price| *price = price.greater(level));
        Some(level)
    }

    /// Frees the fillers' columns, at a price of 0.
    pub(crate) fn remove_fillers(&mut self) {
        let Some(level) = self.level_fillers() else { return };
        for (price, &row) in self.prices.iter_mut().zip(&self.row_of) {
            *price = if (row as usize) < self.rows { *price - level } else { N::ZERO };
        }
        self.column_of.truncate(self.rows);
        self.paid.truncate(self.rows);
    }

    /// The failure of a search from `row` that reached only these columns, none of them free.
    pub(crate) fn stuck(&self, row: usize, reached: impl Iterator<Item = usize>) -> Stop {
        let mut columns: Vec<usize> = reached.collect();
        let holders = columns.iter().map(|&column| self.row_of[column] as usize);
        let mut rows: Vec<usize> = holders.chain([row]).collect();
        rows.sort_unstable();
        columns.sort_unstable();
        Stop::Stuck(Stuck { rows, columns })
    }
}
