//! Lists, tables, DIMACS, JSON, CSV and SVG for the `coin` crates.
//!
//! The readers take files as people type, paste and save them, and refuse what has two readings.
//! The writers stream, keep numbers exact, and keep names harmless in every format.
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

mod bounds;
#[cfg(feature = "pictures")]
mod picture;
mod plan_format;
mod read;
#[cfg(feature = "pictures")]
mod report;
mod run;
mod save;
mod write;

/// The instances and plans of this crate's signatures, so that one dependency is enough.
pub use coin_core;
pub use read::{
    Case, Cases, Column, Coordinates, GoalKind, Input, Layout, ReadError, ReadOptions, Source,
    StoredPlan, StoredPlans, Value, read_cases, read_dimacs, read_integers, read_naturals,
    read_plan, read_plans, read_rows,
};
pub use write::{
    Format, PlanOptions, Steps, printable, write_explanation, write_flow, write_game,
    write_game_explanation, write_grundy_table, write_layers, write_no_solution, write_pact,
    write_period, write_plan, write_tournament,
};

#[cfg(feature = "pictures")]
pub use self::{
    picture::{Caption, write_captioned_svg, write_svg},
    report::{Report, ReportFormat},
};
#[cfg(feature = "repeated")]
pub use self::{
    read::{LinkTable, read_automaton, read_links},
    write::{write_evolution, write_study},
};

/// What only the `coin` command and the Python package need. It is no part of the API, and may change
/// in any release.
#[doc(hidden)]
pub mod cli {
    pub use crate::bounds::{default_max_memory, parse_seconds, parse_size};
    #[cfg(feature = "games")]
    pub use crate::read::{GameCases, GameInput, PositionInput, read_game, read_typed_position};
    pub use crate::read::{copy_to_huge_pages, read_costs, read_decimal_dimacs};
    pub use crate::run::{assess_rows, solve_cases};
    pub use crate::save::{Destination, Draft};
    pub use crate::write::shipment_costs;
    #[cfg(feature = "games")]
    pub use crate::write::{describe_game_move, describe_game_position, write_game_answer};
    pub use crate::write::{
        flow_obstacle, length_warning, write_comparison, write_decimal_flow, write_judgement,
        write_no_seats, write_sensitivity, write_totals, write_with_case,
    };
}
