//! Greatest common divisors of polynomials, by Brown's modular method.
//!
//! Euclid's algorithm in whole numbers makes coefficients grow with the square of the degree.
//! Modulo a prime nothing grows, and one prime is enough to show that there is no common factor.

use num_integer::Integer;

use super::Polynomial;
use super::modular::{Prime, Remainders};

impl Polynomial {
    /// The primitive common divisor of the greatest degree. Neither polynomial is 0.
    pub(super) fn gcd(&self, other: &Self) -> Self {
        let mut primes = Prime::all().filter(|prime| {
            prime.residue(self.leading()) != 0 && prime.residue(other.leading()) != 0
        });
        let (mut leading, mut found) = (None, None::<Remainders>);
        let divisor = primes.find_map(|prime| {
            let mut image = euclid(prime, residues(prime, self), residues(prime, other));
            if image.len() == 1 {
                return Some(Self::new([1.into()]));
            }
            // An unlucky prime shows too great a degree.
            found.take_if(|found| found.numbers.len() > image.len());
            let found = found.get_or_insert_with(|| Remainders::new(image.len()));
            if found.numbers.len() < image.len() {
                return None;
            }
            let leading = leading.get_or_insert_with(|| self.leading().gcd(other.leading()));
            let scale = prime.product(prime.residue(leading), prime.inverse(*image.last()?));
            image.iter_mut().for_each(|term| *term = prime.product(*term, scale));
            if found.add(prime, &image) {
                return None;
            }
            let divisor = Self::new(found.numbers.clone()).primitive();
            (self.over(&divisor).is_some() && other.over(&divisor).is_some()).then_some(divisor)
        });
        divisor.expect("only finitely many primes are unlucky")
    }

    /// The polynomial with the same roots, each of them simple. The degree is at least 1.
    pub(super) fn square_free(&self) -> Self {
        self.over(&self.gcd(&self.derivative())).expect("a gcd divides")
    }
}

fn residues(prime: Prime, polynomial: &Polynomial) -> Vec<u64> {
    trimmed(polynomial.coefficients().iter().map(|term| prime.residue(term)).collect())
}

fn trimmed(mut terms: Vec<u64>) -> Vec<u64> {
    terms.truncate(terms.iter().rposition(|&term| term != 0).map_or(0, |last| last + 1));
    terms
}

fn euclid(prime: Prime, mut a: Vec<u64>, mut b: Vec<u64>) -> Vec<u64> {
    while let Some(&leading) = b.last() {
        let inverse = prime.inverse(leading);
        for shift in (0..(a.len() + 1).saturating_sub(b.len())).rev() {
            let factor = prime.product(a[shift + b.len() - 1], inverse);
            prime.subtract_multiple(&mut a[shift..], factor, &b);
        }
        (a, b) = (b, trimmed(a));
    }
    a
}
