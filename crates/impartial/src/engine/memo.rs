//! Grundy values by depth-first search with a memo.
//!
//! G(p) is the least value that no move from p reaches, and a move that leaves several parts has
//! the nim-sum of their values. The search keeps its own stack, and lists each position's moves
//! once: every move gets a slot, into which the values of its parts are added as they are found.

use std::fmt;

use coin_core::{Budget, Error};

use super::store::{Id, Store};
use super::{Move, Ruleset, find_move, try_moves};
use crate::fault;
use crate::meter::{Meter, list_bytes};
use crate::nimber::{Nimber, mex, part_to_lower};

/// Finds and remembers the Grundy values of a ruleset in which all play ends.
///
/// Time is linear in the moves of the reachable positions. There may be up to 2^30 of them,
/// at any depth. What was found before an error is kept, so a second call goes on from there.
///
/// ```
/// use impartial::{Budget, HeapGame, Memo};
///
/// let mut memo = Memo::new(HeapGame::octal("0.77")?);
/// let winning = memo.winning_move(&[7], &Budget::default())?.unwrap();
/// assert_eq!(winning.replacement(), [3, 3]);
/// # Ok::<(), impartial::Error>(())
/// ```
pub struct Memo<R: Ruleset> {
    rules: R,
    store: Store<R::Position, State>,
    valued: usize,
}

/// A Grundy value, or why there is none yet.
#[derive(Clone, Copy, PartialEq, Eq)]
struct State(u32);

impl State {
    const UNVISITED: Self = Self(u32::MAX);
    const ON_THE_STACK: Self = Self(u32::MAX - 1);
    /// A power of two, so that nim-sums of values stay below it too.
    const LIMIT: u32 = 1 << 31;

    fn value(self) -> Option<u32> {
        (self.0 < Self::LIMIT).then_some(self.0)
    }
}

impl Default for State {
    fn default() -> Self {
        Self::UNVISITED
    }
}

/// A position whose moves have been listed, and whose value is not yet known.
struct Frame {
    id: Id,
    /// The slot of the move that led here.
    parent_slot: u32,
    first_slot: u32,
}

struct Stack {
    frames: Vec<Frame>,
    /// For each move of each frame, the nim-sum of its parts valued so far.
    slots: Vec<u32>,
    /// Parts still to value, each with its move's slot.
    pending: Vec<(Id, u32)>,
}

impl Stack {
    fn bytes(&self) -> usize {
        list_bytes(&self.frames) + list_bytes(&self.slots) + list_bytes(&self.pending)
    }
}

impl<R: Ruleset> Memo<R> {
    /// An empty memo for these rules, which may be a reference.
    pub fn new(rules: R) -> Self {
        Self { rules, store: Store::new(), valued: 0 }
    }

    /// The number of positions valued so far.
    pub fn position_count(&self) -> usize {
        self.valued
    }

    /// The Grundy value of one position.
    ///
    /// # Errors
    /// A cycle of moves, which the message shows; a start that the rules refuse; an exhausted budget.
    pub fn grundy(&mut self, position: &R::Position, budget: &Budget) -> Result<Nimber, Error> {
        self.rules.admit(position, budget)?;
        let pending = vec![(self.store.number(&self.rules, position)?, 0)];
        let mut stack = Stack { frames: Vec::new(), slots: vec![0], pending };
        let result =
            self.search(position.clone(), &mut stack, &mut Meter::new(budget, "positions"));
        for unfinished in &stack.frames {
            *self.store.note_mut(unfinished.id) = State::UNVISITED;
        }
        result.map(|()| Nimber::new(stack.slots[0].into()))
    }

    /// The Grundy value of several positions played side by side. Fails as [`Memo::grundy`] does.
    pub fn sum(&mut self, parts: &[R::Position], budget: &Budget) -> Result<Nimber, Error> {
        parts.iter().map(|part| self.grundy(part, budget)).sum()
    }

    /// A move that makes the value of the sum 0, or `None` if the mover loses.
    /// Fails as [`Memo::grundy`] does.
    pub fn winning_move(
        &mut self,
        parts: &[R::Position],
        budget: &Budget,
    ) -> Result<Option<Move<R::Position>>, Error> {
        let values: Vec<Nimber> =
            parts.iter().map(|part| self.grundy(part, budget)).collect::<Result<_, _>>()?;
        Ok(part_to_lower(&values).and_then(|(part, target)| {
            let reaches = |left: &[R::Position]| self.known_sum(left) == Some(target);
            Some(Move::new(part, find_move(&self.rules, &parts[part], reaches)?))
        }))
    }

    pub(crate) fn bytes(&self) -> usize {
        self.store.bytes()
    }

    pub(crate) fn known_sum(&self, parts: &[R::Position]) -> Option<Nimber> {
        let known = |part| self.store.note(self.store.find(part)?).value();
        parts.iter().map(|part| Some(Nimber::new(known(part)?.into()))).sum()
    }

    /// `scratch` holds each position in turn, as the store grows while its moves are listed.
    fn search(
        &mut self,
        mut scratch: R::Position,
        stack: &mut Stack,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        while let Some((id, slot)) = stack.pending.pop() {
            match *self.store.note(id) {
                State::ON_THE_STACK => {
                    let cycle = stack.frames.iter().skip_while(|frame| frame.id != id);
                    return Err(fault::cycle(cycle.map(|frame| self.store.position(frame.id))));
                }
                State::UNVISITED => {
                    *self.store.note_mut(id) = State::ON_THE_STACK;
                    let first_slot = stack.slots.len() as u32;
                    stack.frames.push(Frame { id, parent_slot: slot, first_slot });
                    scratch.clone_from(self.store.position(id));
                    self.list_moves(&scratch, stack, meter)?;
                }
                State(value) => stack.slots[slot as usize] ^= value,
            }
            self.close_finished(stack);
        }
        Ok(())
    }

    #[inline]
    fn list_moves(
        &mut self,
        position: &R::Position,
        stack: &mut Stack,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        let Self { rules, store, .. } = self;
        let weight = rules.owned_bytes(position);
        try_moves(rules, position, |parts| {
            // A value is at most the number of moves, so this bounds the values too.
            let slot = stack.slots.len() as u32;
            if slot == State::LIMIT {
                return Err(fault::overflow("the search has 2^31 moves open at once"));
            }
            let mut sum = 0;
            for part in parts {
                let id = store.number(rules, part)?;
                match store.note(id).value() {
                    Some(value) => sum ^= value,
                    None => stack.pending.push((id, slot)),
                }
            }
            stack.slots.push(sum);
            meter.step(weight, store.len(), || store.bytes() + stack.bytes())
        })
    }

    /// Values every frame on top of the stack that has no part pending.
    #[inline]
    fn close_finished(&mut self, stack: &mut Stack) {
        let waiting = stack.pending.last().map_or(0, |&(_, slot)| slot);
        while let Some(frame) = stack.frames.pop_if(|frame| frame.first_slot > waiting) {
            let value = mex(&stack.slots[frame.first_slot as usize..]) as u32;
            *self.store.note_mut(frame.id) = State(value);
            self.valued += 1;
            stack.slots.truncate(frame.first_slot as usize);
            stack.slots[frame.parent_slot as usize] ^= value;
        }
    }
}

impl<R: Ruleset> fmt::Debug for Memo<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Memo").field("positions", &self.position_count()).finish_non_exhaustive()
    }
}
