//! What the lanes that a model leaves out could take off its bound.

use coin_core::{Budget, Error, Lane, Problem, Progress};
use rayon::prelude::*;

use super::seats::Seats;
use super::{FAR, Lanes, Model};

impl Model {
    /// The most that the omitted pairs of seats could earn at these `prices` of the nodes, when
    /// each pays for its vehicles and `lane_price`. The lanes must be common to all products.
    pub(crate) fn omitted_gain(
        &self,
        problem: &Problem,
        lanes: &Lanes,
        prices: &[i64],
        lane_price: i64,
        budget: &Budget,
    ) -> Result<i128, Error> {
        let (count, scale) = (problem.seat_count(), i128::from(self.units.scale));
        let mut products = Vec::new();
        for good in &self.goods {
            let seats = Seats::new(problem, good.product, good.pack, &self.units)?;
            let mut own = vec![0; seats.nodes.len()];
            for index in good.nodes.clone() {
                let node = &self.nodes[index];
                // A node without arcs may take any price at which it stays idle.
                let sign = if (node.place as usize) < count { 1 } else { -1 };
                let is_idle = self.at_node.of(index).is_empty() && seats.receivers > 0;
                let is_free = is_idle && node.range.contains(&0);
                own[node.place as usize] =
                    if is_free { sign * node.step(0, sign).0 } else { prices[index] };
            }
            products.push((good, seats, own));
        }
        let gain_of = |lane: Lane| {
            let (terms, ends) = (problem.terms(lane), [lane.from(), lane.to()]);
            let fixed = i128::try_from(terms.fixed).ok()?.checked_mul(scale)?;
            let (mut gain, mut beyond_share) = (0_i128, 0_i128);
            for (good, seats, prices) in &products {
                let rise = prices[seats.receivers + ends[1]] - prices[ends[0]];
                let cost = (rise > 0).then(|| self.pack_cost(problem, good, lane)).flatten();
                let Some(cost) = cost.filter(|&cost| cost < rise.into()) else { continue };
                let upper = i128::from(seats.upper(ends, cost as i64, [good.least, FAR]));
                let share = terms.load.map_or(Some(0), |load| {
                    Some(fixed.checked_mul(good.weight.into())? / i128::from(load))
                })?;
                gain = gain.checked_add((i128::from(rise) - cost) * upper)?;
                beyond_share += (i128::from(rise) - cost - share).max(0) * upper;
            }
            Some((beyond_share.min(gain - fixed) - i128::from(lane_price)).max(0))
        };
        let from_seat = |from: usize| {
            budget.check(Progress::new("seats", from as u64).with_total(count as u64))?;
            let omitted = (0..count).map(|to| Lane::new(from, to, None, None));
            let mut omitted = omitted.filter(|lane| lanes.all.binary_search(lane).is_err());
            Ok(omitted.try_fold(0_i128, |sum, lane| sum.checked_add(gain_of(lane)?)))
        };
        let gains: Result<Vec<Option<i128>>, Error> =
            (0..count).into_par_iter().map(from_seat).collect();
        let total = gains?.into_iter().try_fold(0_i128, |sum, gain| sum.checked_add(gain?));
        total.ok_or_else(super::units::too_large)
    }
}
