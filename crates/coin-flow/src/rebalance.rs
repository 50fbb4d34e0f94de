//! A rebalancing instance as a flow problem.
//!
//! Each seat supplies what it holds above its lowest final holding. Unless every target is exact,
//! one more node, the reserve, takes in all that is left. The flow from a seat to it is what that
//! seat keeps above its lowest, and the flow back is its shortage; a second edge takes its excess.
//! Prices count from the reserve's.
//!
//! Without relays a seat is a sending node and a receiving node, and each direction of a link is
//! an edge of its own.
//!
//! A complete graph is a star round one more node, the hub: a coin pays to go in, and comes out
//! free.

use coin_core::internal::window;
use coin_core::{Budget, Error, Feature, Instance, Plan, Shape};

use crate::certificate::{failed_check, narrow_flow};
use crate::graph::{Graph, Lane, Span, UNLIMITED};
use crate::simplex::{Basis, End, Meter};
use crate::{solver, transport};

const KNOWN: [Feature; 6] = [
    Feature::PairCosts,
    Feature::NoRelays,
    Feature::Penalties,
    Feature::Ranges,
    Feature::Capacities,
    Feature::Limits,
];

/// A cheapest plan for any instance, with prices that prove it, already verified.
///
/// Fails with [`NoSolution`](crate::ErrorKind::NoSolution), which names the seats and links at
/// fault; with [`Overflow`](crate::ErrorKind::Overflow) if the cost leaves 128 bits; or when the
/// budget runs out. The engines are those of [`Network::solve`](crate::Network::solve), whose time
/// in practice grows about as m √n. Memory is O(n + m), and O(n) for a complete graph.
///
/// ```
/// use coin_core::{Budget, Instance, Topology};
///
/// let instance = Instance::new(Topology::grid(3, 3)?, vec![1, 3, 0, 1, 0, 0, 1, 0, 3])?;
/// assert_eq!(coin_flow::solve(&instance, &Budget::default())?.cost(), 4);
/// # Ok::<(), coin_core::Error>(())
/// ```
pub fn solve<'a>(instance: &'a Instance<'a>, budget: &Budget) -> Result<Plan<'a>, Error> {
    let plan = solve_unverified(instance, budget)?;
    if plan.verify()?.is_proved() { Ok(plan) } else { Err(failed_check()) }
}

/// [`solve`], for a caller that verifies the plan itself.
pub fn solve_unverified<'a>(
    instance: &'a Instance<'a>,
    budget: &Budget,
) -> Result<Plan<'a>, Error> {
    instance.require_features("the flow method", &KNOWN)?;
    match instance.topology().pairs() {
        Some(pairs) => transport::solve(instance, pairs, budget),
        None => over_links(instance, budget),
    }
}

fn over_links<'a>(instance: &'a Instance<'a>, budget: &Budget) -> Result<Plan<'a>, Error> {
    let graph = Rebalancing::new(instance);
    match solver::solve(&graph, &mut Meter::new(budget))? {
        End::Optimal(basis) => graph.plan(basis),
        End::Blocked(side) => {
            let seats: Vec<usize> =
                (0..instance.price_count()).filter(|&node| side[node]).collect();
            Err(instance.blockage(&seats))
        }
        End::Endless(_) => Err(failed_check()),
    }
}

/// The nodes are those of the seats, the hub if any, and the reserve if any. The edges are those
/// that move coins, and then those to the reserve.
struct Rebalancing<'a> {
    instance: &'a Instance<'a>,
    has_hub: bool,
    /// The edges that move coins.
    links: usize,
    /// The edges from each node to the reserve.
    keepings: usize,
    /// What all the nodes hold above their lowest.
    spare: i128,
    /// The most coins that can ever be on the move. A greater limit is none, which keeps a huge
    /// limit from forcing wide arithmetic.
    movable: i128,
}

impl<'a> Rebalancing<'a> {
    fn new(instance: &'a Instance<'a>) -> Self {
        let topology = instance.topology();
        let has_hub = topology.shape() == Shape::Complete;
        let links = match topology.has_numbered_links() {
            true => topology.link_count() << usize::from(!instance.allows_relays()),
            false => instance.price_count(),
        };
        let (mut spare, mut movable, mut has_excess) = (0, 0, false);
        for own in (0..instance.price_count()).map(|node| window(instance, node)) {
            spare += i128::from(own.start) - i128::from(own.low);
            movable += (i128::from(own.start) - i128::from(own.least)).max(0);
            has_excess |= own.high != own.most;
        }
        let keepings = usize::from(!instance.is_exact()) + usize::from(has_excess);
        Self { instance, has_hub, links, keepings, spare, movable }
    }

    fn hub(&self) -> usize {
        self.instance.price_count()
    }

    fn reserve(&self) -> usize {
        self.hub() + usize::from(self.has_hub)
    }

    #[inline]
    fn lane(&self, cost: Option<u64>, limit: Option<i128>) -> Lane {
        let room = limit.filter(|&limit| limit <= self.movable).unwrap_or(UNLIMITED);
        cost.map_or(Lane::CLOSED, |cost| Lane { cost: cost as i64, room })
    }

    fn spoke(&self, node: usize) -> Span {
        let seats = self.instance.seat_count();
        let (sends, receives) = (node < seats, node >= self.hub() - seats);
        let is_open = receives && self.instance.capacity(node % seats) != Some(0);
        let along = self.lane(self.instance.topology().uniform_cost().filter(|_| sends), None);
        let back = self.lane(is_open.then_some(0), None);
        Span { from: node as u32, to: self.hub() as u32, along, back }
    }

    /// A node's first edge to the reserve, or for `edge` past the last node its second.
    fn keeping(&self, edge: usize) -> Span {
        let node = edge.checked_sub(self.hub()).unwrap_or(edge);
        let own = window(self.instance, node);
        let gap = |low: i64, high: Option<i64>| high.map(|high| i128::from(high) - i128::from(low));
        let (along, back) = match own.high {
            _ if node == edge => {
                let short =
                    Lane { cost: own.shortage as i64, room: own.low.abs_diff(own.least).into() };
                (self.lane(Some(0), gap(own.low, own.high)), short)
            }
            Some(high) => (self.lane(Some(own.excess), gap(high, own.most)), Lane::CLOSED),
            None => (Lane::CLOSED, Lane::CLOSED),
        };
        Span { from: node as u32, to: self.reserve() as u32, along, back }
    }

    /// The edge from a sending node to a receiving one.
    fn direct(&self, edge: usize) -> Span {
        let link = self.instance.link(edge / 2);
        let (from, to, cost) = match edge % 2 {
            0 => (link.from(), link.to(), link.cost()),
            _ => (link.to(), link.from(), link.cost_back()),
        };
        let along = self.lane(cost.filter(|_| from != to), link.limit().map(i128::from));
        let to = (self.instance.seat_count() + to) as u32;
        Span { from: from as u32, to, along, back: Lane::CLOSED }
    }

    fn plan(&self, mut basis: Basis) -> Result<Plan<'a>, Error> {
        let instance = self.instance;
        let mut prices = std::mem::take(&mut basis.prices);
        let origin = prices.get(self.reserve()).copied().unwrap_or(0);
        prices.truncate(instance.price_count());
        prices.iter_mut().for_each(|price| *price -= origin);
        let flows = basis.flows(self).take(self.links).map(narrow_flow);
        let mut flows: Vec<i64> = flows.collect::<Result<_, _>>()?;
        drop(basis);
        if self.has_hub {
            let finals = instance.holdings().iter().enumerate().map(|(seat, &held)| {
                let spokes = flows[seat..].iter().step_by(instance.seat_count());
                narrow_flow(spokes.fold(held.into(), |held, &sent| held - i128::from(sent)))
            });
            return Plan::from_final_holdings(instance, finals.collect::<Result<_, _>>()?, prices);
        }
        if !instance.allows_relays() {
            flows = flows.chunks_exact(2).map(|both| both[0] - both[1]).collect();
        }
        Plan::from_flows(instance, flows, prices)
    }
}

impl Graph for Rebalancing<'_> {
    fn node_count(&self) -> usize {
        self.reserve() + usize::from(self.keepings > 0)
    }

    fn edge_count(&self) -> usize {
        self.links + self.keepings * self.instance.price_count()
    }

    fn supply(&self, node: usize) -> i128 {
        match node {
            _ if node < self.instance.price_count() => {
                let own = window(self.instance, node);
                i128::from(own.start) - i128::from(own.low)
            }
            _ if node == self.reserve() => -self.spare,
            _ => 0,
        }
    }

    fn span(&self, edge: usize) -> Span {
        if let Some(edge) = edge.checked_sub(self.links) {
            return self.keeping(edge);
        }
        if self.has_hub {
            return self.spoke(edge);
        }
        if !self.instance.allows_relays() {
            return self.direct(edge);
        }
        let link = self.instance.link(edge);
        let limit = link.limit().map(i128::from);
        let (along, back) = (self.lane(link.cost(), limit), self.lane(link.cost_back(), limit));
        Span { from: link.from() as u32, to: link.to() as u32, along, back }
    }
}
