//! Rings by trying every cut: the plain reference for the median method.
//!
//! Coins that go all the way round are wasted, so some cheapest plan leaves a link idle, unless a
//! limit forbids it. Cutting that link leaves a line, which has only one plan.

use coin_core::{Budget, Error, Instance, Plan, Progress};

use crate::errors::cost_overflow;
use crate::ring::Ring;

/// Links priced between two looks at the budget.
const LINKS_PER_CHECK: usize = 1 << 18;

/// A cheapest plan for a ring with exact targets, in O(n²) time.
///
/// It takes the instances that [`median`](crate::median) takes and fails as that does, or when
/// `budget` runs out. Its use is to check and to teach.
///
/// ```
/// use coin_core::{Budget, Instance, Topology};
///
/// let instance = Instance::new(Topology::ring(5)?, vec![17, 9, 14, 16, 4])?;
/// assert_eq!(coin_greedy::cut(&instance, &Budget::default())?.cost(), 11);
/// # Ok::<(), coin_core::Error>(())
/// ```
pub fn cut<'a>(instance: &'a Instance<'a>, budget: &Budget) -> Result<Plan<'a>, Error> {
    every_cut(instance, budget).map(|(plan, _)| plan)
}

/// What cutting one link of a ring leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cut {
    /// The seat before the link.
    pub from: usize,
    /// The seat after it.
    pub to: usize,
    /// The surpluses from the first seat round to `from`, added up.
    pub prefix_sum: i64,
    /// What every link carries less than its prefix sum. It is this link's prefix sum, which leaves
    /// the link idle, unless the others lack the room for that.
    pub offset: i64,
    /// The cost of that plan, unless it outgrows 128 bits.
    pub cost: Option<u128>,
}

/// As [`cut`], with every cut that it tried, in order round the ring.
pub fn every_cut<'a>(
    instance: &'a Instance<'a>,
    budget: &Budget,
) -> Result<(Plan<'a>, Vec<Cut>), Error> {
    let ring = Ring::new("cut", instance)?;
    let (least, most) = ring.offsets()?.into_inner();
    let (seats, mut cuts) = (instance.seat_count(), Vec::new());
    for (place, prefix_sum) in ring.prefix_sums().enumerate() {
        if place % LINKS_PER_CHECK.div_ceil(seats) == 0 {
            budget.check(Progress::new("cuts", place as u64).with_total(seats as u64))?;
        }
        let offset = prefix_sum.clamp(least, most);
        let [from, to] = [place, (place + 1) % seats].map(|place| ring.seat(place));
        cuts.push(Cut { from, to, prefix_sum, offset, cost: ring.cost(offset) });
    }
    let best = cuts.iter().filter_map(|cut| Some((cut.cost?, cut.offset))).min();
    Ok((ring.plan(best.ok_or_else(cost_overflow)?.1)?, cuts))
}
