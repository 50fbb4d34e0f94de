//! Coin positions as a [`Space`], for the general searches.

use std::marker::PhantomData;
use std::ops::ControlFlow;

use coin_core::{Budget, Error, ErrorKind, Shape};

use super::estimate::Estimate;
use super::model::{Model, Step};
use super::neighbours::Neighbours;
use super::options::Method;
use super::packing::{Packing, Words};
use super::sharings::Sharings;
use super::solution::Found;
use super::symmetry::Symmetries;
use super::trace::Side;
use super::weights::too_heavy;
use crate::meter::Meter;
use crate::queue::{ByCost, ByEstimate};
use crate::wave::Wave;
use crate::{
    Count, Layers, Space, Statistics, WeightedSpace, best_first, bfs, bidirectional, count,
};

pub(super) fn solve<W: Words>(
    model: &Model,
    method: Method,
    symmetries: &Symmetries,
    budget: &Budget,
) -> Result<Found, Error> {
    let meter = &model.meter(budget);
    let space = &Coins::<W>::forward(model, symmetries, meter)?;
    let (start, is_goal) = (space.fold(space.start()), |position: &W| space.is_goal(position));
    let mut sides = <[Side; 2]>::default();
    let path = match method {
        Method::Bfs => bfs::run(space, start, is_goal, meter, |wave| sides[0] = space.side(wave)),
        Method::Bidirectional => {
            let mut sharings = Sharings::new(model.ranges.clone(), model.coins);
            let goals = std::iter::from_fn(|| {
                Some(space.fold(space.packing.pack(sharings.advance()?.iter().copied())))
            });
            let record = |waves: [&Wave<W>; 2]| sides = waves.map(|wave| space.side(wave));
            bidirectional::run(space, &space.backward(), start, goals, meter, record)
        }
        Method::AStar => {
            let mut estimate = Estimate::new(model);
            let left = |position: &W| estimate.weight_left(space.packing.holdings(position));
            best_first::run(&Weighted::new(space), start, is_goal, ByEstimate::new(left), meter)
        }
        Method::Dijkstra => {
            best_first::run(&Weighted::new(space), start, is_goal, ByCost::new(), meter)
        }
    }
    .map_err(|error| if error.kind() == ErrorKind::Overflow { too_heavy() } else { error })?;
    let steps = space.unfold(&path.states[1..], path.statistics)?;
    Ok(Found { steps, sides, statistics: path.statistics })
}

pub(super) fn sweep<W: Words>(model: &Model, budget: &Budget) -> Result<Layers, Error> {
    let (meter, symmetries) = (&model.meter(budget), &Symmetries::none());
    let space = &Coins::<W>::forward(model, symmetries, meter)?;
    crate::sweep::run(space, space.start(), meter)
}

pub(super) fn count_shortest<W: Words>(model: &Model, budget: &Budget) -> Result<Count, Error> {
    let (meter, symmetries) = (&model.meter(budget), &Symmetries::none());
    let space = &Coins::<W>::forward(model, symmetries, meter)?;
    count::run(space, space.start(), |position| space.is_goal(position), meter)
}

/// The moves of a model, or the same moves undone.
struct Coins<'a, W> {
    model: &'a Model,
    packing: Packing,
    receivers: &'a Neighbours,
    /// For each seat, the most that it may hold before it sends, and after it receives.
    bounds: Vec<(u64, u64)>,
    symmetries: &'a Symmetries,
    meter: &'a Meter<'a>,
    words: PhantomData<W>,
}

impl<'a, W: Words> Coins<'a, W> {
    /// Fails at once if even the first layer would not fit.
    fn forward(
        model: &'a Model,
        symmetries: &'a Symmetries,
        meter: &'a Meter<'a>,
    ) -> Result<Self, Error> {
        let packing = Packing::new(model);
        if !model.is_capped() {
            let senders = (0..model.seats()).filter(|&seat| model.start[seat] > 0);
            let first_layer: usize = senders.map(|seat| model.receivers.count(seat)).sum();
            let bytes = first_layer.saturating_mul(8 * packing.words()) as u64;
            meter.check(Statistics { states: 1, depth: 0, bytes })?;
        }
        let bounds = model.capacities.iter().map(|&capacity| (model.coins, capacity)).collect();
        let receivers = &model.receivers;
        Ok(Self { model, packing, receivers, bounds, symmetries, meter, words: PhantomData })
    }

    /// A seat can give a coin back only if it could have received it, and never holds more than
    /// it could have received or started with.
    fn backward(&self) -> Self {
        let (model, overfill) = (self.model, self.model.greatest_overfill());
        let bounds = model.capacities.iter().map(|&most| (most, most.max(overfill))).collect();
        Self { packing: Packing::new(model), receivers: &model.senders, bounds, ..*self }
    }

    fn start(&self) -> W {
        self.packing.pack(self.model.start.iter().copied())
    }

    fn side(&self, wave: &Wave<W>) -> Side {
        let mut side = Side::default();
        for layer in (0..=wave.depth()).map(|depth| wave.layer(depth)) {
            let positions = layer.iter().map(|&id| self.packing.holdings(wave.state(id)).collect());
            side.push(layer.len() as u64, self.model.seats(), positions);
        }
        side
    }

    fn is_goal(&self, position: &W) -> bool {
        let mut seats = self.packing.holdings(position).zip(&self.model.ranges);
        seats.all(|(held, &(low, high))| low <= held && held <= high)
    }

    #[inline]
    fn fold(&self, position: W) -> W {
        self.symmetries.least(&self.packing, self.model.seats(), position)
    }

    #[inline]
    fn try_each_step<T>(
        &self,
        position: &W,
        mut visit: impl FnMut(Step) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        for (from, held) in self.packing.holdings(position).enumerate() {
            if held == 0 || held > self.bounds[from].0 {
                continue;
            }
            for to in self.receivers.of(from) {
                if self.packing.holding(position, to) < self.bounds[to].1 {
                    visit((from, to))?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// The lightest steps from the real start that pass through each of these orbits in turn.
    fn unfold(&self, orbits: &[W], searched: Statistics) -> Result<Vec<Step>, Error> {
        let mut position = self.start();
        let step_into = |orbit: &W| {
            self.meter.check(Statistics { bytes: 0, ..searched })?;
            let mut steps = Vec::new();
            let _ = self.try_each_step(&position, |step| {
                if self.fold(self.packing.after(&position, step)) != *orbit {
                    return ControlFlow::Continue(());
                }
                steps.push(step);
                match self.model.weight(step) {
                    1 => ControlFlow::Break(()),
                    _ => ControlFlow::Continue(()),
                }
            });
            let broken = || Error::new(ErrorKind::Internal, "the search found a broken path");
            let lightest = steps.into_iter().min_by_key(|&step| self.model.weight(step));
            let step = lightest.ok_or_else(broken)?;
            position = self.packing.after(&position, step);
            Ok(step)
        };
        orbits.iter().map(step_into).collect()
    }
}

impl<W: Words> Space for Coins<'_, W> {
    type State = W;

    #[inline]
    fn successors(&self, position: &W, mut visit: impl FnMut(W)) {
        // A wide position has so many successors that the budget can run out among them.
        let _ = self.try_each_step(position, |step| {
            visit(self.fold(self.packing.after(position, step)));
            if self.meter.has_failed() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
    }

    fn owned_bytes(&self, position: &W) -> usize {
        position.owned_bytes()
    }
}

/// The same moves, with their weights.
struct Weighted<'a, W> {
    coins: &'a Coins<'a, W>,
    /// For each sender, its receivers with their weights. Empty on a complete graph, where every
    /// weight is 1.
    steps: Vec<Vec<(usize, u64)>>,
    is_capped: bool,
}

impl<'a, W> Weighted<'a, W> {
    fn new(coins: &'a Coins<'a, W>) -> Self {
        let model = coins.model;
        let senders = if model.shape == Shape::Complete { 0 } else { model.seats() };
        let row =
            |from| model.receivers.of(from).map(|to| (to, model.weight((from, to)))).collect();
        Self { coins, steps: (0..senders).map(row).collect(), is_capped: model.is_capped() }
    }
}

impl<W: Words> WeightedSpace for Weighted<'_, W> {
    type State = W;

    #[inline]
    fn successors(&self, position: &W, mut visit: impl FnMut(W, u64)) {
        let Coins { packing, bounds, meter, .. } = self.coins;
        if self.steps.is_empty() {
            return self.coins.successors(position, |after| visit(after, 1));
        }
        for first in (0..self.steps.len()).step_by(u64::BITS as usize) {
            // Which seats are empty is unpredictable, so they are masked and not branched on.
            let seats = first..self.steps.len().min(first + u64::BITS as usize);
            let holds = |seat| u64::from(packing.holding(position, seat) > 0) << (seat - first);
            let mut senders: u64 = seats.map(holds).sum();
            while senders != 0 {
                let from = first + senders.trailing_zeros() as usize;
                senders &= senders - 1;
                for &(to, weight) in &self.steps[from] {
                    if !self.is_capped || packing.holding(position, to) < bounds[to].1 {
                        visit(self.coins.fold(packing.after(position, (from, to))), weight);
                    }
                    if std::mem::needs_drop::<W>() && meter.has_failed() {
                        return;
                    }
                }
            }
        }
    }

    fn owned_bytes(&self, position: &W) -> usize {
        position.owned_bytes()
    }
}
