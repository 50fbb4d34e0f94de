//! The Euler tour as a linked list, for as long as the subtrees that move are small.
//!
//! Walking a few dozen tokens is quicker than splitting and merging chunks, but walking thousands is
//! not. So once the mean walk is longer than [`STEPS_PER_MOVE`], the tour changes to chunks for good.

/// About how many tokens can be walked in the time of one move among chunks.
const STEPS_PER_MOVE: i64 = 150;

pub(super) struct Thread {
    /// By token: the one before, and the one after.
    links: Vec<[u32; 2]>,
    /// How many more steps the walks may take. Each move adds [`STEPS_PER_MOVE`].
    credit: i64,
}

impl Thread {
    pub(super) fn new(order: &[u32]) -> Self {
        let mut thread = Self { links: vec![[0; 2]; order.len()], credit: 4 * order.len() as i64 };
        order.array_windows().for_each(|&[left, right]| thread.link(left, right));
        thread.link(order[order.len() - 1], order[0]);
        thread
    }

    pub(super) fn is_slow(&self) -> bool {
        self.credit < 0
    }

    pub(super) fn order(&self) -> Vec<u32> {
        let tokens = std::iter::successors(Some(0), |&token| Some(self.links[token as usize][1]));
        let mut order = Vec::with_capacity(self.links.len());
        order.extend(tokens.take(self.links.len()));
        order
    }

    /// As [`Tour::regraft`](super::Tour::regraft), and visits each token of the subtree.
    /// Says how many there are.
    #[inline]
    pub(super) fn regraft(
        &mut self,
        [entry, exit]: [u32; 2],
        top: u32,
        parent: u32,
        mut visit: impl FnMut(u32),
    ) -> u64 {
        let ([before, first], [last, after]) =
            (self.links[entry as usize], self.links[exit as usize]);
        // From both ends, so that two chains of loads overlap.
        let (mut left, mut right, mut steps) = (first, last, 0);
        loop {
            visit(left);
            if left == right {
                break;
            }
            visit(right);
            left = self.links[left as usize][1];
            if left == right {
                break;
            }
            (right, steps) = (self.links[right as usize][0], steps + 2);
        }
        self.credit += STEPS_PER_MOVE - steps;
        self.link(before, after);
        self.link(last, first);
        let (tail, rest) = (self.links[top as usize][0], self.links[parent as usize][1]);
        for (left, right) in [(parent, entry), (entry, top), (tail, exit), (exit, rest)] {
            self.link(left, right);
        }
        steps as u64
    }

    fn link(&mut self, left: u32, right: u32) {
        self.links[left as usize][1] = right;
        self.links[right as usize][0] = left;
    }
}
