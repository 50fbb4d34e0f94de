//! Populations, against closed forms and against the slope of their own Markov chains.

use std::cmp::Ordering;

use coin_core::{Link, Topology};
use coin_repeated::{Budget, Donation, Error, ErrorKind, Fraction, Population};
use fastrand::Rng;

use crate::read;

fn graph(links: &[(usize, usize)]) -> Topology {
    let seats = links.iter().map(|&(a, b)| a.max(b) + 1).max().unwrap();
    Topology::graph(seats, links.iter().map(|&(a, b)| Link::new(a, b, 1))).unwrap()
}

fn population(topology: Result<Topology, Error>) -> Population {
    Population::new(&topology.unwrap(), None, &Budget::default()).unwrap()
}

fn ratio(links: &[(usize, usize)]) -> Option<f64> {
    population(Ok(graph(links))).critical_ratio(&Budget::default()).unwrap()
}

fn donation(benefit: i64, cost: i64, selection: &str) -> Donation {
    Donation::new(benefit.into(), cost.into()).with_selection(read(selection)).unwrap()
}

fn assert_near(got: f64, expected: f64, tolerance: f64) {
    assert!((got / expected - 1.0).abs() < tolerance, "{got} is not {expected}");
}

#[test]
fn the_ratio_is_where_the_slope_of_fixation_changes_sign() {
    let (mut random, budget) = (Rng::with_seed(1), Budget::default());
    for seats in (3..9).cycle().take(60) {
        let mut links: Vec<_> = (1..seats).map(|seat| (random.usize(..seat), seat)).collect();
        links
            .extend((0..random.usize(..5)).map(|_| (random.usize(..seats), random.usize(..seats))));
        // Whole weights, decimals that stay exact, and floats that must be rounded.
        let digits = [0, 3, 22][random.usize(..3)];
        let weights: Vec<Fraction> =
            links.iter().map(|_| read(&format!("{:.digits$}", 0.6 + 3.0 * random.f64()))).collect();
        let population = Population::weighted(&graph(&links), &weights, None, &budget).unwrap();
        let slope = |benefit, cost| {
            let [up, down] = ["1e-4", "-1e-4"].map(|selection| {
                population.fixation(&donation(benefit, cost, selection), &budget).unwrap().chance()
            });
            up - down
        };
        let inverse = population.critical_ratio(&budget).unwrap().map_or(0.0, f64::recip);
        assert!((inverse + slope(1, 0) / slope(0, 1)).abs() < 1e-7, "{links:?}");
    }
}

#[test]
fn a_weight_counts_as_so_many_parallel_links() {
    let (ring, budget) = ([(0, 1), (1, 2), (2, 3), (3, 0), (0, 2)], Budget::default());
    let weighted = |weights: [&str; 5]| {
        let population = Population::weighted(&graph(&ring), &weights.map(read), None, &budget)?;
        population.critical_ratio(&budget)
    };
    assert_near(weighted(["1", "0.1", "1", "0.1", "0"]).unwrap().unwrap(), 121.0 / 81.0, 1e-10);
    let parallel = ratio(&[&ring[..], &ring[..2], &ring[..1]].concat()).unwrap();
    assert_near(weighted(["1", "2/3", "1/3", "1/3", "1/3"]).unwrap().unwrap(), parallel, 1e-10);
    for (weights, cause) in [
        (["1", "0", "1", "0", "0"], "2 pieces"),
        (["1", "-1", "1", "1", "1"], "link 2 has the weight -1"),
        (["1", "1e-30", "1", "1", "1"], "link 2 has less than a billionth"),
    ] {
        assert!(weighted(weights).unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn regular_graphs_of_any_size_have_the_closed_form() {
    let circulant = |seats: usize| {
        Vec::from_iter((0..seats).flat_map(|seat| [1, 2].map(|step| (seat, (seat + step) % seats))))
    };
    assert_eq!(ratio(&circulant(20_000)), Some(19_998.0 / 4998.0));
    assert_eq!((ratio(&circulant(8)), ratio(&circulant(6))), (None, Some(-8.0)));
    let of = |topology| population(topology).critical_ratio(&Budget::default()).unwrap();
    assert_eq!([2, 3, 4, 5].map(|n| of(Topology::ring(n))), [None, Some(-2.0), None, Some(6.0)]);
    assert_eq!(of(Topology::complete(2_000_000_000)), Some(-1_999_999_999.0));
}

#[test]
fn no_ratio_is_told_from_a_very_large_one() {
    let mut links: Vec<_> = (0..3).flat_map(|a| (3..90).map(move |b| (a, b))).collect();
    assert_eq!(ratio(&links), None);
    // One link in 400 more or fewer between two seats barely disturbs that.
    links = links.repeat(400);
    links.push((0, 3));
    assert!(ratio(&links).unwrap().abs() > 1e7);
}

#[test]
fn large_populations_keep_their_digits() {
    let budget = Budget::default();
    let fixation = |topology, donation| population(topology).fixation(&donation, &budget).unwrap();
    let neutral = fixation(Topology::complete(3_000_000), donation(5, 1, "0"));
    assert_near(neutral.chance(), 1.0 / 3e6, 1e-11);
    // The slope at 0 is ((N − 4)B − 2(N − 2)C) / 4N, for a selection far below 1/N.
    let weak = fixation(Topology::ring(1_000_000_000), donation(5, 1, "1e-15"));
    assert_near(weak.chance() * 1e9 - 1.0, 0.75e-6, 1e-5);
    // With no benefit, each seat in the long middle of the run halves the chance.
    let [a, b] = [10_000, 20_000].map(|n| fixation(Topology::ring(n), donation(0, 1, "1/2")));
    assert_near(a.log10() - b.log10(), 10_000.0 * 2_f64.log10(), 1e-13);
    assert!(b.chance() == 0.0 && b.to_string().contains("e-602"), "{b}");
}

#[test]
fn a_donation_is_weighed_against_the_ratio() {
    let advantage = |topology, benefit: &str| {
        let donation = Donation::new(read(benefit), 1.into());
        population(topology)
            .evolve(Some(&donation), &Budget::default())
            .unwrap()
            .advantage()
            .unwrap()
    };
    let order = [Ordering::Less, Ordering::Equal, Ordering::Greater];
    assert_eq!(["2", "8/3", "3"].map(|benefit| advantage(Topology::ring(10), benefit)), order);
    assert_eq!(["99", "-8", "-9"].map(|benefit| advantage(Topology::complete(9), benefit)), order);
}

#[test]
fn refusals_give_their_cause() {
    let budget = Budget::default();
    let apart = Population::new(&graph(&[(0, 1), (2, 3), (4, 4)]), None, &budget).unwrap_err();
    assert!(apart.to_string().contains("3 pieces: no path joins seat 1 to seat 3"), "{apart}");
    let unfit = Donation::new(5.into(), 1.into()).with_selection(1.into()).unwrap_err();
    assert!(unfit.to_string().starts_with("a passer among keepers would have a fitness of 0"));
    let large = population(Topology::line(17)).fixation(&donation(5, 1, "0.1"), &budget);
    assert_eq!(large.unwrap_err().kind(), ErrorKind::SizeLimit);
    let huge = population(Topology::line(100_000)).critical_ratio(&budget);
    assert_eq!(huge.unwrap_err().kind(), ErrorKind::MemoryLimit);
}
