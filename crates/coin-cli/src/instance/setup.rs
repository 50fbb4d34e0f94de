//! The job of one run, and reading its input.

use std::io::{self, IsTerminal};
use std::path::Path;

use coin_core::{Budget, Message, Words};
use coin_io::{Cases, Purpose, Source};
use coin_job::{Job, Tables};
use coin_solve::Options;

use super::files::{open, stdin};
use super::options::InstanceArgs;
use crate::budget::with_progress;
use crate::failure::{Failure, note, speak_in, warning, worded};

pub(crate) struct Setup<'a> {
    pub(crate) job: Job,
    /// How to solve each case, without showing progress.
    pub(crate) options: Options,
    holdings: &'a [String],
}

impl InstanceArgs {
    /// `fill` adds the command's other options. Those that conflict are refused before any work.
    pub(crate) fn setup(&self, fill: impl FnOnce(&mut Job)) -> Result<Setup<'_>, Failure> {
        self.job.iter().for_each(|(path, _)| crate::claims::for_reading(path));
        let mut job = self.job()?;
        fill(&mut job);
        speak_in(job.words(Words::default()));
        Ok(Setup { options: job.options()?, job, holdings: &self.holdings })
    }
}

impl Setup<'_> {
    /// Reads the input, and prints its notes.
    pub(crate) fn cases(&self, purpose: Purpose) -> Result<Cases, Failure> {
        let job = &self.job;
        let input = match [&job.input, &job.supply, &job.demand].iter().any(|path| path.is_some()) {
            true => None,
            false if !self.holdings.is_empty() => Some(self.arguments()?),
            false => {
                if io::stdin().is_terminal() {
                    note("type the holdings, such as 4 0 2 2, and end them with Enter and Ctrl-D");
                }
                Some(stdin()?)
            }
        };
        let cases =
            job.read(Tables { input, ..Tables::default() }, purpose, job.bounds.options(), open)?;
        speak_in(job.words(cases.words()));
        cases.notes().iter().map(worded).for_each(note);
        Ok(cases)
    }

    /// Prints a warning or, under `--strict`, fails with it.
    pub(crate) fn warn(&self, message: &Message) -> Result<(), Failure> {
        if self.job.strict {
            return Err(Failure::usage(format!(
                "{} (--strict makes this an error)",
                worded(message)
            )));
        }
        warning(worded(message));
        Ok(())
    }

    /// Opens a further file, such as a plan, to be read as the others are.
    pub(crate) fn open(&self, path: &Path) -> Result<Source<'static>, Failure> {
        Ok(self.job.spec.prepare(open(path)?)?)
    }

    /// Runs `work` on a fresh clock, with a progress bar that is gone when this returns.
    pub(crate) fn run<T>(&self, work: impl FnOnce(&Budget) -> T) -> T {
        with_progress(self.job.bounds().start(), work)
    }

    /// As [`run`](Self::run), for work that takes all the options.
    pub(crate) fn solve<T>(&self, work: impl FnOnce(Options) -> T) -> T {
        self.run(|budget| work(self.options.clone().with_budget(budget.clone())))
    }

    fn arguments(&self) -> Result<Source<'static>, Failure> {
        let is_file =
            |word: &&String| word.contains(char::is_alphabetic) && Path::new(word).is_file();
        match self.holdings.iter().find(is_file) {
            Some(file) => Err(Failure::usage(format!("{file} is a file; read it with -i {file}"))),
            None => Ok(Source::arguments(self.holdings)),
        }
    }
}
