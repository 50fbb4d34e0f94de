//! The search for a cheap plan: simulated annealing with two kinds of move.

mod exchange;
mod start;
mod vehicles;

use coin_core::Error;
use fastrand::Rng;

use self::exchange::Tree;
use crate::bound::Mean;
use crate::knob;
use crate::model::FAR;
use crate::state::State;

/// The random allowances come from a table of this many quantiles.
const QUANTILES: usize = 1024;

/// The cheapest legal plan that has been seen.
#[derive(Clone, Debug)]
pub(crate) struct Best {
    /// `i128::MAX` while there is none.
    pub(crate) cost: i128,
    /// The coins that it leaves missing under best effort, whose price is part of the cost.
    pub(crate) missing: i128,
    pub(crate) flows: Vec<i64>,
}

impl Best {
    pub(crate) const NONE: Self = Self { cost: i128::MAX, missing: 0, flows: Vec::new() };

    pub(crate) fn offer(&mut self, state: &State<'_>) {
        if state.totals.cost < self.cost && state.faults() == 0 {
            (self.cost, self.missing) = (state.totals.cost, state.model.missing(&state.nets));
            self.flows.clone_from(&state.flows);
        }
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        if other.cost < self.cost {
            (self.cost, self.missing) = (other.cost, other.missing);
            self.flows.clone_from(&other.flows);
        }
    }
}

/// One walk through the plans, with random numbers of its own.
#[derive(Clone, Debug)]
pub(crate) struct Chain<'a> {
    pub(crate) state: State<'a>,
    pub(crate) best: Best,
    /// The work done when the best plan was last copied.
    copied: u64,
    rng: Rng,
    /// What a move may cost and still be kept, by quantile.
    allowances: Vec<i64>,
    /// How likely a route without cargo is to be tried.
    promise: Vec<f32>,
    floor: Vec<f32>,
    /// Over what part of its load the cost of a later vehicle rises.
    ramp: f64,
    /// Whether it can pay to send fewer packs round a cycle than there is room for.
    has_choices: bool,
    /// Whether the prices and bookings fit the flows.
    is_settled: bool,
    next_good: usize,
    next_route: usize,
    tree: Tree,
    ranked: Vec<(f64, usize)>,
    routes: Vec<usize>,
    knobs: [f64; 6],
}

impl<'a> Chain<'a> {
    pub(crate) fn new(state: State<'a>, mean: &Mean, seed: u64) -> Self {
        let model = state.model;
        let (floor, gain) = (knob("FLOOR", 0.05), knob("GAIN", 10.0));
        let floor: Vec<f32> = mean.uses.iter().map(|&uses| (floor + gain * uses) as f32).collect();
        let is_tight = model.routes.iter().any(|route| route.is_tight);
        Self {
            state,
            best: Best::NONE,
            copied: 0,
            rng: Rng::with_seed(seed),
            allowances: vec![0; QUANTILES],
            promise: floor.clone(),
            floor,
            ramp: 0.0,
            has_choices: is_tight && model.goods.len() > 1 || model.max_moved < FAR,
            is_settled: true,
            next_good: 0,
            next_route: 0,
            tree: Tree::default(),
            ranked: Vec::new(),
            routes: Vec::new(),
            knobs: [
                knob("REPACK", 0.7),
                knob("NOISE", 0.5),
                knob("WANTED", 6.0),
                knob("DEGEN", 1e9),
                knob("TIMES", 2.0),
                knob("FADE", 0.9),
            ],
        }
    }

    fn set_temperature(&mut self, temperature: f64) {
        for (rank, allowance) in self.allowances.iter_mut().enumerate() {
            *allowance = (-temperature * libm::log((rank as f64 + 0.5) / QUANTILES as f64)) as i64;
        }
    }

    /// Tries exchanges for about `work` steps.
    pub(crate) fn exchange(&mut self, temperature: f64, ramp: f64, work: u64) {
        let (model, end) = (self.state.model, self.state.work + work);
        self.set_temperature(temperature);
        (self.ramp, self.is_settled) = (ramp, false);
        while self.state.work < end {
            self.next_good = (self.next_good + 1) % model.goods.len();
            self.try_exchanges(&model.goods[self.next_good], self.knobs[4] as usize);
            self.state.work += 1;
        }
        for (promise, &floor) in self.promise.iter_mut().zip(&self.floor) {
            *promise = floor.max(*promise * self.knobs[5] as f32);
        }
        self.best.offer(&self.state);
    }

    /// Tries adding and dropping vehicles for about `work` steps.
    pub(crate) fn shift_vehicles(
        &mut self,
        temperature: f64,
        work: u64,
        check: &impl Fn() -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (model, end) = (self.state.model, self.state.work + work);
        self.set_temperature(temperature);
        if !std::mem::replace(&mut self.is_settled, true) {
            self.state.settle(check)?;
        }
        while self.state.work < end {
            self.next_route = (self.next_route + 1) % model.routes.len();
            let route = self.next_route;
            if self.state.cargoes[route].coins > 0
                || self.state.totals.faults > 0
                || self.rng.f32() < self.promise[route]
            {
                self.try_vehicles(route);
            }
            self.state.work += 1;
        }
        self.best.offer(&self.state);
        Ok(())
    }

    /// Raises the toll on a budget that is used up, and lowers it on one that is not.
    pub(crate) fn adjust_tolls(&mut self) {
        let (model, state) = (self.state.model, &mut self.state);
        let adjusted = |toll: i64, used: i64, most: i64| match used >= most - most / 400 {
            _ if most == FAR => 0,
            true => toll + toll / 64 + 1,
            false => toll - toll / 32,
        };
        state.moved_toll = adjusted(state.moved_toll, state.totals.moved, model.max_moved)
            .min(state.highest_moved_toll());
        state.lane_toll = adjusted(state.lane_toll, state.totals.lanes, model.max_lanes);
    }

    /// Goes on from another plan.
    pub(crate) fn adopt(&mut self, flows: &[i64]) {
        self.state.adopt(flows);
        self.is_settled = false;
    }

    #[inline]
    fn allowance(&mut self) -> i64 {
        self.allowances[self.rng.u32(..) as usize % QUANTILES]
    }

    /// From 1 to `most`, each order of size about as often.
    fn up_to(&mut self, most: i64) -> i64 {
        let most = most >> self.rng.u32(..=most.ilog2());
        self.rng.i64(1..=most)
    }

    /// Copies a new best plan, unless copying would take over from searching.
    #[inline]
    fn keep_if_best(&mut self) {
        let state = &self.state;
        if state.totals.cost < self.best.cost
            && state.work - self.copied > state.flows.len() as u64 / 4
        {
            self.copied = state.work;
            self.best.offer(state);
        }
    }
}
