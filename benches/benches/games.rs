//! Impartial games: octal tables, the divisor sieve, the general memo, misère quotients and graphs.

use std::collections::HashMap;
use std::process::Command;

use coin_benches::{Bench, peak_growth, run, time_text};
use impartial::{
    Budget, GameGraph, HeapGame, Level, Memo, Misere, Nimber, Options, Quotient, Ruleset, Solver,
};

fn main() {
    let mut bench = Bench::new("games");
    // First, while the allocator holds no spare memory that would hide the peak.
    divisor_growth(&mut bench);
    octal(&mut bench);
    divisor_against_trial(&mut bench);
    let (side, coins) = if bench.is_quick() { (300, 12) } else { (2000, 54) };
    memo(&mut bench, "two heaps", &TwoHeaps, (side, side));
    memo(&mut bench, "level", &Level, vec![coins, 0, 0, 0, 0, 0]);
    quotients(&mut bench);
    kayles_against_search(&mut bench);
    graphs(&mut bench);
}

fn quotient(code: &str, last: u64) -> Quotient {
    let mut quotient = Quotient::new(HeapGame::octal(code).unwrap());
    quotient.extend_to(last, &Budget::default()).unwrap();
    quotient
}

/// From nothing to a proved period or, for Dawson's Kayles, to a given heap.
fn quotients(bench: &mut Bench) {
    let solved = ["0.123", "0.77", "0.15", "0.115", "0.152", "0.644"].map(|code| (code, u64::MAX));
    let partial = [26, 30, 32].map(|last| ("0.07", last));
    for (code, last) in solved.into_iter().chain(partial).take(if bench.is_quick() { 5 } else { 9 })
    {
        let reach = if last == u64::MAX { String::new() } else { format!(" to heap {last}") };
        let case = format!("quotient of {code}{reach}");
        if bench.wants(&case) {
            let (seconds, found) = bench.time(&case, || quotient(code, last));
            let period = found.period().map(|proved| format!(", period {}", proved.period()));
            let figure = format!("{}, order {}", time_text(seconds), found.order());
            bench.note(&case, &(figure + &period.unwrap_or_default()));
        }
    }
}

fn kayles_against_search(bench: &mut Bench) {
    let heaps = if bench.is_quick() { [10, 11, 12] } else { [19, 20, 21] };
    let case = format!("misère Kayles {heaps:?}");
    if !bench.wants(&case) {
        return;
    }
    let (ours, outcome) = bench.time(&case, || quotient("0.77", heaps[2]).outcome(&heaps));
    let (theirs, expected) = bench.time(&format!("{case}, search"), || {
        Misere::new(HeapGame::octal("0.77").unwrap()).outcome(&heaps, &Budget::default()).ok()
    });
    assert_eq!(outcome, expected);
    bench.compare(&case, ours, "the search of whole sums", theirs);
}

/// Random moves, five a vertex; with cycles, one in a hundred leads backwards.
fn graphs(bench: &mut Bench) {
    let count = if bench.is_quick() { 50_000 } else { 1_000_000 };
    for (kind, backwards) in [("without", 0), ("with", 1)] {
        let case = format!("graph of {count} moves {kind} cycles");
        if !bench.wants(&case) {
            continue;
        }
        let (vertices, mut rng) = (count / 5, fastrand::Rng::with_seed(1));
        let step = |_| {
            let to = rng.usize(1..vertices);
            let from = rng.usize(..to);
            if rng.u8(..100) < backwards { (to, from) } else { (from, to) }
        };
        let moves: Vec<(usize, usize)> = (0..count).map(step).collect();
        let (seconds, _) = bench.time(&case, || {
            let graph = GameGraph::new(vertices, moves.iter().copied()).unwrap();
            let mut solver = Solver::new(graph.into(), &Options::default()).unwrap();
            solver.analyse(&[0, 1, 2], &Budget::default()).unwrap().outcome()
        });
        bench.note(&case, &time_text(seconds));
    }
}

/// Reads every value, so that one which comes from a period is paid for too.
fn checksum(game: &HeapGame, last: u64) -> u64 {
    game.table(last, &Budget::default()).unwrap().values().map(Nimber::get).sum()
}

fn octal(bench: &mut Bench) {
    let installed = Command::new("ogsolve").arg("--version").output().is_ok();
    // The period of 0.16 is proved just past 500,000 values, so that case has no help from it.
    for (code, last) in [("0.6", 1_000_000), ("0.16", 1_000_000), ("0.16", 500_000)] {
        let last = if bench.is_quick() { last / 20 } else { last };
        let case = format!("octal {code} to {last}");
        if !bench.wants(&case) {
            continue;
        }
        let game = HeapGame::octal(code).unwrap();
        let (ours, _) = bench.time(&case, || checksum(&game, last));
        if installed {
            let mut peer = Command::new("ogsolve");
            peer.args([code, "-m", "rc2", "-n", &last.to_string()]);
            let (theirs, _) = bench.time(&format!("{case}, ogsolve"), || run(&mut peer));
            bench.compare(&case, ours, "ogsolve -m rc2", theirs);
        } else {
            bench.note(&case, &format!("{} (ogsolve is not installed)", time_text(ours)));
        }
    }
}

fn divisor_against_trial(bench: &mut Bench) {
    let last: u32 = if bench.is_quick() { 10_000 } else { 100_000 };
    let case = format!("divisor table to {last}");
    if !bench.wants(&case) {
        return;
    }
    let (ours, sum) = bench.time(&case, || checksum(&HeapGame::divisor(), last.into()));
    let (theirs, expected) = bench.time(&format!("{case}, every x"), || {
        let mut values = vec![0_u8; last as usize + 1];
        for n in 1..=last {
            let steps = (1..n).filter(|&x| n.is_multiple_of(x));
            let seen = steps.fold(0_u64, |seen, x| seen | 1 << values[(n - x) as usize]);
            values[n as usize] = seen.trailing_ones() as u8;
        }
        values.into_iter().map(u64::from).sum::<u64>()
    });
    assert_eq!(sum, expected);
    bench.compare(&case, ours, "trying every x", theirs);
}

fn divisor_growth(bench: &mut Bench) {
    for power in if bench.is_quick() { 5..=6 } else { 6..=8 } {
        let (case, last) = (format!("divisor growth 10^{power}"), 10_u64.pow(power));
        if !bench.wants(&case) {
            continue;
        }
        let table = || checksum(&HeapGame::divisor(), last);
        let (_, bytes) = peak_growth(table);
        let (seconds, sum) = bench.time(&case, table);
        // Legendre's formula for the exponent of 2 in N!.
        assert_eq!(sum, last - u64::from(last.count_ones()));
        let heaps = last as f64;
        let pace = seconds * 1e9 / (heaps * heaps.ln());
        let memory = bytes.map(|bytes| format!(", {:.2} bytes a heap", bytes as f64 / heaps));
        let figure = format!("{}, {pace:.2} ns × N ln N", time_text(seconds));
        bench.note(&case, &(figure + &memory.unwrap_or_default()));
    }
}

/// Take 1, 3 or 4 coins from either heap, or 1 or 2 from both.
struct TwoHeaps;

impl Ruleset for TwoHeaps {
    type Position = (u32, u32);

    fn moves(&self, &(a, b): &(u32, u32), mut visit: impl FnMut(&[(u32, u32)])) {
        for (x, y) in [(1, 0), (3, 0), (4, 0), (0, 1), (0, 3), (0, 4), (1, 1), (2, 2)] {
            if x <= a && y <= b {
                visit(&[(a - x, b - y)]);
            }
        }
    }
}

/// Plain recursion, with the same moves and no allocation of its own.
fn recurse<R: Ruleset>(rules: &R, at: &R::Position, known: &mut HashMap<R::Position, u32>) -> u32 {
    if let Some(&value) = known.get(at) {
        return value;
    }
    let mut seen = 0_u64;
    rules.moves(at, |parts| {
        seen |= 1 << parts.iter().fold(0, |sum, part| sum ^ recurse(rules, part, known));
    });
    known.insert(at.clone(), seen.trailing_ones());
    seen.trailing_ones()
}

fn memo<R: Ruleset>(bench: &mut Bench, name: &str, rules: &R, start: R::Position) {
    let case = format!("memo on {name}");
    if !bench.wants(&case) {
        return;
    }
    let (ours, found) = bench.time(&case, || {
        let mut memo = Memo::new(rules);
        (memo.grundy(&start, &Budget::default()).unwrap().get(), memo.position_count())
    });
    let (theirs, expected) = bench.time(&format!("{case}, recursion"), || {
        let mut known = HashMap::new();
        (u64::from(recurse(rules, &start, &mut known)), known.len())
    });
    assert_eq!(found, expected);
    let case = format!("{case}, {} positions", found.1);
    bench.compare(&case, ours, "recursion over HashMap", theirs);
}
