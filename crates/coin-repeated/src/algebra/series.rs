//! The series Σ (xM/K)ᵗ r/K of a sparse matrix M whose rows add up to K, as quotients of
//! polynomials in x.
//!
//! The vectors Mᵗr obey a shortest linear recurrence with whole coefficients c₀ = 1, c₁, … c_L.
//! It is found modulo primes by Wiedemann's method, and is the common denominator. The numerators
//! have the coefficients wₖ = M wₖ₋₁ + cₖ r, and w_L = 0 proves the whole result.

use coin_core::{Budget, Error, ErrorKind, Progress};
use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::linear::residues;
use super::modular::{Prime, Remainders};
use super::{Polynomial, SparseRow};

/// Systems of up to this many unknowns are always solved: two automata of eight states.
const ALWAYS: u64 = 64;
const MOST_UNKNOWNS: u64 = 4096;
/// Unknowns × degree² × words of a coefficient: the work of one look at every numerator's roots.
const MOST_WORK: u64 = 1 << 31;

/// Quotients with one denominator, which is positive for 0 < x < 1.
pub(crate) struct Series {
    pub(crate) numerators: Vec<Polynomial>,
    pub(crate) denominator: Polynomial,
}

impl Series {
    /// `system` holds each row of M with its entry of r, and `scale` is K.
    pub(crate) fn new(
        system: &[(SparseRow, BigInt)],
        scale: &BigInt,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let recurrence = recurrence(system, scale, budget)?;
        let degree = recurrence.len() - 1;
        let mut powers = vec![BigInt::one()];
        (0..degree).for_each(|last| powers.push(&powers[last] * scale));
        let mut numerators = vec![Vec::with_capacity(degree); system.len()];
        let mut terms = vec![BigInt::ZERO; system.len()];
        for (index, coefficient) in recurrence.iter().enumerate() {
            budget.check(Progress::new("coefficients", index as u64))?;
            let next = system.iter().map(|(row, start)| {
                row.iter().fold(coefficient * start, |sum, (to, value)| sum + value * &terms[*to])
            });
            terms = next.collect();
            if let Some(power) = (degree - index).checked_sub(1) {
                let scaled = terms.iter().map(|term| term * &powers[power]);
                numerators.iter_mut().zip(scaled).for_each(|(all, term)| all.push(term));
            }
        }
        if !terms.iter().all(Zero::is_zero) {
            return Err(Error::new(ErrorKind::Internal, "a recurrence failed its check"));
        }
        let below = recurrence.iter().zip(powers.iter().rev()).map(|(term, power)| term * power);
        Ok(Self {
            numerators: numerators.into_iter().map(Polynomial::new).collect(),
            denominator: Polynomial::new(below.collect::<Vec<_>>()),
        })
    }
}

fn recurrence(
    system: &[(SparseRow, BigInt)],
    scale: &BigInt,
    budget: &Budget,
) -> Result<Vec<BigInt>, Error> {
    let unknowns = system.len() as u64;
    let too_large = || {
        let message = format!("{unknowns} pairs of states make polynomials too long to solve");
        Error::new(ErrorKind::SizeLimit, message)
    };
    if unknowns > MOST_UNKNOWNS {
        return Err(too_large());
    }
    let mut found = Remainders::new(0);
    for (done, prime) in Prime::all().enumerate() {
        let progress = Progress::new("primes", done as u64);
        budget.check(progress)?;
        let image = berlekamp_massey(prime, &projected(prime, system));
        // No root exceeds K, so no coefficient exceeds (2K)^L.
        let length = image.len() as u64;
        let bits = length * (scale.bits() + 1);
        let words = bits / 64 + 1;
        if unknowns > ALWAYS && (unknowns * length * length).saturating_mul(words) > MOST_WORK {
            return Err(too_large());
        }
        // The numerators, and the inequalities that are made of them.
        budget.check_memory(4 * (unknowns + 16) * length * (words + 6) * 8, progress)?;
        // An unlucky prime shows too short a recurrence.
        if image.len() > found.numbers.len() {
            found = Remainders::new(image.len());
        }
        if image.len() == found.numbers.len() {
            found.add(prime, &image);
            if found.bits() > bits {
                break;
            }
        }
    }
    Ok(found.numbers)
}

/// The numbers v·Mᵗr for a scrambled vector v, twice as many as any recurrence is long.
fn projected(prime: Prime, system: &[(SparseRow, BigInt)]) -> Vec<u64> {
    let rows: Vec<_> = system.iter().map(|(row, _)| residues(prime, row)).collect();
    let squares = std::iter::successors(Some(3), |&last| Some(prime.product(last, last + 1)));
    let scrambled: Vec<_> = (0..rows.len() as u32).zip(squares.skip(8)).collect();
    let mut vector: Vec<_> = system.iter().map(|(_, start)| prime.residue(start)).collect();
    let terms = (0..2 * rows.len()).map(|_| {
        let term = prime.dot(&scrambled, &vector);
        vector = rows.iter().map(|row| prime.dot(row, &vector)).collect();
        term
    });
    terms.collect()
}

/// The coefficients 1, c₁, … c_L of the shortest recurrence Σ cₖ sₜ₋ₖ = 0.
fn berlekamp_massey(prime: Prime, terms: &[u64]) -> Vec<u64> {
    let (mut current, mut previous) = (vec![1], vec![1]);
    let (mut shift, mut previous_inverse) = (1, 1);
    for index in 0..terms.len() {
        let row: Vec<_> = (0..=index as u32).rev().zip(current.iter().copied()).collect();
        let miss = prime.dot(&row, terms);
        if miss != 0 {
            let before = current.clone();
            current.resize(current.len().max(previous.len() + shift), 0);
            let factor = prime.product(miss, previous_inverse);
            prime.subtract_multiple(&mut current[shift..], factor, &previous);
            if current.len() > before.len() {
                (previous, previous_inverse, shift) = (before, prime.inverse(miss), 0);
            }
        }
        shift += 1;
    }
    current
}
