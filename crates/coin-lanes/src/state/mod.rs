//! A plan in the making, which may still break rules, with every change priced and undoable.

mod repair;

use self::repair::Paths;
use crate::model::{Curve, Domain, Model};

/// What a route carries.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cargo {
    pub(crate) coins: i64,
    pub(crate) weight: i64,
    /// The vehicles that this takes.
    pub(crate) needed: i64,
    /// The vehicles that a repair may fill.
    pub(crate) booked: i64,
}

/// The sums over a whole plan.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Totals {
    pub(crate) cost: i128,
    /// The part of the cost that is for vehicles.
    pub(crate) fixed: i128,
    /// The packs by which nets lie outside their ranges.
    pub(crate) outside: i128,
    /// By how much the other rules of nodes, arcs and routes are broken.
    pub(crate) faults: i128,
    pub(crate) lanes: i64,
    pub(crate) moved: i64,
}

/// An old value, to go back to.
#[derive(Clone, Copy, Debug)]
enum Undo {
    Flow(u32, i64),
    Price(u32, i64),
    Booked(u32, i64),
}

#[derive(Clone, Debug)]
pub(crate) struct State<'a> {
    pub(crate) model: &'a Model,
    pub(crate) domain: Domain,
    pub(crate) flows: Vec<i64>,
    /// What a repair takes each arc to cost: its own cost and any toll.
    pub(crate) costs: Vec<i64>,
    pub(crate) nets: Vec<i64>,
    /// What one more pack is worth at each node.
    pub(crate) prices: Vec<i64>,
    pub(crate) cargoes: Vec<Cargo>,
    pub(crate) totals: Totals,
    /// What each coin moved and each lane in use are charged, to keep within their budgets.
    pub(crate) moved_toll: i64,
    pub(crate) lane_toll: i64,
    /// Whether a repair heeds the booked vehicles, the limits and the rule against relays.
    pub(crate) is_coupled: bool,
    /// The steps taken so far, each of about the same time.
    pub(crate) work: u64,
    log: Vec<Undo>,
    paths: Paths,
}

impl<'a> State<'a> {
    /// The plan that moves nothing.
    pub(crate) fn new(model: &'a Model) -> Self {
        let mut state = Self {
            model,
            domain: Domain::whole(model),
            flows: vec![0; model.arcs.len()],
            costs: model.arcs.iter().map(|arc| arc.cost).collect(),
            nets: vec![0; model.nodes.len()],
            prices: vec![0; model.nodes.len()],
            cargoes: vec![Cargo::default(); model.routes.len()],
            totals: Totals { cost: model.base, ..Totals::default() },
            moved_toll: 0,
            lane_toll: 0,
            is_coupled: true,
            work: 0,
            log: Vec::new(),
            paths: Paths::new(model.nodes.len()),
        };
        state.totals.outside = model.nodes.iter().map(|node| i128::from(node.outside(0))).sum();
        state
    }

    /// By how much all the rules are broken; 0 for a legal plan.
    #[inline]
    pub(crate) fn faults(&self) -> i128 {
        self.totals.outside + self.other_faults()
    }

    /// The same, but for the ranges of the nodes.
    #[inline]
    pub(crate) fn other_faults(&self) -> i128 {
        let Totals { faults, lanes, moved, .. } = self.totals;
        let over = (lanes - self.model.max_lanes).max(0) + (moved - self.model.max_moved).max(0);
        faults + i128::from(over)
    }

    /// What a search makes least: the cost, with the tolls on the budgets and a price on faults.
    #[inline]
    pub(crate) fn energy(&self) -> i128 {
        let product = |a: i64, b: i64| i128::from(a) * i128::from(b);
        self.totals.cost
            + product(self.moved_toll, self.totals.moved)
            + product(self.lane_toll, self.totals.lanes)
            + self.faults() * i128::from(self.model.units.fault)
    }

    /// A node's cost, within what its other half now leaves it.
    #[inline]
    pub(crate) fn curve(&self, index: usize, pack: i64) -> Curve<'a> {
        let (node, mut range) = (&self.model.nodes[index], self.domain.nodes[index]);
        let other = self.nets[node.twin as usize].abs();
        if other > 0 && self.is_coupled {
            let is_within = other <= self.model.nodes[node.twin as usize].allowance;
            let most = if is_within { node.allowance } else { 0 };
            range = [range[0].max(-most).min(range[1]), range[1].min(most).max(range[0])];
        }
        Curve { node, range, toll: self.moved_toll * pack, free: 0, fault: self.model.units.fault }
    }

    /// How many more packs an arc can take.
    #[inline]
    pub(crate) fn room(&self, arc: usize) -> i64 {
        let room = self.domain.arcs[arc][1] - self.flows[arc];
        let index = self.model.arcs[arc].route as usize;
        let (route, cargo) = (&self.model.routes[index], &self.cargoes[index]);
        match cargo.booked {
            _ if !self.is_coupled => room,
            0 => 0,
            _ if !route.is_tight => room,
            booked => {
                let good = self.model.good_of(arc);
                let room = fitting(room, good.weight, booked * route.load - cargo.weight);
                fitting(room, good.pack, route.limit - cargo.coins)
            }
        }
    }

    #[inline]
    pub(crate) fn set_flow(&mut self, arc: usize, flow: i64) {
        self.log.push(Undo::Flow(arc as u32, self.flows[arc]));
        self.change_flow(arc, flow);
    }

    pub(crate) fn book(&mut self, route: usize, vehicles: i64) {
        let old = std::mem::replace(&mut self.cargoes[route].booked, vehicles);
        self.log.push(Undo::Booked(route as u32, old));
    }

    /// A point to [`undo`](Self::undo) to.
    pub(crate) fn mark(&self) -> usize {
        self.log.len()
    }

    pub(crate) fn undo(&mut self, mark: usize) {
        while self.log.len() > mark {
            match self.log.pop() {
                Some(Undo::Flow(arc, flow)) => self.change_flow(arc as usize, flow),
                Some(Undo::Price(node, price)) => self.prices[node as usize] = price,
                Some(Undo::Booked(route, old)) => self.cargoes[route as usize].booked = old,
                None => {}
            }
        }
    }

    /// The routes whose booking has changed since the last commit.
    pub(crate) fn bookings(&self) -> impl Iterator<Item = usize> + '_ {
        self.log.iter().filter_map(|undo| match *undo {
            Undo::Booked(route, _) => Some(route as usize),
            _ => None,
        })
    }

    /// The part of the energy that depends on the number of lanes in use.
    pub(crate) fn lane_tolls(&self) -> i128 {
        let over = (self.totals.lanes - self.model.max_lanes).max(0);
        i128::from(self.lane_toll) * i128::from(self.totals.lanes)
            + i128::from(self.model.units.fault) * i128::from(over)
    }

    /// Makes the changes so far final.
    pub(crate) fn commit(&mut self) {
        self.log.clear();
    }

    /// The arcs that have changed since `mark`, once for each change, with the flow before it.
    pub(crate) fn changes(&self, mark: usize) -> impl Iterator<Item = (usize, i64)> + '_ {
        self.log[mark..].iter().filter_map(|undo| match *undo {
            Undo::Flow(arc, flow) => Some((arc as usize, flow)),
            _ => None,
        })
    }

    /// Takes over the flows of another plan.
    pub(crate) fn adopt(&mut self, flows: &[i64]) {
        for (arc, &flow) in flows.iter().enumerate() {
            if self.flows[arc] != flow {
                self.change_flow(arc, flow);
            }
        }
        self.commit();
    }

    fn change_flow(&mut self, index: usize, flow: i64) {
        let (arc, good) = (&self.model.arcs[index], self.model.good_of(index));
        let old = std::mem::replace(&mut self.flows[index], flow);
        let more = flow - old;
        let route = &self.model.routes[arc.route as usize];
        let cargo = &mut self.cargoes[arc.route as usize];
        let before = *cargo;
        cargo.coins += more * good.pack;
        cargo.weight += more * good.weight;
        cargo.needed = route.vehicles_for(cargo.coins, cargo.weight);
        let faults = |cargo: &Cargo, flow: i64| {
            (cargo.needed - route.vehicles).max(0)
                + (cargo.coins - route.limit).max(0)
                + i64::from(0 < flow && flow < good.least)
        };
        let fixed = i128::from(route.fixed) * i128::from(cargo.needed - before.needed);
        self.totals.cost += i128::from(arc.cost) * i128::from(more) + fixed;
        self.totals.fixed += fixed;
        self.totals.faults += i128::from(faults(cargo, flow) - faults(&before, old));
        self.totals.lanes += i64::from(cargo.needed > 0) - i64::from(before.needed > 0);
        self.change_net(arc.tail as usize, more, good.pack);
        self.change_net(arc.head as usize, -more, good.pack);
        self.work += 4;
    }

    #[inline]
    fn change_net(&mut self, index: usize, more: i64, pack: i64) {
        let (node, old) = (&self.model.nodes[index], self.nets[index]);
        let (new, other) = (old + more, self.nets[node.twin as usize]);
        self.nets[index] = new;
        self.totals.cost += node.cost(new) - node.cost(old);
        self.totals.outside += i128::from(node.outside(new) - node.outside(old));
        self.totals.moved += ((new + other).max(0) - (old + other).max(0)) * pack;
        if other != 0 {
            let beyond = (other.abs() - self.model.nodes[node.twin as usize].allowance).max(0);
            let relayed = |net: i64| {
                (beyond + (net.abs() - node.allowance).max(0)).min(net.abs()).min(other.abs())
            };
            self.totals.faults += i128::from(relayed(new) - relayed(old));
        }
    }
}

/// How many of `count` things of this `size` fit into `room`.
#[inline]
pub(crate) fn fitting(count: i64, size: i64, room: i64) -> i64 {
    match () {
        _ if count * size <= room => count,
        _ if size > room => 0,
        _ => room / size,
    }
}
