//! Arcs as programs write them, parsed on every thread.

use coin_flow::Edge;
use coin_table::number::plain_prefix;
use rayon::prelude::*;

/// Small enough that a batch's arcs stay in the cache until they are added.
const PIECE_BYTES: usize = 1 << 15;
const PIECES: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Min,
    Max,
    Assignment,
}

/// What it takes to read an arc.
#[derive(Clone, Copy)]
pub(super) struct Dialect {
    pub(super) kind: Kind,
    pub(super) nodes: usize,
    pub(super) first_node: usize,
}

impl Dialect {
    /// A node's index, from its number in the file.
    #[inline]
    pub(super) fn node(self, number: i64) -> Option<usize> {
        usize::try_from(number).ok()?.checked_sub(self.first_node).filter(|&node| node < self.nodes)
    }
}

/// Some whole lines.
#[derive(Default)]
pub(super) struct Piece {
    pub(super) arcs: Vec<Edge>,
    /// Where each other line starts in the text, after how many of the arcs.
    pub(super) others: Vec<(usize, usize)>,
}

/// Parses the next few pieces from `start`, and says where they end. An arc that is wrong counts as
/// one of the other lines.
pub(super) fn parse(text: &[u8], start: usize, dialect: Dialect, pieces: &mut Vec<Piece>) -> usize {
    let mut cuts = [start; PIECES + 1];
    for piece in 0..PIECES {
        cuts[piece + 1] = text.len().min(line_end(text, cuts[piece] + PIECE_BYTES) + 1);
    }
    pieces.resize_with(PIECES, Piece::default);
    pieces.par_iter_mut().zip(cuts.par_windows(2)).for_each(|(piece, cut)| {
        let (text, mut at) = (&text[..cut[1]], cut[0]);
        // Vectors that lie side by side would have the threads fight over their lengths.
        let Piece { mut arcs, mut others } = std::mem::take(piece);
        arcs.clear();
        others.clear();
        while at < text.len() {
            if let Some((arc, length)) = plain_arc(&text[at..], dialect) {
                arcs.push(arc);
                at += length;
            } else {
                others.push((at, arcs.len()));
                at = line_end(text, at) + 1;
            }
        }
        *piece = Piece { arcs, others };
    });
    cuts[PIECES]
}

/// The first line end from `at` on, or else the end of the text.
pub(super) fn line_end(text: &[u8], at: usize) -> usize {
    let length = memchr::memchr2(b'\n', b'\r', text.get(at..).unwrap_or_default());
    length.map_or(text.len(), |length| at + length)
}

#[inline]
pub(super) fn edge([from, to]: [usize; 2], lower: i64, upper: Option<i64>, cost: i64) -> Edge {
    let edge = Edge::new(from, to, cost).with_lower(lower);
    upper.filter(|&upper| upper >= 0 || lower < 0).map_or(edge, |upper| edge.with_upper(upper))
}

/// The arc that starts the text, and the length of its line.
#[inline]
fn plain_arc(text: &[u8], dialect: Dialect) -> Option<(Edge, usize)> {
    let rest = &mut text.strip_prefix(b"a")?;
    let ends = [dialect.node(field(rest)?)?, dialect.node(field(rest)?)?];
    let arc = match dialect.kind {
        Kind::Min => edge(ends, field(rest)?, Some(field(rest)?), field(rest)?),
        Kind::Max => edge(ends, 0, Some(field(rest)?), 0),
        Kind::Assignment => edge(ends, 0, None, field(rest)?),
    };
    let rest = rest.strip_prefix(b"\n").or_else(|| rest.strip_prefix(b"\r\n"))?;
    arc.upper().is_none_or(|upper| arc.lower() <= upper).then_some((arc, text.len() - rest.len()))
}

/// Takes spaces and a whole number off the text.
#[inline(always)]
fn field(text: &mut &[u8]) -> Option<i64> {
    let mut rest = text.strip_prefix(b" ")?;
    while let [b' ', after @ ..] = rest {
        rest = after;
    }
    let number;
    (number, *text) = match short_number(rest) {
        Some(short) => short,
        None => plain_prefix(rest)?,
    };
    Some(number)
}

/// One to seven digits, read as one word, so that no branch depends on how many there are.
#[inline(always)]
fn short_number(text: &[u8]) -> Option<(i64, &[u8])> {
    const EACH: u64 = u64::MAX / 255;
    let word = u64::from_le_bytes(*text.first_chunk()?) ^ (EACH * u64::from(b'0'));
    let digits = ((word.wrapping_add(EACH * 6) | word) & (EACH * 0xF0)).trailing_zeros() / 8;
    if !(1..8).contains(&digits) {
        return None;
    }
    let word = word << (64 - 8 * digits);
    let pairs = (word * 10 + (word >> 8)) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_FFFF_0000_FFFF;
    let value = (fours as u32 as u64) * 10_000 + (fours >> 32);
    Some((value as i64, &text[digits as usize..]))
}
