//! Moves that add or take away a vehicle, and re-solve only the products that this touches.

use super::Chain;
use crate::model::FAR;

/// One move passes freed room on to at most this many routes.
const MOST_REFILLS: usize = 12;

impl Chain<'_> {
    /// Tries one move, and keeps it if it costs less than a random allowance.
    pub(super) fn try_vehicles(&mut self, route: usize) {
        let model = self.state.model;
        let (terms, cargo) = (&model.routes[route], self.state.cargoes[route]);
        let limit = self.state.energy() + i128::from(self.allowance());
        let can_add = cargo.booked < terms.vehicles && (cargo.booked == 0 || terms.is_tight);
        self.state.work += 4;
        match self.rng.u32(..4) {
            0 | 1 if terms.is_tight && cargo.coins > 0 && self.rng.f64() < 0.7 => {
                self.repack(route)
            }
            draw if can_add && (cargo.coins == 0 || draw % 2 == 0) => {
                self.add_vehicle(route);
                if self.state.energy() > limit
                    && let Some(relieved) = self.most_relieved(route)
                {
                    self.drop_vehicle(relieved);
                }
            }
            _ if cargo.coins > 0 && !model.is_free(route) => {
                self.drop_vehicle(route);
                if self.state.energy() > limit
                    && let Some(other) = self.most_wanted(route)
                {
                    self.add_vehicle(other);
                }
            }
            _ => self.fill(route),
        }
        if self.state.energy() > limit {
            return self.state.undo(0);
        }
        self.routes.clear();
        self.routes.extend(self.state.changes(0).map(|(arc, _)| model.arcs[arc].route as usize));
        self.routes.extend(self.state.bookings());
        for &route in &self.routes {
            self.state.trim(route);
        }
        self.state.commit();
        self.keep_if_best();
    }

    fn add_vehicle(&mut self, route: usize) {
        let mark = self.state.mark();
        self.state.book(route, self.state.cargoes[route].booked + 1);
        self.fill(route);
        self.refill(mark);
    }

    fn drop_vehicle(&mut self, route: usize) {
        let mark = self.state.mark();
        self.state.book(route, (self.state.cargoes[route].needed - 1).max(0));
        self.evict(route, 0, 0, usize::MAX);
        self.refill(mark);
    }

    /// Makes room on a full route for more of one product, at the expense of others.
    fn repack(&mut self, route: usize) {
        let (model, mark) = (self.state.model, self.state.mark());
        let arcs = model.on_route.of(route);
        let mut draw = || arcs[self.rng.u32(..arcs.len() as u32) as usize] as usize;
        let is_wanted = |&arc: &usize| {
            self.state.flows[arc] < model.arcs[arc].upper && self.state.reduced_cost(arc) < 0
        };
        let Some(arc) = (0..arcs.len().min(12)).map(|_| draw()).find(is_wanted) else { return };
        let (good, flow) = (model.good_of(arc), self.state.flows[arc]);
        let most = model.arcs[arc].upper - flow;
        let packs = self.up_to(most).max(good.least - flow).min(most);
        self.evict(route, packs * good.pack, packs * good.weight, arc);
        self.load(arc);
        self.refill(mark);
    }

    /// Unloads what is worth least, until the route has room for more `coins` and `weight`.
    fn evict(&mut self, route: usize, coins: i64, weight: i64, spared: usize) {
        let model = self.state.model;
        let terms = &model.routes[route];
        self.rank(route, 1.0, |chain, arc| arc != spared && chain.state.flows[arc] > 0);
        while let Some((_, arc)) = self.ranked.pop() {
            let (cargo, good) = (self.state.cargoes[route], model.good_of(arc));
            let too_heavy = cargo.weight + weight - cargo.booked * terms.load;
            let too_many = cargo.coins + coins - if cargo.booked > 0 { terms.limit } else { 0 };
            if too_heavy <= 0 && too_many <= 0 {
                return;
            }
            let packs = |excess: i64, size: i64| {
                if excess > 0 && size > 0 { (excess - 1) / size + 1 } else { 0 }
            };
            let left = self.state.flows[arc]
                - packs(too_heavy, good.weight).max(packs(too_many, good.pack));
            let left = if left < good.least { 0 } else { left };
            let mark = self.state.mark();
            // Its own repair must not put it back.
            let upper = std::mem::replace(&mut self.state.domain.arcs[arc][1], left);
            self.state.reroute(arc, left);
            if good.least > 1 {
                self.state.round_shipments(mark);
            }
            self.state.domain.arcs[arc][1] = upper;
        }
    }

    /// Offers a route's free room to the products that gain most by it.
    fn fill(&mut self, route: usize) {
        // A least shipment may be kept at a loss, and is then worth dropping.
        if self.has_least_shipments {
            for &arc in self.state.model.on_route.of(route) {
                if self.state.flows[arc as usize] > 0
                    && self.state.reduced_cost(arc as usize) > 0
                    && self.rng.f64() < 0.1
                {
                    self.try_shipment(arc as usize, 0);
                }
            }
        }
        self.rank(route, -1.0, |chain, arc| {
            chain.state.reduced_cost(arc) < 0 && chain.state.room(arc) > 0
        });
        while let Some((_, arc)) = self.ranked.pop() {
            self.load(arc);
        }
    }

    fn load(&mut self, arc: usize) {
        let (flow, room) = (self.state.flows[arc], self.state.room(arc));
        match self.state.model.good_of(arc).least {
            least if room <= 0 || flow + room < least => {}
            1 => self.state.reroute(arc, flow + room),
            _ => self.try_shipment(arc, flow + room),
        }
    }

    /// Sets the flow of an arc that has a least shipment, unless the rounding makes that a loss.
    fn try_shipment(&mut self, arc: usize, flow: i64) {
        let energy = |chain: &Self| {
            chain.state.energy() - chain.state.totals.fixed - chain.state.lane_tolls()
        };
        let (mark, limit) = (self.state.mark(), energy(self));
        self.state.work += 20;
        self.state.reroute(arc, flow);
        self.state.round_shipments(mark);
        if energy(self) > limit {
            self.state.undo(mark);
        }
    }

    /// Offers the room that has been freed since `mark` to other products.
    fn refill(&mut self, mut mark: usize) {
        let model = self.state.model;
        self.routes.clear();
        for next in 0..MOST_REFILLS {
            for (arc, old) in self.state.changes(mark) {
                let route = model.arcs[arc].route as usize;
                let is_freed = self.state.flows[arc] < old && model.routes[route].is_tight;
                if is_freed && self.routes.len() < MOST_REFILLS && !self.routes.contains(&route) {
                    self.routes.push(route);
                }
            }
            mark = self.state.mark();
            let Some(&route) = self.routes.get(next) else { return };
            self.fill(route);
        }
    }

    /// Lists some of a route's arcs by their worth for their weight, with a little noise. With a
    /// `sign` of 1 the least worth comes last, and with -1 the greatest.
    fn rank(&mut self, route: usize, sign: f64, is_listed: impl Fn(&Self, usize) -> bool) {
        let model = self.state.model;
        let (arcs, terms) = (model.on_route.of(route), &model.routes[route]);
        self.ranked.clear();
        for &arc in arcs {
            let arc = arc as usize;
            if is_listed(self, arc) {
                let good = model.good_of(arc);
                let size =
                    good.weight as f64 / terms.load as f64 + good.pack as f64 / terms.limit as f64;
                let noise = 1.0 + 0.5 * self.rng.f64();
                let worth = (-self.state.reduced_cost(arc)) as f64 + self.rng.f64();
                self.ranked.push((-sign * worth * noise / size, arc));
            }
        }
        if terms.is_tight {
            self.ranked.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        }
        self.state.work += (arcs.len() + 2 * self.ranked.len()) as u64;
    }

    /// The route whose last vehicle this move has emptied most.
    fn most_relieved(&mut self, added: usize) -> Option<usize> {
        let model = self.state.model;
        if self.state.totals.lanes > model.max_lanes && model.max_lanes < FAR && self.rng.bool() {
            let draws = (0..24).map(|_| self.rng.u32(..model.routes.len() as u32) as usize);
            let used = draws.filter(|&route| route != added && self.state.cargoes[route].coins > 0);
            return used.min_by_key(|&route| self.state.cargoes[route].coins);
        }
        self.ranked.clear();
        for (arc, old) in self.state.changes(0) {
            let route = model.arcs[arc].route as usize;
            let (relief, cargo) = (old - self.state.flows[arc], self.state.cargoes[route]);
            if relief > 0 && route != added && cargo.coins > 0 && !model.is_free(route) {
                let last = cargo.weight - (cargo.needed - 1) * model.routes[route].load;
                let share = (relief * model.good_of(arc).weight + 1) as f64 / (last + 1) as f64;
                match self.ranked.iter_mut().find(|(_, other)| *other == route) {
                    Some((sum, _)) => *sum += share,
                    None => self.ranked.push((share, route)),
                }
            }
        }
        let noisy = self.ranked.iter().map(|&(share, route)| (share * self.rng.f64(), route));
        noisy.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, route)| route)
    }

    /// Of a few routes beside one that has lost a vehicle, that which would gain most by one.
    fn most_wanted(&mut self, dropped: usize) -> Option<usize> {
        let model = self.state.model;
        let arcs = model.on_route.of(dropped);
        let mut best = (0.0, None);
        for _ in 0..6 {
            let arc = &model.arcs[arcs[self.rng.u32(..arcs.len() as u32) as usize] as usize];
            let beside =
                model.at_node.of(if self.rng.bool() { arc.tail } else { arc.head } as usize);
            let route = model.arcs[beside[self.rng.u32(..beside.len() as u32) as usize] as usize]
                .route as usize;
            let (terms, cargo) = (&model.routes[route], self.state.cargoes[route]);
            if route == dropped
                || cargo.booked == terms.vehicles
                || self.rng.f32() > self.promise[route]
            {
                continue;
            }
            let gain = |&arc: &u32| {
                let room = model.arcs[arc as usize].upper - self.state.flows[arc as usize];
                (-self.state.reduced_cost(arc as usize)).max(0) as f64 * room as f64
            };
            let gain = model.on_route.of(route).iter().map(gain).sum::<f64>() - terms.fixed as f64;
            self.state.work += model.on_route.of(route).len() as u64;
            if gain > best.0 {
                best = (gain, Some(route));
            }
        }
        best.1
    }
}
