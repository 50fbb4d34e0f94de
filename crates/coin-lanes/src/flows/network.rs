//! The one network of all products, in which the budget of coins moved is the limit of an edge.
//!
//! Every coin that leaves its seat comes from a source, and ends in a sink. One edge leads from the
//! sink back to the source. Where every sender reaches every receiver, a hub stands in for the
//! lanes until their costs matter.

use coin_core::internal::{Window, widest_window, window};
use coin_core::{Budget, Error, Instance, Lane, Problem, Progress, Shape};

use crate::model::{supply, too_large};

const SOURCE: usize = 0;
const SINK: usize = 1;
const EDGE_BYTES: usize = 300;

/// What a seat may do without relays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    /// Any of the others, and even a mix of them that is not legal.
    Open,
    Sends,
    Receives,
    /// Both, within its range.
    Within,
}

/// A stretch of holdings below a seat's target.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shortfall {
    pub(super) target: i64,
    /// The coins missing while the edge is empty.
    pub(super) before: i64,
    /// 1 if each coin on the edge adds to that, and else -1.
    pub(super) sign: i64,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Role {
    Plain,
    Short(Shortfall),
    Lane {
        product: u32,
        lane: Lane,
    },
    /// From a seat to its product's hub if `sends`, and else back.
    Spoke {
        product: u32,
        seat: u32,
        sends: bool,
    },
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub(super) ends: [usize; 2],
    pub(super) range: [i64; 2],
    pub(super) cost: i64,
    pub(super) flow: i64,
    pub(super) role: Role,
}

#[derive(Debug)]
pub(super) struct Network<'a> {
    pub(super) problem: &'a Problem,
    pub(super) nodes: usize,
    pub(super) edges: Vec<Edge>,
    /// More than any edge can carry.
    pub(super) plenty: i64,
}

impl<'a> Network<'a> {
    /// `parts` has one for each seat of each product in turn.
    pub(super) fn new(
        problem: &'a Problem,
        parts: &[Part],
        budget: &Budget,
    ) -> Result<Self, Error> {
        let coins: i128 = problem.products().iter().map(|it| supply(it.instance())).sum();
        let plenty =
            i64::try_from(coins + 1).ok().filter(|&it| it < 1 << 61).ok_or_else(too_large)?;
        let mut network = Self { problem, nodes: 2, edges: Vec::new(), plenty };
        let most = problem.max_moved().map_or(plenty, |most| most.min(plenty as u64) as i64);
        network.add([SINK, SOURCE], [0, most], 0, Role::Plain);
        for (product, parts) in parts.chunks(problem.seat_count()).enumerate() {
            network.add_product(product, parts, budget)?;
        }
        Ok(network)
    }

    pub(super) fn add(&mut self, ends: [usize; 2], range: [i64; 2], cost: i64, role: Role) {
        self.edges.push(Edge { ends, range, cost, flow: 0, role });
    }

    /// A cost of a product's instance, in the unit of the problem.
    pub(super) fn scaled(&self, product: usize, cost: u64) -> Result<i64, Error> {
        let cost = cost.checked_mul(self.problem.cost_factor(product));
        cost.and_then(|cost| i64::try_from(cost).ok()).ok_or_else(too_large)
    }

    fn add_product(
        &mut self,
        product: usize,
        parts: &[Part],
        budget: &Budget,
    ) -> Result<(), Error> {
        let instance = self.problem.instance(product);
        let (first, seats, topology) = (self.nodes, instance.seat_count(), instance.topology());
        let receiver = |seat: usize| first + instance.receiving_node(seat);
        self.nodes += instance.price_count();
        let mut sides = Vec::with_capacity(seats);
        for (seat, &part) in parts.iter().enumerate() {
            let [sends, receives] =
                self.add_seat(product, seat, part, [first + seat, receiver(seat)])?;
            let is_open = instance.capacity(seat) != Some(0);
            let passes = instance.allows_relays() && topology.has_numbered_links();
            sides.push([sends || passes, (receives || passes) && is_open]);
        }
        let has_hub = match topology.shape() {
            Shape::Complete | Shape::Points => true,
            Shape::Matrix => joins_all(instance, &mut sides),
            _ => false,
        };
        let lanes = if has_hub || topology.has_numbered_links() {
            2 * (seats + topology.link_count())
        } else {
            seats * seats
        };
        let progress = Progress::new("products", product as u64);
        budget.check_memory(((self.edges.len() + lanes) * EDGE_BYTES) as u64, progress)?;
        budget.check(progress)?;
        if has_hub {
            let (hub, cost) =
                (self.nodes, self.scaled(product, topology.uniform_cost().unwrap_or(0))?);
            self.nodes += 1;
            for (seat, [sends, receives]) in sides.into_iter().enumerate() {
                let role =
                    |sends| Role::Spoke { product: product as u32, seat: seat as u32, sends };
                if sends {
                    self.add([first + seat, hub], [0, self.plenty], cost, role(true));
                }
                if receives {
                    self.add([hub, receiver(seat)], [0, self.plenty], 0, role(false));
                }
            }
            return Ok(());
        }
        for step in instance.moves().filter(|it| sides[it.from()][0] && sides[it.to()][1]) {
            let limit = step.link().and_then(|link| topology.link(link).limit());
            let most = limit.map_or(self.plenty, |limit| limit.min(self.plenty as u64) as i64);
            let cost = self.scaled(product, instance.unit_cost(step).unwrap_or(0))?;
            let lane = Lane::new(step.from(), step.to(), step.link(), None);
            let role = Role::Lane { product: product as u32, lane };
            self.add([first + step.from(), receiver(step.to())], [0, most], cost, role);
        }
        Ok(())
    }

    /// Adds an edge for each stretch of holdings that has one price. Returns whether the seat may
    /// send, and whether it may receive.
    fn add_seat(
        &mut self,
        product: usize,
        seat: usize,
        part: Part,
        nodes: [usize; 2],
    ) -> Result<[bool; 2], Error> {
        let instance = self.problem.instance(product);
        let half = |node| {
            if instance.is_fair() && !instance.allows_relays() {
                widest_window(instance, node)
            } else {
                window(instance, node)
            }
        };
        let halves = [half(seat), half(instance.receiving_node(seat))];
        let start = i128::from(instance.holdings()[seat]);
        let wide = |end: Option<i64>| end.map_or(start + i128::from(self.plenty), i128::from);
        let (low, high) = (i128::from(instance.lowest(seat)), wide(instance.highest(seat)));
        let ends = halves.map(|Window { least, most, .. }| [i128::from(least), wide(most)]);
        // Coins that pass through a seat within its range are not moved twice.
        let middle = (!instance.allows_relays() && low < start && start < high).then(|| {
            self.add([SOURCE, self.nodes], [0, self.plenty], 0, Role::Plain);
            self.add([self.nodes, SINK], [0, self.plenty], 0, Role::Plain);
            self.nodes += 1;
            self.nodes - 1
        });
        let mut sides = [false; 2];
        for (side, sign) in [(0, 1), (1, -1)] {
            // Distances from the start, in the direction of this side.
            let away = |held: i128| ((start - held) * sign).clamp(0, self.plenty.into()) as i64;
            let (must, may) = (away(ends[side][1 - side]), away(ends[side][side]));
            let may = match (part, side) {
                (Part::Sends, 1) | (Part::Receives, 0) => must,
                (Part::Within, _) => may.min(away([low, high][side])).max(must),
                _ => may,
            };
            let mut cuts = [0, must, away(low).min(may), away(high).min(may), may];
            cuts.sort_unstable();
            for pair in cuts.windows(2).filter(|pair| pair[0] < pair[1]) {
                let (held, size) = (start - i128::from(pair[0]) * sign, pair[1] - pair[0]);
                let inside = 2 * held - sign;
                let (is_short, is_over) = (inside < 2 * low, inside > 2 * high);
                let price = |applies: bool, price: Option<u64>| {
                    self.scaled(product, price.filter(|_| applies).unwrap_or(0))
                };
                let cost = price(is_short, instance.shortage_price(seat))?
                    - price(is_over, instance.excess_price(seat))?;
                let is_forced = pair[1] <= must;
                let role = match is_short && !is_forced {
                    true => Role::Short(Shortfall {
                        target: low as i64,
                        before: (low - held) as i64,
                        sign: sign as i64,
                    }),
                    false => Role::Plain,
                };
                let store =
                    middle.filter(|_| !is_short && !is_over).unwrap_or([SOURCE, SINK][side]);
                let ends = if side == 0 { [store, nodes[0]] } else { [nodes[1], store] };
                self.add(ends, [if is_forced { size } else { 0 }, size], cost * sign as i64, role);
                sides[side] = true;
            }
        }
        Ok(sides)
    }
}

/// Whether a matrix links every seat that sends with every other that receives, once those without
/// any link are struck from `sides`.
fn joins_all(instance: &Instance<'_>, sides: &mut [[bool; 2]]) -> bool {
    let is_linked = |from, to| instance.topology().pair_cost(from, to).is_some();
    let seats = 0..sides.len();
    for (seat, [sends, receives]) in sides.iter_mut().enumerate() {
        *sends &= seats.clone().any(|to| is_linked(seat, to));
        *receives &= seats.clone().any(|from| is_linked(from, seat));
    }
    let serves_all =
        |from| seats.clone().all(|to| from == to || !sides[to][1] || is_linked(from, to));
    seats.clone().filter(|&from| sides[from][0]).all(serves_all)
}
