//! Any small graph: the Markov chain on all 2^N sets of passers.
//!
//! Steps that change nothing are left out, so the chance x of taking over solves x = Qx, with 0
//! where all keep and 1 where all pass. Chances can be tiny, so every error is measured against the
//! chance of its own state.

use coin_core::internal::flag;
use coin_core::{Budget, Error, ErrorKind, Progress};

use super::{Fixation, gmres};
use crate::population::donation::Fitness;
use crate::population::graph::Graph;

const MOST_SEATS: usize = 16;
/// Up to here the dense matrix is small enough to eliminate.
const MOST_ELIMINATED: usize = 10;
/// A smaller chance may have lost digits to underflow.
const LEAST_CHANCE: f64 = 1e-280;
const FIRST_SWEEPS: usize = 8;
const MOST_CORRECTIONS: usize = 40;
const TOLERANCE: f64 = 1e-11;

pub(in crate::population) fn on_graph(
    graph: &Graph,
    fitness: &Fitness,
    budget: &Budget,
) -> Result<Fixation, Error> {
    let (seats, selection) = (graph.seat_count(), flag("selection"));
    if seats > MOST_SEATS {
        let message = format!(
            "the chance of taking over needs a chain of 2^{seats} states here; it is found on rings \
             and complete graphs, and on other graphs of up to {MOST_SEATS} seats; leave out \
             {selection} to get the critical ratio alone"
        );
        return Err(Error::new(ErrorKind::SizeLimit, message));
    }
    let chain = Chain::new(graph, fitness, budget)?;
    let chances = match seats {
        ..=MOST_ELIMINATED => Some(chain.eliminate(budget)?),
        _ => chain.iterate(budget)?,
    };
    let mean = chances.map(|of| (0..seats).map(|seat| of[1 << seat]).sum::<f64>() / seats as f64);
    mean.filter(|&mean| mean > LEAST_CHANCE).map(|mean| Fixation { ln: mean.ln() }).ok_or_else(|| {
        let message = format!(
            "under so strong a selection the chance of taking over cannot be found to nine digits; \
             bring {selection} nearer to 0"
        );
        Error::new(ErrorKind::SizeLimit, message)
    })
}

/// A state has a bit for each seat, set if it passes.
pub(super) struct Chain {
    seats: usize,
    /// The state in which all pass.
    last: usize,
    /// For each state, the chance that each seat is the next to change.
    flips: Vec<f64>,
}

impl Chain {
    pub(super) fn new(graph: &Graph, fitness: &Fitness, budget: &Budget) -> Result<Self, Error> {
        let (seats, fitness) = (graph.seat_count(), fitness.rounded());
        let last = (1 << seats) - 1;
        let mut chain = Self { seats, last, flips: Vec::new() };
        budget.check_memory(chain.bytes(), Progress::new("states", 0))?;
        chain.flips = vec![0.0; (last + 1) * seats];
        for (state, flips) in chain.flips.chunks_mut(seats).enumerate().take(last).skip(1) {
            budget.check(Progress::new("states", state as u64))?;
            let passes = |seat: usize| state >> seat & 1;
            // A seat's keeping neighbours and its passing ones, each with some weight.
            let sides = |seat: usize, weight: &dyn Fn(usize) -> f64| {
                graph.neighbours(seat).iter().fold([0.0; 2], |mut sides, to| {
                    sides[passes(to.seat())] += to.weight as f64 * weight(to.seat());
                    sides
                })
            };
            let mut fitnesses = [0.0; MOST_SEATS];
            for (seat, own) in fitnesses[..seats].iter_mut().enumerate() {
                let [keeping, passing] = sides(seat, &|_| 1.0);
                *own = fitness(passes(seat) == 1, passing, keeping + passing);
            }
            for (seat, flip) in flips.iter_mut().enumerate() {
                let sides = sides(seat, &|other| fitnesses[other]);
                *flip = sides[1 - passes(seat)] / (sides[0] + sides[1]);
            }
            let total: f64 = flips.iter().sum();
            flips.iter_mut().for_each(|flip| *flip /= total);
        }
        Ok(chain)
    }

    /// The flips, and a few vectors.
    fn bytes(&self) -> u64 {
        ((self.last + 1) * (self.seats + 8) * 8) as u64
    }

    /// Where a state leads, and with what chance.
    fn steps(&self, state: usize) -> impl Iterator<Item = (usize, f64)> {
        let flips = self.flips[state * self.seats..][..self.seats].iter().enumerate();
        flips.map(move |(seat, &chance)| (state ^ 1 << seat, chance))
    }

    /// Gaussian elimination in the form of Grassmann, Taksar and Heyman, which never subtracts.
    pub(super) fn eliminate(&self, budget: &Budget) -> Result<Vec<f64>, Error> {
        let (last, size) = (self.last, self.last + 1);
        budget.check_memory(self.bytes() + (size * size * 8) as u64, Progress::new("states", 0))?;
        let mut rows = vec![vec![0.0; size]; size];
        for state in 1..last {
            budget.check(Progress::new("states", state as u64))?;
            let (done, row) = rows.split_at_mut(state);
            let row = &mut row[0];
            self.steps(state).for_each(|(next, chance)| row[next] = chance);
            for (earlier, exits) in done.iter().enumerate().skip(1) {
                let via = std::mem::take(&mut row[earlier]);
                if via > 0.0 {
                    row[0] += via * exits[0];
                    let later = row.iter_mut().zip(exits).skip(earlier + 1);
                    later.for_each(|(own, exit)| *own += via * exit);
                }
            }
            row[state] = 0.0;
            let total: f64 = row.iter().sum();
            row.iter_mut().for_each(|chance| *chance /= total);
        }
        let mut chances = vec![0.0; size];
        chances[last] = 1.0;
        for state in (1..last).rev() {
            chances[state] = rows[state].iter().zip(&chances).map(|(step, then)| step * then).sum();
        }
        Ok(chances)
    }

    /// Corrects the chances until their error is shown to be small; `None` if it never is.
    pub(super) fn iterate(&self, budget: &Budget) -> Result<Option<Vec<f64>>, Error> {
        let zeros = vec![0.0; self.last + 1];
        let mut chances = zeros.clone();
        chances[self.last] = 1.0;
        (0..FIRST_SWEEPS).for_each(|_| self.sweep(&mut chances, &zeros));
        for _ in 0..MOST_CORRECTIONS {
            if !chances[1..].iter().all(|&chance| chance > LEAST_CHANCE) {
                break;
            }
            let residual = self.residual(&chances, &zeros);
            let correction = self.solve(&residual, &chances, budget)?;
            if largest(&correction, &chances) < TOLERANCE {
                // What the correction misses is multiplied by at most the length of a run that
                // ends in a takeover. Those lengths solve the same system, and are checked too.
                let missed = largest(&self.residual(&correction, &residual), &chances);
                let lengths = self.solve(&chances, &chances, budget)?;
                let is_sure = largest(&self.residual(&lengths, &chances), &chances) < 0.5
                    && 2.0 * missed * largest(&lengths, &chances) < TOLERANCE;
                return Ok(is_sure.then_some(chances));
            }
            for (chance, change) in chances.iter_mut().zip(correction) {
                *chance = (*chance + change).max(*chance / 16.0).min(1.0);
            }
        }
        Ok(None)
    }

    /// b + Qx − x, from differences, so that a slow drift is not lost in rounding.
    fn residual(&self, values: &[f64], right: &[f64]) -> Vec<f64> {
        let of_state = |state| {
            let drift =
                self.steps(state).map(|(next, chance)| chance * (values[next] - values[state]));
            right[state] + drift.sum::<f64>()
        };
        [0.0].into_iter().chain((1..self.last).map(of_state)).chain([0.0]).collect()
    }

    /// A symmetric Gauss–Seidel sweep for x = Qx + b.
    fn sweep(&self, values: &mut [f64], right: &[f64]) {
        for state in (1..self.last).rev().chain(1..self.last) {
            let ahead: f64 = self.steps(state).map(|(next, chance)| chance * values[next]).sum();
            values[state] = right[state] + ahead;
        }
    }

    /// Roughly solves x = Qx + b, with 0 at both ends, in units of `scale`.
    fn solve(&self, right: &[f64], scale: &[f64], budget: &Budget) -> Result<Vec<f64>, Error> {
        let zeros = vec![0.0; self.last + 1];
        let scaled = |values: &[f64]| values.iter().zip(scale).map(|(x, unit)| x * unit).collect();
        let swept = |mut values: Vec<f64>, right: &[f64]| {
            self.sweep(&mut values, right);
            values.iter_mut().zip(scale).skip(1).for_each(|(x, unit)| *x /= unit);
            values
        };
        let apply = |values: &[f64]| {
            let after = swept(scaled(values), &zeros);
            values.iter().zip(after).map(|(before, after)| before - after).collect()
        };
        Ok(scaled(&gmres::solve(apply, swept(zeros.clone(), right), self.bytes(), budget)?))
    }
}

/// The largest value in units of `scale`, leaving out the state in which all keep.
fn largest(values: &[f64], scale: &[f64]) -> f64 {
    let sizes = values.iter().zip(scale).skip(1).map(|(value, unit)| (value / unit).abs());
    sizes.max_by(f64::total_cmp).unwrap_or(0.0)
}
