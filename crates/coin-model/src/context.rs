//! What one run knows while its tables are read.

use coin_core::Message;
use coin_core::internal::verbatim;

use crate::spec::{Files, Spec};

/// What the cases are read for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    /// To find or check a plan.
    #[default]
    Rebalance,
    /// To count positions. The seats may end with anything, so the total need not divide; a seat may
    /// run into debt only as far as its goal would have let it.
    Explore,
    /// To assess a pact. Each line of a list is a case; if there is one, its n rotations are.
    Pact,
    /// To play on the seats. They have no goal, and links have no costs.
    Game,
}

impl Purpose {
    pub(crate) fn has_goal(self) -> bool {
        matches!(self, Self::Rebalance | Self::Pact)
    }

    /// Whether more may be read from a table of links, or a block of numbers, than its roles say.
    pub(crate) fn infers_links(self) -> bool {
        matches!(self, Self::Rebalance | Self::Explore)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Context {
    /// The options that were stated, and those that have been inferred so far.
    pub(crate) spec: Spec,
    pub(crate) purpose: Purpose,
    pub(crate) files: Files,
    /// Whether vehicles have a load, so that weights count.
    pub(crate) has_load: bool,
    pub(crate) is_feed: bool,
    /// How many columns of cases were asked for, and not inferred.
    pub(crate) stated_by: usize,
    pub(crate) is_distance_inferred: bool,
    /// Whether rows were left out, so that a row of totals may not match the rest.
    pub(crate) has_dropped_rows: bool,
    /// The error for a seat that could end above a column such as `docks`.
    pub(crate) room_doubt: Option<Message>,
    /// The headers of the supplies and the demands, either of which an option may name.
    pub(crate) headers: Vec<String>,
    pub(crate) notes: Vec<String>,
}

impl Context {
    pub(crate) fn new(spec: &Spec, purpose: Purpose, files: Files) -> Self {
        let (has_load, stated_by) = (spec.load.is_some(), spec.by.len());
        Self { spec: spec.clone(), purpose, files, has_load, stated_by, ..Self::default() }
    }

    /// Whether anything says how the seats are joined.
    pub(crate) fn is_joined(&self) -> bool {
        let Self { spec, files, .. } = self;
        files.links || files.matrix || spec.shape.is_some() || spec.distance.is_some()
    }

    pub(crate) fn note(&mut self, file: &str, notes: impl IntoIterator<Item = String>) {
        self.notes.extend(notes.into_iter().map(|note| format!("{}: {note}", verbatim(file))));
    }
}
