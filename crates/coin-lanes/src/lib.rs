//! Plans that can be shipped: vehicles, packs, shared limits, budgets and fair shares.
//!
//! These rules tie products together or need whole vehicles, which makes a [`Problem`] NP-hard. So
//! [`solve`] searches for a cheap plan, and proves a bound on what any plan costs. Small cases end
//! with the two equal. Fair shares and a budget of coins moved are flows, and are solved exactly.
//!
//! ```
//! use coin_lanes::coin_core::{Instance, LaneRules, Problem, Product, Topology};
//! use coin_lanes::{Budget, solve};
//!
//! let product = || Instance::new(Topology::line(2)?, vec![6, 0]).map(Product::new);
//! let trucks = LaneRules::default().with_fixed(vec![10.into()]).with_loads(vec![Some(4.into())]);
//! let problem = Problem::builder(vec![product()?, product()?]).with_lanes(trucks).build()?;
//! let plan = solve(&problem, 1.0, &Budget::default())?;
//! assert_eq!((plan.cost(), plan.status()), (26.into(), "optimal"));
//! # Ok::<(), coin_lanes::Error>(())
//! ```

mod bound;
mod branch;
mod export;
mod flows;
mod model;
mod obstacle;
mod pace;
mod rank;
mod run;
mod search;
mod solve;
mod state;

/// The problems and plans of this crate's signatures, so that one dependency is enough.
pub use coin_core;
pub use coin_core::{Budget, Error, ErrorKind, Problem, ProblemPlan};
pub use export::{Program, export};
pub use rank::Rank;
pub use solve::solve;
