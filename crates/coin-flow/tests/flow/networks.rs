//! Networks: known answers, extreme numbers, and random ones against `eo-mcf`.

use coin_flow::{Budget, Cut, Edge, ErrorKind, Network, Outcome, Solution};
use fastrand::Rng;

pub(crate) fn network(supplies: &[i64], edges: &[Edge]) -> Network {
    let mut network = Network::new(supplies.len()).unwrap();
    for (node, &supply) in supplies.iter().enumerate() {
        network.set_supply(node, supply).unwrap();
    }
    for (index, &edge) in edges.iter().enumerate() {
        assert_eq!(network.add_edge(edge).unwrap(), index);
    }
    network
}

fn outcome(network: &Network) -> Outcome {
    network.solve(&Budget::default()).unwrap()
}

fn optimum(supplies: &[i64], edges: &[Edge]) -> Solution {
    match outcome(&network(supplies, edges)) {
        Outcome::Optimal(solution) => solution,
        other => panic!("expected an optimum, got {other:?}"),
    }
}

fn cut(supplies: &[i64], edges: &[Edge]) -> Cut {
    match outcome(&network(supplies, edges)) {
        Outcome::Infeasible(cut) => cut,
        other => panic!("expected a cut, got {other:?}"),
    }
}

/// The least cost by `eo-mcf`, with `ceiling` in place of each missing upper bound.
pub(crate) fn peer_cost(network: &Network, ceiling: i64) -> Option<i128> {
    let mut problem = eo_mcf::Problem::builder(network.node_count());
    for node in 0..network.node_count() {
        problem = problem.supply(node, network.supply(node));
    }
    for edge in network.edges() {
        let upper = edge.upper().unwrap_or(ceiling);
        problem = problem.arc(edge.from(), edge.to(), edge.lower(), upper, edge.cost());
    }
    match eo_mcf::solve(&problem.build().unwrap()) {
        Ok(solution) => Some(solution.objective()),
        Err(eo_mcf::SolveError::Infeasible { .. }) => None,
        Err(error) => panic!("the peer failed: {error}"),
    }
}

/// Supplies come from a flow, which `slip` units then spoil. Costs and flows are multiples of `units`.
fn random_network(rng: &mut Rng, nodes: usize, slip: i64, units: [i64; 2]) -> Network {
    let (mut supplies, mut edges) = (vec![0; nodes], Vec::new());
    let (cheapest, dearest) = (rng.i64(-1..=0) * 9, rng.i64(0..=9));
    let unlimited = rng.u8(0..3);
    for _ in 0..rng.usize(0..=5 * nodes) {
        let (from, to, flow) = (rng.usize(0..nodes), rng.usize(0..nodes), rng.i64(0..=9));
        supplies[from] += flow * units[1];
        supplies[to] -= flow * units[1];
        let edge = Edge::new(from, to, rng.i64(cheapest..=dearest) * units[0]);
        let edge = edge.with_lower(rng.i64(0..=1) * rng.i64(0..=flow) * units[1]);
        let upper = (flow + rng.i64(0..=4)) * units[1];
        edges.push(if rng.u8(0..5) < unlimited { edge } else { edge.with_upper(upper) });
    }
    supplies[rng.usize(0..nodes)] += slip * units[1];
    supplies[rng.usize(0..nodes)] -= slip * units[1];
    network(&supplies, &edges)
}

#[test]
fn random_networks_agree_with_eo_mcf() {
    let mut seen = [0; 3];
    for seed in 0..1500 {
        let mut rng = Rng::with_seed(seed);
        let nodes = rng.usize(1..=if seed % 25 == 0 { 150 } else { 12 });
        let slip = rng.i64(0..=1) * rng.i64(0..30);
        let network = random_network(&mut rng, nodes, slip, [1, 1]);
        let expected = peer_cost(&network, 100_000);
        match outcome(&network) {
            Outcome::Optimal(solution) => {
                assert_eq!(Some(solution.cost()), expected, "seed {seed}");
                seen[0] += 1;
            }
            Outcome::Infeasible(_) => {
                assert_eq!(None, expected, "seed {seed}");
                seen[1] += 1;
            }
            Outcome::Unbounded(_) => {
                assert!(peer_cost(&network, 200_000) < expected, "seed {seed}");
                seen[2] += 1;
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 100), "{seen:?}");
}

/// The units straddle the points at which the solver changes its integer width.
#[test]
fn scaling_the_data_scales_the_cost() {
    for seed in 0..1500 {
        let mut rng = Rng::with_seed(seed);
        let nodes = rng.usize(1..=8);
        let units = [1 << rng.u32(0..=59), 1 << rng.u32(0..=54)];
        let small = outcome(&random_network(&mut rng.clone(), nodes, 2, [1, 1]));
        match (small, outcome(&random_network(&mut rng, nodes, 2, units))) {
            (Outcome::Optimal(small), Outcome::Optimal(large)) => {
                let scale = i128::from(units[0]) * i128::from(units[1]);
                assert_eq!(small.cost() * scale, large.cost(), "seed {seed}");
            }
            (small, large) => {
                assert_eq!(std::mem::discriminant(&small), std::mem::discriminant(&large));
            }
        }
    }
}

/// Opposite edges share a variable, and a graph of such pairs is coarsened.
#[test]
fn two_way_grids_agree_with_eo_mcf() {
    for seed in 0..100 {
        let mut rng = Rng::with_seed(seed);
        let (columns, nodes) = (12, 144);
        let mut supplies: Vec<i64> = (0..nodes).map(|node| node as i64 % 8 * 2 - 7).collect();
        rng.shuffle(&mut supplies);
        let mut edges = Vec::new();
        for (node, step) in (0..nodes).flat_map(|node| [(node, 1), (node, columns)]) {
            let next = (node + step) % nodes;
            for (from, to) in [(node, next), (next, node)] {
                let edge = Edge::new(from, to, rng.i64(0..=9)).with_lower(rng.i64(0..=1));
                edges.push(if rng.bool() { edge.with_upper(rng.i64(3..=9)) } else { edge });
            }
        }
        rng.shuffle(&mut edges);
        let expected = peer_cost(&network(&supplies, &edges), 100_000);
        assert_eq!(Some(optimum(&supplies, &edges).cost()), expected, "seed {seed}");
    }
}

#[test]
fn empty_networks_cost_nothing() {
    assert_eq!(optimum(&[], &[]).cost(), 0);
    assert_eq!(optimum(&[0, 0], &[]).prices().len(), 2);
}

#[test]
fn negative_bounds_let_flow_run_backwards() {
    let solution = optimum(&[-3, 3], &[Edge::new(0, 1, 2).with_lower(-5).with_upper(-1)]);
    assert_eq!((solution.cost(), solution.flows()), (-6, &[-3][..]));
}

#[test]
fn a_loop_is_full_only_if_it_pays() {
    let loops = [-2, 2].map(|cost| Edge::new(0, 0, cost).with_lower(1).with_upper(7));
    assert_eq!(optimum(&[0], &loops).flows(), [7, 1]);
}

#[test]
fn the_ends_of_64_bits_are_exact() {
    let (min, max) = (i64::MIN, i64::MAX);
    let solution = optimum(&[max, -max], &[Edge::new(0, 1, max)]);
    assert_eq!(solution.cost(), i128::from(max) * i128::from(max));

    let wide = |cost| Edge::new(0, 0, cost).with_lower(min).with_upper(max);
    assert_eq!(optimum(&[0], &[wide(min), wide(max)]).flows(), [max, min]);

    // The running sum leaves 128 bits and comes back.
    let fixed = |cost| Edge::new(0, 0, cost).with_lower(max).with_upper(max);
    assert_eq!(optimum(&[0], &[max, max, max, -max, -max, -max].map(fixed)).cost(), 0);
}

#[test]
fn what_does_not_fit_is_refused() {
    let max = i64::MAX;
    let dear = network(&[max, 0, 0, -max], &[0, 1, 2].map(|node| Edge::new(node, node + 1, max)));
    let line = [0, 1, 2].map(|node| Edge::new(node, node + 1, 0));
    for network in [dear, network(&[max, max, -max, -max], &line)] {
        assert_eq!(network.solve(&Budget::default()).unwrap_err().kind(), ErrorKind::Overflow);
    }
}

#[test]
fn a_cut_names_its_smaller_side() {
    let edges = [Edge::new(0, 1, 1), Edge::new(1, 2, 1).with_upper(3)];
    let cut = cut(&[5, 0, -5], &edges);
    assert_eq!((cut.nodes(), cut.edges()), (&[2][..], &[1][..]));
    assert_eq!((cut.supply(), cut.has_excess(), cut.shortfall()), (-5, false, 2));
}

#[test]
fn a_lower_bound_can_block() {
    let cut = cut(&[0, 0], &[Edge::new(0, 1, 1).with_lower(4)]);
    assert_eq!((cut.nodes(), cut.has_excess(), cut.shortfall()), (&[1][..], true, 4));
}

#[test]
fn unbalanced_supplies_are_infeasible() {
    for (last, has_excess) in [(-3, true), (-7, false)] {
        let cut = cut(&[5, last], &[Edge::new(0, 1, 1)]);
        assert_eq!((cut.nodes(), cut.has_excess(), cut.shortfall()), (&[0, 1][..], has_excess, 2));
    }
}

#[test]
fn a_negative_cycle_is_unbounded_only_if_there_is_a_flow() {
    let edges = [Edge::new(1, 2, -3), Edge::new(0, 1, 1), Edge::new(2, 0, 1)];
    let Outcome::Unbounded(cycle) = outcome(&network(&[0, 0, 0], &edges)) else { panic!() };
    assert_eq!((cycle.edges(), cycle.cost()), (&[0, 2, 1][..], -1));
    assert_eq!(cut(&[1, 0, 0, -1], &edges).nodes(), [3]);
}

#[test]
fn bad_edges_and_nodes_are_refused() {
    let mut network = Network::new(2).unwrap();
    let errors = [
        network.add_edge(Edge::new(0, 2, 1)).unwrap_err(),
        network.add_edge(Edge::new(0, 1, 1).with_lower(3).with_upper(2)).unwrap_err(),
        network.set_supply(usize::MAX, 1).unwrap_err(),
        Network::new(usize::MAX).unwrap_err(),
    ];
    assert!(errors.iter().all(|error| error.kind() == ErrorKind::InvalidInput));
    assert_eq!(
        errors[0].to_string(),
        "there is no node 2: the network has 2 nodes, numbered from 0"
    );
    assert_eq!(network.edge_count(), 0);
}
