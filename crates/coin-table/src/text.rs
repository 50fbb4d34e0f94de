//! A source as a stream of UTF-8, whatever its encoding.
//!
//! The stream is not validated here, because the fast path of a list proves its bytes to be ASCII
//! anyway. Bytes that do not decode come out as invalid UTF-8, so every reader finds them in the
//! same way, and knows their place.

use std::io::{Cursor, Read};

use encoding_rs::{Decoder, DecoderResult, UTF_8};

use crate::encoding::{self, Named};
use crate::error::{ReadError, Result, setting, unreadable};
use crate::huge_pages::prefer_huge_pages;
use crate::limits::{ENCODING_BYTES, FILE_BYTES, HEAD_BYTES};
use crate::place::Place;

pub(crate) type Bytes<'a> = Box<dyn Read + Send + 'a>;

/// A stream of UTF-8, of which the start has been read ahead.
pub struct Text<'a> {
    /// The start of the text, which has been read ahead.
    head: Vec<u8>,
    /// What follows the head, until it ends. A terminal must not be read again after that.
    rest: Option<Bytes<'a>>,
    /// The size of the source in bytes, where known.
    pub length: Option<u64>,
}

impl std::fmt::Debug for Text<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Text").field("length", &self.length).finish_non_exhaustive()
    }
}

impl<'a> Text<'a> {
    /// Text that is in memory already.
    pub fn of(text: String) -> Result<Self> {
        Self::raw(Box::new(Cursor::new(text)), None)
    }

    pub(crate) fn is_workbook(&self) -> bool {
        self.head.starts_with(b"PK\x03\x04") || self.head.starts_with(b"\xD0\xCF\x11\xE0")
    }

    /// Turns raw bytes into UTF-8.
    pub(crate) fn decoded(self, named: Option<Named>) -> Result<Self> {
        let (length, mut text) = (self.length, self);
        refuse_other_formats(&text.head)?;
        if text.rest.is_some() && named.is_some_and(|named| named.needs_more(&text.head)) {
            let mut head = Vec::new();
            text.fill(&mut head, ENCODING_BYTES)?;
            text.head = head;
        }
        let (encoding, mark) = encoding::detect(&text.head, text.rest.is_some(), named);
        text.head.drain(..mark);
        if encoding != UTF_8 {
            let rest = text.rest.unwrap_or_else(|| Box::new(std::io::empty()));
            let bytes = Some(Box::new(Cursor::new(text.head).chain(rest)) as Bytes<'a>);
            let decoder = encoding.new_decoder_without_bom_handling();
            let decoded = Decoded { bytes, decoder, ready: Cursor::default() };
            text = Self::raw(Box::new(decoded), length)?;
        }
        if text.head.starts_with(b"\0") {
            return Err(ReadError::new(
                "this is not text",
                "save it as CSV or plain text in UTF-8",
            ));
        }
        Ok(text)
    }

    /// Bytes as they are, of which the first are read ahead.
    pub(crate) fn raw(bytes: Bytes<'a>, length: Option<u64>) -> Result<Self> {
        let mut text = Self { head: Vec::new(), rest: Some(bytes), length };
        let mut head = Vec::with_capacity(HEAD_BYTES);
        text.fill(&mut head, HEAD_BYTES)?;
        Ok(Self { head, ..text })
    }

    /// The start of the text, up to the first byte that does not decode.
    pub fn head(&self) -> &str {
        self.head[..self.head.len().min(HEAD_BYTES)]
            .utf8_chunks()
            .next()
            .map_or("", |chunk| chunk.valid())
    }

    /// Appends up to `size` bytes to `buffer`, and says whether more may follow.
    pub fn fill(&mut self, buffer: &mut Vec<u8>, size: usize) -> Result<bool> {
        let ahead = self.head.len().min(size);
        buffer.extend(self.head.drain(..ahead));
        if let Some(rest) = &mut self.rest {
            let wanted = size - ahead;
            let read = rest.take(wanted as u64).read_to_end(buffer);
            if read.map_err(|error| unreadable(&error))? < wanted {
                self.rest = None;
            }
        }
        Ok(self.rest.is_some() || !self.head.is_empty())
    }

    /// The whole text.
    pub fn into_string(self) -> Result<String> {
        // A wrong file mostly shows in its head: stop before the rest is in memory.
        if let Err(error) = std::str::from_utf8(&self.head)
            && error.error_len().is_some()
        {
            return Err(undecodable().at(Place::START.after(&self.head[..error.valid_up_to()])));
        }
        String::from_utf8(self.into_bytes()?).map_err(|error| {
            let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            undecodable().at(Place::START.after(valid))
        })
    }

    pub(crate) fn into_bytes(mut self) -> Result<Vec<u8>> {
        let too_large = || {
            let cause = format!("it is larger than the limit of {} GiB", FILE_BYTES >> 30);
            ReadError::new(cause, "check that it is the right file")
        };
        let length = self.length.unwrap_or(0);
        if length > FILE_BYTES {
            return Err(too_large());
        }
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(length as usize).map_err(|_| ReadError::out_of_memory())?;
        if length > 4 << 20 {
            prefer_huge_pages(&mut bytes);
        }
        while self.fill(&mut bytes, 1 << 20)? {
            if bytes.len() as u64 > FILE_BYTES {
                return Err(too_large());
            }
        }
        Ok(bytes)
    }
}

/// The error for bytes that are not text in their encoding.
pub fn undecodable() -> ReadError {
    let [one, other] = ["gbk", "windows-1252"].map(|name| setting("encoding", name));
    let fix = format!("save the file as UTF-8, or name its encoding, as in {one} or {other}");
    ReadError::new("these bytes do not decode as text", fix)
}

fn refuse_other_formats(head: &[u8]) -> Result<()> {
    let starts = |marks: &[&[u8]]| marks.iter().any(|mark| head.starts_with(mark));
    let (cause, fix) = if starts(&[b"\x1F\x8B", b"\xFD7zXZ", b"\x28\xB5\x2F\xFD"]) {
        ("this is a compressed file", "unpack it first")
    } else if starts(&[b"%PDF", b"{\\rtf", b"<?xml", b"<!DOCTYPE", b"<html", b"PAR1"]) {
        ("this is a document, not plain text", "save it as CSV or plain text")
    } else if starts(&[b"\xFF\xFE\0\0", b"\0\0\xFE\xFF"]) {
        ("this is UTF-32", "save it as UTF-8")
    } else {
        return Ok(());
    };
    Err(ReadError::new(cause, fix))
}

/// Converts to UTF-8, and ends with an invalid byte where the input does not decode.
struct Decoded<'a> {
    bytes: Option<Bytes<'a>>,
    decoder: Decoder,
    ready: Cursor<Vec<u8>>,
}

impl Read for Decoded<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        loop {
            let given = self.ready.read(buffer)?;
            let Some(bytes) = self.bytes.as_mut().filter(|_| given == 0 && !buffer.is_empty())
            else {
                return Ok(given);
            };
            let mut raw = Vec::with_capacity(HEAD_BYTES);
            let last = bytes.take(HEAD_BYTES as u64).read_to_end(&mut raw)? < HEAD_BYTES;
            let room = self.decoder.max_utf8_buffer_length_without_replacement(raw.len());
            let mut text = vec![0; room.ok_or(std::io::ErrorKind::OutOfMemory)?];
            let (result, _, written) =
                self.decoder.decode_to_utf8_without_replacement(&raw, &mut text, last);
            text.truncate(written);
            let failed = result != DecoderResult::InputEmpty;
            if failed {
                text.push(0xFF);
            }
            if failed || last {
                self.bytes = None;
            }
            self.ready = Cursor::new(text);
        }
    }
}
