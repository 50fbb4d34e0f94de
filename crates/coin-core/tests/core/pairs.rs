//! Costs by pair, from points and from matrices.

use coin_core::{Decimal, Distance, Error, ErrorKind, Instance, Topology, Transfer, verify};

fn apart(a: [f64; 2], b: [f64; 2], distance: Distance, places: u32) -> Option<u64> {
    Topology::points(&[a, b], distance, places).unwrap().pair_cost(0, 1)
}

#[test]
fn a_half_rounds_up_even_where_a_float_falls_short_of_it() {
    assert_eq!(apart([0.0; 2], [1.005, 0.0], Distance::Manhattan, 2), Some(101));
    assert_eq!(apart([0.1, 0.0], [0.115, 0.02], Distance::Euclid, 2), Some(3));
    assert_eq!(apart([0.0; 2], [0.35, 0.0], Distance::Squared, 3), Some(123));
    assert_eq!(
        apart([0.0; 2], [999_999.999, 0.0], Distance::Squared, 6),
        Some(999_999_998_000_000_001)
    );
}

#[test]
fn planar_distances_are_those_of_whole_number_arithmetic() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..3000 {
        let size = 10_i64.pow(rng.u32(1..9));
        let [x, y, u, v] = [(); 4].map(|()| rng.i64(-size..size));
        let [a, b] = [[x, y], [u, v]].map(|point| point.map(|milli| milli as f64 / 1000.0));
        let (dx, dy) = (x.abs_diff(u), y.abs_diff(v));
        assert_eq!(apart(a, b, Distance::Manhattan, 2), Some((dx + dy + 5) / 10));
        assert_eq!(apart(a, b, Distance::Squared, 5), Some((dx * dx + dy * dy + 5) / 10));
        assert_eq!(apart(a, b, Distance::Euclid, 2), Some(((dx * dx + dy * dy).isqrt() + 5) / 10));
    }
}

#[test]
fn great_circles() {
    assert_eq!(apart([8.0, 50.0], [8.0, 50.01], Distance::Geo, 0), Some(1112));
    assert_eq!(apart([359.0, 0.0], [1.0, 0.0], Distance::Geo, 0), Some(222_390));
    assert_eq!(apart([0.0, 90.0], [0.0, -90.0], Distance::Geo, 0), Some(20_015_114));
}

#[test]
fn impossible_and_too_distant_points_are_refused() {
    let kind =
        |point, distance| Topology::points(&[[0.0; 2], point], distance, 6).unwrap_err().kind();
    assert_eq!(kind([0.0, 91.0], Distance::Geo), ErrorKind::InvalidInput);
    assert_eq!(kind([f64::NAN, 0.0], Distance::Euclid), ErrorKind::InvalidInput);
    assert_eq!(kind([1e300, 0.0], Distance::Euclid), ErrorKind::Overflow);
    assert_eq!(kind([1e7, 0.0], Distance::Squared), ErrorKind::Overflow);
}

#[test]
fn a_rate_and_handling_commute() -> Result<(), Error> {
    let (rate, handling) = (Decimal::new(2, 2), vec![Decimal::new(125, 3), 0.into(), 0.into()]);
    let tableau = Topology::tableau(1, 2, [Some(14), None])?.with_cost_decimals(1)?;
    for topology in [
        tableau.clone().with_rate(rate)?.with_handling(handling.clone())?,
        tableau.with_handling(handling)?.with_rate(rate)?,
    ] {
        let cost =
            |from, to| topology.pair_cost(from, to).map(|it| topology.decimal_cost(it.into()));
        assert_eq!([cost(0, 1), cost(0, 2), cost(1, 0)], [Some(Decimal::new(153, 3)), None, None]);
    }
    Ok(())
}

#[test]
fn a_relay_is_illegal_at_its_first_step() -> Result<(), Error> {
    let instance = Instance::new(Topology::matrix(3, [Some(1); 9])?, vec![2, 1, 0])?;
    let error =
        verify(&instance, [Transfer::new(0, 1, 1), Transfer::new(1, 2, 1)], None).unwrap_err();
    assert_eq!(error.to_string(), "without relays, seat 2 may receive at most 0 coins in all");
    Ok(())
}

#[test]
fn default_places_follow_the_closest_points() {
    use Distance::{Euclid, Geo, Manhattan, Squared};
    let places = |gap: f64, distance| {
        let points = [[0.0, 0.0], [gap, 0.0], [1.0, 1.0], [1.0, 1.0]];
        Topology::points(&points, distance, None).unwrap().cost_decimals()
    };
    assert_eq!([0.1, 0.09, 0.001].map(|gap| places(gap, Euclid)), [6, 7, 9]);
    assert_eq!([0.001, 0.0123456789].map(|gap| places(gap, Squared)), [6, 9]);
    assert_eq!([places(0.000_001, Manhattan), places(0.001, Geo)], [6, 0]);
    let cost = |points: &[[f64; 3]], distance| {
        let topology = Topology::points(points, distance, None).unwrap();
        topology.decimal_cost(topology.pair_cost(0, 1).unwrap().into()).to_string()
    };
    assert_eq!(cost(&[[0.0; 3], [3.0, 4.0, 12.0]], Euclid), "13");
    assert_eq!(cost(&[[0.0; 3], [0.0, 0.0, 2e-11]], Squared), format!("0.{}4", "0".repeat(21)));
    assert_eq!(cost(&[[0.0; 3], [1e7, 0.0, 0.0]], Squared), "100000000000000");
    assert_eq!(cost(&[[5.5; 3]; 2], Euclid), "0");
}
