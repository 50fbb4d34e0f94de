//! What the library does not report of an .ods sheet.

use std::ops::Range;

use quick_xml::events::{BytesStart, Event};

use super::allowance::Allowance;
use super::archive::{Archive, attribute, walk};
use super::display::Display;
use crate::error::Result;

const CONTENT: &str = "content.xml";

/// One cell can say that it fills a million rows, and the library stores them all.
pub(super) fn check_repeats(archive: &mut Archive, allowance: Allowance) -> Result<()> {
    let mut extent = Extent::default();
    walk(archive, CONTENT, |event| {
        match event {
            Event::Start(tag) => extent.open(&tag),
            Event::Text(text) => extent.fill(text.len() as u64),
            _ => {}
        }
        allowance.check_cells(extent.earlier.saturating_add(extent.area()))?;
        allowance.check_bytes(extent.bytes)
    })
}

/// For a workbook that has passed [`check_repeats`].
pub(super) fn display(archive: &mut Archive, sheet: &str) -> Result<Display> {
    let (mut display, mut extent, mut is_wanted) = (Display::default(), Extent::default(), false);
    walk(archive, CONTENT, |event| {
        let Event::Start(tag) = event else { return Ok(()) };
        extent.open(&tag);
        let [rows, columns] = [0, 1].map(|axis| extent.range(axis));
        let is_hidden = || attribute(&tag, "table:visibility").is_some_and(|how| how != "visible");
        match tag.name().0 {
            "table:table" => {
                is_wanted = attribute(&tag, "table:name").is_some_and(|name| name == sheet)
            }
            _ if !is_wanted => {}
            "table:table-row" if is_hidden() => display.hidden_rows.push(rows),
            "table:table-column" if is_hidden() => display.hidden_columns.push(columns),
            "table:table-cell" if is_filled(&tag) => {
                let span = ["table:number-rows-spanned", "table:number-columns-spanned"];
                let [down, across] = span.map(|name| number(&tag, name).unwrap_or(1) as usize);
                let cells = rows.flat_map(|row| columns.clone().map(move |column| [row, column]));
                if down > 1 || across > 1 {
                    let area = |[row, column]: [usize; 2]| {
                        [row..row.saturating_add(down), column..column.saturating_add(across)]
                    };
                    display.merges.extend(cells.clone().map(area));
                }
                if attribute(&tag, "office:value-type").is_some_and(|kind| kind == "percentage") {
                    display.percentages.extend(cells);
                }
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok(display)
}

fn number(tag: &BytesStart, name: &str) -> Option<u64> {
    attribute(tag, name)?.parse().ok()
}

fn is_filled(cell: &BytesStart) -> bool {
    cell.contains("value") || cell.contains("formula")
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

    /// The rows or the columns of the current cell.
    fn range(&self, axis: usize) -> Range<usize> {
        (self.at[axis] - self.span[axis]) as usize..self.at[axis] as usize
    }

    fn open(&mut self, tag: &BytesStart) {
        let mut step = |axis: usize, name| {
            // A count that is not plain digits is taken at its worst.
            let repeats = attribute(tag, name).map_or(1, |count| count.parse().unwrap_or(1 << 20));
            self.span[axis] = repeats.max(1);
            self.at[axis] = self.at[axis].saturating_add(self.span[axis]);
        };
        match tag.name().0 {
            "table:table" => {
                let earlier = self.earlier.saturating_add(self.area());
                *self = Self { earlier, bytes: self.bytes, ..Self::default() };
            }
            "table:table-column" => step(1, "table:number-columns-repeated"),
            "table:table-row" => {
                step(0, "table:number-rows-repeated");
                (self.at[1], self.span[1]) = (0, 0);
            }
            "table:table-cell" | "table:covered-table-cell" => {
                step(1, "table:number-columns-repeated");
                if is_filled(tag) {
                    self.filled = [self.at[0], self.filled[1].max(self.at[1])];
                    let texts = [
                        "office:string-value",
                        "office:date-value",
                        "office:time-value",
                        "table:formula",
                    ];
                    let texts = texts.into_iter().filter_map(|name| attribute(tag, name));
                    self.fill(texts.map(|text| text.len() as u64).sum());
                }
            }
            "text:s" => self.fill(number(tag, "text:c").unwrap_or(1)),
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
