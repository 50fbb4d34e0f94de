//! Real algebraic numbers from 0 to 1, compared exactly.
//!
//! A number is known by the binary digits found so far, and by a polynomial that yields the next
//! one. Two numbers differ if their digits ever do. They are equal if the gcd of their polynomials
//! has a root in the cell that they share, so a comparison always ends.

use std::cmp::Ordering;
use std::sync::Arc;

use coin_core::{Budget, Error, Progress};
use num_bigint::{BigInt, Sign};
use num_rational::BigRational;
use num_traits::{Signed, Zero};

use super::Polynomial;
use crate::fraction::nearest_float;

/// A number in the cell from `digits / 2^depth` to `(digits + 1) / 2^depth`.
#[derive(Clone, Debug)]
pub(crate) struct Root {
    digits: BigInt,
    depth: usize,
    /// Has exactly one root in the closed cell, simple and inside it, and this sign to its left.
    /// Without one, the number is the cell's left end.
    source: Option<(Arc<Polynomial>, Sign)>,
}

impl Root {
    /// The number `digits / 2^depth`.
    pub(super) fn dyadic(digits: BigInt, depth: usize) -> Self {
        Self { digits, depth, source: None }
    }

    /// The only root of a polynomial in a cell. It is simple, and at neither end.
    pub(super) fn isolated(polynomial: &Arc<Polynomial>, digits: BigInt, depth: usize) -> Self {
        let left_sign = polynomial.sign_at(&digits, depth);
        Self { digits, depth, source: Some((polynomial.clone(), left_sign)) }
    }

    fn refine_to(&mut self, depth: usize) {
        while self.depth < depth {
            self.depth += 1;
            self.digits <<= 1;
            let Some((polynomial, left_sign)) = &self.source else { continue };
            let middle = &self.digits + 1;
            match polynomial.sign_at(&middle, self.depth) {
                Sign::NoSign => (self.digits, self.source) = (middle, None),
                sign if sign == *left_sign => self.digits = middle,
                _ => {}
            }
        }
    }

    /// Tries for `count` more digits at once, guessed from the secant through the cell's ends
    /// (Abbott's quadratic refinement). Tells whether the guess was right.
    fn leap(&mut self, count: usize) -> bool {
        let Some((polynomial, left_sign)) = &self.source else { return false };
        let left = polynomial.dyadic_value(&self.digits, self.depth);
        let fall = &left - polynomial.dyadic_value(&(&self.digits + 1), self.depth);
        let (digits, depth) =
            ((&self.digits << count) + (left << count) / fall, self.depth + count);
        let is_right = polynomial.sign_at(&digits, depth) == *left_sign
            && polynomial.sign_at(&(&digits + 1), depth) == -*left_sign;
        if is_right {
            (self.digits, self.depth) = (digits, depth);
        }
        is_right
    }

    /// The cell's two ends, as multiples of `2^-depth` rounded outwards.
    pub(super) fn bounds(&self, depth: usize) -> [BigInt; 2] {
        let rescaled = |digits: &BigInt| (digits << depth) >> self.depth;
        [rescaled(&self.digits), -rescaled(&(-&self.digits - 1))]
    }

    /// A short fraction strictly between this number and a greater one.
    pub(super) fn fraction_below(&mut self, greater: &mut Self) -> BigRational {
        let mut depth = 1;
        loop {
            self.refine_to(depth);
            greater.refine_to(depth);
            let (low, high) = (&self.bounds(depth)[1], &greater.bounds(depth)[0]);
            if high - low > BigInt::from(1) {
                return BigRational::new((low + high) / 2, BigInt::from(1) << depth);
            }
            depth += 1;
        }
    }

    /// Orders two numbers. Both keep the digits that it takes, for the next comparison.
    pub(super) fn compare(&mut self, other: &mut Self) -> Ordering {
        let mut depth = self.depth.max(other.depth);
        // Most unequal numbers part within a few digits, which cost less than a gcd.
        let gcd_depth = depth + 8;
        loop {
            self.refine_to(depth);
            other.refine_to(depth);
            if self.digits != other.digits {
                return self.digits.cmp(&other.digits);
            }
            let (Some((own, _)), Some((others, _))) = (&self.source, &other.source) else {
                return self.source.is_some().cmp(&other.source.is_some());
            };
            if own == others || (depth == gcd_depth && self.cell_holds_root_of(&own.gcd(others))) {
                return Ordering::Equal;
            }
            depth += 1;
        }
    }

    fn cell_holds_root_of(&self, factor: &Polynomial) -> bool {
        factor.sign_at(&self.digits, self.depth) != factor.sign_at(&(&self.digits + 1), self.depth)
    }

    pub(crate) fn compare_with(&self, fraction: &BigRational) -> Ordering {
        let (numerator, denominator) = (fraction.numer(), fraction.denom());
        let past_left_end = (numerator << self.depth) - &self.digits * denominator;
        let Some((polynomial, left_sign)) = &self.source else {
            return BigInt::ZERO.cmp(&past_left_end);
        };
        if !past_left_end.is_positive() {
            return Ordering::Greater;
        }
        if past_left_end >= *denominator {
            return Ordering::Less;
        }
        match polynomial.scaled_value(numerator, denominator, polynomial.degree()).sign() {
            Sign::NoSign => Ordering::Equal,
            sign if sign == *left_sign => Ordering::Greater,
            _ => Ordering::Less,
        }
    }

    /// The number as a fraction, unless it is irrational.
    ///
    /// A rational root is a multiple of 1 / (leading coefficient), so a cell narrower than that
    /// leaves one candidate.
    pub(crate) fn find_fraction(&mut self, budget: &Budget) -> Result<Option<BigRational>, Error> {
        let mut stride = 2;
        while let Some((polynomial, _)) = &self.source
            && let missing @ 1.. = (polynomial.leading().bits() as usize).saturating_sub(self.depth)
        {
            budget.check(Progress::new("digits of a root", self.depth as u64))?;
            if self.leap(stride.min(missing)) {
                stride *= 2;
            } else {
                self.refine_to(self.depth + 1);
                stride = (stride / 2).max(2);
            }
        }
        let Some((polynomial, _)) = &self.source else {
            return Ok(Some(BigRational::new(self.digits.clone(), BigInt::from(1) << self.depth)));
        };
        let denominator = polynomial.leading().abs();
        let numerator = ((&self.digits + 1) * &denominator) >> self.depth;
        let candidate = BigRational::new_raw(numerator, denominator);
        Ok(self.compare_with(&candidate).is_eq().then(|| candidate.reduced()))
    }

    /// The number to the precision of a float.
    pub(crate) fn find_float(&mut self) -> f64 {
        while self.source.is_some() && self.digits.bits() < 64 {
            self.refine_to(self.depth + 1);
        }
        if self.digits.is_zero() {
            return 0.0;
        }
        nearest_float(self.digits.clone(), BigInt::from(1) << self.depth)
    }
}
