//! Strategies in order of their mean payoff.

use std::cmp::Ordering;

use num_bigint::BigInt;

use crate::Fraction;
use crate::fraction::nearest_float;

/// One strategy's place in a round robin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    strategy: usize,
    rank: usize,
    mean: f64,
}

impl Standing {
    /// The strategy's index.
    pub fn strategy(&self) -> usize {
        self.strategy
    }

    /// One more than the number of strategies that did strictly better.
    pub fn rank(&self) -> usize {
        self.rank
    }

    /// Its mean payoff against all the strategies, itself included, as the nearest float.
    pub fn mean(&self) -> f64 {
        self.mean
    }
}

/// From the highest mean of a row down, compared exactly. Ties keep their order.
pub(super) fn ranking(payoffs: &[Vec<Fraction>]) -> Vec<Standing> {
    let count = payoffs.len();
    let mut totals: Vec<_> = payoffs.iter().map(|row| Total::of(row)).enumerate().collect();
    totals.sort_by(|(_, a), (_, b)| b.compare(a));
    let mut ranking: Vec<Standing> = Vec::with_capacity(count);
    for (place, (strategy, total)) in totals.iter().enumerate() {
        let tied = ranking.last().filter(|_| totals[place - 1].1.compare(total).is_eq());
        let rank = tied.map_or(place + 1, Standing::rank);
        let mean = nearest_float(total.numerator.clone(), &total.denominator * count);
        ranking.push(Standing { strategy: *strategy, rank, mean });
    }
    ranking
}

/// A sum of fractions. It is not in lowest terms, which would cost more than the whole table.
struct Total {
    numerator: BigInt,
    denominator: BigInt,
}

impl Total {
    fn of(row: &[Fraction]) -> Self {
        row.iter().fold(
            Self { numerator: 0.into(), denominator: 1.into() },
            |sum, Fraction(next)| Self {
                numerator: sum.numerator * next.denom() + next.numer() * &sum.denominator,
                denominator: sum.denominator * next.denom(),
            },
        )
    }

    fn compare(&self, other: &Self) -> Ordering {
        (&self.numerator * &other.denominator).cmp(&(&other.numerator * &self.denominator))
    }
}
