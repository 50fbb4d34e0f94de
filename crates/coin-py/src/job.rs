//! The tables and the options of one call.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::time::Duration;

use coin_core::internal::{flag, quoted};
use coin_core::{Budget, Error, Message, Objective};
use coin_io::{Input, ReadOptions, Source};
use coin_job::{TRANSFERS_TIMEOUT, default_max_memory, parse_seconds, parse_size};
use coin_solve::Options;
use pyo3::prelude::*;

use crate::failure::{Failure, worded};
use crate::source::Given;
use crate::worker::{self, Interrupt};

/// Whoever knows an option takes it out. Those that are left say how to read.
pub(crate) struct Job {
    sources: BTreeMap<String, Given>,
    /// Each by its keyword, with its value as the command would take it.
    options: Vec<(String, String)>,
    encoding: Option<String>,
    is_strict: bool,
    timeout: Option<Duration>,
    budget: Budget,
    pub(crate) objective: Objective,
    pub(crate) interrupt: Interrupt,
    remarks: Remarks,
}

/// The notes, and the warnings.
pub(crate) type Remarks = (Vec<String>, Vec<String>);

impl Job {
    /// Does `work` for a Python `Job`, off the interpreter's thread.
    pub(crate) fn run<T: Send + 'static>(
        job: &Bound<'_, PyAny>,
        work: impl FnOnce(&mut Self) -> Result<T, Failure> + Send + 'static,
    ) -> PyResult<(T, Remarks)> {
        let sources: BTreeMap<String, Bound<'_, PyAny>> = job.getattr("sources")?.extract()?;
        let sources = sources.into_iter().map(|(role, source)| Ok((role, Given::of(&source)?)));
        let sources = sources.collect::<PyResult<_>>()?;
        let options = job.getattr("options")?.extract()?;
        worker::run(job.py(), job.getattr("threads")?.extract()?, move |interrupt| {
            let mut job = Self::new(sources, options, interrupt)?;
            Ok((work(&mut job)?, job.remarks))
        })
    }

    fn new(
        sources: BTreeMap<String, Given>,
        options: Vec<(String, String)>,
        interrupt: &Interrupt,
    ) -> Result<Self, Failure> {
        let (encoding, is_strict, timeout, budget, objective, remarks) = Default::default();
        let interrupt = interrupt.clone();
        let mut job = Self {
            sources,
            options,
            encoding,
            is_strict,
            timeout,
            budget,
            objective,
            interrupt,
            remarks,
        };
        (job.encoding, job.is_strict) = (job.take("encoding"), job.switch("strict"));
        job.timeout = job.read("timeout", parse_seconds)?;
        let memory = job.read("max_memory", parse_size)?.unwrap_or_else(default_max_memory);
        job.budget = job.interrupt.cancels(Budget::default().with_max_memory(memory));
        Ok(job)
    }

    pub(crate) fn take(&mut self, name: &str) -> Option<String> {
        let at = self.options.iter().position(|(given, _)| given == name)?;
        Some(self.options.remove(at).1)
    }

    pub(crate) fn switch(&mut self, name: &str) -> bool {
        self.take(name).is_some()
    }

    /// An option that one of the libraries' types reads.
    pub(crate) fn parsed<T: FromStr<Err = Error>>(
        &mut self,
        name: &str,
    ) -> Result<Option<T>, Failure> {
        let named = |error: Error| error.reworded(|cause| format!("{}: {cause}", flag(name)));
        Ok(self.take(name).map(|text| text.parse().map_err(named)).transpose()?)
    }

    pub(crate) fn number<T: FromStr>(&mut self, name: &str) -> Result<Option<T>, Failure> {
        self.read(name, |text| text.parse().map_err(|_| "give a whole number in its range"))
    }

    pub(crate) fn read<T>(
        &mut self,
        name: &str,
        read: impl Fn(&str) -> Result<T, &'static str>,
    ) -> Result<Option<T>, Failure> {
        let Some(text) = self.take(name) else { return Ok(None) };
        let refuse = |mend| Failure::Usage(format!("{name}= cannot be {}; {mend}", quoted(&text)));
        read(&text).map(Some).map_err(refuse)
    }

    pub(crate) fn source(&mut self, role: &str) -> Result<Option<Source<'static>>, Failure> {
        let given = self.sources.remove(role);
        Ok(given.map(|given| given.open(self.encoding.as_deref())).transpose()?)
    }

    pub(crate) fn required(&mut self, role: &str) -> Result<Source<'static>, Failure> {
        self.source(role)?.ok_or_else(|| Failure::Usage(format!("{role} must be given")))
    }

    /// The seats, and the tables that go with them.
    pub(crate) fn input(&mut self) -> Result<Input<'static>, Failure> {
        let input = Input::new(self.required("seats")?);
        let input = self.source("links")?.into_iter().fold(input, Input::with_links);
        let input = self.source("matrix")?.into_iter().fold(input, Input::with_matrix);
        Ok(self.source("join")?.into_iter().fold(input, Input::with_join))
    }

    /// Takes every option that is left.
    pub(crate) fn reading(&mut self) -> Result<ReadOptions, Failure> {
        let mut options = self.options.drain(..);
        Ok(options.try_fold(ReadOptions::default(), |all, (name, value)| {
            all.with_option(&name, &value)
        })?)
    }

    pub(crate) fn solving(&mut self) -> Result<Options, Failure> {
        let (minimize, per) = (self.take("minimize"), self.take("per"));
        self.objective = Objective::named(minimize.as_deref().unwrap_or("cost"), per.as_deref())?;
        if self.objective == Objective::Transfers {
            self.set_default_timeout(TRANSFERS_TIMEOUT);
        }
        let options = Options::default()
            .with_objective(self.objective)
            .with_budget(self.budget.clone())
            .with_method(self.parsed("method")?.unwrap_or_default())
            .with_folding(self.switch("fold"));
        Ok(self.timeout.into_iter().fold(options, Options::with_timeout))
    }

    pub(crate) fn set_default_timeout(&mut self, timeout: Duration) {
        self.timeout.get_or_insert(timeout);
    }

    /// The budget for work that starts now.
    pub(crate) fn start(&self) -> Budget {
        self.timeout.into_iter().fold(self.budget.clone(), Budget::with_timeout)
    }

    pub(crate) fn remark(
        &mut self,
        notes: &[Message],
        warnings: &[Message],
    ) -> Result<(), Failure> {
        if let Some(warning) = warnings.first().filter(|_| self.is_strict) {
            return Err(Failure::Usage(format!("{} (refused by strict=True)", worded(warning))));
        }
        self.remarks.0.extend(notes.iter().map(worded));
        self.remarks.1.extend(warnings.iter().map(worded));
        Ok(())
    }
}

/// What a writer of the libraries prints.
pub(crate) fn printed(
    write: impl FnOnce(&mut dyn std::io::Write) -> std::io::Result<()>,
) -> Result<String, Failure> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// A result in JSON, and as text.
pub(crate) type Told = (String, String);

pub(crate) fn told(
    write: impl Fn(&mut dyn std::io::Write, coin_io::Format) -> std::io::Result<()>,
) -> Result<Told, Failure> {
    let [json, text] = [coin_io::Format::Json, coin_io::Format::Text]
        .map(|format| printed(|out| write(out, format)));
    Ok((json?, text?))
}
