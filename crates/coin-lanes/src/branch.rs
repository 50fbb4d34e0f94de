//! Branch and bound, which proves small cases.
//!
//! Each part of the plans is a [`Domain`]. The Lagrangian bound either rules it out or narrows it,
//! and its fractional plan says where to split it. Once the vehicles are decided, exact flows give
//! both a plan and the prices that prove it.

use std::collections::BTreeMap;

use coin_core::Error;

use crate::bound::{Ascent, Multipliers};
use crate::model::{Domain, Model};
use crate::search::Best;
use crate::state::{State, fitting};

/// The steps of the ascent for each part.
const STEPS: u64 = 40;
/// Past this many bytes of waiting parts, the search goes depth first.
const MAX_BYTES: usize = 96 << 20;
/// A mean this close to a whole number counts as whole.
const TOLERANCE: f64 = 0.04;

#[derive(Clone, Debug)]
struct Part {
    domain: Domain,
    prices: Multipliers,
    bound: i128,
}

/// Where to split a domain: one part goes up to the number, and the other starts after it.
#[derive(Clone, Copy, Debug)]
enum Split {
    Vehicles(usize, i64),
    Arc(usize, i64),
    Node(usize, i64),
}

#[derive(Debug)]
pub(crate) struct Branching<'a> {
    model: &'a Model,
    ascent: Ascent<'a>,
    flows: State<'a>,
    /// By their bound, and then the newest first.
    waiting: BTreeMap<(i128, i64), Part>,
    stack: Vec<Part>,
    most_waiting: usize,
    parts: i64,
}

impl<'a> Branching<'a> {
    pub(crate) fn new(ascent: Ascent<'a>, model: &'a Model, max_memory: u64) -> Self {
        let root =
            Part { domain: Domain::whole(model), prices: ascent.best.clone(), bound: ascent.bound };
        let bytes = 16 * model.arcs.len() + 24 * (model.nodes.len() + model.routes.len()) + 400;
        let mut flows = State::new(model);
        flows.is_coupled = false;
        let most_waiting = (MAX_BYTES as u64).min(max_memory / 4) as usize / bytes;
        Self {
            model,
            ascent,
            flows,
            waiting: BTreeMap::new(),
            stack: vec![root],
            most_waiting,
            parts: 0,
        }
    }

    pub(crate) fn work(&self) -> u64 {
        self.ascent.relaxation.work + self.flows.work
    }

    /// No plan that is still in question costs less. `i128::MAX` once none is.
    pub(crate) fn bound(&self) -> i128 {
        let parts = self.stack.iter().chain(self.waiting.values().next());
        parts.map(|part| part.bound).min().unwrap_or(i128::MAX)
    }

    /// Deals with one part, if any is left.
    pub(crate) fn advance(&mut self, best: &mut Best) -> Result<(), Error> {
        let next = self.stack.pop().or_else(|| self.waiting.pop_first().map(|(_, part)| part));
        let Some(mut part) = next else { return Ok(()) };
        self.parts += 1;
        self.flows.work += 20 + part.domain.arcs.len() as u64;
        let Some((split, is_upper_likely)) = self.examine(&mut part, best)? else {
            return Ok(());
        };
        let mut parts = [part.clone(), part];
        for (end, part) in [1, 0].into_iter().zip(&mut parts) {
            let (range, at) = match split {
                Split::Vehicles(route, at) => (&mut part.domain.vehicles[route], at),
                Split::Arc(arc, at) => (&mut part.domain.arcs[arc], at),
                Split::Node(node, at) => (&mut part.domain.nodes[node], at),
            };
            range[end] = at + 1 - end as i64;
        }
        if !is_upper_likely {
            parts.reverse();
        }
        let [other, likely] = parts;
        if best.cost == i128::MAX || self.waiting.len() >= self.most_waiting {
            self.stack.extend([other, likely]);
        } else {
            self.waiting.insert((other.bound, -2 * self.parts), other);
            self.waiting.insert((likely.bound, -2 * self.parts - 1), likely);
        }
        Ok(())
    }

    /// Bounds and narrows a part. If it may still hold a better plan, says how to split it.
    fn examine(
        &mut self,
        part: &mut Part,
        best: &mut Best,
    ) -> Result<Option<(Split, bool)>, Error> {
        let model = self.model;
        // A part whose bound is above this holds no better plan.
        let cutoff = |best: &Best| model.ceiling.min(best.cost - model.grain);
        if part.bound > cutoff(best) || !make_consistent(model, &mut part.domain) {
            return Ok(None);
        }
        self.ascent.restart(&part.domain, &part.prices, cutoff(best) + model.grain, STEPS);
        for _ in 0..STEPS {
            if self.ascent.bound > cutoff(best) {
                return Ok(None);
            }
            self.ascent.step(&part.domain);
        }
        let fractional = self.fractional_route(&part.domain);
        if fractional.is_none()
            && self.ascent.bound <= cutoff(best)
            && !self.solve_flows(&part.domain, best)?
        {
            return Ok(None);
        }
        part.bound = part.bound.max(self.ascent.bound);
        part.prices.clone_from(&self.ascent.best);
        if part.bound > cutoff(best) || !self.narrow(part, cutoff(best)) {
            return Ok(None);
        }
        let split = self.fractional_route(&part.domain).or_else(|| self.broken_rule(&part.domain));
        let split = split.or_else(|| self.open_choice(&part.domain));
        if split.is_none() {
            self.flows.adopt(&part.domain.arcs.iter().map(|range| range[0]).collect::<Vec<_>>());
            best.offer(&self.flows);
        }
        Ok(split)
    }

    /// Solves the goods apart, with tolls where the room is short. False if one has no flow.
    fn solve_flows(&mut self, domain: &Domain, best: &mut Best) -> Result<bool, Error> {
        let (model, flows, ascent) = (self.model, &mut self.flows, &mut self.ascent);
        let mut prices = ascent.best.clone();
        flows.domain.clone_from(domain);
        flows.set_budget_tolls(&prices);
        flows.set_tolls(|arc| {
            let (route, good) = (model.arcs[arc].route as usize, model.good_of(arc));
            let is_open = ascent.mean.uses[route] > 0.5;
            let margin = ascent.mean.margins[route];
            let toll = margin * good.weight as f64 + (prices.limits[route] * good.pack) as f64;
            if is_open {
                toll
            } else {
                toll + (model.routes[route].fixed as f64 + prices.lanes as f64)
            }
        });
        flows.solve_all(&|| Ok(()))?;
        let is_within = |(net, [low, high]): (&i64, &[i64; 2])| (low..=high).contains(&net);
        if !flows.nets.iter().zip(&domain.nodes).all(is_within) {
            return Ok(false);
        }
        best.offer(flows);
        prices.nodes.clone_from(&flows.prices);
        ascent.offer(domain, &prices);
        Ok(true)
    }

    /// Drops the values that alone would lift the bound past `cutoff`. False if none is left.
    fn narrow(&mut self, part: &mut Part, cutoff: i128) -> bool {
        let (model, domain, relaxation) =
            (self.model, &mut part.domain, &mut self.ascent.relaxation);
        let slack = cutoff - relaxation.bound(model, domain, &part.prices);
        for (range, choice) in domain.vehicles.iter_mut().zip(&relaxation.choices) {
            match choice.vehicles {
                0 if choice.cost_if_used > slack => range[1] = 0,
                1.. if range[0] == 0 && -choice.cost_if_used > slack => range[0] = 1,
                _ => {}
            }
        }
        for (arc, [lower, upper]) in
            domain.arcs.iter_mut().enumerate().filter(|(_, it)| it[0] < it[1])
        {
            let cost = i128::from(part.prices.reduced_cost(model, arc, model.good_of(arc).pack));
            let route = model.arcs[arc].route as usize;
            if cost.abs() * i128::from(*upper - *lower) > slack && slack >= 0 {
                if cost > 0 {
                    *upper = *lower + (slack / cost) as i64;
                } else if !model.routes[route].is_tight && domain.vehicles[route][0] > 0 {
                    *lower = *upper - (slack / -cost) as i64;
                }
            }
        }
        make_consistent(model, domain)
    }

    /// The dearest route whose vehicles are far from whole.
    fn fractional_route(&self, domain: &Domain) -> Option<(Split, bool)> {
        let splits = domain.vehicles.iter().enumerate().filter_map(|(route, &range)| {
            let (at, distance, is_upper) = nearest_split(self.ascent.mean.vehicles[route], range)?;
            let price = (self.model.routes[route].fixed + 1) as f64 + self.ascent.best.lanes as f64;
            (distance > TOLERANCE).then_some((
                distance * price,
                Split::Vehicles(route, at),
                is_upper,
            ))
        });
        splits.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, split, is_upper)| (split, is_upper))
    }

    /// A shipment that is too small, or a seat that relays.
    fn broken_rule(&self, domain: &Domain) -> Option<(Split, bool)> {
        let (model, mean) = (self.model, &self.ascent.mean);
        let small =
            domain.arcs.iter().enumerate().filter(|(_, it)| it[0] == 0 && it[1] > 0).filter_map(
                |(arc, _)| {
                    let least = model.good_of(arc).least;
                    let part = f64::from(mean.flows[arc]) / least as f64;
                    let distance = part.min(1.0 - part);
                    (least > 1 && distance > TOLERANCE).then_some((
                        distance,
                        Split::Arc(arc, 0),
                        part > 0.5,
                    ))
                },
            );
        let relays = model.nodes.iter().enumerate().filter_map(|(index, node)| {
            let (moved, other) = (mean.nets[index], mean.nets[node.twin as usize].abs());
            let is_beyond = moved.abs() > node.allowance as f64 + TOLERANCE;
            let at = if moved > 0.0 { node.allowance } else { -node.allowance - 1 };
            let [low, high] = domain.nodes[index];
            (is_beyond && other > TOLERANCE && (low..high).contains(&at)).then_some((
                moved.abs().min(other),
                Split::Node(index, at),
                moved > 0.0,
            ))
        });
        let worst = small.chain(relays).max_by(|a, b| a.0.total_cmp(&b.0));
        worst.map(|(_, split, is_upper)| (split, is_upper))
    }

    /// Any route or arc that is not yet decided, the most telling first.
    fn open_choice(&self, domain: &Domain) -> Option<(Split, bool)> {
        let (model, mean) = (self.model, &self.ascent.mean);
        let routes = domain.vehicles.iter().enumerate().filter_map(|(route, &range)| {
            let (at, distance, is_upper) = nearest_split(mean.vehicles[route], range)?;
            Some((TOLERANCE + distance, Split::Vehicles(route, at), is_upper))
        });
        let arcs = domain.arcs.iter().enumerate().filter_map(|(arc, &range)| {
            let (at, distance, is_upper) = nearest_split(mean.flows[arc].into(), range)?;
            let route = model.arcs[arc].route as usize;
            let is_decided = domain.vehicles[route][0] == domain.vehicles[route][1];
            let is_contested = mean.margins[route] > 0.0 || self.ascent.best.limits[route] > 0;
            let score = if is_contested && is_decided { distance } else { distance * TOLERANCE };
            Some((score, Split::Arc(arc, at), is_upper))
        });
        let chosen = routes.chain(arcs).max_by(|a, b| a.0.total_cmp(&b.0));
        chosen.map(|(_, split, is_upper)| (split, is_upper))
    }
}

/// Where to split a range near `mean`, how far that is from a whole number, and whether it is
/// nearer to the upper part.
fn nearest_split(mean: f64, [low, high]: [i64; 2]) -> Option<(i64, f64, bool)> {
    let at = (low < high).then(|| (mean as i64).clamp(low, high - 1))?;
    let part = (mean - at as f64).clamp(0.0, 1.0);
    Some((at, part.min(1.0 - part), part > 0.5))
}

/// Narrows each range to what the others leave it. False if one is left empty.
fn make_consistent(model: &Model, domain: &mut Domain) -> bool {
    for (index, node) in model.nodes.iter().enumerate() {
        let ([low, high], twin) = (domain.nodes[index], node.twin as usize);
        let least = low.max(-high);
        if least > 0 && twin > 0 {
            let most = if least > node.allowance { 0 } else { model.nodes[twin].allowance };
            let [low, high] = domain.nodes[twin];
            domain.nodes[twin] = [low.max(-most), high.min(most)];
        }
    }
    for (index, route) in model.routes.iter().enumerate() {
        let arcs = || {
            model.on_route.of(index).iter().map(|&arc| (arc as usize, model.good_of(arc as usize)))
        };
        let (mut coins, mut weight) = (0, 0);
        for (arc, good) in arcs() {
            let lower = &mut domain.arcs[arc][0];
            *lower = if *lower > 0 { good.least.max(*lower) } else { 0 };
            (coins, weight) = (coins + *lower * good.pack, weight + *lower * good.weight);
        }
        let [fewest, most] = &mut domain.vehicles[index];
        *fewest = route.vehicles_for(coins, weight).max(*fewest);
        if fewest > most || coins > route.limit {
            return false;
        }
        for (arc, good) in arcs() {
            let ([lower, upper], own) = (&mut domain.arcs[arc], &model.arcs[arc]);
            if domain.nodes[own.tail as usize][1] == 0 && model.nodes[own.tail as usize].twin > 0
                || domain.nodes[own.head as usize][0] == 0
                    && model.nodes[own.head as usize].twin > 0
                || *most == 0
            {
                *upper = 0;
            }
            if lower > upper {
                return false;
            }
            let room = fitting(*upper - *lower, good.weight, *most * route.load - weight);
            *upper = *lower + fitting(room, good.pack, route.limit - coins);
            *upper = if *upper < good.least { 0 } else { *upper };
        }
    }
    let used = domain.vehicles.iter().filter(|range| range[0] > 0).count();
    used as i64 <= model.max_lanes && domain.nodes.iter().all(|[low, high]| low <= high)
}
