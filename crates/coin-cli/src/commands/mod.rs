//! One module per command.

mod compare;
mod contest;
mod each_case;
mod explore;
mod flow;
mod game;
mod manual;
mod repeat;
mod solve;
mod verify;

use crate::failure::{Failure, Status};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Solve(solve::SolveArgs),
    Verify(verify::VerifyArgs),
    Compare(compare::CompareArgs),
    Explore(explore::ExploreArgs),
    Generate(contest::GenerateArgs),
    Stress(contest::StressArgs),
    Flow(flow::FlowArgs),
    Game(game::GameArgs),
    Repeat(repeat::RepeatArgs),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}

impl Command {
    /// The threads that a job file asks for.
    pub(crate) fn threads(&self) -> Option<usize> {
        match self {
            Self::Solve(args) => args.instance.threads(),
            Self::Verify(args) => args.instance.threads(),
            Self::Compare(args) => args.instance.threads(),
            Self::Explore(args) => args.instance.threads(),
            _ => None,
        }
    }

    pub(crate) fn run(self) -> Result<Status, Failure> {
        match self {
            Self::Solve(args) => args.run(),
            Self::Verify(args) => args.run(),
            Self::Compare(args) => args.run(),
            Self::Explore(args) => args.run(),
            Self::Generate(args) => args.run(),
            Self::Stress(args) => args.run(),
            Self::Flow(args) => args.run(),
            Self::Game(args) => args.run(),
            Self::Repeat(args) => args.run(),
            Self::Completions(args) => args.run(),
            Self::Man(args) => args.run(),
        }
    }
}
