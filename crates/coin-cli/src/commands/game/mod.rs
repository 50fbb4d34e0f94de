//! `coin game`: impartial games.

mod input;
mod play;

use std::io::{self, Write};

use clap::ArgGroup;
use coin_io::{Format, GameCases, write_game_answer, write_game_explanation};
use impartial::internal::{Answer, Derivation, Request};
use impartial::{Error, ErrorKind, Method, Solver};

use self::input::InputArgs;
use crate::budget::BudgetArgs;
use crate::failure::{Failure, Status, note, reason};
use crate::output::OutputArgs;

const AFTER_HELP: &str = "\
Rulesets on heaps (several heaps are a sum of games):
  divisor         Replace a heap n by n - x, where x divides n and 0 < x < n
  inner-divisor   The same with 1 < x < n
  nim             Take any number from one heap
  subtract:1,3,4  Take one of the listed numbers from one heap; 1..9 is a range
  subtract:SET    Take a member of the set squares, primes, fibonacci or powers:K, which starts at 1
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
  coin game divisor --table 12 --explain
  coin game grundy -i cases.txt --layout each --case-count --format outcome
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

    /// Show the working of the method; on standard error unless the format is text
    #[arg(long, conflicts_with_all = ["period", "quotient", "play"])]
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
    /// The format of the result
    #[arg(long, value_enum, default_value_t, help_heading = "Output")]
    format: FormatName,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum MethodName {
    /// The fastest that fits
    #[default]
    Auto,
    /// A closed form: nim, divisor, one heap of inner-divisor, one range of takes, powers, wythoff, level, staircase
    Formula,
    /// A table filled from the end of the game: heap games other than nim, graph, pass
    Dp,
    /// A general search: every game
    Memo,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum FormatName {
    /// For people
    #[default]
    Text,
    /// One object for each case
    Json,
    /// One word for each case: win, loss or draw
    Outcome,
}

impl GameArgs {
    pub(crate) fn run(mut self) -> Result<Status, Failure> {
        let request = self.request();
        if self.explain && request.outcome_only {
            return Err(Failure::usage(
                "--format outcome finds no reasons: leave it out for --explain",
            ));
        }
        let cases = self.input.read(&self.ruleset, request.needs_position(), self.play)?;
        let mut solver = request.solver(cases.game.clone())?;
        if self.quotient {
            self.budget.set_default_timeout(Request::QUOTIENT_TIMEOUT);
        }
        if self.play {
            play::run(&mut solver, cases.positions().flatten().collect(), &self.budget)?;
        } else if request.needs_position() {
            self.output.write(|out| self.each_position(out, &request, &mut solver, &cases))?;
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
        let outcome_only = self.format == FormatName::Outcome;
        Request { misere, method, all_moves, table, period, quotient, up_to, outcome_only }
    }

    fn whole_game(&self, request: &Request, solver: &mut Solver) -> Result<(), Failure> {
        // A well-formed request for a period that can never be proved has status 3, not 2.
        let is_well_formed = self.period
            && solver.game().heap_game().is_some()
            && !self.misere
            && request.method != Method::Memo;
        let answer = self.budget.run(|budget| request.answer(solver, std::iter::empty(), budget));
        let answer = answer
            .map_err(|error| if is_well_formed { unfinished(error) } else { error.into() })?;
        self.output.write(|out| self.write(out, solver, &answer))?;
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
        let is_many = cases.positions().len() > 1;
        for (number, position) in (1..).zip(cases.positions()) {
            let answer = self.budget.run(|budget| request.answer(solver, position, budget));
            let answer =
                answer.map_err(|error| Failure::from(error).in_case(is_many.then_some(number)))?;
            if is_many && self.format == FormatName::Text {
                writeln!(out, "{}Case {number}", if number == 1 { "" } else { "\n" })?;
            }
            self.write(out, solver, &answer)?;
        }
        Ok(())
    }

    fn write(&self, out: &mut dyn Write, solver: &mut Solver, answer: &Answer) -> io::Result<()> {
        let format = if self.format == FormatName::Json { Format::Json } else { Format::Text };
        write_game_answer(out, solver, answer, format)?;
        if !self.explain {
            return Ok(());
        }
        let derivation = self.budget.run(|budget| solver.derive(answer, budget));
        let derivation = derivation.unwrap_or_else(|error| {
            note(format!("the values of the options are left out: {}", reason(&error)));
            Derivation::default()
        });
        if self.format == FormatName::Text {
            writeln!(out)?;
            return write_game_explanation(out, solver, answer, &derivation);
        }
        out.flush()?;
        write_game_explanation(&mut io::stderr(), solver, answer, &derivation)
    }
}

/// Status 3, even for work that no bound would let finish.
fn unfinished(error: Error) -> Failure {
    match error.kind() {
        ErrorKind::Unsupported => Failure::new(Status::BoundReached, reason(&error)),
        _ => error.into(),
    }
}
