//! The answer for masses that are floats.

use coin_assign::Assignment;
use coin_core::{Error, ErrorKind};

/// A cheapest way to meet the demands, and prices that prove it so.
///
/// A source's and a sink's price add up to at most their cost, and to just that where something is
/// shipped. A source's price is at most 0, and is 0 if it keeps something. So the prices times the
/// masses add up to the cost, and nothing costs less.
#[derive(Clone, Debug, PartialEq)]
pub struct Coupling {
    pub(super) cost: f64,
    pub(super) shipments: Vec<(u32, u32, f64)>,
    /// Of the sources, and of the sinks.
    pub(super) prices: [Vec<f64>; 2],
    /// The size of the largest cost used.
    pub(super) dearest: f64,
}

impl Coupling {
    /// Adds up the cost of the `shipments`, and drops those that are not positive. Rounding can make
    /// a few slightly negative, and the cost is more precise with them.
    pub(super) fn new(
        mut shipments: Vec<(u32, u32, f64)>,
        prices: [Vec<f64>; 2],
        cost: impl Fn(usize, usize) -> f64,
    ) -> Self {
        let (mut total, mut dearest) = (0.0, 0.0_f64);
        shipments.retain(|&(source, sink, amount)| {
            let cost = cost(source as usize, sink as usize);
            (total, dearest) = (total + amount * cost, dearest.max(cost.abs()));
            amount > 0.0
        });
        Self { cost: total, shipments, prices, dearest }
    }

    /// Each pair ships `amount`.
    pub(super) fn of_assignment(best: &Assignment<f64>, amount: f64) -> Self {
        let shipments =
            best.pairs().iter().map(|&(row, column)| (row as u32, column as u32, amount));
        let prices = [best.row_prices().to_vec(), best.column_prices().to_vec()];
        let cost = best.cost() * amount;
        Self { cost, shipments: shipments.collect(), prices, dearest: 0.0 }.with_highest_at_zero()
    }

    /// With equal totals only the prices' differences count.
    pub(super) fn with_highest_at_zero(mut self) -> Self {
        let highest = self.prices[0].iter().fold(f64::MIN, |a, &b| if b > a { b } else { a });
        self.prices[0].iter_mut().for_each(|price| *price -= highest);
        self.prices[1].iter_mut().for_each(|price| *price += highest);
        self
    }

    /// Where no cost is negative, a plan that costs nothing has this proof, which no rounding blurs.
    pub(super) fn with_no_prices_if_free(mut self) -> Self {
        if self.cost == 0.0 {
            self.prices.iter_mut().for_each(|side| side.fill(0.0));
        }
        self
    }

    /// Multiplies the amounts.
    pub(super) fn scaled(mut self, scale: f64) -> Result<Self, Error> {
        if scale != 1.0 {
            self.cost *= scale;
            self.shipments.iter_mut().for_each(|shipment| shipment.2 *= scale);
        }
        let message = "the cost is too large for a float; use larger units";
        if self.cost.is_finite() { Ok(self) } else { Err(Error::new(ErrorKind::Overflow, message)) }
    }

    /// The total of each amount times its cost.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The source, the sink and the amount of each shipment, in no particular order.
    pub fn shipments(&self) -> &[(u32, u32, f64)] {
        &self.shipments
    }

    /// A price for each source.
    pub fn source_prices(&self) -> &[f64] {
        &self.prices[0]
    }

    /// A price for each sink.
    pub fn sink_prices(&self) -> &[f64] {
        &self.prices[1]
    }
}
