//! The rows of a table in JSON: lists, or objects whose fields are the columns.

use std::borrow::Cow;

use ahash::HashMap;
use serde_json::value::RawValue;

use super::geo;
use super::values::{Fields, content, first_item, is_object, parse, too_deep};
use crate::cell::CellKind;
use crate::document::sheet::{Origin, Sheet};
use crate::error::{ReadError, Result, quoted};
use crate::limits::JSON_DEPTH;

pub(super) fn lists(table: &RawValue) -> Result<Sheet> {
    let mut sheet = Sheet::new(Origin::Lists);
    for (row, list) in parse::<Vec<&RawValue>>(table)?.into_iter().enumerate() {
        for (column, value) in parse::<Vec<&RawValue>>(list)?.into_iter().enumerate() {
            push(&mut sheet, [row, column], value)?;
        }
    }
    Ok(sheet.finish())
}

pub(super) fn objects(rows: &[&RawValue]) -> Result<Sheet> {
    let mut table = Objects { sheet: Sheet::new(Origin::Objects), columns: HashMap::default() };
    for (index, object) in rows.iter().enumerate() {
        table.sheet.push([index + 1, 0], "", CellKind::Quoted)?;
        table.add(index + 1, "", geo::flatten(parse(object)?, index + 1)?, 0)?;
    }
    Ok(table.sheet.finish())
}

struct Objects {
    sheet: Sheet,
    /// The column of each key, and the last row that had it.
    columns: HashMap<String, [usize; 2]>,
}

impl Objects {
    /// An inner object's fields become columns such as `place.lat`.
    fn add(&mut self, row: usize, prefix: &str, object: Fields, depth: usize) -> Result<()> {
        if depth == JSON_DEPTH {
            return Err(too_deep());
        }
        for (key, value) in object.0 {
            let key = if depth == 0 { key } else { format!("{prefix}.{key}").into() };
            if is_object(value) {
                self.add(row, &key, parse(value)?, depth + 1)?;
                continue;
            }
            let column = match self.columns.get_mut(&*key) {
                Some([_, last]) if *last == row => {
                    let cause = format!("object {row} has the field {} twice", quoted(&key));
                    return Err(ReadError::new(cause, "keep one of them"));
                }
                Some([column, last]) => {
                    *last = row;
                    *column
                }
                None => {
                    let column = self.columns.len();
                    self.sheet.push([0, column], &key, CellKind::Quoted)?;
                    self.columns.insert(key.into_owned(), [column, row]);
                    column
                }
            };
            push(&mut self.sheet, [row, column], value)?;
        }
        Ok(())
    }
}

fn push(sheet: &mut Sheet, at: [usize; 2], value: &RawValue) -> Result<()> {
    let raw = value.get();
    match raw.as_bytes()[0] {
        b'n' => sheet.push(at, "", CellKind::Quoted),
        b'-' | b'0'..=b'9' => sheet.push(at, raw, CellKind::Number),
        b'[' | b'{' => match translated(value) {
            Some(text) => sheet.push(at, &text, CellKind::Quoted),
            None => sheet.push(at, &raw[..raw.floor_char_boundary(100)], CellKind::Quoted),
        },
        _ => sheet.push(at, &content(value), CellKind::Quoted),
    }
}

/// The first of a text's translations, as GBFS 3 gives names: `[{"text": …, "language": …}]`.
fn translated(value: &RawValue) -> Option<Cow<'_, str>> {
    first_item(value).filter(|&mark| mark == b'{')?;
    let first = serde_json::from_str::<Vec<Fields>>(value.get()).ok()?.into_iter().next()?;
    first.0.into_iter().find(|(key, _)| key == "text").map(|(_, text)| content(text))
}
