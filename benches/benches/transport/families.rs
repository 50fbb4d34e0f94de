//! Seeded sets of senders and receivers.

use std::f64::consts::TAU;
use std::fmt::Write;
use std::path::PathBuf;

use coin_benches::scratch_file;
use fastrand::Rng;

/// As many senders as receivers, the senders first, with equal totals.
pub(crate) struct Masses {
    pub(crate) points: Vec<[f64; 2]>,
    pub(crate) coins: Vec<i64>,
}

/// Makes this many senders, and as many receivers.
pub(crate) type Family = fn(usize) -> Masses;

impl Masses {
    /// Masses of 1 to 100 at the points that `place` draws, which lie in a square of side 10.
    fn scattered(count: usize, mut place: impl FnMut(&mut Rng, usize) -> [f64; 2]) -> Self {
        let rng = &mut Rng::with_seed(1);
        let points = (0..2 * count).map(|seat| place(rng, seat)).collect();
        Self { points, coins: (0..2 * count).map(|_| rng.i64(1..=100)).collect() }.balanced()
    }

    /// Adds coins at random to the side that has fewer.
    fn balanced(mut self) -> Self {
        let (mut rng, count) = (Rng::with_seed(2), self.coins.len() / 2);
        let (senders, receivers) = self.coins.split_at_mut(count);
        let spare = senders.iter().sum::<i64>() - receivers.iter().sum::<i64>();
        let poorer = if spare < 0 { senders } else { receivers };
        (0..spare.abs()).for_each(|_| poorer[rng.usize(..count)] += 1);
        self
    }

    /// Each seat's holding and target.
    pub(crate) fn ends(&self) -> impl Iterator<Item = (i64, i64)> {
        let count = self.coins.len() / 2;
        self.coins
            .iter()
            .enumerate()
            .map(move |(seat, &coins)| if seat < count { (coins, 0) } else { (0, coins) })
    }

    /// Writes the table of seats. On the Earth, the square spans ten degrees from 45° north.
    pub(crate) fn file(&self, on_earth: bool) -> PathBuf {
        let (axes, north) = if on_earth { ("lon,lat", 45.0) } else { ("x,y", 0.0) };
        let mut text = format!("holding,target,{axes}\n");
        for ((holding, target), [x, y]) in self.ends().zip(&self.points) {
            writeln!(text, "{holding},{target},{x:.9},{:.9}", y + north).expect("a string grows");
        }
        let path = scratch_file("transport-seats.csv");
        std::fs::write(&path, text).expect("the target folder is writable");
        path
    }
}

fn anywhere(rng: &mut Rng) -> [f64; 2] {
    [10.0 * rng.f64(), 10.0 * rng.f64()]
}

fn centres(seed: u64, count: usize) -> Vec<[f64; 2]> {
    let mut rng = Rng::with_seed(seed);
    (0..count).map(|_| anywhere(&mut rng)).collect()
}

pub(crate) fn uniform(count: usize) -> Masses {
    Masses::scattered(count, |rng, _| anywhere(rng))
}

/// Thirty normal clusters, whose deviation is a hundredth of the square's side.
pub(crate) fn clusters(count: usize) -> Masses {
    let centres = centres(3, 30);
    Masses::scattered(count, |rng, _| {
        let [x, y] = centres[rng.usize(..centres.len())];
        let (radius, angle) = (0.1 * (-2.0 * (1.0 - rng.f64()).ln()).sqrt(), TAU * rng.f64());
        [x + radius * angle.cos(), y + radius * angle.sin()]
    })
}

/// Two square pictures, each of five soft spots.
pub(crate) fn pictures(count: usize) -> Masses {
    let (side, spots) = (count.isqrt(), centres(4, 10));
    let pixels = || (0..side * side).map(|pixel| [(pixel % side) as f64, (pixel / side) as f64]);
    let shade = |pixel: [f64; 2], spots: &[[f64; 2]]| {
        let [x, y] = pixel.map(|axis| axis * 10.0 / side as f64);
        let glow = spots.iter().map(|[u, v]| (-((x - u).powi(2) + (y - v).powi(2)) / 4.0).exp());
        1 + (99.0 * glow.sum::<f64>().min(1.0)) as i64
    };
    let coins = spots.chunks(5).flat_map(|spots| pixels().map(move |pixel| shade(pixel, spots)));
    Masses { points: pixels().chain(pixels()).collect(), coins: coins.collect() }.balanced()
}

/// Every point is in one of thirty places.
pub(crate) fn stacked(count: usize) -> Masses {
    let centres = centres(3, 30);
    Masses::scattered(count, |rng, _| centres[rng.usize(..centres.len())])
}

/// A slanting line, along which countless plans tie but for the rounding.
pub(crate) fn line(count: usize) -> Masses {
    Masses::scattered(count, |rng, _| {
        let along = rng.f64();
        [10.0 * along, 5.0 * along]
    })
}

/// Points along the first axis.
pub(crate) fn samples(count: usize) -> Masses {
    Masses::scattered(count, |rng, _| [10.0 * rng.f64(), 0.0])
}

/// One sender has half of all coins.
pub(crate) fn pile(count: usize) -> Masses {
    let mut masses = uniform(count);
    masses.coins[0] += masses.coins[..count].iter().sum::<i64>();
    masses.balanced()
}

/// The senders' square lies ten sides away from the receivers'.
pub(crate) fn far(count: usize) -> Masses {
    Masses::scattered(count, |rng, seat| {
        let [x, y] = anywhere(rng);
        [x + if seat < count { 0.0 } else { 100.0 }, y]
    })
}
