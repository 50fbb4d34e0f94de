//! The searches over any space.

use std::collections::VecDeque;

use coin_search::{Budget, ErrorKind, Space, astar, bfs, bidirectional, count_shortest, sweep};

use crate::eight_puzzle::{Board, EightPuzzle, HARDEST, SOLVED, moves_at_least};
use crate::{on_threads, plain};

/// A directed graph, as a list of successors for each node.
struct Graph(Vec<Vec<usize>>);

impl Space for Graph {
    type State = usize;

    fn successors(&self, &node: &usize, visit: impl FnMut(usize)) {
        self.0[node].iter().copied().for_each(visit);
    }
}

impl Graph {
    fn random(nodes: usize, random: &mut fastrand::Rng) -> Self {
        let mut list = |_| (0..random.usize(..6)).map(|_| random.usize(..nodes)).collect();
        Self((0..nodes).map(&mut list).collect())
    }

    fn reversed(&self) -> Self {
        let mut lists = vec![Vec::new(); self.0.len()];
        for (node, successors) in self.0.iter().enumerate() {
            successors.iter().for_each(|&successor| lists[successor].push(node));
        }
        Self(lists)
    }

    fn layers(&self, start: usize) -> Vec<std::collections::BTreeMap<usize, u128>> {
        plain::layers(start, |&node| self.0[node].iter().copied().collect())
    }
}

#[test]
fn the_eight_puzzle_has_two_positions_at_distance_31() {
    let layers = sweep(&EightPuzzle, SOLVED, &Budget::default()).unwrap();
    assert_eq!((layers.statistics().state_count(), layers.statistics().depth()), (181_440, 31));
    assert_eq!((layers.sizes().len(), layers.sizes()[31]), (32, 2));
}

#[test]
fn every_search_solves_the_hardest_eight_puzzle() {
    let (budget, is_solved) = (Budget::default(), |board: &Board| *board == SOLVED);
    let plain = bfs(&EightPuzzle, HARDEST, is_solved, &budget).unwrap();
    let both = bidirectional(&EightPuzzle, &EightPuzzle, HARDEST, [SOLVED], &budget).unwrap();
    let guided = astar(&EightPuzzle, HARDEST, is_solved, moves_at_least, &budget).unwrap();
    assert_eq!(plain.length(), 31);
    for path in [both, guided] {
        assert_eq!((path.states()[0], path.length(), path.states()[31]), (HARDEST, 31, SOLVED));
        assert!(path.statistics().state_count() * 5 < plain.statistics().state_count());
    }
}

#[test]
fn searches_agree_with_a_plain_one_on_directed_graphs() {
    let (mut random, budget) = (fastrand::Rng::with_seed(3), Budget::default());
    for _ in 0..400 {
        let nodes = random.usize(1..60);
        let graph = Graph::random(nodes, &mut random);
        let (reversed, layers) = (graph.reversed(), graph.layers(0));
        let goals: Vec<_> = (0..random.usize(..3)).map(|_| random.usize(..nodes)).collect();
        let is_goal = |node: &usize| goals.contains(node);
        let nearest = plain::nearest(&layers, is_goal);

        assert_eq!(sweep(&graph, 0, &budget).unwrap().sizes(), plain::sizes(&layers));
        let count = count_shortest(&graph, 0, is_goal, &budget).unwrap();
        assert_eq!(count.to_u128(), Some(nearest.map_or(0, |(_, ways)| ways)));

        // Exact at some nodes and 0 at the others: never too high, and far from consistent.
        let estimate = |&node: &usize| match node % 2 {
            0 => 0,
            _ => plain::nearest(&graph.layers(node), is_goal).map_or(u64::MAX, |(d, _)| d as u64),
        };
        for found in [
            bfs(&graph, 0, is_goal, &budget),
            bidirectional(&graph, &reversed, 0, goals.clone(), &budget),
            astar(&graph, 0, is_goal, estimate, &budget),
        ] {
            let Some((distance, _)) = nearest else {
                assert_eq!(found.unwrap_err().kind(), ErrorKind::NoSolution);
                continue;
            };
            let path = found.unwrap().states().to_vec();
            assert_eq!((path[0], path.len()), (0, distance + 1));
            assert!(is_goal(&path[distance]));
            assert!(path.windows(2).all(|pair| graph.0[pair[0]].contains(&pair[1])));
        }
    }
}

#[test]
fn parallel_bfs_meets_states_in_the_order_of_a_queue() {
    let nodes = 400_000;
    let mut graph = Graph::random(nodes, &mut fastrand::Rng::with_seed(5));
    graph.0[0] = (1..20).collect();
    let (mut parents, mut order) = (vec![None; nodes], vec![0]);
    let mut queue = VecDeque::from([0]);
    while let Some(node) = queue.pop_front() {
        for &next in &graph.0[node] {
            if next != 0 && parents[next].is_none() {
                parents[next] = Some(node);
                order.push(next);
                queue.push_back(next);
            }
        }
    }
    let place = order.len() * 9 / 10;
    let backwards = std::iter::successors(Some(order[place]), |&node| parents[node]);
    for threads in [1, 2, 5] {
        let search = || bfs(&graph, 0, |&node| node == order[place], &Budget::default());
        let path = on_threads(threads, search).unwrap();
        assert!(path.states().iter().rev().copied().eq(backwards.clone()));
        assert_eq!(path.statistics().state_count(), place as u64 + 1);
    }
}

#[test]
fn a_wrong_backward_space_is_an_error() {
    let (forward, budget) = (Graph(vec![vec![1, 2], vec![], vec![], vec![1]]), Budget::default());
    let error = bidirectional(&forward, &forward, 0, [3], &budget).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidInput);
    assert!(error.to_string().contains("the move at index 1"), "{error}");
}
