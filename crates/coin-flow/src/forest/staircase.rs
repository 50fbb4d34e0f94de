//! Flow as a rising step function of price. The steps are a treap, ordered by price, in which a
//! whole subtree's prices shift at once. Priorities are random, so recursion is O(log n) deep.
//!
//! The B-tree of `coin-greedy` is about ten times as fast on a line, but cannot add up two
//! staircases, as a tree needs at every fork.

/// The index of the empty treap.
const EMPTY: u32 = 0;

#[derive(Clone, Copy)]
pub(super) struct Staircase {
    /// The flow at the lowest prices.
    foot: i64,
    root: u32,
}

impl Staircase {
    pub(super) fn flat(flow: i64) -> Self {
        Self { foot: flow, root: EMPTY }
    }

    pub(super) fn foot(self) -> i64 {
        self.foot
    }
}

#[derive(Clone, Copy, Default)]
struct Step {
    /// Less that of the step above it in the treap.
    price: i64,
    rise: i64,
    /// The rises of its subtree.
    total: i64,
    children: [u32; 2],
}

/// The steps of all staircases. An operation that gives new staircases uses up those it takes.
pub(super) struct Steps(Vec<Step>);

impl Steps {
    pub(super) fn new() -> Self {
        Self(vec![Step::default()])
    }

    /// A staircase that rises once.
    pub(super) fn single(&mut self, foot: i64, price: i64, rise: i64) -> Staircase {
        self.0.push(Step { price, rise, total: rise, children: [EMPTY; 2] });
        Staircase { foot, root: self.0.len() as u32 - 1 }
    }

    /// A price at which the staircase has this flow; `MIN` or `MAX` if that is below it or above.
    pub(super) fn price_at(&self, staircase: Staircase, flow: i64) -> i64 {
        let (mut index, mut height, mut price) = (staircase.root, flow - staircase.foot, 0);
        if !(0..=self.total(index)).contains(&height) {
            return if height < 0 { i64::MIN } else { i64::MAX };
        }
        while index != EMPTY {
            let Step { price: offset, rise, children: [lower, upper], .. } = self.0[index as usize];
            price += offset;
            match height - self.total(lower) {
                ..0 => index = lower,
                within if within <= rise => break,
                beyond => (index, height) = (upper, beyond - rise),
            }
        }
        price
    }

    pub(super) fn sum(&mut self, a: Staircase, b: Staircase) -> Staircase {
        Staircase { foot: a.foot + b.foot, root: self.union(a.root, b.root) }
    }

    /// The parts below and above a flow.
    pub(super) fn split(&mut self, whole: Staircase, flow: i64) -> (Staircase, Staircase) {
        let height = (flow - whole.foot).clamp(0, self.total(whole.root));
        let (lower, upper, spare) = self.split_at_height(whole.root, height);
        let upper = self.join(spare, upper);
        (Staircase { root: lower, ..whole }, Staircase { foot: whole.foot + height, root: upper })
    }

    /// `lower`, and then `upper` with `shift` added to its prices, which leaves them no lower.
    pub(super) fn append(&mut self, lower: Staircase, upper: Staircase, shift: i64) -> Staircase {
        let upper = self.shifted(upper.root, shift);
        Staircase { root: self.join(lower.root, upper), ..lower }
    }

    fn total(&self, index: u32) -> i64 {
        self.0[index as usize].total
    }

    fn shifted(&mut self, index: u32, shift: i64) -> u32 {
        if index != EMPTY {
            self.0[index as usize].price += shift;
        }
        index
    }

    /// Takes off a child, as a treap of its own.
    fn detach(&mut self, index: u32, side: usize) -> u32 {
        let Step { price, children, .. } = self.0[index as usize];
        self.shifted(children[side], price)
    }

    fn attach(&mut self, index: u32, side: usize, child: u32) -> u32 {
        self.0[index as usize].children[side] = self.shifted(child, -self.0[index as usize].price);
        let Step { rise, children: [lower, upper], .. } = self.0[index as usize];
        self.0[index as usize].total = self.total(lower) + rise + self.total(upper);
        index
    }

    /// Also gives what is cut off the step at that height, as a new one.
    fn split_at_height(&mut self, index: u32, height: i64) -> (u32, u32, u32) {
        let Step { price, rise, total, children: [lower, _] } = self.0[index as usize];
        if height == 0 || height == total {
            return if height == 0 { (EMPTY, index, EMPTY) } else { (index, EMPTY, EMPTY) };
        }
        let within = height - self.total(lower);
        if within <= 0 {
            let child = self.detach(index, 0);
            let (lower, upper, spare) = self.split_at_height(child, height);
            return (lower, self.attach(index, 0, upper), spare);
        }
        let child = self.detach(index, 1);
        if within < rise {
            self.0[index as usize].rise = within;
            return (
                self.attach(index, 1, EMPTY),
                child,
                self.single(0, price, rise - within).root,
            );
        }
        let (lower, upper, spare) = self.split_at_height(child, within - rise);
        (self.attach(index, 1, lower), upper, spare)
    }

    /// Also gives the rise of one step at exactly that price, which is taken out.
    fn split_at_price(&mut self, index: u32, price: i64) -> ([u32; 2], i64) {
        let step = self.0[index as usize];
        if index == EMPTY || step.price == price {
            return ([self.detach(index, 0), self.detach(index, 1)], step.rise);
        }
        let side = usize::from(step.price < price);
        let child = self.detach(index, side);
        let (mut parts, rise) = self.split_at_price(child, price);
        parts[1 - side] = self.attach(index, side, parts[1 - side]);
        (parts, rise)
    }

    fn join(&mut self, lower: u32, upper: u32) -> u32 {
        if lower == EMPTY || upper == EMPTY {
            return lower | upper;
        }
        let (top, side) = if priority(lower) > priority(upper) { (lower, 1) } else { (upper, 0) };
        let child = self.detach(top, side);
        let child = if side == 1 { self.join(child, upper) } else { self.join(lower, child) };
        self.attach(top, side, child)
    }

    fn union(&mut self, a: u32, b: u32) -> u32 {
        if a == EMPTY || b == EMPTY {
            return a | b;
        }
        let (top, other) = if priority(a) > priority(b) { (a, b) } else { (b, a) };
        let (parts, rise) = self.split_at_price(other, self.0[top as usize].price);
        self.0[top as usize].rise += rise;
        for (side, part) in parts.into_iter().enumerate() {
            let child = self.detach(top, side);
            let child = self.union(child, part);
            self.attach(top, side, child);
        }
        top
    }
}

fn priority(index: u32) -> u64 {
    let mixed = u64::from(index).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mixed ^ mixed >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93)
}
