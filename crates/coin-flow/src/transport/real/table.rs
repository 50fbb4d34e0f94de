//! Costs that are read a row at a time.

use coin_assign::{Computed, Outcome};
use coin_core::{Budget, Error, ErrorKind};
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::coupling::Coupling;
use super::masses::{Masses, stuck};
use super::rounding::{Coins, Quantum, Range, precisely};
use crate::simplex::{Meter, Word};
use crate::transport::dense::{self, DenseCosts};
use crate::transport::optimum::Optimum;

/// The costs that one thread looks over at a time.
const COSTS_PER_TASK: usize = 1 << 16;
/// Adding this to a float below 2^51 rounds it, and leaves the result in the last bits.
const CARRIER: f64 = (3_u64 << 51) as f64;

/// The rows are the sources, unless there are more sinks.
pub(super) trait Rows: Sync {
    fn range(&self) -> Range;

    fn row<'a>(&'a self, row: usize, buffer: &'a mut Vec<f64>) -> &'a [f64];

    /// Whether rows take so long to get that a table of them is worth its memory.
    fn is_slow(&self) -> bool;

    fn cost(&self, source: usize, sink: usize) -> f64;
}

/// A matrix with a row for each source.
pub(super) struct Given<'a> {
    costs: &'a [f64],
    shape: [usize; 2],
}

impl<'a> Given<'a> {
    pub(super) fn new(costs: &'a [f64], shape: [usize; 2]) -> Self {
        Self { costs, shape }
    }
}

impl Rows for Given<'_> {
    fn range(&self) -> Range {
        self.costs.par_chunks(COSTS_PER_TASK).map(Range::of).reduce(|| Range::EMPTY, Range::with)
    }

    fn row<'a>(&'a self, row: usize, buffer: &'a mut Vec<f64>) -> &'a [f64] {
        if !self.is_slow() {
            return &self.costs[row * self.shape[1]..][..self.shape[1]];
        }
        buffer.clear();
        buffer.extend(self.costs.chunks_exact(self.shape[1]).map(|costs| costs[row]));
        buffer
    }

    fn is_slow(&self) -> bool {
        self.shape[1] > self.shape[0]
    }

    fn cost(&self, source: usize, sink: usize) -> f64 {
        self.costs[source * self.shape[1] + sink]
    }
}

pub(super) fn solve(
    masses: &Masses<'_>,
    rows: &dyn Rows,
    budget: &Budget,
) -> Result<Coupling, Error> {
    let range = rows.range();
    if let Some(mass) = masses.one_to_one() {
        let size = masses.shape()[0];
        let fill = |row: usize, costs: &mut [f64]| {
            for (cost, &given) in costs.iter_mut().zip(rows.row(row, &mut Vec::new())) {
                *cost = if given.is_finite() { given } else { f64::INFINITY };
            }
        };
        let costs = Computed::new(size, size, &fill)?;
        match (if range.is_whole { costs.whole() } else { costs }).assign(budget) {
            Ok(Outcome::Assigned(best)) => return Ok(Coupling::of_assignment(&best, mass)),
            Ok(Outcome::Stuck(rows)) => return Err(stuck(&rows, size)),
            Err(error) if error.kind() == ErrorKind::Overflow => {}
            Err(error) => return Err(error),
        }
    }
    let (coins, meter) = (Coins::new(masses), &mut Meter::new(budget));
    let path_bits = (masses.shape()[1 - coins.row_side] + 2).ilog2() + 2;
    precisely(range, masses.is_whole, [(58 - path_bits).min(50), 120 - path_bits], |quantum| {
        let optimum = match coins.grains(2 << quantum.bits).fit::<i64>() {
            true => in_width::<i64>(&coins, rows, quantum, meter)?.widened(),
            false => in_width::<i128>(&coins, rows, quantum, meter)?,
        };
        coins.coupling(&optimum, quantum.unit, |source, sink| rows.cost(source, sink))
    })
}

fn in_width<W: Word>(
    coins: &Coins<'_>,
    rows: &dyn Rows,
    quantum: Quantum,
    meter: &mut Meter<'_>,
) -> Result<Optimum<W>, Error> {
    let curves = coins.grains(2 << quantum.bits).curves(coins.rows, coins.terms());
    let (per_unit, most) = (1.0 / quantum.unit, quantum.most());
    let fill = |row: usize, costs: &mut [W]| {
        let buffer = &mut Vec::new();
        let floats = rows.row(row, buffer);
        dispatch!(Level::new(), _simd => {
            for (cost, &float) in costs.iter_mut().zip(floats) {
                let units = if float * per_unit < most { float * per_unit } else { most };
                let whole = match size_of::<W>() {
                    ..=8 => ((units + CARRIER).to_bits().wrapping_sub(CARRIER.to_bits()) as i64).into(),
                    _ => units.round() as i128,
                };
                *cost = if float.abs() < f64::INFINITY { W::narrow(whole) } else { W::ENDLESS };
            }
        });
    };
    let shape = [coins.rows, curves.len() - coins.rows];
    let is_stored = rows.is_slow() || size_of::<W>() > 8 || curves.len() < 1024;
    let table = match is_stored.then(|| DenseCosts::stored(shape, fill, meter)) {
        Some(Ok(table)) => table,
        Some(Err(error)) if error.kind() != ErrorKind::MemoryLimit => return Err(error),
        _ => DenseCosts::computed(shape, &fill, meter)?,
    };
    dense::solve(&table, &curves, meter)
}
