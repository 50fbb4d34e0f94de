//! The search for a cheap plan: simulated annealing with two kinds of move.

mod exchange;
mod schedule;
mod start;
mod vehicles;
mod ways;

use coin_core::Error;
use fastrand::Rng;

use self::exchange::Tree;
pub(crate) use self::schedule::Schedule;
use self::ways::Slack;
use crate::bound::Ascent;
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
    /// The work that has gone into copying best plans.
    copying: u64,
    rng: Rng,
    /// What a move may cost and still be kept, by quantile.
    allowances: [i64; QUANTILES],
    /// How likely a route without cargo is to be tried: its prior, or more if it was lately used.
    promise: Vec<f32>,
    priors: Vec<f32>,
    /// What a pack outside its range costs at each node, beyond the charges of the slack.
    worths: Vec<i64>,
    slack: Slack,
    /// Whether it makes exchanges, or else moves vehicles.
    is_exchanging: bool,
    /// How hard nets are pressed into their ranges.
    pressure: f64,
    /// Whether it can pay to send fewer packs round a cycle than there is room for.
    has_choices: bool,
    /// Whether the prices and bookings fit the flows.
    is_settled: bool,
    next_good: usize,
    next_route: usize,
    tree: Tree,
    ranked: Vec<(f64, usize)>,
    routes: Vec<usize>,
    has_least_shipments: bool,
}

impl<'a> Chain<'a> {
    pub(crate) fn new(
        state: State<'a>,
        ascent: &Ascent<'_>,
        schedule: &Schedule,
        seed: u64,
    ) -> Self {
        let model = state.model;
        // A route that would lift the bound by much of a vehicle's cost is seldom worth a try.
        let prior = |route: usize| {
            let arcs = model.on_route.of(route).iter().map(|&arc| {
                let cost =
                    ascent.best.reduced_cost(model, arc as usize, model.good_of(arc as usize).pack);
                cost.max(0) as f64 * model.arcs[arc as usize].upper as f64
            });
            let loss = ascent.relaxation.choices[route].cost_if_used as f64
                + 0.2 * arcs.fold(f64::MAX, f64::min);
            let likelihood = libm::exp((0.3 - loss / schedule.hot_unit) / 0.15).min(1.0);
            (0.01 + likelihood + 10.0 * ascent.mean.uses[route]) as f32
        };
        let priors: Vec<f32> = (0..model.routes.len()).map(prior).collect();
        let is_tight = model.routes.iter().any(|route| route.is_tight);
        Self {
            state,
            best: Best::NONE,
            copying: 0,
            rng: Rng::with_seed(seed),
            allowances: [0; QUANTILES],
            promise: priors.clone(),
            priors,
            worths: schedule.worths.clone(),
            slack: Slack::default(),
            is_exchanging: schedule.is_single && (seed % 2 == 1 || !schedule.worths.is_empty()),
            pressure: 1.0,
            has_choices: is_tight && model.goods.len() > 1 || model.max_moved < FAR,
            is_settled: true,
            next_good: 0,
            next_route: 0,
            tree: Tree::default(),
            ranked: Vec::new(),
            routes: Vec::new(),
            has_least_shipments: model.goods.iter().any(|good| good.least > 1),
        }
    }

    fn set_temperature(&mut self, temperature: f64) {
        for (rank, allowance) in self.allowances.iter_mut().enumerate() {
            *allowance = (-temperature * libm::log((rank as f64 + 0.5) / QUANTILES as f64)) as i64;
        }
    }

    /// Tries exchanges for about `work` steps.
    fn exchange(&mut self, temperature: f64, slack: Slack, work: u64) {
        let (model, end) = (self.state.model, self.state.work + work);
        self.set_temperature(temperature);
        (self.slack, self.is_settled) = (slack, false);
        while self.state.work < end {
            self.next_good = (self.next_good + 1) % model.goods.len();
            self.try_exchanges(&model.goods[self.next_good]);
            self.state.work += 1;
        }
        for (promise, &prior) in self.promise.iter_mut().zip(&self.priors) {
            *promise = prior.max(*promise * 0.9);
        }
        self.best.offer(&self.state);
    }

    /// Tries adding and dropping vehicles for about `work` steps.
    fn shift_vehicles(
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
            let is_needed = self.state.cargoes[route].coins > 0 || self.state.totals.outside > 0;
            if is_needed || self.rng.f32() < self.promise[route] {
                self.try_vehicles(route);
            }
            self.state.work += 1;
        }
        self.best.offer(&self.state);
        Ok(())
    }

    /// Goes on from the best plan that this chain has seen, if there is one.
    fn return_to_best(&mut self) {
        if self.best.cost < self.state.totals.cost || self.state.faults() > 0 {
            self.state.adopt(&self.best.flows);
            self.is_settled = false;
        }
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
            && state.faults() == 0
            && self.copying < state.work / 32
        {
            self.copying += state.flows.len() as u64 / 8;
            self.best.offer(state);
        }
    }
}
