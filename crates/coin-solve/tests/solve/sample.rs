//! Random instances with every feature, kept as plain numbers so that a test can apply the rules itself.

use coin_solve::{Decimal, Error, Goal, Instance, Link, Targets, Topology};
use fastrand::Rng;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Ring,
    Line,
    Graph,
    Complete,
    Matrix,
}

#[derive(Clone, Debug)]
pub(crate) struct Seat {
    pub(crate) held: i64,
    pub(crate) low: i64,
    pub(crate) high: Option<i64>,
    pub(crate) capacity: Option<i64>,
    pub(crate) shortage: Option<i64>,
    pub(crate) excess: Option<i64>,
}

#[derive(Clone, Debug)]
pub(crate) struct Sample {
    pub(crate) kind: Kind,
    pub(crate) seats: Vec<Seat>,
    pub(crate) links: Vec<Link>,
    pub(crate) relays: bool,
    pub(crate) is_best_effort: bool,
}

impl Sample {
    pub(crate) fn random(rng: &mut Rng, kind: Kind, seats: usize, most: i64) -> Self {
        let is_best_effort = rng.u8(..4) == 0;
        let (forbids, caps) = (rng.u8(..4), rng.u8(..3) == 0);
        let seat = |_| {
            let low = rng.i64(0..=most);
            let mut price = || (rng.u8(..4) >= forbids && !is_best_effort).then(|| rng.i64(0..12));
            let (shortage, excess) = (price(), price());
            let high = (!is_best_effort).then(|| low + rng.i64(-2..=2).max(0));
            let capacity = (caps && rng.bool()).then(|| rng.i64(0..=most + 2));
            Seat { held: rng.i64(0..=most), low, high, capacity, shortage, excess }
        };
        let all: Vec<Seat> = (0..seats).map(seat).collect();
        let pairs = (0..seats).flat_map(|from| (0..seats).map(move |to| (from, to)));
        let ends: Vec<_> = match kind {
            Kind::Ring => (0..seats).map(|seat| (seat, (seat + 1) % seats)).collect(),
            Kind::Line => (1..seats).map(|seat| (seat - 1, seat)).collect(),
            Kind::Graph => (0..seats).map(|_| (rng.usize(..seats), rng.usize(..seats))).collect(),
            Kind::Complete => pairs.filter(|(from, to)| from < to).collect(),
            Kind::Matrix => pairs.filter(|(from, to)| from != to && rng.u8(..5) > 0).collect(),
        };
        let is_plain = rng.bool();
        let link = |(from, to)| match (kind, Link::new(from, to, rng.u64(..5)), rng.u8(..8)) {
            (Kind::Complete, ..) => Link::new(from, to, 2),
            (Kind::Matrix, link, _) => link.one_way(),
            (_, link, _) if is_plain => link,
            (_, link, 0) => link.one_way(),
            (_, link, 1 | 2) => link.with_limit(rng.u64(..=most.unsigned_abs())),
            (_, link, _) => link.with_cost_back(rng.u64(..5)),
        };
        let links = ends.into_iter().map(link).collect();
        Self {
            kind,
            seats: all,
            links,
            relays: kind != Kind::Matrix && rng.u8(..3) > 0,
            is_best_effort,
        }
    }

    pub(crate) fn of_any_kind(rng: &mut Rng, seats: usize, most: i64) -> Self {
        let kinds = [Kind::Ring, Kind::Line, Kind::Graph, Kind::Complete, Kind::Matrix];
        let kind = kinds[rng.usize(..kinds.len())];
        Self::random(rng, kind, seats, most)
    }

    pub(crate) fn instance(&self) -> Result<Instance<'static>, Error> {
        let seats = self.seats.len();
        let entry = |at: usize| {
            let is_there = |link: &&Link| (link.from(), link.to()) == (at / seats, at % seats);
            self.links.iter().find(is_there)?.cost()
        };
        let topology = match self.kind {
            Kind::Complete => Topology::complete(seats)?.with_costs(vec![2])?,
            Kind::Matrix => Topology::matrix(seats, (0..seats * seats).map(entry))?,
            _ => Topology::graph(seats, self.links.iter().copied())?,
        };
        let goal = match self.is_best_effort {
            true => Goal::best_effort(Targets::given(self.each(|seat| seat.low))),
            false => Goal::between(self.each(|seat| seat.low), self.each(|seat| seat.high)),
        };
        Instance::builder(topology, self.each(|seat| seat.held))
            .with_goal(goal)
            .with_relays(self.relays)
            .with_capacities(self.each(|seat| seat.capacity))
            .with_shortage(self.each(|seat| seat.shortage.map(Decimal::from)))
            .with_excess(self.each(|seat| seat.excess.map(Decimal::from)))
            .build()
    }

    fn each<T>(&self, field: impl Fn(&Seat) -> T) -> Vec<T> {
        self.seats.iter().map(field).collect()
    }
}
