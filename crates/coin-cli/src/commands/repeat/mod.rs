//! `coin repeat`.

mod evolve;
mod pact;
mod pair;

use std::path::Path;

use coin_io::Source;

use crate::failure::{Failure, Status};

const AFTER_HELP: &str = "\
Examples:
  coin repeat pair --payoffs 5,3,1,0 --discount 0.9
  coin repeat evolve --seats 12
  coin repeat pact 6 0 0";

/// Find out when passing coins pays, round after round
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct RepeatArgs {
    #[command(subcommand)]
    model: Model,
}

#[derive(clap::Subcommand)]
enum Model {
    Pair(Box<pair::PairArgs>),
    Evolve(Box<evolve::EvolveArgs>),
    Pact(Box<pact::PactArgs>),
}

impl RepeatArgs {
    pub(crate) fn run(self) -> Result<Status, Failure> {
        match self.model {
            Model::Pair(args) => args.run(),
            Model::Evolve(args) => args.run(),
            Model::Pact(args) => args.run(),
        }
    }
}

fn open(path: &Path, encoding: Option<&str>) -> Result<Source<'static>, Failure> {
    let source = crate::instance::open(path)?;
    Ok(encoding.into_iter().try_fold(source, Source::with_encoding)?)
}
