//! Seeded instances, with holdings uniform in 0..=100 and then nudged to a mean of 50.

use fastrand::Rng;

pub(crate) const TARGET: i64 = 50;

#[derive(Clone, Copy)]
pub(crate) struct Road {
    pub(crate) from: usize,
    pub(crate) to: usize,
    pub(crate) cost: u64,
    pub(crate) limit: Option<u64>,
}

impl Road {
    fn new(from: usize, to: usize, cost: u64) -> Self {
        Self { from, to, cost, limit: None }
    }
}

/// How an instance is put to `coin`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Form {
    /// Two-way links in a table; every seat ends on the target.
    Exact,
    /// The same with a remainder, so that a seat may end one above.
    Near,
    /// One-way arcs in a DIMACS file.
    Directed,
}

pub(crate) struct Problem {
    pub(crate) holdings: Vec<i64>,
    pub(crate) roads: Vec<Road>,
    pub(crate) form: Form,
}

/// Makes an instance with about this many seats.
pub(crate) type Family = fn(usize) -> Problem;

fn problem(seats: usize, form: Form, roads: impl FnOnce(&mut Rng) -> Vec<Road>) -> Problem {
    let mut rng = Rng::with_seed(1);
    let mut holdings: Vec<i64> = (0..seats).map(|_| rng.i64(0..=2 * TARGET)).collect();
    let remainder = if form == Form::Near { seats as i64 / 2 } else { 0 };
    let mut missing = TARGET * seats as i64 + remainder - holdings.iter().sum::<i64>();
    while missing != 0 {
        let held = &mut holdings[rng.usize(0..seats)];
        let nudged = (*held + missing.signum()).clamp(0, 2 * TARGET);
        missing -= nudged - std::mem::replace(held, nudged);
    }
    Problem { holdings, roads: roads(&mut rng), form }
}

fn ring_of(seats: usize, form: Form) -> Problem {
    problem(seats, form, |rng| {
        (0..seats).map(|seat| Road::new(seat, (seat + 1) % seats, rng.u64(1..=100))).collect()
    })
}

pub(crate) fn ring(seats: usize) -> Problem {
    ring_of(seats, Form::Exact)
}

pub(crate) fn ring_near(seats: usize) -> Problem {
    ring_of(seats, Form::Near)
}

/// Each seat hangs from a random earlier one.
fn tree_of(seats: usize, form: Form) -> Problem {
    problem(seats, form, |rng| {
        (1..seats).map(|seat| Road::new(rng.usize(0..seat), seat, rng.u64(1..=100))).collect()
    })
}

pub(crate) fn tree(seats: usize) -> Problem {
    tree_of(seats, Form::Exact)
}

pub(crate) fn tree_near(seats: usize) -> Problem {
    tree_of(seats, Form::Near)
}

pub(crate) fn star_near(seats: usize) -> Problem {
    problem(seats, Form::Near, |rng| {
        (1..seats).map(|seat| Road::new(0, seat, rng.u64(1..=100))).collect()
    })
}

/// No links stand for the complete shape.
pub(crate) fn complete_near(seats: usize) -> Problem {
    problem(seats, Form::Near, |_| Vec::new())
}

fn grid_roads(rows: usize, columns: usize, cost: u64) -> Vec<Road> {
    let within = (0..rows * columns).filter(|seat| (seat + 1) % columns != 0);
    let within = within.map(|seat| Road::new(seat, seat + 1, cost));
    let between = (0..(rows - 1) * columns).map(|seat| Road::new(seat, seat + columns, cost));
    within.chain(between).collect()
}

fn grid_of(rows: usize, columns: usize, cost: u64) -> Problem {
    problem(rows * columns, Form::Exact, |_| grid_roads(rows, columns, cost))
}

pub(crate) fn grid(seats: usize) -> Problem {
    grid_of(seats.isqrt(), seats.isqrt(), 1)
}

pub(crate) fn thin_grid(seats: usize) -> Problem {
    grid_of(4, seats / 4, 1)
}

pub(crate) fn free_grid(seats: usize) -> Problem {
    grid_of(seats.isqrt(), seats.isqrt(), 0)
}

/// A grid with every coin in one corner.
pub(crate) fn pile(seats: usize) -> Problem {
    let mut pile = grid(seats);
    pile.holdings.fill(0);
    pile.holdings[0] = TARGET * pile.holdings.len() as i64;
    pile
}

/// Points 100 apart, each moved by up to 40 either way, with a random diagonal in every square.
fn road_map(seats: usize, form: Form) -> Problem {
    let side = seats.isqrt();
    problem(side * side, form, |rng| {
        let mut jitter = |index: usize| (100 * index + rng.usize(0..=80)) as f64;
        let points: Vec<_> =
            (0..side * side).map(|i| (jitter(i % side), jitter(i / side))).collect();
        let mut roads = grid_roads(side, side, 0);
        for corner in (0..side * (side - 1)).filter(|corner| (corner + 1) % side != 0) {
            let flip = rng.usize(0..2);
            roads.push(Road::new(corner + flip, corner + side + 1 - flip, 0));
        }
        for road in &mut roads {
            let (a, b) = (points[road.from], points[road.to]);
            road.cost = (a.0 - b.0).hypot(a.1 - b.1).round() as u64;
        }
        roads
    })
}

pub(crate) fn road(seats: usize) -> Problem {
    road_map(seats, Form::Exact)
}

pub(crate) fn road_near(seats: usize) -> Problem {
    road_map(seats, Form::Near)
}

/// Eight arcs a node: one on an unlimited cycle, and seven with limits to random nodes.
fn digraph(nodes: usize, dearest: u64) -> Problem {
    problem(nodes, Form::Directed, |rng| {
        let mut arcs = Vec::new();
        for node in 0..nodes {
            arcs.push(Road::new(node, (node + 1) % nodes, rng.u64(1..=dearest)));
            arcs.extend((0..7).map(|_| Road {
                limit: Some(rng.u64(1..=100)),
                ..Road::new(node, rng.usize(0..nodes), rng.u64(1..=dearest))
            }));
        }
        arcs
    })
}

pub(crate) fn random(nodes: usize) -> Problem {
    digraph(nodes, 10_000)
}

pub(crate) fn equal_costs(nodes: usize) -> Problem {
    digraph(nodes, 1)
}
