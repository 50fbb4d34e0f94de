//! Everything that must pass before a change lands.

use xshell::{Shell, cmd};

pub(crate) fn run(shell: &Shell, require_python: bool) -> anyhow::Result<()> {
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo clippy --locked --workspace --exclude coin-py --all-targets -- -D warnings")
        .run()?;
    lint_features(shell)?;
    lint_fuzz_targets(shell)?;
    cmd!(shell, "cargo test --locked --no-fail-fast").env("INSTA_UPDATE", "no").run()?;
    drive_report(shell)?;
    cmd!(shell, "cargo doc --locked --no-deps").env("RUSTDOCFLAGS", "-D warnings").run()?;
    cmd!(shell, "cargo build --locked --package coin-benches --benches").run()?;
    crate::python::check(shell, require_python)
}

/// Each feature of `coin-io` builds alone, other crates build without theirs, and reading a table builds no solver.
fn lint_features(shell: &Shell) -> anyhow::Result<()> {
    let alone = ["--locked", "--package", "coin-io", "--no-default-features", "--features"];
    for feature in [
        "",
        "read",
        "workbooks",
        "plans",
        "pictures",
        "reports",
        "flow",
        "search",
        "games",
        "repeated",
    ] {
        cmd!(shell, "cargo clippy {alone...} {feature} -- -D warnings").run()?;
    }
    for package in ["coin-model", "coin-report", "coin-table"] {
        cmd!(
            shell,
            "cargo clippy --locked --package {package} --no-default-features -- -D warnings"
        )
        .run()?;
    }
    let tree =
        cmd!(shell, "cargo tree {alone...} workbooks --edges normal --prefix none").read()?;
    let is_ours = |line: &&str| line.starts_with("coin-") || line.starts_with("impartial");
    let readers = ["coin-io ", "coin-core ", "coin-model ", "coin-table "];
    let is_expected = |line: &&str| readers.iter().any(|reader| line.starts_with(reader));
    let stray = tree.lines().filter(is_ours).find(|line| !is_expected(line));
    anyhow::ensure!(stray.is_none(), "reading a table builds {}", stray.unwrap_or_default());
    Ok(())
}

/// The one test that needs a browser.
fn drive_report(shell: &Shell) -> anyhow::Result<()> {
    let usual = ["chromium", "chromium-browser", "google-chrome"].map(String::from);
    let starts =
        |name: &String| cmd!(shell, "{name} --version").quiet().ignore_stderr().read().is_ok();
    let Some(browser) = shell.var("CHROMIUM").ok().or_else(|| usual.into_iter().find(starts))
    else {
        eprintln!(
            "note: Chromium was not found, so the report's scripts are not tested; \
             install it, or set CHROMIUM to its path"
        );
        return Ok(());
    };
    let test = cmd!(shell, "cargo test --locked --package coin-report --test browser -- --ignored");
    Ok(test.env("CHROMIUM", browser).run()?)
}

/// They are a workspace of their own, so `--workspace` misses them.
fn lint_fuzz_targets(shell: &Shell) -> anyhow::Result<()> {
    let _inside = shell.push_dir("fuzz");
    cmd!(shell, "cargo fmt --check").run()?;
    // Linting links nothing, so naming a ready libFuzzer spares the need for a C++ compiler.
    cmd!(shell, "cargo clippy --locked --all-targets --target-dir ../target -- -D warnings")
        .env("CUSTOM_LIBFUZZER_PATH", "./libunused.a")
        .run()?;
    Ok(())
}
