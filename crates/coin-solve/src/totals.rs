//! Sums over the plans of many cases.

use coin_core::internal::cost_overflow;
use coin_core::{Decimal, Error, Plan};

/// Sums over any number of plans, whose units of cost may differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    plans: u64,
    cost: Decimal,
    moving_cost: Decimal,
    penalty: Decimal,
    moved: Decimal,
    shipments: u128,
    short: Decimal,
    over: Decimal,
}

impl Totals {
    /// The totals of one plan. O(n + m).
    pub fn of(plan: &Plan<'_>) -> Self {
        let instance = plan.instance();
        let balances = instance.has_penalties().then(|| plan.balances());
        Self {
            plans: 1,
            cost: instance.total_cost(plan.cost()),
            moving_cost: instance.total_cost(plan.cost() - plan.penalty()),
            penalty: instance.partial_cost(plan.penalty()),
            moved: instance.amount(plan.moved() as i128),
            shipments: plan.net_transfers().count() as u128,
            short: instance.amount(plan.missing() as i128),
            over: instance.amount(
                balances.into_iter().flatten().map(|seat| i128::from(seat.over())).sum::<i128>(),
            ),
        }
    }

    /// The totals of both. It fails if a cost leaves 128 bits.
    pub fn plus(self, other: Self) -> Result<Self, Error> {
        let sum = |one: Decimal, other| one.checked_add(other).ok_or_else(cost_overflow);
        Ok(Self {
            plans: self.plans + other.plans,
            cost: sum(self.cost, other.cost)?,
            moving_cost: sum(self.moving_cost, other.moving_cost)?,
            penalty: sum(self.penalty, other.penalty)?,
            moved: sum(self.moved, other.moved)?,
            shipments: self.shipments + other.shipments,
            short: sum(self.short, other.short)?,
            over: sum(self.over, other.over)?,
        })
    }

    /// How many plans are counted.
    pub fn plans(&self) -> u64 {
        self.plans
    }

    /// The cost of moving and the penalties together.
    pub fn cost(&self) -> Decimal {
        self.cost
    }

    /// What the transfers cost.
    pub fn moving_cost(&self) -> Decimal {
        self.moving_cost
    }

    /// What shortage and excess cost.
    pub fn penalty(&self) -> Decimal {
        self.penalty
    }

    /// The coins that end at another seat than they started at.
    pub fn moved(&self) -> Decimal {
        self.moved
    }

    /// The links in use. A capacity may split what one carries into several transfers.
    pub fn shipments(&self) -> u128 {
        self.shipments
    }

    /// The coins that seats end short.
    pub fn short(&self) -> Decimal {
        self.short
    }

    /// The coins that seats end over.
    pub fn over(&self) -> Decimal {
        self.over
    }
}
