use coin_core::{Goal, Instance, Plan, Targets, Topology};
use coin_repeated::{Assessment, Budget, Error, ErrorKind, Exponent, Pact};
use fastrand::Rng;

use crate::read;

fn prefix_sums(instance: &Instance<'_>) -> Vec<i64> {
    let surpluses =
        instance.holdings().iter().enumerate().map(|(seat, held)| held - instance.lowest(seat));
    surpluses.scan(0, |sum, surplus| Some(*sum + surplus).inspect(|next| *sum = *next)).collect()
}

/// A cheapest plan for a line, or for a ring with unit costs.
fn plan<'a>(instance: &'a Instance<'a>) -> Plan<'a> {
    let (seats, links) = (instance.seat_count(), instance.topology().link_count());
    let sums = prefix_sums(instance);
    let mut sorted = sums.clone();
    sorted.sort_unstable();
    let offset = if links == seats { sorted[seats / 2] } else { 0 };
    Plan::from_flows(
        instance,
        sums[..links].iter().map(|sum| sum - offset).collect(),
        vec![0; seats],
    )
    .unwrap()
}

fn assess(instances: &[Instance<'_>], exponent: &str) -> Result<Assessment, Error> {
    let mut pact = Pact::new(read(exponent));
    instances.iter().try_for_each(|instance| pact.add_row(&plan(instance), &Budget::default()))?;
    pact.assess(&Budget::default())
}

fn line(holdings: &[i64]) -> Instance<'static> {
    Instance::new(Topology::line(holdings.len()).unwrap(), holdings.to_vec()).unwrap()
}

fn ring(holdings: &[i64]) -> Instance<'static> {
    Instance::new(Topology::ring(holdings.len()).unwrap(), holdings.to_vec()).unwrap()
}

fn rotations(instance: &Instance<'_>, exponent: &str) -> Result<Assessment, Error> {
    Pact::assess_rotations(&plan(instance), &read(exponent), &Budget::default())
}

/// The first seat's mean gain, when its holding goes from `before` to `after` in each row.
fn gain(changes: &[(i64, i64)], exponent: &str) -> f64 {
    let rows = changes.iter().map(|&(before, after)| {
        let goal = Goal::exact(Targets::given(vec![after, before]));
        Instance::builder(Topology::line(2).unwrap(), vec![before, after])
            .with_goal(goal)
            .build()
            .unwrap()
    });
    let stake = assess(&rows.collect::<Vec<_>>(), exponent).unwrap().stakes()[0];
    assert_eq!(stake.critical_discount().is_some(), stake.gain() > 0.0);
    stake.gain()
}

fn level_row(random: &mut Rng, seats: usize) -> Vec<i64> {
    let mut row: Vec<i64> = (0..seats).map(|_| random.i64(0..20)).collect();
    row[0] += (-row.iter().sum::<i64>()).rem_euclid(seats as i64);
    row
}

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 1e-10 * expected.abs(), "{found} is not {expected}");
}

#[test]
fn one_rich_seat_of_three() {
    let (temptation, gain) = (6f64.sqrt() - 2f64.sqrt(), 2f64.sqrt() - 6f64.sqrt() / 3.0);
    let found = rotations(&ring(&[6, 0, 0]), "1/2").unwrap();
    assert_close(found.critical_discount().unwrap(), temptation / (temptation + gain));
    assert_eq!((found.weakest_seat(), found.row_count()), (Some(0), 3));
    let rows: Vec<_> = found.stakes().iter().map(|stake| stake.tempting_row()).collect();
    assert_eq!(rows, [Some(0), Some(2), Some(1)]);
}

#[test]
fn a_level_ring_tempts_nobody() {
    let found = rotations(&ring(&[2, 2, 2]), "1/2").unwrap();
    assert_eq!((found.weakest_seat(), found.critical_discount()), (None, Some(0.0)));
}

#[test]
fn stakes_match_the_definition() {
    let mut random = Rng::with_seed(4);
    for _ in 0..200 {
        let (seats, power) = (random.usize(1..7), [0.5, 0.25, 0.9, 1.0][random.usize(..4)]);
        let rows: Vec<_> =
            (0..random.usize(1..6)).map(|_| line(&level_row(&mut random, seats))).collect();
        let found = assess(&rows, &power.to_string()).unwrap();
        let worth = |coins: i64| (coins as f64).powf(power);
        for (seat, stake) in found.stakes().iter().enumerate() {
            let (mut temptation, mut gain) = (0_f64, 0.0);
            for row in &rows {
                let inflow: u64 =
                    plan(row).transfers().filter(|t| t.to() == seat).map(|t| t.amount()).sum();
                let (holding, last) = (row.holdings()[seat], row.lowest(seat));
                temptation = temptation.max(worth(holding + inflow as i64) - worth(last));
                gain += (worth(last) - worth(holding)) / rows.len() as f64;
            }
            assert!((stake.temptation() - temptation).abs() + (stake.gain() - gain).abs() < 1e-10);
            assert!(
                stake.critical_discount().unwrap_or(2.0)
                    <= found.critical_discount().unwrap_or(2.0) + 1e-12
            );
        }
    }
}

#[test]
fn one_solve_matches_every_rotation() {
    let mut random = Rng::with_seed(5);
    for _ in 0..100 {
        // An odd ring has one cheapest plan.
        let seats = 2 * random.usize(1..5) + 1;
        let row = level_row(&mut random, seats);
        let rows: Vec<_> = (0..seats).map(|by| ring(&[&row[by..], &row[..by]].concat())).collect();
        let (once, each) = (rotations(&rows[0], "0.3").unwrap(), assess(&rows, "0.3").unwrap());
        assert_eq!(once.weakest_seat(), each.weakest_seat());
        assert_eq!(once.tempting_holdings(), each.tempting_holdings());
        for (once, each) in once.stakes().iter().zip(each.stakes()) {
            assert_close(once.temptation(), each.temptation());
            assert_close(once.gain(), each.gain());
        }
    }
    assert_eq!(rotations(&line(&[6, 0, 0]), "1/2").unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn a_complete_graph_has_no_carriers() {
    let instance = Instance::new(Topology::complete(3).unwrap(), vec![6, 0, 0]).unwrap();
    let direct = Plan::from_final_holdings(&instance, vec![2; 3], vec![0, 1, 1]).unwrap();
    let found = Pact::assess_rotations(&direct, &Exponent::default(), &Budget::default());
    assert_eq!(found.unwrap(), rotations(&ring(&[6, 0, 0]), "1/2").unwrap());
}

#[test]
fn one_coin_among_a_quintillion_still_counts() {
    const X: i64 = 1_000_000_000_000_000_000;
    for (exponent, power) in [("1/2", 0.5), ("0.37", 0.37), ("1e-30", 1e-30)] {
        let found = rotations(&ring(&[X + 1, X - 1]), exponent).unwrap();
        let slope = power * (X as f64).powf(power - 1.0);
        assert_close(found.stakes()[0].temptation(), slope);
        assert_close(found.stakes()[0].gain(), slope * (1.0 - power) / X as f64 / 2.0);
        assert_eq!(found.critical_discount(), Some(1_f64.next_down()));
        assert!(gain(&[(X, X + 1), (X, X - 1)], exponent) < 0.0);
    }
    assert_eq!(rotations(&ring(&[X + 1, X - 1]), "1").unwrap().critical_discount(), None);
    assert_eq!(gain(&[(X, 0), (0, X + 1)], "1"), 0.5);
}

#[test]
fn a_gain_of_exactly_nothing_is_recognised() {
    assert_eq!(gain(&[(3, 7), (7, 11), (11, 3)], "0.37"), 0.0);
    assert_eq!(gain(&[(0, 2), (18, 8)], "1/2"), 0.0);
    assert_eq!(gain(&[(5, 40), (135, 40)], "1/3"), 0.0);
    assert_eq!(gain(&[(0, 27 * 7), (125 * 7, 64 * 7)], "2/3"), 0.0);
    let square = |root: i64| 3 * root * root;
    assert_eq!(
        gain(
            &[(square(999_983), square(1_000_003)), (square(1_000_023), square(1_000_003))],
            "1/2"
        ),
        0.0
    );
}

#[test]
fn a_gain_far_below_the_first_precision_has_its_sign() {
    // The fourth difference of the square root is about −(15/16) x^(−7/2).
    const X: i64 = 1_000_000_000_000_000_000;
    let mut changes = vec![(X + 1, X), (X + 3, X + 4)];
    changes.extend([(X + 1, X + 2), (X + 3, X + 2)].repeat(3));
    assert_close(gain(&changes, "1/2"), -15.0 / 16.0 * 1e-63 / 8.0);
}

#[test]
fn bad_rows_are_refused() {
    let message = |rows: &[Instance<'_>]| assess(rows, "1/2").unwrap_err().to_string();
    assert!(message(&[line(&[1, 1]), line(&[3, -1])]).starts_with("seat 2 holds -1 in row 2"));
    assert!(message(&[line(&[1, 1]), line(&[1, 1, 1])]).starts_with("row 2 has length 3"));
    assert!(message(&[]).contains("at least one row"));
    let tight = Budget::default().with_max_memory(8);
    let refusal = Pact::new(Exponent::default()).add_row(&plan(&line(&[2, 0])), &tight);
    assert_eq!(refusal.unwrap_err().kind(), ErrorKind::MemoryLimit);
}

#[test]
fn rotations_count_their_results_and_exact_sums_against_the_memory_bound() {
    let ring = Instance::new(Topology::ring(1000).unwrap(), [2, 0].repeat(500)).unwrap();
    let flows = [1, 0].repeat(500);
    let plan = Plan::from_flows(&ring, flows, [0, 1].repeat(500)).unwrap();
    let within = |bytes| {
        let budget = Budget::default().with_max_memory(bytes);
        Pact::assess_rotations(&plan, &read("1"), &budget).map_err(|error| error.kind())
    };
    assert_eq!(within(31_000).unwrap_err(), ErrorKind::MemoryLimit);
    assert_eq!(within(32_000).unwrap().critical_discount(), None);
}
