//! What is known of a plan's cost.

use crate::Decimal;

/// Why no plan is cheaper than a given one, or by how much one might be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Proof {
    /// The plan carries prices, and the verifier has checked that they prove it cheapest.
    Prices,
    /// The method is exact, or its bound has reached the plan's cost.
    Argument,
    /// No plan that meets the goal as well costs less than this. A better plan may exist.
    Bound(Decimal),
}

impl Proof {
    /// Whether the plan is known to be best.
    pub fn is_optimal(self) -> bool {
        !matches!(self, Self::Bound(_))
    }

    /// `optimal` or `feasible`.
    pub fn status(self) -> &'static str {
        if self.is_optimal() { "optimal" } else { "feasible" }
    }

    /// The least that any plan can cost, given the `cost` of this one.
    pub fn bound(self, cost: Decimal) -> Decimal {
        if let Self::Bound(bound) = self { bound } else { cost }
    }

    /// By how many percent `cost` may lie above the cheapest, rounded up to two digits or to a
    /// tenth, whichever is finer. `None` if the plan is optimal, or if the bound is 0.
    ///
    /// ```
    /// use coin_core::Proof;
    ///
    /// assert_eq!(Proof::Bound(1000.into()).gap_percent(1012.into()), Some("1.2".parse()?));
    /// assert_eq!(Proof::Bound(30000.into()).gap_percent(30001.into()), Some("0.0034".parse()?));
    /// # Ok::<(), coin_core::Error>(())
    /// ```
    pub fn gap_percent(self, cost: Decimal) -> Option<Decimal> {
        let Self::Bound(bound) = self else { return None };
        let places = cost.places().max(bound.places());
        let (cost, bound) = (cost.units(places)?, bound.units(places)?);
        let (gap, bound) = (u128::try_from(cost.checked_sub(bound)?).ok()?, bound.unsigned_abs());
        if bound == 0 {
            return None;
        }
        let (mut scaled, mut places) = (gap.checked_mul(1000)?, 1);
        while gap > 0 && scaled / bound < 10 {
            (scaled, places) = (scaled.checked_mul(10)?, places + 1);
        }
        Some(Decimal::unsigned(scaled.div_ceil(bound), places))
    }
}
