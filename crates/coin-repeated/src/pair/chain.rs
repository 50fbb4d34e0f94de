//! The Markov chain of two memory-one players, solved for every discount factor d at once.
//!
//! Its states are the four outcomes of a round, with payoffs u and transition matrix M. The worth
//! w of an outcome and all that follows it solves w = u + dMw. Rows of M add up to 1, so
//! subtracting the last equation from the others leaves three, in the leads hᵢ = wᵢ − w₄:
//!
//! ```text
//! hᵢ − d Σⱼ (Mᵢⱼ − M₄ⱼ) hⱼ = uᵢ − u₄
//! ```
//!
//! By Cramer's rule each lead is a quadratic in d over one cubic, det(I − dM) / (1 − d), which is
//! positive for 0 < d < 1. If the first round has the distribution π, the payoff is
//!
//! ```text
//! (1 − d) Σ dᵗ uₜ = u₄ + Σⱼ (d M₄ⱼ + (1 − d) πⱼ) hⱼ
//! ```
//!
//! Chances and payoffs are scaled to whole numbers first.

use std::array::from_fn;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Zero;

use super::scaled::{Conduct, Scaled};
use super::{Discount, Pair, Situation};
use crate::algebra::Polynomial;

/// A function of the discount factor, of degree three at most above and below the bar. The
/// denominator is positive between 0 and 1.
pub(super) struct Quotient {
    pub(super) numerator: Polynomial,
    denominator: Polynomial,
}

impl Quotient {
    pub(super) fn at(&self, discount: &Discount) -> BigRational {
        let factor = &discount.as_fraction().0;
        let value =
            |polynomial: &Polynomial| polynomial.scaled_value(factor.numer(), factor.denom(), 3);
        BigRational::new(value(&self.numerator), value(&self.denominator))
    }

    /// A polynomial with the sign of `self − other`.
    pub(super) fn excess_over(&self, other: &Self) -> Polynomial {
        &self.numerator * &other.denominator - &other.numerator * &self.denominator
    }
}

/// The chain as one of the two players sees it.
pub(super) struct Chain {
    /// For each situation, the chances of the four outcomes, scaled to add up to some K.
    steps: [[BigInt; 4]; 5],
    payoffs: Scaled,
    /// The lead of outcome i is `K * leads[i] / (determinant * payoffs.scale)`.
    leads: [Polynomial; 3],
    determinant: Polynomial,
}

impl Chain {
    pub(super) fn new(pair: &Pair, own: &Conduct, other: &Conduct) -> Self {
        let payoffs = Scaled::payoffs(pair);
        let scale = own.scale() * other.scale();
        let steps = Situation::ALL.map(|situation| {
            let (own, other) = (
                own.pass_and_keep(situation as usize),
                other.pass_and_keep(situation.mirrored() as usize),
            );
            from_fn(|outcome| &own[outcome / 2] * &other[outcome % 2])
        });
        let [_, after @ ..]: &[[BigInt; 4]; 5] = &steps;
        let matrix: [[Polynomial; 3]; 3] = from_fn(|row| {
            from_fn(|column| {
                let diagonal = if row == column { scale.clone() } else { BigInt::ZERO };
                Polynomial::new([diagonal, &after[3][column] - &after[row][column]])
            })
        });
        let cofactors: [[Polynomial; 3]; 3] = from_fn(|row| {
            from_fn(|column| {
                let entry =
                    |down: usize, right: usize| &matrix[(row + down) % 3][(column + right) % 3];
                entry(1, 1) * entry(2, 2) - entry(1, 2) * entry(2, 1)
            })
        });
        let determinant = sum_of_three(|column| &matrix[0][column] * &cofactors[0][column]);
        let leads = from_fn(|column| {
            sum_of_three(|row| &cofactors[row][column] * &(&payoffs.parts[row] - &payoffs.parts[3]))
        });
        Self { steps, payoffs, leads, determinant }
    }

    /// The player's discounted payoff.
    pub(super) fn payoff(&self) -> Quotient {
        let [opening, .., last] = &self.steps;
        let from_leads = sum_of_three(|outcome| {
            let weight = [opening[outcome].clone(), &last[outcome] - &opening[outcome]];
            &Polynomial::new(weight) * &self.leads[outcome]
        });
        Quotient {
            numerator: from_leads + &self.determinant * &self.payoffs.parts[3],
            denominator: &self.determinant * &self.payoffs.scale,
        }
    }

    /// What the player gains, from this round on, if its chance of really passing in `situation`
    /// rises by `change` just once.
    pub(super) fn gain_from_change(&self, situation: Situation, change: &BigRational) -> Quotient {
        let [both, only_it, only_other, neither] = &self.steps[situation as usize];
        let [lead_both, lead_only_it, lead_only_other] = &self.leads;
        let other_passes = both + only_other;
        let advantage = lead_both * &other_passes - lead_only_other * &other_passes
            + lead_only_it * &(only_it + neither);
        let weight = Polynomial::new([change.numer().clone(), -change.numer()]);
        Quotient {
            numerator: &advantage * &weight,
            denominator: &self.determinant * &(&self.payoffs.scale * change.denom()),
        }
    }

    /// Whether play can lead to each of the four outcomes.
    pub(super) fn reaches_every_outcome(&self) -> bool {
        let mut reached = [true, false, false, false, false];
        for _round in 0..4 {
            for (situation, step) in self.steps.iter().enumerate() {
                for (outcome, chance) in step.iter().enumerate() {
                    reached[outcome + 1] |= reached[situation] && !chance.is_zero();
                }
            }
        }
        reached == [true; 5]
    }
}

fn sum_of_three(term: impl Fn(usize) -> Polynomial) -> Polynomial {
    term(0) + term(1) + term(2)
}
