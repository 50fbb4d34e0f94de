//! One aim after another: the fewest coins missing, then fair shares, then the least cost.
//!
//! After each, the edges that its prices rule on are fixed. What is left free is just the flows
//! that are best by that aim, among which the next one chooses.

use coin_core::{Budget, Error};
use coin_flow::Outcome;
use num_integer::gcd;

use super::network::{Edge, Network, Role, Shortfall};

/// Shares are compared in this many parts, unless fewer make every one of them whole.
const PARTS: i64 = 1 << 60;

/// A stretch of an edge with one cost.
#[derive(Clone, Copy, Debug)]
struct Piece {
    edge: usize,
    range: [i64; 2],
    cost: i64,
}

impl Network<'_> {
    /// Makes the fewest coins missing, if that is an aim. False if there is no flow.
    pub(super) fn fewest_missing(&mut self, budget: &Budget) -> Result<bool, Error> {
        let counts = self.problem.is_best_effort();
        let pieces = self.pieces(|edge| match edge.role {
            Role::Short(short) if counts => short.sign,
            _ => 0,
        });
        let Some(prices) = self.solve(&pieces, budget)? else { return Ok(false) };
        self.fix(&pieces, &prices, 0);
        Ok(true)
    }

    /// Makes the sum of short² / target least.
    ///
    /// The curve is cut finely near the present flow and coarsely far from it, and cut again until
    /// the flow ends where it is exact. Each round brings it several times nearer.
    pub(super) fn fairest(&mut self, budget: &Budget) -> Result<(), Error> {
        let shortfall =
            |edge: &Edge| if let Role::Short(short) = edge.role { Some(short) } else { None };
        let mut targets = self.edges.iter().filter_map(shortfall).map(|short| short.target);
        let is_small = targets.clone().all(|target| target < 1 << 20);
        let whole = targets.try_fold(1_i64, |parts, target| {
            (parts / gcd(parts, target)).checked_mul(target).filter(|&parts| parts <= PARTS)
        });
        loop {
            let mut pieces = Vec::new();
            for (index, edge) in self.edges.iter().enumerate() {
                match shortfall(edge) {
                    Some(short) => cut(index, edge, short, whole.unwrap_or(PARTS), &mut pieces),
                    None => pieces.push(Piece { edge: index, range: edge.range, cost: 0 }),
                }
            }
            let centres: Vec<i64> = self.edges.iter().map(|edge| edge.flow).collect();
            let prices = self.solve(&pieces, budget)?.ok_or_else(super::lost_flow)?;
            let is_exact = |(edge, centre): (&Edge, &i64)| {
                shortfall(edge).is_none() || edge.flow.abs_diff(*centre) < FINE as u64
            };
            if self.edges.iter().zip(&centres).all(is_exact) {
                // Rounding can tilt a tie between two pairs of shares by this much.
                self.fix(&pieces, &prices, if whole.is_none() && is_small { 2 } else { 0 });
                return Ok(());
            }
        }
    }

    /// Makes the cost least, and returns the prices.
    pub(super) fn cheapest(&mut self, budget: &Budget) -> Result<Vec<i128>, Error> {
        self.solve(&self.pieces(|edge| edge.cost), budget)?.ok_or_else(super::lost_flow)
    }

    fn pieces(&self, cost: impl Fn(&Edge) -> i64) -> Vec<Piece> {
        let piece = |(index, edge): (usize, &Edge)| Piece {
            edge: index,
            range: edge.range,
            cost: cost(edge),
        };
        self.edges.iter().enumerate().map(piece).collect()
    }

    /// Sets the flows, and returns the prices. `None` if there is no flow.
    fn solve(&mut self, pieces: &[Piece], budget: &Budget) -> Result<Option<Vec<i128>>, Error> {
        let mut network = coin_flow::Network::new(self.nodes)?;
        let pieces = || pieces.iter().filter(|piece| piece.range[1] > 0);
        for &Piece { edge, range: [lower, upper], cost } in pieces() {
            let [from, to] = self.edges[edge].ends;
            network.add_edge(
                coin_flow::Edge::new(from, to, cost).with_lower(lower).with_upper(upper),
            )?;
        }
        let Outcome::Optimal(solution) = network.solve(budget)? else { return Ok(None) };
        self.edges.iter_mut().for_each(|edge| edge.flow = 0);
        pieces()
            .zip(solution.flows())
            .for_each(|(piece, flow)| self.edges[piece.edge].flow += flow);
        Ok(Some(solution.prices().to_vec()))
    }

    /// Keeps each piece empty or full, if its cost differs from the rise in price.
    fn fix(&mut self, pieces: &[Piece], prices: &[i128], tolerance: i128) {
        for piece in pieces {
            let (edge, size) = (&mut self.edges[piece.edge], piece.range[1] - piece.range[0]);
            let reduced = i128::from(piece.cost) + prices[edge.ends[0]] - prices[edge.ends[1]];
            if reduced > tolerance {
                edge.range[1] -= size;
            } else if reduced < -tolerance {
                edge.range[0] += size;
            }
        }
    }
}

/// The curve of shares is exact for this many coins on each side of the flow.
const FINE: i64 = 4;

/// Adds the chords of short² / target over an edge's range, in `parts` of 1.
fn cut(index: usize, edge: &Edge, short: Shortfall, parts: i64, pieces: &mut Vec<Piece>) {
    let [lower, upper] = edge.range;
    let distances = (1..FINE).chain(std::iter::successors(Some(FINE), |far| far.checked_mul(2)));
    let distances = distances.take_while(|&far| far < upper - lower);
    let mut cuts: Vec<i64> = distances.flat_map(|far| [edge.flow - far, edge.flow + far]).collect();
    cuts.extend([lower, edge.flow, upper]);
    cuts.retain(|cut| (lower..=upper).contains(cut));
    cuts.sort_unstable();
    cuts.dedup();
    pieces.push(Piece { edge: index, range: [lower, lower], cost: 0 });
    pieces.extend(cuts.windows(2).map(|pair| {
        let both = 2 * i128::from(short.before) + i128::from(short.sign * (pair[0] + pair[1]));
        let slope = both * i128::from(parts) / i128::from(short.target);
        Piece { edge: index, range: [0, pair[1] - pair[0]], cost: short.sign * slope as i64 }
    }));
}
