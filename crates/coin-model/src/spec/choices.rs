//! The options that take one of a few words. Each list stands here once, for every front end.

use coin_core::{Distance, GoalKind, Shape};
use coin_table::{Hidden, Mark};

/// The value of an option that is one of a few words.
pub trait Choice: Copy + PartialEq + Send + Sync + 'static {
    /// Each value, with its word and a line of help.
    const ALL: &'static [(Self, &'static str, &'static str)];

    /// Its word, or an empty one if no option takes this value.
    fn word(self) -> &'static str {
        Self::ALL.iter().find(|(other, ..)| *other == self).map_or("", |(_, word, _)| word)
    }
}

/// How the holdings are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// Numbers only.
    List,
    /// A header, then a row per seat.
    Table,
    /// A row for each case and a column for each seat.
    Wide,
    /// Rows in which `from` owes `to` the `amount`.
    Debts,
    /// A matrix of costs, with a last column of supplies and a last row of demands.
    Tableau,
    /// A matrix in which each row or each column, whichever are fewer, gets one partner.
    Assignment,
    /// n, then n holdings; repeated until the input ends.
    Counted,
    /// n, n holdings, then n targets; repeated until the input ends.
    CountedRows,
    /// n, then n pairs of holding and target; repeated until the input ends.
    CountedPairs,
    /// A binary tree, level by level, with `null` for a missing child: `[1,0,0,null,3]`.
    LevelOrder,
    /// For games only: each number is a case of one heap.
    Each,
}

impl Layout {
    /// The numbers that follow a count for each seat, if this layout has counts.
    pub fn numbers_per_seat(self) -> Option<usize> {
        match self {
            Self::Counted => Some(1),
            Self::CountedRows | Self::CountedPairs => Some(2),
            _ => None,
        }
    }

    /// Whether it has named columns, which options may refer to.
    pub(crate) fn has_columns(self) -> bool {
        matches!(self, Self::Table | Self::Wide | Self::Debts)
    }

    /// Whether it is a matrix whose rows send to its columns.
    pub(crate) fn is_matrix(self) -> bool {
        matches!(self, Self::Tableau | Self::Assignment)
    }
}

impl Choice for Layout {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (Self::List, "list", "Numbers only"),
        (Self::Table, "table", "A header, then a row per seat"),
        (Self::Wide, "wide", "A row for each case and a column for each seat"),
        (Self::Debts, "debts", "Rows in which from owes to the amount"),
        (
            Self::Tableau,
            "tableau",
            "Costs, with a last column of supplies and a last row of demands",
        ),
        (Self::Assignment, "assignment", "Costs of pairing each row with a column"),
        (Self::Counted, "counted", "n, then n holdings; repeated until the input ends"),
        (Self::CountedRows, "counted-rows", "n, n holdings, then n targets"),
        (Self::CountedPairs, "counted-pairs", "n, then n pairs of holding and target"),
        (
            Self::LevelOrder,
            "level-order",
            "A binary tree as LeetCode prints it, such as [1,0,0,null,3]",
        ),
        (Self::Each, "each", "Each number is a case of one heap"),
    ];
}

/// What becomes of a row that only one table of a join has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unmatched {
    /// Its missing holding or target is 0.
    Zero,
    /// It is left out.
    Skip,
}

impl Choice for Unmatched {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Zero, "zero", "Its missing holding or target is 0"),
        (Self::Skip, "skip", "It is left out"),
    ];
}

/// Whether names that differ only in letter case or the like are one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alike {
    /// They are one, spelled as it first appears.
    Same,
    /// They are two.
    Different,
}

impl Choice for Alike {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Same, "same", "Hat and hat are one"),
        (Self::Different, "different", "They are two"),
    ];
}

/// What the rows of a matrix do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatrixRows {
    /// A row has the costs from one seat.
    Send,
    /// A row has the costs to one seat.
    Receive,
}

impl Choice for MatrixRows {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Send, "send", "A row has the costs from one seat"),
        (Self::Receive, "receive", "A row has the costs to one seat"),
    ];
}

impl Choice for Hidden {
    const ALL: &'static [(Self, &'static str, &'static str)] =
        &[(Self::Use, "use", "Read them like any other"), (Self::Skip, "skip", "Leave them out")];
}

impl Choice for Mark {
    const ALL: &'static [(Self, &'static str, &'static str)] =
        &[(Self::Point, "point", "2.400 is 2.4"), (Self::Comma, "comma", "2.400 is 2400")];
}

impl Choice for Shape {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Ring, "ring", "Each seat to the next, and the last to the first"),
        (Self::Line, "line", "Each seat to the next"),
        (Self::Grid, "grid", "A row per line, or nested brackets"),
        (Self::Complete, "complete", "Every seat to every other"),
    ];
}

impl Choice for Distance {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Geo, "geo", "Great-circle metres, from lat and lon"),
        (Self::Euclid, "euclid", "The straight line, from x, y and any z"),
        (Self::Manhattan, "manhattan", "The sum of the differences in each coordinate"),
        (Self::Squared, "squared", "The square of the straight line"),
    ];
}

impl Choice for GoalKind {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Exact, "exact", "On the target; a split that is not whole has no solution"),
        (
            Self::Near,
            "near",
            "On the split or target rounded down or up, whichever is cheapest overall",
        ),
        (Self::AtLeast, "at-least", "On the target (or the split, rounded down) or above"),
        (
            Self::BestEffort,
            "best-effort",
            "As at-least, or else with as few coins missing as possible",
        ),
        (
            Self::Fair,
            "fair",
            "As best-effort, and a shortage is shared in proportion to the targets",
        ),
    ];
}
