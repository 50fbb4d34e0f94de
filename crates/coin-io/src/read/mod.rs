//! Reading: the seats by way of `coin-model`, and plans, networks and games.

#[cfg(feature = "repeated")]
mod automaton;
mod cases;
#[cfg(feature = "flow")]
mod dimacs;
#[cfg(feature = "games")]
mod game;
#[cfg(feature = "repeated")]
mod network;
mod plan;

#[cfg(feature = "repeated")]
pub use automaton::read_automaton;
#[cfg(feature = "plans")]
pub use cases::least_cost;
pub use cases::read_cases;
#[cfg(feature = "flow")]
pub use dimacs::read_dimacs;
#[cfg(feature = "games")]
pub use game::{GameCases, GameInput, PositionInput, read_game, read_typed_position};
#[cfg(feature = "repeated")]
pub use network::{LinkTable, read_links};
pub use plan::{StoredPlan, StoredPlans, read_plan, read_plans};
