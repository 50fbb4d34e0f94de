//! A plan that makes something other than its cost least.

use std::sync::Arc;

use super::monotone::Monotone;
use super::{Plan, schedule};
use crate::{Message, Objective};

#[derive(Debug)]
pub(super) struct OtherOptimum {
    pub(super) objective: Objective,
    value: u128,
    reason: Message,
}

impl Plan<'_> {
    /// What the plan makes least.
    pub fn objective(&self) -> Objective {
        self.body.objective()
    }

    /// The number of transfers or of rounds, or the sum of squares, if that is the
    /// [`objective`](Self::objective). `None` if the cost is.
    pub fn objective_value(&self) -> Option<u128> {
        self.body.optimum.as_ref().map(|optimum| optimum.value)
    }

    /// Why no plan has a lower [`objective_value`](Self::objective_value), in sentences whose
    /// wording may change. Such a plan has this in place of prices.
    pub fn reason(&self) -> Option<&Message> {
        self.body.optimum.as_ref().map(|optimum| &optimum.reason)
    }

    /// The same flow, spelled out and measured for an objective that the instance fits. O(n).
    #[doc(hidden)]
    #[must_use]
    pub fn minimizing(mut self, objective: Objective, reason: String) -> Self {
        let (instance, net) = (self.instance, || self.net_transfers());
        let value = match objective {
            Objective::Cost => return self,
            Objective::Transfers => net().count() as u128,
            Objective::Rounds | Objective::RoundsPerSeat => {
                let leads = schedule::leads(instance.seat_count(), net(), objective);
                leads.map(|(lead, _)| lead.into()).max().unwrap_or(0)
            }
            Objective::Squares => Monotone::new(instance, net).squares(),
        };
        self.body.optimum =
            Some(Arc::new(OtherOptimum { objective, value, reason: reason.into() }));
        self
    }
}
