//! Turning a problem into a model.

use std::ops::Range;

use coin_core::{Budget, Error, Lane, Problem, Progress};
use num_integer::gcd;

use super::seats::Seats;
use super::units::too_large;
use super::{Arc, FAR, Lanes, Lists, Model, Node, PackedProduct, PricedLane, Rule, Units};

/// What an arc, a node and a route take in the model, the bound and two searches together.
const BYTES: [usize; 3] = [260, 360, 360];

impl Model {
    /// The model of some `products` on some `lanes`, without the rules that are `waived`. It takes
    /// O(lanes) for each product.
    pub(crate) fn new(
        problem: &Problem,
        products: Range<usize>,
        lanes: &Lanes,
        waived: &[Rule],
        budget: &Budget,
    ) -> Result<Self, Error> {
        let units = Units::new(problem, products.clone(), lanes)?;
        let bounded = |most: Option<u64>| most.map_or(FAR, |most| most.min(FAR as u64) as i64);
        let kept = |rule: Rule, most: Option<u64>| most.filter(|_| !waived.contains(&rule));
        let route = |&lane: &Lane| {
            let terms = problem.terms(lane);
            let [load, vehicles, limit] =
                [terms.load, kept(Rule::Vehicles, terms.vehicles), kept(Rule::Limits, terms.limit)]
                    .map(bounded);
            let fixed = terms.fixed as i64 * units.scale;
            PricedLane { lane, fixed, load, vehicles, limit, is_tight: false }
        };
        let mut model = Self {
            goods: Vec::new(),
            nodes: vec![Node::IDLE],
            arcs: Vec::new(),
            routes: lanes.all.iter().map(route).collect(),
            at_node: Lists::default(),
            on_route: Lists::default(),
            max_lanes: bounded(kept(Rule::MaxLanes, problem.max_lanes())),
            max_moved: bounded(kept(Rule::MaxMoved, problem.max_moved())),
            base: 0,
            missing_at_first: 0,
            ceiling: 0,
            grain: 1,
            units,
        };
        for product in products {
            let added = model.add_good(problem, product, lanes, waived);
            added.map_err(|error| problem.products()[product].blamed(error))?;
            let [arcs, nodes, routes] = [model.arcs.len(), model.nodes.len(), lanes.all.len()];
            let progress = Progress::new("products", model.goods.len() as u64);
            let bytes = arcs * BYTES[0] + nodes * BYTES[1] + routes * BYTES[2];
            budget.check_memory(bytes as u64, progress)?;
            budget.check(progress)?;
            if arcs.max(nodes) > i32::MAX as usize || model.base >= 1 << 120 {
                return Err(too_large());
            }
        }
        model.drop_unused_routes();
        model.at_node = Lists::new(model.nodes.len(), &model.arcs, |arc| [arc.tail, arc.head]);
        model.on_route = Lists::new(model.routes.len(), &model.arcs, |arc| [arc.route]);
        model.tighten_routes()?;
        model.measure_costs();
        Ok(model)
    }

    /// What a pack costs on a lane, if it may go there. Past 128 bits it is as good as barred.
    pub(super) fn pack_cost(
        &self,
        problem: &Problem,
        good: &PackedProduct,
        lane: Lane,
    ) -> Option<i128> {
        let instance = problem.instance(good.product);
        let cost = instance
            .unit_cost(lane.transfer(1))
            .filter(|_| instance.capacity(lane.to()) != Some(0))?;
        let factor = i128::from(problem.cost_factor(good.product)) * i128::from(self.units.scale);
        (i128::from(cost) * i128::from(good.pack)).checked_mul(factor)
    }

    fn add_good(
        &mut self,
        problem: &Problem,
        product: usize,
        lanes: &Lanes,
        waived: &[Rule],
    ) -> Result<(), Error> {
        let rules = &problem.products()[product];
        let pack = if waived.contains(&Rule::Packs) { 1 } else { rules.pack().min(FAR as u64) };
        let least = if waived.contains(&Rule::MinShipment) {
            1
        } else {
            rules.min_shipment().div_ceil(pack)
        };
        // With relays the least shipment is at most one pack, so it goes when the packs do.
        let least =
            if rules.instance().allows_relays() { 1 } else { least.clamp(1, FAR as u64) as i64 };
        let weight = pack.checked_mul(problem.step_weight(product)).filter(|&it| it < FAR as u64);
        let (pack, weight) = (pack as i64, weight.ok_or_else(too_large)? as i64);
        let (first_node, first_arc) = (self.nodes.len(), self.arcs.len());
        let good = PackedProduct { product, pack, weight, least, nodes: 0..0, arcs: 0..0 };
        let mut seats = Seats::new(problem, product, pack, &self.units)?;
        let open = lanes.of(self.goods.len()).filter(|&index| self.routes[index].vehicles > 0);
        let open = open.filter_map(|index| {
            Some((index, self.pack_cost(problem, &good, lanes.all[index])? as i64))
        });
        let open: Vec<(usize, i64)> = open.collect();
        seats.join(open.iter().map(|&(index, _)| [lanes.all[index].from(), lanes.all[index].to()]));
        let mut places = vec![0; seats.nodes.len()];
        let mut place = |node: usize| {
            if places[node] == 0 {
                places[node] = self.nodes.len() as u32;
                self.nodes.push(seats.nodes[node]);
            }
            places[node]
        };
        for (index, cost) in open {
            let route = &self.routes[index];
            let carried = route.load.checked_mul(route.vehicles).filter(|&it| it < FAR);
            let by_weight = carried.and_then(|carried| carried.checked_div(weight)).unwrap_or(FAR);
            let (from, to) = (route.lane.from(), route.lane.to());
            let upper = seats.upper([from, to], cost, [least, by_weight.min(route.limit / pack)]);
            if upper > 0 {
                let (tail, head) = (place(from), place(seats.receivers + to));
                let (route, good) = (index as u32, self.goods.len() as u32);
                self.arcs.push(Arc { tail, head, route, good, cost, upper });
            }
        }
        // A node without arcs stays if it must move, or if a lane that is left out could serve it.
        for (index, node) in seats.nodes.iter().enumerate() {
            let is_reachable =
                lanes.partial_bound.is_some() && lanes.are_common() && node.range != [0, 0];
            if node.range[0] > 0 || node.range[1] < 0 || is_reachable {
                place(index);
            }
        }
        for (&sender, &receiver) in places.iter().zip(&places[seats.receivers..]) {
            if sender != receiver && sender.min(receiver) > 0 {
                self.nodes[sender as usize].twin = receiver;
                self.nodes[receiver as usize].twin = sender;
            }
        }
        if least > 1 {
            self.nodes[first_node..].iter_mut().for_each(|node| node.set_least(least));
        }
        self.base += seats.base;
        self.missing_at_first += seats.missing;
        let (nodes, arcs) = (first_node..self.nodes.len(), first_arc..self.arcs.len());
        self.goods.push(PackedProduct { nodes, arcs, ..good });
        Ok(())
    }

    fn drop_unused_routes(&mut self) {
        let mut places = vec![u32::MAX; self.routes.len()];
        let mut used = Vec::new();
        for arc in &mut self.arcs {
            let place = &mut places[arc.route as usize];
            if *place == u32::MAX {
                *place = used.len() as u32;
                used.push(self.routes[arc.route as usize]);
            }
            arc.route = *place;
        }
        self.routes = used;
        if self.max_lanes >= self.routes.len() as i64 {
            self.max_lanes = FAR;
        }
    }

    /// Cuts each route's bounds down to what its arcs can fill.
    fn tighten_routes(&mut self) -> Result<(), Error> {
        let mut total = 0;
        for index in 0..self.routes.len() {
            let (mut coins, mut weight, mut packs) = (0_i128, 0_i128, 0);
            for &arc in self.on_route.of(index) {
                let (upper, good) = (self.arcs[arc as usize].upper, self.good_of(arc as usize));
                coins += i128::from(upper) * i128::from(good.pack);
                weight += i128::from(upper) * i128::from(good.weight);
                packs = gcd(packs, good.pack);
                if total + coins + weight >= FAR.into() {
                    return Err(too_large());
                }
            }
            total += coins + weight;
            let (route, coins, weight) = (&mut self.routes[index], coins as i64, weight as i64);
            route.limit = if route.limit < coins { route.limit / packs * packs } else { FAR };
            route.is_tight = route.limit < FAR || route.load < weight;
            route.load = route.load.min(weight.max(1));
            route.vehicles = route.vehicles.min(route.vehicles_for(coins, weight));
        }
        Ok(())
    }

    fn measure_costs(&mut self) {
        let (mut grain, mut ceiling) = (0, self.base);
        let mut count = |price: i64, times: i64| {
            grain = if grain > 0 && price % grain == 0 { grain } else { gcd(grain, price) };
            ceiling += i128::from(price) * i128::from(times);
        };
        self.routes.iter().for_each(|route| count(route.fixed, route.vehicles));
        for arc in &self.arcs {
            count(arc.cost, arc.upper);
            count(self.nodes[arc.tail as usize].shortage.rest, arc.upper);
            count(self.nodes[arc.head as usize].excess.rest, arc.upper);
        }
        for hinge in self.nodes.iter().flat_map(|node| [node.shortage, node.excess]) {
            count(hinge.first, 0);
            count(hinge.rest, 0);
        }
        (self.grain, self.ceiling) = (grain.max(self.units.scale).into(), ceiling);
    }
}
