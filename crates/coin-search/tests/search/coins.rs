//! The searches over coin positions.

use coin_core::{Goal, Instance, Link, Position, Targets, Topology, verify};
use coin_search::coins::{self, Method, Options, Solution};
use coin_search::{Budget, ErrorKind};
use fastrand::Rng;

use crate::{on_threads, plain};

const METHODS: [Method; 4] = [Method::Bfs, Method::Bidirectional, Method::AStar, Method::Dijkstra];

/// A ring with every coin on its first seat, to be levelled as nearly as possible.
pub(crate) fn piled(seats: usize, coins: i64) -> Instance<'static> {
    let holdings: Vec<_> = (0..seats).map(|seat| if seat == 0 { coins } else { 0 }).collect();
    let builder = Instance::builder(Topology::ring(seats).unwrap(), holdings);
    builder.with_goal(Goal::near(Targets::equal())).build().unwrap()
}

fn ring(holdings: &[i64]) -> Instance<'_> {
    Instance::new(Topology::ring(holdings.len()).unwrap(), holdings).unwrap()
}

fn every_way() -> impl Iterator<Item = Options> {
    let options = |method, folding| Options::default().with_method(method).with_folding(folding);
    METHODS.into_iter().flat_map(move |method| [options(method, false), options(method, true)])
}

fn solve<'a>(instance: &'a Instance<'a>, method: Method, folding: bool) -> Solution<'a> {
    let options = Options::default().with_method(method).with_folding(folding);
    coins::solve(instance, &options, &Budget::default()).unwrap()
}

/// Checks that every search gives a legal path of `moves` moves, or that there is none.
#[track_caller]
fn assert_shortest(instance: &Instance<'_>, moves: Option<usize>) {
    for options in every_way() {
        let found = coins::solve(instance, &options, &Budget::default());
        let Some(moves) = moves else {
            assert_eq!(found.unwrap_err().kind(), ErrorKind::NoSolution, "{instance:?}");
            continue;
        };
        let solution = found.unwrap_or_else(|error| panic!("{error}: {options:?} {instance:?}"));
        assert_eq!(solution.moves().len(), moves, "{options:?} {instance:?}");
        let verdict = verify(instance, solution.moves().iter().copied(), None).unwrap();
        assert_eq!((verdict.cost(), solution.plan().cost()), (moves as u128, moves as u128));
        assert!(solution.plan().final_holdings().eq(solution.positions().last().unwrap()));
    }
}

fn scatter(coins: usize, seats: usize, random: &mut Rng) -> Vec<i64> {
    let (mut holdings, mut seat) = (vec![0; seats], 0);
    for _ in 0..coins {
        seat = if random.u8(..3) == 0 { random.usize(..seats) } else { seat };
        holdings[seat] += 1;
    }
    holdings
}

pub(crate) fn random_topology(random: &mut Rng) -> Topology {
    let seats = random.usize(1..7);
    let link = |from, to, random: &mut Rng| match random.u8(..8) {
        0 | 1 => Link::new(from, to, 1).one_way(),
        2 => Link::new(from, to, 1).with_limit(random.u64(..2) * 50),
        _ => Link::new(from, to, 1),
    };
    let topology = match random.u8(..7) {
        0 | 1 => Topology::ring(seats),
        2 => Topology::line(seats),
        3 => Topology::grid(2, random.usize(1..4)),
        4 => Topology::complete(seats),
        5 => Topology::graph(seats, (1..seats).map(|to| link(random.usize(..to), to, random))),
        _ => {
            let any = |_| link(random.usize(..seats), random.usize(..seats), random);
            Topology::graph(seats, (0..2 * seats).map(any))
        }
    };
    if random.u8(..5) == 0 { topology.unwrap().one_way() } else { topology.unwrap() }
}

pub(crate) fn random_instance(topology: Topology, random: &mut Rng) -> Option<Instance<'static>> {
    let coins = random.usize(..9);
    let seats = topology.seat_count();
    let targets = scatter(coins, seats, random);
    let goal = match random.u8(..5) {
        0 => Goal::near(Targets::equal()),
        1 => Goal::at_least(Targets::equal()),
        2 => Goal::between(
            targets.iter().map(|&target| random.i64(0..=target)).collect(),
            targets.iter().map(|&target| Some(target + random.i64(0..2))).collect(),
        ),
        _ => Goal::exact(Targets::given(targets)),
    };
    let capacities = match random.u8(..6) {
        0 => vec![Some(random.i64(1..4))],
        1 => (0..seats).map(|_| random.bool().then(|| random.i64(0..5))).collect(),
        _ => vec![None],
    };
    let builder = Instance::builder(topology, scatter(coins, seats, random));
    builder.with_goal(goal).with_capacities(capacities).build().ok()
}

fn assert_agrees_with_a_plain_search(instance: &Instance<'_>) {
    let layers = plain::layers(instance.holdings().to_vec(), |holdings| {
        let after = |step: coin_core::Transfer| {
            let mut after = holdings.clone();
            after[step.from()] -= 1;
            after[step.to()] += 1;
            let fits = instance.capacity(step.to()).is_none_or(|most| after[step.to()] <= most);
            (after[step.from()] >= 0 && fits).then_some(after)
        };
        instance.moves().filter_map(after).collect()
    });
    let nearest = plain::nearest(&layers, |holdings| instance.is_goal(holdings));
    let budget = Budget::default();
    let swept = coins::sweep(instance, &budget).unwrap();
    assert_eq!(swept.sizes(), plain::sizes(&layers), "{instance:?}");
    assert_eq!(swept.statistics().state_count(), swept.sizes().iter().sum());
    let count = coins::count_shortest(instance, &budget).unwrap().to_u128();
    assert_eq!(count, Some(nearest.map_or(0, |(_, ways)| ways)), "{instance:?}");
    assert_shortest(instance, nearest.map(|(distance, _)| distance));
}

#[test]
fn every_search_agrees_with_a_plain_one() {
    let mut random = Rng::with_seed(11);
    for instance in
        (0..900).filter_map(|_| random_instance(random_topology(&mut random), &mut random))
    {
        assert_agrees_with_a_plain_search(&instance);
    }
}

#[test]
fn blocks_of_many_words_agree_with_a_plain_search() {
    let chords = (0..7).flat_map(|seat| [1, 3].map(|hop| Link::new(seat, (seat + hop) % 7, 1)));
    for (topology, holdings) in [
        (Topology::graph(7, chords).unwrap().one_way(), vec![0, 9, 0, 0, 1, 0, 0]),
        (Topology::grid(3, 3).unwrap(), vec![0, 5, 0, 0, 0, 0, 0, 0, 2]),
        (Topology::line(3).unwrap(), vec![0, 10, 80]),
    ] {
        let builder = Instance::builder(topology, holdings).with_goal(Goal::near(Targets::equal()));
        assert_agrees_with_a_plain_search(&builder.build().unwrap());
    }
}

#[test]
fn a_level_ring_costs_nothing_and_two_seats_are_one_neighbour() {
    assert_shortest(&ring(&[2, 2, 2, 2]), Some(0));
    assert_shortest(&ring(&[5]), Some(0));
    assert_shortest(&ring(&[0, 4]), Some(2));
    let count = coins::count_shortest(&ring(&[0, 4]), &Budget::default()).unwrap();
    assert_eq!(count.to_u128(), Some(1));
}

#[test]
fn positions_may_be_wider_than_a_word() {
    for seats in [20, 40, 70] {
        let mut holdings = vec![1; seats];
        (holdings[seats - 1], holdings[1]) = (2, 0);
        assert_shortest(&ring(&holdings), Some(2));
    }
    assert_shortest(&ring(&[(1 << 61) + 3, (1 << 61) - 3, 1 << 61]), Some(3));
}

#[test]
fn counts_pass_128_bits() {
    // The choices of 100 among 200: which of the moves go left.
    let expected = "90548514656103281165404177077484163874504589675413336841320";
    let bitmaps = coins::count_shortest(&ring(&[300, 0, 0]), &Budget::default()).unwrap();
    let capped = Instance::builder(Topology::ring(3).unwrap(), vec![300, 0, 0]);
    let capped = capped.with_capacities(vec![Some(100)]).build().unwrap();
    assert_eq!((bitmaps.to_string().as_str(), bitmaps.to_u128()), (expected, None));
    assert_eq!(coins::count_shortest(&capped, &Budget::default()).unwrap(), bitmaps);
}

#[test]
fn the_path_is_the_same_on_any_number_of_threads() {
    let instance = piled(10, 10);
    for options in every_way() {
        let search = || {
            let solution = coins::solve(&instance, &options, &Budget::default()).unwrap();
            (solution.moves().to_vec(), solution.statistics())
        };
        assert_eq!(on_threads(1, search), on_threads(3, search));
    }
}

#[test]
fn folding_and_the_heuristic_save_states() {
    let instance = piled(8, 8);
    let states = |method, folding| solve(&instance, method, folding).statistics().state_count();
    assert!(states(Method::Bfs, true) * 5 < states(Method::Bfs, false));
    assert!(states(Method::AStar, false) * 20 < states(Method::Bfs, false));
    assert_eq!(solve(&piled(30, 60), Method::AStar, false).plan().cost(), 450);
}

#[test]
fn folding_keeps_one_position_of_each_orbit() {
    // The goal is the one position farthest from the start, so the search meets every orbit.
    let square = Instance::builder(Topology::grid(2, 2).unwrap(), vec![3, 0, 0, 0]);
    let square = square.with_goal(Goal::exact(Targets::given(vec![0, 0, 0, 3]))).build().unwrap();
    let ring = Instance::builder(Topology::ring(4).unwrap(), vec![3, 0, 0, 0]);
    let ring = ring.with_goal(Goal::exact(Targets::given(vec![0, 0, 3, 0]))).build().unwrap();
    for instance in [square, ring] {
        // Of the 20 positions, 6 are their own mirror image.
        assert_eq!(solve(&instance, Method::Bfs, true).statistics().state_count(), (20 + 6) / 2);
    }
}

#[test]
fn equal_costs_are_scaled() {
    let topology = Topology::ring(4).unwrap().with_costs(vec![7]).unwrap();
    let instance = Instance::new(topology, vec![4, 0, 2, 2]).unwrap();
    let solution = solve(&instance, Method::Bfs, false);
    let mut position = Position::start(&instance);
    solution.moves().iter().for_each(|&step| position.apply(step).unwrap());
    assert_eq!((solution.plan().cost(), position.cost()), (14, 14));
}

#[test]
fn what_search_cannot_honour_is_refused() {
    let line = || Topology::line(3).unwrap();
    let on = |topology| Instance::new(topology, vec![3, 0, 0]).unwrap();
    let limited = [Link::new(0, 1, 1), Link::new(1, 2, 1).with_limit(2)];
    let borrowing = Instance::builder(line(), vec![3, 0, 0])
        .with_goal(Goal::exact(Targets::given(vec![4, 0, -1])));
    for (instance, cause) in [
        (ring(&[4, -1, 0]), "seat 2 is in debt"),
        (borrowing.build().unwrap(), "seat 3 may end in debt"),
        (on(line().with_costs(vec![1, 2]).unwrap()), "links 1 and 2 differ"),
        (on(line().with_costs_back(vec![2]).unwrap()), "two directions of link 1 differ"),
        (on(Topology::graph(3, limited).unwrap()), "link 2 has a limit of 2"),
    ] {
        let budget = Budget::default();
        for error in [
            coins::solve(&instance, &Options::default(), &budget).unwrap_err(),
            coins::sweep(&instance, &budget).unwrap_err(),
            coins::count_shortest(&instance, &budget).unwrap_err(),
        ] {
            assert_eq!(error.kind(), ErrorKind::Unsupported);
            assert!(error.to_string().contains(cause), "{error}");
        }
    }
}

#[test]
fn every_search_agrees_with_the_closed_forms() {
    let mut random = Rng::with_seed(17);
    for _ in 0..60 {
        let (seats, each) = (random.usize(2..8), random.usize(1..3));
        let holdings = scatter(seats * each, seats, &mut random);
        let on_ring = coin_greedy::min_moves(&holdings).unwrap();
        assert_shortest(&ring(&holdings), Some(on_ring as usize));
        let line = Instance::new(Topology::line(seats).unwrap(), holdings).unwrap();
        assert_shortest(&line, Some(coin_greedy::tree(&line).unwrap().cost() as usize));
    }
}
