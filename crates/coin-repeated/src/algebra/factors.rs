//! Sparse LU factors modulo a prime.
//!
//! Pivots stay on the diagonal, where a diagonally dominant matrix never has a 0 (modulo the prime
//! it may, by rare accident). Among them Markowitz's rule picks the one that fills in least.

use std::mem::take;

use coin_core::{Budget, Error, Progress};

use super::modular::Prime;

/// Columns in rising order, each with its value.
pub(super) type Row = Vec<(u32, u64)>;

/// An entry, its place in its column's list, and the slack of growing vectors.
const BYTES_PER_ENTRY: u64 = 40;

pub(super) struct Factors {
    pub(super) prime: Prime,
    /// The pivots in order, each with its inverse.
    pivots: Vec<(usize, u64)>,
    lower: Vec<Row>,
    upper: Vec<Row>,
    pub(super) bytes: u64,
}

impl Factors {
    /// `None` if a pivot is 0 modulo this prime.
    pub(super) fn new(
        prime: Prime,
        mut rows: Vec<Row>,
        budget: &Budget,
    ) -> Result<Option<Self>, Error> {
        let size = rows.len();
        let mut users = vec![Vec::new(); size];
        for (index, row) in rows.iter().enumerate() {
            row.iter().for_each(|&(column, _)| users[column as usize].push(index as u32));
        }
        let mut heights: Vec<usize> = users.iter().map(Vec::len).collect();
        let mut entries: usize = heights.iter().sum();
        let (mut waiting, mut is_done): (Vec<usize>, _) = ((0..size).collect(), vec![false; size]);
        let (mut pivots, mut lower, mut merged) = (Vec::new(), vec![Row::new(); size], Row::new());
        while let Some(place) = (0..waiting.len()).min_by_key(|&place| {
            rows[waiting[place]].len().saturating_sub(1) * heights[waiting[place]].saturating_sub(1)
        }) {
            let progress = Progress::new("pivots", pivots.len() as u64).with_total(size as u64);
            budget.check(progress)?;
            let pivot = waiting.swap_remove(place);
            is_done[pivot] = true;
            let mut pivot_row = take(&mut rows[pivot]);
            let inverse = match remove(&mut pivot_row, pivot) {
                0 => return Ok(None),
                value => prime.inverse(value),
            };
            pivot_row.iter().for_each(|&(column, _)| heights[column as usize] -= 1);
            for user in take(&mut users[pivot]).into_iter().filter(|&row| !is_done[row as usize]) {
                budget.check_memory(entries as u64 * BYTES_PER_ENTRY, progress)?;
                let row = &mut rows[user as usize];
                let factor = prime.product(remove(row, pivot), inverse);
                lower[user as usize].push((pivot as u32, factor));
                subtract(prime, row, factor, &pivot_row, &mut merged, |column| {
                    users[column].push(user);
                    heights[column] += 1;
                    entries += 1;
                });
            }
            rows[pivot] = pivot_row;
            pivots.push((pivot, inverse));
        }
        let bytes = entries as u64 * BYTES_PER_ENTRY;
        Ok(Some(Self { prime, pivots, lower, upper: rows, bytes }))
    }

    /// Turns a right-hand side into the solution.
    pub(super) fn solve(&self, vector: &mut [u64]) {
        let prime = self.prime;
        for &(row, _) in &self.pivots {
            vector[row] = prime.difference(vector[row], prime.dot(&self.lower[row], vector));
        }
        for &(row, inverse) in self.pivots.iter().rev() {
            let rest = prime.difference(vector[row], prime.dot(&self.upper[row], vector));
            vector[row] = prime.product(rest, inverse);
        }
    }
}

fn remove(row: &mut Row, column: usize) -> u64 {
    let place = row.binary_search_by_key(&(column as u32), |&(column, _)| column);
    place.map_or(0, |place| row.remove(place).1)
}

/// Takes `factor` times `other` from `row`, and reports each column that is new to it.
fn subtract(
    prime: Prime,
    row: &mut Row,
    factor: u64,
    other: &Row,
    merged: &mut Row,
    mut fill: impl FnMut(usize),
) {
    let (times, mut own) = (prime.times(factor), row.iter().copied().peekable());
    merged.clear();
    for &(column, value) in other {
        while let Some(entry) = own.next_if(|&(earlier, _)| earlier < column) {
            merged.push(entry);
        }
        let present = own.next_if(|&(same, _)| same == column).unwrap_or_else(|| {
            fill(column as usize);
            (column, 0)
        });
        merged.push((column, prime.difference(present.1, times(value))));
    }
    merged.extend(own);
    row.clone_from(merged);
}
