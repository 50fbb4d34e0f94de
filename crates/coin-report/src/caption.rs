//! The words that pictures and reports share.

use std::collections::HashMap;
use std::fmt::Display;

use coin_core::internal::count;
use coin_core::{Decimal, Distance, Instance, Names, Shape, Topology, Words};
use coin_solve::Totals;

use crate::lettering::clean;
use crate::numbers::{grouped, roughly, with_places};

/// What a picture or a report is called, and the user's words for what is in it.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Caption {
    title: Option<String>,
    words: Words,
    /// By the seat's name.
    labels: HashMap<String, String>,
}

impl Caption {
    /// The heading, in place of "Rebalancing plan". Up to 200 characters are kept.
    pub fn with_title(self, title: &str) -> Self {
        Self { title: Some(clean(title)), ..self }
    }

    /// What is moved, such as `bikes`. It is short for [`Words::with_unit`].
    pub fn with_unit(self, unit: &str) -> Self {
        Self { words: self.words.with_unit(unit), ..self }
    }

    /// What coins, seats and costs are called.
    pub fn with_words(self, words: Words) -> Self {
        Self { words, ..self }
    }

    /// A label for each seat of `instance`, such as its street, to be shown beside its name. Labels
    /// need not differ, and may be empty. A name keeps the first label that it is given.
    pub fn with_labels(mut self, instance: &Instance<'_>, labels: &Names) -> Self {
        for seat in 0..instance.seat_count() {
            let name = instance.seat_name(seat);
            let label = labels.get(seat).filter(|&label| !label.is_empty() && label != name);
            if let Some(label) = label.filter(|_| !self.labels.contains_key(&*name)) {
                self.labels.insert(name.into_owned(), label.to_owned());
            }
        }
        self
    }

    pub(crate) fn title(&self) -> &str {
        self.title.as_deref().unwrap_or("Rebalancing plan")
    }

    pub(crate) fn words(&self) -> &Words {
        &self.words
    }

    /// Our own prose, with the user's words for "coin" and "seat".
    pub(crate) fn say(&self, prose: &str) -> String {
        self.words.reword(prose)
    }

    pub(crate) fn has_labels(&self) -> bool {
        !self.labels.is_empty()
    }

    pub(crate) fn label(&self, name: &str) -> Option<&str> {
        self.labels.get(name).map(String::as_str)
    }

    /// A name and its label, where they must be one piece of text.
    pub(crate) fn labelled(&self, name: &str, is_number: bool) -> String {
        clean(&match self.label(name) {
            Some(label) => format!("{name} · {label}"),
            None if is_number => format!("{} {name}", self.words.place().singular()),
            None => name.to_owned(),
        })
    }

    pub(crate) fn seat(&self, instance: &Instance<'_>, seat: usize) -> String {
        self.labelled(&instance.seat_name(seat), instance.names().is_none())
    }

    /// "1,200 bikes".
    pub(crate) fn coins(&self, amount: Decimal) -> String {
        self.words.unit().count(grouped(amount))
    }

    /// "816 stations".
    pub(crate) fn seats(&self, number: impl Display) -> String {
        self.words.place().count(grouped(number))
    }

    /// The places to read costs with, which need `places` and reach the size `largest`. Two are
    /// enough, unless that would leave little of them.
    pub(crate) fn cost_places(&self, places: u32, largest: f64) -> u32 {
        match (places, self.words.currency()) {
            (0, _) | (1, None) => places,
            _ if largest < 1.0 => places.max(2),
            _ => 2,
        }
    }

    pub(crate) fn rounded(&self, cost: Decimal) -> String {
        with_places(cost, self.cost_places(cost.places(), roughly(cost).abs()))
    }

    /// Rounded, with its unit.
    pub(crate) fn cost(&self, cost: Decimal) -> String {
        self.words.cost(self.rounded(cost))
    }

    /// A picture's first line. `cost` is that of the totals and any vehicles.
    pub(crate) fn headline(&self, totals: &Totals, cost: Decimal, is_earned: bool) -> String {
        let (moved, cost) = (self.coins(totals.amount(totals.moved())), self.cost(cost));
        let shipments = count(grouped(totals.shipments()), "shipment");
        let worth = if is_earned { "for a value" } else { "at a cost" };
        let mut line = format!("{moved} moved in {shipments}, {worth} of {cost}.");
        if totals.short() > 0 {
            line += &format!(" Still short: {}.", self.coins(totals.amount(totals.short())));
        }
        line
    }

    /// The seats, and how they are joined.
    pub(crate) fn describe(&self, topology: &Topology) -> String {
        let (number, counted) = (topology.seat_count(), |n, noun| count(grouped(n), noun));
        let seats = self.seats(number);
        if let Some(rows) = topology.tableau_rows() {
            let (senders, receivers) =
                (counted(rows, "sender"), counted(number - rows, "receiver"));
            return format!("{senders} and {receivers}");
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
            (_, Some(columns), _) => {
                format!("A grid of {} × {}", number / columns, self.seats(columns))
            }
            _ => format!("{seats} and {}", counted(topology.link_count(), "link")),
        }
    }
}
