//! Prices on ending short or over.

use super::Instance;
use crate::error::cost_overflow;
use crate::message::{flag, setting};
use crate::per_item::PerItem;
use crate::topology::in_units;
use crate::{Decimal, Error, ErrorKind, Goal, Topology};

/// A price for each seat as it was given, where `None` forbids it.
pub(super) type Prices = Option<Vec<Option<Decimal>>>;

#[derive(Clone, Debug)]
pub(super) struct Penalties {
    pub(super) shortage: PerItem<Option<u64>>,
    pub(super) excess: PerItem<Option<u64>>,
    /// The price of shortage then outweighs any saving, and is no part of the cost.
    pub(super) is_best_effort: bool,
    is_fair: bool,
}

impl Penalties {
    /// The prices, if any are given, and the topology in a unit that is fine enough for them.
    pub(super) fn new(
        topology: Topology,
        [shortage, excess]: [Prices; 2],
        goal: &Goal,
    ) -> Result<(Topology, Option<Self>), Error> {
        let (is_best_effort, is_fair) = (goal.is_best_effort(), goal.is_fair());
        let given = shortage.iter().chain(&excess).flatten().flatten();
        let topology = topology.with_finer_costs(given.map(|p| p.places()).max().unwrap_or(0))?;
        let mut shortage = per_seat(shortage, "price of shortage", &topology)?;
        let excess = per_seat(excess, "price of excess", &topology)?;
        if is_best_effort {
            if shortage.same() != Some(None) {
                let goal = setting("goal", if is_fair { "fair" } else { "best-effort" });
                let (price, column) = (flag("shortage"), setting("column", "shortage="));
                return Err(Error::invalid(format!(
                    "{goal} avoids shortage at any cost, but shortage has a price; leave out the \
                     goal, or the price of {price}, or add {column} if a column gives it"
                )));
            }
            shortage = PerItem::Same(Some(above_any_path(&topology)?));
        }
        let is_used = shortage.same() != Some(None) || excess.same() != Some(None);
        Ok((topology, is_used.then_some(Self { shortage, excess, is_best_effort, is_fair })))
    }
}

fn per_seat(
    prices: Prices,
    what: &str,
    topology: &Topology,
) -> Result<PerItem<Option<u64>>, Error> {
    let Some(prices) = prices else { return Ok(PerItem::Same(None)) };
    let convert = |price| in_units(price, topology.cost_decimals());
    let units = prices.into_iter().map(|price| price.map(convert).transpose());
    PerItem::new(units.collect::<Result<_, _>>()?, what, topology.seat_count(), "seat")
}

/// More than it can cost to bring one more coin to any seat. Stored proofs depend on this number.
fn above_any_path(topology: &Topology) -> Result<u64, Error> {
    let price = topology.dearest() * topology.seat_count() as u128 + 1;
    i64::try_from(price).map(i64::unsigned_abs).map_err(|_| {
        let (goal, round) = (setting("goal", "best-effort"), flag("round"));
        let message = format!(
            "{goal} needs the dearest link times the number of seats to fit in 64 bits; keep \
             fewer decimal places with {round}, or use a larger unit of cost"
        );
        Error::new(ErrorKind::Overflow, message)
    })
}

impl Instance<'_> {
    /// Whether any seat may end short or over. O(1).
    #[inline]
    pub fn has_penalties(&self) -> bool {
        self.penalties.is_some()
    }

    /// Whether the goal is to leave as few coins missing as possible, and only then to be cheap.
    pub fn is_best_effort(&self) -> bool {
        self.penalties.as_ref().is_some_and(|penalties| penalties.is_best_effort)
    }

    /// Whether the goal is [fair](Goal::fair), which is a kind of best effort.
    pub fn is_fair(&self) -> bool {
        self.penalties.as_ref().is_some_and(|penalties| penalties.is_fair)
    }

    /// What each coin costs that `seat` ends below its lowest holding, in units of cost. `None` if
    /// it may not, and under best effort, which puts no price on it.
    pub fn shortage_price(&self, seat: usize) -> Option<u64> {
        self.check_seat(seat);
        self.penalties.as_ref().filter(|penalties| !penalties.is_best_effort)?.shortage.get(seat)
    }

    /// What each coin costs that `seat` ends above its highest holding; `None` if it may not.
    pub fn excess_price(&self, seat: usize) -> Option<u64> {
        self.check_seat(seat);
        self.penalties.as_ref()?.excess.get(seat)
    }

    /// By how many coins `held` is below the seat's lowest holding, and above its highest.
    #[inline]
    pub(crate) fn short_and_over(&self, seat: usize, held: i64) -> [u64; 2] {
        let gap = |lower: i64, upper: i64| upper.max(lower).abs_diff(lower);
        [gap(held, self.lowest(seat)), self.highest(seat).map_or(0, |high| gap(high, held))]
    }

    /// What the seats pay for ending on `finals`, and how many coins they are short.
    pub(crate) fn penalty_and_missing(&self, finals: &[i64]) -> Result<(u128, u128), Error> {
        let (mut penalty, mut missing) = (0_u128, 0);
        for (seat, &held) in finals.iter().enumerate().filter(|_| self.has_penalties()) {
            let [short, over] = self.short_and_over(seat, held);
            let charge =
                |coins: u64, price: Option<u64>| coins as u128 * price.unwrap_or(0) as u128;
            let due =
                charge(short, self.shortage_price(seat)) + charge(over, self.excess_price(seat));
            penalty = penalty.checked_add(due).ok_or_else(cost_overflow)?;
            missing += u128::from(short);
        }
        Ok((penalty, missing))
    }

    /// The end of a message about too few coins: the options that allow that.
    pub(crate) fn cure_for_too_few(&self) -> String {
        let price = format!("{} puts a price on each missing coin", flag("shortage"));
        match () {
            _ if self.is_best_effort() => String::new(),
            _ if !self.has_targets => format!("; {price}"),
            _ => {
                format!("; {} fills as much as it can, and {price}", setting("goal", "best-effort"))
            }
        }
    }

    /// The end of a message about `seats` with too many coins, unless only capacities are to blame.
    pub(crate) fn cure_for_too_many(&self, mut seats: impl Iterator<Item = usize>) -> String {
        let price = format!("{} puts a price on each extra coin", flag("excess"));
        match seats.any(|seat| self.seat_window(seat).most != self.capacity(seat)) {
            false => String::new(),
            true if !self.has_targets => format!("; {price}"),
            true => {
                format!("; {} lets seats keep the rest, and {price}", setting("goal", "at-least"))
            }
        }
    }

    /// The end of a message about a group of `seats` that is cut off.
    pub(crate) fn cure_for_blockage(&self, lacks: bool, seats: &[usize]) -> String {
        if !self.is_exact() {
            let too_many = || self.cure_for_too_many(seats.iter().copied());
            return if lacks { self.cure_for_too_few() } else { too_many() };
        }
        // With exact targets, what one group lacks is left over in another.
        let (shortage, excess) = (flag("shortage"), flag("excess"));
        let price = format!("{shortage} with {excess} puts a price on what stays short and over");
        match self.has_targets {
            true => {
                format!("; {} fills as much as it can, and {price}", setting("goal", "best-effort"))
            }
            false => format!("; {price}"),
        }
    }
}
