//! Results as text, JSON and CSV.

#[cfg(feature = "plans")]
mod comparison;
#[cfg(feature = "plans")]
mod explain;
#[cfg(feature = "flow")]
mod flow;
#[cfg(feature = "games")]
mod game;
pub(crate) mod json;
#[cfg(feature = "search")]
mod layers;
#[cfg(feature = "plans")]
mod listing;
#[cfg(feature = "plans")]
mod objective;
#[cfg(feature = "plans")]
mod options;
#[cfg(feature = "plans")]
mod plan;
#[cfg(feature = "plans")]
mod plan_csv;
#[cfg(feature = "plans")]
mod plan_json;
#[cfg(feature = "plans")]
mod plan_text;
#[cfg(feature = "plans")]
mod problem;
#[cfg(feature = "repeated")]
mod repeated;
#[cfg(feature = "plans")]
mod review;
#[cfg(feature = "plans")]
mod rows;
pub(crate) mod table;
#[cfg(feature = "plans")]
mod tableau;
pub(crate) mod text;
#[cfg(feature = "plans")]
mod totals;
#[cfg(feature = "plans")]
mod working;
#[cfg(feature = "plans")]
mod worth;

#[cfg(feature = "plans")]
pub use comparison::write_comparison;
#[cfg(feature = "plans")]
pub use explain::{write_bound, write_explanation};
#[cfg(feature = "flow")]
pub use flow::write_flow;
#[cfg(feature = "games")]
pub use game::{
    describe_game_move, describe_game_position, write_game_answer, write_game_explanation,
};
#[cfg(feature = "search")]
pub use layers::write_layers;
#[cfg(feature = "plans")]
pub use listing::describe_gap;
#[cfg(feature = "plans")]
pub use options::{PlanOptions, Steps};
#[cfg(feature = "plans")]
pub use plan::{length_warning, write_no_seats, write_no_solution, write_plan};
#[cfg(feature = "plans")]
pub use problem::write_problem_plan;
#[cfg(feature = "repeated")]
pub use repeated::{write_evolution, write_pact, write_study};
#[cfg(feature = "plans")]
pub use review::{Review, write_review};
pub use text::printable;
#[cfg(feature = "plans")]
pub use totals::write_totals;
#[cfg(feature = "plans")]
pub use worth::write_sensitivity;

/// How a result is written. A writer with no form for `Csv` or `Cost` writes text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// For people. Its wording and layout may change between releases.
    #[default]
    Text,
    /// One object on one line, with exact numbers.
    Json,
    /// A table for a spreadsheet.
    Csv,
    /// The cost alone, or `impossible`.
    Cost,
}
