//! Links that have been read, and the topology and lanes that they give a case.

use coin_core::{Decimal, LaneRules, Topology};
use coin_table::error::{ReadError, Result, flag};

use super::costs::{LinkCosts, link};
use crate::details::{Details, Values};
use crate::groups::Buckets;
use crate::role::{FIXED, LOAD, VEHICLES};
use crate::spec::Spec;

#[derive(Debug)]
pub(crate) struct Links {
    pub(super) pairs: Vec<[u32; 2]>,
    pub(super) costs: LinkCosts,
    /// In steps.
    pub(super) limits: Option<Vec<Option<i64>>>,
    /// The columns of the vehicles.
    pub(super) details: Details,
    pub(super) by_case: Option<CaseLinks>,
}

/// Which links serve which case.
#[derive(Debug)]
pub(super) struct CaseLinks {
    /// The links of each key; then those of every case; then those of none.
    pub(super) rows: Buckets,
    pub(super) key_of_case: Vec<u32>,
    pub(super) keys: usize,
}

impl Links {
    pub(crate) fn new(pairs: Vec<[u32; 2]>, costs: LinkCosts) -> Result<Self> {
        costs.check_length(pairs.len())?;
        Ok(Self { pairs, costs, limits: None, details: Details::default(), by_case: None })
    }

    pub(crate) fn differ_by_case(&self) -> bool {
        self.by_case.is_some()
    }

    pub(crate) fn have_limits(&self) -> bool {
        self.limits.is_some()
    }

    pub(crate) fn have_vehicles(&self) -> bool {
        [FIXED, LOAD, VEHICLES].into_iter().any(|role| self.details.has(role))
    }

    /// The rows that serve a case, in the order of the file.
    fn rows(&self, case: usize) -> impl Iterator<Item = usize> + Clone {
        let own = self.by_case.as_ref().map(|CaseLinks { rows, key_of_case, keys }| {
            let mut own: Vec<usize> =
                rows.get(key_of_case[case] as usize).chain(rows.get(*keys)).collect();
            own.sort();
            own
        });
        (0..own.as_ref().map_or(self.pairs.len(), Vec::len))
            .map(move |at| own.as_ref().map_or(at, |own| own[at]))
    }

    /// `handling` is what each seat, or any seat, adds for a coin that it sends.
    pub(crate) fn topology(
        &self,
        seats: usize,
        case: usize,
        handling: &[Decimal],
    ) -> Result<Topology> {
        let rate = self.costs.rate.unwrap_or(1.into());
        let places =
            handling.iter().map(|it| it.places()).fold(self.costs.places + rate.places(), u32::max);
        let (factor, is_plain) = (
            rate.units(places - self.costs.places),
            self.costs.rate.is_none() && handling.is_empty(),
        );
        let mut fits = true;
        let mut price = |cost: u64, sender: u32| {
            let handling =
                handling.get(sender as usize).or(handling.first()).copied().unwrap_or_default();
            let units = || factor?.checked_mul(cost.into())?.checked_add(handling.units(places)?);
            let units = units().and_then(|units| i64::try_from(units).ok());
            fits &= units.is_some();
            units.unwrap_or(0).unsigned_abs()
        };
        let links = self.rows(case).map(|row| {
            let (pair, costs) = (self.pairs[row], self.costs.of(row));
            let link = link(
                pair,
                if is_plain {
                    costs
                } else {
                    [0, 1].map(|end| costs[end].map(|it| price(it, pair[end])))
                },
            );
            let limit = self.limits.as_ref().and_then(|limits| limits[row]);
            limit.map_or(link, |limit| link.with_limit(limit.unsigned_abs()))
        });
        let graph = Topology::graph(seats, links)?.with_cost_decimals(places)?;
        let cause = "with its rate and handling, the cost of a link is too large for 64 bits";
        fits.then_some(graph).ok_or_else(|| {
            ReadError::new(cause, format!("use fewer decimal places, as {} does", flag("round")))
        })
    }

    /// The vehicles on the links of a case. An option fills its role's empty cells.
    pub(crate) fn lane_rules(&self, case: usize, spec: &Spec) -> Result<LaneRules> {
        let cell = |role, row| self.details.get(role).and_then(|values: &Values| values.get(row));
        let fixed = |row: usize| {
            let own = cell(FIXED, row).or(spec.fixed).unwrap_or_default();
            let Some(rate) = spec.fixed_rate else { return Ok(own) };
            let length = match self.costs.of(row) {
                [Some(one), Some(other)] if one != other => {
                    let cause = format!(
                        "{} needs links that are as long back as forth",
                        flag("fixed-rate")
                    );
                    return Err(ReadError::new(cause, "give each direction a row of its own"));
                }
                [one, other] => Decimal::new(one.or(other).unwrap_or(0).into(), self.costs.places),
            };
            let sum = rate.checked_mul(length).and_then(|more| more.checked_add(own));
            sum.ok_or_else(|| {
                ReadError::new("the cost of a vehicle is too large", "use a larger unit")
            })
        };
        let vehicles = |row| {
            cell(VEHICLES, row).and_then(|it| u64::try_from(it.units(0)?).ok()).or(spec.vehicles)
        };
        if self.rows(case).next().is_none() {
            return Ok(LaneRules::default());
        }
        Ok(LaneRules::default()
            .with_fixed(self.rows(case).map(fixed).collect::<Result<_>>()?)
            .with_loads(self.rows(case).map(|row| cell(LOAD, row).or(spec.load)).collect())
            .with_vehicles(self.rows(case).map(vehicles).collect()))
    }
}
