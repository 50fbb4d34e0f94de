//! Flows within given bounds: the range that each subtree can send, and then a choice from the top.

use std::ops::Range;

use super::shape::{Forest, NONE, OwnLane};

/// The least and the most.
type Bounds = [i64; 2];

fn nearest([least, most]: Bounds, flow: i64) -> i64 {
    flow.max(least).min(most)
}

fn total(bounds: impl Iterator<Item = Bounds>) -> Bounds {
    bounds.fold([0; 2], |sum, next| [sum[0] + next[0], sum[1] + next[1]])
}

/// What each subtree can send upward, and what of that its lanes to its parent can carry.
/// `bounds` gives those of a node's lane to another node, or to the apex.
fn ranges(
    forest: &Forest,
    bounds: impl Fn(&OwnLane, u32, Option<u32>) -> Bounds,
) -> Vec<[Bounds; 2]> {
    let mut ranges: Vec<_> = forest.supplies.iter().map(|&supply| [[supply; 2]; 2]).collect();
    for &node in &forest.order {
        let parent = forest.parents[node as usize];
        let sum = |lanes: Range<usize>, other| {
            total(forest.lanes[lanes].iter().map(|lane| bounds(lane, node, other)))
        };
        let (aside, up) = (
            sum(forest.lanes_to_apex(node), None),
            sum(forest.lanes_to_parent(node), Some(parent)),
        );
        let [least, most] = ranges[node as usize][0];
        let offered = [least - aside[1], most - aside[0]];
        let carried = [offered[0].max(up[0]), offered[1].min(up[1])];
        ranges[node as usize] = [offered, carried];
        if parent != NONE {
            let range = &mut ranges[parent as usize][0];
            *range = total([*range, carried].into_iter());
        }
    }
    ranges
}

/// If there is no flow, whether each node is on the side of a cut that is left with an excess.
pub(super) fn cut(forest: &Forest) -> Option<Vec<bool>> {
    let ranges = ranges(forest, |lane, _, _| lane.bounds());
    let is_empty = |node: u32| matches!(ranges[node as usize], [_, [least, most]] if least > most);
    let place = forest.order.iter().position(|&node| is_empty(node))?;
    let top = forest.order[place] as usize;
    let has_excess = ranges[top][0][0] > ranges[top][1][1];
    // The cut passes through each edge below whose bound is what limits its subtree.
    let (mut inside, end) = (vec![false; ranges.len()], usize::from(!has_excess));
    inside[top] = true;
    for &node in forest.order[..place].iter().rev() {
        let ([offered, carried], parent) = (ranges[node as usize], forest.parents[node as usize]);
        inside[node as usize] =
            parent != NONE && inside[parent as usize] && offered[end] == carried[end];
    }
    Some(inside.into_iter().map(|is_inside| is_inside == has_excess).collect())
}

/// The signed flow on each edge, such that the optimal `prices` prove it cheapest. Where they leave
/// a choice, flows stay as near to 0 as they can.
pub(super) fn at_prices(forest: &Forest, prices: &[i64], edges: usize) -> Vec<i64> {
    let bounds = |lane: &OwnLane, node: u32, other: Option<u32>| {
        let rise = other.map_or(0, |other| prices[other as usize]) - prices[node as usize];
        let ends = lane.bounds();
        [ends[usize::from(rise > lane.slope)], ends[usize::from(rise >= lane.slope)]]
    };
    let ranges = ranges(forest, bounds);
    // What each node has left over while its children send as little as they can.
    let mut left = forest.supplies.clone();
    for &node in forest.order.iter().filter(|&&node| forest.parents[node as usize] != NONE) {
        left[forest.parents[node as usize] as usize] += nearest(ranges[node as usize][1], 0);
    }
    let mut flows = vec![0; edges];
    // Sends as near to `amount` as the lanes allow, and says how much that was.
    let mut send = |lanes: &[OwnLane], node, other, amount: i64| {
        let least = |lane| nearest(bounds(lane, node, other), 0);
        let mut gap = amount - lanes.iter().map(least).sum::<i64>();
        for lane in lanes {
            let flow = nearest(bounds(lane, node, other), least(lane) + gap);
            gap -= flow - least(lane);
            flows[lane.arc.edge()] += if lane.arc.is_back() { -flow.abs() } else { flow.abs() };
        }
        amount - gap
    };
    for &node in forest.order.iter().rev() {
        let (range, parent) = (ranges[node as usize][1], forest.parents[node as usize]);
        if parent != NONE {
            let upward = nearest(range, nearest(range, 0) - left[parent as usize]);
            left[parent as usize] += upward - nearest(range, 0);
            left[node as usize] -=
                send(&forest.lanes[forest.lanes_to_parent(node)], node, Some(parent), upward);
        }
        let lanes = &forest.lanes[forest.lanes_to_apex(node)];
        left[node as usize] -= send(lanes, node, None, left[node as usize]);
    }
    flows
}
