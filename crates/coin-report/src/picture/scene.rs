//! What a picture shows, before anything has a place: seats, links and the flows between them.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use coin_core::{Decimal, Instance, Plan, Transfer};

use super::canvas::NAME_SIZE;
use super::geometry::{Point, point};
use crate::caption::Caption;
use crate::lettering::{width, wrap};

pub(super) const NAME_LEADING: f64 = 15.0;
pub(super) const NUMBER_SIZE: f64 = 14.0;
/// Bold figures are about this much wider.
const BOLD: f64 = 1.1;
const NAME_WIDTH: f64 = 126.0;
const NAME_LINES: usize = 3;

pub(super) struct Seat {
    pub(super) name: String,
    pub(super) name_lines: Vec<String>,
    pub(super) before: Decimal,
    pub(super) after: Decimal,
}

impl Seat {
    pub(super) fn new(instance: &Instance<'_>, seat: usize, after: i64, caption: &Caption) -> Self {
        let name = caption.seat(instance, seat);
        let name_lines = wrap(&name, NAME_SIZE, NAME_WIDTH, NAME_LINES);
        let [before, after] = [instance.holdings()[seat], after].map(|it| instance.amount(it));
        Self { name, name_lines, before, after }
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
    pub(crate) amount: Decimal,
}

impl Flow {
    /// A flow for each sender and receiver, however many links and transfers there are between them.
    pub(super) fn all(plan: &Plan<'_>) -> Vec<Self> {
        let mut sums: BTreeMap<[usize; 2], i128> = BTreeMap::new();
        for transfer in plan.net_transfers() {
            *sums.entry([transfer.from(), transfer.to()]).or_default() +=
                i128::from(transfer.amount());
        }
        let flow = |([from, to], steps): ([usize; 2], i128)| Self {
            from,
            to,
            amount: plan.instance().amount(steps),
        };
        sums.into_iter().map(flow).collect()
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
    pub(super) fn of(plan: &Plan<'_>, caption: &Caption) -> Self {
        let instance = plan.instance();
        let finals = plan.final_holdings().enumerate();
        let seats = finals.map(|(seat, after)| Seat::new(instance, seat, after, caption)).collect();
        let links = instance.links().filter(|link| link.from() != link.to());
        Self::new(instance, seats, links.map(|it| pair(it.from(), it.to())), plan.net_transfers())
    }

    pub(super) fn new(
        instance: &Instance<'_>,
        seats: Vec<Seat>,
        linked: impl IntoIterator<Item = [usize; 2]>,
        transfers: impl Iterator<Item = Transfer>,
    ) -> Self {
        let mut upward: BTreeMap<[usize; 2], i128> = BTreeMap::new();
        for transfer in transfers {
            let (from, to, steps) = (transfer.from(), transfer.to(), i128::from(transfer.amount()));
            *upward.entry(pair(from, to)).or_default() += if from < to { steps } else { -steps };
        }
        let flow = |([low, high], steps): ([usize; 2], i128)| {
            let (from, to) = if steps < 0 { (high, low) } else { (low, high) };
            ([low, high], Flow { from, to, amount: instance.amount(steps.abs()) })
        };
        let flows: BTreeMap<_, _> = upward.into_iter().map(flow).collect();
        let links = linked.into_iter().collect();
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
