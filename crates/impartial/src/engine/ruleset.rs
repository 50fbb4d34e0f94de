//! The trait that describes a game, and a move in a sum of its positions.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::ControlFlow;

use coin_core::{Budget, Error};

/// The rules of an impartial game.
///
/// ```
/// use impartial::{Budget, Memo, Nimber, Ruleset};
///
/// /// Take a square number of coins from the heap.
/// struct Squares;
///
/// impl Ruleset for Squares {
///     type Position = u32;
///
///     fn moves(&self, &heap: &u32, mut visit: impl FnMut(&[u32])) {
///         for root in 1..=heap.isqrt() {
///             visit(&[heap - root * root]);
///         }
///     }
/// }
///
/// assert_eq!(Memo::new(Squares).grundy(&34, &Budget::default())?, Nimber::ZERO);
/// # Ok::<(), impartial::Error>(())
/// ```
pub trait Ruleset {
    /// One position, or one independent part of a position.
    type Position: Clone + Eq + Hash + Debug;

    /// Calls `visit` once for each move, with the independent parts that the move leaves:
    /// usually one, several if the position splits, none if nothing is left.
    ///
    /// The same position must always give the same moves. Solvers clone only what they keep, so
    /// one scratch position can serve every call. Listing the smallest changes first keeps the
    /// stack of a [`Memo`](crate::Memo) short.
    fn moves(&self, position: &Self::Position, visit: impl FnMut(&[Self::Position]));

    /// As `moves`, up to the first that `visit` stops at. The built-in games, whose positions may
    /// have billions of moves, really stop there.
    #[doc(hidden)]
    #[inline(always)]
    fn moves_until(
        &self,
        position: &Self::Position,
        mut visit: impl FnMut(&[Self::Position]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut flow = ControlFlow::Continue(());
        self.moves(position, |parts| {
            if flow.is_continue() {
                flow = visit(parts);
            }
        });
        flow
    }

    /// The bytes that a position owns beyond its own size, such as the contents of a `Vec`.
    /// They count towards the memory bound. The default is 0.
    fn owned_bytes(&self, _position: &Self::Position) -> usize {
        0
    }

    /// Refuses a starting position that is outside the rules, or that plainly cannot be searched
    /// within `budget`. Solvers call it before they start; the default accepts everything.
    fn admit(&self, _start: &Self::Position, _budget: &Budget) -> Result<(), Error> {
        Ok(())
    }
}

impl<R: Ruleset> Ruleset for &R {
    type Position = R::Position;

    fn moves(&self, position: &Self::Position, visit: impl FnMut(&[Self::Position])) {
        (*self).moves(position, visit);
    }

    #[inline(always)]
    fn moves_until(
        &self,
        position: &Self::Position,
        visit: impl FnMut(&[Self::Position]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        (*self).moves_until(position, visit)
    }

    fn owned_bytes(&self, position: &Self::Position) -> usize {
        (*self).owned_bytes(position)
    }

    fn admit(&self, start: &Self::Position, budget: &Budget) -> Result<(), Error> {
        (*self).admit(start, budget)
    }
}

/// A move in a sum of games: one part is replaced, and the others stay.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move<P> {
    part: usize,
    replacement: Vec<P>,
}

impl<P: Clone> Move<P> {
    pub(crate) fn new(part: usize, replacement: Vec<P>) -> Self {
        Self { part, replacement }
    }

    /// The index of the part in which to move.
    pub fn part(&self) -> usize {
        self.part
    }

    /// What that part becomes.
    pub fn replacement(&self) -> &[P] {
        &self.replacement
    }

    /// The whole sum after the move; `parts` is the sum for which the move was found.
    pub fn apply(&self, parts: &[P]) -> Vec<P> {
        let before = parts.iter().take(self.part);
        let after = parts.iter().skip(self.part + 1);
        before.chain(&self.replacement).chain(after).cloned().collect()
    }
}

/// `Ruleset::moves`, for the rulesets that implement `moves_until`.
pub(crate) fn all_moves<R: Ruleset>(
    rules: &R,
    position: &R::Position,
    mut visit: impl FnMut(&[R::Position]),
) {
    let _ = rules.moves_until(position, |parts| {
        visit(parts);
        ControlFlow::Continue(())
    });
}

/// Visits the moves up to the first error.
#[inline(always)]
pub(crate) fn try_moves<R: Ruleset>(
    rules: &R,
    position: &R::Position,
    mut visit: impl FnMut(&[R::Position]) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut failure = None;
    let _ = rules.moves_until(position, |parts| match visit(parts) {
        Ok(()) => ControlFlow::Continue(()),
        Err(error) => {
            failure = Some(error);
            ControlFlow::Break(())
        }
    });
    failure.map_or(Ok(()), Err)
}

/// What the first move that passes `wanted` leaves.
pub(super) fn find_move<R: Ruleset>(
    rules: &R,
    position: &R::Position,
    mut wanted: impl FnMut(&[R::Position]) -> bool,
) -> Option<Vec<R::Position>> {
    let mut found = None;
    let _ = rules.moves_until(position, |parts| {
        if !wanted(parts) {
            return ControlFlow::Continue(());
        }
        found = Some(parts.to_vec());
        ControlFlow::Break(())
    });
    found
}
