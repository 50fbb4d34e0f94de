//! One seat's running account of a pact.
//!
//! No row's loss exceeds the temptation G, so rounding moves the mean gain L by a tiny part of
//! G + L, and floats are enough for G / (G + L). They are not enough for the sign of L, which
//! parts "never" from "nearly 1": when L is within its rounding error of 0, it is found exactly.

use coin_core::{Budget, Error, Progress};

use super::exact_sum::sum_of_powers;
use super::{Exponent, Stake};

/// Comfortably above the relative error of one difference of utility.
const ROUNDING: f64 = 1e-12;

/// A seat's holding before and after one row's plan.
#[derive(Clone, Copy, Debug)]
pub(super) struct Change {
    pub(super) before: u64,
    pub(super) after: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ledger {
    temptation: f64,
    tempting_row: usize,
    gains: Sum,
    losses: Sum,
}

impl Ledger {
    pub(super) fn record(&mut self, row: usize, change: Change, outflow: u64, exponent: &Exponent) {
        let Change { before, after } = change;
        let temptation = exponent.rise(after, outflow);
        if temptation > self.temptation {
            (self.temptation, self.tempting_row) = (temptation, row);
        }
        let side = if after > before { &mut self.gains } else { &mut self.losses };
        side.add(exponent.rise(before.min(after), before.abs_diff(after)));
    }

    /// `changes` repeats the `rows` that were recorded. The caller holds `bytes` already.
    pub(super) fn stake(
        &self,
        rows: usize,
        changes: impl Iterator<Item = Change>,
        exponent: &Exponent,
        bytes: u64,
        budget: &Budget,
    ) -> Result<Stake, Error> {
        let (gains, losses) = (self.gains.total, self.losses.total);
        let mut net = gains - losses;
        if net.abs() < ROUNDING * (gains + losses) {
            let needed = bytes + (2 * rows * size_of::<(u64, i64)>()) as u64;
            budget.check_memory(needed, Progress::new("exact powers", 0))?;
            let terms = changes.flat_map(|Change { before, after }| [(after, 1), (before, -1)]);
            net = sum_of_powers(terms.collect(), &exponent.as_fraction().0, budget)?;
        }
        Ok(Stake::new(self.temptation, self.tempting_row, net / rows as f64))
    }
}

/// Kahan's sum, whose error does not grow with the number of rows.
#[derive(Clone, Copy, Debug, Default)]
struct Sum {
    total: f64,
    excess: f64,
}

impl Sum {
    fn add(&mut self, term: f64) {
        let term = term - self.excess;
        let total = self.total + term;
        self.excess = (total - self.total) - term;
        self.total = total;
    }
}
