//! The seats of a ring or line in order, however its links were listed.
//!
//! Places count along the cycle, and the passage at a place leads to the next place. A line is a
//! cycle whose last passage is closed.

mod prices;
mod weighted_median;

use coin_core::{Error, Instance, Plan, Shape};

pub(crate) use self::weighted_median::weighted_median;
use crate::passage::Passage;
use crate::supply::Terms;

const NO_LINK: u32 = u32::MAX;

/// A seat, and the link that leads on from it.
#[derive(Clone, Copy, Debug)]
struct Stop {
    seat: u32,
    link: u32,
    turned: bool,
}

impl Stop {
    #[inline(always)]
    fn passage(self, instance: &Instance<'_>) -> Passage {
        match self.link {
            NO_LINK => Passage::CLOSED,
            link => Passage::new(instance.link(link as usize), self.turned),
        }
    }
}

#[derive(Debug)]
pub(crate) struct Cycle<'a> {
    pub(crate) instance: &'a Instance<'a>,
    /// Empty where places, seats and links are numbered alike.
    stops: Vec<Stop>,
    /// One for each stop. Solvers make several laps, and a table's links may lie in any order.
    passages: Vec<Passage>,
}

impl<'a> Cycle<'a> {
    /// Recognises a ring, or says how the instance differs from one.
    pub(crate) fn ring(instance: &'a Instance<'a>) -> Result<Self, String> {
        let topology = instance.topology();
        let line = topology.link_count() + 1 == topology.seat_count();
        if line && topology.shape() != Shape::Ring && topology.shape() != Shape::Complete {
            return Err("there are fewer links than seats, as in a line or tree".to_owned());
        }
        Self::ring_or_line(instance)
    }

    /// Recognises a ring or line, or says how the instance differs from one.
    pub(crate) fn ring_or_line(instance: &'a Instance<'a>) -> Result<Self, String> {
        let stops = match instance.topology().shape() {
            Shape::Ring | Shape::Line => Vec::new(),
            Shape::Complete => return Err("the shape is complete".to_owned()),
            _ => walk(instance)?,
        };
        let passages = stops.iter().map(|stop| stop.passage(instance)).collect();
        Ok(Self { instance, stops, passages })
    }

    pub(crate) fn len(&self) -> usize {
        self.instance.seat_count()
    }

    /// Whether places, seats and links are numbered alike.
    pub(crate) fn is_in_order(&self) -> bool {
        self.stops.is_empty()
    }

    #[inline(always)]
    pub(crate) fn seat(&self, place: usize) -> usize {
        self.stop(place).seat as usize
    }

    #[inline(always)]
    pub(crate) fn passage(&self, place: usize) -> Passage {
        // A closure here would not be inlined, which costs a long ring a tenth of its time.
        match self.passages.get(place) {
            Some(&passage) => passage,
            None => self.stop(place).passage(self.instance),
        }
    }

    pub(crate) fn passages(&self) -> impl Iterator<Item = Passage> {
        (0..self.len()).map(|place| self.passage(place))
    }

    #[inline(always)]
    pub(crate) fn terms(&self, place: usize) -> Terms {
        Terms::of(self.instance, self.seat(place))
    }

    /// The error for a stretch of places that cannot be served.
    pub(crate) fn blockage(&self, places: impl IntoIterator<Item = usize>) -> Error {
        let seats: Vec<usize> = places.into_iter().map(|place| self.seat(place)).collect();
        self.instance.blockage(&seats)
    }

    /// The plan, with prices, for cheapest `flows` given by place.
    pub(crate) fn plan(self, flows: Vec<i64>) -> Result<Plan<'a>, Error> {
        let prices = prices::prices(&self, &flows);
        self.priced_plan(flows, prices)
    }

    /// The plan for `flows` and `prices` given by place.
    pub(crate) fn priced_plan(
        mut self,
        flows: Vec<i64>,
        prices: Vec<i128>,
    ) -> Result<Plan<'a>, Error> {
        self.passages = Vec::new();
        let mut link_flows = vec![0; self.instance.topology().link_count()];
        let mut seat_prices = vec![0; self.len()];
        for (place, price) in prices.into_iter().enumerate() {
            let Stop { seat, link, turned } = self.stop(place);
            seat_prices[seat as usize] = price;
            if link != NO_LINK {
                link_flows[link as usize] = if turned { -flows[place] } else { flows[place] };
            }
        }
        // Ordering the transfers takes memory of its own.
        drop((self.stops, flows));
        Plan::from_flows(self.instance, link_flows, seat_prices)
    }

    #[inline(always)]
    fn stop(&self, place: usize) -> Stop {
        self.stops.get(place).copied().unwrap_or_else(|| {
            let linked = place < self.instance.topology().link_count();
            let link = if linked { place as u32 } else { NO_LINK };
            Stop { seat: place as u32, link, turned: false }
        })
    }
}

/// Follows the links from an end of the line, or else from the first seat.
fn walk(instance: &Instance<'_>) -> Result<Vec<Stop>, String> {
    let (seats, links) = (instance.seat_count(), instance.topology().link_count());
    if links > seats {
        return Err("there are more links than seats".to_owned());
    }
    // Each seat's two ways out, as the link and the seat that it leads to.
    let mut exits = vec![[(NO_LINK, 0); 2]; seats];
    for (index, link) in instance.links().enumerate() {
        if link.from() == link.to() {
            return Err(format!("link {} joins a seat to itself", index + 1));
        }
        for (seat, other) in [(link.from(), link.to()), (link.to(), link.from())] {
            let Some(free) = exits[seat].iter_mut().find(|exit| exit.0 == NO_LINK) else {
                return Err(format!("seat {} has more than two links", instance.named(seat)));
            };
            *free = (index as u32, other as u32);
        }
    }
    let first = exits.iter().position(|exits| exits[1].0 == NO_LINK).unwrap_or(0);
    let mut stops = Vec::with_capacity(seats);
    let (mut seat, mut entry) = (first, exits[first][1].0);
    loop {
        let (link, next) = exits[seat][usize::from(exits[seat][0].0 == entry)];
        let turned = link != NO_LINK && instance.link(link as usize).from() != seat;
        stops.push(Stop { seat: seat as u32, link, turned });
        (seat, entry) = (next as usize, link);
        if link == NO_LINK || seat == first {
            break;
        }
    }
    if stops.len() < seats {
        return Err("the links do not join all the seats".to_owned());
    }
    Ok(stops)
}
