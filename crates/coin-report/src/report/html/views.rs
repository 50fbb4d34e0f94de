//! Which seats and cases have views of their own.

use std::cmp::Reverse;

use crate::report::content::Content;
use crate::report::listings::packing::workload;

/// Of one table, and of seats with views.
pub(super) const MOST_ROWS: usize = 5_000;
/// In the views of all seats. Each shipment is a line for its sender and one for its receiver.
const MOST_LINES: usize = 2_000_000;
const MOST_CASES: usize = 1_000;
/// The cases with views have about this many seats in all.
const SEATS_IN_CASES: usize = 20_000;

pub(super) struct Views<'a> {
    pub(super) content: &'a Content,
    /// Both in rising order.
    pub(super) seats: Vec<usize>,
    pub(super) cases: Vec<usize>,
}

impl<'a> Views<'a> {
    pub(super) fn of(content: &'a Content) -> Self {
        let mut seats = if content.has_traffic() { busiest_seats(content) } else { Vec::new() };
        let mut cases = if content.is_alone() { Vec::new() } else { costliest_cases(content) };
        seats.sort_unstable();
        cases.sort_unstable();
        Self { content, seats, cases }
    }

    pub(super) fn has_seat(&self, number: usize) -> bool {
        self.seats.binary_search(&number).is_ok()
    }

    pub(super) fn has_case(&self, index: usize) -> bool {
        self.cases.binary_search(&index).is_ok()
    }
}

/// A packing list is never cut short, so a seat has all its lines or no view.
fn busiest_seats(content: &Content) -> Vec<usize> {
    let traffic = &content.traffic;
    let mut lines = vec![0; traffic.seats.len()];
    for (ends, lane) in &traffic.lanes {
        ends.iter().for_each(|&seat| lines[seat] += lane.lines.len());
    }
    let mut seats: Vec<usize> = (0..lines.len()).collect();
    seats.sort_by_key(|&seat| Reverse(workload(&traffic.seats[seat])));
    let mut total = 0;
    let fitting = seats.into_iter().take(MOST_ROWS).take_while(|&seat| {
        total += lines[seat];
        total <= MOST_LINES
    });
    fitting.collect()
}

fn costliest_cases(content: &Content) -> Vec<usize> {
    let mut seats = 0;
    let fitting = content.costliest().into_iter().take(MOST_CASES).take_while(|solved| {
        seats += solved.sums.seats.min(MOST_ROWS);
        seats <= SEATS_IN_CASES
    });
    fitting.map(|solved| solved.index).collect()
}
