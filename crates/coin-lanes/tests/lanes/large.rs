//! Problems that are too large to try every plan of.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use coin_core::{Distance, Goal, Instance, LaneRules, Product, Targets, Topology};
use coin_lanes::{Budget, Error, ErrorKind, Problem, ProblemPlan, solve};
use fastrand::Rng;

fn shops(rng: &mut Rng, count: usize) -> Result<Topology, Error> {
    let points: Vec<_> =
        (0..count).map(|_| [rng.u32(..1000).into(), rng.u32(..1000).into()]).collect();
    Topology::points(&points, Distance::Euclid, 0)
}

fn stock(rng: &mut Rng, shops: &Topology) -> Result<Instance<'static>, Error> {
    let mut amounts = || (0..shops.seat_count()).map(|_| rng.i64(0..30)).collect::<Vec<_>>();
    Instance::builder(shops.clone(), amounts())
        .with_goal(Goal::at_least(Targets::given(amounts())))
        .with_shortage(vec![Some(900.into())])
        .build()
}

fn chain(seats: usize, products: u64) -> Result<Problem, Error> {
    let mut rng = Rng::with_seed(1);
    let shops = shops(&mut rng, seats)?;
    let product = |pack| Ok(Product::new(stock(&mut rng, &shops)?).with_pack(pack));
    let trucks =
        LaneRules::default().with_fixed(vec![2000.into()]).with_loads(vec![Some(40.into())]);
    Problem::builder((1..=products).map(product).collect::<Result<_, Error>>()?)
        .with_lanes(trucks)
        .build()
}

#[test]
fn threads_do_not_change_a_plan() -> Result<(), Error> {
    let problem = chain(25, 4)?;
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let plan = pool.install(|| solve(&problem, 0.002, &Budget::default()))?;
        Ok::<_, Error>((plan.transfers().collect::<Vec<_>>(), plan.bound()))
    };
    assert_eq!(on(1)?, on(3)?);
    Ok(())
}

#[test]
fn a_timeout_gives_the_best_plan_so_far() -> Result<(), Error> {
    let problem = chain(25, 4)?;
    let costs = Arc::new(Mutex::new(Vec::new()));
    let seen = Arc::clone(&costs);
    let budget = Budget::default()
        .with_progress(move |progress| seen.lock().unwrap().extend(progress.best()))
        .with_timeout(Duration::from_secs(1));
    let plan = solve(&problem, 1e6, &budget)?;
    let idle = ProblemPlan::replay(&problem, [])?;
    assert!(plan.bound() <= plan.cost() && plan.cost() <= idle.cost());
    let costs = costs.lock().unwrap();
    assert!(!costs.is_empty());
    assert!(
        costs
            .iter()
            .all(|(cost, proof)| *cost >= plan.cost() && proof.bound(*cost) <= plan.bound())
    );
    Ok(())
}

#[test]
fn budgets_stop_the_work() -> Result<(), Error> {
    let kind = |budget| solve(&chain(25, 4)?, 1.0, &budget).map(|_| ErrorKind::Internal);
    let kinds = [Budget::default().with_max_memory(50_000), Budget::default().with_cancel(|| true)];
    let kinds = kinds.map(|budget| kind(budget).unwrap_or_else(|error| error.kind()));
    assert_eq!(kinds, [ErrorKind::MemoryLimit, ErrorKind::Cancelled]);
    Ok(())
}

/// With every lane free, the plain flow is the optimum, whatever lanes the model leaves out.
#[test]
fn omitted_lanes_keep_the_bound_true() -> Result<(), Error> {
    let mut rng = Rng::with_seed(2);
    let shops = shops(&mut rng, 640)?;
    let instance = stock(&mut rng, &shops)?;
    let least = coin_flow::solve(&instance, &Budget::default())?.cost();
    let problem = Problem::builder(vec![Product::new(instance)]).with_max_lanes(5000).build()?;
    let plan = solve(&problem, 0.001, &Budget::default())?;
    assert_eq!((plan.cost_units(), plan.status()), (least, "optimal"));
    Ok(())
}

/// A budget that does not bind must give what the transport engine gives.
#[test]
fn generated_lanes_reach_the_cheapest_flow() -> Result<(), Error> {
    let mut rng = Rng::with_seed(3);
    let shops = shops(&mut rng, 150)?;
    let instance = stock(&mut rng, &shops)?;
    let least = coin_flow::solve(&instance, &Budget::default())?.cost();
    let problem = Problem::builder(vec![Product::new(instance)]).with_max_moved(1 << 40).build()?;
    assert_eq!(solve(&problem, 1.0, &Budget::default())?.cost_units(), least);
    Ok(())
}

#[test]
fn fair_shares_take_huge_amounts() -> Result<(), Error> {
    let unit = 1_000_000_007_i64;
    let instance = Instance::builder(Topology::line(4)?, vec![30 * unit, 0, 0, 0])
        .with_goal(Goal::fair(Targets::given(vec![0, 10 * unit, 20 * unit, 30 * unit])))
        .build()?;
    let plan =
        solve(&Problem::builder(vec![Product::new(instance)]).build()?, 1.0, &Budget::default())?;
    let finals: Vec<i64> = plan.product(0).final_holdings().collect();
    assert_eq!(finals, [0, 5 * unit, 10 * unit, 15 * unit]);
    Ok(())
}
