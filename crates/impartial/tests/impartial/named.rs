use std::collections::{BTreeSet, HashMap};

use impartial::{Budget, Convention, ErrorKind, Game, Level, Method, Options, Outcome, Solver};

use crate::oracle::{self, Position, sorted_heaps};

const HEAP_GAMES: [&str; 12] = [
    "divisor",
    "inner-divisor",
    "nim",
    "subtract:1,3,4",
    "subtract:2,3,4,5",
    "subtract:squares",
    "subtract:primes",
    "subtract:fibonacci",
    "subtract:powers:2",
    "subtract:powers:3",
    "octal:0.77",
    "split",
];
const COIN_GAMES: [&str; 3] = ["level", "staircase", "pass"];

/// A solver for each method that fits.
fn solvers(name: &str, convention: Convention) -> Vec<Solver> {
    let options = |method| Options::default().with_method(method).with_convention(convention);
    let methods = [Method::Formula, Method::Dp, Method::Memo].map(options);
    let methods = methods.map(|options| [options.clone().with_all_moves(true), options]);
    methods
        .iter()
        .flatten()
        .filter_map(|options| Solver::new(name.parse().unwrap(), options).ok())
        .collect()
}

fn random_position(name: &str, rng: &mut fastrand::Rng) -> Position {
    if HEAP_GAMES.contains(&name) {
        return (0..rng.usize(1..=3)).map(|_| rng.i128(1..=8)).collect();
    }
    if name == "wythoff" {
        return vec![rng.i128(0..12), rng.i128(0..12)];
    }
    let seats = rng.usize(1..=5);
    let mut holdings = vec![0; seats];
    (0..seats * rng.usize(..=2)).for_each(|_| holdings[rng.usize(..seats)] += 1);
    holdings
}

fn canonical(name: &str, position: &[i128]) -> Position {
    match (name, position) {
        ("wythoff", &[a, b]) => vec![a.min(b), a.max(b)],
        _ if HEAP_GAMES.contains(&name) => sorted_heaps(position),
        _ => position.to_vec(),
    }
}

#[test]
fn every_method_matches_plain_recursion() {
    let (mut rng, budget) = (fastrand::Rng::with_seed(5), Budget::default());
    for name in HEAP_GAMES.into_iter().chain(["level", "staircase", "wythoff"]) {
        let mut known = HashMap::new();
        let mut solve = |position: &[i128]| oracle::solve(name, position, &mut known);
        for convention in [Convention::Normal, Convention::Misere] {
            let normal = convention == Convention::Normal;
            let wins = |(value, misere_win)| if normal { value != 0 } else { misere_win };
            for mut solver in solvers(name, convention) {
                for _ in 0..60 {
                    let mut position = random_position(name, &mut rng);
                    let is_partial = (name, solver.method()) == ("inner-divisor", Method::Formula);
                    position.truncate(if is_partial { 1 } else { usize::MAX });
                    let case = format!("{name} {position:?} {convention:?} {}", solver.method());
                    let (expected, moves) = (solve(&position), oracle::moves(name, &position));
                    let analysis = solver.analyse(&position, &budget).unwrap();
                    assert_eq!(analysis.outcome() == Outcome::Win, wins(expected), "{case}");
                    assert_eq!(solver.outcome(&position, &budget).unwrap(), analysis.outcome());
                    let has_value = normal && !(is_partial && wins(expected));
                    assert_eq!(analysis.grundy().map(|g| g.get()), has_value.then_some(expected.0));
                    let has_winning_move = wins(expected) && !moves.is_empty();
                    assert_eq!(analysis.best_move().is_some(), has_winning_move, "{case}");
                    if let Some(listed) = analysis.winning_moves() {
                        let mut listed: Vec<_> =
                            listed.iter().map(|p| canonical(name, p)).collect();
                        listed.sort();
                        let lost = moves.iter().filter(|after| !wins(solve(after)));
                        assert!(listed.iter().eq(lost.collect::<BTreeSet<_>>()), "{case}");
                    }
                    let reply = solver.reply(&position, &budget).unwrap();
                    assert_eq!(reply.is_none(), moves.is_empty(), "{case}");
                    if let Some(after) = reply {
                        assert!(moves.contains(&canonical(name, &after)), "{case}");
                        assert_eq!(wins(solve(&after)), !wins(expected), "{case}");
                    }
                }
            }
        }
    }
}

#[test]
fn pass_from_the_end_matches_the_full_analysis() {
    let (mut rng, budget) = (fastrand::Rng::with_seed(6), Budget::default());
    for convention in [Convention::Normal, Convention::Misere] {
        let mut solvers = solvers("pass", convention);
        for _ in 0..200 {
            let position = random_position("pass", &mut rng);
            let [fast, full] = [1, 3].map(|i| solvers[i].analyse(&position, &budget).unwrap());
            let facts = |a: &impartial::Analysis| {
                (a.outcome(), a.remoteness(), a.best_move().map(<[i128]>::to_vec))
            };
            assert_eq!(facts(&fast), facts(&full), "{position:?}");
        }
    }
}

#[test]
fn exactly_the_legal_moves_are_accepted() {
    let mut rng = fastrand::Rng::with_seed(7);
    for name in HEAP_GAMES.into_iter().chain(COIN_GAMES) {
        let game: Game = name.parse().unwrap();
        for _ in 0..60 {
            let before = random_position(name, &mut rng);
            let legal = oracle::moves(name, &before);
            let twice = legal.iter().flat_map(|after| oracle::moves(name, after));
            let others: &[&str] =
                if HEAP_GAMES.contains(&name) { &HEAP_GAMES } else { &COIN_GAMES };
            let near = others.iter().flat_map(|other| oracle::moves(other, &before));
            for after in near.chain(twice).chain([before.clone(), Vec::new()]) {
                let expected = legal.contains(&canonical(name, &after));
                assert_eq!(
                    game.check_move(&before, &after).is_ok(),
                    expected,
                    "{name} {before:?} {after:?}"
                );
            }
            assert!(game.check_move(&before, &vec![i128::MIN; before.len()]).is_err());
        }
    }
}

#[test]
fn tables_agree_across_methods() {
    for name in HEAP_GAMES {
        let table = |solver: &Solver| -> Vec<_> {
            solver.table(300, &Budget::default()).unwrap().values().collect()
        };
        let tables: Vec<_> = solvers(name, Convention::Normal).iter().map(table).collect();
        assert!(tables.len() >= 2 && tables.iter().all(|table| *table == tables[0]), "{name}");
    }
}

#[test]
fn huge_heaps_have_winning_moves() {
    let budget = Budget::default();
    for name in [
        "nim",
        "divisor",
        "subtract:powers:4",
        "subtract:1,3,4",
        "octal:0.77",
        "octal:0.137",
        "octal:0.4",
    ] {
        let mut solver = Solver::new(name.parse().unwrap(), &Options::default()).unwrap();
        for below in 0..40 {
            let position = [i128::from(u64::MAX) - below, 10_i128.pow(18)];
            let won = solver.analyse(&position, &budget).unwrap().outcome() == Outcome::Win;
            let after = solver.reply(&position, &budget).unwrap().unwrap();
            solver.game().check_move(&position, &after).unwrap();
            assert_eq!(solver.analyse(&after, &budget).unwrap().outcome() == Outcome::Loss, won);
        }
    }
}

#[test]
fn level_is_exact_or_refused() {
    assert_eq!(Level::length(&[3_000_000_000_000_003, 0, 0]).unwrap(), 3_000_000_000_000_003);
    assert_eq!(Level::length(&[2, -2, 0, 0]).unwrap(), 6);
    assert_eq!(Level::length(&[1, 0, 0]).unwrap_err().kind(), ErrorKind::InvalidInput);
    let wide = [i64::MAX, i64::MAX, -i64::MAX, -i64::MAX];
    assert_eq!(Level::length(&wide).unwrap_err().kind(), ErrorKind::Overflow);
}

#[test]
fn names_round_trip_or_are_refused_with_the_cause() {
    for name in HEAP_GAMES.into_iter().chain(COIN_GAMES).chain(["octal:4.0", "octal:0.007"]) {
        assert_eq!(name.parse::<Game>().unwrap().to_string(), name);
    }
    assert_eq!("Subtract:4, 1,1".parse::<Game>().unwrap().to_string(), "subtract:1,4");
    assert_eq!("subtract：１，２".parse::<Game>().unwrap().to_string(), "subtract:1,2");
    assert_eq!("octal:.770".parse::<Game>().unwrap().to_string(), "octal:0.77");
    for (name, cause) in [
        ("octal:0.18", "'8' at place 2"),
        ("octal:1.7", "must begin"),
        ("octal", "needs a code"),
        ("subtract:0,1", "remove 0"),
        ("subtract:1,x", "\"x\""),
        ("subtract", "as in subtract:1,3,4"),
        ("subtract:5..2", "smaller number first"),
        ("subtract:1..", "1,3,5..9"),
        ("subtract:powers", "as in subtract:powers:3"),
        ("subtract:powers:1", "2 or more"),
        ("graph", "moves"),
        ("chess", "divisor"),
    ] {
        let error = name.parse::<Game>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
