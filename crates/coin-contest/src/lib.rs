//! Test data for coin-passing problems, and a stress test that shrinks a wrong answer.
//!
//! A [`Task`] is a contest's statement: the bounds, the layout of the input and the question. It
//! [makes cases](Task::cases) that have a solution. [`stress`] gives them to a solution, which may be
//! a closure or a [`Program`], and makes the first case that it fails as small as it can.
//!
//! ```
//! use coin_contest::{Budget, Reply, Task, stress};
//!
//! let always_zero = |_input: &str| Ok(Reply::Answered("0".into()));
//! let report = stress(&Task::default(), always_zero, &Budget::default())?;
//! assert_eq!(report.failure.unwrap().input, "2\n0 2\n");
//! # Ok::<(), coin_contest::Error>(())
//! ```

mod generate;
mod program;
mod report;
mod shrink;
mod stress;
mod task;

pub use coin_core::{Budget, Error, ErrorKind, GoalKind, Objective, Shape};
pub use program::{Program, Reply};
pub use report::{Failure, Report};
pub use stress::stress;
pub use task::{Case, Layout, Task};
