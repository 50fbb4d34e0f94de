//! Looks into a zipped workbook before it is opened, since a small one can stand for gigabytes.

use std::io::{self, BufReader, Cursor, Read};

use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::workbook::{Allowance, damaged};
use crate::error::{ReadError, Result};

pub(super) enum Format {
    Xlsx,
    Ods,
}

pub(super) fn inspect(bytes: &[u8], allowance: Allowance) -> Result<Format> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let has = |name: &str| archive.index_for_name(name).is_some();
    let format = if has("content.xml") {
        Format::Ods
    } else if has("[Content_Types].xml") && !has("xl/workbook.bin") && !has("word/document.xml") {
        Format::Xlsx
    } else {
        let cause = "this archive is no .xlsx, .xls or .ods workbook";
        return Err(ReadError::new(cause, "unpack it, or save it in one of those formats"));
    };
    // The sizes that an archive states may be false, so it is unpacked to nowhere.
    let mut room = allowance.bytes;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        allowance.check_bytes(part.size())?;
        let size = io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(damaged)?;
        allowance.check_bytes(allowance.bytes - room + size)?;
        room -= size;
    }
    if matches!(format, Format::Ods) {
        check_repeats(archive.by_name("content.xml").map_err(damaged)?, allowance)?;
    }
    Ok(format)
}

/// In an .ods file one cell can say that it fills a million rows, and the library stores them all.
fn check_repeats(content: impl Read, allowance: Allowance) -> Result<()> {
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(content));
    let config = reader.config_mut();
    (config.expand_empty_elements, config.check_end_names) = (true, false);
    let (mut buffer, mut extent) = (Vec::new(), Extent::default());
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(tag) => extent.open(&tag),
            Event::Text(text) => extent.fill(text.len() as u64),
            Event::Eof => return Ok(()),
            _ => {}
        }
        allowance.check_cells(extent.earlier.saturating_add(extent.area()))?;
        allowance.check_bytes(extent.bytes)?;
    }
}

/// How far the sheets reach once their repeats are written out.
#[derive(Default)]
struct Extent {
    /// The cells of the sheets before this one.
    earlier: u64,
    bytes: u64,
    /// The last row and column of the current cell, how many it spans, and the last filled.
    at: [u64; 2],
    span: [u64; 2],
    filled: [u64; 2],
}

impl Extent {
    fn area(&self) -> u64 {
        self.filled[0].saturating_mul(self.filled[1])
    }

    fn open(&mut self, tag: &BytesStart) {
        let attribute = |name: &str| {
            tag.attributes().with_checks(false).flatten().find(|found| found.key.0 == name)
        };
        let repeats = |name| attribute(name).and_then(|found| found.value.parse::<u64>().ok());
        let mut step = |axis: usize, name| {
            // A count that is not plain digits is taken at its worst.
            let unread = if attribute(name).is_some() { 1 << 20 } else { 1 };
            self.span[axis] = repeats(name).unwrap_or(unread).max(1);
            self.at[axis] = self.at[axis].saturating_add(self.span[axis]);
        };
        match tag.name().0 {
            "table:table" => {
                let earlier = self.earlier.saturating_add(self.area());
                *self = Self { earlier, bytes: self.bytes, ..Self::default() };
            }
            "table:table-row" => {
                step(0, "table:number-rows-repeated");
                self.at[1] = 0;
            }
            "table:table-cell" | "table:covered-table-cell" => {
                step(1, "table:number-columns-repeated");
                if tag.contains("value") || tag.contains("formula") {
                    self.filled = [self.at[0], self.filled[1].max(self.at[1])];
                    let texts = ["office:string-value", "office:date-value", "table:formula"];
                    let texts =
                        texts.into_iter().chain(["office:time-value"]).filter_map(attribute);
                    self.fill(texts.map(|text| text.value.len() as u64).sum());
                }
            }
            "text:s" => self.fill(repeats("text:c").unwrap_or(1)),
            _ => {}
        }
    }

    fn fill(&mut self, bytes: u64) {
        let copies = self.span[0].saturating_mul(self.span[1]);
        if self.filled[0] == self.at[0] && self.at[1] <= self.filled[1] {
            self.bytes = self.bytes.saturating_add(bytes.saturating_mul(copies));
        }
    }
}
