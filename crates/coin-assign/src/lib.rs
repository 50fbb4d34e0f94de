//! The assignment problem: give each row a column of its own, at the least total cost.
//!
//! Costs come as a [`Matrix`], a [`Sparse`] matrix or [`Computed`] rows. Each row or each column,
//! whichever are fewer, gets one partner. Whole numbers are solved exactly. With floats the total
//! is off by at most 1e-9 of the largest cost used for each pair, and infinity forbids a pair.
//!
//! ```
//! use coin_assign::{Budget, Matrix, Outcome, Sense};
//!
//! let costs = Matrix::new(2, 3, &[9_i64, 2, 7, 4, 3, 8])?;
//! let Outcome::Assigned(best) = costs.assign(Sense::Minimize, &Budget::default())? else {
//!     unreachable!("every pair is allowed")
//! };
//! assert_eq!((best.cost(), best.pairs()), (6, &[(0, 1), (1, 0)][..]));
//! # Ok::<(), coin_assign::Error>(())
//! ```

mod auction;
mod cost;
mod matching;
mod matrix;
mod number;
mod outcome;
mod paths;
mod precision;
mod scan;
mod shortlists;
mod small;
mod sparse;
mod strategy;

pub use coin_core::{Budget, Error, ErrorKind};
pub use cost::{Cost, Sense};
pub use matrix::{Computed, Matrix};
pub use outcome::{Assignment, Outcome, Stuck};
pub use sparse::Sparse;
