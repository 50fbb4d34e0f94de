//! Why an instance has no solution: a set of seats that its links cannot serve.
//!
//! A plan exists unless some set of seats needs more than can enter it, or must shed more than can
//! leave it (Hoffman's condition). A solver finds a cut; this module picks the smallest connected
//! group on either side that shows the fault, and words it.

mod direct;

use crate::wording::listed;
use crate::{Error, ErrorKind, Instance, Shape};

/// Far above any sum of real bounds, and far below overflow when added 2^32 times.
const UNLIMITED: i128 = 1 << 95;

#[derive(Clone, Copy, Default)]
struct Group {
    seats: usize,
    needs: i128,
    must_shed: i128,
    may_enter: i128,
    may_leave: i128,
}

impl Group {
    fn lacks(&self) -> bool {
        self.needs > self.may_enter
    }

    fn is_blocked(&self) -> bool {
        self.lacks() || self.must_shed > self.may_leave
    }
}

impl Instance<'_> {
    /// For solvers: the [`ErrorKind::NoSolution`] that says which seats cannot be served, which
    /// links block them and by how much, given the seats on either side of a blocking cut. Without
    /// relays, `side` lists `seat` for a sender and `n + seat` for a receiver.
    ///
    /// The cut is checked, and one that blocks nothing gives [`ErrorKind::Internal`]. Takes
    /// near-linear time.
    pub fn blockage(&self, side: &[usize]) -> Error {
        if !self.allows_relays() {
            return direct::blockage(self, side);
        }
        let group_of = self.groups(side);
        let groups = self.measure(&group_of);
        let blocked = groups.iter().enumerate().filter(|(_, group)| group.is_blocked());
        let Some((id, group)) = blocked.min_by_key(|(_, group)| (group.seats, !group.lacks()))
        else {
            return blocks_nothing();
        };
        let inside = |seat: usize| group_of[seat] == id;
        let seats: Vec<usize> = (0..self.seat_count()).filter(|&seat| inside(seat)).collect();
        let crossing = self.links().enumerate().filter(|(_, l)| inside(l.from) != inside(l.to));
        let links: Vec<usize> = crossing.map(|(index, _)| index).collect();
        let (shortfall, message) = self.describe(group, &seats, &links);
        Error::no_solution(shortfall, message).at_seats(seats).at_links(links)
    }

    /// For each seat, the first seat of its connected group within its side of the cut.
    fn groups(&self, side: &[usize]) -> Vec<usize> {
        let seats = self.seat_count();
        let mut on_side = vec![false; seats];
        side.iter().filter(|&&seat| seat < seats).for_each(|&seat| on_side[seat] = true);
        if self.topology().shape() == Shape::Complete {
            let first = [false, true].map(|side| on_side.iter().position(|&own| own == side));
            return on_side.iter().map(|&side| first[usize::from(side)].unwrap_or(0)).collect();
        }
        let mut parent: Vec<usize> = (0..seats).collect();
        for link in self.links().filter(|link| on_side[link.from] == on_side[link.to]) {
            let (a, b) = (root(&mut parent, link.from), root(&mut parent, link.to));
            parent[a.max(b)] = a.min(b);
        }
        (0..seats).map(|seat| root(&mut parent, seat)).collect()
    }

    fn measure(&self, group_of: &[usize]) -> Vec<Group> {
        let mut groups = vec![Group::default(); group_of.len()];
        for (seat, &held) in self.holdings().iter().enumerate() {
            let group = &mut groups[group_of[seat]];
            group.seats += 1;
            let own = self.seat_window(seat);
            group.needs += i128::from(own.least) - i128::from(held);
            group.must_shed += i128::from(held) - own.most.map_or(UNLIMITED, i128::from);
        }
        let mut open = |from: usize, to: usize, room: i128| {
            if group_of[from] != group_of[to] {
                groups[group_of[from]].may_leave += room;
                groups[group_of[to]].may_enter += room;
            }
        };
        for way in self.links().flat_map(|link| [link, link.turned(true)]) {
            if way.cost.is_some() {
                open(way.from, way.to, way.limit.map_or(UNLIMITED, i128::from));
            }
        }
        if self.topology().shape() == Shape::Complete {
            let other_side = group_of.iter().copied().max().unwrap_or(0);
            for to in (0..self.seat_count()).filter(|&to| !self.is_closed(to)) {
                [0, other_side].into_iter().for_each(|from| open(from, to, UNLIMITED));
            }
        }
        groups
    }

    fn describe(&self, group: &Group, seats: &[usize], links: &[usize]) -> (i128, String) {
        let (verb, coins, room, way) = match group.lacks() {
            true => ("must receive", group.needs, group.may_enter, "in"),
            false => ("must send away", group.must_shed, group.may_leave, "out"),
        };
        let blockers = listed("link", links, |index| {
            let (link, plain) = (self.link(index), self.topology().link(index));
            let (from, to) = (self.named(link.from), self.named(link.to));
            let inward = seats.binary_search(&link.to).is_ok();
            let back = inward != group.lacks();
            let why = match (link.turned(back).cost, plain.turned(back).cost, link.limit) {
                (Some(_), _, Some(limit)) => format!("limit {}", self.amount(limit)),
                (None, Some(_), _) => "into a closed seat".to_owned(),
                _ => "one-way".to_owned(),
            };
            format!("{} ({from} to {to}, {why})", index + 1)
        });
        let obstacle = match (links, room) {
            ([], _) => format!("no link leads {way}"),
            (_, 0) => format!("none can go {way} over {blockers}"),
            _ => format!("only {} can go {way} over {blockers}", self.amount(room)),
        };
        let message = format!(
            "{} {verb} {}, but {obstacle}: {} short{}",
            listed("seat", seats, |seat| self.named(seat)),
            self.coins(coins),
            self.amount(coins - room),
            self.cure_for_blockage(group.lacks(), seats),
        );
        (coins - room, message)
    }
}

fn blocks_nothing() -> Error {
    Error::new(ErrorKind::Internal, "a solver gave a cut that blocks nothing")
}

fn root(parent: &mut [usize], mut seat: usize) -> usize {
    while parent[seat] != seat {
        parent[seat] = parent[parent[seat]];
        seat = parent[seat];
    }
    seat
}
