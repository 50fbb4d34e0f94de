//! A DIMACS problem: a network, and what it takes to answer in the file's own terms.

use coin_flow::Network;

/// What [`read_dimacs`](crate::read_dimacs) gives, and [`write_flow`](crate::write_flow) takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FlowProblem {
    pub(crate) network: Network,
    pub(crate) question: Question,
    pub(crate) places: u32,
    /// The number that the file gives to the network's node 0.
    pub(crate) first_node: usize,
    /// How many of the nodes and edges are the file's. The others come after them.
    pub(crate) nodes: usize,
    pub(crate) arcs: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    LeastCost,
    /// The last edge leads from the sink back to the source, and earns 1 a unit.
    GreatestFlow {
        source: usize,
    },
    /// If the sides differ in size, one more node takes the place of the missing partners.
    Assignment {
        is_left: Vec<bool>,
    },
}

impl FlowProblem {
    /// The network to solve. Its first edges are the file's arcs, in order. For `p max`, its least
    /// cost is minus the greatest flow.
    pub fn network(&self) -> &Network {
        &self.network
    }

    /// The network's costs count in units of 10^-places.
    pub fn places(&self) -> u32 {
        self.places
    }
}
