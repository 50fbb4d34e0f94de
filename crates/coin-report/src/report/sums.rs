//! What one plan or many add up to, beside what would be if nothing moved.

use coin_core::{Balance, Decimal, Error, Instance, Plan, verify};
use coin_solve::Totals;

use crate::numbers::add_to;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sums {
    pub(super) totals: Totals,
    /// With any vehicles.
    pub(super) cost: Decimal,
    pub(super) vehicle_cost: Decimal,
    /// By how much a better plan might be cheaper.
    pub(super) gap: Decimal,
    pub(super) is_unproved: bool,
    /// Of doing nothing, unless that is not allowed or has no price.
    pub(super) idle_cost: Decimal,
    pub(super) must_act: bool,
    pub(super) held: Decimal,
    /// The seats' lowest holdings, and their debts.
    pub(super) need: Decimal,
    pub(super) short_before: Decimal,
    pub(super) seats: usize,
    /// Those that send, receive, or end short or over.
    pub(super) busy_seats: usize,
}

impl Sums {
    pub(super) fn of(plan: &Plan<'_>) -> Self {
        let (instance, totals) = (plan.instance(), Totals::of(plan));
        let (mut need, mut short_before, mut busy_seats) = (0, 0, 0);
        for (seat, balance) in plan.balances().enumerate() {
            let (lowest, held) = (i128::from(instance.lowest(seat)), i128::from(balance.before()));
            need += (lowest - held.min(0)).max(0);
            short_before += (lowest - held).max(0);
            busy_seats += usize::from(is_busy(&balance));
        }
        let idle_cost = idle_cost(instance);
        Self {
            totals,
            cost: totals.cost(),
            idle_cost: idle_cost.unwrap_or_default(),
            must_act: idle_cost.is_none(),
            held: instance.amount(instance.total()),
            need: instance.amount(need),
            short_before: instance.amount(short_before),
            seats: instance.seat_count(),
            busy_seats,
            ..Self::default()
        }
    }

    pub(super) fn moved(&self) -> Decimal {
        self.totals.amount(self.totals.moved())
    }

    pub(super) fn short(&self) -> Decimal {
        self.totals.amount(self.totals.short())
    }

    pub(super) fn over(&self) -> Decimal {
        self.totals.amount(self.totals.over())
    }

    pub(super) fn add(&mut self, other: &Self) -> Result<(), Error> {
        self.totals = self.totals.plus(other.totals)?;
        self.is_unproved |= other.is_unproved;
        self.must_act |= other.must_act;
        self.seats += other.seats;
        self.busy_seats += other.busy_seats;
        let pairs = [
            (&mut self.cost, other.cost),
            (&mut self.vehicle_cost, other.vehicle_cost),
            (&mut self.gap, other.gap),
            (&mut self.idle_cost, other.idle_cost),
            (&mut self.held, other.held),
            (&mut self.need, other.need),
            (&mut self.short_before, other.short_before),
        ];
        pairs.into_iter().try_for_each(|(sum, number)| add_to(sum, number))
    }
}

pub(super) fn is_busy(seat: &Balance) -> bool {
    seat.sent() > 0 || seat.received() > 0 || seat.short() > 0 || seat.over() > 0
}

/// Best effort puts no price on a shortage, so the costs of doing nothing and of acting do not compare.
fn idle_cost(instance: &Instance<'_>) -> Option<Decimal> {
    if !instance.has_penalties() || instance.is_best_effort() {
        return instance.is_goal(instance.holdings()).then(Decimal::default);
    }
    verify(instance, [], None).ok().map(|verdict| instance.total_cost(verdict.cost()))
}
