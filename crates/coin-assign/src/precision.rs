//! Choosing arithmetic that is precise enough.
//!
//! Everything is tried in floats first. Bids can carry a huge cost that no good assignment uses into
//! the prices, where it drowns the others, so the sizes are checked afterwards. The second try makes
//! no bids, and whole numbers that are too large for floats get 128 bits.

use coin_core::{Error, ErrorKind};

use crate::cost::{Cost, Sense};
use crate::matching::{Matching, Stop};
use crate::number::Number;
use crate::outcome::{Assignment, Outcome};

/// Sums of whole numbers stay exact in floats while costs and prices are below this.
const EXACT: f64 = (1_u64 << 47) as f64;
/// Sums of smaller floats cannot overflow.
const LARGE: f64 = 1e250;
/// A power of two that brings any float below that.
const SHRINK: f64 = f64::from_bits((1023 - 200) << 52);
/// Prices of up to this many times the largest cost used leave it ten sound digits.
const PRICE_RATIO: f64 = (1 << 16) as f64;

#[derive(Clone, Copy)]
pub(crate) struct Care {
    /// Without bids, no price is higher than it must be.
    pub(crate) may_bid: bool,
    pub(crate) is_whole: bool,
}

/// How to turn a cost into the float that the engines minimise.
#[derive(Clone, Copy)]
pub(crate) struct Reading {
    pub(crate) factor: f64,
    /// Whether minus infinity forbids a pair too.
    pub(crate) forbids_both: bool,
}

impl Reading {
    #[inline(always)]
    pub(crate) fn of(self, cost: impl Cost) -> f64 {
        let value = cost.float() * self.factor;
        if self.forbids_both && value == f64::NEG_INFINITY { f64::INFINITY } else { value }
    }
}

/// Costs with no more rows than columns, and the engine for them.
pub(crate) trait Problem<C> {
    /// Fails with [`Stop::Unfit`] unless every cost is above `floor`.
    fn in_floats(&self, reading: Reading, floor: f64, care: Care) -> Result<Matching<f64>, Stop>;

    /// Only whole costs need it.
    fn in_integers(&self, _sign: i128, _care: Care) -> Result<Matching<i128>, Stop> {
        Err(Stop::Unfit)
    }

    /// The row and the column, as the caller numbers them, of the first cost that passes `test`.
    fn position(&self, test: &dyn Fn(f64) -> bool) -> Option<[usize; 2]>;
}

pub(crate) fn solve<C: Cost>(
    problem: &impl Problem<C>,
    sense: Sense,
    is_whole: bool,
) -> Result<Outcome<C::Total>, Error> {
    let mut reading = Reading { factor: sense.sign(), forbids_both: false };
    let (mut care, mut is_examined) = (Care { may_bid: true, is_whole }, false);
    let limit = if is_whole { EXACT } else { LARGE };
    loop {
        match problem.in_floats(reading, -limit, care) {
            Ok(matching) => {
                let [used, price] = [&matching.paid, &matching.prices].map(|all| largest(all));
                let most = if is_whole { EXACT } else { PRICE_RATIO * used };
                // Without bids, a path through every row may rightly add up their costs.
                let is_needed = !care.may_bid
                    && !is_whole
                    && (used == 0.0 || price <= most.max(4.0 * matching.rows as f64 * used));
                if used < limit && (price <= most || is_needed) {
                    let total = |value: f64| C::total_of_float(value / reading.factor + 0.0);
                    let mut best = assignment(&matching, total);
                    if C::IS_WHOLE {
                        let sum: i128 = matching.paid.iter().map(|&it| i128::from(it as i64)).sum();
                        best.cost = C::total_of_whole(sum * sense.sign() as i128);
                    }
                    return Ok(Outcome::Assigned(best));
                } else if used < limit && care.may_bid {
                    care.may_bid = false;
                    continue;
                }
            }
            // A float that overflowed would look like a forbidden pair.
            Err(Stop::Stuck(stuck)) if is_whole || is_examined => return Ok(Outcome::Stuck(stuck)),
            Err(Stop::Failed(error)) => return Err(error),
            Err(_) => {}
        }
        if C::IS_WHOLE {
            let sign = sense.sign() as i128;
            return match problem.in_integers(sign, Care { may_bid: true, is_whole }) {
                Ok(all) => {
                    Ok(Outcome::Assigned(assignment(&all, |it| C::total_of_whole(it * sign))))
                }
                Err(Stop::Stuck(stuck)) => Ok(Outcome::Stuck(stuck)),
                Err(Stop::Failed(error)) => Err(error),
                Err(Stop::Unfit) => Err(too_wide()),
            };
        }
        if std::mem::replace(&mut is_examined, true) {
            return Err(too_wide());
        }
        reading = examined(problem, sense)?;
    }
}

/// Refuses what has no meaning, and gives a reading under which the rest is fit.
fn examined<C>(problem: &impl Problem<C>, sense: Sense) -> Result<Reading, Error> {
    let refuse = |what: &str, test: &dyn Fn(f64) -> bool| match problem.position(test) {
        None => Ok(()),
        Some([row, column]) => Err(Error::new(
            ErrorKind::InvalidInput,
            format!(
                "the cost at [{row}, {column}] is {what}; to forbid that pair, make it infinity"
            ),
        )),
    };
    refuse("NaN", &f64::is_nan)?;
    if sense == Sense::Minimize {
        refuse("minus infinity", &|cost| cost == f64::NEG_INFINITY)?;
    }
    let is_large = problem.position(&|cost| cost.is_finite() && cost.abs() >= LARGE).is_some();
    Ok(Reading { factor: sense.sign() * if is_large { SHRINK } else { 1.0 }, forbids_both: true })
}

fn too_wide() -> Error {
    let message = "the costs differ too much in size to be compared precisely; use infinity for \
                   the pairs that must not be chosen";
    Error::new(ErrorKind::Overflow, message)
}

fn largest(numbers: &[f64]) -> f64 {
    numbers.iter().fold(0.0, |most: f64, number| most.greater(number.abs()))
}

fn assignment<N: Number, T>(matching: &Matching<N>, total: impl Fn(N) -> T) -> Assignment<T> {
    let columns = || matching.column_of.iter().map(|&column| column as usize);
    let values = columns().zip(&matching.paid).map(|(it, &paid)| paid + matching.prices[it]);
    Assignment {
        cost: total(matching.paid.iter().fold(N::ZERO, |sum, &paid| sum + paid)),
        pairs: columns().enumerate().collect(),
        row_prices: values.map(&total).collect(),
        column_prices: matching.prices.iter().map(|&price| total(-price)).collect(),
    }
}

/// Checks what an engine will need before it allocates.
pub(crate) fn check_size(
    [rows, columns]: [usize; 2],
    bytes: u64,
    budget: &coin_core::Budget,
) -> Result<(), Error> {
    if rows.max(columns) >= 1 << 30 {
        return Err(Error::new(ErrorKind::SizeLimit, "a side may have fewer than 2^30 entries"));
    }
    let bytes = bytes + 320 * rows.min(columns) as u64 + 128 * rows.max(columns) as u64;
    budget.check_memory(bytes, coin_core::Progress::new("steps", 0))
}
