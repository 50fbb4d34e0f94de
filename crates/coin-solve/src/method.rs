//! The methods, by name.

use std::fmt;
use std::str::FromStr;

use coin_core::internal::quoted;
use coin_core::{Error, ErrorKind};

/// A way to find a cheapest plan. It prints as its name, and those in [`ALL`](Self::ALL) parse from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// The fastest that fits.
    #[default]
    Auto,
    /// Rings with exact targets: the median of the prefix sums, in O(n).
    Median,
    /// The same by trying every place to cut, in O(n²).
    Cut,
    /// Lines and trees with exact targets, in O(n).
    Tree,
    /// Rings and lines with any goal, in about O(n log n).
    Slope,
    /// The complete shape, in O(n).
    Direct,
    /// Anything: minimum-cost flow.
    Flow,
    /// Breadth-first search over positions.
    Bfs,
    /// Breadth-first search from both ends.
    Bidirectional,
    /// Search guided by a lower bound.
    AStar,
    /// Search in the order of cost.
    Dijkstra,
    /// What an objective other than the cost uses on a ring: its own choice among the prefix sums.
    /// It only names a result, and cannot be asked for.
    Offset,
    /// What the fewest transfers use on the complete shape: the most groups that add up to 0.
    /// It only names a result, and cannot be asked for.
    Groups,
    /// What flow goes on with for a fair goal, or where seats must choose between sending and
    /// receiving. It only names a result, and cannot be asked for.
    Lanes,
}

impl Method {
    /// Every method that can be asked for, with `Auto` first.
    pub const ALL: &'static [Self] = &[
        Self::Auto,
        Self::Median,
        Self::Cut,
        Self::Tree,
        Self::Slope,
        Self::Direct,
        Self::Flow,
        Self::Bfs,
        Self::Bidirectional,
        Self::AStar,
        Self::Dijkstra,
    ];

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Median => "median",
            Self::Cut => "cut",
            Self::Tree => "tree",
            Self::Slope => "slope",
            Self::Direct => "direct",
            Self::Flow => "flow",
            Self::Bfs => "bfs",
            Self::Bidirectional => "bidirectional",
            Self::AStar => "astar",
            Self::Dijkstra => "dijkstra",
            Self::Offset => "offset",
            Self::Groups => "groups",
            Self::Lanes => "lanes",
        }
    }

    /// Whether it visits positions, and so gives no prices.
    pub fn is_search(self) -> bool {
        matches!(self, Self::Bfs | Self::Bidirectional | Self::AStar | Self::Dijkstra)
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.iter().copied().find(|method| method.name() == name).ok_or_else(|| {
            let names: Vec<&str> = Self::ALL.iter().map(|method| method.name()).collect();
            let message = format!("{} is no method; use one of {}", quoted(name), names.join(", "));
            Error::new(ErrorKind::InvalidInput, message)
        })
    }
}
