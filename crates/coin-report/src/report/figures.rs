//! The few numbers at the top of a report.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use coin_core::Decimal;
use coin_core::internal::count;

use super::facts::{Scope, Tone};
use crate::picture::{grouped, label};

const MOST_NAMED: usize = 3;

pub(super) struct Figure {
    pub(super) label: &'static str,
    pub(super) value: Decimal,
    /// What is counted, if the label does not say.
    pub(super) unit: String,
    pub(super) note: String,
    pub(super) tone: Tone,
}

impl Figure {
    fn new(label: &'static str, value: Decimal, note: String) -> Self {
        Self { label, value, unit: String::new(), note, tone: Tone::Plain }
    }

    fn amount(scope: Scope<'_>, label: &'static str, amount: u128, note: String) -> Self {
        let unit = scope.report.caption.unit_for(amount).to_owned();
        Self { unit, ..Self::new(label, Decimal::unsigned(amount, 0), note) }
    }

    fn troubling(self) -> Self {
        Self { tone: if self.value > Decimal::default() { Tone::Bad } else { self.tone }, ..self }
    }
}

pub(super) fn figures(scope: Scope<'_>) -> Vec<Figure> {
    let totals = scope.totals();
    let held: i128 = scope.solved().map(|it| i128::from(it.solution.instance().total())).sum();
    let stock = match u128::try_from(held) {
        Ok(held) if held >= totals.moved() => format!("of {} in all", grouped(held)),
        _ => String::new(),
    };
    let mut figures = vec![
        Figure::new("Total cost", totals.cost(), cost_note(scope)),
        Figure::amount(scope, "Moved", totals.moved(), stock),
        Figure::new("Shipments", Decimal::unsigned(totals.shipments(), 0), shipments_note(scope)),
        Figure::amount(scope, "Still short", totals.short(), short_note(scope)).troubling(),
    ];
    if totals.over() > 0 {
        let note = "above what their seats should hold".to_owned();
        figures.push(Figure::amount(scope, "Left over", totals.over(), note).troubling());
    }
    figures
}

fn cost_note(scope: Scope<'_>) -> String {
    let totals = scope.totals();
    let fault = match (totals.short() > 0, totals.over() > 0) {
        _ if totals.penalty() == Decimal::default() => return "amount × unit cost".to_owned(),
        (true, true) => "shortage and excess",
        (true, false) => "shortage",
        (false, _) => "excess",
    };
    format!(
        "{} for moving, {} for {fault}",
        grouped(totals.moving_cost()),
        grouped(totals.penalty())
    )
}

fn shipments_note(scope: Scope<'_>) -> String {
    let Some(solved) = scope.alone() else {
        let lanes = scope.report.lanes.len();
        return if lanes > 0 {
            format!("on {}", count(grouped(lanes), "lane"))
        } else {
            String::new()
        };
    };
    let (mut senders, mut receivers) = (0, 0);
    for seat in solved.solution.plan().balances() {
        senders += usize::from(seat.sent() > 0);
        receivers += usize::from(seat.received() > 0);
    }
    match senders {
        0 => "nothing needs to move".to_owned(),
        _ => format!("from {} to {}", count(grouped(senders), "seat"), grouped(receivers)),
    }
}

fn short_note(scope: Scope<'_>) -> String {
    let mut by_name: BTreeMap<String, u128> = BTreeMap::new();
    for solved in scope.solved().filter(|solved| solved.totals.short() > 0) {
        let plan = solved.solution.plan();
        for (seat, balance) in plan.balances().enumerate().filter(|(_, it)| it.short() > 0) {
            *by_name.entry(label(plan.instance(), seat)).or_default() +=
                u128::from(balance.short());
        }
    }
    let mut seats: Vec<_> = by_name.into_iter().collect();
    seats.sort_by_key(|&(_, short)| Reverse(short));
    let named = seats.iter().map(|(name, short)| format!("{name} ({})", grouped(short)));
    match seats.len() {
        0 if scope.cases.iter().any(|case| case.outcome.is_err()) => "where there is a plan".into(),
        0 => "every need is met".to_owned(),
        number => format!("at {}", some_of(named, number)),
    }
}

/// "A", "A and B", "A, B, C and 9 more", of `number` names.
pub(super) fn some_of(names: impl Iterator<Item = String>, number: usize) -> String {
    let mut names: Vec<String> = names.take(MOST_NAMED).collect();
    names.extend((number > MOST_NAMED).then(|| format!("{} more", grouped(number - MOST_NAMED))));
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}
