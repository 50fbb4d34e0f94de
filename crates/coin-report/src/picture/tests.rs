use coin_core::{Goal, Instance, Link, Targets, Topology};
use coin_solve::{Options, Solution, solve};
use fastrand::Rng;

use super::diagram::Card;
use super::geometry::{Point, Rect, point};
use super::projection::Ground;
use super::scene::Scene;
use super::{layout, write_svg};
use crate::caption::Caption;
use crate::lettering::{clean, width, wrap};
use coin_core::Coordinates;

fn solved(instance: &Instance<'_>) -> Solution {
    solve(instance.clone(), &Options::default()).unwrap()
}

fn random_topology(random: &mut Rng, kind: usize, seats: usize) -> Topology {
    let mut links = |reach: usize, extra: usize| {
        let tree: Vec<_> =
            (1..seats).map(|seat| (seat, random.usize(seat.saturating_sub(reach)..seat))).collect();
        let others = (0..extra).map(|_| (random.usize(..seats), random.usize(..seats)));
        let limited = others.map(|(a, b)| Link::new(a, b, 1).with_limit(1));
        Topology::graph(seats, tree.into_iter().map(|(a, b)| Link::new(a, b, 2)).chain(limited))
    };
    match kind {
        0 => Topology::ring(seats),
        1 => Topology::line(seats),
        2 => Topology::grid(seats.isqrt(), seats / seats.isqrt()),
        3 => Topology::complete(seats),
        4 => links(seats, 0),
        5 => links(3, 0),
        6 => links(3, seats / 4),
        _ => links(seats, 4 * seats),
    }
    .unwrap()
}

fn random_instance(random: &mut Rng, topology: Topology) -> Instance<'static> {
    let top = [9, 1000, 1 << 50][random.usize(..3)];
    let holdings: Vec<i64> = (0..topology.seat_count()).map(|_| random.i64(0..top)).collect();
    let stem =
        ["", "人民广场地铁站东北出口", "Museum of Natural History, East Wing"][random.usize(..3)];
    let names = (0..holdings.len()).map(|seat| format!("{stem} {seat}")).collect();
    Instance::builder(topology, holdings)
        .with_goal(Goal::near(Targets::equal()))
        .with_names(names)
        .build()
        .unwrap()
}

/// None, scattered, or on one line.
fn random_places(random: &mut Rng, seats: usize) -> Option<Vec<Point>> {
    let spread = [point(1.0, 1.0), point(1e9, 0.0)].get(random.usize(..5)).copied()?;
    Some((0..seats).map(|_| point(random.f64(), random.f64()).times(spread)).collect())
}

#[test]
fn every_seat_and_flow_is_drawn_and_no_cards_overlap() {
    let mut random = Rng::with_seed(1);
    for (seats, kind) in
        (1..=20).chain([45, 200]).flat_map(|seats| (0..8).map(move |kind| (seats, kind)))
    {
        let topology = random_topology(&mut random, kind, seats);
        let instance = random_instance(&mut random, topology);
        let scene = Scene::of(&solved(&instance).plan(), &Caption::default());
        let places = random_places(&mut random, scene.seats.len()).filter(|_| seats > 1);
        let on_map = places.and_then(|places| layout::to_scale(&scene, &places));
        let diagram =
            on_map.map_or_else(|| layout::by_shape(&scene, instance.topology()), |it| it.0);
        let case = format!("kind {kind} with {seats} seats");

        let size = diagram.bounds().size;
        assert!(size.x + size.y < 100.0 * (scene.pitch.x + scene.pitch.y), "{case}");
        for (index, card) in diagram.cards.iter().enumerate() {
            assert!(
                diagram.cards[..index].iter().all(|other| other.area.overlap(card.area) == 0.0),
                "{case}"
            );
        }
        let mut holdings = instance.holdings().to_vec();
        for arrow in &diagram.arrows {
            holdings[arrow.flow.from] -= arrow.flow.amount.units(0).unwrap() as i64;
            holdings[arrow.flow.to] += arrow.flow.amount.units(0).unwrap() as i64;
            assert!(arrow.path.length() > 25.0, "{case}");
            let is_other = |card: &&Card| ![arrow.flow.from, arrow.flow.to].contains(&card.seat);
            let mut others = diagram.cards.iter().filter(is_other);
            assert!(others.all(|card| !arrow.path.touches(card.area)), "{case}");
        }
        for (seat, held) in holdings.into_iter().enumerate() {
            assert_eq!(scene.seats[seat].after, held.into(), "{case}");
            assert!(diagram.cards.iter().any(|card| card.seat == seat), "{case}");
        }
    }
}

#[test]
fn a_summary_stays_small_whatever_the_holdings() {
    for base in [0, -5, 1 << 49] {
        let holdings: Vec<i64> =
            (0..9999).map(|seat| base + (seat % 3) * i64::from(base != 0)).collect();
        let instance = Instance::new(Topology::ring(holdings.len()).unwrap(), holdings).unwrap();
        let mut picture = Vec::new();
        write_svg(&mut picture, &solved(&instance).plan(), None).unwrap();
        let picture = String::from_utf8(picture).unwrap();
        assert!(picture.len() < 60_000 && picture.contains("Holdings after"));
        assert_eq!(picture.contains("The largest transfers"), base != 0);
        assert!(!picture.contains("NaN") && !picture.contains("inf"));
    }
}

#[test]
fn names_lose_only_what_xml_forbids_or_hides() {
    assert_eq!(clean(" a\0\x1b[0m\tb\u{ffff}\u{202e}<é>\u{85}"), "a [0m b <é>");
    assert_eq!(clean(&"x".repeat(1 << 16)).chars().count(), 201);
}

#[test]
fn a_long_name_keeps_both_ends_and_fits() {
    let lines = wrap("University Library and Reading Rooms, East Wing, Floor 17", 12.0, 126.0, 2);
    assert_eq!(lines, ["University Library", "…Wing, Floor 17"]);
    for name in
        ["站".repeat(99), "W".repeat(99), "e\u{301}".repeat(99), "a b ".repeat(40), String::new()]
    {
        let lines = wrap(&clean(&name), 12.0, 126.0, 3);
        assert!(
            lines.len() <= 3 && lines.iter().all(|line| width(line, 12.0) <= 126.0),
            "{lines:?}"
        );
    }
}

#[test]
fn the_map_has_north_up_and_spans_the_date_line() {
    for [west, east] in [[179.0, -179.0], [359.0, 1.0]] {
        let islands = Coordinates::geographic(vec![[west, 59.0], [east, 61.0]]);
        let places = Ground::of(&islands, 2).unwrap().places;
        assert!((places[1] - places[0] - point(111_195.0, -222_390.0)).length() < 1.0);
        assert!(Ground::of(&islands, 3).is_none());
    }
    for unusable in [[f64::NAN, 0.0], [0.0, 0.0]] {
        assert!(Ground::of(&Coordinates::planar(vec![unusable, [0.0; 2]]), 2).is_none());
    }
}

#[test]
fn a_crowded_map_is_to_scale_and_names_only_the_largest_movers() {
    let mut random = Rng::with_seed(2);
    let points: Vec<[f64; 2]> = (0..400).map(|_| [random.f64(), random.f64() / 2.0]).collect();
    let topology = Topology::points(&points, coin_core::Distance::Euclid, 3).unwrap();
    let instance = random_instance(&mut random, topology);
    let solution = solved(&instance);
    let plan = solution.plan();
    let mut picture = Vec::new();
    write_svg(&mut picture, &plan, Some(&Coordinates::planar(points.clone()))).unwrap();
    let picture = String::from_utf8(picture).unwrap();
    assert_eq!(picture.matches("data-arrow").count(), plan.net_transfers().count());
    assert!((1..=10).contains(&picture.matches("data-dot").count()) && !picture.contains("NaN"));

    let values = |name: &str| -> Vec<f64> {
        let number = |rest: &str| rest.split('"').next().unwrap().parse().unwrap();
        picture.split(&format!(" {name}=\"")).skip(1).map(number).collect()
    };
    let drawn = values("cx").into_iter().zip(values("cy")).map(|(x, y)| point(x, y));
    let given = Rect::around(points.iter().map(|&[x, y]| point(x, y))).size;
    assert!((Rect::around(drawn).size - given * values("data-scale")[0]).length() < 0.01);
}
