//! One product of a problem.

use super::LaneRules;
use crate::wording::quoted;
use crate::{Decimal, Error, Instance};

/// An [`Instance`], and how its coins travel.
#[derive(Clone, Debug)]
#[must_use]
pub struct Product {
    instance: Instance<'static>,
    name: Option<String>,
    weight: Decimal,
    pack: u64,
    min_shipment: u64,
    pub(super) own_lanes: Option<LaneRules>,
}

impl Product {
    /// A product whose coins weigh 1 each, and travel in any amount.
    pub fn new(instance: Instance<'_>) -> Self {
        let (instance, weight) = (instance.into_owned(), 1.into());
        Self { instance, name: None, weight, pack: 1, min_shipment: 0, own_lanes: None }
    }

    /// Names it, for messages.
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Sets the weight of one whole coin, 0 or more.
    pub fn with_weight(self, weight: Decimal) -> Self {
        Self { weight, ..self }
    }

    /// Makes what a lane carries of it a multiple of `pack`, which is at least 1.
    pub fn with_pack(self, pack: u64) -> Self {
        Self { pack, ..self }
    }

    /// Makes what a lane carries of it 0 or at least this. Above one pack, that needs an instance
    /// without relays.
    pub fn with_min_shipment(self, min_shipment: u64) -> Self {
        Self { min_shipment, ..self }
    }

    /// Makes the links of its topology its own, under these rules. Either every product of a
    /// problem has lanes of its own, or none has.
    pub fn with_own_lanes(self, rules: LaneRules) -> Self {
        Self { own_lanes: Some(rules), ..self }
    }

    /// Its seats, holdings and goal.
    pub fn instance(&self) -> &Instance<'static> {
        &self.instance
    }

    /// Its name, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The weight of one whole coin.
    pub fn weight(&self) -> Decimal {
        self.weight
    }

    /// What a lane carries of it is a multiple of this.
    pub fn pack(&self) -> u64 {
        self.pack
    }

    /// What a lane carries of it is 0 or at least this.
    pub fn min_shipment(&self) -> u64 {
        self.min_shipment
    }

    /// The same error, led by the product's name if it has one.
    pub fn blamed(&self, error: Error) -> Error {
        match &self.name {
            Some(name) => error.reworded(|cause| format!("for {}, {cause}", quoted(name))),
            None => error,
        }
    }
}
