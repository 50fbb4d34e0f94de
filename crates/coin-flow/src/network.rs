//! A minimum-cost flow problem.
//!
//! Find a flow x on each edge, within its bounds, such that each node sends out its supply more
//! than it takes in, and Σ cost × x is least.

use coin_core::internal::count;
use coin_core::{Budget, Error, ErrorKind};

use crate::paired::Paired;
use crate::simplex::{End, Meter};
use crate::solver::{self, MAX_EDGES, MAX_NODES};
use crate::{Edge, Outcome, certificate};

/// Nodes with supplies, joined by [`Edge`]s. Both count from 0.
///
/// It holds up to 2^30 nodes and 2^31 − 1 edges. Parallel edges and loops are allowed. The crate's
/// front page has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    nodes: usize,
    /// As long as the last node given a supply.
    supplies: Vec<i64>,
    edges: Vec<Stored>,
    /// The cost and the bounds of each edge that has a lower bound, or a number beyond 32 bits.
    wide: Vec<[i64; 3]>,
}

/// An edge in 16 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Stored {
    /// With [`IS_WIDE`], `cost` is the place of the edge's numbers in [`Network::wide`].
    from: u32,
    /// With [`NO_UPPER`], the edge has no upper bound.
    to: u32,
    cost: i32,
    upper: u32,
}

const IS_WIDE: u32 = 1 << 31;
const NO_UPPER: u32 = 1 << 31;

impl Network {
    /// A network of `nodes` nodes with no supplies and no edges. It takes no memory yet.
    pub fn new(nodes: usize) -> Result<Self, Error> {
        if nodes > MAX_NODES {
            return Err(invalid(format!("a network has at most {MAX_NODES} nodes, not {nodes}")));
        }
        Ok(Self { nodes, supplies: Vec::new(), edges: Vec::new(), wide: Vec::new() })
    }

    /// Sets what `node` must send out, net. A demand is a negative supply.
    pub fn set_supply(&mut self, node: usize, supply: i64) -> Result<(), Error> {
        self.check_node(node)?;
        if node >= self.supplies.len() {
            self.supplies.resize(node + 1, 0);
        }
        self.supplies[node] = supply;
        Ok(())
    }

    /// Adds an edge, and returns its number. Fails if an end is not a node, or if the lower bound
    /// is above the upper.
    #[inline]
    pub fn add_edge(&mut self, edge: Edge) -> Result<usize, Error> {
        self.check_node(edge.from())?;
        self.check_node(edge.to())?;
        let lower = edge.lower();
        if let Some(upper) = edge.upper().filter(|&upper| upper < lower) {
            return Err(invalid(format!(
                "the lower bound {lower} is above the upper bound {upper}"
            )));
        }
        if self.edges.len() == MAX_EDGES {
            return Err(invalid(format!("a network has at most {MAX_EDGES} edges")));
        }
        let (from, upper) = (edge.from() as u32, edge.upper().unwrap_or(0));
        let to = edge.to() as u32 | edge.upper().map_or(NO_UPPER, |_| 0);
        self.edges.push(match (edge.cost().try_into(), lower, upper.try_into()) {
            (Ok(cost), 0, Ok(upper)) => Stored { from, to, cost, upper },
            _ => {
                self.wide.push([edge.cost(), lower, upper]);
                Stored { from: from | IS_WIDE, to, cost: (self.wide.len() - 1) as i32, upper: 0 }
            }
        });
        Ok(self.edges.len() - 1)
    }

    #[inline]
    fn check_node(&self, node: usize) -> Result<(), Error> {
        if node < self.nodes {
            return Ok(());
        }
        let nodes = count(self.nodes, "node");
        Err(invalid(format!("there is no node {node}: the network has {nodes}, numbered from 0")))
    }

    /// The number of nodes.
    pub fn node_count(&self) -> usize {
        self.nodes
    }

    /// The number of edges.
    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    /// What `node` must send out, net; 0 if it was never set.
    #[inline]
    pub fn supply(&self, node: usize) -> i64 {
        self.supplies.get(node).copied().unwrap_or(0)
    }

    /// Edge number `index`.
    ///
    /// # Panics
    ///
    /// If `index` is not below [`edge_count`](Self::edge_count).
    #[inline]
    pub fn edge(&self, index: usize) -> Edge {
        self.unpacked(self.edges[index])
    }

    /// Every edge, in the order that they were added.
    #[inline]
    pub fn edges(&self) -> impl ExactSizeIterator<Item = Edge> + '_ {
        self.edges.iter().map(|&stored| self.unpacked(stored))
    }

    #[inline]
    fn unpacked(&self, Stored { from, to, cost, upper }: Stored) -> Edge {
        let [cost, lower, upper] = match from & IS_WIDE {
            0 => [cost.into(), 0, upper.into()],
            _ => self.wide[cost as usize],
        };
        let edge = Edge::new((from & !IS_WIDE) as usize, (to & !NO_UPPER) as usize, cost);
        let edge = edge.with_lower(lower);
        if to & NO_UPPER == 0 { edge.with_upper(upper) } else { edge }
    }

    /// Finds a cheapest flow, or the reason that there is none, and checks the proof.
    ///
    /// Fails with [`ErrorKind::Overflow`] if a flow leaves 64 bits or the cost 128, and when the
    /// budget runs out. The engine is cost scaling, a network simplex or a direct method, as suits
    /// the network. Memory is O(n + m), and time in practice grows about as m √n.
    pub fn solve(&self, budget: &Budget) -> Result<Outcome, Error> {
        let mut meter = Meter::new(budget);
        meter.check_memory(Paired::bytes(self))?;
        if self.supplies.iter().map(|&supply| i128::from(supply)).sum::<i128>() != 0 {
            return certificate::cut(self, &vec![true; self.nodes]).map(Outcome::Infeasible);
        }
        let graph = Paired::new(self);
        match solver::solve(&graph, &mut meter)? {
            End::Optimal(basis) => {
                let flows = graph.flows(&basis)?;
                drop(graph);
                certificate::solution(self, flows, basis.prices).map(Outcome::Optimal)
            }
            End::Blocked(side) => self.infeasible(side),
            End::Endless(ways) => {
                let edges = ways.into_iter().map(|way| graph.original(way)).collect();
                // A negative cycle is of no use unless there is a flow to add it to.
                match solver::solve(&graph.without_costs(), &mut meter)? {
                    End::Blocked(side) => self.infeasible(side),
                    _ => certificate::cycle(self, edges).map(Outcome::Unbounded),
                }
            }
        }
    }

    fn infeasible(&self, mut side: Vec<bool>) -> Result<Outcome, Error> {
        if 2 * side.iter().filter(|&&inside| inside).count() > side.len() {
            side.iter_mut().for_each(|inside| *inside = !*inside);
        }
        certificate::cut(self, &side).map(Outcome::Infeasible)
    }
}

#[cold]
fn invalid(message: String) -> Error {
    Error::new(ErrorKind::InvalidInput, message)
}
