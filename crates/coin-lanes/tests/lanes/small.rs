//! Tiny problems of every kind, against trying every plan with the verifier.

use coin_core::{
    Decimal, Distance, Goal, Instance, Lane, LaneRules, Link, Product, Targets, Topology, Transfer,
};
use coin_lanes::{Budget, Error, ErrorKind, Problem, ProblemPlan, Rank, solve};
use fastrand::Rng;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Priced,
    BestEffort,
    Fair,
    Budget,
}

fn each<T>(count: usize, draw: impl FnMut() -> T) -> Vec<T> {
    std::iter::repeat_with(draw).take(count).collect()
}

fn topology(rng: &mut Rng, has_limits: bool) -> Result<Topology, Error> {
    match rng.u32(..8) {
        0 => Topology::complete(3),
        1 => Topology::points(
            &each(3, || [rng.u32(..4).into(), rng.u32(..4).into()]),
            Distance::Euclid,
            1,
        ),
        2 => Topology::matrix(3, each(9, || (rng.u32(..5) > 0).then(|| rng.u64(..9)))),
        _ => {
            let seats = rng.usize(3..=4);
            let mut link = |from: Option<usize>| {
                let from = from.unwrap_or_else(|| rng.usize(..seats));
                let link =
                    Link::new(from, (from + rng.usize(1..seats)) % seats, rng.u64(..5)).one_way();
                if has_limits && rng.u32(..3) == 0 { link.with_limit(rng.u64(1..4)) } else { link }
            };
            Topology::graph(seats, [link(Some(0)), link(Some(1)), link(None), link(None)])
        }
    }
}

fn instance(
    rng: &mut Rng,
    topology: Topology,
    kind: Kind,
    relays: bool,
) -> Result<Instance<'static>, Error> {
    let seats = topology.seat_count();
    let mut holdings = vec![0; seats];
    let coins = rng.u32(2..=if topology.has_numbered_links() { 5 } else { 4 });
    (0..coins).for_each(|_| holdings[rng.usize(..seats).min(rng.usize(..seats))] += 1);
    let low = each(seats, || rng.i64(0..4) * i64::from(rng.u32(..4) > 0));
    let high = low.iter().map(|low| Some(low + rng.i64(0..3))).collect();
    let mut prices =
        |most| each(seats, || (rng.u32(..6) > 0).then(|| Decimal::new(rng.i128(0..most), 1)));
    let (shortage, excess) = (prices(200), prices(50));
    let capacities = each(seats, || (rng.u32(..8) == 0).then(|| rng.i64(0..4)));
    let builder =
        Instance::builder(topology, holdings).with_relays(relays).with_capacities(capacities);
    let priced = |goal| builder.clone().with_goal(goal).with_shortage(shortage).with_excess(excess);
    match kind {
        Kind::BestEffort => builder.with_goal(Goal::best_effort(Targets::given(low))),
        Kind::Fair => builder.with_goal(Goal::fair(Targets::given(low))),
        _ => priced(match rng.u32(..3) {
            0 => Goal::between(low, high),
            1 => Goal::at_least(Targets::given(low)),
            _ => Goal::exact(Targets::given(low)),
        }),
    }
    .build()
}

fn rules(rng: &mut Rng, topology: &Topology) -> LaneRules {
    let links = topology.link_count().max(1);
    LaneRules::default()
        .with_fixed(each(links, || rng.i64(0..8).into()))
        .with_loads(each(links, || rng.bool().then(|| rng.i64(1..5).into())))
        .with_vehicles(each(links, || (rng.u32(..4) == 0).then(|| rng.u64(0..3))))
}

fn problem(rng: &mut Rng, kind: Kind) -> Result<Problem, Error> {
    let (count, relays) = (rng.usize(1..=2), rng.u32(..3) == 0);
    let is_flow = matches!(kind, Kind::Fair | Kind::Budget);
    let shared = topology(rng, count == 1 || !is_flow)?;
    let has_own_lanes = !is_flow && rng.u32(..6) == 0;
    let mut products = Vec::new();
    for _ in 0..count {
        let mut product = Product::new(instance(rng, shared.clone(), kind, relays)?);
        if !is_flow {
            let least = if relays || rng.bool() { 0 } else { rng.u64(2..4) };
            product =
                product.with_weight(Decimal::new(5 * rng.i128(0..5), 1)).with_min_shipment(least);
            product = product.with_pack(1 + u64::from(rng.u32(..3) == 0));
        }
        products.push(if has_own_lanes {
            product.with_own_lanes(rules(rng, &shared))
        } else {
            product
        });
    }
    let mut builder = Problem::builder(products);
    if !is_flow && rng.u32(..5) > 0 {
        builder = builder.with_lanes(rules(rng, &shared));
    }
    if !is_flow && rng.u32(..4) == 0 {
        builder = builder.with_max_lanes(rng.u64(0..3));
    }
    if kind == Kind::Budget || rng.u32(..3) == 0 {
        builder = builder.with_max_moved(rng.u64(0..5));
    }
    builder.build()
}

/// Every list of shipments that is legal for one product by itself.
fn choices(product: &Product) -> Vec<Vec<Transfer>> {
    let instance = product.instance();
    let (coins, alone) =
        (instance.total() as u64, Problem::builder(vec![product.clone()]).build().unwrap());
    let mut lists = vec![Vec::<Transfer>::new()];
    for step in instance.moves() {
        let lane = Lane::new(step.from(), step.to(), step.link(), None);
        let longer = |list: &Vec<Transfer>| {
            let sent: u64 =
                list.iter().filter(|it| it.from() == lane.from()).map(Transfer::amount).sum();
            let most = if instance.allows_relays() {
                coins
            } else {
                instance.holdings()[lane.from()] as u64
            };
            let list = list.clone();
            (0..=most - sent).map(move |amount| [&list[..], &[lane.transfer(amount)]].concat())
        };
        lists = lists.iter().flat_map(longer).collect();
    }
    // Coins that come straight back are of no use with relays.
    let returns = |list: &Vec<Transfer>| {
        let used = || list.iter().filter(|it| it.amount() > 0);
        used()
            .any(|there| used().any(|back| (back.from(), back.to()) == (there.to(), there.from())))
    };
    lists.retain(|list| !(instance.allows_relays() && returns(list)));
    lists.retain(|list| ProblemPlan::from_shipments(&alone, vec![list.clone()]).is_ok());
    lists
}

fn best_by_trying(problem: &Problem) -> Option<Rank> {
    let mut plans = vec![Vec::new()];
    for choices in problem.products().iter().map(choices) {
        let longer = |plan: &Vec<Vec<Transfer>>| {
            choices
                .iter()
                .map(|list| [&plan[..], std::slice::from_ref(list)].concat())
                .collect::<Vec<_>>()
        };
        plans = plans.iter().flat_map(longer).collect();
    }
    let legal =
        plans.into_iter().filter_map(|plan| ProblemPlan::from_shipments(problem, plan).ok());
    legal.map(|plan| Rank::of(&plan).unwrap()).min()
}

fn agrees_with_trying(kind: Kind) {
    let mut solved = 0;
    for seed in 0..300 {
        let Ok(problem) = problem(&mut Rng::with_seed(seed), kind) else { continue };
        let found = match solve(&problem, 1.0, &Budget::default()) {
            Ok(plan) => {
                assert_eq!(plan.status(), "optimal", "seed {seed}");
                let replayed = ProblemPlan::replay(&problem, plan.transfers()).unwrap();
                solved += 1;
                Some(Rank::of(&replayed).unwrap())
            }
            Err(error) if error.kind() == ErrorKind::NoSolution => None,
            Err(error) => panic!("seed {seed}: {error}"),
        };
        assert_eq!(found, best_by_trying(&problem), "seed {seed}");
    }
    assert!(solved > 100, "only {solved} had a plan");
}

#[test]
fn priced_problems_are_proved() {
    agrees_with_trying(Kind::Priced);
}

#[test]
fn best_effort_puts_missing_coins_first() {
    agrees_with_trying(Kind::BestEffort);
}

#[test]
fn fair_shares_are_exact() {
    agrees_with_trying(Kind::Fair);
}

#[test]
fn a_budget_of_moves_is_exact() {
    agrees_with_trying(Kind::Budget);
}
