//! A plan stored link by link, checked as it is built.

use rayon::iter::Either::{Left, Right};

use super::matching::{falls, match_in_order, paired};
use super::{acyclic, shortcut, transfer_of};
use crate::error::cost_overflow;
use crate::instance::widest_window;
use crate::position::node_holding;
use crate::verify::{check_final, flow_cost, is_paid, leaves_no_gain};
use crate::{Error, ErrorKind, Instance, Link, Position, Shape, Transfer};

#[derive(Debug, Default)]
pub(super) struct Explicit {
    pub(super) flows: Vec<i64>,
    pub(super) finals: Vec<i64>,
    pub(super) prices: Option<Vec<i128>>,
    /// The links in use, those into a seat before those out of it.
    order: Vec<u32>,
    /// The transfers, if they were given as shipments or the shape numbers no links. On a complete
    /// one they may be left to follow from the final holdings.
    pairs: Option<Vec<Transfer>>,
    /// What each seat sends; empty if seats may relay.
    sent: Vec<u64>,
}

impl Explicit {
    pub(super) fn from_flows(
        instance: &Instance<'_>,
        mut flows: Vec<i64>,
        prices: Option<Vec<i128>>,
    ) -> Result<Self, Error> {
        let topology = instance.topology();
        if flows.len() != topology.link_count() || topology.pairs().is_some() {
            return Err(Error::invalid("a plan needs one flow for each link"));
        }
        let finals = finals_after(instance, &flows)?;
        let order = acyclic::cancel_cycles_and_sort(topology, &mut flows);
        Self { flows, finals, prices, order, ..Self::default() }.checked(instance)
    }

    pub(super) fn from_finals(
        instance: &Instance<'_>,
        finals: Vec<i64>,
        prices: Option<Vec<i128>>,
    ) -> Result<Self, Error> {
        if instance.topology().shape() != Shape::Complete || finals.len() != instance.seat_count() {
            let message = "final holdings make a plan only on a complete graph, with one per seat";
            return Err(Error::invalid(message));
        }
        if finals.iter().map(|&held| i128::from(held)).sum::<i128>() != instance.total().into() {
            return Err(Error::illegal("the final holdings do not add up to the total"));
        }
        let receives = |seat: usize| finals[seat] > instance.holdings()[seat];
        if let Some(seat) = (0..finals.len()).find(|&s| receives(s) && instance.is_closed(s)) {
            let message = format!("seat {} is closed to incoming coins", instance.named(seat));
            return Err(Error::illegal(message).at_seats(vec![seat]));
        }
        Self { finals, prices, ..Self::default() }.checked(instance)
    }

    pub(super) fn from_pairs(
        instance: &Instance<'_>,
        mut pairs: Vec<Transfer>,
        prices: Option<Vec<i128>>,
    ) -> Result<Self, Error> {
        if instance.topology().has_numbered_links() {
            return Err(Error::invalid("pairs make a plan only on a shape that numbers no links"));
        }
        if prices.is_some() && instance.is_widened() {
            pairs = shortcut::without_relays(instance, pairs)?;
        }
        let mut position = Position::start(instance);
        pairs.iter().try_for_each(|&transfer| position.apply(transfer))?;
        pairs.retain(|transfer| transfer.amount() > 0);
        let finals = position.holdings().to_vec();
        Self { finals, prices, pairs: Some(pairs), ..Self::default() }.checked(instance)
    }

    pub(super) fn from_transfers(
        instance: &Instance<'_>,
        transfers: impl IntoIterator<Item = Transfer>,
    ) -> Result<Self, Error> {
        if instance.topology().pairs().is_some() {
            return Self::from_pairs(instance, transfers.into_iter().collect(), None);
        }
        let mut position = Position::start(instance);
        let mut flows = vec![0_i128; instance.topology().link_count()];
        for transfer in transfers {
            let way = position.apply_on_way(transfer)?;
            if let Some(index) = way.index {
                flows[index] += i128::from(transfer.amount()) * if way.back { -1 } else { 1 };
            }
        }
        if instance.topology().shape() == Shape::Complete {
            return Self::from_finals(instance, position.holdings().to_vec(), None);
        }
        Self::from_flows(instance, flows.into_iter().map(narrow).collect::<Result<_, _>>()?, None)
    }

    pub(super) fn from_shipments(
        instance: &Instance<'_>,
        mut shipments: Vec<Transfer>,
    ) -> Result<Self, Error> {
        shipments.retain(|shipment| shipment.amount() > 0);
        shipments.sort_unstable_by_key(|it| (it.from(), it.to(), it.link()));
        let mut flows = vec![0_i128; instance.topology().link_count()];
        let mut finals: Vec<i128> = instance.holdings().iter().map(|&held| held.into()).collect();
        let mut last = None;
        for &shipment in &shipments {
            let (from, to, amount) =
                (shipment.from(), shipment.to(), i128::from(shipment.amount()));
            let is_new = last.replace(shipment.with_amount(0)) != Some(shipment.with_amount(0));
            if !is_new || instance.unit_cost(shipment).is_none() || instance.is_closed(to) {
                return Err(Error::illegal("each shipment needs an open lane of its own"));
            }
            if let Some(index) = shipment.link() {
                flows[index] += if instance.link(index).from == from { amount } else { -amount };
            }
            finals[from] -= amount;
            finals[to] += amount;
        }
        if instance.allows_relays() {
            acyclic::sort_shipments(instance.seat_count(), &mut shipments);
        }
        let narrowed =
            |wide: Vec<i128>| wide.iter().map(|&it| narrow(it)).collect::<Result<_, _>>();
        let (flows, finals) = (narrowed(flows)?, narrowed(finals)?);
        Self { flows, finals, pairs: Some(shipments), ..Self::default() }.checked(instance)
    }

    fn checked(mut self, instance: &Instance<'_>) -> Result<Self, Error> {
        if self.prices.as_ref().is_some_and(|prices| prices.len() != instance.price_count()) {
            return Err(Error::invalid(
                "a plan needs one price for each seat, or two without relays",
            ));
        }
        for (seat, &held) in self.finals.iter().enumerate() {
            check_final(instance, seat, held.into())?;
        }
        if instance.allows_relays() {
            return Ok(self);
        }
        let mut sent = vec![0_u128; instance.seat_count()];
        self.transfers(instance).for_each(|step| sent[step.from()] += u128::from(step.amount()));
        self.sent = sent.iter().map_while(|&sent| sent.try_into().ok()).collect();
        let is_within = |node| widest_window(instance, node).allows(self.held_at(instance, node));
        let fits = self.sent.len() == sent.len() && (0..instance.price_count()).all(is_within);
        let relays = shortcut::relaying_seats(instance, self.transfers(instance));
        if fits && !relays.is_empty() && self.prices.is_some() && instance.is_widened() {
            return Err(shortcut::needs_search(relays));
        }
        if !fits || !relays.is_empty() {
            return Err(Error::illegal("a seat passes on coins, and relays are not allowed"));
        }
        Ok(self)
    }

    fn held_at(&self, instance: &Instance<'_>, node: usize) -> i128 {
        node_holding(instance, node, &self.finals, &self.sent)
    }

    /// The cost of moving, if every link allows its flow.
    pub(super) fn cost(&self, instance: &Instance<'_>) -> Result<u128, Error> {
        self.ways(instance).try_fold(0_u128, |total, (index, way, coins)| {
            let cost = flow_cost(index, way, coins.into())?;
            total.checked_add(cost).ok_or_else(cost_overflow)
        })
    }

    pub(super) fn is_proved(&self, instance: &Instance<'_>) -> bool {
        let Some(prices) = &self.prices else { return false };
        let carried = |index: usize, back: bool| match self.flows[index] {
            flow if (flow < 0) == back => flow.unsigned_abs().into(),
            _ => 0,
        };
        self.ways(instance).all(|(_, way, _)| is_paid(instance, way, prices))
            && leaves_no_gain(instance, prices, |node| self.held_at(instance, node), carried)
    }

    pub(super) fn transfers<'s>(
        &'s self,
        instance: &'s Instance<'s>,
    ) -> impl Iterator<Item = Transfer> + 's {
        if self.pairs.is_some() || !instance.topology().has_numbered_links() {
            return Left(match &self.pairs {
                Some(pairs) => Left(pairs.iter().copied()),
                None => Right(paired(instance.holdings(), &self.finals)),
            });
        }
        let links = self.order.iter().map(|&index| index as usize);
        Right(links.map(|index| transfer_of(instance, index, self.flows[index].into())))
    }

    /// Each link in use with its index, turned to face the way that its coins go. They come in link
    /// order, which reads memory in sequence.
    fn ways<'s>(&'s self, instance: &'s Instance<'s>) -> impl Iterator<Item = (usize, Link, u64)> {
        let flows = if self.pairs.is_some() { &[] } else { &self.flows[..] };
        let used = flows.iter().enumerate().filter(|&(_, &flow)| flow != 0);
        let over_links = used.map(|(index, &flow)| {
            (index, instance.link(index).turned(flow < 0), flow.unsigned_abs())
        });
        let is_listed = self.pairs.is_some() || !instance.topology().has_numbered_links();
        let direct = is_listed.then(|| {
            // On a complete graph every matching costs the same, and this one needs no sort.
            let (start, end) = (instance.holdings(), &self.finals[..]);
            let steps = match &self.pairs {
                Some(pairs) => Left(pairs.iter().copied()),
                None => Right(match_in_order(falls(start, end), falls(end, start))),
            };
            steps.map(|step| {
                let link = Link::new(step.from(), step.to(), 0);
                (0, Link { cost: instance.unit_cost(step), ..link }, step.amount())
            })
        });
        over_links.chain(direct.into_iter().flatten())
    }
}

fn finals_after(instance: &Instance<'_>, flows: &[i64]) -> Result<Vec<i64>, Error> {
    let mut finals: Vec<i128> = instance.holdings().iter().map(|&held| held.into()).collect();
    for (index, &flow) in flows.iter().enumerate() {
        let [from, to] = instance.topology().link_ends(index);
        finals[from] -= i128::from(flow);
        finals[to] += i128::from(flow);
    }
    // Collecting in place would keep the wide allocation.
    let mut narrowed = Vec::with_capacity(finals.len());
    for held in finals {
        narrowed.push(narrow(held)?);
    }
    Ok(narrowed)
}

fn narrow(coins: i128) -> Result<i64, Error> {
    let message = "the plan gathers 2^63 coins or more in one place; count in larger units";
    i64::try_from(coins).map_err(|_| Error::new(ErrorKind::Overflow, message))
}
