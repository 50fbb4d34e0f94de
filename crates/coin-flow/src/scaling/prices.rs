//! The prices of the scaling engine.

use std::hint::select_unpredictable;

use super::refine::{EPSILON, EPSILON_BITS, FAR};
use super::residual::{OpenLane, sample};
use crate::graph::Graph;
use crate::simplex::Scale;

/// Prices count in fractions of a unit of cost, so fine that the last phase is exact. Where 64 bits
/// have no room for that, they count in larger units and the simplex does the rest.
#[derive(Clone)]
pub(super) struct Prices {
    values: Vec<i64>,
    /// A unit of cost is 2^`shift` units here.
    shift: i32,
    /// ε is 2^`epsilon_bits` units.
    pub(super) epsilon_bits: u32,
}

impl Prices {
    pub(super) fn new(scale: Scale, nodes: usize) -> Self {
        let exact = (4 * nodes).ilog2() + 1 + EPSILON_BITS;
        let longest = (i128::from(scale.dearest) + 1) * nodes as i128;
        let shift = (exact as i32).min(54 - longest.ilog2() as i32);
        Self { values: vec![0; nodes], shift, epsilon_bits: EPSILON_BITS }
    }

    pub(super) fn epsilon(&self) -> i64 {
        1 << self.epsilon_bits
    }

    #[inline]
    pub(super) fn scaled(&self, cost: i64) -> i64 {
        cost << self.shift.max(0) >> (-self.shift).max(0)
    }

    /// A size here, in units of cost, rounded up.
    pub(super) fn unscaled(&self, size: i64) -> i128 {
        (i128::from(size) << (-self.shift).max(0) >> self.shift.max(0)) + 1
    }

    #[inline]
    fn reduced(&self, lane: OpenLane) -> i64 {
        let [tail, head] = lane.ends.map(|node| self.values[node as usize]);
        self.scaled(lane.cost).wrapping_add(tail).wrapping_sub(head)
    }

    /// The lane's length, and its flow once it is filled or emptied if its reduced cost is beyond
    /// ±`slack`, in units of length. `None` if that changes nothing, and the reduced cost is beyond
    /// ±`reach`.
    #[inline(always)]
    pub(super) fn admit(&self, lane: OpenLane, slack: i32, reach: i64) -> Option<(i32, i64)> {
        let (reduced, unit_bits) = (self.reduced(lane), self.epsilon_bits - EPSILON_BITS);
        let units = reduced.wrapping_add(1 << unit_bits >> 1) >> unit_bits;
        let units = units.clamp((EPSILON - FAR).into(), (FAR - EPSILON).into()) as i32;
        let flow = select_unpredictable(units > slack, 0, lane.flow);
        let flow = select_unpredictable(units < -slack, lane.capacity, flow);
        ((flow != lane.flow) | (reduced.saturating_abs() <= reach))
            .then_some((EPSILON + units, flow))
    }

    /// Moves the labels of a phase into the prices.
    pub(super) fn absorb(&mut self, labels: &mut [i32]) {
        for (price, label) in self.values.iter_mut().zip(labels) {
            let fall = i64::from(std::mem::take(label)) << (self.epsilon_bits - EPSILON_BITS);
            *price = price.wrapping_sub(fall);
        }
    }

    /// The sizes of the reduced costs in a sample of the lanes, in rising order.
    pub(super) fn sampled_sizes(&self, graph: &dyn Graph) -> Vec<i64> {
        let mut sizes: Vec<i64> =
            sample(graph, 0).into_iter().map(|lane| self.reduced(lane).saturating_abs()).collect();
        sizes.sort_unstable();
        sizes
    }

    /// The prices in whole units of cost.
    ///
    /// All are rounded at one point, in the widest gap between their fractions. Once ε is below
    /// 1 / 2n, that gap is wider than any lane's error, and the rounded prices are exact.
    pub(super) fn rounded(&self) -> Vec<i128> {
        let Ok(shift) = u32::try_from(self.shift) else {
            return self.values.iter().map(|&price| i128::from(price) << -self.shift).collect();
        };
        let mask = (1 << shift) - 1;
        let mut point = 0;
        if self.epsilon() < 1 << shift {
            let mut fractions: Vec<i64> = self.values.iter().map(|price| price & mask).collect();
            fractions.sort_unstable();
            fractions.push(fractions[0] + mask + 1);
            let widest = fractions.array_windows().max_by_key(|[low, high]| high - low);
            point = widest.map_or(0, |[low, high]| low.midpoint(*high));
        }
        self.values.iter().map(|&price| (i128::from(price) - i128::from(point)) >> shift).collect()
    }
}
