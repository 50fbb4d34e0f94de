//! The zip archive and the XML of an .xlsx or .ods workbook.

use std::borrow::Cow;
use std::io::{self, BufReader, Cursor, Read};

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::allowance::{Allowance, damaged};
use crate::error::{ReadError, Result};

pub(super) enum Format {
    Xlsx,
    Ods,
}

pub(super) type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// Tells the format, and checks that the parts unpack to no more than is allowed.
pub(super) fn open(bytes: &[u8], allowance: Allowance) -> Result<(Archive<'_>, Format)> {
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
    Ok((archive, format))
}

/// Hands `take` each event of a part, in which an empty element has a start and an end.
pub(super) fn walk(
    archive: &mut Archive,
    path: &str,
    mut take: impl FnMut(Event) -> Result<()>,
) -> Result<()> {
    // Some programs write paths in another letter case, or as Windows does.
    let is_it = |name: &str| name.replace('\\', "/").eq_ignore_ascii_case(path);
    let index = archive.index_for_name(path).or_else(|| {
        (0..archive.len()).find(|&at| {
            archive.by_index_raw(at).is_ok_and(|part| part.name().is_ok_and(|name| is_it(&name)))
        })
    });
    let index = index.ok_or_else(|| damaged(format!("it lacks {path}")))?;
    let part = archive.by_index(index).map_err(damaged)?;
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(part));
    let config = reader.config_mut();
    (config.expand_empty_elements, config.check_end_names) = (true, false);
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Eof => return Ok(()),
            event => take(event)?,
        }
    }
}

/// The value of an attribute, whose name may be given with its prefix or without.
pub(super) fn attribute<'t>(tag: &'t BytesStart, name: &str) -> Option<Cow<'t, str>> {
    let mut all = tag.attributes();
    let found = all
        .with_checks(false)
        .flatten()
        .find(|found| found.key.0 == name || found.key.local_name().as_ref() == name)?;
    Some(found.normalized_value(XmlVersion::Implicit1_0).unwrap_or(found.value))
}
