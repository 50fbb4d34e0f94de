//! Sums whose parts follow different rules.

use std::ops::ControlFlow;

use coin_core::{Budget, Error};

use super::Ruleset;

/// Two rulesets as one, so that a sum can hold positions of both. Nest it for more than two.
///
/// ```
/// use impartial::{Budget, Either, HeapGame, Memo, Mixed};
///
/// let mut memo = Memo::new(Mixed::new(HeapGame::nim(), HeapGame::divisor()));
/// let sum = [Either::Left(5), Either::Right(8)];
/// let winning = memo.winning_move(&sum, &Budget::default())?.unwrap();
/// assert_eq!(winning.apply(&sum), [Either::Left(3), Either::Right(8)]);
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Mixed<L, R> {
    left: L,
    right: R,
}

/// A position of one of the two rulesets in a [`Mixed`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Either<L, R> {
    /// A position of the first ruleset.
    Left(L),
    /// A position of the second ruleset.
    Right(R),
}

impl<L: Ruleset, R: Ruleset> Mixed<L, R> {
    /// Joins two rulesets.
    pub fn new(left: L, right: R) -> Self {
        Self { left, right }
    }
}

impl<L: Ruleset, R: Ruleset> Ruleset for Mixed<L, R> {
    type Position = Either<L::Position, R::Position>;

    fn moves(&self, position: &Self::Position, visit: impl FnMut(&[Self::Position])) {
        super::all_moves(self, position, visit);
    }

    fn moves_until(
        &self,
        position: &Self::Position,
        visit: impl FnMut(&[Self::Position]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        match position {
            Either::Left(position) => tagged_moves(&self.left, position, Either::Left, visit),
            Either::Right(position) => tagged_moves(&self.right, position, Either::Right, visit),
        }
    }

    fn owned_bytes(&self, position: &Self::Position) -> usize {
        match position {
            Either::Left(position) => self.left.owned_bytes(position),
            Either::Right(position) => self.right.owned_bytes(position),
        }
    }

    fn admit(&self, start: &Self::Position, budget: &Budget) -> Result<(), Error> {
        match start {
            Either::Left(start) => self.left.admit(start, budget),
            Either::Right(start) => self.right.admit(start, budget),
        }
    }
}

fn tagged_moves<R: Ruleset, T>(
    rules: &R,
    position: &R::Position,
    tag: impl Fn(R::Position) -> T,
    mut visit: impl FnMut(&[T]) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let mut tagged = Vec::new();
    rules.moves_until(position, |parts| {
        tagged.clear();
        tagged.extend(parts.iter().cloned().map(&tag));
        visit(&tagged)
    })
}
