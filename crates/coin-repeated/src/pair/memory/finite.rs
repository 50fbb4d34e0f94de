//! Mean payoffs over a fixed number of rounds.

use coin_core::internal::flag;
use coin_core::{Budget, Error, ErrorKind, Progress};
use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::One;

use super::play::{Play, Reach};
use crate::algebra::SparseRow;
use crate::{Automaton, Fraction, Pair};

/// A fraction grows by the same number of bits each round, and the work with the square of its length.
const MOST_BITS: u64 = 1 << 18;

/// What `own` gets against `other`.
pub(in crate::pair) fn mean_payoff(
    pair: &Pair,
    own: &Automaton,
    other: &Automaton,
    rounds: u64,
    budget: &Budget,
) -> Result<Fraction, Error> {
    let play = Play::new(pair, [own, other], Reach::InPlay, budget)?;
    let mut rows: Vec<_> = play.rows().collect();
    // States that never come into play should not lengthen the numbers.
    let chances = rows.iter().flat_map(|(row, _)| row);
    let common = chances.fold(play.scale.clone(), |common, (_, chance)| common.gcd(chance));
    for (row, payoff) in &mut rows {
        row.iter_mut().map(|(_, chance)| chance).chain([payoff]).for_each(|part| *part /= &common);
    }
    let scale = &play.scale / common;
    let (total, divisor) = match scale.is_one() {
        true => (certain_total(&rows, rounds), scale),
        false => expected_total(&rows, &scale, rounds, budget)?,
    };
    Ok(Fraction(BigRational::new(total, divisor * rounds * &play.payoffs.scale)))
}

/// With nothing left to chance, play runs through the positions in order, and then round a cycle.
fn certain_total(rows: &[(SparseRow, BigInt)], rounds: u64) -> BigInt {
    let cycle_start = rows.last().map_or(0, |(row, _)| row[0].0) as u64;
    let cycle = rows.len() as u64 - cycle_start;
    let visits = |first: u64| match first < cycle_start {
        true => 1,
        false => (rounds - first).div_ceil(cycle),
    };
    rows.iter().zip(0..rounds).map(|((_, payoff), first)| payoff * visits(first)).sum()
}

/// Sums the rounds backwards. Gives a numerator and a denominator.
fn expected_total(
    rows: &[(SparseRow, BigInt)],
    scale: &BigInt,
    rounds: u64,
    budget: &Budget,
) -> Result<(BigInt, BigInt), Error> {
    let most_rounds = MOST_BITS / (scale - 1_u8).bits();
    if rounds > most_rounds {
        let message = format!(
            "an exact payoff over {rounds} rounds of chance would be too long a fraction; give \
             {most_rounds} rounds at most, or use {}",
            flag("discount")
        );
        return Err(Error::new(ErrorKind::SizeLimit, message));
    }
    let (mut totals, mut power) = (vec![BigInt::ZERO; rows.len()], BigInt::one());
    for done in 0..rounds {
        let progress = Progress::new("rounds", done).with_total(rounds);
        budget.check(progress)?;
        budget.check_memory(rows.len() as u64 * (power.bits() / 2 + 1024), progress)?;
        let earlier = rows.iter().map(|(row, payoff)| {
            row.iter().fold(payoff * &power, |sum, (next, chance)| sum + chance * &totals[*next])
        });
        totals = earlier.collect();
        power *= scale;
    }
    Ok((totals.swap_remove(0), power))
}
