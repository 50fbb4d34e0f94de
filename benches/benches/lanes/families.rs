//! Seeded instances, written as the tables that the command reads.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use coin_benches::scratch_file;
use fastrand::Rng;

/// The options that name an instance's files.
pub(crate) type Input = Vec<String>;

fn saved(name: &str, text: String) -> PathBuf {
    let path = scratch_file(name);
    std::fs::write(&path, text).expect("the target folder is writable");
    path
}

fn input(files: &[(&str, &Path)], rest: &str) -> Input {
    let files =
        files.iter().flat_map(|(flag, path)| [flag.to_string(), path.display().to_string()]);
    files.chain(rest.split_whitespace().map(String::from)).collect()
}

pub(crate) fn chain_input([stock, products, lanes]: &[PathBuf; 3]) -> Input {
    let files = [("-i", &**stock), ("--join", products), ("--links", lanes)];
    input(&files, "--by sku --one-way --no-relay --excess 0")
}

pub(crate) fn fixed_input([seats, lanes]: &[PathBuf; 2]) -> Input {
    input(&[("-i", seats), ("--links", lanes)], "--one-way")
}

/// By the method of Box and Muller.
fn log_normal(rng: &mut Rng, mean: f64, spread: f64) -> f64 {
    let normal = (-2.0 * (1.0 - rng.f64()).ln()).sqrt() * (std::f64::consts::TAU * rng.f64()).cos();
    (mean + spread * normal).exp()
}

/// A depot, seat 0, that serves every shop, and shops that serve their `near` nearest.
pub(crate) fn chain(shops: usize, products: usize, near: usize, seed: u64) -> Input {
    let rng = &mut Rng::with_seed(seed);
    let side = 50.0 * (shops as f64).sqrt();
    let mut points = vec![[side / 2.0; 2]];
    points.extend((0..shops).map(|_| [rng.f64() * side, rng.f64() * side]));
    let mut lanes = String::from("from,to,cost,fixed\n");
    for (from, [x, y]) in points.iter().enumerate() {
        let far = |to: usize| (points[to][0] - x).hypot(points[to][1] - y).round();
        let mut others: Vec<usize> = (1..=shops).filter(|&to| to != from).collect();
        others.sort_by(|&a, &b| far(a).total_cmp(&far(b)));
        for &to in others.iter().take(if from == 0 { shops } else { near }) {
            let (cost, fixed) = (0.25 + far(to) / 1000.0, 25.0 + 0.3 * far(to));
            writeln!(lanes, "S{from},S{to},{cost:.3},{fixed:.1}").unwrap();
        }
    }
    let sizes: Vec<f64> = (0..shops).map(|_| log_normal(rng, 0.0, 0.45)).collect();
    let mut stock = String::from("sku,name,holding,target,shortage\n");
    let mut items = String::from("sku,weight,pack\n");
    for sku in 0..products {
        let weight = [0.25, 0.5, 1.0, 2.0, 4.0][rng.usize(..5)];
        writeln!(items, "K{sku},{weight},{}", [1, 1, 4, 6, 12][rng.usize(..5)]).unwrap();
        let (price, sales) = (log_normal(rng, 1.6, 0.4), log_normal(rng, 2.4, 0.6));
        let reserve = (sales * shops as f64 * (rng.f64() - 0.5) / 2.0).max(0.0);
        writeln!(stock, "K{sku},S0,{reserve:.0},0,{price:.2}").unwrap();
        for (shop, size) in (1..).zip(&sizes) {
            let target = (sales * size * log_normal(rng, 0.0, 0.3)).ceil();
            let held = target * log_normal(rng, -0.25, 0.55);
            writeln!(stock, "K{sku},S{shop},{held:.0},{target},{price:.2}").unwrap();
        }
    }
    let files = [("stock", stock), ("products", items), ("lanes", lanes)];
    chain_input(&files.map(|(name, text)| saved(&format!("chain-{name}.csv"), text)))
}

/// Fixed-charge transport from `sources` to twice as many sinks, after Sun and others (1998): each
/// source has 1,000 coins in the mean, a coin costs 3 to 8, and a lane `least` to four times that.
pub(crate) fn fixed_charge(sources: usize, least: u32, seed: u64) -> Input {
    let rng = &mut Rng::with_seed(seed);
    let total = 1000 * sources as u32;
    let mut split = |parts: usize| {
        let mut cuts = rng.choose_multiple(1..total, parts - 1);
        cuts.extend([0, total]);
        cuts.sort_unstable();
        cuts.windows(2).map(|pair| pair[1] - pair[0]).collect::<Vec<_>>()
    };
    let mut seats = String::from("name,holding,target\n");
    (0..).zip(split(sources)).for_each(|(seat, held)| writeln!(seats, "S{seat},{held},0").unwrap());
    (0..)
        .zip(split(2 * sources))
        .for_each(|(seat, due)| writeln!(seats, "D{seat},0,{due}").unwrap());
    let mut lanes = String::from("from,to,cost,fixed\n");
    for (from, to) in (0..sources).flat_map(|from| (0..2 * sources).map(move |to| (from, to))) {
        writeln!(lanes, "S{from},D{to},{},{}", rng.u32(3..=8), rng.u32(least..=4 * least)).unwrap();
    }
    fixed_input(&[saved("fixed-seats.csv", seats), saved("fixed-lanes.csv", lanes)])
}

/// Stations on a plane, which hold a little less than their targets in all.
pub(crate) fn stations(count: usize, seed: u64) -> Input {
    let (mut rng, mut text) = (Rng::with_seed(seed), String::from("name,holding,target,x,y\n"));
    for seat in 0..count {
        let [held, target, x, y] = [0..28, 5..25, 0..10_000, 0..10_000].map(|range| rng.u32(range));
        writeln!(text, "S{seat},{held},{target},{x},{y}").unwrap();
    }
    input(&[("-i", &saved("stations.csv", text))], "")
}
