//! The one form in which every table reaches the readers, whatever it came from.
//!
//! Text is cut into cells as it is read. A workbook, JSON, a data frame or a join is stored as a
//! [`Sheet`] first. Either way the readers see rows of typed cells that know their places.

#[cfg(feature = "workbooks")]
mod archive;
mod frame;
pub(super) mod json;
mod sheet;
#[cfg(feature = "workbooks")]
pub(super) mod workbook;

pub(super) use frame::{Array, float_text};
pub use frame::{Column, Value};
pub(super) use sheet::{Joined, Origin, Sheet, Side};

use super::error::{ReadError, Result};
use super::table::{Records, Separator};
use super::text::Text;

/// A whole table in memory.
pub(super) enum Document {
    Text(String),
    Sheet(Sheet),
}

impl Document {
    /// Its rows from the top. Only text needs the separator.
    pub(super) fn records(&self, separator: Separator) -> Records<'_> {
        match self {
            Self::Text(text) => Records::of_text(text, separator),
            Self::Sheet(sheet) => Records::of_sheet(sheet),
        }
    }

    /// Whether a program made it in memory, where positions count from 0.
    pub(super) fn is_frame(&self) -> bool {
        self.records(Separator::ALL[0]).is_frame()
    }

    /// The separators that are worth trying.
    pub(super) fn separators(&self) -> &'static [Separator] {
        match self {
            Self::Text(_) => &Separator::ALL,
            Self::Sheet(_) => &Separator::ALL[..1],
        }
    }
}

/// What a source turns out to hold. Text is still a stream, since a list need not fit in memory.
pub(super) enum Content<'a> {
    Text(Text<'a>),
    Sheet(Sheet),
    Array(Array<'a>),
}

impl Content<'_> {
    /// `part` is what followed the `#` in the name of the file.
    pub(super) fn into_document(self, part: Option<&str>) -> Result<Document> {
        match self {
            Self::Text(text) => {
                let text = text.into_string()?;
                if let Some(range) = json::find(&text) {
                    return json::read(&text, range, part).map(Document::Sheet);
                }
                part.map_or(Ok(Document::Text(text)), |_| Err(no_parts()))
            }
            Self::Sheet(sheet) => Ok(Document::Sheet(sheet)),
            Self::Array(_) => Err(ReadError::new("an array has no header", "give named columns")),
        }
    }
}

pub(super) fn no_parts() -> ReadError {
    ReadError::new("this is plain text, which has no sheets", "leave out the # and what follows")
}
