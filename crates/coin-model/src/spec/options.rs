//! The one home of the options.

use coin_core::{Decimal, Distance, GoalKind, Shape};
use coin_table::{Hidden, Mapping, Mark, ReadError, Source};
use serde::Deserialize;

use super::choices::{Alike, Layout, MatrixRows, Unmatched};
use super::fields::field;
use super::values::{Condition, Costs, Target};

/// How to read an input, and what to ask of it. The fields are the options of `coin solve`, and
/// deserialize from the keys of a job file.
///
/// What is left at its default is inferred from the input, where that has one sensible reading.
/// Later releases may add fields, so end a literal with `..Spec::default()`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Spec {
    /// How the holdings are laid out.
    #[serde(deserialize_with = "field")]
    pub layout: Option<Layout>,
    /// The headers that have roles. That of the holdings may start with a minus, which negates them.
    #[serde(deserialize_with = "field")]
    pub columns: Mapping,
    /// Makes a case of each combination of the values in these columns.
    #[serde(deserialize_with = "field")]
    pub by: Vec<String>,
    /// Adds up the holdings of rows for one seat, and the targets and rates of a joined table.
    #[serde(deserialize_with = "field")]
    pub sum: bool,
    /// Keeps only the rows of the seats that meet all of these.
    #[serde(deserialize_with = "field", rename = "where")]
    pub conditions: Vec<Condition>,
    /// What becomes of a row that only one table of a join has.
    #[serde(deserialize_with = "field")]
    pub unmatched: Option<Unmatched>,
    /// Whether names such as `Hat` and `hat` are one.
    #[serde(deserialize_with = "field")]
    pub alike: Option<Alike>,
    /// In a counted layout, lets a count of 0 end the input.
    #[serde(deserialize_with = "field")]
    pub until_zero: bool,
    /// In a counted layout, lets the first number count the cases.
    #[serde(deserialize_with = "field")]
    pub case_count: bool,
    /// The encoding of text files without a byte-order mark, by one of the web's labels.
    #[serde(deserialize_with = "field")]
    pub encoding: Option<String>,
    /// What becomes of the rows and columns that a sheet hides.
    #[serde(deserialize_with = "field")]
    pub hidden: Option<Hidden>,
    /// The decimal mark of numbers that have two readings.
    #[serde(deserialize_with = "field")]
    pub decimal: Option<Mark>,
    /// Transfers are multiples of this. By default it is the last place that any holding needs.
    #[serde(deserialize_with = "field")]
    pub step: Option<Decimal>,

    /// Joins the seats as a ring, a line or a grid, or each to every other.
    #[serde(deserialize_with = "field")]
    pub shape: Option<Shape>,
    /// Takes the costs from the seats' coordinates.
    #[serde(deserialize_with = "field")]
    pub distance: Option<Distance>,
    /// Whether the rows of a matrix send or receive.
    #[serde(deserialize_with = "field")]
    pub matrix_rows: Option<MatrixRows>,
    /// The cost of each link; or of one unit of a distance, a matrix or a column of costs.
    #[serde(deserialize_with = "field")]
    pub cost: Option<Costs>,
    /// The costs against the direction of each link.
    #[serde(deserialize_with = "field")]
    pub cost_back: Option<Costs>,
    /// The price of each coin that a seat sends.
    #[serde(deserialize_with = "field")]
    pub handling: Option<Decimal>,
    /// The decimal places of distances and costs, at most 18.
    #[serde(deserialize_with = "field")]
    pub round: Option<u32>,
    /// Lets coins travel only in the direction of each link.
    #[serde(deserialize_with = "field")]
    pub one_way: bool,
    /// Lets every link serve both directions.
    #[serde(deserialize_with = "field")]
    pub two_way: bool,
    /// Lets no seat pass on coins that reach it.
    #[serde(deserialize_with = "field")]
    pub no_relay: bool,

    /// What the seats must end with.
    #[serde(deserialize_with = "field")]
    pub target: Option<Target>,
    /// Makes each target this many days of the seat's rate.
    #[serde(deserialize_with = "field")]
    pub cover: Option<Decimal>,
    /// How close to its target each seat must end.
    #[serde(deserialize_with = "field")]
    pub goal: Option<GoalKind>,
    /// Lets seats end short, at this price for each missing coin.
    #[serde(deserialize_with = "field")]
    pub shortage: Option<Decimal>,
    /// Lets seats end over, at this price for each extra coin.
    #[serde(deserialize_with = "field")]
    pub excess: Option<Decimal>,
    /// Makes an assignment's total greatest.
    #[serde(deserialize_with = "field")]
    pub maximize: bool,

    /// The cost of each vehicle on a lane.
    #[serde(deserialize_with = "field")]
    pub fixed: Option<Decimal>,
    /// What a vehicle costs besides, for each unit of distance.
    #[serde(deserialize_with = "field")]
    pub fixed_rate: Option<Decimal>,
    /// The weight that a vehicle carries.
    #[serde(deserialize_with = "field")]
    pub load: Option<Decimal>,
    /// The most vehicles on a lane.
    #[serde(deserialize_with = "field")]
    pub vehicles: Option<u64>,
    /// What a lane carries of a case is a multiple of this.
    #[serde(deserialize_with = "field")]
    pub pack: Option<Decimal>,
    /// What a lane carries of a case is 0 or at least this.
    #[serde(deserialize_with = "field")]
    pub min_shipment: Option<Decimal>,
    /// The most lanes in use.
    #[serde(deserialize_with = "field")]
    pub max_lanes: Option<u64>,
    /// The most coins that end at another seat, over all cases.
    #[serde(deserialize_with = "field")]
    pub max_moved: Option<Decimal>,
}

impl Spec {
    /// The source, to be read in this encoding and with this rule for hidden cells.
    ///
    /// # Errors
    /// If no encoding has that name.
    pub fn prepare<'a>(&self, source: Source<'a>) -> Result<Source<'a>, ReadError> {
        let source = self.hidden.into_iter().fold(source, Source::with_hidden);
        self.encoding.iter().try_fold(source, |source, name| source.with_encoding(name))
    }

    /// The first option that makes a run one problem.
    pub(crate) fn lane_option(&self) -> Option<&'static str> {
        let options = [
            ("fixed", self.fixed.is_some()),
            ("fixed-rate", self.fixed_rate.is_some()),
            ("load", self.load.is_some()),
            ("vehicles", self.vehicles.is_some()),
            ("pack", self.pack.is_some()),
            ("min-shipment", self.min_shipment.is_some()),
            ("max-lanes", self.max_lanes.is_some()),
            ("max-moved", self.max_moved.is_some()),
        ];
        first_given(options)
    }

    /// The one number of `cost`, which may be the cost of a unit of something else.
    pub(crate) fn cost_rate(&self) -> Option<Decimal> {
        self.cost.as_ref().filter(|costs| costs.0.len() == 1).map(|costs| costs.0[0])
    }
}

pub(super) fn first_given<const N: usize>(
    options: [(&'static str, bool); N],
) -> Option<&'static str> {
    options.into_iter().find_map(|(name, is_given)| is_given.then_some(name))
}
