//! Whether, and when, both playing one automaton is an equilibrium.

use coin_core::Error;

use super::{Automaton, Discount, DiscountSet, Pair, Situation, Strategy};
use crate::Fraction;

/// Both playing one automaton, judged at one discount factor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub(super) reply: Option<BestReply>,
    pub(super) lapse: Option<Lapse>,
}

impl Verdict {
    pub(super) fn of_strategy(pair: &Pair, strategy: &Strategy, discount: &Discount) -> Self {
        let Some(once) = pair.subgame_perfect_deviation(strategy, discount) else {
            return Self { reply: None, lapse: None };
        };
        let situation = once.situation();
        let lapse = Lapse {
            states: [situation as usize, situation.mirrored() as usize],
            history: Vec::from_iter((situation != Situation::FirstRound).then_some(situation)),
            passes: once.passes(),
            gain: once.gain().clone(),
        };
        let reply = pair.nash_deviation(strategy, discount).map(|reply| BestReply {
            automaton: reply.strategy().clone().into(),
            gain: reply.gain().clone(),
        });
        Self { reply, lapse: Some(lapse) }
    }

    /// The best reply, if it gains; `None` means a Nash equilibrium.
    pub fn nash_deviation(&self) -> Option<&BestReply> {
        self.reply.as_ref()
    }

    /// The change in one round that gains most, after any history; `None` means subgame perfection.
    pub fn subgame_perfect_deviation(&self) -> Option<&Lapse> {
        self.lapse.as_ref()
    }
}

/// A reply that earns more than the automaton it faces earns against itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BestReply {
    pub(super) automaton: Automaton,
    pub(super) gain: Fraction,
}

impl BestReply {
    /// The reply. No strategy, with any memory, earns more. Unless it has a
    /// [spelling](Automaton::spelling), it has the states of the automaton that it faces, and is
    /// always in the same one.
    pub fn automaton(&self) -> &Automaton {
        &self.automaton
    }

    /// The rise in the discounted payoff; positive.
    pub fn gain(&self) -> &Fraction {
        &self.gain
    }
}

/// A change in one round that pays, when both follow the automaton afterwards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lapse {
    pub(super) states: [usize; 2],
    pub(super) history: Vec<Situation>,
    pub(super) passes: bool,
    pub(super) gain: Fraction,
}

impl Lapse {
    /// The index of the deviating player's state, and of the other's.
    pub fn states(&self) -> [usize; 2] {
        self.states
    }

    /// A shortest run of rounds that leads to those states, as the deviating player sees it.
    pub fn history(&self) -> &[Situation] {
        &self.history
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

/// The discount factors at which both playing one automaton is an equilibrium.
#[derive(Clone, Debug)]
pub struct Ranges {
    pub(super) nash: Result<DiscountSet, Error>,
    pub(super) subgame_perfect: Result<DiscountSet, Error>,
}

impl Ranges {
    pub(super) fn of_strategy(pair: &Pair, strategy: &Strategy) -> Self {
        Self {
            nash: Ok(pair.nash_range(strategy)),
            subgame_perfect: Ok(pair.subgame_perfect_range(strategy)),
        }
    }

    /// Where it is a Nash equilibrium.
    ///
    /// # Errors
    /// The bound of time, memory or size that stopped the search for this set.
    pub fn nash(&self) -> Result<&DiscountSet, &Error> {
        self.nash.as_ref()
    }

    /// Where it is subgame-perfect.
    ///
    /// # Errors
    /// The bound of time, memory or size that stopped the search for this set.
    pub fn subgame_perfect(&self) -> Result<&DiscountSet, &Error> {
        self.subgame_perfect.as_ref()
    }
}
