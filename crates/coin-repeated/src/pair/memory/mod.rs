//! Matches between automata: a Markov chain on the pairs of their states.

mod discounted;
mod finite;
mod play;
mod ranges;

pub(super) use discounted::{payoff, verdict};
pub(super) use finite::mean_payoff;
pub(super) use ranges::ranges;
