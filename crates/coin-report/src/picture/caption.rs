//! The words that pictures and reports share.

use std::fmt::Display;

use coin_core::{Distance, Shape, Topology};
use coin_solve::Totals;

use super::lettering::clean;
use coin_core::internal::count;

/// What a picture or a report is called, and what it counts.
#[derive(Clone, Debug, Default)]
pub struct Caption {
    title: Option<String>,
    unit: Option<String>,
}

impl Caption {
    /// The heading, in place of "Rebalancing plan". Up to 200 characters are kept.
    pub fn with_title(self, title: &str) -> Self {
        Self { title: Some(clean(title)), ..self }
    }

    /// What is moved, in the plural, such as `bikes`.
    pub fn with_unit(self, unit: &str) -> Self {
        Self { unit: Some(clean(unit)), ..self }
    }

    pub(crate) fn title(&self) -> &str {
        self.title.as_deref().unwrap_or("Rebalancing plan")
    }

    pub(crate) fn unit(&self) -> &str {
        self.unit.as_deref().unwrap_or("coins")
    }

    /// The singular of the user's word is not known.
    pub(crate) fn unit_for(&self, amount: u128) -> &str {
        match (amount, &self.unit) {
            (1, None) => "coin",
            (1, Some(_)) => "unit",
            _ => self.unit(),
        }
    }

    pub(crate) fn amount(&self, amount: u128) -> String {
        format!("{} {}", grouped(amount), self.unit_for(amount))
    }

    pub(super) fn headline(&self, totals: &Totals) -> String {
        let (moved, cost) = (self.amount(totals.moved()), grouped(totals.cost()));
        let shipments = count(grouped(totals.shipments()), "shipment");
        let short = match totals.short() {
            0 => String::new(),
            short => format!(" Still short: {}.", self.amount(short)),
        };
        format!("{moved} moved in {shipments}, at a cost of {cost}.{short}")
    }
}

/// A number with commas between its thousands.
pub(crate) fn grouped(number: impl Display) -> String {
    let mut text = number.to_string();
    let first = usize::from(text.starts_with('-'));
    let mut end = text.find('.').unwrap_or(text.len());
    while end > first + 3 {
        end -= 3;
        text.insert(end, ',');
    }
    text
}

/// The seats, and how they are joined.
pub(crate) fn describe(topology: &Topology) -> String {
    let (number, counted) = (topology.seat_count(), |n, noun| count(grouped(n), noun));
    let seats = counted(number, "seat");
    if let Some(rows) = topology.tableau_rows() {
        return format!("{} and {}", counted(rows, "sender"), counted(number - rows, "receiver"));
    }
    match (topology.shape(), topology.column_count(), topology.distance()) {
        (_, _, Some(Distance::Geo | Distance::Euclid)) => {
            format!("{seats}, with costs by straight-line distance")
        }
        (_, _, Some(_)) => format!("{seats}, with costs by distance"),
        (Shape::Matrix, ..) => format!("{seats}, with costs from a matrix"),
        (Shape::Ring, ..) => format!("A ring of {seats}"),
        (Shape::Line, ..) => format!("A line of {seats}"),
        (Shape::Complete, ..) => format!("{seats}, all linked"),
        (_, Some(columns), _) => format!("A grid of {} × {columns} seats", number / columns),
        _ => format!("{seats} and {}", counted(topology.link_count(), "link")),
    }
}
