//! Automata, against the closed forms for memory-one strategies and against floats.

use std::num::NonZeroU64;
use std::time::Duration;

use coin_repeated::{
    Automaton, Budget, Discount, ErrorKind, Fraction, Horizon, Pair, State, Study,
};
use fastrand::Rng;

use crate::read;
use crate::reference::{random_pair, random_strategy};

fn random_automaton(random: &mut Rng, size: usize) -> Automaton {
    let states = (0..size).map(|index| {
        let pass = read(["0", "1", "0", "1", "0", "1", "1", "1/3"][random.usize(..8)]);
        State::new(format!("q{index}"), pass, [0; 4].map(|_| random.usize(..size))).unwrap()
    });
    Automaton::new(states.collect()).unwrap()
}

fn certain(states: &[(i64, [usize; 4])]) -> Automaton {
    let states = states.iter().map(|&(pass, next)| State::new("", pass.into(), next).unwrap());
    Automaton::new(states.collect()).unwrap()
}

fn study(pair: &Pair, automata: &[Automaton], horizon: Horizon) -> Study {
    pair.study(automata, &horizon, &Budget::default()).unwrap()
}

fn at(discount: &str) -> Horizon {
    Horizon::Discounted(read(discount))
}

fn rounds(count: u64) -> Horizon {
    Horizon::Rounds(NonZeroU64::new(count).unwrap())
}

/// Σ dᵗ uₜ over `length` rounds, summed backwards. A `free` player picks the better action each time.
fn total(pair: &Pair, own: &Automaton, other: &Automaton, d: f64, length: u64, free: bool) -> f64 {
    let round = pair.payoffs();
    let payoffs = [round.reward(), round.sucker(), round.temptation(), round.punishment()]
        .map(Fraction::to_f64);
    let noise = pair.noise().to_f64();
    let real = |pass: f64| pass + noise - 2.0 * pass * noise;
    let [own, other] = [own, other].map(|player| {
        Vec::from_iter(player.states().iter().map(|state| (state.pass().to_f64(), state.next())))
    });
    let mut worths = vec![vec![0.0; other.len()]; own.len()];
    for _ in 0..length {
        let worth = |(p, mine): (f64, [usize; 4]), (q, theirs): (f64, [usize; 4])| {
            let after =
                |seen: usize| payoffs[seen] + d * worths[mine[seen]][theirs[[0, 2, 1, 3][seen]]];
            let [pass, keep] =
                [0, 2].map(|row| real(q) * after(row) + (1.0 - real(q)) * after(row + 1));
            let meaning = |p: f64| real(p) * pass + (1.0 - real(p)) * keep;
            if free { meaning(0.0).max(meaning(1.0)) } else { meaning(p) }
        };
        worths = own.iter().map(|&a| other.iter().map(|&b| worth(a, b)).collect()).collect();
    }
    worths[0][0]
}

fn assert_near(exact: &Fraction, float: f64) {
    assert!((exact.to_f64() - float).abs() < 1e-10, "{exact} is not {float}");
}

#[test]
fn a_strategy_given_state_by_state_has_the_same_results() {
    let mut random = Rng::with_seed(1);
    for _ in 0..150 {
        let pair = random_pair(&mut random);
        let spelled = [0; 2].map(|_| Automaton::from(random_strategy(&mut random)));
        let tables = spelled.clone().map(|one| Automaton::new(one.states().to_vec()).unwrap());
        let horizon = at(["1/3", "1/2", "0.9"][random.usize(..3)]);
        let facts = |automata: &[Automaton]| {
            let study = study(&pair, automata, horizon.clone());
            let (verdict, ranges) = (&study.verdicts()[0], &study.ranges()[0]);
            (
                study.payoffs().to_vec(),
                verdict.nash_deviation().map(|reply| reply.gain().clone()),
                verdict.subgame_perfect_deviation().cloned(),
                [ranges.nash(), ranges.subgame_perfect()].map(|set| set.unwrap().to_string()),
            )
        };
        assert_eq!(facts(&tables), facts(&spelled), "{pair:?} {}", spelled[0]);
    }
}

#[test]
fn payoffs_and_best_replies_agree_with_sums_of_floats() {
    let mut random = Rng::with_seed(2);
    for size in (1..8).cycle().take(42) {
        let pair = random_pair(&mut random);
        let both = [size, 3].map(|size| random_automaton(&mut random, size));
        let [a, b] = &both;
        let mean = |own, other, free| 0.25 * total(&pair, own, other, 0.75, 130, free);
        let found = study(&pair, &both, at("3/4"));
        assert_near(&found.payoffs()[0][1], mean(a, b, false));
        assert_near(&found.payoffs()[1][0], mean(b, a, false));
        let reply = found.verdicts()[0].nash_deviation();
        let gain = reply.map_or(0.into(), |reply| reply.gain().clone());
        assert_near(&gain, mean(a, a, true) - mean(a, a, false));
        if let Some(reply) = reply {
            assert_near(&gain, mean(reply.automaton(), a, false) - mean(a, a, false));
        }
        let length = random.u64(1..40);
        let finite = study(&pair, &both, rounds(length));
        assert_near(
            &finite.payoffs()[0][1],
            total(&pair, a, b, 1.0, length, false) / length as f64,
        );
    }
}

#[test]
fn ranges_hold_just_the_discounts_at_which_no_deviation_gains() {
    let (mut random, mut proper_ends) = (Rng::with_seed(3), 0);
    for size in (2..6).cycle().take(200) {
        let (pair, entry) = (random_pair(&mut random), [random_automaton(&mut random, size)]);
        let found = study(&pair, &entry, Horizon::AnyDiscount);
        let sets =
            [found.ranges()[0].nash().unwrap(), found.ranges()[0].subgame_perfect().unwrap()];
        let mut points: Vec<Discount> = vec![read(&format!("{}/20", random.u8(1..20)))];
        let intervals = sets.iter().flat_map(|set| set.intervals());
        for end in intervals.flat_map(|interval| [interval.low(), interval.high()]) {
            if (0.001..0.999).contains(&end.to_f64()) {
                proper_ends += 1;
                points
                    .extend([-1e-12, 1e-12].map(|by| read(&format!("{:.14}", end.to_f64() + by))));
                points.extend(end.as_fraction().map(|exact| Discount::new(exact.clone()).unwrap()));
            }
        }
        for point in points {
            let judged = study(&pair, &entry, Horizon::Discounted(point.clone()));
            let verdict = &judged.verdicts()[0];
            assert_eq!(
                sets.map(|set| set.contains(&point)),
                [verdict.nash_deviation().is_none(), verdict.subgame_perfect_deviation().is_none()],
                "{pair:?} {entry:?} at {point}"
            );
        }
    }
    assert!(proper_ends >= 10, "{proper_ends}");
}

#[test]
fn seven_rounds_of_punishment_deter_from_a_root_of_degree_seven() {
    let punishing = (2..9).map(|next| (0, [next % 8; 4]));
    let states: Vec<_> = [(1, [0, 1, 1, 1])].into_iter().chain(punishing).collect();
    let found = study(&Pair::new(read("5,3,1,0")), &[certain(&states)], Horizon::AnyDiscount);
    for set in [found.ranges()[0].nash(), found.ranges()[0].subgame_perfect()] {
        let [interval] = set.unwrap().intervals() else { panic!("{set:?}") };
        let low = interval.low();
        assert!(((1..8).map(|k| low.to_f64().powi(k)).sum::<f64>() - 1.0).abs() < 1e-14);
        assert_eq!((low.as_fraction(), interval.high().to_f64()), (None, 1.0));
    }
}

#[test]
fn a_large_automaton_with_noise_keeps_its_verdicts_and_loses_its_ranges() {
    let pair = Pair::new(read("5,3,1,0")).with_noise(read("0.01")).unwrap();
    let entry = [random_automaton(&mut Rng::with_seed(4), 22)];
    let found = study(&pair, &entry, at("1/2"));
    assert_near(&found.payoffs()[0][0], 0.5 * total(&pair, &entry[0], &entry[0], 0.5, 50, false));
    assert!(found.verdicts()[0].nash_deviation().is_some());
    assert_eq!(found.ranges()[0].nash().unwrap_err().kind(), ErrorKind::SizeLimit);
}

#[test]
fn a_spent_budget_leaves_ranges_out_but_stops_payoffs() {
    let (pair, entry) = (Pair::new(read("5,3,1,0")), [read("two-tits-for-tat")]);
    for (budget, kind) in [
        (Budget::default().with_timeout(Duration::ZERO), ErrorKind::TimeLimit),
        (Budget::default().with_max_memory(100), ErrorKind::MemoryLimit),
    ] {
        let found = pair.study(&entry, &Horizon::AnyDiscount, &budget).unwrap();
        assert_eq!(found.ranges()[0].subgame_perfect().unwrap_err().kind(), kind);
        assert_eq!(pair.study(&entry, &at("1/2"), &budget).unwrap_err().kind(), kind);
    }
    let cancelled =
        pair.study(&entry, &Horizon::AnyDiscount, &Budget::default().with_cancel(|| true));
    assert_eq!(cancelled.unwrap_err().kind(), ErrorKind::Cancelled);
}

#[test]
fn a_match_without_chance_may_be_of_any_length() {
    let pair = Pair::new(read("5,3,1,0"));
    let entries = ["always-keep", "tit-for-two-tats", "pavlov"].map(read);
    let found = study(&pair, &entries, rounds(1_000_000_000_001));
    assert_eq!(found.payoffs()[0][1], read("1000000000009/1000000000001"));
    assert_eq!(found.payoffs()[0][2], read("3000000000005/1000000000001"));
    let noisy = pair.with_noise(read("0.01")).unwrap();
    let refusal = noisy.study(&entries, &rounds(u64::MAX), &Budget::default()).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::SizeLimit);
}

#[test]
fn broken_automata_are_refused() {
    assert!(Automaton::new(Vec::new()).is_err());
    assert!(State::new("a", 2.into(), [0; 4]).is_err());
    let astray = Automaton::new(vec![State::new("a", 1.into(), [0, 0, 1, 0]).unwrap()]);
    assert!(astray.unwrap_err().to_string().contains("leads to index 1"));
}
