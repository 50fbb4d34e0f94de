//! A ring with exact targets, whose every plan is one number.
//!
//! With P the prefix sums of holding − target, link i must carry `P[i] − m` for some offset m.

use std::ops::RangeInclusive;

use coin_core::{Error, Instance, Plan};

use crate::cycle::Cycle;
use crate::errors::{cost_overflow, require_exact, wrong_shape};
use crate::passage::{Passage, UNLIMITED};
use crate::supply::narrow_surplus;

#[derive(Debug)]
pub(crate) struct Ring<'a>(Cycle<'a>);

impl<'a> Ring<'a> {
    /// Fails, in the name of `method`, if the instance is not such a ring.
    pub(crate) fn new(method: &str, instance: &'a Instance<'a>) -> Result<Self, Error> {
        require_exact(method, instance)?;
        Cycle::ring(instance).map(Self).map_err(|fault| wrong_shape(method, "a ring", &fault))
    }

    /// A ring, or a line as a ring with a closed link; or how the instance differs from both.
    pub(crate) fn or_line(instance: &'a Instance<'a>) -> Result<Self, String> {
        Cycle::ring_or_line(instance).map(Self)
    }

    pub(crate) fn instance(&self) -> &'a Instance<'a> {
        self.0.instance
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn seat(&self, place: usize) -> usize {
        self.0.seat(place)
    }

    pub(crate) fn is_in_order(&self) -> bool {
        self.0.is_in_order()
    }

    pub(crate) fn prefix_sums(&self) -> impl Iterator<Item = i64> {
        let mut sum = 0;
        (0..self.0.len()).map(move |place| {
            sum += narrow_surplus(self.0.instance, self.0.seat(place));
            sum
        })
    }

    /// Each link's prefix sum and passage.
    pub(crate) fn links(&self) -> impl Iterator<Item = (i64, Passage)> {
        self.prefix_sums().zip(self.0.passages())
    }

    /// The offsets that every link has room for, from the least prefix sum to the greatest. No
    /// other is cheaper.
    pub(crate) fn offsets(&self) -> Result<RangeInclusive<i64>, Error> {
        // Each bound comes with the place of the link that sets it.
        let (mut least, mut most) = ((-UNLIMITED, 0), (UNLIMITED, 0));
        let (mut lowest_sum, mut highest_sum) = (0, 0);
        for (place, (sum, passage)) in self.links().enumerate() {
            least = least.max((i128::from(sum) - passage.most(), place));
            most = most.min((i128::from(sum) - passage.least(), place));
            (lowest_sum, highest_sum) = (lowest_sum.min(sum), highest_sum.max(sum));
        }
        if least.0 > most.0 {
            return Err(self.0.blockage(least.1.min(most.1) + 1..=least.1.max(most.1)));
        }
        Ok(least.0.max(lowest_sum.into()) as i64..=most.0.min(highest_sum.into()) as i64)
    }

    /// The cost at one of the [`offsets`](Self::offsets), unless it outgrows 128 bits.
    pub(crate) fn cost(&self, offset: i64) -> Option<u128> {
        self.links()
            .try_fold(0_u128, |cost, (sum, link)| cost.checked_add(link.cost_of(sum - offset)))
    }

    /// The plan for any of the offsets. Its prices mean nothing.
    pub(crate) fn unpriced_plan(self, offset: i64) -> Result<Plan<'a>, Error> {
        if self.is_in_order() {
            return self.plan(offset);
        }
        let (flows, prices) =
            (self.prefix_sums().map(|sum| sum - offset).collect(), vec![0; self.len()]);
        self.0.priced_plan(flows, prices)
    }

    /// The plan for a cheapest offset.
    pub(crate) fn plan(self, offset: i64) -> Result<Plan<'a>, Error> {
        if self.is_in_order() {
            let cost = self.cost(offset).ok_or_else(cost_overflow)?;
            return Plan::from_offset(self.0.instance, offset, cost);
        }
        let flows = self.prefix_sums().map(|sum| sum - offset).collect();
        self.0.plan(flows)
    }
}
