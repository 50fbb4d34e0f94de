//! Development tasks, run as `cargo xtask COMMAND`.

mod bench;
mod ci;
mod fuzz;
mod install_check;
mod python;
mod snapshots;

use std::path::Path;

use clap::Parser;
use xshell::Shell;

#[derive(Parser)]
#[command(name = "cargo xtask", about)]
enum Task {
    /// Check formatting, lints, docs and tests, and build the benchmarks
    Ci {
        /// Fail if there is no Python, in place of leaving its package untested
        #[arg(long)]
        require_python: bool,
    },
    /// Run the snapshot tests
    Snapshots(snapshots::Args),
    /// Run benchmarks beside their peers, and print a table of ratios
    Bench(bench::Args),
    /// Fuzz the readers with cargo-fuzz
    Fuzz(fuzz::Args),
    /// Install from git and from packages, and run the result outside the checkout
    InstallCheck,
}

fn main() -> anyhow::Result<()> {
    let task = Task::parse();
    let shell = Shell::new()?;
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR"));
    shell.change_dir(manifest.parent().unwrap_or(manifest));
    match task {
        Task::Ci { require_python } => ci::run(&shell, require_python),
        Task::Snapshots(args) => snapshots::run(&shell, &args),
        Task::Bench(args) => bench::run(&shell, &args),
        Task::Fuzz(args) => fuzz::run(&shell, &args),
        Task::InstallCheck => install_check::run(&shell),
    }
}
