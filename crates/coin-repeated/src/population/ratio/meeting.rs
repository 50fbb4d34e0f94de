//! The times τᵢⱼ at which walks from two seats meet, if a random one of them moves in each step.
//!
//! They solve τᵢⱼ − ((Pτ)ᵢⱼ + (Pτ)ⱼᵢ) / 2 = 1 with τᵢᵢ = 0, where P holds the chances of one step.
//! The inverse of that system has no negative entry, so if no residual exceeds ε, every time is
//! within a relative ε. Times are kept in 128-bit fixed point, where residuals are exact to the last
//! place, and floats only propose corrections.

use coin_core::{Budget, Error, Progress};
use ndarray::Array2;
use num_bigint::BigInt;

use super::conjugate_gradients;
use super::dense::by_bands;
use super::spectral::Spectral;
use crate::algebra::{Quotients, solve};
use crate::population::graph::Graph;

/// For each pair of seats: the times, and five vectors of conjugate gradients.
const BYTES_ITERATIVE: u64 = 56;
const BYTES_SPECTRAL: u64 = 96;
/// A time has at most twice this many bits, and a weight at most this many.
const HALF: u32 = 62;
const MOST_STEPS: usize = 16;
/// Rounding down moves a residual by less than this many units in the last place.
const ROUNDING: u128 = 2;

/// For each seat, the weight of its links times the time for two walks from it to meet again.
pub(super) struct Remeetings {
    /// Multiples of `1 / unit`.
    pub(super) times: Vec<BigInt>,
    pub(super) unit: BigInt,
    /// Each is within a relative `error / unit`.
    pub(super) error: BigInt,
}

pub(super) struct Refinement<'a> {
    graph: &'a Graph,
    /// Row by row, as multiples of `1 / unit`.
    times: Vec<i128>,
    unit: i128,
    longest: i128,
    /// `None` once no step can help.
    residual: Option<Array2<f64>>,
    spectral: Option<Spectral>,
    steps: usize,
}

impl<'a> Refinement<'a> {
    pub(super) fn new(graph: &'a Graph, budget: &Budget) -> Result<Self, Error> {
        let seats = graph.seat_count();
        let bytes = (seats as u64).pow(2).saturating_mul(BYTES_ITERATIVE);
        budget.check_memory(bytes, Progress::new("meeting times", 0))?;
        // Above any meeting time, which is at most twice the longest time to reach a seat.
        let longest = 4 * i128::from(graph.total_degree().div_ceil(graph.least_weight()));
        let longest = longest * seats as i128;
        let unit = 1 << (2 * HALF - 1 - longest.ilog2());
        let residual = Array2::from_shape_fn((seats, seats), |(i, j)| f64::from(u8::from(i != j)));
        let (times, residual) = (vec![0; seats * seats], Some(residual));
        Ok(Self { graph, times, unit, longest: longest * unit, residual, spectral: None, steps: 0 })
    }

    /// Improves the times, unless they are as good as they will get.
    pub(super) fn step(&mut self, budget: &Budget) -> Result<Option<Remeetings>, Error> {
        let Some(residual) = self.residual.take().filter(|_| self.steps < MOST_STEPS) else {
            return Ok(None);
        };
        self.steps += 1;
        let (correction, seats) = (self.correction(&residual, budget)?, self.graph.seat_count());
        drop(residual);
        for i in 0..seats {
            budget.check(Progress::new("meeting times", (i * seats) as u64))?;
            for j in 0..i {
                let change = (correction[[i, j]] * self.unit as f64) as i128;
                let time = self.times[i * seats + j].saturating_add(change).clamp(0, self.longest);
                (self.times[i * seats + j], self.times[j * seats + i]) = (time, time);
            }
        }
        self.measure(correction, budget).map(Some)
    }

    /// Conjugate gradients are quick where walks mix quickly. Once they have cost about half of
    /// what the spectral method would, that takes over.
    fn correction(
        &mut self,
        residual: &Array2<f64>,
        budget: &Budget,
    ) -> Result<Array2<f64>, Error> {
        let (graph, seats) = (self.graph, self.graph.seat_count());
        if let Some(spectral) = &self.spectral {
            return spectral.solve(residual, budget);
        }
        let has_room = (seats as u64).pow(2).saturating_mul(BYTES_SPECTRAL) <= budget.max_memory();
        let patience = (2 * seats * seats / (graph.entry_count() + 16 * seats)).max(12);
        let patience = if has_room { patience } else { usize::MAX };
        match conjugate_gradients::solve(graph, residual, patience, budget)? {
            Some(correction) => Ok(correction),
            None => self.spectral.insert(Spectral::new(graph, budget)?).solve(residual, budget),
        }
    }

    /// Finds the residual, and stores it in `residual` for the next step.
    fn measure(&mut self, mut residual: Array2<f64>, budget: &Budget) -> Result<Remeetings, Error> {
        let (graph, seats, unit) = (self.graph, self.graph.seat_count(), self.unit);
        let mut stepped = vec![0_i128; seats * seats];
        by_bands(&mut stepped, seats, 1, budget, |seat, row| {
            // A time times a weight would overflow, so each half of the times is summed apart.
            let mut sums = vec![[0_u128; 2]; seats];
            for to in graph.neighbours(seat) {
                let weighed = |half: i128| u128::from(half as u64) * u128::from(to.weight);
                for ([high, low], time) in sums.iter_mut().zip(&self.times[to.seat() * seats..]) {
                    *high += weighed(time >> HALF);
                    *low += weighed(time & ((1 << HALF) - 1));
                }
            }
            let degree = u128::from(graph.degrees[seat]);
            for (mean, [high, low]) in row.iter_mut().zip(sums) {
                let rest = (((high % degree) << HALF) + low) / degree;
                *mean = (((high / degree) << HALF) + rest) as i128;
            }
        })?;
        let mut worst = 0;
        for i in 0..seats {
            budget.check(Progress::new("residuals", (i * seats) as u64))?;
            residual[[i, i]] = 0.0;
            for j in 0..i {
                let after_a_step = (stepped[i * seats + j] + stepped[j * seats + i]) / 2;
                let miss = unit + after_a_step - self.times[i * seats + j];
                worst = miss.unsigned_abs().max(worst);
                residual[[i, j]] = miss as f64 / unit as f64;
                residual[[j, i]] = residual[[i, j]];
            }
        }
        self.residual = (worst > 8 * ROUNDING).then_some(residual);
        let times = remeetings(graph, &unit.into(), |i, j| self.times[i * seats + j].into());
        Ok(Remeetings { times, unit: unit.into(), error: (worst + ROUNDING).into() })
    }
}

/// The same system in exact arithmetic, for a small graph.
pub(super) fn exactly(graph: &Graph, budget: &Budget) -> Result<Remeetings, Error> {
    let index = |i: usize, j: usize| i.max(j) * (i.max(j) - 1) / 2 + i.min(j);
    let pairs = (0..graph.seat_count()).flat_map(|i| (0..i).map(move |j| (i, j)));
    let system = pairs.map(|(i, j)| {
        let both = BigInt::from(2) * graph.degrees[i] * graph.degrees[j];
        let mut row = vec![(index(i, j), both.clone())];
        for (mover, other) in [(i, j), (j, i)] {
            let apart = graph.neighbours(mover).iter().filter(|to| to.seat() != other);
            let weight = -BigInt::from(graph.degrees[other]);
            row.extend(apart.map(|to| (index(to.seat(), other), &weight * to.weight)));
        }
        (row, both)
    });
    let system: Vec<_> = system.collect();
    let unknowns = system.len();
    let Quotients { numerators, denominator } = solve(system, unknowns, budget)?;
    let times = remeetings(graph, &denominator, |i, j| numerators[index(i, j)].clone());
    Ok(Remeetings { times, unit: denominator, error: BigInt::ZERO })
}

fn remeetings(graph: &Graph, unit: &BigInt, time: impl Fn(usize, usize) -> BigInt) -> Vec<BigInt> {
    let of_seat = |seat| {
        let near = graph.neighbours(seat).iter();
        near.map(|to| (time(seat, to.seat()) + unit) * to.weight).sum()
    };
    (0..graph.seat_count()).map(of_seat).collect()
}

#[cfg(test)]
mod tests {
    use coin_core::{Link, Topology};

    use super::*;
    use crate::fraction::nearest_float;

    /// A clique with a tail, some of whose links are doubled.
    fn lollipop() -> Graph {
        let clique = (0..9).flat_map(|a| (0..a).map(move |b| (a, b)));
        let links = clique.chain((8..20).chain(12..15).map(|seat| (seat, seat + 1)));
        let topology = Topology::graph(21, links.map(|(a, b)| Link::new(a, b, 1))).unwrap();
        Graph::new(&topology, |_| 1, &Budget::default()).unwrap()
    }

    #[test]
    fn both_methods_stay_within_their_stated_error_of_the_exact_times() {
        let (graph, roomy) = (lollipop(), Budget::default());
        let exact = exactly(&graph, &roomy).unwrap();
        let cramped = Budget::default().with_max_memory(21 * 21 * BYTES_ITERATIVE);
        for (budget, is_spectral) in [(roomy, true), (cramped, false)] {
            let (mut refinement, mut errors) = (Refinement::new(&graph, &budget).unwrap(), vec![]);
            while let Some(Remeetings { times, unit, error }) = refinement.step(&budget).unwrap() {
                for (time, truth) in times.iter().zip(&exact.times) {
                    let miss = time * &exact.unit - truth * &unit;
                    assert!(miss.magnitude() <= (truth * &error).magnitude());
                }
                errors.push(nearest_float(error, unit));
            }
            assert_eq!(refinement.spectral.is_some(), is_spectral);
            assert!(errors[0] < 1e-3 && errors[errors.len() - 1] < 1e-28, "{errors:?}");
        }
    }
}
