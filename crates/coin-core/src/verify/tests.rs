//! The quick checks of all pairs, on prices that hold by nothing or fail by one.

use fastrand::Rng;

use super::pairs::{Priced, all_hold};
use crate::{Decimal, Distance, Topology};

const SEATS: usize = 400;

fn topology(rng: &mut Rng) -> Topology {
    use Distance::{Euclid, Geo, Manhattan, Squared};
    let distance = [Geo, Euclid, Manhattan, Squared][rng.usize(..4)];
    let (kind, width) = (rng.u8(..7), [0.001, 1.0, 89.0][rng.usize(..3)]);
    let point = |seat: usize| match (kind, rng.f64(), rng.f64()) {
        (0, x, _) => [x * width, x * width / 2.0],
        (1, x, y) => [(x * 9.0).round(), (y * 9.0).round()],
        (2, x, y) => [x * width + (seat % 2 * 180) as f64, y * width / 100.0],
        (3, x, y) => [x * 360.0, y * 180.0 - 90.0],
        (_, x, y) => [x * width, y * width],
    };
    let points: Vec<[f64; 2]> = (0..SEATS).map(point).collect();
    let topology = match rng.u8(..8) {
        0 => Topology::matrix(SEATS, (0..SEATS * SEATS).map(|_| rng.bool().then(|| rng.u64(..99)))),
        4 if distance != Geo => {
            let on_line = |&[x, _]: &[f64; 2]| [x, if kind > 2 { 0.0 } else { -2.0 * x }];
            Topology::points(&points.iter().map(on_line).collect::<Vec<_>>(), distance, None)
        }
        1..4 if distance != Geo => {
            let raised = |&[x, y]: &[f64; 2]| [x, y, [x, rng.f64() * width][usize::from(kind > 1)]];
            Topology::points(&points.iter().map(raised).collect::<Vec<_>>(), distance, 4)
        }
        _ => Topology::points(&points, distance, [0, 3, 6][rng.usize(..3)]),
    };
    let rate = Decimal::new([1, 1, 0, 7][rng.usize(..4)], 0);
    let handling = (0..[1, SEATS][rng.usize(..2)]).map(|_| Decimal::new(rng.i128(0..3), 0));
    topology.unwrap().with_rate(rate).unwrap().with_handling(handling.collect()).unwrap()
}

#[test]
fn one_unit_too_many_on_one_pair_is_found() {
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let topology = topology(rng);
        let pairs = topology.pairs().unwrap();
        let cost = |from, to| topology.pair_cost(from, to).map(i128::from);
        let base = [0, 1 << 61, -1 << 126][rng.usize(..3)];
        let lowest_for = |seats: &[usize], receivers: &[Priced]| -> Vec<Priced> {
            let gains =
                |seat| receivers.iter().filter_map(move |&(to, p)| Some(p - cost(seat, to)?));
            seats.iter().map(|&seat| (seat, gains(seat).max().unwrap())).collect()
        };
        // Receivers' prices as high as a few senders allow, and then all senders' as low as they can be.
        let seats: Vec<usize> = (0..SEATS).collect();
        let sources = &seats[..[1, 5, 60][rng.usize(..3)]];
        let highest = |to| sources.iter().filter_map(|&from| cost(from, to)).min().unwrap_or(0);
        let receivers: Vec<Priced> =
            (SEATS / 3..SEATS).map(|to| (to, base + highest(to))).collect();
        let mut senders = lowest_for(&seats[..2 * SEATS / 3], &receivers);
        assert!(all_hold(pairs, &senders, &receivers), "seed {seed}");
        for _ in 0..4 {
            let sender = rng.usize(..senders.len());
            let price = senders[sender].1;
            senders[sender].1 = [price - 1, price - 1, price - 1, i128::MIN][rng.usize(..4)];
            assert!(!all_hold(pairs, &senders, &receivers), "seed {seed}");
            senders[sender].1 = if rng.bool() { price } else { i128::MAX };
            assert!(all_hold(pairs, &senders, &receivers), "seed {seed}");
            senders[sender].1 = price;
        }
    }
}
