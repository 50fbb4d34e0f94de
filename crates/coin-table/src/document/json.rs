//! Tables in JSON: a list of objects, wherever it lies in the document.
//!
//! Values are taken as text, so that no number passes through a float, and nothing here recurses
//! further than [`JSON_DEPTH`].

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use ahash::HashMap;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::sheet::{Origin, Sheet};
use crate::cell::CellKind;
use crate::chars::is_fence;
use crate::error::{ReadError, Result, quoted, some_of, visible};
use crate::limits::JSON_DEPTH;
use crate::list::label;
use crate::place::{Place, lines};

/// The fix for JSON that has another form than a table's.
pub const BY_ROWS: &str = r#"write a list of objects, one for each row, as in [{"name":"Mill","holding":4}] (in pandas, orient="records")"#;

fn marks(text: &str) -> impl Iterator<Item = u8> {
    text.bytes().filter(|byte| !byte.is_ascii_whitespace())
}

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
            let mut sheet = objects(&parse::<Vec<&RawValue>>(outermost_list(only, key)?)?)?;
            let fields =
                serde_json::from_str::<Fields>(only.get()).into_iter().flat_map(|fields| fields.0);
            sheet.switches.extend(
                fields.filter_map(|(name, value)| Some((name.into(), value.get().parse().ok()?))),
            );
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

/// The text of a string, or any other value as it was written.
pub fn content(value: &RawValue) -> Cow<'_, str> {
    let raw = value.get();
    match raw.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inner) if !inner.contains('\\') => inner.into(),
        Some(_) => serde_json::from_str::<String>(raw).map_or(raw.into(), Cow::Owned),
        None => raw.into(),
    }
}

/// The first byte inside a list.
fn first_item(value: &RawValue) -> Option<u8> {
    marks(value.get().strip_prefix('[')?).next()
}

fn is_object(value: &RawValue) -> bool {
    value.get().starts_with('{')
}

fn parse<'a, T: Deserialize<'a>>(value: &'a RawValue) -> Result<T> {
    serde_json::from_str(value.get()).map_err(|_| {
        let cause = format!("{} is not like the other rows", quoted(value.get()));
        ReadError::new(cause, "give a list of objects, one for each row")
    })
}

fn too_deep() -> ReadError {
    let cause = format!("this JSON is nested more than {JSON_DEPTH} deep");
    ReadError::new(cause, "give a list of objects, one for each row")
}

/// Searches the document level by level.
fn outermost_list<'a>(document: &'a RawValue, key: Option<&str>) -> Result<&'a RawValue> {
    let mut level = vec![(Cow::from(""), document)];
    for _ in 0..JSON_DEPTH {
        let is_table = |(name, value): &&(Cow<str>, &RawValue)| {
            first_item(value) == Some(b'{') && key.is_none_or(|key| key == name)
        };
        match &level.iter().filter(is_table).collect::<Vec<_>>()[..] {
            [] => {}
            [(_, only)] => return Ok(only),
            several => {
                let names = some_of(several.iter().map(|(name, _)| quoted(name)));
                let fix = format!("pick one, as in FILE#{}", visible(&several[0].0));
                return Err(ReadError::new(format!("any of {names} could be the table"), fix));
            }
        }
        let inner = level.iter().filter(|(_, value)| is_object(value));
        let inner: Vec<Fields> = inner.map(|(_, value)| parse(value)).collect::<Result<_>>()?;
        level = inner.into_iter().flat_map(|fields| fields.0).collect();
        if level.is_empty() {
            let called = key.map_or(String::new(), |key| format!(" called {}", quoted(key)));
            return Err(ReadError::new(
                format!("this JSON has no list of objects{called}"),
                BY_ROWS,
            ));
        }
    }
    Err(too_deep())
}

fn lists(table: &RawValue) -> Result<Sheet> {
    let mut sheet = Sheet::new(Origin::Lists);
    for (row, list) in parse::<Vec<&RawValue>>(table)?.into_iter().enumerate() {
        for (column, value) in parse::<Vec<&RawValue>>(list)?.into_iter().enumerate() {
            push(&mut sheet, [row, column], value)?;
        }
    }
    Ok(sheet.finish())
}

fn objects(rows: &[&RawValue]) -> Result<Sheet> {
    let mut table = Objects { sheet: Sheet::new(Origin::Objects), columns: HashMap::default() };
    for (index, object) in rows.iter().enumerate() {
        table.sheet.push([index + 1, 0], "", CellKind::Quoted)?;
        table.add(index + 1, "", object, 0)?;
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
    fn add(&mut self, row: usize, prefix: &str, object: &RawValue, depth: usize) -> Result<()> {
        if depth == JSON_DEPTH {
            return Err(too_deep());
        }
        for (key, value) in parse::<Fields>(object)?.0 {
            let key = if depth == 0 { key } else { format!("{prefix}.{key}").into() };
            if is_object(value) {
                self.add(row, &key, value, depth + 1)?;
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

/// The fields of an object, in order.
struct Fields<'a>(Vec<(Cow<'a, str>, &'a RawValue)>);

impl<'a> Deserialize<'a> for Fields<'a> {
    fn deserialize<D: Deserializer<'a>>(source: D) -> std::result::Result<Self, D::Error> {
        source.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Fields<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut map: M) -> std::result::Result<Self, M::Error> {
        while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            self.0.push((content(key), value));
        }
        Ok(self)
    }
}
