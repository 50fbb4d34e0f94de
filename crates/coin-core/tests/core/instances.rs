//! Topologies, goals, and what building an instance refuses.

use std::time::Duration;

use coin_core::{Budget, Error, ErrorKind, Goal, Instance, Link, Progress, Targets, Topology};

fn on_ring(holdings: &[i64], goal: Goal) -> Result<Instance<'_>, Error> {
    Instance::builder(Topology::ring(holdings.len())?, holdings).with_goal(goal).build()
}

fn ranges(instance: &Instance<'_>) -> Vec<(i64, Option<i64>)> {
    (0..instance.seat_count()).map(|seat| (instance.lowest(seat), instance.highest(seat))).collect()
}

fn ends(topology: Result<Topology, Error>) -> Vec<(usize, usize)> {
    let topology = topology.unwrap();
    (0..topology.link_count()).map(|i| (topology.link(i).from(), topology.link(i).to())).collect()
}

#[test]
fn links_are_numbered_as_documented() {
    assert_eq!(ends(Topology::ring(1)), []);
    assert_eq!(ends(Topology::ring(2)), [(0, 1), (1, 0)]);
    assert_eq!(ends(Topology::line(3)), [(0, 1), (1, 2)]);
    assert_eq!(ends(Topology::grid(3, 1)), [(0, 1), (1, 2)]);
    let grid = [(0, 1), (1, 2), (3, 4), (4, 5), (0, 3), (1, 4), (2, 5)];
    assert_eq!(ends(Topology::grid(2, 3)), grid);
}

#[test]
fn impossible_topologies_are_refused() {
    assert!(Topology::ring(0).is_err());
    assert!(Topology::grid(usize::MAX, 2).is_err());
    assert!(Topology::graph(2, [Link::new(0, 2, 1)]).is_err());
    assert!(Topology::line(4).unwrap().with_costs(vec![1, 2]).is_err());
    let dear = Topology::line(2).unwrap().with_costs(vec![1 << 63]);
    assert_eq!(dear.unwrap_err().kind(), ErrorKind::Overflow);
}

#[test]
fn splits_round_towards_minus_infinity() {
    let near = on_ring(&[-7, 0, 0], Goal::near(Targets::equal())).unwrap();
    assert_eq!(ranges(&near), [(-3, Some(-2)); 3]);
    let shares = on_ring(&[10, 0, 0], Goal::near(Targets::shares(vec![1, 2, 1]))).unwrap();
    assert_eq!(ranges(&shares), [(2, Some(3)), (5, Some(5)), (2, Some(3))]);
    let floors = on_ring(&[7, 0], Goal::at_least(Targets::equal())).unwrap();
    assert_eq!(ranges(&floors), [(3, None); 2]);
}

#[test]
fn a_total_that_does_not_divide_gives_its_remainder() {
    let error = on_ring(&[3, 0, 2, 1], Goal::default()).unwrap_err();
    assert_eq!((error.kind(), error.remainder()), (ErrorKind::NoSolution, Some(2)));
    assert_eq!(
        error.to_string(),
        "6 coins do not divide among 4 seats (2 left over); `goal: near` lets each seat round up or down"
    );
}

#[test]
fn each_fault_has_its_own_kind() {
    let kind = |holdings: &[i64], goal| on_ring(holdings, goal).unwrap_err().kind();
    assert_eq!(kind(&[i64::MAX, 1], Goal::default()), ErrorKind::Overflow);
    assert_eq!(kind(&[i64::MIN], Goal::default()), ErrorKind::Overflow);
    let far = Targets::given(vec![i64::MAX, i64::MAX, -i64::MAX, -i64::MAX]);
    assert_eq!(kind(&[0; 4], Goal::exact(far)), ErrorKind::Overflow);
    assert_eq!(kind(&[1, 1], Goal::between(vec![2], vec![Some(1)])), ErrorKind::InvalidInput);
    assert_eq!(kind(&[1, 1], Goal::exact(Targets::shares(vec![0]))), ErrorKind::InvalidInput);
    assert_eq!(kind(&[1, 2], Goal::exact(Targets::given(vec![1]))), ErrorKind::NoSolution);
    assert_eq!(kind(&[1, 2], Goal::between(vec![0], vec![Some(1)])), ErrorKind::NoSolution);
}

#[test]
fn a_blockage_names_the_smallest_group_and_its_links() {
    let links = [Link::new(0, 1, 1), Link::new(1, 2, 1).with_limit(1)];
    let instance = Instance::builder(Topology::graph(3, links).unwrap(), vec![9, 0, 0])
        .with_names(["A", "B", "C"].into_iter().collect())
        .build()
        .unwrap();
    let error = instance.blockage(&[0, 1]);
    assert_eq!((error.seats(), error.links(), error.shortfall()), (&[2][..], &[1][..], Some(2)));
    assert_eq!(
        error.to_string(),
        "seat C must receive 3 coins, but only 1 can go in over link 2 (B to C, limit 1): 2 short; \
         `goal: best-effort` fills as much as it can, and `shortage` with `excess` puts a price on \
         what stays short and over"
    );
    assert_eq!(instance.blockage(&[0]).kind(), ErrorKind::Internal);
}

#[test]
fn a_budget_says_how_far_the_work_got() {
    let progress = Progress::new("states", 70).with_depth(3);
    let late = Budget::default().with_timeout(Duration::ZERO).check(progress).unwrap_err();
    assert_eq!(late.to_string(), "the time bound of 0 s was reached after 70 states, at depth 3");
    let cancelled = Budget::default().with_cancel(|| true).check(progress).unwrap_err();
    assert_eq!((cancelled.kind(), cancelled.progress()), (ErrorKind::Cancelled, Some(progress)));
    assert!(Budget::default().with_timeout(Duration::MAX).check(progress).is_ok());
}

#[test]
fn new_costs_serve_both_directions_of_a_two_way_link_beside_a_one_way_link() {
    let links =
        [Link::new(0, 1, 1), Link::new(1, 2, 1).one_way(), Link::new(0, 2, 1).with_cost_back(7)];
    let graph = Topology::graph(3, links).unwrap().with_costs(vec![5, 5, 5]).unwrap();
    assert_eq!([0, 1, 2].map(|link| graph.link(link).cost_back()), [Some(5), None, Some(7)]);
}

#[test]
#[should_panic = "there is no seat at index 999"]
fn a_seat_that_does_not_exist_panics_even_where_all_targets_are_alike() {
    Instance::new(Topology::ring(2).unwrap(), vec![1, 1]).unwrap().lowest(999);
}

#[test]
fn an_error_debugs_as_its_message() {
    let error = Topology::ring(0).unwrap_err();
    assert_eq!(format!("{error:?}"), format!("{error} (InvalidInput)"));
}
