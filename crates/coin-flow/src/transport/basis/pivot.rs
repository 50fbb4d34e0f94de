//! One pivot: find the cycle, send coins round it, and swap the edge that blocks for the new one.

use super::{Basis, Room};
use crate::simplex::Word;
use crate::transport::prices::Prices;

impl<W: Word, P: Prices<W>> Basis<'_, W, P> {
    /// Sends coins round the cycle of a new edge, whose `room` is as seen from `from`. Returns
    /// whether it entered the tree, rather than filled up.
    pub(super) fn pivot(&mut self, from: u32, to: u32, room: Room<W>, gain: W) -> bool {
        let [mut falling, mut rising] = std::mem::take(&mut self.sides);
        falling.clear();
        rising.clear();
        let (mut left, mut right) = (from, to);
        let (mut amount, mut block) = (room.up, None);
        while left != right {
            if self.sizes[left as usize] < self.sizes[right as usize] {
                let room = self.rooms[left as usize].down;
                if room < amount {
                    (amount, block) = (room, Some((false, falling.len())));
                }
                falling.push(left);
                left = self.parents[left as usize];
            } else {
                let room = self.rooms[right as usize].up;
                if room < amount {
                    (amount, block) = (room, Some((true, rising.len())));
                }
                rising.push(right);
                right = self.parents[right as usize];
            }
        }
        debug_assert!(amount > W::ZERO, "the odd grains rule out ties");
        for (side, upward) in [(&falling, -amount), (&rising, amount)] {
            for &node in side {
                self.rooms[node as usize] = self.rooms[node as usize].after(upward);
            }
        }
        let room = room.after(amount);
        match block {
            Some((false, last)) => self.regraft(&falling, last, &rising, to, room, gain),
            Some((true, last)) => {
                self.regraft(&rising, last, &falling, from, room.turned(), -gain);
            }
            None => {}
        }
        self.sides = [falling, rising];
        block.is_some()
    }

    /// Cuts `side` above its node at `last`, and hangs that subtree below `parent`.
    fn regraft(
        &mut self,
        side: &[u32],
        last: usize,
        other: &[u32],
        mut parent: u32,
        mut room: Room<W>,
        shift: W,
    ) {
        let (stem, leaving) = (&side[..=last], side[last] as usize);
        if self.parents[leaving] == self.root() {
            let Room { up, down } = self.rooms[leaving];
            self.rest(
                leaving,
                self.volumes[leaving] - if leaving < self.rows() { down } else { up },
            );
        }
        self.prices.regraft(stem, &self.sizes, parent, shift);
        let moved = self.sizes[leaving];
        side[last + 1..].iter().for_each(|&node| self.sizes[node as usize] -= moved);
        other.iter().for_each(|&node| self.sizes[node as usize] += moved);
        let mut below = 0;
        for &node in stem {
            below = std::mem::replace(&mut self.sizes[node as usize], moved - below);
            room = std::mem::replace(&mut self.rooms[node as usize], room).turned();
            self.parents[node as usize] = std::mem::replace(&mut parent, node);
        }
    }
}
