//! How a chain cools: which moves it makes when, at what temperature and with how much slack.

use coin_core::Error;

use super::Chain;
use super::ways::Slack;
use crate::model::FAR;
use crate::state::State;

/// After this fraction of the work, exchanges go on from the best plan, with no slack.
const QUENCH: f64 = 0.96;

/// The part of a vehicle's cost that exchanges with slack leave out.
const DISCOUNT: f64 = 0.55;

/// The scales of a model's costs, as a first plan shows them.
#[derive(Debug)]
pub(crate) struct Schedule {
    /// About what a vehicle costs.
    unit: f64,
    /// The same, with the toll on a lane.
    pub(super) hot_unit: f64,
    /// The packs on an arc in use.
    packs: f64,
    /// Whether most routes in use carry just one product.
    pub(super) is_single: bool,
    /// The nodes that must move packs.
    bound_nodes: f64,
    /// What a pack would be worth at each node if vehicles were free. Empty if nets get no slack.
    pub(super) worths: Vec<i64>,
}

impl Schedule {
    pub(crate) fn new(
        state: &State<'_>,
        check: &impl Fn() -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let model = state.model;
        let used = || model.arcs.iter().zip(&state.flows).filter(|(_, flow)| **flow > 0);
        let arcs = used().count().max(1) as f64;
        let vehicles: i64 = state.cargoes.iter().map(|cargo| cargo.needed).sum();
        let all_fixed: f64 = model.routes.iter().map(|route| route.fixed as f64).sum();
        let unit = match state.totals.fixed {
            1.. => state.totals.fixed as f64 / vehicles as f64,
            _ if all_fixed > 0.0 => all_fixed / model.routes.len() as f64,
            _ => used().map(|(arc, &flow)| arc.cost as f64 * flow as f64).sum::<f64>() / arcs,
        };
        let unit = unit.max(model.units.scale as f64);
        let is_single = arcs < 1.5 * state.totals.lanes as f64;
        let bound_nodes = model.nodes.iter().filter(|node| node.outside(0) > 0).count() as f64;
        let mut worths = Vec::new();
        if is_single && bound_nodes > 0.0 {
            let mut free = State::new(model);
            free.is_coupled = false;
            free.solve_all(check)?;
            worths = free.prices;
        }
        Ok(Self {
            unit,
            hot_unit: unit + state.lane_toll as f64,
            packs: (used().map(|(_, &flow)| flow as f64).sum::<f64>() / arcs).max(1.0),
            is_single,
            bound_nodes,
            worths,
        })
    }
}

/// From the first to the second of two numbers, by equal factors.
fn between([first, last]: [f64; 2], part: f64) -> f64 {
    first * libm::pow(last / first, part)
}

impl Chain<'_> {
    /// Does about `work` steps, between two fractions of the whole search.
    pub(crate) fn advance(
        &mut self,
        schedule: &Schedule,
        [before, now]: [f64; 2],
        work: u64,
        check: &impl Fn() -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Schedule { unit, hot_unit, .. } = *schedule;
        self.adjust_tolls();
        let cooling = |[hot, cold]: [f64; 2], part| between([hot * hot_unit, cold * unit], part);
        if !self.is_exchanging {
            return self.shift_vehicles(cooling([0.2, 0.025], now), work, check);
        }
        if schedule.worths.is_empty() {
            self.exchange(cooling([0.3, 0.02], now), Slack::default(), work);
            return Ok(());
        }
        if now < QUENCH {
            let (discount, outside) =
                ((DISCOUNT * unit) as i64, self.press(schedule, now / QUENCH));
            self.exchange(cooling([0.08, 0.06], now / QUENCH), Slack { discount, outside }, work);
            return Ok(());
        }
        if before < QUENCH {
            self.return_to_best();
        }
        self.exchange(
            cooling([0.05, 0.005], (now - QUENCH) / (1.0 - QUENCH)),
            Slack::default(),
            work,
        );
        Ok(())
    }

    /// Takes every gain that is left near the best plan, as the tolls on the budgets fall away.
    pub(crate) fn finish(
        &mut self,
        work: u64,
        check: &impl Fn() -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.return_to_best();
        let tolls = (self.state.moved_toll, self.state.lane_toll);
        for quarters in (0..4).rev() {
            (self.state.moved_toll, self.state.lane_toll) =
                (tolls.0 / 4 * quarters, tolls.1 / 4 * quarters);
            self.exchange(0.0, Slack::default(), work / 4);
            check()?;
        }
        (self.state.moved_toll, self.state.lane_toll) = tolls;
        Ok(())
    }

    /// The charges for a net outside its range, such that ever fewer nets lie there.
    fn press(&mut self, schedule: &Schedule, part: f64) -> Option<[i64; 2]> {
        let (model, nets) = (self.state.model, &self.state.nets);
        let outside =
            model.nodes.iter().zip(nets).filter(|(node, net)| node.outside(**net) > 0).count();
        let wanted = between([0.15 * schedule.bound_nodes, 2.0], part);
        self.pressure =
            (self.pressure * if outside as f64 > wanted { 1.01 } else { 0.99 }).clamp(0.01, 1e6);
        let charge = self.pressure * schedule.hot_unit;
        let capped = |price: f64| (price as i64).min(model.units.dearest);
        (schedule.bound_nodes > 0.0)
            .then(|| [capped(0.2 * charge), capped(0.7 * charge / schedule.packs)])
    }

    /// Raises the toll on a budget that is used up, and lowers it on one that is not.
    fn adjust_tolls(&mut self) {
        let (model, state) = (self.state.model, &mut self.state);
        let adjusted = |toll: i64, used: i64, most: i64| match used >= most - most / 400 {
            _ if most == FAR => 0,
            true => toll + toll / 64 + 1,
            false => toll - toll / 32,
        };
        state.moved_toll = adjusted(state.moved_toll, state.totals.moved, model.max_moved)
            .min(state.highest_moved_toll());
        state.lane_toll =
            adjusted(state.lane_toll, state.totals.lanes, model.max_lanes).min(model.units.dearest);
    }
}
