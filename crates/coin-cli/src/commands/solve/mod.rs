//! `coin solve`.

mod answers;
mod problem;
mod report_files;

use std::path::PathBuf;

use clap::ValueEnum;
use coin_io::{Cases, Format, PlanOptions, Purpose, Steps};
use coin_job::{Job, solve_cases};
use coin_solve::{Method, Objective, Options, solve};

use self::answers::Answers;
use self::report_files::ReportFileArgs;
use crate::failure::{Failure, Status, with_flags};
use crate::instance::InstanceArgs;
use crate::method::MethodArgs;
use crate::output::OutputArgs;

const TERMINAL_ROWS: usize = 40;

/// Find the least cost, a plan that can be carried out in order, and a proof
#[derive(clap::Args)]
#[command(after_help = "\
Example: coin solve -i depots.csv --goal near --report plan.html")]
#[command(after_long_help = "\
Examples:
  coin solve -i depots.csv --goal near --column holding=bikes --report plan.html
  coin solve -i stock.xlsx --by sku --matrix distances.csv --cost 0.02 --shortage 8 --excess 0
  coin solve -i stations.csv --links roads.csv --column cost=metres --plan shipments --format csv
  coin solve 4 0 2 2 --explain
  coin solve 5 1 0 --shape line --cost 0.1,0.2 --format json
  coin solve 1 0 5 --shape line --minimize rounds
  coin solve -i contest.in --layout counted --format cost")]
#[command(mut_arg("holdings", |holdings| holdings.hide_short_help(true)))]
pub(crate) struct SolveArgs {
    #[command(flatten)]
    pub(super) instance: InstanceArgs,

    /// What to list
    ///
    /// The default is transfers, or routes for --minimize squares.
    #[arg(long, value_enum, help_heading = "Output")]
    plan: Option<PlanArg>,

    /// The format [default: text]
    #[arg(long, value_enum, help_heading = "Output")]
    format: Option<FormatArg>,

    /// Show the working, and why nothing is cheaper
    ///
    /// It goes to standard error unless the format is text.
    #[arg(long, help_heading = "Output")]
    explain: bool,

    /// Also write the problem as MPS, for any integer solver
    #[arg(long, value_name = "FILE", help_heading = "Output", hide_short_help = true)]
    export: Option<PathBuf>,

    #[command(flatten)]
    reports: ReportFileArgs,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    method: MethodArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum PlanArg {
    /// Bulk moves over single links, in an order that can be carried out
    Transfers,
    /// One coin at a time, with the holdings after each
    Moves,
    /// From origin to destination, with the path
    Routes,
    /// The transfers, each with its unit cost and its cost
    Shipments,
    /// For each seat: before, after, sent, received, short and over
    Seats,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum FormatArg {
    /// For people
    #[default]
    Text,
    /// One object per case, with the prices
    Json,
    /// The plan, for a spreadsheet
    Csv,
    /// One line per case: the cost, or `impossible`
    Cost,
}

impl SolveArgs {
    pub(crate) fn run(mut self) -> Result<Status, Failure> {
        if self.format.is_none()
            && let Some(path) = self.output.take_report()
        {
            self.reports.add_file(path)?;
            self.format = Some(FormatArg::Cost);
        }
        let setup = self.instance.setup(|job| {
            self.method.fill(job);
            job.export = self.export.clone().or(job.export.take());
        })?;
        let cases = setup.cases(Purpose::Rebalance)?;
        let reports = self.reports.start(&setup, &cases)?;
        if cases.is_one_problem() || setup.job.export.is_some() {
            return self.run_problem(&setup, cases, reports);
        }
        // These list every seat of every case, so their size is that of the full cases anyway.
        let lists_all_seats = self.format() == FormatArg::Json
            || matches!(self.plan, Some(PlanArg::Seats | PlanArg::Moves));
        let mut cases = if lists_all_seats { cases } else { cases.compact() };
        // A bare cost shows no plan, so one that takes longer to check than to find goes unchecked.
        let is_bare = self.format() == FormatArg::Cost && !self.explain && self.reports.is_empty();
        let shows_progress = cases.len() == 1 || setup.job.method.is_some_and(Method::is_search);
        self.output.write(|out| {
            let mut answers = Answers::new(&self, &setup, &cases, reports, out);
            if shows_progress {
                for case in cases {
                    let mut case = case?;
                    let instance = case.take_instance();
                    let solve =
                        |options: Options| solve(instance?, &options.with_deferred_check(is_bare));
                    answers.add(&case, setup.solve(solve))?;
                }
            } else {
                let options = setup.options.clone().with_deferred_check(is_bare);
                solve_cases(
                    &mut cases,
                    &options,
                    || true,
                    |case, solution| answers.add(&case, solution),
                )?;
            }
            answers.finish()
        })
    }

    fn format(&self) -> FormatArg {
        self.format.unwrap_or_default()
    }

    fn plan_options(&self, job: &Job, cases: &Cases) -> PlanOptions {
        let format = match self.format() {
            FormatArg::Text => Format::Text,
            FormatArg::Json => Format::Json,
            FormatArg::Csv => Format::Csv,
            FormatArg::Cost => Format::Cost,
        };
        let objective = job.objective().unwrap_or_default();
        let usual =
            if objective == Objective::Squares { PlanArg::Routes } else { PlanArg::Transfers };
        let steps = match self.plan.unwrap_or(usual) {
            PlanArg::Transfers => Steps::Transfers,
            PlanArg::Moves => Steps::Moves,
            PlanArg::Routes => Steps::Routes,
            PlanArg::Shipments => Steps::Shipments,
            PlanArg::Seats => Steps::Seats,
        };
        let options =
            PlanOptions::default().with_format(format).with_steps(steps).with_objective(objective);
        let options = options
            .with_by(cases.by())
            .with_words(job.words(cases.words()))
            .with_spelling(with_flags);
        if self.output.is_terminal() { options.with_max_rows(TERMINAL_ROWS) } else { options }
    }
}
