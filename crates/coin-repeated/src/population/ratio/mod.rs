//! The critical ratio, from the times at which random walks meet (Allen and others, "Evolutionary
//! dynamics on any population structure", Nature 544, 2017).
//!
//! The links of seat i weigh wᵢ, a share πᵢ of the sum of all wᵢ. A walk from it is back after two steps
//! with chance pᵢ, and two walks from it meet again after a time τᵢ. Then
//!
//! ```text
//! ratio = (Σ πᵢτᵢ − 2) / Σ πᵢτᵢ (pᵢ − 2πᵢ)
//! ```
//!
//! All but the τᵢ is exact here, and they come with a proved relative error. So a ratio is given
//! only when its divisor stands clear of that error, and "none" only when the divisor is exactly 0.

mod conjugate_gradients;
mod dense;
mod eigen;
mod meeting;
mod spectral;

use coin_core::{Budget, Error, ErrorKind, Progress};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use self::meeting::{Refinement, Remeetings};
use super::graph::Graph;
use crate::fraction::nearest_float;

/// Each of the two sums must be this many bits above its error.
const SURE_BITS: u8 = 36;
/// The exact system has half the square of this many unknowns.
const MOST_EXACT_SEATS: usize = 64;

pub(super) fn critical_ratio(graph: &Graph, budget: &Budget) -> Result<Option<f64>, Error> {
    let formula = Formula::new(graph, budget)?;
    // Stars, and all other complete bipartite graphs.
    if formula.biases.iter().all(Zero::is_zero) {
        return Ok(None);
    }
    let seats = graph.seat_count();
    if graph
        .degrees
        .iter()
        .zip(&formula.biases)
        .all(|(&degree, bias)| degree == graph.degrees[0] && *bias == formula.biases[0])
    {
        // Σ πᵢ²τᵢ = 1 on any graph, so here the τᵢ have the mean N, and only their mean counts.
        let mean = BigInt::from(graph.degrees[0]) * seats;
        return Ok(formula.sums(std::iter::repeat_n(&mean, seats), &BigInt::one()).ratio());
    }
    let mut refinement = Refinement::new(graph, budget)?;
    let mut least_size = 0.0;
    while let Some(Remeetings { times, unit, error }) = refinement.step(budget)? {
        let sums = formula.sums(times.iter(), &unit);
        let is_sure = |sum: &Sum| (&sum.gross * &error) << SURE_BITS <= sum.net.abs() * &unit;
        if is_sure(&sums.above) && is_sure(&sums.below) {
            return Ok(sums.ratio());
        }
        let doubt = |sum: &Sum| &sum.gross * &error * 2 / &unit;
        least_size = nearest_float(
            &sums.above.net - doubt(&sums.above),
            sums.below.net.abs() + doubt(&sums.below) + 1,
        );
    }
    if seats > MOST_EXACT_SEATS {
        let message = format!(
            "this graph has either no critical ratio or one beyond ±{:.0e}; which it is can be \
             told for up to {MOST_EXACT_SEATS} seats, and it has {seats}",
            least_size.max(0.0) / 2.0
        );
        return Err(Error::new(ErrorKind::SizeLimit, message));
    }
    let Remeetings { times, unit, .. } = meeting::exactly(graph, budget)?;
    Ok(formula.sums(times.iter(), &unit).ratio())
}

/// The parts of the ratio that do not depend on meeting times.
struct Formula {
    /// Each pᵢ − 2πᵢ, times `scale`.
    biases: Vec<BigInt>,
    scale: BigInt,
    total_degree: u64,
}

/// The two sides of the ratio, in one unit.
struct Sums {
    above: Sum,
    below: Sum,
}

struct Sum {
    net: BigInt,
    /// The sizes of the terms that may be in error, added up.
    gross: BigInt,
}

impl Formula {
    fn new(graph: &Graph, budget: &Budget) -> Result<Self, Error> {
        let (seats, total_degree) = (graph.seat_count(), graph.total_degree());
        let multiple = graph.degrees.iter().fold(BigInt::one(), |multiple, &degree| {
            let missing = BigInt::from(degree) / (&multiple % degree).gcd(&degree.into());
            multiple * missing
        });
        let bytes = seats as u64 * (128 + multiple.bits() / 2);
        budget.check_memory(bytes, Progress::new("seats", 0))?;
        let shares: Vec<BigInt> = graph.degrees.iter().map(|degree| &multiple / degree).collect();
        let square = &multiple * &multiple;
        let biases = (0..seats).map(|seat| {
            budget.check(Progress::new("seats", seat as u64))?;
            let near = graph.neighbours(seat).iter();
            let back: BigInt =
                near.map(|to| &shares[to.seat()] * u128::from(to.weight).pow(2)).sum();
            Ok(back * &shares[seat] * total_degree - &square * graph.degrees[seat] * 2)
        });
        let biases = biases.collect::<Result<_, Error>>()?;
        Ok(Self { biases, scale: square * total_degree, total_degree })
    }

    /// `times` are the wᵢτᵢ, as multiples of `1 / unit`.
    fn sums<'a>(&self, times: impl Iterator<Item = &'a BigInt>, unit: &BigInt) -> Sums {
        let (mut total, mut below) = (BigInt::ZERO, Sum { net: BigInt::ZERO, gross: BigInt::ZERO });
        for (time, bias) in times.zip(&self.biases) {
            let term = time * bias;
            total += time;
            below.gross += term.abs();
            below.net += term;
        }
        let net = (&total - unit * self.total_degree * 2) * &self.scale;
        Sums { above: Sum { net, gross: total * &self.scale }, below }
    }
}

impl Sums {
    fn ratio(self) -> Option<f64> {
        let (above, below) = (self.above.net, self.below.net);
        (!below.is_zero()).then(|| nearest_float(above * below.signum(), below.abs()))
    }
}
