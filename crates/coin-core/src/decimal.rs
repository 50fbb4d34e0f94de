//! Exact decimals: a whole number of units of 10^-places.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use crate::Error;
use crate::wording::quoted;

/// An exact decimal number, such as a cost or a price. It never passes through a float.
///
/// It prints without trailing zeros, and compares by value.
///
/// ```
/// use coin_core::Decimal;
///
/// assert_eq!(Decimal::new(700, 3).to_string(), "0.7");
/// assert_eq!("2.50".parse::<Decimal>()?, Decimal::new(25, 1));
/// assert_eq!(Decimal::from(3).units(2), Some(300));
/// # Ok::<(), coin_core::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Decimal {
    // Always in lowest terms, so that equal values have equal fields.
    size: u128,
    places: u32,
    is_negative: bool,
}

impl Decimal {
    /// `units` × 10^−`places`.
    #[inline]
    pub fn new(units: i128, places: u32) -> Self {
        Self { is_negative: units < 0, ..Self::unsigned(units.unsigned_abs(), places) }
    }

    /// As [`new`](Self::new), for a total that may need all 128 bits.
    #[inline]
    pub fn unsigned(mut units: u128, places: u32) -> Self {
        let mut places = if units == 0 { 0 } else { places };
        while places > 0 && units.is_multiple_of(10) {
            (units, places) = (units / 10, places - 1);
        }
        Self { size: units, places, is_negative: false }
    }

    /// The decimal places that it needs.
    pub fn places(self) -> u32 {
        self.places
    }

    /// The number in units of 10^−`places`, if that is whole and fits.
    pub fn units(self, places: u32) -> Option<i128> {
        let size = self.size_in(places)?;
        if self.is_negative { 0_i128.checked_sub_unsigned(size) } else { size.try_into().ok() }
    }

    /// The exact sum, if it fits in 128 bits.
    pub fn checked_add(self, other: Self) -> Option<Self> {
        let places = self.places.max(other.places);
        let (a, b) = (self.size_in(places)?, other.size_in(places)?);
        let size =
            if self.is_negative == other.is_negative { a.checked_add(b)? } else { a.abs_diff(b) };
        let is_negative = size > 0 && if a > b { self.is_negative } else { other.is_negative };
        Some(Self { is_negative, ..Self::unsigned(size, places) })
    }

    /// The exact product, if it fits in 128 bits.
    pub fn checked_mul(self, other: Self) -> Option<Self> {
        let size = self.size.checked_mul(other.size)?;
        let is_negative = size > 0 && self.is_negative != other.is_negative;
        Some(Self { is_negative, ..Self::unsigned(size, self.places.checked_add(other.places)?) })
    }

    fn size_in(self, places: u32) -> Option<u128> {
        match self.size {
            0 => Some(0),
            size => size.checked_mul(10_u128.checked_pow(places.checked_sub(self.places)?)?),
        }
    }
}

impl From<i64> for Decimal {
    fn from(whole: i64) -> Self {
        Self::new(whole.into(), 0)
    }
}

impl std::ops::Neg for Decimal {
    type Output = Self;

    fn neg(self) -> Self {
        Self { is_negative: self.size > 0 && !self.is_negative, ..self }
    }
}

impl Ord for Decimal {
    fn cmp(&self, other: &Self) -> Ordering {
        let places = self.places.max(other.places);
        // Only the coarser one is scaled, so one that does not fit is the larger.
        let size = |number: &Self| number.size_in(places).map_or((true, 0), |size| (false, size));
        let by_size = size(self).cmp(&size(other));
        let by_sign = other.is_negative.cmp(&self.is_negative);
        by_sign.then(if self.is_negative { by_size.reverse() } else { by_size })
    }
}

impl PartialOrd for Decimal {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Reads digits with an optional minus and an optional decimal point.
impl FromStr for Decimal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let unsigned = text.strip_prefix('-').unwrap_or(text);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let digits = || whole.bytes().chain(fraction.bytes());
        let is_number = digits().next().is_some() && digits().all(|byte| byte.is_ascii_digit());
        let fraction = fraction.trim_end_matches('0');
        let size = format!("0{whole}{fraction}").parse().ok().filter(|_| is_number);
        let (size, places) = size.zip(u32::try_from(fraction.len()).ok()).ok_or_else(|| {
            let text = quoted(text);
            Error::invalid(format!("{text} is no decimal of up to 38 digits; write one like -2.5"))
        })?;
        let is_negative = size > 0 && unsigned.len() < text.len();
        Ok(Self { is_negative, ..Self::unsigned(size, places) })
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(self.size);
        let places = self.places as usize;
        if places == 0 {
            return f.pad_integral(!self.is_negative, "", digits);
        }
        let (whole, fraction) = digits.split_at(digits.len().saturating_sub(places));
        let zeros = "0".repeat(places - fraction.len());
        f.pad_integral(!self.is_negative, "", &format!("{whole:0>1}.{zeros}{fraction}"))
    }
}

impl fmt::Debug for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
