//! Who may pass a coin to whom.

use std::sync::Arc;

use coin_core::internal::setting;
use coin_core::{Error, Shape, Topology};

use super::{average, check_real_coins};
use crate::fault;
use crate::tokens::Adjacency;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Board {
    Ring,
    Line,
    Complete,
    /// The seats that each can pass to, and those that it can receive from.
    Linked(Arc<[Adjacency; 2]>),
}

impl Board {
    pub(crate) fn new(topology: &Topology) -> Result<Self, Error> {
        if topology.has_limits() {
            return Err(fault::unsupported(format!(
                "the links have limits, which a game does not count: switch them off with {}",
                setting("column", "limit=")
            )));
        }
        match (topology.shape(), topology.is_two_way()) {
            (Shape::Ring, true) => return Ok(Self::Ring),
            (Shape::Line, true) => return Ok(Self::Line),
            (Shape::Complete, _) => return Ok(Self::Complete),
            (Shape::Ring | Shape::Line | Shape::Grid | Shape::Graph, _) => {}
            _ => {
                return Err(fault::unsupported(
                    "a board needs links: give a shape or a table of them",
                ));
            }
        }
        let mut arcs = Vec::new();
        for link in (0..topology.link_count()).map(|link| topology.link(link)) {
            let [from, to] = [link.from(), link.to()].map(|seat| seat as u32);
            arcs.extend(link.cost().map(|_| [from, to]));
            arcs.extend(link.cost_back().map(|_| [to, from]));
        }
        arcs.retain(|[from, to]| from != to);
        arcs.sort_unstable();
        arcs.dedup();
        let forward = Adjacency::new(topology.seat_count(), arcs.iter().copied())?;
        let back = Adjacency::new(topology.seat_count(), arcs.iter().map(|&[a, b]| [b, a]))?;
        Ok(Self::Linked(Arc::new([forward, back])))
    }

    /// The average holding of a position that is within the rules.
    pub(crate) fn check(&self, holdings: &[i64]) -> Result<i64, Error> {
        check_real_coins(holdings)?;
        match self {
            Self::Linked(arcs) if arcs[0].vertex_count() != holdings.len() => {
                let seats = arcs[0].vertex_count();
                Err(fault::invalid(format!("give a holding for each of the board's {seats} seats")))
            }
            _ => average(holdings),
        }
    }

    /// Whether a seat cannot pass, so that play may end before the seats are level.
    pub(crate) fn has_dead_end(&self) -> bool {
        let Self::Linked(arcs) = self else { return false };
        (0..arcs[0].vertex_count() as u32).any(|seat| arcs[0].of(seat).is_empty())
    }

    /// The legal transfers `(from, to, amount)`.
    pub(crate) fn transfers(&self, holdings: &[i64]) -> impl Iterator<Item = (usize, usize, i64)> {
        let level = holdings.iter().all(|&holding| holding == holdings[0]);
        self.passes(holdings, false).take_while(move |_| !level)
    }

    /// The transfers that take a move back.
    pub(super) fn transfers_back(
        &self,
        holdings: &[i64],
    ) -> impl Iterator<Item = (usize, usize, i64)> {
        self.passes(holdings, true)
    }

    /// The moves of a position that is not level.
    pub(super) fn move_count(&self, holdings: &[i64]) -> u32 {
        let senders = (0..holdings.len()).filter(|&seat| holdings[seat] > 0);
        senders.map(|seat| self.degree(seat, holdings.len(), false) as u32).sum()
    }

    fn passes(&self, holdings: &[i64], back: bool) -> impl Iterator<Item = (usize, usize, i64)> {
        let seats = holdings.len();
        (0..seats).filter(|&from| holdings[from] > 0).flat_map(move |from| {
            let neighbour = move |index| (from, self.neighbour(from, index, seats, back), 1);
            (0..self.degree(from, seats, back)).map(neighbour)
        })
    }

    #[inline]
    fn degree(&self, seat: usize, seats: usize, back: bool) -> usize {
        match self {
            // Two seats have one neighbour each, and a single seat has none.
            Self::Ring => 2.min(seats - 1),
            Self::Line => usize::from(seat > 0) + usize::from(seat + 1 < seats),
            Self::Complete => seats - 1,
            Self::Linked(arcs) => arcs[usize::from(back)].of(seat as u32).len(),
        }
    }

    #[inline]
    fn neighbour(&self, seat: usize, index: usize, seats: usize, back: bool) -> usize {
        match self {
            Self::Ring => (seat + [1, seats - 1][index]) % seats,
            Self::Line if index == 0 && seat + 1 < seats => seat + 1,
            Self::Line => seat - 1,
            Self::Complete => (seat + 1 + index) % seats,
            Self::Linked(arcs) => arcs[usize::from(back)].of(seat as u32)[index] as usize,
        }
    }
}
