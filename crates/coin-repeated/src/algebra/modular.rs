//! Arithmetic modulo primes of 60 bits, and the way back to whole numbers.

use num_bigint::BigInt;
use num_traits::{One, Signed};

/// The largest prime below 2^60.
const FIRST_PRIME: u64 = (1 << 60) - 93;
/// So many products of residues add up within 128 bits.
const TERMS_PER_SUM: usize = 255;

/// A prime modulus. Residues are below it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prime(pub(super) u64);

impl Prime {
    /// Each prime is above 2 to this power.
    pub(super) const BITS: u64 = 59;

    /// The same primes in the same order, every time.
    pub(super) fn all() -> impl Iterator<Item = Prime> {
        let lower = (1 << Self::BITS..FIRST_PRIME - 1).rev().step_by(2).map(Prime);
        std::iter::once(Prime(FIRST_PRIME)).chain(lower.filter(|odd| odd.passes_miller_rabin()))
    }

    /// These witnesses leave no composite number below 2^64.
    fn passes_miller_rabin(self) -> bool {
        let twos = (self.0 - 1).trailing_zeros();
        [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37].into_iter().all(|witness| {
            let first = self.power(witness, (self.0 - 1) >> twos);
            let squares = std::iter::successors(Some(first), |&x| Some(self.product(x, x)));
            first == 1 || squares.take(twos as usize).any(|x| x == self.0 - 1)
        })
    }

    pub(super) fn residue(self, number: &BigInt) -> u64 {
        let rest = number.iter_u64_digits().rev().fold(0, |rest, digit| {
            ((u128::from(rest) << 64 | u128::from(digit)) % u128::from(self.0)) as u64
        });
        if number.is_negative() { self.difference(0, rest) } else { rest }
    }

    pub(super) fn difference(self, a: u64, b: u64) -> u64 {
        let wrapped = a.wrapping_sub(b);
        wrapped.min(wrapped.wrapping_add(self.0))
    }

    pub(super) fn product(self, a: u64, b: u64) -> u64 {
        (u128::from(a) * u128::from(b) % u128::from(self.0)) as u64
    }

    /// Multiplies by one factor many times, without dividing (Shoup's method).
    pub(super) fn times(self, factor: u64) -> impl Fn(u64) -> u64 {
        let share = (u128::from(factor) << 64) / u128::from(self.0);
        move |other| {
            let quotient = ((u128::from(share as u64) * u128::from(other)) >> 64) as u64;
            let rest = factor.wrapping_mul(other).wrapping_sub(quotient.wrapping_mul(self.0));
            rest.min(rest.wrapping_sub(self.0))
        }
    }

    fn power(self, base: u64, exponent: u64) -> u64 {
        (0..u64::BITS - exponent.leading_zeros()).rev().fold(1, |power, bit| {
            let square = self.product(power, power);
            if exponent >> bit & 1 == 1 { self.product(square, base) } else { square }
        })
    }

    /// For a residue other than 0.
    pub(super) fn inverse(self, residue: u64) -> u64 {
        self.power(residue, self.0 - 2)
    }

    /// A sparse row, as columns and values, times a vector.
    pub(super) fn dot(self, row: &[(u32, u64)], vector: &[u64]) -> u64 {
        row.chunks(TERMS_PER_SUM).fold(0, |sum, terms| {
            let products = terms
                .iter()
                .map(|&(column, value)| u128::from(value) * u128::from(vector[column as usize]));
            ((u128::from(sum) + products.sum::<u128>()) % u128::from(self.0)) as u64
        })
    }

    /// Takes `factor` times `other` from the start of `own`.
    pub(super) fn subtract_multiple(self, own: &mut [u64], factor: u64, other: &[u64]) {
        let times = self.times(factor);
        own.iter_mut().zip(other).for_each(|(own, &x)| *own = self.difference(*own, times(x)));
    }
}

/// Whole numbers pieced together from their residues, by the Chinese remainder theorem. Each is
/// the one nearest to 0 that fits.
pub(super) struct Remainders {
    pub(super) numbers: Vec<BigInt>,
    modulus: BigInt,
}

impl Remainders {
    pub(super) fn new(count: usize) -> Self {
        Self { numbers: vec![BigInt::ZERO; count], modulus: BigInt::one() }
    }

    /// Numbers of fewer bits than this are right.
    pub(super) fn bits(&self) -> u64 {
        self.modulus.bits().saturating_sub(2)
    }

    /// Takes in the residues for one more prime, and tells whether any number changed.
    pub(super) fn add(&mut self, prime: Prime, residues: &[u64]) -> bool {
        let inverse = prime.inverse(prime.residue(&self.modulus));
        let mut changed = false;
        for (number, &residue) in self.numbers.iter_mut().zip(residues) {
            let step = prime.product(prime.difference(residue, prime.residue(number)), inverse);
            let nearest = step as i64 - if step > prime.0 / 2 { prime.0 as i64 } else { 0 };
            *number += &self.modulus * nearest;
            changed |= step != 0;
        }
        self.modulus *= prime.0;
        changed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_primes_are_those_just_below_2_to_the_60() {
        assert!(Prime(FIRST_PRIME).passes_miller_rabin());
        let gaps: Vec<_> = Prime::all().take(5).map(|prime| (1 << 60) - prime.0).collect();
        assert_eq!(gaps, [93, 107, 173, 179, 257]);
    }
}
