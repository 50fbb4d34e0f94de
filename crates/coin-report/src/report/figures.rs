//! The few numbers at the top of a report: is the plan worth it, and how much work is it?

use std::cmp::Reverse;
use std::collections::BTreeMap;

use coin_core::Decimal;
use coin_core::internal::count;

use super::case::Solved;
use super::claims::{Tone, some_of};
use super::scope::Scope;
use crate::numbers::{grouped, is_positive, percent};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Measure {
    Cost,
    Coins,
    Percent,
    Count,
}

pub(super) struct Figure {
    pub(super) label: &'static str,
    pub(super) value: Decimal,
    pub(super) measure: Measure,
    pub(super) note: String,
    pub(super) tone: Tone,
}

fn figure(label: &'static str, value: Decimal, measure: Measure, note: String) -> Figure {
    Figure { label, value, measure, note, tone: Tone::Plain }
}

pub(super) fn figures(scope: Scope<'_>) -> Vec<Figure> {
    let (sums, totals) = (scope.sums, scope.sums.totals);
    let total = if scope.content.is_maximizing() { "Total value" } else { "Total cost" };
    let mut figures = vec![figure(total, sums.cost, Measure::Cost, cost_note(scope))];
    figures.extend(against_doing_nothing(scope).into_iter().flatten());
    figures.extend(need_met(scope));
    if totals.short() > 0 {
        let short = figure("Still short", sums.short(), Measure::Coins, short_note(scope));
        figures.push(Figure { tone: Tone::Bad, ..short });
    }
    let stock = (sums.held >= sums.moved()).then(|| format!("of {} in all", grouped(sums.held)));
    figures.push(figure("Moved", sums.moved(), Measure::Coins, stock.unwrap_or_default()));
    let shipments = Decimal::unsigned(totals.shipments(), 0);
    figures.push(figure("Shipments", shipments, Measure::Count, shipments_note(scope)));
    let fleet = scope.content.traffic.fleet;
    if scope.is_whole && fleet.vehicles > 0 {
        let note = fleet.percent_full().map_or(String::new(), |it| format!("{it}% full"));
        figures.push(figure(
            "Vehicles",
            Decimal::unsigned(fleet.vehicles, 0),
            Measure::Count,
            note,
        ));
    }
    if totals.over() > 0 {
        let note = scope.caption.say("above what their seats should hold");
        figures.push(figure("Left over", sums.over(), Measure::Coins, note));
    }
    figures
}

fn cost_note(scope: Scope<'_>) -> String {
    let totals = scope.sums.totals;
    let pays_for_excess = |solved: &Solved| {
        let (instance, plan) = (solved.instance(), solved.plan());
        let is_priced = |seat| instance.excess_price(seat).is_some_and(|price| price > 0);
        solved.sums.totals.over() > 0
            && plan.balances().enumerate().any(|(seat, it)| it.over() > 0 && is_priced(seat))
    };
    let fault = match (totals.short() > 0, scope.solved().any(pays_for_excess)) {
        (true, true) => "shortage and excess",
        (true, false) => "shortage",
        (false, _) => "excess",
    };
    let parts = [
        (scope.sums.vehicle_cost, "vehicles"),
        (totals.moving_cost(), "moving"),
        (totals.penalty(), fault),
    ];
    let parts: Vec<_> = parts.into_iter().filter(|&(cost, _)| is_positive(cost)).collect();
    let told =
        |&(cost, what): &(Decimal, &str)| format!("{} for {what}", scope.caption.rounded(cost));
    match parts[..] {
        _ if scope.content.is_maximizing() => String::new(),
        [] | [(_, "moving")] => "amount × unit cost".to_owned(),
        _ => parts.iter().map(told).collect::<Vec<_>>().join(", "),
    }
}

fn against_doing_nothing(scope: Scope<'_>) -> Option<[Figure; 2]> {
    let sums = scope.sums;
    if sums.must_act || !is_positive(sums.idle_cost) || scope.is_part() {
        return None;
    }
    let saving = sums.idle_cost.checked_add(-sums.cost)?;
    let share = format!("{}% of doing nothing", percent(saving, sums.idle_cost));
    let tone = if is_positive(saving) { Tone::Good } else { Tone::Plain };
    let note = "if nothing moved".to_owned();
    Some([
        figure("Doing nothing", sums.idle_cost, Measure::Cost, note),
        Figure { tone, ..figure("Saving", saving, Measure::Cost, share) },
    ])
}

fn need_met(scope: Scope<'_>) -> Option<Figure> {
    let sums = scope.sums;
    let met = |short: Decimal| Some(percent(sums.need.checked_add(-short)?, sums.need));
    if !is_positive(sums.need) || scope.content.is_maximizing() {
        return None;
    }
    let note = format!("{}% without the plan", met(sums.short_before)?);
    Some(figure("Need met", met(sums.short())?, Measure::Percent, note))
}

fn shipments_note(scope: Scope<'_>) -> String {
    let (mut senders, mut receivers) = (0_usize, 0_usize);
    match scope.alone {
        _ if scope.sums.totals.shipments() == 0 => return "nothing moves".to_owned(),
        None if !scope.content.has_traffic() => return String::new(),
        None => return format!("on {}", count(grouped(scope.content.traffic.lanes.len()), "lane")),
        Some(solved) => solved.plan().balances().for_each(|seat| {
            senders += usize::from(seat.sent() > 0);
            receivers += usize::from(seat.received() > 0);
        }),
    }
    format!("from {} to {}", scope.caption.seats(senders), grouped(receivers))
}

fn short_note(scope: Scope<'_>) -> String {
    let caption = scope.caption;
    // By the size of the gap, and then in the order of the seats.
    let mut seats = BTreeMap::new();
    match scope.alone {
        Some(solved) => {
            let (instance, plan) = (solved.instance(), solved.plan());
            for (seat, it) in plan.balances().enumerate().filter(|(_, it)| it.short() > 0) {
                seats.insert(
                    (Reverse(instance.amount(it.short())), seat),
                    caption.seat(instance, seat),
                );
            }
        }
        None if scope.content.has_traffic() => {
            let all = scope.content.traffic.seats.iter().enumerate();
            for (seat, it) in all.filter(|(_, it)| is_positive(it.short)) {
                seats.insert((Reverse(it.short), seat), caption.labelled(&it.name, it.is_unnamed));
            }
        }
        None => return String::new(),
    }
    let named = seats.iter().map(|((short, _), name)| format!("{name} ({})", grouped(short.0)));
    format!("at {}", some_of(named, seats.len()))
}
