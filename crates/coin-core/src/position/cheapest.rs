//! The cheapest link with room between two seats, for transfers that name none.

use std::ops::Range;

use crate::{Link, Topology};

/// The directions of all links, sorted by their seats and then by cost, under a tree of the most
/// room in each stretch. A look-up and an update take O(log m), however many links are parallel.
#[derive(Clone, Debug)]
pub(super) struct Cheapest {
    /// Twice the link's index, plus 1 for the way back.
    directions: Vec<u32>,
    /// Entry 1 is the root, and the leaves follow `directions`. Empty if no link has a limit.
    room: Vec<u64>,
}

impl Cheapest {
    /// `carried` tells what has already gone over a link in one direction.
    pub(super) fn new(topology: &Topology, carried: impl Fn(usize, bool) -> u128) -> Self {
        let mut directions: Vec<u32> = (0..2 * topology.link_count() as u32).collect();
        directions.sort_unstable_by_key(|&direction| key(topology, direction));
        let leaves = if topology.has_limits() { directions.len().next_power_of_two() } else { 0 };
        let mut room = vec![0; 2 * leaves];
        for (leaf, &direction) in room[leaves..].iter_mut().zip(&directions) {
            let (index, back) = unpacked(direction);
            *leaf = room_left(topology.link(index), carried(index, back));
        }
        (1..leaves).rev().for_each(|node| room[node] = room[2 * node].max(room[2 * node + 1]));
        Self { directions, room }
    }

    /// The stretch of directions from one seat to another, allowed or not.
    pub(super) fn between(&self, topology: &Topology, from: usize, to: usize) -> Range<usize> {
        let ends = |&direction: &u32| key(topology, direction).0;
        let start = self.directions.partition_point(|direction| ends(direction) < [from, to]);
        start..self.directions.partition_point(|direction| ends(direction) <= [from, to])
    }

    /// The link at a place in the order.
    pub(super) fn link(&self, place: usize) -> usize {
        unpacked(self.directions[place]).0
    }

    /// The first place in `stretch` with room for `amount`.
    pub(super) fn first_with_room(&self, stretch: Range<usize>, amount: u64) -> Option<usize> {
        let leaves = self.room.len() / 2;
        if leaves == 0 || stretch.is_empty() {
            return stretch.min();
        }
        let mut node = leaves + stretch.start;
        while self.room[node] < amount {
            // The next subtree to the right; there is none after the last of a level.
            node = (node + 1) >> node.trailing_ones();
            if node == 1 {
                return None;
            }
        }
        while node < leaves {
            node = 2 * node + usize::from(self.room[2 * node] < amount);
        }
        Some(node - leaves).filter(|place| stretch.contains(place))
    }

    /// Records that a limited link has now carried so much in one direction.
    pub(super) fn update(&mut self, topology: &Topology, index: usize, back: bool, carried: u64) {
        let wanted = key(topology, 2 * index as u32 + u32::from(back));
        let place = self.directions.partition_point(|&other| key(topology, other) < wanted);
        let mut node = self.room.len() / 2 + place;
        self.room[node] = room_left(topology.link(index), carried.into());
        while node > 1 {
            node /= 2;
            self.room[node] = self.room[2 * node].max(self.room[2 * node + 1]);
        }
    }
}

fn unpacked(direction: u32) -> (usize, bool) {
    (direction as usize / 2, direction % 2 == 1)
}

/// A direction that is not allowed sorts after the others between its seats.
fn key(topology: &Topology, direction: u32) -> ([usize; 2], u64, u32) {
    let (index, back) = unpacked(direction);
    let link = topology.link(index).turned(back);
    ([link.from, link.to], link.cost.unwrap_or(u64::MAX), direction)
}

fn room_left(link: Link, carried: u128) -> u64 {
    link.limit.map_or(u64::MAX, |limit| limit - carried as u64)
}
