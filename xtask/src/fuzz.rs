//! `cargo xtask fuzz`: coverage-guided fuzzing of the readers. It is too slow for CI.

use anyhow::Context;
use clap::builder::PossibleValuesParser;
use xshell::{Shell, cmd};

const TARGETS: [&str; 8] =
    ["lists", "tables", "matrices", "formats", "workbooks", "plans", "dimacs", "words"];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The reader to fuzz [default: each in turn]
    #[arg(value_parser = PossibleValuesParser::new(TARGETS))]
    target: Option<String>,

    /// How long to fuzz each reader
    #[arg(long, value_name = "N", default_value_t = 600, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
}

pub(crate) fn run(shell: &Shell, args: &Args) -> anyhow::Result<()> {
    let installed = cmd!(shell, "cargo fuzz --version").quiet().ignore_stderr().read();
    installed.context("cargo-fuzz is missing; run `cargo install --locked cargo-fuzz`")?;
    let seconds = args.seconds.to_string();
    for target in args.target.as_deref().map_or(TARGETS.to_vec(), |target| vec![target]) {
        let corpus = shell.create_dir(format!("fuzz/corpus/{target}"))?;
        // Sanitizers need a nightly compiler. Overflow checks and debug assertions are on.
        let build = ["--sanitizer", "none", "--codegen-units", "16"];
        let bounds = [
            "-max_len=2048",
            "-timeout=10",
            "-malloc_limit_mb=256",
            "-verbosity=0",
            "-print_final_stats=1",
        ];
        cmd!(shell, "cargo fuzz run {build...} {target} {corpus} fuzz/seeds/{target} -- -max_total_time={seconds} {bounds...}")
            .run()
            .with_context(|| format!("keep the input in fuzz/artifacts/{target} as a test"))?;
    }
    Ok(())
}
