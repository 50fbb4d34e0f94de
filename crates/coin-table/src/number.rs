//! Exact numbers: digits times a power of ten, never a float.

use std::borrow::Cow;

use crate::chars::{fold, is_tight_space};
use crate::error::{ReadError, Result, flag, quoted, setting};
use crate::limits;

/// No unit of cost is as fine as this many decimal places.
const FAR_PLACES: usize = 24;

/// `digits` × 10^`exponent`, where `digits` ends in no zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Number {
    digits: i128,
    exponent: i32,
}

/// The decimal mark. The other of the two may then stand between thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// `2.5`, and `2,500` in the thousands.
    Point,
    /// `2,5`, and `2.500` in the thousands.
    Comma,
}

/// Why a text is not the number that was wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// It is no number at all.
    NotANumber,
    /// It has a fraction.
    NotWhole,
    /// It is below 0.
    Negative,
    /// It does not fit in 64 bits.
    TooLarge,
    /// It is a part of something that the table does not give.
    Percentage,
    /// It and another number do not both fit in one unit.
    TooFarApart,
    /// It has too many decimal places.
    TooFine,
    /// Its point or comma could be a decimal mark or stand between thousands.
    Ambiguous,
    /// Ambiguous, in a table, where an option can settle it.
    TwoMarks,
}

impl Number {
    /// Reads a sign, digits with optional groups of three, a fraction and an exponent.
    #[inline]
    pub fn parse(text: &str, mark: Mark) -> std::result::Result<Self, Flaw> {
        Self::parse_short(text.as_bytes(), mark).unwrap_or_else(|| Self::parse_any(text, mark))
    }

    /// The common case, quickly: a few digits and at most one mark. `None` leaves it open.
    #[inline]
    fn parse_short(text: &[u8], mark: Mark) -> Option<std::result::Result<Self, Flaw>> {
        let (mut digits, mut found) = (0_u64, None);
        for (at, &byte) in text.iter().enumerate() {
            match byte {
                b'0'..=b'9' if digits < 10_u64.pow(18) && at < 40 => {
                    digits = digits * 10 + u64::from(byte - b'0')
                }
                b'.' | b',' if at > 0 && found.is_none() => {
                    found = Some((byte, text.len() - 1 - at))
                }
                _ => return None,
            }
        }
        let mut exponent = match found {
            None => text.first().map(|_| 0)?,
            Some((byte, places)) if (byte == b'.') == (mark == Mark::Point) => -(places as i32),
            Some((_, places)) => return (places != 3).then_some(Err(Flaw::NotANumber)),
        };
        while digits % 10 == 0 && digits > 0 {
            (digits, exponent) = (digits / 10, exponent + 1);
        }
        Some(Ok(Self { digits: digits.into(), exponent: if digits == 0 { 0 } else { exponent } }))
    }

    fn parse_any(text: &str, mark: Mark) -> std::result::Result<Self, Flaw> {
        if text.len() > limits::WORD_BYTES {
            return Err(Flaw::NotANumber);
        }
        let folded: String;
        let text = if text.is_ascii() {
            text
        } else {
            folded = text.chars().map(|c| if is_tight_space(c) { ' ' } else { fold(c) }).collect();
            &folded
        };
        let (point, thousands) = if mark == Mark::Point { ('.', b',') } else { (',', b'.') };
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (whole, fraction) = mantissa.split_once(point).unwrap_or((mantissa, ""));
        let well_formed = whole.len() + fraction.len() > 0
            && all_digits(fraction)
            && (all_digits(whole) || is_grouped(whole, thousands));
        let exponent = exponent.parse::<i16>().ok().filter(|_| well_formed);
        let exponent = i32::from(exponent.ok_or(Flaw::NotANumber)?) - fraction.len() as i32;

        // A float printed in full has more digits than fit. Those far past any rounding only count
        // as being there.
        let (fraction, exponent) = match fraction.split_at_checked(FAR_PLACES) {
            Some((near, far)) if exponent == -(fraction.len() as i32) && far.len() > 1 => {
                let last = if far.bytes().all(|byte| byte == b'0') { '0' } else { '1' };
                (Cow::from(format!("{near}{last}")), -(FAR_PLACES as i32) - 1)
            }
            _ => (fraction.into(), exponent),
        };

        // Zeros wait until a digit follows, so that `9.000…0` cannot overflow.
        let (mut digits, mut zeros) = (0_i128, 0);
        for byte in whole.bytes().chain(fraction.bytes()).filter(u8::is_ascii_digit) {
            zeros += 1;
            if byte != b'0' {
                let flaw = if exponent < 0 { Flaw::TooFine } else { Flaw::TooLarge };
                let shifted = shift(digits, std::mem::take(&mut zeros)).ok_or(flaw)?;
                digits = shifted.checked_add(i128::from(byte - b'0')).ok_or(flaw)?;
            }
        }
        let exponent = if digits == 0 { 0 } else { exponent + zeros as i32 };
        Ok(Self { digits: if text.starts_with('-') { -digits } else { digits }, exponent })
    }

    /// The decimal places that it needs.
    pub fn places(self) -> u32 {
        self.exponent.min(0).unsigned_abs()
    }

    /// The fewest places at which it is exact, or keeps this many digits.
    pub(crate) fn places_for(self, digits: u32) -> u32 {
        let length = self.digits.unsigned_abs().checked_ilog10().map_or(0, |log| log + 1);
        self.places().saturating_sub(length.saturating_sub(digits))
    }

    /// With at most nine places. What a float adds past the 15 digits that a spreadsheet shows is dropped.
    pub fn exact(self) -> std::result::Result<Self, Flaw> {
        let is_fine = |number: Self| number.places() <= limits::DECIMALS;
        let shown = if is_fine(self) { self } else { self.rounded(self.places_for(15).min(15)) };
        is_fine(shown).then_some(shown).ok_or(Flaw::TooFine)
    }

    /// The same number as the other crates keep it.
    pub fn to_decimal(self) -> std::result::Result<coin_core::Decimal, Flaw> {
        Ok(coin_core::Decimal::new(self.scaled(self.places())?, self.places()))
    }

    /// Whether it is below 0.
    pub fn is_negative(self) -> bool {
        self.digits < 0
    }

    /// Rounded to at most this many places, halves away from 0.
    #[inline]
    pub fn rounded(self, places: u32) -> Self {
        let Some(dropped @ 1..) = self.places().checked_sub(places) else { return self };
        let size = self.digits.unsigned_abs();
        let (mut size, mut exponent) = match (u64::try_from(size), 10_u64.checked_pow(dropped)) {
            (Ok(size), Some(unit)) => {
                (u128::from(size / unit + u64::from(size % unit >= unit / 2)), places)
            }
            _ => (10_u128.checked_pow(dropped).map_or(0, |unit| (size + unit / 2) / unit), places),
        };
        // The cast keeps the common case off 128-bit division.
        let ends_in_zero = |size: u128| {
            u64::try_from(size)
                .map_or_else(|_| size.is_multiple_of(10), |size| size.is_multiple_of(10))
        };
        let mut zeros = 0;
        while size > 0 && ends_in_zero(size) {
            (size, zeros) = (size / 10, zeros + 1);
        }
        if size == 0 {
            exponent = 0;
        }
        Self { digits: self.digits.signum() * size as i128, exponent: zeros - exponent as i32 }
    }

    /// The nearest float.
    pub fn to_float(self) -> f64 {
        format!("{}e{}", self.digits, self.exponent).parse().unwrap_or(f64::NAN)
    }

    /// The number in units of 10^-`places`.
    pub fn scaled<T: TryFrom<i128>>(self, places: u32) -> std::result::Result<T, Flaw> {
        let power = u32::try_from(self.exponent + places as i32).map_err(|_| Flaw::NotWhole)?;
        let value = shift(self.digits, power).ok_or(Flaw::TooLarge)?;
        let unsigned = T::try_from(-1).is_err();
        T::try_from(value)
            .map_err(|_| if value < 0 && unsigned { Flaw::Negative } else { Flaw::TooLarge })
    }
}

impl TryFrom<coin_core::Decimal> for Number {
    type Error = Flaw;

    fn try_from(decimal: coin_core::Decimal) -> std::result::Result<Self, Flaw> {
        Self::parse(&decimal.to_string(), Mark::Point)
    }
}

fn shift(digits: i128, power: u32) -> Option<i128> {
    if digits == 0 { Some(0) } else { digits.checked_mul(10_i128.checked_pow(power)?) }
}

/// Whether the text is a number, with either decimal mark and of any size.
pub fn is_number(text: &str) -> bool {
    text.contains(char::is_numeric)
        && [Mark::Point, Mark::Comma]
            .iter()
            .any(|&mark| Number::parse(text, mark) != Err(Flaw::NotANumber))
}

/// A stored number as text in which the point cannot stand between thousands: 1.125 as `1.1250`.
pub(crate) fn with_clear_point(number: &str) -> Cow<'_, str> {
    match number.split_once('.') {
        Some((_, places)) if places.len() == 3 && all_digits(places) => format!("{number}0").into(),
        _ => number.into(),
    }
}

/// Whether it has nothing but ASCII digits.
pub fn all_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether one kind of mark divides the digits into thousands, or into lakhs and crores.
fn is_grouped(whole: &str, thousands: u8) -> bool {
    let mark = whole.bytes().find(|byte| !byte.is_ascii_digit());
    let Some(mark) = mark.filter(|&mark| mark == thousands || b" '_".contains(&mark)) else {
        return false;
    };
    let groups: Vec<&str> = whole.split(char::from(mark)).collect();
    let [first, middle @ .., last] = &groups[..] else { return false };
    let all_are = |length| middle.iter().all(|group| group.len() == length);
    groups.iter().all(|group| all_digits(group))
        && (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && last.len() == 3
        && (all_are(3) || mark == b',' && first.len() < 3 && all_are(2))
}

/// The common case, quickly: an optional minus and at most 18 digits.
#[inline]
pub fn plain(text: &[u8]) -> Option<i64> {
    plain_prefix(text).and_then(|(value, rest)| rest.is_empty().then_some(value))
}

/// The [`plain`] number that starts the text, and what follows it.
#[inline]
pub fn plain_prefix(text: &[u8]) -> Option<(i64, &[u8])> {
    let digits = text.strip_prefix(b"-").unwrap_or(text);
    let (mut value, mut rest) = (0_i64, digits);
    while let [digit @ b'0'..=b'9', after @ ..] = rest {
        (value, rest) = (value.wrapping_mul(10).wrapping_add(i64::from(digit - b'0')), after);
    }
    let fits = (1..=18).contains(&(digits.len() - rest.len()));
    fits.then(|| (if digits.len() < text.len() { -value } else { value }, rest))
}

/// A whole number that stands alone, with no column around it to settle what `1.000` means.
#[inline]
pub fn whole<T: TryFrom<i128>>(text: &str) -> Result<T> {
    if let Some(Ok(value)) = plain(text.as_bytes()).map(|value| T::try_from(value.into())) {
        return Ok(value);
    }
    let reading = Number::parse(text, Mark::Point).and_then(|number| {
        let value = number.scaled(0)?;
        let other = Number::parse(text, Mark::Comma);
        let differs = other.is_ok_and(|other| other != number && other.places() == 0);
        if differs { Err(Flaw::Ambiguous) } else { Ok(value) }
    });
    reading.map_err(|flaw| flaw.error(&quoted(text)))
}

impl Flaw {
    /// `subject` shows the text, and says what it stands for.
    pub fn error(self, subject: &str) -> ReadError {
        let (marks, places);
        let (predicate, fix) = match self {
            Self::Percentage => {
                ("is a percentage", "give the number itself; only a share may be one")
            }
            Self::NotANumber => ("is not a number", "correct it or remove it"),
            Self::NotWhole => ("is not a whole number", "round it"),
            Self::Negative => ("is negative", "use 0 or more"),
            Self::TooLarge => {
                ("is too large for 64 bits", "check for a missing separator, or use a larger unit")
            }
            Self::TooFarApart => {
                places = format!("use fewer decimal places, as {} does for costs", flag("round"));
                ("needs a unit so fine that a larger value is too large for 64 bits", &*places)
            }
            Self::TwoMarks => {
                let [point, comma] = ["point", "comma"].map(|mark| setting("decimal", mark));
                marks = format!(
                    "use one decimal mark in the column, and name it with {point} or {comma}"
                );
                ("could have a decimal mark or a thousands separator", &*marks)
            }
            Self::TooFine => ("has too many decimal places", "round it to at most nine"),
            Self::Ambiguous => (
                "could have a decimal mark or a thousands separator",
                "leave out the thousands separator, or write another number of decimal places",
            ),
        };
        ReadError::new(format!("{subject} {predicate}"), fix)
    }
}

/// Numbers in a common unit, 10^-`places`, which shrinks as finer ones arrive.
#[derive(Clone, Debug, Default)]
pub struct Scaled {
    /// The numbers, in the unit.
    pub units: Vec<i64>,
    /// The unit is 10^-`places`.
    pub places: u32,
}

impl Scaled {
    /// Converts to the common unit, making that finer if need be.
    pub fn convert(&mut self, number: Number) -> std::result::Result<i64, Flaw> {
        self.refine(number.places())?;
        number.scaled(self.places)
    }

    /// Changes to a unit with at least this many places.
    pub fn refine(&mut self, places: u32) -> std::result::Result<(), Flaw> {
        if places > self.places {
            let factor = 10_i64.checked_pow(places - self.places).ok_or(Flaw::TooFarApart)?;
            for value in &mut self.units {
                *value = value.checked_mul(factor).ok_or(Flaw::TooFarApart)?;
            }
            self.places = places;
        }
        Ok(())
    }

    /// One of the numbers, or another in the same unit.
    pub fn decimal(&self, units: i64) -> coin_core::Decimal {
        coin_core::Decimal::new(units.into(), self.places)
    }

    /// The numbers, which the caller has checked for their sign.
    pub fn unsigned(self) -> Vec<u64> {
        self.units.into_iter().map(i64::unsigned_abs).collect()
    }
}
