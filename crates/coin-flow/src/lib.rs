//! Exact minimum-cost flow, with a proof of every answer.
//!
//! A [`Network`] has a supply at each node, and bounds and a cost on each [`Edge`]. Solving it gives
//! an [`Outcome`]: a cheapest flow with prices that prove it so, a [`Cut`] that no flow can cross,
//! or a [`Cycle`] round which the cost falls for ever. Data is 64-bit and the total is 128-bit;
//! nothing is rounded, wrapped or saturated.
//!
//! ```
//! use coin_flow::{Budget, Edge, Network, Outcome};
//!
//! let mut network = Network::new(3)?;
//! network.set_supply(0, 5)?;
//! network.set_supply(2, -5)?;
//! network.add_edge(Edge::new(0, 2, 1).with_upper(3))?;
//! network.add_edge(Edge::new(0, 1, 1))?;
//! network.add_edge(Edge::new(1, 2, 1))?;
//!
//! let Outcome::Optimal(solution) = network.solve(&Budget::default())? else { unreachable!() };
//! assert_eq!((solution.cost(), solution.flows()), (7, &[3, 2, 2][..]));
//! # Ok::<(), coin_flow::Error>(())
//! ```
//!
//! [`solve`] does the same for a rebalancing [`Instance`](coin_core::Instance) on any topology, and
//! [`couple`] transports masses that are floats.

mod certificate;
mod coarse;
mod edge;
mod forest;
mod graph;
mod matching;
mod network;
mod outcome;
mod paired;
mod race;
mod rebalance;
mod scaling;
mod shallow;
mod simplex;
mod solver;
mod transport;

/// The instances and plans of this crate's signatures, so that one dependency is enough.
pub use coin_core;
pub use coin_core::{Budget, Error, ErrorKind, Progress};
pub use edge::Edge;
pub use network::Network;
pub use outcome::{Cut, Cycle, Outcome, Solution};
pub use rebalance::solve;
pub use transport::real::{Costs, Coupling, cost_on_line, couple};

/// For the other crates of this workspace, and no part of the public interface.
#[doc(hidden)]
pub mod internal {
    pub use crate::rebalance::solve_unverified;
}
