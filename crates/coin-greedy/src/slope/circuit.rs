//! The search for the best flow on one link of a ring.
//!
//! The least cost is convex in that flow, t. A sweep solves the rest of the ring for one t, and the
//! cheapest way to push one more coin round it gives the slope there.

use super::both;
use super::feasible::last_flow_range;
use super::minimum::{self, Probe};
use super::problem::Problem;
use super::staircase::Number;
use super::sweep::Sweep;
use crate::cycle::weighted_median;
use crate::passage::UNLIMITED;
use crate::supply::{Supply, Terms};

/// The cheapest flows round a cycle that has no blocked stretch.
pub(super) fn cheapest_flows<N: Number>(problem: Problem<'_>) -> Vec<i128> {
    let (least, most) = last_flow_range(&problem).into_inner();
    let first = if least == most { least } else { guess(&problem).clamp(least, most) };
    let (mut sweep, mut flows) = (Sweep::<N>::new(&problem), vec![0; problem.len()]);
    sweep.run(&problem, first, &mut flows);
    if least == most || probe(&problem, &flows).is_none() {
        return flows;
    }

    // Seats near the guessed link make up for a wrong guess by ending higher or lower, so the flow on
    // the far side of the ring is usually right.
    let half = problem.len().div_ceil(2);
    let problem = problem.started_at(half);
    let range = last_flow_range(&problem);
    let second = flows[half - 1].clamp(*range.start(), *range.end());
    // A first stride far below the usual flow would see only one linear piece of the cost.
    let usual = flows.iter().map(|flow| flow.abs()).sum::<i128>() / flows.len() as i128;
    minimum::search(range, second, 1 + usual / 256, |flow| {
        sweep.run(&problem, flow, &mut flows);
        probe(&problem, &flows)
    });
    flows.rotate_right(half);
    flows
}

/// The best flow on the last link if every seat used the same share of its range. Only speed
/// depends on it.
fn guess(problem: &Problem<'_>) -> i128 {
    if problem.penalty > 0 {
        // A shortage or excess at a price is usually cheaper than a long journey, so flows are small.
        return 0;
    }
    let share =
        -problem.total.least as f64 / (problem.total.most - problem.total.least).max(1) as f64;
    let (mut sum, float) = (Supply::default(), |coins: i128| coins as i64 as f64);
    let link = |place| {
        sum += problem.supply(place);
        (
            (float(sum.least) * (1.0 - share) + float(sum.most) * share) as i64,
            problem.passage(place),
        )
    };
    -i128::from(weighted_median((0..problem.len()).map(link)))
}

/// Examines the flows of a sweep. Gives nothing if no other flow on the last link is cheaper.
fn probe(problem: &Problem<'_>, flows: &[i128]) -> Option<Probe> {
    let last = flows.len() - 1;
    let link_before = |seat: usize| seat.checked_sub(1).unwrap_or(last);
    let given = |seat: usize| flows[seat] - flows[link_before(seat)];
    let forward = || {
        let (mut lap, mut cost) = (Lap::START, 0_u128);
        for (seat, &flow) in flows.iter().enumerate() {
            let (terms, passage) = (problem.terms(seat), problem.passage(seat));
            lap.pass(terms, given(seat), passage.next_forward(flow));
            cost = cost.wrapping_add(passage.cost_of(flow as i64));
            cost = cost.wrapping_add_signed(terms.cost_of(given(seat)));
        }
        (lap.cost(), cost as i128)
    };
    let back = || {
        let mut lap = Lap::START;
        for seat in (0..=last).rev() {
            let link = link_before(seat);
            lap.pass(
                problem.terms(seat),
                given(seat),
                problem.passage(link).next_back(flows[link]),
            );
        }
        lap.cost()
    };
    let ((more, value), less) = both(flows.len(), forward, back);
    let slope = if more < 0 { more } else { -less.min(0) };
    (slope != 0).then_some(Probe { at: flows[last], value, slope })
}

/// The least cost of taking one more coin round the ring. One seat may keep it, and another supply
/// a fresh one.
struct Lap {
    carried: i128,
    kept: i128,
    fresh: i128,
}

impl Lap {
    const START: Self = Self { carried: 0, kept: UNLIMITED, fresh: UNLIMITED };

    /// Passes a seat that has `given` so much, and leaves it at this cost if there is room.
    #[inline]
    fn pass(&mut self, terms: Terms, given: i128, leaving: Option<i128>) {
        if let Some(cost) = terms.next_kept(given) {
            self.kept = self.kept.min(self.carried + cost);
        }
        if let Some(cost) = terms.next_given(given) {
            self.fresh = self.fresh.min(self.kept + cost);
        }
        (self.carried, self.fresh) = match leaving {
            Some(cost) => (self.carried + cost, self.fresh + cost),
            None => (UNLIMITED, UNLIMITED),
        };
    }

    fn cost(&self) -> i128 {
        self.carried.min(self.fresh)
    }
}
