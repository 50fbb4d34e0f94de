//! The discount factors at which both playing an automaton is an equilibrium.
//!
//! Every worth is a quotient of polynomials in the discount factor, so each change in one round
//! gains where a polynomial is positive. That settles subgame perfection.
//!
//! For Nash, the 2ⁿ replies to n states are not listed. The best reply at one discount factor is
//! best on a whole closed set of them, again given by polynomials. Replies are collected until
//! their sets cover (0, 1), and the automaton is Nash wherever none of those gains.

use coin_core::{Budget, Error, ErrorKind};
use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::discounted::{changes, improve};
use super::play::{Play, Reach};
use crate::algebra::{Gaps, Polynomial, Series, where_none_is_positive};
use crate::{Automaton, DiscountSet, Pair, Ranges};

/// With more states, there may be very many replies to collect.
const MOST_STATES_FOR_NASH: usize = 64;

/// A bound that is reached leaves a range out; any other error ends the work.
pub(in crate::pair) fn ranges(
    pair: &Pair,
    automaton: &Automaton,
    budget: &Budget,
) -> Result<Ranges, Error> {
    let play = |reach| Play::new(pair, [automaton; 2], reach, budget);
    let anywhere = play(Reach::AnyHistory);
    let subgame_perfect = anywhere.as_ref().map_err(Error::clone).and_then(|play| {
        DiscountSet::without_gain(gains(pair, automaton, play, &series(play, budget)?), budget)
    });
    let nash = play(Reach::InPlay).and_then(|in_play| {
        // If play reaches every position, a gain in any of them is a gain from the start.
        match anywhere.is_ok_and(|all| all.positions.len() == in_play.positions.len()) {
            true => subgame_perfect.clone(),
            false => nash(pair, automaton, &in_play, budget),
        }
    });
    let bounds = [ErrorKind::TimeLimit, ErrorKind::MemoryLimit, ErrorKind::SizeLimit];
    let spared = |set: Result<DiscountSet, Error>| match set {
        Err(error) if !bounds.contains(&error.kind()) => Err(error),
        set => Ok(set),
    };
    Ok(Ranges { nash: spared(nash)?, subgame_perfect: spared(subgame_perfect)? })
}

fn nash(
    pair: &Pair,
    automaton: &Automaton,
    in_play: &Play,
    budget: &Budget,
) -> Result<DiscountSet, Error> {
    let states = automaton.states().len();
    if states > MOST_STATES_FOR_NASH {
        let message = format!("{states} states allow too many replies to compare");
        return Err(Error::new(ErrorKind::SizeLimit, message));
    }
    let conforming = series(in_play, budget)?;
    let (mut open, mut passes, mut excesses) = (Gaps::new(), vec![false; states], Vec::new());
    while let Some(discount) = open.point() {
        improve(pair, automaton, &mut passes, &discount, budget)?;
        let reply = automaton.tracker(&passes);
        let play = Play::new(pair, [&reply, automaton], Reach::AnyHistory, budget)?;
        let worths = series(&play, budget)?;
        open.remove(where_none_is_positive(gains(pair, &reply, &play, &worths), budget)?);
        excesses.push(
            &worths.numerators[0] * &conforming.denominator
                - &conforming.numerators[0] * &worths.denominator,
        );
    }
    DiscountSet::without_gain(excesses.into_iter(), budget)
}

/// Each position's Σ dᵗ uₜ, times the payoffs' scale.
fn series(play: &Play, budget: &Budget) -> Result<Series, Error> {
    Series::new(&play.rows().collect::<Vec<_>>(), &play.scale, budget)
}

/// For each change in one round, a polynomial with the sign of its gain.
fn gains(
    pair: &Pair,
    own: &Automaton,
    play: &Play,
    worths: &Series,
) -> impl Iterator<Item = Polynomial> {
    play.positions.iter().flat_map(move |position| {
        let outcomes = play.payoffs.parts.iter().zip(position.next).zip(position.swings());
        let advantage = outcomes.fold(Polynomial::default(), |sum, ((now, next), swing)| {
            let later = &Polynomial::new([BigInt::ZERO, swing.clone()]) * &worths.numerators[next];
            sum + later + &worths.denominator * &(now * swing)
        });
        let real = changes(pair, own, position).into_iter().filter(|(_, change)| !change.is_zero());
        real.map(move |(_, change)| &advantage * &change.numer().signum())
    })
}
