//! How a named game is to be solved.

use std::fmt;
use std::str::FromStr;

use coin_core::Error;
use coin_core::internal::quoted;

use crate::{Convention, fault};

/// A way to find the value of a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// The first of the others that fits. In misère play on heaps, `Memo` and `Dp` take turns.
    #[default]
    Auto,
    /// A closed form: `nim`, a single range of takes, `wythoff` and `level`; in normal play also
    /// `divisor`, one heap of `inner-divisor`, `subtract:powers` and `staircase`.
    Formula,
    /// A table filled from the end of the game: every heap game but `nim` (in misère play, its
    /// quotient), `pass` where every seat can pass, and graphs in normal play.
    Dp,
    /// A general search of all that can be reached: every game.
    Memo,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Auto => "auto",
            Self::Formula => "formula",
            Self::Dp => "dp",
            Self::Memo => "memo",
        })
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let all = [Self::Auto, Self::Formula, Self::Dp, Self::Memo];
        all.into_iter().find(|method| method.to_string() == name).ok_or_else(|| {
            let (name, all) = (quoted(name), fault::alternatives(&all));
            fault::invalid(format!("there is no method {name}: use {all}"))
        })
    }
}

/// The choices for a [`Solver`](crate::Solver). The default is normal play by the best method.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(super) method: Method,
    pub(super) convention: Convention,
    pub(super) all_moves: bool,
}

impl Options {
    /// Insists on one method.
    #[must_use]
    pub fn with_method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Sets what happens to the player who cannot move.
    #[must_use]
    pub fn with_convention(self, convention: Convention) -> Self {
        Self { convention, ..self }
    }

    /// Asks for [every winning move](crate::Analysis::winning_moves). The list counts towards the
    /// memory bound.
    #[must_use]
    pub fn with_all_moves(self, all_moves: bool) -> Self {
        Self { all_moves, ..self }
    }
}
