//! Transfers, rounds and squares, each against a search that knows no formula.

use std::collections::{BTreeMap, BTreeSet};

use coin_core::internal::{order_rounds, squares_of_routes, squares_of_transfers};
use coin_core::{Budget, Error, ErrorKind, Goal, Instance, Link, Objective, Plan, Targets};
use coin_core::{Topology, Transfer, verify};
use fastrand::Rng;

fn minimize<'a>(instance: &'a Instance<'a>, objective: Objective) -> Result<Plan<'a>, Error> {
    let plan = coin_greedy::minimize(instance, objective, &Budget::default())?;
    assert_eq!(plan.verify().unwrap().cost(), plan.cost());
    assert_eq!(verify(instance, plan.transfers(), None).unwrap().cost(), plan.cost());
    Ok(plan)
}

fn scatter(coins: usize, seats: usize, random: &mut Rng) -> Vec<i64> {
    let (mut holdings, mut seat) = (vec![0; seats], random.usize(..seats));
    for _ in 0..coins {
        seat = if random.bool() { random.usize(..seats) } else { seat };
        holdings[seat] += 1;
    }
    holdings
}

/// A ring or line: as a shape, or as shuffled links of which some are one-way.
fn chain(seats: usize, random: &mut Rng) -> Topology {
    let shape = if random.u8(..3) == 0 { Topology::line(seats) } else { Topology::ring(seats) };
    let (shape, mut order) = (shape.unwrap(), (0..seats).collect::<Vec<_>>());
    let costs = (0..shape.link_count()).map(|_| random.u64(..5)).collect();
    random.shuffle(&mut order);
    match random.u8(..5) {
        0 => shape.one_way(),
        1 | 2 => shape.with_costs(costs).unwrap(),
        _ => {
            let mut link = |index: usize| {
                let mut ends = [order[index], order[(index + 1) % seats]];
                random.shuffle(&mut ends);
                let link =
                    Link::new(ends[0], ends[1], costs[index]).with_cost_back(random.u64(..5));
                if random.u8(..4) == 0 { link.one_way() } else { link }
            };
            Topology::graph(seats, (0..shape.link_count()).map(&mut link)).unwrap()
        }
    }
}

fn instance(topology: Topology, holdings: Vec<i64>, targets: Vec<i64>) -> Instance<'static> {
    let goal = Goal::exact(Targets::given(targets));
    Instance::builder(topology, holdings).with_goal(goal).build().unwrap()
}

fn outcome<T>(result: Result<T, Error>) -> Option<T> {
    result.inspect_err(|error| assert_eq!(error.kind(), ErrorKind::NoSolution, "{error}")).ok()
}

#[test]
fn transfers_on_chains_match_every_flow() {
    let mut random = Rng::with_seed(31);
    for _ in 0..600 {
        let (seats, coins) = (random.usize(1..7), random.usize(..6));
        let [holdings, targets] = [(); 2].map(|()| scatter(coins, seats, &mut random));
        let holdings = holdings.iter().map(|held| held - 1).collect();
        let targets: Vec<i64> = targets.iter().map(|held| held - 1).collect();
        let instance = instance(chain(seats, &mut random), holdings, targets.clone());
        // The best way to each position, using the links so far.
        let mut best = BTreeMap::from([(instance.holdings().to_vec(), (0, 0))]);
        for (index, link) in instance.links().enumerate() {
            let (before, later) = (std::mem::take(&mut best), || instance.links().skip(index + 1));
            for ((position, (used, cost)), flow) in
                before.iter().flat_map(|it| (-5..=5_i64).map(move |flow| (it, flow)))
            {
                let each = if flow < 0 { link.cost_back() } else { link.cost() };
                let Some(each) = each.or((flow == 0).then_some(0)) else { continue };
                let mut after = position.clone();
                after[link.from()] -= flow;
                after[link.to()] += flow;
                let is_open = |seat| later().any(|link| link.from() == seat || link.to() == seat);
                if (0..seats).all(|seat| after[seat] == targets[seat] || is_open(seat)) {
                    let value = (
                        used + u128::from(flow != 0),
                        cost + u128::from(each * flow.unsigned_abs()),
                    );
                    best.entry(after).and_modify(|old| *old = value.min(*old)).or_insert(value);
                }
            }
        }
        let plan = outcome(minimize(&instance, Objective::Transfers));
        let found = plan.map(|plan| (plan.objective_value().unwrap(), plan.cost()));
        assert_eq!(found, best.get(&targets).copied(), "{instance:?}");
    }
}

/// The longest chain of nested sets that add up to 0, over all the subsets.
fn most_groups(debts: &[i64]) -> usize {
    let (mut sums, mut groups) = (vec![0; 1 << debts.len()], vec![0; 1 << debts.len()]);
    for set in 1..sums.len() {
        sums[set] = sums[set & (set - 1)] + debts[set.trailing_zeros() as usize];
        let smaller = (0..debts.len()).filter(|seat| set >> seat & 1 == 1);
        let best = smaller.map(|seat| groups[set ^ 1 << seat]).max().unwrap();
        groups[set] = best + usize::from(sums[set] == 0);
    }
    groups[sums.len() - 1]
}

fn settle(debts: &[i64], budget: &Budget) -> Result<usize, Error> {
    let instance = Instance::new(Topology::complete(debts.len())?, debts)?;
    let plan = coin_greedy::minimize(&instance, Objective::Transfers, budget)?;
    let owed: i64 = debts.iter().filter(|&&debt| debt > 0).sum();
    assert_eq!(verify(&instance, plan.transfers(), None)?.cost(), owed as u128);
    assert_eq!(plan.objective_value(), Some(plan.transfers().count() as u128));
    Ok(plan.transfers().count())
}

fn balanced(mut debts: Vec<i64>) -> Vec<i64> {
    debts.push(-debts.iter().sum::<i64>());
    debts
}

#[test]
fn settling_debts_matches_every_subset() {
    let mut random = Rng::with_seed(33);
    for round in 0..1500 {
        let (seats, most, step) = (random.usize(..14), [3, 8, 25, 90][round % 4], random.i64(1..5));
        // With a step, no two cancel and the sizes of the groups are multiples of it.
        let debts =
            balanced((0..seats).map(|_| random.i64(-most..=most) / step * step + 1).collect());
        assert_eq!(
            settle(&debts, &Budget::default()).unwrap(),
            seats + 1 - most_groups(&debts),
            "{debts:?}"
        );
    }
}

#[test]
fn rounding_while_settling_matches_every_way_to_round() {
    let mut random = Rng::with_seed(34);
    for round in 0..600 {
        let (seats, most) = (random.usize(1..9), [2, 5, 30][round % 3]);
        let holdings: Vec<i64> = (0..seats).map(|_| random.i64(-most..=most)).collect();
        let shares = (0..seats).map(|_| if round % 2 == 0 { 1 } else { random.u64(1..4) });
        let goal = Goal::near(Targets::shares(shares.collect()));
        let builder = Instance::builder(Topology::complete(seats).unwrap(), holdings.clone());
        let instance = builder.with_goal(goal).build().unwrap();
        let of_rounding = |ups: usize| {
            let end = |seat| match ups >> seat & 1 {
                0 => instance.lowest(seat),
                _ => instance.highest(seat).unwrap(),
            };
            let debts: Vec<i64> = (0..seats).map(|seat| holdings[seat] - end(seat)).collect();
            let moved = debts.iter().filter(|&&debt| debt > 0).sum::<i64>() as u128;
            let is_balanced = debts.iter().sum::<i64>() == 0;
            is_balanced.then(|| (Some((seats - most_groups(&debts)) as u128), moved))
        };
        let plan = minimize(&instance, Objective::Transfers).unwrap();
        let best = (0..1 << seats).filter_map(of_rounding).min();
        assert_eq!(Some((plan.objective_value(), plan.cost())), best, "{holdings:?}");
    }
}

#[test]
fn many_seats_are_settled_where_they_have_structure() {
    let mut random = Rng::with_seed(35);
    let mut planted = |sizes: &[usize]| {
        let mut group =
            |&size: &usize| balanced((1..size).map(|_| random.i64(-1 << 50..1 << 50)).collect());
        sizes.iter().flat_map(&mut group).collect::<Vec<i64>>()
    };
    for sizes in [&[5, 9, 14][..], &[2; 5000], &[3; 200], &[4; 12], &[28]] {
        let debts = planted(sizes);
        assert_eq!(settle(&debts, &Budget::default()).unwrap(), debts.len() - sizes.len());
    }
    let alike = [vec![3; 2000], vec![-2; 3000]].concat();
    assert_eq!(settle(&alike, &Budget::default()).unwrap(), 4000);

    let error =
        settle(&planted(&[3, 47]), &Budget::default().with_max_memory(1 << 20)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::MemoryLimit);
    assert!(
        error.to_string().contains("found has 48 transfers, and none has fewer than 4"),
        "{error}"
    );
    assert_eq!(
        settle(&planted(&[100]), &Budget::default()).unwrap_err().kind(),
        ErrorKind::SizeLimit
    );
}

#[test]
fn a_cheapest_plan_pairs_off_equal_amounts() {
    let instance =
        Instance::new(Topology::complete(6).unwrap(), vec![7, 5, 3, -3, -5, -7]).unwrap();
    let plan = coin_greedy::direct(&instance).unwrap();
    let pairs =
        [(0, 5, 7), (1, 4, 5), (2, 3, 3)].map(|(from, to, coins)| Transfer::new(from, to, coins));
    assert!(plan.transfers().eq(pairs));
    assert_eq!(crate::proved_cost(Ok(plan)), 15);
}

/// Breadth-first over positions, where a round is any set of moves that the rule allows.
fn fewest_rounds(instance: &Instance<'_>, is_per_seat: bool) -> Option<u128> {
    let moves: Vec<Transfer> = instance.moves().collect();
    let user = |step: &Transfer| if is_per_seat { step.from() } else { step.link().unwrap() };
    let chosen = |set: usize| {
        moves.iter().enumerate().filter(move |(bit, _)| set >> bit & 1 == 1).map(|it| it.1)
    };
    let is_allowed =
        |&set: &usize| chosen(set).map(user).collect::<BTreeSet<_>>().len() == chosen(set).count();
    let sets: Vec<usize> = (0..1 << moves.len()).filter(is_allowed).collect();
    let mut reached = BTreeSet::from([instance.holdings().to_vec()]);
    let (mut layer, mut rounds) = (vec![instance.holdings().to_vec()], 0);
    while !layer.iter().any(|position| instance.is_goal(position)) {
        layer.first()?;
        for position in std::mem::take(&mut layer) {
            for &set in &sets {
                let mut after = position.clone();
                chosen(set).for_each(|step| after[step.from()] -= 1);
                let were_held = after.iter().all(|&held| held >= 0);
                chosen(set).for_each(|step| after[step.to()] += 1);
                layer.extend((were_held && reached.insert(after.clone())).then_some(after));
            }
        }
        rounds += 1;
    }
    Some(rounds)
}

#[test]
fn rounds_match_a_search_over_positions() {
    let mut random = Rng::with_seed(37);
    for _ in 0..300 {
        let (seats, spare) = (random.usize(1..6), random.usize(..4));
        let targets = scatter(spare, seats, &mut random).iter().map(|extra| extra + 1).collect();
        let holdings = scatter(seats + spare, seats, &mut random);
        let instance = instance(chain(seats, &mut random), holdings, targets);
        for objective in [Objective::Rounds, Objective::RoundsPerSeat] {
            let rounds = outcome(minimize(&instance, objective)).map(|plan| {
                let transfers: Vec<Transfer> = plan.transfers().collect();
                assert_eq!(order_rounds(&instance, &transfers, objective).unwrap(), transfers);
                let last = transfers.last().map_or(0, |step| step.round().unwrap());
                assert!(
                    last == 0
                        || plan
                            .reason()
                            .unwrap()
                            .to_string()
                            .contains(&format!("than {last} round"))
                );
                assert_eq!(plan.objective_value(), Some(last.into()));
                last.into()
            });
            let expected = fewest_rounds(&instance, objective == Objective::RoundsPerSeat);
            assert_eq!(rounds, expected, "{objective:?} {instance:?}");
        }
    }
}

/// Tries every assignment of the coins to the places that they must fill.
fn least_squares(instance: &Instance<'_>) -> Option<u128> {
    let seats = instance.seat_count();
    let mut links = vec![vec![None; seats]; seats];
    for (origin, row) in links.iter_mut().enumerate() {
        row[origin] = Some(0_u128);
        for step in (0..seats).flat_map(|_| instance.moves()) {
            let onward = row[step.from()].map(|links| links + 1);
            row[step.to()] = row[step.to()].into_iter().chain(onward).min();
        }
    }
    let each = |coins: &dyn Fn(usize) -> i64| -> Vec<usize> {
        (0..seats).flat_map(|seat| vec![seat; coins(seat) as usize]).collect()
    };
    let (coins, places) =
        (each(&|seat| instance.holdings()[seat]), each(&|seat| instance.lowest(seat)));
    let mut best = vec![Some(0); 1 << coins.len()];
    for filled in 1..best.len() {
        let coin = coins[filled.count_ones() as usize - 1];
        let last = (0..places.len()).filter(|place| filled >> place & 1 == 1);
        let total =
            |place: usize| Some(best[filled ^ 1 << place]? + links[coin][places[place]]?.pow(2));
        best[filled] = last.filter_map(total).min();
    }
    best[best.len() - 1]
}

#[test]
fn squares_match_every_assignment() {
    let mut random = Rng::with_seed(39);
    for _ in 0..1500 {
        let (seats, coins) = (random.usize(1..10), random.usize(..10));
        let [holdings, targets] = [(); 2].map(|()| scatter(coins, seats, &mut random));
        let instance = instance(chain(seats, &mut random), holdings, targets);
        let squares = outcome(minimize(&instance, Objective::Squares)).map(|plan| {
            let (value, budget) = (plan.objective_value().unwrap(), Budget::default());
            for transfers in [plan.transfers().collect::<Vec<_>>(), plan.moves().collect()] {
                assert_eq!(squares_of_transfers(&instance, &transfers, &budget).unwrap(), value);
            }
            assert_eq!(
                squares_of_routes(&instance, &plan.routes().collect::<Vec<_>>()).unwrap(),
                value
            );
            value
        });
        assert_eq!(squares, least_squares(&instance), "{instance:?}");
    }
}

#[test]
fn huge_holdings_take_no_longer() {
    let each = 1_i64 << 60;
    let instance = Instance::new(Topology::ring(5).unwrap(), vec![0, 0, 5 * each, 0, 0]).unwrap();
    let value = |objective| {
        let plan = coin_greedy::minimize(&instance, objective, &Budget::default()).unwrap();
        assert!(plan.transfers().next().is_some());
        plan.objective_value().unwrap() / each as u128
    };
    assert_eq!(
        [Objective::Rounds, Objective::RoundsPerSeat, Objective::Squares].map(value),
        [2, 4, 10]
    );
}

#[test]
fn what_an_objective_does_not_know_is_refused() {
    let (ring, grid) = (|| Topology::ring(4).unwrap(), Topology::grid(3, 3).unwrap());
    let builder = || Instance::builder(ring(), vec![4, 0, 0, 0]);
    let all =
        [Objective::Transfers, Objective::Rounds, Objective::RoundsPerSeat, Objective::Squares];
    for (instance, objectives, cause) in [
        (builder().with_capacities(vec![Some(2)]).build(), &all[..], "capacities"),
        (builder().with_relays(false).build(), &all, "relays"),
        (Instance::new(grid, vec![1; 9]), &all, "needs a ring"),
        (Instance::new(ring(), vec![5, -1, 0, 0]), &all[1..], "seat 2 starts or ends in one"),
        (Ok(instance(ring(), vec![4, 0, 0, 0], vec![0, 0, 4, 0])), &all[1..3], "above 0"),
    ] {
        for &objective in objectives {
            let error = minimize(instance.as_ref().unwrap(), objective).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Unsupported);
            assert!(error.to_string().contains(cause), "{error}");
        }
    }
}
