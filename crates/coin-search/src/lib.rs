//! Shortest and cheapest sequences of moves by search: parallel, exact, and within a memory and time bound.
//!
//! Implement [`Space`] for a puzzle, or hand [`from_fn()`] a closure, and these work on it:
//!
//! | Function | Gives | Needs |
//! | --- | --- | --- |
//! | [`bfs()`] | a shortest path | a test for goals |
//! | [`bidirectional()`] | a shortest path, sooner | the goals, and the moves backwards |
//! | [`astar()`] | a shortest path, guided | an estimate that is never too high |
//! | [`sweep()`] | the number of states at each distance | a finite space |
//! | [`count_shortest`] | the exact number of shortest paths | a test for goals |
//!
//! Where moves have costs, [`dijkstra()`] and [`weighted_astar`] find a cheapest path in a
//! [`WeightedSpace`], which a closure can be too.
//!
//! [`coins`] has the same searches ready-made for passing coins between seats, where they advance
//! 64 positions at a time.
//!
//! Threads come from the current rayon pool, and no result depends on how many there are. A
//! [`Budget`] bounds memory and time, cancels, and reports progress; a bound that is reached gives
//! an [`Error`] with the depth and the states so far.

mod astar;
mod batch;
mod best_first;
mod bfs;
mod bidirectional;
pub mod coins;
mod count;
mod dijkstra;
mod from_fn;
mod meter;
mod outcome;
mod queue;
mod space;
mod sweep;
mod table;
mod visited;
mod wave;

pub use astar::{astar, weighted_astar};
pub use bfs::bfs;
pub use bidirectional::bidirectional;
/// The instances and plans of this crate's signatures, so that one dependency is enough.
pub use coin_core;
#[doc(no_inline)]
pub use coin_core::{Budget, Error, ErrorKind, Progress};
pub use count::{Count, count_shortest};
pub use dijkstra::dijkstra;
pub use from_fn::{FromFn, from_fn};
pub use outcome::{Layers, Path, Statistics};
pub use space::{Space, WeightedSpace};
pub use sweep::sweep;
