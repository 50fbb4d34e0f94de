//! Supplies and demands, checked and balanced.

use coin_core::internal::listed;
use coin_core::{Budget, Error, ErrorKind, Progress};

use super::costs::invalid;

/// Totals that differ by no more than this share count as equal.
pub(super) const TOLERANCE: f64 = 1e-9;
/// Floats hold every whole number below this.
pub(super) const EXACT: f64 = (1_u64 << 53) as f64;
/// A bound on what a node takes beside the engines' own tables.
const BYTES_PER_NODE: u64 = 64;

pub(super) struct Masses<'a> {
    /// The supplies and the demands, as given.
    given: [&'a [f64]; 2],
    /// What a mass of each side is multiplied by.
    factors: [f64; 2],
    /// The one mass of each side, where equal masses have been made whole.
    equal: Option<[f64; 2]>,
    /// Of the supplies, and of the demands.
    pub(super) totals: [f64; 2],
    pub(super) is_whole: bool,
    /// Whether the supplies must all be used.
    pub(super) is_balanced: bool,
}

impl<'a> Masses<'a> {
    pub(super) fn new(
        supply: &'a [f64],
        demand: &'a [f64],
        budget: &Budget,
    ) -> Result<Self, Error> {
        let (given, nodes) = ([supply, demand], supply.len() + demand.len());
        budget.check_memory(BYTES_PER_NODE * nodes as u64, Progress::new("steps", 0))?;
        let is_even = given.map(|side| side.iter().all(|&mass| mass == side[0]));
        let mut totals = [0.0; 2];
        for (side, name) in ["supply", "demand"].into_iter().enumerate() {
            let all = given[side];
            let distinct = if is_even[side] { &all[..all.len().min(1)] } else { all };
            totals[side] = if is_even[side] { sum(distinct) * all.len() as f64 } else { sum(all) };
            let is_fit =
                totals[side] < 1e290 && !(f64::from_bits(1)..1e-270).contains(&totals[side]);
            if all.is_empty()
                || nodes >= 1 << 30
                || !is_fit
                || distinct.iter().any(|&mass| mass < 0.0)
            {
                return Err(invalid(format!(
                    "{name} must have one or more amounts, each finite and none negative"
                )));
            }
        }
        let is_whole = totals[0].max(totals[1]) < EXACT
            && given.iter().all(|side| side.iter().all(|&mass| mass == mass as i64 as f64));
        let slack = if is_whole { 0.0 } else { TOLERANCE * totals[0].max(totals[1]) };
        if totals[1] > totals[0] + slack {
            let message = format!(
                "the demands add up to {}, but the supplies only to {}; divide each side by its sum, \
                 or swap the two so that the larger may keep the rest",
                totals[1], totals[0]
            );
            return Err(Error::new(ErrorKind::NoSolution, message));
        }
        let is_balanced = totals[0] <= totals[1] + slack;
        let mut masses =
            Self { given, factors: [1.0; 2], equal: None, totals, is_whole, is_balanced };
        if is_balanced && totals[0] > 0.0 {
            (masses.factors[0], masses.totals) = (totals[1] / totals[0], [totals[1]; 2]);
            let product = supply.len() as f64 * demand.len() as f64;
            if is_even == [true; 2] && !is_whole && product < EXACT {
                masses.equal = Some([demand.len() as f64, supply.len() as f64]);
                (masses.totals, masses.is_whole) = ([product; 2], true);
            }
        }
        Ok(masses)
    }

    /// The numbers of sources and of sinks.
    pub(super) fn shape(&self) -> [usize; 2] {
        self.given.map(<[f64]>::len)
    }

    /// Side 0 is the sources, and side 1 the sinks.
    #[inline]
    pub(super) fn of(&self, side: usize, index: usize) -> f64 {
        self.equal.map_or_else(|| self.given[side][index] * self.factors[side], |equal| equal[side])
    }

    /// Whether each side is known to have one mass.
    pub(super) fn is_even(&self) -> bool {
        self.equal.is_some()
    }

    /// What turns these masses back into those that were given.
    pub(super) fn scale(&self) -> f64 {
        self.equal.map_or(1.0, |equal| self.given[1][0] / equal[1])
    }

    /// The sources' and then the sinks' masses as whole coins, and the mass of a coin. Supplies get a
    /// trace more and demands less, so that rounding blocks nothing; if `is_lenient`, a billionth.
    pub(super) fn in_coins(&self, is_lenient: bool) -> (Vec<u64>, f64) {
        let unit =
            if self.is_whole { 1.0 } else { power_above(self.totals[0] / (1_u64 << 58) as f64) };
        let trace = if is_lenient { TOLERANCE } else { 64.0 * f64::EPSILON };
        let more = if self.is_whole { 1.0 } else { 1.0 + trace };
        let [sources, sinks] = self.shape();
        let supplies = (0..sources).map(|source| (self.of(0, source) * more / unit).ceil() as u64);
        (supplies.chain((0..sinks).map(|sink| (self.of(1, sink) / unit) as u64)).collect(), unit)
    }

    /// The one mass of all nodes, if they have one and pair off exactly.
    pub(super) fn one_to_one(&self) -> Option<f64> {
        let ([sources, sinks], first) = (self.shape(), self.of(1, 0));
        let is_even = |side: usize| (0..sinks).all(|index| self.of(side, index) == first);
        (sources == sinks && first > 0.0 && is_even(0) && is_even(1)).then_some(first)
    }
}

/// The least power of two that is at least `value`, within the range of floats.
pub(super) fn power_above(value: f64) -> f64 {
    f64::from_bits(value.clamp(1e-300, 1e307).to_bits().next_multiple_of(1 << 52))
}

/// Kahan's sum, whose error does not grow with the count.
fn sum(masses: &[f64]) -> f64 {
    let add = |(sum, lost): (f64, f64), part: f64| {
        let next = sum + (part - lost);
        (next, (next - sum) - (part - lost))
    };
    masses.chunks(8).map(|few| few.iter().sum()).fold((0.0, 0.0), add).0
}

/// The failure to meet the demand of these sinks, which count from 0.
pub(super) fn unserved(sinks: &[usize]) -> Error {
    let sinks = listed("sink", sinks, |sink| sink.to_string());
    let message = format!("the pairs that are allowed cannot meet the demand of {sinks}");
    Error::new(ErrorKind::NoSolution, message)
}

/// The same for an assignment, in which the sinks that stuck sources cannot reach are short.
pub(super) fn stuck(stuck: &coin_assign::Stuck, sinks: usize) -> Error {
    let is_out_of_reach = |sink: &usize| stuck.columns().binary_search(sink).is_err();
    unserved(&(0..sinks).filter(is_out_of_reach).collect::<Vec<_>>())
}
