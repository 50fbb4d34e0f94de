//! Dijkstra's method: on coins, and through closures that both sides share.

use coin_benches::Bench;
use coin_core::{Budget, Instance, Topology};
use coin_search::coins::{Method, Options};
use coin_search::{dijkstra, from_fn};

use crate::packed_ring::PackedRing;
use crate::puzzle::Puzzle;
use crate::race;

/// A ring of ten seats, with a cost from 1 to 9 for each link and direction.
pub(crate) fn coins(bench: &mut Bench) {
    let mut random = fastrand::Rng::with_seed(1);
    let costs: [[u64; 2]; 10] = std::array::from_fn(|_| [random.u64(1..10), random.u64(1..10)]);
    let ring = Topology::ring(10).unwrap().with_costs(costs.map(|[onwards, _]| onwards).to_vec());
    let ring = ring.unwrap().with_costs_back((1..=10).map(|to| costs[to % 10][1]).collect());
    let each = if bench.is_quick() { 1 } else { 2 };
    let holdings = [10 * each - 1, 1, 0, 0, 0, 0, 0, 0, 0, 0];
    let instance = Instance::new(ring.unwrap(), holdings.to_vec()).unwrap();
    let (options, budget) = (Options::default().with_method(Method::Dijkstra), Budget::default());
    let ours = || coin_search::coins::solve(&instance, &options, &budget).unwrap().plan().cost();
    let (start, goal) = (PackedRing::new(holdings), PackedRing::new([each; 10]));
    let theirs =
        || pathfinding::prelude::dijkstra(&start, |at| at.priced(&costs), |&at| at == goal);
    race(bench, "dijkstra coins", || ours() as usize, || theirs().unwrap().1 as usize);
}

/// The sliding puzzle, where moving a tile costs its number.
pub(crate) fn tiles(bench: &mut Bench) {
    let goal = Puzzle::first_at_distance(if bench.is_quick() { 12 } else { 18 });
    let moves = |&board: &u64| {
        Puzzle::slides(board).map(move |after| (after, board >> (4 * (after >> 48)) & 15))
    };
    race_closures(bench, "dijkstra tiles", Puzzle::SOLVED, goal, moves);
}

/// Corner to corner over a square, where each cell costs from 1 to 1,000 to enter.
pub(crate) fn terrain(bench: &mut Bench) {
    let (side, mut random) =
        (if bench.is_quick() { 300 } else { 1500 }, fastrand::Rng::with_seed(1));
    let heights: &Vec<u16> = &(0..side * side).map(|_| random.u16(1..=1000)).collect();
    let moves = |&(x, y): &(u32, u32)| {
        let around = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
        let inside = around.into_iter().filter(move |&(x, y)| x < side && y < side);
        inside.map(move |(x, y)| ((x, y), heights[(y * side + x) as usize].into()))
    };
    race_closures(bench, "dijkstra terrain", (0, 0), (side - 1, side - 1), moves);
}

fn race_closures<S: Copy + Eq + std::hash::Hash, I: Iterator<Item = (S, u64)>>(
    bench: &mut Bench,
    case: &str,
    start: S,
    goal: S,
    moves: impl Fn(&S) -> I + Copy,
) {
    let ours = || dijkstra(&from_fn(moves), start, |&at| at == goal, &Budget::default());
    let theirs = || pathfinding::prelude::dijkstra(&start, moves, |&at| at == goal);
    race(bench, case, || ours().unwrap().cost() as usize, || theirs().unwrap().1 as usize);
}
