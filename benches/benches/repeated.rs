//! The repeated games. No other tool finds these answers, so the figures stand alone; the pact is
//! timed at two sizes, to show that it is linear.

use std::process::Command;

use coin_benches::{Bench, coin_binary, run, time_text};
use coin_core::{Budget, Instance, Link, Topology};
use coin_repeated::{
    Assessment, Automaton, Donation, Exponent, Horizon, Pact, Pair, Population, State,
};

const MEAN_HOLDING: i64 = 1000;

fn main() {
    let mut bench = Bench::new("repeated");
    reports(&mut bench);
    let shrink = if bench.is_quick() { 10 } else { 1 };
    for states in [8, 16, if bench.is_quick() { 20 } else { 32 }] {
        automata(&mut bench, states);
    }
    critical_ratios(&mut bench, 1000 / shrink);
    let seats = if bench.is_quick() { 12 } else { 16 };
    fixations(&mut bench, seats);
    for (rows, seats) in [(1000, 1000), (10_000, 1000), (1000, 10_000)] {
        pact_of_rows(&mut bench, rows / shrink, seats / shrink);
    }
    for seats in [100_000, 1_000_000] {
        pact_of_rotations(&mut bench, seats / shrink);
    }
}

/// The whole command, from start to exit.
fn reports(bench: &mut Bench) {
    for (case, noise) in [("pair report", "0"), ("pair report with noise", "0.01")] {
        if bench.wants(case) {
            let mut command = Command::new(coin_binary());
            command.args([
                "repeat",
                "pair",
                "--payoffs",
                "5,3,1,0",
                "--discount",
                "0.9",
                "--noise",
                noise,
            ]);
            let (seconds, report) = bench.time(case, || run(&mut command));
            assert!(report.contains("win-stay-lose-shift"));
            bench.note(case, &time_text(seconds));
        }
    }
}

/// Two random automata: their payoffs, verdicts and whatever ranges their size allows.
fn automata(bench: &mut Bench, size: usize) {
    let case = format!("two automata of {size} states with noise");
    if bench.wants(&case) {
        let mut random = fastrand::Rng::with_seed(3);
        let entries = [(); 2].map(|()| {
            let states = (0..size).map(|index| {
                let next = [(); 4].map(|()| random.usize(..size));
                State::new(index.to_string(), random.i64(0..2).into(), next).unwrap()
            });
            Automaton::new(states.collect()).unwrap()
        });
        let pair =
            Pair::new("5,3,1,0".parse().unwrap()).with_noise("0.01".parse().unwrap()).unwrap();
        let horizon = Horizon::Discounted("0.9".parse().unwrap());
        let (seconds, study) =
            bench.time(&case, || pair.study(&entries, &horizon, &Budget::default()).unwrap());
        let ranges = study.ranges().iter().filter(|ranges| ranges.nash().is_ok()).count();
        bench.note(&case, &format!("{} (ranges for {ranges})", time_text(seconds)));
    }
}

/// Walks mix quickly on the random graphs, slowly on the line, and slowest on the lollipop.
fn populations(seats: usize) -> [(&'static str, Population); 4] {
    let mut random = fastrand::Rng::with_seed(4);
    let pairs = |seats: usize| (0..seats).flat_map(|a| (0..a).map(move |b| (a, b)));
    let path = |first: usize| (first..seats).map(|seat| (seat - 1, seat));
    let mut random_graph = |chance: f64| -> Vec<_> {
        pairs(seats).filter(|_| random.f64() < chance).chain(path(1)).collect()
    };
    [
        ("sparse random graph", random_graph(4.0 / seats as f64)),
        ("dense random graph", random_graph(0.5)),
        ("line", path(1).collect()),
        ("lollipop", pairs(seats / 2).chain(path(seats / 2)).collect()),
    ]
    .map(|(name, links)| {
        let graph = Topology::graph(seats, links.into_iter().map(|(a, b)| Link::new(a, b, 1)));
        (name, Population::new(&graph.unwrap(), None, &Budget::default()).unwrap())
    })
}

fn critical_ratios(bench: &mut Bench, seats: usize) {
    for (name, population) in populations(seats) {
        let case = format!("critical ratio, {name} of {seats} seats");
        if bench.wants(&case) {
            let (seconds, ratio) =
                bench.time(&case, || population.critical_ratio(&Budget::default()));
            assert!(ratio.unwrap().is_some());
            bench.note(&case, &time_text(seconds));
        }
    }
}

fn fixations(bench: &mut Bench, seats: usize) {
    let donation =
        Donation::new(5.into(), 1.into()).with_selection("0.1".parse().unwrap()).unwrap();
    for (name, population) in populations(seats) {
        let case = format!("fixation, {name} of {seats} seats");
        if bench.wants(&case) {
            let (seconds, fixation) =
                bench.time(&case, || population.fixation(&donation, &Budget::default()));
            assert!(fixation.unwrap().chance() > 0.0);
            bench.note(&case, &time_text(seconds));
        }
    }
}

fn random_ring(random: &mut fastrand::Rng, seats: usize) -> Instance<'static> {
    let mut holdings = vec![MEAN_HOLDING; seats];
    for pair in holdings.chunks_exact_mut(2) {
        let shift = random.i64(0..=MEAN_HOLDING);
        pair.copy_from_slice(&[MEAN_HOLDING + shift, MEAN_HOLDING - shift]);
    }
    random.shuffle(&mut holdings);
    Instance::new(Topology::ring(seats).unwrap(), holdings).unwrap()
}

fn pact_of_rows(bench: &mut Bench, rows: usize, seats: usize) {
    let case = format!("pact, {rows} rows of {seats} seats");
    if bench.wants(&case) {
        let mut random = fastrand::Rng::with_seed(1);
        let rings: Vec<_> = (0..rows).map(|_| random_ring(&mut random, seats)).collect();
        time_pact(bench, &case, rows * seats, |budget| {
            let mut pact = Pact::new(Exponent::default());
            for ring in &rings {
                pact.add_row(&coin_greedy::median(ring).unwrap(), budget).unwrap();
            }
            pact.assess(budget).unwrap()
        });
    }
}

fn pact_of_rotations(bench: &mut Bench, seats: usize) {
    let case = format!("pact, rotations of {seats} seats");
    if bench.wants(&case) {
        let ring = random_ring(&mut fastrand::Rng::with_seed(2), seats);
        time_pact(bench, &case, seats, |budget| {
            let plan = coin_greedy::median(&ring).unwrap();
            Pact::assess_rotations(&plan, &Exponent::default(), budget).unwrap()
        });
    }
}

/// Solving the rows is part of the time.
fn time_pact(
    bench: &mut Bench,
    case: &str,
    holdings: usize,
    assess: impl Fn(&Budget) -> Assessment,
) {
    let (seconds, assessment) = bench.time(case, || assess(&Budget::default()));
    assert!(assessment.weakest_seat().is_some());
    let each = seconds * 1e9 / holdings as f64;
    bench.note(case, &format!("{} ({each:.0} ns a holding)", time_text(seconds)));
}
