//! Streams a list through both paths, in batches.
//!
//! While one batch is read and its pieces are parsed in parallel, the batch before it is handed to
//! the lexer in order. So the text is never in memory as a whole, and a piece that is not
//! plain costs only its own time on the careful path.

use std::ops::Range;

use rayon::prelude::*;
use serde::de::IgnoredAny;

use super::label::{self, Label};
use super::lexer::Lexer;
use super::plain;
use super::sink::{MarkChoice, Sink, Style};
use crate::error::{ReadError, Result};
use crate::number::Mark;
use crate::place::{Place, starts_char};
use crate::text::Text;

/// How the text is cut up. Tests and fuzzers make these tiny, to put a cut at every kind of place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sizes {
    /// Of the first batch; later ones may be a few times larger.
    pub(super) batch: usize,
    pub(super) piece: usize,
}

impl Sizes {
    pub(super) const TUNED: Self = if cfg!(fuzzing) {
        Self { batch: 150, piece: 40 }
    } else {
        Self { batch: 1 << 19, piece: 1 << 16 }
    };
}

pub(super) fn run(mut text: Text, style: Style, sink: &mut impl Sink, sizes: Sizes) -> Result<()> {
    let label = Label::find(text.head());
    if let Some(place) = label.setting.filter(|_| style != Style::Counted) {
        let cause =
            "this number has a label and a line to itself, so it may not belong to the list";
        return Err(ReadError::new(cause, "remove the label, or put # before the line").at(place));
    }
    let has_decimal_commas = settle_marks(text.head(), style, label, sink);
    let mut lexer = Lexer::new(sink, style, label);
    lexer.has_decimal_commas = has_decimal_commas;
    // The fast path does not report where rows end.
    let try_plain = style != Style::Rows;
    let (mut parsed, mut fresh) = (Batch::default(), Batch::default());
    let mut carried = Vec::new();
    let mut more = parsed.refill(&mut text, &mut carried, sizes.batch)?;
    // A short text is not worth starting threads for.
    if more || parsed.bytes.len() >= sizes.piece {
        parsed.parse(sizes.piece, try_plain);
    }
    while more && !lexer.sink.is_done() {
        let size = parsed.next_size(sizes);
        let (drained, refilled) = rayon::join(
            || parsed.drain(&mut lexer),
            || {
                let more = fresh.refill(&mut text, &mut carried, size);
                fresh.parse(sizes.piece, try_plain);
                more
            },
        );
        more = drained.and(refilled)?;
        std::mem::swap(&mut parsed, &mut fresh);
    }
    parsed.drain(&mut lexer)?;
    lexer.finish()
}

/// Tells the sink if the list is JSON, and says whether its commas are decimal marks.
///
/// The option that names the mark may be meant for another file, so it yields to `9,8,17,6`.
fn settle_marks(head: &str, style: Style, label: Label, sink: &mut impl Sink) -> bool {
    let [could_be_decimal, look_decimal] = match sink.decimals() {
        MarkChoice::Unused => return false,
        MarkChoice::Named(Mark::Comma) => {
            let mut sink = Discard;
            let mut trial = Lexer::new(&mut sink, style, label);
            // The reading proper reports any fault.
            let _ = trial.feed(head.as_bytes()).and_then(|()| trial.feed(b"\n"));
            [!trial.commas.do_separate, trial.commas.look_decimal() && style == Style::List]
        }
        _ => [false; 2],
    };
    if !look_decimal && is_json(&head[label.end..]) {
        sink.expect_points();
        return false;
    }
    could_be_decimal
}

/// Whether the text starts with a list of numbers in JSON, or with as much of one as it has room for.
fn is_json(text: &str) -> bool {
    let start = label::content(text).next().map_or(text, |(start, _)| &text[start..]);
    let mut values = serde_json::Deserializer::from_str(start).into_iter::<IgnoredAny>();
    let end = match start.trim_start().starts_with('[').then(|| values.next()) {
        Some(Some(Ok(_))) => values.byte_offset(),
        Some(Some(Err(error))) if error.is_eof() => start.len(),
        _ => return false,
    };
    !start[..end].contains('"')
}

struct Discard;

impl Sink for Discard {
    fn word(&mut self, _: &str, _: Place) -> Result<()> {
        Ok(())
    }
}

#[derive(Default)]
struct Batch {
    bytes: Vec<u8>,
    pieces: Vec<Piece>,
}

/// The part of a stretch of text that runs from its first whole word to its last separator.
#[derive(Default)]
struct Piece {
    range: Range<usize>,
    values: Vec<i64>,
    plain: Option<plain::Plain>,
}

impl Batch {
    /// Reads the next batch. A character that may be incomplete is `carried` to the one after.
    fn refill(&mut self, text: &mut Text, carried: &mut Vec<u8>, size: usize) -> Result<bool> {
        self.bytes.reserve(size + carried.len());
        self.bytes.append(carried);
        let more = text.fill(&mut self.bytes, size)?;
        if more && let Some(back) = self.bytes.iter().rev().take(4).position(|&b| starts_char(b)) {
            *carried = self.bytes.split_off(self.bytes.len() - 1 - back);
        }
        Ok(more)
    }

    /// Enough text for the numbers to fill one huge page. Clearing a page takes as long as reading
    /// and parsing them, so with one to a batch, neither side of the pipeline waits for the other.
    fn next_size(&self, sizes: Sizes) -> usize {
        let numbers: usize = self.pieces.iter().map(|piece| piece.values.len()).sum();
        let wanted = self.bytes.len() as u64 * (1 << 18) / numbers.max(1) as u64;
        wanted.clamp(sizes.batch as u64, 6 * sizes.batch as u64) as usize
    }

    fn parse(&mut self, size: usize, try_plain: bool) {
        let count = if try_plain { self.bytes.len().div_ceil(size) } else { 0 };
        self.pieces.resize_with(count, Piece::default);
        let stretches = self.pieces.par_iter_mut().zip(self.bytes.par_chunks(size));
        stretches.enumerate().with_max_len(1).for_each(|(index, (piece, stretch))| {
            let is_separator = |byte: &u8| plain::is_separator(*byte);
            let end = stretch.iter().rposition(is_separator).map_or(0, |last| last + 1);
            let is_start = |pair: &[u8]| is_separator(&pair[0]) && !is_separator(&pair[1]);
            let start = stretch[..end].windows(2).position(is_start).map_or(end, |at| at + 1);
            piece.range = index * size + start..index * size + end;
            piece.values.clear();
            piece.plain = plain::parse(&stretch[start..end], &mut piece.values);
        });
    }

    fn drain(&mut self, lexer: &mut Lexer<impl Sink>) -> Result<()> {
        let mut done = 0;
        for piece in &self.pieces {
            if let Some(plain) = piece.plain.filter(|_| !piece.range.is_empty()) {
                lexer.feed(&self.bytes[done..piece.range.start])?;
                lexer.feed_plain(&self.bytes[piece.range.clone()], &piece.values, plain)?;
                done = piece.range.end;
            }
        }
        lexer.feed(&self.bytes[done..])?;
        self.bytes.clear();
        Ok(())
    }
}
