//! Generated cases are valid and solvable, and failures shrink to their smallest.

use coin_contest::{Budget, Failure, GoalKind, Layout, Objective, Reply, Shape, Task, stress};

#[test]
fn every_case_is_within_the_bounds_and_has_a_solution() {
    let mut random = fastrand::Rng::with_seed(1);
    for seed in 0..400 {
        let (mut task, least, fewest) = (Task::default(), random.i64(-3..3), random.usize(1..4));
        (task.seed, task.cases) = (seed, 24);
        (task.seats, task.coins) = (fewest..=fewest + 6, least..=random.i64(least..12));
        task.average = random.bool().then(|| random.i64(task.coins.clone()));
        task.layout = [Layout::Counted, Layout::CountedPairs][random.usize(..2)];
        task.shape = [Shape::Ring, Shape::Line, Shape::Complete][random.usize(..3)];
        let goals = [GoalKind::Exact, GoalKind::Near, GoalKind::AtLeast, GoalKind::BestEffort];
        task.goal = goals[random.usize(..4)];
        if task.goal == GoalKind::Exact && task.shape != Shape::Complete && least >= 0 {
            task.objective = Objective::Rounds;
        }
        let Ok(cases) = task.cases() else { continue };
        for case in cases {
            let (seats, about) = (case.holdings.len(), format!("{task:?} {case:?}"));
            let mut numbers = case.holdings.iter().chain(&case.targets);
            assert!(task.seats.contains(&seats), "{about}");
            assert!(numbers.all(|number| task.coins.contains(number)), "{about}");
            let total: i64 = case.holdings.iter().sum();
            assert!(task.average.is_none_or(|average| total == average * seats as i64), "{about}");
            task.answer(&case, &Budget::default()).expect(&about);
        }
    }
}

/// The smallest failure of a solution that sees the sorted prefix sums of a ring.
fn failure(task: &Task, solution: impl Fn(&[i64]) -> Reply) -> Option<Failure> {
    let run = |input: &str| {
        let holdings: Vec<i64> = input.split_whitespace().skip(1).flat_map(str::parse).collect();
        let average = holdings.iter().sum::<i64>() / holdings.len() as i64;
        let sum = |end| holdings[..end].iter().map(|holding| holding - average).sum();
        let mut sums: Vec<i64> = (1..=holdings.len()).map(sum).collect();
        sums.sort_unstable();
        Ok(solution(&sums))
    };
    stress(task, run, &Budget::default()).unwrap().failure
}

fn cost(sums: &[i64], index: usize) -> i64 {
    sums.iter().map(|sum| (sum - sums[index]).abs()).sum()
}

fn answer(cost: impl ToString) -> Reply {
    Reply::Answered(cost.to_string())
}

#[test]
fn a_median_that_is_off_by_one_fails_on_three_coins() {
    let task = Task::default();
    assert!(failure(&task, |sums| answer(cost(sums, sums.len() / 2))).is_none());
    let found = failure(&task, |sums| answer(cost(sums, (sums.len() / 2).max(1) - 1))).unwrap();
    assert_eq!((&*found.input, found.expected, found.got()), ("3\n0 0 3\n", 2, Some("3")));
}

#[test]
fn faults_that_need_size_shrink_to_their_threshold() {
    let mut task = Task::default();
    (task.seats, task.coins) = (1..=300, 0..=10_000_000_000);
    let overflow = failure(&task, |sums| answer(cost(sums, sums.len() / 2) as i32)).unwrap();
    assert_eq!((overflow.input.lines().next(), overflow.expected), (Some("2"), 1 << 31));

    let short_array = |sums: &[i64]| match sums.len() {
        ..=100 => answer(cost(sums, sums.len() / 2)),
        _ => Reply::Crashed("out of bounds".into()),
    };
    let zeros = format!("101\n{}\n", ["0"; 101].join(" "));
    assert_eq!(failure(&task, short_array).unwrap().input, zeros);
}
