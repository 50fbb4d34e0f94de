//! Who is whose neighbour, and by how many links.

use coin_core::{Budget, Error, Progress, Topology};

const LINKS_BETWEEN_CHECKS: usize = 1 << 16;

#[derive(Clone, Copy, Debug)]
pub(super) struct Neighbour {
    seat: u32,
    pub(super) links: u32,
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
    /// The number of links at each seat.
    pub(super) degrees: Vec<u32>,
}

impl Graph {
    pub(super) fn new(topology: &Topology, budget: &Budget) -> Result<Self, Error> {
        let (seats, links) = (topology.seat_count(), topology.link_count());
        budget.check_memory(24 * (seats + links) as u64, Progress::new("links", 0))?;
        let each_end = |visit: &mut dyn FnMut(usize, usize)| {
            for index in 0..links {
                if index % LINKS_BETWEEN_CHECKS == 0 {
                    budget.check(Progress::new("links", index as u64))?;
                }
                let link = topology.link(index);
                if link.from() != link.to() {
                    visit(link.from(), link.to());
                    visit(link.to(), link.from());
                }
            }
            Ok::<(), Error>(())
        };
        let mut degrees = vec![0_u32; seats];
        each_end(&mut |seat, _| degrees[seat] += 1)?;
        // Each seat's list is filled from its end, which leaves its start.
        let mut starts = Vec::with_capacity(seats + 1);
        let total = degrees.iter().chain([&0]).fold(0, |sum, &degree| {
            starts.push(sum + degree as usize);
            sum + degree as usize
        });
        let mut ends = vec![0_u32; total];
        each_end(&mut |seat, other| {
            starts[seat] -= 1;
            ends[starts[seat]] = other as u32;
        })?;
        let mut neighbours = Vec::with_capacity(total);
        for seat in 0..seats {
            let own = &mut ends[starts[seat]..starts[seat + 1]];
            own.sort_unstable();
            starts[seat] = neighbours.len();
            let parallel = own.chunk_by(|a, b| a == b);
            neighbours
                .extend(parallel.map(|run| Neighbour { seat: run[0], links: run.len() as u32 }));
        }
        starts[seats] = neighbours.len();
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
        self.degrees.iter().copied().map(u64::from).sum()
    }

    /// The number of neighbours, if every seat has as many, each by as many links.
    pub(super) fn even_neighbour_count(&self) -> Option<usize> {
        let is_even = self.degrees.windows(2).all(|two| two[0] == two[1])
            && self.neighbours.windows(2).all(|two| two[0].links == two[1].links);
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
