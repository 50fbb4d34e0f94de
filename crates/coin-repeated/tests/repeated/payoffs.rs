use coin_repeated::{Automaton, Budget, Discount, Fraction, Horizon, Pair, Payoffs, Strategy};
use fastrand::Rng;

use crate::read;
use crate::reference::{Worth, random_pair, random_strategy};

#[test]
fn payoffs_match_a_direct_sum() {
    let mut random = Rng::with_seed(1);
    for _ in 0..500 {
        let pair = random_pair(&mut random);
        let (own, other) = (random_strategy(&mut random), random_strategy(&mut random));
        let factor = Fraction::new(random.i64(1..=90), 100).unwrap();
        let summed = Worth::new(&pair, Some(&own), &other, factor.to_f64()).of[0];
        let exact = pair.payoff(&own, &other, &Discount::new(factor).unwrap());
        assert!((exact.to_f64() - summed).abs() < 1e-10, "{pair:?}, {own} against {other}");
    }
}

#[test]
fn the_tournament_ranks_by_mean_and_shares_tied_ranks() {
    let table = Pair::new(read("5,3,1,0"))
        .study(
            &Vec::from_iter(Strategy::named().into_iter().map(Automaton::from)),
            &Horizon::Discounted(read("0.9")),
            &Budget::default(),
        )
        .unwrap();
    assert_eq!(format!("{:?}", table.payoffs()[1]), "[5, 1, 7/5, 7/5, 59/19]");
    let ranks: Vec<_> =
        table.ranking().iter().map(|place| (place.rank(), place.strategy())).collect();
    assert_eq!(ranks, [(1, 2), (1, 3), (3, 4), (4, 0), (5, 1)]);
    assert_eq!(table.ranking()[0].mean(), 2.58);
}

#[test]
fn a_tournament_has_a_size_limit() {
    let crowd = vec![Automaton::from(read::<Strategy>("grim")); 101];
    let refusal = Pair::new(read("5,3,1,0"))
        .study(&crowd, &Horizon::Discounted(read("0.9")), &Budget::default())
        .unwrap_err();
    assert!(refusal.to_string().contains("100 at most"));
}

#[test]
fn a_donation_is_a_dilemma() {
    assert_eq!(Payoffs::donation(3.into(), read("0.5")), read("3,5/2,0,-1/2"));
}

#[test]
fn one_round_has_these_equilibria() {
    for (payoffs, corners, is_continuum) in [
        ("5,3,1,0", "[(0, 0)]", false),
        ("3,4,2,0", "[(0, 0), (2/3, 2/3), (1, 1)]", false),
        ("4,3,0,1", "[(0, 1), (1/2, 1/2), (1, 0)]", false),
        ("3,3,1,0", "[(0, 0), (1, 1)]", false),
        ("3,3,0,1", "[(0, 1), (1, 0), (1, 1)]", true),
        ("5,3,1,1", "[(0, 0), (0, 1), (1, 0)]", true),
        ("2,2,1,1", "[(0, 0), (0, 1), (1, 0), (1, 1)]", true),
    ] {
        let found = read::<Payoffs>(payoffs).one_shot();
        assert_eq!(format!("{:?}", found.corners()), corners, "{payoffs}");
        assert_eq!(found.is_continuum(), is_continuum, "{payoffs}");
    }
}
