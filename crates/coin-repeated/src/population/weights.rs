//! Weights of links as whole numbers. Only their proportions matter.

use coin_core::Error;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::{Fraction, invalid};

/// The most that the weights may add up to, counted at one end of each link.
const MOST_TOTAL: u64 = 1 << 60;
/// A weight that has to be rounded keeps at least nine digits.
const LEAST_ROUNDED: u64 = 1 << 30;
/// Beyond this, a common denominator is not worth finding.
const MOST_DENOMINATOR_BITS: u64 = 256;

/// Whole numbers in the same proportions: exactly if they fit, and otherwise rounded.
pub(super) fn whole_weights(weights: &[Fraction]) -> Result<Vec<u64>, Error> {
    if let Some(link) = weights.iter().position(|weight| weight.0.is_negative()) {
        let (number, weight) = (link + 1, &weights[link]);
        return Err(invalid(format!("link {number} has the weight {weight}; give 0 or more")));
    }
    if let Some(exact) = exactly(weights) {
        return Ok(exact);
    }
    let total: f64 = weights.iter().map(Fraction::to_f64).sum();
    let round = |(link, weight): (usize, &Fraction)| {
        let rounded = (weight.to_f64() / total * MOST_TOTAL as f64).round() as u64;
        (rounded >= LEAST_ROUNDED || weight.0.is_zero()).then_some(rounded).ok_or_else(|| {
            invalid(format!(
                "the weights need over 18 digits in all, and link {} has less than a billionth of \
                 their sum; round them to fewer places",
                link + 1
            ))
        })
    };
    weights.iter().enumerate().map(round).collect()
}

fn exactly(weights: &[Fraction]) -> Option<Vec<u64>> {
    let denominator = weights.iter().try_fold(BigInt::one(), |common, weight| {
        Some(common.lcm(weight.0.denom())).filter(|it| it.bits() <= MOST_DENOMINATOR_BITS)
    })?;
    let scaled = || weights.iter().map(|weight| weight.0.numer() * &denominator / weight.0.denom());
    let unit = scaled().fold(BigInt::ZERO, |unit, weight| unit.gcd(&weight)).max(BigInt::one());
    let whole: Vec<u64> =
        scaled().map(|weight| (weight / &unit).to_u64()).collect::<Option<_>>()?;
    (whole.iter().copied().map(u128::from).sum::<u128>() <= MOST_TOTAL.into()).then_some(whole)
}
