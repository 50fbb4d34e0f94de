//! A source as a stream of UTF-8, whatever its encoding.
//!
//! The stream is not validated here, because the fast path of a list proves its bytes to be ASCII
//! anyway. Bytes that do not decode come out as invalid UTF-8, so every reader finds them in the
//! same way, and knows their place.

use std::io::{Cursor, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::{ReadError, Result, setting, unreadable};
use crate::huge_pages::prefer_huge_pages;
use crate::limits::{FILE_BYTES, HEAD_BYTES};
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
    /// Whether it comes from a decoder, which writes U+FFFD for bytes that it cannot read.
    is_decoded: bool,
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

    /// Turns raw bytes into UTF-8. A byte-order mark takes precedence over the `named` encoding.
    pub(crate) fn decoded(mut self, named: Option<&'static Encoding>) -> Result<Self> {
        refuse_other_formats(&self.head)?;
        let (encoding, mark) = Encoding::for_bom(&self.head).unwrap_or((named.unwrap_or(UTF_8), 0));
        self.head.drain(..mark);
        if encoding != UTF_8 {
            let rest = self.rest.unwrap_or_else(|| Box::new(std::io::empty()));
            let bytes = Cursor::new(self.head).chain(rest);
            let decoder = DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(bytes);
            self = Self::read_ahead(Box::new(decoder), self.length, true)?;
        }
        // UTF-16 without a mark is valid UTF-8, but has a NUL beside every digit.
        let guess = match self.head[..] {
            [0, 1..=255, ..] => "utf-16be",
            [1..=255, 0, 1..=255, ..] | [1..=255, 0] => "utf-16le",
            [0, ..] => {
                return Err(ReadError::new("this is not text", "save it as CSV or plain text"));
            }
            _ => return Ok(self),
        };
        let fix = format!("save the file as UTF-8, or add {}", setting("encoding", guess));
        Err(undecodable().with_fix(fix))
    }

    /// Bytes as they are.
    pub(crate) fn raw(bytes: Bytes<'a>, length: Option<u64>) -> Result<Self> {
        Self::read_ahead(bytes, length, false)
    }

    fn read_ahead(bytes: Bytes<'a>, length: Option<u64>, is_decoded: bool) -> Result<Self> {
        let mut text = Self { head: Vec::new(), rest: Some(bytes), length, is_decoded };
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
        // A character may have begun in the bytes that the buffer has already.
        let (start, ahead) = (buffer.len().saturating_sub(2), self.head.len().min(size));
        buffer.extend(self.head.drain(..ahead));
        if let Some(rest) = &mut self.rest {
            let wanted = size - ahead;
            let read = rest.take(wanted as u64).read_to_end(buffer);
            if read.map_err(|error| unreadable(&error))? < wanted {
                self.rest = None;
            }
        }
        if self.is_decoded
            && let Some(at) = memchr::memmem::find(&buffer[start..], "\u{fffd}".as_bytes())
        {
            buffer[start + at] = 0xFF;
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

    /// All the bytes, which need not be valid UTF-8.
    pub fn into_bytes(mut self) -> Result<Vec<u8>> {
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
