//! `coin game`: impartial games.

mod input;
mod play;

use std::io::{self, Write};

use clap::ArgGroup;
use coin_io::Format;
use coin_io::cli::{GameCases, write_game_answer};
use impartial::internal::{Answer, Request};
use impartial::{Error, ErrorKind, Method, Solver};

use self::input::InputArgs;
use crate::budget::BudgetArgs;
use crate::failure::{Failure, Status, reason};
use crate::output::ReportArgs;

const AFTER_HELP: &str = "\
Rulesets on heaps (several heaps are a sum of games):
  divisor         Replace a heap n by n - x, where x divides n and 0 < x < n
  inner-divisor   The same with 1 < x < n
  nim             Take any number from one heap
  subtract:1,3,4  Take one of the listed numbers from one heap; 1..9 is a range, and
                  subtract:squares takes any square
  octal:0.137     The take-and-break game with that code; kayles is 0.77, dawson is 0.137, and
                  dawsons-kayles is 0.07
  split, grundy   Split a heap into two unequal heaps (Grundy's game)

Other rulesets:
  wythoff         Take any number from one of two heaps, or the same number from both
  graph           Your own game: take one token along a row of the table --moves; play may loop
  level           On a ring, a seat above the average passes one coin to the previous seat, or a
                  seat below it takes one from the next seat
  pass            On a ring, --shape or --links, pass one coin to a neighbour until all seats hold
                  the same; play may loop
  staircase       On a line, pass one or more coins from a seat to the previous seat

Examples:
  coin game nim 3 4 5 --explain
  coin game divisor 1000000000000000000
  coin game kayles 4 7 --misere
  coin game kayles --misere --quotient
  coin game graph --moves moves.csv start start --all-moves
  coin game split --table 50
  coin game octal:0.137 --period
  coin game pass 4 0 2 2
  coin game staircase 0 3 1 4 --play";

/// Find who wins an impartial game, and how; the player who cannot move loses
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP, group = ArgGroup::new("task"))]
pub(crate) struct GameArgs {
    /// The rules, from the lists below
    ruleset: String,

    /// Let the player who cannot move win
    #[arg(long)]
    misere: bool,

    /// How to find the value
    #[arg(long, value_enum, default_value_t)]
    method: MethodName,

    /// Give the reason for the result; on standard error unless the format is text
    #[arg(long, group = "task")]
    explain: bool,

    /// List every winning move
    #[arg(long, conflicts_with = "play")]
    all_moves: bool,

    /// List the Grundy values of all heaps up to N; with --misere, their outcomes
    #[arg(long, value_name = "N", group = "task")]
    table: Option<u64>,

    /// Prove that the Grundy values repeat; some games have no known period, so consider --timeout
    #[arg(long, group = "task")]
    period: bool,

    /// With --misere, find the game's quotient and prove its period; stops after 60 s unless
    /// --timeout says otherwise
    #[arg(long, group = "task")]
    quotient: bool,

    /// Find the quotient only for the heaps up to N
    #[arg(long, value_name = "N")]
    up_to: Option<u64>,

    /// Play from this position against a perfect opponent; you move first
    #[arg(long, group = "task", conflicts_with_all = ["format", "output"])]
    play: bool,

    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum MethodName {
    /// The fastest that fits
    #[default]
    Auto,
    /// A closed form: nim, divisor, one range of takes, wythoff, level, staircase
    Formula,
    /// A table filled from the end of the game: heap games other than nim, graph, pass
    Dp,
    /// A general search: every game
    Memo,
}

impl GameArgs {
    pub(crate) fn run(mut self) -> Result<Status, Failure> {
        let request = self.request();
        let cases = self.input.read(&self.ruleset, request.needs_position(), self.play)?;
        let mut solver = request.solver(cases.game.clone())?;
        if self.quotient {
            self.budget.set_default_timeout(Request::QUOTIENT_TIMEOUT);
        }
        if self.play {
            play::run(&mut solver, cases.positions().flatten().collect(), &self.budget)?;
        } else if request.needs_position() {
            self.report
                .output
                .write(|out| self.each_position(out, &request, &mut solver, &cases))?;
        } else {
            self.whole_game(&request, &mut solver)?;
        }
        Ok(Status::Answered)
    }

    fn request(&self) -> Request {
        let method = match self.method {
            MethodName::Auto => Method::Auto,
            MethodName::Formula => Method::Formula,
            MethodName::Dp => Method::Dp,
            MethodName::Memo => Method::Memo,
        };
        let Self { misere, all_moves, table, period, quotient, up_to, .. } = *self;
        Request { misere, method, all_moves, table, period, quotient, up_to }
    }

    fn whole_game(&self, request: &Request, solver: &mut Solver) -> Result<(), Failure> {
        // A fair request ends with a period or with status 3, even where no bound would be enough.
        let is_fair = self.period
            && solver.game().heap_game().is_some()
            && !self.misere
            && request.method != Method::Memo;
        let answer = self.budget.run(|budget| request.answer(solver, std::iter::empty(), budget));
        let answer =
            answer.map_err(|error| if is_fair { unfinished(error) } else { error.into() })?;
        let format = self.report.format();
        self.report.output.write(|out| write_game_answer(out, solver, &answer, format))?;
        match answer {
            Answer::Quotient { stopped: Some(error), .. } => Err(unfinished(error)),
            _ => Ok(()),
        }
    }

    fn each_position(
        &self,
        out: &mut dyn Write,
        request: &Request,
        solver: &mut Solver,
        cases: &GameCases,
    ) -> Result<(), Failure> {
        let (format, is_many) = (self.report.format(), cases.positions().len() > 1);
        for (number, position) in (1..).zip(cases.positions()) {
            let answer = self.budget.run(|budget| request.answer(solver, position, budget));
            let answer =
                answer.map_err(|error| Failure::from(error).in_case(is_many.then_some(number)))?;
            if is_many && format == Format::Text {
                writeln!(out, "{}Case {number}", if number == 1 { "" } else { "\n" })?;
            }
            write_game_answer(out, solver, &answer, format)?;
            if let (true, Answer::Position(position, analysis)) = (self.explain, &answer) {
                let explain = |out: &mut dyn Write| {
                    coin_io::write_game_explanation(out, solver, position, analysis)
                };
                match format {
                    Format::Text => writeln!(out).and_then(|()| explain(out)),
                    _ => explain(&mut io::stderr()),
                }?;
            }
        }
        Ok(())
    }
}

/// Status 3, even for work that no bound would let finish.
fn unfinished(error: Error) -> Failure {
    match error.kind() {
        ErrorKind::Unsupported => Failure::new(Status::BoundReached, reason(&error)),
        _ => error.into(),
    }
}
