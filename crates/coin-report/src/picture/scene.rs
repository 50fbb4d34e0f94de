//! What a picture shows, before anything has a place: seats, links and the flows between them.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use coin_core::{Instance, Plan};

use super::geometry::{Point, point};
use super::lettering::{clean, width, wrap};

pub(super) const NAME_SIZE: f64 = 12.0;
pub(super) const NAME_LEADING: f64 = 15.0;
pub(super) const NUMBER_SIZE: f64 = 14.0;
/// Bold figures are about this much wider.
const BOLD: f64 = 1.1;
const NAME_WIDTH: f64 = 126.0;
const NAME_LINES: usize = 3;

/// What a picture calls a seat.
pub(crate) fn label(instance: &Instance<'_>, seat: usize) -> String {
    match instance.names() {
        Some(_) => clean(&instance.seat_name(seat)),
        None => format!("seat {}", seat + 1),
    }
}

pub(super) struct Seat {
    pub(super) name: String,
    pub(super) name_lines: Vec<String>,
    pub(super) before: i64,
    pub(super) after: i64,
}

impl Seat {
    pub(super) fn new(instance: &Instance<'_>, seat: usize, after: i64) -> Self {
        let name = label(instance, seat);
        let name_lines = wrap(&name, NAME_SIZE, NAME_WIDTH, NAME_LINES);
        Self { name, name_lines, before: instance.holdings()[seat], after }
    }

    pub(super) fn holdings(&self) -> String {
        format!("{} → {}", self.before, self.after)
    }

    pub(super) fn change(&self) -> Ordering {
        self.after.cmp(&self.before)
    }

    fn card_size(&self) -> Point {
        let names = self.name_lines.iter().map(|line| width(line, NAME_SIZE));
        let widest = names.fold(width(&self.holdings(), NUMBER_SIZE) * BOLD, f64::max);
        point(
            (widest / 2.0).ceil() * 2.0 + 16.0,
            27.0 + NAME_LEADING * self.name_lines.len() as f64,
        )
    }
}

/// All the coins that go directly from one seat to another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Flow {
    pub(crate) from: usize,
    pub(crate) to: usize,
    pub(crate) amount: u128,
}

impl Flow {
    /// A flow for each link in use, however finely capacities split its transfers.
    pub(super) fn all<'a>(plan: &'a Plan<'_>) -> impl Iterator<Item = Flow> + 'a {
        let steps = plan.net_transfers();
        steps.map(|step| Flow { from: step.from(), to: step.to(), amount: step.amount().into() })
    }

    pub(super) fn label_size(&self) -> Point {
        point((width(&self.amount.to_string(), NAME_SIZE) * BOLD + 9.0).max(18.0), 18.0)
    }
}

pub(super) struct Scene {
    pub(super) seats: Vec<Seat>,
    /// Each pair of linked seats once, the lower first.
    pub(super) links: BTreeSet<[usize; 2]>,
    /// By pair of seats, the lower first. Without relays coins might go both ways; this is the net.
    pub(super) flows: BTreeMap<[usize; 2], Flow>,
    /// The size of every seat's card.
    pub(super) card: Point,
    /// From the centre of a card to the next, with room for an arrow and its label between them.
    pub(super) pitch: Point,
}

impl Scene {
    pub(super) fn of(plan: &Plan<'_>) -> Self {
        let instance = plan.instance();
        let finals = plan.final_holdings().enumerate();
        let seats = finals.map(|(seat, after)| Seat::new(instance, seat, after)).collect();
        let links = instance.links().filter(|link| link.from() != link.to());
        Self::new(seats, links.map(|link| pair(link.from(), link.to())), Flow::all(plan))
    }

    pub(super) fn new(
        seats: Vec<Seat>,
        linked: impl IntoIterator<Item = [usize; 2]>,
        each_flow: impl IntoIterator<Item = Flow>,
    ) -> Self {
        let (mut links, mut flows) = (BTreeSet::new(), BTreeMap::new());
        links.extend(linked);
        for flow in each_flow {
            let merged =
                flows.entry(pair(flow.from, flow.to)).or_insert(Flow { amount: 0, ..flow });
            if merged.from == flow.from {
                merged.amount += flow.amount;
            } else {
                let larger = if flow.amount > merged.amount { flow } else { *merged };
                *merged = Flow { amount: merged.amount.abs_diff(flow.amount), ..larger };
            }
        }
        let larger = |a: Point, b: Point| point(a.x.max(b.x), a.y.max(b.y));
        let card = seats.iter().map(Seat::card_size).fold(point(64.0, 0.0), larger);
        let label = flows.values().map(Flow::label_size).fold(point(18.0, 18.0), larger);
        Self { seats, links, flows, card, pitch: card + label + point(42.0, 38.0) }
    }

    pub(super) fn flow_between(&self, a: usize, b: usize) -> Option<Flow> {
        self.flows.get(&pair(a, b)).copied()
    }

    /// For each seat, the seats that it is paired with.
    pub(super) fn neighbours<'a>(
        &self,
        pairs: impl IntoIterator<Item = &'a [usize; 2]>,
    ) -> Vec<Vec<usize>> {
        let mut neighbours = vec![Vec::new(); self.seats.len()];
        for &[a, b] in pairs {
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
        neighbours
    }
}

fn pair(a: usize, b: usize) -> [usize; 2] {
    [a.min(b), a.max(b)]
}
