//! Who is whose neighbour, and by what weight of links.

use coin_core::{Budget, Error, Progress, Topology};

const LINKS_BETWEEN_CHECKS: usize = 1 << 16;

#[derive(Clone, Copy, Debug)]
pub(super) struct Neighbour {
    seat: u32,
    pub(super) weight: u64,
}

impl Neighbour {
    pub(super) fn seat(self) -> usize {
        self.seat as usize
    }
}

#[derive(Clone, Debug)]
pub(super) struct Graph {
    starts: Vec<usize>,
    neighbours: Vec<Neighbour>,
    /// The weight of the links at each seat.
    pub(super) degrees: Vec<u64>,
}

impl Graph {
    /// `weight` gives that of each link. They must add up to less than 2^61.
    pub(super) fn new(
        topology: &Topology,
        weight: impl Fn(usize) -> u64,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let (seats, links) = (topology.seat_count(), topology.link_count());
        budget.check_memory(16 * (seats + 2 * links) as u64, Progress::new("links", 0))?;
        let each_end = |visit: &mut dyn FnMut(usize, Neighbour)| {
            for index in 0..links {
                if index % LINKS_BETWEEN_CHECKS == 0 {
                    budget.check(Progress::new("links", index as u64))?;
                }
                let (link, weight) = (topology.link(index), weight(index));
                if link.from() != link.to() && weight > 0 {
                    visit(link.from(), Neighbour { seat: link.to() as u32, weight });
                    visit(link.to(), Neighbour { seat: link.from() as u32, weight });
                }
            }
            Ok::<(), Error>(())
        };
        let (mut degrees, mut starts) = (vec![0; seats], vec![0; seats + 1]);
        each_end(&mut |seat, neighbour| {
            degrees[seat] += neighbour.weight;
            starts[seat] += 1;
        })?;
        // Each seat's list is filled from its end, which leaves its start.
        (0..seats).for_each(|seat| starts[seat + 1] += starts[seat]);
        let mut neighbours = vec![Neighbour { seat: 0, weight: 0 }; starts[seats]];
        each_end(&mut |seat, neighbour| {
            starts[seat] -= 1;
            neighbours[starts[seat]] = neighbour;
        })?;
        // Parallel links merge, and the lists close up.
        let mut kept = 0;
        for seat in 0..seats {
            let own = starts[seat]..starts[seat + 1];
            neighbours[own.clone()].sort_unstable_by_key(|neighbour| neighbour.seat);
            starts[seat] = kept;
            for index in own {
                let next = neighbours[index];
                if kept > starts[seat] && neighbours[kept - 1].seat == next.seat {
                    neighbours[kept - 1].weight += next.weight;
                } else {
                    neighbours[kept] = next;
                    kept += 1;
                }
            }
        }
        starts[seats] = kept;
        neighbours.truncate(kept);
        Ok(Self { starts, neighbours, degrees })
    }

    pub(super) fn seat_count(&self) -> usize {
        self.degrees.len()
    }

    pub(super) fn neighbours(&self, seat: usize) -> &[Neighbour] {
        &self.neighbours[self.starts[seat]..self.starts[seat + 1]]
    }

    /// The lengths of all the lists of neighbours.
    pub(super) fn entry_count(&self) -> usize {
        self.neighbours.len()
    }

    pub(super) fn total_degree(&self) -> u64 {
        self.degrees.iter().sum()
    }

    pub(super) fn least_weight(&self) -> u64 {
        self.neighbours.iter().map(|neighbour| neighbour.weight).min().unwrap_or(1)
    }

    /// The number of neighbours, if every seat has as many, each by the same weight.
    pub(super) fn even_neighbour_count(&self) -> Option<usize> {
        let is_even = self.degrees.windows(2).all(|two| two[0] == two[1])
            && self.neighbours.windows(2).all(|two| two[0].weight == two[1].weight);
        is_even.then(|| self.neighbours(0).len())
    }

    /// Unless the graph is connected: the number of pieces, and a seat apart from the first.
    pub(super) fn pieces(&self) -> Option<(usize, usize)> {
        let mut is_seen = vec![false; self.seat_count()];
        let (mut pieces, mut apart, mut stack) = (0, None, Vec::new());
        for root in 0..self.seat_count() {
            if std::mem::replace(&mut is_seen[root], true) {
                continue;
            }
            pieces += 1;
            apart = apart.or((root > 0).then_some(root));
            stack.push(root);
            while let Some(seat) = stack.pop() {
                let near = self.neighbours(seat).iter().map(|neighbour| neighbour.seat());
                stack.extend(near.filter(|&next| !std::mem::replace(&mut is_seen[next], true)));
            }
        }
        apart.map(|seat| (pieces, seat))
    }
}
