//! The entry points: what they choose, own, explain and hand back.

use coin_solve::{
    Decimal, Error, ErrorKind, Goal, Instance, Judgement, Link, Method, Options, Solution, Targets,
    Topology, Totals, Transfer, judge, solve, solve_each,
};

fn level(topology: Topology, holdings: &[i64]) -> Result<Solution, Error> {
    solve(Instance::new(topology, holdings)?, &Options::default())
}

#[test]
fn a_solution_outlives_its_holdings_and_its_thread() -> Result<(), Error> {
    let line = Topology::line(3)?.with_costs(vec![1, 2])?.with_cost_decimals(1)?;
    let solution = std::thread::spawn(|| level(line, &[5, 1, 0])).join().unwrap()?;
    assert_eq!((solution.cost().to_string(), solution.method()), ("0.7".into(), Method::Tree));
    assert_eq!(solution.final_holdings().collect::<Vec<_>>(), [2, 2, 2]);
    Ok(())
}

#[test]
fn each_shape_gets_its_fastest_method() -> Result<(), Error> {
    for (topology, method) in [
        (Topology::ring(4)?, Method::Median),
        (Topology::complete(4)?, Method::Direct),
        (Topology::matrix(4, [Some(1); 16])?, Method::Flow),
    ] {
        assert_eq!(level(topology, &[4, 0, 2, 2])?.method(), method);
    }
    let priced =
        Instance::builder(Topology::ring(2)?, vec![4, 0]).with_excess(vec![Some(1.into())]);
    assert_eq!(solve(priced.build()?, &Options::default())?.method(), Method::Slope);
    Ok(())
}

#[test]
fn a_failed_search_says_what_blocks_it() -> Result<(), Error> {
    let instance = Instance::new(Topology::line(2)?.one_way(), vec![0, 2])?;
    let error = solve(instance, &Options::default().with_method(Method::Bfs)).unwrap_err();
    assert_eq!(
        (error.kind(), error.seats(), error.shortfall()),
        (ErrorKind::NoSolution, &[0][..], Some(1))
    );
    Ok(())
}

#[test]
fn without_relays_no_solution_names_the_seats_on_both_sides() -> Result<(), Error> {
    let links = [(0, 2), (0, 3), (1, 0)].map(|(from, to)| Link::new(from, to, 1));
    let instance = Instance::builder(Topology::graph(4, links)?, vec![3, 9, 0, 0])
        .with_goal(Goal::at_least(Targets::given(vec![0, 0, 2, 2])))
        .with_relays(false);
    let error = solve(instance.build()?, &Options::default()).unwrap_err();
    let cause =
        "seats 3 and 4 must receive 4 coins, but without relays only 3 can come, from seat 1";
    assert!(error.to_string().starts_with(cause), "{error}");
    let options: Vec<_> = error.message().settings().map(|it| (it.name(), it.value())).collect();
    assert_eq!(options, [("no-relay", None), ("goal", Some("best-effort")), ("shortage", None)]);
    Ok(())
}

#[test]
fn under_best_effort_a_cheaper_plan_that_fills_less_is_worse() -> Result<(), Error> {
    let goal = Goal::best_effort(Targets::given(vec![0, 5]));
    let instance = Instance::builder(Topology::line(2)?, vec![3, 0]).with_goal(goal).build()?;
    let judgement = judge(&instance, [Transfer::new(0, 1, 1)], None, &Options::default())?;
    let Judgement::Suboptimal { cost, optimum, avoidable_shortage, .. } = judgement else {
        panic!("{judgement:?}")
    };
    assert_eq!((cost, optimum, avoidable_shortage), (1.into(), 3.into(), 2));
    Ok(())
}

#[test]
fn many_cases_come_back_in_order_and_add_up() -> Result<(), Error> {
    // Tiny rings are solved on this thread, and the rest in batches.
    let shapes = [Topology::ring(2)?, Topology::complete(2)?];
    let shape = |coins: i64| shapes[usize::from(coins > 100)].clone();
    let cases = || (0..5000).map(|coins| (coins, Instance::new(shape(coins), vec![coins, 0])));
    let (mut next, mut totals) = (0, Totals::default());
    solve_each(cases(), &Options::default(), |coins, solution| {
        let expected = (coins % 2 == 0).then(|| Decimal::from(coins / 2));
        assert_eq!((coins, solution.as_ref().ok().map(Solution::cost)), (next, expected));
        next += 1;
        totals = totals.plus(solution.map_or(Totals::default(), |it| Totals::of(&it.plan())))?;
        Ok::<(), Error>(())
    })?;
    assert_eq!((next, totals.plans(), totals.cost()), (5000, 2500, (2499 * 1250).into()));
    assert_eq!(solve_each(cases(), &Options::default(), |coins, _| Err(coins)), Err(0));
    Ok(())
}
