//! A table whose header has been found, and the roles of its columns.

mod body;

use std::cell::RefCell;

use super::header::{self, Header};
use super::records::Records;
use crate::cell::{Cell, CellKind, Row};
use crate::chars::same_header;
use crate::currency;
use crate::document::{Document, Sheet};
use crate::error::{ReadError, Result, quoted, setting, some_of};
use crate::number::Mark;
use crate::place::Location;
use crate::role::{Mapping, Role, Schema};

/// Keeps the rows whose cell in a column is, or is not, a text.
#[derive(Clone, Debug)]
pub struct Filter {
    /// The column to look at.
    pub column: usize,
    /// What to compare its cells with.
    pub text: String,
    /// Whether the rows that have it are kept, or the others.
    pub keeps_equal: bool,
}

impl Filter {
    /// Whether it keeps this row.
    #[inline]
    pub fn keeps(&self, row: &Row) -> bool {
        (row[self.column].text == self.text) == self.keeps_equal
    }
}

/// A table whose rows are read one at a time. A clone reads them again from where this one stands.
#[derive(Clone, Debug)]
pub struct Table<'a> {
    header: Header<'a>,
    records: Records<'a>,
    pub(super) schema: &'static Schema,
    /// The decimal mark that the user named.
    pub(super) decimal: Option<Mark>,
    /// Whether any column has shown a decimal point, and a decimal comma, in each input.
    pub(super) marks: RefCell<Vec<[bool; 2]>>,
    roles: Vec<(Role, usize)>,
    filters: Vec<Filter>,
    /// The columns that the user asked for by name, which are read even if they are hidden.
    stated: Vec<usize>,
    /// Whether a row has been handed out yet.
    is_started: bool,
    /// What was passed over, and where it starts.
    skipped: Vec<(&'static str, usize)>,
}

impl<'a> Table<'a> {
    /// Finds the header, and gives each column its roles. `decimal` is the mark that the user named.
    ///
    /// # Errors
    /// If there is no header, or it lacks a column that `mapping` asks for.
    pub fn open(
        document: &'a Document,
        schema: &'static Schema,
        mapping: &Mapping,
        decimal: Option<Mark>,
    ) -> Result<Self> {
        let mut table = Self::without_roles(document, schema, mapping, decimal)?;
        table.assign_roles(mapping)?;
        Ok(table)
    }

    /// As [`open`](Self::open), but it only finds the header.
    pub fn without_roles(
        document: &'a Document,
        schema: &'static Schema,
        mapping: &Mapping,
        decimal: Option<Mark>,
    ) -> Result<Self> {
        let Some(header) = header::find(document, schema, mapping)? else {
            let is_empty = matches!(document, Document::Text(text) if text.trim().is_empty());
            let cause = if is_empty { "it is empty" } else { "no header was found" };
            let fix =
                format!("start with a line that names the columns, such as {}", schema.example);
            return Err(ReadError::new(cause, fix).about_layout());
        };
        Ok(Self::new(header, schema, decimal))
    }

    /// For cells that the caller takes from `records` itself, and only needs to have read.
    pub fn headless(records: Records<'a>, decimal: Option<Mark>) -> Self {
        const NO_ROLES: Schema = Schema::new(&[], &[], "");
        Self::new(Header::plain(Vec::new(), records), &NO_ROLES, decimal)
    }

    fn new(header: Header<'a>, schema: &'static Schema, decimal: Option<Mark>) -> Self {
        let (marks, roles, filters, stated, is_started, skipped) = Default::default();
        let records = header.body;
        Self {
            header,
            records,
            schema,
            decimal,
            marks,
            roles,
            filters,
            stated,
            is_started,
            skipped,
        }
    }

    /// Gives each role that has no column yet to the one with its header.
    ///
    /// # Errors
    /// If two columns have that header, or none has one that `mapping` asks for.
    pub fn assign_roles(&mut self, mapping: &Mapping) -> Result<()> {
        let Schema { roles, required, aliases, .. } = *self.schema;
        for &role in roles {
            let Some(wanted) = mapping.header(role).filter(|_| self.column(role).is_none()) else {
                continue;
            };
            match self.find(wanted)? {
                Some(column) => {
                    self.assign(role, column);
                    self.stated.extend(mapping.is_mapped(role).then_some(column));
                }
                None if mapping.is_mapped(role) => {
                    return Err(
                        self.no_column(wanted, &setting("column", format!("{role}=HEADER")))
                    );
                }
                None => {}
            }
        }
        for &(role, alias) in aliases {
            let is_own = |&(role, column): &(Role, usize)| {
                required.contains(&role) && same_header(&self.heading(column).text, role.name())
            };
            if self.column(role).is_none()
                && mapping.is_unset(role)
                && !self.roles.iter().any(is_own)
                && let Some(column) = self.find(alias)?
            {
                self.assign(role, column);
            }
        }
        Ok(())
    }

    /// Passes over the rows that `filter` does not keep.
    pub fn filter(&mut self, filter: Filter) {
        self.filters.push(filter);
    }

    /// Whether every row has one empty cell more than the header while the first column counts 1, 2,
    /// 3, so that those numbers could be labels without a header.
    pub fn may_have_row_names(&self) -> bool {
        self.header.may_have_row_names
    }

    /// Whether the first column has no header, and only labels the rows.
    pub fn has_row_names(&self) -> bool {
        self.header.has_row_names
    }

    /// Whether the sheet hides rows, whether they are read or not. A total may then count them or not.
    pub fn has_hidden_rows(&self) -> bool {
        self.records.sheet().is_some_and(|sheet| sheet.has_hidden_rows)
    }

    /// Whether a cell is a number, with or without a sign of currency, or a formula that may give one.
    pub fn is_amount(text: &str) -> bool {
        currency::is_amount(text)
    }

    /// The error for a header that `option` asks for in vain.
    pub fn no_column(&self, wanted: &str, option: &str) -> ReadError {
        let cause = format!("no column is called {}", quoted(wanted));
        self.error(
            &self.header.cells[0],
            cause,
            format!("choose one of {}, with {option}", self.headers()),
        )
    }

    /// The rows that are still to come, extra lines included.
    pub fn records(&self) -> Records<'a> {
        self.records
    }

    /// The column with this header: spelled exactly, or else in any case and spacing.
    pub fn find(&self, wanted: &str) -> Result<Option<usize>> {
        let is_exact = self.header.cells.iter().any(|cell| cell.text == wanted);
        let is_role = self.schema.roles.iter().any(|role| same_header(role.name(), wanted));
        let mut matching = self.header.cells.iter().enumerate().filter(|(_, cell)| {
            if is_exact && !is_role { cell.text == wanted } else { same_header(&cell.text, wanted) }
        });
        let first = matching.next().map(|(column, _)| column);
        matching.next().map_or(Ok(first), |(_, cell)| {
            let cause = format!("two columns are called {}", quoted(wanted));
            Err(self.error(cell, cause, "rename one of them"))
        })
    }

    /// Gives a column a role. It may have several.
    pub fn assign(&mut self, role: Role, column: usize) {
        self.roles.push((role, column));
    }

    /// Takes a role away from its column.
    pub fn release(&mut self, role: Role) {
        self.roles.retain(|&(other, _)| other != role);
    }

    /// The first column that has this role.
    pub fn column(&self, role: Role) -> Option<usize> {
        self.roles.iter().find(|&&(other, _)| other == role).map(|&(_, column)| column)
    }

    /// As [`column`](Self::column), with an error that asks for it if there is none.
    pub fn require(&self, role: Role) -> Result<usize> {
        self.column(role).ok_or_else(|| {
            let cause = format!("none of the columns {} is \"{role}\"", self.headers());
            let fix = match self.schema.is_mappable {
                true => format!(
                    "say which one is, with {}",
                    setting("column", format!("{role}=HEADER"))
                ),
                false => format!("use the header {}", self.schema.example),
            };
            self.error(self.heading(0), cause, fix).about_layout()
        })
    }

    /// Each role in use, with its column.
    pub fn roles(&self) -> &[(Role, usize)] {
        &self.roles
    }

    /// The columns that have no role.
    pub fn unused(&self) -> impl Iterator<Item = usize> {
        (0..self.width()).filter(|&column| self.is_unused(column))
    }

    /// The header of one column.
    pub fn heading(&self, column: usize) -> &Cell<'a> {
        &self.header.cells[column]
    }

    /// The headers of all.
    pub fn header(&self) -> &Row<'a> {
        &self.header.cells
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.header.cells.len()
    }

    fn headers(&self) -> String {
        some_of(
            self.header
                .cells
                .iter()
                .filter(|cell| !cell.text.is_empty())
                .map(|cell| quoted(&cell.text)),
        )
    }

    /// Whether a column has no role.
    pub fn is_unused(&self, column: usize) -> bool {
        self.roles.iter().all(|&(_, used)| used != column)
    }

    /// Records that a row is passed over, for the notes.
    pub fn skip(&mut self, what: &'static str, row: &Row) {
        self.skip_at(what, row[0].offset);
    }

    /// What was passed over, for the user to know.
    pub fn notes(&self) -> Vec<String> {
        let title = self.header.has_title.then(|| {
            let row = self.row_name(self.heading(0).offset);
            format!("the header is on {row}, and all above it was skipped")
        });
        let labels = "the first cell of each row has no header, and was skipped as its label";
        let rows = self.skipped.iter();
        let rows = rows.map(|&(what, at)| format!("{} was skipped as {what}", self.row_name(at)));
        let of_sheet = self.records.sheet().map_or(&[][..], Sheet::notes).iter().cloned();
        of_sheet
            .chain(title)
            .chain(self.has_row_names().then(|| labels.into()))
            .chain(rows)
            .collect()
    }

    fn skip_at(&mut self, what: &'static str, offset: usize) {
        if self.skipped.iter().all(|&(other, _)| other != what) {
            self.skipped.push((what, offset));
        }
    }

    /// Where the cell at this offset is. It may take time linear in the file.
    pub fn place(&self, offset: usize) -> Location {
        self.records.locate(offset)
    }

    /// As in `line 5`.
    pub fn row_name(&self, offset: usize) -> String {
        self.records.row_name(offset)
    }

    /// All the text in the row of a cell.
    pub fn row_text(&self, offset: usize) -> std::borrow::Cow<'a, str> {
        self.records.row_text(offset)
    }

    /// An error at a cell. If that is a formula without a value, the error says so instead.
    pub fn error(
        &self,
        cell: &Cell,
        cause: impl Into<String>,
        fix: impl Into<String>,
    ) -> ReadError {
        let uncomputed = cell.kind.refusal().filter(|_| cell.kind == CellKind::Uncomputed);
        uncomputed.unwrap_or_else(|| ReadError::new(cause, fix)).at(self.place(cell.offset))
    }
}
