//! First plans, from flows in which tolls stand in for the vehicles.

use coin_core::Error;

use crate::bound::{Ascent, Multipliers};
use crate::model::FAR;
use crate::state::State;

/// A route is open in the first plan if the fractional plan uses it more often than this.
const CHOSEN: f64 = 0.35;

impl State<'_> {
    /// Charges each arc what `toll` gives for it, on top of its cost.
    pub(crate) fn set_tolls(&mut self, toll: impl Fn(usize) -> f64) {
        for (index, arc) in self.model.arcs.iter().enumerate() {
            self.costs[index] = arc.cost + (toll(index) as i64).clamp(0, self.model.units.dearest);
        }
    }

    /// Takes over the prices of the budgets.
    pub(crate) fn set_budget_tolls(&mut self, prices: &Multipliers) {
        self.moved_toll = prices.moved.min(self.highest_moved_toll());
        self.lane_toll = prices.lanes.min(self.model.units.dearest);
    }

    pub(crate) fn highest_moved_toll(&self) -> i64 {
        self.model.units.dearest / self.model.goods.iter().map(|good| good.pack).max().unwrap_or(1)
    }

    /// Solves every good for itself, as if it paid for just its part of a full vehicle.
    pub(crate) fn solve_apart(
        &mut self,
        check: &impl Fn() -> Result<(), Error>,
    ) -> Result<(), Error> {
        let model = self.model;
        self.is_coupled = false;
        self.set_tolls(|arc| {
            let route = &model.routes[model.arcs[arc].route as usize];
            route.fixed as f64 * model.good_of(arc).weight as f64 / route.load as f64
        });
        self.solve_all(check)
    }

    /// Solves each good in turn. If the goods are coupled, their shipments are rounded too.
    pub(crate) fn solve_all(
        &mut self,
        check: &impl Fn() -> Result<(), Error>,
    ) -> Result<(), Error> {
        (0..self.model.goods.len()).try_for_each(|good| self.improve(good, check))
    }

    /// Solves one good, unless rounding its shipments leaves it worse than it was.
    fn improve(
        &mut self,
        good: usize,
        check: &impl Fn() -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (before, mark) = (self.energy() - self.totals.fixed, self.mark());
        self.solve(good, check)?;
        if self.is_coupled && self.model.goods[good].least > 1 {
            self.round_shipments(mark);
            if self.energy() - self.totals.fixed > before {
                self.undo(mark);
            }
        }
        self.commit();
        if good % 64 == 63 { check() } else { Ok(()) }
    }

    /// Builds a plan on the routes that the bound's fractional plan uses most.
    pub(crate) fn follow(
        &mut self,
        ascent: &Ascent<'_>,
        check: &impl Fn() -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (model, mean) = (self.model, &ascent.mean);
        self.adopt(&vec![0; model.arcs.len()]);
        self.prices.fill(0);
        self.is_coupled = true;
        self.set_budget_tolls(&ascent.best);
        let mut ranked: Vec<usize> = (0..model.routes.len()).collect();
        ranked.sort_by(|&a, &b| mean.uses[b].total_cmp(&mean.uses[a]));
        let is_chosen = |route: usize| mean.uses[route] > CHOSEN;
        for (rank, &route) in ranked.iter().enumerate() {
            let is_open =
                is_chosen(route) && (rank as i64) < model.max_lanes || model.is_free(route);
            self.book(route, if is_open { model.routes[route].vehicles } else { 0 });
        }
        let toll = |arc: usize| {
            let (route, good) = (model.arcs[arc].route as usize, model.good_of(arc));
            let unused = (1.0 - mean.uses[route]) * model.routes[route].fixed as f64;
            let margin = mean.margins[route] / mean.uses[route].max(1e-3);
            margin * good.weight as f64
                + (ascent.best.limits[route] * good.pack) as f64
                + if is_chosen(route) { 0.0 } else { unused / model.arcs[arc].upper as f64 }
        };
        self.set_tolls(toll);
        self.solve_all(check)?;
        if self.totals.outside + self.totals.faults > 0 {
            (0..model.routes.len())
                .for_each(|route| self.book(route, model.routes[route].vehicles));
            self.solve_all(check)?;
        }
        self.set_tolls(|_| 0.0);
        self.settle(check)
    }

    /// Books the vehicles in use, and makes the best of them within the budget of coins moved.
    pub(crate) fn settle(&mut self, check: &impl Fn() -> Result<(), Error>) -> Result<(), Error> {
        let model = self.model;
        (0..model.routes.len()).for_each(|route| self.trim(route));
        self.solve_all(check)?;
        let (highest, mut rise) = (self.highest_moved_toll(), self.moved_toll / 256 + 1);
        while model.max_moved < FAR
            && self.totals.moved > model.max_moved
            && self.moved_toll < highest
        {
            self.moved_toll = (self.moved_toll + rise).min(highest);
            rise *= 4;
            for good in 0..model.goods.len() {
                if self.totals.moved > model.max_moved {
                    self.improve(good, check)?;
                }
            }
        }
        (0..model.routes.len()).for_each(|route| self.trim(route));
        self.commit();
        Ok(())
    }

    /// Books just the vehicles that a route needs, unless more are free.
    pub(crate) fn trim(&mut self, route: usize) {
        let (most, cargo) = (self.model.routes[route].vehicles, self.cargoes[route]);
        let vehicles = if self.model.is_free(route) { most } else { cargo.needed.min(most) };
        if vehicles != cargo.booked {
            self.book(route, vehicles);
        }
    }
}
