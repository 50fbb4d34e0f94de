//! How any sheet holds numbers and text, and how it prints.

use coin_core::Decimal;
use rust_xlsxwriter::{Format, Worksheet, XlsxError};

use crate::caption::Caption;

/// What a spreadsheet keeps of a number.
const MOST_DIGITS: usize = 15;
/// A longer word would crowd every cell.
const LONGEST_CURRENCY: usize = 4;
const A4: u8 = 9;

pub(super) fn set_up(sheet: &mut Worksheet) -> &mut Worksheet {
    sheet.set_paper_size(A4).set_print_fit_to_pages(1, 0).set_footer("&L&A&RPage &P of &N")
}

pub(super) fn number_pattern(places: u32) -> String {
    format!("#,##0.{}", "0".repeat(places as usize)).trim_end_matches('.').to_owned()
}

/// The same with the currency, each of whose characters is escaped.
pub(super) fn cost_pattern(places: u32, caption: &Caption) -> String {
    let (words, digits) = (caption.words(), number_pattern(places));
    let is_short = words.currency().is_some_and(|it| it.chars().count() <= LONGEST_CURRENCY);
    let escaped = |text: &str| writable(text).chars().flat_map(|it| ['\\', it]).collect::<String>();
    match words.cost('\0').split_once('\0').filter(|_| is_short) {
        Some((before, after)) => format!("{}{digits}{}", escaped(before), escaped(after)),
        None => digits,
    }
}

/// XML cannot hold these two characters in any form.
pub(super) fn writable(text: &str) -> String {
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

/// As text, if a cell would round it.
pub(super) fn write_number(
    sheet: &mut Worksheet,
    (row, column): (u32, u16),
    number: Decimal,
    format: Option<&Format>,
) -> Result<(), XlsxError> {
    let text = number.to_string();
    let digits =
        text.trim_start_matches(['-', '0', '.']).bytes().filter(u8::is_ascii_digit).count();
    match text.parse::<f64>() {
        Ok(value) if digits <= MOST_DIGITS => sheet.write_number(row, column, value)?,
        _ => sheet.write_string(row, column, text)?,
    };
    format.map_or(Ok(()), |format| sheet.set_cell_format(row, column, format).map(drop))
}
