use impartial::{Budget, ErrorKind, HeapGame, Memo, Nimber, Options, Outcome, Solver, divisor};

use crate::oracle::mex;

#[test]
fn formula_sieve_and_memo_agree() {
    let budget = Budget::default();
    let mut memo = Memo::new(HeapGame::divisor());
    // Every small size, so that each is the last index once.
    for last in (0..70).chain([4095, 4096, 20_000]) {
        let table = HeapGame::divisor().table(last, &budget).unwrap();
        let wins = divisor::win_table(last, &budget).unwrap();
        assert_eq!((table.values().count() as u64, wins.len() as u64), (last, last + 1));
        assert_eq!((table.get(0), table.get(last + 1)), (None, None));
        for heap in 1..=last {
            let value = divisor::grundy(heap).unwrap();
            assert_eq!(table.get(heap), Some(value), "heap {heap} of {last}");
            assert_eq!(memo.grundy(&heap, &budget).unwrap(), value);
            assert_eq!(wins[heap as usize], heap % 2 == 0);
        }
    }
}

#[test]
fn inner_divisor_matches_trying_every_step() {
    let mut expected = vec![0];
    for n in 1..=3000 {
        expected.push(mex((2..n).filter(|x| n % x == 0).map(|x| expected[n - x])));
    }
    for last in (1..40).chain([3000]) {
        let table = HeapGame::inner_divisor().table(last as u64, &Budget::default()).unwrap();
        assert_eq!(table.values().map(Nimber::get).collect::<Vec<_>>(), expected[1..=last]);
    }
}

#[test]
fn any_sum_of_64_bit_heaps_has_its_winning_move() {
    let mut rng = fastrand::Rng::with_seed(2);
    let value = |heaps: &[u64]| heaps.iter().fold(0, |sum, heap| sum ^ heap.trailing_zeros());
    for _ in 0..1000 {
        let heaps: Vec<u64> = (0..3).map(|_| (rng.u64(..) | 1) << rng.u32(..64)).collect();
        let winning = divisor::winning_move(&heaps).unwrap();
        assert_eq!(winning.is_some(), value(&heaps) != 0);
        if let Some(winning) = winning {
            let heap = heaps[winning.part()];
            assert_eq!(heap % (heap - winning.replacement()[0]), 0);
            assert_eq!(value(&winning.apply(&heaps)), 0);
        }
    }
}

#[test]
fn impossible_requests_are_refused() {
    assert_eq!(divisor::grundy(0).unwrap_err().kind(), ErrorKind::InvalidInput);
    let error = divisor::win_table(u64::MAX, &Budget::default().with_max_memory(u64::MAX));
    assert_eq!(error.unwrap_err().kind(), ErrorKind::MemoryLimit);
}

#[test]
fn one_inner_divisor_heap_of_any_size_has_its_outcome_and_move() {
    let (budget, game) = (Budget::default(), HeapGame::inner_divisor());
    let table = game.table(5000, &budget).unwrap();
    let mut solver = Solver::new(game.into(), &Options::default()).unwrap();
    for heap in 1..=5000 {
        let is_lost = solver.outcome(&[heap.into()], &budget).unwrap() == Outcome::Loss;
        assert_eq!(is_lost, table.get(heap) == Some(Nimber::ZERO), "{heap}");
    }
    let cramped = budget.clone().with_max_memory(1 << 16);
    assert_eq!(solver.analyse(&[1_000_000], &cramped).unwrap().outcome(), Outcome::Win);
    let semiprime = 2 * 2_147_483_647 * 4_294_967_291;
    for heap in [1 << 62, 10_i128.pow(18), semiprime, i128::from(u64::MAX) - 1] {
        let after = solver.analyse(&[heap], &budget).unwrap().best_move().unwrap().to_vec();
        solver.game().check_move(&[heap], &after).unwrap();
        assert_eq!(solver.analyse(&after, &budget).unwrap().grundy(), Some(Nimber::ZERO));
    }
}
