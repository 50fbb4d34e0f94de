//! Why a ring's plan is cheapest: its prefix sums, about their median.

use coin_core::Plan;

use super::chart::{Chart, MAX_BARS, bars};
use super::drawing::Drawing;
use crate::caption::Caption;

/// For a ring with exact targets. The link after each seat carries that seat's prefix sum less one
/// number, and the last prefix sum is 0, so the last link tells that number.
pub(crate) fn prefix_sums(plan: &Plan<'_>, caption: &Caption) -> Drawing {
    let instance = plan.instance();
    let median = -plan.flows().last().unwrap_or(0);
    let bars = bars(instance.seat_count(), plan.flows().map(|flow| flow + median));
    let topology = instance.topology();
    let is_plain = topology.uniform_cost().is_some_and(|cost| cost > 0)
        && topology.is_two_way()
        && !topology.has_limits()
        && !instance.has_closed_seats();
    let (name, why) = match is_plain {
        true => ("median", "A median makes the bars as short in all as they can be."),
        false => (
            "best level",
            "With each bar weighted by its link's cost, no level that the links allow does better.",
        ),
    };
    let mut notes = vec![
        "A seat's dark mark is its prefix sum: what it and the seats before it hold above their targets.",
        "Every plan is a choice of one level. A bar above it is what that seat passes to the next, and a bar below it what comes back.",
        why,
    ];
    notes.extend(
        (instance.seat_count() > MAX_BARS).then_some("Here each bar stands for a run of seats."),
    );
    Drawing {
        body: Chart::new(instance, caption, bars.iter(), Some((median, name))).of(&bars),
        legend: Vec::new(),
        notes: notes.into_iter().map(|note| caption.say(note)).collect(),
        is_map: false,
    }
}
