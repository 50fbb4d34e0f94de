//! The names of the built-in games, and their positions.

use std::fmt;
use std::sync::Arc;

use coin_core::internal::visible;
use coin_core::{Error, Names, Topology};

use crate::coins::Board;
use crate::{GameGraph, HeapGame, Level, Staircase, fault};

/// One of the built-in games, parsed from its name: `divisor`, `inner-divisor`, `nim`,
/// `subtract:1,3,5..9`, `subtract:squares`, `subtract:primes`, `subtract:fibonacci`,
/// `subtract:powers:3`, `octal:0.137`, `kayles`, `dawson`, `dawsons-kayles`, `split` or `grundy`,
/// `wythoff`, `level`, `pass` or `staircase`. A [`GameGraph`] makes one too.
///
/// A position is a list of heaps (0 to 2^64 − 1), of holdings (any `i64`) or of the vertices that
/// tokens stand on, given as `i128` so that one type serves all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub(super) kind: Kind,
    names: Option<Arc<Names>>,
}

/// What the numbers of a position stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pieces {
    /// Any number of heaps, of which a move changes one.
    Heaps,
    /// Exactly two heaps.
    TwoHeaps,
    /// What each seat holds.
    Holdings,
    /// The vertex of each token.
    Tokens,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Heaps(HeapGame),
    Wythoff,
    Coins(CoinGame),
    Graph(GameGraph),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum CoinGame {
    Level,
    Pass(Board),
    Staircase,
}

impl Game {
    pub(super) fn of(kind: Kind) -> Self {
        Self { kind, names: None }
    }

    /// `pass` on any board: a coin goes over one link, in a direction that it allows. Costs play
    /// no part. On a ring, a line or the complete shape, positions may have any number of seats.
    ///
    /// # Errors
    /// Links with limits, and shapes without links, are unsupported.
    pub fn pass_on(board: &Topology) -> Result<Self, Error> {
        Ok(Self::of(Kind::Coins(CoinGame::Pass(Board::new(board)?))))
    }

    /// Gives the vertices or seats the names that messages and writers use.
    #[must_use]
    pub fn with_names(self, names: Names) -> Self {
        Self { names: Some(Arc::new(names)), ..self }
    }

    /// The names of the vertices or seats, if they have any.
    pub fn names(&self) -> Option<&Names> {
        self.names.as_deref()
    }

    /// The name of a vertex or a seat; without one, a vertex's index or a seat's number.
    #[doc(hidden)]
    pub fn label(&self, index: usize) -> String {
        let number = || (index + usize::from(self.pieces() != Pieces::Tokens)).to_string();
        self.names().and_then(|names| names.get(index)).map_or_else(number, str::to_owned)
    }

    pub(super) fn shown(&self, index: usize) -> String {
        visible(&self.label(index))
    }

    #[doc(hidden)]
    pub fn pieces(&self) -> Pieces {
        match self.kind {
            Kind::Heaps(_) => Pieces::Heaps,
            Kind::Wythoff => Pieces::TwoHeaps,
            Kind::Coins(_) => Pieces::Holdings,
            Kind::Graph(_) => Pieces::Tokens,
        }
    }

    /// The heap game, if this is one: its heaps are independent games.
    pub fn heap_game(&self) -> Option<&HeapGame> {
        match &self.kind {
            Kind::Heaps(game) => Some(game),
            _ => None,
        }
    }

    /// Whether the ruleset lets play go on for ever, so that there may be draws: `pass` and graphs.
    pub fn can_loop(&self) -> bool {
        matches!(self.kind, Kind::Coins(CoinGame::Pass(_)) | Kind::Graph(_))
    }

    /// What a move is, as a sentence without its capital and full stop.
    pub fn rule(&self) -> String {
        match &self.kind {
            Kind::Heaps(game) => game.rule(),
            Kind::Coins(CoinGame::Level) => "a seat above the average passes one coin to the \
                previous seat, or a seat below it takes one from the next seat"
                .into(),
            Kind::Coins(CoinGame::Pass(Board::Ring)) => {
                "pass one coin to either neighbour, until the ring is level".into()
            }
            Kind::Coins(CoinGame::Pass(_)) => {
                "pass one coin to a neighbour, until all seats hold the same".into()
            }
            Kind::Wythoff => "take any number from one heap, or the same number from both".into(),
            Kind::Graph(_) => "take one token along a row of the table of moves".into(),
            Kind::Coins(CoinGame::Staircase) => {
                "pass one or more coins from a seat to the previous seat; seat 1 cannot pass".into()
            }
        }
    }

    /// The heap game, or an error that says that `wanted` needs one.
    pub(super) fn heap_game_for(&self, wanted: &str) -> Result<&HeapGame, Error> {
        self.heap_game().ok_or_else(|| {
            fault::unsupported(format!(
                "only heap games have {wanted}, and {self} is not one: give it a position"
            ))
        })
    }
}

impl From<HeapGame> for Game {
    fn from(game: HeapGame) -> Self {
        Self::of(Kind::Heaps(game))
    }
}

impl From<GameGraph> for Game {
    fn from(graph: GameGraph) -> Self {
        Self::of(Kind::Graph(graph))
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.kind {
            Kind::Heaps(game) => game.fmt(f),
            Kind::Coins(CoinGame::Level) => f.write_str("level"),
            Kind::Coins(CoinGame::Pass(_)) => f.write_str("pass"),
            Kind::Wythoff => f.write_str("wythoff"),
            Kind::Graph(_) => f.write_str("graph"),
            Kind::Coins(CoinGame::Staircase) => f.write_str("staircase"),
        }
    }
}

/// The heaps of a position that is within the rules.
pub(super) fn heaps(game: &HeapGame, position: &[i128]) -> Result<Vec<u64>, Error> {
    let heaps = narrow(position, "heap", "0 to 2^64 - 1")?;
    heaps.iter().try_for_each(|&heap| game.check(heap))?;
    Ok(heaps)
}

/// The two heaps of Wythoff's game.
pub(super) fn pair(position: &[i128]) -> Result<[u64; 2], Error> {
    heaps(&HeapGame::nim(), position)?.try_into().map_err(|_| {
        fault::invalid(format!("wythoff needs two heaps, as in 3 5, but has {}", position.len()))
    })
}

impl CoinGame {
    /// The holdings of a position that is within the rules.
    pub(super) fn holdings(&self, position: &[i128]) -> Result<Vec<i64>, Error> {
        let holdings = narrow(position, "holding", "-2^63 to 2^63 - 1")?;
        match self {
            Self::Level => drop(Level::heights(&holdings)?),
            Self::Pass(board) => drop(board.check(&holdings)?),
            Self::Staircase => drop(Staircase::nim_heaps(&holdings)?),
        }
        Ok(holdings)
    }
}

fn narrow<T: TryFrom<i128>>(position: &[i128], noun: &str, range: &str) -> Result<Vec<T>, Error> {
    let narrow = |(place, &number): (u64, &i128)| {
        T::try_from(number).map_err(|_| {
            fault::invalid(format!("{noun} {place} is {number}, but must be from {range}"))
        })
    };
    let mut numbers = Vec::with_capacity(position.len());
    for placed in (1..).zip(position) {
        numbers.push(narrow(placed)?);
    }
    Ok(numbers)
}

pub(super) fn widen(numbers: impl IntoIterator<Item: Into<i128>>) -> Vec<i128> {
    numbers.into_iter().map(Into::into).collect()
}
