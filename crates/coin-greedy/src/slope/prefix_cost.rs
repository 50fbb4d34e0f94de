//! The least cost of the seats so far, as a function of the flow x that leaves the latest.
//!
//! It is convex and piecewise linear, so its derivative is a staircase. A seat that may give from a
//! to b coins moves the staircase right by a, and inserts a run of b − a where it crosses slope 0.
//! A link moves it down by the cost back, and inserts a rise of both costs where it crosses x = 0.
//! Shortage and excess are two more runs, at the slopes of their prices. A limit is one more rise,
//! a wall so high that no cheapest plan climbs it.

use std::ops::RangeInclusive;

use super::problem::Problem;
use super::staircase::{Number, Staircase};
use crate::passage::{Passage, UNLIMITED};
use crate::supply::Terms;

/// Aligned so that the threads of a sweep, which have one each, share no cache line.
#[derive(Debug)]
#[repr(align(128))]
pub(super) struct PrefixCost<N> {
    stairs: Staircase<N>,
    /// The staircase covers `left..=left + width`.
    left: i128,
    width: i128,
    /// The height at which it has slope 0.
    level: i128,
    /// The slope that stands for a limit.
    wall: i128,
    /// The staircase reaches further than this above and below its level.
    penalty: i128,
    /// For each seat so far, the inflows at which the slope met the prices of its excess and of its
    /// shortage. Empty if there are no such prices.
    corners: Vec<[i128; 2]>,
}

impl<N: Number> PrefixCost<N> {
    pub(super) fn new(seats: usize, problem: &Problem<'_>) -> Self {
        let (wall, penalty) = (problem.wall, problem.penalty);
        let priced = if penalty > 0 { seats } else { 0 };
        let stairs = Staircase::with_capacity(2 * (seats + priced));
        let corners = Vec::with_capacity(priced);
        Self { stairs, left: 0, width: 0, level: 0, wall, penalty, corners }
    }

    /// Starts again with no seats and this flow entering the first. The memory is kept.
    pub(super) fn start(&mut self, flow: i128) {
        (self.left, self.width, self.level) = (flow, 0, self.penalty + 1);
        self.stairs.start(N::narrow(2 * self.level));
        self.corners.clear();
    }

    /// If the seat has a free choice, returns the inflow that is cheapest for the seats before it.
    #[inline(always)]
    pub(super) fn add_seat(&mut self, Terms { allowed, free, shortage, excess }: Terms) -> i128 {
        // The highest run goes in first, so that none moves the place of the next.
        let upper = self.stretch(shortage.into(), allowed.most - free.most);
        let cheapest = self.stretch(0, free.most - free.least);
        let lower = self.stretch(-i128::from(excess), free.least - allowed.least);
        if self.penalty > 0 {
            self.corners.push([lower.unwrap_or(-UNLIMITED), upper.unwrap_or(UNLIMITED)]);
        }
        self.left += allowed.least;
        self.width += allowed.most - allowed.least;
        cheapest.unwrap_or(0)
    }

    /// Goes back over the latest seat: the best flow into it, given the flow that leaves it and
    /// what [`add_seat`](Self::add_seat) returned.
    #[inline(always)]
    pub(super) fn inflow(&mut self, terms: Terms, cheapest: i128, leaving: i128) -> i128 {
        let free = cheapest.clamp(leaving - terms.free.most, leaving - terms.free.least);
        let Some([lower, upper]) = self.corners.pop() else { return free };
        free.clamp(lower, upper).clamp(leaving - terms.allowed.most, leaving - terms.allowed.least)
    }

    /// Inserts a run, if it has any length, and returns the flow at which the staircase had its slope.
    #[inline(always)]
    fn stretch(&mut self, slope: i128, run: i128) -> Option<i128> {
        let height = N::narrow(self.level + slope);
        (run > 0).then(|| self.left + self.stairs.insert_run(height, N::narrow(run)).into())
    }

    #[inline]
    pub(super) fn add_link(&mut self, passage: Passage) {
        self.level += i128::from(passage.cost_back);
        self.bend(0, passage.both_costs().into());
        if passage.least() > self.left {
            self.level += self.wall;
            self.bend(passage.least(), self.wall);
        }
        if passage.most() < self.left + self.width {
            self.bend(passage.most(), self.wall);
        }
    }

    /// The flows that the seats' ranges allow.
    pub(super) fn domain(&self) -> RangeInclusive<i128> {
        self.left..=self.left + self.width
    }

    /// The cost at `flow + 1` less that at `flow`, both in the domain.
    pub(super) fn slope_after(&self, flow: i128) -> i128 {
        self.stairs.height_after(N::narrow(flow - self.left)).into() - self.level
    }

    #[inline]
    fn bend(&mut self, flow: i128, rise: i128) {
        if rise > 0 {
            self.stairs
                .insert_rise(N::narrow((flow - self.left).clamp(0, self.width)), N::narrow(rise));
        }
    }
}
