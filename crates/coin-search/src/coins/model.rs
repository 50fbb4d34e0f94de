//! An instance as search sees it: unsigned holdings, and which seat can pass a coin to which.

use ahash::AHashMap;
use coin_core::{Budget, Error, ErrorKind, Feature, Instance, Shape, Transfer};

use super::neighbours::Neighbours;
use super::sharings::ways;
use super::weights::weigh;
use crate::Statistics;
use crate::meter::Meter;

/// A generous size for the model and the tables derived from it, per seat and per link.
const BYTES_PER_ITEM: usize = 128;

/// The sender and the receiver of one coin.
pub(super) type Step = (usize, usize);

pub(super) struct Model {
    pub(super) shape: Shape,
    pub(super) coins: u64,
    pub(super) start: Vec<u64>,
    /// The lowest and highest final holding of each seat, neither above `coins`.
    pub(super) ranges: Vec<(u64, u64)>,
    /// The most that each seat may hold after receiving, at most `coins`.
    pub(super) capacities: Vec<u64>,
    pub(super) receivers: Neighbours,
    pub(super) senders: Neighbours,
    /// The weight of each step, and the first of its cheapest links. Empty on a complete graph.
    links: AHashMap<Step, (u64, Option<usize>)>,
}

impl Model {
    /// `instance` must have passed [`check_supported`].
    pub(super) fn new(instance: &Instance<'_>, budget: &Budget) -> Result<Self, Error> {
        let (topology, seats) = (instance.topology(), instance.seat_count());
        let bytes = (seats + topology.link_count()).saturating_mul(BYTES_PER_ITEM);
        Meter::new(budget).check(Statistics::default().with_more_bytes(bytes))?;

        let coins = instance.total() as u64;
        let capped = |most: Option<i64>| most.map_or(coins, |most| coins.min(most as u64));
        let mut links = AHashMap::new();
        let (receivers, senders) = if topology.shape() == Shape::Complete {
            (Neighbours::complete(seats), Neighbours::complete(seats))
        } else {
            for step in instance.moves() {
                let offer = (instance.unit_cost(step).unwrap_or(u64::MAX), step.link());
                let best = links.entry((step.from(), step.to())).or_insert(offer);
                *best = offer.min(*best);
            }
            let most_moves = coins.saturating_mul(seats as u64 - 1);
            weigh(links.values_mut().map(|(cost, _)| cost).collect(), most_moves)?;
            let turned = links.keys().map(|&(from, to)| (to, from));
            (Neighbours::new(seats, links.keys().copied()), Neighbours::new(seats, turned))
        };
        let range = |seat| (instance.lowest(seat) as u64, capped(instance.highest(seat)));
        Ok(Self {
            shape: topology.shape(),
            coins,
            start: instance.holdings().iter().map(|&holding| holding as u64).collect(),
            ranges: (0..seats).map(range).collect(),
            capacities: (0..seats).map(|seat| capped(instance.capacity(seat))).collect(),
            receivers,
            senders,
            links,
        })
    }

    pub(super) fn seats(&self) -> usize {
        self.start.len()
    }

    /// What a step that the links allow adds to a path. It is at least 1.
    pub(super) fn weight(&self, step: Step) -> u64 {
        self.links.get(&step).map_or(1, |&(weight, _)| weight)
    }

    /// Each step with its weight, in no fixed order; none on a complete graph.
    pub(super) fn weights(&self) -> impl Iterator<Item = (Step, u64)> {
        self.links.iter().map(|(&step, &(weight, _))| (step, weight))
    }

    pub(super) fn is_two_way(&self) -> bool {
        self.receivers == self.senders
    }

    /// Whether some capacity can bar a move.
    pub(super) fn is_capped(&self) -> bool {
        self.capacities.iter().any(|&capacity| capacity < self.coins)
    }

    /// The most that any seat holds at the start beyond what it could have received, or 0.
    pub(super) fn greatest_overfill(&self) -> u64 {
        let overfull = self.start.iter().zip(&self.capacities).filter(|(held, most)| held > most);
        overfull.map(|(&held, _)| held).max().unwrap_or(0)
    }

    pub(super) fn meter<'a>(&self, budget: &'a Budget) -> Meter<'a> {
        Meter::new(budget).with_most_states(ways(self.seats(), self.coins))
    }

    pub(super) fn transfer(&self, (from, to): Step) -> Transfer {
        let transfer = Transfer::new(from, to, 1);
        let link = self.links.get(&(from, to)).and_then(|&(_, link)| link);
        link.map_or(transfer, |link| transfer.with_link(link))
    }
}

/// Refuses an instance whose cheapest plans are not its shortest sequences of positions or, for a
/// search that `weighs_moves`, its lightest.
pub(super) fn check_supported(instance: &Instance<'_>, weighs_moves: bool) -> Result<(), Error> {
    instance
        .require_features("search", &[Feature::Ranges, Feature::Capacities, Feature::Limits])?;
    let refuse = |cause: String| Err(Error::new(ErrorKind::Unsupported, cause));
    for (seat, &holding) in instance.holdings().iter().enumerate() {
        if holding < 0 || instance.lowest(seat) < 0 {
            let (name, verb) = (instance.named(seat), if holding < 0 { "is" } else { "may end" });
            return refuse(format!("search cannot take debts, and seat {name} {verb} in debt"));
        }
    }
    let mut first = None;
    for (number, link) in (1..).zip(instance.links()) {
        if link.from() == link.to() || link.limit() == Some(0) {
            continue;
        }
        for cost in link.cost().into_iter().chain(link.cost_back()) {
            // A shortest sequence sends no coin over a link twice, so a higher limit never binds.
            if let Some(limit) = link.limit().filter(|&limit| limit < instance.total() as u64) {
                return refuse(format!(
                    "search cannot track what a link has carried, and link {number} has a limit \
                     of {limit}"
                ));
            }
            let (first_number, first_cost): (usize, u64) = *first.get_or_insert((number, cost));
            if cost != first_cost && !weighs_moves {
                let which = match first_number == number {
                    true => format!("the two directions of link {number}"),
                    false => format!("links {first_number} and {number}"),
                };
                return refuse(format!(
                    "breadth-first search counts moves, and {which} differ in cost"
                ));
            }
        }
    }
    Ok(())
}
