//! Putting a problem together.

use std::sync::Arc;

use super::lanes::Tariff;
use super::{LaneRules, Parts, Problem, Product, Scale};
use crate::message::{flag, setting};
use crate::{Decimal, Error, ErrorKind, Topology};

/// The parts of a [`Problem`], not yet checked.
#[derive(Clone, Debug)]
#[must_use]
pub struct ProblemBuilder {
    products: Vec<Product>,
    lanes: LaneRules,
    max_lanes: Option<u64>,
    max_moved: Option<u64>,
}

impl ProblemBuilder {
    pub(super) fn new(products: Vec<Product>) -> Self {
        Self { products, lanes: LaneRules::default(), max_lanes: None, max_moved: None }
    }

    /// Sets the vehicles of the lanes that the products share. A link's limit is shared too.
    pub fn with_lanes(self, lanes: LaneRules) -> Self {
        Self { lanes, ..self }
    }

    /// Bounds the lanes in use.
    pub fn with_max_lanes(self, lanes: u64) -> Self {
        Self { max_lanes: Some(lanes), ..self }
    }

    /// Bounds the coins that end at another seat, over all products.
    pub fn with_max_moved(self, coins: u64) -> Self {
        Self { max_moved: Some(coins), ..self }
    }

    /// Checks the parts, in O(m) for each product.
    ///
    /// Fails with [`InvalidInput`](ErrorKind::InvalidInput) if they do not fit together: products
    /// that share lanes need the same links, though their costs may differ. Fails with
    /// [`Overflow`](ErrorKind::Overflow) if a cost or a weight needs 2^63 of the finest unit.
    pub fn build(self) -> Result<Problem, Error> {
        let Self { products, lanes, max_lanes, max_moved } = self;
        let first = products.first().ok_or_else(|| Error::invalid("a problem needs a product"))?;
        for product in &products {
            check_product(product, first).map_err(|error| product.blamed(error))?;
        }
        let shares_lanes = first.own_lanes.is_none();
        let rules: Vec<&LaneRules> = match shares_lanes {
            true => vec![&lanes],
            false => products.iter().flat_map(|product| &product.own_lanes).collect(),
        };
        let step = first.instance().step();
        let own_decimals = |product: &Product| product.instance().topology().cost_decimals();
        let cost_decimals = (products.iter().map(|product| own_decimals(product) + step.places()))
            .chain(rules.iter().map(|rules| rules.cost_places()))
            .fold(0, u32::max);
        let weight_decimals = (products.iter().map(Product::weight))
            .map(|weight| weight.places().saturating_add(step.places()))
            .chain(rules.iter().map(|rules| rules.weight_places()))
            .fold(0, u32::max);
        let scale = |product: &Product| {
            let weight = units(product.weight(), weight_decimals - step.places(), "weight")?;
            let weight = i128::from(weight) * i128::from(units(step, step.places(), "step")?);
            Ok(Scale {
                cost: units(step, cost_decimals - own_decimals(product), "cost")?,
                weight: units(Decimal::new(weight, 0), 0, "weight")?,
            })
        };
        let scales = products.iter().map(|it| scale(it).map_err(|error| it.blamed(error)));
        let tariffs = rules.iter().zip(&products).map(|(rules, product)| {
            Tariff::new(rules, product.instance().topology(), [cost_decimals, weight_decimals])
        });
        let (scales, tariffs) =
            (scales.collect::<Result<_, _>>()?, tariffs.collect::<Result<_, _>>()?);
        Ok(Problem(Arc::new(Parts {
            products,
            scales,
            tariffs,
            shares_lanes,
            max_lanes,
            max_moved,
            cost_decimals,
            weight_decimals,
        })))
    }
}

fn check_product(product: &Product, first: &Product) -> Result<(), Error> {
    let (own, other) = (product.instance(), first.instance());
    let fault: String = if product.pack() == 0 {
        "the pack is 0; use 1 for coins that travel singly".into()
    } else if product.min_shipment() > product.pack() && own.allows_relays() {
        let (least, direct) = (flag("min-shipment"), flag("no-relay"));
        format!("{least} could be met by sending coins round in a circle; add {direct}")
    } else if (own.seat_count(), own.step()) != (other.seat_count(), other.step()) {
        "the products must have the same seats and the same step".into()
    } else if own.cost_shift().is_some() {
        "an assignment takes no rules on lanes".into()
    } else if (own.is_best_effort(), own.is_fair()) != (other.is_best_effort(), other.is_fair()) {
        let (best, fair) = (setting("goal", "best-effort"), setting("goal", "fair"));
        format!("{best} and {fair} serve all the products or none")
    } else if product.own_lanes.is_some() != first.own_lanes.is_some() {
        "either every product has lanes of its own, or none has".into()
    } else if product.own_lanes.is_none() && !have_same_links(own.topology(), other.topology()) {
        "products that share lanes must have the same links and limits".into()
    } else {
        return Ok(());
    };
    Err(Error::invalid(fault))
}

fn have_same_links(one: &Topology, other: &Topology) -> bool {
    let key = |topology: &Topology, index| {
        let link = topology.link(index);
        (link.from(), link.to(), link.limit())
    };
    (one.has_numbered_links(), one.link_count()) == (other.has_numbered_links(), other.link_count())
        && (0..one.link_count()).all(|index| key(one, index) == key(other, index))
}

/// A number that is not negative, in units of 10^−`decimals`.
pub(super) fn units(number: Decimal, decimals: u32, what: &str) -> Result<u64, Error> {
    if number < Decimal::default() {
        return Err(Error::invalid(format!("the {what} {number} is negative; use 0 or more")));
    }
    let units = number.units(decimals).and_then(|units| i64::try_from(units).ok());
    units.map(i64::unsigned_abs).ok_or_else(|| {
        let message = format!(
            "in the finest unit that the problem needs, a {what} is 2^63 or more; use fewer \
             decimal places, or a larger unit"
        );
        Error::new(ErrorKind::Overflow, message)
    })
}
