//! Dijkstra's method and A*, where moves have costs.

use std::collections::BTreeMap;

use coin_core::{Instance, Shape, Topology, verify};
use coin_search::coins::{self, Method, Options};
use coin_search::{Budget, ErrorKind, dijkstra, from_fn, weighted_astar};
use fastrand::Rng;

use crate::coins::{random_instance, random_topology};

/// The least cost of each state that can be reached, by relaxing until nothing changes.
fn relaxed<S: Ord + Clone>(start: S, moves: impl Fn(&S) -> Vec<(S, u64)>) -> BTreeMap<S, u64> {
    let mut costs = BTreeMap::from([(start.clone(), 0)]);
    let mut changed = std::collections::VecDeque::from([start]);
    while let Some(state) = changed.pop_front() {
        for (next, step) in moves(&state) {
            let cost = costs[&state] + step;
            if costs.get(&next).is_none_or(|&known| cost < known) {
                costs.insert(next.clone(), cost);
                changed.push_back(next);
            }
        }
    }
    costs
}

#[test]
fn both_searches_agree_with_relaxation_on_directed_graphs() {
    let (mut random, budget) = (Rng::with_seed(21), Budget::default());
    for round in 0..200 {
        let (nodes, dearest) = (random.usize(1..100), [1, 9, 5000, 1 << 56][round % 4]);
        let mut arcs =
            |_| (0..3).map(|_| (random.usize(..nodes), random.u64(..=dearest))).collect();
        let graph: Vec<Vec<(usize, u64)>> = (0..nodes).map(&mut arcs).collect();
        let moves = |&node: &usize| graph[node].clone();
        let to_goal = |&node: &usize| relaxed(node, moves).get(&(nodes - 1)).copied();
        // Exact at some nodes and 0 at the others: never too high, and far from consistent.
        let estimate =
            |node: &usize| if node % 9 == 1 { to_goal(node).unwrap_or(u64::MAX) } else { 0 };
        let (space, is_goal) = (from_fn(moves), |&node: &usize| node == nodes - 1);
        for found in [
            dijkstra(&space, 0, is_goal, &budget),
            weighted_astar(&space, 0, is_goal, estimate, &budget),
        ] {
            let Some(least) = to_goal(&0) else {
                assert_eq!(found.unwrap_err().kind(), ErrorKind::NoSolution);
                continue;
            };
            let path = found.unwrap();
            let step = |pair: &[usize]| {
                graph[pair[0]].iter().filter(|arc| arc.0 == pair[1]).map(|arc| arc.1).min().unwrap()
            };
            assert_eq!((path.cost(), path.states().windows(2).map(step).sum()), (least, least));
            assert_eq!((path.states()[0], path.states()[path.length()]), (0, nodes - 1));
        }
    }
}

#[test]
fn a_cost_is_exact_or_refused() {
    let (line, budget) = (from_fn(|&place: &u8| [(place + 1, u64::MAX / 3)]), Budget::default());
    assert_eq!(dijkstra(&line, 0, |&place| place == 3, &budget).unwrap().cost(), u64::MAX);
    let error = dijkstra(&line, 0, |&place| place == 4, &budget).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Overflow);

    let line = Topology::line(3).unwrap().with_costs(vec![1, 1 << 62]).unwrap();
    let instance = Instance::new(line, vec![15, 0, 0]).unwrap();
    let error = coins::solve(&instance, &Options::default().with_method(Method::Dijkstra), &budget);
    assert_eq!(error.unwrap_err().kind(), ErrorKind::Unsupported);
}

fn with_random_costs(topology: Topology, random: &mut Rng) -> Topology {
    let (links, dearest) = (topology.link_count(), [2, 9][random.usize(..2)]);
    if topology.shape() == Shape::Complete {
        return topology;
    }
    let is_two_way = topology.is_two_way();
    let mut costs = || (0..links).map(|_| random.u64(..=dearest)).collect();
    let topology = topology.with_costs(costs()).unwrap();
    if is_two_way && links % 2 == 1 { topology.with_costs_back(costs()).unwrap() } else { topology }
}

#[test]
fn coins_take_the_cheapest_sequence() {
    let mut random = Rng::with_seed(23);
    for _ in 0..500 {
        let topology = with_random_costs(random_topology(&mut random), &mut random);
        let Some(instance) = random_instance(topology, &mut random) else { continue };
        let costs = relaxed(instance.holdings().to_vec(), |holdings| {
            let after = |step: coin_core::Transfer| {
                let mut after = holdings.clone();
                after[step.from()] -= 1;
                after[step.to()] += 1;
                let fits = instance.capacity(step.to()).is_none_or(|most| after[step.to()] <= most);
                (after[step.from()] >= 0 && fits).then_some((after, instance.unit_cost(step)?))
            };
            instance.moves().filter_map(after).collect()
        });
        let goals = costs.iter().filter(|(holdings, _)| instance.is_goal(holdings));
        let least = goals.map(|(_, &cost)| u128::from(cost)).min().ok_or(ErrorKind::NoSolution);
        for method in [Method::Dijkstra, Method::AStar] {
            for folding in [false, true] {
                let options = Options::default().with_method(method).with_folding(folding);
                let found = coins::solve(&instance, &options, &Budget::default()).map(|solution| {
                    verify(&instance, solution.moves().iter().copied(), None).unwrap().cost()
                });
                assert_eq!(found.map_err(|error| error.kind()), least, "{options:?} {instance:?}");
            }
        }
    }
}

#[test]
fn the_estimate_is_exact_on_a_ring_with_free_links() {
    let ring = Topology::ring(20).unwrap().with_costs((0..20).map(|link| link % 4).collect());
    let ring = ring.unwrap().with_costs_back((0..20).map(|link| link % 7).collect()).unwrap();
    let instance = Instance::new(ring, [vec![60], vec![0; 19]].concat()).unwrap();
    let options = Options::default().with_method(Method::AStar);
    let solution = coins::solve(&instance, &options, &Budget::default()).unwrap();
    assert_eq!(solution.plan().cost(), coin_greedy::median(&instance).unwrap().cost());
    assert!(solution.statistics().state_count() < 40 * solution.moves().len() as u64);
}
