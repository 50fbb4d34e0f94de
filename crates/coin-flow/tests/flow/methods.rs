//! Flow against the other methods, wherever they fit.

use coin_core::{Budget, Error, ErrorKind, Goal, Instance, Link, Plan, Targets, Topology};
use coin_search::coins;
use fastrand::Rng;

use crate::instances::{cost, scatter};

fn other_cost(result: Result<Plan<'_>, Error>) -> Option<u128> {
    let plan = result.inspect_err(|e| assert_eq!(e.kind(), ErrorKind::NoSolution, "{e}"));
    plan.ok().map(|plan| plan.cost())
}

fn weighted(rng: &mut Rng, topology: Topology) -> Topology {
    let links = topology.link_count();
    let [costs, back] = [0; 2].map(|_| (0..links).map(|_| rng.u64(0..=20)).collect());
    let topology = topology.with_costs(costs).unwrap();
    match rng.u8(0..4) {
        0 => topology.one_way(),
        1 => topology.with_costs_back(back).unwrap(),
        _ => topology,
    }
}

fn level(rng: &mut Rng, topology: Topology, each: usize) -> Instance<'static> {
    let holdings = scatter(rng, each * topology.seat_count(), topology.seat_count());
    Instance::new(topology, holdings).unwrap()
}

fn ranged(rng: &mut Rng, topology: Topology) -> Instance<'static> {
    let (seats, coins) = (topology.seat_count(), rng.usize(0..=500));
    let goal = if rng.bool() { Goal::near } else { Goal::at_least };
    let builder = Instance::builder(topology, scatter(rng, coins, seats));
    builder.with_goal(goal(Targets::equal())).build().unwrap()
}

#[test]
fn rings_and_trees_agree_with_greedy() {
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let seats = rng.usize(2..=200);
        let ring = weighted(rng, Topology::ring(seats).unwrap());
        let ring = level(rng, ring, 5);
        assert_eq!(cost(&ring), other_cost(coin_greedy::median(&ring)), "seed {seed}");

        let links = (1..seats).map(|seat| Link::new(rng.usize(0..seat), seat, 1));
        let tree = Topology::graph(seats, links).unwrap();
        let tree = weighted(rng, tree);
        let tree = level(rng, tree, 5);
        assert_eq!(cost(&tree), other_cost(coin_greedy::tree(&tree)), "seed {seed}");
    }
}

#[test]
fn ranges_agree_with_greedy() {
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let seats = rng.usize(2..=200);
        let shape = if rng.bool() { Topology::ring } else { Topology::line };
        let chain = weighted(rng, shape(seats).unwrap());
        let chain = ranged(rng, chain);
        assert_eq!(cost(&chain), other_cost(coin_greedy::slope(&chain)), "seed {seed}");

        let complete = ranged(rng, Topology::complete(seats).unwrap());
        assert_eq!(cost(&complete), other_cost(coin_greedy::direct(&complete)), "seed {seed}");
    }
}

#[test]
fn small_graphs_agree_with_search() {
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let seats = rng.usize(2..=5);
        let links = (0..rng.usize(seats..=2 * seats)).map(|_| {
            let link = Link::new(rng.usize(0..seats), rng.usize(0..seats), 1);
            if rng.u8(0..4) == 0 { link.one_way() } else { link }
        });
        let graph = Topology::graph(seats, links).unwrap();
        let instance = level(rng, graph, 2);
        let found = coins::solve(&instance, &coins::Options::default(), &Budget::default());
        assert_eq!(
            cost(&instance),
            other_cost(found.map(|found| found.into_parts().0)),
            "seed {seed}"
        );
    }
}
