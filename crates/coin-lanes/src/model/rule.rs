//! The rules that can stand between a problem and any plan.

use coin_core::Problem;
use coin_core::internal::flag;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    MaxMoved,
    MaxLanes,
    Vehicles,
    Limits,
    MinShipment,
    Packs,
}

impl Rule {
    pub(crate) const ALL: [Self; 6] = [
        Self::MaxMoved,
        Self::MaxLanes,
        Self::Vehicles,
        Self::Limits,
        Self::MinShipment,
        Self::Packs,
    ];

    /// Whether a problem may have this rule.
    pub(crate) fn is_in(self, problem: &Problem) -> bool {
        let mut products = problem.products().iter();
        match self {
            Self::MaxMoved => problem.max_moved().is_some(),
            Self::MaxLanes => problem.max_lanes().is_some(),
            Self::Vehicles => problem.has_vehicles(),
            Self::Limits => products.any(|product| product.instance().topology().has_limits()),
            Self::MinShipment => products.any(|product| product.min_shipment() > product.pack()),
            Self::Packs => products.any(|product| product.pack() > 1),
        }
    }

    /// What messages call it.
    pub(crate) fn name(self) -> String {
        match self {
            Self::MaxMoved => flag("max-moved"),
            Self::MaxLanes => flag("max-lanes"),
            Self::Vehicles => format!("the most vehicles on a lane ({})", flag("vehicles")),
            Self::Limits => "the limit of a link".into(),
            Self::MinShipment => format!("the least shipment ({})", flag("min-shipment")),
            Self::Packs => format!("the size of a pack ({})", flag("pack")),
        }
    }
}
