//! The proof that every sum which a candidate calls won has a move to one that it calls lost.
//!
//! The *transition* of a sum is its element, and the set of elements beside which it has a winning
//! move. That of a larger sum follows from those of its parts, and there are finitely many. Sums are
//! met in order. One whose set includes that of an earlier sum with the same element is dropped:
//! wherever it lacks a winning move, so does the earlier one. So the first failure is the least.

use coin_core::Error;

use super::monoid::Monoid;
use super::{Element, Sum, bits};
use crate::meter::{Meter, list_bytes};

#[derive(Clone, Debug)]
pub(super) struct Transitions {
    /// The sums that were not dropped, in order; the first is empty.
    kept: Vec<Kept>,
    by_element: Vec<Group>,
    /// For each heap so far, the kept sum because of which it was dropped.
    stand_ins: Vec<Option<u32>>,
    words: usize,
}

#[derive(Clone, Copy, Debug, Default)]
struct Kept {
    element: Element,
    /// Its place in its group.
    place: u32,
    /// The kept sum that lacks only the largest heap, and that heap.
    smaller: u32,
    heap: u32,
}

/// The kept sums with one element, and their sets.
#[derive(Clone, Debug, Default)]
struct Group {
    sums: Vec<u32>,
    sets: Vec<u64>,
}

impl Transitions {
    /// Those of heap 0.
    pub(super) fn new(monoid: &Monoid) -> Self {
        let (by_element, words) = (vec![Group::default(); monoid.order()], monoid.words());
        let mut empty = Self { kept: Vec::new(), by_element, stand_ins: vec![Some(0)], words };
        empty.keep(0, &vec![0; words], 0, 0);
        empty
    }

    pub(super) fn bytes(&self) -> usize {
        // A group may have twice the room that it uses.
        let groups = self.kept.len() * 2 * (8 * self.words + 4) + size_of_val(&self.by_element[..]);
        groups + list_bytes(&self.kept) + list_bytes(&self.stand_ins)
    }

    /// A smaller sum that is at least as hard to win with as this heap, if one is known.
    pub(super) fn stand_in(&self, heap: usize) -> Option<Sum> {
        Some(self.sum((*self.stand_ins.get(heap)?)?))
    }

    /// Adds a heap that has no move.
    pub(super) fn add_idle_heap(&mut self) {
        self.stand_ins.push(Some(0));
    }

    /// Adds all the sums that hold the next heap, which has a winning move `beside` these elements.
    /// Gives the least that is falsely called won. After that, or an error, nothing has changed.
    pub(super) fn add_heap(
        &mut self,
        monoid: &Monoid,
        element: Element,
        beside: &[u64],
        meter: &mut Meter,
    ) -> Result<Option<Sum>, Error> {
        let heap = self.stand_ins.len() as u32;
        if !is_consistent(monoid, element, beside) {
            return Ok(Some(vec![heap]));
        }
        let (stand_in, known) = (self.harder(element, beside), self.kept.len());
        let failure = match stand_in {
            Some(_) => Ok(None),
            None => self.close(monoid, element, beside, meter),
        };
        if matches!(failure, Ok(None)) {
            self.stand_ins.push(stand_in);
            return failure;
        }
        for dropped in self.kept.drain(known..).rev() {
            let group = &mut self.by_element[usize::from(dropped.element)];
            group.sums.pop();
            group.sets.truncate(group.sums.len() * self.words);
        }
        failure
    }

    /// Adds the heap to each kept sum in turn, including those that this adds.
    fn close(
        &mut self,
        monoid: &Monoid,
        element: Element,
        beside: &[u64],
        meter: &mut Meter,
    ) -> Result<Option<Sum>, Error> {
        let (heap, words) = (self.stand_ins.len() as u32, self.words);
        // For the element of the other heaps, the set that moves in the new heap contribute.
        let mut in_heap: Vec<Vec<u64>> = vec![Vec::new(); monoid.order()];
        let mut set = vec![0; words];
        let mut smaller = 0;
        while let Some(&Kept { element: others, place, .. }) = self.kept.get(smaller as usize) {
            let in_heap = &mut in_heap[usize::from(others)];
            if in_heap.is_empty() {
                in_heap.resize(words, 0);
                bits::pull_back(beside, monoid.row(others), in_heap);
            }
            let sets = &self.by_element[usize::from(others)].sets;
            bits::pull_back(
                &sets[place as usize * words..][..words],
                monoid.row(element),
                &mut set,
            );
            bits::unite(&mut set, in_heap);

            let product = monoid.product(element, others);
            if !is_consistent(monoid, product, &set) {
                return Ok(Some([vec![heap], self.sum(smaller)].concat()));
            }
            let compared = self.by_element[usize::from(product)].sums.len();
            if self.harder(product, &set).is_none() {
                self.keep(product, &set, smaller, heap);
            }
            meter.work_holding(monoid.order() + 2 * compared, || self.bytes())?;
            smaller += 1;
        }
        Ok(None)
    }

    /// A kept sum with this element, whose set lies within `set`.
    fn harder(&self, element: Element, set: &[u64]) -> Option<u32> {
        let group = &self.by_element[usize::from(element)];
        let place = group.sets.chunks_exact(self.words).position(|kept| bits::is_subset(kept, set));
        place.map(|place| group.sums[place])
    }

    fn keep(&mut self, element: Element, set: &[u64], smaller: u32, heap: u32) {
        let group = &mut self.by_element[usize::from(element)];
        let place = group.sums.len() as u32;
        group.sums.push(self.kept.len() as u32);
        group.sets.extend_from_slice(set);
        self.kept.push(Kept { element, place, smaller, heap });
    }

    fn sum(&self, mut index: u32) -> Sum {
        let mut sum = Vec::new();
        while index != 0 {
            let kept = self.kept[index as usize];
            sum.push(kept.heap);
            index = kept.smaller;
        }
        sum
    }
}

/// Whether a sum is called lost, or has a winning move beside the identity.
fn is_consistent(monoid: &Monoid, element: Element, set: &[u64]) -> bool {
    monoid.is_losing(element) || bits::contains(set, 0)
}
