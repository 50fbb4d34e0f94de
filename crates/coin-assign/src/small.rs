//! Jonker and Volgenant's method on a matrix that fits the cache, where a pass over a whole row in
//! vector instructions is quicker than lists and a heap.

use std::cell::Cell;

use fearless_simd::{Level, Simd, dispatch, f64x8, prelude::*};

use crate::matching::{FREE, Matching, Stop};
use crate::precision::Care;
use crate::shortlists::Rows;

/// The numbers in a vector.
const WIDTH: usize = 8;
/// The opening bids, for each row.
const BIDS: usize = 3;

/// With more rows, a bid for each pays for itself by the prices that it sets.
const FEW_ROWS: usize = 64;
/// The numbers of working space that a thread keeps between calls.
const MOST_KEPT: usize = 1 << 12;

thread_local! {
    /// Allocating it anew is a twentieth of the time for 20 × 20.
    static SPACE: Cell<Vec<f64>> = const { Cell::new(Vec::new()) };
}

/// No cost may lie at or below `floor`.
pub(crate) fn solve(
    source: &dyn Rows<f64>,
    [rows, columns]: [usize; 2],
    floor: f64,
    care: Care,
) -> Result<Matching<f64>, Stop> {
    let width = columns.next_multiple_of(WIDTH);
    let mut space = SPACE.take();
    // What an earlier call left in it is written over before it is read.
    space.resize((rows + 4) * width, 0.0);
    space[..width].fill(0.0);
    let mut buffer = vec![0.0; columns];
    for (row, costs) in space[4 * width..].chunks_exact_mut(width).enumerate() {
        costs[width - WIDTH..].copy_from_slice(&[f64::INFINITY; WIDTH]);
        costs[..columns].copy_from_slice(source.row(row, &mut buffer));
    }
    let (prices, rest) = space.split_at_mut(width);
    let (open_prices, rest) = rest.split_at_mut(width);
    let (distances, rest) = rest.split_at_mut(width);
    let (penalties, costs) = rest.split_at_mut(width);
    let mut matching = Matching::new(rows, buffer);
    dispatch!(Level::new(), simd => {
        let matching = &mut matching;
        Padded { simd, costs, prices, open_prices, distances, penalties, matching }.solve(floor, care)
    })?;
    matching.prices.copy_from_slice(&space[..columns]);
    if space.capacity() <= MOST_KEPT {
        SPACE.set(space);
    }
    Ok(matching)
}

/// Each row, and each slice by column, is padded to whole vectors.
struct Padded<'a, S> {
    simd: S,
    costs: &'a [f64],
    prices: &'a mut [f64],
    /// The prices during a search, with infinity for the columns that are settled.
    open_prices: &'a mut [f64],
    /// Infinite for those too.
    distances: &'a mut [f64],
    /// A column's number, and more if it is taken, so that the least is the one to prefer in a tie.
    penalties: &'a mut [f64],
    matching: &'a mut Matching<f64>,
}

const TAKEN: u32 = 1 << 20;

#[inline(always)]
fn vectors(numbers: &[f64]) -> std::slice::Iter<'_, [f64; WIDTH]> {
    numbers.as_chunks().0.iter()
}

#[inline(always)]
fn vectors_mut(numbers: &mut [f64]) -> std::slice::IterMut<'_, [f64; WIDTH]> {
    numbers.as_chunks_mut().0.iter_mut()
}

impl<'a, S: Simd> Padded<'a, S> {
    #[inline(always)]
    fn row(&self, row: usize) -> &'a [f64] {
        &self.costs[row * self.prices.len()..][..self.prices.len()]
    }

    #[inline(always)]
    fn solve(&mut self, floor: f64, care: Care) -> Result<(), Stop> {
        let (simd, rows) = (self.simd, self.matching.rows);
        let is_reduced = care.may_bid && rows == self.matching.row_of.len();
        let floor = f64x8::splat(simd, floor);
        for (index, prices) in vectors_mut(self.prices).enumerate() {
            let mut least = f64x8::splat(simd, f64::INFINITY);
            let mut is_fit = least.simd_gt(floor);
            for costs in vectors(&self.costs[index * WIDTH..]).step_by(self.distances.len() / WIDTH)
            {
                let costs = f64x8::load_array_ref(simd, costs);
                (least, is_fit) = (least.min(costs), is_fit & costs.simd_gt(floor));
            }
            if is_fit.any_false() {
                return Err(Stop::Unfit);
            }
            if is_reduced {
                least
                    .simd_lt(f64::INFINITY)
                    .select(-least, f64x8::splat(simd, 0.0))
                    .store_array(prices);
            }
        }
        for (column, penalty) in self.penalties.iter_mut().enumerate() {
            *penalty = f64::from(column as u32);
        }
        if is_reduced && rows <= FEW_ROWS {
            self.take_column_minima();
        }
        if care.may_bid {
            self.bid();
        }
        let mut visits = Vec::new();
        for row in 0..rows {
            if self.matching.column_of[row] == FREE {
                self.augment(row, &mut visits)?;
            }
        }
        Ok(())
    }

    /// Column reduction: a row that is cheapest for some column has it at 0, which no other beats.
    /// Unlike a bid, no row waits here for the one before.
    #[inline(always)]
    fn take_column_minima(&mut self) {
        let simd = self.simd;
        for row in 0..self.matching.rows {
            let mut found = None;
            let both = vectors(self.row(row)).zip(vectors(self.prices));
            for (index, (costs, prices)) in both.enumerate() {
                let own = f64x8::load_array_ref(simd, costs) + f64x8::load_array_ref(simd, prices);
                let zeros = own.simd_eq(0.0).to_bitmask();
                let column = index * WIDTH + zeros.trailing_zeros() as usize;
                found = std::hint::select_unpredictable(zeros != 0, Some(column), found);
            }
            if let Some(column) = found.filter(|&column| self.matching.row_of[column] == FREE) {
                self.take(row, column);
            }
        }
    }

    /// Augmenting row reduction, in sweeps over the free rows.
    #[inline(always)]
    fn bid(&mut self) {
        let simd = self.simd;
        let mut queue: Vec<u32> = Vec::with_capacity((BIDS + 1) * self.matching.rows);
        queue.extend(self.matching.free_rows());
        for next in 0..BIDS * self.matching.rows {
            let Some(&row) = queue.get(next) else { break };
            let costs = self.row(row as usize);
            let mut least = f64x8::splat(simd, f64::INFINITY);
            let mut second = least;
            let both = vectors(costs).zip(vectors(self.prices));
            for ((costs, prices), values) in both.zip(vectors_mut(self.distances)) {
                let own = f64x8::load_array_ref(simd, costs) + f64x8::load_array_ref(simd, prices);
                own.store_array(values);
                (least, second) = (least.min(own), second.min(least.max(own)));
            }
            let value = least.reduce_min();
            if value == f64::INFINITY {
                continue;
            }
            let is_least = least.simd_eq(value);
            let is_tied = is_least.to_bitmask().count_ones() > 1;
            let second = if is_tied { value } else { is_least.select(second, least).reduce_min() };
            let column = self.column_at(value);
            let rise = if second < f64::INFINITY { second - value } else { 0.0 };
            let holder = self.matching.row_of[column];
            if holder != FREE {
                if rise == 0.0 {
                    continue;
                }
                self.matching.column_of[holder as usize] = FREE;
                queue.push(holder);
            }
            self.prices[column] += rise;
            self.take(row as usize, column);
        }
    }

    #[inline(always)]
    fn take(&mut self, row: usize, column: usize) {
        self.matching.take(row, column, self.row(row)[column]);
        self.penalties[column] = f64::from(column as u32 + TAKEN);
    }

    /// A column at this distance, and a free one if there is any.
    #[inline(always)]
    fn column_at(&self, distance: f64) -> usize {
        let none = f64x8::splat(self.simd, f64::INFINITY);
        let mut first = none;
        for (distances, penalties) in vectors(self.distances).zip(vectors(self.penalties)) {
            let is_there = f64x8::load_array_ref(self.simd, distances).simd_eq(distance);
            first = first.min(is_there.select(f64x8::load_array_ref(self.simd, penalties), none));
        }
        (first.reduce_min() as u32 % TAKEN) as usize
    }

    /// Gives `start` a column along a shortest path. The passes do not note where each distance
    /// came from; the few steps of the path are found again afterwards.
    #[inline(always)]
    fn augment(&mut self, start: usize, visits: &mut Vec<Visit>) -> Result<(), Stop> {
        let simd = self.simd;
        self.open_prices.copy_from_slice(self.prices);
        self.distances.fill(f64::INFINITY);
        visits.clear();
        let (mut row, mut offset) = (start, 0.0);
        let length = loop {
            let mut least = f64x8::splat(simd, f64::INFINITY);
            let both = vectors(self.row(row)).zip(vectors(self.open_prices));
            for ((costs, prices), distances) in both.zip(vectors_mut(self.distances)) {
                let values =
                    f64x8::load_array_ref(simd, costs) + f64x8::load_array_ref(simd, prices);
                let nearer = (values + offset).min(f64x8::load_array_ref(simd, distances));
                nearer.store_array(distances);
                least = least.min(nearer);
            }
            let distance = least.reduce_min();
            if !distance.is_finite() {
                return Err(self.matching.stuck(start, visits.iter().map(|visit| visit.nearest)));
            }
            let nearest = self.column_at(distance);
            visits.push(Visit { row, offset, nearest, distance });
            if self.matching.row_of[nearest] == FREE {
                break distance;
            }
            (self.open_prices[nearest], self.distances[nearest]) = (f64::INFINITY, f64::INFINITY);
            row = self.matching.row_of[nearest] as usize;
            offset = distance - (self.matching.paid[row] + self.prices[nearest]);
        };
        let mut remaining = visits.len();
        while remaining > 0 {
            let Visit { nearest, distance, .. } = visits[remaining - 1];
            let price = self.prices[nearest];
            let leads_there =
                |it: &Visit| self.row(it.row)[nearest] + price + it.offset == distance;
            remaining = visits[..remaining].iter().position(leads_there).unwrap_or(0);
            self.take(visits[remaining].row, nearest);
        }
        for visit in visits {
            self.prices[visit.nearest] += (length - visit.distance).max(0.0);
        }
        Ok(())
    }
}

/// A row that a search went through, and the column that was nearest after it.
#[derive(Clone, Copy)]
struct Visit {
    row: usize,
    /// What the row adds to a column's value to give its distance.
    offset: f64,
    nearest: usize,
    distance: f64,
}
