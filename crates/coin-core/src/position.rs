//! The state part-way through a plan, and the rules for a legal transfer.

use std::cell::OnceCell;

use crate::error::cost_overflow;
use crate::wording::count;
use crate::{Error, ErrorKind, Instance, Link, Shape, Transfer};

/// What each seat holds, and each link has carried, after some transfers.
///
/// A transfer is legal when its link allows that direction and has the room, the sender is left
/// with at least 0 (or its lowest final holding, if that is negative), and the receiver stays
/// within its capacity.
///
/// ```
/// use coin_core::{Instance, Position, Topology, Transfer};
///
/// let instance = Instance::new(Topology::line(2)?, vec![2, 0])?;
/// let mut position = Position::start(&instance);
/// assert_eq!(position.moves().count(), 1);
/// position.apply(Transfer::new(0, 1, 1))?;
/// assert!(position.is_goal());
/// # Ok::<(), coin_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Position<'a> {
    instance: &'a Instance<'a>,
    holdings: Vec<i64>,
    /// Coins carried along and against each link that has a limit; empty if none has.
    carried: Vec<[u64; 2]>,
    /// The links sorted by their seats; built for the first transfer that names no link.
    by_seats: OnceCell<Vec<u32>>,
    cost: u128,
    steps: u64,
}

/// A link as one transfer uses it: `link.from` is the sender.
#[derive(Clone, Copy)]
pub(crate) struct Way {
    pub(crate) index: Option<usize>,
    pub(crate) back: bool,
    pub(crate) link: Link,
}

impl<'a> Position<'a> {
    /// The position before any transfer. Takes O(n) time and memory, and O(m) more with limits.
    pub fn start(instance: &'a Instance<'a>) -> Self {
        let topology = instance.topology();
        let limited = if topology.has_limits() { topology.link_count() } else { 0 };
        Self {
            instance,
            holdings: instance.holdings().to_vec(),
            carried: vec![[0; 2]; limited],
            by_seats: OnceCell::new(),
            cost: 0,
            steps: 0,
        }
    }

    /// What each seat holds now.
    pub fn holdings(&self) -> &[i64] {
        &self.holdings
    }

    /// The cost of the transfers so far.
    pub fn cost(&self) -> u128 {
        self.cost
    }

    /// Whether every seat is within its range. O(n).
    pub fn is_goal(&self) -> bool {
        self.instance.is_goal(&self.holdings)
    }

    /// The one-coin moves that are legal now.
    pub fn moves(&self) -> impl Iterator<Item = Transfer> + '_ {
        self.instance.moves().filter(|&step| self.outcome(step).is_ok())
    }

    /// Carries out a transfer, in O(1) if it names its link and O(log m) if not.
    ///
    /// An illegal one fails with [`ErrorKind::IllegalPlan`] and changes nothing.
    pub fn apply(&mut self, transfer: Transfer) -> Result<(), Error> {
        self.apply_on_way(transfer).map(|_| ())
    }

    pub(crate) fn apply_on_way(&mut self, transfer: Transfer) -> Result<Way, Error> {
        let (way, [left, received], cost) =
            self.outcome(transfer).map_err(|error| error.at_step(self.steps))?;
        self.holdings[transfer.from()] = left;
        self.holdings[transfer.to()] = received;
        if let (Some(index), Some(_)) = (way.index, way.link.limit) {
            self.carried[index][usize::from(way.back)] += transfer.amount();
        }
        self.cost = cost;
        self.steps += 1;
        Ok(way)
    }

    /// Coins carried so far; counted only on a link with a limit.
    pub(crate) fn carried(&self, index: usize, back: bool) -> u128 {
        self.carried.get(index).map_or(0, |carried| carried[usize::from(back)].into())
    }

    /// The way taken, the two new holdings and the new cost.
    fn outcome(&self, transfer: Transfer) -> Result<(Way, [i64; 2], u128), Error> {
        let (instance, from, to) = (self.instance, transfer.from(), transfer.to());
        let (way, cost) = self.way(transfer)?;
        let amount = transfer.amount();
        let refuse = |seat: usize, reason: String| {
            let (name, held) = (instance.seat_name(seat), count(self.holdings[seat], "coin"));
            Err(Error::illegal(format!("seat {name} holds {held} and {reason}"))
                .at_seats(vec![seat]))
        };
        let floor = instance.floor(from);
        let Some(left) = self.holdings[from].checked_sub_unsigned(amount).filter(|&h| h >= floor)
        else {
            return refuse(from, format!("cannot send {amount}"));
        };
        let received = i128::from(self.holdings[to]) + i128::from(amount);
        if let Some(capacity) = instance.capacity(to).filter(|&c| c == 0 || received > c.into()) {
            return refuse(to, format!("cannot receive {amount}: its capacity is {capacity}"));
        }
        let received = i64::try_from(received).map_err(|_| {
            let message = format!("seat {} would hold 2^63 coins or more", instance.seat_name(to));
            Error::new(ErrorKind::Overflow, message)
        })?;
        let cost = self.cost.checked_add(u128::from(cost) * u128::from(amount));
        Ok((way, [left, received], cost.ok_or_else(cost_overflow)?))
    }

    /// The cheapest usable way for a transfer, and its cost per coin.
    fn way(&self, transfer: Transfer) -> Result<(Way, u64), Error> {
        let (topology, from, to) = (self.instance.topology(), transfer.from(), transfer.to());
        let name = |seat| self.instance.seat_name(seat);
        if from.max(to) >= topology.seat_count() {
            return Err(Error::illegal(format!("there is no seat {}", name(from.max(to)))));
        }
        if from == to {
            return Err(Error::illegal(format!("seat {} cannot send to itself", name(from))));
        }
        let named;
        let candidates = match transfer.link() {
            Some(index) if index >= topology.link_count() => {
                return Err(Error::illegal(format!("there is no link {}", index as u128 + 1)));
            }
            Some(index) => {
                named = [index as u32];
                &named[..]
            }
            None if topology.shape() == Shape::Complete => {
                let cost = topology.uniform_cost().unwrap_or(0);
                let way = Way { index: None, back: false, link: Link::new(from, to, cost) };
                return Ok((way, cost));
            }
            None => self.links_between(from, to),
        };
        let usable =
            candidates.iter().filter_map(|&index| self.over(index as usize, transfer).ok());
        match (usable.min_by_key(|&(_, cost)| cost), candidates) {
            (Some(cheapest), _) => Ok(cheapest),
            (None, [only]) => self.over(*only as usize, transfer),
            (None, []) => {
                Err(Error::illegal(format!("no link joins seats {} and {}", name(from), name(to))))
            }
            (None, _) => Err(Error::illegal(format!(
                "no link from seat {} to seat {} has room for {}",
                name(from),
                name(to),
                count(transfer.amount(), "coin"),
            ))),
        }
    }

    fn over(&self, index: usize, transfer: Transfer) -> Result<(Way, u64), Error> {
        let link = self.instance.topology().link(index);
        let back = link.from != transfer.from();
        let link = link.turned(back);
        let refuse = |reason: String| {
            let [from, to] = [transfer.from(), transfer.to()].map(|s| self.instance.seat_name(s));
            let message = format!("link {} {reason} from seat {from} to seat {to}", index + 1);
            Err(Error::illegal(message).at_links(vec![index]))
        };
        if (link.from, link.to) != (transfer.from(), transfer.to()) {
            return refuse("does not lead".into());
        }
        let Some(cost) = link.cost else {
            return refuse("is one-way and does not lead".into());
        };
        let load = self.carried(index, back) + u128::from(transfer.amount());
        if let Some(limit) = link.limit.filter(|_| !link.has_room(load)) {
            return refuse(format!("has limit {limit} and cannot carry {}", count(load, "coin")));
        }
        Ok((Way { index: Some(index), back, link }, cost))
    }

    fn links_between(&self, a: usize, b: usize) -> &[u32] {
        let topology = self.instance.topology();
        let unordered = |[a, b]: [usize; 2]| (a.min(b), a.max(b));
        let key = |&index: &u32| unordered(topology.link_ends(index as usize));
        let sorted = self.by_seats.get_or_init(|| {
            let mut links: Vec<u32> = (0..topology.link_count() as u32).collect();
            links.sort_by_key(key);
            links
        });
        let wanted = unordered([a, b]);
        let rest = &sorted[sorted.partition_point(|index| key(index) < wanted)..];
        &rest[..rest.partition_point(|index| key(index) == wanted)]
    }
}
