//! The first sheet: the figures, the claims, and what the other sheets hold.

use rust_xlsxwriter::{Format, FormatAlign, FormatBorder, Worksheet, XlsxError};
use unicode_width::UnicodeWidthStr;

use super::cells::{cost_pattern, number_pattern, set_up, writable, write_number};
use crate::caption::Caption;
use crate::numbers::{grouped, roughly};
use crate::report::claims::Tone;
use crate::report::facts::Facts;
use crate::report::figures::{Figure, Measure};
use crate::report::listing::Listing;

const NOTE_WIDTH: usize = 76;
const SOFT_INK: u32 = 0x4b5563;

pub(super) fn fill(
    sheet: &mut Worksheet,
    caption: &Caption,
    facts: &Facts<'_>,
    listings: &[Listing<'_>],
) -> Result<(), XlsxError> {
    let top = Format::new().set_align(FormatAlign::Top);
    let bold = top.clone().set_bold();
    let soft = top.clone().set_font_color(SOFT_INK);
    let note = soft.clone().set_text_wrap().set_align(FormatAlign::Left).set_indent(1);
    let ruled = |format: &Format| {
        format.clone().set_border_bottom(FormatBorder::Thin).set_border_color(0xd5dae1)
    };
    let toned = |tone| match tone {
        Tone::Good => bold.clone().set_font_color(0x166534),
        Tone::Plain => bold.clone(),
        Tone::Bad => bold.clone().set_font_color(0x9d174d),
    };
    set_up(sheet.set_name("Summary")?.set_screen_gridlines(false));
    sheet.write_string_with_format(0, 0, caption.title(), &bold.clone().set_font_size(18))?;
    sheet.set_row_height(0, 28)?.write_string_with_format(1, 0, writable(&facts.subject), &soft)?;
    let mut row = 3;
    for figure in &facts.figures {
        let (pattern, unit) = pattern_and_unit(figure, caption);
        let format = ruled(&toned(figure.tone)).set_align(FormatAlign::Right);
        sheet.write_string_with_format(row, 0, figure.label, &ruled(&top))?;
        write_number(sheet, (row, 1), figure.value, Some(&format.set_num_format(pattern)))?;
        let words = [unit.as_str(), &figure.note].into_iter().filter(|words| !words.is_empty());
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
    let sheets = listings.iter().map(|listing| (listing.sheet, &listing.note));
    for (name, words) in sheets.chain(facts.omission.iter().map(|words| ("", words))) {
        row += 1;
        sheet.write_string_with_format(row, 0, name, &top)?;
        write_note(sheet, row, words, &note)?;
    }
    let widest = facts.figures.iter().map(|figure| grouped(figure.value).len()).fold(8, usize::max);
    for (column, width) in (0..).zip([20, widest + 8, NOTE_WIDTH]) {
        sheet.set_column_width(column, width as f64)?;
    }
    Ok(())
}

/// The unit is empty if the pattern shows it.
fn pattern_and_unit(figure: &Figure, caption: &Caption) -> (String, String) {
    let (value, words) = (figure.value, caption.words());
    let digits = number_pattern(value.places());
    match figure.measure {
        Measure::Count => (digits, String::new()),
        Measure::Percent => (format!("{digits}\\%"), String::new()),
        Measure::Coins if value == 1.into() => (digits, words.unit().singular().to_owned()),
        Measure::Coins => (digits, words.unit().plural().to_owned()),
        Measure::Cost => {
            let places = caption.cost_places(value.places(), roughly(value).abs());
            let pattern = cost_pattern(places, caption);
            let unit = words.cost_unit().filter(|_| pattern == number_pattern(places));
            (pattern, unit.unwrap_or_default())
        }
    }
}

/// Not every spreadsheet fits a row to its wrapped text, so this does.
fn write_note(
    sheet: &mut Worksheet,
    row: u32,
    words: &str,
    format: &Format,
) -> Result<(), XlsxError> {
    let lines = words.width().div_ceil(NOTE_WIDTH - 4).clamp(1, 20);
    sheet.set_row_height(row, 15.0 * lines as f64 + 5.0)?;
    sheet.write_string_with_format(row, 2, writable(words), format).map(drop)
}
