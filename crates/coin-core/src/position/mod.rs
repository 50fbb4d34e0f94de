//! The state part-way through a plan, and the rules for a legal transfer.

mod cheapest;

use std::cell::OnceCell;

use self::cheapest::Cheapest;
use crate::error::cost_overflow;
use crate::instance::widest_window;
use crate::{Error, ErrorKind, Instance, Link, Transfer};

/// What each seat holds, and each link has carried, after some transfers.
///
/// A transfer is legal when its link allows that direction and has the room, the sender is left
/// with at least 0 (or its lowest final holding, if that is negative), and the receiver stays
/// within its capacity. Without relays, each must also keep
/// [that rule](crate::InstanceBuilder::with_relays).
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
    /// What each seat has sent; empty if seats may relay.
    sent: Vec<u64>,
    /// Built for the first transfer that names no link.
    cheapest: OnceCell<Cheapest>,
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
            sent: vec![0; instance.price_count() - instance.seat_count()],
            cheapest: OnceCell::new(),
            cost: 0,
            steps: 0,
        }
    }

    /// What each seat holds now.
    pub fn holdings(&self) -> &[i64] {
        &self.holdings
    }

    /// The cost of the transfers so far, without any price on shortage or excess.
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
            let carried = &mut self.carried[index][usize::from(way.back)];
            *carried += transfer.amount();
            if let Some(cheapest) = self.cheapest.get_mut() {
                cheapest.update(self.instance.topology(), index, way.back, *carried);
            }
        }
        if let Some(sent) = self.sent.get_mut(transfer.from()) {
            *sent += transfer.amount();
        }
        self.cost = cost;
        self.steps += 1;
        Ok(way)
    }

    /// Coins carried so far; counted only on a link with a limit.
    pub(crate) fn carried(&self, index: usize, back: bool) -> u128 {
        self.carried.get(index).map_or(0, |carried| carried[usize::from(back)].into())
    }

    /// What a node holds now: a seat, or its sending or receiving half.
    pub(crate) fn held_at(&self, node: usize) -> i128 {
        node_holding(self.instance, node, &self.holdings, &self.sent)
    }

    /// The way taken, the two new holdings and the new cost.
    fn outcome(&self, transfer: Transfer) -> Result<(Way, [i64; 2], u128), Error> {
        let (instance, from, to) = (self.instance, transfer.from(), transfer.to());
        let (way, cost) = self.way(transfer)?;
        let amount = transfer.amount();
        let refuse = |seat: usize, reason: String| {
            let (name, held) = (instance.named(seat), instance.coins(self.holdings[seat]));
            Err(Error::illegal(format!("seat {name} holds {held} and {reason}"))
                .at_seats(vec![seat]))
        };
        let floor = instance.floor(from);
        let Some(left) = self.holdings[from].checked_sub_unsigned(amount).filter(|&h| h >= floor)
        else {
            return refuse(from, format!("cannot send {}", instance.amount(amount)));
        };
        let received = i128::from(self.holdings[to]) + i128::from(amount);
        if let Some(capacity) = instance.capacity(to).filter(|&c| c == 0 || received > c.into()) {
            let (amount, capacity) = (instance.amount(amount), instance.amount(capacity));
            return refuse(to, format!("cannot receive {amount}: its capacity is {capacity}"));
        }
        self.check_relays(transfer)?;
        let received = i64::try_from(received).map_err(|_| {
            let message = format!("seat {} would hold 2^63 coins or more", instance.named(to));
            Error::new(ErrorKind::Overflow, message)
        })?;
        let cost = self.cost.checked_add(u128::from(cost) * u128::from(amount));
        Ok((way, [left, received], cost.ok_or_else(cost_overflow)?))
    }

    /// Without relays, each seat must keep the rule over the whole plan so far.
    fn check_relays(&self, transfer: Transfer) -> Result<(), Error> {
        let (instance, amount) = (self.instance, u128::from(transfer.amount()));
        if instance.allows_relays() {
            return Ok(());
        }
        for (seat, sends) in [(transfer.from(), true), (transfer.to(), false)] {
            let (start, receiver) = (instance.holdings()[seat], instance.receiving_node(seat));
            let mut totals =
                [self.sent[seat].into(), self.held_at(receiver).abs_diff(start.into())];
            totals[usize::from(!sends)] += amount;
            let [sent, received] = totals;
            let (verb, total, end) = match sends {
                true => ("send", sent, Some(widest_window(instance, seat).least)),
                false => ("receive", received, widest_window(instance, receiver).most),
            };
            let fault = match end.map(|end| end.abs_diff(start)) {
                Some(most) if total > most.into() => {
                    format!("may {verb} at most {} in all", instance.coins(most))
                }
                _ if instance.is_relay(seat, sent, received) => format!(
                    "cannot both send {} and receive {}",
                    instance.coins(sent as i128),
                    instance.amount(received as i128),
                ),
                _ => continue,
            };
            let message = format!("without relays, seat {} {fault}", instance.named(seat));
            return Err(Error::illegal(message).at_seats(vec![seat]));
        }
        Ok(())
    }

    /// The cheapest usable way for a transfer, and its cost per coin.
    fn way(&self, transfer: Transfer) -> Result<(Way, u64), Error> {
        let (topology, from, to) = (self.instance.topology(), transfer.from(), transfer.to());
        let name = |seat| self.instance.named(seat);
        if from.max(to) >= topology.seat_count() {
            return Err(Error::illegal(format!("there is no seat {}", name(from.max(to)))));
        }
        if from == to {
            return Err(Error::illegal(format!("seat {} cannot send to itself", name(from))));
        }
        let unlinked =
            || Error::illegal(format!("no link joins seats {} and {}", name(from), name(to)));
        match transfer.link() {
            Some(index) if index >= topology.link_count() => {
                Err(Error::illegal(format!("there is no link {}", index as u128 + 1)))
            }
            Some(index) => self.over(index, transfer),
            None if !topology.has_numbered_links() => {
                let cost = topology.pair_cost(from, to).ok_or_else(|| {
                    Error::illegal(format!(
                        "no link leads from seat {} to seat {}",
                        name(from),
                        name(to)
                    ))
                })?;
                Ok((Way { index: None, back: false, link: Link::new(from, to, cost) }, cost))
            }
            None => {
                let carried = |index, back| self.carried(index, back);
                let cheapest = self.cheapest.get_or_init(|| Cheapest::new(topology, carried));
                let stretch = cheapest.between(topology, from, to);
                let over = |place| self.over(cheapest.link(place), transfer);
                match stretch.len() {
                    0 => Err(unlinked()),
                    1 => over(stretch.start),
                    _ => {
                        let found = cheapest.first_with_room(stretch, transfer.amount());
                        found.and_then(|place| over(place).ok()).ok_or_else(|| {
                            let (from, to, coins) =
                                (name(from), name(to), self.instance.coins(transfer.amount()));
                            Error::illegal(format!(
                                "no link from seat {from} to seat {to} has room for {coins}"
                            ))
                        })
                    }
                }
            }
        }
    }

    fn over(&self, index: usize, transfer: Transfer) -> Result<(Way, u64), Error> {
        let link = self.instance.topology().link(index);
        let back = link.from != transfer.from();
        let link = link.turned(back);
        let refuse = |reason: String| {
            let [from, to] = [transfer.from(), transfer.to()].map(|s| self.instance.named(s));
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
            let (limit, load) = (self.instance.amount(limit), self.instance.coins(load as i128));
            return refuse(format!("has limit {limit} and cannot carry {load}"));
        }
        Ok((Way { index: Some(index), back, link }, cost))
    }
}

/// What a node holds when the seats hold `held`, having `sent` so much if they may not relay.
#[inline]
pub(crate) fn node_holding(
    instance: &Instance<'_>,
    node: usize,
    held: &[i64],
    sent: &[u64],
) -> i128 {
    match node.checked_sub(instance.seat_count()) {
        _ if instance.allows_relays() => held[node].into(),
        None => i128::from(instance.holdings()[node]) - i128::from(sent[node]),
        Some(seat) => i128::from(held[seat]) + i128::from(sent[seat]),
    }
}
