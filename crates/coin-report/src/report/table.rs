//! A report's tables, before they have a format. Rows are made as they are asked for.

use std::borrow::Cow;

use coin_core::{Decimal, Instance};

pub(super) enum Cell<'a> {
    Empty,
    Text(Cow<'a, str>),
    Number(Decimal),
    Seat(&'a Instance<'a>, usize),
    /// The name of a case, with its index.
    Case(&'a str, usize),
}

impl Cell<'_> {
    pub(super) fn count(number: impl Into<u128>) -> Self {
        Self::Number(Decimal::unsigned(number.into(), 0))
    }

    pub(super) fn signed(number: impl Into<i128>) -> Self {
        Self::Number(Decimal::new(number.into(), 0))
    }

    /// What a cell that holds no number says.
    pub(super) fn words(&self) -> Cow<'_, str> {
        match self {
            Self::Empty | Self::Number(_) => "".into(),
            Self::Text(text) => text.as_ref().into(),
            Self::Seat(instance, seat) => instance.seat_name(*seat),
            Self::Case(name, _) => (*name).into(),
        }
    }
}

/// What a column is for, which decides how it is set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Name,
    /// Words that a page leaves out if no row has any.
    Remark,
    Number,
    /// The number that matters most, which a page shows as a bar too.
    Size,
    /// A number with its sign.
    Change,
    /// A number that a narrow page can do without.
    Detail,
    /// A number that a page leaves out if it is 0 in every row.
    Rare,
}

impl Kind {
    pub(super) fn is_text(self) -> bool {
        matches!(self, Self::Name | Self::Remark)
    }
}

pub(super) struct Row<'a> {
    pub(super) cells: Vec<Cell<'a>>,
    /// Where not all rows can be shown, the heaviest are.
    pub(super) weight: u128,
}

pub(super) struct Table<'a> {
    /// The name of its sheet.
    pub(super) sheet: &'static str,
    pub(super) heading: String,
    pub(super) note: String,
    pub(super) columns: Vec<(&'a str, Kind)>,
    pub(super) rows: Box<dyn Iterator<Item = Row<'a>> + 'a>,
}

impl<'a> Table<'a> {
    pub(super) fn new(
        sheet: &'static str,
        columns: impl IntoIterator<Item = (&'a str, Kind)>,
        rows: impl Iterator<Item = Row<'a>> + 'a,
    ) -> Self {
        let (heading, columns) = (sheet.to_owned(), columns.into_iter().collect());
        Self { sheet, heading, note: String::new(), columns, rows: Box::new(rows) }
    }

    pub(super) fn headed(self, heading: impl Into<String>) -> Self {
        Self { heading: heading.into(), ..self }
    }

    pub(super) fn noted(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }
}
