//! An instance as the files that each program reads.

use std::fs::File;
use std::io::{BufWriter, Result, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use coin_benches::{coin_binary, run, scratch_file};
use coin_flow::{Edge, Network};

use crate::families::{Form, Problem, Road, TARGET};
use crate::standard::network;

fn write_file(name: &str, fill: impl FnOnce(&mut BufWriter<File>) -> Result<()>) -> PathBuf {
    let path = scratch_file(name);
    let mut out = BufWriter::new(File::create(&path).expect("the target folder is writable"));
    fill(&mut out).and_then(|()| out.flush()).expect("there is room for the instance");
    path
}

/// Writes the instance for `coin`, and gives the command that prints its least cost.
pub(crate) fn coin_command(problem: &Problem) -> Command {
    if problem.form == Form::Directed {
        return flow_command(&dimacs(problem));
    }
    let seats = write_file("flow-seats.txt", |out| {
        problem.holdings.iter().try_for_each(|held| writeln!(out, "{held}"))
    });
    let mut command = Command::new(coin_binary());
    command.args(["solve", "-i"]).arg(seats);
    if problem.roads.is_empty() {
        command.args(["--shape", "complete", "--method", "flow"]);
    } else {
        let links = write_file("flow-links.csv", |out| {
            writeln!(out, "from,to,cost")?;
            let row =
                |road: &Road| writeln!(out, "{},{},{}", road.from + 1, road.to + 1, road.cost);
            problem.roads.iter().try_for_each(row)
        });
        command.arg("--links").arg(links);
    }
    if problem.form == Form::Near {
        command.args(["--goal", "near"]);
    }
    command.args(["--format", "cost"]);
    command
}

pub(crate) fn flow_command(file: &Path) -> Command {
    let mut command = Command::new(coin_binary());
    command.arg("flow").arg(file).args(["--format", "cost"]);
    command
}

/// A two-way link is two arcs. A remainder drains to one more node, a coin a seat at most.
pub(crate) fn dimacs(problem: &Problem) -> PathBuf {
    let mut supplies: Vec<i64> = problem.holdings.iter().map(|held| held - TARGET).collect();
    let mut arcs = Vec::new();
    for &road in &problem.roads {
        arcs.push(road);
        if problem.form != Form::Directed {
            arcs.push(Road { from: road.to, to: road.from, ..road });
        }
    }
    if problem.form == Form::Near {
        let drain = supplies.len();
        arcs.extend((0..drain).map(|from| Road { from, to: drain, cost: 0, limit: Some(1) }));
        supplies.push(-supplies.iter().sum::<i64>());
    }
    let edge = |arc: &Road| {
        let edge = Edge::new(arc.from, arc.to, arc.cost as i64);
        arc.limit.map_or(edge, |limit| edge.with_upper(limit as i64))
    };
    network_file(&network(&supplies, arcs.iter().map(edge)))
}

pub(crate) fn network_file(network: &Network) -> PathBuf {
    write_file("flow.min", |out| {
        writeln!(out, "p min {} {}", network.node_count(), network.edge_count())?;
        for node in (0..network.node_count()).filter(|&node| network.supply(node) != 0) {
            writeln!(out, "n {} {}", node + 1, network.supply(node))?;
        }
        network.edges().try_for_each(|edge| {
            let (from, to, upper) = (edge.from() + 1, edge.to() + 1, edge.upper().unwrap_or(-1));
            writeln!(out, "a {from} {to} {} {upper} {}", edge.lower(), edge.cost())
        })
    })
}

/// The `.min` and `.min.xz` files of a folder, by name.
pub(crate) fn dimacs_files(folder: &Path) -> Vec<(String, PathBuf)> {
    let entries = folder.read_dir().unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
    let named = entries.flatten().filter_map(|entry| {
        let name = entry.file_name().into_string().ok()?;
        Some((name.trim_end_matches(".xz").strip_suffix(".min")?.to_owned(), entry.path()))
    });
    let mut files: Vec<_> = named.collect();
    files.sort();
    files
}

/// The file itself, or a copy that `xz` has unpacked.
pub(crate) fn unpacked(file: &Path) -> PathBuf {
    if file.extension().is_none_or(|extension| extension != "xz") {
        return file.to_owned();
    }
    let text = run(Command::new("xz").arg("-dc").arg(file));
    write_file("flow.min", |out| writeln!(out, "{text}"))
}
