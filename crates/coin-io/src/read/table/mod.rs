//! Tables of seats, links and transfers, as spreadsheets save them.

pub(super) mod extras;
mod header;
mod marks;
mod numbers;
mod records;
mod report;
pub(super) mod row_names;

use std::cell::RefCell;

use header::Header;
pub(super) use marks::Marks;
pub(super) use numbers::{Column, Numbers};
pub(super) use records::{Cell, CellKind, Records, Separator};

use super::document::Document;
use super::error::{ReadError, Result, count, quoted, setting, some_of};
use super::number::{Mark, all_digits, is_number};
use super::options::ReadOptions;
use super::place::Location;
use super::roles::{Columns, Kind, Role, same_header};

pub(super) type Row<'a> = [Cell<'a>];

/// A table whose header has been found, and whose rows are read one at a time.
#[derive(Clone)]
pub(super) struct Table<'a> {
    header: Vec<Cell<'a>>,
    records: Records<'a>,
    has_title: bool,
    has_row_names: bool,
    shortest_row: usize,
    /// The decimal mark that the user named.
    decimal: Option<Mark>,
    /// Whether any column has shown a decimal point, and a decimal comma; for each side of a join.
    marks: [std::cell::Cell<[bool; 2]>; 2],
    roles: Vec<(Role, usize)>,
    /// Whether a row has been handed out yet.
    is_started: bool,
    /// What was passed over, and where it starts.
    skipped: Vec<(&'static str, usize)>,
    warnings: RefCell<Vec<String>>,
}

impl<'a> Table<'a> {
    /// Finds the header, and gives each column its roles.
    pub(super) fn open(document: &'a Document, kind: Kind, options: &ReadOptions) -> Result<Self> {
        let mut table = Self::without_roles(document, kind, options)?;
        table.assign_roles(kind, &options.columns)?;
        Ok(table)
    }

    pub(super) fn without_roles(
        document: &'a Document,
        kind: Kind,
        options: &ReadOptions,
    ) -> Result<Self> {
        let Some(header) = header::find(document, kind, &options.columns)? else {
            let is_empty = matches!(document, Document::Text(text) if text.trim().is_empty());
            let cause = if is_empty { "it is empty" } else { "no header was found" };
            let mend =
                format!("start with a line that names the columns, such as {}", kind.example());
            return Err(ReadError::new(cause, mend).about_layout());
        };
        let may_have_row_names = header.may_have_row_names;
        let table = Self::new(header, options);
        if may_have_row_names {
            table.warn(format!(
                "every row ends in a separator, and the column {} counts 1, 2, 3; if these are \
                 row numbers, give them a header, and else remove the last separators",
                quoted(&table.header[0].text)
            ));
        }
        Ok(table)
    }

    /// For cells that the caller takes from `records` itself, and only needs to have read.
    pub(super) fn headless(records: Records<'a>, options: &ReadOptions) -> Self {
        Self::new(Header::plain(Vec::new(), records), options)
    }

    fn new(header: Header<'a>, options: &ReadOptions) -> Self {
        let Header { cells: header, body: records, has_title, has_row_names, shortest_row, .. } =
            header;
        let (marks, roles, is_started, skipped, warnings) = Default::default();
        let decimal = options.decimal;
        Self {
            header,
            records,
            has_title,
            has_row_names,
            shortest_row,
            decimal,
            marks,
            roles,
            is_started,
            skipped,
            warnings,
        }
    }

    pub(super) fn assign_roles(&mut self, kind: Kind, columns: &Columns) -> Result<()> {
        for &role in kind.roles() {
            let Some(wanted) = columns.header(role) else { continue };
            match self.find(wanted)? {
                Some(column) => self.assign(role, column),
                None if columns.is_mapped(role) => {
                    return Err(
                        self.no_column(wanted, &setting("column", format!("{role}=HEADER")))
                    );
                }
                None => {}
            }
        }
        if kind.required().iter().all(|&role| self.column(role).is_none()) {
            for &role in kind.required() {
                let alias = kind.alias(role).filter(|_| columns.is_unset(role));
                if let Some(column) = alias.map(|alias| self.find(alias)).transpose()?.flatten() {
                    self.assign(role, column);
                }
            }
        }
        Ok(())
    }

    /// The error for a header that `option` asks for in vain.
    pub(super) fn no_column(&self, wanted: &str, option: &str) -> ReadError {
        let cause = format!("no column is called {}", quoted(wanted));
        self.error(
            &self.header[0],
            cause,
            format!("choose one of {}, with {option}", self.headers()),
        )
    }

    pub(super) fn records(&self) -> Records<'a> {
        self.records
    }

    /// The column with this header: spelled exactly, or else in any case and spacing.
    pub(super) fn find(&self, wanted: &str) -> Result<Option<usize>> {
        let is_exact = self.header.iter().any(|cell| cell.text == wanted);
        let is_role = Role::named(wanted).is_some();
        let mut matching = self.header.iter().enumerate().filter(|(_, cell)| {
            if is_exact && !is_role { cell.text == wanted } else { same_header(&cell.text, wanted) }
        });
        let first = matching.next().map(|(column, _)| column);
        matching.next().map_or(Ok(first), |(_, cell)| {
            let cause = format!("two columns are called {}", quoted(wanted));
            Err(self.error(cell, cause, "rename one of them"))
        })
    }

    pub(super) fn assign(&mut self, role: Role, column: usize) {
        self.roles.push((role, column));
    }

    pub(super) fn release(&mut self, role: Role) {
        self.roles.retain(|&(other, _)| other != role);
    }

    pub(super) fn column(&self, role: Role) -> Option<usize> {
        self.roles.iter().find(|&&(other, _)| other == role).map(|&(_, column)| column)
    }

    pub(super) fn require(&self, role: Role, kind: Kind) -> Result<usize> {
        self.column(role).ok_or_else(|| {
            let cause = format!("none of the columns {} is \"{role}\"", self.headers());
            let mend = match kind {
                Kind::Plan | Kind::Automaton => format!("use the header {}", kind.example()),
                _ => format!(
                    "say which one is, with {}",
                    setting("column", format!("{role}=HEADER"))
                ),
            };
            self.error(&self.header[0], cause, mend).about_layout()
        })
    }

    pub(super) fn heading(&self, column: usize) -> &Cell<'a> {
        &self.header[column]
    }

    pub(super) fn header(&self) -> &Row<'a> {
        &self.header
    }

    pub(super) fn width(&self) -> usize {
        self.header.len()
    }

    fn headers(&self) -> String {
        some_of(
            self.header.iter().filter(|cell| !cell.text.is_empty()).map(|cell| quoted(&cell.text)),
        )
    }

    pub(super) fn is_unused(&self, column: usize) -> bool {
        self.roles.iter().all(|&(_, used)| used != column)
    }

    /// Replaces `row` with the next row of data, exactly as wide as the header. False at the end.
    #[inline]
    pub(super) fn next(&mut self, row: &mut Vec<Cell<'a>>) -> Result<bool> {
        let (mut follows_blank, mut blank) = (false, 0);
        while self.records.next(row)? {
            // In a lone column, `""` is how a data frame writes a missing value.
            if filled(row) == 0 && !(self.width() == 1 && row[0].kind == CellKind::Quoted) {
                (follows_blank, blank) = (true, row[0].offset);
                continue;
            }
            if follows_blank && self.is_started && self.width() == 1 {
                self.skip_at("an empty row", blank);
            }
            let is_ordinary = row[0]
                .text
                .bytes()
                .next()
                .is_some_and(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii())
                && self.is_started
                && !follows_blank
                && !row[0].text.eq_ignore_ascii_case(&self.header[0].text);
            if !is_ordinary && !self.records.is_regular() && self.is_extra(row, follows_blank) {
                continue;
            }
            if row.len() != self.header.len() {
                self.fit(row)?;
            }
            self.is_started = true;
            return Ok(true);
        }
        Ok(false)
    }

    /// Hands on the next rows, several times faster than [`next`](Self::next), for as long as they
    /// are plain whole numbers and `take` accepts them.
    pub(super) fn take_plain(&mut self, take: impl FnMut(&[i64]) -> bool) {
        self.is_started |= self.records.take_plain(self.width(), take);
    }

    fn is_extra(&mut self, row: &Row<'a>, follows_blank: bool) -> bool {
        let raw = self.records.raw(row);
        let repeats_header = row.len() == self.width()
            && row.iter().zip(&self.header).all(|(cell, heading)| cell.text == heading.text);
        if repeats_header
            || extras::is_decoration(raw)
            || extras::is_comment(row, raw, self.width())
        {
            return true;
        }
        let starts_with_name =
            [Role::Name, Role::From].iter().any(|&role| self.column(role) == Some(0));
        if !self.is_started && extras::is_units(row, starts_with_name) {
            self.skip("a row of units", row);
        } else if follows_blank && self.width() > 1 && extras::is_footnote(row) {
            self.skip("a footnote", row);
        } else {
            return false;
        }
        true
    }

    /// Empty cells at the end of a row may be left out or added, but no others.
    fn fit(&self, row: &mut Vec<Cell<'a>>) -> Result<()> {
        let (width, cells) = (self.width(), filled(row));
        let is_aligned = self.records.separator.is_blanks();
        // In `A,1,200,` the thousands may have pushed an empty last cell over the edge.
        let is_group = |pair: &[Cell]| {
            is_number(&pair[0].text) && pair[1].text.len() == 3 && all_digits(&pair[1].text)
        };
        let is_pushed = self.records.separator == Separator::Byte(b',')
            && row.len() > width.max(self.shortest_row)
            && row.windows(2).any(is_group);
        if is_pushed || cells > width || is_aligned && cells != filled(&self.header) {
            let cells = count(if is_pushed { row.len() } else { cells }, "cell");
            let cause = format!("this row has {cells}, but the header has {width}");
            let mend = match width {
                1 => "give each seat its own line, or put # before the header if it is a title",
                _ => {
                    "give each column one cell, and put quotes around a cell that holds the separator"
                }
            };
            return Err(self.error(&row[0], cause, mend));
        }
        row.resize(width, self.records.padding(row));
        Ok(())
    }

    /// Records that a row is passed over, for the notes.
    pub(super) fn skip(&mut self, what: &'static str, row: &Row) {
        self.skip_at(what, row[0].offset);
    }

    fn skip_at(&mut self, what: &'static str, offset: usize) {
        if self.skipped.iter().all(|&(other, _)| other != what) {
            self.skipped.push((what, offset));
        }
    }

    pub(super) fn place(&self, offset: usize) -> Location {
        self.records.locate(offset)
    }

    /// As in `line 5`.
    pub(super) fn row_name(&self, offset: usize) -> String {
        self.records.row_name(offset)
    }

    pub(super) fn row_text(&self, offset: usize) -> std::borrow::Cow<'a, str> {
        self.records.row_text(offset)
    }

    pub(super) fn error(
        &self,
        cell: &Cell,
        cause: impl Into<String>,
        mend: impl Into<String>,
    ) -> ReadError {
        ReadError::new(cause, mend).at(self.place(cell.offset))
    }
}

/// The width of a row without its empty cells at the end.
#[inline]
pub(super) fn filled(row: &Row) -> usize {
    row.iter().rposition(|cell| !cell.text.is_empty()).map_or(0, |last| last + 1)
}
