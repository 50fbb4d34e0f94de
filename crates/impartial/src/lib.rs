//! Grundy values, winning moves and proved periods of impartial games.
//!
//! In an impartial game both players have the same moves, and the one who cannot move loses.
//! Every position that must end has a *Grundy value*: the least number that is not the value of
//! a position one move away. The mover wins exactly when it is not 0, and the value of several
//! games played side by side is the exclusive or of theirs (the Sprague–Grundy theorem).
//!
//! | To solve | Use |
//! | --- | --- |
//! | Your own game | [`Ruleset`], then [`Memo`], [`Misere`] or, if play can loop, [`Retrograde`] |
//! | A game given as a table of moves, with cycles or without | [`GameGraph`] |
//! | Two different games side by side | [`Mixed`] |
//! | Nim, subtraction, octal and divisor games | [`HeapGame`], [`divisor`] |
//! | Misère play of a heap game, at any size | [`Quotient`] |
//! | Coins passed between seats | [`Level`], [`Pass`], [`Staircase`] |
//! | Any built-in game by name, with the best method | [`Game`], [`Solver`] |
//!
//! ```
//! use impartial::{Budget, HeapGame, Nimber};
//!
//! let kayles = HeapGame::octal("0.77")?;
//! let budget = Budget::default();
//! assert_eq!(kayles.period(&budget)?.period(), 12);
//! assert_eq!(kayles.grundy(1_000_000_000_000_000_000, &budget)?, Nimber::new(1));
//! # Ok::<(), impartial::Error>(())
//! ```

mod coins;
pub mod divisor;
mod engine;
mod fault;
mod heap;
mod meter;
mod named;
mod nimber;
mod outcome;
mod quotient;
mod tokens;
mod wythoff;

pub use coin_core::{Budget, Error, ErrorKind, Link, Names, Progress, Topology};
pub use coins::{Level, Pass, Staircase};
pub use engine::{Either, Memo, Misere, Mixed, Move, Retrograde, Ruleset};
pub use heap::{GrundyTable, HeapGame, Period};
pub use named::{Analysis, Game, Method, Options, OutcomeTable, Reason, Solver};
pub use nimber::Nimber;
pub use outcome::{Convention, Outcome};
pub use quotient::{Presentation, Quotient};
pub use tokens::GameGraph;

/// What the writers and front ends share. It is no part of the API, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::named::{Answer, Deduction, Derivation, Pieces, Request, TokenValue, Worth};
    pub use crate::quotient::Working;
}
