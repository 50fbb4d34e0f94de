//! A topology, holdings and a goal, validated once.

mod builder;
mod checks;
mod features;
mod penalties;
mod relays;
mod scale;
mod window;

use std::borrow::Cow;

pub use self::builder::InstanceBuilder;
pub use self::features::Feature;
use self::penalties::Penalties;
use self::relays::Widening;
pub use self::relays::{strict_window, widest_window};
pub use self::scale::CostShift;
use self::scale::Scale;
pub use self::window::{Window, takes_part, window};
use crate::error::cost_overflow;
use crate::goal::Ranges;
use crate::message::verbatim;
use crate::per_item::PerItem;
use crate::{Error, Link, Names, Topology, Transfer};

/// A rebalancing problem. Solvers may rely on what was checked when it was built:
///
/// - the absolute values of the holdings add up to less than 2^63;
/// - each seat has some holding that it may end with, and the total lies between the sums of the
///   least and of the most that they may end with;
/// - if there is a solution, some cheapest one moves fewer than 2^63 coins in all. With exact
///   targets, the sum of holding − target over any set of seats therefore fits in an `i64`.
///
/// Methods that take a seat or a link panic if there is no such one, as indexing does.
///
/// ```
/// use coin_core::{Goal, Instance, Targets, Topology};
///
/// let instance = Instance::builder(Topology::ring(4)?, vec![3, 0, 2, 1])
///     .with_goal(Goal::near(Targets::equal()))
///     .build()?;
/// assert_eq!((instance.lowest(0), instance.highest(0)), (1, Some(2)));
/// # Ok::<(), coin_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Instance<'a> {
    topology: Topology,
    holdings: Cow<'a, [i64]>,
    total: i64,
    ranges: Ranges,
    capacities: PerItem<Option<i64>>,
    has_closed_seats: bool,
    names: Option<Names>,
    relays: bool,
    penalties: Option<Penalties>,
    widening: Option<Widening>,
    scale: Scale,
    /// Whether another kind of goal could be chosen for the same numbers, as messages suggest.
    has_targets: bool,
}

impl<'a> Instance<'a> {
    /// An instance whose seats must end exactly level. It fails as [`InstanceBuilder::build`] does.
    pub fn new(topology: Topology, holdings: impl Into<Cow<'a, [i64]>>) -> Result<Self, Error> {
        Self::builder(topology, holdings).build()
    }

    /// Starts an instance that has another goal, capacities or names.
    pub fn builder(topology: Topology, holdings: impl Into<Cow<'a, [i64]>>) -> InstanceBuilder<'a> {
        InstanceBuilder::new(topology, holdings.into())
    }

    /// The same instance with holdings of its own. It copies them if they were borrowed.
    pub fn into_owned(self) -> Instance<'static> {
        Instance {
            topology: self.topology,
            holdings: self.holdings.into_owned().into(),
            total: self.total,
            ranges: self.ranges,
            capacities: self.capacities,
            has_closed_seats: self.has_closed_seats,
            names: self.names,
            relays: self.relays,
            penalties: self.penalties,
            widening: self.widening,
            scale: self.scale,
            has_targets: self.has_targets,
        }
    }

    /// The same instance, in which `seat` starts with one more step and every range stays. It fails
    /// as [`InstanceBuilder::build`] does. O(n).
    pub fn with_one_more(mut self, seat: usize) -> Result<Self, Error> {
        let holdings = self.holdings.to_mut();
        holdings[seat] = holdings[seat].checked_add(1).ok_or_else(cost_overflow)?;
        self.total = checks::checked_total(holdings)?;
        self.checked()
    }

    /// The checks that depend on the holdings.
    fn checked(mut self) -> Result<Self, Error> {
        self.widening = Widening::of(&self);
        if self.has_capacities() {
            checks::check_capacities(&self)?;
        }
        checks::check_totals(&self)?;
        checks::check_coins_moved(&self)?;
        Ok(self)
    }

    /// The seats and links.
    #[inline]
    pub fn topology(&self) -> &Topology {
        &self.topology
    }

    /// The number of seats, at least 1.
    #[inline]
    pub fn seat_count(&self) -> usize {
        self.holdings.len()
    }

    /// What each seat holds at the start. A negative holding is a debt.
    #[inline]
    pub fn holdings(&self) -> &[i64] {
        &self.holdings
    }

    /// The sum of the holdings.
    pub fn total(&self) -> i64 {
        self.total
    }

    /// Whether every seat must end on one value, its target. O(1).
    #[inline]
    pub fn is_exact(&self) -> bool {
        self.ranges.is_exact() && self.penalties.is_none()
    }

    /// Whether a seat may pass on coins that reach it.
    #[inline]
    pub fn allows_relays(&self) -> bool {
        self.relays
    }

    /// How many prices a proof has: one for each seat or, without relays, one for each seat as a
    /// sender and then one for each as a receiver.
    #[inline]
    pub fn price_count(&self) -> usize {
        self.seat_count() << usize::from(!self.relays)
    }

    /// The target, if the goal is exact and the same for every seat. O(1).
    pub fn uniform_target(&self) -> Option<i64> {
        self.ranges.low.same().filter(|_| self.is_exact())
    }

    /// The least that `seat` may end with, unless shortage is allowed; its target, if it has one.
    #[inline]
    pub fn lowest(&self, seat: usize) -> i64 {
        self.check_seat(seat);
        self.ranges.low.get(seat)
    }

    /// The most that `seat` may end with, unless excess is allowed; `None` for no limit. It is never
    /// above the capacity, and so may be below [`lowest`](Self::lowest) where shortage is allowed.
    #[inline]
    pub fn highest(&self, seat: usize) -> Option<i64> {
        self.check_seat(seat);
        self.ranges.high(seat)
    }

    /// The most that `seat` may hold after receiving. 0 closes it to incoming coins.
    #[inline]
    pub fn capacity(&self, seat: usize) -> Option<i64> {
        self.check_seat(seat);
        self.capacities.get(seat)
    }

    /// Whether any seat has a capacity. O(1).
    pub fn has_capacities(&self) -> bool {
        self.capacities.same() != Some(None)
    }

    /// Whether any seat has capacity 0. Only such capacities can change the least cost by
    /// barring a link; the others just bound the final holding and split transfers. O(1).
    pub fn has_closed_seats(&self) -> bool {
        self.has_closed_seats
    }

    /// The names of the seats, if they have names.
    pub fn names(&self) -> Option<&Names> {
        self.names.as_ref()
    }

    /// What people call `seat`: its name, or else its number counted from 1.
    pub fn seat_name(&self, seat: usize) -> Cow<'_, str> {
        match self.names.as_ref().and_then(|names| names.get(seat)) {
            Some(name) => name.into(),
            None => (seat as u128 + 1).to_string().into(),
        }
    }

    /// The [name](Self::seat_name) of `seat` for a [`Message`](crate::Message), which never rewords it.
    pub fn named(&self, seat: usize) -> String {
        verbatim(self.seat_name(seat))
    }

    /// Link number `index` as coins may use it: a direction into a closed seat is not allowed.
    #[inline(always)]
    pub fn link(&self, index: usize) -> Link {
        let mut link = self.topology.link(index);
        if self.has_closed_seats {
            link.cost = link.cost.filter(|_| !self.is_closed(link.to));
            link.cost_back = link.cost_back.filter(|_| !self.is_closed(link.from));
        }
        link
    }

    /// Every [`link`](Self::link), in order.
    #[inline]
    pub fn links(&self) -> impl ExactSizeIterator<Item = Link> + '_ {
        (0..self.topology.link_count()).map(|index| self.link(index))
    }

    /// Every one-coin move that the links allow, whatever the seats hold: at most two a link, or
    /// n(n − 1) where links have no numbers. Two moves may join the same seats by different links.
    pub fn moves(&self) -> impl Iterator<Item = Transfer> + '_ {
        let over_links = self.links().enumerate().flat_map(|(index, link)| {
            [link, link.turned(true)]
                .into_iter()
                .filter(|way| way.cost.is_some() && way.has_room(1))
                .map(move |way| Transfer::new(way.from, way.to, 1).with_link(index))
        });
        let seats = if self.topology.has_numbered_links() { 0 } else { self.seat_count() };
        let direct = (0..seats).flat_map(move |from| {
            let is_open =
                move |to| !self.is_closed(to) && self.topology.pair_cost(from, to).is_some();
            (0..seats).filter(move |&to| is_open(to)).map(move |to| Transfer::new(from, to, 1))
        });
        over_links.chain(direct).filter(|step| step.from() != step.to())
    }

    /// What one coin of `transfer` costs, if it takes an allowed direction of the link that it
    /// names, or of a shape that numbers none. Every transfer of a plan does. O(1).
    pub fn unit_cost(&self, transfer: Transfer) -> Option<u64> {
        let (from, to) = (transfer.from(), transfer.to());
        let Some(index) = transfer.link() else { return self.topology.pair_cost(from, to) };
        let link = (index < self.topology.link_count()).then(|| self.link(index))?;
        let link = link.turned(link.from != from);
        link.cost.filter(|_| (link.from, link.to) == (from, to))
    }

    /// Whether `holdings` has an entry for each seat, which that seat may end with. O(n).
    pub fn is_goal(&self, holdings: &[i64]) -> bool {
        holdings.len() == self.seat_count()
            && holdings.iter().enumerate().all(|(seat, &held)| self.allows(seat, held.into()))
    }

    #[inline]
    pub(crate) fn allows(&self, seat: usize, held: i128) -> bool {
        self.seat_window(seat).allows(held)
    }

    /// Values that all seats share are stored once, so indexing alone would not catch this.
    #[inline]
    fn check_seat(&self, seat: usize) {
        assert!(seat < self.seat_count(), "there is no seat at index {seat}");
    }

    #[inline]
    pub(crate) fn is_closed(&self, seat: usize) -> bool {
        self.capacity(seat) == Some(0)
    }

    /// The least that `seat` may be left with by sending.
    #[inline]
    pub(crate) fn floor(&self, seat: usize) -> i64 {
        self.lowest(seat).min(0)
    }

    /// Holding less the lowest final holding.
    #[doc(hidden)]
    #[inline]
    pub fn surplus(&self, seat: usize) -> i128 {
        i128::from(self.holdings[seat]) - i128::from(self.lowest(seat))
    }
}
