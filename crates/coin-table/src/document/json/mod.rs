//! Tables in JSON: a list of objects or of lists, wherever it lies in the document.
//!
//! Values are taken as text, so that no number passes through a float, and nothing here recurses
//! further than `JSON_DEPTH`.

mod geo;
mod rows;
mod values;

use std::borrow::Cow;
use std::ops::Range;

use rows::{lists, objects};
use serde_json::value::RawValue;
pub use values::content;
use values::{Fields, first_item, is_object, marks, parse, too_deep};

use super::sheet::Sheet;
use crate::chars::is_fence;
use crate::error::{ReadError, Result, as_typed, quoted, some_of, visible};
use crate::limits::JSON_DEPTH;
use crate::list::label;
use crate::place::{Place, lines};

/// The fix for JSON that has another form than a table's.
pub const BY_ROWS: &str = r#"write a list of objects, one for each row, as in [{"name":"Mill","holding":4}] (in pandas, orient="records")"#;

/// Where the JSON is, below any comments and within any fence, if a table starts as only JSON does.
pub fn find(text: &str) -> Option<Range<usize>> {
    let (start, first) = label::content(text).next()?;
    let opening: Vec<u8> = marks(&text[start..]).take(2).collect();
    if !matches!(opening[..], [b'{', ..] | [b'['] | [b'[', b'{' | b'[' | b']']) {
        return None;
    }
    // A header may start with a brace too, but has no quote or line end behind it.
    if opening[0] == b'{'
        && first.trim() != "{"
        && !matches!(opening.get(1), Some(b'"' | b'}' | b'\''))
    {
        return None;
    }
    let below = start + first.len();
    let fence = lines(&text[below..]).find(|(_, line)| is_fence(line));
    Some(start..fence.map_or(text.len(), |(at, _)| below + at))
}

/// Whether the start of a text shows objects in a row, where `{"holdings": [9, 8]}` is a list.
pub fn has_objects(head: &str) -> bool {
    find(head).is_some() && {
        let marks: Vec<u8> = marks(head).collect();
        marks.windows(3).any(|three| matches!(three, b"[{\"" | b"}{\""))
    }
}

/// `key` picks one of several lists.
pub(super) fn read(text: &str, range: Range<usize>, key: Option<&str>) -> Result<Sheet> {
    let body = text[range.clone()].trim_end_matches(['\x1a', '\r', '\n']);
    let values = serde_json::Deserializer::from_str(body).into_iter();
    let values: Vec<&RawValue> = values.collect::<serde_json::Result<_>>().map_err(|error| {
        let (cause, place) = fault(&error, text, range.start);
        ReadError::new(format!("this JSON is broken: {cause}"), "check that the file is whole")
            .at(place)
    })?;
    match values[..] {
        [only] if first_item(only) == Some(b'[') => lists(only),
        [only] => {
            let fields = serde_json::from_str(only.get()).unwrap_or(Fields(Vec::new()));
            geo::check_system(&fields)?;
            let table = outermost_list(only, key)?;
            let mut sheet = match first_item(table) {
                Some(b'[') => lists(table)?,
                _ => objects(&parse::<Vec<&RawValue>>(table)?)?,
            };
            let switch = |(name, value): (Cow<str>, &RawValue)| {
                Some((name.into(), value.get().parse().ok()?))
            };
            sheet.switches.extend(fields.0.into_iter().filter_map(switch));
            Ok(sheet)
        }
        _ => objects(&values),
    }
}

/// The cause and the place of the parser's error, for JSON that begins at `start`.
pub fn fault(error: &serde_json::Error, file: &str, start: usize) -> (String, Place) {
    // The parser counts line feeds and bytes.
    let lines = file[start..].split_inclusive('\n').take(error.line().saturating_sub(1));
    let offset = start + lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let place = Place::of(file, file.floor_char_boundary(offset));
    (visible(&cause[..cause.floor_char_boundary(200)]), place)
}

/// Searches the document level by level. A list of lists is taken if it is asked for, or if there
/// is no list of objects.
fn outermost_list<'a>(document: &'a RawValue, key: Option<&str>) -> Result<&'a RawValue> {
    let (mut level, mut matrices) = (vec![(Cow::from(""), document)], Vec::new());
    for _ in 0..JSON_DEPTH {
        let lists_of = |mark| {
            let is_wanted = move |(name, value): &&(Cow<str>, &RawValue)| {
                first_item(value) == Some(mark) && key.is_none_or(|key| key == name)
            };
            level.iter().filter(is_wanted).cloned()
        };
        matrices.extend(lists_of(b'['));
        let tables: Vec<_> = lists_of(b'{').collect();
        let inner = level.iter().filter(|(_, value)| is_object(value));
        match tables[..] {
            [(_, only)] => return Ok(only),
            [] if inner.clone().next().is_some() => {}
            _ => return only_one([matrices, tables].concat(), key),
        }
        let inner: Vec<Fields> = inner.map(|(_, value)| parse(value)).collect::<Result<_>>()?;
        level = inner.into_iter().flat_map(|fields| fields.0).collect();
    }
    if matrices.is_empty() { Err(too_deep()) } else { only_one(matrices, key) }
}

fn only_one<'a>(lists: Vec<(Cow<str>, &'a RawValue)>, key: Option<&str>) -> Result<&'a RawValue> {
    match &lists[..] {
        [(_, only)] => Ok(only),
        [] => {
            let called =
                key.map_or(String::new(), |key| format!(" or of lists called {}", quoted(key)));
            Err(ReadError::new(format!("this JSON has no list of objects{called}"), BY_ROWS))
        }
        [(first, _), ..] => {
            let names = some_of(lists.iter().map(|(name, _)| quoted(name)));
            let fix = match key {
                Some(_) => "give them different names".into(),
                None => format!("pick one, as in FILE#{}", as_typed(first)),
            };
            Err(ReadError::new(format!("any of {names} could be the table"), fix))
        }
    }
}
