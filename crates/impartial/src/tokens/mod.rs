//! Any finite game, given as a directed graph on which tokens move.

mod graph;
mod smith;
mod sums;

pub use graph::GameGraph;
pub(crate) use graph::{Adjacency, Together};
pub(crate) use smith::Labels;
