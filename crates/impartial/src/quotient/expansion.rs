//! From a candidate and its least failure to one that is right up to that sum.
//!
//! The monoid is multiplied by a counter for each heap of the failure, so that the failure becomes
//! the least sum with its element. Each element then takes the outcome that the moves of its least
//! sum give it. That changes nothing below the failure, fixes the failure, and guesses the rest.
//!
//! Finer counters guess better in some games and far worse in others, so two kinds are tried, and
//! the smaller candidate is taken.

use coin_core::Error;

use super::Sum;
use super::candidate::{Candidate, each_move};
use super::counters::{COARSE, Detail, FINE, OTHERS, Pair, Product};
use super::reduction::{Merged, Unreduced, merge};
use super::transitions::Transitions;
use crate::HeapGame;
use crate::meter::{Meter, filled};

const UNMET: u32 = u32::MAX;

/// The pairs that sums have, in the order of their least sums.
struct Expansion<'a> {
    product: Product<'a>,
    of_heap: Vec<Pair>,
    pairs: Vec<Pair>,
    least: Vec<(u32, u32)>,
    /// The place in `pairs` for each slot.
    numbers: Vec<u32>,
    /// The heaps that occur in least sums.
    generators: Vec<u32>,
}

pub(super) fn refine(
    game: &HeapGame,
    candidate: &Candidate,
    transitions: &Transitions,
    failure: &Sum,
    meter: &mut Meter,
) -> Result<Candidate, Error> {
    let mut attempt = |detail| {
        meter.briefly(|meter| expand(game, candidate, transitions, failure, detail, meter))
    };
    let (coarse, fine) = (attempt(COARSE)?, attempt(FINE)?);
    std::cmp::min_by_key(fine, coarse, Merged::order).into_candidate(meter)
}

fn expand(
    game: &HeapGame,
    candidate: &Candidate,
    transitions: &Transitions,
    failure: &Sum,
    detail: Detail,
    meter: &mut Meter,
) -> Result<Merged, Error> {
    let product = Product::new(candidate, failure, detail, meter)?;
    let mut of_heap: Vec<Pair> = Vec::with_capacity(candidate.elements.len());
    for (heap, &element) in (0..).zip(&candidate.elements) {
        meter.work(64)?;
        // Any smaller sum with the same element could stand for a heap that is not counted.
        let stand_in = || {
            let other = product.one(OTHERS).filter(|_| !candidate.monoid.cancels(element));
            let sum = transitions.stand_in(heap as usize);
            let sum = sum.unwrap_or_else(|| candidate.monoid.least_sum(element));
            let parts = sum.iter().map(|&part| of_heap.get(part as usize).copied());
            let parts = parts.map(|pair| pair.unwrap_or(Pair(element, other.unwrap_or(0))));
            parts.fold(Pair::default(), |a, b| product.times(a, b))
        };
        let pair = product.one(heap).map_or_else(stand_in, |state| Pair(element, state));
        of_heap.push(pair);
    }
    let expansion = Expansion::generate(product, of_heap, meter)?;
    let losing = expansion.outcomes(game, meter)?;
    merge(expansion.unreduced(losing, meter)?, meter)
}

impl<'a> Expansion<'a> {
    fn generate(
        product: Product<'a>,
        of_heap: Vec<Pair>,
        meter: &mut Meter,
    ) -> Result<Self, Error> {
        let mut numbers = filled(product.slot_count(), UNMET)?;
        numbers[0] = 0;
        let (mut pairs, mut least, mut generators) = (vec![Pair::default()], vec![(0, 0)], vec![]);
        for (heap, &factor) in (0..).zip(&of_heap) {
            if numbers[product.slot(factor)] != UNMET {
                continue;
            }
            generators.push(heap);
            let mut smaller = 0;
            while let Some(&pair) = pairs.get(smaller) {
                meter.work_holding(16, || 32 * pairs.len())?;
                let larger = product.times(factor, pair);
                let number = &mut numbers[product.slot(larger)];
                if *number == UNMET {
                    *number = pairs.len() as u32;
                    pairs.push(larger);
                    least.push((smaller as u32, heap));
                }
                smaller += 1;
            }
        }
        // The pairs, their products with the generators, and the tables of the reduction.
        meter.hold(pairs.len() * (80 + 4 * generators.len()))?;
        Ok(Self { product, of_heap, pairs, least, numbers, generators })
    }

    #[inline]
    fn number(&self, pair: Pair) -> u32 {
        self.numbers[self.product.slot(pair)]
    }

    /// The pairs that the moves of `heap` leave, once each.
    fn options(&self, game: &HeapGame, heap: u32, meter: &mut Meter) -> Result<Vec<Pair>, Error> {
        let mut options = std::collections::BTreeSet::new();
        each_move(game, heap, meter, |left| {
            let parts = left.iter().map(|&part| self.of_heap[part as usize]);
            options.insert(parts.fold(Pair::default(), |a, b| self.product.times(a, b)));
        })?;
        Ok(options.into_iter().collect())
    }

    /// Whether each pair is losing. A move from its least sum leads to an earlier pair.
    fn outcomes(&self, game: &HeapGame, meter: &mut Meter) -> Result<Vec<bool>, Error> {
        let options = self.generators.iter().map(|&heap| self.options(game, heap, meter));
        let options: Vec<Vec<Pair>> = options.collect::<Result<_, _>>()?;
        let mut losing = vec![false];
        for number in 1..self.pairs.len() {
            let (mut at, mut larger, mut tried, mut wins) = (number, Pair::default(), 0, false);
            while at != 0 && !wins {
                let (smaller, heap) = self.least[at];
                if std::mem::replace(&mut tried, heap) != heap {
                    let options = &options[self.generators.partition_point(|&other| other < heap)];
                    let rest = self.product.times(larger, self.pairs[smaller as usize]);
                    let after = |&option| self.number(self.product.times(option, rest));
                    wins = options.iter().any(|option| losing[after(option) as usize]);
                    meter.work(8 * options.len())?;
                }
                larger = self.product.times(larger, self.of_heap[heap as usize]);
                at = smaller as usize;
            }
            losing.push(!wins);
        }
        Ok(losing)
    }

    fn unreduced(self, losing: Vec<bool>, meter: &mut Meter) -> Result<Unreduced, Error> {
        let mut generators = Vec::new();
        for &heap in &self.generators {
            meter.work(8 * self.pairs.len())?;
            let factor = self.of_heap[heap as usize];
            let times =
                self.pairs.iter().map(|&pair| self.number(self.product.times(factor, pair)));
            generators.push((heap, times.collect()));
        }
        let of_heap = self.of_heap.iter().map(|&pair| self.number(pair)).collect();
        Ok(Unreduced { least: self.least, losing, generators, of_heap })
    }
}
