//! A table that is stored cell by cell.

use crate::cell::{Cell, CellKind, Separator};
use crate::chars::trim;
use crate::error::{ReadError, Result, quoted, visible};
use crate::limits::{CELL_BYTES, CELLS, COLUMNS, SHEET_BYTES};
use crate::place::{Location, Place};

/// A table that is stored cell by cell. Only the filled cells take memory.
// A cell's offset is its row times [`COLUMNS`], plus its column.
#[derive(Debug)]
pub struct Sheet {
    text: String,
    /// In the order of their rows.
    cells: Vec<Stored>,
    rows: usize,
    /// From the first to past the last that is in use.
    columns: [usize; 2],
    pub(crate) origin: Origin,
    pub(super) switches: Vec<(String, bool)>,
}

#[derive(Debug)]
struct Stored {
    row: u32,
    column: u16,
    kind: CellKind,
    text: [u32; 2],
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
        let (text, cells, switches) = Default::default();
        Self { text, cells, rows: 0, columns: [COLUMNS, 0], origin, switches }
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
        if !self.cells.is_sorted_by_key(|cell| cell.row) {
            self.cells.sort_by_key(|cell| cell.row);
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

    #[cfg(feature = "workbooks")]
    pub(crate) fn text_bytes(&self) -> usize {
        self.text.len()
    }

    /// Whether its first row is the header, and every other row is data.
    pub(crate) fn is_regular(&self) -> bool {
        !matches!(self.origin, Origin::Workbook(_) | Origin::Lists)
    }

    /// Fills `cells` with a row, whose first stored cell is at `next`. False past the end.
    #[inline]
    pub(crate) fn row<'a>(
        &'a self,
        row: usize,
        next: &mut usize,
        cells: &mut Vec<Cell<'a>>,
    ) -> bool {
        if row >= self.rows {
            return false;
        }
        let [first, end] = self.columns;
        // A record's missing value is a gap, and never a blank line.
        let kind = if self.is_regular() { CellKind::Quoted } else { CellKind::Bare };
        let empty = |column| Cell { text: "".into(), offset: row * COLUMNS + column, kind };
        cells.extend((first..end).map(empty));
        while let Some(stored) = self.cells.get(*next).filter(|cell| cell.row as usize == row) {
            let cell = &mut cells[usize::from(stored.column) - first];
            (cell.text, cell.kind) = (self.text_of(stored).into(), stored.kind);
            *next += 1;
        }
        true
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
        let (mut text, mut next, mut cells) = (String::new(), 0, Vec::new());
        for row in 0..self.rows {
            cells.clear();
            self.row(row, &mut next, &mut cells);
            text += cells.iter().map(|cell| &*cell.text).collect::<Vec<_>>().join("\t").trim_end();
            text.push('\n');
        }
        Some(text)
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
