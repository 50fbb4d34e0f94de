//! The Python package, in a virtual environment of its own.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use xshell::{Shell, cmd};

pub(crate) const PACKAGE: &str = "crates/coin-py";
const IS_RECENT: &str = "import sys, ensurepip, venv; sys.exit(sys.version_info < (3, 10))";

/// A virtual environment.
pub(crate) struct Environment(PathBuf);

impl Environment {
    /// Makes one in `folder`, unless it is there already. `None` if this machine has no Python.
    pub(crate) fn at(shell: &Shell, folder: &Path) -> anyhow::Result<Option<Self>> {
        let works = |python: &&str| {
            cmd!(shell, "{python} -c {IS_RECENT}").quiet().ignore_stderr().run().is_ok()
        };
        let Some(python) = ["python3", "python"].into_iter().find(works) else { return Ok(None) };
        let environment = Self(shell.current_dir().join(folder));
        if !environment.python().exists() {
            cmd!(shell, "{python} -m venv {folder}").run()?;
        }
        Ok(Some(environment))
    }

    pub(crate) fn python(&self) -> PathBuf {
        self.0.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" })
    }

    pub(crate) fn install(&self, shell: &Shell, what: &[&str]) -> anyhow::Result<()> {
        let python = self.python();
        Ok(cmd!(shell, "{python} -m pip install --quiet --disable-pip-version-check {what...}")
            .run()?)
    }

    /// Builds the package from the checkout into this environment, with the tools that test it.
    fn develop(&self, shell: &Shell, profile: &str) -> anyhow::Result<()> {
        let (_inside, python) = (shell.push_dir(PACKAGE), self.python());
        self.install(shell, &["--requirement", "requirements-test.txt"])?;
        let develop =
            cmd!(shell, "{python} -m maturin develop --quiet --locked --profile {profile}");
        Ok(develop.env("VIRTUAL_ENV", &self.0).env_remove("CONDA_PREFIX").run()?)
    }
}

/// Lints, types and tests the package. Only with `is_required` is a machine without Python an error.
pub(crate) fn check(shell: &Shell, is_required: bool) -> anyhow::Result<()> {
    let Some(environment) = Environment::at(shell, Path::new("target/python"))? else {
        ensure!(!is_required, "Python 3.10 or later, with venv, is needed");
        println!(
            "There is no Python 3.10 or later with venv, so the Python package is not tested."
        );
        return Ok(());
    };
    let python = environment.python();
    cmd!(shell, "cargo clippy --locked --package coin-py -- -D warnings")
        .env("PYO3_PYTHON", &python)
        .run()?;
    environment.develop(shell, "dev")?;
    cmd!(shell, "{python} -m ruff check").run()?;
    cmd!(shell, "{python} -m ruff format --check").run()?;
    cmd!(shell, "{python} -m mypy --config-file {PACKAGE}/pyproject.toml {PACKAGE}/python")
        .run()?;
    cmd!(
        shell,
        "{python} -m pytest --quiet --config-file {PACKAGE}/pyproject.toml --doctest-modules"
    )
    .args(["--doctest-glob=*.md", "docs/manual", "README.md", PACKAGE])
    .env("COIN", command(shell, "debug"))
    .run()?;
    Ok(())
}

/// The rows of the package's benchmarks; none without Python.
pub(crate) fn bench(shell: &Shell, quick: Option<&str>) -> anyhow::Result<String> {
    let Some(environment) = Environment::at(shell, Path::new("target/python"))? else {
        println!("There is no Python 3.10 or later with venv, so the Python package is not timed.");
        return Ok(String::new());
    };
    environment.develop(shell, "release")?;
    environment.install(shell, &["lapx", "ortools", "pot"])?;
    let (python, coin) = (environment.python(), command(shell, "release"));
    let tables = cmd!(shell, "{python} benches/python.py {coin} {quick...}").read()?;
    let arrays = cmd!(shell, "{python} benches/assignment.py {quick...}").read()?;
    Ok(format!("{tables}\n{arrays}\n"))
}

fn command(shell: &Shell, profile: &str) -> PathBuf {
    let target = shell.current_dir().join(shell.var("CARGO_TARGET_DIR").unwrap_or("target".into()));
    target.join(profile).join(format!("coin{}", std::env::consts::EXE_SUFFIX))
}
