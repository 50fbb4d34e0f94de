//! Runs the benchmarks, and gathers their rows into one table.

use std::path::PathBuf;

use xshell::{Shell, cmd};

const HEADER: [&str; 5] = ["Case", "coin", "Peer", "Peer's figure", "Ratio"];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Run only the cases whose name contains this, such as `ring` or `flow/grid`
    name: Option<String>,
    /// Use small instances, to see that everything runs
    #[arg(long)]
    quick: bool,
    /// Also race LEMON on the DIMACS files (`.min` or `.min.xz`) in this folder, as `flow/dimacs`
    #[arg(long, value_name = "FOLDER")]
    dimacs: Option<PathBuf>,
    /// Also solve the chain or the fixed-charge tables in this folder, as `lanes/folder`
    #[arg(long, value_name = "FOLDER")]
    lanes: Option<PathBuf>,
}

pub(crate) fn run(shell: &Shell, args: &Args) -> anyhow::Result<()> {
    for (variable, folder) in
        [("COIN_BENCH_DIMACS", &args.dimacs), ("COIN_BENCH_LANES", &args.lanes)]
    {
        let Some(folder) = folder else { continue };
        anyhow::ensure!(folder.is_dir(), "{} is not a folder", folder.display());
        // A benchmark runs in another folder than this task.
        shell.set_var(variable, folder.canonicalize()?);
    }
    let folder = shell.create_temp_dir()?;
    let rows = folder.path().join("rows.tsv");
    let (name, quick) = (&args.name, args.quick.then_some("--quick"));
    cmd!(shell, "cargo build --release --package coin-cli").run()?;
    let is_python = name.as_deref().is_some_and(|name| name.starts_with("python"));
    if !is_python {
        cmd!(shell, "cargo bench --package coin-benches -- {name...} {quick...}")
            .env("COIN_BENCH_ROWS", &rows)
            .run()?;
    }
    let mut rows = shell.read_file(rows).unwrap_or_default();
    if is_python || name.is_none() {
        rows += &crate::python::bench(shell, quick)?;
    }
    let areas = "ring, objectives, search, flow, transport, lanes, games, repeated or python";
    anyhow::ensure!(!rows.is_empty(), "no case has that name; try {areas}");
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
