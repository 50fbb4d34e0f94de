//! What a method tried on its way to a plan.

pub use coin_greedy::Cut;
pub use coin_search::coins::{Side, Trace};

/// What an explanation needs beyond the plan.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Working {
    /// Nothing: the plan's flows and prices show how it was found.
    InPlan,
    /// Every cut of a ring.
    Cuts(Vec<Cut>),
    /// The layers and the path of a search.
    Search(Box<Trace>),
}
