//! The options that describe an instance, which several commands share.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use coin_core::{Decimal, Distance, GoalKind, Shape};
use coin_io::spec::{
    Alike, Assignment, Condition, Costs, Hidden, Layout, Mark, MatrixRows, Parse, Target, Unmatched,
};
use coin_job::{Job, JobFile};

use super::values::{choice, choice_among, overlay};
use crate::failure::{Failure, worded};

const INPUT: &str = "Input";
const LINKS: &str = "Links";
const GOAL: &str = "Goal";
const LANES: &str = "Lanes";
const WORDS: &str = "Words";

#[derive(clap::Args)]
pub(crate) struct InstanceArgs {
    /// What each seat holds; a debt is negative [default: read from -i FILE or standard input]
    #[arg(allow_negative_numbers = true)]
    pub(super) holdings: Vec<String>,

    /// Read the holdings from a list or a table: CSV, JSON or BOOK.xlsx#SHEET
    ///
    /// Workbooks may be .xlsx, .xls or .ods. - is standard input.
    #[arg(short, long, value_name = "FILE", conflicts_with = "holdings", help_heading = INPUT)]
    input: Option<PathBuf>,

    /// Read options from a TOML file; those on the command line win
    ///
    /// Its keys are these flags with underscores, `input` is -i, and [columns] gives the roles.
    /// Paths start at the file's folder.
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(read_job))]
    #[arg(help_heading = INPUT)]
    pub(super) job: Option<(PathBuf, JobFile)>,

    /// Give a column a role, as in holding=bikes; ROLE= switches one off
    ///
    /// Seats have the roles name, label, holding, target, share, min, max, capacity, rate, x, y, z,
    /// lon, lat, latlon, lonlat, handling, shortage, excess, weight, pack, min_shipment, product and
    /// date. Links have from, to, cost, cost_back, limit, one_way, fixed, load and vehicles. A header
    /// that is one of these needs no mapping. holding=-HEADER negates a column, such as what each paid.
    #[arg(long, value_name = "ROLE=HEADER", value_parser = Assignment::parse)]
    #[arg(help_heading = INPUT)]
    column: Vec<Assignment>,

    /// Solve a case for each value in this column, such as each product
    #[arg(long, value_name = "HEADER", value_parser = String::parse)]
    #[arg(help_heading = INPUT)]
    by: Vec<String>,

    /// Keep only the rows with HEADER=VALUE, or with HEADER!=VALUE; may be repeated
    #[arg(long = "where", value_name = "TEST", value_parser = Condition::parse)]
    #[arg(hide_short_help = true, help_heading = INPUT)]
    conditions: Vec<Condition>,

    /// Add up the holdings of rows for one seat, and the targets and rates of a joined table
    #[arg(long)]
    #[arg(hide_short_help = true, help_heading = INPUT)]
    sum: bool,

    /// Take more columns from a table of seats, of products or of both; may be repeated
    #[arg(long, value_name = "FILE")]
    #[arg(hide_short_help = true, help_heading = INPUT)]
    join: Vec<PathBuf>,

    /// What becomes of a row that only one table of a join has
    #[arg(long, value_name = "WHAT", value_parser = choice::<Unmatched>())]
    #[arg(hide_short_help = true, help_heading = INPUT)]
    unmatched: Option<Unmatched>,

    /// Whether names that differ only in letter case are one
    #[arg(long, value_name = "WHAT", value_parser = choice::<Alike>())]
    #[arg(hide_short_help = true, help_heading = INPUT)]
    alike: Option<Alike>,

    /// In place of -i: a table of senders and what each has
    #[arg(long, value_name = "FILE", conflicts_with_all = ["holdings", "input"])]
    #[arg(hide_short_help = true, help_heading = INPUT)]
    supply: Option<PathBuf>,

    /// With --supply: a table of receivers and what each needs
    #[arg(long, value_name = "FILE", conflicts_with_all = ["holdings", "input"])]
    #[arg(hide_short_help = true, help_heading = INPUT)]
    demand: Option<PathBuf>,

    /// Move multiples of this, such as 0.01 [default: the last place that a holding needs]
    #[arg(long, value_name = "X", allow_hyphen_values = true, value_parser = Decimal::parse)]
    #[arg(hide_short_help = true, help_heading = INPUT)]
    step: Option<Decimal>,

    /// How the holdings are laid out [default: table if there is a header, else list]
    #[arg(long, value_parser = choice_among(|layout: Layout| layout != Layout::Each), hide_short_help = true, help_heading = INPUT)]
    layout: Option<Layout>,

    /// In a counted layout, let a count of 0 end the input
    #[arg(long, hide_short_help = true, help_heading = INPUT)]
    until_zero: bool,

    /// In a counted layout, let the first number count the cases
    #[arg(long, hide_short_help = true, help_heading = INPUT)]
    case_count: bool,

    /// The encoding of text without a byte-order mark, such as gbk or windows-1252 [default: UTF-8]
    #[arg(long, value_name = "NAME", hide_short_help = true, help_heading = INPUT)]
    encoding: Option<String>,

    /// What to do with the rows and columns that a sheet hides or filters out
    #[arg(long, value_name = "WHAT", value_parser = choice::<Hidden>())]
    #[arg(hide_short_help = true, help_heading = INPUT)]
    hidden: Option<Hidden>,

    /// The decimal mark of numbers that have two readings, such as 2.400
    #[arg(long, value_name = "MARK", value_parser = choice::<Mark>())]
    #[arg(hide_short_help = true, help_heading = INPUT)]
    decimal: Option<Mark>,

    /// Stop with status 2 at any warning
    #[arg(long, hide_short_help = true, help_heading = INPUT)]
    strict: bool,

    /// Cost moves by distance
    ///
    /// If the seats have coordinates and nothing else joins them, it is geo or euclid by default.
    #[arg(long, value_name = "KIND", value_parser = choice::<Distance>(), help_heading = LINKS)]
    distance: Option<Distance>,

    /// Costs with a row for each sender and a column for each receiver
    #[arg(long, value_name = "FILE", help_heading = LINKS)]
    matrix: Option<PathBuf>,

    /// What a row of the matrix does
    #[arg(long, value_name = "WHAT", value_parser = choice::<MatrixRows>())]
    #[arg(hide_short_help = true, help_heading = LINKS)]
    matrix_rows: Option<MatrixRows>,

    /// Any graph: a table with from, to, and optionally cost, cost_back and limit
    #[arg(long, value_name = "FILE", help_heading = LINKS)]
    links: Option<PathBuf>,

    /// Or a shape [default: ring]
    #[arg(long, value_parser = choice::<Shape>(), help_heading = LINKS)]
    shape: Option<Shape>,

    /// The cost per coin on each link, or one cost for all [default: 1]
    ///
    /// With a distance, a matrix, a tableau or a column of costs, the cost of one unit of it.
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, help_heading = LINKS, value_parser = Costs::parse)]
    cost: Option<Costs>,

    /// The cost towards the previous seat [default: as --cost]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    #[arg(hide_short_help = true, help_heading = LINKS, value_parser = Costs::parse)]
    cost_back: Option<Costs>,

    /// With a distance, a matrix or links, a cost for each coin that a seat sends
    #[arg(long, value_name = "X", allow_hyphen_values = true)]
    #[arg(hide_short_help = true, help_heading = LINKS, value_parser = Decimal::parse)]
    handling: Option<Decimal>,

    /// Round distances and costs to this many decimal places, halves up
    ///
    /// The default is 0 for geo, and otherwise enough to keep the cheapest plan.
    #[arg(long, value_name = "PLACES", allow_hyphen_values = true)]
    #[arg(hide_short_help = true, help_heading = LINKS, value_parser = u32::parse)]
    round: Option<u32>,

    /// Let coins travel only to the next seat, or only from `from` to `to`
    #[arg(long, hide_short_help = true, help_heading = LINKS)]
    one_way: bool,

    /// Let every link serve both directions
    #[arg(long, hide_short_help = true, help_heading = LINKS)]
    two_way: bool,

    /// Let no seat pass on coins that reach it, as with a distance or a matrix
    #[arg(long, hide_short_help = true, help_heading = LINKS)]
    no_relay: bool,

    /// A target for each seat, one for all, or `equal`
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, help_heading = GOAL, value_parser = Target::parse)]
    target: Option<Target>,

    /// Make each target this many days of the column `rate`
    #[arg(long, value_name = "DAYS", allow_hyphen_values = true, value_parser = Decimal::parse)]
    #[arg(hide_short_help = true, help_heading = GOAL)]
    cover: Option<Decimal>,

    /// Where to end
    ///
    /// The default is exact.
    #[arg(long, value_parser = choice::<GoalKind>(), help_heading = GOAL)]
    goal: Option<GoalKind>,

    /// Let seats end short, at this price for each missing coin
    #[arg(long, value_name = "X", allow_hyphen_values = true, help_heading = GOAL, value_parser = Decimal::parse)]
    shortage: Option<Decimal>,

    /// Let seats end over, at this price for each extra coin
    #[arg(long, value_name = "X", allow_hyphen_values = true, help_heading = GOAL, value_parser = Decimal::parse)]
    excess: Option<Decimal>,

    /// With --layout assignment, make the total greatest
    #[arg(long)]
    #[arg(hide_short_help = true, help_heading = GOAL)]
    maximize: bool,

    /// The cost of each vehicle on a lane
    #[arg(long, value_name = "X", allow_hyphen_values = true, value_parser = Decimal::parse)]
    #[arg(hide_short_help = true, help_heading = LANES)]
    fixed: Option<Decimal>,

    /// What a vehicle costs besides, for each unit of distance
    #[arg(long, value_name = "X", allow_hyphen_values = true, value_parser = Decimal::parse)]
    #[arg(hide_short_help = true, help_heading = LANES)]
    fixed_rate: Option<Decimal>,

    /// The weight that a vehicle carries; a coin weighs 1, or its `weight`
    #[arg(long, value_name = "X", allow_hyphen_values = true, value_parser = Decimal::parse)]
    #[arg(hide_short_help = true, help_heading = LANES)]
    load: Option<Decimal>,

    /// The most vehicles on a lane
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = u64::parse)]
    #[arg(hide_short_help = true, help_heading = LANES)]
    vehicles: Option<u64>,

    /// Ship each product in multiples of this
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = Decimal::parse)]
    #[arg(hide_short_help = true, help_heading = LANES)]
    pack: Option<Decimal>,

    /// Ship none of a product on a lane, or at least this
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = Decimal::parse)]
    #[arg(hide_short_help = true, help_heading = LANES)]
    min_shipment: Option<Decimal>,

    /// The most lanes in use
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = u64::parse)]
    #[arg(hide_short_help = true, help_heading = LANES)]
    max_lanes: Option<u64>,

    /// The most coins that end at another seat, over all products
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = Decimal::parse)]
    #[arg(hide_short_help = true, help_heading = LANES)]
    max_moved: Option<Decimal>,

    /// What to call the coins, such as bikes
    #[arg(long, value_name = "WORD", value_parser = String::parse)]
    #[arg(hide_short_help = true, help_heading = WORDS)]
    unit: Option<String>,

    /// What to call the seats, such as shop
    #[arg(long, value_name = "WORD", value_parser = String::parse)]
    #[arg(hide_short_help = true, help_heading = WORDS)]
    place: Option<String>,

    /// What costs are in, such as € or EUR
    #[arg(long, value_name = "WORD", value_parser = String::parse)]
    #[arg(hide_short_help = true, help_heading = WORDS)]
    currency: Option<String>,
}

fn read_job(path: PathBuf) -> Result<(PathBuf, JobFile), String> {
    let file = JobFile::read(&path)
        .map_err(|error| coin_io::printable(&worded(&error.message())).into_owned())?;
    Ok((path, file))
}

impl InstanceArgs {
    /// The threads that a job file asks for.
    pub(crate) fn threads(&self) -> Option<usize> {
        self.job.as_ref()?.1.threads
    }

    /// The options of any job file, with these over them.
    pub(super) fn job(&self) -> Result<Job, Failure> {
        let rivals = [
            ("input", self.input.is_some() || !self.holdings.is_empty()),
            ("supply", self.supply.is_some()),
            ("demand", self.demand.is_some()),
            ("links", self.links.is_some()),
            ("matrix", self.matrix.is_some()),
            ("distance", self.distance.is_some()),
            ("shape", self.shape.is_some()),
            ("one_way", self.one_way),
            ("two_way", self.two_way),
            ("target", self.target.is_some()),
            ("cover", self.cover.is_some()),
        ];
        let keys = self
            .job
            .as_ref()
            .map(|(_, file)| file.keys_besides(|key| rivals.contains(&(key, true))));
        let mut job = keys.as_ref().map(Job::of).transpose()?.unwrap_or_default();
        overlay!(self => job; input, supply, demand, links, matrix, join, strict, unit, place, currency);
        overlay!(self => job.spec;
            layout, by, sum, conditions, unmatched, alike, until_zero, case_count, encoding, hidden,
            decimal, step, shape, distance, matrix_rows, cost, cost_back, handling, round, one_way,
            two_way, no_relay, target, cover, goal, shortage, excess, maximize, fixed, fixed_rate, load,
            vehicles, pack, min_shipment, max_lanes, max_moved
        );
        let columns = Assignment::collect(self.column.iter().cloned()).map_err(Failure::usage)?;
        columns.iter().for_each(|(role, header)| job.spec.columns.set(role, header));
        Ok(job)
    }
}
