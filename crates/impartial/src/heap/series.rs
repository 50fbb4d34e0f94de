//! Subtraction sets with no largest take.

use std::fmt;
use std::iter::successors;
use std::sync::LazyLock;

use super::factor::is_prime;

/// The primes below this are listed once, because every heap asks for them again.
const LISTED_BELOW: u64 = 1 << 17;
static SMALL_PRIMES: LazyLock<Vec<u64>> =
    LazyLock::new(|| (2..LISTED_BELOW).filter(|&number| is_prime(number)).collect());

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Series {
    Squares,
    Primes,
    Fibonacci,
    /// Of a base of at least 2, starting at 1.
    Powers(u64),
}

impl Series {
    /// The takes up to `most`, in ascending order.
    pub(super) fn up_to(self, most: u64) -> impl Iterator<Item = u64> {
        let takes: Box<dyn Iterator<Item = u64>> = match self {
            Self::Squares => Box::new((1..=most.isqrt()).map(|root| root * root)),
            Self::Primes => {
                let larger = (LISTED_BELOW..=most).filter(|&number| is_prime(number));
                Box::new(SMALL_PRIMES.iter().copied().chain(larger))
            }
            Self::Fibonacci => {
                let next = |&(before, last): &(u64, u64)| Some((last, last.checked_add(before)?));
                Box::new(successors(Some((1, 1)), next).map(|(_, last)| last))
            }
            Self::Powers(base) => Box::new(successors(Some(1), move |it| base.checked_mul(*it))),
        };
        takes.take_while(move |&take| take <= most)
    }

    pub(super) fn contains(self, take: u64) -> bool {
        match self {
            Self::Squares => take > 0 && take.isqrt().pow(2) == take,
            Self::Primes => is_prime(take),
            _ => self.up_to(take).last() == Some(take),
        }
    }

    /// What one of the takes is called.
    pub(super) fn member(self) -> String {
        match self {
            Self::Squares => "a square number".into(),
            Self::Primes => "a prime number".into(),
            Self::Fibonacci => "a Fibonacci number".into(),
            Self::Powers(base) => format!("a power of {base}"),
        }
    }
}

/// The Grundy value of a heap when the takes are the powers of `base`.
///
/// Each power is 1 or −1 modulo base + 1, so only that remainder matters. Its parity is the value,
/// except that under an even base the last remainder reaches both 0 and an odd one.
pub(super) fn value_under_powers(base: u64, heap: u64) -> u64 {
    match base.checked_add(1).map_or(heap, |cycle| heap % cycle) {
        remainder if remainder == base && base.is_multiple_of(2) => 2,
        remainder => remainder % 2,
    }
}

impl fmt::Display for Series {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Squares => f.write_str("squares"),
            Self::Primes => f.write_str("primes"),
            Self::Fibonacci => f.write_str("fibonacci"),
            Self::Powers(base) => write!(f, "powers:{base}"),
        }
    }
}
