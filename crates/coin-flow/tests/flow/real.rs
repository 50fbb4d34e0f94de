//! Masses that are floats, held to their own proof.

use coin_core::Distance;
use coin_flow::{Budget, Costs, Coupling, ErrorKind, cost_on_line, couple};
use fastrand::Rng;

/// Supplies and demands, which are equal, whole, uneven or partly 0. The supplies may have some over.
fn masses(rng: &mut Rng, shape: [usize; 2]) -> [Vec<f64>; 2] {
    let (kind, surplus) = (rng.u8(..5), [1.0, 1.0, 1.0 + 3e-10, 1.5][rng.usize(..4)]);
    let [supply, demand] = shape.map(|count| {
        let mass = |index: usize| match kind {
            0 => 1.0,
            1 => rng.f64().powi(30) + 1e-200,
            2 => f64::from(rng.u8(..3)) + f64::from(index == 0),
            _ => rng.f64(),
        };
        (0..count).map(mass).collect::<Vec<f64>>()
    });
    let totals = [&supply, &demand].map(|side| side.iter().sum::<f64>());
    let factors =
        if kind == 2 && rng.bool() { [totals[1], totals[0]] } else { totals.map(f64::recip) };
    let scaled = |side: &[f64], factor: f64| side.iter().map(|mass| mass * factor).collect();
    [scaled(&supply, factors[0] * surplus), scaled(&demand, factors[1])]
}

fn check(best: &Coupling, [supply, demand]: &[Vec<f64>; 2], cost: impl Fn(usize, usize) -> f64) {
    let (mut left, total) = ([supply.clone(), demand.clone()], demand.iter().sum::<f64>());
    let (mut paid, mut dearest) = (0.0, 0.0_f64);
    for &(source, sink, amount) in best.shipments() {
        let (source, sink) = (source as usize, sink as usize);
        assert!(amount > 0.0);
        (left[0][source], left[1][sink]) = (left[0][source] - amount, left[1][sink] - amount);
        (paid, dearest) =
            (paid + amount * cost(source, sink), dearest.max(cost(source, sink).abs()));
    }
    assert!(left[0].iter().all(|&left| left > -1e-9 * total));
    assert!(left[1].iter().all(|&left| left.abs() < 1e-9 * total));
    assert!((paid - best.cost()).abs() <= 1e-9 * total * dearest);
    let (of_sources, of_sinks) = (best.source_prices(), best.sink_prices());
    let highest = of_sources.iter().chain(of_sinks).fold(0.0, |most, price| price.abs().max(most));
    let slack = 1e-9 * dearest + 1e-14 * highest;
    for (source, &own) in of_sources.iter().enumerate() {
        assert!(own <= 0.0);
        for (sink, other) in of_sinks.iter().enumerate() {
            let gain = own + other - cost(source, sink);
            assert!(
                gain <= slack,
                "a gain of {gain}, with costs to {dearest}, prices to {highest}"
            );
        }
    }
    let bound: f64 = supply
        .iter()
        .chain(demand)
        .zip(of_sources.iter().chain(of_sinks))
        .map(|(m, p)| m * p)
        .sum();
    assert!(paid - bound <= (slack + 1e-9 * highest) * total, "{paid} and {bound}");
}

fn sparse(masses: &[Vec<f64>; 2], costs: &[f64]) -> Result<Coupling, coin_flow::Error> {
    let (mut starts, mut sinks, mut stored) = (vec![0], Vec::new(), Vec::new());
    for row in costs.chunks(masses[1].len()) {
        for (sink, &cost) in (0..).zip(row).filter(|(_, cost)| cost.is_finite()) {
            sinks.push(sink);
            stored.push(cost);
        }
        starts.push(stored.len());
    }
    let costs = Costs::Sparse { starts: &starts, sinks: &sinks, costs: &stored };
    couple(&masses[0], &masses[1], costs, &Budget::default())
}

#[test]
fn matrices_are_proved_and_agree_with_networks() {
    let mut counts = [0; 2];
    for seed in 0..1500 {
        let rng = &mut Rng::with_seed(seed);
        let side = if seed % 500 == 0 { 530 } else { rng.usize(1..20) };
        let shape = [side, [side, rng.usize(1..30)][rng.usize(..2)]];
        let (masses, scale) = (masses(rng, shape), [1e-12, 1.0, 1e12][rng.usize(..3)]);
        let (density, is_whole) = ([1.0, 0.6][rng.usize(..2)], rng.bool());
        let cost = |_| match (rng.f64() < density, (rng.f64() - 0.3) * 20.0) {
            (false, _) => f64::INFINITY,
            (true, cost) => scale * if is_whole { cost.round() } else { cost },
        };
        let costs: Vec<f64> = (0..shape[0] * shape[1]).map(cost).collect();
        let dense = |costs: &[f64]| {
            couple(&masses[0], &masses[1], Costs::Matrix(costs), &Budget::default())
        };
        counts[usize::from(dense(&costs).is_ok())] += 1;
        let Ok(best) = dense(&costs) else {
            let failures =
                [dense(&costs), sparse(&masses, &costs)].map(|it| it.unwrap_err().kind());
            assert_eq!(failures, [ErrorKind::NoSolution; 2], "seed {seed}");
            continue;
        };
        let other = sparse(&masses, &costs).unwrap();
        for coupling in [&best, &other] {
            check(coupling, &masses, |source, sink| costs[source * shape[1] + sink]);
        }
        let total: f64 = masses[1].iter().sum();
        assert!((best.cost() - other.cost()).abs() <= 1e-7 * scale * total);
    }
    assert!(counts[0] > 30 && counts[1] > 1000, "{counts:?}");
}

#[test]
fn a_huge_cost_rounds_no_other_away() {
    for huge in [1e9, 1e18, 1e300, f64::MAX] {
        let costs = [1.0 / 3.0, 0.21, huge, 0.16, 0.44, huge, huge, huge, 0.3];
        let masses = [vec![0.1, 0.2, 0.7], vec![0.15, 0.15, 0.7]];
        let dense = couple(&masses[0], &masses[1], Costs::Matrix(&costs), &Budget::default());
        for best in [dense, sparse(&masses, &costs)] {
            assert!((best.unwrap().cost() - 0.277).abs() < 1e-9, "{huge}");
        }
    }
}

#[test]
fn points_are_proved_in_any_dimension() {
    for seed in 0..1200 {
        let rng = &mut Rng::with_seed(seed);
        let side = if seed % 30 == 0 { rng.usize(370..420) } else { rng.usize(1..30) };
        let shape = [side, [side, side + 7, side.div_ceil(2) + side / 3][rng.usize(..3)]];
        let (masses, axes) = (masses(rng, shape), [1, 1, 2, 3, 7, 40][rng.usize(..6)]);
        let distance = [Distance::Euclid, Distance::Manhattan, Distance::Squared][rng.usize(..3)];
        let (kind, scale) = (rng.u8(..4), [1e-9, 1.0, 1e5][rng.usize(..3)]);
        let points = shape.map(|count| {
            let mut all = Vec::new();
            for along in (0..count).map(|index| ((index * index) % 23) as f64) {
                all.extend((0..axes).map(|axis| match kind {
                    0 => scale * along * (1.0 - axis as f64),
                    1 => f64::from(rng.u8(..4)),
                    _ => scale * rng.f64().powi(3),
                }));
            }
            all
        });
        let costs = Costs::Points { sources: &points[0], sinks: &points[1], axes, distance };
        let best = couple(&masses[0], &masses[1], costs, &Budget::default()).unwrap();
        let alone = cost_on_line(&masses[0], &masses[1], costs, &Budget::default()).unwrap();
        assert!(alone.is_none_or(|cost| (cost - best.cost()).abs() <= 1e-9 * cost));
        check(&best, &masses, |i, j| {
            let steps = (0..axes)
                .map(|axis| (points[0][i * axes + axis] - points[1][j * axes + axis]).abs());
            match distance {
                Distance::Manhattan => steps.sum(),
                Distance::Squared => steps.map(|step| step * step).sum(),
                _ => steps.fold(0.0, f64::hypot),
            }
        });
    }
}

#[test]
fn half_of_the_mass_goes_a_degree_along_the_equator() {
    let (sources, sinks) = (&[0.0, 0.0][..], &[0.0, 0.0, 1.0, 0.0][..]);
    let costs = Costs::Points { sources, sinks, axes: 2, distance: Distance::Geo };
    let best = couple(&[1.0], &[0.5, 0.5], costs, &Budget::default()).unwrap();
    assert!((best.cost() - 6_371_008.8_f64.to_radians() / 2.0).abs() < 1e-6);
}

#[test]
fn clouds_need_no_memory_for_their_pairs() {
    let rng = &mut Rng::with_seed(1);
    let masses = [(); 2].map(|()| (1..=600).map(|mass| f64::from(mass) / 7.0).collect::<Vec<_>>());
    let [sources, sinks] = [(); 2].map(|()| (0..600 * 30).map(|_| rng.f64()).collect::<Vec<_>>());
    let costs =
        Costs::Points { sources: &sources, sinks: &sinks, axes: 30, distance: Distance::Euclid };
    let [tight, ample] = [1 << 20, 1 << 30].map(|bytes| {
        couple(&masses[0], &masses[1], costs, &Budget::default().with_max_memory(bytes)).unwrap()
    });
    assert_eq!(tight, ample);
}

#[test]
fn what_has_no_meaning_is_refused() {
    let failure = |supply: &[f64], demand: &[f64], costs: &[f64]| {
        couple(supply, demand, Costs::Matrix(costs), &Budget::default()).unwrap_err().to_string()
    };
    for supply in [&[f64::NAN][..], &[-1.0], &[f64::INFINITY], &[]] {
        assert!(failure(supply, &[0.5], &[1.0]).starts_with("supply must have"));
    }
    assert!(failure(&[0.5], &[0.6], &[1.0]).starts_with("the demands add up to 0.6"));
    assert!(failure(&[0.5], &[0.5], &[1.0; 2]).starts_with("the costs are not"));
    assert!(failure(&[0.7], &[0.2, 0.5], &[1.0, f64::NAN]).ends_with("the demand of sink 1"));
}
