//! Options by name, from a job file in TOML or from Python's keywords.

use std::path::Path;

use coin_core::internal::{flag, quoted, verbatim};
use coin_core::{Error, ErrorKind};
use coin_io::{ReadError, Source};
use serde::Deserialize;
use serde_json::Value;

use crate::job::Job;

/// Each option under its keyword.
pub type Keys = serde_json::Map<String, Value>;

const PATHS: [&str; 7] = ["export", "input", "supply", "demand", "links", "matrix", "join"];

/// Options that answer one question, so that giving one overrules a file's choice of any other.
const RIVALS: [&[&str]; 5] = [
    &["input", "supply"],
    &["input", "demand"],
    &["links", "matrix", "distance", "shape"],
    &["one_way", "two_way"],
    &["target", "cover"],
];

impl Job {
    /// The job with these options.
    ///
    /// # Errors
    /// If a key is unknown, or does not take its value.
    pub fn of(keys: &Keys) -> Result<Self, Error> {
        let invalid = |message| Error::new(ErrorKind::InvalidInput, message);
        let job = Self::deserialize(keys).map_err(|error| {
            // The error does not say which key it is about.
            let fails = |(key, value): &(&String, &Value)| {
                Self::deserialize(Keys::from_iter([(key.to_string(), (*value).clone())])).is_err()
            };
            let key = keys
                .iter()
                .find(fails)
                .map_or(String::new(), |(key, _)| flag(&key.replace('_', "-")));
            invalid(format!("{key}: {error}"))
        })?;
        match job.unknown.keys().next() {
            Some(key) => Err(invalid(format!(
                "there is no option {}; write each as its flag, with underscores for hyphens",
                quoted(key)
            ))),
            None => Ok(job),
        }
    }
}

/// The options of a job file, whose paths start at its folder.
#[derive(Clone, Debug, Default)]
pub struct JobFile {
    keys: Keys,
    /// How many threads it asks for.
    pub threads: Option<usize>,
}

impl JobFile {
    /// Reads and checks the file.
    ///
    /// # Errors
    /// If it cannot be read, is no TOML, or has a key or a value that no option takes.
    pub fn read(path: &Path) -> Result<Self, ReadError> {
        Source::open(path)?.read(|text| {
            let text = text.into_string()?;
            let mut keys: Keys = toml::from_str(&text).map_err(|error| {
                let line = error.span().map_or(1, |span| {
                    text[..text.floor_char_boundary(span.start)].matches('\n').count() + 1
                });
                ReadError::new(
                    format!("line {line} is no TOML: {}", verbatim(error.message())),
                    "write key = \"value\"",
                )
            })?;
            let folder = path.parent().unwrap_or(Path::new(""));
            for (key, value) in keys.iter_mut().filter(|(key, _)| PATHS.contains(&key.as_str())) {
                if key == "join" && value.is_string() {
                    *value = Value::Array(vec![value.take()]);
                }
                let paths = if let Value::Array(paths) = value {
                    &mut paths[..]
                } else {
                    std::slice::from_mut(value)
                };
                for path in paths {
                    if let Some(name) = path.as_str().filter(|&name| name != "-") {
                        *path = folder.join(name).to_string_lossy().into();
                    }
                }
            }
            if keys
                .get("columns")
                .and_then(Value::as_object)
                .is_some_and(|roles| roles.keys().any(|role| coin_io::role::named(role).is_none()))
            {
                Job::of(&keys).map_err(|error| {
                    ReadError::from(error).or_fix("put it above [columns] if it is an option")
                })?;
            }
            Ok(Self { threads: Job::of(&keys)?.threads, keys })
        })
    }

    /// Its options, without those that are overruled: the caller says which it was given itself.
    pub fn keys_besides(&self, is_given: impl Fn(&str) -> bool) -> Keys {
        let is_overruled = |key: &str| {
            let mut rivals = RIVALS
                .iter()
                .filter(|rivals| rivals.contains(&key))
                .flat_map(|rivals| rivals.iter());
            rivals.any(|rival| is_given(rival)) || key != "columns" && is_given(key)
        };
        self.keys
            .iter()
            .filter(|(key, _)| !is_overruled(key))
            .map(|(key, value)| (key.clone(), value.clone()))
            .collect()
    }
}
