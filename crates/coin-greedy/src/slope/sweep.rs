//! The cheapest flow round a cycle, given the flow on its last link.
//!
//! That leaves a line. Each half builds its cost function from its end to the middle, where the
//! sum of the two settles one flow. Going back, each seat then receives as near to the amount that
//! is best for the seats before it as its range allows.

use super::both;
use super::prefix_cost::PrefixCost;
use super::problem::Problem;
use super::staircase::Number;

#[derive(Debug)]
pub(super) struct Sweep<N> {
    front: PrefixCost<N>,
    /// Works from the last seat down, so its flows have the opposite sign.
    rear: PrefixCost<N>,
}

impl<N: Number> Sweep<N> {
    pub(super) fn new(problem: &Problem<'_>) -> Self {
        let half = || PrefixCost::new(problem.len().div_ceil(2), problem);
        Self { front: half(), rear: half() }
    }

    /// Fills `flows`, with `last` on the last link. Some flow within the limits must have that.
    pub(super) fn run(&mut self, problem: &Problem<'_>, last: i128, flows: &mut [i128]) {
        let (seats, half) = (flows.len(), flows.len().div_ceil(2));
        // Until the way back, `flows` holds each seat's cheapest inflow.
        let (front_inflows, rear_inflows) = flows.split_at_mut(half);
        let sweep_front = || {
            self.front.start(last);
            for (seat, inflow) in front_inflows.iter_mut().enumerate() {
                *inflow = self.front.add_seat(problem.terms(seat));
                self.front.add_link(problem.passage(seat));
            }
        };
        let sweep_rear = || {
            self.rear.start(-last);
            for (seat, inflow) in (half..seats).zip(&mut *rear_inflows).rev() {
                self.rear.add_link(problem.passage(seat).turned());
                *inflow = -self.rear.add_seat(problem.terms(seat));
            }
        };
        both(seats, sweep_front, sweep_rear);

        let middle = self.middle_flow();
        let settle_front = || {
            let mut leaving = middle;
            for (seat, flow) in front_inflows.iter_mut().enumerate().rev() {
                let entering = self.front.inflow(problem.terms(seat), *flow, leaving);
                *flow = leaving;
                leaving = entering;
            }
        };
        let settle_rear = || {
            let mut entering = middle;
            for (seat, flow) in (half..).zip(rear_inflows) {
                *flow = -self.rear.inflow(problem.terms(seat), -*flow, -entering);
                entering = *flow;
            }
        };
        both(seats, settle_front, settle_rear);
    }

    /// The least flow between the halves from which their total cost does not fall.
    fn middle_flow(&self) -> i128 {
        let (front, rear) = (self.front.domain(), self.rear.domain());
        let (mut low, mut high) =
            (*front.start().max(&-rear.end()), *front.end().min(&-rear.start()));
        while low < high {
            let flow = low + (high - low) / 2;
            if self.front.slope_after(flow) < self.rear.slope_after(-flow - 1) {
                low = flow + 1;
            } else {
                high = flow;
            }
        }
        low
    }
}
