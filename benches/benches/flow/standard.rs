//! Seeded networks of the kinds in the standard suite, and ones on which a solver may stall.

use coin_flow::{Edge, Network};
use fastrand::Rng;

/// Makes a network with about this many nodes.
pub(crate) type Generator = fn(usize) -> Network;

const DEAREST: i64 = 10_000;
const WIDEST: i64 = 1000;

pub(crate) fn network(supplies: &[i64], edges: impl IntoIterator<Item = Edge>) -> Network {
    let mut network = Network::new(supplies.len()).expect("the size is modest");
    for (node, &supply) in supplies.iter().enumerate() {
        network.set_supply(node, supply).expect("the node exists");
    }
    for edge in edges {
        network.add_edge(edge).expect("the edge is sound");
    }
    network
}

fn ends(nodes: usize, supply: i64) -> Vec<i64> {
    let mut supplies = vec![0; nodes];
    (supplies[0], supplies[nodes - 1]) = (supply, -supply);
    supplies
}

fn random_edge(rng: &mut Rng, from: usize, to: usize) -> Edge {
    Edge::new(from, to, rng.i64(1..=DEAREST)).with_upper(rng.i64(1..=WIDEST))
}

/// √n sources and as many sinks, with `mean` units each. A dear cycle makes sure of a flow, and
/// random edges are added to `edges` until there are `degree` a node.
fn scattered(nodes: usize, degree: usize, mean: i64, mut edges: Vec<Edge>) -> Network {
    let mut rng = Rng::with_seed(1);
    let mut supplies = vec![0; nodes];
    for _ in 0..nodes.isqrt() {
        let amount = rng.i64(1..2 * mean);
        supplies[rng.usize(0..nodes)] += amount;
        supplies[rng.usize(0..nodes)] -= amount;
    }
    edges.extend((0..nodes).map(|node| Edge::new(node, (node + 1) % nodes, DEAREST)));
    while edges.len() < degree * nodes {
        let (from, to) = (rng.usize(0..nodes), rng.usize(0..nodes));
        edges.push(random_edge(&mut rng, from, to));
    }
    edges.sort_by_key(Edge::from);
    network(&supplies, edges)
}

/// Like NETGEN-8.
pub(crate) fn sparse(nodes: usize) -> Network {
    scattered(nodes, 8, WIDEST, Vec::new())
}

/// Like NETGEN-LO-8: capacities hardly matter.
pub(crate) fn low_supply(nodes: usize) -> Network {
    scattered(nodes, 8, 10, Vec::new())
}

/// Like NETGEN-SR: √n edges a node.
pub(crate) fn dense(nodes: usize) -> Network {
    scattered(nodes, nodes.isqrt(), WIDEST, Vec::new())
}

/// Like GRIDGEN-8: a two-way grid among the random edges.
pub(crate) fn grid_and_random(nodes: usize) -> Network {
    let (mut rng, side) = (Rng::with_seed(2), nodes.isqrt());
    let steps = (0..nodes).flat_map(|node| [1, side].map(|step| (node, (node + step) % nodes)));
    let both_ways = steps.flat_map(|(a, b)| [(a, b), (b, a)]);
    scattered(nodes, 8, WIDEST, both_ways.map(|(a, b)| random_edge(&mut rng, a, b)).collect())
}

/// Edges run right and down, from a source left of the grid to a sink right of it. The supply is
/// the most that can get through.
fn one_way_grid(rows: usize, columns: usize) -> Network {
    let (mut rng, sink) = (Rng::with_seed(1), rows * columns + 1);
    let mut edges = Vec::new();
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let node = 1 + row * columns + column;
        edges.extend((column == 0).then(|| Edge::new(0, node, 0).with_upper(2 * WIDEST)));
        edges.push(random_edge(&mut rng, node, if column + 1 < columns { node + 1 } else { sink }));
        edges.extend((row + 1 < rows).then(|| random_edge(&mut rng, node, node + columns)));
    }
    network(&ends(sink + 1, greatest_flow(sink + 1, &edges)), edges)
}

pub(crate) fn wide_grid(nodes: usize) -> Network {
    one_way_grid(nodes / 16, 16)
}

pub(crate) fn long_grid(nodes: usize) -> Network {
    one_way_grid(16, nodes / 16)
}

pub(crate) fn square_grid(nodes: usize) -> Network {
    one_way_grid(nodes.isqrt(), nodes.isqrt())
}

/// Like GOTO: a tube of rings. Edges along it are dear, and narrower the further they reach; those
/// round it are cheap and wide. The supply is the most that can get through.
pub(crate) fn tube(nodes: usize) -> Network {
    let (mut rng, girth) = (Rng::with_seed(1), (nodes as f64).cbrt() as usize);
    let sink = nodes / girth * girth + 1;
    let mut edges: Vec<Edge> =
        (1..=girth).map(|node| Edge::new(0, node, 0).with_upper(100 * WIDEST)).collect();
    for place in 0..sink - 1 {
        for reach in 1..=5 {
            let to = sink.min(1 + place + reach * girth);
            let upper = rng.i64(1..=(10 * WIDEST) >> (2 * (reach - 1)));
            edges.push(Edge::new(1 + place, to, rng.i64(0..WIDEST)).with_upper(upper));
        }
        for reach in 1..=3 {
            let to = 1 + place - place % girth + (place + reach) % girth;
            edges.push(
                Edge::new(1 + place, to, rng.i64(0..10)).with_upper(rng.i64(1..=10 * WIDEST)),
            );
        }
    }
    network(&ends(sink + 1, greatest_flow(sink + 1, &edges)), edges)
}

/// From the first node to the last.
fn greatest_flow(nodes: usize, edges: &[Edge]) -> i64 {
    let plenty: i64 = edges.iter().filter(|edge| edge.from() == 0).filter_map(Edge::upper).sum();
    let free = |edge: &Edge| {
        Edge::new(edge.from(), edge.to(), 0).with_upper(edge.upper().unwrap_or(plenty))
    };
    let bypass = Edge::new(0, nodes - 1, 1);
    let network = network(&ends(nodes, plenty), edges.iter().map(free).chain([bypass]));
    match network.solve(&coin_flow::Budget::default()) {
        Ok(coin_flow::Outcome::Optimal(solution)) => plenty - solution.flows()[edges.len()],
        other => panic!("the bypass carries anything, but: {other:?}"),
    }
}

/// A one-way path from one source to one sink.
pub(crate) fn path(nodes: usize) -> Network {
    let mut rng = Rng::with_seed(1);
    network(
        &ends(nodes, WIDEST),
        (1..nodes).map(|node| Edge::new(node - 1, node, rng.i64(1..=100))),
    )
}

/// A line with a cheap limited link and a dear unlimited one at each step, and supplies all along.
pub(crate) fn double_line(nodes: usize) -> Network {
    let (mut rng, mut supplies, mut edges) = (Rng::with_seed(1), vec![0; nodes], Vec::new());
    for node in 1..nodes {
        let amount = rng.i64(-50..=50);
        supplies[node] += amount;
        supplies[rng.usize(0..nodes)] -= amount;
        let (cheap, limit, dear) = (rng.i64(1..=10), rng.i64(1..=30), rng.i64(11..=100));
        for (from, to) in [(node - 1, node), (node, node - 1)] {
            edges.extend([Edge::new(from, to, cheap).with_upper(limit), Edge::new(from, to, dear)]);
        }
    }
    network(&supplies, edges)
}
