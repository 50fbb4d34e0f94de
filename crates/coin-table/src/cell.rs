//! Cells, and what separates them.

use std::borrow::Cow;

use crate::error::ReadError;

/// What stands between two cells of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    /// This character.
    Byte(u8),
    /// A full-width comma or semicolon, or this ASCII twin of it, since people mix the two.
    Wide(u8),
    /// At least this many blanks.
    Blanks(usize),
}

impl Separator {
    /// In order of preference.
    pub const ALL: [Self; 8] = [
        Self::Byte(b'\t'),
        Self::Byte(b';'),
        Self::Byte(b','),
        Self::Byte(b'|'),
        Self::Wide(b';'),
        Self::Wide(b','),
        Self::Blanks(2),
        Self::Blanks(1),
    ];

    /// Whether cells are aligned with spaces, so that none can be empty.
    pub fn is_blanks(self) -> bool {
        matches!(self, Self::Blanks(_))
    }

    /// Its length in bytes, if `rest` starts with it.
    #[inline]
    pub(crate) fn length_at(self, rest: &[u8]) -> Option<usize> {
        match self {
            Self::Byte(byte) | Self::Wide(byte) if rest.first() == Some(&byte) => Some(1),
            Self::Byte(_) => None,
            Self::Wide(byte) => rest.starts_with(&[0xEF, 0xBC, byte + 0x60]).then_some(3),
            Self::Blanks(least) => {
                let run = rest.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
                (run >= least || rest[..run].contains(&b'\t')).then_some(run)
            }
        }
    }
}

/// How a cell was stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CellKind {
    /// Text between separators, which may be a comment or part of a list.
    #[default]
    Bare,
    /// Text that is one cell beyond doubt.
    Quoted,
    /// A number that its source stored as one, so any point in it is a decimal point.
    Number,
    /// It stands in a row that a join added, which its own table does not have.
    Added,
    /// A merged cell covers it, and it has that cell's text.
    Merged,
    /// A formula that no spreadsheet has computed.
    Uncomputed,
}

/// The text of a [`CellKind::Uncomputed`].
pub(crate) const UNCOMPUTED: &str = "=...";

/// How to make a workbook hold the values of its formulas.
pub(crate) const HOW_TO_COMPUTE: &str = "open the file in a spreadsheet, have it recalculate everything \
    (Ctrl+Alt+F9 in Excel, Ctrl+Shift+F9 in LibreOffice), and save it again";

impl CellKind {
    /// The error for a cell of this kind in the place of a number, if it cannot be one.
    pub(crate) fn refusal(self) -> Option<ReadError> {
        match self {
            Self::Merged => Some(ReadError::new(
                "this cell is merged with another, so its number could be for each or for all together",
                "unmerge them, and give each its own number",
            )),
            Self::Uncomputed => {
                Some(ReadError::new("this is a formula that has not been computed", HOW_TO_COMPUTE))
            }
            _ => None,
        }
    }
}

/// One cell of a table.
#[derive(Clone, Debug, Default)]
pub struct Cell<'a> {
    /// Unquoted and trimmed.
    pub text: Cow<'a, str>,
    /// What its table finds its place by. In text, that is its first byte.
    pub offset: usize,
    /// How it was stored.
    pub kind: CellKind,
}

/// The cells of one row.
pub type Row<'a> = [Cell<'a>];

/// The width of a row without its empty cells at the end.
#[inline]
pub fn filled(row: &Row) -> usize {
    row.iter().rposition(|cell| !cell.text.is_empty()).map_or(0, |last| last + 1)
}
