//! One sheet of an .xlsx, .xls or .ods workbook.
//!
//! The library `calamine` gives the values. A module for each format adds what it leaves out.

mod allowance;
mod archive;
mod display;
mod ods;
mod values;
mod xls;
mod xlsx;

use std::io::Cursor;

use allowance::{Allowance, damaged};
use archive::{Archive, Format};
use calamine::{Data, DataRef, Ods, Reader, SheetType, SheetVisible, Xls, XlsOptions, Xlsx};
use display::Display;

use super::sheet::{Hidden, Origin, Sheet};
use crate::cell::{CellKind, UNCOMPUTED, filled};
use crate::chars::same_header;
use crate::currency::is_amount;
use crate::error::{ReadError, Result, as_typed, quoted, some_of};

/// Cells that are examined to tell data from prose.
const SAMPLE: usize = 1000;

/// Reads the sheet called `wanted`; or else `usual`, if there is one; or else the only one with data.
pub(crate) fn read(
    bytes: &[u8],
    wanted: Option<&str>,
    usual: Option<&str>,
    hidden: Option<Hidden>,
) -> Result<Sheet> {
    // The library trusts some of the lengths in a file.
    let outcome = std::panic::catch_unwind(|| {
        let mut book = Book::open(bytes)?;
        let (name, note) = book.choose(wanted, usual)?;
        let mut display = book.display(&name)?;
        display.percentages.sort_unstable();
        let mut sheet = book.sheet(&name, &display.percentages, usize::MAX)?;
        sheet.notes.extend(note);
        display.apply(&mut sheet, hidden, book.allowance)?;
        sheet.check_bare_numbers().map(|()| sheet)
    });
    outcome.unwrap_or_else(|_| Err(damaged("its parts do not fit together")))
}

type Bytes<'a> = Cursor<&'a [u8]>;

enum File<'a> {
    Xlsx(Box<Xlsx<Bytes<'a>>>, Archive<'a>, xlsx::Index),
    Xls(Box<Xls<Bytes<'a>>>, &'a [u8]),
    Ods(Box<Ods<Bytes<'a>>>, Archive<'a>),
}

struct Book<'a> {
    file: File<'a>,
    allowance: Allowance,
}

impl<'a> Book<'a> {
    fn open(bytes: &'a [u8]) -> Result<Self> {
        let (allowance, cursor) = (Allowance::of(bytes), Cursor::new(bytes));
        let file = match bytes
            .starts_with(b"PK")
            .then(|| archive::open(bytes, allowance))
            .transpose()?
        {
            Some((mut archive, Format::Xlsx)) => {
                let index = xlsx::Index::read(&mut archive)?;
                File::Xlsx(Xlsx::new(cursor).map_err(damaged)?.into(), archive, index)
            }
            Some((mut archive, Format::Ods)) => {
                ods::check_repeats(&mut archive, allowance)?;
                File::Ods(Ods::new(cursor).map_err(damaged)?.into(), archive)
            }
            None => {
                let mut options = XlsOptions::default();
                options.max_cells = allowance.cells as usize;
                File::Xls(Xls::new_with_options(cursor, options).map_err(damaged)?.into(), bytes)
            }
        };
        Ok(Self { file, allowance })
    }

    /// The name of the sheet, and a note if others were passed over.
    fn choose(
        &mut self,
        wanted: Option<&str>,
        usual: Option<&str>,
    ) -> Result<(String, Option<String>)> {
        let mut sheets = match &self.file {
            File::Xlsx(file, ..) => file.sheets_metadata().to_vec(),
            File::Xls(file, _) => file.sheets_metadata().to_vec(),
            File::Ods(file, _) => file.sheets_metadata().to_vec(),
        };
        sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
        let names = || sheets.iter().map(|sheet| &sheet.name);
        let find = |name: &str| {
            let exact = names().find(|other| *other == name);
            exact.or_else(|| names().find(|other| same_header(other, name))).cloned()
        };
        if let Some(wanted) = wanted {
            return find(wanted).map(|name| (name, None)).ok_or_else(|| {
                let fix = format!("use one of {}", some_of(names().map(|name| quoted(name))));
                ReadError::new(format!("there is no sheet {}", quoted(wanted)), fix)
            });
        }
        if let Some(name) = usual.and_then(find) {
            return Ok((name, None));
        }
        let (mut data, mut prose) = (Vec::new(), Vec::new());
        // A few are enough for the message, however many the file claims.
        for sheet in sheets.iter().filter(|sheet| sheet.visible == SheetVisible::Visible).take(100)
        {
            let start = self.sheet(&sheet.name, &[], SAMPLE)?;
            if start.area() > 0 {
                if is_prose(&start) { &mut prose } else { &mut data }.push(&*sheet.name);
            }
        }
        let list = |names: &[&str]| some_of(names.iter().map(|name| quoted(name)));
        if data.is_empty() {
            data = std::mem::take(&mut prose);
        }
        match data[..] {
            [only] if sheets.len() <= 100 => {
                let note = || {
                    format!(
                        "the sheet {} was read, and {} skipped as prose",
                        quoted(only),
                        list(&prose)
                    )
                };
                Ok((only.to_owned(), (!prose.is_empty()).then(note)))
            }
            [] => Err(ReadError::new("no visible sheet holds data", "pick one, as in FILE#Sheet1")),
            _ => {
                let fix = format!("pick one, as in FILE#{}", as_typed(data[0]));
                Err(ReadError::new(format!("the sheets {} hold data", list(&data)), fix))
            }
        }
    }

    fn display(&mut self, name: &str) -> Result<Display> {
        match &mut self.file {
            File::Xlsx(file, archive, index) => {
                let cells = file.worksheet_cells_reader(name).map_err(damaged)?;
                let formats = cells.styles().iter().map(|style| style.number_format.as_ref());
                let percentages = formats.map(|format| {
                    format.is_some_and(|format| display::is_percentage(&format.format_code))
                });
                index.display(archive, name, &percentages.collect::<Vec<_>>())
            }
            File::Xls(file, bytes) => {
                let position = file.sheets_metadata().iter().position(|sheet| sheet.name == name);
                xls::display(bytes, position.unwrap_or(usize::MAX))
            }
            File::Ods(_, archive) => ods::display(archive, name),
        }
    }

    /// The values of the first `most` cells. `percentages` must be in order.
    fn sheet(&mut self, name: &str, percentages: &[[usize; 2]], most: usize) -> Result<Sheet> {
        let (mut sheet, allowance) =
            (Sheet::new(Origin::Workbook(name.to_owned())), self.allowance);
        // Takes `None` for a formula that has not been computed, and says whether to go on.
        let mut add = |at: [usize; 2], value: Option<&Data>| {
            match value {
                Some(value) => {
                    values::push(&mut sheet, at, value, percentages.binary_search(&at).is_ok())?
                }
                None => sheet.push(at, UNCOMPUTED, CellKind::Uncomputed)?,
            }
            allowance.check_cells(sheet.area() as u64)?;
            allowance.check_bytes(sheet.text_bytes() as u64)?;
            Ok::<_, ReadError>(sheet.places().len() < most)
        };
        let range = match &mut self.file {
            File::Xls(file, _) => file.worksheet_range(name).map_err(damaged)?,
            File::Ods(file, _) => file.worksheet_range(name).map_err(damaged)?,
            // Streamed, because the range that a sheet claims may be far larger than its cells.
            File::Xlsx(file, _, index) => {
                let mut cells = file.worksheet_cells_reader(name).map_err(damaged)?;
                while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
                    let is_placeholder = cell.formula.is_some()
                        && (index.is_uncomputed || cell.value == DataRef::Empty);
                    let value = (!is_placeholder).then(|| cell.value.into());
                    if !add([cell.pos.0 as usize, cell.pos.1 as usize], value.as_ref())? {
                        break;
                    }
                }
                calamine::Range::empty()
            }
        };
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            if !add([top as usize + row, left as usize + column], Some(value))? {
                break;
            }
        }
        Ok(sheet.finish())
    }
}

/// Whether a sheet has at most one number, and at most one row of several short cells.
fn is_prose(sheet: &Sheet) -> bool {
    let (mut numbers, mut records, mut cursor, mut row) = (0, 0, Default::default(), Vec::new());
    while sheet.next_row(&mut cursor, &mut row) {
        let texts =
            || row[..filled(&row)].iter().map(|cell| &*cell.text).filter(|text| !text.is_empty());
        numbers += texts().filter(|text| is_amount(text)).count();
        let is_short = |text: &str| text.split_whitespace().nth(3).is_none();
        records += usize::from(texts().count() > 1 && texts().all(is_short));
        row.clear();
    }
    numbers < 2 && records < 2 && sheet.places().len() < SAMPLE
}
