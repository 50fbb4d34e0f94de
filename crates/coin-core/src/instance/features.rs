//! What an instance uses, so that a solver can refuse what it has not heard of.

use std::fmt;

use super::Instance;
use crate::{Error, ErrorKind};

/// Something that an instance may use beyond seats, links with costs, and exact targets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Feature {
    /// A matrix or points give the cost of each pair, and there are no numbered links.
    PairCosts,
    /// A seat may not pass on coins that reach it.
    NoRelays,
    /// Seats may end short or over at a price, or as little short as possible.
    Penalties,
    /// Some seat may end on more than one holding.
    Ranges,
    /// Some seat has a capacity.
    Capacities,
    /// Some link has a limit.
    Limits,
    /// A shortage is shared in proportion to the targets.
    FairShares,
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::PairCosts => "costs from a matrix or from points",
            Self::NoRelays => "a rule against relays",
            Self::Penalties => "seats that may end short or over",
            Self::Ranges => "a goal that leaves a choice",
            Self::Capacities => "capacities",
            Self::Limits => "limits on links",
            Self::FairShares => "fair shares",
        })
    }
}

impl Instance<'_> {
    /// What this instance uses. O(1).
    pub fn features(&self) -> impl Iterator<Item = Feature> + use<> {
        let uses = [
            (Feature::PairCosts, self.topology.pairs().is_some()),
            (Feature::NoRelays, !self.relays),
            (Feature::Penalties, self.penalties.is_some()),
            (Feature::Ranges, !self.ranges.is_exact()),
            (Feature::Capacities, self.has_capacities()),
            (Feature::Limits, self.topology.has_limits()),
            (Feature::FairShares, self.is_fair()),
        ];
        uses.into_iter().filter_map(|(feature, is_used)| is_used.then_some(feature))
    }

    /// For solvers: fails with [`ErrorKind::Unsupported`], in the name of `solver`, if the instance
    /// uses a feature that is not `known`. A feature of a later release is thereby refused too.
    ///
    /// ```
    /// use coin_core::{Feature, Instance, Topology};
    ///
    /// let instance = Instance::builder(Topology::line(2)?, vec![2, 0]).with_relays(false).build()?;
    /// let refusal = instance.require_features("my method", &[Feature::Limits]).unwrap_err();
    /// assert_eq!(refusal.to_string(), "my method cannot take a rule against relays");
    /// # Ok::<(), coin_core::Error>(())
    /// ```
    pub fn require_features(
        &self,
        solver: impl fmt::Display,
        known: &[Feature],
    ) -> Result<(), Error> {
        self.features().find(|feature| !known.contains(feature)).map_or(Ok(()), |feature| {
            Err(Error::new(ErrorKind::Unsupported, format!("{solver} cannot take {feature}")))
        })
    }
}
