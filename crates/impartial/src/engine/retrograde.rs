//! Retrograde analysis, for games in which play can go on for ever.
//!
//! Work backwards from the positions with no move. A position is won as soon as one move leads to
//! a lost one, and lost once every move leads to a won one; what is never decided is a draw.
//! Positions are decided in order of *remoteness*, the number of moves left when the winner
//! hurries and the loser delays.

use std::fmt;

use coin_core::{Budget, Error};

use super::Ruleset;
use super::graph::Graph;
use super::store::Id;
use crate::meter::Meter;
use crate::{Convention, Outcome, fault};

/// The outcome of every position that can be reached from a start, in a game that may loop.
///
/// Time and memory are linear in the number of moves. Every move must leave exactly one part.
///
/// ```
/// use impartial::{Budget, Convention, Outcome, Pass, Retrograde};
///
/// let start = vec![3, 0, 0];
/// let solved = Retrograde::solve(Pass, &start, Convention::Normal, &Budget::default())?;
/// assert_eq!(solved.outcome(&start), Some(Outcome::Loss));
/// assert_eq!(solved.remoteness(&start), Some(2));
/// # Ok::<(), impartial::Error>(())
/// ```
pub struct Retrograde<R: Ruleset> {
    graph: Graph<R>,
    verdicts: Vec<Verdict>,
}

/// An outcome with its remoteness.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Verdict {
    pub(crate) outcome: Outcome,
    length: u32,
}

impl Verdict {
    pub(crate) const DRAW: Self = Self { outcome: Outcome::Draw, length: 0 };

    pub(crate) fn at_the_end(convention: Convention) -> Self {
        Self { outcome: convention.at_the_end(), length: 0 }
    }

    pub(crate) fn remoteness(self) -> Option<u64> {
        (self != Self::DRAW).then_some(self.length.into())
    }

    /// Takes note that one of this position's `open_moves` leads to the decided position `after`.
    /// Tells whether that decides this one.
    pub(crate) fn learn(&mut self, after: Self, open_moves: &mut u32) -> bool {
        if *self != Self::DRAW {
            return false;
        }
        *open_moves -= 1;
        let wins = after.outcome == Outcome::Loss;
        if wins || *open_moves == 0 {
            *self = Self { outcome: Outcome::won(wins), length: after.length + 1 };
        }
        *self != Self::DRAW
    }

    /// Orders the positions that a player can move to, best first.
    pub(crate) fn preference(self) -> (u8, i64) {
        match self.outcome {
            Outcome::Loss => (0, self.length.into()),
            Outcome::Draw => (1, 0),
            Outcome::Win => (2, -i64::from(self.length)),
        }
    }
}

impl<R: Ruleset> Retrograde<R> {
    /// Decides every position that can be reached from `start`.
    ///
    /// # Errors
    /// A move that does not leave exactly one part; a start that the rules refuse; an exhausted
    /// budget.
    pub fn solve(
        rules: R,
        start: &R::Position,
        convention: Convention,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let mut graph = Graph::new(rules);
        let mut meter = Meter::new(budget, "positions");
        graph.explore(start, &mut meter)?;
        let bytes = graph.bytes() + 20 * graph.len() + 4 * graph.move_count();
        meter.check(graph.len(), bytes)?;
        let (first, sources) = reverse(&graph)?;

        let ids = 0..graph.len() as Id;
        let mut open_moves: Vec<u32> = ids.clone().map(|id| graph.moves(id).len() as u32).collect();
        let mut decided: Vec<Id> = ids.filter(|&id| graph.moves(id).is_empty()).collect();
        let mut verdicts = vec![Verdict::DRAW; graph.len()];
        for &id in &decided {
            verdicts[id as usize] = Verdict::at_the_end(convention);
        }
        let mut next = 0;
        while let Some(after) = decided.get(next).map(|&id| id as usize) {
            meter.step(0, graph.len(), || bytes)?;
            let verdict = verdicts[after];
            for &source in &sources[first[after] as usize..first[after + 1] as usize] {
                if verdicts[source as usize].learn(verdict, &mut open_moves[source as usize]) {
                    decided.push(source);
                }
            }
            next += 1;
        }
        Ok(Self { graph, verdicts })
    }

    /// Every position that can be reached, nearest to the start first.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = &R::Position> {
        (0..self.graph.len() as Id).map(|id| self.graph.position(id))
    }

    pub(crate) fn decided(&self) -> usize {
        self.verdicts.iter().filter(|&&verdict| verdict != Verdict::DRAW).count()
    }

    /// The outcome for the mover, or `None` if the position cannot be reached.
    pub fn outcome(&self, position: &R::Position) -> Option<Outcome> {
        Some(self.verdicts[self.graph.id(position)? as usize].outcome)
    }

    /// The number of moves in best play, or `None` in a draw or a position that cannot be reached.
    pub fn remoteness(&self, position: &R::Position) -> Option<u64> {
        self.verdicts[self.graph.id(position)? as usize].remoteness()
    }

    /// The position after the quickest win, else a drawing move, else the longest defence.
    /// `None` if there is no move, or the position cannot be reached.
    pub fn best_move(&self, position: &R::Position) -> Option<&R::Position> {
        let moves = self.graph.moves(self.graph.id(position)?);
        let reached = moves.map(|step| self.graph.parts(step)[0]);
        let best = reached.min_by_key(|&id| self.verdicts[id as usize].preference())?;
        Some(self.graph.position(best))
    }

    /// The lost positions that are one move away, once each.
    pub(crate) fn winning_moves(&self, position: &R::Position) -> Vec<&R::Position> {
        let moves = self.graph.id(position).into_iter().flat_map(|id| self.graph.moves(id));
        let mut reached: Vec<Id> = moves.map(|step| self.graph.parts(step)[0]).collect();
        let mut met = ahash::AHashSet::new();
        reached.retain(|&id| self.verdicts[id as usize].outcome == Outcome::Loss && met.insert(id));
        reached.into_iter().map(|id| self.graph.position(id)).collect()
    }
}

/// The moves into position `p` start from `sources[first[p]..first[p + 1]]`.
fn reverse<R: Ruleset>(graph: &Graph<R>) -> Result<(Vec<u32>, Vec<Id>), Error> {
    let moves = || (0..graph.len() as Id).flat_map(|id| graph.moves(id).map(move |m| (id, m)));
    let mut first = vec![0; graph.len() + 1];
    for (id, step) in moves() {
        let &[after] = graph.parts(step) else {
            return Err(fault::unsupported(format!(
                "a move from {:?} leaves {} parts, but retrograde analysis needs exactly one: \
                 make the position hold all its parts",
                graph.position(id),
                graph.parts(step).len()
            )));
        };
        first[after as usize] += 1;
    }
    for id in 0..graph.len() {
        first[id + 1] += first[id];
    }
    let mut sources = vec![0; graph.move_count()];
    for (id, step) in moves() {
        let end = &mut first[graph.parts(step)[0] as usize];
        *end -= 1;
        sources[*end as usize] = id;
    }
    Ok((first, sources))
}

impl<R: Ruleset> fmt::Debug for Retrograde<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Retrograde").field("positions", &self.graph.len()).finish_non_exhaustive()
    }
}
