//! What the library does not report of an .xls sheet. The records are those of MS-XLS.

use std::io::{Cursor, Read};

use ahash::HashMap;

use super::allowance::damaged;
use super::display::{Display, is_percentage};
use crate::error::Result;

const BEGIN: usize = 0x809;
const END: usize = 0x00A;
const SHEET: usize = 0x085;
const FORMAT: usize = 0x41E;
const STYLE: usize = 0x0E0;
const ROW: usize = 0x208;
const COLUMNS: usize = 0x07D;
const MERGES: usize = 0x0E5;
const NUMBER: usize = 0x203;
const SHORT_NUMBER: usize = 0x27E;
const SHORT_NUMBERS: usize = 0x0BD;
const FORMULA: usize = 0x006;

/// For the sheet at this position in the workbook.
pub(super) fn display(file: &[u8], position: usize) -> Result<Display> {
    let mut file = cfb::CompoundFile::open(Cursor::new(file)).map_err(damaged)?;
    let (stream, mut book) =
        (file.open_stream("Workbook").or_else(|_| file.open_stream("Book")), Vec::new());
    stream.and_then(|mut stream| stream.read_to_end(&mut book)).map_err(damaged)?;

    // Whether each format, and then each style, shows a percentage. Two are built in.
    let mut formats: HashMap<_, _> = [(9, true), (10, true)].into_iter().collect();
    let (mut styles, mut starts) = (Vec::new(), Vec::new());
    for (kind, data) in records(&book) {
        match kind {
            SHEET => starts.push(word(data, 0) | word(data, 1) << 16),
            FORMAT => drop(formats.insert(word(data, 0), is_percentage(&format_code(data)))),
            STYLE => styles.push(formats.get(&word(data, 1)) == Some(&true)),
            _ => {}
        }
    }
    let sheet = starts.get(position).and_then(|&start| book.get(start..));
    let mut display = Display::default();
    for (kind, data) in records(sheet.ok_or_else(|| damaged("a sheet is missing"))?) {
        let [first, second] = [0, 1].map(|index| word(data, index));
        let percentage = |index: usize| {
            (styles.get(word(data, 2 + 3 * index)) == Some(&true))
                .then_some([first, second + index])
        };
        match kind {
            ROW if word(data, 6) & 0x20 != 0 => display.hidden_rows.push(first..first + 1),
            COLUMNS if word(data, 4) & 1 != 0 || word(data, 2) == 0 => {
                display.hidden_columns.push(first..second + 1)
            }
            MERGES => display.merges.extend((0..data.len() / 8).map(|index| {
                [1, 3].map(|at| word(data, 4 * index + at)..word(data, 4 * index + at + 1) + 1)
            })),
            NUMBER | SHORT_NUMBER | FORMULA => display.percentages.extend(percentage(0)),
            SHORT_NUMBERS => {
                display.percentages.extend((0..(data.len() / 6).max(1) - 1).filter_map(percentage))
            }
            _ => {}
        }
    }
    Ok(display)
}

/// The kind and the data of each record up to the end of a part, without those of its charts.
fn records(mut bytes: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let mut depth = 0_isize;
    std::iter::from_fn(move || {
        loop {
            let (kind, data);
            (kind, (data, bytes)) =
                (word(bytes, 0), bytes.get(4..)?.split_at_checked(word(bytes, 1))?);
            depth += isize::from(kind == BEGIN) - isize::from(kind == END);
            if depth <= 1 {
                return (depth == 1).then_some((kind, data));
            }
        }
    })
}

/// The number in a pair of bytes, or 0 past the end.
fn word(data: &[u8], index: usize) -> usize {
    data.as_chunks().0.get(index).map_or(0, |&pair| u16::from_le_bytes(pair).into())
}

fn format_code(record: &[u8]) -> String {
    match record {
        [_, _, _, _, 1, wide @ ..] => {
            let units: Vec<_> =
                wide.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect();
            String::from_utf16_lossy(&units)
        }
        // Excel 95 has a shorter count, and no flags.
        [_, _, _, _, 0, narrow @ ..] | [_, _, _, narrow @ ..] => {
            String::from_utf8_lossy(narrow).into()
        }
        _ => String::new(),
    }
}
