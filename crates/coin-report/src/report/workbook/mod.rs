//! A report as an `.xlsx` workbook: a summary, and a sheet for each listing.

mod cells;
mod sheet;
mod summary;

use std::io;

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Workbook, XlsxError};

use super::content::Content;
use super::facts::{Facts, count_steps};
use super::listings::{packing, plan};
use super::scope::Scope;
use crate::numbers::grouped;

/// What a sheet holds below its header.
const MOST_ROWS: usize = 1_048_575;

pub(super) fn check_room(content: &Content) -> io::Result<()> {
    match (content.sums.totals.shipments(), content.sums.busy_seats.max(content.cases.len())) {
        (shipments, _) if shipments > MOST_ROWS as u128 => Err(too_many("shipments")),
        (_, rows) if rows > MOST_ROWS => Err(too_many("to list")),
        _ => Ok(()),
    }
}

pub(super) fn bytes(content: &Content) -> io::Result<Vec<u8>> {
    check_room(content)?;
    let scope = Scope::whole(content);
    let steps = count_steps(scope, MOST_ROWS).ok_or_else(|| too_many("shipments"))?;
    build(scope, steps).map_err(|error| match error {
        XlsxError::RowColumnLimitError => too_many("to list"),
        XlsxError::MaxStringLengthExceeded => {
            refusal("a name has more than the 32,767 characters of a cell")
        }
        error => io::Error::other(error.to_string()),
    })
}

fn too_many(noun: &str) -> io::Error {
    refusal(&format!("a sheet holds {} rows, and there are more {noun}", grouped(MOST_ROWS)))
}

fn refusal(fault: &str) -> io::Error {
    let message = format!("{fault}; a web page or a CSV plan can hold this one");
    io::Error::new(io::ErrorKind::InvalidInput, message)
}

fn build(scope: Scope<'_>, steps: usize) -> Result<Vec<u8>, XlsxError> {
    let (content, caption) = (scope.content, scope.caption);
    let mut facts = Facts::of(scope);
    let has_traffic = content.has_traffic();
    let mut listings =
        Vec::from_iter(has_traffic.then(|| packing::lines(scope, content.traffic.lanes.iter())));
    listings.extend([plan::shipments(scope, Some(steps)), plan::seats(scope)]);
    listings.extend((has_traffic && scope.alone.is_none()).then(|| packing::by_seat(content)));
    listings.extend(facts.overview.drain(..).chain(facts.help.drain(..)));

    let mut book = Workbook::new();
    // A fixed date, so that the same plan gives the same file.
    let date = ExcelDateTime::from_ymd(2000, 1, 1)?;
    book.set_properties(
        &DocProperties::new().set_title(caption.title()).set_creation_datetime(&date),
    );
    summary::fill(book.add_worksheet(), caption, &facts, &listings)?;
    for listing in listings {
        let is_paged = listing.sheet == "Packing" && scope.alone.is_none();
        sheet::fill(book.add_worksheet(), caption, listing, is_paged)?;
    }
    book.save_to_buffer()
}
