//! Sums over cases that share their seats, for each seat and each lane from one to another.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use coin_core::internal::cost_overflow;
use coin_core::{Decimal, Error, Plan};

use super::table::Kind::{Detail, Name, Number, Size};
use super::table::{Cell, Row, Table};
use crate::picture::{Flow, Site, Survey};
use coin_core::Coordinates;

#[derive(Clone, Copy, Debug, Default)]
struct Lane {
    amount: u128,
    cost: Decimal,
    shipments: u64,
}

#[derive(Debug, Default)]
pub(super) struct Lanes {
    /// A seat by its name and, since a tableau may repeat names, whether it is a column.
    numbers: HashMap<(String, bool), usize>,
    sites: Vec<Site>,
    points: Vec<Option<[f64; 2]>>,
    is_geographic: bool,
    lanes: BTreeMap<[usize; 2], Lane>,
}

impl Lanes {
    pub(super) fn add(
        &mut self,
        plan: &Plan<'_>,
        coordinates: Option<&Coordinates>,
    ) -> Result<(), Error> {
        let (instance, topology) = (plan.instance(), plan.instance().topology());
        self.is_geographic |= coordinates.is_some_and(Coordinates::is_geographic);
        let mut numbers = Vec::with_capacity(instance.seat_count());
        for (seat, balance) in plan.balances().enumerate() {
            let is_column = topology.tableau_rows().is_some_and(|rows| seat >= rows);
            let number = self.number(instance.seat_name(seat).into_owned(), is_column);
            let site = &mut self.sites[number];
            site.before += i128::from(balance.before());
            site.after += i128::from(balance.after());
            site.short += u128::from(balance.short());
            let point = coordinates.and_then(|given| given.points().get(seat).copied());
            self.points[number] = self.points[number].or(point);
            numbers.push(number);
        }
        for transfer in plan.net_transfers() {
            let amount = u128::from(transfer.amount());
            let lane =
                self.lanes.entry([numbers[transfer.from()], numbers[transfer.to()]]).or_default();
            let cost = lane.cost.checked_add(instance.transfer_costs(transfer)[1]);
            let (amount, shipments) = (lane.amount + amount, lane.shipments + 1);
            *lane = Lane { amount, cost: cost.ok_or_else(cost_overflow)?, shipments };
        }
        Ok(())
    }

    fn number(&mut self, name: String, is_column: bool) -> usize {
        *self.numbers.entry((name, is_column)).or_insert_with_key(|(name, _)| {
            self.sites.push(Site { name: name.clone(), before: 0, after: 0, short: 0 });
            self.points.push(None);
            self.sites.len() - 1
        })
    }

    pub(super) fn len(&self) -> usize {
        self.lanes.len()
    }

    pub(super) fn table(&self) -> Table<'_> {
        let columns = [
            ("From", Name),
            ("To", Name),
            ("Amount", Size),
            ("Shipments", Detail),
            ("Cost", Number),
        ];
        let mut lanes: Vec<_> = self.lanes.iter().collect();
        lanes.sort_by_key(|(_, lane)| Reverse(lane.amount));
        let rows = lanes.into_iter().map(|(ends, lane)| {
            let [from, to] = ends.map(|seat| Cell::Text(self.sites[seat].name.as_str().into()));
            let (amount, shipments) = (Cell::count(lane.amount), Cell::count(lane.shipments));
            Row {
                cells: vec![from, to, amount, shipments, Cell::Number(lane.cost)],
                weight: lane.amount,
            }
        });
        let note = "All that goes from one seat to another, with the busiest lane first.";
        Table::new("Lanes", columns, rows).noted(note)
    }

    /// The map of the sums, if every seat has a place.
    pub(super) fn survey(&self) -> Option<Survey> {
        let points = self.points.iter().copied().collect::<Option<_>>()?;
        let place = if self.is_geographic { Coordinates::geographic } else { Coordinates::planar };
        let flows =
            self.lanes.iter().map(|(&[from, to], lane)| Flow { from, to, amount: lane.amount });
        Survey::new(self.sites.clone(), flows, &place(points))
    }
}
