//! Lanes, and what they charge and allow.

use super::builder::units;
use crate::per_item::PerItem;
use crate::{Decimal, Error, Topology};

/// One direction of a link, or an ordered pair of seats on a shape that numbers no links.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lane {
    product: Option<usize>,
    from: usize,
    to: usize,
    link: Option<usize>,
}

impl Lane {
    /// The lane over `link`. It has a `product` only where products have lanes of their own.
    pub fn new(from: usize, to: usize, link: Option<usize>, product: Option<usize>) -> Self {
        Self { product, from, to, link }
    }

    /// The sender.
    pub fn from(&self) -> usize {
        self.from
    }

    /// The receiver.
    pub fn to(&self) -> usize {
        self.to
    }

    /// The link, unless the shape numbers none.
    pub fn link(&self) -> Option<usize> {
        self.link
    }

    /// The product that it belongs to, if products have lanes of their own.
    pub fn product(&self) -> Option<usize> {
        self.product
    }
}

/// The vehicles that serve lanes. Each list has a value for each link, which serves both of its
/// lanes, or one value for all. The default is one free vehicle of any size on each lane.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct LaneRules {
    fixed: Option<Vec<Decimal>>,
    fixed_rate: Option<(Decimal, Topology)>,
    loads: Option<Vec<Option<Decimal>>>,
    vehicles: Option<Vec<Option<u64>>>,
}

impl LaneRules {
    /// Sets what each vehicle on a lane costs.
    pub fn with_fixed(self, fixed: Vec<Decimal>) -> Self {
        Self { fixed: Some(fixed), ..self }
    }

    /// Adds `rate` to a vehicle's cost for each unit of distance. `distances` is the matrix or the
    /// points, before any [rate](Topology::with_rate) or handling.
    pub fn with_fixed_rate(self, rate: Decimal, distances: Topology) -> Self {
        Self { fixed_rate: Some((rate, distances)), ..self }
    }

    /// Sets the weight that a vehicle carries, above 0. With `None`, one vehicle serves the lane.
    pub fn with_loads(self, loads: Vec<Option<Decimal>>) -> Self {
        Self { loads: Some(loads), ..self }
    }

    /// Sets the most vehicles on a lane; `None` is no limit.
    pub fn with_vehicles(self, vehicles: Vec<Option<u64>>) -> Self {
        Self { vehicles: Some(vehicles), ..self }
    }

    /// The decimal places that its costs need.
    pub(super) fn cost_places(&self) -> u32 {
        let by_distance = self
            .fixed_rate
            .iter()
            .map(|(rate, far)| rate.places().saturating_add(far.cost_decimals()));
        self.fixed.iter().flatten().map(|cost| cost.places()).chain(by_distance).max().unwrap_or(0)
    }

    /// The decimal places that its loads need.
    pub(super) fn weight_places(&self) -> u32 {
        self.loads.iter().flatten().flatten().map(|load| load.places()).max().unwrap_or(0)
    }
}

/// What one lane charges and allows, in the units of its [`Problem`](super::Problem).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LaneTerms {
    /// The cost of each vehicle.
    pub fixed: u128,
    /// The weight that a vehicle carries, above 0.
    pub load: Option<u64>,
    /// The most vehicles.
    pub vehicles: Option<u64>,
    /// The most coins, over all products that use the lane.
    pub limit: Option<u64>,
}

/// [`LaneRules`], checked and in whole units.
#[derive(Debug)]
pub(super) struct Tariff {
    fixed: PerItem<u64>,
    fixed_rate: Option<(u64, Topology)>,
    loads: PerItem<Option<u64>>,
    vehicles: PerItem<Option<u64>>,
}

impl Tariff {
    pub(super) fn new(
        rules: &LaneRules,
        topology: &Topology,
        [cost_decimals, weight_decimals]: [u32; 2],
    ) -> Result<Self, Error> {
        let links = topology.link_count().max(1);
        let fixed = rules.fixed.clone().unwrap_or(vec![0.into()]);
        let fixed = fixed.into_iter().map(|cost| units(cost, cost_decimals, "fixed cost"));
        let loads = rules.loads.clone().unwrap_or(vec![None]);
        if loads.contains(&Some(0.into())) {
            return Err(Error::invalid("a load is 0; give a vehicle some room, or drop its link"));
        }
        let load = |load| units(load, weight_decimals, "load");
        let loads = loads.into_iter().map(|given| given.map(load).transpose());
        let vehicles = rules.vehicles.clone().unwrap_or(vec![None]);
        let fixed_rate = rules.fixed_rate.as_ref().map(|(rate, distances)| {
            let shapes = [topology, distances].map(|it| (it.seat_count(), it.pairs().is_some()));
            if shapes != [(topology.seat_count(), true); 2] {
                return Err(Error::invalid(
                    "a fixed rate needs a matrix or points for these seats",
                ));
            }
            let rate = units(*rate, cost_decimals - distances.cost_decimals(), "fixed rate")?;
            Ok((rate, distances.clone()))
        });
        Ok(Self {
            fixed: PerItem::new(fixed.collect::<Result<_, _>>()?, "fixed cost", links, "link")?,
            fixed_rate: fixed_rate.transpose()?,
            loads: PerItem::new(loads.collect::<Result<_, _>>()?, "load", links, "link")?,
            vehicles: PerItem::new(vehicles, "vehicle limit", links, "link")?,
        })
    }

    pub(super) fn is_used(&self) -> bool {
        self.fixed.same() != Some(0)
            || self.fixed_rate.as_ref().is_some_and(|&(rate, _)| rate > 0)
            || self.loads.same() != Some(None)
            || self.vehicles.same() != Some(None)
    }

    pub(super) fn terms(&self, lane: Lane, topology: &Topology) -> LaneTerms {
        let link = lane.link.unwrap_or(0);
        let by_distance = self.fixed_rate.as_ref().map_or(0, |(rate, distances)| {
            u128::from(*rate) * u128::from(distances.pair_cost(lane.from, lane.to).unwrap_or(0))
        });
        LaneTerms {
            fixed: u128::from(self.fixed.get(link)) + by_distance,
            load: self.loads.get(link),
            vehicles: self.vehicles.get(link),
            limit: lane.link.and_then(|link| topology.link(link).limit()),
        }
    }
}
