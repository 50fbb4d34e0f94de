//! One pivot: find the cycle, send coins round it, and swap the edge that blocks for the new one.

use std::hint::select_unpredictable;

use super::{Basis, Room};
use crate::simplex::Word;
use crate::transport::prices::{Graft, Prices};

impl<W: Word, P: Prices<W>> Basis<'_, W, P> {
    /// Sends coins round the cycle of a new edge, whose `room` is as seen from `from`. Returns
    /// whether it entered the tree, rather than filled up.
    pub(super) fn pivot(&mut self, from: u32, to: u32, room: Room<W>, gain: W) -> bool {
        self.prices.trace(&mut self.paths, from, to);
        let (falling, rising) = (&self.paths.falling, &self.paths.rising);
        let (down, low_stem) =
            narrowest(falling.iter().map(|&node| self.rooms[node as usize].down));
        let (up, high_stem) = narrowest(rising.iter().map(|&node| self.rooms[node as usize].up));
        let amount = room.up.min(up).min(down);
        debug_assert!(amount > W::ZERO, "the odd grains rule out ties");
        for (side, upward) in [(falling, -amount), (rising, amount)] {
            for &node in side {
                self.rooms[node as usize] = self.rooms[node as usize].after(upward);
            }
        }
        if amount == room.up {
            return false;
        }

        let room = room.after(amount);
        let (side, length, new_ancestors, mut parent, mut room, shift) = select_unpredictable(
            down < up,
            (falling, low_stem, rising, to, room, gain),
            (rising, high_stem, falling, from, room.turned(), -gain),
        );
        let (stem, old_ancestors) = side.split_at(length);
        self.prices.regraft(&Graft { stem, old_ancestors, new_ancestors, parent }, shift);
        // The stem turns over, and what is left in hand is the edge that leaves.
        let mut above = parent;
        for &node in stem {
            room = std::mem::replace(&mut self.rooms[node as usize], room).turned();
            above = std::mem::replace(&mut self.paths.parents[node as usize], parent);
            parent = node;
        }
        if above == self.root() {
            let unused = if parent < self.rows { room.up } else { room.down };
            self.rest(parent as usize, self.volumes[parent as usize] - unused);
        }
        true
    }
}

/// The least of the rooms, and how many there are up to and including it.
#[inline(always)]
fn narrowest<W: Word>(rooms: impl Iterator<Item = W>) -> (W, usize) {
    rooms
        .zip(1..)
        .fold((W::MAX, 0), |least, next| select_unpredictable(next.0 < least.0, next, least))
}
