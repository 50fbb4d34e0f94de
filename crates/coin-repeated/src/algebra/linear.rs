//! Exact solutions of sparse linear systems, by Dixon's p-adic lifting.
//!
//! The matrix is factored once modulo a prime p. Each solve with those factors gives one more
//! digit of the solution in base p. By Cramer's rule every unknown is a quotient of two
//! determinants, so enough digits to cover Hadamard's bound twice determine it. No long number
//! appears until the end.

use coin_core::{Budget, Error, ErrorKind, Progress};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use super::factors::{Factors, Row};
use super::modular::Prime;

/// Columns and their values, in any order. A column that appears twice has the sum.
pub(crate) type SparseRow = Vec<(usize, BigInt)>;

/// A pivot vanishes modulo one prime about once in 10^15 systems.
const PRIMES_TRIED: usize = 64;

/// Fractions over their least common denominator, which is positive.
pub(crate) struct Quotients {
    pub(crate) numerators: Vec<BigInt>,
    pub(crate) denominator: BigInt,
}

/// The first `wanted` unknowns of a system, given as rows with their right-hand sides. No principal
/// minor may be 0, as in a diagonally dominant matrix.
pub(crate) fn solve(
    mut system: Vec<(SparseRow, BigInt)>,
    wanted: usize,
    budget: &Budget,
) -> Result<Quotients, Error> {
    let bound = system.iter_mut().map(simplify).sum::<f64>().ceil() as u64 + 1;
    let factors = factor(&system, budget)?;
    let (prime, length) = (factors.prime, (2 * bound + 1).div_ceil(Prime::BITS));
    // The digits, then the numerators, and the numbers of one reconstruction.
    let bytes = factors.bytes + (wanted as u64 * 2 + 16) * length * 8;
    budget.check_memory(bytes, Progress::new("digits", 0))?;
    let mut digits: Vec<_> = (0..wanted).map(|_| Vec::with_capacity(length as usize)).collect();
    let mut product = BigInt::ZERO;
    for done in 0..length {
        budget.check(Progress::new("digits", done).with_total(length))?;
        let mut digit: Vec<u64> = system.iter().map(|(_, rest)| prime.residue(rest)).collect();
        factors.solve(&mut digit);
        for (row, rest) in &mut system {
            for (column, value) in row {
                product.clone_from(value);
                product *= digit[*column];
                *rest -= &product;
            }
            *rest /= prime.0;
        }
        digits.iter_mut().zip(digit).for_each(|(digits, digit)| digits.push(digit));
    }
    reconstruct(digits, prime, bound, budget)
}

/// Merges a row's columns and cancels its common factor. Gives the logarithm of a bound on its
/// length, right-hand side included.
fn simplify((row, right): &mut (SparseRow, BigInt)) -> f64 {
    row.sort_by_key(|&(column, _)| column);
    row.dedup_by(|next, kept| {
        let alike = next.0 == kept.0;
        if alike {
            kept.1 += &next.1;
        }
        alike
    });
    row.retain(|(_, value)| !value.is_zero());
    let common = row.iter().fold(right.abs(), |common, (_, value)| common.gcd(value));
    let mut square = BigInt::ZERO;
    for value in row.iter_mut().map(|(_, value)| value).chain([right]) {
        *value /= &common;
        square += &*value * &*value;
    }
    square.bits() as f64 / 2.0
}

fn factor(system: &[(SparseRow, BigInt)], budget: &Budget) -> Result<Factors, Error> {
    for prime in Prime::all().take(PRIMES_TRIED) {
        let rows = system.iter().map(|(row, _)| residues(prime, row)).collect();
        if let Some(factors) = Factors::new(prime, rows, budget)? {
            return Ok(factors);
        }
    }
    Err(Error::new(ErrorKind::Internal, "a linear system has no pivot"))
}

pub(super) fn residues(prime: Prime, row: &SparseRow) -> Row {
    row.iter().map(|(column, value)| (*column as u32, prime.residue(value))).collect()
}

/// Numerators and denominators have at most `bound` bits. Most unknowns share one denominator, so
/// each is first tried over the denominator so far.
fn reconstruct(
    unknowns: Vec<Vec<u64>>,
    prime: Prime,
    bound: u64,
    budget: &Budget,
) -> Result<Quotients, Error> {
    let modulus = BigInt::from(prime.0).pow(unknowns.first().map_or(0, Vec::len) as u32);
    let (mut numerators, mut denominator) = (Vec::<BigInt>::new(), BigInt::one());
    for digits in unknowns {
        let progress = Progress::new("fractions", numerators.len() as u64);
        let value = digits.iter().rev().fold(BigInt::ZERO, |sum, digit| sum * prime.0 + digit);
        // Euclid's algorithm, stopped half way (Wang).
        let mut before = (modulus.clone(), BigInt::ZERO);
        let mut now = (value * &denominator % &modulus, BigInt::one());
        while now.0.bits() > bound {
            budget.check(progress)?;
            let (quotient, remainder) = before.0.div_rem(&now.0);
            let next = (remainder, before.1 - quotient * &now.1);
            before = std::mem::replace(&mut now, next);
        }
        budget.check(progress)?;
        let (above, below) = if now.1.is_negative() { (-now.0, -now.1) } else { now };
        if !below.is_one() {
            numerators.iter_mut().chain([&mut denominator]).for_each(|part| *part *= &below);
        }
        numerators.push(above);
    }
    Ok(Quotients { numerators, denominator })
}
