//! A report as an `.xlsx` workbook: a summary, and a sheet for each table.

use std::io;

use coin_core::Decimal;
use rust_xlsxwriter::{
    DocProperties, ExcelDateTime, Format, FormatAlign, FormatBorder, IgnoreError, Workbook,
    Worksheet, XlsxError,
};
use unicode_width::UnicodeWidthStr;

use super::Report;
use super::facts::{Facts, Scope, Tone};
use super::table::{Cell, Kind, Table};
use crate::picture::grouped;

/// What a sheet holds below its header.
const MOST_ROWS: usize = 1_048_575;
/// What a spreadsheet keeps of a number.
const MOST_DIGITS: usize = 15;
const WIDEST_COLUMN: usize = 60;
const INK: u32 = 0x1f2937;
const SOFT_INK: u32 = 0x4b5563;
const A4: u8 = 9;

pub(super) fn bytes(report: &Report) -> io::Result<Vec<u8>> {
    let scope = Scope::whole(report);
    let facts = Facts::of(scope, MOST_ROWS);
    let seats: usize = scope.solved().map(|solved| solved.solution.instance().seat_count()).sum();
    let has_room = !facts.is_merged && report.totals.shipments() <= MOST_ROWS as u128;
    let refusal = |fault: &str| {
        let message = format!("{fault}; a web page or a CSV plan can hold this one");
        io::Error::new(io::ErrorKind::InvalidInput, message)
    };
    let too_many = |noun| {
        refusal(&format!("a sheet holds {} rows, and there are more {noun}", grouped(MOST_ROWS)))
    };
    if !has_room || seats > MOST_ROWS {
        return Err(too_many(if has_room { "seats" } else { "shipments" }));
    }
    build(report.caption.title(), facts).map_err(|error| match error {
        XlsxError::RowColumnLimitError => too_many("to list"),
        XlsxError::MaxStringLengthExceeded => {
            refusal("a name has more than the 32,767 characters of a cell")
        }
        error => io::Error::other(error.to_string()),
    })
}

fn build(title: &str, facts: Facts<'_>) -> Result<Vec<u8>, XlsxError> {
    let mut book = Workbook::new();
    // A fixed date, so that the same plan gives the same file.
    let date = ExcelDateTime::from_ymd(2000, 1, 1)?;
    book.set_properties(&DocProperties::new().set_title(title).set_creation_datetime(&date));
    summary(book.add_worksheet(), title, &facts)?;
    for table in facts.listings.into_iter().chain(facts.overview).chain(facts.help) {
        fill(book.add_worksheet(), table)?;
    }
    book.save_to_buffer()
}

fn summary(sheet: &mut Worksheet, title: &str, facts: &Facts<'_>) -> Result<(), XlsxError> {
    const NOTE_WIDTH: usize = 76;
    let top = Format::new().set_align(FormatAlign::Top);
    let bold = top.clone().set_bold();
    let note = top
        .clone()
        .set_font_color(SOFT_INK)
        .set_text_wrap()
        .set_align(FormatAlign::Left)
        .set_indent(1);
    let ruled = |format: &Format| {
        format.clone().set_border_bottom(FormatBorder::Thin).set_border_color(0xd5dae1)
    };
    let toned = |tone| match tone {
        Tone::Good => bold.clone().set_font_color(0x166534),
        Tone::Plain => bold.clone(),
        Tone::Bad => bold.clone().set_font_color(0x9d174d),
    };
    // Not every spreadsheet fits a row to its wrapped text.
    let write_note = |sheet: &mut Worksheet, row, words: &str, format: &Format| {
        let lines = words.width().div_ceil(NOTE_WIDTH - 4).clamp(1, 20);
        sheet.set_row_height(row, 15.0 * lines as f64 + 5.0)?;
        sheet.write_string_with_format(row, 2, words, format).map(drop)
    };
    set_up(sheet.set_name("Summary")?.set_screen_gridlines(false));
    sheet
        .write_string_with_format(0, 0, title, &bold.clone().set_font_size(18))?
        .set_row_height(0, 28)?;
    sheet.write_string_with_format(1, 0, &facts.subject, &top.clone().set_font_color(SOFT_INK))?;
    let mut row = 3;
    for figure in &facts.figures {
        sheet.write_string_with_format(row, 0, figure.label, &ruled(&top))?;
        let format = ruled(&toned(figure.tone)).set_align(FormatAlign::Right);
        let format = format.set_num_format(number_format(figure.value.places()));
        write_number(sheet, row, 1, figure.value, &format)?;
        let words =
            [figure.unit.as_str(), &figure.note].into_iter().filter(|words| !words.is_empty());
        write_note(sheet, row, &words.collect::<Vec<_>>().join(", "), &ruled(&note))?;
        row += 1;
    }
    for claim in &facts.claims {
        row += 1;
        sheet.write_string_with_format(row, 0, &claim.head, &toned(claim.tone))?;
        write_note(sheet, row, &claim.detail, &note)?;
    }
    row += 2;
    sheet.write_string_with_format(row, 0, "The other sheets", &bold)?.set_row_height(row, 20)?;
    for table in facts.listings.iter().chain(&facts.overview).chain(&facts.help) {
        row += 1;
        sheet.write_string_with_format(row, 0, table.sheet, &top)?;
        write_note(sheet, row, &table.note, &note)?;
    }
    let widest = facts.figures.iter().map(|figure| grouped(figure.value).len()).fold(8, usize::max);
    for (column, width) in (0..).zip([20, widest + 3, NOTE_WIDTH]) {
        sheet.set_column_width(column, width as f64)?;
    }
    Ok(())
}

fn set_up(sheet: &mut Worksheet) -> &mut Worksheet {
    sheet.set_paper_size(A4).set_print_fit_to_pages(1, 0).set_footer("&L&A&RPage &P of &N")
}

fn fill(sheet: &mut Worksheet, table: Table<'_>) -> Result<(), XlsxError> {
    set_up(sheet.set_name(table.sheet)?).set_freeze_panes(1, 0)?.set_repeat_rows(0, 0)?;
    // For each column, the widest text or whole part, and the most decimal places.
    let mut sizes = vec![(0, 0); table.columns.len()];
    let (mut last_row, plain) = (0, Format::new());
    for (row, cells) in (1..).zip(table.rows.map(|row| row.cells)) {
        for ((column, cell), (width, places)) in (0..).zip(&cells).zip(&mut sizes) {
            if let Cell::Number(number) = *cell {
                write_number(sheet, row, column, number, &plain)?;
                *width = grouped(number).split('.').next().map_or(0, str::len).max(*width);
                *places = number.places().max(*places);
            } else {
                let words = cell.words();
                *width = words.width().max(*width);
                // XML cannot hold these two in any form.
                sheet.write_string(
                    row,
                    column,
                    words.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}"),
                )?;
            }
        }
        last_row = row;
    }
    for ((column, (header, kind)), (width, places)) in (0..).zip(&table.columns).zip(sizes) {
        let side = if kind.is_text() { FormatAlign::Left } else { FormatAlign::Right };
        let digits = number_format(places);
        let pattern = match kind {
            Kind::Name | Kind::Remark => "@".to_owned(),
            Kind::Change => format!("+{digits};-{digits};0"),
            _ => digits,
        };
        // The indent keeps a header clear of its filter's button.
        let aligned = Format::new().set_align(side).set_indent(if kind.is_text() { 0 } else { 2 });
        let head = aligned.clone().set_bold().set_font_color(0xffffff).set_background_color(INK);
        let width = header.width().max(width + places as usize).min(WIDEST_COLUMN) + 6;
        sheet.set_column_format(column, &aligned.set_num_format(pattern))?;
        sheet.set_column_width(column, width as f64)?;
        sheet.write_string_with_format(0, column, *header, &head)?;
    }
    let last_column = table.columns.len() as u16 - 1;
    sheet.autofilter(0, 0, last_row, last_column)?;
    sheet.ignore_error_range(0, 0, last_row, last_column, IgnoreError::NumberStoredAsText)?;
    Ok(())
}

fn number_format(places: u32) -> String {
    format!("#,##0.{}", "0".repeat(places as usize)).trim_end_matches('.').to_owned()
}

/// As text, if a cell would round it.
fn write_number(
    sheet: &mut Worksheet,
    row: u32,
    column: u16,
    number: Decimal,
    format: &Format,
) -> Result<(), XlsxError> {
    let text = number.to_string();
    let digits =
        text.trim_start_matches(['-', '0', '.']).bytes().filter(u8::is_ascii_digit).count();
    match text.parse::<f64>() {
        Ok(value) if digits <= MOST_DIGITS => {
            sheet.write_number_with_format(row, column, value, format)
        }
        _ => sheet.write_string_with_format(row, column, text, format),
    }
    .map(drop)
}
