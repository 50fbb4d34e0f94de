//! The pairs of states that two automata can be in, and the chances of moving between them.

use std::array::from_fn;
use std::collections::BTreeMap;

use coin_core::{Budget, Error, Progress};
use num_bigint::BigInt;
use num_traits::Zero;

use crate::algebra::SparseRow;
use crate::pair::scaled::{Conduct, Scaled};
use crate::{Automaton, Pair, Situation, State};

/// Each outcome as the other player sees it.
const MIRRORED: [usize; 4] = [0, 2, 1, 3];
/// A position, its entry in the index, and its row in a linear system, with short numbers.
const BYTES_PER_POSITION: u64 = 1024;

/// Which outcomes of a round to follow.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reach {
    /// Those that have a chance.
    InPlay,
    /// All four.
    AnyHistory,
}

/// A pair of states. Its four outcomes are as the first player sees them.
pub(super) struct Position {
    pub(super) states: [usize; 2],
    /// They add up to [`Play::scale`].
    pub(super) chances: [BigInt; 4],
    /// For an outcome that is not followed, this position itself.
    pub(super) next: [usize; 4],
    /// The position and the outcome that first led here.
    source: Option<(usize, usize)>,
}

/// The chain as the first player sees it. Positions are in breadth-first order from the start.
pub(super) struct Play {
    pub(super) positions: Vec<Position>,
    pub(super) scale: BigInt,
    pub(super) payoffs: Scaled,
}

impl Play {
    pub(super) fn new(
        pair: &Pair,
        players: [&Automaton; 2],
        reach: Reach,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let [own, other] = players.map(|player| {
            Conduct::new(&player.states().iter().map(State::pass).collect::<Vec<_>>(), pair.noise())
        });
        let scale = own.scale() * other.scale();
        let (mut found, mut index_of) = (vec![([0, 0], None)], BTreeMap::from([([0, 0], 0)]));
        let mut positions = Vec::new();
        while let Some(&(states, source)) = found.get(positions.len()) {
            let here = positions.len();
            let progress = Progress::new("pairs of states", here as u64);
            budget.check(progress)?;
            let bytes = found.len() as u64 * (BYTES_PER_POSITION + 2 * scale.bits());
            budget.check_memory(bytes, progress)?;
            let (own, other) = (own.pass_and_keep(states[0]), other.pass_and_keep(states[1]));
            let chances: [BigInt; 4] = from_fn(|outcome| &own[outcome / 2] * &other[outcome % 2]);
            let [own, other] = from_fn(|player| players[player].states()[states[player]].next());
            let next = from_fn(|outcome| {
                if reach == Reach::InPlay && chances[outcome].is_zero() {
                    return here;
                }
                let states = [own[outcome], other[MIRRORED[outcome]]];
                *index_of.entry(states).or_insert_with(|| {
                    found.push((states, Some((here, outcome))));
                    found.len() - 1
                })
            });
            positions.push(Position { states, chances, next, source });
        }
        Ok(Self { positions, scale, payoffs: Scaled::payoffs(pair) })
    }

    /// Each position's row of the transition matrix, times the scale, and its expected payoff, times
    /// both scales.
    pub(super) fn rows(&self) -> impl Iterator<Item = (SparseRow, BigInt)> {
        self.positions.iter().map(|Position { chances, next, .. }| {
            let steps = next.iter().copied().zip(chances.iter().cloned());
            let payoff =
                chances.iter().zip(&self.payoffs.parts).map(|(chance, part)| chance * part);
            (steps.filter(|(_, chance)| !chance.is_zero()).collect(), payoff.sum())
        })
    }

    /// A shortest run of rounds that leads to a position.
    pub(super) fn history(&self, position: usize) -> Vec<Situation> {
        let source = |position: usize| self.positions[position].source;
        let steps = std::iter::successors(source(position), |&(earlier, _)| source(earlier));
        let mut rounds: Vec<_> = steps.map(|(_, outcome)| Situation::ALL[outcome + 1]).collect();
        rounds.reverse();
        rounds
    }
}

impl Position {
    /// How the chance of each outcome changes, times the scale, from really keeping to really
    /// passing.
    pub(super) fn swings(&self) -> [BigInt; 4] {
        let [both, only_it, only_other, neither] = &self.chances;
        let (other_passes, other_keeps) = (both + only_other, only_it + neither);
        [other_passes.clone(), other_keeps.clone(), -other_passes, -other_keeps]
    }
}
