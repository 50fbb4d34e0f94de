//! The unit of cost of a model, which is as fine as 64 bits allow.

use std::ops::Range;

use coin_core::internal::flag;
use coin_core::{Error, ErrorKind, Instance, Problem};

use super::Lanes;

/// Every price stays below this, so that a few can be added.
const MAX_PRICE: f64 = (1_u64 << 59) as f64;
/// Finer multipliers than this do not improve a bound.
const MAX_SCALE: f64 = (1 << 20) as f64;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Units {
    /// So many make one unit of the problem.
    pub(crate) scale: i64,
    /// No pack costs or earns more on an arc or at a node, and no toll is greater.
    pub(crate) dearest: i64,
    /// The price of a pack that breaks a rule. It is more than any path costs.
    pub(crate) fault: i64,
    /// Under best effort, the price of a missing coin; else 0.
    pub(crate) missing: i64,
    /// Whether that price is so high that the cheapest plan has the fewest coins missing.
    pub(crate) is_faithful: bool,
}

impl Units {
    /// Floats serve here only to choose sizes, with room to spare.
    pub(super) fn new(
        problem: &Problem,
        products: Range<usize>,
        lanes: &Lanes,
    ) -> Result<Self, Error> {
        let (mut fixed, mut all_fixed, mut by_weight) = (0.0_f64, 0.0, 0.0_f64);
        for terms in lanes.all.iter().map(|&lane| problem.terms(lane)) {
            (fixed, all_fixed) = (fixed.max(terms.fixed as f64), all_fixed + terms.fixed as f64);
            by_weight =
                by_weight.max(terms.load.map_or(0.0, |load| terms.fixed as f64 / load as f64));
        }
        let seats = problem.seat_count();
        let (mut dearest, mut worst_plan, mut largest_pack) = (1.0_f64, all_fixed, 1.0_f64);
        for (good, product) in products.enumerate() {
            let instance = problem.instance(product);
            let own = lanes.of(good).map(|index| lanes.all[index]);
            let moving = own.filter_map(|lane| instance.unit_cost(lane.transfer(1))).max();
            let prices = |seat| instance.shortage_price(seat).max(instance.excess_price(seat));
            let costs = [moving, (0..seats).filter_map(prices).max()];
            let cost: f64 = costs.iter().flatten().map(|&cost| cost as f64).sum();
            let each = cost * problem.cost_factor(product) as f64
                + by_weight * problem.step_weight(product) as f64;
            let (coins, pack) =
                (supply(instance) as f64, problem.products()[product].pack() as f64);
            let hops = if instance.allows_relays() { seats as f64 } else { 1.0 };
            worst_plan += each * coins * hops;
            largest_pack = largest_pack.max(pack);
            dearest = dearest.max(each * pack + fixed);
        }
        // A path has fewer than two arcs a seat, each with a cost and a toll.
        let path = 4.0 * (seats + 2) as f64;
        let room = MAX_PRICE / path;
        if dearest > room / 2.0 {
            return Err(too_large());
        }
        let wanted = if problem.is_best_effort() { (1.01 * worst_plan).floor() + 1.0 } else { 0.0 };
        let missing = wanted.min((room / 2.0 / largest_pack).floor());
        let dearest = 1.01 * (dearest + missing * largest_pack);
        let scale = 1_i64 << ((room / dearest).clamp(1.0, MAX_SCALE) as u64).ilog2();
        let dearest = dearest.ceil() as i64 * scale;
        Ok(Self {
            scale,
            dearest,
            fault: dearest * path as i64,
            missing: missing as i64 * scale,
            is_faithful: missing == wanted,
        })
    }
}

pub(crate) fn too_large() -> Error {
    let message = format!(
        "the costs, weights or amounts are too large for a search in 64 bits; keep fewer decimal \
         places with {}, or count in larger units",
        flag("round"),
    );
    Error::new(ErrorKind::Overflow, message)
}

/// The least and the most that a seat may end with.
pub(super) fn ends(instance: &Instance<'_>, seat: usize) -> (i64, Option<i64>) {
    let low = instance.lowest(seat);
    let may_lack = instance.is_best_effort() || instance.shortage_price(seat).is_some();
    let most = match instance.excess_price(seat) {
        Some(_) => instance.capacity(seat),
        None => instance.highest(seat),
    };
    (if may_lack { low.min(0) } else { low }, most)
}

/// The most coins that can leave their seats.
pub(crate) fn supply(instance: &Instance<'_>) -> i128 {
    let spare = |(seat, &held)| (i128::from(held) - i128::from(ends(instance, seat).0)).max(0);
    instance.holdings().iter().enumerate().map(spare).sum()
}
