//! Networks large enough for the solver to choose an engine.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use coin_core::{Goal, Instance, Targets, Topology};
use coin_flow::{Budget, Edge, ErrorKind, Network, Outcome};
use fastrand::Rng;

use crate::instances::scatter;
use crate::networks::{network, peer_cost};

/// A dear ring, random edges, and `terminals` sources and as many sinks.
fn digraph(nodes: usize, degree: usize, terminals: usize, supply: i64) -> Network {
    let mut rng = Rng::with_seed(degree as u64);
    let mut supplies = vec![0; nodes];
    supplies[..terminals].fill(supply);
    supplies[nodes - terminals..].fill(-supply);
    rng.shuffle(&mut supplies);
    let mut edges: Vec<Edge> =
        (0..nodes).map(|node| Edge::new(node, (node + 1) % nodes, 1000)).collect();
    for _ in nodes..degree * nodes {
        let edge = Edge::new(rng.usize(0..nodes), rng.usize(0..nodes), rng.i64(0..1000));
        edges.push(edge.with_upper(rng.i64(1..=30)));
    }
    network(&supplies, &edges)
}

#[test]
fn any_number_of_threads_gives_the_same_optimum() {
    let pools =
        [1, 3].map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    for (degree, terminals, supply) in [(3, 2, 20), (3, 500, 20), (8, 30, 100), (40, 30, 400)] {
        let network = digraph(1200, degree, terminals, supply);
        let [one, three] = pools
            .each_ref()
            .map(|pool| pool.install(|| network.solve(&Budget::default())).unwrap());
        let Outcome::Optimal(solution) = &one else { panic!("{one:?}") };
        assert_eq!(Some(solution.cost()), peer_cost(&network, 100_000));
        assert!(one == three);
    }
}

#[test]
fn cost_scaling_can_be_cancelled() {
    let steps = Arc::new(AtomicU64::new(0));
    let seen = Arc::clone(&steps);
    let budget = Budget::default()
        .with_progress(move |progress| steps.store(progress.done(), Relaxed))
        .with_cancel(move || seen.load(Relaxed) > 0);
    assert_eq!(digraph(1200, 8, 500, 20).solve(&budget).unwrap_err().kind(), ErrorKind::Cancelled);
}

/// The simplex takes several pivots a node on these, each round a long cycle or past a hub.
#[test]
fn lines_and_hubs_take_one_step_a_node() {
    const NODES: usize = 5000;
    let steps = Arc::new(AtomicU64::new(0));
    let seen = Arc::clone(&steps);
    let budget =
        Budget::default().with_progress(move |progress| seen.store(progress.done(), Relaxed));

    let mut supplies = vec![0; NODES];
    (supplies[0], supplies[NODES - 1]) = (10, -10);
    let step = |node| [Edge::new(node, node + 1, 1).with_upper(4), Edge::new(node, node + 1, 5)];
    let line = network(&supplies, &(0..NODES - 1).flat_map(step).collect::<Vec<_>>());
    let Outcome::Optimal(solution) = line.solve(&budget).unwrap() else { panic!() };
    assert_eq!(solution.cost(), (4 + 6 * 5) * (NODES as i128 - 1));
    assert!(steps.load(Relaxed) <= NODES as u64);

    let holdings = scatter(&mut Rng::with_seed(1), 102_500, NODES);
    let complete = Instance::builder(Topology::complete(NODES).unwrap(), holdings);
    let instance = complete.with_goal(Goal::near(Targets::equal())).build().unwrap();
    let cost = coin_flow::solve(&instance, &budget).unwrap().cost();
    assert_eq!(cost, coin_greedy::direct(&instance).unwrap().cost());
    assert!(steps.load(Relaxed) <= NODES as u64 + 1);
}
