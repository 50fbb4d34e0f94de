//! Which ways of stating a goal go together, and the [`Goal`] that they make.

use crate::per_item::PerItem;
use crate::{Error, Goal, Targets};

/// How close to its target each seat must end. See [`Goal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GoalKind {
    /// On it.
    Exact,
    /// On its split rounded down or up.
    Near,
    /// On it or above.
    AtLeast,
    /// On it or above, or else with as few coins missing as possible.
    BestEffort,
    /// As best effort, with a shortage shared in proportion to the targets.
    Fair,
}

/// One way of saying where the seats must end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GoalPart {
    /// A target for each seat.
    Targets,
    /// A share for each seat.
    Shares,
    /// A min, a max or both.
    Ranges,
    /// Any kind of goal.
    Kind,
    /// The kind that rounds a split.
    Near,
}

impl GoalPart {
    /// The first two of the given parts that do not go together.
    pub fn conflict(is_given: impl Fn(Self) -> bool) -> Option<[Self; 2]> {
        use GoalPart::*;
        [[Targets, Shares], [Targets, Near], [Ranges, Targets], [Ranges, Shares], [Ranges, Kind]]
            .into_iter()
            .find(|pair| pair.iter().all(|&part| is_given(part)))
    }

    fn name(self) -> &'static str {
        match self {
            Self::Targets => "the targets",
            Self::Shares => "the shares",
            Self::Ranges => "the min or max",
            Self::Kind => "the kind of goal",
            Self::Near => "rounding to near",
        }
    }
}

/// A goal as a table or a form states it, in optional parts. In every list, one value serves all
/// seats. With no parts, the goal is exactly level.
///
/// ```
/// use coin_core::{GoalBuilder, GoalKind, Instance, Topology};
///
/// let goal = GoalBuilder::default().with_shares(vec![1, 2]).with_kind(GoalKind::Near);
/// let instance = Instance::builder(Topology::line(2)?, vec![4, 0]).with_goal(goal.build(2)?).build()?;
/// assert_eq!((instance.lowest(1), instance.highest(1)), (2, Some(3)));
/// assert!(GoalBuilder::default().with_shares(vec![1]).with_min(vec![1]).build(2).is_err());
/// # Ok::<(), coin_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct GoalBuilder {
    kind: Option<GoalKind>,
    targets: Option<Vec<i64>>,
    shares: Option<Vec<u64>>,
    min: Option<Vec<i64>>,
    max: Option<Vec<Option<i64>>>,
    absent: Vec<usize>,
}

impl GoalBuilder {
    /// Sets how close to its target each seat must end. The default is exact.
    pub fn with_kind(self, kind: GoalKind) -> Self {
        Self { kind: Some(kind), ..self }
    }

    /// Sets the targets. They go with neither shares nor [`GoalKind::Near`].
    pub fn with_targets(self, targets: Vec<i64>) -> Self {
        Self { targets: Some(targets), ..self }
    }

    /// Splits the total in proportion to these, in place of equally.
    pub fn with_shares(self, shares: Vec<u64>) -> Self {
        Self { shares: Some(shares), ..self }
    }

    /// Sets the lowest final holdings, which are 0 by default. Ranges go with no other part.
    pub fn with_min(self, min: Vec<i64>) -> Self {
        Self { min: Some(min), ..self }
    }

    /// Sets the highest final holdings; `None` is no limit.
    pub fn with_max(self, max: Vec<Option<i64>>) -> Self {
        Self { max: Some(max), ..self }
    }

    /// Makes these seats end with nothing, and leaves them out of any split.
    pub fn with_absent(self, absent: Vec<usize>) -> Self {
        Self { absent, ..self }
    }

    /// The goal for this many seats, in O(n).
    ///
    /// Fails with [`InvalidInput`](crate::ErrorKind::InvalidInput) if two parts do not go
    /// together, or an absent seat does not exist.
    pub fn build(mut self, seats: usize) -> Result<Goal, Error> {
        let has_ranges = self.min.is_some() || self.max.is_some();
        let conflict = GoalPart::conflict(|part| match part {
            GoalPart::Targets => self.targets.is_some(),
            GoalPart::Shares => self.shares.is_some(),
            GoalPart::Ranges => has_ranges,
            GoalPart::Kind => self.kind.is_some(),
            GoalPart::Near => self.kind == Some(GoalKind::Near),
        });
        if let Some([one, other]) = conflict.map(|pair| pair.map(GoalPart::name)) {
            let cause = format!("{one} and {other} each say where the seats must end");
            return Err(Error::invalid(format!("{cause}; keep one of them")));
        }
        if let Some(seat) = self.absent.iter().find(|&&seat| seat >= seats) {
            return Err(Error::invalid(format!(
                "there is no seat {seat}; use an index below {seats}"
            )));
        }
        if has_ranges {
            let (min, max) =
                (self.min.take().unwrap_or(vec![0]), self.max.take().unwrap_or(vec![None]));
            let min = self.cleared(min, 0, "min value", seats)?;
            return Ok(Goal::between(min, self.cleared(max, Some(0), "max value", seats)?));
        }
        let targets = match (self.targets.take(), self.shares.take()) {
            (Some(targets), _) => Targets::given(self.cleared(targets, 0, "target", seats)?),
            (None, None) if self.absent.is_empty() => Targets::equal(),
            (None, shares) => {
                Targets::shares(self.cleared(shares.unwrap_or(vec![1]), 0, "share", seats)?)
            }
        };
        Ok(match self.kind.unwrap_or(GoalKind::Exact) {
            GoalKind::Exact => Goal::exact(targets),
            GoalKind::Near => Goal::near(targets),
            GoalKind::AtLeast => Goal::at_least(targets).keeping_empty(self.absent),
            GoalKind::BestEffort => Goal::best_effort(targets).keeping_empty(self.absent),
            GoalKind::Fair => Goal::fair(targets).keeping_empty(self.absent),
        })
    }

    /// A goal that any end meets, but that allows the same moves: only a negative lowest holding
    /// bears on those, so only that is kept.
    #[doc(hidden)]
    pub fn build_open(self, holdings: &[i64]) -> Goal {
        let in_debt = holdings.iter().map(|&holding| i128::from(holding)).sum::<i128>() < 0;
        match self.targets.or(self.min) {
            None if in_debt && self.max.is_none() => {
                Goal::at_least(self.shares.map_or_else(Targets::equal, Targets::shares))
            }
            None => Goal::between(vec![0], vec![None]),
            Some(lowest) => {
                Goal::between(lowest.into_iter().map(|low| low.min(0)).collect(), vec![None])
            }
        }
    }

    /// The list, with `nothing` for each absent seat.
    fn cleared<T: Copy + PartialEq>(
        &self,
        values: Vec<T>,
        nothing: T,
        what: &str,
        seats: usize,
    ) -> Result<Vec<T>, Error> {
        if self.absent.is_empty() {
            return Ok(values);
        }
        let given = PerItem::new(values, what, seats, "seat")?;
        let mut values: Vec<T> = (0..seats).map(|seat| given.get(seat)).collect();
        self.absent.iter().for_each(|&seat| values[seat] = nothing);
        Ok(values)
    }
}
