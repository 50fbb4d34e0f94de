//! Memory, time, cancellation and progress.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use coin_core::{Instance, Topology};
use coin_search::coins::{self, Method, Options};
use coin_search::{Budget, Error, ErrorKind, Space};

use crate::coins::piled;

/// An endless binary tree, whose states each own `.0` bytes.
struct Tree(usize);

impl Space for Tree {
    type State = (u64, Vec<u8>);

    fn successors(&self, (node, _): &Self::State, visit: impl FnMut(Self::State)) {
        (0..2).map(|child| (2 * node + child, vec![0; self.0])).for_each(visit);
    }

    fn owned_bytes(&self, (_, load): &Self::State) -> usize {
        load.capacity()
    }
}

fn failures(tree: &Tree, budget: &Budget) -> [Error; 6] {
    let (root, far) = (|| (1, Vec::new()), (1 << 40, Vec::new()));
    let children = coin_search::from_fn(|(node, _): &(u64, Vec<u8>)| {
        [0, 1].map(|child| ((2 * node + child, vec![0; tree.0]), 1))
    });
    let weighted = children.with_owned_bytes(|(_, load)| load.capacity());
    [
        coin_search::dijkstra(&weighted, root(), |_| false, budget).unwrap_err(),
        coin_search::bfs(tree, root(), |_| false, budget).unwrap_err(),
        coin_search::bidirectional(tree, tree, root(), [far], budget).unwrap_err(),
        coin_search::astar(tree, root(), |_| false, |_| 0, budget).unwrap_err(),
        coin_search::sweep(tree, root(), budget).unwrap_err(),
        coin_search::count_shortest(tree, root(), |_| false, budget).unwrap_err(),
    ]
}

#[test]
fn the_memory_bound_counts_the_heap_and_says_how_far_the_search_got() {
    for (load, states) in [(0, 10_000..60_000), (10_000, 100..210)] {
        for error in failures(&Tree(load), &Budget::default().with_max_memory(2 << 20)) {
            let progress = error.progress().unwrap();
            assert_eq!(error.kind(), ErrorKind::MemoryLimit);
            assert!(states.contains(&progress.done()) && progress.depth() > Some(4), "{error}");
        }
    }
}

#[test]
fn a_state_with_too_many_successors_stays_within_the_bound() {
    struct Star;
    impl Space for Star {
        type State = u32;
        fn successors(&self, _: &u32, visit: impl FnMut(u32)) {
            (0..1_000_000).for_each(visit);
        }
    }
    let error = coin_search::sweep(&Star, 0, &Budget::default().with_max_memory(1 << 20));
    assert_eq!(error.unwrap_err().progress().unwrap().done(), 1);
}

#[test]
fn time_runs_out() {
    for error in failures(&Tree(0), &Budget::default().with_timeout(Duration::ZERO)) {
        assert_eq!(error.kind(), ErrorKind::TimeLimit);
    }
}

/// Cancels once progress has reported `states`.
fn cancelling_after(states: u64) -> Budget {
    let reported = Arc::new(AtomicU64::new(0));
    let seen = Arc::clone(&reported);
    Budget::default()
        .with_progress(move |progress| reported.store(progress.done(), Relaxed))
        .with_cancel(move || seen.load(Relaxed) >= states)
}

#[test]
fn progress_is_reported_and_can_cancel() {
    for tree in [Tree(0), Tree(8)] {
        let budget = cancelling_after(3000);
        assert!(failures(&tree, &budget).iter().all(|error| error.kind() == ErrorKind::Cancelled));
    }
    let error = coins::sweep(&piled(10, 10), &cancelling_after(30_000)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
    assert_eq!(error.progress().unwrap().total(), Some(92_378));
}

#[test]
fn huge_coin_spaces_reach_the_memory_bound() {
    let wide = Instance::new(Topology::ring(20_000).unwrap(), [2, 0].repeat(10_000)).unwrap();
    let deep = Instance::new(Topology::ring(2).unwrap(), vec![1 << 62, 0]).unwrap();
    for (instance, megabytes) in [(wide, 8), (deep, 1), (piled(30, 1 << 40), 1)] {
        let budget = Budget::default().with_max_memory(megabytes << 20);
        for method in [Method::Bfs, Method::Bidirectional, Method::AStar, Method::Dijkstra] {
            let error = coins::solve(&instance, &Options::default().with_method(method), &budget);
            assert_eq!(error.unwrap_err().kind(), ErrorKind::MemoryLimit);
        }
    }
}

#[test]
fn a_space_of_bitmaps_takes_a_few_bits_a_position() {
    let layers = coins::sweep(&piled(12, 12), &Budget::default().with_max_memory(2 << 20));
    assert_eq!(layers.unwrap().statistics().state_count(), 1_352_078);
}
