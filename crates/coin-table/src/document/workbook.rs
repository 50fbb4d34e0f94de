//! One sheet of an .xlsx, .xls or .ods workbook.

use std::fmt::Display;
use std::io::Cursor;

use calamine::{Data, DataRef, Ods, Reader, SheetType, SheetVisible, Xls, XlsOptions, Xlsx};

use super::archive::{self, Format};
use super::frame::float_text;
use super::sheet::{Origin, Sheet};
use crate::cell::CellKind;
use crate::chars::same_header;
use crate::error::{ReadError, Result, quoted, some_of, visible};
use crate::limits::{SHEET_BYTES, WORKBOOK_CELLS};

/// Reads the sheet called `wanted`; or else `usual`, if there is one; or else the only one in use.
pub(crate) fn read(bytes: &[u8], wanted: Option<&str>, usual: Option<&str>) -> Result<Sheet> {
    // The library trusts some of the lengths in a file.
    let outcome = std::panic::catch_unwind(|| {
        let mut book = Book::open(bytes)?;
        let name = book.choose(wanted, usual)?;
        book.sheet(&name, false)
    });
    outcome.unwrap_or_else(|_| Err(damaged("its parts do not fit together")))
}

/// What a workbook of a given size may unpack to.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    pub(super) bytes: u64,
    cells: u64,
}

impl Allowance {
    fn of(file: &[u8]) -> Self {
        let more = 200 * file.len() as u64;
        let bytes = ((64 << 20) + more).min(SHEET_BYTES as u64);
        Self { bytes, cells: (2_000_000 + more).min(WORKBOOK_CELLS) }
    }

    pub(crate) fn check_bytes(self, bytes: u64) -> Result<()> {
        if bytes <= self.bytes {
            return Ok(());
        }
        let limit = self.bytes >> 20;
        let cause =
            format!("it unpacks to more than {limit} MiB, the limit for a workbook of its size");
        Err(ReadError::new(cause, "save the sheet as CSV"))
    }

    pub(crate) fn check_cells(self, cells: u64) -> Result<()> {
        if cells <= self.cells {
            return Ok(());
        }
        let limit = self.cells;
        let cause =
            format!("it spans more than {limit} cells, the limit for a workbook of its size");
        Err(ReadError::new(cause, "remove any stray cells far from the table, or save it as CSV"))
    }
}

pub(crate) fn damaged(why: impl Display) -> ReadError {
    let why = why.to_string();
    let cause =
        format!("this workbook cannot be read: {}", visible(&why[..why.floor_char_boundary(200)]));
    ReadError::new(cause, "check that it is whole and has no password, or save the sheet as CSV")
}

type Bytes<'a> = Cursor<&'a [u8]>;

enum File<'a> {
    Xlsx(Box<Xlsx<Bytes<'a>>>),
    Xls(Box<Xls<Bytes<'a>>>),
    Ods(Box<Ods<Bytes<'a>>>),
}

struct Book<'a> {
    file: File<'a>,
    allowance: Allowance,
}

impl<'a> Book<'a> {
    fn open(bytes: &'a [u8]) -> Result<Self> {
        let (allowance, cursor) = (Allowance::of(bytes), Cursor::new(bytes));
        let file = if bytes.starts_with(b"PK") {
            match archive::inspect(bytes, allowance)? {
                Format::Xlsx => File::Xlsx(Xlsx::new(cursor).map_err(damaged)?.into()),
                Format::Ods => File::Ods(Ods::new(cursor).map_err(damaged)?.into()),
            }
        } else {
            let mut options = XlsOptions::default();
            options.max_cells = allowance.cells as usize;
            File::Xls(Xls::new_with_options(cursor, options).map_err(damaged)?.into())
        };
        Ok(Self { file, allowance })
    }

    fn choose(&mut self, wanted: Option<&str>, usual: Option<&str>) -> Result<String> {
        let mut sheets = match &self.file {
            File::Xlsx(file) => file.sheets_metadata().to_vec(),
            File::Xls(file) => file.sheets_metadata().to_vec(),
            File::Ods(file) => file.sheets_metadata().to_vec(),
        };
        sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
        let names = || sheets.iter().map(|sheet| &sheet.name);
        let find = |name: &str| {
            let exact = names().find(|other| *other == name);
            exact.or_else(|| names().find(|other| same_header(other, name))).cloned()
        };
        if let Some(wanted) = wanted {
            return find(wanted).ok_or_else(|| {
                let fix = format!("use one of {}", some_of(names().map(|name| quoted(name))));
                ReadError::new(format!("there is no sheet {}", quoted(wanted)), fix)
            });
        }
        if let Some(name) = usual.and_then(find) {
            return Ok(name);
        }
        let mut used = Vec::new();
        // A few are enough for the message, however many the file claims.
        for sheet in sheets.iter().filter(|sheet| sheet.visible == SheetVisible::Visible).take(100)
        {
            if self.sheet(&sheet.name, true)?.area() > 0 {
                used.push(&sheet.name);
            }
        }
        match used[..] {
            [only] if sheets.len() <= 100 => Ok(only.clone()),
            [] => Err(ReadError::new("no visible sheet holds data", "pick one, as in FILE#Sheet1")),
            _ => {
                let names = some_of(used.iter().map(|name| quoted(name)));
                let fix = format!("pick one, as in FILE#{}", visible(used[0]));
                Err(ReadError::new(format!("the sheets {names} hold data"), fix))
            }
        }
    }

    /// With `peek`, it stops at the first cell.
    fn sheet(&mut self, name: &str, peek: bool) -> Result<Sheet> {
        let (mut sheet, allowance) =
            (Sheet::new(Origin::Workbook(name.to_owned())), self.allowance);
        let mut add = |at: [usize; 2], value: &Data| {
            push(&mut sheet, at, value)?;
            allowance.check_cells(sheet.area() as u64)?;
            allowance.check_bytes(sheet.text_bytes() as u64)?;
            Ok::<_, ReadError>(peek && sheet.area() > 0)
        };
        let range = match &mut self.file {
            File::Xls(file) => file.worksheet_range(name).map_err(damaged)?,
            File::Ods(file) => file.worksheet_range(name).map_err(damaged)?,
            // Streamed, because the range that a sheet claims may be far larger than its cells.
            File::Xlsx(file) => {
                let mut cells = file.worksheet_cells_reader(name).map_err(damaged)?;
                while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
                    let value = match cell.value {
                        // A program wrote this formula, and no spreadsheet has worked it out.
                        DataRef::Empty if cell.formula.is_some() => Data::String("=...".into()),
                        value => value.into(),
                    };
                    if add([cell.pos.0 as usize, cell.pos.1 as usize], &value)? {
                        break;
                    }
                }
                calamine::Range::empty()
            }
        };
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            if add([top as usize + row, left as usize + column], value)? {
                break;
            }
        }
        Ok(sheet.finish())
    }
}

/// Dates, truth values and errors become text that is no number.
fn push(sheet: &mut Sheet, at: [usize; 2], value: &Data) -> Result<()> {
    let text = match value {
        Data::Empty => return Ok(()),
        Data::String(text) if text.trim().is_empty() => return Ok(()),
        Data::String(text) => return sheet.push(at, text, CellKind::Quoted),
        Data::Int(value) => {
            return sheet.push(at, itoa::Buffer::new().format(*value), CellKind::Number);
        }
        Data::Float(value) => {
            let mut buffer = zmij::Buffer::new();
            return sheet.push(at, float_text(as_shown(*value), &mut buffer), CellKind::Number);
        }
        Data::DateTime(time) if time.is_duration() => format!("{} days", time.as_f64()),
        Data::DateTime(time) => match time.to_ymd_hms_milli() {
            (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, second, _) => {
                format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}")
            }
        },
        other => other.to_string(),
    };
    sheet.push(at, &text, CellKind::Quoted)
}

/// Rounded to the 15 significant digits that a spreadsheet shows.
fn as_shown(value: f64) -> f64 {
    if zmij::Buffer::new().format(value).len() <= 16 {
        return value;
    }
    format!("{value:.14e}").parse().unwrap_or(value)
}
