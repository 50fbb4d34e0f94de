//! All that one run is asked: its tables, the problem, how to solve it, and what to call things.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use coin_core::internal::{flag, setting};
use coin_core::{Decimal, Error, ErrorKind, Objective, Words};
use coin_io::spec::{Choice, field};
use coin_io::{Cases, Input, Layout, Purpose, ReadError, Source, Spec};
use coin_solve::{Method, Options};
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};

use crate::bounds::{Bounds, parsed};

/// The search for the fewest transfers can run for ever in little memory.
const TRANSFERS_TIMEOUT: Duration = Duration::from_secs(30);

/// The options of a run. The command line, a job file and Python's keywords all fill it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Job {
    /// The seats.
    pub input: Option<PathBuf>,
    /// The senders, in place of the seats.
    pub supply: Option<PathBuf>,
    /// The receivers that go with them.
    pub demand: Option<PathBuf>,
    /// A table of links.
    pub links: Option<PathBuf>,
    /// A matrix of costs.
    pub matrix: Option<PathBuf>,
    /// Tables with more columns for the seats.
    pub join: Vec<PathBuf>,
    /// How to read those, and what to ask of them.
    #[serde(flatten)]
    pub spec: Spec,

    /// What to make least.
    #[serde(deserialize_with = "field")]
    pub minimize: Option<Minimize>,
    /// What handles one coin in a round.
    #[serde(deserialize_with = "field")]
    pub per: Option<Per>,
    /// How to find the plan.
    #[serde(deserialize_with = "method")]
    pub method: Option<Method>,
    /// Lets a search treat rotations and reflections as one position.
    #[serde(deserialize_with = "field")]
    pub fold: bool,
    /// Multiplies the work of the search over lanes.
    #[serde(deserialize_with = "field")]
    pub effort: Option<Decimal>,
    /// Where to write the problem for an integer solver.
    pub export: Option<PathBuf>,
    /// Time and memory.
    #[serde(flatten)]
    pub bounds: Bounds,
    /// From 1 to 1,024.
    #[serde(deserialize_with = "threads")]
    pub threads: Option<usize>,
    /// Makes a warning an error.
    #[serde(deserialize_with = "field")]
    pub strict: bool,

    /// What to call the coins.
    #[serde(deserialize_with = "field")]
    pub unit: Option<String>,
    /// What to call the seats.
    #[serde(deserialize_with = "field")]
    pub place: Option<String>,
    /// What costs are in.
    #[serde(deserialize_with = "field")]
    pub currency: Option<String>,
    /// The heading of a picture or a report.
    pub title: Option<String>,

    #[serde(flatten)]
    pub(crate) unknown: BTreeMap<String, IgnoredAny>,
}

fn method<'de, D: Deserializer<'de>>(source: D) -> Result<Option<Method>, D::Error> {
    parsed(source, str::parse::<Method>)
}

fn threads<'de, D: Deserializer<'de>>(source: D) -> Result<Option<usize>, D::Error> {
    parsed(source, |text| {
        text.parse().ok().filter(|it| (1..=1024).contains(it)).ok_or("give from 1 to 1024")
    })
}

/// What a plan is to make least.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Minimize(Objective);

impl Choice for Minimize {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (Self(Objective::Cost), "cost", "The total cost"),
        (
            Self(Objective::Transfers),
            "transfers",
            "The transfers, then the cost: rings, lines, trees and the complete shape",
        ),
        (
            Self(Objective::Rounds),
            "rounds",
            "The rounds, in each of which a link carries one coin: rings and lines",
        ),
        (
            Self(Objective::Squares),
            "squares",
            "The sum of d² over the coins, for d links travelled: rings and lines",
        ),
    ];
}

impl Minimize {
    /// The objective that the options `minimize` and `per` ask for.
    ///
    /// # Errors
    /// If `per` comes without rounds.
    pub fn objective(minimize: Option<Self>, per: Option<Per>) -> Result<Objective, Error> {
        match (minimize.map_or(Objective::Cost, |it| it.0), per) {
            (Objective::Rounds, Some(Per::Seat)) => Ok(Objective::RoundsPerSeat),
            (objective @ Objective::Rounds, _) | (objective, None) => Ok(objective),
            (_, Some(per)) => {
                let (per, rounds) = (setting("per", per.word()), setting("minimize", "rounds"));
                Err(invalid(format!("{per} is a rule for rounds; it needs {rounds}")))
            }
        }
    }
}

/// What handles at most one coin in a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Per {
    /// Each link.
    Link,
    /// Each sender.
    Seat,
}

impl Choice for Per {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Link, "link", "Each link carries one coin"),
        (Self::Seat, "seat", "Each seat sends one coin"),
    ];
}

/// The tables that a front end holds already. They take the place of the job's files.
#[derive(Debug, Default)]
pub struct Tables {
    /// In place of [`Job::input`].
    pub input: Option<Source<'static>>,
    /// In place of [`Job::supply`].
    pub supply: Option<Source<'static>>,
    /// In place of [`Job::demand`].
    pub demand: Option<Source<'static>>,
    /// In place of [`Job::links`].
    pub links: Option<Source<'static>>,
    /// In place of [`Job::matrix`].
    pub matrix: Option<Source<'static>>,
    /// Besides [`Job::join`].
    pub join: Vec<Source<'static>>,
}

fn invalid(message: String) -> Error {
    Error::new(ErrorKind::InvalidInput, message)
}

impl Job {
    /// What to make least: by default the cost, and for debts the transfers.
    ///
    /// # Errors
    /// If the options for that conflict.
    pub fn objective(&self) -> Result<Objective, Error> {
        let is_debts = self.spec.layout == Some(Layout::Debts);
        Minimize::objective(
            self.minimize.or(is_debts.then_some(Minimize(Objective::Transfers))),
            self.per,
        )
    }

    /// The bounds, with the default that the objective needs.
    pub fn bounds(&self) -> Bounds {
        let default =
            (self.objective().ok() == Some(Objective::Transfers)).then_some(TRANSFERS_TIMEOUT);
        Bounds { timeout: self.bounds.timeout.or(default), ..self.bounds }
    }

    /// How to solve each case.
    ///
    /// # Errors
    /// If the options for that conflict.
    pub fn options(&self) -> Result<Options, Error> {
        let options = self.bounds().options().with_objective(self.objective()?);
        let options = options.with_method(self.method.unwrap_or_default()).with_folding(self.fold);
        match self.effort.map(|effort| effort.to_string().parse::<f64>()) {
            None => Ok(options),
            Some(Ok(effort)) if effort > 0.0 => Ok(options.with_effort(effort)),
            Some(_) => Err(invalid(format!("{} must be above 0", flag("effort")))),
        }
    }

    /// The user's words, over those that the input shows.
    pub fn words(&self, shown: Words) -> Words {
        let words = self.unit.iter().fold(shown, |words, unit| words.with_unit(unit));
        let words = self.place.iter().fold(words, |words, place| words.with_place(place));
        self.currency.iter().fold(words, |words, currency| words.with_currency(currency))
    }

    /// Reads `tables`, and by way of `open` those of the job's files that they leave. The rare doubt that
    /// takes solving is settled under `options`.
    ///
    /// # Errors
    /// If a table is missing, malformed or has two readings, or the options do not fit it.
    pub fn read<E: From<ReadError> + From<Error>>(
        &self,
        tables: Tables,
        purpose: Purpose,
        options: Options,
        open: impl Fn(&Path) -> Result<Source<'static>, E>,
    ) -> Result<Cases, E> {
        let table = |held: Option<Source<'static>>, path: &Option<PathBuf>| {
            held.map(Ok).or_else(|| path.as_deref().map(&open)).transpose()
        };
        let seats = [
            table(tables.input, &self.input)?,
            table(tables.supply, &self.supply)?,
            table(tables.demand, &self.demand)?,
        ];
        let mut input = match seats {
            [Some(seats), None, None] => Input::new(seats),
            [None, Some(supply), Some(demand)] => Input::of_supply_and_demand(supply, demand),
            _ => {
                let (input, supply, demand) = (flag("input"), flag("supply"), flag("demand"));
                return Err(invalid(format!(
                    "give the seats with {input}, or else both {supply} and {demand}"
                ))
                .into());
            }
        };
        input = table(tables.links, &self.links)?.into_iter().fold(input, Input::with_links);
        input = table(tables.matrix, &self.matrix)?.into_iter().fold(input, Input::with_matrix);
        for joined in self.join.iter().map(|path| open(path)).chain(tables.join.into_iter().map(Ok))
        {
            input = input.with_join(joined?);
        }
        Ok(input
            .with_purpose(purpose)
            .with_solver(coin_io::least_cost(options))
            .cases(&self.spec)?)
    }
}
