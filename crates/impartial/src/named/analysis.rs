//! What is known about one position of a named game.

use std::sync::Arc;

use super::Method;
use crate::quotient::Working;
use crate::{Nimber, Outcome, Period};

/// The result of [`Solver::analyse`](crate::Solver::analyse).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    pub(super) outcome: Outcome,
    pub(super) grundy: Option<Nimber>,
    pub(super) remoteness: Option<u64>,
    pub(super) best_move: Option<Vec<i128>>,
    pub(super) winning_moves: Option<Vec<Vec<i128>>>,
    pub(super) is_over: bool,
    pub(super) method: Method,
    pub(super) reason: Reason,
}

/// Why a position has its outcome.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The divisor game: the value of each heap is its exponent of 2.
    #[non_exhaustive]
    Parity {
        /// The value of each heap.
        values: Vec<Nimber>,
    },
    /// One heap of `inner-divisor` is won if it is even and has an odd divisor above 1, or is an even
    /// power of 2.
    OddDivisor,
    /// The value is the nim-sum of the heaps' values.
    #[non_exhaustive]
    NimSum {
        /// The value of each heap.
        values: Vec<Nimber>,
        /// The period, if one was proved on the way.
        period: Option<Period>,
    },
    /// `staircase` is Nim on every second seat.
    #[non_exhaustive]
    Stairs {
        /// The holdings of the second seat, the fourth, and so on.
        values: Vec<Nimber>,
    },
    /// Misère Nim is played as Nim, except that the outcome flips when no heap exceeds 1. So is a
    /// single range of takes, with values for sizes.
    #[non_exhaustive]
    MisereNim {
        /// The size of each heap, or its value.
        values: Vec<Nimber>,
    },
    /// Every game of `level` lasts as many moves as the heights add up to.
    #[non_exhaustive]
    FixedLength {
        /// For each seat, how far its prefix sum lies below the largest.
        heights: Vec<u64>,
    },
    /// The positions that play can reach were searched.
    #[non_exhaustive]
    Search {
        /// How many were valued.
        positions: usize,
    },
    /// Outcomes were traced back from the end of the game.
    #[non_exhaustive]
    Retrograde {
        /// How many of the positions met are not draws.
        decided: usize,
    },
    /// The product of the heaps' elements in the misère [`Quotient`](crate::Quotient) decides.
    #[non_exhaustive]
    Quotient {
        #[doc(hidden)]
        working: Box<Working>,
    },
    /// A single heap that never splits: its misère outcome follows from those of smaller heaps.
    #[non_exhaustive]
    LoneHeap {
        /// The period of those outcomes, if one was proved on the way.
        period: Option<Period>,
    },
    /// In Wythoff's game, one position with each difference between the heaps is lost.
    #[non_exhaustive]
    GoldenRatio {
        /// Its heaps, the smaller first.
        lost: [u128; 2],
    },
    /// The generalised Grundy values of the tokens on a graph decide.
    #[non_exhaustive]
    Tokens {
        #[doc(hidden)]
        values: Vec<TokenValue>,
        /// The nim-sum of the finite values.
        finite_sum: Nimber,
        /// Whether the graph has a cycle.
        has_cycle: bool,
    },
}

/// The generalised Grundy value of a vertex.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TokenValue {
    /// It plays like a Nim heap.
    Finite(Nimber),
    /// It does not, and these are the finite values that one move reaches.
    Infinite(Arc<[u32]>),
}

impl Analysis {
    /// `moves` lead to lost positions, the best first. [`Solver`](crate::Solver) fills in the rest.
    pub(super) fn of_outcome(outcome: Outcome, moves: Vec<Vec<i128>>, reason: Reason) -> Self {
        Self {
            outcome,
            grundy: None,
            remoteness: None,
            best_move: None,
            winning_moves: Some(moves),
            is_over: false,
            method: Method::Auto,
            reason,
        }
    }

    pub(super) fn of_value(value: Nimber, moves: Vec<Vec<i128>>, reason: Reason) -> Self {
        let outcome = Outcome::won(value != Nimber::ZERO);
        Self { grundy: Some(value), ..Self::of_outcome(outcome, moves, reason) }
    }

    /// The outcome for the player about to move.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The Grundy value; `None` in misère play, in `pass`, where it is infinite on a graph, in a
    /// won position of `wythoff` with a heap of 1,024 or more, and where the formula for
    /// `inner-divisor` finds a win.
    pub fn grundy(&self) -> Option<Nimber> {
        self.grundy
    }

    /// In `pass`, the number of moves in best play. `None` in a draw, and in the other games.
    pub fn remoteness(&self) -> Option<u64> {
        self.remoteness
    }

    /// The whole position after a winning move, or after a drawing move in a draw. `None` in a
    /// loss, and when the game is over. Heap games leave out empty heaps.
    pub fn best_move(&self) -> Option<&[i128]> {
        self.best_move.as_deref().filter(|_| self.outcome != Outcome::Loss)
    }

    /// Every position after a winning move, if the [options](crate::Options::with_all_moves) ask
    /// for them. Heaps or tokens in another order are the same position, which is listed once.
    pub fn winning_moves(&self) -> Option<&[Vec<i128>]> {
        self.winning_moves.as_deref()
    }

    /// Whether there is no move.
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// The method that found the answer; never [`Method::Auto`].
    pub fn method(&self) -> Method {
        self.method
    }

    /// Why the position has this outcome.
    pub fn reason(&self) -> &Reason {
        &self.reason
    }
}
