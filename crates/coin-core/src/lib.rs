//! Seats, links, plans and the verifier: what every `coin` solver shares.
//!
//! Seats hold coins and pass them over links. An [`Instance`] is a [`Topology`], the holdings and
//! a [`Goal`], which gives each seat a range to end in. A solver turns it into a [`Plan`]: a net
//! flow per link, and a price per seat that proves that nothing is cheaper. [`verify`] replays
//! transfers from any source and checks their prices, with no solver code.
//!
//! Seats and links count from 0 here, and from 1 in messages.
//!
//! ```
//! use coin_core::{Instance, Topology, Transfer, verify};
//!
//! let instance = Instance::new(Topology::ring(4)?, vec![4, 0, 2, 2])?;
//! let verdict = verify(&instance, [Transfer::new(0, 1, 2)], Some(&[0, 1, 0, 0]))?;
//! assert_eq!(verdict.cost(), 2);
//! assert!(verdict.is_proved());
//! # Ok::<(), coin_core::Error>(())
//! ```

mod blockage;
mod budget;
mod coordinates;
mod decimal;
mod error;
mod goal;
mod goal_rules;
mod instance;
mod link;
mod message;
mod names;
mod objective;
mod per_item;
mod plan;
mod position;
mod problem;
mod proof;
mod topology;
mod transfer;
mod verify;
mod wording;
mod words;

pub use budget::{Budget, Progress};
pub use coordinates::Coordinates;
pub use decimal::Decimal;
pub use error::{Error, ErrorKind};
pub use goal::{Goal, Targets};
pub use goal_rules::{GoalBuilder, GoalKind};
pub use instance::{CostShift, Feature, Instance, InstanceBuilder};
pub use link::Link;
pub use message::{Message, Setting};
pub use names::Names;
pub use objective::Objective;
pub use plan::{Balance, Plan, Route};
pub use position::Position;
pub use problem::{
    Lane, LaneRules, LaneTerms, LaneUse, Problem, ProblemBuilder, ProblemPlan, Product,
};
pub use proof::Proof;
pub use topology::{Distance, Shape, Topology};
pub use transfer::Transfer;
pub use verify::{Verdict, verify};
pub use words::{Noun, Words};

/// What the other `coin` crates share. It is no part of the API, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::error::cost_overflow;
    pub use crate::goal_rules::GoalPart;
    pub use crate::instance::{Window, strict_window, takes_part, widest_window, window};
    pub use crate::message::{flag, setting, verbatim};
    pub use crate::plan::PlanBody;
    pub use crate::plan::matching::{falls, match_in_order, pair_off};
    pub use crate::topology::{Matrix, Measure, Pairs, Points};
    pub use crate::verify::rounds::order_rounds;
    pub use crate::verify::squares::{squares_of_routes, squares_of_transfers};
    pub use crate::wording::{
        count, is_invisible, is_unsafe, listed, printable, quoted, spelled_out, visible,
    };
}
