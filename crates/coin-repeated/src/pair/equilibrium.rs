//! Whether both playing one strategy is an equilibrium, against any deviation whatever.
//!
//! Facing a memory-one opponent is a Markov decision process on the five situations, so one of the
//! 32 deterministic memory-one replies is best among all strategies. The pair is a Nash
//! equilibrium when none of those gains.
//!
//! By the one-shot deviation principle, it is subgame-perfect when no situation, whether or not
//! play leads there, has a single round's change that gains.
//!
//! Each gain has the sign of a polynomial in the discount factor, which gives the ranges.

use coin_core::Budget;
use num_rational::BigRational;
use num_traits::{One, Signed};

use super::chain::{Chain, Quotient};
use super::{Discount, DiscountSet, Pair, Situation, Strategy};
use crate::Fraction;
use crate::algebra::Polynomial;

/// A best reply that earns more than the strategy it faces earns against itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    strategy: Strategy,
    gain: Fraction,
}

impl Reply {
    /// The reply. No strategy, with any memory, earns more.
    pub fn strategy(&self) -> &Strategy {
        &self.strategy
    }

    /// The rise in the discounted payoff; positive.
    pub fn gain(&self) -> &Fraction {
        &self.gain
    }
}

/// A change in one round that pays, when both follow the strategy afterwards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deviation {
    situation: Situation,
    passes: bool,
    gain: Fraction,
}

impl Deviation {
    /// When to deviate, as the deviating player sees it.
    pub fn situation(&self) -> Situation {
        self.situation
    }

    /// Whether the player should then pass, rather than keep.
    pub fn passes(&self) -> bool {
        self.passes
    }

    /// The rise in the discounted payoff, counted from that round on; positive.
    pub fn gain(&self) -> &Fraction {
        &self.gain
    }
}

impl Pair {
    /// The best reply to `strategy` if it gains; `None` means that both playing `strategy` is a
    /// Nash equilibrium.
    pub fn nash_deviation(&self, strategy: &Strategy, discount: &Discount) -> Option<Reply> {
        let conforming = self.payoff(strategy, strategy, discount);
        let replies = Strategy::deterministic().map(|reply| {
            let payoff = self.payoff(&reply, strategy, discount);
            (reply, payoff.0)
        });
        let (strategy, payoff) = first_best_above(&conforming.0, replies)?;
        Some(Reply { strategy, gain: Fraction(payoff - conforming.0) })
    }

    /// The one-round deviation that gains most; `None` means that both playing `strategy` is
    /// subgame-perfect.
    pub fn subgame_perfect_deviation(
        &self,
        strategy: &Strategy,
        discount: &Discount,
    ) -> Option<Deviation> {
        let chain = self.chain(strategy, strategy);
        let gains = self
            .one_round_gains(strategy, &chain)
            .map(|(change, gain)| (change, gain.at(discount)));
        let ((situation, passes), gain) = first_best_above(&BigRational::default(), gains)?;
        Some(Deviation { situation, passes, gain: Fraction(gain) })
    }

    /// The discount factors at which both playing `strategy` is a Nash equilibrium.
    pub fn nash_range(&self, strategy: &Strategy) -> DiscountSet {
        let chain = self.chain(strategy, strategy);
        // A gain in any situation is then a gain from the start, and quadratics decide it.
        if chain.reaches_every_outcome() {
            return self.subgame_perfect_range(strategy);
        }
        let conforming = chain.payoff();
        let payoffs = Strategy::deterministic().map(|reply| self.chain(&reply, strategy).payoff());
        without_gain(payoffs.map(|payoff| payoff.excess_over(&conforming)))
    }

    /// The discount factors at which both playing `strategy` is subgame-perfect.
    pub fn subgame_perfect_range(&self, strategy: &Strategy) -> DiscountSet {
        let chain = self.chain(strategy, strategy);
        without_gain(self.one_round_gains(strategy, &chain).map(|(_, gain)| gain.numerator))
    }

    /// The gain from meaning to keep, and from meaning to pass, once in each situation.
    fn one_round_gains(
        &self,
        strategy: &Strategy,
        chain: &Chain,
    ) -> impl Iterator<Item = ((Situation, bool), Quotient)> {
        let influence = BigRational::one() - &self.noise.0 - &self.noise.0;
        let changes = Situation::ALL
            .into_iter()
            .flat_map(|situation| [(situation, false), (situation, true)]);
        changes.map(move |(situation, passes)| {
            let meant = Fraction::from(i64::from(passes)).0 - &strategy.chance(situation).0;
            ((situation, passes), chain.gain_from_change(situation, &(meant * &influence)))
        })
    }
}

/// The degrees are six at most, so the work needs no bound.
fn without_gain(gains: impl Iterator<Item = Polynomial>) -> DiscountSet {
    DiscountSet::without_gain(gains, &Budget::default()).expect("the default budget has no clock")
}

/// The first of the choices with the greatest value, if that is above `floor`.
fn first_best_above<T>(
    floor: &BigRational,
    choices: impl Iterator<Item = (T, BigRational)>,
) -> Option<(T, BigRational)> {
    // The library's own comparison recurses once per term of a continued fraction.
    let exceeds = |a: &BigRational, b: &BigRational| {
        (a.numer() * b.denom() - b.numer() * a.denom()).is_positive()
    };
    choices
        .filter(|(_, value)| exceeds(value, floor))
        .reduce(|best, next| if exceeds(&next.1, &best.1) { next } else { best })
}
