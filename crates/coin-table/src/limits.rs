//! Bounds on the input, far above real use, so that a wrong file is refused and not swallowed.

/// Numbers in one list, or in all the cases of a counted layout.
pub(crate) const NUMBERS: usize = 500_000_000;

/// Bytes of a table, plan or DIMACS file. Lists are streamed, and have no such limit.
pub(crate) const FILE_BYTES: u64 = 4 << 30;

/// Bytes of one number or word.
pub(crate) const WORD_BYTES: usize = 1000;

/// Bytes of one cell of a table, and so of a name.
pub(crate) const CELL_BYTES: usize = 1 << 17;

/// Columns of a table.
pub(crate) const COLUMNS: usize = 20_000;

/// Cells of a matrix, or of a table that is not text, the empty ones included.
pub const CELLS: usize = 100_000_000;

/// Bytes of text in a table that is not text.
pub(crate) const SHEET_BYTES: usize = 2 << 30;

/// Cells of the largest workbook. A small file is allowed fewer.
#[cfg(feature = "workbooks")]
pub(crate) const WORKBOOK_CELLS: u64 = 30_000_000;

/// Objects within objects, in a table in JSON.
pub(crate) const JSON_DEPTH: usize = 32;

/// Lines within which a header must come.
pub const TITLE_LINES: usize = 100;

/// Bytes that are examined to tell a list from a table.
pub const HEAD_BYTES: usize = 1 << 16;

/// Decimal places of an amount or a price, and by default of a cost.
pub const DECIMALS: u32 = 9;
