//! Tables, workbooks, plans, pictures and reports for the `coin` crates.
//!
//! The readers take files as people type, paste and save them, and refuse what has two readings.
//! The writers stream, keep numbers exact, and keep names harmless in every format.
//!
//! The cargo features `read`, `workbooks`, `plans`, `pictures` and `reports` choose the formats, and
//! `flow`, `search`, `games` and `repeated` the other subjects. All are on by default.
//!
//! ```
//! use coin_io::{Format, PlanOptions, ReadOptions, Source, read_cases, write_plan};
//!
//! let seats = Source::bytes("seats.csv", "name;bikes\nMill;4\nDock;0\nPark;2\n");
//! let case = read_cases(seats, None, &ReadOptions::default())?.single()?;
//! let plan = coin_greedy::median(case.instance()?)?;
//! let mut csv = Vec::new();
//! write_plan(&mut csv, &plan, &PlanOptions::default().with_format(Format::Csv))?;
//! assert_eq!(csv, b"from,to,amount,link\nMill,Dock,2,1\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Helpers that several subjects share are idle when some are left out.
#![cfg_attr(not(feature = "default"), allow(dead_code, unreachable_pub, unused_imports))]

#[cfg(feature = "flow")]
mod flow_problem;
mod plan_format;
#[cfg(feature = "read")]
mod read;
mod write;

/// The instances and plans of this crate's signatures, so that one dependency is enough.
pub use coin_core;
/// The solutions of this crate's signatures.
#[cfg(feature = "plans")]
pub use coin_solve;

#[cfg(feature = "plans")]
pub use self::read::least_cost;
#[cfg(feature = "read")]
pub use self::read::{StoredPlan, StoredPlans, read_cases, read_plan, read_plans};
#[cfg(feature = "search")]
pub use self::write::write_layers;
pub use self::write::{Format, printable};
#[cfg(feature = "plans")]
pub use self::write::{
    PlanOptions, Review, Steps, describe_gap, length_warning, write_bound, write_comparison,
    write_explanation, write_no_seats, write_no_solution, write_plan, write_problem_plan,
    write_review, write_sensitivity, write_totals,
};
#[cfg(feature = "flow")]
pub use self::{flow_problem::FlowProblem, read::read_dimacs, write::write_flow};
#[cfg(feature = "games")]
pub use self::{
    read::{GameCases, GameInput, PositionInput, read_game, read_typed_position},
    write::{
        describe_game_move, describe_game_position, write_game_answer, write_game_explanation,
    },
};
#[cfg(feature = "repeated")]
pub use self::{
    read::{LinkTable, read_automaton, read_links},
    write::{write_evolution, write_pact, write_study},
};
/// The options, for a program that only reads.
#[cfg(feature = "read")]
pub use coin_model::Spec as ReadOptions;
#[cfg(feature = "read")]
pub use coin_model::{
    Case, Cases, Column, Input, Layout, Purpose, ReadError, Source, Spec, Value, read_costs, role,
    spec,
};
#[cfg(feature = "pictures")]
pub use coin_report::{Caption, write_captioned_svg, write_svg};
#[cfg(feature = "reports")]
pub use coin_report::{Report, ReportFormat};
