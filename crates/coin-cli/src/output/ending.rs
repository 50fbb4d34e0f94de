//! The ending of `-o` chooses the format, unless `--format` does.

use std::path::{Path, PathBuf};

use clap::parser::ValueSource;
use clap::{ArgMatches, Command};

use crate::failure::Failure;

/// The endings of what `--report` and `--svg` write.
const FOR_PEOPLE: [&str; 4] = ["html", "htm", "xlsx", "svg"];

/// The `--format` that the ending stands for, in any command.
pub(crate) fn implied_format(
    command: &Command,
    matches: &ArgMatches,
) -> Result<Option<String>, Failure> {
    if let Some((name, matches)) = matches.subcommand() {
        return command.find_subcommand(name).map_or(Ok(None), |it| implied_format(it, matches));
    }
    let argument = |name: &str| command.get_arguments().find(|it| it.get_id() == name);
    let path = matches.try_get_one::<PathBuf>("output").ok().flatten();
    let (Some(path), Some(format)) = (path, argument("format")) else { return Ok(None) };
    let is_stated = matches.value_source("format") == Some(ValueSource::CommandLine);
    match ending(path).filter(|_| !is_stated).as_deref() {
        Some(ending) if format.get_possible_values().iter().any(|it| it.get_name() == ending) => {
            Ok(Some(format!("--format={ending}")))
        }
        Some(_) if is_for_people(path) && argument("report").is_some() => Ok(None),
        Some(ending) if ending == "csv" || is_for_people(path) => Err(Failure::usage(format!(
            "this command writes no .{ending} file; name it .json or .txt, or add --format text"
        ))),
        _ => Ok(None),
    }
}

/// Whether the name is that of a report or a picture.
pub(super) fn is_for_people(path: &Path) -> bool {
    ending(path).is_some_and(|ending| FOR_PEOPLE.contains(&&*ending))
}

fn ending(path: &Path) -> Option<String> {
    Some(path.extension()?.to_str()?.to_ascii_lowercase())
}
