//! Results as text, JSON and CSV.

#[cfg(feature = "reports")]
mod case;
#[cfg(feature = "reports")]
mod comparison;
#[cfg(feature = "reports")]
mod explain;
#[cfg(feature = "flow")]
mod flow;
#[cfg(feature = "games")]
mod game;
pub(crate) mod json;
#[cfg(feature = "search")]
mod layers;
#[cfg(feature = "reports")]
pub(crate) mod objective;
#[cfg(feature = "reports")]
mod plan;
#[cfg(feature = "reports")]
mod plan_csv;
#[cfg(feature = "reports")]
mod plan_json;
#[cfg(feature = "reports")]
mod plan_text;
#[cfg(feature = "repeated")]
mod repeated;
#[cfg(feature = "reports")]
pub(crate) mod rows;
pub(crate) mod table;
#[cfg(feature = "reports")]
mod tableau;
pub(crate) mod text;
#[cfg(feature = "reports")]
mod totals;
#[cfg(feature = "reports")]
mod verdict;
#[cfg(feature = "reports")]
pub(crate) mod worth;

#[cfg(feature = "reports")]
pub use case::write_with_case;
#[cfg(feature = "reports")]
pub use comparison::write_comparison;
#[cfg(feature = "reports")]
pub use explain::write_explanation;
#[cfg(feature = "flow")]
pub use flow::{flow_obstacle, write_decimal_flow, write_flow};
#[cfg(feature = "games")]
pub use game::{
    describe_game_move, describe_game_position, write_game, write_game_answer,
    write_game_explanation, write_grundy_table, write_period,
};
#[cfg(feature = "search")]
pub use layers::write_layers;
#[cfg(feature = "reports")]
pub use plan::{PlanOptions, Steps, length_warning, write_no_seats, write_no_solution, write_plan};
#[cfg(feature = "repeated")]
pub use repeated::{write_evolution, write_pact, write_study, write_tournament};
#[cfg(feature = "reports")]
pub use rows::costs as shipment_costs;
pub use text::printable;
#[cfg(feature = "reports")]
pub use totals::write_totals;
#[cfg(feature = "reports")]
pub use verdict::write_judgement;
#[cfg(feature = "reports")]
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
