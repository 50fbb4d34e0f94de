//! The Lagrangian bound for one set of multipliers, in integers.
//!
//! A price at each node replaces the rule that its net is what its arcs carry. The problem then
//! falls apart into a choice for each node and a knapsack for each route (Crainic, Frangioni and
//! Gendron, 2001). Limits and budgets get a price too. Any such prices give a true bound.

use super::knapsack::{Fleet, Item, Knapsack};
use crate::model::{Curve, Domain, FAR, Model};

#[derive(Clone, Debug)]
pub(crate) struct Multipliers {
    /// For each pack at each node.
    pub(crate) nodes: Vec<i64>,
    /// For each coin on each route that has a limit. This and the rest are never negative.
    pub(crate) limits: Vec<i64>,
    pub(crate) moved: i64,
    pub(crate) lanes: i64,
}

impl Multipliers {
    #[inline]
    pub(crate) fn curve<'a>(
        &self,
        model: &'a Model,
        domain: &Domain,
        node: usize,
        pack: i64,
    ) -> Curve<'a> {
        let own = &model.nodes[node];
        let twin = &model.nodes[own.twin as usize];
        // What a sender's other half may receive beside it need not count as moved.
        let free = (-domain.nodes[own.twin as usize][0]).clamp(0, twin.allowance);
        let free = if own.allowance > 0 { free } else { 0 };
        Curve { node: own, range: domain.nodes[node], toll: self.moved * pack, free, fault: FAR }
    }

    #[inline]
    pub(crate) fn reduced_cost(&self, model: &Model, index: usize, pack: i64) -> i64 {
        let arc = &model.arcs[index];
        arc.cost + self.nodes[arc.tail as usize] - self.nodes[arc.head as usize]
            + self.limits[arc.route as usize] * pack
    }
}

/// What a route does in the relaxation.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Choice {
    pub(crate) vehicles: i64,
    /// No less than this is added to the bound by using the route.
    pub(crate) cost_if_used: i128,
    /// What its room is worth, for each unit of weight.
    pub(crate) margin: f64,
}

/// The choices that give the bound, and the memory for finding them.
#[derive(Debug)]
pub(crate) struct Relaxation {
    pub(crate) choices: Vec<Choice>,
    /// The arcs that carry anything, each with its packs.
    pub(crate) flows: Vec<(u32, f64)>,
    pub(crate) work: u64,
    /// Each route's items lie where its arcs do in the model's lists.
    items: Vec<Item>,
    counts: Vec<u32>,
    aboard: Vec<i64>,
    knapsack: Knapsack,
}

impl Relaxation {
    pub(crate) fn new(model: &Model) -> Self {
        let routes = model.routes.len();
        Self {
            choices: vec![Choice::default(); routes],
            flows: Vec::new(),
            work: 0,
            items: vec![Item::default(); model.arcs.len()],
            counts: vec![0; routes],
            aboard: vec![0; routes],
            knapsack: Knapsack::default(),
        }
    }

    /// No plan of the domain costs less than this. The fewest vehicles of each route must hold
    /// the least flows of its arcs. O(nodes + arcs log arcs).
    pub(crate) fn bound(&mut self, model: &Model, domain: &Domain, prices: &Multipliers) -> i128 {
        let product = |a: i64, b: i64| i128::from(a) * i128::from(b);
        let mut bound = model.base
            - product(prices.moved, model.max_moved)
            - product(prices.lanes, model.max_lanes);
        self.flows.clear();
        for good in &model.goods {
            for node in good.nodes.clone() {
                bound +=
                    prices.curve(model, domain, node, good.pack).least_cost(prices.nodes[node]);
            }
            for arc in good.arcs.clone() {
                let ([lower, upper], route) = (domain.arcs[arc], model.arcs[arc].route as usize);
                let cost = prices.reduced_cost(model, arc, good.pack);
                if lower > 0 {
                    bound += product(cost, lower);
                    self.aboard[route] += lower * good.weight;
                    self.flows.push((arc as u32, lower as f64));
                }
                if cost < 0 && lower < upper {
                    let (weight, least) = (good.weight, if lower > 0 { 1 } else { good.least });
                    let place = model.on_route.span(route).start + self.counts[route] as usize;
                    self.items[place] =
                        Item { arc: arc as u32, gain: -cost, weight, count: upper - lower, least };
                    self.counts[route] += 1;
                }
            }
        }
        for (index, route) in model.routes.iter().enumerate() {
            bound -= product(prices.limits[index], route.limit);
            let count = std::mem::take(&mut self.counts[index]) as usize;
            let aboard = std::mem::take(&mut self.aboard[index]);
            let [fewest, most] = domain.vehicles[index];
            if count == 0 || most == 0 {
                let cost_if_used = product(route.fixed, fewest.max(1)) + i128::from(prices.lanes);
                self.choices[index] = Choice { vehicles: fewest, cost_if_used, margin: 0.0 };
                bound += if fewest > 0 { cost_if_used } else { 0 };
                continue;
            }
            let items = &mut self.items[model.on_route.span(index)][..count];
            let fleet = Fleet {
                fixed: route.fixed,
                load: route.load,
                aboard,
                range: [fewest.max(1), most],
            };
            let enough = if fewest > 0 { i128::MAX } else { -i128::from(prices.lanes) };
            let (vehicles, cost) = self.knapsack.fill(items, fleet, enough);
            let (cost_if_used, margin) = (cost + i128::from(prices.lanes), self.knapsack.margin);
            let vehicles = if cost < enough { vehicles } else { 0 };
            self.choices[index] = Choice { vehicles, cost_if_used, margin };
            if vehicles > 0 {
                bound += cost_if_used;
                let taken =
                    items.iter().zip(&self.knapsack.taken).filter(|(_, packs)| **packs > 0.0);
                self.flows.extend(taken.map(|(item, &packs)| (item.arc, packs)));
            }
        }
        self.work += (4 * model.nodes.len() + model.arcs.len() + 2 * model.routes.len()) as u64;
        self.work += std::mem::take(&mut self.knapsack.work);
        bound
    }
}
