//! The tables and the options of one call.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use coin_core::internal::{flag, quoted};
use coin_core::{Budget, Error, Message, Objective, Words};
use coin_io::{Cases, Purpose, Source, Spec};
use coin_job::{Bounds, JobFile, Keys, Tables, file_behind};
use coin_solve::Options;
use pyo3::prelude::*;
use serde_json::Value;

use crate::failure::{Failure, worded};
use crate::source::Given;
use crate::worker::{self, Interrupt};

/// The keywords that every call takes.
const BOUNDS: [&str; 4] = ["timeout", "max_memory", "threads", "strict"];

/// A call takes out the options that are its own. Those that are left make a [`coin_job::Job`].
pub(crate) struct Job {
    sources: BTreeMap<String, Given>,
    joins: Vec<Given>,
    /// The job file.
    file: Option<PathBuf>,
    keys: Keys,
    is_strict: bool,
    bounds: Bounds,
    pub(crate) objective: Objective,
    /// What messages call coins and seats.
    pub(crate) words: Words,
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
        let sources: BTreeMap<String, Given> = sources.collect::<PyResult<_>>()?;
        let joins = job.getattr("joins")?.try_iter()?.map(|source| Given::of(&source?));
        let joins: Vec<Given> = joins.collect::<PyResult<_>>()?;
        let options: String = job.call_method0("encoded")?.extract()?;
        let is_held = |key: &str| match key {
            "input" => sources.contains_key("seats"),
            "join" => !joins.is_empty(),
            _ => sources.contains_key(key),
        };
        let file: Option<PathBuf> = job.getattr("file")?.extract()?;
        let keys = layered(&options, file.as_deref(), is_held);
        let keys = keys.map_err(|failure| failure.raised(job.py()))?;
        let common = keys.iter().filter(|(key, _)| BOUNDS.contains(&key.as_str()));
        let common =
            coin_job::Job::of(&common.map(|(key, value)| (key.clone(), value.clone())).collect());
        let common = common.map_err(|error| Failure::from(error).raised(job.py()))?;
        job.setattr("is_strict", common.strict)?;
        worker::run(job.py(), common.threads, move |interrupt| {
            let (is_strict, bounds, interrupt) = (common.strict, common.bounds, interrupt.clone());
            let (objective, words, remarks) = Default::default();
            let mut job = Self {
                sources,
                joins,
                file,
                keys,
                is_strict,
                bounds,
                objective,
                words,
                interrupt,
                remarks,
            };
            let result = work(&mut job).map_err(|failure| failure.in_words(&job.words))?;
            Ok((result, job.remarks))
        })
    }

    /// A value as it would be typed.
    pub(crate) fn take(&mut self, name: &str) -> Option<String> {
        fn typed(value: Value) -> String {
            match value {
                Value::String(text) => text,
                Value::Array(items) => items.into_iter().map(typed).collect::<Vec<_>>().join(","),
                other => other.to_string(),
            }
        }
        self.keys.remove(name).map(typed)
    }

    pub(crate) fn switch(&mut self, name: &str) -> bool {
        self.keys.remove(name) == Some(true.into())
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
        let refuse = |text: &str| {
            Failure::Usage(format!(
                "{name}= cannot be {}; give a whole number in its range",
                quoted(text)
            ))
        };
        self.take(name).map(|text| text.parse().map_err(|_| refuse(&text))).transpose()
    }

    pub(crate) fn source(&mut self, role: &str) -> Result<Option<Source<'static>>, Failure> {
        let encoding = self.keys.get("encoding").and_then(Value::as_str);
        Ok(self.sources.remove(role).map(|given| given.open(encoding)).transpose()?)
    }

    pub(crate) fn required(&mut self, role: &str) -> Result<Source<'static>, Failure> {
        self.source(role)?.ok_or_else(|| Failure::Usage(format!("{role} must be given")))
    }

    /// Every option that is left.
    pub(crate) fn options(&self) -> Result<coin_job::Job, Failure> {
        Ok(coin_job::Job::of(&self.keys)?)
    }

    pub(crate) fn reading(&self) -> Result<Spec, Failure> {
        Ok(self.options()?.spec)
    }

    /// Refuses an output that is one of the inputs. Call it before those are read.
    pub(crate) fn spare_inputs(&self, output: &Path) -> Result<(), Failure> {
        let (job, Some(file)) = (self.options()?, file_behind(output)) else { return Ok(()) };
        let named = [&job.input, &job.supply, &job.demand, &job.links, &job.matrix, &self.file];
        let given = self.sources.values().chain(&self.joins).filter_map(Given::path);
        let mut inputs = named.into_iter().flatten().chain(&job.join).chain(given);
        if inputs.any(|input| file_behind(input).as_ref() == Some(&file)) {
            let name = output.display();
            return Err(Failure::Usage(format!(
                "{name} is read by this call; write to another file"
            )));
        }
        Ok(())
    }

    /// Reads the seats and the tables that go with them, and keeps the notes.
    pub(crate) fn cases(&mut self, purpose: Purpose) -> Result<Cases, Failure> {
        let (job, joins) = (self.options()?, std::mem::take(&mut self.joins));
        self.words = job.words(Words::default());
        let tables = Tables {
            input: self.source("seats")?,
            supply: self.source("supply")?,
            demand: self.source("demand")?,
            links: self.source("links")?,
            matrix: self.source("matrix")?,
            join: joins.into_iter().map(|given| given.open(None)).collect::<Result<_, _>>()?,
        };
        let options = self.bounds.options().with_budget(self.untimed());
        let cases =
            job.read(tables, purpose, options, |path| Source::open(path).map_err(Failure::from))?;
        self.words = job.words(cases.words());
        self.remark(cases.notes(), &[])?;
        Ok(cases)
    }

    pub(crate) fn solving(&mut self) -> Result<Options, Failure> {
        let job = self.options()?;
        (self.objective, self.bounds) = (job.objective()?, job.bounds());
        Ok(job.options()?.with_budget(self.untimed()))
    }

    pub(crate) fn set_default_timeout(&mut self, timeout: Duration) {
        self.bounds.timeout.get_or_insert(timeout);
    }

    fn untimed(&self) -> Budget {
        self.interrupt.cancels(self.bounds.untimed())
    }

    /// The budget for work that starts now.
    pub(crate) fn start(&self) -> Budget {
        self.interrupt.cancels(self.bounds.start())
    }

    pub(crate) fn remark(
        &mut self,
        notes: &[Message],
        warnings: &[Message],
    ) -> Result<(), Failure> {
        let worded = |message: &Message| worded(&message.in_words(&self.words));
        if let Some(warning) = warnings.first().filter(|_| self.is_strict) {
            return Err(Failure::Usage(format!("{} (refused by strict=True)", worded(warning))));
        }
        self.remarks.0.extend(notes.iter().map(worded));
        self.remarks.1.extend(warnings.iter().map(worded));
        Ok(())
    }
}

/// The keywords of a call, which come as JSON, over those of any job file.
fn layered(
    options: &str,
    file: Option<&Path>,
    is_held: impl Fn(&str) -> bool,
) -> Result<Keys, Failure> {
    let own: Keys =
        serde_json::from_str(options).map_err(|error| Failure::Usage(error.to_string()))?;
    let Some(file) = file else { return Ok(own) };
    let mut keys = JobFile::read(file)?.keys_besides(|key| own.contains_key(key) || is_held(key));
    for (key, value) in own {
        match (keys.get_mut(&key), value) {
            (Some(Value::Object(columns)), Value::Object(more)) => columns.extend(more),
            (_, value) => _ = keys.insert(key, value),
        }
    }
    Ok(keys)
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
pub(crate) type JsonAndText = (String, String);

pub(crate) fn json_and_text(
    write: impl Fn(&mut dyn std::io::Write, coin_io::Format) -> std::io::Result<()>,
) -> Result<JsonAndText, Failure> {
    let [json, text] = [coin_io::Format::Json, coin_io::Format::Text]
        .map(|format| printed(|out| write(out, format)));
    Ok((json?, text?))
}
