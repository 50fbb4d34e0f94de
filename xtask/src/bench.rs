//! Runs the benchmarks, and gathers their rows into one table.

use anyhow::Context;
use xshell::{Shell, cmd};

const HEADER: [&str; 5] = ["Case", "coin", "Peer", "Peer's figure", "Ratio"];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Run only the cases whose name contains this, such as `ring` or `flow/grid`
    name: Option<String>,
    /// Use small instances, to see that everything runs
    #[arg(long)]
    quick: bool,
}

pub(crate) fn run(shell: &Shell, args: &Args) -> anyhow::Result<()> {
    let folder = shell.create_temp_dir()?;
    let rows = folder.path().join("rows.tsv");
    let (name, quick) = (&args.name, args.quick.then_some("--quick"));
    cmd!(shell, "cargo build --release --package coin-cli").run()?;
    cmd!(shell, "cargo bench --package coin-benches -- {name...} {quick...}")
        .env("COIN_BENCH_ROWS", &rows)
        .run()?;
    let rows = shell.read_file(rows).ok();
    let rows = rows
        .context("no case has that name; try ring, objectives, search, flow, games or repeated")?;
    print!("\n{}", table(&rows));
    Ok(())
}

/// A Markdown table with aligned columns, ready for the docs.
fn table(rows: &str) -> String {
    let mut rows: Vec<Vec<&str>> = rows.lines().map(|row| row.split('\t').collect()).collect();
    rows.splice(0..0, [HEADER.to_vec(), vec!["---"; HEADER.len()]]);
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: Vec<usize> = (0..HEADER.len()).filter_map(width).collect();
    let line = |row: &Vec<&str>| {
        let cells = row.iter().zip(&widths).map(|(cell, width)| format!("| {cell:width$} "));
        cells.collect::<String>() + "|\n"
    };
    rows.iter().map(line).collect()
}
