//! The cases that one part of a report tells of: all together, or one.

use super::case::{Case, Solved};
use super::content::Content;
use super::listing::{Cell, Kind, Listing, Row};
use super::sums::Sums;
use crate::caption::Caption;

#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub(super) content: &'a Content,
    pub(super) caption: &'a Caption,
    pub(super) cases: &'a [Case],
    pub(super) sums: &'a Sums,
    /// The one plan, if it is told alone.
    pub(super) alone: Option<&'a Solved>,
    pub(super) is_whole: bool,
}

impl<'a> Scope<'a> {
    pub(super) fn whole(content: &'a Content) -> Self {
        let alone = content.solved().next().filter(|_| content.is_alone());
        let Content { caption, cases, sums, .. } = content;
        Self { content, caption, cases, sums, alone, is_whole: true }
    }

    pub(super) fn case(content: &'a Content, solved: &'a Solved) -> Self {
        let (caption, cases) = (&content.caption, &content.cases[solved.index..=solved.index]);
        Self { content, caption, cases, sums: &solved.sums, alone: Some(solved), is_whole: false }
    }

    pub(super) fn solved(self) -> impl Iterator<Item = &'a Solved> {
        self.cases.iter().filter_map(|case| case.outcome.as_ref().ok())
    }

    /// Whether this is one product of a problem, which shares its vehicles and its proof.
    pub(super) fn is_part(self) -> bool {
        !self.is_whole && self.alone.is_some_and(|solved| solved.product().is_some())
    }

    /// The columns that tell the cases apart; none if one is told alone.
    pub(super) fn key_columns(self) -> impl Iterator<Item = (&'a str, Kind)> {
        let by = &self.content.by;
        let headers = by.iter().map(String::as_str).chain(by.is_empty().then_some("Case"));
        headers.filter(move |_| self.alone.is_none()).map(|header| (header, Kind::Key))
    }

    pub(super) fn key_cells(self, case: usize) -> impl Iterator<Item = Cell<'a>> {
        let key = self.content.cases[case].key.iter().filter(move |_| self.alone.is_none());
        key.map(move |value| Cell::Case(value, case))
    }

    pub(super) fn seat(self, solved: &'a Solved, seat: usize) -> Cell<'a> {
        Cell::Seat(solved.instance().seat_name(seat), solved.numbers.get(seat).copied())
    }

    /// Rows of any cases, each led by its case's key.
    pub(super) fn listing(
        self,
        sheet: &'static str,
        columns: impl IntoIterator<Item = (&'a str, Kind)>,
        rows: impl Iterator<Item = (&'a Solved, Row<'a>)> + 'a,
    ) -> Listing<'a> {
        let rows = rows.map(move |(solved, mut row)| {
            row.cells.splice(..0, self.key_cells(solved.index));
            row
        });
        Listing::new(sheet, self.key_columns().chain(columns), rows)
    }
}
