//! Shortest paths among the changes that a cheapest plan could still make.
//!
//! The nodes are those of the seats and one more, the reserve, which stands for keeping one more
//! coin or giving one up. Less the rise in price, no change costs less than 0, so Dijkstra's method
//! applies.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use coin_core::internal::{Window, takes_part, window};
use coin_core::{Budget, Error, Instance, Plan, Progress};

/// About a millisecond of arcs.
const ARCS_PER_CHECK: u64 = 1 << 16;

/// A change that costs so much, seen from the node that it leads to.
#[derive(Clone, Copy)]
struct Arc {
    from: usize,
    cost: i128,
}

/// One direction of a numbered link.
#[derive(Clone, Copy)]
pub(super) struct Direction {
    pub(super) link: usize,
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) cost: i128,
    /// Its limit, if it carries that much.
    pub(super) full_at: Option<u64>,
}

/// The cheapest path from a node.
#[derive(Clone, Copy)]
pub(super) struct Path {
    /// Its cost less the rise in price.
    pub(super) reduced: i128,
    /// The missing coins that it fills, less those that it causes.
    pub(super) fills: i8,
}

pub(super) struct Residual<'a> {
    pub(super) instance: &'a Instance<'a>,
    /// For each node, the reserve's last.
    pub(super) prices: Vec<i128>,
    /// What each node ends with.
    pub(super) held: Vec<i128>,
    pub(super) directions: Vec<Direction>,
    arcs: Vec<Vec<Arc>>,
    /// The seats that may send, if links have no numbers.
    senders: Vec<usize>,
    /// The arcs looked at so far.
    pub(super) work: u64,
    budget: &'a Budget,
}

impl<'a> Residual<'a> {
    pub(super) fn new(
        plan: &Plan<'a>,
        prices: impl Iterator<Item = i128>,
        budget: &'a Budget,
    ) -> Self {
        let (instance, nodes) = (plan.instance(), plan.instance().price_count());
        let mut residual = Self {
            instance,
            prices: prices.chain([0]).collect(),
            held: (0..nodes).map(|node| window(instance, node).start.into()).collect(),
            directions: directions(plan),
            arcs: vec![Vec::new(); nodes + 1],
            senders: Vec::new(),
            work: 0,
            budget,
        };
        for transfer in plan.net_transfers() {
            let (from, to) = (transfer.from(), residual.instance.receiving_node(transfer.to()));
            residual.held[from] -= i128::from(transfer.amount());
            residual.held[to] += i128::from(transfer.amount());
            residual.add(to, from, instance.unit_cost(transfer).map(|cost| -i128::from(cost)));
        }
        for index in 0..residual.directions.len() {
            let Direction { from, to, cost, full_at, .. } = residual.directions[index];
            residual.add(
                from,
                residual.instance.receiving_node(to),
                full_at.is_none().then_some(cost),
            );
        }
        for node in 0..nodes {
            let (own, held) = (residual.window(node), residual.held[node]);
            residual.add(node, nodes, own.worth_of_next(held).map(|worth| -worth));
            residual.add(nodes, node, own.worth_of_last(held));
        }
        if !instance.topology().has_numbered_links() {
            residual.senders =
                (0..instance.seat_count()).filter(|&s| residual.takes_part(s)).collect();
        }
        residual
    }

    pub(super) fn reserve(&self) -> usize {
        self.held.len()
    }

    pub(super) fn window(&self, node: usize) -> Window {
        window(self.instance, node)
    }

    /// The price of a node that takes no part means nothing.
    pub(super) fn takes_part(&self, node: usize) -> bool {
        node == self.reserve() || takes_part(self.instance, node)
    }

    /// The cheapest path to `target` from each node that has one of reduced cost below `bound`.
    pub(super) fn paths_to(
        &mut self,
        target: usize,
        bound: i128,
    ) -> Result<Vec<Option<Path>>, Error> {
        let mut paths = vec![None::<Path>; self.prices.len()];
        paths[target] = Some(Path { reduced: 0, fills: 0 });
        let mut queue = BinaryHeap::from([Reverse((0, target))]);
        let mut work = self.work + paths.len() as u64;
        self.budget.check(Progress::new("arcs", work))?;
        while let Some(Reverse((reduced, node))) = queue.pop() {
            let Some(path) = paths[node].filter(|path| path.reduced == reduced) else { continue };
            for Arc { from, cost } in self.arcs_into(node) {
                let reduced = reduced + cost - (self.prices[node] - self.prices[from]);
                work += 1;
                if work.is_multiple_of(ARCS_PER_CHECK) {
                    self.budget.check(Progress::new("arcs", work))?;
                }
                if reduced < paths[from].map_or(bound, |known| known.reduced) {
                    paths[from] =
                        Some(Path { reduced, fills: path.fills + self.fills(from, node) });
                    queue.push(Reverse((reduced, from)));
                }
            }
        }
        self.work = work;
        Ok(paths)
    }

    fn fills(&self, from: usize, to: usize) -> i8 {
        let is_short = |node: usize, less| self.held[node] - less < self.window(node).low.into();
        i8::from(to == self.reserve() && is_short(from, 0))
            - i8::from(from == self.reserve() && is_short(to, 1))
    }

    fn arcs_into(&self, node: usize) -> impl Iterator<Item = Arc> {
        let is_open = |&seat: &usize| {
            node < self.reserve()
                && self.takes_part(node)
                && self.instance.capacity(seat) != Some(0)
        };
        let receiver = node.checked_sub(self.instance.receiving_node(0)).filter(is_open);
        let direct = receiver.into_iter().flat_map(move |to| {
            self.senders.iter().filter_map(move |&from| {
                Some(Arc { from, cost: self.instance.topology().pair_cost(from, to)?.into() })
            })
        });
        self.arcs[node].iter().copied().chain(direct)
    }

    fn add(&mut self, from: usize, to: usize, cost: Option<i128>) {
        if let Some(cost) = cost.filter(|_| self.takes_part(from) && self.takes_part(to)) {
            self.arcs[to].push(Arc { from, cost });
        }
    }
}

/// Every direction that a link allows between two different seats.
fn directions(plan: &Plan<'_>) -> Vec<Direction> {
    let links = plan.instance().links().zip(plan.flows()).enumerate();
    let both = links.filter(|(_, (link, _))| link.from() != link.to()).flat_map(
        |(index, (link, flow))| {
            let along = (link.from(), link.to(), link.cost(), flow);
            let back = (link.to(), link.from(), link.cost_back(), -flow);
            [along, back].into_iter().filter_map(move |(from, to, cost, carried)| {
                let full_at = link.limit().filter(|&limit| carried.max(0) >= limit.into());
                Some(Direction { link: index, from, to, cost: cost?.into(), full_at })
            })
        },
    );
    both.collect()
}
