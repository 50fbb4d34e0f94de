//! Tables of seats, links and transfers, as spreadsheets save them.

pub(super) mod extras;
mod header;
mod numbers;
mod records;

use header::Header;
pub(super) use numbers::Numbers;
pub(super) use records::Cell;
use records::{Records, Separator};

use super::error::{ReadError, Result, count, quoted, some_of, visible};
use super::number::{all_digits, is_number};
use super::place::Place;
use super::roles::{Columns, Kind, Role, same_header};

pub(super) type Row<'a> = [Cell<'a>];

/// A table whose header has been found, and whose rows are read one at a time.
#[derive(Clone)]
pub(super) struct Table<'a> {
    header: Vec<Cell<'a>>,
    records: Records<'a>,
    has_title: bool,
    shortest_row: usize,
    /// Whether any column has shown a decimal point, and a decimal comma.
    marks: std::cell::Cell<[bool; 2]>,
    roles: Vec<(Role, usize)>,
    /// Whether a row has been handed out yet.
    is_started: bool,
    /// What was passed over, and where it starts.
    skipped: Vec<(&'static str, usize)>,
}

impl<'a> Table<'a> {
    /// Finds the header, and gives each column its roles.
    pub(super) fn open(text: &'a str, kind: Kind, columns: &Columns) -> Result<Self> {
        let Some(header) = header::find(text, kind, columns)? else {
            let cause = if text.trim().is_empty() { "it is empty" } else { "no header was found" };
            let mend =
                format!("start with a line that names the columns, such as {}", kind.example());
            return Err(ReadError::new(cause, mend));
        };
        let Header { cells: header, body: records, has_title, shortest_row } = header;
        let (marks, roles, skipped) = Default::default();
        let mut table = Self {
            header,
            records,
            has_title,
            shortest_row,
            marks,
            roles,
            is_started: false,
            skipped,
        };
        for &role in kind.roles() {
            let Some(wanted) = columns.header(role) else { continue };
            match table.find(wanted)? {
                Some(column) => table.assign(role, column),
                None if columns.is_mapped(role) => {
                    let cause = format!("no column is called {}", quoted(wanted));
                    let mend = format!("give --column {role}= one of {}", table.headers());
                    return Err(table.error(&table.header[0], cause, mend));
                }
                None => {}
            }
        }
        Ok(table)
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
                _ => format!("say which one is, with --column {role}=HEADER"),
            };
            self.error(&self.header[0], cause, mend)
        })
    }

    pub(super) fn heading(&self, column: usize) -> &Cell<'a> {
        &self.header[column]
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

    /// The columns without a role that mostly hold numbers, other than the numbers of the rows.
    pub(super) fn spare_number_columns(&self) -> Result<Vec<usize>> {
        const SAMPLE: usize = 200;
        const INDEXES: [&str; 10] =
            ["", "#", "index", "idx", "row", "no", "no.", "nr", "序号", "编号"];
        let mut ahead = self.clone();
        let (mut rows, mut row) = (Vec::new(), Vec::new());
        while rows.len() < SAMPLE && ahead.next(&mut row)? {
            if !extras::is_total(&row) {
                rows.push(row.clone());
            }
        }
        let holds_numbers = |&column: &usize| {
            let cells = || rows.iter().map(move |row| &*row[column].text);
            let heading = &self.header[column].text;
            let is_index = heading.starts_with("Unnamed: ") || extras::is_one_of(heading, &INDEXES);
            let numbers = cells().filter(|text| is_number(text)).count();
            let words =
                cells().filter(|text| !text.is_empty() && !extras::is_missing(text)).count()
                    - numbers;
            numbers >= words.max(1) && !(is_index && self.width() > 1 && header::counts_up(cells()))
        };
        Ok((0..self.width())
            .filter(|&column| self.is_unused(column))
            .filter(holds_numbers)
            .collect())
    }

    /// Replaces `row` with the next row of data, exactly as wide as the header. False at the end.
    #[inline]
    pub(super) fn next(&mut self, row: &mut Vec<Cell<'a>>) -> Result<bool> {
        let (mut follows_blank, mut blank) = (false, 0);
        while self.records.next(row)? {
            // In a lone column, `""` is how a data frame writes a missing value.
            if filled(row) == 0 && !(self.width() == 1 && self.is_quoted(&row[0])) {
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
            if !is_ordinary && self.is_extra(row, follows_blank) {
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

    fn is_extra(&mut self, row: &Row, follows_blank: bool) -> bool {
        let raw = &self.records.text[row[0].offset..self.records.at];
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
        let line = &self.records.text[..self.records.at];
        row.resize(
            width,
            Cell { text: "".into(), offset: line.trim_end_matches(['\r', '\n']).len() },
        );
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

    pub(super) fn is_quoted(&self, cell: &Cell) -> bool {
        self.records.text[cell.offset..].starts_with('"')
    }

    pub(super) fn place(&self, offset: usize) -> Place {
        Place::of(self.records.text, offset)
    }

    pub(super) fn error(
        &self,
        cell: &Cell,
        cause: impl Into<String>,
        mend: impl Into<String>,
    ) -> ReadError {
        ReadError::new(cause, mend).at(self.place(cell.offset))
    }

    /// The roles in use, as in `name, holding=bikes`.
    pub(super) fn describe_roles(&self) -> String {
        let mut roles = self.roles.clone();
        roles.sort_by_key(|&(role, _)| role);
        let describe = |&(role, column): &(Role, usize)| match &*self.header[column].text {
            heading if same_header(heading, role.name()) => role.to_string(),
            heading => format!("{role}={}", visible(heading)),
        };
        roles.iter().map(describe).collect::<Vec<_>>().join(", ")
    }

    /// What the user should know was left out.
    pub(super) fn notes(&self) -> Vec<String> {
        let skipped = self.skipped.iter();
        let mut notes: Vec<String> = skipped
            .map(|&(what, offset)| {
                format!("line {} was skipped as {what}", self.place(offset).line)
            })
            .collect();
        if self.has_title {
            let line = self.place(self.header[0].offset).line;
            notes.insert(0, format!("the header is on line {line}, and all above it was skipped"));
        }
        let unused: Vec<String> = (self.header.iter().enumerate())
            .filter(|&(column, heading)| self.is_unused(column) && !heading.text.is_empty())
            .map(|(_, heading)| quoted(&heading.text))
            .collect();
        if !unused.is_empty() {
            let noun = if unused.len() == 1 { "column" } else { "columns" };
            notes.push(format!("unused {noun} {}", some_of(unused)));
        }
        notes
    }
}

/// The width of a row without its empty cells at the end.
#[inline]
fn filled(row: &Row) -> usize {
    row.iter().rposition(|cell| !cell.text.is_empty()).map_or(0, |last| last + 1)
}
