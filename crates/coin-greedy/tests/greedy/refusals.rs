//! What each method turns down, and what it says.

use coin_core::{Budget, Error, ErrorKind, Goal, Instance, Link, Plan, Targets, Topology};
use coin_greedy::{cut, direct, median, min_moves, slope, tree};

fn graph(seats: usize, pairs: &[(usize, usize)]) -> Instance<'static> {
    let links = pairs.iter().map(|&(from, to)| Link::new(from, to, 1));
    Instance::new(Topology::graph(seats, links).unwrap(), vec![1; seats]).unwrap()
}

#[track_caller]
fn assert_unsupported(result: Result<Plan<'_>, Error>, reason: &str) {
    let error = result.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsupported);
    assert!(error.to_string().contains(reason), "{error}");
}

#[test]
fn other_shapes() {
    let two_rings = graph(4, &[(0, 1), (1, 0), (2, 3), (3, 2)]);
    assert_unsupported(median(&two_rings), "do not join all");
    assert_unsupported(tree(&two_rings), "cycle");
    let ring_and_seat = graph(4, &[(0, 1), (1, 2), (2, 0)]);
    assert_unsupported(slope(&ring_and_seat), "do not join all");
    assert_unsupported(tree(&ring_and_seat), "cycle");
    let lollipop = graph(4, &[(0, 1), (1, 2), (2, 0), (2, 3)]);
    assert_unsupported(median(&lollipop), "seat 3 has more than two links");
    assert_unsupported(median(&graph(1, &[(0, 0)])), "link 1 joins a seat to itself");
    assert_unsupported(tree(&graph(3, &[(0, 1), (1, 1)])), "cycle");
    assert_unsupported(slope(&graph(2, &[(0, 1); 3])), "more links than seats");
    assert_unsupported(median(&graph(2, &[(0, 1)])), "fewer links than seats");
    assert_unsupported(direct(&lollipop), "complete");
    let complete = Instance::new(Topology::complete(3).unwrap(), vec![1; 3]).unwrap();
    for result in [median(&complete), tree(&complete), slope(&complete)] {
        assert_unsupported(result, "the shape is complete");
    }
}

#[test]
fn goals_that_leave_a_choice() {
    let near = |topology| {
        let builder = Instance::builder(topology, vec![3, 0, 1]);
        builder.with_goal(Goal::near(Targets::equal())).build().unwrap()
    };
    assert_unsupported(median(&near(Topology::ring(3).unwrap())), "leaves a choice");
    assert_unsupported(tree(&near(Topology::line(3).unwrap())), "leaves a choice");
}

#[test]
fn a_total_that_does_not_divide() {
    for seats in [4, 50_000] {
        let mut holdings = vec![1; seats];
        holdings[1] += 2;
        let error = min_moves(&holdings).unwrap_err();
        assert_eq!((error.kind(), error.remainder()), (ErrorKind::NoSolution, Some(2)));
    }
}

#[test]
fn a_blockage_names_its_seats_and_links() {
    let links =
        [Link::new(0, 1, 1).with_limit(1), Link::new(1, 2, 1), Link::new(2, 0, 1).one_way()];
    let instance = Instance::new(Topology::graph(3, links).unwrap(), vec![9, 0, 0]).unwrap();
    for result in [median(&instance), cut(&instance, &Budget::default()), slope(&instance)] {
        let error = result.unwrap_err();
        assert_eq!(
            (error.seats(), error.links(), error.shortfall()),
            (&[0][..], &[0, 2][..], Some(5))
        );
    }
}

#[test]
fn a_cost_past_128_bits() {
    let mut holdings = vec![0; 64];
    holdings[0] = i64::MAX - 63;
    let dear = |topology: Topology| {
        Instance::new(topology.with_costs(vec![i64::MAX as u64]).unwrap(), &holdings).unwrap()
    };
    let (ring, line) = (dear(Topology::ring(64).unwrap()), dear(Topology::line(64).unwrap()));
    for result in [median(&ring), cut(&ring, &Budget::default()), slope(&ring), tree(&line)] {
        assert_eq!(result.unwrap_err().kind(), ErrorKind::Overflow);
    }
}

#[test]
fn cut_stops_when_cancelled() {
    let instance = Instance::new(Topology::ring(2).unwrap(), vec![0, 4]).unwrap();
    let error = cut(&instance, &Budget::default().with_cancel(|| true)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
}
