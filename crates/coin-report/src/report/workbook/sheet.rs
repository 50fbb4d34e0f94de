//! A listing as a sheet. Its headers are the same in any words, so that programs can read it.

use rust_xlsxwriter::{Format, FormatAlign, IgnoreError, Worksheet, XlsxError};
use unicode_width::UnicodeWidthStr;

use super::cells::{cost_pattern, number_pattern, set_up, writable, write_number};
use crate::caption::Caption;
use crate::numbers::roughly;
use crate::report::listing::{Cell, Kind, Listing};

const WIDEST_COLUMN: usize = 60;
/// In characters. A wider sheet is printed in landscape.
const WIDEST_UPRIGHT: usize = 110;
const MOST_PAGE_BREAKS: usize = 1023;
/// After a number, as wide as the header's indent. LibreOffice loses the indents of neighbouring cells.
const GAP: &str = "_W_(";
const INK: u32 = 0x1f2937;

struct Column {
    header: String,
    kind: Kind,
    /// Of the listing's column that fills it.
    source: usize,
    is_label: bool,
    widest_text: usize,
    largest: f64,
    places: u32,
}

/// If it `is_paged`, each value of the first column starts a printed page.
pub(super) fn fill(
    sheet: &mut Worksheet,
    caption: &Caption,
    listing: Listing<'_>,
    is_paged: bool,
) -> Result<(), XlsxError> {
    set_up(sheet.set_name(listing.sheet)?).set_freeze_panes(1, 0)?.set_repeat_rows(0, 0)?;
    let mut columns = columns(&listing, caption);
    let (mut last_row, mut breaks, mut first_cell) = (0, Vec::new(), String::new());
    for (row, cells) in (1..).zip(listing.rows.map(|row| row.cells)) {
        for (index, column) in (0..).zip(&mut columns) {
            let cell = &cells[column.source];
            if let Cell::Number(number) = *cell {
                write_number(sheet, (row, index), number, None)?;
                column.largest = roughly(number).abs().max(column.largest);
                column.places = number.places().max(column.places);
                continue;
            }
            let words = cell.words();
            let words = if column.is_label { caption.label(words).unwrap_or("") } else { words };
            column.widest_text = words.width().max(column.widest_text);
            sheet.write_string(row, index, writable(words))?;
        }
        if is_paged && first_cell != cells[0].words() {
            first_cell = cells[0].words().to_owned();
            breaks.extend((row > 1).then_some(row));
        }
        last_row = row;
    }
    let mut width = 0;
    for (index, column) in (0..).zip(&columns) {
        width += head(sheet, index, column, caption)?;
    }
    if width > WIDEST_UPRIGHT {
        sheet.set_landscape();
    }
    if breaks.len() <= MOST_PAGE_BREAKS {
        sheet.set_page_breaks(&breaks)?;
    }
    let last_column = columns.len() as u16 - 1;
    sheet.autofilter(0, 0, last_row, last_column)?;
    sheet.ignore_error_range(0, 0, last_row, last_column, IgnoreError::NumberStoredAsText)?;
    Ok(())
}

/// Those of the listing, with one for the labels after each column of seats.
fn columns(listing: &Listing<'_>, caption: &Caption) -> Vec<Column> {
    let mut columns = Vec::new();
    for (source, &(header, kind)) in listing.columns.iter().enumerate() {
        let column = |header, is_label| Column {
            header,
            kind,
            source,
            is_label,
            widest_text: 0,
            largest: 0.0,
            places: 0,
        };
        columns.push(column(writable(header), false));
        if kind == Kind::Seat && caption.has_labels() {
            columns.push(column(format!("{header} label"), true));
        }
    }
    columns
}

/// Writes a column's header and formats it. Gives its width.
fn head(
    sheet: &mut Worksheet,
    index: u16,
    column: &Column,
    caption: &Caption,
) -> Result<usize, XlsxError> {
    let is_text = column.kind.is_text();
    let places = match column.kind {
        Kind::Cost => caption.cost_places(column.places, column.largest),
        _ => column.places,
    };
    let digits = number_pattern(places);
    let (plus, digits) = match column.kind {
        Kind::Change => ("+", digits),
        Kind::Cost => ("", cost_pattern(places, caption)),
        Kind::Percent => ("", format!("{digits}\\%")),
        _ => ("", digits),
    };
    let pattern = match is_text {
        true => "@".to_owned(),
        false => format!("{plus}{digits}{GAP};-{digits}{GAP};{digits}{GAP};@{GAP}"),
    };
    let whole_digits = column.largest.max(1.0).log10() as usize + 1;
    let signs = digits.chars().filter(|&it| it == '\\').count();
    let widest = column.widest_text.max(whole_digits * 4 / 3 + places as usize + signs);
    let width = column.header.width().max(widest).min(WIDEST_COLUMN) + if is_text { 4 } else { 6 };
    let side = if is_text { FormatAlign::Left } else { FormatAlign::Right };
    // The indent keeps a header clear of its filter's button.
    let aligned = Format::new().set_align(side);
    let indented = aligned.clone().set_indent(if is_text { 0 } else { 2 });
    let bold = indented.set_bold().set_font_color(0xffffff).set_background_color(INK);
    sheet.set_column_format(index, &aligned.set_num_format(pattern))?;
    sheet.set_column_width(index, width as f64)?;
    sheet.write_string_with_format(0, index, &column.header, &bold)?;
    Ok(width)
}
