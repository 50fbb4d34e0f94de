//! What is known of the plans: proved, within a gap, or not found.

use coin_core::Proof;

use super::scope::Scope;
use crate::numbers::{grouped, is_positive, roughly, truncated, with_places};

const MOST_NAMED: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tone {
    Good,
    Plain,
    Bad,
}

/// A short claim, and what it means.
pub(super) struct Claim {
    pub(super) tone: Tone,
    pub(super) head: String,
    pub(super) detail: String,
}

fn claim(tone: Tone, head: impl Into<String>, detail: impl Into<String>) -> Claim {
    Claim { tone, head: head.into(), detail: detail.into() }
}

pub(super) fn claims(scope: Scope<'_>) -> Vec<Claim> {
    [proof(scope), unsolved(scope)].into_iter().flatten().collect()
}

fn proof(scope: Scope<'_>) -> Option<Claim> {
    const MAY_COST_MORE: &str = "A cheaper plan may exist.";
    let plan = scope.solved().next()?.plan();
    let (instance, headline) = (plan.instance(), plan.objective().headline());
    let proved = |detail| claim(Tone::Good, "Proved cheapest", detail);
    let value =
        plan.objective_value().and_then(|it| plan.objective().shown(it, instance.step()).ok());
    Some(match value.zip(plan.reason()) {
        Some((value, reason)) if scope.alone.is_some() => {
            let reason = reason.in_words(scope.caption.words()).to_string();
            let detail = format!("{} {MAY_COST_MORE}", reason.replace('\n', " "));
            claim(Tone::Plain, format!("{headline}: {}", grouped(value)), detail)
        }
        Some(_) => claim(Tone::Plain, format!("{headline} in each case"), MAY_COST_MORE),
        None if scope.is_part() => {
            claim(Tone::Plain, "Part of one plan", "The cost here leaves out any vehicles.")
        }
        None if scope.sums.is_unproved => gap(scope),
        None if instance.is_maximizing() => {
            claim(Tone::Good, "Proved best", "No other plan is worth more.")
        }
        None if instance.is_fair() => proved(
            "No plan has a smaller shortage or shares it more evenly, and none as fair costs less.",
        ),
        None if instance.is_best_effort() => {
            proved("No plan has a smaller shortage, and none with this shortage costs less.")
        }
        None => proved("No other plan does the job for less."),
    })
}

fn gap(scope: Scope<'_>) -> Claim {
    const LEGAL: &str = "The plan keeps every rule, but a better one may exist.";
    let (caption, cost) = (scope.caption, scope.sums.cost);
    let bound = cost.checked_add(-scope.sums.gap).filter(|&bound| is_positive(bound));
    let gap = bound.and_then(|bound| Proof::Bound(bound).gap_percent(cost));
    let Some((bound, gap)) = bound.zip(gap) else { return claim(Tone::Plain, "Checked", LEGAL) };
    // Rounding a bound up would make it false.
    let places = caption.cost_places(bound.places(), roughly(bound));
    let bound = caption.words().cost(with_places(truncated(bound, places), places));
    let detail = format!("{LEGAL} None that meets the goal as well costs less than {bound}.");
    claim(Tone::Plain, format!("At most {}% above the cheapest", grouped(gap)), detail)
}

fn unsolved(scope: Scope<'_>) -> Option<Claim> {
    let cases = scope.cases.iter().filter(|case| case.outcome.is_err());
    let number = cases.clone().count();
    let head = format!("No plan for {} of {}", grouped(number), grouped(scope.cases.len()));
    let names = some_of(cases.map(|case| case.name()), number);
    (number > 0).then(|| claim(Tone::Bad, head, format!("The totals leave out {names}.")))
}

/// "A", "A and B", "A, B, C and 9 more", of `number` names.
pub(super) fn some_of(names: impl Iterator<Item = String>, number: usize) -> String {
    let mut names: Vec<String> = names.take(MOST_NAMED).collect();
    names.extend((number > MOST_NAMED).then(|| format!("{} more", grouped(number - MOST_NAMED))));
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}
