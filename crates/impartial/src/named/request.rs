//! From a front end's options to what is computed.

use coin_core::internal::{flag, setting};
use coin_core::{Budget, Error, ErrorKind};

use super::{Analysis, Game, Method, Options, OutcomeTable, Solver};
use crate::{Convention, GrundyTable, Outcome, Period, Presentation, Quotient, fault};

/// How far a quotient is followed when no period can ever be proved, unless more is asked for.
const LAST_HEAP_WITHOUT_PERIOD: u64 = 63;

/// The options of `coin game` that choose what to compute, under their names there.
#[derive(Clone, Debug, Default)]
#[expect(missing_docs, reason = "the manual describes them")]
pub struct Request {
    pub misere: bool,
    pub method: Method,
    pub all_moves: bool,
    pub table: Option<u64>,
    pub period: bool,
    pub quotient: bool,
    pub up_to: Option<u64>,
    /// Whether the format is `outcome`.
    pub outcome_only: bool,
}

/// What was computed.
#[derive(Debug)]
pub enum Answer {
    /// A position, and what is known about it.
    Position(Vec<i128>, Analysis),
    /// Who wins a position.
    Outcome(Outcome),
    /// Grundy values.
    Values(GrundyTable),
    /// Misère outcomes.
    Outcomes(OutcomeTable),
    /// The period of the Grundy values.
    Period(Period),
    /// A misère quotient.
    Quotient {
        /// As far as it got.
        quotient: Box<Quotient>,
        /// The same, written out.
        presentation: Presentation,
        /// The game's smallest heap.
        first_heap: u64,
        /// What stopped it short of the heaps that were asked for.
        stopped: Option<Error>,
    },
}

impl Request {
    /// Most quotients grow for ever, so a front end stops them after this long by default.
    pub const QUOTIENT_TIMEOUT: std::time::Duration = std::time::Duration::from_secs(60);

    /// Whether the question is about positions, rather than the whole game.
    pub fn needs_position(&self) -> bool {
        self.table.is_none() && !self.period && !self.quotient
    }

    /// Fails if the options make no sense together, or for this game.
    pub fn solver(&self, game: Game) -> Result<Solver, Error> {
        let tasks = [
            ("all-moves", self.all_moves),
            ("table", self.table.is_some()),
            ("period", self.period),
            ("quotient", self.quotient),
        ];
        let mut tasks = tasks.into_iter().filter(|&(_, asked)| asked).map(|(name, _)| flag(name));
        let problem = match (tasks.next(), tasks.next()) {
            (Some(task), _) if self.outcome_only => {
                let format = setting("format", "outcome");
                format!("{format} gives one word for a position: leave it out for {task}")
            }
            (Some(one), Some(other)) => format!("{one} and {other} are two questions: ask one"),
            _ if self.quotient && !self.misere => {
                format!("only misère play has a quotient: add {}", flag("misere"))
            }
            _ if self.up_to.is_some() && !self.quotient => {
                format!("{} limits a quotient: add {}", flag("up-to"), flag("quotient"))
            }
            _ if self.quotient && ![Method::Auto, Method::Dp].contains(&self.method) => {
                format!("a quotient has one method: leave out {}", setting("method", self.method))
            }
            _ => {
                let convention = if self.misere { Convention::Misere } else { Convention::Normal };
                let options =
                    Options::default().with_method(self.method).with_convention(convention);
                return Solver::new(game, &options.with_all_moves(self.all_moves));
            }
        };
        Err(fault::invalid(problem))
    }

    /// The answer, from this request's solver. The position is widened only if the budget has room
    /// for it, and is ignored unless it is needed.
    pub fn answer(
        &self,
        solver: &mut Solver,
        position: impl ExactSizeIterator<Item = i128>,
        budget: &Budget,
    ) -> Result<Answer, Error> {
        Ok(match self.table {
            Some(last) if self.misere => Answer::Outcomes(solver.outcomes(last, budget)?),
            Some(last) => Answer::Values(solver.table(last, budget)?),
            None if self.period => Answer::Period(solver.period(budget)?),
            None if self.quotient => self.find_quotient(solver.game(), budget)?,
            None => {
                Solver::budget_beside(position.len(), budget)?;
                let position: Vec<i128> = position.collect();
                if self.outcome_only {
                    return solver.outcome(&position, budget).map(Answer::Outcome);
                }
                let analysis = solver.analyse(&position, budget)?;
                Answer::Position(position, analysis)
            }
        })
    }

    fn find_quotient(&self, game: &Game, budget: &Budget) -> Result<Answer, Error> {
        let game = game.heap_game_for("a quotient")?;
        let has_no_period = game.largest_take().is_none() && self.up_to.is_none();
        let last =
            self.up_to.unwrap_or(if has_no_period { LAST_HEAP_WITHOUT_PERIOD } else { u64::MAX });
        let mut quotient = Box::new(Quotient::new(game.clone()));
        let stopped = match quotient.extend_to(last, budget) {
            Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
            Err(error) => Some(error),
            Ok(()) => has_no_period.then(|| {
                fault::unsupported(format!(
                    "no period can be proved for {game}, whose moves grow with the heap: its misère \
                     quotient has order {} up to heap {last}, and {} goes further",
                    quotient.order(),
                    flag("up-to")
                ))
            }),
        };
        let presentation = quotient.presentation();
        Ok(Answer::Quotient { quotient, presentation, first_heap: game.first_heap(), stopped })
    }
}
