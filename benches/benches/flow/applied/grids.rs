//! Networks on a grid.

use super::Draft;

/// The pairs of cells that share a side in a square.
fn neighbours(side: usize) -> impl Iterator<Item = [usize; 2]> {
    let across = (0..side * side).filter(move |cell| (cell + 1) % side != 0);
    let down = (side..side * side).map(move |cell| [cell - side, cell]);
    across.map(|cell| [cell, cell + 1]).chain(down)
}

/// Routing along a cylinder, with long jumps that are narrow. More is offered than can get through.
pub(super) fn cylinder(draft: &mut Draft) {
    let (length, reach) = (draft.size(6400).isqrt(), draft.degree(40));
    let girth = length * 2 / 3;
    let (source, sink) = (draft.nodes(length * girth + 2) + length * girth, length * girth + 1);
    let mut offered = 0;
    for jump in 1..=reach {
        let widest = (10_000.0 * 0.75_f64.powi(jump as i32 - 1)) as i64 + 12;
        for cell in (0..source).filter(|cell| cell % length + jump < length) {
            let upper = draft.limited([cell, cell + jump], 1..=widest, 0..=1000);
            offered += if cell % length == 0 { 2 * upper } else { 0 };
        }
    }
    for turn in 1..=reach.min(girth) / 2 {
        for cell in 0..source {
            draft.limited([cell, (cell + turn * length) % source], 1..=10_000, 0..=7);
        }
    }
    for row in (0..source).step_by(length) {
        draft.edge(source, row, offered, 0..=0);
        draft.edge(row + length - 1, sink, offered, 0..=0);
    }
    draft.offer(source, sink, offered, 1_000_000);
}

/// Cutting a noisy picture in two: each pixel is tied to the source or to the sink.
pub(super) fn segmentation(draft: &mut Draft) {
    let side = draft.size(90_000).isqrt();
    let (source, sink) = (draft.nodes(side * side + 2) + side * side, side * side + 1);
    for [a, b] in neighbours(side) {
        draft.limited([a, b], 1..=30, 1..=9);
        draft.limited([b, a], 1..=30, 1..=9);
    }
    let (mut offered, wave) = (0, draft.degree(20) as f64);
    for pixel in 0..source {
        let shade = ((pixel % side) as f64 / wave).sin() * ((pixel / side) as f64 / wave).cos();
        match (30.0 * shade) as i64 + draft.rng.i64(-40..=40) {
            bright @ 1.. => {
                draft.edge(source, pixel, bright, 0..=0);
                offered += bright;
            }
            dark => draft.edge(pixel, sink, -dark, 0..=0),
        }
    }
    draft.offer(source, sink, offered, 10_000);
}

/// Unwrapping phases: noise leaves residues of ±1, mostly in close pairs, and the border takes any.
pub(super) fn unwrapping(draft: &mut Draft) {
    let side = draft.size(250_000).isqrt();
    let ground = draft.nodes(side * side + 1) + side * side;
    let rim = (0..side).flat_map(|at| [at, ground - 1 - at, at * side, at * side + side - 1]);
    for [a, b] in neighbours(side).chain(rim.map(|cell| [cell, ground])) {
        let quality = ((a % side) as f64 / 40.0).sin() * ((a / side) as f64 / 55.0).sin();
        let cost = (70.0 + 60.0 * quality) as i64 + draft.rng.i64(0..40);
        let upper = draft.limit(8..=8);
        draft.edge(a, b, upper, cost..=cost);
        draft.edge(b, a, upper, cost..=cost);
    }
    for _ in 0..draft.degree(ground / 70) {
        let (cell, reach) = (draft.rng.usize(0..ground), 1 << draft.rng.u32(1..6));
        let other = cell + draft.rng.usize(0..reach) + side * draft.rng.usize(0..reach);
        let amount = if draft.rng.bool() { 1 } else { -1 };
        draft.ship(cell, other.min(ground), amount);
    }
}

/// Emptying a town through a few exits, with a copy of its streets for each minute.
pub(super) fn evacuation(draft: &mut Draft) {
    let (side, minutes) = (draft.size(900).isqrt(), 80);
    let places = side * side;
    let safety = draft.nodes(places * minutes + 1) + places * minutes;
    let streets: Vec<_> = neighbours(side).map(|ends| (ends, draft.limit(5..=30))).collect();
    let exits: Vec<_> = (0..draft.degree(8)).map(|_| draft.rng.usize(0..places)).collect();
    for place in 0..places {
        let people = draft.rng.i64(0..=60);
        draft.ship(place, safety, people);
        draft.edge(safety - places + place, safety, 1 << 20, 1000..=1000);
    }
    for now in (0..safety - places).step_by(places) {
        let next = now + places;
        (0..places).for_each(|place| draft.edge(now + place, next + place, 100, 1..=1));
        for &([a, b], width) in &streets {
            draft.edge(now + a, next + b, width, 2..=2);
            draft.edge(now + b, next + a, width, 2..=2);
        }
        exits.iter().for_each(|exit| draft.edge(now + exit, safety, 60, 0..=0));
    }
}

/// Narrow two-way streets, with supplies everywhere. What finds no way goes by a dear depot.
pub(super) fn streets(draft: &mut Draft) {
    let side = draft.size(40_000).isqrt();
    let depot = draft.nodes(side * side + 1) + side * side;
    for [a, b] in neighbours(side) {
        draft.limited([a, b], 10..=60, 10..=100);
        draft.limited([b, a], 10..=60, 10..=100);
    }
    for _ in 0..draft.degree(depot / 2) {
        let [from, to] = [0; 2].map(|_| draft.rng.usize(0..depot));
        let amount = draft.rng.i64(1..=50);
        draft.ship(from, to, amount);
        draft.edge(from, depot, amount, 10_000..=10_000);
        draft.edge(depot, to, amount, 10_000..=10_000);
    }
}
