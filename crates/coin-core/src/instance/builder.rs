//! Putting an instance together.

use std::borrow::Cow;

use super::Instance;
use super::checks::{check_length, checked_total};
use super::penalties::{Penalties, Prices};
use super::scale::{CostShift, Scale};
use crate::per_item::PerItem;
use crate::{Decimal, Error, Goal, Names, Topology};

/// The parts of an [`Instance`], not yet checked.
#[derive(Clone, Debug)]
#[must_use]
pub struct InstanceBuilder<'a> {
    topology: Topology,
    holdings: Cow<'a, [i64]>,
    goal: Goal,
    capacities: Option<Vec<Option<i64>>>,
    names: Option<Names>,
    relays: bool,
    shortage: Prices,
    excess: Prices,
    step: Decimal,
    shift: Option<CostShift>,
}

impl<'a> InstanceBuilder<'a> {
    pub(super) fn new(topology: Topology, holdings: Cow<'a, [i64]>) -> Self {
        Self {
            topology,
            holdings,
            goal: Goal::default(),
            capacities: None,
            names: None,
            relays: true,
            shortage: None,
            excess: None,
            step: 1.into(),
            shift: None,
        }
    }

    /// Sets the goal. The default is exactly level.
    pub fn with_goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Sets the most that each seat may hold after receiving, and at the end; `None` is no limit,
    /// and one value serves all seats. A seat may start above it, and 0 closes it to incoming coins.
    pub fn with_capacities(self, capacities: Vec<Option<i64>>) -> Self {
        Self { capacities: Some(capacities), ..self }
    }

    /// Names the seats, for messages and output.
    pub fn with_names(self, names: Names) -> Self {
        Self { names: Some(names), ..self }
    }

    /// Says whether a seat may pass on coins that reach it, as by default it may. If not, it only
    /// sends, only receives, or does both within its range: it sends at most what it starts with
    /// above its lowest holding, and receives at most what it starts below its highest. Seats of a
    /// matrix or of points never relay.
    pub fn with_relays(self, relays: bool) -> Self {
        Self { relays, ..self }
    }

    /// Lets each seat end below its lowest holding, down to 0, at this price for each missing coin.
    /// `None` forbids it, and one value serves all seats. The unit of cost becomes as fine as the
    /// prices need.
    pub fn with_shortage(self, prices: Vec<Option<Decimal>>) -> Self {
        Self { shortage: Some(prices), ..self }
    }

    /// Lets each seat end above its highest holding, within its capacity, at this price for each
    /// extra coin. The prices are given as for [`with_shortage`](Self::with_shortage).
    pub fn with_excess(self, prices: Vec<Option<Decimal>>) -> Self {
        Self { excess: Some(prices), ..self }
    }

    /// Says what 1 stands for in the holdings, the goal, capacities, limits and transfers, such as
    /// 0.01 for cents. Costs and prices stay per whole coin. It has at most nine digits and places.
    ///
    /// ```
    /// use coin_core::{Instance, Topology};
    ///
    /// let litres = Instance::builder(Topology::line(2)?, vec![6, 0]).with_step("0.25".parse()?);
    /// assert_eq!(litres.build()?.amount(3).to_string(), "0.75");
    /// # Ok::<(), coin_core::Error>(())
    /// ```
    pub fn with_step(self, step: Decimal) -> Self {
        Self { step, ..self }
    }

    /// Says how the topology's costs stand for costs of any sign, or for earnings. It is for a
    /// matrix on which every plan moves as many coins, as an assignment does.
    pub fn with_cost_shift(self, shift: CostShift) -> Self {
        Self { shift: Some(shift), ..self }
    }

    /// Checks the parts in O(n).
    ///
    /// Fails with [`InvalidInput`](crate::ErrorKind::InvalidInput) if they do not fit together, with
    /// [`Overflow`](crate::ErrorKind::Overflow) past the limits stated on [`Instance`], and with
    /// [`NoSolution`](crate::ErrorKind::NoSolution) if no links at all could lead to the goal.
    pub fn build(self) -> Result<Instance<'a>, Error> {
        let seats = self.topology.seat_count();
        check_length(self.holdings.len(), "holding", seats)?;
        if let Some(names) = &self.names {
            check_length(names.len(), "name", seats)?;
        }
        let capacities = match self.capacities {
            Some(capacities) => PerItem::new(capacities, "capacity value", seats, "seat")?,
            None => PerItem::Same(None),
        };
        let total = checked_total(&self.holdings)?;
        let scale = Scale::new(self.step)?;
        let prices = [self.shortage, self.excess];
        let (topology, penalties) = Penalties::new(self.topology, prices, &self.goal)?;
        let mut instance = Instance {
            has_targets: self.goal.has_targets() || topology.tableau_rows().is_some(),
            relays: self.relays && topology.pairs().is_none(),
            penalties,
            widening: None,
            scale,
            ranges: self.goal.into_ranges(seats, total, |steps| scale.amount(steps))?,
            topology,
            holdings: self.holdings,
            total,
            has_closed_seats: capacities.stored().contains(&Some(0)),
            capacities,
            names: self.names,
        };
        if let Some((seat, low, high)) = instance.ranges.first_empty(seats) {
            let (name, low, high) =
                (instance.named(seat), instance.amount(low), instance.amount(high));
            let message =
                format!("seat {name} has min {low} above its max {high}; swap or fix them");
            return Err(Error::invalid(message).at_seats(vec![seat]));
        }
        if instance.has_capacities() {
            instance.ranges = instance.ranges.capped(&instance.capacities, seats);
        }
        let mut instance = instance.checked()?;
        self.shift.map_or(Ok(()), |shift| instance.shift_costs(shift))?;
        Ok(instance)
    }
}
