//! Exchanges in a spanning tree of one product, priced with the true cost of the vehicles.
//!
//! As in the network simplex, an edge outside the tree closes a cycle, and packs go round it until
//! the cost of some edge changes its slope. That edge leaves the tree. The root stands for the
//! seats' own stock, so the edge from a node to the root changes that node's net.

use super::Chain;
use crate::model::{FAR, Good, Route};
use crate::state::fitting;

const ROOT: u32 = 0;
/// Stands for a node's edge to the root, in place of an arc.
const STOCK: u32 = u32::MAX;

/// The cost of sending packs over an edge one way: `first`, `slope` for each pack, and `last` more
/// if all of the `room` is used. For fewer packs it may be too high.
#[derive(Clone, Copy, Debug, Default)]
struct Way {
    room: i64,
    slope: i64,
    first: i64,
    last: i64,
}

#[derive(Clone, Copy, Debug, Default)]
struct Hook {
    parent: u32,
    arc: u32,
    /// The last search for a cycle that passed here.
    visit: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tree {
    hooks: Vec<Hook>,
    /// To each node's parent, and back from it.
    ways: Vec<[Way; 2]>,
    visit: u32,
    /// The nodes above the head of the entering edge, and above its tail.
    paths: [Vec<u32>; 2],
    /// The edges worth trying, each with its tail and its head.
    entrants: Vec<[u32; 3]>,
}

impl Chain<'_> {
    /// Tries each promising edge of a good this many `times`.
    pub(super) fn try_exchanges(&mut self, good: &Good, times: usize) {
        self.grow_tree(good);
        let model = self.state.model;
        self.tree.entrants.clear();
        for index in good.arcs.clone() {
            let arc = &model.arcs[index];
            let route = arc.route as usize;
            if self.state.cargoes[route].coins > 0 || self.rng.f32() < self.promise[route] {
                self.tree.entrants.push([index as u32, arc.tail, arc.head]);
            }
        }
        for node in good.nodes.clone() {
            let [low, high] = model.nodes[node].range;
            if low < high || self.state.nets[node] != low {
                self.tree.entrants.push([STOCK, node as u32, ROOT]);
            }
        }
        self.state.work += good.arcs.len() as u64;
        for _ in 0..times {
            for entrant in 0..self.tree.entrants.len() {
                let [arc, tail, head] = self.tree.entrants[entrant];
                let hooks = &self.tree.hooks;
                if hooks[tail as usize].arc == arc
                    || head != ROOT && hooks[head as usize].arc == arc
                {
                    continue;
                }
                let is_back =
                    (arc == STOCK || self.state.flows[arc as usize] > 0) && self.rng.bool();
                self.try_cycle(good, arc, if is_back { [head, tail] } else { [tail, head] });
            }
        }
    }

    /// Spans a good's nodes with arcs in use, from the nodes whose stock can change either way.
    fn grow_tree(&mut self, good: &Good) {
        let model = self.state.model;
        self.tree.hooks.resize(model.nodes.len(), Hook::default());
        self.tree.ways.resize(model.nodes.len(), Default::default());
        let mut roots = std::mem::take(&mut self.tree.paths[0]);
        let mut queue = std::mem::take(&mut self.tree.paths[1]);
        roots.clear();
        let mut loose = 0;
        for node in good.nodes.clone() {
            self.tree.hooks[node] = Hook { parent: node as u32, arc: STOCK, visit: 0 };
            let ways =
                [[node as u32, ROOT], [ROOT, node as u32]].map(|ends| self.way(good, STOCK, ends));
            self.tree.ways[node] = ways;
            roots.push(node as u32);
            let place = self.rng.u32(loose..roots.len() as u32) as usize;
            let last = roots.len() - 1;
            roots.swap(place, last);
            if ways[0].slope == -ways[1].slope && ways[0].room.min(ways[1].room) > 0 {
                roots.swap(place, loose as usize);
                loose += 1;
            }
        }
        let mut next = 0;
        while next < roots.len() {
            let batch = &roots[next..(next + 1).max(loose as usize)];
            next += batch.len();
            queue.clear();
            queue.extend(
                batch.iter().filter(|&&node| self.tree.hooks[node as usize].parent == node),
            );
            queue.iter().for_each(|&node| self.tree.hooks[node as usize].parent = ROOT);
            while let Some(node) = queue.pop() {
                for &arc in model.at_node.of(node as usize) {
                    if self.state.flows[arc as usize] == 0 {
                        continue;
                    }
                    let other =
                        node ^ model.arcs[arc as usize].tail ^ model.arcs[arc as usize].head;
                    if self.tree.hooks[other as usize].parent == other {
                        self.hook(good, other, node, arc);
                        queue.push(other);
                    }
                }
            }
        }
        self.tree.paths = [roots, queue];
        self.tree.visit = 0;
        self.state.work += (good.arcs.len() / 2 + 8 * good.nodes.len()) as u64;
    }

    fn hook(&mut self, good: &Good, node: u32, parent: u32, arc: u32) {
        self.tree.hooks[node as usize] = Hook { parent, arc, visit: 0 };
        self.tree.ways[node as usize] =
            [[node, parent], [parent, node]].map(|ends| self.way(good, arc, ends));
        self.state.work += 3;
    }

    #[inline]
    fn try_cycle(&mut self, good: &Good, arc: u32, [from, to]: [u32; 2]) {
        let entering = self.way(good, arc, [from, to]);
        self.state.work += 3;
        if entering.room == 0 {
            return;
        }
        let tree = &mut self.tree;
        tree.visit += 1;
        let (mut node, visit) = (to, tree.visit);
        while node != ROOT {
            tree.hooks[node as usize].visit = visit;
            node = tree.hooks[node as usize].parent;
        }
        let Way { mut room, mut last, .. } = entering;
        let (mut slope, mut first) = (entering.slope, entering.first);
        let (mut leaving, mut length, mut apex) = (None, 0, ROOT);
        for (side, start) in [(1, from), (0, to)] {
            let mut node = start;
            while node != apex && (side == 0 || tree.hooks[node as usize].visit != visit) {
                let way = &tree.ways[node as usize][side];
                (slope, first) = (slope + way.slope, first + way.first);
                if way.room <= room {
                    last = way.last + if way.room == room { last } else { 0 };
                    (room, leaving) = (way.room, Some((side, node)));
                }
                (node, length) = (tree.hooks[node as usize].parent, length + 1);
            }
            apex = node;
        }
        self.state.work += length / 2;
        let mut packs = room;
        if room > 1 && self.has_choices && self.rng.u32(..4) == 0 {
            packs = self.up_to(room);
        }
        if room > 0 && good.least > 1 && arc != STOCK && self.state.flows[arc as usize] == 0 {
            packs = packs.max(good.least);
        }
        let change = i128::from(slope) * i128::from(packs)
            + i128::from(first + if packs >= room { last } else { 0 });
        let allowance = i128::from(self.allowance());
        if room == 0 {
            if i128::from(entering.first) <= allowance * self.knobs[3] as i128 {
                self.pivot(good, arc, [from, to], leaving, apex);
            }
        } else if change <= allowance
            && self.send(arc, [from, to], apex, packs, (packs > room).then_some(allowance))
        {
            self.pivot(good, arc, [from, to], leaving.filter(|_| packs == room), apex);
        }
    }

    /// Sends packs round the cycle, unless that breaks a rule or costs more than any `allowance`.
    fn send(
        &mut self,
        arc: u32,
        [from, to]: [u32; 2],
        apex: u32,
        packs: i64,
        allowance: Option<i128>,
    ) -> bool {
        let (model, state) = (self.state.model, &mut self.state);
        let before = (state.faults(), state.energy());
        let mut is_possible = true;
        let mut push = |arc: u32, from: u32| {
            if arc != STOCK && is_possible {
                let (index, own) = (arc as usize, &model.arcs[arc as usize]);
                let flow = state.flows[index] + if own.tail == from { packs } else { -packs };
                is_possible = (0..=own.upper).contains(&flow);
                if is_possible {
                    state.set_flow(index, flow);
                }
            }
        };
        push(arc, from);
        for (side, mut node) in [to, from].into_iter().enumerate() {
            while node != apex {
                let hook = self.tree.hooks[node as usize];
                push(hook.arc, if side == 0 { node } else { hook.parent });
                node = hook.parent;
            }
        }
        let is_dear = allowance.is_some_and(|allowance| state.energy() - before.1 > allowance);
        if !is_possible || is_dear || state.faults() > before.0 {
            state.undo(0);
            return false;
        }
        state.commit();
        if arc != STOCK {
            self.promise[model.arcs[arc as usize].route as usize] = 1.0;
        }
        self.keep_if_best();
        true
    }

    /// Puts the entering edge in place of any `leaving` one, and prices the cycle's edges anew.
    fn pivot(
        &mut self,
        good: &Good,
        entering: u32,
        [from, to]: [u32; 2],
        leaving: Option<(usize, u32)>,
        apex: u32,
    ) {
        for (side, [mut node, other]) in [[to, from], [from, to]].into_iter().enumerate() {
            let mut turned =
                leaving.filter(|it| it.0 == side).map(|(_, last)| (other, entering, last));
            while node != apex {
                let old = self.tree.hooks[node as usize];
                match turned {
                    Some((parent, arc, last)) => {
                        self.hook(good, node, parent, arc);
                        turned = (node != last).then_some((node, old.arc, last));
                    }
                    None => self.hook(good, node, old.parent, old.arc),
                }
                node = old.parent;
            }
        }
    }

    #[inline]
    fn way(&self, good: &Good, arc: u32, [from, to]: [u32; 2]) -> Way {
        let (state, model) = (&self.state, self.state.model);
        if arc == STOCK {
            let (node, sign) = if from == ROOT { (to, 1) } else { (from, -1) };
            let curve = state.curve(node as usize, good.pack);
            let (slope, run) = curve.step(state.nets[node as usize], sign);
            return Way {
                room: if slope == curve.fault { 0 } else { run },
                slope,
                first: 0,
                last: 0,
            };
        }
        let (own, flow) = (&model.arcs[arc as usize], state.flows[arc as usize]);
        let (route, cargo) =
            (&model.routes[own.route as usize], &state.cargoes[own.route as usize]);
        let opening = route.fixed + state.lane_toll.min(model.units.dearest);
        if own.tail == from {
            let first = if cargo.coins == 0 { opening } else { 0 };
            let way = Way { room: own.upper - flow, slope: own.cost, first, last: 0 };
            return if route.is_tight {
                self.loading(way, route, good, [cargo.coins, cargo.weight, cargo.needed])
            } else {
                way
            };
        }
        let room = if flow > good.least && good.least > 1 { flow - good.least } else { flow };
        let last = if room > 0 && cargo.coins == room * good.pack { -opening } else { 0 };
        let way = Way { room, slope: -own.cost, first: 0, last };
        if cargo.needed > 1 && good.weight > 0 && room > 0 {
            self.unloading(way, route, good, [cargo.weight, cargo.needed])
        } else {
            way
        }
    }

    /// What the vehicles after the first cost. While the search is young, the cost of the last one
    /// rises with its cargo over a ramp, so that products can trade room in a full vehicle.
    #[inline]
    fn later_vehicles(&self, route: &Route, weight: i64) -> i64 {
        if weight <= route.load {
            return 0;
        }
        let full = (weight - 1) / route.load;
        let part = ((weight - full * route.load) as f64 / (self.ramp * route.load as f64)).min(1.0);
        ((full as f64 - 1.0 + part) * route.fixed as f64) as i64
    }

    #[inline]
    fn loading(
        &self,
        mut way: Way,
        route: &Route,
        good: &Good,
        [coins, weight, needed]: [i64; 3],
    ) -> Way {
        if route.limit < FAR {
            way.room = fitting(way.room, good.pack, route.limit - coins);
        }
        if way.room == 0 {
            return way;
        }
        let filled = if weight + good.weight <= needed.max(1) * route.load {
            needed.max(1)
        } else {
            route.vehicles_for(1, weight + good.weight)
        };
        if filled > route.vehicles {
            return Way { room: 0, ..way };
        }
        way.room = fitting(way.room, good.weight, filled * route.load - weight);
        if filled > 1 {
            let ramp_end = (filled - 1) * route.load + (self.ramp * route.load as f64) as i64;
            let is_on_ramp = weight + good.weight <= ramp_end;
            if is_on_ramp {
                way.room = if filled == needed {
                    fitting(way.room, good.weight, ramp_end - weight)
                } else {
                    1
                };
            }
            if weight < ramp_end || filled > needed {
                let rise = self.later_vehicles(route, weight + way.room * good.weight)
                    - self.later_vehicles(route, weight);
                if is_on_ramp { way.slope += rise / way.room } else { way.first += rise }
            }
        }
        way
    }

    #[inline]
    fn unloading(
        &self,
        mut way: Way,
        route: &Route,
        good: &Good,
        [weight, needed]: [i64; 2],
    ) -> Way {
        let in_last = weight - (needed - 1) * route.load;
        let is_on_ramp = in_last as f64 <= self.ramp * route.load as f64 && in_last >= good.weight;
        let room =
            fitting(way.room, good.weight, in_last + if is_on_ramp { 0 } else { good.weight - 1 });
        if room < way.room {
            (way.room, way.last) = (room, 0);
        }
        let fall = self.later_vehicles(route, weight)
            - self.later_vehicles(route, weight - room * good.weight);
        if is_on_ramp {
            way.slope -= fall / room
        } else {
            way.last -= fall
        }
        way
    }
}
