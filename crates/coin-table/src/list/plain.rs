//! The fast path: whole numbers in ASCII, with nothing but blanks and commas between them.
//!
//! Vector comparisons classify 64 bytes at a time, which both proves the text plain and finds the
//! end of every number. The bytes before each end are then gathered in windows of eight, and
//! converted four numbers at a time.
//!
//! Whatever the careful path might question is not plain: a leading zero, two tabs, 19 digits, a
//! comma that does not follow a number, or bare commas mixed with other separators.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x16, i64x4, mask64x4, u8x32, u8x64, u16x16, u64x4};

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

/// For each eight bits of which no two are neighbours, the positions of those that are set, in 16
/// bits each. Looking them up needs no branch, and is faster than counting zeros.
const POSITIONS: [u64; 256] = {
    let (mut table, mut bits) = ([0; 256], 1_usize);
    while bits < 256 {
        table[bits] = table[bits & (bits - 1)] << 16 | bits.trailing_zeros() as u64;
        bits += 1;
    }
    table
};

#[inline(always)]
fn parse_with<S: Simd>(simd: S, text: &[u8], values: &mut Vec<i64>) -> Option<Plain> {
    let mut buffer = [b' '; BEHIND + CHUNK];
    let mut ends = [0_u8; 2 * MOST + 8];
    let mut numbers = [0_i64; MOST];
    let (mut scanner, mut windows) = (Scanner::default(), 1);
    for chunk in text.chunks(CHUNK) {
        buffer.copy_within(CHUNK.., 0);
        let padded = &mut buffer[BEHIND..][..chunk.len().next_multiple_of(64)];
        padded[..chunk.len()].copy_from_slice(chunk);
        padded[chunk.len()..].fill(b' ');

        let mut bits = [[0; 8]; CHUNK / 64];
        let blocks = padded.as_chunks::<64>().0;
        for (block, bits) in blocks.iter().zip(&mut bits) {
            *bits = scanner.ends_in(u8x64::load_array_ref(simd, block)).to_le_bytes();
        }
        if scanner.doubtful != 0 || scanner.after_comma != 0 && scanner.after_blank != 0 {
            return None;
        }
        let (mut count, mut offsets) = (0, 0);
        for block in &bits[..blocks.len()] {
            for &bits in block {
                let positions = POSITIONS[usize::from(bits)] + offsets;
                ends[2 * (count)..][..8].copy_from_slice(&positions.to_le_bytes());
                count += bits.count_ones() as usize;
                offsets += 8 * 0x0001_0001_0001_0001;
            }
        }
        // The last four are filled up with the first number, which is no longer than some other.
        let first = [ends[0], ends[1]];
        ends[2 * count..][..8].copy_from_slice([first; 4].as_flattened());
        let (ends, has_signs) = (&ends.as_chunks().0[..count.div_ceil(4)], scanner.minus != 0);
        while !match windows {
            1 => convert::<S, 1>(simd, &buffer, ends, has_signs, &mut numbers),
            2 => convert::<S, 2>(simd, &buffer, ends, has_signs, &mut numbers),
            3 => convert::<S, 3>(simd, &buffer, ends, has_signs, &mut numbers),
            _ => return None,
        } {
            windows += 1;
        }
        values.extend_from_slice(&numbers[..count]);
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
    /// Not 0 once a byte was not plain or a minus, or a number came right after a comma or a blank.
    doubtful: u64,
    minus: u64,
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
        let leading_zero = block.simd_eq(b'0').to_bitmask() & !follows(digit, before.digit);
        self.doubtful |= follows(leading_zero, before.leading_zero) & digit;
        let line_feed = block.simd_eq(b'\n').to_bitmask();
        let blank = block.simd_eq(b' ').to_bitmask() | line_feed;
        // Most lists have nothing else, and then most of the questions do not arise.
        if digit | blank == !0 && (before.digit | before.blank & !before.carriage_return) >> 63 == 1
        {
            self.after_blank |= digit & follows(blank, before.blank);
            self.line_ends += u64::from(line_feed.count_ones());
            self.before = Classes { digit, blank, leading_zero, ..Classes::default() };
            return follows(digit, before.digit) & !digit;
        }
        let minus = block.simd_eq(b'-').to_bitmask();
        let comma = block.simd_eq(b',').to_bitmask();
        let tab = block.simd_eq(b'\t').to_bitmask();
        let carriage_return = block.simd_eq(b'\r').to_bitmask();
        let blank = blank | tab | carriage_return;
        let word = digit | minus;
        let after_word = follows(word, before.digit | before.minus);
        self.minus |= minus;
        self.doubtful |= !(word | blank | comma)
            | comma & !after_word
            | minus & after_word
            | follows(minus, before.minus) & !digit
            | follows(tab, before.tab) & tab;
        self.after_comma |= word & follows(comma, before.comma);
        self.after_blank |= word & follows(blank, before.blank);
        let lone_line_feed = line_feed & !follows(carriage_return, before.carriage_return);
        self.line_ends += u64::from((carriage_return | lone_line_feed).count_ones());
        self.before = Classes { digit, minus, comma, blank, leading_zero, tab, carriage_return };
        after_word & !word
    }
}

/// Converts the numbers that end at `ends`, and says whether each fits in so many windows, and in
/// 18 digits.
#[inline(always)]
fn convert<S: Simd, const WINDOWS: usize>(
    simd: S,
    buffer: &Buffer,
    ends: &[[u8; 8]],
    has_signs: bool,
    numbers: &mut [i64; MOST],
) -> bool {
    let zero = u64x4::splat(simd, 0);
    let mut is_too_long = mask64x4::splat(simd, false);
    for (ends, numbers) in ends.iter().zip(numbers.as_chunks_mut::<4>().0) {
        let (mut value, mut minus, mut goes_on) = (zero, zero, mask64x4::splat(simd, true));
        for index in 0..WINDOWS {
            let window = |slot: usize| {
                // The remainder changes nothing, but spares the check of the bounds.
                let end = (u64::from_le_bytes(*ends) >> (16 * slot)) as usize % CHUNK;
                let bytes = buffer[BEHIND + end - 8 * (index + 1)..].first_chunk();
                bytes.map_or(0, |&bytes| u64::from_le_bytes(bytes))
            };
            let bytes = u64x4::from_slice(simd, &[window(0), window(1), window(2), window(3)]);
            let bytes = goes_on.select(bytes, zero);
            // Marks the last byte that is no digit, and all before it.
            let mut outside = !bytes & DIGIT_BITS;
            goes_on = outside.simd_eq(zero);
            for shift in [8, 16, 32] {
                outside |= outside >> shift;
            }
            if has_signs {
                // Of the other plain bytes, only the minus has bits 0 and 5.
                minus |= bytes >> 1 & bytes << 4 & outside & !(outside >> 8);
            }
            let part = decimal(simd, bytes, outside);
            value += match index {
                0 => part,
                _ => (part & 0xFFFF_FFFF) * 10_u64.pow(8 * index as u32),
            };
            if index == 2 {
                goes_on |= part.simd_ge(100);
            }
        }
        is_too_long |= goes_on;
        let value: i64x4<S> = value.bitcast();
        if has_signs { minus.simd_eq(zero).select(value, -value) } else { value }
            .store_slice(numbers);
    }
    !is_too_long.any_true()
}

/// The value of each window's digits, without those that are marked as `outside`.
#[inline(always)]
fn decimal<S: Simd>(simd: S, bytes: u64x4<S>, outside: u64x4<S>) -> u64x4<S> {
    let weights = |slots: u64| u64x4::splat(simd, slots).bitcast::<i16x16<S>>();
    let ones = (bytes & 0x0F0F_0F0F_0F0F_0F0F).bitcast::<u8x32<S>>();
    let ones = ones.saturating_sub(outside.bitcast::<u8x32<S>>());
    let pairs = ((ones.bitcast::<u16x16<S>>() * (10 << 8 | 1)) >> 8).bitcast::<i16x16<S>>();
    let fours: u64x4<S> = pairs.pairwise_dot_product(weights(0x0001_0064_0001_0064)).bitcast();
    (fours | fours >> 16)
        .bitcast::<i16x16<S>>()
        .pairwise_dot_product(weights(1 << 16 | 10_000))
        .bitcast()
}
