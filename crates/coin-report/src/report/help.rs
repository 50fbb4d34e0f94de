//! What would help most: room on a full link, or one more coin at a seat.

use std::cmp::Reverse;

use coin_core::Decimal;
use coin_solve::Saving;

use super::Solved;
use super::facts::Scope;
use super::table::Kind::{Name, Number, Size};
use super::table::{Cell, Row, Table};

const BEST_SEATS: usize = 10;
const ALONE: &str = "Each figure holds for that one change, with every target kept.";

pub(super) fn full_links<'a>(scope: Scope<'a>) -> Option<Table<'a>> {
    let savings = |solved: &'a Solved| solved.sensitivity.full_links().iter().map(|it| it.saving());
    let savings: Vec<Saving> = scope.solved().flat_map(savings).collect();
    let columns =
        [("From", Name), ("To", Name), ("Limit", Number), ("Room for one more saves", Size)];
    let rows = |solved: &'a Solved| {
        solved.sensitivity.full_links().iter().map(|link| {
            let seat = |seat| Cell::Seat(solved.solution.instance(), seat);
            let (limit, saved) = (Cell::count(link.limit()), cell(link.saving()));
            Row { cells: vec![seat(link.from()), seat(link.to()), limit, saved], weight: 0 }
        })
    };
    let table = ranked(scope.table("Full links", columns, rows), &savings, usize::MAX)?;
    Some(
        table
            .headed("More room on a full link")
            .noted(format!("These links carry their limit. {ALONE}")),
    )
}

pub(super) fn best_seats<'a>(scope: Scope<'a>) -> Option<Table<'a>> {
    let helpful = |solved: &'a Solved| {
        let seats = solved.sensitivity.seats().iter().enumerate();
        let helps = |it: &Saving| it.fills_shortage() || it.amount() > Decimal::default();
        seats.filter_map(move |(seat, saving)| Some((seat, saving.filter(helps)?)))
    };
    let savings: Vec<Saving> = scope.solved().flat_map(helpful).map(|(_, it)| it).collect();
    let rows = move |solved: &'a Solved| {
        helpful(solved).map(|(seat, saving)| Row {
            cells: vec![Cell::Seat(solved.solution.instance(), seat), cell(saving)],
            weight: 0,
        })
    };
    let table = scope.table("More stock", [("Seat", Name), ("One more saves", Size)], rows);
    let note = format!("Where starting with one more would help most. {ALONE}");
    Some(ranked(table, &savings, BEST_SEATS)?.headed("More stock at a seat").noted(note))
}

/// The `most` rows with the greatest savings, the greatest first; `None` if there are none.
fn ranked<'a>(mut table: Table<'a>, savings: &[Saving], most: usize) -> Option<Table<'a>> {
    let mut rows: Vec<_> = table.rows.zip(savings).collect();
    rows.sort_by_key(|(_, saving)| Reverse((saving.fills_shortage(), saving.amount())));
    let rows: Vec<Row<'a>> = rows.into_iter().take(most).map(|(row, _)| row).collect();
    table.rows = Box::new(rows.into_iter());
    (!savings.is_empty()).then_some(table)
}

/// What one more coin saves at a seat, if that was examined.
pub(super) fn worth(saving: Option<&Option<Saving>>) -> Cell<'static> {
    saving.map_or(Cell::Empty, |saving| saving.map_or(Cell::Text("no plan".into()), cell))
}

/// A bare number only if it is the whole truth.
fn cell(saving: Saving) -> Cell<'static> {
    match saving.is_exact() && !saving.fills_shortage() {
        true => Cell::Number(saving.amount()),
        false => Cell::Text(saving.to_string().into()),
    }
}
