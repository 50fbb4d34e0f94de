//! The least transfers, rounds and squares, in memory.

use coin_benches::{Bench, time_text};
use coin_core::{Budget, Goal, Instance, Objective, Targets, Topology};
use fastrand::Rng;

fn main() {
    let mut bench = Bench::new("objectives");
    chains(&mut bench);
    debts(&mut bench);
    bills(&mut bench);
}

fn measure(bench: &mut Bench, case: &str, instance: &Instance<'_>, objective: Objective) {
    if bench.wants(case) {
        let solve = || coin_greedy::minimize(instance, objective, &Budget::default()).unwrap();
        let (time, plan) = bench.time(case, solve);
        plan.verify().expect("the plan is legal");
        bench.note(case, &time_text(time));
    }
}

/// Random holdings up to `most`, nudged to an equal split.
fn holdings(seats: usize, most: i64, random: &mut Rng) -> Vec<i64> {
    let mut holdings: Vec<i64> = (0..seats).map(|_| random.i64(0..=most)).collect();
    let missing = (-holdings.iter().sum::<i64>()).rem_euclid(seats as i64);
    (0..missing).for_each(|_| holdings[random.usize(..seats)] += 1);
    holdings
}

fn chains(bench: &mut Bench) {
    let (power, mut random) = (if bench.is_quick() { 4 } else { 6 }, Rng::with_seed(1));
    let seats = 10_usize.pow(power);
    for (shape, topology, most) in [
        ("ring to 100", Topology::ring(seats), 100),
        ("ring to 10^12", Topology::ring(seats), 1_000_000_000_000),
        ("line to 100", Topology::line(seats), 100),
    ] {
        let instance =
            Instance::new(topology.unwrap(), holdings(seats, most, &mut random)).unwrap();
        for (name, objective) in [
            ("transfers", Objective::Transfers),
            ("rounds", Objective::Rounds),
            ("rounds per seat", Objective::RoundsPerSeat),
            ("squares", Objective::Squares),
        ] {
            measure(bench, &format!("{name}, {shape}, 10^{power} seats"), &instance, objective);
        }
    }
}

/// Random debts, of which the last balances the others.
fn debts(bench: &mut Bench) {
    let sizes = if bench.is_quick() { &[24][..] } else { &[24, 40] };
    for (&seats, power) in sizes.iter().flat_map(|seats| [2, 4, 12].map(|power| (seats, power))) {
        let (most, mut random) = (10_i64.pow(power), Rng::with_seed(1));
        let mut debts: Vec<i64> = (1..seats).map(|_| random.i64(-most..=most)).collect();
        debts.push(-debts.iter().sum::<i64>());
        let instance = Instance::new(Topology::complete(seats).unwrap(), debts).unwrap();
        measure(bench, &format!("{seats} debts to 10^{power}"), &instance, Objective::Transfers);
    }
}

/// Random shares of a bill, of which half must round up: the most choices.
fn bills(bench: &mut Bench) {
    for &seats in if bench.is_quick() { &[12][..] } else { &[16, 20, 24] } {
        let mut paid = holdings(seats, 10_000, &mut Rng::with_seed(1));
        paid[0] += seats as i64 / 2;
        let builder = Instance::builder(Topology::complete(seats).unwrap(), paid);
        let instance = builder.with_goal(Goal::near(Targets::equal())).build().unwrap();
        measure(bench, &format!("{seats} shares, near"), &instance, Objective::Transfers);
    }
}
