//! JSON written as it is produced: a plan may be too long to hold, and its numbers too long for
//! a float.

use std::cell::Cell;
use std::io::{self, BufWriter, Write};

use coin_core::Decimal;
use serde::ser::Error as _;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::text::is_unsafe;

/// Writes one value, and ends the line.
pub(crate) fn line(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    // Serde writes a few bytes at a time, which is too little for a call through `dyn`.
    let mut buffer = BufWriter::with_capacity(1 << 10, out);
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut buffer, Harmless))?;
    buffer.write_all(b"\n")?;
    buffer.into_inner().map(drop).map_err(io::IntoInnerError::into_error)
}

/// Also escapes the characters that JSON lets through, but that a terminal would act on.
struct Harmless;

impl serde_json::ser::Formatter for Harmless {
    #[inline]
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if text.bytes().all(|byte| byte < 0x7f) {
            return out.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|c| match is_unsafe(c) {
            true => write!(out, "\\u{:04x}", u32::from(c)),
            false => write!(out, "{c}"),
        })
    }
}

/// A number that is written with all its digits.
#[derive(Clone, Copy, Default)]
pub(crate) struct Exact(pub(crate) Decimal);

impl Serialize for Exact {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.units(0).and_then(|whole| i64::try_from(whole).ok()) {
            Some(whole) => serializer.serialize_i64(whole),
            None => RawValue::from_string(self.0.to_string())
                .map_err(S::Error::custom)?
                .serialize(serializer),
        }
    }
}

/// A list whose items are made as they are written. It can be written once.
pub(crate) struct Stream<'a, T>(Cell<Option<Box<dyn Iterator<Item = T> + 'a>>>);

impl<'a, T> Stream<'a, T> {
    pub(crate) fn new(items: impl IntoIterator<Item = T, IntoIter: 'a>) -> Self {
        Self(Cell::new(Some(Box::new(items.into_iter()))))
    }
}

impl<T> Default for Stream<'_, T> {
    fn default() -> Self {
        Self(Cell::new(None))
    }
}

impl<T: Serialize> Serialize for Stream<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.take().into_iter().flatten())
    }
}

/// The values that make a case: one string, or a list of several.
#[derive(Clone, Copy, Default)]
pub(crate) struct Key<'a>(pub(crate) &'a [String]);

impl Key<'_> {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Serialize for Key<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            [only] => only.serialize(serializer),
            several => several.serialize(serializer),
        }
    }
}
