//! A report's tables, before they have a format. Rows are made as they are asked for.

use std::borrow::Cow;

use coin_core::Decimal;

pub(super) enum Cell<'a> {
    Empty,
    Text(Cow<'a, str>),
    Number(Decimal),
    /// Words in a column of numbers, which sort by a rank and then as this number. Numbers have rank 0.
    Worded(String, i8, Decimal),
    /// A name, with the seat's number among those of all cases.
    Seat(Cow<'a, str>, Option<usize>),
    /// A part of a case's key, with the case's index.
    Case(&'a str, usize),
}

impl Cell<'_> {
    pub(super) fn count(number: impl TryInto<u128>) -> Self {
        number.try_into().map_or(Self::Empty, |number| Self::Number(Decimal::unsigned(number, 0)))
    }

    pub(super) fn maybe(number: Option<Decimal>) -> Self {
        number.map_or(Self::Empty, Self::Number)
    }

    /// What a cell that holds no number says.
    pub(super) fn words(&self) -> &str {
        match self {
            Self::Empty | Self::Number(_) => "",
            Self::Text(text) | Self::Seat(text, _) => text,
            Self::Worded(text, ..) => text,
            Self::Case(name, _) => name,
        }
    }
}

/// What a column is for, which decides how it is set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// A part of the cases' key. Only this header is the user's own.
    Key,
    Seat,
    Remark,
    /// A row's place in an order.
    Ordinal,
    Number,
    /// A number with its sign.
    Change,
    /// A number that is rounded for reading.
    Cost,
    Percent,
    /// A number that a page leaves out if it is 0 in every row.
    Rare,
}

impl Kind {
    pub(super) fn is_text(self) -> bool {
        matches!(self, Self::Key | Self::Seat | Self::Remark)
    }
}

pub(super) struct Row<'a> {
    pub(super) cells: Vec<Cell<'a>>,
    /// Where not all rows can be shown, the largest are.
    pub(super) size: Decimal,
}

impl<'a> Row<'a> {
    pub(super) fn new(cells: Vec<Cell<'a>>, size: Decimal) -> Self {
        Self { cells, size }
    }
}

pub(super) struct Listing<'a> {
    /// The name of its sheet, which stays the same in any words.
    pub(super) sheet: &'static str,
    pub(super) heading: String,
    pub(super) note: String,
    pub(super) columns: Vec<(&'a str, Kind)>,
    /// The header of the number that matters most, which a page shows as a bar too.
    pub(super) bar: &'static str,
    pub(super) rows: Box<dyn Iterator<Item = Row<'a>> + 'a>,
}

impl<'a> Listing<'a> {
    pub(super) fn new(
        sheet: &'static str,
        columns: impl IntoIterator<Item = (&'a str, Kind)>,
        rows: impl Iterator<Item = Row<'a>> + 'a,
    ) -> Self {
        let (heading, columns) = (sheet.to_owned(), columns.into_iter().collect());
        Self { sheet, heading, note: String::new(), columns, bar: "", rows: Box::new(rows) }
    }

    pub(super) fn headed(self, heading: impl Into<String>) -> Self {
        Self { heading: heading.into(), ..self }
    }

    pub(super) fn noted(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    pub(super) fn with_bar(self, bar: &'static str) -> Self {
        Self { bar, ..self }
    }

    /// Takes out the columns with these headers, unless they are wanted.
    pub(super) fn only_if(mut self, is_wanted: bool, headers: &[&str]) -> Self {
        if is_wanted {
            return self;
        }
        let stays =
            |&(header, kind): &(&str, Kind)| kind == Kind::Key || !headers.contains(&header);
        let kept: Vec<bool> = self.columns.iter().map(stays).collect();
        self.columns.retain(stays);
        self.rows = Box::new(self.rows.map(move |mut row| {
            let mut kept = kept.iter();
            row.cells.retain(|_| kept.next() == Some(&true));
            row
        }));
        self
    }
}
