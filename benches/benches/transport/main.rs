//! Matrices and points, beside POT and LEMON.

mod families;
mod products;

use std::path::Path;
use std::process::Command;

use coin_benches::{Bench, coin_binary, peak_bytes, run, scratch_file, size_text, time_text};
use coin_core::{Budget, Goal, Instance, Targets, Topology};
use fastrand::Rng;

use crate::families::Family;

/// The group, the family's name, the family, the distance, and the number of senders.
type Case = (&'static str, &'static str, Family, &'static str, usize);

const POINTS: [Case; 16] = [
    ("pot", "uniform", families::uniform, "squared", 10_000),
    ("pot", "clusters", families::clusters, "euclid", 10_000),
    ("pot", "clusters", families::clusters, "geo", 10_000),
    ("pot", "pictures", families::pictures, "squared", 64 * 64),
    ("growth", "uniform", families::uniform, "squared", 100_000),
    ("growth", "uniform", families::uniform, "euclid", 10_000),
    ("growth", "uniform", families::uniform, "euclid", 100_000),
    ("awkward", "stacked", families::stacked, "euclid", 10_000),
    ("awkward", "pile", families::pile, "euclid", 10_000),
    ("awkward", "line", families::line, "euclid", 10_000),
    ("awkward", "line", families::line, "manhattan", 10_000),
    ("awkward", "far", families::far, "euclid", 10_000),
    ("growth", "far", families::far, "euclid", 100_000),
    ("growth", "samples", families::samples, "euclid", 10_000),
    ("growth", "samples", families::samples, "euclid", 100_000),
    ("awkward", "far", families::far, "manhattan", 10_000),
];

fn main() {
    let mut bench = Bench::new("transport");
    let shrink = if bench.is_quick() { 4 } else { 1 };
    for (group, name, family, distance, senders) in POINTS {
        points(&mut bench, (group, name, family, distance, senders / (shrink * shrink)));
    }
    matrix(&mut bench, "random", 2000 / shrink, |rng, _| rng.u64(..1_000_000));
    matrix(&mut bench, "distances", 2000 / shrink, |_, distance| (distance * 1e5) as u64);
    for long in [6000, 60_000] {
        tableau(&mut bench, [long / shrink, 3]);
        tableau(&mut bench, [2, long / 4 / shrink]);
        products::scattered(&mut bench, long * 5 / shrink);
    }
    products::race(&mut bench, 2000 / (shrink * shrink), 200);
    products::race(&mut bench, 300 / shrink, 40);
}

/// The whole process, from a table of seats.
fn points(bench: &mut Bench, (group, name, family, distance, senders): Case) {
    let case = format!("{group}/{name}-{distance}-{senders}");
    if !bench.wants(&case) {
        return;
    }
    let seats = family(senders).file(distance == "geo");
    let mut command = Command::new(coin_binary());
    command.args(["solve", "--format", "cost", "--distance", distance, "-i"]).arg(&seats);
    if group == "pot" && distance != "geo" {
        // The peer's costs are rounded likewise.
        command.args(["--round", "6"]);
    }
    let (ours, cost) = bench.time(&case, || run(&mut command));
    if let Some(bytes) = (name == "uniform").then(|| peak_bytes(&command)).flatten() {
        bench.note(&format!("{case}/memory"), &size_text(bytes));
    }
    match group {
        "pot" => {
            beside_pot(bench, &case, (ours, cost.parse().expect("a cost")), distance, &[&seats])
        }
        _ => bench.note(&case, &time_text(ours)),
    }
}

/// The whole process, from a tableau whose longer side has one coin a seat.
fn tableau(bench: &mut Bench, [rows, columns]: [usize; 2]) {
    let case = format!("tableau/{rows}x{columns}");
    if !bench.wants(&case) {
        return;
    }
    let (rng, coins) = (&mut Rng::with_seed(6), rows.max(columns));
    let line = |name: String, cells: &mut dyn FnMut(usize) -> String, last: String| {
        format!("{name},{},{last}\n", (0..columns).map(cells).collect::<Vec<_>>().join(","))
    };
    let mut text = line("from".into(), &mut |column| format!("C{column}"), "Supply".into());
    for row in 0..rows {
        let supply = coins.div_ceil(rows).to_string();
        text += &line(format!("R{row}"), &mut |_| rng.u32(1..100).to_string(), supply);
    }
    text += &line("Demand".into(), &mut |_| (coins / columns).to_string(), String::new());
    let path = scratch_file("transport-tableau.csv");
    std::fs::write(&path, text).expect("the target folder is writable");
    let mut command = Command::new(coin_binary());
    command.args(["solve", "--format", "cost", "-i"]).arg(&path);
    time_and_memory(bench, &case, &mut command);
}

fn time_and_memory(bench: &mut Bench, case: &str, command: &mut Command) {
    let (seconds, _) = bench.time(case, || run(command));
    let memory = peak_bytes(command).map_or(String::new(), |it| format!(", {}", size_text(it)));
    bench.note(case, &(time_text(seconds) + &memory));
}

/// In memory, with the check of the proof. An `entry` may depend on the distance between two points.
fn matrix(bench: &mut Bench, name: &str, side: usize, entry: fn(&mut Rng, f64) -> u64) {
    let case = format!("matrix/{name}-{side}");
    if !bench.wants(&case) {
        return;
    }
    let (masses, rng) = (families::uniform(side), &mut Rng::with_seed(5));
    let (senders, receivers) = masses.points.split_at(side);
    let distances =
        senders.iter().flat_map(|[x, y]| receivers.iter().map(move |[u, v]| (x - u).hypot(y - v)));
    let costs: Vec<u64> = distances.map(|distance| entry(rng, distance)).collect();
    let (holdings, targets): (Vec<i64>, Vec<i64>) = masses.ends().unzip();
    let (ours, cost) = bench.time(&case, || {
        let topology = Topology::tableau(side, side, costs.iter().copied().map(Some)).unwrap();
        let goal = Goal::exact(Targets::given(targets.clone()));
        let instance = Instance::builder(topology, &holdings).with_goal(goal).build().unwrap();
        coin_flow::solve(&instance, &Budget::default()).unwrap().cost()
    });
    let path = scratch_file("transport-costs.bin");
    let bytes: Vec<u8> = costs.iter().flat_map(|&cost| (cost as f64).to_ne_bytes()).collect();
    std::fs::write(&path, bytes).expect("the target folder is writable");
    beside_pot(bench, &case, (ours, cost as f64), "matrix", &[&masses.file(false), &path]);
}

/// Runs POT once, if the `python3` on the path has it, and checks that it finds the same cost.
fn beside_pot(bench: &Bench, case: &str, (ours, cost): (f64, f64), kind: &str, files: &[&Path]) {
    let import = Command::new("python3").args(["-c", "import ot"]).output();
    if !import.is_ok_and(|import| import.status.success()) {
        return bench.note(case, &format!("{} (POT is not installed)", time_text(ours)));
    }
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("peers/pot.py");
    let output = run(Command::new("python3").arg(script).arg(kind).args(files));
    let figures: Vec<f64> = output.split(' ').map(|word| word.parse().expect("a number")).collect();
    // POT's distances are floats, so a few of them round the other way.
    assert!(
        (figures[1] - cost).abs() <= 1e-7 * cost,
        "{case}: {cost}, but POT found {}",
        figures[1]
    );
    bench.compare(case, ours, "POT", figures[0]);
}
