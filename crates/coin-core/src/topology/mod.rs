//! Which seats are joined, and at what cost.

mod lattice;
mod matrix;
mod pairs;
mod places;
mod points;

use std::sync::Arc;

pub use self::matrix::Matrix;
pub use self::pairs::{Measure, Pairs};
pub use self::points::{Distance, Points};
use crate::per_item::PerItem;
use crate::wording::count;
use crate::{Decimal, Error, ErrorKind, Link};

/// Seats and links are stored in 32 bits, and a grid has almost two links a seat.
const MAX_SEATS: usize = i32::MAX as usize;
const MAX_COST: u64 = i64::MAX as u64;
const MAX_DECIMALS: u32 = 36;
/// Stands for "not allowed" among costs and for "none" among limits.
const ABSENT: u64 = u64::MAX;
/// Stands, among the costs back, for whatever the link costs forward.
const AS_FORWARD: u64 = u64::MAX - 1;

/// How a [`Topology`] was described.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// Link `i` joins seat `i` to the next seat, and the last seat to the first.
    Ring,
    /// Link `i` joins seat `i` to seat `i + 1`.
    Line,
    /// Seats row by row; the links within rows, then those between rows.
    Grid,
    /// Every seat reaches every other directly, at one cost. There are no numbered links.
    Complete,
    /// Links given one by one.
    Graph,
    /// A given cost for each pair of seats. There are no numbered links, and no relays.
    Matrix,
    /// Every seat reaches every other at their distance. There are no numbered links, and no relays.
    Points,
}

/// Seats and the links between them: from 1 to 2^31 − 1 seats, with costs below 2^63.
///
/// Only a [`graph`](Self::graph), a [`matrix`](Self::matrix) or costs that differ take memory per
/// link, and clones share it.
///
/// ```
/// use coin_core::Topology;
///
/// let ring = Topology::ring(3)?.with_costs(vec![1, 5, 2])?.one_way();
/// let last = ring.link(2);
/// assert_eq!((last.from(), last.to(), last.cost(), last.cost_back()), (2, 0, Some(2), None));
/// # Ok::<(), coin_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Topology {
    shape: Shape,
    seats: usize,
    columns: usize,
    /// Only a graph has them.
    ends: Option<Arc<Vec<[u32; 2]>>>,
    costs: PerItem<u64>,
    costs_back: PerItem<u64>,
    limits: PerItem<u64>,
    pairs: Option<Pairs>,
    cost_decimals: u32,
}

impl Topology {
    /// A ring at unit cost. One seat has no link, and two seats have two.
    pub fn ring(seats: usize) -> Result<Self, Error> {
        Self::regular(Shape::Ring, seats)
    }

    /// A line at unit cost.
    pub fn line(seats: usize) -> Result<Self, Error> {
        Self::regular(Shape::Line, seats)
    }

    /// A grid at unit cost.
    pub fn grid(rows: usize, columns: usize) -> Result<Self, Error> {
        Ok(Self { columns, ..Self::regular(Shape::Grid, rows.saturating_mul(columns))? })
    }

    /// Seats that all reach each other at unit cost.
    pub fn complete(seats: usize) -> Result<Self, Error> {
        Self::regular(Shape::Complete, seats)
    }

    /// Any graph, connected or not. Parallel links stay distinct, and a loop is never used.
    pub fn graph(seats: usize, links: impl IntoIterator<Item = Link>) -> Result<Self, Error> {
        let mut graph = Self::regular(Shape::Graph, seats)?;
        let mut ends = Vec::new();
        let (mut costs, mut costs_back, mut limits) = (Vec::new(), Vec::new(), Vec::new());
        for (index, link) in links.into_iter().enumerate() {
            if link.from.max(link.to) >= seats {
                let (number, seats) = (index + 1, count(seats, "seat"));
                let message = format!("link {number} names a seat outside the {seats}");
                return Err(Error::invalid(message).at_links(vec![index]));
            }
            if index == MAX_SEATS {
                return Err(Error::invalid(format!("a graph has at most {MAX_SEATS} links")));
            }
            check_cost(index, link.cost.max(link.cost_back).unwrap_or(0))?;
            ends.push([link.from as u32, link.to as u32]);
            costs.push(link.cost.unwrap_or(ABSENT));
            costs_back.push(match link.cost_back {
                None => ABSENT,
                back if back == link.cost => AS_FORWARD,
                Some(back) => back,
            });
            limits.push(link.limit.unwrap_or(ABSENT));
        }
        if !ends.is_empty() {
            graph.ends = Some(Arc::new(ends));
            graph.costs_back = PerItem::from_each(costs_back);
            graph.costs = PerItem::from_each(costs);
            graph.limits = PerItem::from_each(limits);
        }
        Ok(graph)
    }

    fn regular(shape: Shape, seats: usize) -> Result<Self, Error> {
        if !(1..=MAX_SEATS).contains(&seats) {
            return Err(Error::invalid(format!("there must be from 1 to {MAX_SEATS} seats")));
        }
        Ok(Self {
            shape,
            seats,
            columns: seats,
            ends: None,
            costs: PerItem::Same(1),
            costs_back: PerItem::Same(AS_FORWARD),
            pairs: None,
            limits: PerItem::Same(ABSENT),
            cost_decimals: 0,
        })
    }

    /// Sets the cost per coin of each link, or of all with one value. It serves both directions
    /// of a link unless its way back has been set apart, and opens no direction that is closed.
    pub fn with_costs(self, costs: Vec<u64>) -> Result<Self, Error> {
        let mut costs = self.checked_costs(costs)?;
        if self.costs.stored().contains(&ABSENT) {
            let cost = |link| if self.costs.get(link) == ABSENT { ABSENT } else { costs.get(link) };
            costs = PerItem::from_each((0..self.link_count()).map(cost).collect());
        }
        Ok(Self { costs, ..self })
    }

    /// Sets the cost per coin against the direction of each link. Not for [`Shape::Complete`].
    pub fn with_costs_back(self, costs: Vec<u64>) -> Result<Self, Error> {
        if self.shape == Shape::Complete {
            return Err(Error::invalid("a complete graph has one cost, the same both ways"));
        }
        Ok(Self { costs_back: self.checked_costs(costs)?, ..self })
    }

    /// Lets coins travel only in the direction of each link. A shape that numbers no links has one
    /// each way between any two seats, so it stays as it is.
    #[must_use]
    pub fn one_way(self) -> Self {
        if self.has_numbered_links() {
            Self { costs_back: PerItem::Same(ABSENT), ..self }
        } else {
            self
        }
    }

    /// Records that costs, and so totals and prices, count units of 10^−`decimals`, up to 36.
    /// Solvers work on the whole numbers; only reading and writing use this.
    pub fn with_cost_decimals(self, decimals: u32) -> Result<Self, Error> {
        if decimals > MAX_DECIMALS {
            return Err(Error::invalid(format!("costs have at most {MAX_DECIMALS} decimals")));
        }
        Ok(Self { cost_decimals: decimals, ..self })
    }

    /// The same costs, counted in units of 10^−`decimals` if that is finer than now.
    pub(crate) fn with_finer_costs(self, decimals: u32) -> Result<Self, Error> {
        let Some(power @ 1..) = decimals.checked_sub(self.cost_decimals) else { return Ok(self) };
        let mut topology = self.with_cost_decimals(decimals)?;
        let factor = 10_u64.checked_pow(power).ok_or_else(too_dear)?;
        let finer = |cost: u64| match cost {
            ABSENT | AS_FORWARD => Some(cost),
            _ => cost.checked_mul(factor).filter(|&cost| cost <= MAX_COST),
        };
        topology.costs = topology.costs.try_map(finer).ok_or_else(too_dear)?;
        topology.costs_back = topology.costs_back.try_map(finer).ok_or_else(too_dear)?;
        topology.pairs = topology.pairs.map(|pairs| pairs.scaled(factor, factor)).transpose()?;
        Ok(topology)
    }

    fn checked_costs(&self, costs: Vec<u64>) -> Result<PerItem<u64>, Error> {
        if self.pairs.is_some() {
            return Err(Error::invalid("a matrix or points give their own costs; set a rate"));
        }
        if self.shape == Shape::Complete && costs.len() != 1 {
            return Err(Error::invalid("a complete graph takes one cost for all its links"));
        }
        costs.iter().enumerate().try_for_each(|(link, &cost)| check_cost(link, cost))?;
        PerItem::new(costs, "cost", self.link_count(), "link")
    }

    /// How the topology was described. A ring given link by link is a [`Shape::Graph`].
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The number of seats.
    #[inline]
    pub fn seat_count(&self) -> usize {
        self.seats
    }

    /// Whether links have numbers. If not, seats send straight to each other, at their
    /// [`pair_cost`](Self::pair_cost).
    #[inline]
    pub fn has_numbered_links(&self) -> bool {
        !matches!(self.shape, Shape::Complete | Shape::Matrix | Shape::Points)
    }

    /// The number of links; 0 for a shape that numbers none.
    #[inline]
    pub fn link_count(&self) -> usize {
        match self.shape {
            Shape::Ring if self.seats > 1 => self.seats,
            Shape::Ring | Shape::Line => self.seats - 1,
            Shape::Grid => self.links_within_rows() + self.seats - self.columns,
            Shape::Complete | Shape::Matrix | Shape::Points => 0,
            Shape::Graph => self.given_ends().len(),
        }
    }

    /// The seats in each row of a grid; `None` for other shapes.
    pub fn column_count(&self) -> Option<usize> {
        (self.shape == Shape::Grid).then_some(self.columns)
    }

    /// Link number `index`, in O(1). [`Instance::link`](crate::Instance::link) also honours
    /// closed seats.
    ///
    /// # Panics
    ///
    /// If `index` is not below [`link_count`](Self::link_count).
    #[inline(always)]
    pub fn link(&self, index: usize) -> Link {
        assert!(index < self.link_count(), "there is no link at index {index}");
        let [from, to] = self.link_ends(index);
        let present = |value: u64| (value != ABSENT).then_some(value);
        let (cost, back) = (self.costs.get(index), self.costs_back.get(index));
        Link {
            from,
            to,
            cost: present(cost),
            cost_back: present(if back == AS_FORWARD { cost } else { back }),
            limit: present(self.limits.get(index)),
        }
    }

    /// The cost per coin, if it is the same on every link and in every allowed direction; never
    /// for a matrix or points. O(1).
    pub fn uniform_cost(&self) -> Option<u64> {
        let cost = self.costs.same().filter(|&cost| cost != ABSENT && self.pairs.is_none())?;
        [cost, ABSENT, AS_FORWARD].contains(&self.costs_back.same()?).then_some(cost)
    }

    /// Whether every numbered link allows both directions. O(1) unless the costs differ.
    pub fn is_two_way(&self) -> bool {
        [&self.costs, &self.costs_back].iter().all(|costs| !costs.stored().contains(&ABSENT))
    }

    /// Whether any link has a limit. O(1).
    pub fn has_limits(&self) -> bool {
        self.limits.same() != Some(ABSENT)
    }

    /// Costs, totals and prices count units of 10 to the minus this.
    pub fn cost_decimals(&self) -> u32 {
        self.cost_decimals
    }

    /// A cost or a total in those units, as the number that it stands for.
    pub fn decimal_cost(&self, units: u128) -> Decimal {
        Decimal::unsigned(units, self.cost_decimals)
    }

    /// No link costs more.
    pub(crate) fn dearest(&self) -> u128 {
        let costs = self.costs.stored().iter().chain(self.costs_back.stored());
        let of_links =
            || costs.filter(|&&cost| cost <= MAX_COST).max().map_or(0, |&cost| cost.into());
        self.pairs.as_ref().map_or_else(of_links, Pairs::dearest)
    }

    #[inline]
    fn given_ends(&self) -> &[[u32; 2]] {
        self.ends.as_deref().map_or(&[], Vec::as_slice)
    }

    #[inline]
    pub(crate) fn link_ends(&self, index: usize) -> [usize; 2] {
        match self.shape {
            Shape::Graph => self.given_ends()[index].map(|seat| seat as usize),
            Shape::Grid => match index.checked_sub(self.links_within_rows()) {
                Some(seat) => [seat, seat + self.columns],
                None => {
                    let seat = index + index / (self.columns - 1);
                    [seat, seat + 1]
                }
            },
            _ => [index, if index + 1 == self.seats { 0 } else { index + 1 }],
        }
    }

    #[inline]
    fn links_within_rows(&self) -> usize {
        self.seats - self.seats / self.columns
    }
}

fn check_cost(link: usize, cost: u64) -> Result<(), Error> {
    if cost <= MAX_COST {
        return Ok(());
    }
    let message = format!("the cost of link {} is 2^63 or more; use larger units", link + 1);
    Err(Error::new(ErrorKind::Overflow, message).at_links(vec![link]))
}

/// A cost or a price as a whole number of units of 10^−`decimals`.
pub(crate) fn in_units(cost: Decimal, decimals: u32) -> Result<u64, Error> {
    if cost < Decimal::default() {
        return Err(Error::invalid(format!("the cost {cost} is negative; use 0 or more")));
    }
    let units = cost.units(decimals).and_then(|units| i64::try_from(units).ok());
    units.map(i64::unsigned_abs).ok_or_else(too_dear)
}

fn too_dear() -> Error {
    let message = "in the finest unit that any cost needs, another is 2^63 or more; use fewer \
                   decimal places, or a larger unit";
    Error::new(ErrorKind::Overflow, message)
}
