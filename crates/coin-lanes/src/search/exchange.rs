//! Exchanges in a spanning tree of one product, priced with the true cost of the vehicles.
//!
//! As in the network simplex, an edge outside the tree closes a cycle, and packs go round it until
//! the cost of some edge changes its slope. That edge leaves the tree. The root stands for the
//! seats' own stock, so the edge from a node to the root changes that node's net.

use super::Chain;
use super::ways::{ROOT, STOCK, Way};
use crate::model::PackedProduct;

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
    roots: Vec<u32>,
    queue: Vec<u32>,
    /// The edges worth trying, each with its tail and its head.
    entrants: Vec<[u32; 3]>,
}

/// An edge outside the tree, and the paths that lead back from its head to its tail.
#[derive(Clone, Copy)]
struct Cycle {
    arc: u32,
    from: u32,
    to: u32,
    /// Where the two paths meet.
    apex: u32,
}

/// A node whose edge leaves the tree, after 0 if it lies above the head and 1 above the tail.
type Leaving = Option<(usize, u32)>;

impl Chain<'_> {
    /// Tries each promising edge of a good a few times.
    pub(super) fn try_exchanges(&mut self, good: &PackedProduct) {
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
            if low < high || self.slack.outside.is_some() || self.state.nets[node] != low {
                self.tree.entrants.push([STOCK, node as u32, ROOT]);
            }
        }
        self.state.work += good.arcs.len() as u64;
        // Enough rounds to repay the making of the tree and the list.
        for _ in 0..(2 * good.arcs.len() / self.tree.entrants.len().max(1)).clamp(2, 30) {
            for entrant in 0..self.tree.entrants.len() {
                let ([arc, tail, head], hooks) = (self.tree.entrants[entrant], &self.tree.hooks);
                if hooks[tail as usize].arc == arc
                    || head != ROOT && hooks[head as usize].arc == arc
                {
                    continue;
                }
                let draw = self.rng.u32(..);
                let is_back =
                    draw >> 31 == 1 && (arc == STOCK || self.state.flows[arc as usize] > 0);
                self.try_cycle(good, arc, if is_back { [head, tail] } else { [tail, head] }, draw);
            }
        }
    }

    /// Spans a good's nodes with arcs in use: first from the nodes whose stock can change either
    /// way at one price, and then from others at random.
    fn grow_tree(&mut self, good: &PackedProduct) {
        let model = self.state.model;
        self.tree.hooks.resize(model.nodes.len(), Hook::default());
        self.tree.ways.resize(model.nodes.len(), Default::default());
        let mut roots = std::mem::take(&mut self.tree.roots);
        roots.clear();
        for node in good.nodes.start as u32..good.nodes.end as u32 {
            self.hook(good, node, ROOT, STOCK);
            let [up, down] = self.tree.ways[node as usize];
            if up.slope == -down.slope && up.room.min(down.room) > 0 && up.first + down.first == 0 {
                self.tree.queue.push(node);
            } else {
                self.tree.hooks[node as usize].parent = node;
                roots.push(node);
            }
        }
        loop {
            while let Some(node) = self.tree.queue.pop() {
                for &arc in model.at_node.of(node as usize) {
                    if self.state.flows[arc as usize] > 0 {
                        let other =
                            node ^ model.arcs[arc as usize].tail ^ model.arcs[arc as usize].head;
                        if self.tree.hooks[other as usize].parent == other {
                            self.hook(good, other, node, arc);
                            self.tree.queue.push(other);
                        }
                    }
                }
            }
            if roots.is_empty() {
                break;
            }
            let root = roots.swap_remove(self.rng.u32(..roots.len() as u32) as usize);
            if self.tree.hooks[root as usize].parent == root {
                self.tree.hooks[root as usize].parent = ROOT;
                self.tree.queue.push(root);
            }
        }
        (self.tree.roots, self.tree.visit) = (roots, 0);
        self.state.work += (good.arcs.len() / 2 + 4 * good.nodes.len()) as u64;
    }

    fn hook(&mut self, good: &PackedProduct, node: u32, parent: u32, arc: u32) {
        self.tree.hooks[node as usize] = Hook { parent, arc, visit: 0 };
        self.tree.ways[node as usize] =
            [[node, parent], [parent, node]].map(|ends| self.way(good, arc, ends));
        self.state.work += 3;
    }

    /// `draw` is a random number, whose bits make the choices.
    #[inline]
    fn try_cycle(&mut self, good: &PackedProduct, arc: u32, [from, to]: [u32; 2], draw: u32) {
        let entering = self.way(good, arc, [from, to]);
        self.state.work += 3;
        if entering.room == 0 {
            return;
        }
        let tree = &mut self.tree;
        tree.visit += 1;
        let (mut node, mut length, visit) = (to, 0, tree.visit);
        while node != ROOT {
            tree.hooks[node as usize].visit = visit;
            (node, length) = (tree.hooks[node as usize].parent, length + 1);
        }
        let (mut sum, mut leaving, mut stocks) = (entering, None, [ROOT; 2]);
        let mut apex = ROOT;
        for (side, mut node) in [(1, from), (0, to)] {
            while node != apex && (side == 0 || tree.hooks[node as usize].visit != visit) {
                let parent = tree.hooks[node as usize].parent;
                if parent == ROOT {
                    stocks[side] = node;
                } else if sum.add(&tree.ways[node as usize][side]) {
                    leaving = Some((side, node));
                }
                (node, length) = (parent, length + 1);
            }
            apex = node;
        }
        self.state.work += length / 2;
        // Half of the time, a seat's stock may pass a change in its price.
        let mut packs = sum.room;
        for (side, &node) in stocks.iter().enumerate().filter(|(_, node)| **node != ROOT) {
            let room = tree.ways[node as usize][side].room;
            if room == 0
                || room < packs && (draw >> 30 & 1 == 0 || leaving.is_none() && arc == STOCK)
            {
                (packs, leaving) = (room, Some((side, node)));
            }
        }
        let (cycle, whole) = (Cycle { arc, from, to, apex }, packs);
        if packs == 0 {
            return self.pivot(good, cycle, leaving);
        }
        if packs > 1 && self.has_choices && draw >> 28 & 3 == 0 {
            packs = self.up_to(packs);
        }
        if good.least > 1 && arc != STOCK && self.state.flows[arc as usize] == 0 {
            packs = packs.max(good.least);
        }
        let mut change = sum.cost(packs);
        for (side, &node) in stocks.iter().enumerate().filter(|(_, node)| **node != ROOT) {
            let way = &self.tree.ways[node as usize][side];
            let more = if side == 0 { -packs } else { packs };
            change += if packs <= way.room {
                way.cost(packs)
            } else {
                self.stock_change(good, node, more)
            };
        }
        let allowance = i128::from(self.allowances[draw as usize % self.allowances.len()]);
        if change <= allowance && self.send(cycle, packs, (packs > sum.room).then_some(allowance)) {
            self.pivot(good, cycle, leaving.filter(|_| packs == whole));
        }
    }

    /// Sends packs round the cycle, unless that breaks a rule or costs more than any `allowance`.
    fn send(
        &mut self,
        Cycle { arc, from, to, apex }: Cycle,
        packs: i64,
        allowance: Option<i128>,
    ) -> bool {
        let (model, state) = (self.state.model, &mut self.state);
        let before = (state.other_faults(), state.energy());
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
        if !is_possible || is_dear || state.other_faults() > before.0 {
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
    fn pivot(&mut self, good: &PackedProduct, cycle: Cycle, leaving: Leaving) {
        let Cycle { arc: entering, from, to, apex } = cycle;
        for (side, [mut node, other]) in [[to, from], [from, to]].into_iter().enumerate() {
            let mut turned =
                leaving.filter(|it| it.0 == side).map(|(_, last)| (other, entering, last));
            while node != apex {
                let old = self.tree.hooks[node as usize];
                let (parent, arc) =
                    turned.map_or((old.parent, old.arc), |(parent, arc, _)| (parent, arc));
                turned = turned.filter(|it| it.2 != node).map(|(.., last)| (node, old.arc, last));
                // With slack, what hangs by an empty arc can trade with the root instead.
                match arc != STOCK
                    && self.slack.outside.is_some()
                    && self.state.flows[arc as usize] == 0
                {
                    true => self.hook(good, node, ROOT, STOCK),
                    false => self.hook(good, node, parent, arc),
                }
                node = old.parent;
            }
        }
    }
}
