//! The columns that two tables are matched on.

use ahash::HashSet;
use coin_table::chars::same_header;
use coin_table::error::{ReadError, Result, setting};
use coin_table::names::{likeness, standard_spelling};
use coin_table::{Row, Table};

use crate::context::Context;
use crate::groups::BETWEEN_KEYS;
use crate::reading::{Reading, position};
use crate::role::NAME;
use crate::seats::feed;
use crate::spec::Alike;
use crate::survey::Kind;
use crate::vocabulary::{self, PLACES, PRODUCTS};

/// The column of the first table that the others know its seats by, if their headers show it.
pub(super) fn seat_key(first: &Reading, others: &[Table], context: &Context) -> Option<usize> {
    if feed::is_status(&first.table) || others.iter().any(feed::is_status) {
        return position(&first.table, feed::STATION);
    }
    let is_shared = |column: usize, other: &Table| position(other, first.heading(column)).is_some();
    let name = first.table.column(NAME);
    if name.is_some_and(|name| {
        context.spec.columns.is_mapped(NAME) || others.iter().any(|it| is_shared(name, it))
    }) {
        return name;
    }
    let may_name = |header: &str| !header.is_empty() && !PRODUCTS.is_in(header);
    let candidates = first.spare_of(&[Kind::Text, Kind::Identifiers, Kind::Numbers], may_name);
    let has_place =
        name.is_some() || candidates.iter().any(|&column| PLACES.names(first.heading(column)));
    others.iter().find_map(|other| {
        let mut shared: Vec<usize> =
            candidates.iter().copied().filter(|&it| is_shared(it, other)).collect();
        if has_place || shared.len() > 1 {
            shared.retain(|&column| vocabulary::is_identifier(first.heading(column)));
        }
        shared.first().copied().filter(|_| shared.len() == 1)
    })
}

/// Each key as a column of the first table and one of the second.
pub(super) struct Matching {
    pub(super) seat: Option<[usize; 2]>,
    pub(super) cases: Vec<[usize; 2]>,
    merges_alike: bool,
}

impl Matching {
    pub(super) fn of(
        [left, right]: [&Table; 2],
        key: Option<usize>,
        files: [&str; 2],
        context: &Context,
    ) -> Result<Self> {
        let in_both = |header: &str| Some([position(left, header)?, position(right, header)?]);
        let mut cases: Vec<_> =
            context.spec.by.iter().filter_map(|header| in_both(header)).collect();
        if context.spec.by.is_empty() {
            let products = left.header().iter().filter(|cell| PRODUCTS.names(&cell.text));
            cases.extend(
                products.filter_map(|cell| in_both(&cell.text)).find(|pair| Some(pair[0]) != key),
            );
        }
        let seat = key.and_then(|own| Some([own, seat_column([left, right], own, &cases)?]));
        if seat.is_none() && cases.is_empty() {
            let cause =
                format!("no column names the seats or the cases both here and in {}", files[0]);
            let fix = format!(
                "give it the same header in both, and name it with {}",
                setting("column", "name=HEADER")
            );
            return Err(ReadError::new(cause, fix).in_file(files[1]));
        }
        Ok(Self { seat, cases, merges_alike: context.spec.alike == Some(Alike::Same) })
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = &[usize; 2]> + Clone {
        self.seat.iter().chain(&self.cases)
    }

    /// The columns of the second table that the first does not have already.
    pub(super) fn added(&self, right: &Table) -> impl Iterator<Item = usize> + use<'_> {
        (0..right.width()).filter(|&column| self.keys().all(|pair| pair[1] != column))
    }

    /// What a row of the first table or the second has in these keys.
    pub(super) fn text<'k>(
        &self,
        keys: impl IntoIterator<Item = &'k [usize; 2]>,
        side: usize,
        row: &Row,
        text: &mut String,
    ) {
        text.clear();
        for cell in keys.into_iter().map(|pair| &row[pair[side]].text) {
            let spelling =
                if self.merges_alike { likeness(cell).into() } else { standard_spelling(cell) };
            text.extend([if text.is_empty() { "" } else { BETWEEN_KEYS }, &spelling]);
        }
    }
}

/// The column of the second table with the same header; or else the one that has the seats' names,
/// since a table of products may have a `name` too, and two exports seldom agree on a header.
fn seat_column([left, right]: [&Table; 2], own: usize, cases: &[[usize; 2]]) -> Option<usize> {
    let heading = &left.heading(own).text;
    let same = position(right, heading);
    if same.is_some() && (cases.is_empty() || !same_header(heading, NAME.name())) {
        return same;
    }
    let (mut names, mut hits) = (HashSet::default(), vec![HashSet::default(); right.width()]);
    let (mut first, mut second, mut row) = (left.clone(), right.clone(), Vec::new());
    while first.next(&mut row).unwrap_or(false) {
        names.insert(row.swap_remove(own).text);
    }
    while second.next(&mut row).unwrap_or(false) {
        for (cell, hits) in row.iter().zip(&mut hits).filter(|(cell, _)| names.contains(&cell.text))
        {
            hits.insert(cell.text.clone());
        }
    }
    let are_numbers = names.iter().all(|name| Table::is_amount(name));
    let may_name = |&column: &usize| {
        let heading = &right.heading(column).text;
        cases.iter().all(|pair| pair[1] != column)
            && (!are_numbers
                || vocabulary::is_identifier(heading)
                || same_header(heading, NAME.name()))
            && !hits[column].is_empty()
    };
    (0..right.width())
        .filter(may_name)
        .rev()
        .max_by_key(|&column| (Some(column) == same, hits[column].len()))
}
