//! `coin-search` beside `pathfinding`, which gets a position packed in one word and allocates
//! nothing for a move.

mod packed_ring;
mod puzzle;
mod weighted;

use std::process::Command;

use coin_benches::{Bench, peak_growth, size_text, time_text};
use coin_core::{Budget, Goal, Instance, Targets, Topology};
use coin_search::coins::{self, Method, Options};

use crate::packed_ring::PackedRing;
use crate::puzzle::Puzzle;

/// Set in a copy of this program that only reports the memory of one side of one race.
const WEIGHED_SIDE: &str = "COIN_BENCH_WEIGHED_SIDE";

fn main() {
    let mut bench = Bench::new("search");
    for (case, method) in [("bfs", Method::Bfs), ("bidirectional", Method::Bidirectional)] {
        if bench.wants(case) {
            ring_search(&mut bench, case, method);
        }
    }
    for (case, run) in [
        ("puzzle", puzzle as fn(&mut Bench)),
        ("small", small),
        ("dijkstra coins", weighted::coins),
        ("dijkstra tiles", weighted::tiles),
        ("dijkstra terrain", weighted::terrain),
        ("sweep", sweep),
        ("threads", threads),
    ] {
        if bench.wants(case) {
            run(&mut bench);
        }
    }
}

fn ring(holdings: Vec<i64>) -> Instance<'static> {
    let builder = Instance::builder(Topology::ring(holdings.len()).unwrap(), holdings);
    builder.with_goal(Goal::near(Targets::equal())).build().unwrap()
}

fn piled(seats: usize, coins: i64) -> Instance<'static> {
    ring((0..seats).map(|seat| if seat == 0 { coins } else { 0 }).collect())
}

/// Compares time and peak memory. Both searches give the number of moves or the cost, which must agree.
fn race(bench: &mut Bench, case: &str, ours: impl Fn() -> usize, theirs: impl Fn() -> usize) {
    offer_for_weighing("ours", &ours);
    offer_for_weighing("theirs", &theirs);
    let (our_time, moves) = bench.time(case, ours);
    let (their_time, their_moves) = bench.time(&format!("{case} pathfinding"), theirs);
    assert_eq!(moves, their_moves);
    bench.compare(case, our_time, "pathfinding", their_time);
    if let Some((ours, theirs)) = weigh(bench, case, "ours").zip(weigh(bench, case, "theirs")) {
        bench.compare_memory(&format!("{case} memory"), ours, "pathfinding", theirs);
    }
}

/// The peak memory of one side, in a fresh process that cannot reuse what earlier work freed.
fn weigh(bench: &Bench, case: &str, side: &str) -> Option<u64> {
    let mut command = Command::new(std::env::current_exe().ok()?);
    command.arg(case).args(bench.is_quick().then_some("--quick")).env(WEIGHED_SIDE, side);
    coin_benches::run(&mut command).parse().ok()
}

/// If this process was started to weigh `side`, does so and ends.
fn offer_for_weighing<T>(side: &str, work: impl FnOnce() -> T) {
    if std::env::var(WEIGHED_SIDE).is_ok_and(|wanted| wanted == side) {
        peak_growth(work).1.inspect(|bytes| println!("{bytes}"));
        std::process::exit(0);
    }
}

fn ring_search(bench: &mut Bench, case: &str, method: Method) {
    let each = if bench.is_quick() { 1 } else { 2 };
    let holdings = [10 * each - 1, 1, 0, 0, 0, 0, 0, 0, 0, 0];
    let (instance, options) = (ring(holdings.to_vec()), Options::default().with_method(method));
    let (start, goal) = (PackedRing::new(holdings), PackedRing::new([each; 10]));
    let ours = || coins::solve(&instance, &options, &Budget::default()).unwrap().moves().len();
    let theirs = || {
        let moves = |position: &PackedRing| position.successors();
        let path = match method {
            Method::Bfs => pathfinding::prelude::bfs(&start, moves, |&position| position == goal),
            _ => pathfinding::prelude::bfs_bidirectional(&start, &goal, moves, moves),
        };
        path.unwrap().len() - 1
    };
    race(bench, case, ours, theirs);
}

fn puzzle(bench: &mut Bench) {
    let goal = Puzzle::first_at_distance(if bench.is_quick() { 18 } else { 27 });
    let search = || coin_search::bfs(&Puzzle, Puzzle::SOLVED, |&at| at == goal, &Budget::default());
    let theirs = || {
        let slides = |&board: &u64| Puzzle::slides(board);
        pathfinding::prelude::bfs(&Puzzle::SOLVED, slides, |&at| at == goal).unwrap().len() - 1
    };
    race(bench, "puzzle", || search().unwrap().length(), theirs);
    bench.note("puzzle states", &search().unwrap().statistics().state_count().to_string());
}

fn small(bench: &mut Bench) {
    for distance in [6, 12, 18, 21] {
        let (goal, budget) = (Puzzle::first_at_distance(distance), Budget::default());
        let search =
            || coin_search::bfs(&Puzzle, Puzzle::SOLVED, |&at| at == goal, &budget).unwrap();
        let case = format!("small, {} states", search().statistics().state_count());
        let (ours, _) = bench.time(&case, search);
        let (theirs, path) = bench.time(&format!("{case} pathfinding"), || {
            pathfinding::prelude::bfs(&Puzzle::SOLVED, |&at| Puzzle::slides(at), |&at| at == goal)
        });
        assert_eq!(path.unwrap().len(), distance + 1);
        bench.compare(&case, ours, "pathfinding", theirs);
    }
}

fn sweep(bench: &mut Bench) {
    let (size, positions) = if bench.is_quick() { (12, 1_352_078) } else { (16, 300_540_195) };
    let instance = piled(size, size as i64);
    let sweep = || coins::sweep(&instance, &Budget::default()).unwrap().statistics().state_count();
    offer_for_weighing("ours", sweep);
    let (seconds, states) = bench.time("sweep", sweep);
    assert_eq!(states, positions);
    let memory = weigh(bench, "sweep", "ours").map_or("unknown memory".into(), size_text);
    let figure = format!("{}, {memory}", time_text(seconds));
    bench.note(&format!("sweep of {positions} positions"), &figure);
}

fn threads(bench: &mut Bench) {
    let instance = if bench.is_quick() { piled(12, 12) } else { piled(14, 16) };
    let coins = || coins::sweep(&instance, &Budget::default()).unwrap().statistics();
    two_against_one(bench, "threads, coin sweep", coins);
    let goal = Puzzle::first_at_distance(if bench.is_quick() { 18 } else { 27 });
    let search = || coin_search::bfs(&Puzzle, Puzzle::SOLVED, |&at| at == goal, &Budget::default());
    two_against_one(bench, "threads, puzzle", || search().unwrap().statistics());
}

fn two_against_one(
    bench: &mut Bench,
    case: &str,
    work: impl Fn() -> coin_search::Statistics + Sync,
) {
    let [(one, alone), (two, shared)] = [1, 2].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        bench.time(&format!("{case} on {threads}"), || pool.install(&work))
    });
    assert_eq!(alone, shared);
    bench.compare(case, two, "one thread", one);
}
