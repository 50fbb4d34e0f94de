//! What would help most: room on a full link, or one more coin at a seat.

use std::cmp::Reverse;

use coin_core::Decimal;
use coin_solve::{Saving, Sensitivity};

use crate::numbers::{grouped, is_positive};
use crate::report::case::Solved;
use crate::report::listing::Kind::{Number, Seat};
use crate::report::listing::{Cell, Listing, Row};
use crate::report::scope::Scope;

const BEST_SEATS: usize = 10;

fn examined<'a>(scope: Scope<'a>, solved: &Solved) -> Option<&'a Sensitivity> {
    scope.content.savings().of_case[solved.index].as_ref()
}

pub(super) fn of_seats<'a>(scope: Scope<'a>, solved: &Solved) -> &'a [Option<Saving>] {
    examined(scope, solved).map_or(&[], Sensitivity::seats)
}

/// Why some savings are not told, if any are not.
pub(in crate::report) fn omission(scope: Scope<'_>) -> Option<String> {
    let left_out = scope.solved().filter(|solved| examined(scope, solved).is_none()).count();
    let which = match scope.solved().count() - left_out {
        0 => String::new(),
        told => format!(" for all but the {} costliest", grouped(told)),
    };
    let why = match scope.content.savings().is_out_of_bounds {
        true => "it needs more time or memory than was allowed",
        false => "the report is large",
    };
    (left_out > 0).then(|| format!("What would help most is left out{which}, since {why}."))
}

pub(in crate::report) fn full_links<'a>(scope: Scope<'a>) -> Option<Listing<'a>> {
    const SAVES: &str = "Room for one more saves";
    let links = scope.solved().flat_map(|solved| {
        let links = examined(scope, solved).into_iter().flat_map(Sensitivity::full_links);
        links.map(move |link| (link.saving(), (solved, link)))
    });
    let rows = ranked(links)?.map(move |(saving, (solved, link))| {
        let [from, to] = [link.from(), link.to()].map(|seat| scope.seat(solved, seat));
        let limit = Cell::Number(solved.instance().amount(link.limit()));
        (solved, Row::new(vec![from, to, limit, cell(Some(saving))], Decimal::default()))
    });
    let columns = [("From", Seat), ("To", Seat), ("Limit", Number), (SAVES, Number)];
    let listing = scope.listing("Full links", columns, rows).with_bar(SAVES);
    Some(
        listing
            .headed("More room on a full link")
            .noted(note(scope, "These links carry their limit.")),
    )
}

pub(in crate::report) fn best_seats<'a>(scope: Scope<'a>) -> Option<Listing<'a>> {
    const SAVES: &str = "One more saves";
    let helpful = scope.solved().flat_map(|solved| {
        let helps = |it: &Saving| it.fills_shortage() || is_positive(it.amount());
        let seats = of_seats(scope, solved).iter().enumerate();
        seats.filter_map(move |(seat, saving)| Some((saving.filter(helps)?, (solved, seat))))
    });
    let rows = ranked(helpful)?.take(BEST_SEATS).map(move |(saving, (solved, seat))| {
        (solved, Row::new(vec![scope.seat(solved, seat), cell(Some(saving))], Decimal::default()))
    });
    let listing =
        scope.listing("More stock", [("Seat", Seat), (SAVES, Number)], rows).with_bar(SAVES);
    let note = note(scope, "Where starting with one more would help most.");
    Some(listing.headed(scope.caption.say("More stock at a seat")).noted(note))
}

fn note(scope: Scope<'_>, what: &str) -> String {
    let is_whole = |solved: &Solved| solved.instance().step() == 1.into();
    let rate = match scope.solved().all(is_whole) {
        true => "",
        false => " It is the rate for a whole coin, over the first step.",
    };
    scope.caption.say(&format!(
        "{what} Each figure holds for that one change, with every target kept.{rate}"
    ))
}

/// The greatest savings first; `None` if there are none.
fn ranked<T>(
    savings: impl Iterator<Item = (Saving, T)>,
) -> Option<std::vec::IntoIter<(Saving, T)>> {
    let mut savings: Vec<_> = savings.collect();
    savings.sort_by_key(|(saving, _)| Reverse((saving.fills_shortage(), saving.amount())));
    (!savings.is_empty()).then(|| savings.into_iter())
}

/// A bare number only if it is the whole truth.
pub(super) fn cell(saving: Option<Saving>) -> Cell<'static> {
    match saving {
        None => Cell::Worded("no plan".to_owned(), -1, Decimal::default()),
        Some(it) if it.is_exact() && !it.fills_shortage() => Cell::Number(it.amount()),
        Some(it) => Cell::Worded(it.to_string(), it.fills_shortage().into(), it.amount()),
    }
}
