//! How to read an instance.

mod by_name;
mod conflicts;

pub(super) use by_name::exact_price;
use coin_core::{Distance, GoalKind, Shape};
pub(super) use conflicts::Given;

use super::error::{ReadError, flag};
use super::list;
use super::number::{Decimal, Mark};
use super::roles::Columns;

/// How the holdings are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// Numbers only.
    List,
    /// A header, then a row per seat.
    Table,
    /// n, then n holdings; repeated until the input ends.
    Counted,
    /// n, n holdings, then n targets; repeated until the input ends.
    CountedRows,
    /// n, then n pairs of holding and target; repeated until the input ends.
    CountedPairs,
    /// A matrix of costs, with a last column of supplies and a last row of demands.
    Tableau,
    /// A binary tree, level by level, with `null` for a missing child: `[1,0,0,null,3]`.
    LevelOrder,
}

impl Layout {
    /// The numbers that follow a count for each seat, if this layout has counts.
    pub(super) fn numbers_per_seat(self) -> Option<usize> {
        match self {
            Self::List | Self::Table | Self::Tableau | Self::LevelOrder => None,
            Self::Counted => Some(1),
            Self::CountedRows | Self::CountedPairs => Some(2),
        }
    }
}

/// The options of [`read_cases`](super::read_cases), which mirror those of the `coin` command.
///
/// The default reads a list or a table as a ring at unit cost that must end exactly level.
/// [`with_option`](Self::with_option) sets any option by name.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReadOptions {
    pub(super) layout: Option<Layout>,
    pub(super) until_zero: bool,
    pub(super) shape: Option<Shape>,
    pub(super) cost: Option<Vec<Decimal>>,
    pub(super) cost_back: Option<Vec<Decimal>>,
    pub(super) one_way: bool,
    pub(super) target: Option<Vec<i64>>,
    pub(super) goal: Option<GoalKind>,
    pub(super) columns: Columns,
    pub(super) is_goalless: bool,
    pub(super) case_count: bool,
    pub(super) two_way: bool,
    pub(super) no_relay: bool,
    pub(super) decimal: Option<Mark>,
    pub(super) round: Option<u32>,
    pub(super) distance: Option<Distance>,
    pub(super) handling: Option<coin_core::Decimal>,
    pub(super) shortage: Option<coin_core::Decimal>,
    pub(super) excess: Option<coin_core::Decimal>,
    pub(super) by: Option<String>,
    pub(super) sum: bool,
}

impl ReadOptions {
    /// Sets the layout. By default it is a table if there is a header, and else a list.
    pub fn with_layout(self, layout: Layout) -> Self {
        Self { layout: Some(layout), ..self }
    }

    /// Lets a count of 0 end the input, where by default it is a case with no seats.
    pub fn with_until_zero(self, until_zero: bool) -> Self {
        Self { until_zero, ..self }
    }

    /// Sets the shape. By default it is a graph if there is a table of links, and else a ring.
    pub fn with_shape(self, shape: Shape) -> Self {
        Self { shape: Some(shape), ..self }
    }

    /// Sets the cost of each link, or of all with one value, from a list such as `0.5,2,1`.
    ///
    /// # Errors
    /// If a value is negative, or does not fit in 64 bits.
    pub fn with_costs(self, list: &str) -> std::result::Result<Self, ReadError> {
        Ok(Self { cost: Some(list::option_costs("cost", list)?), ..self })
    }

    /// Sets the costs against the direction of each link, as [`with_costs`](Self::with_costs) does.
    ///
    /// # Errors
    /// If a value is negative, or does not fit in 64 bits.
    pub fn with_costs_back(self, list: &str) -> std::result::Result<Self, ReadError> {
        Ok(Self { cost_back: Some(list::option_costs("cost-back", list)?), ..self })
    }

    /// Lets coins travel only in the direction of each link.
    pub fn with_one_way(self, one_way: bool) -> Self {
        Self { one_way, ..self }
    }

    /// Sets the target of each seat, or of all with one value, from a list such as `1,4,2`.
    ///
    /// # Errors
    /// If a value is not a whole number of 64 bits.
    pub fn with_targets(self, list: &str) -> std::result::Result<Self, ReadError> {
        Ok(Self { target: Some(list::option_integers("target", list)?), ..self })
    }

    /// Sets the kind of goal. By default it is exact, or the ranges of a table's `min` and `max`.
    pub fn with_goal(self, goal: GoalKind) -> Self {
        Self { goal: Some(goal), ..self }
    }

    /// Lets the seats end with anything, so that the total need not divide. The moves that are
    /// legal stay the same: a seat may run into debt only as far as its goal would have let it.
    pub fn without_goal(self) -> Self {
        Self { is_goalless: true, ..self }
    }

    /// Gives a role, such as `holding` or `cost`, to the column with this header, in the table of
    /// seats or of links. An empty header switches the role off.
    ///
    /// # Errors
    /// If there is no such role, or it has another header already.
    pub fn with_column(mut self, role: &str, header: &str) -> std::result::Result<Self, ReadError> {
        self.columns.set(role, header).map_err(|error| error.in_file(&flag("column")))?;
        Ok(self)
    }
}
