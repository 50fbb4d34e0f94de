//! Exact fractions, read from decimals or quotients without passing through a float.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use coin_core::Error;
use coin_core::internal::quoted;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::invalid;

/// Root isolation works on products of dozens of inputs, so their size decides its time.
const MAX_DIGITS: u32 = 40;
/// Checked before any arithmetic, so that `1e999999999` costs nothing to refuse.
const MAX_LENGTH: usize = 200;

/// An exact rational number of any size, in lowest terms.
///
/// It is read from a decimal (`0.9`, `-2`, `1e-3`) or a quotient of two (`1/3`). Text is refused
/// when the numerator or the denominator of its value has more than 40 digits.
///
/// ```
/// use coin_repeated::Fraction;
///
/// assert_eq!("0.25".parse::<Fraction>()?, Fraction::new(1, 4)?);
/// assert_eq!("6/4".parse::<Fraction>()?.to_string(), "3/2");
/// # Ok::<(), coin_repeated::Error>(())
/// ```
#[derive(Clone)]
pub struct Fraction(pub(crate) BigRational);

impl Fraction {
    /// The quotient of two whole numbers.
    ///
    /// # Errors
    /// The denominator is 0.
    pub fn new(numerator: i64, denominator: i64) -> Result<Fraction, Error> {
        if denominator == 0 {
            return Err(invalid(format!("{numerator}/0 divides by zero")));
        }
        Ok(Fraction(BigRational::new(numerator.into(), denominator.into())))
    }

    /// The nearest float.
    pub fn to_f64(&self) -> f64 {
        nearest_float(self.0.numer().clone(), self.0.denom().clone())
    }

    pub(crate) fn check_chance(&self, what: &str) -> Result<(), Error> {
        if self.0.is_negative() || self.0 > BigRational::one() {
            return Err(invalid(format!("{what} is {self}, but a chance must be from 0 to 1")));
        }
        Ok(())
    }
}

/// The float nearest to a quotient, which need not be in lowest terms.
pub(crate) fn nearest_float(numerator: BigInt, denominator: BigInt) -> f64 {
    BigRational::new_raw(numerator, denominator).to_f64().unwrap_or(f64::NAN)
}

// The library's own comparison and hash recurse once per term of a continued fraction, which would
// overflow the stack on a payoff of thousands of digits.
impl Ord for Fraction {
    fn cmp(&self, other: &Fraction) -> Ordering {
        (self.0.numer() * other.0.denom()).cmp(&(other.0.numer() * self.0.denom()))
    }
}

impl PartialOrd for Fraction {
    fn partial_cmp(&self, other: &Fraction) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Fraction {
    fn eq(&self, other: &Fraction) -> bool {
        (self.0.numer(), self.0.denom()) == (other.0.numer(), other.0.denom())
    }
}

impl Eq for Fraction {}

impl Hash for Fraction {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.0.numer(), self.0.denom()).hash(state);
    }
}

impl From<i64> for Fraction {
    fn from(whole: i64) -> Fraction {
        Fraction(BigRational::from_integer(whole.into()))
    }
}

impl fmt::Display for Fraction {
    /// Writes `7/5`, or `3` for a whole number.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.to_string())
    }
}

impl fmt::Debug for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Fraction {
    type Err = Error;

    fn from_str(text: &str) -> Result<Fraction, Error> {
        read_quotient(text).map(Fraction).map_err(|fault| {
            let text = quoted(text);
            invalid(match fault {
                Fault::Malformed => format!(
                    "{text} is not a number; write a decimal such as 0.9 or a fraction such as 1/3"
                ),
                Fault::ZeroDenominator => format!("{text} divides by zero"),
                Fault::TooLong => format!(
                    "{text} needs more than {MAX_DIGITS} digits above or below the fraction bar; \
                     round it or choose another unit"
                ),
            })
        })
    }
}

enum Fault {
    Malformed,
    ZeroDenominator,
    TooLong,
}

fn read_quotient(text: &str) -> Result<BigRational, Fault> {
    if text.len() > MAX_LENGTH {
        return Err(Fault::TooLong);
    }
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    let (above, below) = (read_decimal(above)?, read_decimal(below)?);
    if below.is_zero() {
        return Err(Fault::ZeroDenominator);
    }
    let value = above / below;
    let limit = BigInt::from(10).pow(MAX_DIGITS);
    if value.numer().abs() >= limit || *value.denom() >= limit {
        return Err(Fault::TooLong);
    }
    Ok(value)
}

fn read_decimal(text: &str) -> Result<BigRational, Fault> {
    let (negative, text) = split_sign(text.trim());
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, places) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let (shrinks, exponent) = split_sign(exponent);
    let digits = read_digits(&format!("{whole}{places}"))?;
    let exponent = read_digits(exponent)?.to_u8().map(i32::from).ok_or(Fault::TooLong)?;
    let power = if shrinks { -exponent } else { exponent } - places.len() as i32;
    let value = BigRational::from_integer(10.into()).pow(power) * digits;
    Ok(if negative { -value } else { value })
}

fn split_sign(text: &str) -> (bool, &str) {
    match text.strip_prefix(['-', '\u{2212}']) {
        Some(rest) => (true, rest),
        None => (false, text.strip_prefix('+').unwrap_or(text)),
    }
}

fn read_digits(text: &str) -> Result<BigInt, Fault> {
    // The big-integer parser alone would also accept signs and underscores.
    let plain = text.bytes().all(|byte| byte.is_ascii_digit());
    text.parse().ok().filter(|_| plain).ok_or(Fault::Malformed)
}
