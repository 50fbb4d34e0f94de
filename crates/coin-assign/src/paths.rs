//! Shortest augmenting paths (Jonker and Volgenant, 1987), by Dijkstra's method over the lists.
//!
//! Every row that has a column has its best one. A search keeps that so, by raising the prices of
//! the columns that it passed. The columns off a row's list wait in the heap as one entry, at the
//! list's bound, and are read only if the search gets that far.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::matching::{FREE, Matching, Meter, Partners, Stop};
use crate::number::Number;
use crate::scan;

/// The two highest of an entry's 32 low bits say what it is. The rest are its column or row.
const COLUMN: u32 = 0;
const STALE_LIST: u32 = 1 << 30;
const FRESH_LIST: u32 = 2 << 30;
const KIND: u32 = 3 << 30;

pub(crate) struct Search<N> {
    /// By column, like the next.
    distances: Vec<N>,
    /// The row that it was reached from, and that pair's cost.
    steps: Vec<(u32, N)>,
    /// By row: its distance, less the value of its column.
    offsets: Vec<N>,
    reached: Vec<u32>,
    heap: BinaryHeap<Reverse<u128>>,
    /// The distance that the search has got to.
    radius: N,
    /// The nearest free column so far, and its distance. Nothing further away matters.
    end: (u32, N),
    /// Over all searches, the columns that were as far away as the one before, and the others.
    ties: u64,
    rises: u64,
    /// All free columns, and perhaps some that have been taken since.
    free: Vec<u32>,
    found: Vec<u32>,
}

impl<N: Number> Search<N> {
    pub(crate) fn new(columns: usize) -> Self {
        Self {
            distances: vec![N::INFINITY; columns],
            steps: vec![(FREE, N::ZERO); columns],
            offsets: vec![N::ZERO; columns],
            reached: Vec::new(),
            heap: BinaryHeap::new(),
            radius: N::ZERO,
            end: (FREE, N::INFINITY),
            ties: 0,
            rises: 0,
            free: (0..columns as u32).collect(),
            found: Vec::new(),
        }
    }

    pub(crate) fn is_mostly_tied(&self) -> bool {
        self.ties > self.rises
    }

    /// Gives the free row `start` a column, and returns the length of the path.
    pub(crate) fn augment(
        &mut self,
        start: usize,
        matching: &mut Matching<N>,
        partners: &mut impl Partners<N>,
        meter: &mut Meter<'_>,
    ) -> Result<N, Stop> {
        (self.radius, self.end) = (N::ZERO, (FREE, N::INFINITY));
        let mut has_met_filler = start >= matching.rows;
        if has_met_filler {
            let least = matching.prices.iter().fold(N::INFINITY, |a, &b| a.lesser(b));
            self.offsets[start] = -least;
            self.leave_filler(start, matching, meter)?;
        } else {
            let (columns, costs) = partners.listed(start);
            let values = columns.iter().zip(costs).map(|(&j, &c)| c + matching.prices[j as usize]);
            self.offsets[start] = -values.fold(partners.bound(start), N::lesser);
            self.leave_by_list(start, STALE_LIST, matching, partners);
        }
        while let Some(Reverse(entry)) = self.heap.pop()
            && entry >> 32 < self.end.1.rank()
        {
            let index = (entry as u32 & !KIND) as usize;
            match entry as u32 & KIND {
                COLUMN if entry >> 32 > self.distances[index].rank() => {}
                COLUMN => {
                    let row = matching.row_of[index] as usize;
                    let (distance, paid) = (self.distances[index], matching.paid[row]);
                    let is_tied =
                        distance - self.radius <= paid.noise() + matching.prices[index].noise();
                    self.ties += u64::from(is_tied);
                    self.rises += u64::from(!is_tied);
                    self.radius = distance;
                    self.offsets[row] = distance - (paid + matching.prices[index]);
                    meter.count(1)?;
                    if row < matching.rows {
                        self.leave_by_list(row, STALE_LIST, matching, partners);
                    } else if !std::mem::replace(&mut has_met_filler, true) {
                        self.leave_filler(row, matching, meter)?;
                    }
                }
                STALE_LIST => {
                    meter.count_row(matching.prices.len())?;
                    partners.renew(index, &matching.prices);
                    self.leave_by_list(index, FRESH_LIST, matching, partners);
                }
                _ => self.leave_by_any(index, partners.whole_row(index), matching, meter)?,
            }
        }
        self.heap.clear();
        let (mut column, length) = self.end;
        if column == FREE {
            return Err(matching.stuck(start, self.reached.iter().map(|&it| it as usize)));
        }
        for column in self.reached.drain(..).map(|column| column as usize) {
            let distance = std::mem::replace(&mut self.distances[column], N::INFINITY);
            matching.prices[column] += (length - distance).greater(N::ZERO);
        }
        while column != FREE {
            let (row, cost) = self.steps[column as usize];
            let left = matching.column_of[row as usize];
            matching.take(row as usize, column as usize, cost);
            column = left;
        }
        Ok(length)
    }

    #[inline(always)]
    fn leave_by_list(
        &mut self,
        row: usize,
        kind: u32,
        matching: &Matching<N>,
        partners: &impl Partners<N>,
    ) {
        let ((columns, costs), offset) = (partners.listed(row), self.offsets[row]);
        for (&column, &cost) in columns.iter().zip(costs) {
            self.relax(row, offset, column, cost, matching);
        }
        let bound = partners.bound(row);
        if bound < N::INFINITY && offset + bound < self.end.1 {
            self.push((offset + bound).greater(self.radius), kind | row as u32);
        }
    }

    /// The free columns come first, since they limit what else is worth a look.
    fn leave_by_any(
        &mut self,
        row: usize,
        costs: &[N],
        matching: &Matching<N>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let (mut found, offset) = (std::mem::take(&mut self.found), self.offsets[row]);
        self.free.retain(|&column| matching.row_of[column as usize] == FREE);
        for place in 0..self.free.len() {
            self.relax(row, offset, self.free[place], costs[self.free[place] as usize], matching);
        }
        let limit = self.end.1;
        found.clear();
        let is_near = |value: N| offset + value < limit;
        scan::find([costs, &matching.prices], 0, (limit - offset, is_near), usize::MAX, &mut found);
        found.iter().for_each(|&it| self.relax(row, offset, it, costs[it as usize], matching));
        meter.count((found.len() + self.free.len()) as u64 / 16)?;
        self.found = found;
        Ok(meter.count_row(costs.len())?)
    }

    /// Fillers are all alike, so only the first that a search meets leads anywhere new.
    fn leave_filler(
        &mut self,
        row: usize,
        matching: &Matching<N>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        self.leave_by_any(row, &vec![N::ZERO; matching.prices.len()], matching, meter)
    }

    #[inline(always)]
    fn relax(&mut self, row: usize, offset: N, column: u32, cost: N, matching: &Matching<N>) {
        let index = column as usize;
        // A float's error must not lead back to a column that is settled.
        let distance = self.radius.greater(offset + (cost + matching.prices[index]));
        if distance < self.distances[index].lesser(self.end.1) {
            self.steps[index] = (row as u32, cost);
            if matching.row_of[index] == FREE {
                self.end = (column, distance);
                return;
            }
            if self.distances[index] == N::INFINITY {
                self.reached.push(column);
            }
            self.distances[index] = distance;
            self.push(distance, column);
        }
    }

    #[inline(always)]
    fn push(&mut self, distance: N, what: u32) {
        self.heap.push(Reverse(distance.rank() << 32 | u128::from(what)));
    }
}
