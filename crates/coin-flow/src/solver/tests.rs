//! Each engine by itself, against the simplex from nothing, on graphs too small to be given to it.

use coin_core::Budget;
use fastrand::Rng;

use crate::graph::{Graph, State};
use crate::paired::Paired;
use crate::race::{Winner, race};
use crate::simplex::{Attempt, End, Meter, Scale, Start};
use crate::{Edge, Network, certificate, forest, matching, scaling};

/// Supplies come from a flow, and are sometimes spoilt. Costs and flows have random units.
/// A forest has node 0 for its apex.
fn random_network(rng: &mut Rng, cheapest: i64, is_forest: bool) -> Network {
    let nodes = rng.usize(2..=40);
    let mut unit = |most_bits| if rng.u8(0..4) == 0 { 1 << rng.u32(0..most_bits) } else { 1 };
    let (cost_unit, flow_unit) = (unit(52), unit(40));
    let (dearest, two_way, used) = ([1, 9, 1000][rng.usize(0..3)], rng.bool(), rng.usize(1..=20));
    let (mut network, mut supplies) = (Network::new(nodes).unwrap(), vec![0; nodes]);
    let parents: Vec<usize> =
        (0..nodes).map(|node| rng.usize(node.saturating_sub(4)..=node)).collect();
    let mut ends = (0, 1);
    for index in 0..rng.usize(1..=nodes * if is_forest { 6 } else { 16 }) {
        ends = match two_way && index % 2 == 1 {
            true => (ends.1, ends.0),
            false if is_forest => {
                let node = rng.usize(0..nodes);
                let other = if rng.bool() { parents[node] } else { 0 };
                if rng.bool() { (node, other) } else { (other, node) }
            }
            false => (rng.usize(0..nodes), rng.usize(0..nodes)),
        };
        let flow = if index % used == 0 { rng.i64(0..=9) * flow_unit } else { 0 };
        supplies[ends.0] += flow;
        supplies[ends.1] -= flow;
        let edge = Edge::new(ends.0, ends.1, rng.i64(cheapest..=dearest) * cost_unit);
        // A small excess must not go round and round a wide cycle.
        let spare = if rng.u8(0..4) == 0 { 1 << 40 } else { rng.i64(0..=4) * flow_unit };
        let spare = if cheapest < 0 { spare } else { spare.min(4 * flow_unit) };
        let limited = edge.with_upper(flow + spare);
        network.add_edge(if rng.u8(0..6) == 0 { edge } else { limited }).unwrap();
    }
    let slip = rng.i64(0..=1) * rng.i64(0..30) * flow_unit;
    supplies[rng.usize(0..nodes)] += slip;
    supplies[rng.usize(0..nodes)] -= slip;
    for (node, supply) in supplies.into_iter().enumerate() {
        network.set_supply(node, supply).unwrap();
    }
    network
}

/// The proved cost, or `None` with a proved cut or cycle.
fn proved(network: &Network, graph: &Paired<'_>, end: End) -> Option<i128> {
    match end {
        End::Optimal(basis) => {
            let flows = graph.flows(&basis).unwrap();
            return Some(certificate::solution(network, flows, basis.prices).unwrap().cost());
        }
        End::Blocked(side) => drop(certificate::cut(network, &side).unwrap()),
        End::Endless(arcs) => {
            let edges = arcs.into_iter().map(|arc| graph.original(arc)).collect();
            certificate::cycle(network, edges).unwrap();
        }
    }
    None
}

/// How many networks the engine found a flow for, and how many it proved to have none.
fn agreements(
    cheapest: i64,
    is_forest: bool,
    engine: impl Fn(&dyn Graph, Scale, &mut Meter<'_>) -> Option<End>,
) -> [usize; 2] {
    let (budget, mut seen) = (Budget::default(), [0; 2]);
    for seed in 0..600 {
        let network = random_network(&mut Rng::with_seed(seed), cheapest, is_forest);
        let (graph, meter) = (Paired::new(&network), &mut Meter::new(&budget));
        let scale = Scale::of(&graph);
        if let Some(end) = scaling::can_solve(scale).then(|| engine(&graph, scale, meter)).flatten()
        {
            let start = Start::forest(vec![State::Empty; graph.edge_count()]);
            let expected = Attempt::new(&graph, scale, || start).finish(meter).unwrap();
            let cost = proved(&network, &graph, end);
            assert_eq!(cost, proved(&network, &graph, expected), "seed {seed}");
            seen[usize::from(cost.is_none())] += 1;
        }
    }
    seen
}

#[test]
fn scaling_agrees_with_the_simplex_whenever_it_hands_over() {
    for (cheapest, runs_every_phase) in [(0, false), (0, true), (-2, false), (-2, true)] {
        let seen = agreements(cheapest, false, |graph, scale, meter| {
            let mut phases = scaling::phases(graph, scale);
            let end = phases.first(meter).unwrap();
            let end =
                end.or_else(|| runs_every_phase.then(|| phases.later(u64::MAX, meter).unwrap())?);
            end.or_else(|| Some(phases.rest(meter).unwrap()))
        });
        assert!(seen.iter().all(|&count| count > 30), "{seen:?}");
    }
}

#[test]
fn shortest_paths_agree_with_the_simplex() {
    let seen = agreements(0, false, |graph, scale, meter| {
        scaling::shortest_paths(graph, scale, meter).unwrap()
    });
    assert!(seen.iter().all(|&count| count > 10), "{seen:?}");
}

#[test]
fn forests_agree_with_the_simplex() {
    let seen =
        agreements(0, true, |graph, scale, meter| forest::solve(graph, scale, meter).unwrap());
    assert!(seen.iter().all(|&count| count > 100), "{seen:?}");
}

/// Rows and columns in either form, with a slip now and then that makes it no matching.
fn random_matching(rng: &mut Rng) -> Network {
    let (pairs, hubs) = (rng.usize(1..=8), [rng.bool(), rng.bool()]);
    let [rows, columns] = hubs.map(|has_hub| pairs + usize::from(has_hub) * rng.usize(0..3));
    let mut network = Network::new(rows + columns + 2).unwrap();
    let (source, sink) = (rows + columns, rows + columns + 1);
    for node in 0..source {
        let (side, cost) = (usize::from(node >= rows), rng.i64(-9..=9));
        let edge = [Edge::new(source, node, cost), Edge::new(node, sink, cost)][side];
        match hubs[side] {
            true => network.add_edge(edge.with_upper(1)).map(drop).unwrap(),
            false => network.set_supply(node, [1, -1][side]).unwrap(),
        }
    }
    network.set_supply(source, i64::from(hubs[0]) * pairs as i64).unwrap();
    network.set_supply(sink, -i64::from(hubs[1]) * pairs as i64).unwrap();
    for _ in 0..4 * source {
        let (from, to) = match rng.u8(0..100) {
            0 => (rng.usize(0..=sink), rng.usize(0..=sink)),
            _ => (rng.usize(0..rows), rng.usize(rows..source)),
        };
        network.add_edge(Edge::new(from, to, rng.i64(-9..=30)).with_upper(rng.i64(0..4))).unwrap();
    }
    network
}

#[test]
fn the_prices_of_a_matching_prove_it_cheapest() {
    let (budget, mut solved) = (Budget::default(), 0);
    for seed in 0..2000 {
        let network = random_matching(&mut Rng::with_seed(seed));
        let graph = Paired::new(&network);
        let end = matching::solve(&graph, Scale::of(&graph), &mut Meter::new(&budget)).unwrap();
        solved += usize::from(end.and_then(|end| proved(&network, &graph, end)).is_some());
    }
    assert!(solved > 800, "{solved}");
}

#[test]
fn work_alone_decides_a_race() {
    let (network, budget) = (random_network(&mut Rng::with_seed(3), 0, false), Budget::default());
    let graph = Paired::new(&network);
    let start = || Start::forest(vec![State::Empty; graph.edge_count()]);
    let rival = || Attempt::new(&graph, Scale::of(&graph), start);
    let mut alone = rival();
    alone.advance(u64::MAX);
    let needed = alone.work();
    for (threads, millis) in [(1, 0), (2, 0), (2, 20)] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let rival_wins = |head_start, work| {
            let leader = |meter: &mut Meter<'_>| {
                std::thread::sleep(std::time::Duration::from_millis(millis));
                meter.spend(work)
            };
            let run = || {
                race(rival(), |work| work.max(head_start), &mut Meter::new(&budget), leader)
                    .unwrap()
            };
            matches!(pool.install(run), Winner::Rival(_))
        };
        assert!(rival_wins(0, needed) && rival_wins(needed, 0) && rival_wins(0, 1 << 40));
        assert!(!rival_wins(needed - 1, needed - 1));
    }
}
