//! The solvers that work for any ruleset.

mod graph;
mod memo;
mod misere;
mod mixed;
mod retrograde;
mod ruleset;
mod store;

pub use memo::Memo;
pub use misere::Misere;
pub use mixed::{Either, Mixed};
pub use retrograde::Retrograde;
pub(crate) use retrograde::Verdict;
pub(crate) use ruleset::all_moves;
use ruleset::find_move;
pub(crate) use ruleset::try_moves;
pub use ruleset::{Move, Ruleset};
