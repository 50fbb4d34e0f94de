//! Misère play, in which the player who cannot move wins.
//!
//! The outcome of a misère sum does not follow from the Grundy values of its parts, so whole sums
//! are searched: a sum is won if it has no move, or a move to a lost sum. A sum is stored as the
//! sorted numbers of its parts, without those that have no move, so that all orders are one.

use std::fmt;

use ahash::{AHashMap, AHashSet};
use coin_core::{Budget, Error};

use super::graph::Graph;
use super::store::Id;
use super::{Move, Ruleset};
use crate::meter::{ALLOCATION, Meter, list_bytes, map_bytes, refused};
use crate::{Outcome, fault};

/// Whether the player to move wins, and by which moves.
type Verdict<P> = (bool, Vec<Move<P>>);

/// Finds and remembers the misère outcomes of sums in a ruleset in which all play ends.
///
/// The search has its own stack. Its work grows with the number of different sums that play can
/// reach, which is exponential in the number of parts.
///
/// ```
/// use impartial::{Budget, HeapGame, Misere, Outcome};
///
/// let mut misere = Misere::new(HeapGame::nim());
/// assert_eq!(misere.outcome(&[1, 1, 1], &Budget::default())?, Outcome::Loss);
/// # Ok::<(), impartial::Error>(())
/// ```
pub struct Misere<R: Ruleset> {
    graph: Graph<R>,
    /// Whether the mover wins each sum; `None` while the sum is on the stack.
    wins: AHashMap<Box<[Id]>, Option<bool>>,
    key_bytes: usize,
}

/// A sum on the stack, and the move that is being tried.
struct Frame {
    sum: Box<[Id]>,
    part: usize,
    tried: u32,
}

impl<R: Ruleset> Misere<R> {
    /// An empty memo for these rules, which may be a reference.
    pub fn new(rules: R) -> Self {
        Self { graph: Graph::new(rules), wins: AHashMap::new(), key_bytes: 0 }
    }

    /// The number of sums decided so far.
    pub fn position_count(&self) -> usize {
        self.wins.len()
    }

    /// Whether the mover wins these positions played side by side.
    ///
    /// # Errors
    /// A cycle of moves that the search meets, which the message shows; a start that the rules
    /// refuse; an exhausted budget.
    pub fn outcome(&mut self, parts: &[R::Position], budget: &Budget) -> Result<Outcome, Error> {
        self.mover_wins(parts, &mut Meter::new(budget, "positions")).map(Outcome::won)
    }

    /// A move to a lost sum; `None` if the mover loses, or has won by having no move.
    /// Fails as [`Misere::outcome`] does.
    pub fn winning_move(
        &mut self,
        parts: &[R::Position],
        budget: &Budget,
    ) -> Result<Option<Move<R::Position>>, Error> {
        Ok(self.solve(parts, false, &mut Meter::new(budget, "positions"))?.1.pop())
    }

    pub(crate) fn bytes(&self) -> usize {
        map_bytes(&self.wins) + self.key_bytes + self.graph.bytes()
    }

    pub(crate) fn mover_wins(
        &mut self,
        parts: &[R::Position],
        meter: &mut Meter,
    ) -> Result<bool, Error> {
        let ids = self.explore(parts, meter)?;
        self.decide(&ids, meter)
    }

    /// Whether the mover wins, and one winning move or all that lead to different sums.
    pub(crate) fn solve(
        &mut self,
        parts: &[R::Position],
        wants_all: bool,
        meter: &mut Meter,
    ) -> Result<Verdict<R::Position>, Error> {
        let ids = self.explore(parts, meter)?;
        let (wins, mut moves) = (self.decide(&ids, meter)?, Vec::new());
        let (mut tried, mut after) = (AHashSet::new(), Vec::new());
        for (part, &id) in ids.iter().enumerate().filter(|&(_, id)| wins && tried.insert(id)) {
            for step in self.graph.moves(id) {
                meter.step(size_of_val(&ids[..]), self.wins.len(), || self.bytes())?;
                self.play(&ids, part, step, &mut after);
                // The search has already found one lost sum; only a full list needs more of it.
                let is_lost = match wants_all {
                    true => !self.decide(&after, meter)?,
                    false => self.wins.get(&after[..]) == Some(&Some(false)),
                };
                if is_lost {
                    let left = self.graph.parts(step).iter();
                    let left = left.map(|&id| self.graph.position(id).clone()).collect();
                    moves.push(Move::new(part, left));
                    if !wants_all {
                        return Ok((wins, moves));
                    }
                }
            }
        }
        Ok((wins, moves))
    }

    fn explore(&mut self, parts: &[R::Position], meter: &mut Meter) -> Result<Vec<Id>, Error> {
        parts.iter().map(|part| self.graph.explore(part, meter)).collect()
    }

    fn normalise(&self, sum: &mut Vec<Id>) {
        sum.retain(|&id| !self.graph.moves(id).is_empty());
        sum.sort_unstable();
    }

    fn play(&self, sum: &[Id], part: usize, step: u32, after: &mut Vec<Id>) {
        after.clear();
        after.extend_from_slice(sum);
        after.swap_remove(part);
        after.extend_from_slice(self.graph.parts(step));
        self.normalise(after);
    }

    fn decide(&mut self, parts: &[Id], meter: &mut Meter) -> Result<bool, Error> {
        let mut sum = parts.to_vec();
        self.normalise(&mut sum);
        let mut stack = Vec::new();
        let result = self.search(sum, &mut stack, meter);
        for unfinished in &stack {
            self.wins.remove(&unfinished.sum);
            self.key_bytes -= 2 * key_bytes(&unfinished.sum);
        }
        result
    }

    fn search(
        &mut self,
        mut sum: Vec<Id>,
        stack: &mut Vec<Frame>,
        meter: &mut Meter,
    ) -> Result<bool, Error> {
        loop {
            meter.step(size_of_val(&sum[..]), self.wins.len(), || {
                self.bytes() + list_bytes(stack)
            })?;
            let known = match self.wins.get(&sum[..]) {
                Some(None) => return Err(self.cycle(stack, &sum)),
                Some(&known) => known,
                None => sum.is_empty().then_some(true),
            };
            if let Some(wins) = known {
                if let Some(start_wins) = self.unwind(stack, wins) {
                    return Ok(start_wins);
                }
            } else {
                self.wins.try_reserve(1).map_err(|_| refused(self.wins.len()))?;
                self.wins.insert(sum[..].into(), None);
                self.key_bytes += 2 * key_bytes(&sum);
                stack.push(Frame { sum: sum[..].into(), part: 0, tried: 0 });
            }
            let top = &stack[stack.len() - 1];
            // The last moves are usually the largest, and small sums are the quickest to decide.
            let step = self.graph.moves(top.sum[top.part]).end - 1 - top.tried;
            self.play(&top.sum, top.part, step, &mut sum);
        }
    }

    /// Passes the outcome of the move being tried down the stack, up to a sum that has another
    /// move to try. Gives the outcome of the start if there is no such sum.
    fn unwind(&mut self, stack: &mut Vec<Frame>, mut wins: bool) -> Option<bool> {
        while let Some(top) = stack.last_mut() {
            if wins && self.advance(top) {
                return None;
            }
            wins = !wins;
            if let Some(open) = self.wins.get_mut(&top.sum) {
                *open = Some(wins);
            }
            self.key_bytes -= key_bytes(&top.sum);
            stack.pop();
        }
        Some(wins)
    }

    fn advance(&self, frame: &mut Frame) -> bool {
        let id = frame.sum[frame.part];
        frame.tried += 1;
        if frame.tried as usize == self.graph.moves(id).len() {
            frame.tried = 0;
            // Equal parts have the same moves.
            frame.part = frame.sum.partition_point(|&other| other <= id);
        }
        frame.part < frame.sum.len()
    }

    fn cycle(&self, stack: &[Frame], repeated: &[Id]) -> Error {
        let frames = stack.iter().skip_while(|frame| *frame.sum != *repeated);
        fault::cycle(frames.map(|frame| {
            fmt::from_fn(|f| {
                frame.sum.iter().enumerate().try_for_each(|(index, &id)| {
                    let plus = if index == 0 { "" } else { " + " };
                    write!(f, "{plus}{:?}", self.graph.position(id))
                })
            })
        }))
    }
}

fn key_bytes(sum: &[Id]) -> usize {
    size_of_val(sum) + ALLOCATION
}

impl<R: Ruleset> fmt::Debug for Misere<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Misere").field("positions", &self.position_count()).finish_non_exhaustive()
    }
}
