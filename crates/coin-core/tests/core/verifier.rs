//! Each rule of a legal transfer, and each way that prices can fail.

use coin_core::{ErrorKind, Goal, Instance, Link, Targets, Topology, Transfer, verify};

fn refusal(instance: &Instance<'_>, transfers: &[Transfer]) -> (Option<u64>, String) {
    let error = verify(instance, transfers.iter().copied(), None).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::IllegalPlan);
    (error.step(), error.to_string())
}

#[test]
fn illegal_transfers_are_named_with_their_step() {
    let ring = Instance::builder(Topology::ring(4).unwrap().one_way(), vec![4, 0, 2, 2])
        .with_capacities(vec![Some(3)])
        .build()
        .unwrap();
    for (transfer, step, reason) in [
        (Transfer::new(1, 2, 1), Some(0), "seat 2 holds 0 coins and cannot send 1"),
        (Transfer::new(0, 2, 1), Some(0), "no link joins seats 1 and 3"),
        (Transfer::new(0, 9, 1), Some(0), "there is no seat 10"),
        (Transfer::new(0, 0, 1), Some(0), "seat 1 cannot send to itself"),
        (Transfer::new(0, 1, 1).with_link(7), Some(0), "there is no link 8"),
        (
            Transfer::new(0, 1, 1).with_link(2),
            Some(0),
            "link 3 does not lead from seat 1 to seat 2",
        ),
        (
            Transfer::new(2, 1, 1),
            Some(0),
            "link 2 is one-way and does not lead from seat 3 to seat 2",
        ),
        (
            Transfer::new(0, 1, 4),
            Some(0),
            "seat 2 holds 0 coins and cannot receive 4: its capacity is 3",
        ),
        (Transfer::new(0, 1, 1), None, "seat 1 ends with 3 coins, but must end with 2"),
    ] {
        assert_eq!(refusal(&ring, &[transfer]), (step, reason.to_owned()));
    }
}

#[test]
fn a_transfer_without_a_link_takes_the_cheapest_with_room() {
    let links = [Link::new(0, 1, 9), Link::new(1, 0, 2).with_limit(1)];
    let instance = Instance::new(Topology::graph(2, links).unwrap(), vec![4, 0]).unwrap();
    let verdict = verify(&instance, [Transfer::new(0, 1, 1); 2], Some(&[0, 9])).unwrap();
    assert_eq!((verdict.cost(), verdict.is_proved()), (11, true));
    let twice = [Transfer::new(0, 1, 1).with_link(1); 2];
    assert_eq!(refusal(&instance, &twice).0, Some(1));
}

#[test]
fn forged_prices_prove_nothing() {
    let ring = Instance::new(Topology::ring(4).unwrap(), vec![4, 0, 2, 2]).unwrap();
    let detour = [(0, 3), (3, 2), (2, 1)].map(|(from, to)| Transfer::new(from, to, 2));
    for prices in [&[0, 3, 2, 1][..], &[0; 4], &[0, 1], &[i128::MIN, i128::MAX, 0, 0]] {
        assert!(!verify(&ring, detour, Some(prices)).unwrap().is_proved());
    }
}

#[test]
fn a_seat_with_room_in_its_range_bounds_its_price() {
    let instance = Instance::builder(Topology::line(2).unwrap(), vec![5, 0])
        .with_goal(Goal::near(Targets::equal()))
        .build()
        .unwrap();
    let proved = |coins, prices: [i128; 2]| {
        verify(&instance, [Transfer::new(0, 1, coins)], Some(&prices)).unwrap().is_proved()
    };
    assert!(proved(2, [0, 1]));
    assert!(!proved(3, [0, 1]) && !proved(3, [-1, 0]));
}

#[test]
fn many_parallel_links_fill_from_the_cheapest_that_has_room() {
    let mut rng = fastrand::Rng::with_seed(7);
    for _ in 0..200 {
        let mut rooms: Vec<(u64, u64)> =
            (0..rng.usize(1..20)).map(|_| (rng.u64(..4), rng.u64(..6))).collect();
        let links = rooms.iter().map(|&(cost, limit)| match rng.bool() {
            true => Link::new(0, 1, cost).with_limit(limit),
            false => Link::new(1, 0, 9).with_cost_back(cost).with_limit(limit),
        });
        let instance = Instance::new(Topology::graph(2, links).unwrap(), vec![200, 0]).unwrap();
        let (mut position, mut cost) = (coin_core::Position::start(&instance), 0);
        for _ in 0..30 {
            let amount = rng.u64(1..5);
            let cheapest =
                rooms.iter_mut().filter(|link| link.1 >= amount).min_by_key(|link| link.0);
            assert_eq!(position.apply(Transfer::new(0, 1, amount)).is_ok(), cheapest.is_some());
            if let Some((each, room)) = cheapest {
                (cost, *room) = (cost + *each * amount, *room - amount);
            }
            assert_eq!(position.cost(), cost.into());
        }
    }
}
