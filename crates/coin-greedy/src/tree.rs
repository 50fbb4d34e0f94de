//! Lines and trees with exact targets.
//!
//! A link of a tree parts the seats in two, and must carry the whole surplus of one part. So there
//! is only one plan. Taking leaves off one at a time finds it with no recursion, and putting them
//! back gives the prices: each differs from its parent's by the cost of the link, if that is in
//! use.

use coin_core::{Error, Instance, Plan, Shape};

use crate::errors::{cost_overflow, require_exact, wrong_shape};
use crate::passage::{Passage, plain_cost};
use crate::supply::narrow_surplus;
use crate::unit::{self, Surplus};

/// The plan for a line, tree or forest with exact targets, in O(n) time at any depth.
///
/// On a [`Topology::line`](coin_core::Topology::line) neither it nor the plan stores anything per
/// seat.
///
/// Fails with [`Unsupported`](coin_core::ErrorKind::Unsupported) on any other shape or goal, with
/// [`NoSolution`](coin_core::ErrorKind::NoSolution) if links block the way, and with
/// [`Overflow`](coin_core::ErrorKind::Overflow) if the cost outgrows 128 bits.
///
/// ```
/// use coin_core::{Instance, Link, Topology};
///
/// let star = Topology::graph(3, [Link::new(0, 1, 1), Link::new(0, 2, 1)])?;
/// let instance = Instance::new(star, vec![0, 3, 0])?;
/// assert_eq!(coin_greedy::tree(&instance)?.cost(), 3);
/// # Ok::<(), coin_core::Error>(())
/// ```
pub fn tree<'a>(instance: &'a Instance<'a>) -> Result<Plan<'a>, Error> {
    require_exact("tree", instance)?;
    if instance.topology().shape() == Shape::Line {
        return Plan::from_offset(instance, 0, line_cost(instance)?);
    }
    let forest =
        Forest::new(instance).map_err(|fault| wrong_shape("tree", "a line or tree", fault))?;
    forest.plan(instance)
}

fn line_cost(instance: &Instance<'_>) -> Result<u128, Error> {
    if let Some(per_coin) = plain_cost(instance) {
        let moves = unit::distance_from_zero(Surplus::of(instance));
        return moves.checked_mul(per_coin.into()).ok_or_else(cost_overflow);
    }
    let (mut flow, mut cost) = (0, Some(0_u128));
    for (seat, link) in instance.links().enumerate() {
        let passage = Passage::new(link, false);
        flow += narrow_surplus(instance, seat);
        if !passage.allows(flow) {
            return Err(instance.blockage(&(0..=seat).collect::<Vec<usize>>()));
        }
        cost = cost.and_then(|cost| cost.checked_add(passage.cost_of(flow)));
    }
    cost.ok_or_else(cost_overflow)
}

/// A seat. While links remain, `link` and `parent` are the exclusive or over all of them, which
/// names the last one left without a list.
#[derive(Clone, Copy, Debug, Default)]
struct Node {
    /// Links not yet taken off. A seat that was taken off as a leaf keeps its 1, and a root has 0.
    degree: u32,
    link: u32,
    parent: u32,
    /// The surplus of the seat and all below it.
    surplus: i64,
}

#[derive(Debug)]
struct Forest {
    nodes: Vec<Node>,
    /// Every seat but the roots, each before its parent.
    order: Vec<u32>,
}

impl Forest {
    fn new(instance: &Instance<'_>) -> Result<Self, &'static str> {
        const CYCLE: &str = "the links form a cycle";
        let (seats, links) = (instance.seat_count(), instance.topology().link_count());
        if instance.topology().shape() == Shape::Complete {
            return Err("the shape is complete");
        }
        if links >= seats {
            return Err(CYCLE);
        }
        let node = |seat| Node { surplus: narrow_surplus(instance, seat), ..Node::default() };
        let mut nodes: Vec<Node> = (0..seats).map(node).collect();
        for (index, link) in instance.links().enumerate() {
            for (seat, other) in [(link.from(), link.to()), (link.to(), link.from())] {
                nodes[seat].degree += 1;
                nodes[seat].link ^= index as u32;
                nodes[seat].parent ^= other as u32;
            }
        }
        let mut order = Vec::with_capacity(links);
        for start in 0..seats {
            // A parent that becomes a leaf is taken now only if the loop has already passed it.
            let mut seat = start;
            while seat <= start && nodes[seat].degree == 1 {
                let leaf = nodes[seat];
                let parent = &mut nodes[leaf.parent as usize];
                parent.degree -= 1;
                parent.link ^= leaf.link;
                parent.parent ^= seat as u32;
                parent.surplus += leaf.surplus;
                order.push(seat as u32);
                seat = leaf.parent as usize;
            }
        }
        if order.len() < links { Err(CYCLE) } else { Ok(Self { nodes, order }) }
    }

    fn plan<'a>(self, instance: &'a Instance<'a>) -> Result<Plan<'a>, Error> {
        if let Some(root) = self.nodes.iter().position(|node| node.degree == 0 && node.surplus != 0)
        {
            return Err(instance.blockage(&self.subtree(root)));
        }
        let mut flows = vec![0; self.order.len()];
        let mut prices = vec![0; self.nodes.len()];
        for seat in self.order.iter().rev().map(|&seat| seat as usize) {
            let Node { link: index, parent, surplus, .. } = self.nodes[seat];
            let link = instance.link(index as usize);
            let turned = link.from() != seat;
            let upward = Passage::new(link, turned);
            if !upward.allows(surplus) {
                return Err(instance.blockage(&self.subtree(seat)));
            }
            flows[index as usize] = if turned { -surplus } else { surplus };
            prices[seat] = prices[parent as usize]
                + match surplus {
                    0 => 0,
                    1.. => -i128::from(upward.cost),
                    _ => i128::from(upward.cost_back),
                };
        }
        // Ordering the transfers takes memory of its own.
        drop(self);
        Plan::from_flows(instance, flows, prices)
    }

    fn subtree(&self, top: usize) -> Vec<usize> {
        let mut inside = vec![false; self.nodes.len()];
        inside[top] = true;
        for seat in self.order.iter().rev().map(|&seat| seat as usize) {
            inside[seat] |= inside[self.nodes[seat].parent as usize];
        }
        (0..inside.len()).filter(|&seat| inside[seat]).collect()
    }
}
