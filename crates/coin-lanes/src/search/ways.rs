//! What an exchange takes each edge to cost. While the search is young, that has some slack.

use super::Chain;
use crate::model::{PackedProduct, PricedLane};
use crate::state::{Cargo, fitting};

pub(super) const ROOT: u32 = 0;
/// Stands for a node's edge to the root, in place of an arc.
pub(super) const STOCK: u32 = u32::MAX;

/// How the costs that guide the exchanges differ from the true ones. The default is not at all.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Slack {
    /// Taken off the cost of using a lane. Without it, a group of seats that happens to balance
    /// would save a whole vehicle, and stay as it is from then on.
    pub(crate) discount: i64,
    /// If a net may lie outside its range: the charge for that, and for each pack.
    pub(crate) outside: Option<[i64; 2]>,
}

/// The cost of sending packs over an edge one way: `first`, `slope` for each pack, and `last` more
/// if all of the `room` is used. For fewer packs it may be too high.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Way {
    pub(super) room: i64,
    pub(super) slope: i64,
    pub(super) first: i64,
    last: i64,
}

impl Way {
    /// Goes on over another edge. True if that has the least room so far.
    #[inline]
    pub(super) fn add(&mut self, next: &Self) -> bool {
        (self.slope, self.first) = (self.slope + next.slope, self.first + next.first);
        let is_least = next.room <= self.room;
        if is_least {
            self.last = next.last + if next.room == self.room { self.last } else { 0 };
            self.room = next.room;
        }
        is_least
    }

    /// The same, until the vehicle that takes the next pack is full.
    #[inline]
    fn loading(self, route: &PricedLane, good: &PackedProduct, cargo: &Cargo) -> Self {
        let vehicles = route.vehicles_for(1, cargo.weight + good.weight);
        let room = fitting(self.room, good.pack, route.limit - cargo.coins);
        if room == 0 || vehicles > route.vehicles {
            return Self::default();
        }
        let room = fitting(room, good.weight, vehicles * route.load - cargo.weight);
        Self { room, first: self.first + (vehicles - cargo.needed.max(1)) * route.fixed, ..self }
    }

    #[inline]
    pub(super) fn cost(&self, packs: i64) -> i128 {
        let jumps = self.first + if packs >= self.room { self.last } else { 0 };
        i128::from(self.slope) * i128::from(packs) + i128::from(jumps)
    }
}

impl Chain<'_> {
    #[inline]
    pub(super) fn way(&self, good: &PackedProduct, arc: u32, [from, to]: [u32; 2]) -> Way {
        if arc == STOCK {
            return if from == ROOT {
                self.stock_way(good, to, 1)
            } else {
                self.stock_way(good, from, -1)
            };
        }
        let (state, model) = (&self.state, self.state.model);
        let (own, flow) = (&model.arcs[arc as usize], state.flows[arc as usize]);
        let (route, cargo) =
            (&model.routes[own.route as usize], &state.cargoes[own.route as usize]);
        let opening = route.fixed + state.lane_toll - self.slack.discount;
        if own.tail == from {
            let first = if cargo.coins == 0 { opening } else { 0 };
            let way = Way { room: own.upper - flow, slope: own.cost, first, last: 0 };
            return if route.is_tight { way.loading(route, good, cargo) } else { way };
        }
        let mut room = if flow > good.least && good.least > 1 { flow - good.least } else { flow };
        let mut last = 0;
        if cargo.needed > 1 && good.weight > 0 {
            // It stops as soon as a vehicle is saved.
            let in_last = cargo.weight - (cargo.needed - 1) * route.load;
            room = fitting(room, good.weight, in_last + good.weight - 1);
            let left = route.vehicles_for(1, cargo.weight - room * good.weight);
            last = (left - cargo.needed) * route.fixed;
        }
        last -= if room > 0 && cargo.coins == room * good.pack { opening } else { 0 };
        Way { room, slope: -own.cost, first: 0, last }
    }

    /// The way that changes a node's net by `sign`.
    fn stock_way(&self, good: &PackedProduct, node: u32, sign: i64) -> Way {
        let (curve, net) =
            (self.state.curve(node as usize, good.pack), self.state.nets[node as usize]);
        let (slope, run) = curve.step(net, sign);
        let own = Way { room: run, slope, first: 0, last: 0 };
        let Some([charge, each]) = self.slack.outside.filter(|_| slope.abs() == curve.fault) else {
            return if slope == curve.fault { Way::default() } else { own };
        };
        let slope = slope.signum() * each + sign * self.worths[node as usize];
        match (own.slope > 0, curve.node.outside(net)) {
            (true, 0) => Way { slope, first: charge, ..own },
            (true, _) => Way { slope, ..own },
            (false, _) => Way { slope, last: -charge, ..own },
        }
    }

    /// The cost of adding `more` to a node's net, over any changes in its price.
    pub(super) fn stock_change(&self, good: &PackedProduct, node: u32, more: i64) -> i128 {
        let (curve, net) =
            (self.state.curve(node as usize, good.pack), self.state.nets[node as usize]);
        let cost = |net: i64| {
            let inside = net.clamp(curve.range[0], curve.range[1]);
            let outside = i128::from(net - inside);
            curve.cost(inside)
                + match self.slack.outside {
                    _ if outside == 0 => 0,
                    None => outside.abs() * i128::from(curve.fault),
                    Some([charge, each]) => {
                        i128::from(charge)
                            + outside.abs() * i128::from(each)
                            + outside * i128::from(self.worths[node as usize])
                    }
                }
        };
        cost(net + more) - cost(net)
    }
}
