//! Polynomials in one variable with whole coefficients.
//!
//! Everything stays in the integers: fractions would spend most of their time in gcds.

use std::ops::{Add, Mul, Sub};

use num_bigint::{BigInt, Sign};
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

/// Coefficients from the constant upwards; the last is never 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Polynomial(Vec<BigInt>);

impl Polynomial {
    pub(crate) fn new(coefficients: impl Into<Vec<BigInt>>) -> Self {
        let mut coefficients = coefficients.into();
        while coefficients.last().is_some_and(Zero::is_zero) {
            coefficients.pop();
        }
        Self(coefficients)
    }

    /// Constants, 0 included, have degree 0.
    pub(super) fn degree(&self) -> usize {
        self.0.len().saturating_sub(1)
    }

    pub(super) fn coefficients(&self) -> &[BigInt] {
        &self.0
    }

    pub(super) fn leading(&self) -> &BigInt {
        static ZERO: BigInt = BigInt::ZERO;
        self.0.last().unwrap_or(&ZERO)
    }

    /// The value at `numerator / denominator`, times `denominator` to the power `degree`, which
    /// must be at least the polynomial's own.
    pub(crate) fn scaled_value(
        &self,
        numerator: &BigInt,
        denominator: &BigInt,
        degree: usize,
    ) -> BigInt {
        let (mut value, mut power) = (BigInt::ZERO, BigInt::one());
        for index in (0..=degree).rev() {
            value *= numerator;
            if let Some(coefficient) = self.0.get(index) {
                value += coefficient * &power;
            }
            power *= denominator;
        }
        value
    }

    /// The value at `numerator / 2^depth`, times `2^depth` to the power of the degree.
    pub(super) fn dyadic_value(&self, numerator: &BigInt, depth: usize) -> BigInt {
        let terms = self.0.iter().rev().enumerate();
        terms.fold(BigInt::ZERO, |sum, (step, term)| sum * numerator + (term << (step * depth)))
    }

    /// The sign at `numerator / 2^depth`.
    pub(super) fn sign_at(&self, numerator: &BigInt, depth: usize) -> Sign {
        self.dyadic_value(numerator, depth).sign()
    }

    /// The positive multiple with the smallest whole coefficients.
    pub(super) fn primitive(&self) -> Self {
        let content = self.0.iter().fold(BigInt::ZERO, |content, coefficient| {
            if content.is_zero() {
                return coefficient.abs();
            }
            // The library's gcd is binary: slow unless both numbers are of one size.
            let rest = coefficient % &content;
            if rest.is_zero() { content } else { (content % &rest).gcd(&rest) }
        });
        self.divided(&content)
    }

    fn divided(&self, divisor: &BigInt) -> Self {
        Self(self.0.iter().map(|coefficient| coefficient / divisor).collect())
    }

    pub(super) fn derivative(&self) -> Self {
        Self(self.0.iter().enumerate().skip(1).map(|(power, term)| term * power).collect())
    }

    /// The quotient, if it has whole coefficients and leaves no remainder.
    pub(super) fn over(&self, divisor: &Self) -> Option<Self> {
        let mut rest = self.0.clone();
        let mut quotient = vec![BigInt::ZERO; (rest.len() + 1).saturating_sub(divisor.0.len())];
        for (shift, factor) in quotient.iter_mut().enumerate().rev() {
            *factor = &rest[shift + divisor.degree()] / divisor.leading();
            for (term, subtracted) in rest[shift..].iter_mut().zip(&divisor.0) {
                *term -= subtracted * &*factor;
            }
        }
        rest.iter().all(Zero::is_zero).then(|| Self::new(quotient))
    }

    /// A positive multiple of p(x / 2).
    pub(super) fn stretched(&self) -> Self {
        Self(self.0.iter().zip((0..self.0.len()).rev()).map(|(term, by)| term << by).collect())
    }

    /// p(x + 1).
    pub(super) fn shifted(mut self) -> Self {
        for lowest in 1..self.0.len() {
            for index in (lowest..self.0.len()).rev() {
                let (below, above) = self.0.split_at_mut(index);
                below[index - 1] += &above[0];
            }
        }
        self
    }

    /// Descartes' bound on the number of roots strictly between 0 and 1. It is exact if 0 or 1.
    pub(super) fn root_bound(&self) -> usize {
        let mapped = Self::new(self.0.iter().rev().cloned().collect::<Vec<_>>()).shifted();
        let signs = mapped.0.iter().map(BigInt::sign).filter(|&sign| sign != Sign::NoSign);
        signs.clone().zip(signs.skip(1)).filter(|(sign, next)| sign != next).count()
    }

    fn combined(mut self, other: &Self, combine: fn(&mut BigInt, &BigInt)) -> Self {
        self.0.resize(self.0.len().max(other.0.len()), BigInt::ZERO);
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| combine(own, other));
        Self::new(self.0)
    }
}

impl Add for Polynomial {
    type Output = Polynomial;

    fn add(self, other: Polynomial) -> Polynomial {
        self.combined(&other, |own, other| *own += other)
    }
}

impl Sub for Polynomial {
    type Output = Polynomial;

    fn sub(self, other: Polynomial) -> Polynomial {
        self.combined(&other, |own, other| *own -= other)
    }
}

impl Mul for &Polynomial {
    type Output = Polynomial;

    fn mul(self, other: &Polynomial) -> Polynomial {
        let mut product = vec![BigInt::ZERO; self.0.len() + other.0.len()];
        for (shift, own) in self.0.iter().enumerate() {
            for (sum, other) in product[shift..].iter_mut().zip(&other.0) {
                *sum += own * other;
            }
        }
        Polynomial::new(product)
    }
}

impl Mul<&BigInt> for &Polynomial {
    type Output = Polynomial;

    fn mul(self, factor: &BigInt) -> Polynomial {
        Polynomial::new(self.0.iter().map(|term| term * factor).collect::<Vec<_>>())
    }
}
