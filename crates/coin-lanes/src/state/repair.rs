//! Re-solving one product's flow from its old flow and prices, by successive shortest paths.
//!
//! A change to an arc leaves a surplus at one end and a lack at the other. Each is carried to the
//! nearest node that will take it at its own price, so a repair looks only at the neighbourhood.
//! Other products may have freed room since an arc was last looked at. Its reduced cost is then
//! taken as 0, so only a repair that follows [`State::solve`] is sure to be cheapest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use coin_core::Error;

use super::{State, Undo};
use crate::model::PackedProduct;

const UNSEEN: i64 = i64::MAX;

/// The working memory of Dijkstra's method.
#[derive(Clone, Debug)]
pub(super) struct Paths {
    /// The packs that each node has still to send; negative if it has to receive.
    surplus: Vec<i64>,
    unbalanced: Vec<u32>,
    distance: Vec<i64>,
    via: Vec<u32>,
    seen: Vec<u32>,
    queue: BinaryHeap<Reverse<(i64, u32)>>,
}

impl Paths {
    pub(super) fn new(nodes: usize) -> Self {
        Self {
            surplus: vec![0; nodes],
            unbalanced: Vec::new(),
            distance: vec![UNSEEN; nodes],
            via: vec![0; nodes],
            seen: Vec::new(),
            queue: BinaryHeap::new(),
        }
    }

    fn add(&mut self, node: u32, packs: i64) {
        self.surplus[node as usize] += packs;
        self.unbalanced.push(node);
    }
}

impl State<'_> {
    #[inline]
    pub(crate) fn reduced_cost(&self, index: usize) -> i64 {
        let arc = &self.model.arcs[index];
        self.costs[index] + self.prices[arc.tail as usize] - self.prices[arc.head as usize]
    }

    /// Makes a good's flow cheapest, though shipments may then be too small. `check` may stop it
    /// half-way, which leaves the state unfit for repairs.
    pub(crate) fn solve(
        &mut self,
        good: usize,
        check: &impl Fn() -> Result<(), Error>,
    ) -> Result<(), Error> {
        let good = &self.model.goods[good];
        for node in good.nodes.clone() {
            let net = self.nets[node];
            let best = self.curve(node, good.pack).best_net(net, self.prices[node]);
            if best != net {
                self.paths.add(node as u32, best - net);
            }
        }
        for arc in good.arcs.clone() {
            let ([lower, upper], flow) = (self.domain.arcs[arc], self.flows[arc]);
            let best = match self.reduced_cost(arc) {
                1.. => lower,
                0 => flow,
                _ => flow + self.room(arc),
            };
            self.force(arc, best.clamp(lower, upper));
        }
        self.work += (3 * good.nodes.len() + good.arcs.len()) as u64;
        let mut checked = self.work;
        while self.augment_next(good) {
            if self.work > checked + (1 << 18) {
                checked = self.work;
                check()?;
            }
        }
        Ok(())
    }

    /// Sets an arc's flow, and lets the rest of its good make up for that.
    pub(crate) fn reroute(&mut self, arc: usize, flow: i64) {
        self.force(arc, flow);
        while self.augment_next(self.model.good_of(arc)) {}
    }

    /// Rounds each shipment that has become too small since `mark`, up or down.
    pub(crate) fn round_shipments(&mut self, mark: usize) {
        let (mut next, mut pinned) = (mark, Vec::new());
        while let Some(&undo) = self.log.get(next) {
            next += 1;
            let Undo::Flow(arc, _) = undo else { continue };
            let arc = arc as usize;
            let (flow, least) = (self.flows[arc], self.model.good_of(arc).least);
            if flow == 0 || flow >= least {
                continue;
            }
            let range = self.domain.arcs[arc];
            pinned.push((arc, range));
            self.work += 60;
            let can_rise = flow + self.room(arc) >= least;
            let options = [([least, range[1]], can_rise), ([0, 0], true)];
            let mut best = (i128::MAX, [0, 0]);
            for (range, _) in options.into_iter().filter(|&(_, is_open)| is_open && can_rise) {
                let trial = self.mark();
                self.domain.arcs[arc] = range;
                self.reroute(arc, range[0]);
                best = best.min((self.energy_of_flows(trial), range));
                self.undo(trial);
            }
            self.domain.arcs[arc] = best.1;
            self.reroute(arc, best.1[0]);
        }
        pinned.into_iter().rev().for_each(|(arc, range)| self.domain.arcs[arc] = range);
    }

    /// The energy without the vehicles, and without the small shipments made since `mark`, which
    /// are yet to be rounded.
    fn energy_of_flows(&self, mark: usize) -> i128 {
        let is_small = |arc, flow| i128::from(0 < flow && flow < self.model.good_of(arc).least);
        let mut changes: Vec<(usize, i64)> = self.changes(mark).collect();
        changes.sort_by_key(|&(arc, _)| arc);
        changes.dedup_by_key(|&mut (arc, _)| arc);
        let small =
            |&(arc, old): &(usize, i64)| is_small(arc, self.flows[arc]) - is_small(arc, old);
        let small: i128 = changes.iter().map(small).sum();
        self.energy() - self.totals.fixed - small * i128::from(self.model.units.fault)
    }

    #[inline]
    fn force(&mut self, index: usize, flow: i64) {
        let (arc, more) = (&self.model.arcs[index], flow - self.flows[index]);
        if more != 0 {
            self.set_flow(index, flow);
            self.paths.add(arc.tail, -more);
            self.paths.add(arc.head, more);
        }
    }

    /// Carries some of one node's surplus or lack away. False if none is left.
    fn augment_next(&mut self, good: &PackedProduct) -> bool {
        while self.paths.unbalanced.pop_if(|node| self.paths.surplus[*node as usize] == 0).is_some()
        {
        }
        let Some(&start) = self.paths.unbalanced.last() else { return false };
        let sign = self.paths.surplus[start as usize].signum();
        let (end, run) = self.nearest_taker(start, sign, good);
        let mut packs = run.min(self.paths.surplus[start as usize].abs());
        for is_final in [false, true] {
            let mut node = end;
            while node != start {
                let index = self.paths.via[node as usize] as usize;
                let (arc, flow) = (&self.model.arcs[index], self.flows[index]);
                let rises = (arc.head == node) == (sign > 0);
                match (is_final, rises) {
                    (false, true) => packs = packs.min(self.room(index)),
                    (false, false) => packs = packs.min(flow - self.domain.arcs[index][0]),
                    (true, _) => {
                        self.set_flow(index, if rises { flow + packs } else { flow - packs })
                    }
                }
                node ^= arc.tail ^ arc.head;
            }
        }
        if self.paths.surplus[end as usize] * sign < 0 {
            self.paths.surplus[end as usize] += sign * packs;
        }
        self.paths.surplus[start as usize] -= sign * packs;
        true
    }

    /// Searches along the arcs if `sign` is 1 and against them if not, and updates the prices.
    /// Returns the node at which the cheapest path ends, and how many packs it takes at that price.
    fn nearest_taker(&mut self, start: u32, sign: i64, good: &PackedProduct) -> (u32, i64) {
        let model = self.model;
        let (mut nearest, mut taker) = (UNSEEN, (start, 0));
        self.paths.distance[start as usize] = 0;
        self.paths.seen.push(start);
        let mut next = Some(Reverse((0, start)));
        while let Some(Reverse((distance, node))) = next.take().or_else(|| self.paths.queue.pop())
            && distance < nearest
        {
            let index = node as usize;
            if distance > self.paths.distance[index] {
                continue;
            }
            let surplus = self.paths.surplus[index];
            let (slope, run) = match surplus * sign < 0 {
                true => (-sign * self.prices[index], surplus.abs()),
                false => self.curve(index, good.pack).step(self.nets[index] + surplus, -sign),
            };
            let exit = distance + (slope + sign * self.prices[index]).max(0);
            if exit < nearest {
                (nearest, taker) = (exit, (node, run));
            }
            self.work += 4;
            if distance == nearest {
                break;
            }
            let arcs = model.at_node.of(index);
            self.work += arcs.len() as u64 / 2;
            for &via in arcs {
                let (arc, via_index) = (&model.arcs[via as usize], via as usize);
                let rises = (arc.tail == node) == (sign > 0);
                if !rises && self.flows[via_index] <= self.domain.arcs[via_index][0] {
                    continue;
                }
                let (cost, other) = (self.reduced_cost(via_index), node ^ arc.tail ^ arc.head);
                let cost = if rises { cost } else { -cost };
                if cost < 0 && good.least > 1 {
                    // The least shipment is what holds this arc where it is.
                    continue;
                }
                let further = distance + cost.max(0);
                let known = self.paths.distance[other as usize];
                if further < nearest.min(known) && (!rises || self.room(via_index) > 0) {
                    if known == UNSEEN {
                        self.paths.seen.push(other);
                    }
                    self.paths.distance[other as usize] = further;
                    self.paths.via[other as usize] = via;
                    self.work += u64::from(self.paths.seen.len().ilog2());
                    self.paths.queue.push(Reverse((further, other)));
                }
            }
        }
        self.paths.queue.clear();
        for node in self.paths.seen.drain(..) {
            let distance = std::mem::replace(&mut self.paths.distance[node as usize], UNSEEN);
            if distance < nearest {
                self.log.push(Undo::Price(node, self.prices[node as usize]));
                self.prices[node as usize] += sign * (distance - nearest);
            }
        }
        taker
    }
}
