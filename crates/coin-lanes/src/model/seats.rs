//! The nodes of one product, and how many packs are worth sending between two of them.

use coin_core::internal::flag;
use coin_core::{Error, ErrorKind, Instance, Problem};

use super::node::{Hinge, Node};
use super::reach::Reach;
use super::units::{Units, ends, supply, too_large};

/// A node for each seat or, without relays, one for each sender and then one for each receiver.
pub(super) struct Seats {
    pub(super) nodes: Vec<Node>,
    /// What the product costs if nothing moves.
    pub(super) base: i128,
    /// The coins that are then missing.
    pub(super) missing: i128,
    /// The receiving node of seat 0.
    pub(super) receivers: usize,
    /// The most packs that can leave their seats.
    packs: i64,
    /// The packs that each seat gains by sending, and by receiving.
    urges: Vec<[i64; 2]>,
    /// With relays, once the lanes are known.
    reach: Option<Reach>,
    /// Whether passing coins on within a seat's allowance can save on the coins moved.
    keeps_relays: bool,
}

impl Seats {
    pub(super) fn new(
        problem: &Problem,
        product: usize,
        pack: i64,
        units: &Units,
    ) -> Result<Self, Error> {
        let (instance, seats) = (problem.instance(product), problem.seat_count());
        let pack = i128::from(pack);
        if supply(instance).max(pack) >= 1 << 59 {
            return Err(too_large());
        }
        let packs = supply(instance) / pack;
        let in_packs = |coins: i128| coins.div_euclid(pack).clamp(-packs - 1, packs + 1) as i64;
        let factor = i128::from(problem.cost_factor(product)) * i128::from(units.scale);
        let price = |given: Option<u64>| given.map_or(0, |price| i128::from(price) * factor);
        let hinge = |free: i128, price: i128| {
            let (first, rest) = (price * (pack - free.rem_euclid(pack)), price * pack);
            let hinge = Hinge { at: in_packs(free), first: first as i64, rest: rest as i64 };
            if price == 0 { Hinge::FLAT } else { hinge }
        };
        let receivers = if instance.allows_relays() { 0 } else { seats };
        let mut nodes = vec![Node::IDLE; seats + receivers];
        let (mut base, mut missing, mut urges) = (0_i128, 0, Vec::with_capacity(seats));
        for (seat, &held) in instance.holdings().iter().enumerate() {
            let above = |end: i64| i128::from(held) - i128::from(end);
            let (least, most) = ends(instance, seat);
            let spare = above(instance.lowest(seat));
            let room = instance.highest(seat).map_or(i128::MAX, |high| -above(high));
            let shortage = price(instance.shortage_price(seat)) + i128::from(units.missing);
            let excess = price(instance.excess_price(seat));
            missing += (-spare).max(0);
            let due = shortage * (-spare).max(0) + excess * (-room).max(0);
            base = base.checked_add(due).filter(|&base| base < 1 << 120).ok_or_else(too_large)?;
            let range =
                [-in_packs(most.map_or(i128::MAX, |most| -above(most))), in_packs(above(least))];
            if range[0] > range[1] {
                return Err(no_whole_packs(instance, seat, pack));
            }
            let unwanted = if excess > 0 { -in_packs(room) } else { range[0] };
            urges.push([unwanted.max(0), (-in_packs(spare)).max(0)]);
            let (shortage, excess) = (hinge(spare, shortage), hinge(room, excess));
            let whole = Node { shortage, excess, range, place: seat as u32, ..Node::IDLE };
            let half =
                |range, free: i128| Node { range, allowance: in_packs(free.max(0)), ..whole };
            nodes[seat] = half(range.map(|end| end.max(0)), spare);
            let receiver = half(range.map(|end| end.min(0)), room);
            let place = (receivers + seat) as u32;
            nodes[receivers + seat] =
                if receivers == 0 { whole } else { Node { place, ..receiver } };
        }
        let keeps_relays = problem.max_moved().is_some() && urges.iter().any(|urge| urge[0] > 0);
        Ok(Self {
            nodes,
            base,
            missing,
            receivers,
            packs: packs as i64,
            urges,
            reach: None,
            keeps_relays,
        })
    }

    /// Takes note of all the lanes that the product may use, which bounds what it relays.
    pub(super) fn join(&mut self, lanes: impl Iterator<Item = [usize; 2]>) {
        if self.receivers == 0 {
            let lanes: Vec<_> = lanes.collect();
            self.reach = Some(Reach::new(&self.nodes, &self.urges, &lanes, self.packs));
        }
    }

    /// The most packs that some cheapest plan sends between two seats, at `cost` each, if it sends
    /// from `least` to `room` or none.
    ///
    /// Without relays, sending one pack fewer breaks no rule of a lane. So the last pack must be
    /// needed, or else gain more at its receiver than it costs.
    pub(super) fn upper(&self, [from, to]: [usize; 2], cost: i64, [least, room]: [i64; 2]) -> i64 {
        let (sender, receiver) = (&self.nodes[from], &self.nodes[self.receivers + to]);
        let mut room = room.min(self.packs);
        if self.receivers == 0 {
            return self.reach.as_ref().map_or(room, |reach| room.min(reach.upper([from, to])));
        }
        room = room.min(sender.range[1]).min(-receiver.range[0]);
        if room < least {
            return 0;
        }
        if self.keeps_relays && receiver.allowance > 0 && self.nodes[to].allowance > 0 {
            return room;
        }
        let needed = sender.range[0].max(-receiver.range[1]);
        let mut packs = needed;
        while packs < room {
            let (sending, receiving) = (sender.step(packs, 1), receiver.step(-packs, -1));
            if sending.0 + cost + receiving.0 >= 0 {
                break;
            }
            packs += sending.1.min(receiving.1);
        }
        let total = |packs: i64| {
            sender.cost(packs) + receiver.cost(-packs) + i128::from(cost) * i128::from(packs)
        };
        match packs {
            _ if packs >= least => packs.min(room),
            _ if needed > 0 || total(least) < total(0) => least,
            _ => 0,
        }
    }
}

fn no_whole_packs(instance: &Instance<'_>, seat: usize, pack: i128) -> Error {
    let message = format!(
        "seat {} cannot reach its goal in whole packs of {}; {} and {} put a price on ending \
         short and over",
        instance.named(seat),
        instance.amount(pack),
        flag("shortage"),
        flag("excess"),
    );
    Error::new(ErrorKind::NoSolution, message)
}
