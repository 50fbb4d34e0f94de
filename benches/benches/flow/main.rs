//! `coin solve --links` and `coin flow` beside LEMON and OR-Tools, as whole processes that read their
//! files.

mod applied;
mod families;
mod files;
mod peer;
mod standard;

use std::path::{Path, PathBuf};
use std::process::Command;

use coin_benches::{Bench, peak_bytes, run, time_text};

use crate::applied::{KINDS, Kind, USUAL, Variant};
use crate::families::Family;
use crate::peer::{PATIENCE, Peers, finish};
use crate::standard::Generator;

const FAMILIES: [(&str, Family, usize); 6] = [
    ("ring", families::ring, 50_000),
    ("ring-near", families::ring_near, 50_000),
    ("tree", families::tree, 50_000),
    ("grid", families::grid, 256 * 256),
    ("road", families::road, 256 * 256),
    ("random", families::random, 65_536),
];

/// Cases in which a simplex may stall, or a fast path may not apply.
const AWKWARD: [(&str, Family); 5] = [
    ("equal-costs", families::equal_costs),
    ("zero-costs", families::free_grid),
    ("pile", families::pile),
    ("thin-grid", families::thin_grid),
    ("road-near", families::road_near),
];

/// Networks like those of the standard suite, at its sizes.
const STANDARD: [(&str, Generator, usize); 8] = [
    ("tube", standard::tube, 1 << 14),
    ("long-grid", standard::long_grid, 1 << 16),
    ("wide-grid", standard::wide_grid, 1 << 16),
    ("square-grid", standard::square_grid, 1 << 16),
    ("grid-and-random", standard::grid_and_random, 1 << 16),
    ("sparse", standard::sparse, 1 << 16),
    ("low-supply", standard::low_supply, 1 << 16),
    ("dense", standard::dense, 1 << 13),
];

/// Writes an instance of this size, and gives the command that solves it.
type Prepare = fn(usize) -> Command;

/// Cases on which a simplex takes quadratic time.
const STALLS: [(&str, Prepare); 5] = [
    ("path", |nodes| files::flow_command(&files::network_file(&standard::path(nodes)))),
    ("double-line", |nodes| {
        files::flow_command(&files::network_file(&standard::double_line(nodes)))
    }),
    ("star-near", |seats| files::coin_command(&families::star_near(seats))),
    ("tree-near", |seats| files::coin_command(&families::tree_near(seats))),
    ("complete-near", |seats| files::coin_command(&families::complete_near(seats))),
];

fn main() {
    let mut bench = Bench::new("flow");
    let shrink = if bench.is_quick() { 64 } else { 1 };
    let (lemon, both) = (&Peers::lemon(), &Peers::lemon().and_or_tools());
    if let Some(folder) = std::env::var_os("COIN_BENCH_DIMACS") {
        let files = files::dimacs_files(Path::new(&folder)).into_iter();
        suite(
            &mut bench,
            "dimacs",
            files.map(|(name, path)| (name, move || files::unpacked(&path))),
            both,
        );
    }
    let generated = STANDARD.map(|(name, generate, nodes)| {
        (name.to_owned(), move || files::network_file(&generate(nodes / shrink)))
    });
    suite(&mut bench, "standard", generated, lemon);
    let usual = Variant { size: (USUAL.size / shrink).max(2), ..USUAL };
    let generated = KINDS.map(|(name, kind)| {
        (name.to_owned(), move || files::network_file(&applied::generate(kind, usual)))
    });
    suite(&mut bench, "applied", generated, both);
    for (name, kind) in KINDS {
        sweep(&bench, name, kind, Variant { size: usual.size.div_ceil(4), ..usual }, lemon);
    }
    for (name, prepare) in STALLS {
        stall(&mut bench, name, prepare, 40_000 / shrink);
    }
    for (name, family, seats) in FAMILIES {
        race(&mut bench, "lemon", name, family, seats / shrink, lemon);
    }
    race(&mut bench, "large", "grid", families::grid, 512 * 512 / shrink, lemon);
    race(&mut bench, "large", "random", families::random, 1_000_000 / shrink, lemon);
    for (name, family) in AWKWARD {
        race(&mut bench, "awkward", name, family, 200 * 200 / shrink, lemon);
    }
    for (name, family, _) in FAMILIES {
        memory(&bench, name, family, 100_000 / shrink);
        for seats in [10_000, 100_000, 1_000_000] {
            growth(&bench, name, family, seats / shrink);
        }
    }
}

fn race(bench: &mut Bench, group: &str, name: &str, family: Family, seats: usize, peers: &Peers) {
    let case = format!("{group}/{name}-{seats}");
    if !bench.wants(&case) {
        return;
    }
    let problem = family(seats);
    let command = files::coin_command(&problem);
    peers.beside(bench, &case, command, &files::dimacs(&problem));
}

/// Races on each file, and records the geometric mean of the ratios.
fn suite(
    bench: &mut Bench,
    group: &str,
    cases: impl IntoIterator<Item = (String, impl FnOnce() -> PathBuf)>,
    peers: &Peers,
) {
    let mut logs = Vec::new();
    for (name, prepare) in cases {
        let case = format!("{group}/{name}");
        if bench.wants(&case) {
            let file = prepare();
            logs.extend(peers.beside(bench, &case, files::flow_command(&file), &file).map(f64::ln));
        }
    }
    if logs.len() > 1 {
        let mean = (logs.iter().sum::<f64>() / logs.len() as f64).exp();
        bench.note(
            &format!("{group}/geometric-mean"),
            &format!("{mean:.2}× on {} files", logs.len()),
        );
    }
}

/// Looks for cliffs: changes one thing at a time, and records the ratio to the peers for each.
fn sweep(bench: &Bench, name: &str, kind: Kind, base: Variant, peers: &Peers) {
    let case = format!("sweep/{name}");
    if !bench.wants(&case) {
        return;
    }
    let variants = [
        ("seed", Variant { seed: 2, ..base }),
        ("small", Variant { size: base.size.div_ceil(4), ..base }),
        ("sparse", Variant { density: 40, ..base }),
        ("dense", Variant { density: 250, ..base }),
        ("tight", Variant { limits: 40, ..base }),
        ("loose", Variant { limits: 400, ..base }),
    ];
    let ratios = variants.into_iter().filter_map(|(label, variant)| {
        let file = files::network_file(&applied::generate(kind, variant));
        let (ours, cost) = finish(&mut files::flow_command(&file))?;
        let (theirs, _) = peers.fastest(&file, &cost, PATIENCE)?;
        Some(format!("{label} {:.1}×", theirs / ours))
    });
    bench.note(&case, &ratios.collect::<Vec<_>>().join(", "));
}

/// Times a case at two sizes, one four times the other.
fn stall(bench: &mut Bench, name: &str, prepare: Prepare, size: usize) {
    let case = format!("stalls/{name}");
    if bench.wants(&case) {
        let [small, large] = [size, 4 * size].map(|size| {
            let mut command = prepare(size);
            bench.time(&format!("{case}-{size}"), || run(&mut command)).0
        });
        let (times, growth) = ([small, large].map(time_text).join(", then "), large / small);
        bench.note(&case, &format!("{times}: {growth:.1}× for 4× the size"));
    }
}

/// The peak memory of the whole process, less that of a tiny run, for each link.
fn memory(bench: &Bench, name: &str, family: Family, seats: usize) {
    let case = format!("memory/{name}-{seats}");
    if !bench.wants(&case) {
        return;
    }
    let (problem, idle) = (family(seats), peak_bytes(&files::coin_command(&family(4))));
    let figure = match peak_bytes(&files::coin_command(&problem)).zip(idle) {
        Some((peak, idle)) => {
            format!("{} bytes a link", peak.saturating_sub(idle) / problem.roads.len() as u64)
        }
        None => "GNU time is not installed".to_owned(),
    };
    bench.note(&case, &figure);
}

fn growth(bench: &Bench, name: &str, family: Family, seats: usize) {
    let case = format!("growth/{seats}/{name}");
    if !bench.wants(&case) {
        return;
    }
    let mut command = files::coin_command(&family(seats));
    let finished = finish(command.arg("--timeout").arg(PATIENCE.to_string()));
    bench.note(&case, &finished.map_or(format!("over {PATIENCE} s"), |run| time_text(run.0)));
}
