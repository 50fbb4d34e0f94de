//! Networks with short paths and no geometry.

use super::Draft;

/// A perfect matching in a sparse random graph.
pub(super) fn matching(draft: &mut Draft) {
    let rows = draft.size(30_000);
    let mut partners: Vec<usize> = (draft.nodes(2 * rows) + rows..2 * rows).collect();
    draft.rng.shuffle(&mut partners);
    for (row, partner) in partners.into_iter().enumerate() {
        draft.ship(row, partner, 1);
        draft.limited([row, partner], 1..=1, 1..=10_000);
        for _ in 1..draft.degree(10) {
            let column = draft.rng.usize(rows..2 * rows);
            draft.limited([row, column], 1..=1, 1..=10_000);
        }
    }
}

/// Every depot can serve every shop, at the distance between them.
pub(super) fn deliveries(draft: &mut Draft) {
    let (depots, shops) = (draft.degree(150), draft.size(2000));
    let spare = draft.nodes(depots + shops + 1) + depots + shops;
    let places: Vec<[i64; 2]> =
        (0..spare).map(|_| [0; 2].map(|_| draft.rng.i64(0..9999))).collect();
    for shop in depots..spare {
        let demand = draft.rng.i64(1..=100);
        draft.ship(shop % depots, shop, demand);
    }
    for (depot, &[x, y]) in places[..depots].iter().enumerate() {
        let extra = draft.limit(0..=100);
        draft.ship(depot, spare, extra);
        draft.edge(depot, spare, 1 << 20, 0..=0);
        for (shop, [a, b]) in places.iter().enumerate().skip(depots) {
            let distance = ((a - x).pow(2) + (b - y).pow(2)).isqrt();
            draft.edge(depot, shop, 100, distance..=distance);
        }
    }
}

/// Each student takes three of the courses that they rank. Some courses are far more popular.
pub(super) fn courses(draft: &mut Draft) {
    let students = draft.size(30_000);
    let courses = students.div_ceil(30);
    let (source, sink) = (draft.nodes(2), 1);
    let (first_student, first_course) = (draft.nodes(students), draft.nodes(courses));
    for student in first_student..first_course {
        draft.edge(source, student, 3, 0..=0);
        for rank in 1..=draft.degree(10) as i64 {
            let course = (draft.rng.f64().powi(2) * courses as f64) as usize;
            draft.edge(student, first_course + course, 1, rank * rank..=rank * rank);
        }
    }
    for course in first_course..first_course + courses {
        draft.limited([course, sink], 40..=160, 0..=0);
    }
    draft.offer(source, sink, 3 * students as i64, 1000);
}

/// Plants, two tiers of depots and customers, each served by some that are near in the tier above.
pub(super) fn supply_chain(draft: &mut Draft) {
    let customers = draft.size(40_000);
    let source = draft.nodes(1);
    let (mut above, mut count) = (source, 1);
    for width in [200, 50, 10].map(|share| customers.div_ceil(share)) {
        let (entries, exits) = (draft.nodes(width), draft.nodes(width));
        let share = (60 * customers / width) as i64;
        for depot in 0..width {
            draft.limited([entries + depot, exits + depot], share / 2..=share * 3 / 2, 10..=100);
            serve(draft, [above, count], entries + depot, depot * count / width, share);
        }
        (above, count) = (exits, width);
    }
    for customer in 0..customers {
        let (node, demand) = (draft.nodes(1), draft.rng.i64(1..=100));
        draft.offer(source, node, demand, 5000);
        serve(draft, [above, count], node, customer * count / customers, demand);
    }
}

/// Joins `node` to some of `count` nodes from `first` on, at a cost that grows away from `nearest`.
fn serve(draft: &mut Draft, [first, count]: [usize; 2], node: usize, nearest: usize, upper: i64) {
    for _ in 0..draft.degree(7).min(count) {
        let away = draft.rng.i64(-40..=40);
        let from = first + (nearest as i64 + away).rem_euclid(count as i64) as usize;
        draft.edge(from, node, upper, 10 * away.abs()..=10 * away.abs() + 100);
    }
}

/// A random network whose supplies come from a flow that nearly fills most edges.
pub(super) fn nearly_full(draft: &mut Draft) {
    let nodes = draft.size(20_000);
    draft.nodes(nodes);
    for _ in 0..nodes * draft.degree(10) {
        let (from, to) = (draft.rng.usize(0..nodes), draft.rng.usize(0..nodes));
        let (flow, spare) = (draft.rng.i64(0..=100), draft.limit(0..=10));
        draft.ship(from.min(to), from.max(to), flow);
        draft.edge(from.min(to), from.max(to), flow + spare, 1..=1000);
    }
}
