//! Which of the point and the comma is a column's decimal mark.
//!
//! `1,5` and `1.234,5` have one reading. `1,200` and `1.200` have two, so they wait until the end
//! of the column, which settles them or has them refused.

use super::rows::Table;
use crate::cell::{Cell, CellKind, Separator};
use crate::chars::fold;
use crate::number::{Flaw, Mark, Number};

/// Works out the decimal mark of one column.
#[derive(Debug)]
pub struct Marks<'a> {
    column: usize,
    /// Whether a decimal point, and a decimal comma, have been seen or asked for.
    shown: [bool; 2],
    /// The cells with two readings, and their indices.
    waiting: Vec<(usize, Cell<'a>)>,
}

type Reading = std::result::Result<Number, Flaw>;

impl<'a> Marks<'a> {
    /// Starts from the mark that the user named, if any.
    pub fn new(table: &Table, column: usize) -> Self {
        let shown = [Mark::Point, Mark::Comma].map(|mark| table.decimal == Some(mark));
        Self { column, shown, waiting: Vec::new() }
    }

    /// The number in a cell, unless it must wait.
    #[inline]
    pub fn read(&mut self, cell: &Cell<'a>, index: usize) -> Option<Reading> {
        let point = Number::parse(&cell.text, Mark::Point);
        if cell.kind == CellKind::Number {
            return Some(point);
        }
        let (mark, number) = match (point, Number::parse(&cell.text, Mark::Comma)) {
            (Ok(point), Ok(comma)) if point == comma => return Some(Ok(point)),
            (Ok(point), Ok(comma)) => match self.only_mark() {
                // An ambiguous cell is on record already, and is refused if the other mark appears.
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

    /// Records that a cell has shown this mark.
    #[inline]
    pub fn show(&mut self, mark: Mark) {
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
    pub(super) fn share(&self, table: &Table) {
        let (side, mut marks) = (table.records().side(self.column).0, table.marks.borrow_mut());
        let sides = marks.len().max(side + 1);
        marks.resize(sides, [false; 2]);
        marks[side] = [0, 1].map(|mark| marks[side][mark] || self.shown[mark]);
    }

    /// What the columns of the same file have shown, and the separator there.
    fn context(&self, table: &Table) -> ([bool; 2], Separator) {
        let (side, separator) = table.records().side(self.column);
        (table.marks.borrow().get(side).copied().unwrap_or_default(), separator)
    }

    /// Tells the other columns of its mark if they have shown none, since it is often pasted in.
    pub fn offer(&self, table: &Table) {
        let (shown, separator) = self.context(table);
        if shown == [false; 2] && separator != Separator::Byte(b';') {
            self.share(table);
        }
    }

    /// The cells that waited, each with its index and its reading.
    ///
    /// `is_amount` says that the column's numbers are mostly whole, and `has_hundreds` whether it has
    /// one of three digits, beside which `2.400` may well be in the thousands.
    pub fn settle(
        &mut self,
        table: &Table,
        is_amount: bool,
        has_hundreds: &dyn Fn() -> bool,
    ) -> impl Iterator<Item = (usize, Cell<'a>, Reading)> + use<'a> {
        let is_doubtful = |mark: &Mark| {
            let sign = if *mark == Mark::Point { '.' } else { ',' };
            let mut decimals = self.waiting.iter().filter(|(_, cell)| has(&cell.text, sign));
            let is_shown = self.context(table).0[*mark as usize];
            self.shown == [false; 2]
                && decimals.clone().next().is_some()
                && (has_hundreds()
                    || is_amount
                        && !is_shown
                        && decimals.any(|(_, cell)| !cell.text.ends_with("000")))
        };
        let mark = self.mark(table, is_amount).filter(|mark| !is_doubtful(mark));
        std::mem::take(&mut self.waiting).into_iter().map(move |(index, cell)| {
            let number =
                mark.ok_or(Flaw::TwoMarks).and_then(|mark| Number::parse(&cell.text, mark));
            (index, cell, number)
        })
    }

    /// The decimal mark of the waiting cells, if only one is reasonable.
    fn mark(&self, table: &Table, is_amount: bool) -> Option<Mark> {
        if self.shown != [false; 2] {
            return self.only_mark();
        }
        let cells = || self.waiting.iter().map(|(_, cell)| &*cell.text);
        let [points, commas] = ['.', ','].map(|mark| cells().any(|text| has(text, mark)));
        // As decimals, these would not be whole.
        let must_be_thousands = is_amount && cells().any(|text| !text.ends_with("000"));
        let (shown, separator) = self.context(table);
        // Spreadsheets mostly put commas between cells where the decimal mark is a point.
        let usual = match separator {
            Separator::Byte(b',') | Separator::Wide(_) => Some(Mark::Point),
            Separator::Byte(b';') => Some(Mark::Comma),
            _ => None,
        };
        // A decimal point says little against the separator, since its column may be pasted in.
        match (shown, usual) {
            ([true, false], Some(Mark::Point)) | ([false, true], Some(Mark::Comma)) => {
                return usual;
            }
            // Amounts lean to thousands, but here the same mark is a decimal one in another column.
            ([false, true], _) if commas && is_amount => return None,
            ([true, false], Some(Mark::Comma)) if points && is_amount => return None,
            ([false, true], _) => return Some(Mark::Comma),
            _ => {}
        }
        match (points, commas, usual) {
            (true, false, Some(Mark::Comma)) => must_be_thousands.then_some(Mark::Comma),
            (true, false, Some(Mark::Point)) => Some(Mark::Point),
            (true, false, None) => (must_be_thousands || !is_amount).then_some(Mark::Point),
            (false, true, Some(Mark::Point)) => is_amount.then_some(Mark::Point),
            (false, true, _) => must_be_thousands.then_some(Mark::Point),
            _ => None,
        }
    }
}

fn has(text: &str, mark: char) -> bool {
    text.chars().any(|c| fold(c) == mark)
}
