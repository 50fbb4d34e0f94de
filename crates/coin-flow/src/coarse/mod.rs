//! A smaller graph whose solution is a good start for the real one.
//!
//! Each cluster is a centre and the nodes around it, joined by two-way edges. It becomes one
//! node with the sum of their supplies. The edges between two clusters become one, with the sum of
//! their room and the least cost from centre to centre. The coarse tree and the clusters' spokes
//! then make a spanning tree in which the long hauls are already about right.
//!
//! Nothing here affects the answer: the simplex reaches the optimum from any start.

mod clusters;
mod levels;
mod neighbours;

use self::clusters::Clusters;
pub(crate) use self::levels::{finish, is_tight, start};
use crate::graph::{Graph, Incidence, Lane, ResidualArc, Span, State, UNLIMITED};
use crate::simplex::Basis;

/// A coarse edge, stored small: a room of `i64::MAX` is unlimited.
struct Bundle {
    ends: [u32; 2],
    costs: [i64; 2],
    rooms: [i64; 2],
}

struct Coarse {
    supplies: Vec<i64>,
    bundles: Vec<Bundle>,
    /// The fine edges between clusters, bundle by bundle: facing as it does, the cheapest first.
    crossing: Vec<ResidualArc>,
    /// Where each bundle's edges start in `crossing`, and where the last one's end.
    starts: Vec<u32>,
}

impl Coarse {
    /// Coarsens `graph` and puts the edges that hold the clusters together into the tree of
    /// `states`, unless too few nodes would merge.
    fn of(graph: &dyn Graph, states: &mut [State]) -> Option<Self> {
        let clusters = Clusters::of(graph);
        if clusters.count() > graph.node_count() / 4 * 3 {
            return None;
        }
        clusters.spokes().for_each(|spoke| states[spoke as usize] = State::TreeAlong);
        let mut supplies = vec![0; clusters.count()];
        for node in 0..graph.node_count() {
            supplies[clusters.of_node(node as u32) as usize] += graph.supply(node) as i64;
        }
        let (bundles, crossing, starts) = (Vec::new(), Vec::new(), vec![0]);
        let mut coarse = Self { supplies, bundles, crossing, starts };
        coarse.bundle(graph, &clusters);
        Some(coarse)
    }

    fn bundle(&mut self, graph: &dyn Graph, clusters: &Clusters) {
        let outgoing = Incidence::new(clusters.count(), || {
            (0..).zip(graph.spans()).filter_map(|(edge, span)| {
                let [a, b] = [span.from, span.to].map(|node| clusters.of_node(node));
                (a != b).then_some((a.min(b), edge))
            })
        });
        let mut ways = Vec::new();
        for cluster in 0..clusters.count() as u32 {
            ways.clear();
            ways.extend(outgoing.at(cluster as usize).iter().map(|&edge| {
                let span = clusters.stretched(graph.span(edge as usize));
                let back = span.from != cluster;
                (ResidualArc::new(edge as usize, back), span.turned(back))
            }));
            ways.sort_unstable_by_key(|&(way, span)| (span.to, span.dearest(), way.edge()));
            for parallel in ways.chunk_by(|a, b| a.1.to == b.1.to) {
                let along = merge(parallel.iter().map(|(_, span)| span.along));
                let back = merge(parallel.iter().map(|(_, span)| span.back));
                let ends = [cluster, parallel[0].1.to];
                self.bundles.push(Bundle {
                    ends,
                    costs: [along.0, back.0],
                    rooms: [along.1, back.1],
                });
                self.crossing.extend(parallel.iter().map(|&(way, _)| way));
                self.starts.push(self.crossing.len() as u32);
            }
        }
    }

    /// Sets the states of the edges between clusters from the coarse solution. A bundle's flow
    /// fills its edges in order, and the one on which it runs out joins the tree.
    fn lift(&self, basis: &Basis, graph: &dyn Graph, states: &mut [State]) {
        let bundles = self.starts.array_windows().zip(&basis.states).zip(basis.flows(self));
        for ((&[start, end], &state), flow) in bundles.filter(|((_, s), _)| **s != State::Empty) {
            let mut left = flow.abs();
            for way in &self.crossing[start as usize..end as usize] {
                let back = way.is_back() != matches!(state, State::FullBack | State::TreeBack);
                let room = graph.span(way.edge()).turned(back).along.room;
                if room == 0 {
                    continue;
                }
                if state.is_in_tree() && left <= room {
                    states[way.edge()] = State::TreeAlong;
                    break;
                }
                states[way.edge()] = if back { State::FullBack } else { State::FullAlong };
                left -= room;
            }
        }
    }
}

/// The least cost and the total room of parallel lanes.
fn merge(lanes: impl Iterator<Item = Lane>) -> (i64, i64) {
    let open = lanes.filter(|lane| lane.is_open());
    let stored = open.map(|lane| (lane.cost, i64::try_from(lane.room).unwrap_or(i64::MAX)));
    stored.reduce(|a, b| (a.0.min(b.0), a.1.saturating_add(b.1))).unwrap_or((0, 0))
}

impl Graph for Coarse {
    fn node_count(&self) -> usize {
        self.supplies.len()
    }

    fn edge_count(&self) -> usize {
        self.bundles.len()
    }

    fn supply(&self, node: usize) -> i128 {
        self.supplies[node].into()
    }

    fn span(&self, edge: usize) -> Span {
        let Bundle { ends: [from, to], costs, rooms } = self.bundles[edge];
        let lane = |side: usize| Lane {
            cost: costs[side],
            room: if rooms[side] == i64::MAX { UNLIMITED } else { rooms[side].into() },
        };
        Span { from, to, along: lane(0), back: lane(1) }
    }
}
