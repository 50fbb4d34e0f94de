//! Where input comes from.

use std::fmt;
use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

use encoding_rs::Encoding;

use crate::document::{self, Array, Column, Content, Document, Hidden, Sheet, json};
use crate::error::{ReadError, Result, count, quoted, unreadable, visible};
use crate::text::{Bytes, Text, undecodable};

/// A file, a stream or a table in memory, with the name that messages call it by.
///
/// Text, JSON and workbooks are told apart by their content. Text is UTF-8, unless it has a
/// byte-order mark or [`with_encoding`](Self::with_encoding) names another encoding.
pub struct Source<'a> {
    name: String,
    body: Body<'a>,
    encoding: Option<&'static Encoding>,
    /// The sheet of a workbook, or the list of a JSON document.
    part: Option<String>,
    /// For a plan, the sheet to take if there is one of this name, and none is asked for.
    usual_sheet: Option<&'static str>,
    /// Arguments have no lines and columns that the user could look up.
    has_lines: bool,
    hidden: Option<Hidden>,
}

enum Body<'a> {
    /// With their length, where it is known.
    Bytes(Bytes<'a>, Option<u64>),
    Sheet(Sheet),
    Array(Array<'a>),
}

impl<'a> Source<'a> {
    fn new(name: &str, body: Body<'a>) -> Self {
        let name = visible(name);
        Self {
            name,
            body,
            encoding: None,
            part: None,
            usual_sheet: None,
            has_lines: true,
            hidden: None,
        }
    }

    /// Opens a file. `book.xlsx#Stock` picks a sheet, unless a file has that whole name.
    ///
    /// # Errors
    /// If it cannot be opened, or is a folder.
    pub fn open(path: impl AsRef<Path>) -> std::result::Result<Self, ReadError> {
        let (path, part) = split(path.as_ref());
        let name = path.to_string_lossy();
        let refuse = |error: ReadError| error.in_file(&visible(&name));
        let file = File::open(path).map_err(|error| refuse(unreadable(&error)))?;
        let facts = file.metadata().map_err(|error| refuse(unreadable(&error)))?;
        if facts.is_dir() {
            return Err(refuse(ReadError::new("this is a folder", "name a file inside it")));
        }
        let body = Body::Bytes(Box::new(file), facts.is_file().then_some(facts.len()));
        Ok(Self { part: part.map(str::to_owned), ..Self::new(&name, body) })
    }

    /// The file that [`open`](Self::open) would read.
    pub fn file_of(path: &Path) -> &Path {
        split(path).0
    }

    /// Any stream, such as standard input. It needs no buffer.
    pub fn reader(name: &str, reader: impl Read + Send + 'a) -> Self {
        Self::new(name, Body::Bytes(Box::new(reader), None))
    }

    /// Text or bytes in memory.
    pub fn bytes(name: &str, bytes: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        let bytes = bytes.as_ref();
        Self::new(name, Body::Bytes(Box::new(bytes), Some(bytes.len() as u64)))
    }

    /// The arguments of a command, read as if a space stood between them.
    pub fn arguments(arguments: &[impl AsRef<str>]) -> Self {
        let words: Vec<&str> = arguments.iter().map(AsRef::as_ref).collect();
        Self { has_lines: false, ..Self::reader("the arguments", Cursor::new(words.join(" "))) }
    }

    /// A table of named columns, such as a data frame. Messages count its rows from 0.
    ///
    /// # Errors
    /// If the columns differ in length, or have more than 100,000,000 cells.
    pub fn columns<'c>(
        name: &str,
        columns: impl IntoIterator<Item = (impl Into<String>, Column<'c>)>,
    ) -> std::result::Result<Self, ReadError> {
        let columns: Vec<_> =
            columns.into_iter().map(|(name, cells)| (name.into(), cells)).collect();
        let sheet = Sheet::of_columns(&columns).map_err(|error| error.in_file(&visible(name)))?;
        Ok(Self::new(name, Body::Sheet(sheet)))
    }

    /// Bare numbers in rows of `width`: a matrix of costs, a grid, or with a width of 1 a list.
    ///
    /// # Errors
    /// If the cells do not fill their rows.
    pub fn grid(
        name: &str,
        width: usize,
        cells: Column<'a>,
    ) -> std::result::Result<Self, ReadError> {
        if width == 0 || !cells.len().is_multiple_of(width) {
            let cause = format!("{} cannot fill rows of {width}", count(cells.len(), "cell"));
            return Err(ReadError::new(cause, "give whole rows").in_file(&visible(name)));
        }
        Ok(Self::new(name, Body::Array(Array { cells, width, margins: None })))
    }

    /// A tableau, to be read as the seats. `costs` has a row for each supply, and in it a cell for
    /// each demand.
    ///
    /// # Errors
    /// If the lengths do not agree, or one is 0.
    pub fn tableau(
        name: &str,
        supplies: Column<'a>,
        demands: Column<'a>,
        costs: Column<'a>,
    ) -> std::result::Result<Self, ReadError> {
        let (rows, width, cells) = (supplies.len(), demands.len(), costs.len());
        if cells == 0 || rows.checked_mul(width) != Some(cells) {
            let cause = format!("{} for a tableau of {rows} x {width}", count(cells, "cost"));
            let fix = "give a cost for each pair of a supply and a demand, and at least one";
            return Err(ReadError::new(cause, fix).in_file(&visible(name)));
        }
        let margins = Some([supplies, demands]);
        Ok(Self::new(name, Body::Array(Array { cells: costs, width, margins })))
    }

    /// Picks a sheet of a workbook, or one of several lists in a JSON document.
    #[must_use]
    pub fn with_sheet(self, name: &str) -> Self {
        Self { part: Some(name.to_owned()), ..self }
    }

    /// Decodes text as `gbk`, `windows-1252` or any other encoding, under a label that web browsers
    /// know. A byte-order mark takes precedence, and so does an encoding that was named before. JSON
    /// and plans stay UTF-8.
    ///
    /// # Errors
    /// If no encoding has this label.
    pub fn with_encoding(self, label: &str) -> std::result::Result<Self, ReadError> {
        let encoding = Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
            let fix =
                "try utf-8, utf-16le, windows-1252, windows-1251, gbk, big5, shift_jis or euc-kr";
            ReadError::new(format!("{} is not a known encoding", quoted(label)), fix)
        })?;
        Ok(Self { encoding: self.encoding.or(Some(encoding)), ..self })
    }

    /// Expects a file that we may have written ourselves: in UTF-8, or with a sheet of this name.
    #[must_use]
    pub fn for_a_plan(self, usual_sheet: &'static str) -> Self {
        Self { usual_sheet: Some(usual_sheet), ..self }
    }

    /// Says what to do with the rows and columns that a sheet hides. Without it they are refused.
    #[must_use]
    pub fn with_hidden(self, hidden: Hidden) -> Self {
        Self { hidden: Some(hidden), ..self }
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Runs a reader on the content and any part of it that is still to be picked, and puts this
    /// source's name on its errors.
    pub fn content<T>(
        self,
        reader: impl FnOnce(Content<'a>, Option<&str>) -> Result<T>,
    ) -> Result<T> {
        let (part, mut is_utf8) = (self.part.as_deref(), self.usual_sheet.is_some());
        let content = match self.body {
            Body::Sheet(sheet) => Ok(Content::Sheet(sheet)),
            Body::Array(array) => Ok(Content::Array(array)),
            Body::Bytes(bytes, length) => {
                Text::raw(bytes, length).and_then(|raw| match raw.is_workbook() {
                    true => workbook(raw, part, self.usual_sheet, self.hidden).map(Content::Sheet),
                    false => {
                        is_utf8 |= json::find(raw.head()).is_some();
                        raw.decoded(self.encoding.filter(|_| !is_utf8)).map(Content::Text)
                    }
                })
            }
        };
        content.and_then(|content| reader(content, part)).map_err(|mut error| {
            if is_utf8 && error.file().is_none() && error.reason() == undecodable().reason() {
                error = error.with_fix("save it as UTF-8, which JSON and plans always are".into());
            }
            if self.has_lines { error } else { error.without_place() }.in_file(&self.name)
        })
    }

    /// Runs a reader on a table of any format.
    pub fn document<T>(self, reader: impl FnOnce(Document) -> Result<T>) -> Result<T> {
        self.content(|content, part| reader(content.into_document(part)?))
    }

    /// Runs a reader on decoded text. Cells that are all numbers count as lines of them.
    pub fn read<T>(self, reader: impl FnOnce(Text<'a>) -> Result<T>) -> Result<T> {
        self.content(|content, part| match content {
            Content::Text(_) if part.is_some() => Err(document::no_parts()),
            Content::Text(text) => reader(text),
            Content::Array(array) => reader(Text::of(array.as_list())?),
            Content::Sheet(sheet) => reader(Text::of(sheet.as_list().ok_or_else(|| {
                ReadError::new("this is a table, where a list is needed", "give the numbers alone")
            })?)?),
        })
    }
}

#[cfg(feature = "workbooks")]
fn workbook(
    raw: Text,
    wanted: Option<&str>,
    usual: Option<&str>,
    hidden: Option<Hidden>,
) -> Result<Sheet> {
    document::workbook::read(&raw.into_bytes()?, wanted, usual, hidden)
}

#[cfg(not(feature = "workbooks"))]
fn workbook(_: Text, _: Option<&str>, _: Option<&str>, _: Option<Hidden>) -> Result<Sheet> {
    let fix = "save the sheet as CSV, or build with the feature `workbooks`";
    Err(ReadError::new("this is a workbook or an archive, not text", fix))
}

/// The longest start of the path that is a file, and what follows its `#`.
fn split(path: &Path) -> (&Path, Option<&str>) {
    let text =
        path.to_str().filter(|text| text.contains('#') && !path.exists()).unwrap_or_default();
    let mut cuts =
        text.rmatch_indices('#').map(|(at, _)| (Path::new(&text[..at]), &text[at + 1..]));
    cuts.find(|(file, _)| file.is_file()).map_or((path, None), |(file, part)| (file, Some(part)))
}

impl fmt::Debug for Source<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").field("name", &self.name).finish_non_exhaustive()
    }
}
