//! What a source turns out to hold.

use super::frame::Array;
use super::json;
use super::sheet::{Origin, Sheet};
use crate::cell::Separator;
use crate::error::{ReadError, Result};
use crate::text::Text;

/// A whole table in memory.
#[derive(Debug)]
pub enum Document {
    /// Lines that are still to be cut into cells.
    Text(String),
    /// Stored cells.
    Sheet(Sheet),
}

impl Document {
    /// Whether a program made it in memory, where positions count from 0.
    pub fn is_frame(&self) -> bool {
        matches!(self, Self::Sheet(sheet) if matches!(sheet.origin, Origin::Frame))
    }

    /// A field of the outermost object of JSON that is `true` or `false`, such as `directed`.
    pub fn switch(&self, name: &str) -> Option<bool> {
        let Self::Sheet(sheet) = self else { return None };
        sheet.switches.iter().find(|(field, _)| field == name).map(|&(_, is_on)| is_on)
    }

    /// The separators that are worth trying.
    pub(crate) fn separators(&self) -> &'static [Separator] {
        match self {
            Self::Text(_) => &Separator::ALL,
            Self::Sheet(_) => &Separator::ALL[..1],
        }
    }
}

/// What a source turns out to hold. Text is still a stream, since a list need not fit in memory.
#[derive(Debug)]
pub enum Content<'a> {
    /// A list, a table or JSON.
    Text(Text<'a>),
    /// A workbook's sheet or a data frame.
    Sheet(Sheet),
    /// Bare numbers in memory.
    Array(Array<'a>),
}

impl Content<'_> {
    /// `part` is what followed the `#` in the name of the file.
    pub fn into_document(self, part: Option<&str>) -> Result<Document> {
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

pub(crate) fn no_parts() -> ReadError {
    ReadError::new("this is plain text, which has no sheets", "leave out the # and what follows")
}
