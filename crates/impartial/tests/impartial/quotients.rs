//! Misère quotients, against the plain search and against published orders.

use std::collections::{BTreeMap, BTreeSet};

use impartial::{
    Budget, Convention, ErrorKind, HeapGame, Method, Misere, Options, Outcome, Quotient, Solver,
};

/// A budget that runs out after a fixed amount of work, whatever the machine.
fn checks(most: u64) -> Budget {
    let count = std::sync::atomic::AtomicU64::new(0);
    let spent = move || count.fetch_add(1, std::sync::atomic::Ordering::Relaxed) >= most;
    Budget::default().with_cancel(spent)
}

fn solved(code: &str) -> Quotient {
    let mut quotient = Quotient::new(HeapGame::octal(code).unwrap());
    quotient.extend_to(u64::MAX, &Budget::default()).unwrap();
    quotient
}

/// Every sum of heaps up to `largest` with at most this many coins.
fn sums(largest: u64, coins: u64) -> Vec<Vec<u64>> {
    let starting_with =
        |heap| sums(heap, coins - heap).into_iter().map(move |rest| [vec![heap], rest].concat());
    (1..=largest.min(coins)).flat_map(starting_with).chain([Vec::new()]).collect()
}

fn misere(name: &str, method: Method) -> Solver {
    let options = Options::default().with_convention(Convention::Misere).with_method(method);
    Solver::new(name.parse().unwrap(), &options).unwrap()
}

#[test]
fn published_quotients() {
    for (code, order, period) in
        [("0.123", 20, 5), ("0.77", 40, 12), ("0.75", 8, 2), ("0.34", 12, 8)]
    {
        let quotient = solved(code);
        assert_eq!(
            (quotient.order(), quotient.period().unwrap().period()),
            (order, period),
            "{code}"
        );
    }
    let mut dawson = Quotient::new(HeapGame::octal("0.07").unwrap());
    for (heap, order) in [(24, 24), (26, 144), (29, 176), (30, 360)] {
        dawson.extend_to(heap, &Budget::default()).unwrap();
        assert_eq!((dawson.order(), dawson.period()), (order, None));
        assert_eq!(dawson.element(heap + 1), None);
    }
    let mut nim = Quotient::new(HeapGame::nim());
    nim.extend_to(15, &Budget::default()).unwrap();
    assert_eq!(nim.order(), 16 + 2);
}

#[test]
fn random_codes_match_the_search_on_every_small_sum() {
    let mut rng = fastrand::Rng::with_seed(11);
    let (small, mut periodic) = (sums(16, 16), 0);
    for _ in 0..150 {
        let digits: String = (0..rng.usize(1..=4)).map(|_| rng.digit(8)).collect();
        let game = HeapGame::octal(&format!("{}.{digits}", [0, 0, 0, 4][rng.usize(..4)])).unwrap();
        let (mut quotient, mut search) = (Quotient::new(game.clone()), Misere::new(&game));
        let _ = quotient.extend_to(u64::MAX, &checks(120));
        periodic += usize::from(quotient.period().is_some());
        let lone = (17..30).map(|heap| vec![heap]);
        for sum in small.iter().cloned().chain(lone) {
            if let Some(outcome) = quotient.outcome(&sum) {
                assert_eq!(
                    Ok(outcome),
                    search.outcome(&sum, &Budget::default()).map_err(drop),
                    "{game} {sum:?}"
                );
            }
        }
    }
    assert!(periodic > 30, "only {periodic} were solved");
}

#[test]
fn stopped_work_goes_on_to_the_same_quotient() {
    let mut quotient = Quotient::new(HeapGame::octal("0.77").unwrap());
    let mut allowed = 0;
    while let Err(error) = quotient.extend_to(u64::MAX, &checks(allowed)) {
        assert_eq!(error.kind(), ErrorKind::Cancelled);
        assert!(error.to_string().contains(&format!("up to heap {}", quotient.last_heap())));
        allowed += 1;
    }
    assert!(allowed > 2);
    assert_eq!(quotient.presentation(), solved("0.77").presentation());
}

#[test]
fn a_quotient_is_reduced_and_its_relations_name_every_product() {
    let exponents = |word: &str| -> BTreeMap<char, usize> {
        let power = |(at, letter): (usize, char)| {
            let digits = word[at + 1..].split(char::is_alphabetic).next().unwrap();
            (letter, digits.trim_start_matches('^').parse().unwrap_or(1))
        };
        word.char_indices().filter(|(_, c)| c.is_alphabetic()).map(power).collect()
    };
    for code in ["0.123", "0.77"] {
        let quotient = solved(code);
        let (elements, shown) = (0..quotient.order(), quotient.presentation());
        let losing_with = |a| -> Vec<bool> {
            elements.clone().map(|b| quotient.is_losing(quotient.product(a, b).unwrap())).collect()
        };
        assert_eq!(
            elements.clone().map(losing_with).collect::<BTreeSet<_>>().len(),
            elements.len()
        );

        let name = |element| exponents(shown.name(element).unwrap());
        let relations: Vec<_> =
            shown.relations().map(|(a, b)| (exponents(a), exponents(b))).collect();
        for (a, b) in elements.clone().flat_map(|a| (0..=a).map(move |b| (a, b))) {
            let mut word = name(a);
            name(b)
                .into_iter()
                .for_each(|(letter, power)| *word.entry(letter).or_default() += power);
            while let Some((left, right)) = relations.iter().find(|(left, _)| {
                left.iter().all(|(letter, power)| word.get(letter) >= Some(power))
            }) {
                left.iter().for_each(|(&letter, power)| *word.entry(letter).or_default() -= power);
                right.iter().for_each(|(&letter, power)| *word.entry(letter).or_default() += power);
            }
            word.retain(|_, power| *power > 0);
            assert_eq!(word, name(quotient.product(a, b).unwrap()), "{code}");
        }
    }
}

#[test]
fn huge_sums_have_winning_moves() {
    let (mut rng, budget) = (fastrand::Rng::with_seed(12), Budget::default());
    for name in ["kayles", "octal:0.123", "subtract:1,3,4", "subtract:3..1000000000000"] {
        let mut solver = misere(name, Method::Auto);
        for _ in 0..60 {
            let mut position = vec![i128::from(rng.u64(1 << 50..))];
            position.extend((0..rng.usize(..5)).map(|_| rng.i128(1..30)));
            let won = solver.analyse(&position, &budget).unwrap().outcome() == Outcome::Win;
            let after = solver.reply(&position, &budget).unwrap().unwrap();
            solver.game().check_move(&position, &after).unwrap();
            assert_eq!(solver.analyse(&after, &budget).unwrap().outcome() == Outcome::Loss, won);
        }
    }
}

#[test]
fn the_method_that_can_finish_answers() {
    let method = |position: &[i128]| {
        misere("dawsons-kayles", Method::Auto)
            .analyse(position, &Budget::default())
            .unwrap()
            .method()
    };
    assert_eq!(method(&[4, 7]), Method::Memo);
    assert_eq!(method(&[45]), Method::Memo);
    assert_eq!(method(&[24; 50]), Method::Dp);
}

#[test]
fn tables_of_outcomes_agree_across_methods() {
    let names =
        "kayles octal:0.123 octal:0.3012 subtract:2,5,7 subtract:squares divisor inner-divisor";
    for name in names.split(' ') {
        let [searched, tabulated, either] = [Method::Memo, Method::Dp, Method::Auto]
            .map(|method| misere(name, method).outcomes(30, &Budget::default()).unwrap());
        assert!(searched == tabulated && searched == either, "{name}");
    }
}

#[test]
fn a_long_code_stops_when_it_is_told() {
    let mut solver = misere(&format!("octal:0.{}", "7".repeat(9999)), Method::Auto);
    assert_eq!(solver.analyse(&[1_000_000], &checks(50)).unwrap_err().kind(), ErrorKind::Cancelled);
}
