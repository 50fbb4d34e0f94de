//! Why an instance without relays has no solution: some seats need more than their neighbours can
//! spare, or must shed more than their neighbours can take (Hall's condition).

use super::{UNLIMITED, blocks_nothing};
use crate::instance::window;
use crate::message::flag;
use crate::wording::listed;
use crate::{Error, Instance};

/// The seats that lack coins and those that might give them, or the other way round.
struct Market<'a> {
    instance: &'a Instance<'a>,
    lacks: bool,
    /// What each seat could give, if others lack; or else take.
    offers: Vec<i128>,
}

/// The error for a cut between the nodes in `side` and the rest.
pub(super) fn blockage(instance: &Instance<'_>, side: &[usize]) -> Error {
    let mut on_side = vec![false; instance.price_count()];
    side.iter().for_each(|&node| on_side.get_mut(node).into_iter().for_each(|on| *on = true));
    let errors = [true, false].into_iter().flat_map(|lacks| {
        let market = Market::new(instance, lacks);
        let in_need = || (0..instance.seat_count()).filter(|&seat| market.need(seat) > 0);
        let on = |side: bool| in_need().filter(|&s| on_side[market.node(s)] == side).collect();
        let alone = market.blocked_alone().into_iter().collect();
        [alone, on(true), on(false)].map(|seats: Vec<usize>| market.error(seats))
    });
    errors.flatten().min_by_key(|error| error.seats().len()).unwrap_or_else(blocks_nothing)
}

impl<'a> Market<'a> {
    fn new(instance: &'a Instance<'a>, lacks: bool) -> Self {
        let offer = |seat: usize| {
            let partner =
                window(instance, if lacks { seat } else { instance.receiving_node(seat) });
            let start = i128::from(partner.start);
            match lacks {
                true => start - i128::from(partner.least),
                false => partner.most.map_or(UNLIMITED, |most| i128::from(most) - start),
            }
        };
        Self { instance, lacks, offers: (0..instance.seat_count()).map(offer).collect() }
    }

    fn node(&self, seat: usize) -> usize {
        if self.lacks { self.instance.receiving_node(seat) } else { seat }
    }

    /// What `seat` must receive, or else send away.
    fn need(&self, seat: usize) -> i128 {
        let own = window(self.instance, self.node(seat));
        match self.lacks {
            true => i128::from(own.least) - i128::from(own.start),
            false => own.most.map_or(0, |most| i128::from(own.start) - i128::from(most)),
        }
    }

    /// Each allowed direction of a numbered link, as the seat served, its partner and the room.
    fn links(&self) -> impl Iterator<Item = (usize, usize, i128)> {
        let directions = self.instance.links().flat_map(|link| [link, link.turned(true)]);
        directions.filter(|link| link.cost.is_some() && link.from != link.to).map(|link| {
            let room = link.limit.map_or(UNLIMITED, i128::from);
            if self.lacks { (link.to, link.from, room) } else { (link.from, link.to, room) }
        })
    }

    fn is_pair(&self, seat: usize, partner: usize) -> bool {
        let (from, to) = if self.lacks { (partner, seat) } else { (seat, partner) };
        self.instance.topology().pair_cost(from, to).is_some()
    }

    /// The partners that need no numbered link.
    fn direct_partners(&self) -> Vec<usize> {
        let is_direct = !self.instance.topology().has_numbered_links();
        (0..self.offers.len()).filter(|&seat| is_direct && self.offers[seat] > 0).collect()
    }

    /// A seat that could not be served even if no other needed anything.
    fn blocked_alone(&self) -> Option<usize> {
        let mut room = vec![0; self.offers.len()];
        self.links().for_each(|(seat, partner, most)| room[seat] += most.min(self.offers[partner]));
        let partners = self.direct_partners();
        (0..room.len()).find(|&seat| {
            let mut missing = self.need(seat) - room[seat];
            missing > 0
                && partners.iter().filter(|&&partner| self.is_pair(seat, partner)).all(|&partner| {
                    missing -= self.offers[partner];
                    missing > 0
                })
        })
    }

    /// The error, if these seats together cannot be served.
    fn error(&self, seats: Vec<usize>) -> Option<Error> {
        let mut room = vec![0; self.offers.len()];
        let serving = self.links().filter(|(seat, ..)| seats.binary_search(seat).is_ok());
        serving.for_each(|(_, partner, most)| room[partner] += most);
        for partner in self.direct_partners() {
            if seats.iter().any(|&seat| self.is_pair(seat, partner)) {
                room[partner] = UNLIMITED;
            }
        }
        let served_by = |partner: usize| room[partner].min(self.offers[partner]);
        let partners: Vec<usize> = (0..room.len()).filter(|&seat| served_by(seat) > 0).collect();
        let served: i128 = partners.iter().map(|&partner| served_by(partner)).sum();
        let need: i128 = seats.iter().map(|&seat| self.need(seat)).sum();
        if need <= served {
            return None;
        }
        let names = |seats: &[usize]| listed("seat", seats, |s| self.instance.named(s));
        let some = self.instance.amount(served);
        let obstacle = match (self.lacks, served) {
            (true, 0) => "no seat with coins to spare can send there".to_owned(),
            (true, _) => format!("only {some} can come, from {}", names(&partners)),
            (false, 0) => "no seat with room can be reached".to_owned(),
            (false, _) => format!("only {some} can go, to {}", names(&partners)),
        };
        let relays = match self.instance.topology().has_numbered_links() {
            true => format!("; without {}, seats may pass coins on", flag("no-relay")),
            false => String::new(),
        };
        let message = format!(
            "{} {} {}, but without relays {obstacle}: {} short{relays}{}",
            names(&seats),
            if self.lacks { "must receive" } else { "must send away" },
            self.instance.coins(need),
            self.instance.amount(need - served),
            self.instance.cure_for_blockage(self.lacks, &seats),
        );
        Some(Error::no_solution(need - served, message).at_seats(seats))
    }
}
