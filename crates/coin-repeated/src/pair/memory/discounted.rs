//! Payoffs and equilibria of automata at one discount factor.
//!
//! With transition matrix M and expected payoffs u, the worths of the positions solve
//! v = (1 − d)u + dMv. By the one-shot deviation principle, a player cannot gain after any history
//! unless some position has a single round's change that gains.
//!
//! An automaton's state follows from what both players saw, so facing it is a Markov decision
//! process on its states. Howard's policy iteration finds the best reply among all strategies.

use coin_core::{Budget, Error};
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed};

use super::play::{Play, Position, Reach};
use crate::algebra::{Quotients, solve};
use crate::{Automaton, BestReply, Discount, Fraction, Lapse, Pair, Verdict};

/// What `own` gets against `other`.
pub(in crate::pair) fn payoff(
    pair: &Pair,
    own: &Automaton,
    other: &Automaton,
    discount: &Discount,
    budget: &Budget,
) -> Result<Fraction, Error> {
    let play = Play::new(pair, [own, other], Reach::InPlay, budget)?;
    Ok(Worths::new(&play, &discount.as_fraction().0, 1, budget)?.at_start())
}

pub(in crate::pair) fn verdict(
    pair: &Pair,
    automaton: &Automaton,
    discount: &Discount,
    budget: &Budget,
) -> Result<Verdict, Error> {
    let factor = &discount.as_fraction().0;
    let play = Play::new(pair, [automaton; 2], Reach::AnyHistory, budget)?;
    let worths = Worths::new(&play, factor, play.positions.len(), budget)?;
    let Some(lapse) = worths.best_lapse(pair, automaton) else {
        return Ok(Verdict { reply: None, lapse: None });
    };
    let mut passes = vec![false; automaton.states().len()];
    let best = improve(pair, automaton, &mut passes, factor, budget)?;
    let gain = Fraction(&best.0 - worths.at_start().0);
    if !gain.0.is_positive() {
        return Ok(Verdict { reply: None, lapse: Some(lapse) });
    }
    // A tie between replies goes to one that the reader knows.
    let mut reply = automaton.tracker(&passes);
    for named in Automaton::named() {
        if payoff(pair, &named, automaton, discount, budget)? == best {
            reply = named;
            break;
        }
    }
    Ok(Verdict { reply: Some(BestReply { automaton: reply, gain }), lapse: Some(lapse) })
}

/// Turns `passes`, a choice for each state of `automaton`, into a reply that is best after every
/// history. Gives its payoff.
pub(super) fn improve(
    pair: &Pair,
    automaton: &Automaton,
    passes: &mut [bool],
    discount: &BigRational,
    budget: &Budget,
) -> Result<Fraction, Error> {
    loop {
        let reply = automaton.tracker(passes);
        let play = Play::new(pair, [&reply, automaton], Reach::AnyHistory, budget)?;
        let worths = Worths::new(&play, discount, play.positions.len(), budget)?;
        let mut is_best = true;
        for (position, meant, _) in worths.gains(pair, &reply) {
            passes[play.positions[position].states[0]] = meant;
            is_best = false;
        }
        if is_best {
            return Ok(worths.at_start());
        }
    }
}

/// For meaning to keep, and meaning to pass, in a position: the rise in the chance of really passing.
pub(super) fn changes(
    pair: &Pair,
    own: &Automaton,
    position: &Position,
) -> [(bool, BigRational); 2] {
    let influence = BigRational::one() - &pair.noise().0 - &pair.noise().0;
    let usual = &own.states()[position.states[0]].pass().0;
    [false, true].map(|passes| (passes, (Fraction::from(i64::from(passes)).0 - usual) * &influence))
}

/// At the discount factor a/b, a position is worth (b − a) / (the payoffs' scale) times its quotient.
struct Worths<'a> {
    play: &'a Play,
    discount: &'a BigRational,
    quotients: Quotients,
}

impl<'a> Worths<'a> {
    /// Solves for the first `wanted` positions.
    fn new(
        play: &'a Play,
        discount: &'a BigRational,
        wanted: usize,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let (diagonal, weight) = (discount.denom() * &play.scale, -discount.numer());
        let system = play.rows().enumerate().map(|(position, (mut row, payoff))| {
            row.iter_mut().for_each(|(_, chance)| *chance *= &weight);
            row.push((position, diagonal.clone()));
            (row, payoff)
        });
        Ok(Self { play, discount, quotients: solve(system.collect(), wanted, budget)? })
    }

    fn worth(&self, numerator: &BigInt, divisor: &BigInt) -> Fraction {
        let above = numerator * (self.discount.denom() - self.discount.numer());
        let below = &self.quotients.denominator * &self.play.payoffs.scale * divisor;
        Fraction(BigRational::new(above, below))
    }

    fn at_start(&self) -> Fraction {
        self.worth(&self.quotients.numerators[0], &BigInt::one())
    }

    /// Each change in one round that gains: its position, whether it means to pass, and its gain in
    /// a unit of its own, not in lowest terms.
    fn gains(
        &self,
        pair: &Pair,
        own: &Automaton,
    ) -> impl Iterator<Item = (usize, bool, BigRational)> {
        let Quotients { numerators, denominator } = &self.quotients;
        self.play.positions.iter().enumerate().filter_map(move |(index, position)| {
            let outcomes = self.play.payoffs.parts.iter().zip(position.next).zip(position.swings());
            let advantage: BigInt = outcomes
                .map(|((now, next), swing)| {
                    (now * denominator + self.discount.numer() * &numerators[next]) * swing
                })
                .sum();
            changes(pair, own, position).into_iter().find_map(|(passes, change)| {
                let gain =
                    BigRational::new_raw(&advantage * change.numer(), change.denom().clone());
                gain.is_positive().then_some((index, passes, gain))
            })
        })
    }

    /// Of the changes that gain most, the one after the shortest history.
    fn best_lapse(&self, pair: &Pair, own: &Automaton) -> Option<Lapse> {
        let (position, passes, gain) = self.gains(pair, own).reduce(|best, next| {
            let is_better = next.2.numer() * best.2.denom() > best.2.numer() * next.2.denom();
            if is_better { next } else { best }
        })?;
        let divisor = gain.denom() * self.discount.denom() * &self.play.scale;
        Some(Lapse {
            states: self.play.positions[position].states,
            history: self.play.history(position),
            passes,
            gain: self.worth(gain.numer(), &divisor),
        })
    }
}
