//! The fast path: whole numbers in ASCII, with nothing but blanks and commas between them.
//!
//! Vector comparisons classify 64 bytes at a time, which both proves the text plain and finds the
//! end of every number. The eight or sixteen bytes before each end are then gathered, and converted
//! in a loop without branches, which the compiler turns into vector code.
//!
//! Whatever the careful path might question is not plain: a leading zero, two tabs, 19 digits, a
//! comma that does not follow a number, or bare commas mixed with other separators.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

/// What is known of a plain text, besides its numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Plain {
    pub(super) line_ends: u64,
    /// Whether a comma alone stands between each two numbers. Otherwise it does between none.
    pub(super) has_bare_commas: bool,
}

/// Appends the numbers of `text`, which must end in a separator. `None` if it is not plain.
pub(super) fn parse(text: &[u8], values: &mut Vec<i64>) -> Option<Plain> {
    dispatch!(Level::new(), simd => parse_with(simd, text, values))
}

pub(super) fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b'\r' | b',')
}

/// Bytes that are converted at a time, so that every array stays in the first cache.
const CHUNK: usize = 4096;
/// Bytes kept from the chunk before, in which a number may have begun.
const BEHIND: usize = 24;
/// A number and its separator take two bytes or more.
const MOST: usize = CHUNK / 2;
/// Among the bytes of plain text, only digits have this bit.
const DIGIT_BITS: u64 = 0x1010_1010_1010_1010;

type Buffer = [u8; BEHIND + CHUNK];

#[inline(always)]
fn parse_with<S: Simd>(simd: S, text: &[u8], values: &mut Vec<i64>) -> Option<Plain> {
    let mut buffer = [b' '; BEHIND + CHUNK];
    let mut ends = [0_u16; MOST + 4];
    let mut windows = [[0_i64; MOST]; 2];
    let mut scanner = Scanner::default();
    for chunk in text.chunks(CHUNK) {
        buffer.copy_within(CHUNK.., 0);
        let padded = &mut buffer[BEHIND..][..chunk.len().next_multiple_of(64)];
        padded[..chunk.len()].copy_from_slice(chunk);
        padded[chunk.len()..].fill(b' ');

        let mut count = 0;
        for (index, block) in padded.as_chunks::<64>().0.iter().enumerate() {
            let mut bits = scanner.ends_in(u8x64::load_array_ref(simd, block));
            let found = count + bits.count_ones() as usize;
            // Four at a time and past the last, since a loop of the exact length would mispredict.
            while count < found {
                for end in ends.get_mut(count..count + 4)? {
                    *end = (index * 64) as u16 + bits.trailing_zeros() as u16;
                    bits &= bits.wrapping_sub(1);
                }
                count += 4;
            }
            count = found;
        }
        if scanner.doubtful != 0 || scanner.after_comma != 0 && scanner.after_blank != 0 {
            return None;
        }
        values.extend_from_slice(convert(&buffer, &ends[..count], &mut windows)?);
    }
    Some(Plain { line_ends: scanner.line_ends, has_bare_commas: scanner.after_comma != 0 })
}

/// One bit for each byte of a block.
#[derive(Clone, Copy, Default)]
struct Classes {
    digit: u64,
    minus: u64,
    comma: u64,
    blank: u64,
    leading_zero: u64,
    tab: u64,
    carriage_return: u64,
}

#[derive(Default)]
struct Scanner {
    before: Classes,
    line_ends: u64,
    /// Not 0 once a byte was not plain, a number came right after a comma, or after a blank.
    doubtful: u64,
    after_comma: u64,
    after_blank: u64,
}

impl Scanner {
    /// A bit for each byte of the next block that follows the last digit of a number.
    #[inline(always)]
    fn ends_in<S: Simd>(&mut self, block: u8x64<S>) -> u64 {
        // For each byte, whether the one before it is in a class.
        let follows = |now: u64, before: u64| now << 1 | before >> 63;
        let before = self.before;
        let digit = (block - b'0').simd_lt(10).to_bitmask();
        let minus = block.simd_eq(b'-').to_bitmask();
        let comma = block.simd_eq(b',').to_bitmask();
        let tab = block.simd_eq(b'\t').to_bitmask();
        let line_feed = block.simd_eq(b'\n').to_bitmask();
        let carriage_return = block.simd_eq(b'\r').to_bitmask();
        let blank = block.simd_eq(b' ').to_bitmask() | tab | line_feed | carriage_return;
        let word = digit | minus;
        let after_word = follows(word, before.digit | before.minus);
        let leading_zero = block.simd_eq(b'0').to_bitmask() & !follows(digit, before.digit);
        self.doubtful |= !(word | blank | comma)
            | comma & !after_word
            | minus & after_word
            | follows(minus, before.minus) & !digit
            | follows(leading_zero, before.leading_zero) & digit
            | follows(tab, before.tab) & tab;
        self.after_comma |= word & follows(comma, before.comma);
        self.after_blank |= word & follows(blank, before.blank);
        let lone_line_feed = line_feed & !follows(carriage_return, before.carriage_return);
        self.line_ends += u64::from((carriage_return | lone_line_feed).count_ones());
        self.before = Classes { digit, minus, comma, blank, leading_zero, tab, carriage_return };
        after_word & !word
    }
}

/// The numbers that end at `ends`, unless one has more than 18 digits.
#[inline(always)]
fn convert<'w>(
    buffer: &Buffer,
    ends: &[u16],
    [low, high]: &'w mut [[i64; MOST]; 2],
) -> Option<&'w [i64]> {
    let (low, high) = (&mut low[..ends.len()], &mut high[..ends.len()]);
    gather::<8>(buffer, ends, low);
    let mut has_long = false;
    for &window in &*low {
        has_long |= is_full(window);
    }
    if !has_long {
        for window in &mut *low {
            let (value, is_negative) = trailing_number(*window);
            *window = if is_negative { -value } else { value };
        }
        return Some(low);
    }

    gather::<16>(buffer, ends, high);
    let mut has_longer = false;
    for (low, high) in low.iter_mut().zip(&mut *high) {
        *high = if is_full(*low) { *high } else { 0 };
        has_longer |= is_full(*high);
        let ((units, is_negative), (top, top_is_negative)) =
            (trailing_number(*low), trailing_number(*high));
        let value = units + i64::from(top as u32) * 100_000_000;
        *low = if is_negative | top_is_negative { -value } else { value };
    }
    if has_longer {
        for index in (0..ends.len()).filter(|&index| is_full(high[index])) {
            let (top, is_negative) = trailing_number(window::<24>(buffer, ends[index]));
            let is_short = !is_full(window::<24>(buffer, ends[index])) && top < 100;
            let value = low[index] + is_short.then_some(top)? * 10_000_000_000_000_000;
            low[index] = if is_negative { -value } else { value };
        }
    }
    Some(low)
}

#[inline(always)]
fn gather<const BACK: usize>(buffer: &Buffer, ends: &[u16], windows: &mut [i64]) {
    for (slot, &end) in windows.iter_mut().zip(ends) {
        *slot = window::<BACK>(buffer, end);
    }
}

/// The eight bytes from `BACK` bytes before `end`.
#[inline(always)]
fn window<const BACK: usize>(buffer: &Buffer, end: u16) -> i64 {
    // The remainder changes nothing, but spares the check of the bounds.
    let start = BEHIND - BACK + usize::from(end) % CHUNK;
    buffer[start..].first_chunk().map_or(0, |bytes| i64::from_le_bytes(*bytes))
}

#[inline(always)]
fn is_full(window: i64) -> bool {
    !window as u64 & DIGIT_BITS == 0
}

/// The value of the digits that end a window, and whether a minus stands before them.
#[inline(always)]
fn trailing_number(window: i64) -> (i64, bool) {
    let bytes = window as u64;
    // Marks the last byte that is no digit, and all before it.
    let mut outside = !bytes & DIGIT_BITS;
    for shift in [8, 16, 32] {
        outside |= outside >> shift;
    }
    // Of the other plain bytes, only the minus has bits 0 and 5.
    let is_negative = bytes >> 1 & bytes << 4 & outside & !(outside >> 8) != 0;
    let inside = outside ^ DIGIT_BITS;
    let ones = bytes & (inside - (inside >> 4));
    let hundreds = (ones.wrapping_mul(10) + (ones >> 8)) & 0x00FF_00FF_00FF_00FF;
    let myriads = (hundreds.wrapping_mul(100) + (hundreds >> 16)) & 0x0000_FFFF_0000_FFFF;
    (((myriads & 0xFFFF) * 10_000 + (myriads >> 32)) as i64, is_negative)
}
