//! One front for all the built-in games.

use coin_core::internal::{flag, setting};
use coin_core::{Budget, Error, ErrorKind, Progress};

use super::coins::CoinMethod;
use super::game::{CoinGame, Kind, heaps, pair};
use super::heaps::HeapMethod;
use super::tokens::TokenMethod;
use super::wythoff::WythoffMethod;
use super::{Analysis, Game, Method, Options, OutcomeTable, Worth, inner_divisor};
use crate::heap::Values;
use crate::{Convention, GameGraph, GrundyTable, HeapGame, Nimber, Outcome, Period, fault};

/// Fastest first.
const METHODS: [Method; 3] = [Method::Formula, Method::Dp, Method::Memo];

/// For each number of a position: itself as read and as given, a narrow copy, its value, and its
/// place in the position after a move.
const BYTES_A_PIECE: u64 = 8 + 16 + 8 + 8 + 16;

/// Solves positions of a named [`Game`], and keeps its tables from one position to the next.
///
/// ```
/// use impartial::{Budget, Options, Outcome, Solver};
///
/// let mut solver = Solver::new("nim".parse()?, &Options::default())?;
/// let analysis = solver.analyse(&[3, 4, 5], &Budget::default())?;
/// assert_eq!(analysis.outcome(), Outcome::Win);
/// assert_eq!(analysis.best_move(), Some(&[1, 4, 5][..]));
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Debug)]
pub struct Solver {
    game: Game,
    method: Method,
    options: Options,
    engine: Engine,
}

#[derive(Debug)]
enum Engine {
    Heaps(HeapGame, HeapMethod),
    Wythoff(WythoffMethod),
    Coins(CoinGame, CoinMethod),
    Graph(GameGraph, TokenMethod),
}

impl Engine {
    fn new(game: &Game, method: Method, convention: Convention) -> Option<Self> {
        Some(match &game.kind {
            Kind::Heaps(game) => {
                Self::Heaps(game.clone(), HeapMethod::new(game, method, convention)?)
            }
            Kind::Wythoff => Self::Wythoff(WythoffMethod::new(method, convention)?),
            Kind::Coins(game) => {
                Self::Coins(game.clone(), CoinMethod::new(game, method, convention)?)
            }
            Kind::Graph(graph) => Self::Graph(graph.clone(), TokenMethod::new(method, convention)?),
        })
    }
}

impl Solver {
    /// Chooses the method. Fails only if the options insist on one that does not fit.
    pub fn new(game: Game, options: &Options) -> Result<Self, Error> {
        let Options { method: wanted, convention, .. } = *options;
        let fitting = || {
            METHODS.into_iter().filter_map(|method| {
                Engine::new(&game, method, convention).map(|engine| (method, engine))
            })
        };
        let chosen = fitting().find(|&(method, _)| [Method::Auto, method].contains(&wanted));
        let Some((mut method, mut engine)) = chosen else {
            let methods: Vec<Method> = fitting().map(|(method, _)| method).collect();
            let play = if convention == Convention::Misere { " in misère play" } else { "" };
            return Err(fault::unsupported(format!(
                "the method {wanted} does not fit {game}{play}: use {}",
                fault::alternatives(&methods)
            )));
        };
        match (wanted, &mut engine) {
            (Method::Auto, Engine::Heaps(game, HeapMethod::Misere(methods))) => {
                methods.add_search(game);
                method = Method::Memo;
            }
            (Method::Auto, Engine::Heaps(game, HeapMethod::InnerDivisor(sieve))) => {
                (*sieve, method) = (Values::dp(game), Method::Dp);
            }
            _ => {}
        }
        Ok(Self { game, method, options: options.clone(), engine })
    }

    /// The game being solved.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The method in use; never [`Method::Auto`]. Where two take turns, it is the one that starts.
    pub fn method(&self) -> Method {
        self.method
    }

    /// What happens to the player who cannot move.
    pub fn convention(&self) -> Convention {
        self.options.convention
    }

    /// The outcome, value and best move of a position, with the reason.
    ///
    /// # Errors
    /// A position outside the rules; an exhausted budget, of which each number of the position takes
    /// 56 bytes.
    pub fn analyse(&mut self, position: &[i128], budget: &Budget) -> Result<Analysis, Error> {
        let budget = &Self::budget_beside(position.len(), budget)?;
        let (is_over, options) = (self.game.any_move(position)?.is_none(), &self.options);
        let mut analysis = match &mut self.engine {
            Engine::Heaps(game, method) => {
                method.analyse(game, &heaps(game, position)?, options, budget)
            }
            Engine::Wythoff(method) => method.analyse(pair(position)?, options, budget),
            Engine::Coins(game, method) => {
                method.analyse(&game.holdings(position)?, options, budget)
            }
            Engine::Graph(graph, method) => method.analyse(graph, position, options, budget),
        }?;
        analysis.is_over = is_over;
        if analysis.method == Method::Auto {
            analysis.method = self.method;
        }
        let first = match options.all_moves {
            true => analysis.winning_moves.as_ref().and_then(|moves| moves.first().cloned()),
            false => analysis.winning_moves.take().and_then(|moves| moves.into_iter().next()),
        };
        analysis.best_move = analysis.best_move.or(first);
        Ok(analysis)
    }

    /// The outcome of a position alone, which spares the search for a move.
    /// Fails as [`Solver::analyse`] does.
    pub fn outcome(&mut self, position: &[i128], budget: &Budget) -> Result<Outcome, Error> {
        if let Engine::Heaps(game, HeapMethod::InnerDivisor(_)) = &self.engine
            && let [heap] = heaps(game, position)?[..]
        {
            return Ok(Outcome::won(inner_divisor::wins(heap)));
        }
        Ok(self.worth(position, budget)?.outcome)
    }

    pub(super) fn worth(&mut self, position: &[i128], budget: &Budget) -> Result<Worth, Error> {
        if let Engine::Heaps(game, method) = &mut self.engine {
            let heaps = heaps(game, position)?;
            if let Some(values) = method.values_for(&heaps, budget) {
                values.cover(game, heaps.iter().copied().max().unwrap_or(0), budget)?;
                let value: Nimber = heaps.iter().map(|&heap| values.get(heap)).sum();
                let outcome = Outcome::won(value != Nimber::ZERO);
                return Ok(Worth { outcome, grundy: Some(value), remoteness: None });
            }
        }
        let all_moves = std::mem::take(&mut self.options.all_moves);
        let analysis = self.analyse(position, budget);
        self.options.all_moves = all_moves;
        analysis.map(|Analysis { outcome, grundy, remoteness, .. }| Worth {
            outcome,
            grundy,
            remoteness,
        })
    }

    /// What is left of the budget beside a position with this many numbers.
    pub(super) fn budget_beside(pieces: usize, budget: &Budget) -> Result<Budget, Error> {
        let bytes = (pieces as u64).saturating_mul(BYTES_A_PIECE);
        if budget.check_memory(bytes, Progress::new("positions", 0)).is_err() {
            let room = budget.max_memory() / BYTES_A_PIECE;
            let message = format!(
                "the work was not started: the position has {pieces} numbers, and the memory bound has room for {room}"
            );
            return Err(Error::new(ErrorKind::MemoryLimit, message));
        }
        // In whole mebibytes, so that the bound for an ordinary position reads as it was given.
        Ok(budget.clone().with_max_memory(budget.max_memory() - (bytes >> 20 << 20)))
    }

    /// The position after a perfect player's move, even in a lost game (in `pass`, the longest
    /// defence). `None` if the game is over. Fails as [`Solver::analyse`] does.
    pub fn reply(
        &mut self,
        position: &[i128],
        budget: &Budget,
    ) -> Result<Option<Vec<i128>>, Error> {
        match self.analyse(position, budget)?.best_move {
            None => self.game.any_move(position),
            best => Ok(best),
        }
    }

    /// The Grundy values of all heaps up to and including `last`, by this solver's method.
    ///
    /// # Errors
    /// Only heap games in normal play are supported; otherwise as for [`HeapGame::table`].
    pub fn table(&self, last: u64, budget: &Budget) -> Result<GrundyTable, Error> {
        let game = self.game_with_values("a table", "ask for outcomes")?;
        match (self.method, Values::formula(game)) {
            (Method::Formula, Some(formula)) => {
                GrundyTable::from_values(game, formula, last, budget)
            }
            (Method::Memo, _) => GrundyTable::by_memo(game, last, budget),
            _ => game.table(last, budget),
        }
    }

    /// The proved period of the Grundy values.
    ///
    /// # Errors
    /// Only heap games in normal play are supported, and not the memo; otherwise as for [`HeapGame::period`].
    pub fn period(&self, budget: &Budget) -> Result<Period, Error> {
        let game = self.game_with_values("a period", &format!("use {}", flag("quotient")))?;
        if self.method == Method::Memo {
            return Err(fault::unsupported(format!(
                "the method memo does not prove periods: use {}",
                setting("method", "dp")
            )));
        }
        game.period(budget)
    }

    /// Whether the mover wins each single heap up to and including `last`, in this solver's kind
    /// of play. It takes a byte a heap, beside what the method needs.
    ///
    /// # Errors
    /// Only heap games are supported; an exhausted budget.
    pub fn outcomes(&mut self, last: u64, budget: &Budget) -> Result<OutcomeTable, Error> {
        self.game.heap_game_for("a table")?;
        match &mut self.engine {
            Engine::Heaps(game, HeapMethod::Misere(methods)) => {
                methods.outcomes(game, last, budget)
            }
            Engine::Heaps(game, HeapMethod::MisereNim(takes)) => {
                OutcomeTable::new(game, last, budget, |heap| takes.value(heap) != 1)
            }
            _ => {
                let (game, table) =
                    (self.game.heap_game_for("a table")?, self.table(last, budget)?);
                OutcomeTable::new(game, last, budget, |heap| table.get(heap) != Some(Nimber::ZERO))
            }
        }
    }

    fn game_with_values(&self, wanted: &str, fix: &str) -> Result<&HeapGame, Error> {
        let game = self.game.heap_game_for(wanted)?;
        if self.convention() == Convention::Misere {
            return Err(fault::unsupported(format!(
                "misère play has no Grundy values, and {wanted} needs them: {fix}"
            )));
        }
        Ok(game)
    }
}
