//! The built-in games by name, behind one solver that picks the method.

mod analysis;
mod coins;
mod derivation;
mod game;
mod heaps;
mod inner_divisor;
mod legality;
mod misere;
mod options;
mod outcomes;
mod parse;
mod request;
mod search;
mod solver;
mod tokens;
mod wythoff;

pub use analysis::{Analysis, Reason, TokenValue};
pub use derivation::{Deduction, Derivation, Worth};
pub use game::{Game, Pieces};
pub use options::{Method, Options};
pub use outcomes::OutcomeTable;
pub use request::{Answer, Request};
pub use solver::Solver;
