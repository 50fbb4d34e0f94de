//! The `coin` command: arguments, terminal, exit status.

mod budget;
mod claims;
mod commands;
mod failure;
mod instance;
mod method;
mod output;
mod threads;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

use crate::commands::Command;
use crate::failure::{Failure, Status};

const AFTER_HELP: &str = "\
Examples:
  coin solve 4 0 2 2
  coin solve -i stations.csv --links roads.csv --goal near
  coin game nim 3 4 5
  coin repeat pair --payoffs 5,3,1,0 --discount 0.9

Exit status:
  0  an answer was found
  1  there is no solution, or a plan was rejected
  2  bad input or usage
  3  a memory or time bound was reached
  4  the output could not be written, or an internal check failed";

/// Exact rebalancing, with a plan and a proof, and the games around it
#[derive(Parser)]
#[command(name = "coin", version, propagate_version = true, max_term_width = 100)]
#[command(after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// How many threads to use; never changes an answer or a plan [default: one per core]
    #[arg(long, global = true, value_name = "N", display_order = 900, hide_short_help = true)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

fn main() -> ExitCode {
    output::end_well_on_abort();
    let mut arguments: Vec<_> = std::env::args_os().collect();
    // What follows `--` may be another program's, and must reach it as it is.
    let own = arguments.iter().position(|word| word == "--").unwrap_or(arguments.len());
    for word in &mut arguments[..own] {
        *word = instance::keep_negative_list_a_value(std::mem::take(word));
    }
    let cli = match parse(&arguments) {
        Ok(cli) => cli,
        Err(failure) => return ExitCode::from(failure.report() as u8),
    };
    if let Some(option) = instance::spaced_list(&arguments[..own]) {
        let message = format!(
            "{option} takes one word; join its values with commas, and keep the holdings together"
        );
        return ExitCode::from(Failure::usage(message).report() as u8);
    }
    let outcome = coin_job::catch_panic(|| run(cli));
    let outcome = outcome.unwrap_or_else(|cause| Err(Failure::internal(cause)));
    ExitCode::from(output::finish(outcome).unwrap_or_else(Failure::report) as u8)
}

/// Exits by itself after `--help` or an error of usage.
fn parse(arguments: &[OsString]) -> Result<Cli, Failure> {
    let mut command = Cli::command();
    let matches = command.try_get_matches_from_mut(arguments).unwrap_or_else(|error| error.exit());
    let Some(format) = output::implied_format(&command, &matches)? else {
        return Ok(Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()));
    };
    let end = arguments.iter().position(|word| word == "--").unwrap_or(arguments.len());
    Ok(Cli::parse_from([&arguments[..end], &[format.into()], &arguments[end..]].concat()))
}

fn run(cli: Cli) -> Result<Status, Failure> {
    threads::start(cli.threads.map(usize::from).or(cli.command.threads()))?;
    cli.command.run()
}
