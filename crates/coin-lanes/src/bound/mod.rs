//! Raising the Lagrangian bound, by the volume algorithm (Barahona and Anbil, 2000).
//!
//! Each step starts from the best multipliers so far, and follows a running mean of the
//! relaxation's choices. That mean also tends to the best fractional plan, which guides the search
//! and the branching. Floats only choose the multipliers; each bound is exact.

mod knapsack;
mod relaxation;

pub(crate) use self::relaxation::{Multipliers, Relaxation};
use crate::model::{Curve, Domain, FAR, Model};

/// No multiplier adds more than this to the price of a pack.
const MAX_PRICE: i64 = 1 << 60;

/// A running mean of what the relaxation chose.
#[derive(Clone, Debug)]
pub(crate) struct Mean {
    pub(crate) flows: Vec<f32>,
    pub(crate) vehicles: Vec<f64>,
    /// How often each route was used.
    pub(crate) uses: Vec<f64>,
    pub(crate) margins: Vec<f64>,
    pub(crate) nets: Vec<f64>,
    coins: Vec<f64>,
}

#[derive(Debug)]
pub(crate) struct Ascent<'a> {
    model: &'a Model,
    pub(crate) relaxation: Relaxation,
    pub(crate) best: Multipliers,
    pub(crate) bound: i128,
    pub(crate) mean: Mean,
    trial: Multipliers,
    /// How far a node's price moves for each pack of imbalance, in strides.
    gears: Vec<f64>,
    /// About the coins that all the nodes move.
    volume: f64,
    largest_pack: i64,
    /// The coins that the nodes would move at the last prices.
    moved: f64,
    /// How far prices move, for each coin.
    stride: f64,
    steps: u32,
    has_risen: bool,
    /// About how many steps the mean looks back.
    memory: f64,
}

impl<'a> Ascent<'a> {
    pub(crate) fn new(model: &'a Model) -> Self {
        let (nodes, routes) = (model.nodes.len(), model.routes.len());
        let (mut gears, mut volume) = (vec![0.0; nodes], 1.0);
        for good in &model.goods {
            for node in good.nodes.clone() {
                let uppers =
                    model.at_node.of(node).iter().map(|&arc| model.arcs[arc as usize].upper);
                let packs = uppers.max().unwrap_or(1) as f64;
                gears[node] = good.pack as f64 / packs;
                volume += good.pack as f64 * packs;
            }
        }
        let best =
            Multipliers { nodes: vec![0; nodes], limits: vec![0; routes], moved: 0, lanes: 0 };
        let mean = Mean {
            flows: vec![0.0; model.arcs.len()],
            vehicles: vec![0.0; routes],
            uses: vec![0.0; routes],
            margins: vec![0.0; routes],
            nets: vec![0.0; nodes],
            coins: vec![0.0; routes],
        };
        Self {
            model,
            relaxation: Relaxation::new(model),
            trial: best.clone(),
            best,
            bound: 0,
            mean,
            gears,
            volume,
            largest_pack: model.goods.iter().map(|good| good.pack).max().unwrap_or(1),
            moved: 0.0,
            stride: 0.0,
            steps: 0,
            has_risen: false,
            memory: 1.0,
        }
    }

    /// Starts again from these multipliers, for about `steps` steps towards a bound of `target`.
    pub(crate) fn restart(
        &mut self,
        domain: &Domain,
        prices: &Multipliers,
        target: i128,
        steps: u64,
    ) {
        self.best.clone_from(prices);
        self.bound = self.relaxation.bound(self.model, domain, prices);
        self.stride = ((target - self.bound) as f64 / self.volume).max(64.0);
        (self.steps, self.memory) = (1, (steps as f64).sqrt());
        (self.moved, self.has_risen) = (self.model.max_moved as f64, false);
        self.blend(1.0);
    }

    /// Takes other multipliers if they give a better bound.
    pub(crate) fn offer(&mut self, domain: &Domain, prices: &Multipliers) {
        let bound = self.relaxation.bound(self.model, domain, prices);
        if bound > self.bound {
            self.bound = bound;
            self.best.clone_from(prices);
        }
    }

    pub(crate) fn step(&mut self, domain: &Domain) {
        self.choose_trial(domain);
        let bound = self.relaxation.bound(self.model, domain, &self.trial);
        self.steps += 1;
        self.blend(1.0 / (1.0 + f64::from(self.steps) / 4.0).min(self.memory));
        if bound > self.bound {
            self.bound = bound;
            std::mem::swap(&mut self.best, &mut self.trial);
            self.stride = (self.stride * 1.2).min(MAX_PRICE as f64);
            self.has_risen = true;
        } else if !self.has_risen {
            self.stride *= 0.7;
        } else {
            self.stride *= 1.0 - 0.9 / self.memory.max(6.0);
        }
    }

    /// Whether the steps have become too small to move a price.
    pub(crate) fn is_stalled(&self) -> bool {
        self.stride * (self.largest_pack as f64) < 0.5
    }

    fn choose_trial(&mut self, domain: &Domain) {
        let Self { model, best, trial, mean, stride, .. } = self;
        let most = MAX_PRICE / self.largest_pack / 2;
        let priced = |price: i64, used: f64, allowed: i64, gear: f64| match allowed {
            FAR => 0,
            _ => {
                let excess = (used - allowed as f64) / used.max(allowed as f64).max(1.0);
                (price + whole(*stride * gear * excess)).clamp(0, most)
            }
        };
        let lanes: f64 = mean.uses.iter().sum();
        trial.lanes =
            priced(best.lanes, lanes, model.max_lanes, self.volume / lanes.max(1.0) / 4.0);
        trial.moved = priced(best.moved, self.moved, model.max_moved, 1.0);
        for (index, route) in model.routes.iter().enumerate() {
            trial.limits[index] = priced(best.limits[index], mean.coins[index], route.limit, 1.0);
        }
        self.moved = 0.0;
        for good in &model.goods {
            for node in good.nodes.clone() {
                let curve = trial.curve(model, domain, node, good.pack);
                let gear = *stride * self.gears[node];
                let (price, net) = next_price(&curve, best.nodes[node], mean.nets[node], gear);
                trial.nodes[node] = price.clamp(-MAX_PRICE, MAX_PRICE);
                self.moved += (net - curve.free as f64).max(0.0) * good.pack as f64;
            }
        }
        self.relaxation.work += 6 * model.nodes.len() as u64;
    }

    /// Gives the relaxation's last choices this `share` of the mean.
    fn blend(&mut self, share: f64) {
        let (model, mean, kept) = (self.model, &mut self.mean, 1.0 - share);
        // Numbers too small to be normal would slow the processor down.
        let fade = |value: &mut f64| *value = if value.abs() < 1e-9 { 0.0 } else { *value * kept };
        mean.nets.iter_mut().chain(&mut mean.coins).for_each(fade);
        mean.flows.iter_mut().for_each(|it| *it = if *it < 1e-9 { 0.0 } else { *it * kept as f32 });
        for &(index, packs) in &self.relaxation.flows {
            let (arc, packs) = (&model.arcs[index as usize], packs * share);
            mean.flows[index as usize] += packs as f32;
            mean.nets[arc.tail as usize] += packs;
            mean.nets[arc.head as usize] -= packs;
            mean.coins[arc.route as usize] += packs * model.goods[arc.good as usize].pack as f64;
        }
        for (index, choice) in self.relaxation.choices.iter().enumerate() {
            let blend = |old: &mut f64, new: f64| {
                fade(old);
                *old += share * new;
            };
            blend(&mut mean.vehicles[index], choice.vehicles as f64);
            blend(&mut mean.uses[index], choice.vehicles.min(1) as f64);
            blend(&mut mean.margins[index], if choice.vehicles > 0 { choice.margin } else { 0.0 });
        }
        self.relaxation.work += 2 * self.relaxation.flows.len() as u64;
    }
}

fn whole(change: f64) -> i64 {
    (change as i64).clamp(-MAX_PRICE, MAX_PRICE)
}

/// The proximal step for a node whose arcs carry a net of `carried`: its new price, and the net
/// that it chooses at that price. The price stops at a slope of the curve if the node can match
/// its arcs there, where a plain step would jump to and fro across it.
#[inline]
fn next_price(curve: &Curve<'_>, price: i64, carried: f64, gear: f64) -> (i64, f64) {
    let mut net = curve.best_net((carried as i64).clamp(curve.range[0], curve.range[1]), price);
    let sign = if carried > net as f64 { 1 } else { -1 };
    let reached = |net: i64| price + whole(gear * (carried - net as f64));
    loop {
        let (slope, run) = curve.step(net, sign);
        if sign * reached(net) <= slope {
            return (reached(net), net as f64);
        }
        net += sign * run;
        if sign * reached(net) <= slope {
            return (sign * slope, carried - (sign * slope - price) as f64 / gear.max(1.0));
        }
    }
}
