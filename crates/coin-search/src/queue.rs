//! The states that wait in a best-first search, in the order of Dijkstra's method or of A*.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A state's number, and the cost at which it was reached.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Reached {
    pub(crate) cost: u64,
    pub(crate) number: u32,
}

pub(crate) trait Queue<S> {
    fn push(&mut self, state: &S, reached: Reached);

    /// Adds to `next` some entries that all come first, or none if the queue is empty.
    fn pop_into(&mut self, next: &mut Vec<Reached>);

    fn bytes(&self) -> usize;
}

/// Enough for their cache misses to overlap.
const MOST_AT_ONCE: usize = 32;
const DIGIT_BITS: u32 = 6;
const DIGITS: usize = u64::BITS.div_ceil(DIGIT_BITS) as usize;

/// A radix heap (Ahuja, Mehlhorn, Orlin and Tarjan, 1990), for costs that never fall below the
/// last one taken. An entry waits under the highest digit in which its cost differs from that, and
/// only ever moves to a lower digit.
pub(crate) struct ByCost {
    last: u64,
    buckets: Vec<Vec<Reached>>,
    /// For each digit, a bit for each of its values whose bucket is in use.
    used: [u64; DIGITS],
    /// How many of the bucket for `last` are gone. Equal costs go in their order of arrival.
    taken: usize,
    room: usize,
}

impl ByCost {
    pub(crate) fn new() -> Self {
        Self { last: 0, buckets: Vec::new(), used: [0; DIGITS], taken: 0, room: 0 }
    }

    #[inline]
    fn file(&mut self, reached: Reached) {
        let digit = ((reached.cost ^ self.last) | 1).ilog2() / DIGIT_BITS;
        let value = (reached.cost >> (digit * DIGIT_BITS)) as usize % (1 << DIGIT_BITS);
        let place = (digit as usize) << DIGIT_BITS | value;
        if place >= self.buckets.len() {
            self.buckets.resize_with(place + 1, Vec::new);
        }
        self.used[digit as usize] |= 1 << value;
        self.buckets[place].push(reached);
        self.room += 1;
    }

    fn empty(&mut self, digit: usize, value: usize) -> Vec<Reached> {
        self.used[digit] &= !(1 << value);
        let bucket = std::mem::take(&mut self.buckets[digit << DIGIT_BITS | value]);
        self.room -= bucket.len();
        bucket
    }

    /// Saves an allocation where costs are nearly all distinct.
    fn reuse_if_small(&mut self, digit: usize, value: usize, mut bucket: Vec<Reached>) {
        if bucket.capacity() <= 256 {
            bucket.clear();
            self.buckets[digit << DIGIT_BITS | value] = bucket;
        }
    }
}

impl<S> Queue<S> for ByCost {
    #[inline]
    fn push(&mut self, _: &S, reached: Reached) {
        self.file(reached);
    }

    #[inline]
    fn pop_into(&mut self, next: &mut Vec<Reached>) {
        while let Some(digit) = self.used.iter().position(|&values| values != 0) {
            let value = self.used[digit].trailing_zeros() as usize;
            if digit > 0 {
                let bucket = self.empty(digit, value);
                self.last = bucket.iter().fold(u64::MAX, |least, reached| least.min(reached.cost));
                bucket.iter().for_each(|&reached| self.file(reached));
                self.reuse_if_small(digit, value, bucket);
                continue;
            }
            let rest = &self.buckets[value][self.taken..];
            next.extend(rest.iter().take(MOST_AT_ONCE));
            self.taken += MOST_AT_ONCE;
            if rest.len() <= MOST_AT_ONCE {
                self.taken = 0;
                let bucket = self.empty(0, value);
                self.reuse_if_small(0, value, bucket);
            }
            return;
        }
    }

    fn bytes(&self) -> usize {
        self.room * size_of::<Reached>() * 3 / 2
    }
}

/// Takes first the least sum of cost and estimate, then the greatest cost, so that an exact
/// estimate walks straight to the goal, and then the state that was met first.
pub(crate) struct ByEstimate<F> {
    estimate: F,
    heap: BinaryHeap<(Reverse<u64>, u64, Reverse<u32>)>,
}

impl<F> ByEstimate<F> {
    pub(crate) fn new(estimate: F) -> Self {
        Self { estimate, heap: BinaryHeap::new() }
    }
}

impl<S, F: FnMut(&S) -> u64> Queue<S> for ByEstimate<F> {
    fn push(&mut self, state: &S, Reached { cost, number }: Reached) {
        // A sum that saturates only sends its state to the back.
        let sum = (self.estimate)(state).saturating_add(cost);
        self.heap.push((Reverse(sum), cost, Reverse(number)));
    }

    fn pop_into(&mut self, next: &mut Vec<Reached>) {
        next.extend(self.heap.pop().map(|(_, cost, Reverse(number))| Reached { cost, number }));
    }

    fn bytes(&self) -> usize {
        size_of_val(self.heap.as_slice())
    }
}
