//! Discount factors, and sets of them with exact ends.

use std::fmt;
use std::str::FromStr;

use coin_core::{Budget, Error};
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

use crate::algebra::{Polynomial, Root, Span, where_none_is_positive};
use crate::{Fraction, invalid};

/// The weight of the next round against this one: above 0 and below 1.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Discount(Fraction);

impl Discount {
    /// Checks a discount factor.
    ///
    /// # Errors
    /// It is not strictly between 0 and 1.
    pub fn new(factor: Fraction) -> Result<Discount, Error> {
        if !factor.0.is_positive() || factor.0 >= BigRational::one() {
            return Err(invalid(format!(
                "the discount factor is {factor}, but it must be above 0 and below 1, such as 0.9"
            )));
        }
        Ok(Discount(factor))
    }

    /// The factor itself.
    pub fn as_fraction(&self) -> &Fraction {
        &self.0
    }
}

impl FromStr for Discount {
    type Err = Error;

    fn from_str(text: &str) -> Result<Discount, Error> {
        Discount::new(text.parse()?)
    }
}

impl fmt::Display for Discount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A set of discount factors: finitely many intervals and single points.
#[derive(Clone, Debug)]
pub struct DiscountSet(Vec<Interval>);

impl DiscountSet {
    /// The discount factors at which none of the gains is positive.
    pub(super) fn without_gain(
        gains: impl Iterator<Item = Polynomial>,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let spans = where_none_is_positive(gains, budget)?;
        spans
            .into_iter()
            .map(|span| Interval::new(span, budget))
            .collect::<Result<_, _>>()
            .map(Self)
    }

    /// The parts of the set, disjoint and in rising order.
    pub fn intervals(&self) -> &[Interval] {
        &self.0
    }

    /// Whether the set holds `discount`, decided exactly even beside an irrational end.
    pub fn contains(&self, discount: &Discount) -> bool {
        let factor = &discount.as_fraction().0;
        self.0.iter().any(|Interval { low, high, .. }| {
            low.root.compare_with(factor).is_le() && high.root.compare_with(factor).is_ge()
        })
    }
}

impl fmt::Display for DiscountSet {
    /// Writes `never`, `always`, or parts such as `[1/3, 1)` and `exactly 1/3` joined by `or`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts: Vec<_> = self.0.iter().map(Interval::describe).collect();
        f.pad(&if parts.is_empty() { "never".to_owned() } else { parts.join(" or ") })
    }
}

/// An interval of discount factors. It includes its ends, unless they are 0 or 1.
#[derive(Clone, Debug)]
pub struct Interval {
    low: Endpoint,
    high: Endpoint,
    is_point: bool,
}

impl Interval {
    fn new(mut span: Span, budget: &Budget) -> Result<Self, Error> {
        let is_point = span.is_point();
        let low = Endpoint::new(span.low, budget)?;
        let high = if is_point { low.clone() } else { Endpoint::new(span.high, budget)? };
        Ok(Self { low, high, is_point })
    }

    /// The lower end.
    pub fn low(&self) -> &Endpoint {
        &self.low
    }

    /// The upper end.
    pub fn high(&self) -> &Endpoint {
        &self.high
    }

    /// Whether the two ends are exactly equal.
    pub fn is_point(&self) -> bool {
        self.is_point
    }

    fn describe(&self) -> String {
        let Self { low, high, .. } = self;
        let from_zero = low.as_fraction().is_some_and(|end| end.0.is_zero());
        let to_one = high.as_fraction().is_some_and(|end| end.0.is_one());
        match (from_zero, to_one) {
            _ if self.is_point => format!("exactly {low}"),
            (true, true) => "always".to_owned(),
            (true, false) => format!("(0, {high}]"),
            (false, true) => format!("[{low}, 1)"),
            (false, false) => format!("[{low}, {high}]"),
        }
    }
}

/// An end of an [`Interval`]: a root of a polynomial with whole coefficients.
#[derive(Clone, Debug)]
pub struct Endpoint {
    root: Root,
    fraction: Option<Fraction>,
    float: f64,
}

impl Endpoint {
    fn new(mut root: Root, budget: &Budget) -> Result<Self, Error> {
        let fraction = root.find_fraction(budget)?.map(Fraction);
        let float = fraction.as_ref().map_or_else(|| root.find_float(), Fraction::to_f64);
        Ok(Self { root, fraction, float })
    }

    /// The exact value; `None` proves that it is irrational.
    pub fn as_fraction(&self) -> Option<&Fraction> {
        self.fraction.as_ref()
    }

    /// The value, to the precision of a float.
    pub fn to_f64(&self) -> f64 {
        self.float
    }
}

impl fmt::Display for Endpoint {
    /// Writes a fraction, or for an irrational number `~` and nine decimal places.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.fraction {
            Some(fraction) => fraction.fmt(f),
            None => f.pad(&format!("~{:.9}", self.float)),
        }
    }
}
