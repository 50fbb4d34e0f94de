//! Which of the point and the comma is a column's decimal mark.
//!
//! `1,5` and `1.234,5` have one reading. `1,200` and `1.200` have two, so they wait until the end
//! of the column, which settles them or has them refused.

use super::{Cell, CellKind, Separator, Table};
use crate::read::chars::fold;
use crate::read::error::{quoted, setting};
use crate::read::number::{Decimal, Flaw, Mark};

pub(in crate::read) struct Marks<'a> {
    column: usize,
    /// Whether a decimal point, and a decimal comma, have been seen or asked for.
    shown: [bool; 2],
    /// The cells with two readings, and their indices.
    waiting: Vec<(usize, Cell<'a>)>,
}

type Reading = std::result::Result<Decimal, Flaw>;

impl<'a> Marks<'a> {
    pub(in crate::read) fn new(table: &Table, column: usize) -> Self {
        let shown = [Mark::Point, Mark::Comma].map(|mark| table.decimal == Some(mark));
        Self { column, shown, waiting: Vec::new() }
    }

    /// The number in a cell, unless it must wait.
    #[inline]
    pub(in crate::read) fn read(&mut self, cell: &Cell<'a>, index: usize) -> Option<Reading> {
        let point = Decimal::parse(&cell.text, Mark::Point);
        if cell.kind == CellKind::Number {
            return Some(point);
        }
        let (mark, number) = match (point, Decimal::parse(&cell.text, Mark::Comma)) {
            (Ok(point), Ok(comma)) if point == comma => return Some(Ok(point)),
            (Ok(point), Ok(comma)) => match self.only_mark() {
                // One that waits is enough to be refused, should the other mark show up.
                Some(mark) if !self.waiting.is_empty() => {
                    return Some(Ok(if mark == Mark::Point { point } else { comma }));
                }
                _ => {
                    self.waiting.push((index, cell.clone()));
                    return None;
                }
            },
            (Ok(number), Err(_)) => (Mark::Point, number),
            (Err(_), Ok(number)) => (Mark::Comma, number),
            (Err(Flaw::NotANumber), Err(flaw)) | (Err(flaw), Err(_)) => return Some(Err(flaw)),
        };
        self.show(mark);
        Some(Ok(number))
    }

    #[inline]
    pub(in crate::read) fn show(&mut self, mark: Mark) {
        self.shown[mark as usize] = true;
    }

    /// Whether a point before this many digits is a decimal one, and reading it would change nothing.
    #[inline]
    pub(super) fn takes_a_point(&self, cell: &Cell, digits: usize) -> bool {
        cell.kind == CellKind::Number
            || self.shown == [true, false] && (digits != 3 || !self.waiting.is_empty())
    }

    fn only_mark(&self) -> Option<Mark> {
        match self.shown {
            [true, false] => Some(Mark::Point),
            [false, true] => Some(Mark::Comma),
            _ => None,
        }
    }

    /// Lets the other columns of the table know what this one has shown.
    #[inline]
    pub(in crate::read) fn share(&self, table: &Table) {
        let marks = &table.marks[table.records.side(self.column).0];
        marks.update(|[point, comma]| [point || self.shown[0], comma || self.shown[1]]);
    }

    /// As [`share`](Self::share), for a column that is often pasted in: it only fills a silence.
    pub(in crate::read) fn offer(&self, table: &Table) {
        let (side, separator) = table.records.side(self.column);
        if table.marks[side].get() == [false; 2] && separator != Separator::Byte(b';') {
            self.share(table);
        }
    }

    /// The cells that waited, each with its index and its reading.
    ///
    /// `has_hundreds` says whether the column has a whole number of three digits.
    pub(in crate::read) fn settle(
        &mut self,
        table: &Table,
        is_whole: bool,
        has_hundreds: &dyn Fn() -> bool,
    ) -> impl Iterator<Item = (usize, Cell<'a>, Reading)> + use<'a> {
        let mark = self.mark(table, is_whole);
        if let (Some(mark), Some((_, cell))) = (mark, self.waiting.first())
            && self.shown == [false; 2]
            && has(&cell.text, if mark == Mark::Point { '.' } else { ',' })
            && has_hundreds()
        {
            let [read, other] =
                if mark == Mark::Point { ["point", "comma"] } else { ["comma", "point"] };
            table.warn(format!(
                "{} at {} was read with a decimal {read}, but stands among whole numbers of three \
                 digits; add {} if it is in the thousands, or else {}",
                quoted(&cell.text),
                table.place(cell.offset),
                setting("decimal", other),
                setting("decimal", read),
            ));
        }
        std::mem::take(&mut self.waiting).into_iter().map(move |(index, cell)| {
            let number =
                mark.ok_or(Flaw::TwoMarks).and_then(|mark| Decimal::parse(&cell.text, mark));
            (index, cell, number)
        })
    }

    /// The decimal mark of the waiting cells, if only one is reasonable.
    fn mark(&self, table: &Table, is_whole: bool) -> Option<Mark> {
        if self.shown != [false; 2] {
            return self.only_mark();
        }
        let cells = || self.waiting.iter().map(|(_, cell)| &*cell.text);
        let [points, commas] = ['.', ','].map(|mark| cells().any(|text| has(text, mark)));
        // As decimals, these would not be whole.
        let must_be_thousands = is_whole && cells().any(|text| !text.ends_with("000"));
        let (side, separator) = table.records.side(self.column);
        // Spreadsheets mostly put commas between cells where the decimal mark is a point.
        let usual = match separator {
            Separator::Byte(b',') | Separator::Wide(_) => Some(Mark::Point),
            Separator::Byte(b';') => Some(Mark::Comma),
            _ => None,
        };
        // A decimal point says little against the separator, since its column may be pasted in.
        match (table.marks[side].get(), usual) {
            ([true, false], Some(Mark::Point)) | ([false, true], Some(Mark::Comma)) => {
                return usual;
            }
            ([false, true], _) if !(commas && is_whole) => return Some(Mark::Comma),
            _ => {}
        }
        match (points, commas, usual) {
            (true, false, Some(Mark::Comma)) => must_be_thousands.then_some(Mark::Comma),
            (true, false, Some(Mark::Point)) => Some(Mark::Point),
            (true, false, None) => (must_be_thousands || !is_whole).then_some(Mark::Point),
            (false, true, Some(Mark::Point)) => is_whole.then_some(Mark::Point),
            (false, true, _) => must_be_thousands.then_some(Mark::Point),
            _ => None,
        }
    }
}

fn has(text: &str, mark: char) -> bool {
    text.chars().any(|c| fold(c) == mark)
}
