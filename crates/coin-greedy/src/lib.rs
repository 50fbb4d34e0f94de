//! Cheapest rebalancing of rings, lines and trees, by prefix sums and medians.
//!
//! Seats hold coins and pass them over links until each reaches its target. Where the links form
//! at most one cycle, that needs no graph solver. The simplest case is one call:
//!
//! ```
//! assert_eq!(coin_greedy::min_moves(&[4, 0, 2, 2])?, 2);
//! # Ok::<(), coin_core::Error>(())
//! ```
//!
//! The other functions take an [`Instance`](coin_core::Instance) and give a
//! [`Plan`](coin_core::Plan), with prices that prove it cheapest:
//!
//! | Function | Links | Goal | Time for n seats |
//! | --- | --- | --- | --- |
//! | [`median`] | a ring | exact | O(n) |
//! | [`cut`] | a ring | exact | O(n²) |
//! | [`tree`] | a line, tree or forest | exact | O(n) |
//! | [`slope`] | a ring or line | any, with prices on shortage and excess | O(n log n) a sweep |
//! | [`direct`] | complete | any | O(n) |
//!
//! Each honours costs in both directions, one-way links, limits and capacities, and recognises its
//! shape in a list of links in any order. An instance that does not fit gives
//! [`ErrorKind::Unsupported`] in at most linear time, so they
//! can be tried in turn. Threads come from the current rayon pool and never change a result.
//!
//! [`minimize`] makes the transfers, the rounds or the squared distances least, in place of the cost.

mod cut;
mod cycle;
mod direct;
mod errors;
mod median;
mod objectives;
mod passage;
mod ring;
mod slope;
mod supply;
mod tree;
mod unit;

/// The instances and plans of this crate's signatures, so that one dependency is enough.
pub use coin_core;
pub use coin_core::{Budget, Error, ErrorKind, Progress};
pub use cut::{Cut, cut, every_cut};
pub use direct::direct;
pub use median::{median, min_moves};
pub use objectives::minimize;
pub use slope::slope;
pub use tree::tree;
