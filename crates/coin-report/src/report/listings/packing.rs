//! The listings of what passes between seats: by seat, by lane, and line by line.

use std::cmp::Reverse;

use coin_core::Decimal;

use crate::report::content::Content;
use crate::report::listing::Kind::{Cost, Number, Percent, Rare, Remark, Seat};
use crate::report::listing::{Cell, Listing, Row};
use crate::report::scope::Scope;
use crate::report::traffic::{Fleet, Lane, SeatSum};

fn seat(content: &Content, number: usize) -> Cell<'_> {
    Cell::Seat(content.traffic.seats[number].name.as_str().into(), Some(number))
}

/// Takes out the columns that the plan has no use for.
fn fitted<'a>(listing: Listing<'a>, content: &Content) -> Listing<'a> {
    let fleet = content.traffic.fleet;
    listing
        .only_if(content.has_packs, &["Packs", "Pack size"])
        .only_if(content.has_weights, &["Weight"])
        .only_if(fleet.vehicles > 0, &["Vehicles"])
        .only_if(fleet.percent_full().is_some(), &["Full"])
}

fn fleet_cells(fleet: &Fleet) -> [Cell<'static>; 2] {
    [Cell::count(fleet.vehicles), Cell::maybe(fleet.percent_full())]
}

/// How much a seat has to do.
pub(in crate::report) fn workload(seat: &SeatSum) -> Decimal {
    seat.sent.max(seat.received)
}

/// A line for each case on each of the lanes. A lane's vehicles stand on its first line.
pub(in crate::report) fn lines<'a>(
    scope: Scope<'a>,
    lanes: impl Iterator<Item = Lane<'a>> + 'a,
) -> Listing<'a> {
    let content = scope.content;
    let rest = [
        ("Amount", Number),
        ("Packs", Number),
        ("Pack size", Number),
        ("Weight", Number),
        ("Vehicles", Number),
        ("Full", Percent),
        ("Note", Remark),
    ];
    let columns = [("From", Seat), ("To", Seat)].into_iter().chain(scope.key_columns()).chain(rest);
    let rows = lanes.flat_map(move |(ends, lane)| {
        lane.lines.iter().enumerate().filter_map(move |(index, line)| {
            let solved = content.cases[line.case].outcome.as_ref().ok()?;
            let (instance, product) = (solved.instance(), solved.product());
            let (amount, pack) = (instance.amount(line.steps), product.map_or(1, |it| it.pack()));
            let mut cells = Vec::from(ends.map(|end| seat(content, end)));
            cells.extend(scope.key_cells(line.case));
            cells.extend([
                Cell::Number(amount),
                Cell::count(line.steps / i128::from(pack)),
                Cell::Number(instance.amount(pack)),
                Cell::maybe(product.and_then(|it| it.weight().checked_mul(amount))),
            ]);
            cells.extend(if index == 0 {
                fleet_cells(&lane.fleet)
            } else {
                [Cell::Empty, Cell::Empty]
            });
            cells.push(if line.waits {
                Cell::Text("needs a delivery first".into())
            } else {
                Cell::Empty
            });
            Some(Row::new(cells, amount))
        })
    });
    let mut note = "What each seat packs, by receiver.".to_owned();
    if content.traffic.fleet.vehicles > 0 && !content.is_alone() {
        note += " The vehicles for a receiver stand on its first line.";
    }
    let listing = fitted(Listing::new("Packing", columns, rows), content);
    listing.only_if(content.traffic.has_waits, &["Note"]).noted(scope.caption.say(&note))
}

pub(in crate::report) fn by_seat(content: &Content) -> Listing<'_> {
    let columns = [
        ("Seat", Seat),
        ("Sends", Number),
        ("Receivers", Number),
        ("Vehicles", Number),
        ("Receives", Number),
        ("Short", Rare),
    ];
    let rows = content.traffic.seats.iter().enumerate().map(|(number, sum)| {
        let lanes = content.traffic.lanes_from(number);
        let cells = vec![
            seat(content, number),
            Cell::Number(sum.sent),
            Cell::count(lanes.clone().count()),
            Cell::count(lanes.map(|(_, lane)| lane.fleet.vehicles).sum::<u128>()),
            Cell::Number(sum.received),
            Cell::Number(sum.short),
        ];
        Row::new(cells, workload(sum))
    });
    let listing = fitted(Listing::new("By seat", columns, rows), content).with_bar("Sends");
    listing.noted(content.caption.say("All that each seat sends and receives."))
}

pub(in crate::report) fn by_lane(content: &Content) -> Listing<'_> {
    let columns = [
        ("From", Seat),
        ("To", Seat),
        ("Amount", Number),
        ("Shipments", Number),
        ("Weight", Number),
        ("Vehicles", Number),
        ("Full", Percent),
        ("Cost", Cost),
    ];
    let mut lanes: Vec<_> = content.traffic.lanes.iter().collect();
    lanes.sort_by_key(|(_, lane)| Reverse(lane.amount));
    let rows = lanes.into_iter().map(|(ends, lane)| {
        let mut cells = Vec::from(ends.map(|end| seat(content, end)));
        cells.extend([
            Cell::Number(lane.amount),
            Cell::count(lane.lines.len()),
            Cell::Number(lane.weight),
        ]);
        cells.extend(fleet_cells(&lane.fleet));
        cells.push(Cell::Number(lane.cost));
        Row::new(cells, lane.amount)
    });
    let note = "All that goes from one seat to another, with the busiest lane first.";
    let listing = fitted(Listing::new("Lanes", columns, rows), content).with_bar("Amount");
    listing.only_if(!content.is_alone(), &["Shipments"]).noted(content.caption.say(note))
}
