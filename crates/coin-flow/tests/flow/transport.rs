//! Matrices and points, against the general simplex on a link for every pair.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use coin_core::{Decimal, Distance, Goal, Instance, Link, Plan, Targets, Topology, verify};
use coin_flow::{Budget, Error, ErrorKind};
use fastrand::Rng;

const DISTANCES: [Distance; 4] =
    [Distance::Geo, Distance::Euclid, Distance::Manhattan, Distance::Squared];

/// Coordinates within 80 of 0, in one of several awkward arrangements.
fn scatter(rng: &mut Rng, seats: usize) -> Vec<[f64; 2]> {
    let centres: Vec<[f64; 2]> = (0..5).map(|_| [rng.f64(), rng.f64()]).collect();
    let (kind, width) = (rng.u8(..8), [0.001, 1.0, 70.0][rng.usize(..3)]);
    let point = |seat: usize| match (kind, rng.f64(), rng.f64(), centres[rng.usize(..5)]) {
        (0, _, _, centre) => centre,
        (1, x, y, centre) => [centre[0] + x / 100.0, centre[1] + y / 100.0],
        (2, x, _, _) => [x, x],
        (3, x, _, _) => [(x * 50.0).round() / 50.0, 0.0],
        (4, ..) => [(seat % 20) as f64 / 20.0, (seat / 20 % 20) as f64 / 20.0],
        (5, x, y, _) => [x.powi(40), y.powi(40)],
        (_, x, y, _) => [x, y],
    };
    (0..seats).map(point).map(|point| point.map(|axis| axis * width)).collect()
}

fn decimal(units: u64) -> Decimal {
    Decimal::new(units.into(), 0)
}

fn points(rng: &mut Rng, seats: usize) -> Topology {
    let (distance, mut at) = (DISTANCES[rng.usize(..4)], scatter(rng, seats));
    if distance == Distance::Geo && rng.bool() {
        at.iter_mut().step_by(3).for_each(|point| *point = [point[0] - 180.0, -point[1]]);
    }
    let places = if distance == Distance::Geo { [0, 0, 3] } else { [0, 2, 9] }[rng.usize(..3)];
    let rate = [1, 1, 1, 0, 6, 1000][rng.usize(..6)];
    let topology = if distance != Distance::Geo && rng.u8(..3) == 0 {
        let raised = at.iter().zip(scatter(rng, seats)).map(|(&[x, y], [z, _])| [x, y, z]);
        Topology::points(&raised.collect::<Vec<_>>(), distance, places)
    } else {
        Topology::points(&at, distance, places)
    };
    topology.unwrap().with_rate(decimal(rate)).unwrap()
}

fn matrix(rng: &mut Rng, seats: usize) -> Topology {
    let dearest = [0, 3, 1000, 1 << 55][rng.usize(..4)];
    let density = [1.0, 0.8, 3.0 / seats as f64][rng.usize(..3)];
    let [rows, columns] = [(); 2].map(|()| {
        let mut listed: Vec<usize> = (0..seats).collect();
        rng.shuffle(&mut listed);
        listed.truncate(if rng.u8(..4) == 0 { rng.usize(1..=seats) } else { seats });
        listed
    });
    let cost = |_| (rng.f64() < density).then(|| rng.u64(..=dearest));
    let costs = (0..rows.len() * columns.len()).map(cost);
    Topology::partial_matrix(seats, &rows, &columns, costs).unwrap()
}

/// A random question, with ranges, prices and handling, and the same over a table of links.
fn twins(rng: &mut Rng, mut topology: Topology) -> Result<[Instance<'static>; 2], Error> {
    let seats = topology.seat_count();
    let typical = topology.pair_cost(0, seats - 1).unwrap_or(0) + 2;
    let places = topology.cost_decimals();
    let price = |rng: &mut Rng| Decimal::new(rng.u64(..typical).into(), places);
    if rng.u8(..3) == 0 {
        topology = topology.with_handling((0..seats).map(|_| price(rng)).collect())?;
    }
    let most = [1, 5, 100, 1 << 52][rng.usize(..4)];
    let targets: Vec<i64> = (0..seats).map(|_| rng.i64(0..=most)).collect();
    let mut holdings = targets.clone();
    rng.shuffle(&mut holdings);
    if rng.u8(..6) == 0 {
        let pile: i64 = holdings.iter_mut().step_by(2).map(std::mem::take).sum();
        holdings[0] = pile;
    }
    let kind = rng.u8(..7);
    if kind > 1 {
        holdings.iter_mut().for_each(|held| *held += rng.i64(-(*held).min(1)..=1));
    }
    let goal = match kind {
        1 | 2 => {
            let low = targets.iter().map(|&target| target - rng.i64(0..=target / 2)).collect();
            let high = |&target| (rng.u8(..9) > 0).then(|| target + rng.i64(0..=most / 2));
            Goal::between(low, targets.iter().map(high).collect())
        }
        3 => Goal::best_effort(Targets::given(targets)),
        4 => Goal::near(Targets::equal()),
        5 if rng.bool() => Goal::at_least(Targets::given(targets)),
        _ => Goal::exact(Targets::given(targets)),
    };
    let prices = [(); 2].map(|()| match rng.bool() {
        true => vec![Some(price(rng))],
        false => (0..seats).map(|_| (rng.u8(..5) > 0).then(|| price(rng))).collect(),
    });
    let pairs = (0..seats).flat_map(|from| (0..seats).map(move |to| (from, to)));
    let build = |topology: Topology| {
        let builder = Instance::builder(topology, holdings.clone())
            .with_relays(false)
            .with_goal(goal.clone());
        match kind {
            2 | 5 | 6 => {
                builder.with_shortage(prices[0].clone()).with_excess(prices[1].clone()).build()
            }
            _ => builder.build(),
        }
    };
    let instance = build(topology.clone())?;
    let takes_part = |node: usize| coin_core::internal::takes_part(&instance, node);
    let may_move = |&(from, to): &(usize, usize)| takes_part(from) && takes_part(seats + to);
    let link = |(from, to)| Some(Link::new(from, to, topology.pair_cost(from, to)?));
    let links = Topology::graph(seats, pairs.filter(may_move).filter_map(link))?;
    let twin = build(links.one_way().with_cost_decimals(places)?)?;
    Ok([instance, twin])
}

fn solve<'a>(instance: &'a Instance<'a>) -> Result<Plan<'a>, Error> {
    coin_flow::solve(instance, &Budget::default())
}

/// Returns how many instances had a plan, and how many had none.
fn agree(seeds: std::ops::Range<u64>, topology: impl Fn(&mut Rng) -> Topology) -> [usize; 2] {
    let mut counts = [0; 2];
    for seed in seeds {
        let rng = &mut Rng::with_seed(seed);
        let topology = topology(rng);
        let Ok([instance, twin]) = twins(rng, topology) else { continue };
        let outcome = |instance| {
            solve(instance)
                .map(|plan| (plan.cost(), if twin.is_best_effort() { plan.missing() } else { 0 }))
                .map_err(|e| e.kind())
        };
        let ours = outcome(&instance);
        assert_ne!(ours, Err(ErrorKind::Internal), "seed {seed}");
        // Where prices tempt a seat to relay, a cheapest flow may be no plan, and takes a search.
        let theirs = outcome(&twin);
        if instance.is_widened() && [ours, theirs].contains(&Err(ErrorKind::Unsupported)) {
            continue;
        }
        assert_eq!(ours, theirs, "seed {seed}");
        counts[usize::from(ours.is_err())] += 1;
    }
    counts
}

#[test]
fn small_matrices_agree_with_links() {
    let [solved, blocked] = agree(0..3000, |rng| {
        let seats = rng.usize(1..25);
        matrix(rng, seats)
    });
    assert!(solved > 1000 && blocked > 100, "{solved} and {blocked}");
}

/// Small costs and amounts take 32 bits while the tree fits one block, and 64 beyond that.
#[test]
fn matrices_around_one_block_agree_with_links() {
    for seats in 254..=257 {
        let rng = &mut Rng::with_seed(seats as u64);
        let costs: Vec<u64> = (0..seats * seats).map(|_| rng.u64(..100)).collect();
        let targets: Vec<i64> = (0..seats).map(|seat| 5 + seat as i64 % 2).collect();
        // Every seat sends or receives, so each is one node.
        let mut holdings: Vec<i64> = (0..seats).map(|seat| 6 - seat as i64 % 2).collect();
        holdings[1] -= seats as i64 % 2;
        let pairs = (0..seats * seats).map(|cell| (cell / seats, cell % seats));
        let links = pairs
            .filter(|&(from, to)| from % 2 == 0 && to % 2 == 1)
            .map(|(from, to)| Link::new(from, to, costs[from * seats + to]));
        let [ours, theirs] = [
            Topology::matrix(seats, costs.iter().copied().map(Some)).unwrap(),
            Topology::graph(seats, links).unwrap().one_way(),
        ]
        .map(|topology| {
            let goal = Goal::exact(Targets::given(targets.clone()));
            let builder = Instance::builder(topology, holdings.clone()).with_goal(goal);
            solve(&builder.build().unwrap()).unwrap().cost()
        });
        assert_eq!(ours, theirs, "{seats} seats");
    }
}

#[test]
fn few_points_agree_with_links() {
    let [solved, _] = agree(0..1000, |rng| {
        let seats = rng.usize(1..60);
        points(rng, seats)
    });
    assert!(solved > 700, "{solved}");
}

#[test]
fn clustered_points_agree_with_links() {
    let [solved, _] = agree(0..60, |rng| points(rng, 600));
    assert!(solved > 40, "{solved}");
}

#[test]
fn points_on_a_line_agree_with_links() {
    let [solved, _] = agree(0..12, |rng| {
        let distance = [Distance::Euclid, Distance::Manhattan][rng.usize(..2)];
        let (slope, unit) = [(0.0, 1e-3), (0.0, 1e-12), (0.3, 1e-12)][rng.usize(..3)];
        let along = (0..800).map(|_| (rng.f64() / unit).round() * unit);
        let at: Vec<[f64; 2]> = along.map(|x| [x, slope * x]).collect();
        Topology::points(&at, distance, None).unwrap().with_rate(decimal(3)).unwrap()
    });
    assert!(solved > 8, "{solved}");
}

#[test]
fn far_clusters_are_proved() {
    for (seed, distance) in (0..12).zip(DISTANCES.into_iter().cycle()) {
        let rng = &mut Rng::with_seed(seed);
        let way = [rng.f64() * 80.0 - 40.0, rng.f64() * 80.0 * (seed % 3) as f64 / 2.0];
        let place = |seat: i32| way.map(|axis| rng.f64() + axis * f64::from(seat % 2));
        let topology = Topology::points(&(0..900).map(place).collect::<Vec<_>>(), distance, None);
        let instance =
            Instance::new(topology.unwrap(), (0..900).map(|seat| seat % 2 * 2).collect::<Vec<_>>());
        assert_eq!(solve(&instance.unwrap()).unwrap().transfers().count(), 450, "seed {seed}");
    }
}

#[test]
fn equal_masses_agree_with_links() {
    for seed in 0..1500 {
        let rng = &mut Rng::with_seed(seed);
        let senders = rng.usize(1..12);
        let seats = senders + [senders, rng.usize(1..12)][rng.usize(..2)];
        let handling = (0..seats).map(|_| decimal(rng.u64(..3) * (seed % 2))).collect();
        let topology = matrix(rng, seats).with_handling(handling).unwrap();
        let (mass, may_keep, may_lack) = (rng.i64(1..4), rng.bool(), rng.bool());
        let by_side =
            |own: i64, other: i64| (0..seats).map(move |s| if s < senders { own } else { other });
        let low = by_side(0, if may_lack { 0 } else { mass }).collect();
        let high = by_side(if may_keep { mass } else { 0 }, mass).map(Some).collect();
        let pairs = (0..senders).flat_map(|from| (senders..seats).map(move |to| (from, to)));
        let links =
            pairs.filter_map(|(from, to)| Some(Link::new(from, to, topology.pair_cost(from, to)?)));
        let (twin, goal) =
            (Topology::graph(seats, links).unwrap().one_way(), Goal::between(low, high));
        let [ours, theirs] = [topology, twin].map(|topology| {
            let builder = Instance::builder(topology, by_side(mass, 0).collect::<Vec<_>>());
            let instance = builder.with_goal(goal.clone()).build().map_err(|e| e.kind())?;
            solve(&instance).map(|plan| plan.cost()).map_err(|e| e.kind())
        });
        assert_eq!(ours, theirs, "seed {seed}");
    }
}

#[test]
fn a_long_tableau_agrees_with_its_transpose() {
    let (rng, long) = (&mut Rng::with_seed(1), 13_000);
    let costs: Vec<u64> = (0..3 * long).map(|_| rng.u64(..1000)).collect();
    let cost = |rows: usize, columns: usize, entry: &dyn Fn(usize, usize) -> u64| {
        let entries = (0..rows * columns).map(|cell| Some(entry(cell / columns, cell % columns)));
        let holdings = [vec![columns as i64; rows], vec![0; columns]].concat();
        let targets = Targets::given([vec![0; rows], vec![rows as i64; columns]].concat());
        let builder =
            Instance::builder(Topology::tableau(rows, columns, entries).unwrap(), holdings);
        solve(&builder.with_goal(Goal::exact(targets)).build().unwrap()).unwrap().cost()
    };
    assert_eq!(
        cost(3, long, &|row, column| costs[row * long + column]),
        cost(long, 3, &|row, column| costs[column * long + row])
    );
}

/// The verifier skips most pairs of points, so it is held to a table of all their links.
#[test]
fn tampered_prices_are_judged_as_over_links() {
    let mut counts = [0; 2];
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let topology = points(rng, 200);
        let Ok([instance, twin]) = twins(rng, topology) else { continue };
        let Some(plan) = solve(&instance).ok().filter(|_| !instance.is_best_effort()) else {
            continue;
        };
        let transfers: Vec<_> = plan.transfers().collect();
        for _ in 0..12 {
            // Shifting seats that trade only with each other leaves the other pairs to object.
            let mut group = vec![false; 400];
            group[rng.usize(..400)] = true;
            while let Some(step) = transfers.iter().find(|t| group[t.from()] != group[200 + t.to()])
            {
                (group[step.from()], group[200 + step.to()]) = (true, true);
            }
            let bits = [0, rng.u32(..30), rng.u32(..100)][rng.usize(..3)];
            let shift = if rng.bool() { 1 << bits } else { -1 << bits };
            let shifted = plan
                .prices()
                .unwrap()
                .zip(group)
                .map(|(price, moves)| price + i128::from(moves) * shift);
            let prices: Vec<i128> = shifted.collect();
            let is_proved =
                |instance| verify(instance, transfers.clone(), Some(&prices)).unwrap().is_proved();
            assert_eq!(is_proved(&instance), is_proved(&twin), "seed {seed}");
            counts[usize::from(is_proved(&instance))] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 50), "{counts:?}");
}

#[test]
fn a_plan_that_default_rounding_may_have_chosen_is_refused() {
    let at = [[0.0, 0.0], [1e-9, 0.0], [3e-9, 0.0], [0.0, 1e6], [1e6, 0.0], [1e6, 1e6]];
    let outcome = |holdings: [i64; 6], targets: [i64; 6]| {
        let topology = Topology::points(&at, Distance::Squared, None).unwrap();
        let goal = Goal::at_least(Targets::given(targets.to_vec()));
        let instance = Instance::builder(topology, holdings.to_vec()).with_goal(goal).build();
        solve(&instance.unwrap()).map(|plan| plan.transfers().count()).map_err(|e| e.kind())
    };
    assert_eq!(outcome([0, 1, 1, 0, 0, 0], [1, 0, 0, 0, 0, 0]), Err(ErrorKind::InvalidInput));
    assert_eq!(outcome([0, 1, 1, 0, 0, 0], [1, 0, 0, 1, 0, 0]), Ok(2));
}

fn uniform(seats: usize) -> Instance<'static> {
    let mut rng = Rng::with_seed(7);
    let at: Vec<[f64; 2]> = (0..seats).map(|_| [rng.f64(), rng.f64()]).collect();
    let holdings: Vec<i64> = (0..seats as i64).map(|seat| seat % 2 * 2).collect();
    Instance::new(Topology::points(&at, Distance::Euclid, 2).unwrap(), holdings).unwrap()
}

#[test]
fn threads_change_nothing() {
    let instance = uniform(3000);
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| solve(&instance).unwrap().transfers().collect::<Vec<_>>())
    });
    assert_eq!(one, three);
}

#[test]
fn balanced_prices_start_from_zero() {
    assert_eq!(solve(&uniform(50)).unwrap().prices().unwrap().min(), Some(0));
}

#[test]
fn a_budget_stops_the_work() {
    for instance in [uniform(600), uniform(3000)] {
        let failure = |budget: Budget| coin_flow::solve(&instance, &budget).err().unwrap().kind();
        assert_eq!(failure(Budget::default().with_max_memory(100_000)), ErrorKind::MemoryLimit);
        let pivots = Arc::new(AtomicU64::new(0));
        let seen = Arc::clone(&pivots);
        let budget =
            Budget::default().with_progress(move |progress| pivots.store(progress.done(), Relaxed));
        assert_eq!(
            failure(budget.with_cancel(move || seen.load(Relaxed) > 100)),
            ErrorKind::Cancelled
        );
    }
}
