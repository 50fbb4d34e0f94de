//! Chances and payoffs as whole numbers, since fractions would spend their time in gcds.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::One;

use super::Pair;
use crate::Fraction;

/// Fractions as whole multiples of `1 / scale`.
pub(super) struct Scaled {
    pub(super) parts: Vec<BigInt>,
    pub(super) scale: BigInt,
}

impl Scaled {
    fn new(fractions: &[&Fraction]) -> Self {
        let scale = fractions.iter().fold(BigInt::one(), |scale, next| scale.lcm(next.0.denom()));
        let parts = fractions.iter().map(|Fraction(part)| &scale / part.denom() * part.numer());
        Self { parts: parts.collect(), scale }
    }

    /// What a player gets when both pass, only it passes, only the other passes, and neither does.
    pub(super) fn payoffs(pair: &Pair) -> Self {
        let round = pair.payoffs();
        Self::new(&[round.reward(), round.sucker(), round.temptation(), round.punishment()])
    }
}

/// The chance that a player really passes in each of its states, noise included.
pub(super) struct Conduct(Scaled);

impl Conduct {
    pub(super) fn new(meant: &[&Fraction], noise: &Fraction) -> Self {
        let Scaled { parts, scale } = Scaled::new(meant);
        let (flipped, whole) = (noise.0.numer(), noise.0.denom());
        let real = parts.iter().map(|pass| (&scale - pass) * flipped + pass * (whole - flipped));
        Self(Scaled { parts: real.collect(), scale: scale * whole })
    }

    pub(super) fn scale(&self) -> &BigInt {
        &self.0.scale
    }

    pub(super) fn pass_and_keep(&self, state: usize) -> [BigInt; 2] {
        let pass = &self.0.parts[state];
        [pass.clone(), &self.0.scale - pass]
    }
}
