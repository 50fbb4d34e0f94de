//! A table that is stored cell by cell.

#[cfg(feature = "workbooks")]
mod editing;

use crate::cell::{Cell, CellKind, Separator};
use crate::chars::trim;
use crate::error::{ReadError, Result, quoted, setting, visible};
use crate::limits::{CELL_BYTES, CELLS, COLUMNS, SHEET_BYTES};
use crate::number::with_clear_point;
use crate::place::{Location, Place};

/// A table that is stored cell by cell. Only the filled cells take memory.
// A cell's offset is its row times [`COLUMNS`], plus its column.
#[derive(Debug)]
pub struct Sheet {
    text: String,
    /// In the order of their places.
    cells: Vec<Stored>,
    rows: usize,
    /// From the first to past the last that is in use.
    columns: [usize; 2],
    pub(crate) origin: Origin,
    pub(super) switches: Vec<(String, bool)>,
    pub(super) notes: Vec<String>,
    /// Whether it, or a table that it is made from, hides any row, used or not.
    pub(crate) has_hidden_rows: bool,
    /// Whether each column is hidden, while the user has not said what to do about it.
    pub(super) hidden_columns: Vec<bool>,
    /// Whether each row, and each column, is left out. They keep their places, for messages.
    left_out: [Vec<bool>; 2],
}

/// What to do with the rows and columns that a sheet hides or filters out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hidden {
    /// Read them like any other.
    Use,
    /// Leave them out.
    Skip,
}

/// The next row of a sheet, and its first stored cell.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cursor {
    row: usize,
    cell: usize,
}

#[derive(Clone, Copy, Debug)]
struct Stored {
    row: u32,
    column: u16,
    kind: CellKind,
    text: [u32; 2],
}

impl Stored {
    fn place(&self) -> [usize; 2] {
        [self.row as usize, self.column.into()]
    }
}

/// Where a sheet came from, which decides how its places are named.
#[derive(Debug)]
pub(crate) enum Origin {
    /// The sheet of this name, whose header may stand below titles.
    #[cfg_attr(not(feature = "workbooks"), expect(dead_code))]
    Workbook(String),
    /// The keys, and then a row for each object.
    Objects,
    /// A row for each inner list.
    Lists,
    /// The names of the columns, and then their values.
    Frame,
    Derived(Box<Lineage>),
}

/// Where the cells of a table that is made from others came from.
#[derive(Debug, Default)]
pub(crate) struct Lineage {
    pub(super) parents: Vec<Parent>,
    pub(super) parent_of_column: Vec<usize>,
    /// The offset of each cell in its own table, row by row.
    pub(super) offsets: Vec<usize>,
    pub(super) has_doubtful_cells: bool,
}

#[derive(Debug)]
pub(super) struct Parent {
    pub(super) file: String,
    pub(super) places: Box<dyn Places>,
    pub(super) separator: Separator,
}

/// Names the place of a cell from its offset.
pub(crate) trait Places: std::fmt::Debug + Send + Sync {
    fn locate(&self, offset: usize) -> Location;

    /// The row of a cell, as its user counts.
    fn row_name(&self, offset: usize) -> String;

    /// Whether a cell is in a hidden column, about which the user has said nothing.
    fn is_hidden(&self, _offset: usize) -> bool {
        false
    }
}

impl<T: AsRef<str> + std::fmt::Debug + Send + Sync> Places for T {
    fn locate(&self, offset: usize) -> Location {
        Place::of(self.as_ref(), offset).into()
    }

    fn row_name(&self, offset: usize) -> String {
        format!("line {}", Place::of(self.as_ref(), offset).line)
    }
}

impl Sheet {
    pub(crate) fn new(origin: Origin) -> Self {
        let (text, cells, switches, notes, hidden_columns, left_out) = Default::default();
        let (rows, columns, has_hidden_rows) = (0, [COLUMNS, 0], false);
        Self {
            text,
            cells,
            rows,
            columns,
            origin,
            switches,
            notes,
            has_hidden_rows,
            hidden_columns,
            left_out,
        }
    }

    /// What was passed over when it was opened, for the user to know.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Stores a cell. An empty one only makes the sheet reach that far.
    #[inline]
    pub(crate) fn push(
        &mut self,
        [row, column]: [usize; 2],
        text: &str,
        kind: CellKind,
    ) -> Result<()> {
        let text = trim(text);
        self.rows = self.rows.max(row.saturating_add(1));
        self.columns = [self.columns[0].min(column), self.columns[1].max(column.saturating_add(1))];
        let (start, end) = (self.text.len(), self.text.len() + text.len());
        if column >= COLUMNS || text.len() > CELL_BYTES || self.area() > CELLS || end > SHEET_BYTES
        {
            return Err(too_large());
        }
        if !text.is_empty() || kind == CellKind::Added {
            self.text.push_str(text);
            let text = [start as u32, end as u32];
            self.cells.push(Stored { row: row as u32, column: column as u16, kind, text });
        }
        Ok(())
    }

    /// To be called after the last [`push`](Self::push).
    pub(crate) fn finish(mut self) -> Self {
        if !self.cells.is_sorted_by_key(Stored::place) {
            self.cells.sort_by_key(Stored::place);
        }
        self
    }

    fn width(&self) -> usize {
        self.columns[1].saturating_sub(self.columns[0])
    }

    /// The cells of the rectangle in use, empty ones included.
    pub(crate) fn area(&self) -> usize {
        self.rows.saturating_mul(self.width())
    }

    /// Whether its first row is the header, and every other row is data.
    pub(crate) fn is_regular(&self) -> bool {
        !matches!(self.origin, Origin::Workbook(_) | Origin::Lists)
    }

    /// Fills `cells`, which is empty, with the next row. False past the end.
    #[inline]
    pub(crate) fn next_row<'a>(&'a self, cursor: &mut Cursor, cells: &mut Vec<Cell<'a>>) -> bool {
        let [rows_out, columns_out] = &self.left_out;
        while rows_out.get(cursor.row) == Some(&true) {
            cursor.row += 1;
        }
        let (row, [first, end]) = (cursor.row, self.columns);
        if row >= self.rows {
            return false;
        }
        // A record's missing value is a gap, and never a blank line.
        let kind = if self.is_regular() { CellKind::Quoted } else { CellKind::Bare };
        let empty = |column| Cell { text: "".into(), offset: row * COLUMNS + column, kind };
        cells.extend((first..end).map(empty));
        while let Some(stored) = self.cells.get(cursor.cell).filter(|cell| cell.row as usize == row)
        {
            let cell = &mut cells[usize::from(stored.column) - first];
            (cell.text, cell.kind) = (self.text_of(stored).into(), stored.kind);
            cursor.cell += 1;
        }
        if !columns_out.is_empty() {
            cells.retain(|cell| !columns_out[cell.offset % COLUMNS]);
        }
        cursor.row += 1;
        !cells.is_empty()
    }

    fn text_of(&self, cell: &Stored) -> &str {
        &self.text[cell.text[0] as usize..cell.text[1] as usize]
    }

    fn stored_row(&self, row: usize) -> impl Iterator<Item = &Stored> {
        let start = self.cells.partition_point(|cell| (cell.row as usize) < row);
        self.cells[start..].iter().take_while(move |cell| cell.row as usize == row)
    }

    /// All the text in the row of a cell.
    pub(crate) fn row_text(&self, offset: usize) -> String {
        let cells = self.stored_row(offset / COLUMNS).map(|cell| self.text_of(cell));
        cells.collect::<Vec<_>>().join(",")
    }

    /// The sheet as lines of text, if it holds numbers alone.
    pub fn as_list(&self) -> Option<String> {
        if self.is_regular() || self.cells.iter().any(|cell| cell.kind != CellKind::Number) {
            return None;
        }
        let (mut text, mut cursor, mut cells) = (String::new(), Cursor::default(), Vec::new());
        while self.next_row(&mut cursor, &mut cells) {
            let numbers: Vec<_> = cells.iter().map(|cell| with_clear_point(&cell.text)).collect();
            text += numbers.join("\t").trim_end();
            text.push('\n');
            cells.clear();
        }
        Some(text)
    }

    /// Whether any cell may be unfit for a role, by its kind or because it is hidden.
    pub(crate) fn has_doubtful_cells(&self) -> bool {
        match &self.origin {
            Origin::Workbook(_) => true,
            Origin::Derived(lineage) => lineage.has_doubtful_cells,
            _ => false,
        }
    }

    /// The table that a cell came from, and its offset there.
    fn parent_of(&self, offset: usize) -> Option<(&Parent, usize)> {
        let Origin::Derived(lineage) = &self.origin else { return None };
        let (row, column) = (offset / COLUMNS, offset % COLUMNS);
        let parent = &lineage.parents[lineage.parent_of_column[column]];
        Some((parent, lineage.offsets[row * self.width() + column]))
    }

    /// Which table a column came from, and the separator there.
    pub(crate) fn side(&self, column: usize) -> Option<(usize, Separator)> {
        let Origin::Derived(lineage) = &self.origin else { return None };
        let parent = lineage.parent_of_column[column];
        Some((parent, lineage.parents[parent].separator))
    }

    /// The same for two cells exactly if they are copies of one.
    pub(crate) fn identity(&self, offset: usize) -> usize {
        self.parent_of(offset).map_or(offset, |(_, offset)| offset)
    }
}

impl Places for Sheet {
    fn locate(&self, offset: usize) -> Location {
        if let Some((parent, offset)) = self.parent_of(offset) {
            let location = parent.places.locate(offset);
            return Location {
                file: location.file.clone().or(Some(parent.file.clone())),
                ..location
            };
        }
        let (row, column) = (offset / COLUMNS, offset % COLUMNS);
        let heading = || {
            let cell = self.stored_row(0).find(|cell| usize::from(cell.column) == column);
            quoted(cell.map_or("", |cell| self.text_of(cell)))
        };
        let label = match &self.origin {
            Origin::Workbook(name) => format!("{}!{}{}", visible(name), letters(column), row + 1),
            Origin::Lists => format!("row {}, column {}", row + 1, column + 1),
            Origin::Objects if row == 0 => format!("field {}", heading()),
            Origin::Objects => format!("{}, field {}", self.row_name(offset), heading()),
            _ if row == 0 => format!("column {}", heading()),
            _ => format!("{}, column {}", self.row_name(offset), heading()),
        };
        let place = Place { line: row as u64 + 1, column: column as u64 + 1 };
        Location { place, label: Some(label), file: None }
    }

    fn row_name(&self, offset: usize) -> String {
        if let Some((parent, offset)) = self.parent_of(offset) {
            return parent.places.row_name(offset);
        }
        let row = offset / COLUMNS;
        match self.origin {
            Origin::Objects => format!("object {row}"),
            Origin::Frame => format!("row {}", row.saturating_sub(1)),
            _ => format!("row {}", row + 1),
        }
    }

    fn is_hidden(&self, offset: usize) -> bool {
        match self.parent_of(offset) {
            Some((parent, offset)) => parent.places.is_hidden(offset),
            None => self.hidden_columns.get(offset % COLUMNS) == Some(&true),
        }
    }
}

/// The error for rows or a column that could be meant or not.
pub(crate) fn hidden_error(cause: impl Into<String>) -> ReadError {
    let [with, without] = ["use", "skip"].map(|choice| setting("hidden", choice));
    ReadError::new(
        cause,
        format!("add {with} to read what is hidden, or {without} to leave it out"),
    )
}

/// A, B, …, Z, AA, ….
fn letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    (column / 26).checked_sub(1).map_or_else(String::new, letters) + last.encode_utf8(&mut [0; 4])
}

#[cold]
fn too_large() -> ReadError {
    let cause = format!(
        "a table has at most {COLUMNS} columns, {CELLS} cells of at most {CELL_BYTES} bytes, \
         and {} GiB of text",
        SHEET_BYTES >> 30
    );
    ReadError::new(cause, "remove any stray cells far from the table, or split it")
}
