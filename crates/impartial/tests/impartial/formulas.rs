//! Ranges of takes, Wythoff's game and lists of winning moves, at sizes that no search reaches.

use impartial::{Analysis, Budget, Convention, ErrorKind, Game, Method, Options, Outcome, Solver};

fn solver(name: &str, convention: Convention, method: Method) -> Solver {
    let options = Options::default().with_convention(convention).with_method(method);
    Solver::new(name.parse().unwrap(), &options).unwrap()
}

fn all_moves(name: &str, position: &[i128]) -> Result<Analysis, impartial::Error> {
    let options = Options::default().with_all_moves(true);
    Solver::new(name.parse()?, &options)?.analyse(position, &Budget::default())
}

#[test]
fn long_ranges_match_short_ones_and_the_formula() {
    let budget = Budget::default();
    let values = |name, method, last| -> Vec<_> {
        solver(name, Convention::Normal, method).table(last, &budget).unwrap().values().collect()
    };
    let outcomes = |name, method, last| {
        solver(name, Convention::Misere, method).outcomes(last, &budget).unwrap()
    };
    let [long, short] = ["subtract:2,5..9,40..1000000000000", "subtract:2,5..9,40..500"];
    assert_eq!(values(long, Method::Dp, 500), values(short, Method::Dp, 500));
    assert_eq!(outcomes(long, Method::Dp, 500), outcomes(short, Method::Memo, 500));
    let one = "subtract:7..10500";
    assert_eq!(values(one, Method::Dp, 60_000), values(one, Method::Formula, 60_000));
    assert_eq!(outcomes(one, Method::Dp, 60_000), outcomes(one, Method::Formula, 60_000));

    let game: Game = "subtract:1..20000,20001000..20001000".parse().unwrap();
    assert_eq!(game.to_string(), "subtract:1..20000,20001000");
    let period =
        |name| solver(name, Convention::Normal, Method::Auto).period(&budget).unwrap().period();
    // A take that is no multiple of the period changes nothing.
    assert_eq!(period("subtract:1..20000,30000"), 20_001);
    assert_eq!(period("subtract:3..1000000000000"), 1_000_000_000_003);
}

#[test]
fn the_widest_range_is_exact() {
    let most = i128::from(u64::MAX);
    let found = all_moves(&format!("subtract:2..{most}"), &[most]).unwrap();
    assert_eq!(found.grundy().unwrap().get(), u64::MAX / 2);
    assert_eq!(found.winning_moves().unwrap(), [vec![1], vec![]]);
}

#[test]
fn wythoff_is_exact_at_any_size() {
    let (mut rng, budget) = (fastrand::Rng::with_seed(31), Budget::default());
    let mut solver = solver("wythoff", Convention::Normal, Method::Auto);
    // Fibonacci numbers come as near to the golden ratio as any, and every second pair is lost.
    let (mut a, mut b) = (1_i128, 2_i128);
    while b <= u64::MAX.into() {
        assert_eq!(solver.analyse(&[a, b], &budget).unwrap().outcome(), Outcome::Loss);
        assert_eq!(solver.analyse(&[a, b - 1], &budget).unwrap().outcome(), Outcome::Win);
        (a, b) = (a + b, a + 2 * b);
    }
    for _ in 0..500 {
        let position = [rng.u64(..), u64::MAX - rng.u64(..9)].map(i128::from);
        let after = solver.reply(&position, &budget).unwrap().unwrap();
        solver.game().check_move(&position, &after).unwrap();
        assert_eq!(solver.analyse(&after, &budget).unwrap().outcome(), Outcome::Loss);
    }
}

#[test]
fn all_moves_of_huge_heaps_are_listed_or_refused() {
    // Twice a product of two large primes: every odd divisor makes the heap odd.
    let (p, q) = (2_147_483_647, 2_147_483_629);
    let found = all_moves("divisor", &[2 * p * q]).unwrap();
    assert_eq!(found.winning_moves().unwrap(), [1, q, p, p * q].map(|x| vec![2 * p * q - x]));
    let error = all_moves("kayles", &[10_i128.pow(18)]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::MemoryLimit);
}

#[test]
fn splits_beyond_the_period_are_listed() {
    for heap in 1000..1012 {
        let options = |method| Options::default().with_method(method).with_all_moves(true);
        let [tabulated, searched] = [Method::Dp, Method::Memo].map(|method| {
            let mut solver = Solver::new("kayles".parse().unwrap(), &options(method)).unwrap();
            let found = solver.analyse(&[heap, 5], &Budget::default()).unwrap();
            let mut moves = found.winning_moves().unwrap().to_vec();
            moves.sort();
            moves
        });
        assert_eq!(tabulated, searched);
    }
}

#[test]
fn a_long_position_counts_towards_the_memory_bound() {
    let budget = Budget::default().with_max_memory(1 << 20);
    for name in ["nim", "staircase", "level"] {
        let mut solver = solver(name, Convention::Normal, Method::Auto);
        assert!(solver.analyse(&[1; 10_000], &budget).is_ok());
        let error = solver.analyse(&vec![1; 100_000], &budget).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::MemoryLimit);
    }
}
