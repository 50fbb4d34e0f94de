//! The options that describe an instance, which several commands share.

mod arguments;
mod files;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser};
use coin_core::Message;
use coin_io::{Cases, Input, ReadError, ReadOptions, Source};

pub(crate) use self::arguments::{shield_debts, spaced_list};
pub(crate) use self::files::open;
use self::files::stdin;
use crate::failure::{Failure, note, warning, worded};

const INPUT: &str = "Input";
const LINKS: &str = "Links";
const GOAL: &str = "Goal";

#[derive(clap::Args)]
pub(crate) struct InstanceArgs {
    /// What each seat holds; a debt is negative [default: read from -i FILE or standard input]
    #[arg(allow_negative_numbers = true)]
    holdings: Vec<String>,

    /// Read the holdings from a list or a table: CSV, JSON or BOOK.xlsx#SHEET
    ///
    /// Workbooks may be .xlsx, .xls or .ods. - is standard input.
    #[arg(short, long, value_name = "FILE", conflicts_with = "holdings", help_heading = INPUT)]
    input: Option<PathBuf>,

    /// Give a column a role, as in holding=bikes; ROLE= switches one off
    ///
    /// Seats have the roles name, holding, target, share, min, max, capacity, x, y, lon and lat.
    /// Links have from, to, cost, cost_back and limit. A header that is one of these needs no
    /// mapping. The seats' roles latlon, handling, shortage and excess always do.
    #[arg(long, value_name = "ROLE=HEADER", help_heading = INPUT)]
    column: Vec<String>,

    /// Solve a case for each value in this column, such as each product
    #[arg(long, value_name = "HEADER", help_heading = INPUT)]
    by: Option<String>,

    /// Add up the holdings of rows that name the same seat
    #[arg(long, hide_short_help = true, help_heading = INPUT)]
    sum: bool,

    /// Take more columns from a second table, matched on the column that names the seats
    #[arg(long, value_name = "FILE", hide_short_help = true, help_heading = INPUT)]
    join: Option<PathBuf>,

    /// How the holdings are laid out [default: table if there is a header, else list]
    #[arg(long, value_parser = choices(LAYOUTS), hide_short_help = true, help_heading = INPUT)]
    layout: Option<String>,

    /// In a counted layout, let a count of 0 end the input
    #[arg(long, hide_short_help = true, help_heading = INPUT)]
    until_zero: bool,

    /// In a counted layout, let the first number count the cases
    #[arg(long, hide_short_help = true, help_heading = INPUT)]
    case_count: bool,

    /// The encoding of the files, such as gbk or windows-1252; UTF-8 and UTF-16 need none
    #[arg(long, value_name = "NAME", hide_short_help = true, help_heading = INPUT)]
    encoding: Option<String>,

    /// The decimal mark of table cells that have two readings, such as 2.400
    #[arg(long, value_name = "MARK", value_parser = choices(MARKS))]
    #[arg(hide_short_help = true, help_heading = INPUT)]
    decimal: Option<String>,

    /// Stop with status 2 at any warning
    #[arg(long, hide_short_help = true, help_heading = INPUT)]
    strict: bool,

    /// Cost moves by distance
    #[arg(long, value_name = "KIND", value_parser = choices(DISTANCES), help_heading = LINKS)]
    distance: Option<String>,

    /// Costs with a row for each sender and a column for each receiver
    #[arg(long, value_name = "FILE", help_heading = LINKS)]
    matrix: Option<PathBuf>,

    /// Any graph: a table with from, to, and optionally cost, cost_back and limit
    #[arg(long, value_name = "FILE", help_heading = LINKS)]
    links: Option<PathBuf>,

    /// Or a shape [default: ring]
    #[arg(long, value_parser = choices(SHAPES), help_heading = LINKS)]
    shape: Option<String>,

    /// The cost per coin on each link, or one cost for all [default: 1]
    ///
    /// With a distance, a matrix or a tableau, the cost of one unit of it.
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, help_heading = LINKS)]
    cost: Option<String>,

    /// The cost towards the previous seat [default: as --cost]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    #[arg(hide_short_help = true, help_heading = LINKS)]
    cost_back: Option<String>,

    /// With a distance or a matrix, a cost for each coin that a seat sends
    #[arg(long, value_name = "X", allow_hyphen_values = true)]
    #[arg(hide_short_help = true, help_heading = LINKS)]
    handling: Option<String>,

    /// Round distances and costs to this many decimal places, halves up
    ///
    /// The default is 0 for geo, and 6 for the other distances. Costs that are read stay exact.
    #[arg(long, value_name = "PLACES", allow_hyphen_values = true)]
    #[arg(hide_short_help = true, help_heading = LINKS)]
    round: Option<String>,

    /// Let coins travel only to the next seat, or only from `from` to `to`
    #[arg(long, hide_short_help = true, help_heading = LINKS)]
    one_way: bool,

    /// Confirm that every link serves both directions, as it does by default
    #[arg(long, hide_short_help = true, help_heading = LINKS)]
    two_way: bool,

    /// Let no seat pass on coins that reach it, as with a distance or a matrix
    #[arg(long, hide_short_help = true, help_heading = LINKS)]
    no_relay: bool,

    /// A target for each seat, or one for all [default: an equal split, or by share]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, help_heading = GOAL)]
    target: Option<String>,

    /// Where to end
    ///
    /// The default is exact.
    #[arg(long, value_parser = choices(GOALS), help_heading = GOAL)]
    goal: Option<String>,

    /// Let seats end short, at this price for each missing coin
    #[arg(long, value_name = "X", allow_hyphen_values = true, help_heading = GOAL)]
    shortage: Option<String>,

    /// Let seats end over, at this price for each extra coin
    #[arg(long, value_name = "X", allow_hyphen_values = true, help_heading = GOAL)]
    excess: Option<String>,
}

/// The values of an option, each with its help. The library gives them their meaning.
pub(crate) type Choices = &'static [(&'static str, &'static str)];

const LAYOUTS: Choices = &[
    ("list", "Numbers only"),
    ("table", "A header, then a row per seat"),
    ("tableau", "Costs, with a last column of supplies and a last row of demands"),
    ("counted", "n, then n holdings; repeated until the input ends"),
    ("counted-rows", "n, n holdings, then n targets"),
    ("counted-pairs", "n, then n pairs of holding and target"),
    ("level-order", "A binary tree as LeetCode prints it, such as [1,0,0,null,3]"),
];
const MARKS: Choices = &[("point", "2.400 is 2.4"), ("comma", "2.400 is 2400")];
pub(crate) const SHAPES: Choices = &[
    ("ring", "Each seat to the next, and the last to the first"),
    ("line", "Each seat to the next"),
    ("grid", "A row per line, or nested brackets"),
    ("complete", "Every seat to every other"),
];
const DISTANCES: Choices = &[
    ("geo", "Great-circle metres, from lat and lon"),
    ("euclid", "The straight line, from x and y"),
    ("manhattan", "The difference in x plus the difference in y"),
    ("squared", "The square of the straight line"),
];
const GOALS: Choices = &[
    ("exact", "On the target; a split that is not whole has no solution"),
    ("near", "On the split rounded down or up, whichever is cheapest overall"),
    ("at-least", "On the target (or the split, rounded down) or above"),
    ("best-effort", "As at-least, or else with as few coins missing as possible"),
];

pub(crate) fn choices(choices: Choices) -> PossibleValuesParser {
    PossibleValuesParser::new(
        choices.iter().map(|&(name, help)| PossibleValue::new(name).help(help)),
    )
}

type Reader = fn(Input<'static>, &ReadOptions) -> Result<Cases, ReadError>;

impl InstanceArgs {
    /// Reads the input, and prints its notes and warnings.
    pub(crate) fn cases(&self) -> Result<Cases, Failure> {
        self.read(Input::cases, self.options()?)
    }

    /// As [`cases`](Self::cases), but the seats may end with anything.
    pub(crate) fn cases_without_goal(&self) -> Result<Cases, Failure> {
        self.read(Input::cases, self.options()?.without_goal())
    }

    /// A case for each line of the input, or for each rotation of its only row.
    pub(crate) fn rows(&self) -> Result<Cases, Failure> {
        self.read(Input::rows, self.options()?)
    }

    /// Prints a warning or, under `--strict`, fails with it.
    pub(crate) fn warn(&self, message: &Message) -> Result<(), Failure> {
        if self.strict {
            return Err(Failure::usage(format!(
                "{} (--strict makes this an error)",
                worded(message)
            )));
        }
        warning(worded(message));
        Ok(())
    }

    /// Opens a further file, such as a plan, in the encoding of the others.
    pub(crate) fn open(&self, path: &Path) -> Result<Source<'static>, Failure> {
        self.decoded(open(path)?)
    }

    fn read(&self, reader: Reader, options: ReadOptions) -> Result<Cases, Failure> {
        let seats = match &self.input {
            Some(path) => self.decoded(open(path)?)?,
            None if !self.holdings.is_empty() => self.arguments()?,
            None if io::stdin().is_terminal() => {
                note("type the holdings, such as 4 0 2 2, and end them with Enter and Ctrl-D");
                stdin()?
            }
            None => self.decoded(stdin()?)?,
        };
        let mut input = Input::new(seats);
        let others = [
            (&self.links, Input::with_links as fn(_, _) -> _),
            (&self.matrix, Input::with_matrix),
            (&self.join, Input::with_join),
        ];
        for (path, with) in others {
            if let Some(path) = path {
                input = with(input, self.open(path)?);
            }
        }
        let cases = reader(input, &options)?;
        cases.note_messages().iter().map(worded).for_each(note);
        // Under --strict the last one stops the run, so that all are seen at once.
        if let Some((last, others)) = cases.warnings().split_last() {
            others.iter().map(worded).for_each(warning);
            self.warn(last)?;
        }
        Ok(cases)
    }

    fn arguments(&self) -> Result<Source<'static>, Failure> {
        let is_file =
            |word: &&String| word.contains(char::is_alphabetic) && Path::new(word).is_file();
        match self.holdings.iter().find(is_file) {
            Some(file) => Err(Failure::usage(format!("{file} is a file; read it with -i {file}"))),
            None => Ok(Source::arguments(&self.holdings)),
        }
    }

    fn decoded(&self, source: Source<'static>) -> Result<Source<'static>, Failure> {
        match &self.encoding {
            Some(name) => Ok(source.with_encoding(name)?),
            None => Ok(source),
        }
    }

    fn options(&self) -> Result<ReadOptions, ReadError> {
        let values = [
            ("layout", &self.layout),
            ("decimal", &self.decimal),
            ("by", &self.by),
            ("shape", &self.shape),
            ("distance", &self.distance),
            ("cost", &self.cost),
            ("cost-back", &self.cost_back),
            ("handling", &self.handling),
            ("round", &self.round),
            ("target", &self.target),
            ("goal", &self.goal),
            ("shortage", &self.shortage),
            ("excess", &self.excess),
        ];
        let switches = [
            ("sum", self.sum),
            ("until-zero", self.until_zero),
            ("case-count", self.case_count),
            ("one-way", self.one_way),
            ("two-way", self.two_way),
            ("no-relay", self.no_relay),
        ];
        read_options(&values, &switches, &self.column)
    }
}

/// The library's options for the flags with these names.
pub(crate) fn read_options(
    values: &[(&str, &Option<String>)],
    switches: &[(&str, bool)],
    columns: &[String],
) -> Result<ReadOptions, ReadError> {
    (values.iter().filter_map(|&(name, value)| Some((name, value.as_deref()?))))
        .chain(switches.iter().filter_map(|&(name, is_on)| is_on.then_some((name, "true"))))
        .chain(columns.iter().map(|mapping| ("column", mapping.as_str())))
        .try_fold(ReadOptions::default(), |options, (name, value)| options.with_option(name, value))
}
