//! Running the binary in a folder of its own.

use std::fmt;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

/// What a run printed, and its status. Its `Display` is the form that snapshots hold.
pub(crate) struct Run {
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Run {
    pub(crate) fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("not JSON:\n{self}"))
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.stdout)?;
        self.stderr.lines().try_for_each(|line| writeln!(f, "[stderr] {line}"))?;
        write!(f, "[status {}]", self.status.unwrap_or(-1))
    }
}

/// A temporary working folder, so that file names in messages are short and stable.
pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        std::fs::write(self.0.path().join(name), content).unwrap();
        self
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }

    pub(crate) fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// The command for `arguments`, split as a shell would.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(insta_cmd::get_cargo_bin("coin"));
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        command.env_remove("CLICOLOR_FORCE").env_remove("COLUMNS");
        command
    }

    pub(crate) fn coin(&self, arguments: &str) -> Run {
        self.coin_with_input(arguments, "")
    }

    pub(crate) fn coin_with_input(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, input).unwrap();
        let output = self.command(arguments).stdin(file.reopen().unwrap()).output().unwrap();
        let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
        Run {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

/// A folder with `a.csv`, `b.csv` and so on, whose lines are parted by ` / `.
pub(crate) fn tables(texts: &[&str]) -> Folder {
    let files = texts.iter().zip('a'..);
    files.fold(Folder::new(), |folder, (text, letter)| {
        folder.with(&format!("{letter}.csv"), text.replace(" / ", "\n") + "\n")
    })
}

/// Checks the least cost of each row: the options after `-i a.csv`, the [`tables`], and the cost.
#[track_caller]
pub(crate) fn all_cost(rows: &[(&str, &[&str], &str)]) {
    let wrong = rows.iter().filter_map(|&(options, texts, cost)| {
        let input = if options.contains("--supply") { "" } else { "-i a.csv" };
        let run = tables(texts).coin(&format!("solve {input} {options} --format cost"));
        let printed = run.stdout.split_whitespace().collect::<Vec<_>>().join(" ");
        (printed != cost).then(|| format!("{texts:?} {options}: expected {cost}\n{run}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

pub(crate) fn coin(arguments: &str) -> Run {
    Folder::new().coin(arguments)
}

pub(crate) fn coin_with_input(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    Folder::new().coin_with_input(arguments, input)
}

/// A pipe that nobody reads any more.
pub(crate) fn closed_pipe() -> std::io::PipeWriter {
    std::io::pipe().unwrap().1
}

pub(crate) fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Runs each line of `commands` in `folder`, and gives the commands with what they printed.
pub(crate) fn transcript(folder: &Folder, commands: &str) -> String {
    let lines = commands.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.map(|line| format!("$ coin {line}\n{}\n\n", folder.coin(line))).collect()
}
