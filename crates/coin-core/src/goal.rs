//! What each seat must end with. Every goal comes down to a range per seat.

use crate::message::setting;
use crate::per_item::PerItem;
use crate::wording::count;
use crate::{Decimal, Error};

/// What each seat is due, before any rounding. In every list, one value serves all seats.
#[derive(Clone, Debug, Default)]
pub struct Targets(Source);

#[derive(Clone, Debug, Default)]
enum Source {
    #[default]
    Equal,
    Shares(Vec<u64>),
    Given(Vec<i64>),
}

impl Targets {
    /// The total, split equally. This is the default.
    pub fn equal() -> Self {
        Self(Source::Equal)
    }

    /// The total, split in proportion to `shares`, which must not all be 0.
    pub fn shares(shares: Vec<u64>) -> Self {
        Self(Source::Shares(shares))
    }

    /// A whole target for each seat.
    pub fn given(targets: Vec<i64>) -> Self {
        Self(Source::Given(targets))
    }

    /// The targets rounded down, and rounded up if that differs anywhere.
    fn rounded(self, seats: usize, total: i64) -> Result<Rounded, Error> {
        let shares = match self.0 {
            Source::Given(targets) => {
                return Ok((PerItem::new(targets, "target", seats, "seat")?, None));
            }
            Source::Equal => PerItem::Same(1),
            Source::Shares(shares) => PerItem::new(shares, "share", seats, "seat")?,
        };
        let whole: i128 = match shares.same() {
            Some(share) => i128::from(share) * seats as i128,
            None => shares.stored().iter().map(|&share| i128::from(share)).sum(),
        };
        if whole == 0 {
            return Err(Error::invalid("every share is 0; give some seat a positive share"));
        }
        // A split lies between 0 and the total, so it fits.
        let down = |share: u64, total: i64| {
            (i128::from(share) * i128::from(total)).div_euclid(whole) as i64
        };
        if let Some(share) = shares.same() {
            let (low, high) = (down(share, total), -down(share, -total));
            return Ok((PerItem::Same(low), (low != high).then_some(PerItem::Same(high))));
        }
        let low: Vec<i64> = shares.stored().iter().map(|&share| down(share, total)).collect();
        let high: Vec<i64> = shares.stored().iter().map(|&share| -down(share, -total)).collect();
        let high = (low != high).then(|| PerItem::from_each(high));
        Ok((PerItem::from_each(low), high))
    }
}

type Rounded = (PerItem<i64>, Option<PerItem<i64>>);

/// Where the seats must end. The default is exactly level.
#[derive(Clone, Debug)]
pub struct Goal {
    rule: Rule,
    /// Seats that may keep nothing, where the rule would let them.
    empty: Vec<usize>,
}

#[derive(Clone, Debug)]
enum Rule {
    Exact(Targets),
    Near(Targets),
    AtLeast(Targets),
    BestEffort(Targets),
    Fair(Targets),
    Between(Vec<i64>, Vec<Option<i64>>),
}

impl Default for Goal {
    fn default() -> Self {
        Self::exact(Targets::equal())
    }
}

impl Goal {
    /// Each seat ends on its target. A split that is not whole has no solution.
    pub fn exact(targets: Targets) -> Self {
        Self { rule: Rule::Exact(targets), empty: Vec::new() }
    }

    /// Each seat ends on its target rounded down or up, whichever is cheapest overall.
    pub fn near(targets: Targets) -> Self {
        Self { rule: Rule::Near(targets), empty: Vec::new() }
    }

    /// Each seat ends on its target, rounded down, or above.
    pub fn at_least(targets: Targets) -> Self {
        Self { rule: Rule::AtLeast(targets), empty: Vec::new() }
    }

    /// As [`at_least`](Self::at_least), but seats may end short, down to 0. As few coins as possible
    /// are missing in all, and of such plans the cheapest is best.
    pub fn best_effort(targets: Targets) -> Self {
        Self { rule: Rule::BestEffort(targets), empty: Vec::new() }
    }

    /// As [`best_effort`](Self::best_effort), with a step before the cost: the sum over the seats of
    /// short² / target is least, which shares a shortage in proportion to the targets.
    pub fn fair(targets: Targets) -> Self {
        Self { rule: Rule::Fair(targets), empty: Vec::new() }
    }

    /// Each seat ends between its `min` and its `max`; `None` is no limit. In either list, one
    /// value serves all seats.
    pub fn between(min: Vec<i64>, max: Vec<Option<i64>>) -> Self {
        Self { rule: Rule::Between(min, max), empty: Vec::new() }
    }

    pub(crate) fn keeping_empty(self, empty: Vec<usize>) -> Self {
        Self { empty, ..self }
    }

    pub(crate) fn is_best_effort(&self) -> bool {
        matches!(self.rule, Rule::BestEffort(_) | Rule::Fair(_))
    }

    pub(crate) fn is_fair(&self) -> bool {
        matches!(self.rule, Rule::Fair(_))
    }

    pub(crate) fn has_targets(&self) -> bool {
        !matches!(self.rule, Rule::Between(..))
    }

    pub(crate) fn into_ranges(
        self,
        seats: usize,
        total: i64,
        amount: impl Fn(i128) -> Decimal,
    ) -> Result<Ranges, Error> {
        match self.rule {
            Rule::Exact(targets) => {
                let equal = matches!(targets.0, Source::Equal);
                let (low, high) = targets.rounded(seats, total)?;
                let ranges = Ranges { low, high: None };
                if high.is_none() {
                    return Ok(ranges);
                }
                let remainder = i128::from(total) - ranges.low_sum(seats);
                let message = format!(
                    "{} {} not divide among {}{} ({} left over); \
                     {} lets each seat round up or down",
                    count(amount(total.into()), "coin"),
                    if amount(total.into()) == 1.into() { "does" } else { "do" },
                    count(seats, "seat"),
                    if equal { "" } else { " in proportion to their shares" },
                    amount(remainder),
                    setting("goal", "near"),
                );
                Err(Error::indivisible(remainder, message))
            }
            Rule::Near(targets) => {
                let (low, high) = targets.rounded(seats, total)?;
                let high = high.and_then(|high| high.try_map(|high| Some(Some(high))));
                Ok(Ranges { low, high })
            }
            Rule::AtLeast(targets) | Rule::BestEffort(targets) | Rule::Fair(targets) => {
                let (low, _) = targets.rounded(seats, total)?;
                let mut high = vec![None; if self.empty.is_empty() { 1 } else { seats }];
                self.empty
                    .into_iter()
                    .filter(|&seat| seat < seats)
                    .for_each(|seat| high[seat] = Some(0));
                Ok(Ranges { low, high: Some(PerItem::from_each(high)) })
            }
            Rule::Between(min, max) => Ok(Ranges::new(
                PerItem::new(min, "min value", seats, "seat")?,
                PerItem::new(max, "max value", seats, "seat")?,
                seats,
            )),
        }
    }
}

/// The lowest and highest final holding of each seat.
#[derive(Clone, Debug)]
pub(crate) struct Ranges {
    pub(crate) low: PerItem<i64>,
    /// `None` when every range is a single target.
    high: Option<PerItem<Option<i64>>>,
}

impl Ranges {
    fn new(low: PerItem<i64>, high: PerItem<Option<i64>>, seats: usize) -> Self {
        let exact = (0..seats).all(|seat| high.get(seat) == Some(low.get(seat)));
        Self { low, high: (!exact).then_some(high) }
    }

    pub(crate) fn capped(self, capacities: &PerItem<Option<i64>>, seats: usize) -> Self {
        let least = |seat| self.high(seat).into_iter().chain(capacities.get(seat)).min();
        let high = PerItem::from_each((0..seats).map(least).collect());
        Self::new(self.low, high, seats)
    }

    #[inline]
    pub(crate) fn is_exact(&self) -> bool {
        self.high.is_none()
    }

    #[inline]
    pub(crate) fn high(&self, seat: usize) -> Option<i64> {
        self.high.as_ref().map_or_else(|| Some(self.low.get(seat)), |high| high.get(seat))
    }

    pub(crate) fn low_sum(&self, seats: usize) -> i128 {
        match &self.low {
            PerItem::Same(low) => i128::from(*low) * seats as i128,
            PerItem::Each(low) => low.iter().map(|&low| i128::from(low)).sum(),
        }
    }

    /// The first seat whose range is empty, with its bounds.
    pub(crate) fn first_empty(&self, seats: usize) -> Option<(usize, i64, i64)> {
        let high = self.high.as_ref()?;
        (0..seats)
            .filter_map(|seat| Some((seat, self.low.get(seat), high.get(seat)?)))
            .find(|(_, low, high)| low > high)
    }
}
