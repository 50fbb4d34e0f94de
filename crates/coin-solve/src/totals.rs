//! Sums over the plans of many cases.

use coin_core::internal::cost_overflow;
use coin_core::{Decimal, Error, ErrorKind, Plan};

/// Sums over any number of plans, whose units of cost may differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    plans: u64,
    step: Decimal,
    cost: Decimal,
    moving_cost: Decimal,
    penalty: Decimal,
    moved: u128,
    shipments: u128,
    short: u128,
    over: u128,
}

impl Totals {
    /// The totals of one plan. O(n + m).
    pub fn of(plan: &Plan<'_>) -> Self {
        let instance = plan.instance();
        let balances = instance.has_penalties().then(|| plan.balances());
        Self {
            plans: 1,
            step: instance.step(),
            cost: instance.total_cost(plan.cost()),
            moving_cost: instance.total_cost(plan.cost() - plan.penalty()),
            penalty: instance.partial_cost(plan.penalty()),
            moved: plan.moved(),
            shipments: plan.net_transfers().count() as u128,
            short: plan.missing(),
            over: balances.into_iter().flatten().map(|seat| u128::from(seat.over())).sum(),
        }
    }

    /// The totals of both. It fails if a cost leaves 128 bits, or the plans differ in their step.
    pub fn plus(self, other: Self) -> Result<Self, Error> {
        if self.step != other.step && self.plans.min(other.plans) > 0 {
            return Err(Error::new(
                ErrorKind::InvalidInput,
                "plans of different steps have no sum",
            ));
        }
        let sum = |one: Decimal, other| one.checked_add(other).ok_or_else(cost_overflow);
        Ok(Self {
            plans: self.plans + other.plans,
            step: self.step.max(other.step),
            cost: sum(self.cost, other.cost)?,
            moving_cost: sum(self.moving_cost, other.moving_cost)?,
            penalty: sum(self.penalty, other.penalty)?,
            moved: self.moved + other.moved,
            shipments: self.shipments + other.shipments,
            short: self.short + other.short,
            over: self.over + other.over,
        })
    }

    /// How many plans are counted.
    pub fn plans(&self) -> u64 {
        self.plans
    }

    /// The user's amount for one of the counts here, which are in steps.
    ///
    /// # Panics
    /// Beyond 2^97 steps, which takes more than 2^33 plans.
    pub fn amount(&self, steps: u128) -> Decimal {
        Decimal::unsigned(steps, 0).checked_mul(self.step).expect("an amount is below 2^97 steps")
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
    pub fn moved(&self) -> u128 {
        self.moved
    }

    /// The links in use. A capacity may split what one carries into several transfers.
    pub fn shipments(&self) -> u128 {
        self.shipments
    }

    /// The coins that seats end short.
    pub fn short(&self) -> u128 {
        self.short
    }

    /// The coins that seats end over.
    pub fn over(&self) -> u128 {
        self.over
    }
}
