//! Link costs, link tables and ranges, in memory. Each plan's prices are checked.

use coin_benches::{Bench, time_text};
use coin_core::{Error, Goal, Instance, Link, Plan, Targets, Topology};
use coin_greedy::{median, slope, tree};
use fastrand::Rng;

use crate::holdings::{random, scatter};

type Method = for<'a> fn(&'a Instance<'a>) -> Result<Plan<'a>, Error>;

fn seats(bench: &Bench) -> usize {
    if bench.is_quick() { 10_000 } else { 1_000_000 }
}

fn measure(bench: &mut Bench, name: &str, method: Method, instance: &Instance<'_>) {
    if bench.wants(name) {
        let (time, plan) = bench.time(name, || method(instance).expect("there is a solution"));
        assert!(plan.verify().expect("the plan is legal").is_proved());
        let power = instance.seat_count().ilog10();
        bench.note(&format!("{name}, 10^{power} seats"), &time_text(time));
    }
}

fn with_costs(topology: Result<Topology, Error>, rng: &mut Rng) -> Topology {
    let topology = topology.expect("the size is allowed");
    let costs = (0..topology.link_count()).map(|_| rng.u64(1..=100)).collect();
    topology.with_costs(costs).expect("there is a cost for each link")
}

/// A shuffled table in which each seat from `first` on has a link to its `partner`.
fn table(
    seats: usize,
    first: usize,
    partner: impl Fn(usize, &mut Rng) -> usize,
    rng: &mut Rng,
) -> Topology {
    let link = |seat| Link::new(seat, partner(seat, rng), 1);
    let mut links: Vec<Link> = (first..seats).map(link).collect();
    rng.shuffle(&mut links);
    with_costs(Topology::graph(seats, links), rng)
}

pub(crate) fn exact_targets(bench: &mut Bench) {
    let (seats, rng) = (seats(bench), &mut Rng::with_seed(4));
    let holdings = random(seats, 100, rng);
    let cases: [(&str, Method, Topology); 4] = [
        ("median, weighted ring", median, with_costs(Topology::ring(seats), rng)),
        ("median, link table", median, table(seats, 0, |seat, _| (seat + 1) % seats, rng)),
        ("tree, weighted line", tree, with_costs(Topology::line(seats), rng)),
        ("tree, link table", tree, table(seats, 1, |seat, rng| rng.usize(..seat), rng)),
    ];
    for (name, method, topology) in cases {
        measure(
            bench,
            name,
            method,
            &Instance::new(topology, &holdings).expect("the total divides"),
        );
    }
}

pub(crate) fn ranges(bench: &mut Bench) {
    let (seats, rng) = (seats(bench), &mut Rng::with_seed(5));
    let (near, at_least) = (Goal::near(Targets::equal()), Goal::at_least(Targets::equal()));
    let (ring, line) =
        (with_costs(Topology::ring(seats), rng), with_costs(Topology::line(seats), rng));
    let unit_ring = Topology::ring(seats).expect("the size is allowed");
    let one_way = ring.clone().one_way();
    // The smaller the remainder, the further a wrong flow on one link is felt round a ring.
    for (name, topology, goal, remainder) in [
        ("slope, weighted line, near, n/2 over", &line, &near, seats / 2),
        ("slope, unit ring, near, n/2 over", &unit_ring, &near, seats / 2),
        ("slope, weighted ring, near, n/2 over", &ring, &near, seats / 2),
        ("slope, weighted ring, near, n/100 over", &ring, &near, seats / 100),
        ("slope, weighted ring, near, n/1000 over", &ring, &near, seats / 1000),
        ("slope, weighted ring, near, 1 over", &ring, &near, 1),
        ("slope, weighted ring, at least, n/2 over", &ring, &at_least, seats / 2),
        ("slope, weighted ring, at least, n/1000 over", &ring, &at_least, seats / 1000),
        ("slope, one-way ring, near, n/2 over", &one_way, &near, seats / 2),
    ] {
        let mut holdings = random(seats, 100, rng);
        scatter(&mut holdings, remainder, rng);
        let builder = Instance::builder(topology.clone(), holdings).with_goal(goal.clone());
        measure(bench, name, slope, &builder.build().expect("the goal can be met"));
    }
}

pub(crate) fn penalties(bench: &mut Bench) {
    let (seats, rng) = (seats(bench), &mut Rng::with_seed(6));
    let (ring, line) =
        (with_costs(Topology::ring(seats), rng), with_costs(Topology::line(seats), rng));
    let (holdings, targets) = (random(seats, 100, rng), Targets::given(vec![51]));
    let priced = |topology: &Topology, shortage: i64| {
        let builder = Instance::builder(topology.clone(), &holdings);
        let builder =
            builder.with_goal(Goal::exact(targets.clone())).with_excess(vec![Some(20.into())]);
        builder.with_shortage(vec![Some(shortage.into())])
    };
    let best_effort = Goal::best_effort(targets.clone());
    for (name, builder) in [
        ("slope, weighted line, shortage 200", priced(&line, 200)),
        ("slope, weighted ring, shortage 200", priced(&ring, 200)),
        ("slope, weighted ring, shortage 10^6", priced(&ring, 1_000_000)),
        (
            "slope, weighted ring, best effort",
            Instance::builder(ring.clone(), &holdings).with_goal(best_effort),
        ),
    ] {
        measure(bench, name, slope, &builder.build().expect("the goal can be met"));
    }
}
