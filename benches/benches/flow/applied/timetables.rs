//! Networks whose edges lead forward in time.

use coin_flow::Edge;

use super::Draft;

/// A year of weeks in which shops keep stock, pass it on, or order from plants.
pub(super) fn inventory(draft: &mut Draft) {
    let (shops, weeks) = (draft.size(500), 52);
    let source = draft.nodes(shops * weeks + 1) + shops * weeks;
    for week in (0..source).step_by(shops) {
        let plants = draft.nodes(12);
        for plant in plants..plants + 12 {
            draft.limited([source, plant], shops as i64..=6 * shops as i64, 80..=120);
        }
        for shop in week..week + shops {
            let season = 1.0 + 0.5 * (week as f64 / source as f64 * 6.3).sin();
            let demand = (draft.rng.f64() * 66.0 * season) as i64 + 1;
            draft.offer(source, shop, demand, 1000);
            for _ in 0..3 {
                let plant = plants + draft.rng.usize(0..12);
                draft.limited([plant, shop], 60..=60, 10..=60);
            }
            if shop + shops < source {
                draft.limited([shop, shop + shops], 120..=120, 2..=5);
                for _ in 0..draft.degree(6) {
                    let other = week + shops + draft.rng.usize(0..shops);
                    draft.limited([shop, other], 25..=25, 8..=25);
                }
            }
        }
    }
}

/// Following objects through a film. A sighting pays if a track uses it; starts, ends and leaps cost.
pub(super) fn tracking(draft: &mut Draft) {
    let (frames, objects) = (draft.size(600), 60);
    let (source, sink) = (draft.nodes(2), 1);
    let mut places: Vec<[i64; 2]> = vec![[0; 2]; objects];
    let mut sightings: Vec<(usize, [i64; 2])> = Vec::new();
    for frame in 0..frames {
        let earlier = sightings.len().saturating_sub(3 * objects)..sightings.len();
        for place in &mut places {
            let is_new = frame == 0 || draft.rng.u8(0..100) == 0;
            *place = place.map(|at| match is_new {
                true => draft.rng.i64(0..1000),
                false => at + draft.rng.i64(-15..=15),
            });
            let is_false = draft.rng.u8(0..8) == 0;
            let [x, y] = if is_false { [0; 2].map(|_| draft.rng.i64(0..1000)) } else { *place };
            let node = draft.nodes(2);
            draft.edge(source, node, 1, 1000..=1000);
            draft.edge(node, node + 1, 1, if is_false { -300..=200 } else { -800..=-100 });
            draft.edge(node + 1, sink, 1, 1000..=1000);
            let leap = |&(exit, [a, b]): &(usize, [i64; 2])| {
                let gap = (frame - (exit - 2) / (2 * objects)) as i64;
                (5 * ((a - x).pow(2) + (b - y).pow(2)).isqrt() + 100 * (gap - 1), exit)
            };
            let mut leaps: Vec<_> = sightings[earlier.clone()].iter().map(leap).collect();
            leaps.sort_unstable();
            for (cost, exit) in leaps.into_iter().take(draft.degree(8)) {
                draft.edge(exit, node, 1, cost..=cost);
            }
            sightings.push((node + 1, [x, y]));
        }
    }
    let tracks = draft.limit(frames as i64 + 60..=frames as i64 + 60);
    draft.offer(source, sink, tracks, 0);
}

/// The fewest buses, and then the least idle driving, that cover a timetable of trips.
pub(super) fn vehicles(draft: &mut Draft) {
    let trips = draft.size(12_000);
    let (out, home) = (draft.nodes(2 * trips + 2) + 2 * trips, 2 * trips + 1);
    let stops: Vec<[i64; 2]> = (0..trips).map(|_| [0; 2].map(|_| draft.rng.i64(0..60))).collect();
    for (trip, &[start, end]) in stops.iter().enumerate() {
        draft.edges.push(Edge::new(2 * trip, 2 * trip + 1, 0).with_lower(1).with_upper(1));
        draft.edge(out, 2 * trip, 1, 10_000 + start..=10_000 + start);
        draft.edge(2 * trip + 1, home, 1, end..=end);
        let free = trip + draft.rng.usize(trips / 40..=trips / 12) + 1;
        for _ in 0..draft.degree(30) {
            let wait = draft.rng.usize(0..=trips / 16);
            if let Some([next, _]) = stops.get(free + wait) {
                let cost = 10 * (next - end).abs() + (wait * 2000 / trips) as i64;
                draft.edge(2 * trip + 1, 2 * (free + wait), 1, cost..=cost);
            }
        }
    }
    draft.edges.push(Edge::new(home, out, 0));
}

/// Jobs take hours from shifts between their release and their deadline, the sooner the better.
pub(super) fn jobs(draft: &mut Draft) {
    let jobs = draft.size(15_000);
    let shifts = jobs / 4;
    let done = draft.nodes(jobs + shifts + 1) + jobs + shifts;
    for job in 0..jobs {
        let (hours, weight) = (draft.rng.i64(1..=40), draft.rng.i64(1..=20));
        let (release, window) = (draft.rng.usize(0..shifts), draft.degree(40));
        draft.offer(job, done, hours, 200 * weight);
        for (delay, shift) in (0..).zip(release..shifts).take(draft.rng.usize(1..=window) + 4) {
            draft.edge(job, jobs + shift, 8, weight * delay..=weight * delay);
        }
    }
    for shift in jobs..done {
        draft.limited([shift, done], 60..=110, 0..=0);
    }
}

/// The best use of a cache: between two requests a file's bytes stay in it, or are fetched again.
pub(super) fn caching(draft: &mut Draft) {
    let requests = draft.size(60_000);
    let files = draft.degree(requests / 8);
    let sizes: Vec<i64> = (0..files).map(|_| 1 << draft.rng.u32(0..10)).collect();
    let (room, mut last) = (draft.limit(20_000..=20_000), vec![None; files]);
    draft.nodes(requests);
    for now in 0..requests {
        let file = (files as f64).powf(draft.rng.f64()) as usize - 1;
        if let Some(before) = last[file].replace(now) {
            draft.offer(before, now, sizes[file], 10_000 / sizes[file]);
        }
        if now > 0 {
            draft.edge(now - 1, now, room, 0..=0);
        }
    }
}

/// Dates for tasks that keep them apart and the waits short. They are the prices of this network.
pub(super) fn ranking(draft: &mut Draft) {
    let tasks = draft.size(40_000);
    draft.nodes(tasks);
    for task in 1..tasks {
        for _ in 0..draft.degree(4) {
            let earlier = draft.rng.usize(task.saturating_sub(500)..task);
            let (weight, gap) = (draft.rng.i64(1..=10), draft.rng.i64(1..=20));
            draft.ship(earlier, task, weight);
            draft.limited([earlier, task], 1000..=1000, -gap..=-gap);
        }
    }
}
