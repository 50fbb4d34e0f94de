//! From floats to the engines' integers, and back.

use coin_core::{Error, ErrorKind};

use super::coupling::Coupling;
use super::masses::{Masses, TOLERANCE, power_above, unserved};
use crate::transport::grains::{Grains, Terms};
use crate::transport::optimum::Optimum;

/// An amount below this share of the total is what floats leave of nothing.
const NOISE: f64 = 1.0 / (1_u64 << 48) as f64;
/// The tries to find a unit of cost that is fine enough.
const MOST_TRIES: usize = 12;

/// Of the finite costs.
#[derive(Clone, Copy)]
pub(super) struct Range {
    pub(super) least: f64,
    /// No cost has a greater size.
    pub(super) largest: f64,
    pub(super) is_whole: bool,
}

impl Range {
    pub(super) const EMPTY: Self = Self { least: 0.0, largest: 0.0, is_whole: true };

    pub(super) fn of(costs: &[f64]) -> Self {
        let (mut least, mut most) = ([0.0; 8], [0.0; 8]);
        let (chunks, rest) = costs.as_chunks::<8>();
        let last = std::array::from_fn(|place| rest.get(place).copied().unwrap_or(0.0));
        for chunk in chunks.iter().chain([&last]) {
            for place in 0..8 {
                let cost = if chunk[place].abs() < f64::INFINITY { chunk[place] } else { 0.0 };
                least[place] = if cost < least[place] { cost } else { least[place] };
                most[place] = if cost > most[place] { cost } else { most[place] };
            }
        }
        let least = least.into_iter().fold(0.0, f64::min);
        let is_whole = costs.iter().all(|&cost| !cost.is_finite() || cost == cost as i64 as f64);
        Self { least, largest: most.into_iter().fold(-least, f64::max), is_whole }
    }

    pub(super) fn with(self, other: Self) -> Self {
        let (least, largest) = (self.least.min(other.least), self.largest.max(other.largest));
        Self { least, largest, is_whole: self.is_whole && other.is_whole }
    }
}

/// Costs count in a `unit`, and stop at 2^`bits` of them.
#[derive(Clone, Copy)]
pub(super) struct Quantum {
    pub(super) unit: f64,
    pub(super) bits: u32,
}

impl Quantum {
    pub(super) fn most(self) -> f64 {
        (1_u128 << self.bits) as f64
    }
}

/// Solves in ever finer units, with so many bits or else so many, until the unit is small beside the
/// costs that are used. Those above the top are cut down to it, which is harmless if none is used.
pub(super) fn precisely(
    range: Range,
    is_exact: bool,
    [narrow, wide]: [u32; 2],
    mut solve: impl FnMut(Quantum) -> Result<Coupling, Error>,
) -> Result<Coupling, Error> {
    let is_exact = is_exact && range.is_whole;
    let reaching =
        |top: f64, bits: u32| Quantum { unit: power_above(top / (1_u128 << bits) as f64), bits };
    let mut quantum = reaching(range.largest, narrow);
    for _ in 0..MOST_TRIES {
        let coupling = solve(quantum)?;
        let (used, top) = (coupling.dearest, quantum.unit * quantum.most());
        let scale = if used > 0.0 { used } else { -range.least };
        let wanted = if is_exact { 1.0 } else { scale * TOLERANCE / 2.0 };
        if used <= top && (quantum.unit <= wanted || scale == 0.0) {
            return Ok(if scale == 0.0 { coupling.with_no_prices_if_free() } else { coupling });
        }
        // Leave room in case the next plan uses only smaller costs.
        let unit = if is_exact { 1.0 } else { power_above(wanted / 16.0) };
        let is_narrow = used <= top && quantum.bits == narrow;
        quantum = Quantum { unit, bits: if is_narrow { narrow } else { wide } };
        if unit * quantum.most() < used.max(-range.least) {
            quantum.bits = wide;
        }
        if unit * quantum.most() < -range.least {
            break;
        }
    }
    let message = "the costs differ too much in size to be compared precisely; use infinity for \
                   the pairs that must not be used";
    Err(Error::new(ErrorKind::Overflow, message))
}

/// The masses as whole coins of the simplex's rows and columns.
pub(super) struct Coins<'a> {
    masses: &'a Masses<'a>,
    /// The side that the rows are: the larger.
    pub(super) row_side: usize,
    pub(super) rows: usize,
    /// By node.
    coins: Vec<u64>,
}

impl<'a> Coins<'a> {
    pub(super) fn new(masses: &'a Masses<'a>) -> Self {
        let shape = masses.shape();
        let (row_side, bits) =
            (usize::from(shape[1] > shape[0]), Grains::bits_for(shape[0] + shape[1]));
        // As many coins as 64 bits take, but never so few that a typical mass is blurred.
        let total = (1_u64 << (57 - bits).max(bits + 16)) as f64;
        let mut unit = power_above(masses.totals[0] / total);
        if masses.is_whole {
            unit = unit.min(1.0);
        }
        // A node with no mass still needs a price, so it gets a coin.
        let least = u64::from(!masses.is_whole || unit * (1_u64 << bits) as f64 <= 1.0);
        let side = |side: usize| (0..shape[side]).map(move |index| masses.of(side, index));
        let all = side(row_side).chain(side(1 - row_side));
        let coins = all.map(|mass| ((mass / unit).round() as u64).max(least)).collect();
        Self { masses, row_side, rows: shape[row_side], coins }
    }

    /// For costs of no greater size than `dearest`.
    pub(super) fn grains(&self, dearest: i128) -> Grains {
        let reach = (self.coins.len() - self.rows + 2) as i128 * dearest + 1;
        let coins = self.coins.iter().map(|&coins| i128::from(coins)).sum();
        Grains { bits: Grains::bits_for(self.coins.len()), reach, coins }
    }

    /// A node's side, and its index there.
    pub(super) fn place(&self, node: usize) -> (usize, usize) {
        node.checked_sub(self.rows)
            .map_or((self.row_side, node), |index| (1 - self.row_side, index))
    }

    pub(super) fn terms(&self) -> impl Iterator<Item = Terms> {
        self.coins.iter().enumerate().map(|(node, &coins)| {
            let may_keep = !self.masses.is_balanced && self.place(node).0 == 0;
            let least = if may_keep { 0 } else { coins };
            Terms { corners: [least, least, coins, coins], slopes: [0; 3] }
        })
    }

    /// The simplex's answer in floats. A price counts in `unit`.
    pub(super) fn coupling(
        &self,
        optimum: &Optimum<i128>,
        unit: f64,
        cost: impl Fn(usize, usize) -> f64,
    ) -> Result<Coupling, Error> {
        let sign = if self.row_side == 0 { 1 } else { -1 };
        let (rows, columns) = optimum.prices.split_at(self.rows);
        let [sources, sinks] = if self.row_side == 0 { [rows, columns] } else { [columns, rows] };
        let least =
            sources.iter().map(|price| sign * price).min().filter(|_| self.masses.is_balanced);
        let float = |price: &i128| (sign * price - least.unwrap_or(0)) as f64 * unit;
        let of_sources = sources.iter().map(|price| (-float(price)).min(0.0));
        let prices = [of_sources.collect(), sinks.iter().map(float).collect()];
        Ok(Coupling::new(self.amounts(optimum)?, prices, cost))
    }

    /// The pairs in use are a forest, so the masses decide the amounts, from the leaves inwards.
    /// Each tree has one node that is not just full, and that takes what is left.
    fn amounts(&self, optimum: &Optimum<i128>) -> Result<Vec<(u32, u32, f64)>, Error> {
        let (nodes, grains) = (self.coins.len(), self.grains(0));
        let mass = |node: usize| self.masses.of(self.place(node).0, self.place(node).1);
        let mut left: Vec<f64> = (0..nodes).map(mass).collect();
        // For each node, its volume, how many pairs it still has, and the exclusive or of its partners.
        let mut ends = vec![(0, 0_u32, 0); nodes];
        for shipment in &optimum.shipments {
            for (node, partner) in
                [(shipment.row, shipment.column), (shipment.column, shipment.row)]
            {
                let (volume, pairs, partners) = ends[node as usize];
                ends[node as usize] = (volume + shipment.amount, pairs + 1, partners ^ partner);
            }
        }
        let (total, mut shipments) = (self.masses.totals[1], Vec::with_capacity(nodes));
        let noise = if self.masses.is_whole { 0.0 } else { NOISE * total };
        for mut node in 0..nodes {
            while let (volume, 1, partner) = ends[node]
                && volume == grains.of_corner(self.coins[node], node < self.rows)
            {
                let (partner, amount) = (partner as usize, std::mem::take(&mut left[node]));
                left[partner] -= amount;
                ends[node].1 = 0;
                (ends[partner].1, ends[partner].2) =
                    (ends[partner].1 - 1, ends[partner].2 ^ node as u32);
                let smaller = mass(node).min(mass(partner));
                if smaller > 0.0 && (amount.abs() > noise || amount > smaller / 2.0) {
                    let [(side, own), (_, other)] = [node, partner].map(|node| self.place(node));
                    let (source, sink) = if side == 0 { (own, other) } else { (other, own) };
                    shipments.push((source as u32, sink as u32, amount));
                }
                node = partner;
            }
        }
        let slack = if self.masses.is_whole { 0.0 } else { 2.0 * TOLERANCE * total };
        let is_short =
            |node: usize| if self.place(node).0 == 0 { -left[node] } else { left[node] } > slack;
        let Some(short) = (0..nodes).find(|&node| is_short(node)) else { return Ok(shipments) };
        // Every sink that competes with it has a forbidding price too.
        let far = optimum.prices[short] / 2;
        let is_far = |node: &usize| (optimum.prices[*node] - far).signum() == far.signum();
        let sinks = (0..nodes).filter(is_far).map(|node| self.place(node)).filter(|it| it.0 == 1);
        Err(unserved(&sinks.map(|(_, index)| index).collect::<Vec<_>>()))
    }
}
