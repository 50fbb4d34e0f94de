//! Shortest paths while they stay cheap, and rounds of an auction when they do not.

use coin_core::Budget;

use crate::auction;
use crate::matching::{Matching, Meter, Partners, Stop};
use crate::number::Number;
use crate::paths::Search;
use crate::precision::Care;

/// For each row: the opening bids, and those of a round before and after the step is large enough.
const OPENING_BIDS: usize = 4;
const TRIAL_BIDS: usize = 8;
const BIDS: usize = 32;
/// For each row: the work that paths may take before the auction, and after each of its rounds.
const FIRST_WORK: u64 = 2;
const LATER_WORK: u64 = 8;
/// The step grows by the first factor until a round nearly ends, and then shrinks by the second.
const GROWTH: f64 = 16.0;
const SHRINKAGE: f64 = 6.0;
/// A round has nearly ended if only one row in this many is free.
const ROWS_PER_FREE: usize = 100;
/// Paths are tried again after this many shrinking rounds.
const FEWEST_ROUNDS: usize = 4;
const MOST_ROUNDS: usize = 24;
/// With more columns than this for each row, fillers would make most of the bids.
const WIDEST: usize = 4;

/// Gives every row a column. With more columns than rows, the `prices` must be 0.
pub(crate) fn solve<N: Number>(
    rows: usize,
    prices: Vec<N>,
    partners: &mut impl Partners<N>,
    care: Care,
    budget: &Budget,
) -> Result<Matching<N>, Stop> {
    let (columns, meter) = (prices.len(), &mut Meter::new(budget));
    let mut matching = Matching::new(rows, prices);
    if care.may_bid {
        auction::open(&mut matching, partners, OPENING_BIDS * rows, meter)?;
    }
    let mut limit = Limit::NONE;
    if care.may_bid && columns <= WIDEST * rows {
        // An auction spoils ties, which shorten the searches of a full matrix.
        let is_full = (0..rows).any(|row| partners.bound(row) < N::INFINITY);
        let with_ties = if is_full { 2 * columns as u64 } else { 0 };
        limit = Limit { work: FIRST_WORK * rows as u64, with_ties: with_ties * rows as u64 };
    }
    if let Some(length) = augment_all(&mut matching, partners, limit, meter)? {
        matching.add_fillers();
        if !by_rounds(&mut matching, partners, length, care, meter)? {
            auction::release(&mut matching, partners, N::ZERO, meter)?;
            augment_all(&mut matching, partners, Limit::NONE, meter)?;
        }
        matching.remove_fillers();
    }
    Ok(matching)
}

/// Runs the auction from a first `step`, and tells whether paths completed the assignment.
fn by_rounds<N: Number>(
    matching: &mut Matching<N>,
    partners: &mut impl Partners<N>,
    mut step: f64,
    care: Care,
    meter: &mut Meter<'_>,
) -> Result<bool, Stop> {
    let (size, mut shrinking) = (matching.prices.len(), 0);
    let least = if care.is_whole { 1.0 } else { f64::MIN_POSITIVE };
    // No whole cost is larger, and 128 bits hold the sum of many such steps.
    let most = if care.is_whole { u64::MAX as f64 } else { f64::MAX };
    for _ in 0..MOST_ROUNDS {
        if !(least..most).contains(&step) {
            break;
        }
        let rounded = N::from_float(if care.is_whole { step.floor() } else { step });
        let bids = size * if shrinking > 0 { BIDS } else { TRIAL_BIDS };
        auction::release(matching, partners, rounded, meter)?;
        auction::round(matching, partners, rounded, bids, meter)?;
        if shrinking == 0 && matching.free_rows().count() > size / ROWS_PER_FREE {
            step *= GROWTH;
            continue;
        }
        (step, shrinking) = (step / SHRINKAGE, shrinking + 1);
        if shrinking >= FEWEST_ROUNDS {
            auction::release(matching, partners, N::ZERO, meter)?;
            let limit = Limit { work: LATER_WORK * size as u64, with_ties: 0 };
            if augment_all(matching, partners, limit, meter)?.is_none() {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// The work after which no more searches start.
#[derive(Clone, Copy)]
struct Limit {
    work: u64,
    /// The same, while most columns are reached in a tie.
    with_ties: u64,
}

impl Limit {
    const NONE: Self = Self { work: u64::MAX, with_ties: 0 };
}

/// If the limit comes first, this gives the mean length of the paths, by the work that each took.
fn augment_all<N: Number>(
    matching: &mut Matching<N>,
    partners: &mut impl Partners<N>,
    limit: Limit,
    meter: &mut Meter<'_>,
) -> Result<Option<f64>, Stop> {
    let free: Vec<u32> = matching.free_rows().collect();
    let (mut search, start, mut weighted) = (Search::new(matching.prices.len()), meter.work, 0.0);
    for row in free {
        let spent = meter.work - start;
        if spent > limit.work && !(search.is_mostly_tied() && spent < limit.with_ties) {
            return Ok(Some(weighted / spent as f64));
        }
        let length = search.augment(row as usize, matching, partners, meter)?;
        weighted += length.to_float() * (meter.work - start - spent) as f64;
    }
    Ok(None)
}
