//! Bounds on the input, far above real use, so that a wrong file is refused and not swallowed.

/// Numbers in one list, or in all the cases of a counted layout.
pub(super) const NUMBERS: usize = 500_000_000;

/// Bytes of a table, plan or DIMACS file. Lists are streamed, and have no such limit.
pub(super) const FILE_BYTES: u64 = 4 << 30;

/// Bytes of one number or word.
pub(super) const WORD_BYTES: usize = 1000;

/// Bytes of one cell of a table, and so of a name.
pub(super) const CELL_BYTES: usize = 1 << 17;

/// Columns of a table.
pub(super) const COLUMNS: usize = 20_000;

/// Cells of a table that is not text, the empty ones included, and the bytes of their text.
pub(super) const CELLS: usize = 100_000_000;
pub(super) const SHEET_BYTES: usize = 2 << 30;

/// Cells of the largest workbook. A small file is allowed fewer.
#[cfg(feature = "workbooks")]
pub(super) const WORKBOOK_CELLS: u64 = 30_000_000;

/// Objects within objects, in a table in JSON.
pub(super) const JSON_DEPTH: usize = 32;

/// Bytes that are examined to tell UTF-8 from a named encoding.
pub(super) const ENCODING_BYTES: usize = 64 << 20;

/// Lines within which a header must come.
pub(super) const TITLE_LINES: usize = 100;

/// Bytes that are examined to tell a list from a table.
pub(super) const HEAD_BYTES: usize = 1 << 16;

/// Decimal places of a cost or a share.
pub(super) const DECIMALS: u32 = 9;

/// Nodes of a DIMACS problem beyond one for each byte of its file. Each costs the solver memory.
pub(super) const SPARE_NODES: usize = 1 << 20;
