//! Each way to a fixation, against another.

use coin_core::{Budget, Link, Topology};

use super::chain::Chain;
use super::{on_complete, on_graph, on_ring};
use crate::Donation;
use crate::population::donation::Fitness;
use crate::population::graph::Graph;

/// From neutral to very strong, helping and harming.
fn fitnesses() -> [Fitness; 6] {
    [(5, 1, "0"), (5, 1, "1e-9"), (5, 1, "0.1"), (1, 1, "0.999"), (900, 1, "0.9"), (-3, -2, "0.3")]
        .map(|(benefit, cost, selection): (i64, i64, &str)| {
            let donation = Donation::new(benefit.into(), cost.into());
            donation.with_selection(selection.parse().unwrap()).unwrap().fitness().unwrap()
        })
}

fn graph(seats: usize, links: impl Iterator<Item = (usize, usize)>) -> Graph {
    let topology = Topology::graph(seats, links.map(|(a, b)| Link::new(a, b, 1))).unwrap();
    Graph::new(&topology, |_| 1, &Budget::default()).unwrap()
}

fn clique(seats: std::ops::Range<usize>) -> impl Iterator<Item = (usize, usize)> {
    seats.clone().flat_map(move |a| (seats.start..a).map(move |b| (a, b)))
}

#[test]
fn counting_passers_agrees_with_the_whole_chain() {
    let budget = Budget::default();
    for fitness in &fitnesses() {
        for seats in [4, 5, 6, 7, 8, 12] {
            let ring = graph(seats, (0..seats).map(|seat| (seat, (seat + 1) % seats)));
            for (graph, counted) in [
                (ring, on_ring(seats, fitness)),
                (graph(seats, clique(0..seats)), on_complete(seats, fitness, &budget).unwrap()),
            ] {
                let whole = on_graph(&graph, fitness, &budget).unwrap();
                assert!((whole.ln - counted.ln).abs() < 1e-10, "{seats}: {whole} and {counted}");
            }
        }
    }
}

#[test]
fn iteration_agrees_with_elimination_where_the_chain_lingers() {
    let budget = Budget::default();
    let barbell = graph(9, clique(0..4).chain(clique(4..9)).chain([(0, 8)]));
    let tight_pairs = (0..800).map(|link| (link % 4 * 2, link % 4 * 2 + 1));
    let pairs = graph(8, tight_pairs.chain([(1, 2), (3, 4), (5, 6)]));
    for fitness in &fitnesses() {
        for graph in [&barbell, &pairs] {
            let chain = Chain::new(graph, fitness, &budget).unwrap();
            let iterated = chain.iterate(&budget).unwrap().unwrap();
            for (got, expected) in iterated.iter().zip(chain.eliminate(&budget).unwrap()) {
                assert!((got - expected).abs() <= 1e-10 * expected, "{got} is not {expected}");
            }
        }
    }
}
