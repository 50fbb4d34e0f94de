//! Tables that are made from the cells of others, as by a join.

use super::content::Document;
use super::sheet::{Lineage, Origin, Parent, Places, Sheet};
use crate::cell::{Cell, Separator};
use crate::error::Result;

/// A table that cells are taken from.
#[derive(Debug)]
pub struct Input {
    /// What messages call it.
    pub file: String,
    /// Its content.
    pub document: Document,
    /// What separates its cells, which bears on how its numbers are read.
    pub separator: Separator,
}

/// Collects a table row by row, from the header on. Each cell keeps its place in its own file.
#[derive(Debug)]
pub struct Derived {
    sheet: Sheet,
    lineage: Lineage,
    rows: usize,
}

impl Derived {
    /// Takes, for each column, the position of its table among the inputs.
    pub fn new(input_of_column: Vec<usize>) -> Self {
        let lineage = Lineage { parent_of_column: input_of_column, ..Lineage::default() };
        Self { sheet: Sheet::new(Origin::Frame), lineage, rows: 0 }
    }

    /// Adds a row with a cell for each column.
    ///
    /// # Errors
    /// Past the limits of a stored table.
    #[inline]
    pub fn push<'c, 't: 'c>(&mut self, row: impl IntoIterator<Item = &'c Cell<'t>>) -> Result<()> {
        for (column, cell) in row.into_iter().enumerate() {
            self.sheet.push([self.rows, column], &cell.text, cell.kind)?;
            self.lineage.offsets.push(cell.offset);
        }
        self.rows += 1;
        Ok(())
    }

    /// The table, which keeps its inputs to name the places of their cells.
    pub fn finish(mut self, inputs: impl IntoIterator<Item = Input>) -> Document {
        let (mut has_doubtful_cells, sheet) = (false, &mut self.sheet);
        let parent = |Input { file, document, separator }| {
            let places: Box<dyn Places> = match document {
                Document::Text(text) => Box::new(text),
                Document::Sheet(input) => {
                    has_doubtful_cells |= input.has_doubtful_cells();
                    sheet.has_hidden_rows |= input.has_hidden_rows;
                    Box::new(input)
                }
            };
            Parent { file, places, separator }
        };
        self.lineage.parents = inputs.into_iter().map(parent).collect();
        self.lineage.has_doubtful_cells = has_doubtful_cells;
        self.sheet.origin = Origin::Derived(Box::new(self.lineage));
        Document::Sheet(self.sheet.finish())
    }
}
