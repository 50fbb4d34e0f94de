//! The tables that list a plan: its shipments, its seats, its shortages, and many plans' totals.

use std::cmp::Reverse;

use coin_core::{Instance, Transfer};

use super::facts::Scope;
use super::table::Kind::{Change, Detail, Name, Number, Rare, Remark, Size};
use super::table::{Cell, Row, Table};
use super::{Solved, help};
use crate::picture::grouped;

/// `steps` counts the transfers. If they were too many to count, each link stands once.
pub(super) fn shipments<'a>(scope: Scope<'a>, steps: Option<usize>) -> Table<'a> {
    let columns = [
        ("Step", Detail),
        ("From", Name),
        ("To", Name),
        ("Amount", Size),
        ("Unit cost", Detail),
        ("Cost", Number),
    ];
    let has_rounds = has_rounds(scope);
    let columns = columns.into_iter().chain(has_rounds.then_some(("Round", Number)));
    let rows = move |solved: &'a Solved| {
        let (instance, plan) = (solved.solution.instance(), solved.solution.plan());
        let transfers: Box<dyn Iterator<Item = Transfer>> = match steps {
            Some(_) => Box::new(solved.solution.transfers()),
            None => Box::new(plan.net_transfers().collect::<Vec<_>>().into_iter()),
        };
        transfers.zip(1_u64..).map(move |(transfer, step)| {
            let [each, cost] = instance.transfer_costs(transfer).map(Cell::Number);
            let amount = u128::from(transfer.amount());
            let mut cells = vec![
                steps.map_or(Cell::Empty, |_| Cell::count(step)),
                Cell::Seat(instance, transfer.from()),
                Cell::Seat(instance, transfer.to()),
                Cell::count(amount),
                each,
                cost,
            ];
            cells.extend(has_rounds.then(|| transfer.round().map_or(Cell::Empty, Cell::count)));
            Row { cells, weight: amount }
        })
    };
    scope.table("Shipments", columns, rows).noted(shipments_note(scope, steps))
}

fn has_rounds(scope: Scope<'_>) -> bool {
    scope.solved().any(|solved| solved.solution.plan().objective().has_rounds())
}

fn shipments_note(scope: Scope<'_>, steps: Option<usize>) -> String {
    const NO_ROUTE: &str = "The steps can be carried out in this order, but it is not a route.";
    let totals = scope.totals();
    let sent = |solved: &Solved| -> u128 {
        solved.solution.plan().net_transfers().map(|step| u128::from(step.amount())).sum()
    };
    let mut note = match steps {
        None => "There are too many steps to list, so each link stands once, in no order.".into(),
        Some(0) => "Nothing needs to move.".to_owned(),
        Some(_) if has_rounds(scope) => "The steps of one round happen at the same time.".into(),
        Some(steps) if steps as u128 == totals.shipments() => NO_ROUTE.to_owned(),
        Some(steps) => format!(
            "{NO_ROUTE} Where room is tight a shipment goes in several lots, so there are {} steps.",
            grouped(steps)
        ),
    };
    if scope.solved().map(sent).sum::<u128>() > totals.moved() {
        let unit = scope.report.caption.unit();
        note += &format!(" Some {unit} are passed on, and count in each step that they take.");
    }
    note
}

pub(super) fn seats<'a>(scope: Scope<'a>) -> Table<'a> {
    let has_worth = scope.solved().any(|solved| !solved.sensitivity.seats().is_empty());
    let columns = [
        ("Seat", Name),
        ("Before", Number),
        ("After", Number),
        ("Change", Change),
        ("Target", Detail),
        ("Sent", Detail),
        ("Received", Detail),
        ("Short", Rare),
        ("Over", Rare),
    ];
    let rows = move |solved: &'a Solved| {
        let instance = solved.solution.instance();
        let balances: Vec<_> = solved.solution.plan().balances().collect();
        balances.into_iter().enumerate().map(move |(seat, it)| {
            let change = i128::from(it.after()) - i128::from(it.before());
            let mut cells = vec![
                Cell::Seat(instance, seat),
                Cell::signed(it.before()),
                Cell::signed(it.after()),
                Cell::signed(change),
                target(instance, seat),
                Cell::count(it.sent()),
                Cell::count(it.received()),
                Cell::count(it.short()),
                Cell::count(it.over()),
            ];
            cells.extend(has_worth.then(|| help::worth(solved.sensitivity.seats().get(seat))));
            Row {
                cells,
                weight: change.unsigned_abs() + u128::from(it.short()) + u128::from(it.over()),
            }
        })
    };
    let columns = columns.into_iter().chain(has_worth.then_some(("One more saves", Detail)));
    let mut note = "What each seat holds, and what passes through it.".to_owned();
    if has_worth {
        note += " The last column is the fall in cost if that seat alone started with one more.";
    }
    scope.table("Seats", columns, rows).noted(note)
}

fn target(instance: &Instance<'_>, seat: usize) -> Cell<'static> {
    let low = instance.lowest(seat);
    match instance.highest(seat) {
        Some(high) if high == low => Cell::signed(low),
        Some(high) => Cell::Text(format!("{} to {}", grouped(low), grouped(high)).into()),
        None => Cell::Text(format!("{} or more", grouped(low)).into()),
    }
}

pub(super) fn shortages<'a>(scope: Scope<'a>) -> Table<'a> {
    let columns = [("Seat", Name), ("Needs", Number), ("Ends with", Number), ("Short", Size)];
    let rows = |solved: &'a Solved| {
        let (instance, plan) = (solved.solution.instance(), solved.solution.plan());
        let short = plan.balances().enumerate().filter(|(_, it)| it.short() > 0);
        short.collect::<Vec<_>>().into_iter().map(move |(seat, it)| {
            let (needs, ends) = (Cell::signed(instance.lowest(seat)), Cell::signed(it.after()));
            let cells = vec![Cell::Seat(instance, seat), needs, ends, Cell::count(it.short())];
            Row { cells, weight: it.short().into() }
        })
    };
    let mut table = scope.table("Short", columns, rows).headed("Who stays short");
    let mut rows: Vec<Row<'a>> = table.rows.collect();
    rows.sort_by_key(|row| Reverse(row.weight));
    table.rows = Box::new(rows.into_iter());
    table.noted("The seats that end below their targets, with the largest gap first.")
}

pub(super) fn cases<'a>(scope: Scope<'a>, header: &'a str) -> Table<'a> {
    let columns = [
        (header, Name),
        ("Cost", Size),
        ("Moved", Number),
        ("Shipments", Detail),
        ("Short", Rare),
        ("Over", Rare),
        ("Why there is no plan", Remark),
    ];
    let rows = scope.cases.iter().enumerate().map(move |(index, case)| {
        let mut cells = vec![Cell::Case(&case.name, index)];
        if let Ok(Solved { totals, .. }) = &case.outcome {
            let counts = [totals.moved(), totals.shipments(), totals.short(), totals.over()];
            cells.push(Cell::Number(totals.cost()));
            cells.extend(counts.map(Cell::count));
        }
        cells.resize_with(columns.len() - 1, || Cell::Empty);
        let outcome = case.outcome.as_ref();
        cells.push(outcome.err().map_or(Cell::Empty, |reason| Cell::Text(reason.into())));
        Row { cells, weight: outcome.map_or(u128::MAX, |solved| solved.totals.moved()) }
    });
    let noun = scope.report.by.as_deref().unwrap_or("case");
    let table = Table::new("Totals", columns, rows).headed(format!("By {noun}"));
    table.noted(format!("Each {noun} has a plan of its own."))
}
