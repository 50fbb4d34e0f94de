//! What the library does not report of an .xlsx sheet.

use quick_xml::events::{BytesStart, Event};

use super::allowance::damaged;
use super::archive::{Archive, attribute, walk};
use super::display::Display;
use crate::error::Result;

/// What the workbook's own part says.
pub(super) struct Index {
    /// The name and the part of each sheet.
    parts: Vec<(String, String)>,
    /// Whether the program that wrote it left its formulas for a spreadsheet to compute.
    pub(super) is_uncomputed: bool,
}

impl Index {
    pub(super) fn read(archive: &mut Archive) -> Result<Self> {
        let is_book = |[_, kind, _]: &[String; 3]| kind.ends_with("/officeDocument");
        let book = relationships(archive, "", "")?.into_iter().rfind(is_book);
        let [_, _, book] = book.ok_or_else(|| damaged("it has no sheets"))?;
        let (folder, name) = book.split_at(book.rfind('/').map_or(0, |slash| slash + 1));
        let related = relationships(archive, folder, name)?.into_iter();
        let paths: ahash::HashMap<_, _> = related.map(|[id, _, path]| (id, path)).collect();
        let mut index = Self { parts: Vec::new(), is_uncomputed: false };
        tags(archive, &book, |name, tag| match name {
            "sheet" => {
                let path = attribute(tag, "id").and_then(|id| paths.get(&*id).cloned());
                index.parts.extend(attribute(tag, "name").map(String::from).zip(path));
            }
            "calcPr" => index.is_uncomputed = is_on(tag, "fullCalcOnLoad"),
            _ => {}
        })?;
        Ok(index)
    }

    /// `percentages` says of each style whether it shows one.
    pub(super) fn display(
        &self,
        archive: &mut Archive,
        sheet: &str,
        percentages: &[bool],
    ) -> Result<Display> {
        let part = self.parts.iter().find(|(name, _)| name == sheet);
        let (_, path) = part.ok_or_else(|| damaged("a sheet is missing"))?;
        let (mut display, has_percentages) = (Display::default(), percentages.contains(&true));
        // The row and the column of the latest cell, from 1. Either may go without saying.
        let (mut row, mut column) = (0_usize, 0);
        tags(archive, path, |name, tag| {
            let number = |name| attribute(tag, name)?.parse::<u32>().ok().map(|n| n as usize);
            let is_hidden = |size| {
                is_on(tag, "hidden")
                    || attribute(tag, size).is_some_and(|size| size.parse() == Ok(0.0))
            };
            match name {
                "col" if is_hidden("width") => {
                    let columns = number("min").zip(number("max"));
                    display.hidden_columns.extend(columns.map(|(min, max)| min.max(1) - 1..max));
                }
                "row" => {
                    (row, column) = (number("r").unwrap_or(row + 1).max(1), 0);
                    display.hidden_rows.extend(is_hidden("ht").then_some(row - 1..row));
                }
                "c" if has_percentages => {
                    let at = attribute(tag, "r").and_then(|name| cell(&name));
                    let at = at.unwrap_or([row.max(1) - 1, column]);
                    column = at[1] + 1;
                    let is_percentage = percentages.get(number("s").unwrap_or(0)) == Some(&true);
                    display.percentages.extend(is_percentage.then_some(at));
                }
                "mergeCell" => display.merges.extend(attribute(tag, "ref").and_then(|area| {
                    let (first, last) = area.split_once(':')?;
                    let (first, last) = (cell(first)?, cell(last)?);
                    Some([0, 1].map(|axis| first[axis]..last[axis] + 1))
                })),
                _ => {}
            }
        })?;
        Ok(display)
    }
}

/// The id, the type and the path of each part that a part refers to.
fn relationships(archive: &mut Archive, folder: &str, name: &str) -> Result<Vec<[String; 3]>> {
    let mut found = Vec::new();
    tags(archive, &format!("{folder}_rels/{name}.rels"), |_, tag| {
        if let [Some(id), Some(kind), Some(path)] =
            ["Id", "Type", "Target"].map(|name| attribute(tag, name))
        {
            let path =
                path.strip_prefix('/').map_or_else(|| format!("{folder}{path}"), String::from);
            found.push([id.into(), kind.into(), path]);
        }
    })?;
    Ok(found)
}

fn tags(archive: &mut Archive, path: &str, mut take: impl FnMut(&str, &BytesStart)) -> Result<()> {
    walk(archive, path, |event| {
        if let Event::Start(tag) = event {
            take(tag.local_name().as_ref(), &tag);
        }
        Ok(())
    })
}

fn is_on(tag: &BytesStart, name: &str) -> bool {
    matches!(attribute(tag, name).as_deref(), Some("1" | "true"))
}

/// The row and the column of a cell such as `B7`, from 0.
fn cell(name: &str) -> Option<[usize; 2]> {
    let (letters, row) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
    let mut digits = letters.chars().filter(|&c| c != '$').map(|c| c.to_digit(36)?.checked_sub(9));
    let column =
        digits.try_fold(0_u32, |column, digit| column.checked_mul(26)?.checked_add(digit?))?;
    Some([row.parse::<u32>().ok()?.checked_sub(1)? as usize, column.checked_sub(1)? as usize])
}
