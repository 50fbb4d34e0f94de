//! A ring's moves, one by one, for a script to step through.

use coin_core::{Objective, Shape, Transfer};
use maud::{Markup, html};

use crate::caption::Caption;
use crate::numbers::grouped;
use crate::report::case::Solved;

/// Up to this many coins are passed singly, and up to this many transfers are stepped through.
const MOST_SINGLY: usize = 60;
const MOST_TRANSFERS: usize = 500;

/// Whether the plan is a cheapest choice of one level among a ring's prefix sums.
pub(super) fn has_prefix_sums(solved: &Solved) -> bool {
    let instance = solved.instance();
    instance.topology().shape() == Shape::Ring
        && instance.seat_count() > 2
        && instance.is_exact()
        && instance.allows_relays()
        && solved.solution().is_some()
        && solved.plan().objective() == Objective::Cost
        && solved.sums.totals.shipments() > 0
}

pub(super) fn moves(solved: &Solved, caption: &Caption) -> Markup {
    let (instance, plan) = (solved.instance(), solved.plan());
    let mut moves: Vec<Transfer> = plan.moves().take(MOST_SINGLY + 1).collect();
    if moves.len() > MOST_SINGLY || instance.step() != 1.into() {
        moves = plan.transfers().take(MOST_TRANSFERS + 1).collect();
    }
    if moves.len() > MOST_TRANSFERS {
        return Markup::default();
    }
    let mut held: Vec<i128> = instance.holdings().iter().map(|&it| it.into()).collect();
    let items = moves.into_iter().map(|step| {
        let (from, to) = (step.from(), step.to());
        held[from] -= i128::from(step.amount());
        held[to] += i128::from(step.amount());
        let [left, reached] = [from, to].map(|seat| instance.amount(held[seat]));
        html! {
            li data-move={ (from) " " (to) " " (left) " " (reached) } {
                (caption.coins(instance.amount(step.amount())))
                " from " (caption.seat(instance, from)) " to " (caption.seat(instance, to))
                ", which then hold " (grouped(left)) " and " (grouped(reached)) "."
            } "\n"
        }
    });
    html! { section.moves { h2 { "The moves" } "\n" ol { @for item in items { (item) } } } }
}
