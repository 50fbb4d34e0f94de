//! Where results go, and in which format.

mod abort;
mod ending;
mod signals;
mod staging;

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use coin_io::{Format, PlanOptions};

pub(crate) use self::abort::end_well_on_abort;
pub(crate) use self::ending::implied_format;
pub(crate) use self::staging::finish;
use crate::failure::{Failure, Status, unless_closed_pipe, with_flags};

const BUFFER: usize = 1 << 16;

#[derive(clap::Args)]
pub(crate) struct OutputArgs {
    /// Write to this file, whole or not at all, in the format of its ending
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,

    /// Whether the file is a report, which takes the place of the result.
    #[arg(skip)]
    is_taken: bool,
}

impl OutputArgs {
    pub(crate) fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != Path::new("-"))
    }

    /// The file, if it is named as a report or a picture. The result then goes nowhere.
    pub(crate) fn take_report(&mut self) -> Option<PathBuf> {
        self.is_taken = self.file().is_some_and(ending::is_for_people);
        self.output.clone().filter(|_| self.is_taken)
    }

    pub(crate) fn is_terminal(&self) -> bool {
        self.file().is_none() && io::stdout().is_terminal()
    }

    /// Lends the output to `produce`. A file appears only if the run ends well.
    pub(crate) fn write<T, E: Into<Failure>>(
        &self,
        produce: impl FnOnce(&mut dyn Write) -> Result<T, E>,
    ) -> Result<T, Failure> {
        let produce = |out: &mut dyn Write| produce(out).map_err(E::into);
        let written = match self.file() {
            Some(_) if self.is_taken => produce(&mut io::sink()),
            Some(path) => staging::stage(path, produce),
            None => write_stdout(produce),
        };
        written.inspect_err(staging::discard_after)
    }
}

fn write_stdout<T>(
    produce: impl FnOnce(&mut dyn Write) -> Result<T, Failure>,
) -> Result<T, Failure> {
    crate::claims::for_stdout()?;
    let mut out = BufWriter::with_capacity(BUFFER, io::stdout().lock());
    let result = produce(&mut out)?;
    out.flush()?;
    Ok(result)
}

/// Writes a file beside the result. It arrives with the run's other files, or not at all.
pub(crate) fn write_file<E: Into<Failure>>(
    path: &Path,
    produce: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), Failure> {
    let written = staging::stage(path, |out| produce(out).map_err(E::into));
    unless_closed_pipe(written).inspect_err(staging::discard_after)
}

/// The output options of a command that writes text or JSON.
#[derive(clap::Args)]
pub(crate) struct ReportArgs {
    /// The format of the result
    #[arg(long, value_enum, default_value_t, help_heading = "Output")]
    format: ReportFormat,
    #[command(flatten)]
    pub(crate) output: OutputArgs,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum ReportFormat {
    #[default]
    Text,
    Json,
}

impl ReportArgs {
    /// The failure for an instance with no solution, which JSON also reports as a result.
    pub(crate) fn no_solution(&self, reason: &str) -> Failure {
        if self.format() == Format::Json {
            let options = self.options();
            let written =
                self.output.write(|out| coin_io::write_no_solution(out, reason, &options));
            if let Err(failure) = unless_closed_pipe(written) {
                return failure;
            }
        }
        Failure::new(Status::Negative, reason)
    }

    pub(crate) fn options(&self) -> PlanOptions {
        PlanOptions::default().with_format(self.format()).with_spelling(with_flags)
    }

    pub(crate) fn format(&self) -> Format {
        match self.format {
            ReportFormat::Text => Format::Text,
            ReportFormat::Json => Format::Json,
        }
    }
}
