//! A plan for a ring or line as one number: link i carries its prefix sum less an offset.

use super::transfer_of;
use crate::error::cost_overflow;
use crate::verify::{flow_cost, is_exhausted, pays};
use crate::{Error, Instance, Link, Shape, Transfer};

/// Beyond any sum of real costs, and safe to add to one.
const UNBOUNDED: i128 = 1 << 120;

#[derive(Clone, Copy, Debug)]
pub(super) struct Offset<'a> {
    instance: &'a Instance<'a>,
    offset: i128,
}

impl<'a> Offset<'a> {
    pub(super) fn new(instance: &'a Instance<'a>, offset: i64) -> Result<Self, Error> {
        let fits = match instance.topology().shape() {
            Shape::Ring => instance.seat_count() > 1 || offset == 0,
            Shape::Line => offset == 0,
            _ => false,
        };
        if !fits || !instance.is_exact() || !instance.allows_relays() {
            let message = "an offset needs exact targets and relays, and a ring or else a line and the value 0";
            return Err(Error::invalid(message));
        }
        Ok(Self::trusted(instance, offset))
    }

    /// For an offset that [`new`](Self::new) has accepted for this instance.
    pub(super) fn trusted(instance: &'a Instance<'a>, offset: i64) -> Self {
        Self { instance, offset: offset.into() }
    }

    pub(super) fn flows(self) -> impl Iterator<Item = i128> + 'a {
        (0..self.instance.topology().link_count()).scan(-self.offset, move |flow, seat| {
            *flow += self.instance.surplus(seat);
            Some(*flow)
        })
    }

    /// Each link with its flow, from the last seat's link down to the first's.
    fn flows_reversed(self) -> impl Iterator<Item = (usize, i128)> + 'a {
        (0..self.instance.seat_count()).rev().scan(-self.offset, move |flow, seat| {
            let own = *flow;
            *flow -= self.instance.surplus(seat);
            Some((seat, own))
        })
    }

    /// Forward transfers in seat order, then backward ones in reverse, so that coins arrive before
    /// they are passed on. A run that crosses the end of a ring is begun before that end.
    pub(super) fn transfers(self) -> impl Iterator<Item = Transfer> + 'a {
        let seats = self.instance.seat_count();
        let run =
            |sign: i128| self.flows_reversed().take_while(|(_, flow)| flow.signum() == sign).last();
        let (start, flow) = run(1).unwrap_or((seats, 0));
        let crossing = (start..seats).scan(flow, move |flow, seat| {
            *flow += if seat == start { 0 } else { self.instance.surplus(seat) };
            Some((seat, *flow))
        });
        let forward = crossing.chain(self.flows().enumerate().take(start));

        let wraps = self.offset > 0;
        let first_run = self.flows().enumerate().take_while(|&(_, flow)| wraps && flow < 0).last();
        let (end, flow) = first_run.map_or((0, 0), |(seat, flow)| (seat + 1, flow));
        let crossing = (0..end).rev().scan(flow, move |flow, seat| {
            let own = *flow;
            *flow -= self.instance.surplus(seat);
            Some((seat, own))
        });
        let backward = crossing.chain(self.flows_reversed().take(seats - end));

        (forward.filter(|&(_, flow)| flow > 0))
            .chain(backward.filter(|&(_, flow)| flow < 0))
            .map(move |(index, flow)| transfer_of(self.instance, index, flow))
    }

    /// A link in use fixes the rise in price across it. The idle links take up what is needed
    /// for the rises to add up to 0 round a ring.
    pub(super) fn prices(self) -> impl Iterator<Item = i128> + 'a {
        let rises = move || self.instance.links().zip(self.flows()).map(allowed_rise);
        let mut missing = match self.instance.topology().shape() {
            Shape::Ring => -rises().map(|(least, most)| 0.clamp(least, most)).sum::<i128>(),
            _ => 0,
        };
        let later = rises().scan(0, move |price, (least, most)| {
            let plain = 0.clamp(least, most);
            let rise = (plain + missing).clamp(least, most);
            missing -= rise - plain;
            *price += rise;
            Some(*price)
        });
        std::iter::once(0).chain(later).take(self.instance.seat_count())
    }

    /// Checks the links and the claimed cost in O(1) memory, and tells whether the prices hold.
    /// Every seat ends on its target whatever the offset.
    pub(super) fn verify(self, claimed: u128) -> Result<bool, Error> {
        let (mut cost, mut proved, mut rotation) = (0_u128, true, 0);
        let (mut prices, mut from) = (self.prices().skip(1), 0);
        for (index, (link, flow)) in self.instance.links().zip(self.flows()).enumerate() {
            cost = cost.checked_add(flow_cost(index, link, flow)?).ok_or_else(cost_overflow)?;
            let to = prices.next().unwrap_or(0);
            let holds = |way: Link, flow: i128, from: i128, to: i128| {
                is_exhausted(way, flow.max(0).unsigned_abs(), from, to)
                    && (flow <= 0 || pays(way, from, to))
            };
            proved &= holds(link, flow, from, to) && holds(link.turned(true), -flow, to, from);
            rotation += flow.signum();
            from = to;
        }
        if rotation.unsigned_abs() == self.instance.seat_count() as u128 {
            return Err(Error::illegal("coins go all the way round the ring"));
        }
        if cost != claimed {
            return Err(Error::illegal(format!("the plan costs {cost}, not {claimed}")));
        }
        Ok(proved)
    }
}

/// The least and the most that the price may rise along a link with this flow.
#[inline]
fn allowed_rise((link, flow): (Link, i128)) -> (i128, i128) {
    let most = |way: Link, flow: i128| match way.cost {
        Some(cost) if way.has_room(flow.max(0).unsigned_abs() + 1) => cost.into(),
        _ => UNBOUNDED,
    };
    let paid = |way: Link| way.cost.map_or(0, i128::from);
    let back = link.turned(true);
    match flow {
        0 => (-most(back, 0), most(link, 0)),
        1.. => (paid(link), most(link, flow)),
        _ => (-most(back, -flow), -paid(back)),
    }
}
