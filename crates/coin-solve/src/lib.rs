//! Exact rebalancing in one call: any instance in, a verified plan out.
//!
//! ```
//! use coin_solve::{Instance, Options, Topology, solve};
//!
//! let instance = Instance::new(Topology::ring(4)?, vec![4, 0, 2, 2])?;
//! let solution = solve(instance, &Options::default())?;
//! assert_eq!(solution.cost().to_string(), "2");
//! for transfer in solution.transfers() {
//!     println!("{} from {} to {}", transfer.amount(), transfer.from(), transfer.to());
//! }
//! # Ok::<(), coin_solve::Error>(())
//! ```
//!
//! | To | Call |
//! | --- | --- |
//! | find a cheapest plan | [`solve`] |
//! | find one with the fewest transfers or rounds, or the least squares | [`Options::with_objective`] |
//! | do so for many instances, in parallel | [`solve_each`] |
//! | plan for products that share vehicles, packs or a budget | [`solve_problem`], [`judge_problem`], [`export_mps`] |
//! | learn what more coins or more room would save | [`Sensitivity::of`] |
//! | check a plan from elsewhere | [`judge`] |
//! | run every method that fits | [`compare`] |
//!
//! Seats and links count from 0 here, and from 1 in messages. Threads come from the current rayon
//! pool, and never change a result.

mod choice;
mod compare;
mod found;
mod judge;
mod judgement;
mod many;
mod method;
mod objectives;
mod options;
mod problem;
mod sensitivity;
mod solution;
mod totals;
mod working;

/// The rest of what the signatures here lead to.
pub use coin_core;
pub use coin_core::{
    Balance, Budget, Decimal, Distance, Error, ErrorKind, Feature, Goal, Instance, InstanceBuilder,
    Lane, LaneRules, LaneUse, Link, Message, Names, Objective, Plan, Position, Problem,
    ProblemBuilder, ProblemPlan, Product, Progress, Proof, Route, Setting, Shape, Targets,
    Topology, Transfer,
};
pub use compare::{Comparison, Trial, compare};
pub use judge::{judge, judge_problem};
pub use judgement::{Judgement, Score};
pub use many::solve_each;
pub use method::Method;
pub use options::Options;
pub use problem::{export_mps, solve_problem};
pub use sensitivity::{FullLink, Saving, Sensitivity};
pub use solution::{Solution, solve};
pub use totals::Totals;
pub use working::{Cut, Side, Trace, Working};
