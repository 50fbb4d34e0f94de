//! What solving gives.

use std::fmt;

use coin_core::internal::listed;

/// A best assignment, or the reason that there is none.
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome<T> {
    /// Each row or each column, whichever are fewer, has a partner.
    Assigned(Assignment<T>),
    /// Too many pairs are forbidden.
    Stuck(Stuck),
}

/// A best assignment, and prices that prove it so.
///
/// A row's and a column's price add up to at most their cost, and to just that if they are paired.
/// Prices on the longer side are at most 0, and are 0 without a partner. So all the prices add up to
/// the total, and no assignment costs less. Under [`Maximize`](crate::Sense::Maximize), read "at
/// least" for "at most".
#[derive(Clone, Debug, PartialEq)]
pub struct Assignment<T> {
    pub(crate) cost: T,
    pub(crate) pairs: Vec<(usize, usize)>,
    pub(crate) row_prices: Vec<T>,
    pub(crate) column_prices: Vec<T>,
}

impl<T: Copy> Assignment<T> {
    /// The total of the pairs' costs.
    pub fn cost(&self) -> T {
        self.cost
    }

    /// Each row that has a partner, in rising order, and its column.
    pub fn pairs(&self) -> &[(usize, usize)] {
        &self.pairs
    }

    /// A price for each row.
    pub fn row_prices(&self) -> &[T] {
        &self.row_prices
    }

    /// A price for each column.
    pub fn column_prices(&self) -> &[T] {
        &self.column_prices
    }
}

/// Some rows that together may take fewer columns than they number, or the other way round.
///
/// It displays as a sentence that counts them from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stuck {
    pub(crate) rows: Vec<usize>,
    pub(crate) columns: Vec<usize>,
}

impl Stuck {
    /// The rows, in rising order. They are the stuck side if they outnumber the columns.
    pub fn rows(&self) -> &[usize] {
        &self.rows
    }

    /// The columns, in rising order.
    pub fn columns(&self) -> &[usize] {
        &self.columns
    }
}

impl fmt::Display for Stuck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut sides = [("row", &self.rows), ("column", &self.columns)];
        sides.sort_by_key(|(_, side)| side.len());
        let [partners, stuck] = sides.map(|(noun, side)| listed(noun, side, |it| it.to_string()));
        match sides[0] {
            (noun, side) if side.is_empty() => write!(f, "{stuck} may take no {noun}"),
            _ => write!(f, "{stuck} may take only {partners}, which is one too few"),
        }
    }
}

impl<T> Outcome<T> {
    /// The outcome for the transposed matrix.
    pub(crate) fn transposed(self) -> Self {
        match self {
            Self::Stuck(Stuck { rows, columns }) => {
                Self::Stuck(Stuck { rows: columns, columns: rows })
            }
            Self::Assigned(mut best) => {
                best.pairs.iter_mut().for_each(|pair| *pair = (pair.1, pair.0));
                best.pairs.sort_unstable();
                std::mem::swap(&mut best.row_prices, &mut best.column_prices);
                Self::Assigned(best)
            }
        }
    }
}
