//! What it costs a node to send or receive, as a convex function of whole packs.

/// Further than any amount, yet safe to add to one.
pub(crate) const FAR: i64 = 1 << 61;

/// A cost that is 0 up to `at` packs, and rises by `first` for the next and by `rest` for each after.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hinge {
    pub(crate) at: i64,
    pub(crate) first: i64,
    pub(crate) rest: i64,
}

impl Hinge {
    pub(crate) const FLAT: Self = Self { at: FAR, first: 0, rest: 0 };

    #[inline]
    pub(crate) fn cost(&self, packs: i64) -> i128 {
        match packs > self.at {
            true => {
                i128::from(self.first) + i128::from(packs - self.at - 1) * i128::from(self.rest)
            }
            false => 0,
        }
    }

    /// The change in cost for one step by `sign`, and for how many steps it stays the same.
    #[inline]
    fn step(&self, packs: i64, sign: i64) -> (i64, i64) {
        let beyond = packs - self.at;
        match (sign > 0, beyond) {
            (true, ..0) => (0, -beyond),
            (true, 0) if self.first != self.rest => (self.first, 1),
            (true, _) => (self.rest, FAR),
            (false, ..=0) => (0, FAR),
            (false, 1) => (-self.first, 1),
            (false, _) => (-self.rest, beyond - i64::from(self.first != self.rest)),
        }
    }
}

/// A seat of one product or, without relays, its sending or its receiving half. Its *net* is the
/// packs that leave it less those that reach it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    /// The price of shortage, by the net.
    pub(crate) shortage: Hinge,
    /// The price of excess, by minus the net.
    pub(crate) excess: Hinge,
    /// The least and the greatest net.
    pub(crate) range: [i64; 2],
    /// The most packs that this half may move if the other moves any.
    pub(crate) allowance: i64,
    /// The net nearest to 0 that least shipments leave it; 0 if they leave it any.
    pub(crate) least: i64,
    /// The mean cost of the packs up to there, rounded down. With it in place of their own, the
    /// cost is the convex hull of what can really be sent.
    pub(crate) chord: i64,
    /// The other half, or else the model's idle node.
    pub(crate) twin: u32,
    /// Its seat or, for a receiving half, that plus the number of seats.
    pub(crate) place: u32,
}

impl Node {
    pub(crate) const IDLE: Self = Self {
        shortage: Hinge::FLAT,
        excess: Hinge::FLAT,
        range: [0, 0],
        allowance: 0,
        least: 0,
        chord: 0,
        twin: 0,
        place: 0,
    };

    /// The packs by which a net lies outside the range.
    #[inline]
    pub(crate) fn outside(&self, net: i64) -> i64 {
        (self.range[0] - net).max(net - self.range[1]).max(0)
    }

    /// The cost of a net, up to a constant.
    #[inline]
    pub(crate) fn cost(&self, net: i64) -> i128 {
        self.shortage.cost(net) + self.excess.cost(-net)
    }

    /// The change in cost for one step by `sign`, and for how many steps it stays the same.
    #[inline]
    pub(crate) fn step(&self, net: i64, sign: i64) -> (i64, i64) {
        if self.least != 0 {
            let (away, size) = (self.least.signum(), self.least.abs());
            match (sign == away, net * away) {
                (true, moved @ 0..) if moved < size => return (self.chord, size - moved),
                (false, moved @ 1..) if moved <= size => return (-self.chord, moved),
                (false, moved @ 1..) => {
                    let (slope, run) = self.own_step(net, sign);
                    return (slope, run.min(moved - size));
                }
                _ => {}
            }
        }
        self.own_step(net, sign)
    }

    /// Makes this half move no packs, or at least `least`.
    pub(super) fn set_least(&mut self, least: i64) {
        self.least = if self.range[1] > 0 { least } else { -least };
        self.chord = (self.cost(self.least) - self.cost(0)).div_euclid(least.into()) as i64;
    }

    #[inline]
    fn own_step(&self, net: i64, sign: i64) -> (i64, i64) {
        let (short, over) = (self.shortage.step(net, sign), self.excess.step(-net, -sign));
        (short.0 + over.0, short.1.min(over.1))
    }
}

/// A node's cost as a solver sees it: within a range, and with a toll on the packs that it moves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Curve<'a> {
    pub(crate) node: &'a Node,
    pub(crate) range: [i64; 2],
    /// Paid for each pack by which the net lies above `free`.
    pub(crate) toll: i64,
    pub(crate) free: i64,
    /// Paid for each pack outside the range. It is more than any path costs.
    pub(crate) fault: i64,
}

impl Curve<'_> {
    /// As [`Node::step`].
    #[inline]
    pub(crate) fn step(&self, net: i64, sign: i64) -> (i64, i64) {
        let [low, high] = self.range;
        let (behind, ahead) =
            if sign > 0 { (low - net, high - net) } else { (net - high, net - low) };
        if behind > 0 {
            return (-self.fault, behind);
        }
        if ahead <= 0 {
            return (self.fault, FAR);
        }
        let (slope, run) = self.node.step(net, sign);
        if self.toll == 0 {
            return (slope, run.min(ahead));
        }
        let toll = Hinge { at: self.free, first: self.toll, rest: self.toll }.step(net, sign);
        (slope + toll.0, run.min(ahead).min(toll.1))
    }

    /// Of the nets that are best when each pack sent earns `price`, the nearest to `net`.
    #[inline]
    pub(crate) fn best_net(&self, mut net: i64, price: i64) -> i64 {
        let price = price.clamp(-self.fault, self.fault);
        for sign in [1, -1] {
            while let (slope, run) = self.step(net, sign)
                && slope < sign * price
            {
                net += sign * run;
            }
        }
        net
    }

    /// The least that a net can cost, less `price` for each pack sent, above the cost of 0.
    #[inline]
    pub(crate) fn least_cost(&self, price: i64) -> i128 {
        let value = |net: i64| self.cost(net) - i128::from(price) * i128::from(net);
        let ([low, high], least) = (self.range, self.node.least);
        let moving = if least > 0 { [low.max(least), high] } else { [low, high.min(least)] };
        if least == 0 {
            return value(self.best_net(0, price));
        }
        // If no net in the range reaches the least shipment, only 0 is feasible.
        let is_open = moving[0] <= moving[1];
        let cost = is_open.then(|| value(Self { range: moving, ..*self }.best_net(least, price)));
        cost.into_iter().chain((low..=high).contains(&0).then_some(0)).min().unwrap_or(0)
    }

    /// The cost of a net within the range, above that of 0.
    #[inline]
    pub(crate) fn cost(&self, net: i64) -> i128 {
        let tolled = i128::from(self.toll) * i128::from((net - self.free).max(0));
        self.node.cost(net) - self.node.cost(0) + tolled
    }
}
