//! The listings of a plan: its shipments, its seats, its shortages, and many plans' totals.

use std::cmp::Reverse;

use coin_core::{Decimal, Instance, Transfer};

use super::help;
use crate::numbers::grouped;
use crate::report::case::Solved;
use crate::report::listing::Kind::{Change, Cost, Number, Ordinal, Rare, Remark, Seat};
use crate::report::listing::{Cell, Listing, Row};
use crate::report::scope::Scope;
use crate::report::sums::is_busy;

/// With more rows of seats than this, those at which nothing happens are left out.
const MOST_SEATS_IN_FULL: usize = 100_000;

/// `steps` counts the transfers. If they were too many to count, each link stands once.
pub(in crate::report) fn shipments<'a>(scope: Scope<'a>, steps: Option<usize>) -> Listing<'a> {
    let columns = [
        ("Step", Ordinal),
        ("From", Seat),
        ("To", Seat),
        ("Amount", Number),
        ("Unit cost", Number),
        ("Cost", Cost),
        ("Round", Number),
    ];
    let rows = scope.solved().flat_map(move |solved| {
        let instance = solved.instance();
        let transfers: Box<dyn Iterator<Item = Transfer>> = match steps {
            Some(_) => Box::new(solved.transfers()),
            None => Box::new(solved.plan().net_transfers().collect::<Vec<_>>().into_iter()),
        };
        transfers.zip(1_u64..).map(move |(transfer, step)| {
            let [each, cost] = instance.transfer_costs(transfer).map(Cell::Number);
            let amount = instance.amount(transfer.amount());
            let cells = vec![
                steps.map_or(Cell::Empty, |_| Cell::count(step)),
                scope.seat(solved, transfer.from()),
                scope.seat(solved, transfer.to()),
                Cell::Number(amount),
                each,
                cost,
                transfer.round().map_or(Cell::Empty, Cell::count),
            ];
            (solved, Row::new(cells, amount))
        })
    });
    let listing = scope.listing("Shipments", columns, rows).only_if(has_rounds(scope), &["Round"]);
    listing.with_bar("Amount").noted(scope.caption.say(&shipments_note(scope, steps)))
}

fn has_rounds(scope: Scope<'_>) -> bool {
    scope.solved().any(|solved| solved.plan().objective().has_rounds())
}

fn shipments_note(scope: Scope<'_>, steps: Option<usize>) -> String {
    const NO_ROUTE: &str = "The steps can be carried out in this order, but it is not a route.";
    let has_relays = |solved: &Solved| {
        let plan = solved.plan();
        plan.net_transfers().map(|step| u128::from(step.amount())).sum::<u128>() > plan.moved()
    };
    let mut note = match steps {
        None => "There are too many steps to list, so each link stands once, in no order.".into(),
        Some(0) => "Nothing needs to move.".to_owned(),
        Some(_) if has_rounds(scope) => "The steps of one round happen at the same time.".into(),
        Some(steps) if steps as u128 == scope.sums.totals.shipments() => NO_ROUTE.to_owned(),
        Some(steps) => format!(
            "{NO_ROUTE} Where room is tight a shipment goes in several lots, so there are {} steps.",
            grouped(steps)
        ),
    };
    if scope.solved().any(has_relays) {
        note += " Some coins are passed on, and count in each step that they take.";
    }
    if scope.content.traffic.fleet.vehicles > 0 {
        note += " The costs leave out the vehicles.";
    }
    note
}

pub(in crate::report) fn seats<'a>(scope: Scope<'a>) -> Listing<'a> {
    let columns = [
        ("Seat", Seat),
        ("Before", Number),
        ("After", Number),
        ("Change", Change),
        ("Target", Number),
        ("Sent", Number),
        ("Received", Number),
        ("Short", Rare),
        ("Over", Rare),
        ("One more saves", Number),
    ];
    let is_in_full = scope.sums.seats <= MOST_SEATS_IN_FULL;
    let rows = scope.solved().flat_map(move |solved| {
        let (instance, savings) = (solved.instance(), help::of_seats(scope, solved));
        let plan = solved.plan();
        let balances = plan.balances().enumerate().filter(|(_, it)| is_in_full || is_busy(it));
        balances.collect::<Vec<_>>().into_iter().map(move |(seat, it)| {
            let amount = |steps: i128| Cell::Number(instance.amount(steps));
            let change = i128::from(it.after()) - i128::from(it.before());
            let (short, over) = (i128::from(it.short()), i128::from(it.over()));
            let cells = vec![
                scope.seat(solved, seat),
                amount(it.before().into()),
                amount(it.after().into()),
                amount(change),
                target(instance, seat),
                amount(it.sent() as i128),
                amount(it.received() as i128),
                amount(short),
                amount(over),
                savings.get(seat).map_or(Cell::Empty, |&saving| help::cell(saving)),
            ];
            (solved, Row::new(cells, instance.amount(change.abs() + short + over)))
        })
    });
    let has_worth = scope.solved().any(|solved| !help::of_seats(scope, solved).is_empty());
    let mut note = "What each seat holds, and what passes through it.".to_owned();
    if has_worth {
        note += " “One more saves” is the fall in cost if that seat alone started with one more.";
    }
    if !is_in_full {
        let idle = grouped(scope.sums.seats - scope.sums.busy_seats);
        note += &format!(" The {idle} rows in which nothing moves or is amiss are left out.");
    }
    let listing = scope.listing("Seats", columns, rows).only_if(has_worth, &["One more saves"]);
    listing.headed(scope.caption.say("Seats")).noted(scope.caption.say(&note))
}

fn target(instance: &Instance<'_>, seat: usize) -> Cell<'static> {
    let low = instance.amount(instance.lowest(seat));
    match instance.highest(seat).map(|high| instance.amount(high)) {
        Some(high) if high == low => Cell::Number(low),
        Some(high) => Cell::Worded(format!("{} to {}", grouped(low), grouped(high)), 0, low),
        None => Cell::Worded(format!("{} or more", grouped(low)), 0, low),
    }
}

pub(in crate::report) fn shortages<'a>(scope: Scope<'a>) -> Listing<'a> {
    let columns = [("Seat", Seat), ("Needs", Number), ("Ends with", Number), ("Short", Number)];
    let mut gaps = Vec::new();
    for solved in scope.solved() {
        let (instance, plan) = (solved.instance(), solved.plan());
        let short = plan.balances().enumerate().filter(|(_, it)| it.short() > 0);
        gaps.extend(
            short.map(|(seat, it)| (instance.amount(it.short()), solved, seat, it.after())),
        );
    }
    gaps.sort_by_key(|gap| Reverse(gap.0));
    let rows = gaps.into_iter().map(move |(short, solved, seat, after)| {
        let instance = solved.instance();
        let [needs, ends] =
            [instance.lowest(seat), after].map(|it| Cell::Number(instance.amount(it)));
        (solved, Row::new(vec![scope.seat(solved, seat), needs, ends, Cell::Number(short)], short))
    });
    let note = "The seats that end below their targets, with the largest gap first.";
    let listing = scope.listing("Short", columns, rows).headed("Who stays short");
    listing.with_bar("Short").noted(scope.caption.say(note))
}

pub(in crate::report) fn cases<'a>(scope: Scope<'a>) -> Listing<'a> {
    const REASON: &str = "Why there is no plan";
    let columns = [
        ("Cost", Cost),
        ("Moved", Number),
        ("Shipments", Number),
        ("Short", Rare),
        ("Over", Rare),
        (REASON, Remark),
    ];
    let rows = scope.cases.iter().enumerate().map(move |(index, case)| {
        let mut cells: Vec<_> = scope.key_cells(index).collect();
        let totals = case.outcome.as_ref().map(|solved| &solved.sums);
        let numbers = totals.map(|it| {
            [
                it.cost,
                it.moved(),
                Decimal::unsigned(it.totals.shipments(), 0),
                it.short(),
                it.over(),
            ]
        });
        cells.extend((0..5).map(|column| Cell::maybe(numbers.ok().map(|it| it[column]))));
        cells.push(totals.err().map_or(Cell::Empty, |reason| Cell::Text(reason.into())));
        // A case with no plan is never too small to show.
        Row::new(cells, totals.map_or(Decimal::unsigned(u128::MAX, 0), |it| it.moved()))
    });
    let noun = scope.content.case_noun();
    let note = match scope.solved().any(|solved| solved.product().is_some()) {
        true => format!("Each {noun} is part of one plan. Its cost leaves out any vehicles."),
        false => format!("Each {noun} has a plan of its own."),
    };
    let listing = Listing::new("Totals", scope.key_columns().chain(columns), rows);
    let listing = listing.only_if(scope.solved().count() < scope.cases.len(), &[REASON]);
    listing.with_bar("Cost").headed(format!("By {noun}")).noted(note)
}
