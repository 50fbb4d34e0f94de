//! Results as text, JSON and CSV.

mod case;
mod comparison;
mod explain;
mod flow;
mod game;
pub(crate) mod json;
mod layers;
pub(crate) mod objective;
mod plan;
mod plan_csv;
mod plan_json;
mod plan_text;
mod repeated;
pub(crate) mod rows;
pub(crate) mod table;
mod tableau;
pub(crate) mod text;
mod totals;
mod verdict;
pub(crate) mod worth;

pub use case::write_with_case;
pub use comparison::write_comparison;
pub use explain::write_explanation;
pub use flow::{flow_obstacle, write_decimal_flow, write_flow};
pub use game::{
    describe_game_move, describe_game_position, write_game, write_game_answer,
    write_game_explanation, write_grundy_table, write_period,
};
pub use layers::write_layers;
pub use plan::{PlanOptions, Steps, length_warning, write_no_seats, write_no_solution, write_plan};
pub use repeated::{write_evolution, write_pact, write_study, write_tournament};
pub use rows::costs as shipment_costs;
pub use text::printable;
pub use totals::write_totals;
pub use verdict::write_judgement;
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
