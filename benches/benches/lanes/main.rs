//! Plans with vehicles and packs: the whole `coin` process, beside HiGHS on the exported model.

mod families;

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use coin_benches::{Bench, coin_binary, peak_bytes, run, scratch_file, size_text, time_text};

use crate::families::{Input, chain, chain_input, fixed_charge, fixed_input, stations};

const CHAIN_RULES: [(&str, &str); 2] = [("fixed", "--column pack="), ("loads", "--load 60")];
const ALL_RULES: &str =
    "--load 600 --vehicles 6 --min-shipment 6 --max-lanes 1500 --max-moved 600000";
/// As much search as fits into half a minute.
const HALF_A_MINUTE: &str = "--effort 100 --timeout 29.5";

struct Lanes {
    bench: Bench,
    has_highs: bool,
}

fn coin(input: &Input, options: &str) -> Command {
    let mut command = Command::new(coin_binary());
    command.arg("solve").args(input).args(options.split_whitespace());
    command
}

/// The first number that follows `"name":`.
fn field(json: &str, name: &str) -> Option<f64> {
    let (_, rest) = json.split_once(&format!("\"{name}\":"))?;
    rest.split([',', '}']).next()?.trim().parse().ok()
}

impl Lanes {
    /// One run with `rules` and `search`, and one of HiGHS for `seconds` unless that is 0.
    fn case(
        &self,
        name: &str,
        input: impl FnOnce() -> Input,
        [rules, search]: [&str; 2],
        seconds: u32,
    ) {
        if !self.bench.wants(name) {
            return;
        }
        let is_quick = self.bench.is_quick();
        let (input, search) = (input(), if is_quick { "--effort 0.02" } else { search });
        let began = Instant::now();
        let json = run(&mut coin(&input, &format!("{rules} {search} --format json")));
        let time = time_text(began.elapsed().as_secs_f64());
        let cost = field(&json, "cost").expect("a cost");
        let bound = field(&json, "bound").unwrap_or(cost);
        let gap = 100.0 * (cost / bound - 1.0);
        self.bench.note(name, &format!("{cost} in {time}, {gap:.1}% above its bound"));
        if self.has_highs && seconds > 0 {
            let (model, seconds) = (scratch_file("lanes.mps"), if is_quick { 1 } else { seconds });
            run(coin(&input, &format!("{rules} --effort 0.001 --export")).arg(&model));
            let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("peers/highs.py");
            let output =
                run(Command::new("python3").arg(script).arg(model).arg(seconds.to_string()));
            let figures: Vec<f64> =
                output.split(' ').map(|it| it.parse().expect("a number")).collect();
            assert!(figures[0] > bound - 0.01 && figures[1] < cost + 0.01, "a bound is wrong");
            let figure = format!("{} in {seconds} s, with a bound of {}", figures[0], figures[1]);
            self.bench.note(&format!("{name}, HiGHS"), &figure);
        }
    }

    /// Takes each `NAME-seats.csv` with its `NAME-lanes.csv`, and a `stock.csv` with its
    /// `products.csv` and `lanes.csv`.
    fn folder(&self, folder: &Path) {
        let entries = folder.read_dir().expect("the folder is readable").flatten();
        let mut names: Vec<String> =
            entries.filter_map(|it| it.file_name().into_string().ok()).collect();
        names.sort();
        for name in names.iter().filter_map(|name| name.strip_suffix("-seats.csv")) {
            let files = ["seats", "lanes"].map(|part| folder.join(format!("{name}-{part}.csv")));
            self.case(&format!("folder/{name}"), || fixed_input(&files), ["", HALF_A_MINUTE], 30);
        }
        let files = ["stock.csv", "products.csv", "lanes.csv"].map(|name| folder.join(name));
        for (name, rules) in CHAIN_RULES.into_iter().filter(|_| files[0].exists()) {
            self.case(&format!("folder/chain, {name}"), || chain_input(&files), [rules, ""], 60);
        }
    }
}

fn main() {
    let import = Command::new("python3").args(["-c", "import highspy"]).output();
    let lanes =
        Lanes { bench: Bench::new("lanes"), has_highs: import.is_ok_and(|it| it.status.success()) };
    if !lanes.has_highs {
        println!("highspy is not installed");
    }
    let shrink = if lanes.bench.is_quick() { 10 } else { 1 };
    if let Some(folder) = std::env::var_os("COIN_BENCH_LANES") {
        lanes.folder(Path::new(&folder));
    }
    for (shops, products, seconds) in [(5, 4, 60), (8, 6, 60), (40, 30, 60), (100, 300 / shrink, 0)]
    {
        for (name, rules) in CHAIN_RULES {
            let name = format!("chain {shops} x {products}, {name}");
            lanes.case(&name, || chain(shops, products, 8, 1), [rules, ""], seconds);
        }
    }
    let largest = || chain(200, 2000 / shrink, 9, 1);
    lanes.case("largest chain, all rules", largest, [ALL_RULES, ""], 0);
    if lanes.bench.wants("memory of the largest chain") {
        let peak =
            peak_bytes(&coin(&largest(), &format!("{ALL_RULES} --effort 0.01 --format json")));
        lanes
            .bench
            .note("memory of the largest chain", &peak.map_or("needs GNU time".into(), size_text));
    }
    lanes.case("fixed charge 50 x 100", || fixed_charge(50, 800, 1), ["", ""], 30);
    for goal in ["best-effort", "fair"] {
        let rules = format!("--goal {goal} --max-moved {}", 6000 / shrink);
        lanes.case(&format!("5000 points, {goal}"), || stations(5000 / shrink, 1), [&rules, ""], 0);
    }
}
