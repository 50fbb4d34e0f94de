//! `coin generate` and `coin stress`.

use std::ffi::OsString;
use std::time::Duration;

use clap::ValueEnum;
use coin_contest::{GoalKind, Layout, Program, Shape, Task};
use coin_io::Format;
use coin_job::{Minimize, Per, parse_seconds};

use crate::budget::BudgetArgs;
use crate::failure::{Failure, Status, unless_closed_pipe};
use crate::instance::{choice, choice_among};
use crate::output::{OutputArgs, ReportArgs};

#[derive(clap::Args)]
#[command(next_help_heading = "Cases")]
struct CaseArgs {
    /// The most seats in a case
    #[arg(long, value_name = "N", default_value_t = *Task::default().seats.end())]
    seats: usize,

    /// The fewest seats in a case
    #[arg(long, value_name = "N", default_value_t = *Task::default().seats.start())]
    min_seats: usize,

    /// The most coins on a seat
    #[arg(long, value_name = "M", default_value_t = *Task::default().coins.end())]
    #[arg(allow_negative_numbers = true)]
    max: i64,

    /// The fewest coins on a seat; below 0 is a debt
    #[arg(long, value_name = "M", default_value_t = *Task::default().coins.start())]
    #[arg(allow_negative_numbers = true)]
    min: i64,

    /// Give every case this average, such as 0 for balances
    #[arg(long, value_name = "M", allow_negative_numbers = true)]
    average: Option<i64>,

    /// How many cases [default: 1 for generate, 100 for stress]
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u64).range(1..))]
    cases: Option<u64>,

    /// Another seed gives other cases
    #[arg(long, value_name = "S", default_value_t)]
    seed: u64,

    /// How a case is written
    #[arg(long, value_enum, default_value_t)]
    layout: LayoutName,

    /// Start the input with the number of cases
    #[arg(long)]
    case_count: bool,

    /// End the input with a count of 0
    #[arg(long)]
    until_zero: bool,

    /// Where the seats must end; only `exact` makes every total divide
    #[arg(long, value_parser = choice::<GoalKind>(), default_value = "exact")]
    goal: GoalKind,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum LayoutName {
    /// The holdings, a case on each line
    List,
    /// n, then n holdings
    #[default]
    Counted,
    /// n, then n holdings, then n targets
    CountedRows,
    /// n, then n pairs of a holding and a target
    CountedPairs,
}

impl CaseArgs {
    fn task(&self, default_cases: u64) -> Task {
        let mut task = Task::default();
        (task.seats, task.coins) = (self.min_seats..=self.seats, self.min..=self.max);
        (task.average, task.seed) = (self.average, self.seed);
        (task.has_case_count, task.ends_with_zero) = (self.case_count, self.until_zero);
        task.cases = self.cases.unwrap_or(default_cases);
        task.layout = match self.layout {
            LayoutName::List => Layout::List,
            LayoutName::Counted => Layout::Counted,
            LayoutName::CountedRows => Layout::CountedRows,
            LayoutName::CountedPairs => Layout::CountedPairs,
        };
        task.goal = self.goal;
        task
    }
}

/// Write test data that has a solution, with edge cases among the random ones
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  coin generate --seats 1000 --max 1000000 --cases 20 --seed 7 -o test.in
  coin solve -i test.in --layout counted --format cost -o test.out
  coin generate --min -1000 --max 1000 --average 0 --cases 5 --until-zero")]
pub(crate) struct GenerateArgs {
    #[command(flatten)]
    cases: CaseArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl GenerateArgs {
    pub(crate) fn run(self) -> Result<Status, Failure> {
        let task = self.cases.task(1);
        let cases = task.cases()?;
        self.output.write(|out| task.write(out, task.cases, cases))?;
        Ok(Status::Answered)
    }
}

/// Test your own solution on generated cases, and shrink the first that it fails
///
/// Each run of the program gets one case on standard input. The first word that it prints must be
/// what `coin solve --format cost` prints. A wrong answer, a crash or a timeout gives status 1.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  coin stress -- ./solution
  coin stress --seats 1000 --max 1000000000 -- python3 solution.py
  coin stress --shape line --minimize rounds --case-count -- java Main")]
pub(crate) struct StressArgs {
    /// The program and its arguments; no shell reads them
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    program: Vec<OsString>,

    /// Stop a run of the program after this many seconds
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, default_value = "2")]
    timeout: Duration,

    /// How the seats are joined
    #[arg(long, value_parser = choice_among(|shape: Shape| shape != Shape::Grid), default_value = "ring")]
    shape: Shape,

    /// Let coins go only one way round the ring
    #[arg(long)]
    one_way: bool,

    /// What the answer is the least of
    #[arg(long, value_name = "WHAT", default_value = "cost", value_parser = choice::<Minimize>())]
    minimize: Option<Minimize>,

    /// With --minimize rounds: what handles at most one coin in a round [default: link]
    #[arg(long, value_name = "WHAT", value_parser = choice::<Per>())]
    per: Option<Per>,

    #[command(flatten)]
    cases: CaseArgs,
    #[command(flatten)]
    report: ReportArgs,
}

impl StressArgs {
    pub(crate) fn run(mut self) -> Result<Status, Failure> {
        let mut task = self.cases.task(Task::default().cases);
        task.objective = Minimize::objective(self.minimize, self.per)?;
        task.is_one_way = self.one_way;
        task.shape = self.shape;
        let program = Program::new(self.program.remove(0), self.program, self.timeout);
        let report = BudgetArgs::default()
            .run(|budget| coin_contest::stress(&task, |input| program.run(input), budget))?;
        unless_closed_pipe(self.report.output.write(|out| match self.report.format() {
            Format::Json => report.write_json(out),
            _ => report.write_text(out),
        }))?;
        Ok(if report.failure.is_some() { Status::Negative } else { Status::Answered })
    }
}
