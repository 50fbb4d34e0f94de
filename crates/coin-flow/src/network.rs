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
}

/// An edge in 32 bytes. The top bit of `to` says that it has no upper bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Stored {
    from: u32,
    to: u32,
    cost: i64,
    lower: i64,
    upper: i64,
}

const NO_UPPER: u32 = 1 << 31;

impl Stored {
    #[inline]
    fn edge(self) -> Edge {
        let edge = Edge::new(self.from as usize, (self.to & !NO_UPPER) as usize, self.cost);
        let edge = edge.with_lower(self.lower);
        if self.to & NO_UPPER == 0 { edge.with_upper(self.upper) } else { edge }
    }
}

impl Network {
    /// A network of `nodes` nodes with no supplies and no edges. It takes no memory yet.
    pub fn new(nodes: usize) -> Result<Self, Error> {
        if nodes > MAX_NODES {
            return Err(invalid(format!("a network has at most {MAX_NODES} nodes, not {nodes}")));
        }
        Ok(Self { nodes, supplies: Vec::new(), edges: Vec::new() })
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
        self.edges.push(Stored {
            from: edge.from() as u32,
            to: edge.to() as u32 | edge.upper().map_or(NO_UPPER, |_| 0),
            cost: edge.cost(),
            lower,
            upper: edge.upper().unwrap_or(0),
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
        self.edges[index].edge()
    }

    /// Every edge, in the order that they were added.
    #[inline]
    pub fn edges(&self) -> impl ExactSizeIterator<Item = Edge> + '_ {
        self.edges.iter().map(|stored| stored.edge())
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
