//! Options by their names and the text of their values, as every front end has them.

use coin_core::{Distance, GoalKind, Shape};

use super::{Layout, ReadOptions};
use crate::read::chars::trim;
use crate::read::error::{ReadError, Result, flag, quoted};
use crate::read::limits::DECIMALS;
use crate::read::number::{Decimal, Flaw, Mark, Scaled};
use crate::read::roles::same_header;

const LAYOUTS: [(&str, Layout); 7] = [
    ("list", Layout::List),
    ("table", Layout::Table),
    ("tableau", Layout::Tableau),
    ("counted", Layout::Counted),
    ("counted-rows", Layout::CountedRows),
    ("counted-pairs", Layout::CountedPairs),
    ("level-order", Layout::LevelOrder),
];
const SHAPES: [(&str, Shape); 4] = [
    ("ring", Shape::Ring),
    ("line", Shape::Line),
    ("grid", Shape::Grid),
    ("complete", Shape::Complete),
];
const GOALS: [(&str, GoalKind); 4] = [
    ("exact", GoalKind::Exact),
    ("near", GoalKind::Near),
    ("at-least", GoalKind::AtLeast),
    ("best-effort", GoalKind::BestEffort),
];
const DISTANCES: [(&str, Distance); 4] = [
    ("geo", Distance::Geo),
    ("euclid", Distance::Euclid),
    ("manhattan", Distance::Manhattan),
    ("squared", Distance::Squared),
];
const MARKS: [(&str, Mark); 2] = [("point", Mark::Point), ("comma", Mark::Comma)];

impl ReadOptions {
    /// Sets any option by the name and the value that it has in the `coin` command. An underscore
    /// serves for a hyphen.
    ///
    /// | Name | Value |
    /// | --- | --- |
    /// | `layout` | `list`, `table`, `tableau`, `counted`, `counted-rows`, `counted-pairs`, `level-order` |
    /// | `shape` | `ring`, `line`, `grid`, `complete` |
    /// | `distance` | `geo`, `euclid`, `manhattan`, `squared` |
    /// | `goal` | `exact`, `near`, `at-least`, `best-effort` |
    /// | `decimal` | `point`, `comma` |
    /// | `cost`, `cost-back`, `target` | A list, such as `0.5,2,1` |
    /// | `handling`, `shortage`, `excess` | A price of up to nine decimal places |
    /// | `round` | Decimal places, from 0 to 9 |
    /// | `by` | A header |
    /// | `column` | `ROLE=HEADER`, once for each role |
    /// | `one-way`, `two-way`, `no-relay`, `sum`, `until-zero`, `case-count` | `true` or `false` |
    ///
    /// ```
    /// use coin_io::{ReadOptions, Source, read_cases};
    ///
    /// let options = ReadOptions::default().with_option("distance", "euclid")?;
    /// let seats = Source::bytes("seats.csv", "holding,x,y\n2,0,0\n0,3,4\n");
    /// let case = read_cases(seats, None, &options.with_option("round", "0")?)?.single()?;
    /// assert_eq!(case.instance()?.topology().pair_cost(0, 1), Some(5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such option, or it does not take this value.
    pub fn with_option(mut self, name: &str, value: &str) -> std::result::Result<Self, ReadError> {
        let name = &*name.replace('_', "-");
        let refuse = |error: ReadError| error.in_file(&flag(name));
        let switch = || one_of(value, &[("true", true), ("false", false)]).map_err(refuse);
        match name {
            "cost" => return self.with_costs(value),
            "cost-back" => return self.with_costs_back(value),
            "target" => return self.with_targets(value),
            "column" => {
                let (role, header) = value.split_once('=').ok_or_else(|| {
                    let cause = format!("{} has no =", quoted(value));
                    refuse(ReadError::new(cause, "write ROLE=HEADER, as in holding=bikes"))
                })?;
                return self.with_column(role, header);
            }
            "layout" => self.layout = Some(one_of(value, &LAYOUTS).map_err(refuse)?),
            "shape" => self.shape = Some(one_of(value, &SHAPES).map_err(refuse)?),
            "distance" => self.distance = Some(one_of(value, &DISTANCES).map_err(refuse)?),
            "goal" => self.goal = Some(one_of(value, &GOALS).map_err(refuse)?),
            "decimal" => self.decimal = Some(one_of(value, &MARKS).map_err(refuse)?),
            "handling" => self.handling = Some(price(value).map_err(refuse)?),
            "shortage" => self.shortage = Some(price(value).map_err(refuse)?),
            "excess" => self.excess = Some(price(value).map_err(refuse)?),
            "round" => self.round = Some(places(value).map_err(refuse)?),
            "by" if trim(value).is_empty() => {
                return Err(refuse(ReadError::new("the header is empty", "name a column")));
            }
            "by" => self.by = Some(trim(value).to_owned()),
            "one-way" => self.one_way = switch()?,
            "two-way" => self.two_way = switch()?,
            "no-relay" => self.no_relay = switch()?,
            "sum" => self.sum = switch()?,
            "until-zero" => self.until_zero = switch()?,
            "case-count" => self.case_count = switch()?,
            _ => {
                return Err(ReadError::new(
                    format!("there is no option {}", quoted(name)),
                    "check its spelling",
                ));
            }
        }
        Ok(self)
    }

    /// What the option calls the kind of distance.
    pub(in crate::read) fn distance_name(&self) -> &'static str {
        DISTANCES.iter().find(|(_, kind)| Some(*kind) == self.distance).map_or("", |(name, _)| name)
    }
}

fn one_of<T: Copy>(value: &str, choices: &[(&str, T)]) -> Result<T> {
    choices.iter().find(|(name, _)| same_header(name, value)).map(|&(_, choice)| choice).ok_or_else(
        || {
            let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
            ReadError::new(
                format!("{} is not a choice", quoted(value)),
                format!("use one of {}", names.join(", ")),
            )
        },
    )
}

fn places(value: &str) -> Result<u32> {
    trim(value).parse().ok().filter(|&places| places <= DECIMALS).ok_or_else(|| {
        let mend = format!("use a whole number from 0 to {DECIMALS}");
        ReadError::new(format!("{} is no number of decimal places", quoted(value)), mend)
    })
}

fn price(value: &str) -> Result<coin_core::Decimal> {
    if value.contains(',') {
        let mend = "give one number, with a decimal point; a column can give one for each seat";
        return Err(ReadError::new(format!("{} is not one number", quoted(value)), mend));
    }
    let price = Decimal::parse(trim(value), Mark::Point).and_then(exact_price);
    price.map_err(|flaw| flaw.error(&format!("the price {}", quoted(value))))
}

/// A price or a rate, which is never rounded.
pub(in crate::read) fn exact_price(
    number: Decimal,
) -> std::result::Result<coin_core::Decimal, Flaw> {
    let mut unit = Scaled::default();
    let units = if number.is_negative() { Err(Flaw::Negative) } else { unit.convert(number) }?;
    Ok(coin_core::Decimal::new(units.into(), unit.places))
}
